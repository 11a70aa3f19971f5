//! Villages and the like: a middle, pieces along paths that lead to it, and level ground for all.

use std::sync::Arc;

use glam::{IVec2, IVec3, Vec3Swizzles, ivec3};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::noise::{Dice, STEP, ramp};
use super::stamp::Stamp;
use super::{Land, Placement, Structure};
use crate::base::coords::{Area, square_ring, turn_within};
use crate::source::PlacedStructure;

/// How far from its middle a site may reach, and how far beyond that the ground returns to its own
/// height. Together they keep a site well inside the smallest square.
const MAX_RADIUS: i32 = 72;
const SLOPE_WIDTH: i32 = 24;
const TRIES: usize = 6;
/// The most that the ground may differ in height across a site.
const MAX_UNEVENNESS: i32 = 7;
const MAX_CACHED: usize = 1024;

/// Finding a square's site takes dozens of samples, and every column of the square asks.
#[derive(Default)]
pub(super) struct SiteCache(Mutex<FxHashMap<IVec2, Option<Arc<Site>>>>);

/// A template by its number: among the structure's templates first, then among its pieces.
#[derive(Clone, Copy)]
struct Plot {
    template: usize,
    origin: IVec3,
    turns: u8,
}

pub(super) struct Site {
    id: i64,
    /// The biome's index, and the structure's within it.
    kind: (usize, usize),
    pub middle: IVec2,
    /// The lowest cell above the levelled ground.
    pub top: i32,
    radius: i32,
    plots: Vec<Plot>,
    /// The cells of the ground that are paved.
    pub paths: Vec<Area>,
}

impl Site {
    /// 1 where the ground is level, and 0 where it is left alone.
    pub fn levelling(&self, at: IVec2) -> f64 {
        // A cell's height comes from lattice points up to two steps further out.
        let level = f64::from(self.radius + 2 * STEP);
        ramp(level + f64::from(SLOPE_WIDTH), level, (at - self.middle).as_dvec2().length())
    }

    /// Whether `at` is within `margin` of a building or a path.
    pub fn is_within(&self, at: IVec2, margin: i32) -> bool {
        (at - self.middle).as_dvec2().length() < f64::from(self.radius + margin)
    }

