use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::SetupError;

const BOM: &str = "\u{feff}";

/// A file, and the text that it is to get.
pub(crate) struct Draft {
    pub path: PathBuf,
    /// Without a byte order mark; `None` when there is no such file.
    pub text: Option<String>,
    saved: Option<String>,
    bom: &'static str,
}

impl Draft {
    pub fn open(path: PathBuf) -> Result<Self, SetupError> {
        let content = match fs::read_to_string(&path) {
            Ok(content) => Some(content),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => None,
            Err(error) => return Err(SetupError::new(&path, error)),
        };
        let bom = if content.as_ref().is_some_and(|text| text.starts_with(BOM)) { BOM } else { "" };
        let text = content.map(|content| content[bom.len()..].to_owned());
        Ok(Self { path, saved: text.clone(), text, bom })
    }

    pub fn as_str(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    pub fn has_bom(&self) -> bool {
        !self.bom.is_empty()
    }

    pub fn is_changed(&self) -> bool {
        self.text != self.saved
    }

    /// Adds lines at the end. A file with no final line break stays so, which keeps this reversible.
    pub fn append_lines(&mut self, lines: &str) {
        let text = self.as_str();
        let open = !text.is_empty() && !text.ends_with('\n');
        let added = if open { format!("\n{lines}") } else { format!("{lines}\n") };
        self.text = Some(format!("{text}{}", added.replace('\n', line_ending(text))));
    }

    /// Takes out lines that [`append_lines`](Self::append_lines) added, wherever they are by now.
    pub fn remove_lines(&mut self, lines: &str) {
        let (text, ending) = (self.as_str(), line_ending(self.as_str()));
        let lines = lines.replace('\n', ending);
        if text.contains(&lines) {
            self.text = Some(match text.strip_suffix(&format!("{ending}{lines}")) {
                Some(rest) => rest.to_owned(),
                None => text.replacen(&format!("{lines}{ending}"), "", 1),
            });
        }
    }

    /// Fails where [`save`](Self::save) would overrule the owner's wish.
    pub fn check_writable(&self) -> Result<(), SetupError> {
        match fs::metadata(&self.path) {
            Ok(found) if found.permissions().readonly() => {
                Err(SetupError::new(&self.path, "the file is read-only"))
            }
            _ => Ok(()),
        }
    }

    pub fn save(&self) -> Result<(), SetupError> {
        let path = &self.path;
        let result = match (&self.saved, &self.text) {
            (None, None) => Ok(()),
            (Some(_), None) => fs::remove_file(path),
            (Some(_), Some(text)) => replace(path, &format!("{}{text}", self.bom)),
            (None, Some(text)) => {
                fs::create_dir_all(folder(path)).and_then(|()| fs::write(path, text))
            }
        };
        result.map_err(|error| SetupError::new(path, error))
    }
}

/// Swaps in the new text at once, since clients watch their settings. Links and permissions stay.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize()?;
    let mut file = NamedTempFile::new_in(folder(&path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    file.persist(path)?;
    Ok(())
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub(crate) fn line_ending(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
