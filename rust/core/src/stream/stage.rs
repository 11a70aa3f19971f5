//! The engine's side of streaming.

use glam::{DVec3, Vec3};

use crate::{ChunkPos, Mesh};

/// Where meshes and colliders go. Time spent in these calls counts against the frame's budget.
pub trait Stage {
    /// Shows a chunk's mesh, in place of any it had.
    fn set_mesh(&mut self, chunk: ChunkPos, mesh: &Mesh);

    /// Takes away a mesh that was set.
    fn remove_mesh(&mut self, chunk: ChunkPos);

    /// Gives a chunk collision triangles, in place of any it had. They are in cells from the
    /// chunk's lowest corner, and clockwise from outside.
    fn set_collider(&mut self, chunk: ChunkPos, triangles: &[Vec3]);

    /// Takes away a collider that was set.
    fn remove_collider(&mut self, chunk: ChunkPos);

    /// An edit has changed the chunk's collider, so bodies that sleep on it should wake.
    fn ground_changed(&mut self, chunk: ChunkPos);

    /// Takes away everything.
    fn clear(&mut self);
}

/// A point to stream around.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observer {
    /// In cells.
    pub position: DVec3,
    /// Chunks in this direction come first. Zero favours none.
    pub facing: DVec3,
}

impl Observer {
    /// An observer at `position`, looking along `facing`.
    pub fn new(position: DVec3, facing: DVec3) -> Self {
        Self { position, facing }
    }
}

/// The space that something could reach in one physics step, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// Where it is.
    pub start: DVec3,
    /// How far it moves in the step.
    pub motion: DVec3,
    /// How far it extends from its position.
    pub radius: f64,
    /// Whether colliders that edits have outdated must be rebuilt at once, ahead of their meshes.
    pub exact: bool,
}

impl Sweep {
    /// The reach of a physics body, which must never meet outdated ground.
    pub fn of_body(start: DVec3, motion: DVec3, radius: f64) -> Self {
        Self { start, motion, radius, exact: true }
    }

    /// The reach of an observer, whose surroundings are rebuilt first anyway.
    pub fn of_observer(start: DVec3, motion: DVec3) -> Self {
        Self { start, motion, radius: 2.0, exact: false }
    }
}
