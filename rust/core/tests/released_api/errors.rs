//! The errors of worlds and of slots.

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use voxel_core::{Area, Cell, Error, Result, SaveError, vwr};

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;
const _: fn(Result<u8, String>) -> std::result::Result<u8, String> = |result| result;

implements!(Error: std::error::Error + From<vwr::Error> + From<SaveError>);
items!(Error {
    EmptyBlockSet: Error;
    DuplicateBlockName: fn(String) -> Error;
    TooManyBlockTypes: fn(String) -> Error;
    ReadOnlyRegion: fn(String) -> Error;
    Level: fn(vwr::Error) -> Error;
    Save: fn(SaveError) -> Error;
});
variant!(Error::CellOutOfBounds { cell: Cell, bounds: Area });
variant!(Error::AreaOutOfBounds { area: Area, bounds: Area });
variant!(Error::UnknownBlock { id: i64, last: usize });
variant!(Error::FillTooLarge { area: Area });
variant!(Error::InvalidValue { what: &'static str, value: String, expected: String });
variant!(Error::DataTooLarge { what: &'static str, size: usize, limit: usize });
variant!(Error::BadFile { name: String, offset: usize, cause: String });
variant!(Error::Within { part: String, error: Box<Error> });

implements!(SaveError: std::error::Error);
items!(SaveError {
    NoSlot: SaveError;
    NotFound: fn(String) -> SaveError;
    AlreadyExists: fn(String) -> SaveError;
    InUse: fn(String) -> SaveError;
    TooLarge: fn(String) -> SaveError;
    Thread: fn(io::Error) -> SaveError;
});
variant!(SaveError::NoSuchBackup { slot: String, id: u64 });
variant!(SaveError::NewerVersion { slot: String, what: &'static str, version: u32 });
variant!(SaveError::Damaged { slot: String, cause: String });
variant!(SaveError::Io { action: &'static str, path: PathBuf, source: io::Error });

// A generic caller stops compiling if a bound is added.
fn _generic_methods<T: PartialOrd + std::fmt::Display, D: std::fmt::Display>() {
    let _: fn(&'static str, T, D) -> Error = Error::invalid;
    let _: fn(&'static str, T, RangeInclusive<T>) -> Result<T> = Error::check_range::<T>;
    let _: fn(Error, D) -> Error = Error::within;
}

#[test]
fn errors_say_what_is_wrong_and_where() {
    assert_eq!(Error::check_range("depth", 3, 0..=3).unwrap(), 3);
    let refused = Error::check_range("depth", f64::NAN, 0.0..=3.0);
    assert!(matches!(refused, Err(Error::InvalidValue { what: "depth", .. })));

    let error = Error::invalid("depth", 77, "shallow").within("the well");
    let message = error.to_string();
    assert!(["the well", "depth", "77", "shallow"].iter().all(|word| message.contains(word)));
    assert!(matches!(error, Error::Within { part, .. } if part == "the well"));
    assert!(matches!(SaveError::NoSlot.into(), Error::Save(SaveError::NoSlot)));
    assert!(matches!(vwr::Error::PaletteFull.into(), Error::Level(vwr::Error::PaletteFull)));
}
