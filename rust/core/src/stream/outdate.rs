//! Finds the chunks whose faces an edit has changed.

use glam::IVec3;
use rustc_hash::FxHashMap;

use super::Streamer;
use super::column::{Part, Parts, Progress};
use crate::base::coords::{Area, Cell, ChunkPos, Face};
use crate::blocks::block::Block;
use crate::blocks::registry::flag;
use crate::mesh::{Interior, Neighbourhood, is_shaded_by};
use crate::terrain::Terrain;

impl Streamer {
    #[inline]
    pub fn block_changed(&mut self, cell: Cell, old: Block, new: Block, terrain: &mut Terrain) {
        let registry = &terrain.registry;
        let settings = &self.context.settings;
        let differs = |flag| registry.has(old, flag) != registry.has(new, flag);
        let both = |flag| registry.has(old, flag) && registry.has(new, flag);
        let (looks, feels) = (!registry.look_alike(old, new), !registry.feel_alike(old, new));
        let changed =
            |mesh: bool| Parts::matching(|part| if part == Part::Mesh { mesh } else { feels });
        let (own, beside) = (changed(looks), changed(looks && !both(flag::OPAQUE)));
        let shades = settings.ambient_occlusion && differs(flag::OPAQUE)
            || settings.lighting && differs(flag::STOPS_LIGHT);
        if settings.lighting && registry.light_traits(old) != registry.light_traits(new) {
            self.light_changed(cell);
        }

        let at = cell.chunk();
        self.horizon.note_edit(cell, self.frame);
        let is_queued = self.outdate(at, own);
        let around = Area::of_cell(cell).grown(1);
        if beside == Parts::NONE || at.area().encloses(around) {
            return;
        }
        for near in around.chunks().filter(|&near| near != at) {
            if let Some(face) = Face::with_normal(near.0 - at.0) {
                if self.outdate(near, beside) && is_queued {
                    self.rebuilds.link(at, face);
                }
            } else if shades && self.is_unmarked(near, Part::Mesh) {
                let registry = terrain.registry.clone();
                let mut cells = around.intersection(near.area()).points();
                if cells
                    .any(|near| is_shaded_by(Cell(near), cell, &registry, |at| terrain.block(at)))
                {
                    self.outdate(near, Parts::only(Part::Mesh));
                }
            }
        }
    }

    /// `changed` holds, for each chunk that a fill changed, the area that it changed in.
    pub fn areas_changed(&mut self, changed: &[Area], terrain: &mut Terrain) {
        // Each chunk is looked at once, however many of its neighbours changed.
        let is_shaded = self.context.settings.ambient_occlusion || self.context.settings.lighting;
        let mut affected: FxHashMap<ChunkPos, Parts> = FxHashMap::default();
        affected.reserve(2 * changed.len());
        for &area in changed {
            let at = Cell(area.min).chunk();
            self.horizon.note_edit(Cell(area.min), self.frame);
            for near in area.grown(1).chunks() {
                if (near.0 - at.0).length_squared() <= 1 {
                    affected.insert(near, Parts::BOTH);
                } else if is_shaded {
                    affected.entry(near).or_insert(Parts::only(Part::Mesh));
                }
            }
        }
        affected.retain(|&at, &mut parts| self.outdate_if_visible(at, parts, terrain));
        for &area in changed.iter().filter(|area| affected.contains_key(&Cell(area.min).chunk())) {
            let at = Cell(area.min).chunk();
            for face in Face::ALL {
                let near = at.offset(face.normal());
                if affected.contains_key(&near)
                    && !area.grown(1).intersection(near.area()).is_empty()
                {
                    self.rebuilds.link(at, face);
                }
            }
        }
    }

    /// Passes over the parts that had no faces and have none now, as in the middle of a fill.
    fn outdate_if_visible(&mut self, at: ChunkPos, parts: Parts, terrain: &mut Terrain) -> bool {
        let Some(states) = self.states(at) else { return false };
        let visible = Parts::matching(|part| {
            let state = states[part];
            let is_blank = state.progress == Progress::Current && !state.shown;
            let chunk = |offset: IVec3| terrain.chunk(at.offset(offset));
            parts.has(part)
                && !(is_blank
                    && Neighbourhood::is_faceless(at, self.context.rules(), part.flags(), chunk))
        });
        // Rock that became air, or air that became rock, changes what can be seen through it.
        if states[Part::Mesh].progress == Progress::Current
            && !visible.has(Part::Mesh)
            && self.context.settings.lighting
        {
            self.set_interior(at, Interior::of_faceless(&terrain.chunk(at), &terrain.registry));
        }
        self.outdate(at, visible)
    }

    /// Whether an edit would have to queue the part.
    fn is_unmarked(&self, at: ChunkPos, part: Part) -> bool {
        self.states(at).is_some_and(|states| states[part].progress != Progress::Stale)
    }

    /// Queues the parts that were built, or are being built, from older blocks. Tells whether
    /// any of `parts` now waits in the queue.
    #[inline]
    pub(super) fn outdate(&mut self, at: ChunkPos, parts: Parts) -> bool {
        let level = self.level(at);
        let Some(column) = self.columns.get_mut(&at.column()) else { return false };
        let Some(states) = column.chunks.get_mut(level) else { return false };
        let mut is_queued = false;
        for part in parts.iter() {
            let is_outdated = match states[part].progress {
                Progress::Missing => {
                    column.building.as_ref().is_some_and(|job| job.withdraw(level, part))
                }
                Progress::Current | Progress::Rebuilding => true,
                Progress::Stale => false,
            };
            if is_outdated {
                states[part].progress = Progress::Stale;
                self.rebuilds.insert(at, self.frame);
                self.owes_view_ready = true;
            }
            is_queued |= states[part].progress == Progress::Stale;
        }
        is_queued
    }
}
