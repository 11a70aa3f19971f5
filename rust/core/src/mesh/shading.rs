//! The light and the occlusion on the faces of a block that does not merge.

use glam::{Vec2, Vec3A};

use super::padded::Padded;
use super::smooth_light::PaddedLight;
use super::{Rules, occlusion};
use crate::base::coords::Face;
use crate::blocks::form::Panel;

/// What one vertex has of both.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shade {
    pub occlusion: u8,
    /// Sky light and block light, as [`PaddedLight`] gives them.
    pub light: u16,
    /// Red, green and blue light, likewise.
    pub colors: u32,
}

/// The shades at the corners of a whole side of a cell.
#[derive(Clone, Copy)]
enum Side {
    Even(Shade),
    /// The occlusion, the sky light and the block light of each; and the colours, if it has any.
    Uneven([Vec3A; 4], Option<[Vec3A; 4]>),
}

pub(super) struct CellShading<'a> {
    pub index: usize,
    pub padded: &'a Padded,
    pub rules: Rules<'a>,
    light: &'a PaddedLight,
    /// The last that was worked out, for its face and whether it is on the cell's side. Panels come in that order.
    last: Option<((Face, bool), Side)>,
}

impl<'a> CellShading<'a> {
    pub fn new(index: usize, padded: &'a Padded, light: &'a PaddedLight, rules: Rules<'a>) -> Self {
        Self { index, padded, rules, light, last: None }
    }

    /// The same for the whole block.
    pub fn flat(&self) -> Shade {
        self.flat_at(self.index)
    }

    /// At each corner, blended from those that a cube's face would have.
    #[inline]
    pub fn of_panel(&mut self, panel: Panel) -> [Shade; 4] {
        if panel.is_above() {
            // The cells around that one may lie outside the rim.
            let above = Padded::beside(self.index, Face::PosY);
            return [self.flat_at(if self.light.has_light(above) { above } else { self.index }); 4];
        }
        let key = (panel.face, panel.is_on_side());
        let side =
            self.last.filter(|last| last.0 == key).map_or_else(|| self.side(key), |last| last.1);
        self.last = Some((key, side));
        let (plain, colors) = match side {
            Side::Even(shade) => return [shade; 4],
            Side::Uneven(plain, colors) => (plain, colors),
        };
        Face::CORNERS.map(|[along_u, along_v]| {
            let place =
                Vec2::new(panel.rect[usize::from(along_u)].x, panel.rect[usize::from(along_v)].y);
            let blend = |[a, b, c, d]: [Vec3A; 4]| {
                let (low, high) = (a + (b - a) * place.x, d + (c - d) * place.x);
                (low + (high - low) * place.y).as_uvec3()
            };
            let (plain, colors) = (blend(plain), colors.map(blend).unwrap_or_default());
            Shade {
                occlusion: plain.x as u8,
                light: (plain.y | plain.z << 6) as u16,
                colors: colors.x | colors.y << 6 | colors.z << 12,
            }
        })
    }

    /// At the corners of a side of a liquid's cell, which may lie under a ceiling that it does not reach.
    pub fn of_liquid(&self, face: Face) -> [Shade; 4] {
        let is_open = self.light.has_light(Padded::beside(self.index, face));
        self.shades((face, is_open))
    }

    fn flat_at(&self, index: usize) -> Shade {
        Shade {
            occlusion: 0,
            light: self.light.of_cell(index),
            colors: self.light.colors_of_cell(index),
        }
    }

    #[inline]
    fn shades(&self, (face, is_outer): (Face, bool)) -> [Shade; 4] {
        let Self { index, padded, light, rules, .. } = *self;
        let (ahead, ring) = (Padded::beside(index, face), occlusion::ring(face));
        let front = if !is_outer && light.has_light(index) { index } else { ahead };
        let occlusion =
            occlusion::of_face(padded, if is_outer { ahead } else { index }, &ring, rules);
        let (levels, colors) = match is_outer || light.has_light(front) {
            true => (light.of_face(front, &ring), light.colors_of_face(front, &ring)),
            false => ([light.of_cell(index); 4], [light.colors_of_cell(index); 4]),
        };
        std::array::from_fn(|corner| Shade {
            occlusion: occlusion >> (2 * corner) & 3,
            light: levels[corner],
            colors: colors[corner],
        })
    }

    fn side(&self, key: (Face, bool)) -> Side {
        let shades = self.shades(key);
        let colors = shades.map(|own| own.colors);
        if shades == [shades[0]; 4] {
            return Side::Even(shades[0]);
        }
        let vector = |parts: [u32; 3]| Vec3A::from_array(parts.map(|part| (part & 63) as f32));
        Side::Uneven(
            shades.map(|own| {
                vector([own.occlusion.into(), own.light.into(), (own.light >> 6).into()])
            }),
            (colors != [0; 4]).then(|| colors.map(|own| vector([own, own >> 6, own >> 12]))),
        )
    }
}