    pub fn stamps<'a>(&self, structure: &'a Structure) -> impl Iterator<Item = Stamp<'a>> {
        self.plots.iter().filter_map(|plot| {
            Some(Stamp {
                template: structure.all_templates().nth(plot.template)?,
                origin: plot.origin,
                turns: plot.turns,
            })
        })
    }

    /// Lays the site out around (0, 0), with the ground's top at height 0.
    fn plan(structure: &Structure, kind: (usize, usize), mut dice: Dice) -> Self {
        let mut site = Self {
            id: dice.0 as i64,
            kind,
            middle: IVec2::ZERO,
            top: 0,
            radius: 0,
            plots: Vec::new(),
            paths: Vec::new(),
        };
        let template = dice.below(structure.templates.len());
        let center =
            Stamp::centered(&structure.templates[template], IVec3::ZERO, dice.below(4) as u8);
        site.plots.push(Plot { template, origin: center.origin, turns: center.turns });
        let square = center.area().min.xz().abs().max(center.area().max.xz()).max_element() + 2;
        if !structure.pieces.is_empty() && structure.piece_count > 0 {
            site.paths
                .push(Area::new(ivec3(-square, -1, -square), ivec3(square + 1, 0, square + 1)));
            let first = dice.below(structure.pieces.len());
            // How far along each side of each of the four roads is taken.
            let mut taken = [square + 1; 8];
            for number in 0..structure.piece_count as usize {
                let side = number * 5 % 8;
                site.add_piece(
                    structure,
                    (first + number) % structure.pieces.len(),
                    side,
                    &mut taken[side],
                    &mut dice,
                );
            }
        }
        site.radius = site
            .stamps(structure)
            .map(Stamp::area)
            .chain(site.paths.iter().copied())
            .map(reach)
            .max()
            .unwrap_or(0);
        site
    }

    /// Puts a piece beside a road, as near the middle as it fits. It is worked out for the road
    /// toward +x, with the piece on its +z side, and then turned.
    fn add_piece(
        &mut self,
        structure: &Structure,
        piece: usize,
        side: usize,
        taken: &mut i32,
        dice: &mut Dice,
    ) {
        let template = &structure.pieces[piece];
        let (size, setback) = (IVec3::from(template.size), 3 + dice.below(3) as i32);
        let (turns, direction) = ((side / 2) as u8, if side.is_multiple_of(2) { 1 } else { -1 });
        let turned = |from: IVec3, to: IVec3| {
            let [from, to] = [from, to].map(|corner| turn_within(corner, IVec3::ONE, turns));
            Area::new(from.min(to), from.max(to) + 1)
        };
        let door = template
            .markers()
            .find(|marker| marker.0 == "door")
            .map_or(size.x / 2, |marker| marker.1.0.x);
        for along in *taken + dice.below(3) as i32..MAX_RADIUS {
            let left = if direction > 0 { along } else { 1 - along - size.x };
            let corner = ivec3(left, -template.depth, setback);
            let area = turned(corner, corner + size - 1);
            if reach(area) > MAX_RADIUS {
                return;
            }
            if self
                .stamps(structure)
                .all(|stamp| stamp.area().grown(2).intersection(area).is_empty())
            {
                self.plots.push(Plot {
                    template: structure.templates.len() + piece,
                    origin: area.min,
                    turns,
                });
                self.paths.push(turned(ivec3(0, -1, -1), ivec3(left + door + direction, -1, 1)));
                self.paths
                    .push(turned(ivec3(left + door, -1, 0), ivec3(left + door, -1, setback + 1)));
                *taken = along + size.x + 2;
                return;
            }
        }
    }

    fn moved_to(mut self, middle: IVec2, top: i32) -> Self {
        let offset = ivec3(middle.x, top, middle.y);
        self.plots.iter_mut().for_each(|plot| plot.origin += offset);
        self.paths
            .iter_mut()
            .for_each(|path| *path = Area::new(path.min + offset, path.max + offset));
        Self { middle, top, ..self }
    }
}

/// How far the area's furthest corner is from (0, 0).
fn reach(area: Area) -> i32 {
    area.min.xz().abs().max(area.max.xz().abs()).as_dvec2().length() as i32 + 1
}

impl Land {
    pub(super) fn site_around(&self, at: IVec2) -> Option<Arc<Site>> {
        let site = self.site(at.div_euclid(IVec2::splat(self.settings.site_spacing)))?;
        // With room for the rest of the column that `at` is in.
        site.is_within(at, 2 * STEP + SLOPE_WIDTH + 24).then_some(site)
    }

    pub(super) fn site(&self, square: IVec2) -> Option<Arc<Site>> {
        if let Some(site) = self.sites.0.lock().get(&square) {
            return site.clone();
        }
        let site = self.find_site(square).map(Arc::new);
        let mut cache = self.sites.0.lock();
        if cache.len() >= MAX_CACHED {
            cache.clear();
        }
        cache.insert(square, site.clone());
        site
    }

    pub(super) fn structure_of(&self, site: &Site) -> &Structure {
        &self.settings.biomes[site.kind.0].structures[site.kind.1]
    }

    pub(super) fn describe_site(&self, site: &Site) -> PlacedStructure {
        let structure = self.structure_of(site);
        let around = ivec3(site.radius, 0, site.radius);
        let middle = ivec3(site.middle.x, site.top, site.middle.y);
        PlacedStructure {
            id: site.id,
            name: structure.name.clone(),
            area: site
                .stamps(structure)
                .map(Stamp::area)
                .fold(Area::new(middle - around, middle + around + 1), Area::union),
            markers: site.stamps(structure).flat_map(Stamp::markers).collect(),
        }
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
