use std::collections::BTreeMap;
use std::{fmt, mem};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::PayloadError;

/// A JSON object whose values are decoded only when asked for.
///
/// A value of the wrong type reads as absent, so a client may add or reshape what we do not use.
#[derive(Clone, Default)]
pub(crate) struct Fields<'a>(BTreeMap<String, Field<'a>>);

/// To skip a long string takes about as long as to decode it, so a command's output is decoded
/// the first time that it is met.
#[derive(Clone)]
enum Field<'a> {
    Raw(&'a RawValue),
    Text(String),
    Object(Fields<'a>),
}

impl<'a> Fields<'a> {
    pub fn parse(json: &'a [u8]) -> Result<Self, PayloadError> {
        match serde_json::from_slice(json) {
            Ok(Field::Object(fields)) => Ok(fields),
            // What stands in the place of an output may be of any type.
            _ => Ok(Self::undecoded(serde_json::from_slice(json)?)),
        }
    }

    fn undecoded(values: BTreeMap<String, &'a RawValue>) -> Self {
        Self(values.into_iter().map(|(key, value)| (key, Field::Raw(value))).collect())
    }

    /// The value as it was written, or nothing. An output is not kept in that form.
    pub fn raw(&self, key: &str) -> &'a str {
        match self.0.get(key) {
            Some(Field::Raw(value)) => value.get(),
            _ => "",
        }
    }

    pub fn get<T: Deserialize<'a>>(&self, key: &str) -> Option<T> {
        let Field::Raw(value) = self.0.get(key)? else { return None };
        serde_json::from_str(value.get()).ok()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key) && self.raw(key) != "null"
    }

    pub fn flag(&self, key: &str) -> bool {
        self.raw(key) == "true"
    }

    pub fn is(&self, key: &str, expected: &str) -> bool {
        self.text(key).is_some_and(|text| text == expected)
    }

    pub fn text(&self, key: &str) -> Option<String> {
        match self.0.get(key)? {
            Field::Text(text) => Some(text.clone()),
            // The lenient way asks the processor for its features, which is slow in a virtual machine.
            _ => self.get(key).or_else(|| self.get::<Text>(key).map(|text| text.0)),
        }
    }

    /// Moves an output out, or gives empty text.
    pub fn take_text(&mut self, key: &str) -> String {
        match self.0.get_mut(key) {
            Some(Field::Text(text)) => mem::take(text),
            _ => self.text(key).unwrap_or_default(),
        }
    }

    /// The first of these keys that holds some text.
    pub fn first_text(&self, keys: &[&str]) -> Option<String> {
        keys.iter().filter_map(|key| self.text(key)).find(|text| !text.is_empty())
    }

    pub fn require(&self, key: &'static str) -> Result<String, PayloadError> {
        self.text(key).ok_or(PayloadError::Missing(key))
    }

    pub fn object(&self, key: &str) -> Self {
        match self.0.get(key) {
            Some(Field::Object(fields)) => fields.clone(),
            _ => self.get(key).map(Self::undecoded).unwrap_or_default(),
        }
    }

    /// Moves out an object that may hold an output.
    pub fn take_object(&mut self, key: &str) -> Self {
        match self.0.get_mut(key) {
            Some(Field::Object(fields)) => mem::take(fields),
            _ => self.object(key),
        }
    }

    pub fn objects(&self, key: &str) -> Option<Vec<Self>> {
        Some(self.get::<Vec<_>>(key)?.into_iter().map(Self::undecoded).collect())
    }
}

impl<'de> Deserialize<'de> for Field<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextOrObject)
    }
}

struct TextOrObject;

impl<'de> Visitor<'de> for TextOrObject {
    type Value = Field<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string or an object")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Field::Text(text.to_owned()))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut fields = BTreeMap::new();
        while let Some(key) = map.next_key::<String>()? {
            let field = match key.as_str() {
                "tool_response" | "error" => map.next_value()?,
                "stdout" | "stderr" | "llmContent" => Field::Text(map.next_value::<Text>()?.0),
                _ => Field::Raw(map.next_value()?),
            };
            fields.insert(key, field);
        }
        Ok(Field::Object(Fields(fields)))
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
