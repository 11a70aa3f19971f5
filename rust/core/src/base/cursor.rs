//! Reads a foreign file's little-endian fields, and knows where in the file it is.

/// What is wrong with a file, and at which byte.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub offset: usize,
    pub cause: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    offset: usize,
    /// Where the last field began.
    field: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0, field: 0 }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// A flaw in the field that was read last.
    pub fn flaw(&self, cause: impl ToString) -> Flaw {
        Flaw { offset: self.field, cause: cause.to_string() }
    }

    pub fn require(&self, is_sound: bool, cause: std::fmt::Arguments) -> Result<(), Flaw> {
        if is_sound { Ok(()) } else { Err(self.flaw(cause)) }
    }

    pub fn bytes(&mut self, length: u64, what: &str) -> Result<&'a [u8], Flaw> {
        self.field = self.offset;
        let parts =
            usize::try_from(length).ok().and_then(|length| self.rest.split_at_checked(length));
        let ends_early = || {
            self.flaw(format_args!(
                "{what} needs {length} bytes, but the data ends after {}",
                self.rest.len()
            ))
        };
        let (bytes, rest) = parts.ok_or_else(ends_early)?;
        (self.rest, self.offset) = (rest, self.offset + bytes.len());
        Ok(bytes)
    }

    /// The next `length` bytes, as a cursor that cannot read past them.
    pub fn section(&mut self, length: u64, what: &str) -> Result<Self, Flaw> {
        let rest = self.bytes(length, what)?;
        Ok(Self { rest, offset: self.field, field: self.field })
    }

    pub fn number<const BYTES: usize>(&mut self, what: &str) -> Result<u64, Flaw> {
        Ok(self
            .bytes(BYTES as u64, what)?
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// A number that must be in `range`.
    pub fn within<const BYTES: usize>(
        &mut self,
        what: &str,
        range: std::ops::RangeInclusive<u64>,
    ) -> Result<u64, Flaw> {
        let (number, (low, high)) = (self.number::<BYTES>(what)?, (range.start(), range.end()));
        match range.contains(&number) {
            true => Ok(number),
            false if low == high => Err(self.flaw(format_args!("{what} is {number}, not {low}"))),
            false => Err(self.flaw(format_args!("{what} is {number}, not {low} to {high}"))),
        }
    }

    pub fn magic(&mut self, magic: &str) -> Result<(), Flaw> {
        let found = self.bytes(magic.len() as u64, "the magic")?;
        self.require(
            found == magic.as_bytes(),
            format_args!("the magic is \"{}\", not {magic:?}", found.escape_ascii()),
        )
    }
}
