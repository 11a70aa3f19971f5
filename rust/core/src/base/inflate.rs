//! Decompressing what others have compressed, within a limit.

use std::io::Read;

/// All that the decoder gives, or what is wrong with its data.
pub(crate) fn at_most(limit: usize, decoder: impl Read) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match decoder.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(length) if length <= limit => Ok(bytes),
        Ok(_) => Err(format!("inflates to more than the limit of {limit} bytes")),
        Err(error) => Err(format!("does not inflate ({error})")),
    }
}
