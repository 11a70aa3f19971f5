//! The land from afar: a sample of the ground for each patch, and boxes for what stands or floats over it.

use glam::{IVec2, dvec2, ivec2, ivec3};

use super::ground::{Ground, NO_GROUND};
use super::scatter::STEEPEST;
use super::survey::Survey;
use super::{Form, Land};
use crate::base::coords::Area;
use crate::blocks::block::Block;
use crate::source::landscape::far::{SINGLE_TREES, Silhouettes, TRUNKS, VILLAGES};
use crate::source::{Skyline, Tile};

/// Beyond this step a valley is narrower than a patch.
const RIVERS: i32 = 64;

impl Land {
    pub(super) fn far_view(&self, tile: Tile) -> Skyline {
        const SIDE: i32 = Tile::PATCHES + 1;
        let step = tile.step();
        let mut survey = if step <= VILLAGES { Survey::new(self) } else { Survey::bare(self) };
        let middles = (0..SIDE * SIDE)
            .map(|index| tile.corner() + step / 2 + ivec2(index % SIDE, index / SIDE) * step);
        let mut grounds: Vec<_> = middles.map(|at| survey.far_ground(at, step <= RIVERS)).collect();

        let (mut skyline, mut silhouettes) = (Skyline::default(), Silhouettes::default());
        for (index, at) in (0..).zip(tile.patches()) {
            let first = (index + index / Tile::PATCHES) as usize;
            let [here, east, south] = [0, 1, SIDE as usize].map(|next| grounds[first + next].top());
            let ground = &mut grounds[first];
            if let Form::Density(_) = self.form {
                skyline.patches.push(self.far_density(ground, (at, step), &mut skyline.boxes));
                continue;
            }
            ground.slope = dvec2((east - here).into(), (south - here).into()).length()
                / f64::from(step.max(4));
            let cover = self.cover(ground, here);
            let is_wooded = step > SINGLE_TREES
                && cover.is_fertile
                && ground.slope < STEEPEST
                && survey.site(at).is_none_or(|site| !site.is_within(at, step));
            let (dice, biome) =
                (self.dice.of("canopy").at(at), &self.settings.biomes[ground.biome]);
            let canopy = is_wooded.then(|| silhouettes.canopy(dice, biome, here, ground.patch));
            skyline.patches.push(canopy.flatten().unwrap_or(self.flooded(here, cover.surface)));
        }
        self.add_far_structures(tile, &mut survey, &mut silhouettes, &mut skyline.boxes);
        skyline
    }

    fn flooded(&self, top: i32, surface: Block) -> (i32, Block) {
        if top < self.sea_level { (self.sea_level, self.water) } else { (top, surface) }
    }

    /// The patch, unless all the rock floats. Then that is added to `boxes`.
    fn far_density(
        &self,
        ground: &Ground,
        (at, step): (IVec2, i32),
        boxes: &mut Vec<(Area, Block)>,
    ) -> (i32, Block) {
        let (top, surface) = (ground.top(), self.cover(ground, ground.top()).surface);
        if ground.foot > NO_GROUND {
            return self.flooded(top, surface);
        }
        // Only the thickest is drawn, since the far tiles' triangles would double with a second.
        if let Some(run) = ground.runs().max_by_key(|run| run.len()) {
            let part = |low, high| {
                Area::new(ivec3(at.x, low, at.y), ivec3(at.x + step, high, at.y + step))
            };
            let turf = run.start.max(run.end - 2);
            boxes.push((part(run.start, turf), self.rock));
            boxes.push((part(turf, run.end), self.cover(ground, run.end).surface));
        }
        self.flooded(NO_GROUND, Block::AIR)
    }

    fn add_far_structures(
        &self,
        tile: Tile,
        survey: &mut Survey,
        silhouettes: &mut Silhouettes,
        boxes: &mut Vec<(Area, Block)>,
    ) {
        let (min, max) = (tile.corner(), tile.corner() + tile.side());
        if tile.step() <= SINGLE_TREES {
            let least_width = if tile.step() <= TRUNKS { 1 } else { 2 };
            let all = survey.scattered_around(min, max);
            for own in all.iter().filter(|own| own.foot.y >= self.sea_level) {
                silhouettes.placed(own.stamp, least_width, boxes);
            }
        }
        if tile.step() <= VILLAGES {
            let [first, last] =
                [min, max - 1].map(|at| at.div_euclid(IVec2::splat(self.settings.site_spacing)));
            let squares =
                (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| ivec2(x, z)));
            for site in squares.filter_map(|square| self.site(square)).chain(self.home()) {
                site.stamps(site.structure(&self.settings))
                    .for_each(|stamp| silhouettes.placed(stamp, 2, boxes));
            }
        }
    }
}
