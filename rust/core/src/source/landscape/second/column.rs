//! Fills a column's chunks: rock, soil and water, then ores, caves, structures and plants.

use std::ops::Range;

use glam::{IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};

use super::ground::{Ground, NO_GROUND, Waterside};
use super::pillar::Pillar;
use super::survey::Survey;
use super::{Form, Land, underground};
use crate::base::coords::{Area, Cell, ColumnPos, EDGE};
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::source::landscape::layout::Site;
use crate::source::landscape::ores::lay_ores;
use crate::source::landscape::scatter::Scattered;
use crate::source::landscape::stamp::Stamp;

/// The rock that is left over a cave, and between one and the water.
const CAVE_ROOF: i32 = 5;
/// Plants float on water that is no deeper than this.
const SHALLOW: i32 = 2;

/// The ground of a column, with x fastest. Each comes with its cell at height 0.
pub(super) type Grounds = [(IVec3, Ground)];

impl Land {
    pub(super) fn column(&self, at: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let (origin, mut survey) = (at.0 * EDGE, Survey::new(self));
        let places = (0..256).map(|index| origin + ivec2(index % EDGE, index / EDGE));
        let grounds: Vec<_> = places.map(|at| (ivec3(at.x, 0, at.y), survey.ground(at))).collect();
        let scattered = survey.scattered_around(origin, origin + EDGE);
        let site = survey.site(origin);
        let room = self.room(underground::square_of(origin)).map(|room| self.stamp_of(&room));

        let built = site.iter().flat_map(|site| site.stamps(site.structure(&self.settings)));
        let stamps = built.chain(scattered.iter().map(|own| own.stamp)).chain(room);
        let varied = self.varied_layers(&grounds, stamps.map(Stamp::area));
        // What grows in a chunk depends on the cells just above and below it.
        let made = varied.start.max(layers.start - 1)..varied.end.min(layers.end + 1);
        let mut pillar = Pillar::new(at, made);
        if !pillar.layers.is_empty() {
            self.lay_ground(&grounds, &mut pillar);
            for (chunk, blocks) in pillar.chunks_mut() {
                lay_ores((&self.settings, &self.palette), self.dice, chunk, blocks);
            }
            if self.caves.exist() {
                let ceilings =
                    std::array::from_fn(|index| self.cave_ceiling(&grounds, index, &mut survey));
                self.dig_caves(&grounds, &ceilings, room.map(Stamp::area), &mut pillar);
            }
            room.into_iter().for_each(|room| pillar.stamp(room, |_, _, _| true));
            self.raise_scattered(&scattered, &mut pillar);
            self.plant(&grounds, &mut pillar);
            site.inspect(|site| self.build_site(site, &grounds, &mut pillar));
        }

        let depths = match () {
            () if grounds[0].1.foot > NO_GROUND => self.rock,
            () => self.water,
        };
        let chunk = |layer: i32| match () {
            () if layer >= varied.end => Chunk::AIR,
            () if layer < varied.start => Chunk::filled(depths),
            () => pillar.chunk(layer),
        };
        layers.map(chunk).collect()
    }

    /// All above these layers is air, and all below them is alike.
    fn varied_layers(&self, grounds: &Grounds, stamps: impl Iterator<Item = Area>) -> Range<i32> {
        let soil = self.settings.biomes.iter().map(|biome| biome.soil_depth).max().unwrap_or(0);
        let runs = grounds.iter().flat_map(|(_, ground)| ground.runs());
        let ends = runs.flat_map(|run| [run.start, run.end - soil - 2, run.end]);
        let mut heights: Vec<_> = stamps.flat_map(|area| [area.min.y, area.max.y]).collect();
        heights.push(self.sea_level);
        if grounds[0].1.foot > NO_GROUND {
            heights.extend(self.settings.ores.iter().map(|ore| ore.min_height));
            heights.extend(self.caves.exist().then(|| self.cave_floor()));
        }
        let heights = heights.into_iter().chain(ends).filter(|&height| height > NO_GROUND);
        let (low, high) =
            heights.fold((i32::MAX, NO_GROUND), |(low, high), own| (low.min(own), high.max(own)));
        ((low.min(high) - 1) >> 4)..(high >> 4) + 1
    }

    fn lay_ground(&self, grounds: &Grounds, pillar: &mut Pillar) {
        let lowest = grounds.iter().map(|(_, ground)| ground.foot).min().unwrap_or(NO_GROUND);
        pillar.fill_under(self.sea_level, self.water);
        pillar.fill_under(lowest, self.rock);
        for (cell, ground) in grounds {
            for run in ground.runs() {
                let cover = self.cover(ground, run.end);
                let soil = run.start.max(run.end - 1 - cover.depth);
                pillar.fill(*cell, run.start.max(lowest)..soil, self.rock);
                pillar.fill(*cell, soil..run.end - 1, cover.soil);
                pillar.set(cell.with_y(run.end - 1), cover.surface);
            }
        }
    }

