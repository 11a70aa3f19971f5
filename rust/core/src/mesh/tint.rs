//! Tints vertices by the biome that they lie in.
//!
//! Tints are worked out on a lattice, and blend between its points. No face crosses a line of the lattice,
//! so neighbouring faces agree along their edges however they were merged.

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles, ivec2};
use rustc_hash::FxHashMap;

use super::Surface;
use crate::base::coords::{Cell, EDGE};
use crate::blocks::appearance::Appearances;
use crate::blocks::registry::Registry;
use crate::source::Generator;

/// A point of the finest lattice takes the mean of nine places this far apart.
const SPREAD: i32 = 8;

pub(crate) struct Tinter<'a> {
    generator: &'a dyn Generator,
    appearances: &'a Appearances,
    spacing: i32,
    biomes: FxHashMap<IVec2, Option<&'a str>>,
    /// By the point of the lattice and the number of the tints.
    points: FxHashMap<(IVec2, u16), Vec3>,
}

impl<'a> Tinter<'a> {
    /// `step` is the side of the smallest faces.
    pub fn new(generator: &'a dyn Generator, registry: &'a Registry, step: i32) -> Self {
        let (appearances, spacing) = (registry.biome_tints(), Self::spacing(step));
        Self {
            generator,
            appearances,
            spacing,
            biomes: FxHashMap::default(),
            points: FxHashMap::default(),
        }
    }

    /// How far apart the points of the lattice are.
    pub fn spacing(step: i32) -> i32 {
        step.max(EDGE)
    }

    /// `origin` is the cell that the vertices count from.
    pub fn tint(&mut self, surface: &mut Surface, origin: IVec3) {
        if !self.appearances.has_biome_tints() {
            return;
        }
        let mut last = None;
        for (index, vertex) in surface.vertices.iter().enumerate() {
            let Some(tints) = self.appearances.tint_number((vertex.packed >> 17) as u16) else {
                continue;
            };
            let within = origin.xz().rem_euclid(IVec2::splat(self.spacing));
            let place = (vertex.position.xz() + within.as_vec2()) / self.spacing as f32;
            let holds = |&(square, own, _): &(Vec2, u16, _)| {
                own == tints && place.clamp(square, square + 1.0) == place
            };
            let (square, _, [a, b, c, d]) = *last.insert(last.filter(holds).unwrap_or_else(|| {
                let first = origin.xz() - within + place.floor().as_ivec2() * self.spacing;
                let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
                    .map(|(x, z)| first + ivec2(x, z) * self.spacing);
                (place.floor(), tints, corners.map(|point| self.at(point, tints)))
            }));
            let Vec2 { x, y } = place - square;
            let tint = a.lerp(b, x).lerp(c.lerp(d, x), y).round().as_u8vec3().to_array();
            if tint != [255; 3] {
                surface.extras.resize(surface.vertices.len(), Default::default());
                surface.extras[index].set_tint(tint);
            }
        }
    }

    fn at(&mut self, point: IVec2, tints: u16) -> Vec3 {
        let Self { generator, appearances, spacing, biomes, points } = self;
        *points.entry((point, tints)).or_insert_with(|| {
            let reach = i32::from(*spacing == EDGE);
            let around = (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| ivec2(x, z)));
            let colors = around.map(|offset| {
                let at = point + offset * SPREAD;
                let biome = *biomes
                    .entry(at)
                    .or_insert_with(|| generator.land_biome(Cell::new(at.x, 0, at.y)));
                Vec3::from(appearances.tint_in(tints, biome).map(f32::from))
            });
            colors.sum::<Vec3>() / (2 * reach + 1).pow(2) as f32
        })
    }
}
