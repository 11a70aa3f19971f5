//! The instances that draw one mesh of a chunk or a batch.
//!
//! Godot sorts only whole instances. So each translucent surface after the first has one of its own.

use voxel_core::Mesh;
use voxel_core::backend::MeshId;

use super::drawn::{Drawn, Kind, Placing};
use crate::look::Materials;

#[derive(Default)]
pub struct Parted {
    pub parts: Vec<Drawn>,
    /// For each part after the first, the number of its surface. They rise.
    apart: Vec<usize>,
}

impl Parted {
    pub fn set_faces(&mut self, id: MeshId, faces: &Mesh, placing: Placing, materials: &Materials) {
        let surfaces = faces.surfaces().iter().enumerate();
        let translucent = surfaces.clone().filter(|(_, surface)| surface.is_translucent);
        self.apart = translucent.map(|(number, _)| number).skip(1).collect();
        self.parts.truncate(self.apart.len() + 1);
        if self.parts.is_empty() {
            let kind = if matches!(id, MeshId::Chunk(_)) { Kind::Chunk } else { Kind::Batch };
            self.parts.push(Drawn::new(kind, id.origin(), placing));
        }
        while self.parts.len() <= self.apart.len() {
            self.parts.push(self.parts[0].sibling(placing));
        }
        for index in 0..self.parts.len() {
            let own = surfaces.clone().filter(|&(number, _)| self.locate(number).0 == index);
            let own: Vec<_> = own.map(|(_, surface)| surface).collect();
            self.parts[index].set_faces(&own, |surface| materials.dress(surface.material));
        }
    }

    /// The part that has a surface, and the surface's number in that.
    pub fn part_with(&mut self, surface: usize) -> (&mut Drawn, usize) {
        let (part, number) = self.locate(surface);
        (&mut self.parts[part], number)
    }

    fn locate(&self, surface: usize) -> (usize, usize) {
        match self.apart.binary_search(&surface) {
            Ok(index) => (index + 1, 0),
            Err(before) => (0, surface - before),
        }
    }
}
