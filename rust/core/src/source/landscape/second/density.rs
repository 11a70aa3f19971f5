//! Rock wherever a 3D noise passes the threshold that a curve sets for that height.

use std::ops::Range;

use glam::{IVec2, ivec2, ivec3};
use rustc_hash::FxHashMap;

use super::ground::{Ground, NO_GROUND};
use crate::source::landscape::NoiseShape;
use crate::source::landscape::noise_source::Sampler;

/// The noise at the heights of the lattice, by x and z.
pub(super) type Plumbs = FxHashMap<IVec2, Box<[f32]>>;

pub(super) struct Density {
    sampler: Sampler,
    spacing: i32,
    /// Those at which the noise matters, from a height of the lattice up.
    heights: Range<i32>,
    /// For each height from `floor` up to the greatest. The noise must be above it.
    thresholds: Vec<f32>,
    floor: i32,
    /// Whether the rock goes on under `floor`.
    has_bedrock: bool,
}

impl Density {
    pub fn new(shape: &NoiseShape, sampler: Sampler) -> Self {
        let (floor, span) = (shape.min_height, shape.max_height - shape.min_height);
        let threshold = |y: i32| match shape.curve_at(f64::from(y) / f64::from(span.max(1))) {
            1.0.. => f32::NEG_INFINITY,
            ..=0.0 => f32::INFINITY,
            share => (1.0 - 2.0 * share) as f32,
        };
        let thresholds: Vec<_> = (0..span).map(threshold).collect();
        let [first, last] = [
            thresholds.iter().position(|threshold| threshold.is_finite()),
            thresholds.iter().rposition(|threshold| threshold.is_finite()).map(|last| last + 1),
        ]
        .map(|index| floor + index.unwrap_or(0) as i32);
        let (spacing, has_bedrock) = (shape.sample_spacing, threshold(0) < 0.0);
        Self { sampler, spacing, heights: first & -spacing..last, thresholds, floor, has_bedrock }
    }

    pub fn ground(&self, at: IVec2, plumbs: &mut Plumbs) -> Ground {
        let (corner, offset) = (at & -self.spacing, at & (self.spacing - 1));
        // On a line of the lattice, the samples beyond it have no weight.
        let corners = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)]
            .map(|step| corner + step * offset.signum() * self.spacing);
        for corner in corners {
            plumbs.entry(corner).or_insert_with(|| self.plumb(corner));
        }
        let ([a, b, c, d], along) =
            (corners.map(|corner| &plumbs[&corner]), offset.as_vec2() / self.spacing as f32);
        let level = |index: usize| {
            mix(mix(a[index], b[index], along.x), mix(c[index], d[index], along.x), along.y)
        };

        let mut ground = Ground::plain(if self.has_bedrock { self.floor } else { NO_GROUND });
        let (shift, mut known) = (self.spacing.trailing_zeros(), (usize::MAX, [0.0; 2]));
        for (y, &threshold) in (self.floor..).zip(&self.thresholds) {
            let mut noise = 0.0;
            if threshold.is_finite() {
                let above = y - self.heights.start;
                let index = (above >> shift) as usize;
                if known.0 != index {
                    known = (index, [level(index), level(index + 1)]);
                }
                let up = (above & (self.spacing - 1)) as f32 / self.spacing as f32;
                noise = mix(known.1[0], known.1[1], up);
            }
            if noise > threshold {
                ground.stack(y);
            }
        }
        ground
    }

    /// The lowest height that is always air.
    pub fn ceiling(&self) -> i32 {
        self.floor + self.thresholds.len() as i32
    }

    /// The nearest point of the lattice, where the ground costs a quarter as much.
    pub fn snapped(&self, at: IVec2) -> IVec2 {
        at & -self.spacing
    }

    fn plumb(&self, at: IVec2) -> Box<[f32]> {
        let heights =
            (self.heights.start..self.heights.end + self.spacing).step_by(self.spacing as usize);
        heights.map(|y| self.sampler.deep(ivec3(at.x, y, at.y))).collect()
    }
}

#[inline]
fn mix(from: f32, to: f32, along: f32) -> f32 {
    from + (to - from) * along
}
