//! The list of a world's block types.

use godot::prelude::*;
use voxel_core::{Error, Result};

use super::{GivenList, List, VoxelBlock, unshared_default};
use crate::ADDON_FOLDER;

/// The types of block that a `VoxelWorld` has. Air is always there, and is not listed.
///
/// Ids follow the order of the list, and last only while the game runs. Saves and sources go by
/// name, so the list can be reordered at any time.
///
/// ```gdscript
/// var block_set := VoxelBlockSet.create_default()
/// block_set.blocks.append(ruby)
/// world.blocks = block_set
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelBlockSet {
    /// The block types. After changing the array of a set that is in use, call `emit_changed`.
    #[export]
    #[var(set)]
    blocks: List<VoxelBlock>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelBlockSet {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelBlockSet {
    /// A copy of the built-in set, to change or add to.
    #[func]
    fn create_default() -> Option<Gd<Self>> {
        let built_in =
            Self::built_in().inspect_err(|error| godot_error!("VoxelBlockSet: {error}")).ok()?;
        let mut copy = Self::new_gd();
        let blocks = built_in.bind().entries();
        copy.bind_mut().blocks = blocks
            .iter()
            .map(|block| block.duplicate_resource_ex().deep_internal().done())
            .collect();
        Some(copy)
    }

    #[func]
    fn set_blocks(&mut self, value: GivenList<VoxelBlock>) {
        self.blocks.assign(value, "VoxelBlockSet.blocks");
        self.base_mut().emit_changed();
    }
}

impl VoxelBlockSet {
    pub fn built_in() -> Result<Gd<Self>> {
        let path = format!("{ADDON_FOLDER}/blocks/default_blocks.tres");
        let expected = format_args!("at {path}, with its textures imported by the editor");
        try_load(&path).map_err(|_| Error::invalid("the built-in block set", "missing", expected))
    }

    /// The blocks, without the empty entries that the inspector leaves.
    pub fn entries(&self) -> Vec<Gd<VoxelBlock>> {
        self.blocks.entries().collect()
    }
}
