//! The running world behind the node, and how its errors reach scripts.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::{BlockType, Content, Error, Heightmap, Registry, Result, Settings, World};

use super::VoxelWorld;
use super::content::Watcher;
use crate::report;
use crate::resources::VoxelBlock;
use crate::stage::{BodySettings, GodotStage};

/// More workers than this only wait for the main thread to install what they build.
const MAX_WORKERS: usize = 8;

pub struct Runtime {
    pub world: World,
    pub stage: GodotStage,
    /// By id, less one.
    pub block_types: Vec<Gd<VoxelBlock>>,
    pub block_watcher: Watcher,
    pub source_watcher: Watcher,
    /// The placeholders that have been reported.
    pub known_placeholders: Vec<String>,
}

impl Runtime {
    /// An empty world, to which the node's content is then applied like any later change.
    fn new(owner: InstanceId, settings: Settings) -> Box<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let world = Registry::new([BlockType::new("stone")]).and_then(|blocks| {
            let content = Content::new(blocks, Arc::new(Heightmap::flat(0, "stone")));
            let mut world = World::new(content, (cores - 1).clamp(1, MAX_WORKERS))?;
            world.set_settings(settings)?;
            Ok(world)
        });
        Box::new(Self {
            world: world.expect("the content is fixed, and the settings were checked when set"),
            stage: GodotStage::new(owner),
            block_types: Vec::new(),
            block_watcher: Watcher::default(),
            source_watcher: Watcher::default(),
            known_placeholders: Vec::new(),
        })
    }
}

impl VoxelWorld {
    /// The running world, with every property applied.
    #[inline]
    pub(super) fn runtime(&mut self) -> &mut Runtime {
        if self.outdated.any() {
            self.catch_up();
        }
        self.runtime_as_is()
    }

    #[inline]
    pub(super) fn world(&mut self) -> &mut World {
        &mut self.runtime().world
    }

    #[inline]
    pub(super) fn runtime_as_is(&mut self) -> &mut Runtime {
        if self.runtime.get().is_none() {
            let runtime = Runtime::new(self.base().instance_id(), self.settings);
            self.runtime.set(runtime);
            self.configure_bodies();
        }
        self.runtime.get().expect("made above")
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        if let Some(runtime) = self.runtime.get() {
            let result = runtime.world.set_settings(self.settings);
            self.ok(result);
        }
    }

    pub(super) fn configure_bodies(&mut self) {
        if let Some(runtime) = self.runtime.get() {
            let (layer, mask) = (self.collision_layer as u32, self.collision_mask as u32);
            runtime.stage.colliders.configure(BodySettings::new(
                layer,
                mask,
                self.physics_material.as_ref(),
            ));
        }
    }

    /// Prints the one message for a failure, and keeps it for `get_last_error`.
    #[cold]
    pub(super) fn complain(&mut self, message: impl Display) {
        self.last_error = message.to_string();
        godot_error!("VoxelWorld: {}", self.last_error);
    }

    #[inline]
    pub(super) fn ok<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.complain(error)).ok()
    }

    #[inline]
    pub(super) fn code(&mut self, result: Result<()>) -> Code {
        result
            .inspect_err(|error| self.complain(error))
            .map_or_else(|error| report::code(&error), |()| Code::OK)
    }

    pub(super) fn checked<T: PartialOrd + Display>(
        &mut self,
        what: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        self.ok(Error::check_range(what, value, range))
    }
}
