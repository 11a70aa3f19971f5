//! The Godot classes of Voxel World. They convert values and call `voxel-core`.
//!
//! Doc comments on classes, properties, methods and signals become the editor's help.

mod convert;
mod hit;
mod importer;
mod look;
mod observer;
mod optional;
mod report;
mod resources;
mod stage;
mod stored_value;
mod tracking;
mod world;

use godot::prelude::*;

/// Where the addon must be for the library to find its shaders and built-in blocks.
const ADDON_FOLDER: &str = "res://addons/voxel_world";

struct VoxelWorldExtension;

#[gdextension(entry_symbol = voxel_world_init)]
// SAFETY: the library's threads never call Godot, and are joined before their world is freed.
unsafe impl ExtensionLibrary for VoxelWorldExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            world::hot_methods::register();
        }
    }
}
