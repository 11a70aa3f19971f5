//! Ground first: builds, on the spot, the colliders that the next physics step could touch.

use std::time::Instant;

use glam::DVec3;

use super::column::{Column, Part, Parts, Progress};
use super::jobs::Built;
use super::{Frame, Streamer, Sweep};
use crate::base::coords::{Area, ChunkPos, EDGE};

/// Added to every sweep, for a velocity that changes within the step.
const MARGIN: f64 = 2.0;
/// The most blocks of one step's motion, and of a body's radius, that are covered.
const MAX_MOTION: f64 = 4096.0;
const MAX_RADIUS: f64 = 128.0;
/// How many frames a collider outlasts the last body that was near it.
const HOLD_FRAMES: u64 = 60;

impl Streamer {
    pub fn secure_ground(&mut self, sweep: &Sweep, frame: &mut Frame) {
        let has_colliders = sweep.exact || self.context.settings.collision_distance > 0;
        if !has_colliders || !sweep.start.is_finite() {
            return;
        }
        self.clear_stage_if_due(frame);
        let motion =
            Some(sweep.motion.clamp_length_max(MAX_MOTION)).filter(|motion| motion.is_finite());
        let motion = motion.unwrap_or(DVec3::ZERO);
        let radius = if sweep.radius > 0.0 { sweep.radius.min(MAX_RADIUS) } else { 0.0 } + MARGIN;
        // In pieces, because the box around a long diagonal is mostly far from it.
        let pieces = (motion.length() / f64::from(EDGE)) as u32 + 1;
        for piece in 0..pieces {
            let [from, to] =
                [piece, piece + 1].map(|n| sweep.start + motion * f64::from(n) / f64::from(pieces));
            let min = (from.min(to) - radius).floor().as_ivec3();
            let max = (from.max(to) + radius).ceil().as_ivec3();
            for at in Area::new(min, max).intersection(self.context.bounds).chunks() {
                self.secure_chunk(at, sweep.exact, frame);
            }
        }
    }

    fn secure_chunk(&mut self, at: ChunkPos, exact: bool, frame: &mut Frame) {
        let (level, levels) = (self.level(at), self.context.bounds.layers().len());
        let column = self.columns.entry(at.column()).or_insert_with(|| Column::new(levels));
        column.held_until = self.frame + HOLD_FRAMES;
        let state = column.chunks[level][Part::Collider];
        let is_first = state.progress == Progress::Missing;
        if state.progress == Progress::Current || !is_first && !exact && state.shown {
            return;
        }
        column.done_for = None;
        if let Some(job) = &column.building {
            job.withdraw(level, Part::Collider);
        }
        if !self.retiring.contains(&at.column()) {
            self.retiring.push(at.column());
        }
        let began = Instant::now();
        let chunk = |offset| frame.terrain.chunk(at.offset(offset));
        let built = Built::new(
            (at, Parts::only(Part::Collider)),
            self.context.rules(),
            &mut self.scratch.mesher,
            chunk,
            None,
        );
        if self.show(at, Part::Collider, &built, Progress::Current, frame) || !is_first {
            self.counts.built[Part::Collider] += 1;
        }
        self.owed_time += began.elapsed();
        if !is_first {
            self.leave_queue_if_fresh(at);
            frame.stage.ground_changed(at);
        }
    }
}
