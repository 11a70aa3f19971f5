//! Finds the chunks whose faces an edit, or a change of light, has changed.

use rustc_hash::FxHashMap;

use super::build::{Builder, Parts};
use super::chunks::{Chunks, Progress};
use super::falling::Falls;
use super::horizon::Horizon;
use super::rebuild::Rebuilds;
use super::slice::Slice;
use crate::base::coords::{Area, Cell, ChunkPos, Face};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::flag;
use crate::mesh::{Interior, is_shaded_by};
use crate::stream::{Cause, Part, Plan};
use crate::terrain::journal::{News, Record};
use crate::terrain::{Step, Terrain};

/// The most cells of a chunk whose light the simulation has changed that are looked at one by one.
const MAX_EXAMINED_CELLS: usize = 32;

/// It reads only the chunks that are in memory, as the neighbours of every mesh are.
pub(super) struct Outdater<'a> {
    pub chunks: &'a mut Chunks,
    pub rebuilds: &'a mut Rebuilds,
    pub horizon: &'a mut Horizon,
    pub slice: &'a mut Slice,
    pub falls: &'a mut Falls,
    pub terrain: &'a Terrain,
    pub plan: &'a Plan,
    pub frame: u64,
}

impl Outdater<'_> {
    pub fn follow_edits(&mut self, news: News) {
        let mut extents: Vec<_> = news.missed.into_values().flatten().collect();
        for record in news.records {
            match *record {
                Record::Block(cell, old, new) => {
                    self.slice.note_edit(Area::of_cell(cell));
                    self.falls.note_edit(cell.chunk().column());
                    self.block_changed(cell, old, new);
                }
                Record::Simulated(ref step) => self.follow_step(step),
                _ => extents.extend(record.extent()),
            }
        }
        if !extents.is_empty() {
            for &extent in &extents {
                self.slice.note_edit(extent);
                self.falls.note_edit(Cell(extent.min).chunk().column());
            }
            self.extents_changed(&extents);
        }
    }

    /// Queues the meshes with a face that the light of these cells of a chunk falls on.
    pub fn follow_light(&mut self, at: ChunkPos, cells: &CellMask, cause: Cause) {
        for near in cells.extent(at).grown(1).chunks() {
            let Some(state) = self.chunks.states(near).map(|states| states[Part::Mesh]) else {
                continue;
            };
            if state.is_blank() || self.is_queued((near, Part::Mesh), cause) {
                continue;
            }
            let Some(blocks) = self.terrain.store.get(near) else { continue };
            let casters = cells.intersection(&CellMask::of_area(at, near.area().grown(1)));
            // Looking through so many for a face would cost this thread more than the rebuild does.
            let is_sweeping = cause == Cause::Simulation && casters.len() > MAX_EXAMINED_CELLS;
            let is_shaded = is_sweeping
                || casters.indices().map(|index| at.cell(index)).any(|caster| {
                    let lit =
                        Area::of_cell(caster).grown(1).intersection(near.area()).points().map(Cell);
                    let mut drawn = lit.filter(|cell| blocks.get(cell.index()).id() != 0);
                    drawn.any(|cell| self.is_shaded_by(cell, caster))
                });
            if is_shaded {
                self.outdate_for(cause, near, Parts::only(Part::Mesh));
            }
        }
    }

    fn follow_step(&mut self, step: &Step) {
        self.falls.follow(step, self.frame);
        if let Some(extent) = step.redrawn {
            self.slice.note_edit(extent);
            self.horizon.note_edit(Cell(extent.min), self.frame);
        }
        for (part, extent) in [(Part::Mesh, step.redrawn), (Part::Collider, step.reshaped)] {
            for near in extent.into_iter().flat_map(|extent| extent.grown(1).chunks()) {
                let is_air = self
                    .terrain
                    .store
                    .get(near)
                    .is_some_and(|own| own.uniform() == Some(Block::AIR));
                let is_reached = part == Part::Mesh || (near.0 - step.at.0).length_squared() <= 1;
                if near == step.at || is_reached && !is_air {
                    self.outdate_for(Cause::Simulation, near, Parts::only(part));
                }
            }
        }
    }

    fn block_changed(&mut self, cell: Cell, old: Block, new: Block) {
        let (registry, settings) = (&self.terrain.registry, self.plan.settings());
        let differs = |flag| registry.has(old, flag) != registry.has(new, flag);
        let are_both_opaque = registry.has(old, flag::OPAQUE) && registry.has(new, flag::OPAQUE);
        let (looks, has_arms) = (!registry.look_alike(old, new), self.terrain.needs().connections);
        let feels = !registry.feel_alike(old, new, has_arms);
        let joins = has_arms && registry.may_join_otherwise(old, new);
        let changed =
            |mesh: bool| Parts::matching(|part| if part == Part::Mesh { mesh } else { feels });
        let (own, beside) = (changed(looks), changed(looks && (joins || !are_both_opaque)));
        // An arm that comes or goes changes what its block hides of the blocks around that.
        let shades = joins
            || self.terrain.needs().slopes
            || settings.ambient_occlusion && differs(flag::OPAQUE)
            || settings.lighting && differs(flag::STOPS_LIGHT);

        let at = cell.chunk();
        self.horizon.note_edit(cell, self.frame);
        if self.outdate(at, own) {
            self.rebuilds.note_edit(at);
        }
        let around = Area::of_cell(cell).grown(1);
        if beside == Parts::NONE || at.area().encloses(around) {
            return;
        }
        for near in around.chunks().filter(|&near| near != at) {
            if let Some(face) = Face::with_normal(near.0 - at.0) {
                self.outdate(near, beside);
                beside.iter().for_each(|part| self.rebuilds.link(at, face, part));
            } else if shades
                && self.chunks.states(near).is_some()
                && !self.is_queued((near, Part::Mesh), Cause::Edit)
                && around
                    .intersection(near.area())
                    .points()
                    .any(|near| self.is_shaded_by(Cell(near), cell))
            {
                self.outdate(near, Parts::only(Part::Mesh));
            }
        }
    }

    /// Each extent is the box around the changes within one chunk.
    fn extents_changed(&mut self, extents: &[Area]) {
        // Each chunk is looked at once, however many of its neighbours changed.
        let settings = self.plan.settings();
        let mut affected: FxHashMap<ChunkPos, Parts> = FxHashMap::default();
        affected.reserve(2 * extents.len());
        for &extent in extents {
            let at = Cell(extent.min).chunk();
            self.horizon.note_edit(Cell(extent.min), self.frame);
            for near in extent.grown(1).chunks() {
                if (near.0 - at.0).length_squared() <= 1 {
                    affected.insert(near, Parts::BOTH);
                } else if settings.ambient_occlusion
                    || settings.lighting
                    || self.terrain.needs().connections
                    || self.terrain.needs().slopes
                {
                    affected.entry(near).or_insert(Parts::only(Part::Mesh));
                }
            }
        }
        let builder = Builder::new(self.terrain, settings);
        affected.retain(|&at, &mut parts| self.outdate_if_visible(at, parts, &builder));
        for &extent in extents {
            let at = Cell(extent.min).chunk();
            if !affected.contains_key(&at) {
                continue;
            }
            let is_touched =
                |face: &Face| extent.grown(1).overlaps(at.offset(face.normal()).area());
            for face in Face::ALL.into_iter().filter(is_touched) {
                Part::BOTH.into_iter().for_each(|part| self.rebuilds.link(at, face, part));
            }
        }
        affected.into_keys().for_each(|at| self.rebuilds.note_edit(at));
    }

    /// Passes over the parts that had no faces and have none now, as in the middle of a fill.
    fn outdate_if_visible(&mut self, at: ChunkPos, parts: Parts, builder: &Builder) -> bool {
        let Some(states) = self.chunks.states(at) else { return false };
        let stays_blank = |part| {
            let mut is_known = true;
            let neighbour = |offset| {
                let chunk = self.terrain.chunk_in_memory(at.offset(offset));
                is_known &= chunk.is_some();
                chunk.unwrap_or(Chunk::AIR)
            };
            states[part].is_blank() && builder.is_faceless(at, part, neighbour) && is_known
        };
        let visible = Parts::matching(|part| parts.has(part) && !stays_blank(part));
        // Rock that became air, or air that became rock, changes what can be seen through it.
        if states[Part::Mesh].is_blank()
            && !visible.has(Part::Mesh)
            && self.plan.settings().lighting
            && let Some(chunk) = self.terrain.store.get(at)
        {
            self.chunks.note_mesh(at, false, Interior::of_faceless(chunk, &self.terrain.registry));
        }
        self.outdate(at, visible)
    }

    fn outdate(&mut self, at: ChunkPos, parts: Parts) -> bool {
        self.outdate_for(Cause::Edit, at, parts)
    }

    /// Queues the parts that were built, or are being built, from older blocks. Tells whether
    /// any of `parts` now waits in a queue.
    fn outdate_for(&mut self, cause: Cause, at: ChunkPos, parts: Parts) -> bool {
        let Some(states) = self.chunks.states(at) else { return false };
        let mut is_queued = false;
        for part in parts.iter() {
            let is_outdated = match states[part].progress {
                Progress::Missing => self.chunks.withdraw(at, part),
                Progress::Current | Progress::Rebuilding => true,
                Progress::Stale => self.rebuilds.waits_behind((at, part), cause),
            };
            if is_outdated {
                self.chunks.set_progress(at, part, Progress::Stale);
                self.rebuilds.queue((at, part), cause, self.frame, self.plan);
            }
            is_queued |= is_outdated || states[part].progress == Progress::Stale;
        }
        is_queued
    }

    /// Whether the part already waits to be rebuilt, as soon as this cause asks for.
    fn is_queued(&self, (at, part): (ChunkPos, Part), cause: Cause) -> bool {
        self.chunks.state(at, part).progress == Progress::Stale
            && !self.rebuilds.waits_behind((at, part), cause)
    }

    fn is_shaded_by(&self, cell: Cell, caster: Cell) -> bool {
        is_shaded_by(cell, caster, &self.terrain.registry, |cell| {
            self.terrain.block_in_memory(cell).unwrap_or(Block::AIR)
        })
    }
}
