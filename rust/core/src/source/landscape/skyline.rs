//! The landscape from afar: a sample of the relief for each patch, and boxes for what stands on it.

use glam::{IVec2, Vec3Swizzles, ivec2};
use rustc_hash::FxHashMap;

use super::noise::STEP;
use super::relief::Ground;
use super::scatter::{STEEPEST, scattered};
use super::silhouette::silhouette;
use super::stamp::Stamp;
use super::{Land, Template};
use crate::base::coords::Area;
use crate::blocks::block::Block;
use crate::source::{Skyline, Tile};

/// Up to these steps, each tree is in its own place, and villages have their houses.
const SINGLE_TREES: i32 = 8;
const VILLAGES: i32 = 16;
/// Up to this step, trees have trunks.
const TRUNKS: i32 = 4;
/// From the side, crowns hide this many times the ground that they stand on.
const CROWDING: f64 = 2.4;

/// By the template's address.
#[derive(Default)]
struct Silhouettes(FxHashMap<usize, Vec<(Area, Block)>>);

impl Silhouettes {
    fn of(&mut self, template: &Template) -> &[(Area, Block)] {
        self.0.entry(std::ptr::from_ref(template).addr()).or_insert_with(|| silhouette(template))
    }

    fn placed(&mut self, stamp: Stamp, least_width: i32, boxes: &mut Vec<(Area, Block)>) {
        let wide = self
            .of(stamp.template)
            .iter()
            .filter(|(area, _)| (area.max - area.min).xz().min_element() >= least_width);
        let mut floor = stamp.template.depth;
        for &(Area { min, max }, block) in wide {
            // Where a trunk was left out, the crown comes down over most of the gap.
            let [a, b] =
                [min.with_y((min.y + 2 * floor) / 3), max - 1].map(|cell| stamp.place(cell));
            boxes.push((Area::new(a.min(b), a.max(b) + 1), block));
            floor = max.y;
        }
    }
}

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
                .then(|| self.canopy(at, &ground, &mut silhouettes))
                .flatten()
                .unwrap_or((ground.top, surface))
        });
        let patches = patches.collect();
        Skyline { patches, boxes: self.far_boxes(tile, &mut silhouettes) }
    }

    /// The top of the trees on a patch, with the chance that they hide its ground.
    fn canopy(
        &self,
        at: IVec2,
        ground: &Ground,
        silhouettes: &mut Silhouettes,
    ) -> Option<(i32, Block)> {
        let mut dice = self.dice.of("canopy").at(at);
        let pick = dice.below(1 << 16);
        let crowns =
            scattered(&self.settings.biomes[ground.biome]).filter_map(|(structure, chance)| {
                let template = &structure.templates[pick % structure.templates.len()];
                let breadth = |area: &Area| (area.max - area.min).xz().element_product();
                let (crown, block) =
                    *silhouettes.of(template).iter().max_by_key(|part| breadth(&part.0))?;
                let share = chance * f64::from(breadth(&crown)) / 16.0
                    * CROWDING
                    * (1.0 + ground.patch).max(0.3);
                (breadth(&crown) > 8)
                    .then_some(((ground.top + crown.max.y - template.depth - 1, block), share))
            });
        dice.choose(crowns)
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
                site.stamps(self.structure_of(&site))
                    .for_each(|stamp| silhouettes.placed(stamp, 2, &mut boxes));
            }
        }
        boxes
    }
}
