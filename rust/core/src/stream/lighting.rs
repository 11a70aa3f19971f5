//! Keeps the columns' light current.
//!
//! A few edits are relit in place, before the frame's rebuilds. Many edits, or edits beside a
//! column whose light is not current, have the columns around them lit afresh on a worker.
//!
//! A column with meshes has lit neighbours, and a lit column has neighbours with blocks.

use super::Streamer;
use super::column::{Part, Parts, Progress};
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos};
use crate::base::mask::CellMask;
use crate::light::{Channel, ColumnLight, LightChunk, Nine};
use crate::mesh::is_shaded_by;
use crate::terrain::Terrain;

/// The most cells that wait to be relit in place.
const MAX_PENDING_CELLS: usize = 4096;
/// How many cells one call may visit before it leaves the rest to the workers: a few torches.
const MAX_WORK: usize = 20_000;
/// What unpacking a column's surroundings costs, in visits.
const WORK_PER_COLUMN: usize = 1000;

impl Streamer {
    /// The light at `cell`, which is within the bounds, if its column is lit.
    pub fn light(&mut self, cell: Cell, channel: Channel, terrain: &mut Terrain) -> Option<u8> {
        self.relight(terrain);
        let column = self.columns.get(&cell.chunk().column()).filter(|column| column.is_lit())?;
        Some(column.light.as_ref()?[self.level(cell.chunk())].get(channel, cell.index()))
    }

    /// Notes that the absorption or the emission at `cell` has changed.
    #[inline]
    pub(super) fn light_changed(&mut self, cell: Cell) {
        if self.unlit_cells.len() < MAX_PENDING_CELLS {
            self.unlit_cells.push(cell);
        } else {
            self.outdate_light_around(cell.chunk().column());
        }
    }

    pub fn light_changed_in(&mut self, at: ChunkPos, mask: &CellMask) {
        if !self.context.settings.lighting {
            return;
        }
        if !mask.is_full() && self.unlit_cells.len() + mask.len() <= MAX_PENDING_CELLS {
            self.unlit_cells.extend(mask.indices().map(|index| at.cell(index)));
        } else {
            self.outdate_light_around(at.column());
        }
    }

    pub(super) fn relight(&mut self, terrain: &mut Terrain) {
        if self.unlit_cells.is_empty() {
            return;
        }
        let mut cells = std::mem::take(&mut self.unlit_cells);
        cells.sort_unstable_by_key(|cell| cell.chunk().column().0.to_array());
        let mut work = 0;
        for cells in cells.chunk_by(|a, b| a.chunk().column() == b.chunk().column()) {
            let at = cells[0].chunk().column();
            match self.light_around(at).filter(|_| work < MAX_WORK && self.is_lit_around(at)) {
                Some(light) => {
                    work += WORK_PER_COLUMN + self.relight_in_place(cells, light, terrain)
                }
                None => self.outdate_light_around(at),
            }
        }
    }

    /// Takes a worker's light for a column, and queues the meshes that it changes.
    pub(super) fn install_light(
        &mut self,
        at: ColumnPos,
        light: ColumnLight,
        terrain: &mut Terrain,
    ) {
        let old = self.columns.get_mut(&at).and_then(|column| column.light.replace(light.clone()));
        let pairs = old.iter().flat_map(|old| old.iter().zip(light.iter()));
        for (layer, (old, new)) in self.context.bounds.layers().zip(pairs) {
            self.outdate_shading(at.chunk(layer), &old.differences(new), terrain);
        }
    }

    /// The light of the column and its neighbours, unless one within the bounds has none.
    pub(super) fn light_around(&self, at: ColumnPos) -> Option<Nine<ColumnLight>> {
        let light_of = |near| self.columns.get(&near)?.light.as_ref();
        let is_complete = at
            .with_neighbours()
            .into_iter()
            .all(|near| light_of(near).is_some() || !self.is_in_bounds(near));
        is_complete.then(|| at.with_neighbours().map(|near| light_of(near).cloned()))
    }

    pub(super) fn is_lit_around(&self, at: ColumnPos) -> bool {
        let is_lit = |near| self.columns.get(&near).is_some_and(|column| column.is_lit());
        at.with_neighbours().into_iter().all(|near| is_lit(near) || !self.is_in_bounds(near))
    }

    fn relight_in_place(
        &mut self,
        cells: &[Cell],
        mut light: Nine<ColumnLight>,
        terrain: &mut Terrain,
    ) -> usize {
        let columns = cells[0].chunk().column().with_neighbours();
        let blocks = columns.map(|near| terrain.column(near).cloned());
        let mut changed = Vec::new();
        let report = |at, cells| changed.push((at, cells));
        let work = self.scratch.lighter.relight(
            cells,
            (&blocks, &mut light),
            self.context.rules(),
            report,
        );
        for (near, light) in columns.iter().zip(light) {
            if let Some(column) = self.columns.get_mut(near) {
                column.light = light;
            }
        }
        for (at, cells) in changed {
            self.outdate_shading(at, &cells, terrain);
        }
        work
    }

    fn outdate_light_around(&mut self, at: ColumnPos) {
        for near in at.with_neighbours() {
            if let Some(column) = self.columns.get_mut(&near)
                && (column.light.is_some() || column.lighting.is_some())
                && !std::mem::replace(&mut column.is_light_outdated, true)
            {
                self.to_relight.insert(near);
                self.owes_view_ready = true;
            }
        }
    }

    /// Queues the meshes with a face that the light of these cells of a chunk falls on.
    fn outdate_shading(&mut self, at: ChunkPos, mask: &CellMask, terrain: &mut Terrain) {
        if mask.is_empty() {
            return;
        }
        let registry = terrain.registry.clone();
        for near in mask.extent(at).grown(1).chunks() {
            let Some(state) = self.states(near).map(|states| states[Part::Mesh]) else { continue };
            let is_blank = state.progress == Progress::Current && !state.shown;
            if is_blank || state.progress == Progress::Stale {
                continue;
            }
            let blocks = terrain.chunk(near);
            let casters = mask.intersection(&CellMask::of_area(at, near.area().grown(1)));
            let is_shaded = casters.indices().map(|index| at.cell(index)).any(|caster| {
                let lit =
                    Area::of_cell(caster).grown(1).intersection(near.area()).points().map(Cell);
                let mut drawn = lit.filter(|cell| blocks.get(cell.index()).id() != 0);
                drawn.any(|cell| is_shaded_by(cell, caster, &registry, |cell| terrain.block(cell)))
            });
            if is_shaded {
                self.outdate(near, Parts::only(Part::Mesh));
            }
        }
    }
}

/// The light of the chunk at `level` of the middle column and of the 26 around it.
pub(super) fn light_near(light: &Nine<ColumnLight>, level: usize) -> [&LightChunk; 27] {
    static DARK: LightChunk = LightChunk::DARK;
    std::array::from_fn(|index| {
        let offset = crate::mesh::Neighbourhood::offset(index);
        super::jobs::neighbour(light, level, offset).unwrap_or(&DARK)
    })
}
