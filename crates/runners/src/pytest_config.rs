//! pytest's settings, from any of the files that can hold them.

use std::collections::BTreeMap;

use toml::{Table, Value};

use crate::{Files, path};

pub const PYTEST_FILES: [&str; 7] = [
    "pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini",
    "setup.cfg",
];

/// Each setting as a list of words.
pub struct PytestConfig(BTreeMap<String, Vec<String>>);

impl PytestConfig {
    pub fn at(files: &dyn Files, dir: &str) -> Option<Self> {
        PYTEST_FILES.iter().find_map(|name| Self::parse(name, &files.text(dir, name)?))
    }

    /// Nothing if the file has no section for pytest.
    pub fn parse(name: &str, text: &str) -> Option<Self> {
        if !PYTEST_FILES.contains(&name) {
            None
        } else if path::extension(name) == "toml" {
            Self::from_toml(&text.parse().ok()?)
        } else {
            Self::from_ini(text)
                .or_else(|| name.ends_with("pytest.ini").then(|| Self(BTreeMap::new())))
        }
    }

    pub fn words(&self, key: &str) -> &[String] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    fn from_toml(file: &Table) -> Option<Self> {
        let section = file.get("pytest").or_else(|| file.get("tool")?.get("pytest"))?;
        let settings = section.get("ini_options").unwrap_or(section).as_table()?;
        let words = |value: &Value| match value {
            Value::Array(list) => {
                list.iter().filter_map(Value::as_str).map(str::to_owned).collect()
            }
            _ => value.as_str().and_then(shlex::split).unwrap_or_default(),
        };
        Some(Self(settings.iter().map(|(key, value)| (key.clone(), words(value))).collect()))
    }

    fn from_ini(text: &str) -> Option<Self> {
        let mut lines = text.lines().filter(|line| !line.trim_start().starts_with(['#', ';']));
        lines.find(|line| matches!(line.trim_end(), "[pytest]" | "[tool:pytest]"))?;
        let mut settings = BTreeMap::<String, Vec<String>>::new();
        let mut key = "";
        for line in lines.take_while(|line| !line.starts_with('[')) {
            let value = match line.split_once(['=', ':']) {
                Some((name, value)) if !line.starts_with([' ', '\t']) => {
                    key = name.trim();
                    value
                }
                _ => line,
            };
            settings
                .entry(key.to_owned())
                .or_default()
                .extend(shlex::split(value).unwrap_or_default());
        }
        Some(Self(settings))
    }
}
