//! The network of rivers and lakes.
//!
//! Each square of the world has a node, which drains to the neighbour that is most toward the sea.
//! A node with no such neighbour is a lake. So every river can be followed to a lake or the sea.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use crate::base::coords::square_ring;
use crate::source::landscape::memo::Memo;
use crate::source::landscape::noise::{Dice, blend};

const SQUARE: f64 = 272.0;
/// Distances are cut off here, where no valley reaches.
pub(super) const FAR: f64 = 150.0;
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// A river's half width at its spring. It is negative, so that the valley goes on a little, dry.
const SPRING: f64 = -2.0;
/// How many squares around one can matter to it.
const REACH: i32 = 4;

/// A stretch of river. A lake has no length.
#[derive(Clone, Copy)]
struct Reach {
    from: DVec2,
    to: DVec2,
    half_widths: [f64; 2],
}

impl Reach {
    #[inline]
    fn shore_from(&self, at: DVec2) -> f64 {
        let way = self.to - self.from;
        let along = ((at - self.from).dot(way) / way.length_squared().max(1.0)).clamp(0.0, 1.0);
        // A river soon has most of its width.
        let swell = (3.0 * along).min(1.0);
        at.distance(self.from + way * along)
            - blend(self.half_widths[0], self.half_widths[1], swell)
    }
}

pub(super) struct Rivers {
    dice: Dice,
    /// The share of the nodes with nothing upstream that have a spring.
    springs: f64,
    nearby: Memo<Arc<[Reach]>>,
}

impl Rivers {
    pub fn new(water_amount: f64, dice: Dice) -> Self {
        Self { dice, springs: (1.2 * water_amount).min(0.8), nearby: Memo::default() }
    }

    /// How far `at` is from a river's edge and from a lake's. `inland` says how far a place is from the
    /// sea's, and is negative in it.
    pub fn shores(&self, at: DVec2, inland: impl Fn(DVec2) -> f64) -> [f64; 2] {
        let square = (at / SQUARE).floor().as_ivec2();
        let mut shores = [FAR; 2];
        if self.springs > 0.0 {
            for reach in self.nearby.get(square, || self.reaches_near(square, &inland)).iter() {
                let shore = &mut shores[usize::from(reach.from == reach.to)];
                *shore = shore.min(reach.shore_from(at));
            }
        }
        shores
    }

    fn node(&self, square: IVec2) -> DVec2 {
        let mut dice = self.dice.at(square);
        (square.as_dvec2() + DVec2::from([(); 2].map(|()| 0.18 + 0.64 * dice.fraction()))) * SQUARE
    }

    fn reaches_near(&self, middle: IVec2, inland: impl Fn(DVec2) -> f64) -> Arc<[Reach]> {
        const SIDE: i32 = 2 * REACH + 1;
        let known: [f64; (SIDE * SIDE) as usize] = std::array::from_fn(|index| {
            inland(self.node(middle - REACH + IVec2::new(index as i32 % SIDE, index as i32 / SIDE)))
        });
        let inland = |square: IVec2| {
            let offset = square - middle + REACH;
            known.get((offset.x + offset.y * SIDE) as usize).copied().unwrap_or(f64::MAX)
        };
        let outlet = |square: IVec2| {
            let around = WAYS.into_iter().map(|way| square + way);
            let lowest = around.min_by(|&a, &b| inland(a).total_cmp(&inland(b)))?;
            // It goes on to where the sea is wide, so that it cannot end behind a sandbar.
            (inland(lowest) < inland(square) && inland(square) > -40.0).then_some(lowest)
        };
        let inlets =
            |square| WAYS.into_iter().filter(|&way| outlet(square + way) == Some(square)).count();

        let mut reaches = Vec::new();
        for square in (0..=REACH - 2).flat_map(square_ring).map(|offset| middle + offset) {
            let (mut dice, from) = (self.dice.of("kind").at(square), self.node(square));
            let (count, outlet) = (inlets(square), outlet(square));
            if count == 0 && dice.fraction() >= self.springs {
                continue;
            }
            let half_width = if count == 0 { SPRING } else { 3.5 + 1.5 * count as f64 };
            reaches.extend(outlet.map(|next| Reach {
                from,
                to: self.node(next),
                half_widths: [half_width, half_width.max(3.5) + 0.5],
            }));
            if outlet.is_none() || count > 0 && dice.fraction() < 0.3 {
                let half_widths = [22.0 + 30.0 * dice.fraction(); 2];
                reaches.push(Reach { from, to: from, half_widths });
            }
        }
        let center = (middle.as_dvec2() + 0.5) * SQUARE;
        reaches.into_iter().filter(|reach| reach.shore_from(center) < FAR + 0.75 * SQUARE).collect()
    }
}
