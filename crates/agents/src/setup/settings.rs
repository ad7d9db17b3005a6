use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::SetupError;
use super::draft::Draft;
use super::json_text::JsonText;

/// The text of each object or array that was empty before we added to it, by JSON pointer; the
/// whole file is under `""`. Without it, one that we created could not be told from the user's own.
pub(crate) type Empties = BTreeMap<String, String>;

/// One settings file of an agent, being edited.
pub(crate) struct Settings {
    pub draft: Draft,
    pub empties: Empties,
    comments: bool,
}

impl Settings {
    pub fn open(path: PathBuf, comments: bool) -> Result<Self, SetupError> {
        Ok(Self { draft: Draft::open(path)?, empties: Empties::new(), comments })
    }

    pub fn json(&self) -> Result<Value, SetupError> {
        Ok(self.parse()?.value())
    }

    pub fn toml(&self) -> Result<toml::Table, SetupError> {
        self.draft.as_str().parse().map_err(|error: toml::de::Error| self.error(&error))
    }

    /// Adds `value` to the object at `container` under `key`, or with no key, to the array there.
    pub fn add(
        &mut self,
        container: &str,
        key: Option<&str>,
        value: &Value,
    ) -> Result<(), SetupError> {
        let parsed = self.parse()?;
        let whole = parsed.value();
        let Some(present) = whole.pointer(container) else {
            let (outer, name) = container.rsplit_once('/').unwrap_or_default();
            let value = key.map_or_else(|| json!([value]), |key| json!({key: value}));
            return self.add(outer, Some(name), &value);
        };
        let fits = if key.is_some() { present.is_object() } else { present.is_array() };
        let edited = parsed.with(container, key, value).filter(|_| fits).ok_or_else(|| {
            let kind = if key.is_some() { "an object" } else { "a list" };
            self.error(&format!("`{}` must be {kind}", container[1..].replace('/', ".")))
        })?;
        let before = match parsed.span(container) {
            Some(span) if !container.is_empty() => Some(self.draft.as_str()[span].to_owned()),
            _ => self.draft.text.clone(),
        };
        if let Some(before) = before.filter(|_| is_empty(present)) {
            self.empties.insert(container.to_owned(), before);
        }
        self.draft.text = Some(edited);
        Ok(())
    }

    /// Removes the value at `pointer`, and whatever was there only to hold it.
    pub fn remove(&mut self, pointer: &str) -> Result<(), SetupError> {
        let Some(mut text) = self.parse()?.without(pointer) else { return Ok(()) };
        self.draft.text = Some(text.clone());
        let (container, _) = pointer.rsplit_once('/').unwrap_or_default();
        let parsed = self.parse()?;
        let emptied = parsed.value().pointer(container).is_some_and(is_empty);
        let Some(span) = parsed.span(container).filter(|_| emptied) else { return Ok(()) };

        let span = if container.is_empty() { 0..text.len() } else { span };
        let squeeze = |text: &str| text.split_whitespace().collect::<String>();
        let left = squeeze(&text[span.clone()]);
        let no_comments = left.len() == "{}".len();
        match self.empties.remove(container) {
            Some(before) if no_comments || squeeze(&before) == left => {
                text.replace_range(span, &before);
                self.draft.text = Some(text);
            }
            None if no_comments && !container.is_empty() => self.remove(container)?,
            None if no_comments && !self.draft.path.is_symlink() => self.draft.text = None,
            _ => {}
        }
        Ok(())
    }

    pub fn add_lines(&mut self, lines: &str) {
        if self.draft.text.as_deref() == Some("") {
            self.empties.insert(String::new(), String::new());
        }
        self.draft.append_lines(lines);
    }

    pub fn remove_lines(&mut self, lines: &str) {
        if self.draft.as_str().is_empty() {
            return;
        }
        self.draft.remove_lines(lines);
        if self.draft.as_str().is_empty() && !self.draft.path.is_symlink() {
            self.draft.text = self.empties.remove("");
        }
    }

    fn parse(&self) -> Result<JsonText<'_>, SetupError> {
        let text = Some(self.draft.as_str()).filter(|text| !text.trim().is_empty());
        JsonText::parse(text.unwrap_or("{}\n"), self.comments).map_err(|why| self.error(&why))
    }

    fn error(&self, why: &dyn ToString) -> SetupError {
        SetupError::new(&self.draft.path, why.to_string().trim_end())
    }
}

fn is_empty(value: &Value) -> bool {
    *value == json!({}) || *value == json!([])
}
