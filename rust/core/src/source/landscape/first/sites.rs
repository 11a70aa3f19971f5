//! Where villages and the like stand.

use std::sync::Arc;

use glam::IVec2;

use super::Land;
use crate::base::coords::square_ring;
use crate::source::landscape::Placement;
use crate::source::landscape::layout::{MAX_RADIUS, SLOPE_WIDTH, Site};
use crate::source::landscape::noise::STEP;

const TRIES: usize = 6;
/// The most that the ground may differ in height across a site.
const MAX_UNEVENNESS: i32 = 7;

impl Land {
    pub(super) fn site_around(&self, at: IVec2) -> Option<Arc<Site>> {
        let site = self.site(at.div_euclid(IVec2::splat(self.settings.site_spacing)))?;
        // With room for the rest of the column that `at` is in.
        site.is_within(at, 2 * STEP + SLOPE_WIDTH + 24).then_some(site)
    }

    pub(super) fn site(&self, square: IVec2) -> Option<Arc<Site>> {
        self.sites.get(square, || self.find_site(square).map(Arc::new))
    }

    fn find_site(&self, square: IVec2) -> Option<Site> {
        let (spacing, margin) = (self.settings.site_spacing, MAX_RADIUS + SLOPE_WIDTH + 6 * STEP);
        let mut dice = self.dice.of("sites").at(square);
        let roll = dice.of("kind");
        (0..TRIES).find_map(|_| {
            let middle = square * spacing
                + margin
                + IVec2::from([(); 2].map(|()| dice.below((spacing - 2 * margin) as usize) as i32));
            let ground = self.ground_beside(middle, None);
            let kinds = self.settings.biomes[ground.biome].structures.iter().enumerate();
            let kinds = kinds
                .filter(|kind| kind.1.placement == Placement::Site)
                .map(|kind| (kind, kind.1.frequency));
            let (index, structure) = { roll }.choose(kinds)?;
            let site = Site::plan(structure, (ground.biome, index), roll.at(middle));
            let rim = square_ring(1).map(|way| {
                middle + way * if way.x * way.y == 0 { site.radius } else { site.radius * 7 / 10 }
            });
            let mut tops: Vec<_> =
                rim.map(|at| self.ground_beside(at, None).top).chain([ground.top]).collect();
            tops.sort_unstable();
            let is_fit = tops[0] > self.settings.sea_level
                && tops[8] - tops[0] <= MAX_UNEVENNESS
                && !site.is_within(-middle, SLOPE_WIDTH + 24);
            is_fit.then(|| site.moved_to(middle, tops[4].max(self.settings.sea_level + 3)))
        })
    }
}
