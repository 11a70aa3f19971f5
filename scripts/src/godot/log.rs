//! Godot carries on, and exits with 0, after most errors. They show only in its log.

/// Whether the addon's own messages about bad input count as faults.
#[derive(Clone, Copy, PartialEq)]
pub enum Complaints {
    Forbidden,
    /// The test runner matches each one against what its test expects.
    Allowed,
    /// So is what Godot says of any node that is freed in a handler of its own signal.
    AllowedWithFreedEmitters,
}

pub fn first_fault(log: &str, complaints: Complaints) -> Option<&str> {
    log.lines().find(|line| {
        let is_error = line.contains("ERROR:") && !is_noise_of_release_templates(line);
        let is_about_input = ["ERROR: Voxel", "ERROR: ConfigFile parse error"]
            .iter()
            .any(|start| line.starts_with(start));
        let is_allowed = complaints != Complaints::Forbidden && is_about_input
            || complaints == Complaints::AllowedWithFreedEmitters
                && line.contains("was freed or unreferenced while a signal is being emitted");
        let signs = [
            "panicked at",
            "[panic",
            "leaked",
            "Leaked",
            "still in use at exit",
            "Orphan StringName",
        ];
        is_error && !is_allowed || signs.iter().any(|sign| line.contains(sign))
    })
}

/// Godot's Linux release template says this of every container's child, even in a project that has
/// nothing else. Only release builds leave the callable's name empty.
fn is_noise_of_release_templates(line: &str) -> bool {
    line.starts_with("ERROR: Attempt to disconnect a nonexistent connection")
        && ["size_flags_changed", "visibility_changed"]
            .iter()
            .any(|signal| line.ends_with(&format!("Signal: '{signal}', callable: ''.")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_panics_and_leaks_are_faults() {
        let faults = [
            "SCRIPT ERROR: Invalid call.",
            "SHADER ERROR: Unknown identifier",
            "ERROR: Attempt to disconnect a nonexistent connection from 'A'. Signal: 'saved', callable: ''.",
            "ERROR: Condition \"!body\" is true.",
            "ERROR: VoxelWorld::raycast: [panic src/ray.rs:1]",
            "thread 'voxel-worker-0' panicked at src/ray.rs:1:1:",
            "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).",
        ];
        for fault in faults {
            assert_eq!(
                first_fault(&format!("fine\n{fault}\nfine"), Complaints::Allowed),
                Some(fault)
            );
        }
    }

    #[test]
    fn the_addons_complaints_are_faults_only_where_forbidden() {
        let log = "ERROR: VoxelWorld: block id 99 is unknown";
        assert_eq!(
            [Complaints::Allowed, Complaints::Forbidden].map(|rule| first_fault(log, rule)),
            [None, Some(log)]
        );
    }
}
