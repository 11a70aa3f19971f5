//! Reads Minecraft's NBT in place. `fastnbt` would recurse without a limit, and panics on some lists.

use super::Cause;

const MAX_DEPTH: usize = 512;
const MAX_ENTRIES: usize = 1 << 16;

const END: u8 = 0;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
pub(super) const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;
const LONG_ARRAY: u8 = 12;

/// A value whose length has been checked.
#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    /// For messages. An element has that of its list.
    name: &'a [u8],
    kind: u8,
    bytes: &'a [u8],
}

pub(super) struct Compound<'a>(pub Vec<Tag<'a>>);

impl<'a> Compound<'a> {
    pub fn root(mut file: &'a [u8]) -> Result<Self, Cause> {
        let root = take_entry(&mut file, 0)?.ok_or("it is empty")?;
        root.compound()
    }

    pub fn find(&self, name: &str) -> Option<Tag<'a>> {
        self.0.iter().copied().find(|tag| tag.name == name.as_bytes())
    }

    pub fn get(&self, name: &str) -> Result<Tag<'a>, Cause> {
        self.find(name).ok_or_else(|| format!("it lacks {name:?}"))
    }

    /// The length of a list that need not be there.
    pub fn count(&self, name: &str) -> usize {
        self.find(name).and_then(|tag| tag.list().ok()).map_or(0, |list| list.len())
    }
}

impl<'a> Tag<'a> {
    pub fn name(self) -> String {
        text_of(self.name)
    }

    pub fn compound(self) -> Result<Compound<'a>, Cause> {
        let (mut rest, mut entries) = (self.expect(COMPOUND, "a compound")?, Vec::new());
        while let Some(entry) = take_entry(&mut rest, 0)? {
            entries.push(entry);
        }
        Ok(Compound(entries))
    }

    pub fn list(self) -> Result<impl ExactSizeIterator<Item = Result<Self, Cause>>, Cause> {
        let mut rest = self.expect(LIST, "a list")?;
        let (kind, length) = (take(&mut rest, 1)?[0], take_length::<4>(&mut rest)?);
        Ok((0..length)
            .map(move |_| Ok(Self { kind, bytes: take_value(&mut rest, kind, 0)?, ..self })))
    }

    /// Of any width up to 32 bits.
    pub fn number(self) -> Result<i32, Cause> {
        match (self.kind, self.bytes) {
            (1, &[byte]) => Ok((byte as i8).into()),
            (2, &[high, low]) => Ok(i16::from_be_bytes([high, low]).into()),
            (3, &[a, b, c, d]) => Ok(i32::from_be_bytes([a, b, c, d])),
            _ => Err(self.is_not("a whole number")),
        }
    }

    pub fn text(self) -> Result<String, Cause> {
        Ok(text_of(&self.expect(STRING, "a string")?[2..]))
    }

    pub fn bytes(self) -> Result<&'a [u8], Cause> {
        Ok(&self.expect(BYTE_ARRAY, "an array of bytes")?[4..])
    }

    /// Each is big-endian.
    pub fn longs(self) -> Result<&'a [[u8; 8]], Cause> {
        Ok(self.expect(LONG_ARRAY, "an array of longs")?[4..].as_chunks().0)
    }

    pub fn is_not(self, what: &str) -> Cause {
        format!("its {:?} is not {what}", self.name().chars().take(64).collect::<String>())
    }

    fn expect(self, kind: u8, what: &str) -> Result<&'a [u8], Cause> {
        if self.kind == kind { Ok(self.bytes) } else { Err(self.is_not(what)) }
    }
}

/// Java spells a few letters otherwise than UTF-8 does.
fn text_of(bytes: &[u8]) -> String {
    cesu8::from_java_cesu8(bytes).unwrap_or("?".into()).into()
}

pub(super) fn take<'a>(rest: &mut &'a [u8], length: usize) -> Result<&'a [u8], Cause> {
    rest.split_off(..length).ok_or_else(|| "its data ends early".into())
}

pub(super) fn take_length<const BYTES: usize>(rest: &mut &[u8]) -> Result<usize, Cause> {
    Ok(take(rest, BYTES)?.iter().fold(0, |length, &byte| length << 8 | usize::from(byte)))
}

/// Nothing at the end of a compound.
fn take_entry<'a>(rest: &mut &'a [u8], depth: usize) -> Result<Option<Tag<'a>>, Cause> {
    let kind = take(rest, 1)?[0];
    if kind == END {
        return Ok(None);
    }
    let length = take_length::<2>(rest)?;
    Ok(Some(Tag { name: take(rest, length)?, kind, bytes: take_value(rest, kind, depth)? }))
}

fn take_value<'a>(rest: &mut &'a [u8], kind: u8, depth: usize) -> Result<&'a [u8], Cause> {
    if depth > MAX_DEPTH {
        return Err(format!("it is nested more than {MAX_DEPTH} deep"));
    }
    let start = *rest;
    let length = match kind {
        1..=6 => [1, 2, 4, 8, 4, 8][usize::from(kind - 1)],
        STRING => take_length::<2>(rest)?,
        BYTE_ARRAY => take_length::<4>(rest)?,
        INT_ARRAY => take_length::<4>(rest)?.saturating_mul(4),
        LONG_ARRAY => take_length::<4>(rest)?.saturating_mul(8),
        LIST => {
            let (kind, length) = (take(rest, 1)?[0], take_length::<4>(rest)?);
            (0..length).try_for_each(|_| take_value(rest, kind, depth + 1).map(drop)).map(|()| 0)?
        }
        COMPOUND => {
            let mut entries = 0;
            while take_entry(rest, depth + 1)?.is_some() {
                entries += 1;
                if entries > MAX_ENTRIES {
                    return Err(format!("it has a compound of more than {MAX_ENTRIES} entries"));
                }
            }
            0
        }
        _ => return Err(format!("it has a tag of the unknown kind {kind}")),
    };
    take(rest, length)?;
    Ok(&start[..start.len() - rest.len()])
}
