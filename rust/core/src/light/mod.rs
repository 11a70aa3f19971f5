//! Sky light and block light, flooded through the grid.
//!
//! A step into a cell costs its absorption, and at least one level. Only full sky light, going
//! down into a cell that absorbs nothing, loses none. Light is derived, and never saved.

mod chunk;
mod field;

pub use chunk::Channel;
pub(crate) use chunk::{ColumnLight, LightChunk};
pub(crate) use field::Nine;
use field::{Bits, Buffers, DOWN, Field, Point, STEPS, UP, absorption, emission};

use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE, VOLUME};
use crate::base::mask::CellMask;
use crate::blocks::registry::Registry;
use crate::terrain::ColumnChunks;

/// Scratch space that one thread reuses.
#[derive(Default)]
pub(crate) struct Lighter {
    buffers: Buffers,
    flood: Flood,
}

#[derive(Default)]
struct Flood {
    /// The points whose light has yet to spread, by level. Taking the brightest first visits each
    /// cell once.
    spreading: [Vec<Point>; 16],
    /// Points that were darkened, with the level that they had.
    darkened: Vec<(Point, u16)>,
}

/// The level that a step from `level` brings into a cell.
#[inline]
fn arriving(channel: Channel, level: u16, step: Point, into: Bits) -> u16 {
    let falls_freely = channel == Channel::Sky && level == 15 && step == DOWN;
    level.saturating_sub(absorption(into).max(u16::from(!falls_freely)))
}

#[inline]
fn level_of(channel: Channel, bits: Bits) -> u16 {
    bits >> (channel as u32 * 4) & 15
}

#[inline]
fn set_level(channel: Channel, bits: &mut Bits, level: u16) {
    let shift = channel as u32 * 4;
    *bits = *bits & !(15 << shift) | level << shift;
}

impl Flood {
    /// Gives a cell the light that it has of its own, or straight from the sky.
    fn kindle(&mut self, field: &mut Field, channel: Channel, point: Point) {
        let is_top = field.is_top(point);
        let bits = field.at(point);
        let own = match channel {
            Channel::Sky if is_top => arriving(channel, 15, DOWN, *bits),
            Channel::Sky => 0,
            Channel::Block => emission(*bits),
        };
        if own > level_of(channel, *bits) {
            set_level(channel, bits, own);
            self.spreading[own as usize].push(point);
        }
    }

    /// Spreads until done, passing over light that `matters` says cannot. Returns the cells visited.
    #[inline]
    fn spread(
        &mut self,
        field: &mut Field,
        channel: Channel,
        matters: impl Fn(Point, u16) -> bool,
    ) -> usize {
        let mut visited = 0;
        for level in (1..16).rev() {
            while let Some(point) = self.spreading[level as usize].pop() {
                if !matters(point, level) || level_of(channel, *field.at(point)) != level {
                    continue;
                }
                visited += 1;
                for step in STEPS {
                    let next = point.wrapping_add(step);
                    let bits = field.at(next);
                    let new = arriving(channel, level, step, *bits);
                    if new > level_of(channel, *bits) {
                        set_level(channel, bits, new);
                        self.spreading[new as usize].push(next);
                    }
                }
            }
        }
        visited
    }

    /// Takes away all light that may have come through `points`, and queues what borders on it.
    fn darken(&mut self, field: &mut Field, channel: Channel, points: &[Point]) -> usize {
        self.darkened.clear();
        for &point in points {
            let bits = field.at(point);
            self.darkened.push((point, level_of(channel, *bits)));
            set_level(channel, bits, 0);
        }
        let mut next_index = 0;
        while let Some(&(point, old)) = self.darkened.get(next_index) {
            next_index += 1;
            for step in STEPS {
                let next = point.wrapping_add(step);
                let bits = field.at(next);
                match level_of(channel, *bits) {
                    0 => {}
                    level if level <= arriving(channel, old, step, *bits) => {
                        set_level(channel, bits, 0);
                        self.darkened.push((next, level));
                    }
                    level => self.spreading[level as usize].push(next),
                }
            }
        }
        for index in 0..next_index {
            self.kindle(field, channel, self.darkened[index].0);
        }
        next_index
    }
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
            let clear = chunks
                .rev()
                .take_while(|chunk| chunk.all(|block| registry.light_traits(block).0 == 0));
            layers.len() - clear.count()
        });
        let initial = |column: usize, level| {
            if level >= open_from[column] { LightChunk::OPEN_SKY } else { LightChunk::DARK }
        };
        let mut field = Field::new(&mut self.buffers, registry, bounds, (center, blocks), &initial);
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
        self.flood.spread(&mut field, Channel::Sky, reaches_the_middle);

        for (column, chunks) in center.with_neighbours().into_iter().zip(blocks) {
            for (layer, chunk) in layers.clone().zip(chunks.iter().flat_map(|chunks| chunks.iter()))
            {
                if !chunk.all(|block| registry.light_traits(block).1 == 0) {
                    let emissions = chunk.mapped(|block| registry.light_traits(block).1);
                    for index in (0..VOLUME).filter(|&index| emissions[index] > 0) {
                        let point = field.point(column.chunk(layer).cell(index));
                        self.flood.kindle(&mut field, Channel::Block, point);
                    }
                }
            }
        }
        self.flood.spread(&mut field, Channel::Block, reaches_the_middle);
        (0..layers.len())
            .map(|level| field.light(4, level).unwrap_or_else(|| initial(4, level)))
            .collect()
    }

    /// Corrects `light` after the blocks at `cells`, all in the middle column, have changed.
    /// Reports the cells of each chunk whose light changed, and returns a measure of the work.
    pub fn relight(
        &mut self,
        cells: &[Cell],
        (blocks, light): (&Nine<ColumnChunks>, &mut Nine<ColumnLight>),
        (registry, bounds): (&Registry, Area),
        changed: impl FnMut(ChunkPos, CellMask),
    ) -> usize {
        let before = light.clone();
        let initial = |column: usize, level: usize| {
            before[column].as_ref().map_or(LightChunk::DARK, |light| light[level].clone())
        };
        let center = cells[0].chunk().column();
        let mut field = Field::new(&mut self.buffers, registry, bounds, (center, blocks), &initial);
        let points: Vec<_> = cells.iter().map(|&cell| field.point(cell)).collect();
        let work = Channel::BOTH.map(|channel| {
            self.flood.darken(&mut field, channel, &points)
                + self.flood.spread(&mut field, channel, |_, _| true)
        });
        field.store(light, changed);
        work[0] + work[1]
    }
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
                let level = arriving(Channel::Sky, 15, DOWN, *bits);
                set_level(Channel::Sky, bits, level);
                if level < 15 {
                    flood.spreading[level as usize].extend((level > 0).then_some(point));
                    return floor;
                }
                floor -= 1;
            }
        })
    })
}
