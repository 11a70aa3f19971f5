//! The debug view: lines around chunks and along colliders.

use godot::classes::mesh::PrimitiveType;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::ChunkPos;

use crate::look::set_shader;

struct Outline {
    instance: Rid,
    debug_mesh: Gd<ArrayMesh>,
    /// Kept alive for the instance.
    _lines: Gd<ArrayMesh>,
    transform: Transform3D,
}

impl Drop for Outline {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

/// Lines of one colour, at most one mesh of them for each chunk.
pub struct Outlines {
    shown: FxHashMap<ChunkPos, Outline>,
    material: Gd<ShaderMaterial>,
}

impl Outlines {
    pub fn new(color: Color) -> Self {
        let mut material = ShaderMaterial::new_gd();
        set_shader(&mut material, "outline");
        material.set_shader_parameter("color", &color.to_variant());
        Self { shown: FxHashMap::default(), material }
    }

    /// Shows the edges of these shapes' debug meshes, and no others.
    pub fn show(
        &mut self,
        scenario: Rid,
        wanted: impl Iterator<Item = (ChunkPos, Gd<ArrayMesh>, Transform3D)>,
    ) {
        let mut before = std::mem::take(&mut self.shown);
        let mut server = RenderingServer::singleton();
        for (chunk, debug_mesh, transform) in wanted {
            let kept = before
                .remove(&chunk)
                .filter(|old| old.debug_mesh == debug_mesh && old.transform == transform);
            let outline = kept.unwrap_or_else(|| {
                // A shape's debug mesh has its edges first, and then its faces.
                let mut lines = ArrayMesh::new_gd();
                lines.add_surface_from_arrays(
                    PrimitiveType::LINES,
                    &debug_mesh.surface_get_arrays(0),
                );
                let instance = server.instance_create2(lines.get_rid(), scenario);
                server.instance_set_transform(instance, transform);
                server.instance_geometry_set_material_override(instance, self.material.get_rid());
                server.instance_geometry_set_cast_shadows_setting(
                    instance,
                    ShadowCastingSetting::OFF,
                );
                Outline { instance, debug_mesh, _lines: lines, transform }
            });
            self.shown.insert(chunk, outline);
        }
    }
}
