//! Rules for other games' names of blocks.

use godot::prelude::*;
use voxel_core::Result;
use voxel_core::backend::{BUILT_IN_RULES, Mapping};

/// Turns the names in a schematic into those of your blocks, whenever its `VoxelVolume` is used. The way
/// that stairs, slabs, logs, doors and torches stand is kept.
///
/// ```gdscript
/// var mapping := VoxelBlockMapping.new()
/// mapping.rules = "*_wool *_concrete -> plaster"
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelBlockMapping {
    /// A rule on each line: patterns, `->`, and a block. The first that fits counts. A `*` in a pattern stands
    /// for any text, and `[key=value]` after it asks for a property. In the block, `{key}` stands for that
    /// property's value, and `{name}` for the name without its namespace.
    #[export(multiline)]
    #[var(set)]
    rules: GString,
    /// Whether the built-in rules follow these.
    #[export]
    #[var(set)]
    #[init(val = true)]
    use_built_in: bool,
    /// It rises with each change.
    pub(super) revision: u64,
    base: Base<Resource>,
}

#[godot_api]
impl VoxelBlockMapping {
    /// A mapping that has the built-in rules as its own, to read or to change.
    #[func]
    fn create_default() -> Gd<Self> {
        let rules = GString::from(BUILT_IN_RULES);
        Gd::from_init_fn(|base| Self { rules, use_built_in: false, revision: 0, base })
    }

    #[func]
    fn set_rules(&mut self, value: GString) {
        (self.rules, self.revision) = (value, self.revision + 1);
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_use_built_in(&mut self, value: bool) {
        (self.use_built_in, self.revision) = (value, self.revision + 1);
        self.base_mut().emit_changed();
    }
}

impl VoxelBlockMapping {
    pub fn to_mapping(&self) -> Result<Mapping> {
        Mapping::parse(&self.rules.to_string(), self.use_built_in)
    }
}
