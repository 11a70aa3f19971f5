//! What `godot --version` says, such as `4.6.3.stable.mono.official.7d41c59c4`.

use anyhow::{Context, Result, ensure};

/// The library's `compatibility_minimum`.
const OLDEST: [u32; 2] = [4, 6];

/// The version of an editor that can load the library.
#[derive(Debug)]
pub struct Version {
    /// The folder in which this editor looks for its templates, such as `4.6.3.stable.mono`.
    pub templates_name: String,
}

impl Version {
    pub fn parse(output: &str) -> Result<Self> {
        let text = output.lines().last().unwrap_or_default().trim();
        let parts: Vec<_> = text.split('.').collect();
        let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
        let [major, minor] = OLDEST;
        ensure!(
            numbers.first_chunk().is_some_and(|series| *series >= OLDEST),
            "its version is {text:?}, not {major}.{minor} or later"
        );
        // A status such as `stable` or `rc1` follows the numbers. After it come the build's options and name.
        let build = parts
            .get(numbers.len() + 1..)
            .with_context(|| format!("its version, {text:?}, is not one of Godot's"))?;
        ensure!(!build.contains(&"double"), "it has double precision, and the library has single");
        let is_dotnet = build.first() == Some(&"mono");
        Ok(Self { templates_name: parts[..=numbers.len() + usize::from(is_dotnet)].join(".") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_later_version_is_accepted_and_names_its_templates() {
        for (output, templates) in [
            ("4.6.stable.official.89cea1439", "4.6.stable"),
            ("4.6.3.stable.debian4.6.3+ds-2", "4.6.3.stable"),
            ("4.6.3.stable.mono.official.7d41c59c4", "4.6.3.stable.mono"),
            ("4.7.stable.mono.official.123456789", "4.7.stable.mono"),
            ("4.7.1.stable.debian4.7.1+ds-1", "4.7.1.stable"),
            ("4.8.beta2.official.123456789", "4.8.beta2"),
            ("4.10.dev.custom_build", "4.10.dev"),
            ("5.0.stable.official", "5.0.stable"),
            ("A launcher's greeting\r\n4.7.stable.official\r\n", "4.7.stable"),
        ] {
            assert_eq!(Version::parse(output).unwrap().templates_name, templates);
        }
    }

    #[test]
    fn an_editor_that_cannot_load_the_library_is_refused_with_the_reason() {
        for (output, reason) in [
            ("4.5.1.stable.official", "\"4.5.1.stable.official\", not 4.6 or later"),
            ("3.10.stable", "not 4.6 or later"),
            ("5", "not 4.6 or later"),
            ("", "not 4.6 or later"),
            ("4.60.1", "not one of Godot's"),
            ("4.6.stable.double.custom_build", "double precision"),
            ("4.7.stable.mono.double.custom_build", "double precision"),
        ] {
            let message = Version::parse(output).unwrap_err().to_string();
            assert!(message.contains(reason), "{output}: {message}");
        }
    }

    #[test]
    fn the_oldest_version_is_the_one_that_the_addon_declares() {
        let extension = include_str!("../../../addons/voxel_world/voxel_world.gdextension");
        let [major, minor] = OLDEST;
        assert!(extension.contains(&format!("compatibility_minimum = \"{major}.{minor}\"")));
    }
}
