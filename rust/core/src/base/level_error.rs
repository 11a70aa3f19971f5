//! Why a `.vwr` level refused a request or a file.

use std::path::PathBuf;

/// A refused request or file. Nothing has changed when one is returned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("{what} is {value}, but must be from {least} to {most}")]
    OutOfRange { what: &'static str, value: usize, least: usize, most: usize },
    #[error("could not read or write {}: {source}", path.display())]
    Io { path: PathBuf, source: std::io::Error },
    /// The path is empty for bytes that came from no file.
    #[error("{} is no valid .vwr file: at byte {offset}, {cause}", path.display())]
    Format { path: PathBuf, offset: usize, cause: String },
    #[error("a chunk of 10 x 10 x 10 blocks can hold only 256 different ones")]
    PaletteFull,
}
