//! An object's meshes. Each chunk has a hidden child, so Godot moves, hides and interpolates them.

use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, MeshInstance3D, MultiMesh};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::ChunkPos;
use voxel_core::backend::LightSample;

use crate::convert::from_ivec;
use crate::stage::lit_instance;

/// What all the parts take from the node.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    /// From the volume's cells to the node's space.
    pub grid: Transform3D,
    pub layers: u32,
    pub cast_shadow: i32,
}

/// It draws a `MultiMesh` of one, whose data brings the light. So all objects can share their materials.
struct Part {
    node: Gd<MeshInstance3D>,
    instances: Gd<MultiMesh>,
}

impl Drop for Part {
    /// Freeing it now would notify the object, which is bound.
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.set_mesh(Gd::null_arg());
            self.node.queue_free();
        }
    }
}

#[derive(Default)]
pub struct Parts {
    all: FxHashMap<ChunkPos, Part>,
    style: Option<Style>,
    light: Option<LightSample>,
}

impl Parts {
    /// Returns the chunk's node if that is new, for the object to add.
    pub fn set(&mut self, at: ChunkPos, mesh: Option<Gd<ArrayMesh>>) -> Option<Gd<MeshInstance3D>> {
        let Some(mesh) = mesh else { return self.all.remove(&at).and(None) };
        let is_new = !self.all.contains_key(&at);
        let part = self.all.entry(at).or_insert_with(Part::new);
        part.instances.set_mesh(&mesh);
        // The editor takes the node's box from this.
        part.node.set_mesh(&mesh);
        part.node.set_base(part.instances.get_rid());
        is_new.then(|| {
            part.set_light(self.light.unwrap_or(LightSample::OPEN));
            self.style.inspect(|&style| part.set_style(at, style));
            part.node.clone()
        })
    }

    pub fn set_style(&mut self, style: Style) {
        if self.style.replace(style) != Some(style) {
            self.all.iter_mut().for_each(|(&at, part)| part.set_style(at, style));
        }
    }

    pub fn set_light(&mut self, light: LightSample) {
        if self.light.replace(light).unwrap_or(LightSample::OPEN) != light {
            self.all.values_mut().for_each(|part| part.set_light(light));
        }
    }
}

impl Part {
    fn new() -> Self {
        let (mut node, mut instances) = (MeshInstance3D::new_alloc(), MultiMesh::new_gd());
        node.set_gi_mode(GiMode::DYNAMIC);
        instances.set_transform_format(TransformFormat::TRANSFORM_3D);
        instances.set_use_colors(true);
        instances.set_use_custom_data(true);
        instances.set_instance_count(1);
        Self { node, instances }
    }

    fn set_style(&mut self, at: ChunkPos, Style { grid, layers, cast_shadow }: Style) {
        self.node.set_transform(grid.translated_local(from_ivec(at.area().min).to_vector3()));
        self.node.reset_physics_interpolation();
        self.node.set_layer_mask(layers);
        self.node.set_cast_shadows_setting(ShadowCastingSetting::from_ord(cast_shadow));
    }

    fn set_light(&mut self, light: LightSample) {
        self.instances
            .set_buffer(&lit_instance(1.0, Default::default(), light).as_flattened().into());
    }
}
