//! What the node does on being made, on entering and leaving a scene, and on being freed.
//!
//! It runs from notifications, which a script that extends the node cannot replace.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use godot::classes::notify::Node3DNotification as What;
use godot::prelude::*;

use super::VoxelWorld;
use super::handle::Handle;
use super::hot_methods::Listing;
use super::presence::{Presence, UNEVEN_SCALE, is_uneven};
use crate::convert::from_ivec;
use crate::editor;
use crate::ticker::{Ticker, Turns};

/// Ground goes in before any script moves a body, and edits are shown after scripts have made them.
const PHYSICS_PRIORITY: i32 = -1000;
const PROCESS_PRIORITY: i32 = 1000;
const READ_ONLY_SAVES: &str =
    "An exported game cannot write to res://. Set save_folder to a folder such as user://saves.";

#[godot_api]
impl INode3D for VoxelWorld {
    fn on_notification(&mut self, what: What) {
        match what {
            What::POSTINITIALIZE => self.listing = Some(Listing::new(self.handle.clone())),
            What::TRANSFORM_CHANGED => self.base_mut().update_configuration_warnings(),
            What::VISIBILITY_CHANGED => self.handle.sleep.is_stirred.store(true, Relaxed),
            What::ENTER_WORLD => self.reentrantly(Handle::enter_world),
            What::EXIT_WORLD => self.reentrantly(|handle| handle.exit_world()),
            What::ENTER_TREE if editor::is_in_editor() => {
                self.base_mut().set_notify_transform(true)
            }
            What::ENTER_TREE => self.reentrantly(|handle| handle.open_slot_on_entering()),
            What::APPLICATION_PAUSED => self.reentrantly(|handle| handle.save_before_pausing()),
            What::PREDELETE => self.reentrantly(|handle| handle.prepare_for_freeing()),
            _ => {}
        }
    }

    /// A scene does not store bounds that are the class's default, and a level would replace them on loading.
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        let level = self.read(|own| own.level_area)?;
        match property.to_string().as_str() {
            "bounds_min" => Some(from_ivec(level.min).to_variant()),
            "bounds_max" => Some(from_ivec(level.max).to_variant()),
            _ => None,
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let of_slot = self.handle.slot_warning();
        let warnings = self.handle.lock(|world, host| {
            let fix = "Put @tool at the top of its script, and reopen the scene.";
            let preview = host
                .resources
                .script_left_out
                .as_ref()
                .map(|title| format!("The preview leaves out {title}. {fix}"));
            let own = [
                preview.as_deref(),
                of_slot.as_deref(),
                is_uneven(self.handle.grid(host)).then_some(UNEVEN_SCALE),
                host.properties.save_folder.begins_with("res://").then_some(READ_ONLY_SAVES),
            ];
            world.problems().chain(own.into_iter().flatten()).map(GString::from).collect()
        });
        warnings.unwrap_or_default()
    }
}

impl VoxelWorld {
    /// Lets Godot call back into the node while `work` runs.
    fn reentrantly(&mut self, work: impl FnOnce(&Arc<Handle>)) {
        let (handle, _unbound) = (self.handle.clone(), self.base_mut());
        work(&handle);
    }
}

impl Drop for VoxelWorld {
    fn drop(&mut self) {
        self.listing = None;
        self.handle.close();
    }
}

impl Handle {
    pub fn with_ticker(mut node: Gd<Node3D>) -> Arc<Self> {
        node.set_physics_process_priority(PHYSICS_PRIORITY);
        node.set_process_priority(PROCESS_PRIORITY);
        let handle = Arc::new(Self::new(node));
        *handle.ticker.lock() = Some(Ticker::add(handle.clone(), Turns::All));
        handle
    }

    fn enter_world(self: &Arc<Self>) {
        self.has_been_in_tree.store(true, Relaxed);
        self.set_called_before_drawing(true);
        let presence = Presence::new(self);
        let _ = self.lock(|_, host| {
            host.presence = presence;
            self.grid(host);
        });
    }

    fn prepare_for_freeing(&self) {
        let ticker = self.ticker.lock().take();
        ticker.into_iter().for_each(Ticker::outlive_node);
        if !self.node.is_inside_tree() {
            self.park_slot();
        }
    }

    fn exit_world(&self) {
        self.stop_sleeping_and_watching();
        self.set_called_before_drawing(false);
        let _ = self.lock(|world, host| {
            host.presence = None;
            world.unload(&mut host.stage);
        });
    }
}
