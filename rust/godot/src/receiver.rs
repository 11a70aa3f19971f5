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

/// Lights the meshes of its parent by the world's light at its own position: they are dark in a cave, and red
/// beside a red lamp. Put it in the middle of a creature or an item.
///
/// It takes the parent, if that is a `MeshInstance3D`, and all those below it. While it is in the tree, each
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
    /// It is absent until the first frame in the tree.
    found: Option<Found>,
    last: Option<Falling>,
    base: Base<Node3D>,
}

struct Found {
    world: Option<Gd<VoxelWorld>>,
    meshes: Vec<Lit>,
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
        (self.found, self.last) = (None, None);
    }
}

impl VoxelLightReceiver {
    fn follow_light(&mut self) {
        if self.found.iter().flat_map(|found| &found.meshes).any(Lit::is_outdated) {
            self.refresh();
        }
        let (position, node) = (self.base().get_global_position(), self.base().clone());
        let found = self.found.get_or_insert_with(|| Found::around(&node));
        let worlds = [&self.world, &found.world].into_iter().flatten();
        let world = worlds.into_iter().find(|world| world.is_instance_valid());
        let light = world.and_then(|world| VoxelWorld::light_at(world, position));
        if let Some(light) = light.filter(|&light| self.last.replace(light) != Some(light)) {
            found
                .meshes
                .iter_mut()
                .flat_map(|lit| &mut lit.copies)
                .for_each(|copy| copy.set_light(light));
        }
    }
}

impl Found {
    fn around(node: &Gd<Node3D>) -> Self {
        let below = |root: Gd<Node>, class: &str| {
            let nodes = root.find_children_ex("*").type_(class).owned(false).done();
            std::iter::once(root).chain(Vec::from_iter(nodes.iter_shared()))
        };
        let mut worlds =
            node.get_viewport().into_iter().flat_map(|root| below(root.upcast(), "VoxelWorld"));
        let world = worlds.find_map(|node| node.try_cast().ok());
        let meshes =
            node.get_parent().into_iter().flat_map(|parent| below(parent, "MeshInstance3D"));
        Self {
            world,
            meshes: meshes.filter_map(|node| node.try_cast().ok()).map(Lit::new).collect(),
        }
    }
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
            None => (0..node.get_surface_override_material_count()).map(Some).collect(),
        };
        let copies = surfaces.into_iter().map(|surface| {
            let replaced = override_of(&node, surface);
            let original =
                replaced.clone().or_else(|| node.get_mesh()?.surface_get_material(surface?));
            let original = original.unwrap_or_else(|| StandardMaterial3D::new_gd().upcast());
            let own = original.duplicate_resource();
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
        for Copy { surface, replaced, own, .. } in
            self.copies.iter().filter(|_| self.node.clone().is_instance_valid()).collect::<Vec<_>>()
        {
            // A script may have put another there since.
            if override_of(&self.node, *surface).as_ref() == Some(own) {
                set_override(&mut self.node, *surface, replaced.as_ref());
            }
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
