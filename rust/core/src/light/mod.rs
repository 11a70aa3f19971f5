//! Sky light, plain block light and coloured light, flooded through the grid.
//!
//! A step into a cell costs its absorption, and at least one level. Only full sky light, going
//! down into a cell that absorbs nothing, loses none. Light is derived, and never saved.

mod chunk;
mod field;
mod flood;
mod sample;

pub use chunk::Channel;
pub(crate) use chunk::{ColumnLight, LightChunk};
pub(crate) use field::Nine;
use field::{Buffers, DOWN, Field, Kind, Point, UP};
use flood::{Flood, Lane, arriving, set_level};
pub use sample::LightSample;

use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE};
use crate::base::mask::CellMask;
use crate::blocks::registry::Registry;
use crate::terrain::ColumnChunks;

/// Scratch space that one thread reuses.
#[derive(Default)]
pub(crate) struct Lighter {
    buffers: Buffers,
    flood: Flood,
}

impl Lighter {
    /// The light of the middle column, from blocks alone.
    pub fn light_column(
        &mut self,
        center: ColumnPos,
        blocks: &Nine<ColumnChunks>,
        (registry, bounds): (&Registry, Area),
    ) -> Vec<LightChunk> {
        let layers = bounds.layers();
        // The level from which each column is clear up to the sky.
        let open_from: [usize; 9] = std::array::from_fn(|index| {
            let chunks = blocks[index].iter().flat_map(|column| column.iter());
            let clear = chunks.rev().take_while(|chunk| {
                chunk.all(|block| registry.light_traits(block).absorption == 0)
            });
            layers.len() - clear.count()
        });
        let initial = |column: usize, level| {
            if level >= open_from[column] { LightChunk::OPEN_SKY } else { LightChunk::DARK }
        };
        let mut field = Field::new(
            &mut self.buffers,
            Kind::Plain,
            (registry, bounds),
            (center, blocks),
            &initial,
        );
        let reaches_the_middle = |point: Point, level: u16| {
            let gap = |along: u32| 16u32.saturating_sub(along).max(along.saturating_sub(31));
            gap(point & 63) + gap(point >> 6 & 63) < level.into()
        };

        let top = (bounds.max.y - (layers.start - 1) * EDGE) as u32;
        let floors = pour_sky(
            &mut field,
            &mut self.flood,
            open_from.map(|level| (level as u32 * 16 + 16).min(top)),
        );
        for (z, x) in (1..47).flat_map(|z| (1..47).map(move |x| (z, x))) {
            // Only where a neighbour is in shade does the light go sideways.
            let beside = [floors[z][x - 1], floors[z][x + 1], floors[z - 1][x], floors[z + 1][x]];
            let shade = beside.into_iter().filter(|&floor| floor != NO_SKY).max().unwrap_or(0);
            self.flood.spreading[15]
                .extend((floors[z][x]..shade).map(|y| (x + z * 64) as Point + y * UP));
        }
        self.flood.spread(&mut field, Lane::Sky, reaches_the_middle);

        let lamps =
            lamps(center, blocks, (registry, bounds)).into_iter().map(|cell| field.point(cell));
        let (colored, plain): (Vec<_>, Vec<_>) = lamps
            .filter(|&point| reaches_the_middle(point, 15))
            .partition(|&point| field.colors_given(point) != [0; 3]);
        plain.into_iter().for_each(|point| self.flood.kindle(&mut field, Lane::Block, point));
        self.flood.spread(&mut field, Lane::Block, reaches_the_middle);
        let mut light: Vec<_> = (0..layers.len()).map(|level| initial(4, level)).collect();
        field.store_middle(&mut light);
        if !colored.is_empty() {
            let mut field = Field::new(
                &mut self.buffers,
                Kind::Colored,
                (registry, bounds),
                (center, blocks),
                &initial,
            );
            for lane in Lane::COLORED {
                colored.iter().for_each(|&point| self.flood.kindle(&mut field, lane, point));
            }
            self.flood.spread_colors(&mut field, reaches_the_middle);
            field.store_middle(&mut light);
        }
        light
    }

    /// Corrects `light` after the blocks at `cells`, all in the middle column, have changed.
    /// Reports the cells of each chunk whose light changed, and returns a measure of the work.
    pub fn relight(
        &mut self,
        cells: &[Cell],
        (blocks, light): (&Nine<ColumnChunks>, &mut Nine<ColumnLight>),
        (registry, bounds): (&Registry, Area),
        mut changed: impl FnMut(ChunkPos, CellMask),
    ) -> usize {
        let before = light.clone();
        let initial = |column: usize, level: usize| {
            before[column].as_ref().map_or(LightChunk::DARK, |light| light[level].clone())
        };
        let center = cells[0].chunk().column();
        let rules = (registry, bounds);
        let mut field =
            Field::new(&mut self.buffers, Kind::Plain, rules, (center, blocks), &initial);
        let (points, mut work) = (Vec::from_iter(cells.iter().map(|&cell| field.point(cell))), 0);
        for lane in Lane::PLAIN {
            work += self.flood.darken(&mut field, lane, &points)
                + self.flood.spread(&mut field, lane, |_, _| true);
        }
        field.store(light, &mut changed);

        let has_colors = |column: &ColumnLight| column.iter().any(LightChunk::has_colors);
        if before.iter().flatten().any(has_colors)
            || points.iter().any(|&point| field.colors_given(point) != [0; 3])
        {
            let mut field =
                Field::new(&mut self.buffers, Kind::Colored, rules, (center, blocks), &initial);
            for lane in Lane::COLORED {
                work += self.flood.darken(&mut field, lane, &points);
            }
            work += self.flood.spread_colors(&mut field, |_, _| true);
            field.store(light, changed);
        }
        work
    }
}

/// The cells of the nine columns whose blocks give any light.
fn lamps(
    center: ColumnPos,
    blocks: &Nine<ColumnChunks>,
    (registry, bounds): (&Registry, Area),
) -> Vec<Cell> {
    let (mut cells, gives) = (Vec::new(), |block| registry.type_of(block).light_emission > 0);
    for (column, chunks) in center.with_neighbours().into_iter().zip(blocks) {
        for (layer, chunk) in bounds.layers().zip(chunks.iter().flat_map(|chunks| chunks.iter())) {
            if chunk.palette().any(gives) {
                let mask = CellMask(chunk.sieve(gives).rows(0, 1));
                cells.extend(mask.indices().map(|index| column.chunk(layer).cell(index)));
            }
        }
    }
    cells
}

/// In place of a floor, where x and z are outside the bounds.
const NO_SKY: u32 = u32::MAX;

/// Lets full sky light fall from each column's `open` height. Returns, by z and x, the lowest y
/// of the field that has it.
fn pour_sky(field: &mut Field, flood: &mut Flood, open: [u32; 9]) -> [[u32; 48]; 48] {
    std::array::from_fn(|z| {
        std::array::from_fn(|x| {
            let column = (x + z * 64) as Point;
            if !field.is_under_sky(column) {
                return NO_SKY;
            }
            let mut floor = open[x / 16 + z / 16 * 3];
            loop {
                let point = column + (floor - 1) * UP;
                let bits = field.at(point);
                let level = arriving(Lane::Sky, 15, DOWN, *bits);
                set_level(Lane::Sky, bits, level);
                if level < 15 {
                    flood.spreading[level as usize].extend((level > 0).then_some(point));
                    return floor;
                }
                floor -= 1;
            }
        })
    })
}
