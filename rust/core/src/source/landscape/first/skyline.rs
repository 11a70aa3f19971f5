//! The landscape from afar: a sample of the relief for each patch, and boxes for what stands on it.

use glam::{IVec2, ivec2};

use super::Land;
use super::scatter::STEEPEST;
use crate::base::coords::Area;
use crate::blocks::block::Block;
use crate::source::landscape::far::{SINGLE_TREES, Silhouettes, TRUNKS, VILLAGES};
use crate::source::landscape::noise::STEP;
use crate::source::{Skyline, Tile};

impl Land {
    pub(super) fn far_view(&self, tile: Tile) -> Skyline {
        const SIDE: i32 = Tile::PATCHES + 1;
        let step = tile.step();
        let middles = (0..SIDE * SIDE)
            .map(|index| tile.corner() + step / 2 + ivec2(index % SIDE, index / SIDE) * step);
        let site_around = |at| (step <= VILLAGES).then(|| self.site_around(at)).flatten();
        let samples: Vec<_> =
            middles.map(|at| self.sample(at, site_around(at).as_deref())).collect();

        let mut silhouettes = Silhouettes::default();
        let patches = (0..).zip(tile.patches()).map(|(index, at)| {
            let first = index + index / Tile::PATCHES;
            let around = [0, 1, SIDE, SIDE + 1].map(|next| &samples[(first + next) as usize]);
            let mut ground = self.ground_between(around, IVec2::ZERO);
            ground.slope *= f64::from(STEP) / f64::from(step);
            let (surface, _, is_fertile) =
                self.soils.of(&ground, &self.settings.biomes[ground.biome]);
            if ground.top < self.settings.sea_level {
                return (self.settings.sea_level, self.soils.water);
            }
            let is_wooded = step > SINGLE_TREES
                && is_fertile
                && ground.slope < STEEPEST
                && site_around(at).is_none_or(|site| !site.is_within(at, step));
            is_wooded
                .then(|| {
                    silhouettes.canopy(
                        self.dice.of("canopy").at(at),
                        &self.settings.biomes[ground.biome],
                        ground.top,
                        ground.patch,
                    )
                })
                .flatten()
                .unwrap_or((ground.top, surface))
        });
        let patches = patches.collect();
        Skyline { patches, boxes: self.far_boxes(tile, &mut silhouettes) }
    }

    fn far_boxes(&self, tile: Tile, silhouettes: &mut Silhouettes) -> Vec<(Area, Block)> {
        let (min, max, mut boxes) = (tile.corner(), tile.corner() + tile.side(), Vec::new());
        let least_width = if tile.step() <= TRUNKS { 1 } else { 2 };
        if tile.step() <= SINGLE_TREES {
            for scattered in
                self.scattered_within(min - self.scatter.reach, max + self.scatter.reach)
            {
                silhouettes.placed(scattered.stamp, least_width, &mut boxes);
            }
        }
        if tile.step() <= VILLAGES {
            let [first, last] =
                [min, max - 1].map(|at| at.div_euclid(IVec2::splat(self.settings.site_spacing)));
            let squares =
                (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| ivec2(x, z)));
            for site in squares.filter_map(|square| self.site(square)) {
                site.stamps(site.structure(&self.settings))
                    .for_each(|stamp| silhouettes.placed(stamp, 2, &mut boxes));
            }
        }
        boxes
    }
}
