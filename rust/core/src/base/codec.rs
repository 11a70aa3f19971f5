//! The frame around every save file, and the only use of bincode.

use serde::{Deserialize, Serialize};

use super::save_error::Damage;

/// The format of every sealed file.
const VERSION: u16 = 1;
/// The most bytes in a file's contents before compression.
const MAX_CONTENTS: usize = 256 << 20;
/// What [`MAX_CONTENTS`] can grow to if it does not compress.
pub(crate) const MAX_FILE: u64 = 260 << 20;
/// Magic, version, length of the contents.
pub(crate) const PREAMBLE: usize = 10;
pub(crate) const CHECKSUM: usize = 4;
/// No LZ4 block expands by more.
const MAX_EXPANSION: usize = 255;

pub(crate) type Magic = [u8; 4];

/// Compresses and checksums `contents`, unless they are too large to be read back.
pub(crate) fn seal(magic: Magic, contents: &[u8]) -> Option<Vec<u8>> {
    if contents.len() > MAX_CONTENTS {
        return None;
    }
    Some(frame(magic, VERSION, contents.len() as u32, &[&lz4_flex::block::compress(contents)]))
}

/// Puts the preamble before `parts`, and the checksum after them.
pub(crate) fn frame(magic: Magic, version: u16, length: u32, parts: &[&[u8]]) -> Vec<u8> {
    let mut file = magic.to_vec();
    file.extend(version.to_le_bytes());
    file.extend(length.to_le_bytes());
    parts.iter().for_each(|part| file.extend_from_slice(part));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// The version and the length that a file claims.
pub(crate) fn preamble(file: &[u8]) -> Option<(u16, usize)> {
    let [_, _, _, _, low, high, length @ ..] = *file.first_chunk::<PREAMBLE>()?;
    Some((u16::from_le_bytes([low, high]), u32::from_le_bytes(length) as usize))
}

/// The checksum that a sealed file ends with.
pub(crate) fn checksum(file: &[u8]) -> u32 {
    file.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// Checks a file without decompressing it, and returns its version.
pub(crate) fn checked_version(magic: Magic, file: &[u8]) -> Result<u16, Damage> {
    let body = &file[..file.len().saturating_sub(CHECKSUM)];
    let (version, _) = preamble(body).ok_or(Damage::TooShort(file.len()))?;
    if body[..4] != magic {
        return Err(Damage::WrongMagic);
    }
    // A flipped bit in the version is damage, and not a newer format.
    if crc32fast::hash(body) != checksum(file) {
        return Err(Damage::WrongChecksum);
    }
    Ok(version)
}

/// The same for a sealed file, whose checksum it returns.
pub(crate) fn verify(magic: Magic, file: &[u8]) -> Result<u32, Damage> {
    match checked_version(magic, file)? {
        VERSION => Ok(checksum(file)),
        version => Err(Damage::UnknownVersion(version)),
    }
}

/// The contents of a file.
pub(crate) fn unseal(magic: Magic, file: &[u8]) -> Result<Vec<u8>, Damage> {
    unseal_at_most(magic, file, MAX_CONTENTS)
}

/// The same for a kind of file whose contents are never longer than `limit`.
pub(crate) fn unseal_at_most(magic: Magic, file: &[u8], limit: usize) -> Result<Vec<u8>, Damage> {
    verify(magic, file)?;
    let (_, length) = preamble(file).unwrap_or_default();
    let compressed = &file[PREAMBLE..file.len() - CHECKSUM];
    if length > limit.min(compressed.len().saturating_mul(MAX_EXPANSION)) {
        return Err(Damage::Invalid("length"));
    }
    let contents = lz4_flex::block::decompress(compressed, length).ok();
    contents.filter(|contents| contents.len() == length).ok_or(Damage::Invalid("compressed data"))
}

pub(crate) fn write(contents: &mut Vec<u8>, value: &impl Serialize) {
    bincode::serde::encode_into_std_write(value, contents, bincode::config::standard())
        .expect("plain data always encodes into memory");
}

/// A byte string: its length, then the bytes.
pub(crate) fn write_bytes(contents: &mut Vec<u8>, bytes: &[u8]) {
    write(contents, &(bytes.len() as u64));
    contents.extend(bytes);
}

/// Takes values off the front of some contents. No length in them is trusted: a value is either
/// small, or a slice of the contents.
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(contents: &'a [u8]) -> Self {
        Self(contents)
    }

    /// A value of at most 1 MiB.
    pub fn small<T: Deserialize<'a>>(&mut self) -> Result<T, Damage> {
        self.limited::<T, { 1 << 20 }>()
    }

    /// A value of at most 32 MiB.
    pub fn large<T: Deserialize<'a>>(&mut self) -> Result<T, Damage> {
        self.limited::<T, { 32 << 20 }>()
    }

    fn limited<T: Deserialize<'a>, const LIMIT: usize>(&mut self) -> Result<T, Damage> {
        let config = bincode::config::standard().with_limit::<LIMIT>();
        let (value, length) = bincode::serde::borrow_decode_from_slice(self.0, config)
            .map_err(|_| Damage::Invalid("encoding"))?;
        self.0 = &self.0[length..];
        Ok(value)
    }

    /// The number of records that follow.
    pub fn count(&mut self, limit: usize) -> Result<usize, Damage> {
        let count = self.small::<u64>()?;
        if count > limit.min(self.0.len()) as u64 {
            Err(Damage::Invalid("count"))
        } else {
            Ok(count as usize)
        }
    }

    pub fn bytes(&mut self) -> Result<&'a [u8], Damage> {
        let length = self.count(usize::MAX)?;
        let (bytes, rest) = self.0.split_at(length);
        self.0 = rest;
        Ok(bytes)
    }

    /// How many bytes are left.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_at_end(&self) -> bool {
        self.0.is_empty()
    }

    pub fn finish(self) -> Result<(), Damage> {
        if self.0.is_empty() { Ok(()) } else { Err(Damage::Invalid("trailing bytes")) }
    }
}
