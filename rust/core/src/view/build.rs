//! Builds the faces of chunks from snapshots, on any thread.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::base::coords::{Area, ChunkPos, ColumnPos, EDGE};
use crate::base::error::Result;
use crate::base::workers::Scratch;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::{Registry, flag};
use crate::light::{ColumnLight, LightChunk, Nine};
use crate::mesh::{CompactMesh, Interior, Mesh, Mesher, Neighbourhood, Rules, Tinter};
use crate::stream::{Part, Settings};
use crate::terrain::{BoundSource, ColumnChunks, Terrain};

/// A set of the parts of one chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Parts(u8);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const BOTH: Self = Self(0b11);

    pub fn only(part: Part) -> Self {
        Self(1 << part as u8)
    }

    pub fn matching(mut test: impl FnMut(Part) -> bool) -> Self {
        Self(u8::from(test(Part::Mesh)) | u8::from(test(Part::Collider)) << 1)
    }

    pub fn has(self, part: Part) -> bool {
        self.0 >> part as u8 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Part> {
        Part::BOTH.into_iter().filter(move |&part| self.has(part))
    }
}

/// The parts that a column's first build still owes, for each of its chunks.
///
/// An edit or a move withdraws what it outdates. The worker looks before it builds, and the main
/// thread looks again before it installs, so an outdated result is never shown.
#[derive(Clone)]
pub(super) struct Ticket(Arc<[AtomicU8]>);

impl Ticket {
    pub fn new(owed: impl IntoIterator<Item = Parts>) -> Self {
        Self(owed.into_iter().map(|parts| AtomicU8::new(parts.0)).collect())
    }

    pub fn owed(&self, level: usize) -> Parts {
        Parts(self.0[level].load(Relaxed))
    }

    /// Withdraws a part, and tells whether it was owed.
    pub fn withdraw(&self, level: usize, part: Part) -> bool {
        Parts(self.0[level].fetch_and(!Parts::only(part).0, Relaxed)).has(part)
    }

    pub fn owes_nothing(&self) -> bool {
        self.0.iter().all(|owed| owed.load(Relaxed) == 0)
    }
}

/// The faces of one chunk.
#[derive(Default)]
pub(super) struct Built {
    pub parts: Parts,
    pub mesh: Mesh,
    /// A copy of the mesh, if that has faces.
    pub compact: Option<Arc<CompactMesh>>,
    pub collider: Vec<Vec3>,
    /// Only a mesh that has light has one.
    pub interior: Interior,
}

/// The flag of the blocks that give a part faces, and of those that cover such faces.
fn flags(part: Part) -> (u32, u32) {
    match part {
        Part::Mesh => (flag::DRAWN, flag::OPAQUE),
        Part::Collider => (flag::COLLIDES, flag::SOLID),
    }
}

/// What faces depend on besides blocks and light, in a form that a job can own.
#[derive(Clone)]
pub(super) struct Builder {
    registry: Arc<Registry>,
    /// It is present if biomes tint any block.
    source: Option<BoundSource>,
    bounds: Area,
    draw_bounds: bool,
    ambient_occlusion: bool,
}

impl Builder {
    pub fn new(terrain: &Terrain, settings: &Settings) -> Self {
        let Settings { draw_bounds, ambient_occlusion, .. } = *settings;
        Self {
            registry: terrain.registry.clone(),
            source: terrain
                .registry
                .biome_tints()
                .has_biome_tints()
                .then(|| terrain.source.clone()),
            bounds: terrain.bounds(),
            draw_bounds,
            ambient_occlusion,
        }
    }

    /// Whether the palettes alone show that the part has no faces. `chunk` gives neighbours by offset.
    pub fn is_faceless(&self, at: ChunkPos, part: Part, chunk: impl FnMut(IVec3) -> Chunk) -> bool {
        Neighbourhood::is_faceless(at, self.rules(), flags(part), chunk)
    }

