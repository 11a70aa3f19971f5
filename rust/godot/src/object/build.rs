//! Keeps an object's blocks, meshes and shapes as its properties and its volume say.

use std::sync::Arc;

use godot::classes::node::InternalMode;
use godot::classes::object::ConnectFlags;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{MeshInstance3D, RigidBody3D};
use godot::prelude::*;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use voxel_core::backend::{Bulk, LightSample, Object as Blocks, ObjectBox};
use voxel_core::{ChunkPos, Error, Result, Volume};

use super::VoxelObject;
use super::parts::{Parts, Style};
use super::shapes::{MAX_BOXES, Shapes};
use super::wardrobe::{Choice, Scene, Wardrobe};
use crate::convert::{from_dvec, from_ivec};
use crate::editor::is_in_editor;
use crate::resources::Revision;
use crate::world::{Handle, VoxelWorld};

/// All that is made with one wardrobe.
pub struct Build {
    pub wardrobe: Arc<Mutex<Wardrobe>>,
    pub blocks: Blocks,
    parts: Parts,
    boxes: FxHashMap<ChunkPos, Vec<ObjectBox>>,
    /// The chunks whose meshes, and whose boxes, have yet to be made anew.
    unmeshed: FxHashSet<ChunkPos>,
    unboxed: FxHashSet<ChunkPos>,
}

impl Build {
    fn new(wardrobe: &Arc<Mutex<Wardrobe>>, volume: Volume) -> Result<Self> {
        let (blocks, (parts, boxes, unmeshed, unboxed)) =
            (Blocks::new(&wardrobe.lock().kit), Default::default());
        let mut build =
            Self { wardrobe: wardrobe.clone(), blocks, parts, boxes, unmeshed, unboxed };
        build.set_volume(volume).map(|()| build)
    }

    pub fn set_volume(&mut self, volume: Volume) -> Result<()> {
        self.blocks.set_volume(volume, &mut self.wardrobe.lock().kit)?;
        let outdated = self.blocks.take_outdated();
        self.unmeshed.extend(&outdated);
        self.unboxed.extend(outdated);
        Ok(())
    }

    pub fn boxes(&mut self) -> impl Iterator<Item = ObjectBox> {
        self.boxes.extend(self.unboxed.drain().map(|at| (at, self.blocks.boxes(at))));
        self.boxes.values().flatten().copied()
    }

    /// Returns the nodes that are new.
    fn mesh(&mut self) -> Vec<Gd<MeshInstance3D>> {
        let mut wardrobe = self.wardrobe.lock();
        let new = self.unmeshed.drain().filter_map(|at| {
            let faces = self.blocks.mesh(at, &mut wardrobe.kit);
            self.parts.set(at, (!faces.is_empty()).then(|| wardrobe.mesh(&faces)))
        });
        new.collect()
    }
}

/// What the node keeps beside its properties.
#[derive(Default)]
pub struct Progress {
    /// It is absent while the volume cannot be shown.
    pub build: Option<Build>,
    /// What that was made from, or failed to be. With none, all is to be looked at again.
    pub source: Option<(Choice, Option<Revision>)>,
    pub problem: Option<String>,
    pub shapes: Option<Shapes>,
    found_world: Option<Gd<VoxelWorld>>,
    /// Whether the meshes and the shapes may lag, whether `_follow_changes` is to be called, and whether it is in the rounds.
    pub is_outdated: bool,
    pub is_queued: bool,
    pub is_enlisted: bool,
}

impl VoxelObject {
    /// The blocks as they are now.
    pub(super) fn current(&mut self) -> Result<&mut Build> {
        self.check_thread()?;
        let choice =
            self.progress.source.as_ref().map(|own| own.0.clone()).unwrap_or_else(|| self.choose());
        self.follow(choice, false)?;
        let Progress { build, problem, .. } = &mut self.progress;
        build.as_mut().ok_or_else(|| {
            Error::invalid(
                "the object",
                format_args!("not built ({})", problem.as_deref().unwrap_or_default()),
                "valid",
            )
        })
    }

