//! How a world streams and looks.

use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_DISTANCE, MAX_HEIGHT, MAX_HORIZON, MAX_SIMULATION_DISTANCE};

/// The options that can change while a world runs without touching its blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The horizontal radius, in blocks, within which chunks have meshes. At 0 none do, and light
    /// and readiness follow `collision_distance`.
    pub view_distance: i32,
    /// The horizontal radius, in blocks, within which chunks have colliders.
    pub collision_distance: i32,
    /// How far above and below an observer, in blocks, chunks have meshes and colliders. At 0 there is no limit.
    pub vertical_view_distance: i32,
    /// The horizontal radius, in blocks, of the coarse terrain beyond the view, if it is the greater.
    pub horizon_distance: i32,
    /// On Godot's stage, chunks further than this from every observer, along x or z, are merged into large
    /// meshes. At 0 none are.
    pub batch_distance: i32,
    /// How many meshes a frame may rebuild after edits. Colliders wait only for the budget.
    pub rebuilds_per_frame: usize,
    /// How long [`World::update`](crate::World::update) may work.
    pub frame_budget: Duration,
    /// The same, until the first view is complete.
    pub loading_budget: Duration,
    /// Whether corners are darkened.
    pub ambient_occlusion: bool,
    /// Whether sky light and block light are worked out. If not, all is in full sky light.
    pub lighting: bool,
    /// Whether the sides and the bottom of the bounds have faces. The top always has.
    pub draw_bounds: bool,
    /// The horizontal radius, in blocks, within which the world is simulated. At 0 it is not.
    #[doc(hidden)]
    pub simulation_distance: i32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view_distance: 192,
            collision_distance: 48,
            vertical_view_distance: 0,
            horizon_distance: 0,
            batch_distance: 32,
            rebuilds_per_frame: 4,
            frame_budget: Duration::from_millis(2),
            loading_budget: Duration::from_millis(8),
            ambient_occlusion: true,
            lighting: true,
            draw_bounds: false,
            simulation_distance: 0,
        }
    }
}

impl Settings {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<()> {
        Error::check_range("view_distance", self.view_distance, 0..=MAX_DISTANCE)?;
        Error::check_range("collision_distance", self.collision_distance, 0..=MAX_DISTANCE)?;
        Error::check_range("vertical_view_distance", self.vertical_view_distance, 0..=MAX_HEIGHT)?;
        Error::check_range("horizon_distance", self.horizon_distance, 0..=MAX_HORIZON)?;
        Error::check_range("batch_distance", self.batch_distance, 0..=MAX_DISTANCE)?;
        let simulated = 0..=MAX_SIMULATION_DISTANCE;
        Error::check_range("simulation_distance", self.simulation_distance, simulated)?;
        Error::check_range("rebuilds_per_frame", self.rebuilds_per_frame, 1..=4096)?;
        Error::check_range("frame_budget_ms", self.frame_budget.as_secs_f64() * 1e3, 0.0..=1e3)?;
        Error::check_range(
            "loading_budget_ms",
            self.loading_budget.as_secs_f64() * 1e3,
            0.0..=1e3,
        )?;
        Ok(())
    }
}
