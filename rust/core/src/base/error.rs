//! Why a request was refused.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::base::coords::{Area, Cell};
use crate::base::limits::{MAX_BLOCK_TYPES, MAX_COPY_CELLS, MAX_FILL_CHUNKS, MAX_NAME_LENGTH};
use crate::base::save_error::SaveError;

/// A refused request. Nothing has changed when one is returned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("cell {cell} is outside the bounds {bounds}; widen the bounds to reach it")]
    CellOutOfBounds { cell: Cell, bounds: Area },
    #[error("area {area} is wholly outside the bounds {bounds}; widen the bounds to reach it")]
    AreaOutOfBounds { area: Area, bounds: Area },
    #[error("block id {id} is unknown; this world's ids run from 0 to {last}")]
    UnknownBlock { id: i64, last: usize },
    #[error("area {area} touches more than {MAX_FILL_CHUNKS} chunks; edit it in smaller parts")]
    FillTooLarge { area: Area },
    #[error("{what} is {value}, but must be {expected}")]
    InvalidValue { what: &'static str, value: String, expected: String },
    #[error("the block set is empty; add at least one block to it")]
    EmptyBlockSet,
    #[error("two blocks are named {0:?}; give each its own name (\"air\" is built in)")]
    DuplicateBlockName(String),
    #[error(
        "block {0:?} would exceed the limit of {MAX_BLOCK_TYPES} block types, in which each combination of a type's property values counts; remove some"
    )]
    TooManyBlockTypes(String),
    #[error("{what} would take {size} bytes, but the limit is {limit}; store less")]
    DataTooLarge { what: &'static str, size: usize, limit: usize },
    #[error("the saved edits in {0} are lost, so that region is read-only; restore a backup")]
    ReadOnlyRegion(String),
    #[error("{name} cannot be loaded: at byte {offset}, {cause}")]
    BadFile { name: String, offset: usize, cause: String },
    #[error("{name} cannot be loaded: {cause}")]
    BadSchematic { name: String, cause: String },
    #[error("the chunk's edits cannot be used: their data {0}; give what get_chunk_edits gave")]
    BadChunkEdits(String),
    #[error(transparent)]
    Level(#[from] super::level_error::Error),
    #[error("in {part}: {error}")]
    Within { part: String, error: Box<Error> },
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// The result of a request that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The error for a `value` of `what` that is not as `expected`.
    pub fn invalid(what: &'static str, value: impl Display, expected: impl Display) -> Self {
        Self::InvalidValue { what, value: value.to_string(), expected: expected.to_string() }
    }

    /// Returns `value`, or an error naming `what` if it is outside `range` or NaN.
    #[doc(hidden)]
    pub fn check_range<T: PartialOrd + Display>(
        what: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        if range.contains(&value) {
            return Ok(value);
        }
        Err(Self::invalid(what, value, format_args!("from {} to {}", range.start(), range.end())))
    }

    /// The same error, said to lie in `part`.
    pub fn within(self, part: impl Display) -> Self {
        Self::Within { part: part.to_string(), error: Box::new(self) }
    }

    pub(crate) fn check_name(what: &'static str, name: &str) -> Result<()> {
        let expected = format_args!("1 to {MAX_NAME_LENGTH} characters long");
        match name.chars().count() {
            0 => Err(Self::invalid(what, "empty", expected)),
            1..=MAX_NAME_LENGTH => Ok(()),
            length => Err(Self::invalid(what, format_args!("{length} characters long"), expected)),
        }
    }

    /// Returns `area`, unless it touches more chunks than one fill may.
    pub(crate) fn check_fill(area: Area) -> Result<Area> {
        let is_too_large = area.in_chunks().volume() > MAX_FILL_CHUNKS;
        if is_too_large { Err(Self::FillTooLarge { area }) } else { Ok(area) }
    }

    pub(crate) fn check_copy_size(area: Area) -> Result<()> {
        let what = "the number of cells to copy or paste";
        Self::check_range(what, area.volume(), 0..=MAX_COPY_CELLS).map(drop)
    }

    pub(crate) fn check_size(what: &'static str, size: usize, limit: usize) -> Result<()> {
        if size > limit { Err(Self::DataTooLarge { what, size, limit }) } else { Ok(()) }
    }
}