    /// The meshes and the shapes follow before the next physics step, or the end of the frame.
    pub(super) fn outdate(&mut self) {
        self.progress.is_outdated = true;
        if self.base().is_inside_tree() && !std::mem::replace(&mut self.progress.is_queued, true) {
            self.base().callable("_follow_changes").call_deferred(&[]);
        }
    }

    /// Brings it all up to date, with its light. Tells whether it is still in the tree.
    pub(super) fn visit(mut this: Gd<Self>) -> bool {
        let is_in_tree = this.is_inside_tree();
        let mut object = this.bind_mut();
        if !is_in_tree {
            object.progress.is_enlisted = false;
            return false;
        }
        object.update();
        let (world, grid) =
            (object.find_world(), object.base().get_global_transform() * object.grid());
        let size = object
            .progress
            .build
            .as_ref()
            .map(|build| from_ivec(build.blocks.volume().size()).to_vector3());
        drop(object);
        // The world may run its source's script.
        let light = world.zip(size).and_then(|(world, size)| light_on(&world, grid, size));
        if this.is_instance_valid()
            && let Some(build) = &mut this.bind_mut().progress.build
        {
            build.parts.set_light(light.unwrap_or(LightSample::OPEN));
        }
        true
    }

    pub(super) fn update(&mut self) {
        let (choice, old_problem) = (self.choose(), self.progress.problem.clone());
        if let Err(error) = self.follow(choice, true) {
            godot_error!("VoxelObject: {error}");
        }
        if !std::mem::take(&mut self.progress.is_outdated) {
            return;
        }
        if let Err(error) = self.give_shapes() {
            let problem = self.progress.problem.insert(error.to_string());
            if old_problem.as_ref() != Some(problem) {
                godot_error!("VoxelObject: {problem}");
            }
        }
        let style = Style {
            grid: self.grid(),
            layers: self.render_layers as u32,
            cast_shadow: self.cast_shadow as i32,
        };
        let new = self.progress.build.iter_mut().flat_map(|build| {
            build.parts.set_style(style);
            build.mesh()
        });
        let new: Vec<_> = new.collect();
        let mut node = self.base_mut();
        new.iter().for_each(|part| node.add_child_ex(part).internal(InternalMode::BACK).done());
        if is_in_editor() {
            node.update_configuration_warnings();
        }
    }

    /// From the volume's cells to the node's space.
    pub(super) fn grid(&self) -> Transform3D {
        let scale = Basis::from_scale(Vector3::splat(self.cell_size as f32));
        Transform3D::new(scale, Vector3::ZERO).translated_local(self.origin_cell.to_vector3())
    }

    /// In kilograms, with its centre in the node's space.
    pub(super) fn weigh(&mut self) -> Result<(f64, Vector3)> {
        let Bulk { volume, center } = Bulk::of(self.current()?.boxes());
        let grid = self.base().get_transform() * self.grid();
        Ok((
            volume * f64::from(grid.basis.determinant().abs()) * self.density,
            self.grid() * from_dvec(center),
        ))
    }

    /// An error is given once, when it comes about.
    fn follow(&mut self, choice: Choice, checks_wardrobe: bool) -> Result<()> {
        let source = (choice, self.volume.as_ref().map(|volume| volume.bind().revision()));
        let is_same = self.progress.source.as_ref() == Some(&source);
        let suits =
            |build: &Build| is_same && !checks_wardrobe || build.wardrobe.lock().suits(&source.0);
        if is_same && self.progress.build.as_ref().is_none_or(suits) {
            return Ok(());
        }
        let (old, volume) = (self.progress.build.take().filter(suits), self.to_volume());
        let built = volume.and_then(|volume| {
            let kept =
                old.and_then(|mut build| build.set_volume(volume.clone()).ok().map(|()| build));
            kept.map_or_else(
                || Wardrobe::with(&source.0, |own| Build::new(own, volume.clone())),
                Ok,
            )
        });
        (self.progress.source, self.progress.problem) =
            (Some(source), built.as_ref().err().map(Error::to_string));
        self.outdate();
        built.map(|build| self.progress.build = Some(build))
    }