    /// Caves stay under this, which keeps them from any water beside or above.
    fn cave_ceiling(&self, grounds: &Grounds, index: usize, survey: &mut Survey) -> i32 {
        let (cell, ground) = &grounds[index];
        if let Form::Density(density) = &self.form {
            return ground.top().min(density.ceiling() - CAVE_ROOF);
        }
        let lowest = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| {
            let at = cell.xz() + way;
            match at >> 4 == cell.xz() >> 4 {
                true => grounds[index.wrapping_add_signed((way.x + way.y * EDGE) as isize)].1.foot,
                false => survey.ground(at).foot,
            }
        });
        match lowest.into_iter().fold(ground.foot, i32::min) {
            lowest if lowest < self.sea_level => lowest - CAVE_ROOF,
            _ if ground.is_open => ground.foot,
            _ => ground.foot - CAVE_ROOF,
        }
    }

    fn raise_scattered(&self, scattered: &[Scattered], pillar: &mut Pillar) {
        // Trunks and boughs go first, so that no neighbour's leaves cut them.
        for is_wood in [true, false] {
            for Scattered { stamp, foot, .. } in scattered {
                let wood = self.palette.kind_of(stamp.block(foot.with_y(stamp.origin.y)));
                let open = if foot.y < self.sea_level { self.water } else { Block::AIR };
                pillar.stamp(*stamp, |_, old, new| {
                    old == open
                        && new != Block::AIR
                        && (!is_wood || self.palette.kind_of(new) == wood)
                });
            }
        }
        // A wreck is dug into the sea bed, and nothing grows through it.
        for Scattered { stamp, foot, .. } in scattered {
            if foot.y < self.sea_level && !stamp.template.markers.is_empty() {
                let hold = stamp.area().intersection(pillar.area());
                hold.points()
                    .filter(|cell| cell.y >= foot.y)
                    .for_each(|cell| pillar.set(cell, self.water));
                pillar.stamp(*stamp, |_, _, new| new != Block::AIR);
            }
        }
    }

    fn plant(&self, grounds: &Grounds, pillar: &mut Pillar) {
        let dice = self.dice.of("plants");
        for (cell, ground) in grounds {
            let own = &self.dressings[ground.biome];
            // A cliff's ledges are in the daylight, but a density's may be the roofs of caverns.
            for ledge in ground.ledges.iter().filter(|_| matches!(self.form, Form::Density(_))) {
                let cell = cell.with_y(ledge.start - 1);
                let [here, above] = [cell, cell + IVec3::Y].map(|cell| pillar.get(cell));
                if here == Some(Block::AIR)
                    && above == Some(self.rock)
                    && let Some(plant) = own.cave_roof.at(dice, cell)
                {
                    pillar.set(cell, plant);
                }
            }
            for floor in ground.floors() {
                let (cell, depth) = (cell.with_y(floor.start), self.sea_level - floor.start);
                let cover = self.cover(ground, floor.start);
                if pillar.get(cell - IVec3::Y) == Some(cover.surface) {
                    let (flora, open) = match depth {
                        2.. => (Some(&own.sunken), self.water),
                        _ => (cover.is_fertile.then_some(&own.land), Block::AIR),
                    };
                    let plant = flora.and_then(|flora| flora.at(dice, cell));
                    plant
                        .filter(|_| pillar.get(cell) == Some(open))
                        .into_iter()
                        .for_each(|plant| pillar.set(cell, plant));
                }
                let surface = cell.with_y(self.sea_level);
                if (1..=SHALLOW).contains(&depth)
                    && ground.waterside != Waterside::Sea
                    && pillar.get(surface) == Some(Block::AIR)
                    && let Some(plant) = own.floating.at(dice, surface)
                {
                    pillar.set(surface, plant);
                }
            }
        }
    }

    fn build_site(&self, site: &Site, grounds: &Grounds, pillar: &mut Pillar) {
        let structure = site.structure(&self.settings);
        let paving = self.palette.block(&structure.path_block);
        let covers = |path: &Area, cell: IVec3| path.contains(Cell(cell.with_y(path.min.y)));
        for (cell, ground) in
            grounds.iter().filter(|own| site.paths.iter().any(|path| covers(path, own.0)))
        {
            pillar.set(cell.with_y(ground.foot - 1), paving);
            pillar.set(cell.with_y(ground.foot), Block::AIR);
        }
        // Above the ground a template's air clears the plants. Below it, the ground stays.
        for stamp in site.stamps(structure) {
            let top = stamp.origin.y + stamp.template.depth;
            pillar.stamp(stamp, |cell, _, new| new != Block::AIR || cell.y >= top);
        }
    }
}
