//! The `VoxelObject` node.

mod blocks;
mod build;
mod parts;
mod rounds;
mod shapes;
mod wardrobe;

use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, Node3D};
use godot::prelude::*;
use voxel_core::limits::MAX_COORDINATE;
use voxel_core::{Error, Result, Volume};

use build::Progress;
pub use rounds::shut_down;
use wardrobe::{Choice, Scene, Wardrobe};

use crate::resources::{VoxelBlockSet, VoxelVolume};
use crate::world::VoxelWorld;

/// Blocks that are no part of the terrain: a ship, a prop or debris. It draws a `VoxelVolume` of up to 256 cells a
/// side, in the light of the world around it, and can be edited and aimed at while it moves.
///
/// As the child of a `StaticBody3D`, an `AnimatableBody3D` or a `RigidBody3D`, it gives that body its shapes.
///
/// ```gdscript
/// var raft := VoxelObject.new()
/// var body := RigidBody3D.new()
/// body.add_child(raft)
/// add_child(body)
/// for x in 4:
///     raft.set_block(Vector3i(x, 0, 0), raft.get_block_id(&"planks"))
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct VoxelObject {
    /// Its blocks. Changes to the volume show within a few frames. The object's own methods first give it a copy
    /// if anything else has the volume.
    #[export]
    #[var(set)]
    volume: Option<Gd<VoxelVolume>>,
    /// The block types. With none, those of `world`.
    #[export]
    #[var(set)]
    blocks: Option<Gd<VoxelBlockSet>>,
    /// The world whose light it takes. With none, the first in its 3D world.
    #[export]
    #[var(get, set)]
    world: Option<Gd<VoxelWorld>>,
    /// The edge of a block, in the node's space.
    #[export(range = (0.001, 1000.0, 0.001, exp, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.0)]
    cell_size: f64,
    /// The object's cell at which the volume has its lowest corner. It changes as the volume grows.
    #[export]
    #[var(set)]
    origin_cell: Vector3i,

    /// Whether it gives its parent shapes, of which there may be up to 8,192.
    #[export_group(name = "Physics")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    collision: bool,
    /// Whether it sets the mass and the centre of mass of a `RigidBody3D` that it gives shapes.
    #[export]
    #[var(set)]
    apply_mass: bool,
    /// What a cubic metre of its solid blocks weighs.
    #[export(range = (0.001, 100000.0, 0.001, exp, suffix = "kg/m³"))]
    #[var(set)]
    #[init(val = 500.0)]
    density: f64,

    /// The render layers that it is on.
    #[export_group(name = "Rendering")]
    #[export(flags_3d_render)]
    #[var(set)]
    #[init(val = 1)]
    render_layers: i64,
    /// One of `GeometryInstance3D`'s `SHADOW_CASTING_SETTING_` constants.
    #[export(enum = (Off, On, DoubleSided, ShadowsOnly))]
    #[var(set)]
    #[init(val = 1)]
    cast_shadow: i64,

    progress: Progress,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for VoxelObject {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            // By then its world is in the tree too, wherever in the scene that is.
            Node3DNotification::POST_ENTER_TREE => {
                if !std::mem::replace(&mut self.progress.is_enlisted, true) {
                    rounds::enlist(self.base().instance_id(), &self.base().get_tree());
                }
                self.outdate();
                self.update();
            }
            Node3DNotification::UNPARENTED => self.progress.shapes = None,
            Node3DNotification::LOCAL_TRANSFORM_CHANGED => self.outdate(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let lack = self
            .volume
            .is_none()
            .then_some("It has no volume. Give it a .vox file, a schematic or a VoxelVolume.");
        self.progress.problem.as_deref().or(lack).map(GString::from).into_iter().collect()
    }
}

#[godot_api]
impl VoxelObject {
    /// What its solid blocks weigh, in kilograms.
    #[func]
    fn get_mass(&mut self) -> f64 {
        reported(self.weigh()).unwrap_or_default().0
    }

    /// The centre of that mass, in the node's space.
    #[func]
    fn get_center_of_mass(&mut self) -> Vector3 {
        reported(self.weigh()).unwrap_or_default().1
    }

    #[func(gd_self)]
    fn _follow_changes(mut this: Gd<Self>) {
        let is_in_tree = this.is_inside_tree();
        if is_in_tree {
            Self::visit(this.clone());
        }
        if this.is_instance_valid() {
            this.bind_mut().progress.is_queued = false;
        }
    }

    #[func]
    fn _wake_riders(&mut self) {
        self.progress.shapes.as_mut().and_then(|shapes| shapes.wake_riders());
    }

    #[func]
    fn set_volume(&mut self, value: Option<Gd<VoxelVolume>>) {
        self.volume = value;
        self.outdate();
    }

    #[func]
    fn set_blocks(&mut self, value: Option<Gd<VoxelBlockSet>>) {
        (self.blocks, self.progress.source) = (value, None);
        self.outdate();
    }

    #[func]
    fn get_world(&self) -> Option<Gd<VoxelWorld>> {
        self.world.clone().filter(Gd::is_instance_valid)
    }

    #[func]
    fn set_world(&mut self, value: Option<Gd<VoxelWorld>>) {
        (self.world, self.progress.source) = (value, None);
        self.outdate();
    }

    #[func]
    fn set_cell_size(&mut self, value: f64) {
        self.cell_size = reported(Error::check_range("cell_size", value, 0.001..=1000.0))
            .unwrap_or(self.cell_size);
        self.outdate();
    }

    #[func]
    fn set_origin_cell(&mut self, value: Vector3i) {
        let limits = -MAX_COORDINATE..=MAX_COORDINATE;
        let checked = value
            .to_array()
            .map(|own| Error::check_range("a coordinate of origin_cell", own, limits.clone()));
        if reported(checked.into_iter().collect::<Result<Vec<_>>>()).is_some() {
            self.origin_cell = value;
            self.outdate();
        }
    }

    #[func]
    fn set_collision(&mut self, value: bool) {
        self.collision = value;
        self.outdate();
    }

    #[func]
    fn set_apply_mass(&mut self, value: bool) {
        self.apply_mass = value;
        self.outdate();
    }

    #[func]
    fn set_density(&mut self, value: f64) {
        self.density =
            reported(Error::check_range("density", value, 0.001..=1e5)).unwrap_or(self.density);
        self.outdate();
    }

    #[func]
    fn set_render_layers(&mut self, value: i64) {
        let checked = reported(Error::check_range("render_layers", value, 0..=u32::MAX.into()));
        self.render_layers = checked.unwrap_or(self.render_layers);
        self.outdate();
    }

    #[func]
    fn set_cast_shadow(&mut self, value: i64) {
        let checked = reported(Error::check_range("cast_shadow", value, 0..=3));
        self.cast_shadow = checked.unwrap_or(self.cast_shadow);
        self.outdate();
    }
}

impl VoxelObject {
    /// Its blocks, and the way from their cells to global space.
    pub fn placed_volume(&self) -> Result<(Volume, Transform3D)> {
        self.check_thread()?;
        Ok((self.to_volume()?, self.global_grid()))
    }

    fn check_thread(&self) -> Result<()> {
        match self.base().is_inside_tree() && !godot::sys::is_main_thread() {
            true => Err(Error::invalid(
                "this use of the object",
                "on another thread",
                "on the main thread",
            )),
            false => Ok(()),
        }
    }

    fn global_grid(&self) -> Transform3D {
        let node = self.base();
        (if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() })
            * self.grid()
    }
}

/// All of a volume as one mesh, in cells.
pub fn mesh_of(volume: &Volume, blocks: Option<Gd<VoxelBlockSet>>) -> Result<Gd<ArrayMesh>> {
    Wardrobe::with(&Choice { blocks, scene: Scene::Nowhere }, |wardrobe| {
        let mut wardrobe = wardrobe.lock();
        wardrobe.kit.whole_mesh(volume.clone()).map(|faces| wardrobe.mesh(&faces))
    })
}

fn reported<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| godot_error!("VoxelObject: {error}")).ok()
}
