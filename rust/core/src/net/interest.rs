//! Which columns a client is sent. Both sides work them out alike from a few numbers.

use glam::{DVec3, IVec2, Vec3Swizzles};

use super::Fault;
use super::message::bad;
use crate::base::coords::{ColumnPos, EDGE, RegionPos};
use crate::base::disc::{Disc, STEP};
use crate::base::limits::{MAX_COORDINATE, MAX_DISTANCE};

/// The most observers of one peer that count.
pub(super) const MAX_OBSERVERS: usize = 8;
/// Sent beyond an observer's distance: two chunks on a diagonal, for the light on the last faces, and room
/// for the two sides to place the observer differently.
const MARGIN: i32 = 72;
/// How much further a column is kept.
const HYSTERESIS: i32 = 32;
/// An observer moves this far before the client is told.
const SLACK: i32 = 8;

/// A disc for each observer, with the observer's own distance.
#[derive(Clone, Default)]
pub(super) struct Interest(Vec<Disc>);

impl Interest {
    /// Each observer comes with its distance.
    pub fn of(observers: impl Iterator<Item = (DVec3, i32)>) -> Self {
        let disc = |(position, distance): (DVec3, i32)| {
            let corner = position.floor().as_ivec3().xz();
            disc_at(corner.to_array(), distance)
        };
        Self(observers.take(MAX_OBSERVERS).map(disc).collect())
    }

    pub fn encode(&self) -> Vec<u8> {
        let numbers = self.0.iter().flat_map(|disc| [disc.corner.x, disc.corner.y, disc.radius]);
        numbers.flat_map(i32::to_le_bytes).collect()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        if !bytes.len().is_multiple_of(12) || bytes.len() > 12 * MAX_OBSERVERS {
            return Err(bad("observers"));
        }
        let numbers: Vec<_> = bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
        Ok(Self(numbers.as_chunks().0.iter().map(|&[x, z, own]| disc_at([x, z], own)).collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_close_to(&self, other: &Self) -> bool {
        let is_close = |(own, others): (&Disc, &Disc)| {
            own.radius == others.radius && (own.corner - others.corner).abs().max_element() <= SLACK
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_close)
    }

    /// The greatest of the observers' distances.
    pub fn distance(&self) -> Option<i32> {
        self.0.iter().map(|disc| disc.radius).max()
    }

    pub fn sent(&self) -> Vec<Disc> {
        self.widened(MARGIN)
    }

    pub fn kept(&self) -> Vec<Disc> {
        self.widened(MARGIN + HYSTERESIS)
    }

    /// The greatest radius at which no disc has the column.
    pub fn gap_to_column(&self, at: ColumnPos) -> i32 {
        self.gap((at.0 * EDGE, (at.0 + 1) * EDGE))
    }

    pub fn gap_to_region(&self, at: RegionPos) -> i32 {
        self.gap(at.corners())
    }

    fn gap(&self, (min, max): (IVec2, IVec2)) -> i32 {
        let squared = self.0.iter().map(|disc| Disc::squared_gap(disc.corner, min, max)).min();
        squared.map_or(i32::MAX, |squared| squared.isqrt() as i32)
    }

    fn widened(&self, by: i32) -> Vec<Disc> {
        self.0.iter().map(|disc| Disc { radius: disc.radius + by, ..*disc }).collect()
    }
}

fn disc_at(corner: [i32; 2], distance: i32) -> Disc {
    let corner = corner.map(|own| own.clamp(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE) & !(STEP - 1));
    Disc { corner: corner.into(), radius: distance.clamp(0, MAX_DISTANCE), margin: 0 }
}
