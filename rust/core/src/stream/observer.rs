//! The points to stream around.

use glam::DVec3;

use super::Settings;
use crate::base::limits::MAX_DISTANCE;

/// A point to stream around.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observer {
    /// In cells.
    pub position: DVec3,
    /// Chunks in this direction come first. Zero favours none.
    pub facing: DVec3,
    /// If given, it takes the place of [`Settings::view_distance`] for this observer.
    pub view_distance: Option<i32>,
    /// If given, it takes the place of [`Settings::collision_distance`] for this observer.
    pub collision_distance: Option<i32>,
}

impl Observer {
    /// An observer at `position`, looking along `facing`, with the world's distances.
    pub fn new(position: DVec3, facing: DVec3) -> Self {
        Self { position, facing, view_distance: None, collision_distance: None }
    }

    /// The view distance and the collision distance that are in force for it.
    pub(crate) fn distances(&self, settings: &Settings) -> [i32; 2] {
        let view = self.view_distance.unwrap_or(settings.view_distance);
        let collision = self.collision_distance.unwrap_or(settings.collision_distance);
        [view, collision].map(|distance| distance.clamp(0, MAX_DISTANCE))
    }
}
