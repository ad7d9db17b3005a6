use std::hash::Hash;

use chainward_engine::UserFolders;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{hash, sealed, stamp};

/// A value from the user's cache folder, if this build made it from the same inputs; otherwise it
/// is made now, and kept if the folder allows. Each `slot` holds one value.
pub fn cached<T: Serialize + DeserializeOwned, E>(
    user: &UserFolders,
    slot: impl Hash,
    inputs: impl Hash,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    if user.cache.is_empty() {
        return make();
    }
    let path = format!("{}/{}", user.cache, hash::name(slot));
    let key = hash::of((inputs, stamp::build()));
    match sealed::load(&path, key) {
        Some(value) => Ok(value),
        None => make().inspect(|value| drop(sealed::save(&path, key, value))),
    }
}
