//! The running world behind the node, and how its errors reach scripts.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::glam::IVec3;
use voxel_core::limits::MAX_COORDINATE;
use voxel_core::{Area, BlockType, Content, Error, Heightmap, Registry, Result, Settings, World};

use super::VoxelWorld;
use super::content::Watcher;
use crate::report;
use crate::resources::{Used, VoxelBlock};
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
    /// What the source was made from.
    pub used: Used,
    /// The placeholders that have been reported.
    pub known_placeholders: Vec<String>,
}

impl Runtime {
    /// An empty world, to which the node's content is then applied like any later change.
    fn new(owner: InstanceId, settings: Settings, is_stand_in: bool) -> Box<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let world = Registry::new([BlockType::new("stone")]).and_then(|blocks| {
            let mut content = Content::new(blocks, Arc::new(Heightmap::flat(0, "stone")));
            if is_stand_in {
                // So remote that every edit is refused.
                content.bounds =
                    Area::new(IVec3::splat(-MAX_COORDINATE), IVec3::splat(1 - MAX_COORDINATE));
            }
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
            used: Used::default(),
            known_placeholders: Vec::new(),
        })
    }
}

pub fn in_generator() -> Error {
    Error::invalid(
        "this use of the world",
        "in its source's _generate",
        "elsewhere; read the volume instead",
    )
}

impl VoxelWorld {
    /// The running world, with every property applied.
    #[inline]
    pub(super) fn runtime(&mut self) -> &mut Runtime {
        if self.outdated.any() {
            self.catch_up();
        }
        if self.runtime.is_out {
            self.complain(in_generator());
        }
        self.runtime_as_is()
    }

    /// Does work that may generate chunks. A scripted source may call back into the node, so the
    /// node is let go of meanwhile, and such calls meet an empty stand-in for the world.
    #[inline]
    pub(super) fn generating<T>(&mut self, work: impl FnOnce(&mut Runtime) -> T) -> T {
        let Some(mut runtime) =
            self.runtime().used.has_script.then(|| self.runtime.take()).flatten()
        else {
            return work(self.runtime_as_is());
        };
        self.runtime.is_out = true;
        let unbound = self.base_mut();
        let result = work(&mut runtime);
        drop(unbound);
        let has_new_settings = runtime.world.settings() != self.settings;
        self.runtime.is_out = false;
        self.runtime.set(runtime);
        if has_new_settings {
            self.change_settings(|_| {});
        }
        result
    }

    #[inline]
    pub(super) fn world(&mut self) -> &mut World {
        &mut self.runtime().world
    }

    #[inline]
    pub(super) fn runtime_as_is(&mut self) -> &mut Runtime {
        if self.runtime.get().is_none() {
            let runtime =
                Runtime::new(self.base().instance_id(), self.settings, self.runtime.is_out);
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
