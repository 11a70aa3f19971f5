//! The node that lights creatures and items as the blocks around them are lit.

use godot::classes::base_material_3d::{EmissionOperator, Feature, TextureParam};
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    BaseMaterial3D, Material, Mesh, MeshInstance3D, ShaderMaterial, StandardMaterial3D,
};
use godot::prelude::*;
use voxel_core::glam::Vec3;

use crate::look::{Falling, to_srgb};
use crate::world::VoxelWorld;

/// As the blocks' `least_light`.
const LEAST_LIGHT: f32 = 0.02;
/// How often it searches the scene while it has no world.
const SEARCH_FRAMES: u32 = 30;
/// The metadata of a copy that marks it, and that which holds the override that it replaced. A duplicate of a lit
/// node begins with the copy.
const IS_COPY: &str = "_voxel_is_copy";
const REPLACED: &str = "_voxel_replaced";

/// Lights the meshes of its parent by the world's light at its own position: they are dark in a cave, and red
/// beside a red lamp. Put it in the middle of a creature or an item.
///
/// It takes the parent, if that is a `MeshInstance3D`, and all those below it that have no nearer receiver. While it is in the tree, each
/// draws with copies of its materials. It can light a `StandardMaterial3D`, an `ORMMaterial3D` and the meshes of
/// `VoxelWorld.create_block_mesh`. For a shader of your own, use `VoxelWorld.sample_light`.
///
/// ```gdscript
/// player.add_child(VoxelLightReceiver.new())
/// ```
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct VoxelLightReceiver {
    /// The world whose light it takes. With none, the first in its viewport.
    #[export]
    world: Option<Gd<VoxelWorld>>,
    found_world: Option<Gd<VoxelWorld>>,
    frames_without_world: u32,
    /// They are absent until the first frame in the tree.
    meshes: Option<Vec<Lit>>,
    last: Option<Falling>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for VoxelLightReceiver {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            Node3DNotification::EXIT_TREE => self.refresh(),
            Node3DNotification::INTERNAL_PROCESS => self.follow_light(),
            _ => {}
        }
    }
}

#[godot_api]
impl VoxelLightReceiver {
    /// Gives the meshes their own materials back, and looks for meshes again in the next frame. Call it before
    /// changing a material, and after adding a mesh. Replacing a node's `mesh` needs no call.
    #[func]
    fn refresh(&mut self) {
        (self.meshes, self.last, self.found_world, self.frames_without_world) =
            (None, None, None, 0);
    }
}

impl VoxelLightReceiver {
    fn follow_light(&mut self) {
        if self.meshes.iter().flatten().any(Lit::is_outdated) {
            self.refresh();
        }
        let (position, parent) = (self.base().get_global_position(), self.base().get_parent());
        let Some(light) =
            self.find_world().and_then(|world| VoxelWorld::light_at(&world, position))
        else {
            return;
        };
        let meshes = self.meshes.get_or_insert_with(|| {
            parent.into_iter().flat_map(meshes_from).map(Lit::new).collect()
        });
        if self.last.replace(light) != Some(light) {
            meshes
                .iter_mut()
                .flat_map(|lit| &mut lit.copies)
                .for_each(|copy| copy.set_light(light));
        }
    }

    fn find_world(&mut self) -> Option<Gd<VoxelWorld>> {
        let is_usable =
            |world: &&Gd<VoxelWorld>| world.is_instance_valid() && world.is_inside_tree();
        if let Some(world) = self.world.iter().chain(&self.found_world).find(is_usable) {
            return Some(world.clone());
        }
        self.frames_without_world = (self.frames_without_world + 1) % SEARCH_FRAMES;
        let root = self.base().get_viewport().filter(|_| self.frames_without_world == 1)?;
        let found = root.find_children_ex("*").type_("VoxelWorld").owned(false).done();
        self.found_world = found.front().and_then(|node| node.try_cast().ok());
        self.found_world.clone()
    }
}

/// The node and those below it, without the branches that have a receiver of their own.
fn meshes_from(node: Gd<Node>) -> Vec<Gd<MeshInstance3D>> {
    let has_receiver = |node: &Gd<Node>| {
        node.get_children().iter_shared().any(|own| own.is_class("VoxelLightReceiver"))
    };
    let children = node.get_children();
    let below = children.iter_shared().filter(|child| !has_receiver(child)).flat_map(meshes_from);
    node.try_cast().into_iter().chain(below).collect()
}

