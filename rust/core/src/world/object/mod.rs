//! A volume's blocks by themselves: their faces, their boxes and their rays, with nothing streamed.

mod boxes;
mod plain;
mod transfer;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DVec3, IVec3, Vec3};

pub use boxes::{Bulk, ObjectBox};
pub use plain::PlainMesh;
pub use transfer::{LeftOver, Stamped};

use super::Content;
use crate::base::coords::{Area, Cell, ChunkPos, EDGE, VOLUME};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_OBJECT_SIDE;
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::{Registry, flag};
use crate::mesh::{Mesh, Mesher, Neighbourhood, Rules};
use crate::query::{Hit, ray};
use crate::terrain::{NameTable, Terrain};
use crate::volume::Volume;

/// A block's boxes, unless it fills its cell.
type Outline = Option<Vec<[Vec3; 2]>>;

/// What the objects of one block set share.
pub struct Kit {
    /// It gains a stand-in for each name that the set lacks.
    pub registry: Arc<Registry>,
    mesher: Box<Mesher>,
}

impl Kit {
    /// For these block types.
    pub fn new(registry: Registry) -> Self {
        Self { registry: registry.into(), mesher: Box::default() }
    }

    /// One mesh of all of a volume, in cells from its lowest corner.
    pub fn whole_mesh(&mut self, volume: Volume) -> Result<Mesh> {
        self.mesh_of(volume, true)
    }

    fn mesh_of(&mut self, volume: Volume, ambient_occlusion: bool) -> Result<Mesh> {
        let mut object = Object::new(self);
        object.set_volume(volume, self)?;
        let chunks = object.take_outdated().into_iter();
        Ok(Mesh::joined(
            chunks.map(|at| (object.faces(at, ambient_occlusion, self), at.area().min.as_vec3())),
        ))
    }
}

/// Its cells are its volume's.
pub struct Object {
    volume: Arc<Volume>,
    /// For each of the volume's type numbers.
    ids: Vec<u16>,
    /// The volume's, in the registry's ids.
    chunks: BTreeMap<[i32; 3], Chunk>,
    registry: Arc<Registry>,
    /// The chunks whose faces and boxes may have changed.
    outdated: BTreeSet<[i32; 3]>,
    /// It is made for the first ray after a change.
    terrain: Option<Box<Terrain>>,
}

impl Object {
    /// With no blocks. It must always be given the same kit.
    pub fn new(kit: &Kit) -> Self {
        let (volume, ids, chunks, outdated) = Default::default();
        Self { volume, ids, chunks, registry: kit.registry.clone(), outdated, terrain: None }
    }

    /// Says why no object can have this size.
    pub fn check_size(size: IVec3) -> Result<()> {
        let what = "the longest side of an object";
        Error::check_range(what, size.max_element(), 0..=MAX_OBJECT_SIDE).map(drop)
    }

    /// It takes time only for the chunks that the volume does not share with the last.
    pub fn set_volume(&mut self, volume: Volume, kit: &mut Kit) -> Result<()> {
        Self::check_size(volume.size())?;
        let names = volume.used_names();
        let ids = match names.iter().map(|name| kit.registry.id(name)).collect() {
            Some(ids) => ids,
            None => Arc::make_mut(&mut kit.registry).adopt(&names)?,
        };
        let places: BTreeSet<_> = self.chunks.keys().chain(volume.chunks.keys()).copied().collect();
        for at in places.into_iter().map(|at| ChunkPos(at.into())) {
            let mut new = volume.chunk(at);
            let keeps_id = |block: Block| block.translated(&ids) == block.translated(&self.ids);
            if new.is_same(&self.volume.chunk(at)) && new.all(keeps_id) {
                continue;
            }
            new.translate(&ids);
            let [before, after] = [&self.chunk(at), &new].map(Chunk::to_blocks);
            let changed: CellMask = (0..VOLUME).filter(|&own| before[own] != after[own]).collect();
            if !changed.is_empty() {
                self.outdated
                    .extend(changed.extent(at).grown(1).chunks().map(|own| own.0.to_array()));
                self.chunks.insert(at.0.into(), new);
            }
        }
        self.outdated.retain(|at| self.chunks.contains_key(at));
        (self.volume, self.ids, self.registry, self.terrain) =
            (volume.into(), ids, kit.registry.clone(), None);
        Ok(())
    }

    /// As it was last given.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// It has an id for each of the volume's names.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The block at `cell`, which is air outside the volume.
    pub fn block(&self, cell: Cell) -> Block {
        self.chunks
            .get(&cell.chunk().0.to_array())
            .map_or(Block::AIR, |chunk| chunk.get(cell.index()))
    }

    /// The chunks whose faces and boxes may have changed since the last call.
    pub fn take_outdated(&mut self) -> Vec<ChunkPos> {
        std::mem::take(&mut self.outdated).into_iter().map(|at| ChunkPos(at.into())).collect()
    }

    /// A chunk's faces, from its lowest corner.
    pub fn mesh(&self, at: ChunkPos, kit: &mut Kit) -> Mesh {
        self.faces(at, true, kit)
    }

    /// The first block along a ray in cells.
    pub fn raycast(
        &mut self,
        ray: [DVec3; 2],
        length: f64,
        mask: u32,
    ) -> Result<Option<(Hit, Outline)>> {
        let terrain = match &mut self.terrain {
            Some(terrain) => terrain,
            None => {
                let mut content =
                    Content::new(Registry::clone(&self.registry), self.volume.clone());
                content.bounds =
                    self.volume.area().union(Area::of_cell(Cell(IVec3::ZERO))).grown(2);
                self.terrain.insert(content.terrain(&NameTable::default())?.into())
            }
        };
        Ok(ray::cast(terrain, i32::MAX, ray, length, mask)?.map(|hit| {
            let is_whole = self.registry.has(hit.block, flag::WHOLE);
            (hit, (!is_whole).then(|| terrain.boxes(hit.cell, hit.block).into()))
        }))
    }

    fn chunk(&self, at: ChunkPos) -> Chunk {
        self.chunks.get(&at.0.to_array()).cloned().unwrap_or(Chunk::AIR)
    }

    fn faces(&self, at: ChunkPos, ambient_occlusion: bool, kit: &mut Kit) -> Mesh {
        let bounds = at.area().grown(EDGE);
        let rules =
            Rules { registry: &self.registry, bounds, draw_bounds: true, ambient_occlusion };
        kit.mesher.load(&Neighbourhood::gather(at, |offset| self.chunk(at.offset(offset))), rules);
        let mut mesh = kit.mesher.mesh(rules, None);
        mesh.set_lone(&self.registry);
        mesh
    }
}
