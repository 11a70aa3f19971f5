//! The Linux library needs the glibc that it was built on, or nearly, so an old system must build it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::read::elf::ElfFile64;

/// Ubuntu 22.04's. `docs/shipping.md` promises it.
const OLDEST: [u32; 2] = [2, 35];

/// Fails if `library` would not load with the oldest glibc that players may have.
pub fn check_library(library: &Path) -> Result<()> {
    let mut too_new = needed_versions(library)?;
    too_new.retain(|version| !is_in_oldest(version));
    let [major, minor] = OLDEST;
    ensure!(
        too_new.is_empty(),
        "{} needs {}, so it will not load with glibc {major}.{minor}; build it on an older system",
        library.display(),
        too_new.iter().map(|version| format!("GLIBC_{version}")).collect::<Vec<_>>().join(" and ")
    );
    Ok(())
}

/// The versions that the loader will demand of glibc, such as `2.34`.
fn needed_versions(library: &Path) -> Result<Vec<String>> {
    let bytes = fs::read(library)?;
    let file: ElfFile64 = ElfFile64::parse(bytes.as_slice())?;
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let (mut libraries, names) = sections
        .gnu_verneed(endian, file.data())?
        .with_context(|| format!("{} is not linked to glibc", library.display()))?;
    let names = sections.strings(endian, file.data(), names)?;
    let mut versions = Vec::new();
    while let Some((_, mut needs)) = libraries.next()? {
        while let Some(need) = needs.next()? {
            let name = str::from_utf8(need.name(endian, names)?)?;
            versions.extend(name.strip_prefix("GLIBC_").map(String::from));
        }
    }
    Ok(versions)
}

/// Versions that are not numbers, such as `ABI_DT_RELR`, came with glibc 2.36 and later.
fn is_in_oldest(version: &str) -> bool {
    let numbers: Result<Vec<u32>, _> = version.split('.').take(2).map(str::parse).collect();
    numbers.is_ok_and(|numbers| numbers[..] <= OLDEST[..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        assert_eq!(["2.2.5", "2.9", "2.35"].map(is_in_oldest), [true; 3]);
        assert_eq!(["2.36", "2.100", "3.0", "ABI_DT_RELR"].map(is_in_oldest), [false; 4]);
    }

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[test]
    fn a_file_that_needs_a_newer_glibc_fails_with_that_version() {
        // This program needs 2.17, for the clock.
        let mut bytes = fs::read(std::env::current_exe().unwrap()).unwrap();
        let at = bytes.windows(11).position(|name| name == b"GLIBC_2.17\0").unwrap();
        bytes[at..][..10].copy_from_slice(b"GLIBC_2.99");
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let message = check_library(file.path()).unwrap_err().to_string();
        assert!(message.contains("GLIBC_2.99") && !message.contains("GLIBC_2.18"), "{message}");
    }
}