/// A node that draws with copies of its materials until this is dropped.
struct Lit {
    node: Gd<MeshInstance3D>,
    mesh: Option<Gd<Mesh>>,
    copies: Vec<Copy>,
}

impl Lit {
    fn new(mut node: Gd<MeshInstance3D>) -> Self {
        let surfaces: Vec<_> = match node.get_material_override() {
            Some(_) => vec![None],
            None => {
                (0..node.get_mesh().map_or(0, |mesh| mesh.get_surface_count())).map(Some).collect()
            }
        };
        let copies = surfaces.into_iter().map(|surface| {
            let replaced =
                override_of(&node, surface).and_then(|own| match own.has_meta(IS_COPY) {
                    true => own.has_meta(REPLACED).then(|| own.get_meta(REPLACED).try_to().ok())?,
                    false => Some(own),
                });
            let original =
                replaced.clone().or_else(|| node.get_mesh()?.surface_get_material(surface?));
            let original = original.unwrap_or_else(|| StandardMaterial3D::new_gd().upcast());
            let mut own = original.duplicate_resource();
            own.set_meta(IS_COPY, &true.to_variant());
            own.set_meta(REPLACED, &replaced.to_variant());
            set_override(&mut node, surface, Some(&own));
            Copy { surface, replaced, original, own }
        });
        Self { copies: copies.collect(), mesh: node.get_mesh(), node }
    }

    fn is_outdated(&self) -> bool {
        self.node.is_instance_valid() && self.node.get_mesh() != self.mesh
    }
}

impl Drop for Lit {
    fn drop(&mut self) {
        if !self.node.is_instance_valid() {
            return;
        }
        // A node with no mesh keeps its overrides, but refuses to change them.
        let is_bare = self.node.get_mesh().is_none() && self.mesh.is_some();
        if is_bare {
            self.node.set_mesh(self.mesh.as_ref());
        }
        for Copy { surface, replaced, own, .. } in &self.copies {
            // A script may have put another there since.
            if override_of(&self.node, *surface).as_ref() == Some(own) {
                set_override(&mut self.node, *surface, replaced.as_ref());
            }
        }
        if is_bare {
            self.node.set_mesh(Gd::null_arg());
        }
    }
}

struct Copy {
    /// With none, it is the node's `material_override`.
    surface: Option<i32>,
    replaced: Option<Gd<Material>>,
    original: Gd<Material>,
    own: Gd<Material>,
}

impl Copy {
    fn set_light(&mut self, light: Falling) {
        if let Ok(mut own) = self.own.clone().try_cast::<ShaderMaterial>() {
            let levels = Vector2::new(light.levels.sky, light.levels.block) / 15.0;
            own.set_shader_parameter("lone_light", &levels.to_variant());
            own.set_shader_parameter(
                "lone_colors",
                &Vector3::from_array((light.levels.colors / 15.0).into()).to_variant(),
            );
            own.set_shader_parameter("daylight", &light.daylight.to_variant());
        } else if let [Ok(original), Ok(mut own)] =
            [&self.original, &self.own].map(|own| own.clone().try_cast::<BaseMaterial3D>())
        {
            let (albedo, sky) = (original.get_albedo(), Vec3::splat(light.sky().max(LEAST_LIGHT)));
            own.set_albedo(albedo * to_srgb(sky));
            own.set_specular(original.get_specular() * sky.x);
            // One that glows by itself needs its emission for that.
            if !original.get_feature(Feature::EMISSION) {
                let texture = original.get_texture(TextureParam::ALBEDO);
                own.set_feature(Feature::EMISSION, true);
                own.set_emission_operator(if texture.is_some() {
                    EmissionOperator::MULTIPLY
                } else {
                    EmissionOperator::ADD
                });
                own.set_texture(TextureParam::EMISSION, texture.as_ref());
                own.set_emission(albedo * to_srgb(light.glow()));
            }
        }
    }
}

fn override_of(node: &Gd<MeshInstance3D>, surface: Option<i32>) -> Option<Gd<Material>> {
    match surface {
        Some(surface) if surface >= node.get_surface_override_material_count() => None,
        Some(surface) => node.get_surface_override_material(surface),
        None => node.get_material_override(),
    }
}

fn set_override(
    node: &mut Gd<MeshInstance3D>,
    surface: Option<i32>,
    material: Option<&Gd<Material>>,
) {
    match surface {
        Some(surface) => node.set_surface_override_material(surface, material),
        None => node.set_material_override(material),
    }
}
