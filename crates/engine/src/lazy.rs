use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_bytes::ByteBuf;

/// A value that stays encoded, after it was read from a cache, until something looks at it.
///
/// In JSON it is just the value.
#[derive(Clone)]
pub struct Lazy<T> {
    /// Dropped once the value may differ from it.
    encoded: Option<ByteBuf>,
    value: OnceLock<Box<T>>,
}

/// Caches are checked against a sum and the build that wrote them before they get this far.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("this build encoded it")
}

impl<T> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self { encoded: None, value: Box::new(value).into() }
    }
}

impl<T: Default> Default for Lazy<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: DeserializeOwned> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.get_or_init(|| decode(self.encoded.as_ref().map_or(&[], |bytes| bytes)))
    }
}

impl<T: DeserializeOwned> DerefMut for Lazy<T> {
    fn deref_mut(&mut self) -> &mut T {
        let _: &T = self;
        self.encoded = None;
        self.value.get_mut().expect("it was just decoded")
    }
}

impl<'a, T: DeserializeOwned> IntoIterator for &'a Lazy<Vec<T>> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: DeserializeOwned + PartialEq> PartialEq for Lazy<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: DeserializeOwned + Eq> Eq for Lazy<T> {}

impl<T: DeserializeOwned + fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl<T: Serialize + DeserializeOwned> Serialize for Lazy<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.encoded {
            _ if serializer.is_human_readable() => (**self).serialize(serializer),
            Some(bytes) => serializer.serialize_bytes(bytes),
            None => serializer
                .serialize_bytes(&postcard::to_stdvec(&**self).map_err(ser::Error::custom)?),
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Lazy<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return T::deserialize(deserializer).map(Self::from);
        }
        Ok(Self { encoded: Some(ByteBuf::deserialize(deserializer)?), value: OnceLock::new() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cached(value: &Lazy<Vec<u32>>) -> Lazy<Vec<u32>> {
        decode(&postcard::to_stdvec(value).unwrap())
    }

    #[test]
    fn a_change_reaches_the_next_cache_and_the_json() {
        let mut value = cached(&cached(&vec![1].into()));
        assert!(value.value.get().is_none());
        value.push(2);
        assert_eq!(serde_json::to_string(&cached(&value)).unwrap(), "[1,2]");
    }
}
