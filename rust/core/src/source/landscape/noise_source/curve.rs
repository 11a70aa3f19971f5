//! A curve as Godot's `Curve` draws it: cubic Béziers, with the handles a third of the way along.

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};

const MAX_POINTS: usize = 256;

/// A point of a curve whose domain goes from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    /// Its place in the domain.
    pub along: f64,
    /// The curve's value there.
    pub value: f64,
    /// The slopes to its left and its right.
    pub tangents: [f64; 2],
}

/// Nothing if there are no points. The ends are level.
pub(super) fn sample(points: &[CurvePoint], along: f64) -> Option<f64> {
    let next = points.partition_point(|point| point.along <= along);
    let from = points.get(next.saturating_sub(1))?;
    let Some(to) = points.get(next).filter(|_| next > 0) else { return Some(from.value) };
    let width = to.along - from.along;
    let handles =
        [from.value + from.tangents[1] * width / 3.0, to.value - to.tangents[0] * width / 3.0];
    let done = (along - from.along) / width;
    let left = 1.0 - done;
    Some(
        from.value
            + 3.0
                * left
                * done
                * (left * (handles[0] - from.value) + done * (handles[1] - from.value))
            + done * done * done * (to.value - from.value),
    )
}

pub(super) fn check(points: &[CurvePoint]) -> Result<()> {
    Error::check_range("the number of points", points.len(), 0..=MAX_POINTS)?;
    let mut numbers = points
        .iter()
        .flat_map(|point| [point.along, point.value].into_iter().chain(point.tangents));
    match numbers.find(|number| !number.is_finite()) {
        Some(number) => Err(Error::invalid("a point's place or tangent", number, "finite")),
        None => Ok(()),
    }
}
