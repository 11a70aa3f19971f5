//! Turns the core's errors into what scripts see.

use std::io::ErrorKind;

use godot::global::Error as Code;
use voxel_core::{Error, SaveError, vwr};

/// The nearest of Godot's error codes.
pub fn code(error: &Error) -> Code {
    match error {
        Error::CellOutOfBounds { .. }
        | Error::AreaOutOfBounds { .. }
        | Error::FillTooLarge { .. }
        | Error::DataTooLarge { .. } => Code::ERR_PARAMETER_RANGE_ERROR,
        Error::BadChunkEdits(_) => Code::ERR_INVALID_DATA,
        Error::BadFile { .. } | Error::BadSchematic { .. } => Code::ERR_FILE_CORRUPT,
        Error::Level(vwr::Error::Io { source, .. }) if source.kind() == ErrorKind::NotFound => {
            Code::ERR_FILE_NOT_FOUND
        }
        Error::Level(vwr::Error::Io { .. }) => Code::ERR_FILE_CANT_OPEN,
        Error::ReadOnlyRegion(_) => Code::ERR_LOCKED,
        Error::Save(error) => save_code(error),
        _ => Code::ERR_INVALID_PARAMETER,
    }
}

fn save_code(error: &SaveError) -> Code {
    match error {
        SaveError::NoSlot => Code::ERR_UNCONFIGURED,
        SaveError::NotFound(_) | SaveError::NoSuchBackup { .. } => Code::ERR_DOES_NOT_EXIST,
        SaveError::AlreadyExists(_) => Code::ERR_ALREADY_EXISTS,
        SaveError::InUse(_) => Code::ERR_ALREADY_IN_USE,
        SaveError::NewerVersion { .. } => Code::ERR_FILE_UNRECOGNIZED,
        SaveError::Damaged { .. } => Code::ERR_FILE_CORRUPT,
        SaveError::Io { source, .. } if source.kind() == ErrorKind::PermissionDenied => {
            Code::ERR_FILE_NO_PERMISSION
        }
        SaveError::Io { action: "read" | "list", .. } => Code::ERR_FILE_CANT_READ,
        _ => Code::ERR_FILE_CANT_WRITE,
    }
}
