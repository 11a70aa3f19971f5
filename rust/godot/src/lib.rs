//! The Godot classes of Voxel World. They convert values and call `voxel-core`.
//!
//! Doc comments on classes, properties, methods and signals become the editor's help.

mod convert;
mod editor;
mod enums;
mod hit;
mod look;
mod navigation;
mod object;
mod observer;
mod optional;
mod physics_thread;
mod receiver;
mod replicator;
mod report;
mod resources;
mod scheduler;
mod stage;
mod stored_value;
mod survey;
mod table;
mod ticker;
mod tracking;
mod values;
mod walking;
mod world;

use godot::prelude::*;

/// Where the addon must be for the library to find its shaders and built-in blocks.
const ADDON_FOLDER: &str = "res://addons/voxel_world";

struct VoxelWorldExtension;

#[gdextension(entry_symbol = voxel_world_init)]
// SAFETY: the library's threads call Godot only for a script that is `thread_safe`, and are joined before
// the scripting languages are shut down.
unsafe impl ExtensionLibrary for VoxelWorldExtension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Core => allow_help_in_exports(),
            InitStage::Scene => {
                world::hot_methods::register();
                enums::register();
            }
            InitStage::MainLoop => navigation::add_parser(),
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        match stage {
            // The workers end with the last world, but a game may never free that.
            InitStage::MainLoop => {
                navigation::remove_parser();
                object::shut_down();
                voxel_core::backend::stop_workers();
            }
            InitStage::Scene => voxel_core::backend::stop_workers(),
            _ => {}
        }
    }
}

/// The editor and exported games share one library. Unless this variable says otherwise, godot-rust
/// warns every player that it holds the editor's help.
fn allow_help_in_exports() {
    const VARIABLE: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let others = std::env::var(VARIABLE).unwrap_or_default();
    if !others.contains("RegisterDocsInExport") {
        // SAFETY: a game reaches this stage before Godot starts any thread. The editor may reach it
        // later, and is then no less safe than with `OS.set_environment`.
        unsafe { std::env::set_var(VARIABLE, format!("RegisterDocsInExport,{others}")) };
    }
}
