//! The values of the node's properties, and how they are changed.

use std::fmt::Display;
use std::ops::RangeInclusive;

use godot::classes::PhysicsMaterial;
use godot::prelude::*;
use voxel_core::limits::MAX_COORDINATE;
use voxel_core::{Area, Content, Error, Settings, World};

use super::handle::Handle;
use super::outdated::Outdated;
use crate::convert::{from_ivec, to_cell};
use crate::resources::VoxelBlockSet;
use crate::stage::{BodySettings, Rendering};

/// The values of the properties that are not among the core's settings.
#[derive(Clone)]
pub struct Properties {
    pub blocks: Option<Gd<VoxelBlockSet>>,
    pub source: Option<Gd<Resource>>,
    pub world_seed: i64,
    pub bounds_min: Vector3i,
    pub bounds_max: Vector3i,
    /// What `draw_bounds` was set to, if it has been.
    pub bounds_choice: Option<bool>,
    /// The area of the `VoxelVolume` source that the bounds were last fitted to.
    pub level_area: Option<Area>,
    pub authored_edits: PackedByteArray,
    pub cell_size: f64,
    pub cave_culling: bool,
    pub daylight: f64,
    pub slice_height: f64,
    pub rendering: Rendering,
    pub collision_layer: i64,
    pub collision_mask: i64,
    pub physics_material: Option<Gd<PhysicsMaterial>>,
    /// The core has it too, unless this is the editor.
    pub simulation_distance: i64,
    pub random_tick_seconds: f64,
    pub save_folder: GString,
    pub save_slot: GString,
    pub autosave_seconds: f64,
    pub backup_count: i64,
    pub debug_draw: i64,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            blocks: None,
            source: None,
            world_seed: 0,
            bounds_min: from_ivec(Content::DEFAULT_BOUNDS.min),
            bounds_max: from_ivec(Content::DEFAULT_BOUNDS.max),
            bounds_choice: None,
            level_area: None,
            authored_edits: PackedByteArray::new(),
            cell_size: 1.0,
            cave_culling: true,
            daylight: 1.0,
            slice_height: f64::INFINITY,
            rendering: Rendering::DEFAULT,
            collision_layer: 1,
            collision_mask: 1,
            physics_material: None,
            simulation_distance: 0,
            random_tick_seconds: 60.0,
            save_folder: "user://saves".into(),
            save_slot: GString::new(),
            autosave_seconds: 60.0,
            backup_count: World::DEFAULT_BACKUP_COUNT as i64,
            debug_draw: 0,
        }
    }
}

impl Properties {
    pub fn bounds(&self) -> Area {
        Area::new(to_cell(self.bounds_min).0, to_cell(self.bounds_max).0)
    }

    /// The lowest y that is cut away, if any is.
    pub fn slice(&self) -> Option<i32> {
        let beyond_any_bounds = f64::from(MAX_COORDINATE + 1);
        (self.slice_height != f64::INFINITY)
            .then(|| self.slice_height.ceil().clamp(-beyond_any_bounds, beyond_any_bounds) as i32)
    }

    pub fn body_settings(&self) -> BodySettings {
        BodySettings::new(
            self.collision_layer as u32,
            self.collision_mask as u32,
            self.physics_material.as_ref(),
        )
    }
}

impl Handle {
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        let changed = self.lock(|world, _| {
            let mut settings = world.settings();
            change(&mut settings);
            world.set_settings(settings)
        });
        self.report_error(changed.flatten());
    }
}

impl super::VoxelWorld {
    pub const DEBUG_CHUNKS: i64 = 1;
    pub const DEBUG_COLLIDERS: i64 = 2;

    pub(super) fn read<T: Default>(&self, read: impl FnOnce(&Properties) -> T) -> T {
        self.handle.lock(|_, host| read(&host.properties)).unwrap_or_default()
    }

    pub(super) fn change(&self, change: impl FnOnce(&mut Properties)) {
        self.handle.report_error(self.handle.lock(|_, host| change(&mut host.properties)));
    }

    pub(super) fn settings(&self) -> Settings {
        self.handle.lock(|world, _| world.settings()).unwrap_or_default()
    }

    pub(super) fn change_content(&self, mark: u8, change: impl FnOnce(&mut Properties)) {
        self.change(change);
        self.handle.outdated.mark(mark);
    }

    pub(super) fn change_bodies(&self, change: impl FnOnce(&mut Properties)) {
        self.change(change);
        let _ = self
            .handle
            .lock(|_, host| host.stage.colliders.configure(host.properties.body_settings()));
    }

    pub(super) fn change_seed(&self, value: i64) {
        let changed = self.handle.lock(|world, host| {
            let seed = &mut host.properties.world_seed;
            if let Some(slot) = world.slot_name().filter(|_| value != *seed) {
                let expected = format_args!("{seed} while slot {slot:?} is open; close it first");
                return Err(Error::invalid("world_seed", value, expected));
            }
            if std::mem::replace(seed, value) != value {
                self.handle.outdated.mark(Outdated::SEED);
            }
            Ok(())
        });
        self.handle.report_error(changed.flatten());
    }

    pub(super) fn set_within<T: PartialOrd + Display>(
        &self,
        name: &'static str,
        value: T,
        range: RangeInclusive<T>,
        field: impl FnOnce(&mut Properties) -> &mut T,
    ) {
        if let Some(value) = self.handle.checked(name, value, range) {
            self.change(|properties| *field(properties) = value);
        }
    }
}
