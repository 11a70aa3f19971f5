//! A volume as coloured triangles that need none of our shaders.

use glam::Vec3;

use super::Kit;
use crate::base::coords::Face;
use crate::base::error::Result;
use crate::blocks::block_type::BlockType;
use crate::blocks::registry::Registry;
use crate::volume::Volume;

/// Faces of one colour are merged.
#[derive(Default)]
pub struct PlainMesh {
    /// For each corner: its place in cells, its normal, and its sRGB colour.
    pub vertices: Vec<(Vec3, Vec3, [u8; 3])>,
    /// Triangles, clockwise from the front.
    pub indices: Vec<u32>,
}

impl PlainMesh {
    /// Each type is a cube of its colour, whatever its name.
    pub fn of(mut volume: Volume) -> Result<Self> {
        volume.names.clear();
        let mut kit = Kit::new(Registry::new([BlockType::new("unused")])?);
        let (mesh, mut plain) = (kit.mesh_of(volume, false)?, Self::default());
        for surface in mesh.surfaces() {
            let first = plain.vertices.len() as u32;
            plain.indices.extend(surface.indices.iter().map(|index| first + index));
            plain.vertices.extend(surface.vertices.iter().map(|vertex| {
                let color = kit.registry.appearances()[vertex.packed as usize >> 17].tint;
                (vertex.position, Face::ALL[vertex.packed as usize & 7].normal().as_vec3(), color)
            }));
        }
        Ok(plain)
    }
}
