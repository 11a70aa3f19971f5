//! The footings on blocks that can be climbed.

use glam::IVec2;

use super::{Footing, Ground, SLACK};
use crate::base::coords::Cell;

impl Ground<'_> {
    /// The places that a ladder gives next to a footing: above it, below it and beside it.
    pub fn climbs(&mut self, from: Footing, sides: [IVec2; 4]) -> Vec<Footing> {
        if !(self.needs.path_rules && self.walker.climbs) {
            return Vec::new();
        }
        let (Footing { column, height, .. }, tall) = (from, self.walker.height);
        let [above, below] = [(height + SLACK).floor() + 1.0, (height - SLACK).ceil() - 1.0];
        let mut places = Vec::new();
        if self.is_climbable(column, above - 1.0)
            && self.is_clear(column, IVec2::ZERO, [height, above + tall])
        {
            places.extend(self.hold(column, above));
        }
        if self.is_climbable(column, below) || self.is_climbable(column, height.floor()) {
            let lower = self
                .highest(column, height - 2.0 * SLACK, below)
                .or_else(|| self.hold(column, below));
            places.extend(
                lower.filter(|lower| {
                    self.is_clear(column, IVec2::ZERO, [lower.height, height + tall])
                }),
            );
        }
        for side in sides {
            let level =
                self.hold(column + side, height.round()).filter(|next| next.height == height);
            places.extend(level.filter(|_| self.is_clear_across(from, side)));
        }
        places
    }

    /// The place at a whole height on a ladder, or on top of it.
    pub(super) fn hold(&mut self, column: IVec2, height: f32) -> Option<Footing> {
        let is_held = self.needs.path_rules
            && self.walker.climbs
            && (self.is_climbable(column, height) || self.is_climbable(column, height - 1.0))
            && self.is_clear(column, IVec2::ZERO, [height, height + self.walker.height]);
        is_held.then_some(Footing { column, height, is_wet: false, is_afloat: false })
    }

    fn is_climbable(&mut self, column: IVec2, y: f32) -> bool {
        let block = self.terrain.block(Cell::new(column.x, y as i32, column.y));
        self.terrain.registry.type_of(block).traits.is_climbable
    }
}
