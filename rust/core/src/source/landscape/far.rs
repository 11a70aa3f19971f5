//! Trees and houses from afar.

use glam::Vec3Swizzles;
use rustc_hash::FxHashMap;

use super::noise::Dice;
use super::scatter::scattered;
use super::silhouette::silhouette;
use super::stamp::Stamp;
use super::{Biome, Habitat, Template};
use crate::base::coords::Area;
use crate::blocks::block::Block;

/// Up to these steps, each tree is in its own place, and villages have their houses.
pub(super) const SINGLE_TREES: i32 = 8;
pub(super) const VILLAGES: i32 = 16;
/// Up to this step, trees have trunks.
pub(super) const TRUNKS: i32 = 4;
/// From the side, crowns hide this many times the ground that they stand on.
const CROWDING: f64 = 2.4;

/// By the template's address.
#[derive(Default)]
pub(super) struct Silhouettes(FxHashMap<usize, Vec<(Area, Block)>>);

impl Silhouettes {
    fn of(&mut self, template: &Template) -> &[(Area, Block)] {
        self.0.entry(std::ptr::from_ref(template).addr()).or_insert_with(|| silhouette(template))
    }

    /// Adds the boxes of a template that are at least `least_width` wide.
    pub fn placed(&mut self, stamp: Stamp, least_width: i32, boxes: &mut Vec<(Area, Block)>) {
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

    /// The top of the trees on a patch, with the chance that they hide its ground.
    pub fn canopy(
        &mut self,
        mut dice: Dice,
        biome: &Biome,
        top: i32,
        patch: f64,
    ) -> Option<(i32, Block)> {
        let pick = dice.below(1 << 16);
        let crowns = scattered(biome, Habitat::Land).filter_map(|(structure, chance)| {
            let template = &structure.templates[pick % structure.templates.len()];
            let breadth = |area: &Area| (area.max - area.min).xz().element_product();
            let (crown, block) = *self.of(template).iter().max_by_key(|part| breadth(&part.0))?;
            let share =
                chance * f64::from(breadth(&crown)) / 16.0 * CROWDING * (1.0 + patch).max(0.3);
            (breadth(&crown) > 8)
                .then_some(((top + crown.max.y - template.depth - 1, block), share))
        });
        dice.choose(crowns)
    }
}