    pub(super) fn to_volume(&self) -> Result<Volume> {
        self.volume.as_ref().map_or(Ok(Volume::default()), |volume| volume.bind().to_volume())
    }

    fn choose(&mut self) -> Choice {
        let world = self.find_world();
        let given = self.world.clone().filter(Gd::is_instance_valid).or(world.clone());
        let of_world =
            || Handle::of(&given?).lock(|_, host| host.properties.blocks.clone()).ok()?;
        let scene = match (world, self.base().get_viewport()) {
            (Some(world), _) => Scene::World(world.instance_id()),
            (None, Some(viewport)) => Scene::Viewport(viewport.instance_id()),
            (None, None) => Scene::Nowhere,
        };
        Choice { blocks: self.blocks.clone().or_else(of_world), scene }
    }

    /// Nothing unless both are in the tree.
    fn find_world(&mut self) -> Option<Gd<VoxelWorld>> {
        let space = self.base().is_inside_tree().then(|| self.base().get_world_3d())?;
        let is_in_tree =
            |world: &Gd<VoxelWorld>| world.is_instance_valid() && world.is_inside_tree();
        let is_here = |world: &Gd<VoxelWorld>| is_in_tree(world) && world.get_world_3d() == space;
        self.world.clone().filter(is_in_tree).or_else(|| {
            let found = self.progress.found_world.take().filter(is_here);
            self.progress.found_world =
                found.or_else(|| VoxelWorld::all_in_use().into_iter().find(is_here));
            self.progress.found_world.clone()
        })
    }

    fn give_shapes(&mut self) -> Result<()> {
        let (node, grid) =
            (self.to_gd().upcast::<Node3D>(), self.base().get_transform() * self.grid());
        let has_size = grid.is_finite() && grid.basis.determinant().is_normal();
        let Progress { build, shapes, .. } = &mut self.progress;
        let mut own =
            shapes.take().or_else(|| Shapes::of(node.get_parent()?)).filter(|_| self.collision);
        node.clone().set_notify_local_transform(own.is_some());
        let (Some(given), Some(build), true) = (&mut own, build, has_size) else { return Ok(()) };
        let boxes: FxHashSet<_> = build.boxes().collect();
        Error::check_range(
            "the number of boxes that an object collides with",
            boxes.len(),
            0..=MAX_BOXES,
        )?;
        given.set(&boxes, grid, &node, &mut build.wardrobe.lock());
        let (signal, method) = (
            Signal::from_object_signal(&node.get_tree(), "physics_frame"),
            node.callable("_wake_riders"),
        );
        if given.has_vacated() && !is_in_editor() && !signal.is_connected(&method) {
            signal.connect_flags(&method, ConnectFlags::ONE_SHOT);
        }
        let rigid = given.body.clone().try_cast::<RigidBody3D>().ok();
        *shapes = own;
        if let Some(mut body) =
            rigid.filter(|_| self.apply_mass && !boxes.is_empty() && !is_in_editor())
        {
            let (mass, center) = self.weigh()?;
            body.set_mass(mass.max(0.001) as f32);
            body.set_center_of_mass_mode(CenterOfMassMode::CUSTOM);
            body.set_center_of_mass(node.get_transform() * center);
        }
        Ok(())
    }
}

/// That in its middle, or above it if the middle is in the ground.
fn light_on(world: &Gd<VoxelWorld>, grid: Transform3D, size: Vector3) -> Option<LightSample> {
    let around = Some(grid * Aabb::new(Vector3::ZERO, size)).filter(|own| own.is_finite())?;
    let at = |point| VoxelWorld::light_at(world, point).map(|light| light.levels);
    match at(around.center())? {
        dark if dark == LightSample::default() => {
            at(around.center() + Vector3::UP * around.size.y / 2.0)
        }
        light => Some(light),
    }
}
