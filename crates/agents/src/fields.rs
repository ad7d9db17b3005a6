use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

use crate::PayloadError;

/// A JSON object whose values are decoded only when asked for.
///
/// A value of the wrong type reads as absent, so a client may add or reshape what we do not use.
#[derive(Default)]
pub(crate) struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    pub fn parse(json: &'a [u8]) -> Result<Self, PayloadError> {
        Ok(Self(serde_json::from_slice(json)?))
    }

    /// The value as it was written, or nothing.
    pub fn raw(&self, key: &str) -> &'a str {
        self.0.get(key).map_or("", |value| value.get())
    }

    pub fn get<T: Deserialize<'a>>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.0.get(key)?.get()).ok()
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.raw(key), "" | "null")
    }

    pub fn flag(&self, key: &str) -> bool {
        self.raw(key) == "true"
    }

    pub fn is(&self, key: &str, expected: &str) -> bool {
        self.text(key).is_some_and(|text| text == expected)
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get::<Text>(key).map(|text| text.0)
    }

    /// The first of these keys that holds some text.
    pub fn first_text(&self, keys: &[&str]) -> Option<String> {
        keys.iter().filter_map(|key| self.text(key)).find(|text| !text.is_empty())
    }

    pub fn require(&self, key: &'static str) -> Result<String, PayloadError> {
        self.text(key).ok_or(PayloadError::Missing(key))
    }

    pub fn object(&self, key: &str) -> Self {
        self.get(key).map(Self).unwrap_or_default()
    }

    pub fn objects(&self, key: &str) -> Option<Vec<Self>> {
        Some(self.get::<Vec<_>>(key)?.into_iter().map(Self).collect())
    }
}

/// A string that may hold half a surrogate pair, as JavaScript leaves when it cuts long output.
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self(String::new()))
    }
}

impl Visitor<'_> for Text {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        // The strict check is several times faster than the lossy one.
        let text =
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
        Ok(Self(text.into_owned()))
    }
}
