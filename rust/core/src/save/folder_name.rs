//! Turns any slot name into a folder name that is safe and distinct on every system.

use crate::base::hash::StableHash;

const MAX_PLAIN: usize = 48;
const MAX_HINT: usize = 24;

/// A name that every file system keeps as it is, is used as it is. Any other becomes a readable
/// hint and a hash, and the slot records it in a file.
pub(super) fn for_slot(name: &str) -> String {
    let is_safe = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == '-';
    if name.len() <= MAX_PLAIN && name.chars().all(is_safe) && !is_device(name) {
        return name.to_owned();
    }
    let lower = name.chars().map(|c| c.to_ascii_lowercase());
    let hint: String = lower.map(|c| if is_safe(c) { c } else { '_' }).take(MAX_HINT).collect();
    format!("{hint}+{:016x}", StableHash::new().with(name.bytes()).0)
}

/// The names that Windows keeps for devices.
fn is_device(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folder_names_never_change() {
        let folders = ["world_2", "My World", "con", "..", "世界"].map(for_slot);
        assert_eq!(
            folders,
            [
                "world_2",
                "my_world+705d490a475db7cf",
                "con+f604f1190d01642b",
                "__+07da1a07b4a03f2d",
                "__+7d9e1cf7fc964bbf"
            ]
        );
    }
}
