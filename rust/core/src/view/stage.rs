//! What the view asks of the game engine that draws it and collides with it.

use glam::{DVec3, IVec2, Vec3};

use super::drawing::BatchStage;
use super::falling::FallStage;
use super::slice::Sheet;
use crate::base::coords::ChunkPos;
use crate::mesh::{Mesh, Surface};
use crate::source::Tile;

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

    /// Says how much of a mesh that was set is to be drawn. Replacing the mesh leaves this as it is.
    fn show_mesh(&mut self, _chunk: ChunkPos, _showing: Showing) {}

    /// Keeps the faces of a tile of the horizon, in place of any it had, for [`Self::show_tile`].
    /// Their x and z count from its corner. They have full block light if they are a liquid's.
    /// On distant tiles, the corners of a top may be at different heights.
    fn set_tile(&mut self, _tile: Tile, _faces: &Surface) {}
    /// Draws a tile that was set, but not in the columns where `mask` is 255. That has a byte for each,
    /// x fastest, or is empty.
    fn show_tile(&mut self, _tile: Tile, _mask: &[u8]) {}
    /// Takes away a tile that was set.
    fn remove_tile(&mut self, _tile: Tile) {}
    /// Draws a piece of the walls between the chunks and the tiles, in place of any with that `origin`. They
    /// are like a tile's faces, and count from that x and z.
    fn set_seam(&mut self, _origin: IVec2, _faces: &Surface) {}

    /// A stage that gives this has distant meshes merged, and translucent faces put in order.
    #[doc(hidden)]
    fn batches(&mut self) -> Option<&mut dyn BatchStage> {
        None
    }

    /// A stage that gives this draws the blocks that are falling.
    #[doc(hidden)]
    fn falls(&mut self) -> Option<&mut dyn FallStage> {
        None
    }

    /// Draws the caps of a slice from this x and z on, in place of any it had there.
    #[doc(hidden)]
    fn set_caps(&mut self, _corner: IVec2, _sheet: Option<&Sheet>) {}

    /// Takes away everything.
    fn clear(&mut self);
}

/// How much of a chunk's mesh is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Showing {
    /// As a new mesh is.
    #[default]
    Whole,
    /// Its caves may be left out; see [`Surface::outer_indices`].
    Outside,
    /// None of it.
    Nothing,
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
