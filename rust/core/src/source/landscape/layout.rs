//! How a village or the like is laid out: a middle, and pieces along paths that lead to it.

use glam::{IVec2, IVec3, Vec3Swizzles, ivec3};

use super::noise::{Dice, STEP, ramp};
use super::stamp::Stamp;
use super::{Landscape, Structure};
use crate::base::coords::{Area, turn_within};
use crate::source::PlacedStructure;

/// How far from its middle a site may reach, and how far beyond that the ground returns to its own
/// height. Together they keep a site well inside the smallest square.
pub(super) const MAX_RADIUS: i32 = 72;
pub(super) const SLOPE_WIDTH: i32 = 24;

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
    pub radius: i32,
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

    /// Whether `at` is within `margin` of the circle that holds its buildings and paths.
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

    /// Whether `at` is within `margin` of a building or a path.
    pub fn covers(&self, settings: &Landscape, at: IVec2, margin: i32) -> bool {
        let areas = self.stamps(self.structure(settings)).map(Stamp::area);
        let mut areas = areas.chain(self.paths.iter().copied()).map(|area| area.grown(margin));
        areas.any(|area| at.cmpge(area.min.xz()).all() && at.cmplt(area.max.xz()).all())
    }

    pub fn structure<'a>(&self, settings: &'a Landscape) -> &'a Structure {
        &settings.biomes[self.kind.0].structures[self.kind.1]
    }

    pub fn describe(&self, settings: &Landscape) -> PlacedStructure {
        let structure = self.structure(settings);
        let around = ivec3(self.radius, 0, self.radius);
        let middle = ivec3(self.middle.x, self.top, self.middle.y);
        PlacedStructure {
            id: self.id,
            name: structure.name.clone(),
            area: self
                .stamps(structure)
                .map(Stamp::area)
                .fold(Area::new(middle - around, middle + around + 1), Area::union),
            markers: self.stamps(structure).flat_map(Stamp::markers).collect(),
        }
    }

    /// Moves each of [`Self::stamps`] up or down, so that it stands on ground with that top.
    pub fn settle(&mut self, tops: &[i32]) {
        self.plots.iter_mut().zip(tops).for_each(|(plot, top)| plot.origin.y += top - self.top);
    }

    /// Lays the site out around (0, 0), with the ground's top at height 0.
    pub fn plan(structure: &Structure, kind: (usize, usize), mut dice: Dice) -> Self {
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

    pub fn moved_to(mut self, middle: IVec2, top: i32) -> Self {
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
