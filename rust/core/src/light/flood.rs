//! Spreads one kind of light through a field, and takes it back.

use super::field::{Bits, COLOR_SHIFTS, DOWN, Field, Point, STEPS, absorption, emission};

/// One of the levels that a cell has. None depends on another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Sky,
    Block,
    /// Red, green or blue.
    Color(usize),
}

impl Lane {
    pub const PLAIN: [Self; 2] = [Self::Sky, Self::Block];
    pub const COLORED: [Self; 3] = [Self::Color(0), Self::Color(1), Self::Color(2)];

    #[inline]
    fn shift(self) -> u32 {
        match self {
            Self::Sky => 0,
            Self::Block => 4,
            Self::Color(color) => COLOR_SHIFTS[color % 3],
        }
    }
}

#[derive(Default)]
pub(super) struct Flood {
    /// The points whose light has yet to spread, by level. Taking the brightest first visits each
    /// cell once.
    pub spreading: [Vec<Point>; 16],
    /// Points that were darkened, with the level that they had.
    darkened: Vec<(Point, u16)>,
}

/// The level that a step from `level` brings into a cell.
#[inline]
pub(super) fn arriving(lane: Lane, level: u16, step: Point, into: Bits) -> u16 {
    let falls_freely = lane == Lane::Sky && level == 15 && step == DOWN;
    level.saturating_sub(absorption(into).max(u16::from(!falls_freely)))
}

#[inline]
fn level_of(lane: Lane, bits: Bits) -> u16 {
    bits >> lane.shift() & 15
}

#[inline]
pub(super) fn set_level(lane: Lane, bits: &mut Bits, level: u16) {
    let shift = lane.shift();
    *bits = *bits & !(15 << shift) | level << shift;
}

impl Flood {
    /// Gives a cell the light that it has of its own, or straight from the sky.
    pub fn kindle(&mut self, field: &mut Field, lane: Lane, point: Point) {
        let own = match lane {
            Lane::Sky if field.is_top(point) => arriving(lane, 15, DOWN, *field.at(point)),
            Lane::Sky => 0,
            Lane::Block => emission(*field.at(point)),
            Lane::Color(color) => field.colors_given(point)[color].into(),
        };
        let bits = field.at(point);
        if own > level_of(lane, *bits) {
            set_level(lane, bits, own);
            self.spreading[own as usize].push(point);
        }
    }

    /// Spreads until done, passing over light that `matters` says cannot. Returns the cells visited.
    #[inline]
    pub fn spread(
        &mut self,
        field: &mut Field,
        lane: Lane,
        matters: impl Fn(Point, u16) -> bool,
    ) -> usize {
        let mut visited = 0;
        for level in (1..16).rev() {
            while let Some(point) = self.spreading[level as usize].pop() {
                if !matters(point, level) || level_of(lane, *field.at(point)) != level {
                    continue;
                }
                visited += 1;
                for step in STEPS {
                    let next = point.wrapping_add(step);
                    let bits = field.at(next);
                    let new = arriving(lane, level, step, *bits);
                    if new > level_of(lane, *bits) {
                        set_level(lane, bits, new);
                        self.spreading[new as usize].push(next);
                    }
                }
            }
        }
        visited
    }

    /// The same for the three colours at once. A point waits at the level of its brightest colour that has yet
    /// to spread, so most are visited once for each lamp that reaches them.
    #[inline]
    pub fn spread_colors(
        &mut self,
        field: &mut Field,
        matters: impl Fn(Point, u16) -> bool,
    ) -> usize {
        let mut visited = 0;
        for level in (2..16).rev() {
            while let Some(point) = self.spreading[usize::from(level)].pop() {
                if !matters(point, level) {
                    continue;
                }
                visited += 1;
                let own = *field.at(point);
                let own = Lane::COLORED.map(|lane| level_of(lane, own));
                for step in STEPS {
                    let next = point.wrapping_add(step);
                    let bits = field.at(next);
                    let (cost, mut brightest) = (absorption(*bits).max(1), 0);
                    for (lane, own) in Lane::COLORED.into_iter().zip(own) {
                        let (old, new) = (level_of(lane, *bits), own.saturating_sub(cost));
                        brightest = brightest.max(if new > old { new } else { 0 });
                        set_level(lane, bits, old.max(new));
                    }
                    if brightest > 1 {
                        self.spreading[usize::from(brightest.min(level))].push(next);
                    }
                }
            }
        }
        self.spreading[1].clear();
        visited
    }

    /// Takes away all light that may have come through `points`, and queues what borders on it.
    pub fn darken(&mut self, field: &mut Field, lane: Lane, points: &[Point]) -> usize {
        self.darkened.clear();
        for &point in points {
            let bits = field.at(point);
            self.darkened.push((point, level_of(lane, *bits)));
            set_level(lane, bits, 0);
        }
        let mut next_index = 0;
        while let Some(&(point, old)) = self.darkened.get(next_index) {
            next_index += 1;
            for step in STEPS {
                let next = point.wrapping_add(step);
                let bits = field.at(next);
                match level_of(lane, *bits) {
                    0 => {}
                    level if level <= arriving(lane, old, step, *bits) => {
                        set_level(lane, bits, 0);
                        self.darkened.push((next, level));
                    }
                    level => self.spreading[level as usize].push(next),
                }
            }
        }
        for index in 0..next_index {
            self.kindle(field, lane, self.darkened[index].0);
        }
        next_index
    }
}
