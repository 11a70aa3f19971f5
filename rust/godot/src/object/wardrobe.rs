//! What the objects of one block set share within one scene: the block types, the materials and the box shapes.

use std::sync::Arc;

use godot::classes::{ArrayMesh, BoxShape3D, Viewport};
use godot::prelude::*;
use godot::sys::is_main_thread;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use voxel_core::backend::Kit;
use voxel_core::{Error, Mesh, Result};

use crate::look::{Materials, Surroundings};
use crate::resources::{Baked, VoxelBlockSet};
use crate::stage::whole_mesh;
use crate::survey::{Moment, Surveyor};
use crate::world::{Handle, Outdated, VoxelWorld, Watcher};

/// So many stay that no object uses, since reading a block set takes longer than a frame.
const MAX_UNUSED: usize = 4;
const MAX_UNUSED_SHAPES: usize = 8192;

/// The most recently asked for comes last.
static ALL: Mutex<Vec<Arc<Mutex<Wardrobe>>>> = Mutex::new(Vec::new());

/// Where the daylight and the shaders' parameters come from.
#[derive(Clone, PartialEq)]
pub enum Scene {
    Nowhere,
    Viewport(InstanceId),
    World(InstanceId),
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    /// With none, the built-in ones.
    pub blocks: Option<Gd<VoxelBlockSet>>,
    pub scene: Scene,
}

pub struct Wardrobe {
    pub kit: Kit,
    choice: Choice,
    materials: Materials,
    surveyor: Option<Surveyor>,
    shapes: FxHashMap<[u32; 3], Gd<BoxShape3D>>,
    outdated: Outdated,
    _watcher: Watcher,
}

// SAFETY: only the main thread makes or uses one. Another may drop the last reference, and Godot counts
// those to its resources atomically.
unsafe impl Send for Wardrobe {}

impl Wardrobe {
    /// Does `work` with the one for `choice`. If that is full of other volumes' colours, it gets a new one.
    pub fn with<T>(
        choice: &Choice,
        mut work: impl FnMut(&Arc<Mutex<Self>>) -> Result<T>,
    ) -> Result<T> {
        let shared = Self::shared(choice)?;
        match work(&shared) {
            Err(Error::TooManyBlockTypes(_)) => {
                ALL.lock().retain(|own| !Arc::ptr_eq(own, &shared));
                work(&Self::shared(choice)?)
            }
            result => result,
        }
    }

    /// Takes up the scenes' light, and forgets those that have gone.
    pub fn follow_scenes() {
        let all = ALL.lock().extract_if(.., |own| !own.lock().is_current()).collect::<Vec<_>>();
        drop(all);
        let in_use: Vec<_> =
            ALL.lock().iter().filter(|own| Arc::strong_count(own) > 1).cloned().collect();
        in_use.iter().for_each(|own| own.lock().follow_scene());
    }

    pub fn forget_all() {
        drop(std::mem::take(&mut *ALL.lock()));
    }

    pub fn suits(&self, choice: &Choice) -> bool {
        self.choice == *choice && self.is_current()
    }

    pub fn mesh(&mut self, faces: &Mesh) -> Gd<ArrayMesh> {
        self.materials.set_registry(&self.kit.registry);
        self.materials.prepare();
        whole_mesh(faces, &self.materials)
    }

    pub fn shape(&mut self, size: Vector3) -> Gd<BoxShape3D> {
        if self.shapes.len() > MAX_UNUSED_SHAPES {
            self.shapes.clear();
        }
        let shape = self.shapes.entry(size.to_array().map(f32::to_bits)).or_insert_with(|| {
            let mut shape = BoxShape3D::new_gd();
            shape.set_size(size);
            shape
        });
        shape.clone()
    }

    fn shared(choice: &Choice) -> Result<Arc<Mutex<Self>>> {
        // Godot gives another thread a texture's pixels only when the main one next draws, if ever.
        if !is_main_thread() {
            return Err(Error::invalid(
                "this call",
                "made on another thread",
                "made on the main thread",
            ));
        }
        let known = ALL.lock().extract_if(.., |own| own.lock().suits(choice)).next();
        let shared =
            known.map_or_else(|| Self::new(choice.clone()).map(|own| Arc::new(own.into())), Ok)?;
        let mut all = ALL.lock();
        let unused = all.iter().filter(|own| Arc::strong_count(own) == 1).count();
        let oldest = all
            .extract_if(.., |own| Arc::strong_count(own) == 1)
            .take(unused.saturating_sub(MAX_UNUSED));
        let _dropped: Vec<_> = oldest.collect();
        all.push(shared.clone());
        drop(all);
        Ok(shared)
    }

    /// A set that is invalid is reported, and the built-in one stands in for it until it changes.
    fn new(choice: Choice) -> Result<Self> {
        let (set, outdated) =
            (choice.blocks.clone().map_or_else(VoxelBlockSet::built_in, Ok)?, Outdated::default());
        outdated.take(!0);
        let watcher = Watcher::new(VoxelBlockSet::parts(&set), &outdated, Outdated::BLOCKS);
        let Baked { registry, assets, .. } = Baked::of(&set).or_else(|error| {
            godot_error!("VoxelBlockSet: {error}");
            Baked::of(&VoxelBlockSet::built_in()?)
        })?;
        let (kit, mut materials, shapes) =
            (Kit::new(registry), Materials::default(), FxHashMap::default());
        materials.set_blocks(assets);
        let surveyor = match choice.scene {
            Scene::Viewport(id) => Gd::<Viewport>::try_from_instance_id(id).ok().map(Surveyor::new),
            _ => None,
        };
        let mut wardrobe =
            Self { kit, choice, materials, surveyor, shapes, outdated, _watcher: watcher };
        wardrobe.follow_scene();
        Ok(wardrobe)
    }

    fn is_current(&self) -> bool {
        let is_there = match self.choice.scene {
            Scene::Nowhere => true,
            Scene::Viewport(id) | Scene::World(id) => {
                Gd::<Node>::try_from_instance_id(id).is_ok_and(|own| own.is_inside_tree())
            }
        };
        is_there && !self.outdated.any()
    }

    fn follow_scene(&mut self) {
        if let Scene::World(id) = self.choice.scene
            && let Ok(world) = Gd::<VoxelWorld>::try_from_instance_id(id)
        {
            let _ = Handle::of(&world)
                .lock(|_, host| self.materials.follow(&host.stage.meshes.materials));
        } else if let Some(surveyor) = &mut self.surveyor {
            let surroundings = surveyor.read(Moment::Frame, |survey| Surroundings {
                daylight: 1.0,
                has_environment: survey.has_environment,
                is_sun_added_in_srgb: survey.is_sun_added_in_srgb,
            });
            self.materials.set_surroundings(surroundings, std::iter::empty());
        }
    }
}
