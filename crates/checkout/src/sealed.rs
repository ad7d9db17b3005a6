//! Files that can be made again. Each begins with a checksum and a length, so it is overwritten in
//! place, and one that is torn, damaged or made for another key reads as absent.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{disk, private};

const HEAD: usize = 16;

pub(crate) fn seal(key: u64, content: &[u8]) -> Vec<u8> {
    let (sum, length) = (xxh3_64_with_seed(content, key), content.len() as u64);
    [&sum.to_le_bytes(), &length.to_le_bytes(), content].concat()
}

pub(crate) fn unseal(key: u64, bytes: &[u8]) -> Option<&[u8]> {
    let (sum, rest) = bytes.split_first_chunk()?;
    let length = usize::try_from(u64::from_le_bytes(*rest.first_chunk()?)).ok()?;
    let content = bytes[HEAD..].get(..length)?;
    (xxh3_64_with_seed(content, key) == u64::from_le_bytes(*sum)).then_some(content)
}

pub(crate) fn load<T: serde::de::DeserializeOwned>(path: &str, key: u64) -> Option<T> {
    postcard::from_bytes(unseal(key, &disk::read(path)?)?).ok()
}

pub(crate) fn save(path: &str, key: u64, value: &impl serde::Serialize) -> io::Result<()> {
    let bytes = seal(key, &postcard::to_stdvec(value).map_err(io::Error::other)?);
    let mut file = private::open(path, &mut private::options())?;
    file.write_all(&bytes)?;
    // Cutting a file costs more than writing it, and a short tail does no harm.
    let length = bytes.len() as u64;
    if file.metadata()?.len() > length * 2 { file.set_len(length) } else { Ok(()) }
}