    /// Builds `parts` of the chunk at `at`. `chunk` gives its neighbours by offset.
    pub fn chunk(
        &self,
        (at, parts): (ChunkPos, Parts),
        mut chunk: impl FnMut(IVec3) -> Chunk,
        light: Option<&Nine<ColumnLight>>,
        scratch: &mut Scratch,
    ) -> Built {
        let (rules, mut built) = (self.rules(), Built { parts, ..Built::default() });
        let with_faces =
            Parts::matching(|part| parts.has(part) && !self.is_faceless(at, part, &mut chunk));
        if light.is_some() && parts.has(Part::Mesh) && !with_faces.has(Part::Mesh) {
            built.interior = Interior::of_faceless(&chunk(IVec3::ZERO), rules.registry);
        }
        if with_faces == Parts::NONE {
            return built;
        }
        let mesher = scratch.get::<Mesher>();
        mesher.load(&gather(at, with_faces, chunk), rules);
        if with_faces.has(Part::Mesh) {
            let level = (at.0.y - rules.bounds.layers().start) as usize;
            built.mesh = mesher.mesh(rules, light.map(|light| light_near(light, level)));
            if let Some(source) = &self.source {
                let mut tinter = Tinter::new(source.generator(), rules.registry, 1);
                built
                    .mesh
                    .surfaces_mut()
                    .iter_mut()
                    .for_each(|own| tinter.tint(own, at.area().min));
            }
            if light.is_some() {
                built.interior = mesher.survey(&mut built.mesh);
            }
            built.compact = (!built.mesh.is_empty()).then(|| CompactMesh::new(&built.mesh).into());
        }
        if with_faces.has(Part::Collider) {
            built.collider = mesher.collider(rules);
        }
        built
    }

    /// Builds what `ticket` still owes of a column, and gives each chunk with its level.
    pub fn column(
        &self,
        (at, ticket): (ColumnPos, &Ticket),
        blocks: &Nine<ColumnChunks>,
        light: Option<&Nine<ColumnLight>>,
        scratch: &mut Scratch,
    ) -> Vec<(usize, Built)> {
        let layers = self.bounds.layers().enumerate();
        let built = layers.filter_map(|(level, layer)| {
            let parts = Some(ticket.owed(level)).filter(|&parts| parts != Parts::NONE)?;
            let chunk = |offset| neighbour(blocks, level, offset).cloned().unwrap_or(Chunk::AIR);
            Some((level, self.chunk((at.chunk(layer), parts), chunk, light, scratch)))
        });
        built.collect()
    }

    fn rules(&self) -> Rules<'_> {
        let Self { bounds, draw_bounds, ambient_occlusion, .. } = *self;
        Rules { registry: &self.registry, bounds, draw_bounds, ambient_occlusion }
    }
}

/// The triangles of the collider of each chunk that `area` touches, made now.
pub(crate) fn collision_faces(
    terrain: &mut Terrain,
    settings: &Settings,
    area: Area,
) -> Result<Vec<(ChunkPos, Vec<Vec3>)>> {
    let area = terrain.clip_for_reading(area)?;
    let around = area.grown(EDGE).intersection(terrain.bounds());
    let columns = around.columns().filter(|_| !area.is_empty());
    let chunks: FxHashMap<_, _> =
        columns.flat_map(|column| terrain.column_chunks(column, around.layers())).collect();
    let (builder, mut scratch) = (Builder::new(terrain, settings), Scratch::default());
    let faces = area.chunks().map(|at| {
        let chunk = |offset| chunks.get(&at.offset(offset)).cloned().unwrap_or(Chunk::AIR);
        (at, builder.chunk((at, Parts::only(Part::Collider)), chunk, None, &mut scratch).collider)
    });
    Ok(faces.filter(|(_, triangles)| !triangles.is_empty()).collect())
}

/// A snapshot of the chunks that these parts depend on.
pub(super) fn gather(
    at: ChunkPos,
    parts: Parts,
    mut chunk: impl FnMut(IVec3) -> Chunk,
) -> Neighbourhood {
    // Only shading looks at diagonal neighbours, and they may have to be generated.
    let is_needed = |offset: IVec3| parts.has(Part::Mesh) || offset.length_squared() <= 1;
    Neighbourhood::gather(at, |offset| if is_needed(offset) { chunk(offset) } else { Chunk::AIR })
}

/// What lies at `offset` from the middle column's `level`, unless that is outside the bounds.
fn neighbour<T>(
    columns: &Nine<impl Deref<Target = Vec<T>>>,
    level: usize,
    offset: IVec3,
) -> Option<&T> {
    let column = columns[(offset.x + 1 + (offset.z + 1) * 3) as usize].as_ref()?;
    column.get(level.wrapping_add_signed(offset.y as isize))
}

/// The light of the chunk at `level` of the middle column and of the 26 around it.
fn light_near(light: &Nine<ColumnLight>, level: usize) -> [&LightChunk; 27] {
    static DARK: LightChunk = LightChunk::DARK;
    std::array::from_fn(|index| {
        neighbour(light, level, Neighbourhood::offset(index)).unwrap_or(&DARK)
    })
}
