//! Where villages and ruins stand. Each building has its own height, on land that is only eased.

use std::sync::Arc;

use glam::{IVec2, Vec3Swizzles};

use super::survey::Survey;
use super::{Form, Land};
use crate::base::coords::{Area, square_ring};
use crate::source::landscape::Placement;
use crate::source::landscape::layout::{MAX_RADIUS, SLOPE_WIDTH, Site};
use crate::source::landscape::noise::{Dice, STEP};

const TRIES: usize = 8;
/// The most that the land may differ in height across a site.
const MAX_UNEVENNESS: i32 = 16;
/// How far beyond its radius a site changes the land, with room for the rest of a column.
const INFLUENCE: i32 = 2 * STEP + SLOPE_WIDTH + 24;
/// How far from the origin the middle of the first village may be.
const HOME_REACH: i32 = 180;
/// The least distance from a building or a path to the water.
const DRY_MARGIN: f64 = 7.0;

impl Land {
    pub(super) fn site_around(&self, at: IVec2) -> Option<Arc<Site>> {
        let is_near = |site: &Arc<Site>| site.is_within(at, INFLUENCE);
        let is_near_home = at.as_dvec2().length() < f64::from(HOME_REACH + MAX_RADIUS + INFLUENCE);
        let home = is_near_home.then(|| self.home()).flatten().filter(is_near);
        home.or_else(|| {
            self.site(at.div_euclid(IVec2::splat(self.settings.site_spacing))).filter(is_near)
        })
    }

    pub(super) fn site(&self, square: IVec2) -> Option<Arc<Site>> {
        self.sites.get(square, || self.find_site(square))
    }

    /// The first biome's first site, on the best ground near the origin.
    pub(super) fn home(&self) -> Option<Arc<Site>> {
        self.home.get_or_init(|| self.find_home()).clone()
    }

    fn find_home(&self) -> Option<Arc<Site>> {
        let mut kinds = self.settings.biomes[0].structures.iter().enumerate();
        let (index, structure) = kinds
            .find(|(_, kind)| kind.placement == Placement::Site && kind.frequency > 0.0)
            .filter(|_| matches!(self.form, Form::Relief(_)))?;
        let plan = || Site::plan(structure, (0, index), self.dice.of("home"));
        let (mut survey, radius) = (Survey::bare(self), plan().radius);
        let mut places: Vec<_> = (3..=HOME_REACH / 24)
            .flat_map(square_ring)
            .map(|step| step * 24)
            .filter(|at| (radius + 36..HOME_REACH).contains(&(at.as_dvec2().length() as i32)))
            .filter_map(|at| {
                let ground = survey.ground(at);
                (ground.shore > f64::from(radius) * 0.6).then(|| {
                    let (top, unevenness) = self.level_of(&mut survey, at, radius);
                    let misfit = unevenness + (at.as_dvec2().length() / 9.0) as i32;
                    (misfit + if ground.biome == 0 { 0 } else { 12 }, at.to_array(), top)
                })
            })
            .collect();
        places.sort_unstable();
        places
            .into_iter()
            .find_map(|(_, at, top)| self.settled(&mut survey, || plan().moved_to(at.into(), top)))
    }

    fn find_site(&self, square: IVec2) -> Option<Arc<Site>> {
        self.settings.structures().find(|kind| kind.placement == Placement::Site)?;
        let (spacing, margin) = (self.settings.site_spacing, MAX_RADIUS + SLOPE_WIDTH + 6 * STEP);
        let (mut dice, mut survey) = (self.dice.of("sites").at(square), Survey::bare(self));
        let roll: Dice = dice.of("kind");
        (0..TRIES).find_map(|_| {
            let offset = [(); 2].map(|()| dice.below((spacing - 2 * margin) as usize) as i32);
            let middle = square * spacing + margin + IVec2::from(offset);
            let ground = Some(survey.ground(middle)).filter(|ground| ground.shore > DRY_MARGIN)?;
            let kinds = self.settings.biomes[ground.biome].structures.iter().enumerate();
            let sites = kinds.filter(|kind| kind.1.placement == Placement::Site);
            let (index, structure) = { roll }.choose(sites.map(|kind| (kind, kind.1.frequency)))?;
            let plan = || Site::plan(structure, (ground.biome, index), roll.at(middle));
            let radius = plan().radius;
            let (top, unevenness) = self.level_of(&mut survey, middle, radius);
            let gap = middle.as_dvec2().length() as i32 - radius - INFLUENCE;
            let is_crowded = gap < 0
                || gap < HOME_REACH + MAX_RADIUS + INFLUENCE
                    && self
                        .home()
                        .is_some_and(|home| home.is_within(middle, radius + 2 * INFLUENCE));
            (unevenness <= MAX_UNEVENNESS && !is_crowded)
                .then(|| self.settled(&mut survey, || plan().moved_to(middle, top)))?
        })
    }

    /// The middling height of the land within `radius`, and how much its heights differ.
    fn level_of(&self, survey: &mut Survey, middle: IVec2, radius: i32) -> (i32, i32) {
        let rim = square_ring(1)
            .map(|way| middle + way * if way.x * way.y == 0 { radius } else { radius * 7 / 10 });
        let mut tops: Vec<_> =
            rim.chain([middle]).map(|at| survey.far_ground(at, true).top()).collect();
        tops.sort_unstable();
        (tops[4].max(self.sea_level + 2), tops[8] - tops[0])
    }

    /// The site with each building at the height of its door, unless any of it would be near water,
    /// or a path too steep to walk.
    fn settled(&self, bare: &mut Survey, plan: impl Fn() -> Site) -> Option<Arc<Site>> {
        let mut site = plan();
        let stamps: Vec<_> = site.stamps(site.structure(&self.settings)).collect();
        let areas = stamps.iter().map(|stamp| stamp.area()).chain(site.paths.iter().copied());
        if areas.flat_map(spread_over).any(|at| bare.far_ground(at, true).shore < DRY_MARGIN) {
            return None;
        }
        let mut eased = Survey::of_plan(self, Arc::new(plan()), false);
        let tops = stamps.iter().map(|stamp| {
            let door = stamp.markers().find(|marker| marker.0 == "door");
            let at = door.map_or(stamp.area().center(), |marker| marker.1).0.xz();
            eased.ground(at).foot.max(self.sea_level + 1)
        });
        site.settle(&tops.collect::<Vec<_>>());
        let site = Arc::new(site);
        let mut built = Survey::of_plan(self, site.clone(), true);
        let is_gentle = site.paths.iter().flat_map(|path| path.points()).all(|cell| {
            let [here, east, south] =
                [IVec2::ZERO, IVec2::X, IVec2::Y].map(|way| built.ground(cell.xz() + way).foot);
            here.abs_diff(east).max(here.abs_diff(south)) <= 1
        });
        is_gentle.then_some(site)
    }
}

/// The area's corners, and places at most 8 apart between them.
pub(super) fn spread_over(area: Area) -> impl Iterator<Item = IVec2> {
    let along = |from: i32, to: i32| (from..to - 1).step_by(8).chain([to - 1]);
    along(area.min.z, area.max.z)
        .flat_map(move |z| along(area.min.x, area.max.x).map(move |x| IVec2::new(x, z)))
}
