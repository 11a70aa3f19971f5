//! A shape as the artist gives it in boxes.

use glam::{Vec3, vec3};

use super::CellBox;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_BOX_HEIGHT, MAX_BOXES};

/// Corners are rounded to this many steps a cell. Then planes that are meant to be the same are, and
/// turning a box loses nothing.
const STEPS: f32 = 4096.0;

/// Boxes, each as its lowest and its highest corner, from the lowest corner of the cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boxes {
    pub(super) fixed: Vec<CellBox>,
    pub(super) arm: Vec<CellBox>,
}

impl Boxes {
    /// `arm` reaches toward the front. It is repeated toward each side on which the block connects.
    pub fn new(fixed: &[[Vec3; 2]], arm: &[[Vec3; 2]]) -> Result<Self> {
        Ok(Self { fixed: checked(fixed)?, arm: checked(arm)? })
    }

    /// Whether there is no box at all.
    pub fn is_empty(&self) -> bool {
        self.fixed.is_empty() && self.arm.is_empty()
    }

    pub(crate) fn has_arm(&self) -> bool {
        !self.arm.is_empty()
    }

    /// The height of the highest.
    pub(crate) fn top(&self) -> f32 {
        self.fixed.iter().chain(&self.arm).map(|[_, high]| high.y).fold(0.0, f32::max)
    }
}

fn checked(boxes: &[CellBox]) -> Result<Vec<CellBox>> {
    Error::check_range("the number of boxes", boxes.len(), 0..=MAX_BOXES)?;
    let limit = vec3(1.0, MAX_BOX_HEIGHT, 1.0);
    let check = |given: &CellBox| {
        let [low, high] = given.map(|corner| (corner * STEPS).round() / STEPS);
        if low.cmpge(Vec3::ZERO).all() && low.cmplt(high).all() && high.cmple(limit).all() {
            return Ok([low, high]);
        }
        let expected = format_args!("within [0, 0, 0] to {limit}, and have a size on each axis");
        Err(Error::invalid("a box", format_args!("{} to {}", given[0], given[1]), expected))
    };
    boxes.iter().map(check).collect()
}
