//! Puts meshes on the stage, and keeps their translucent faces in order as the cameras move.

use std::cmp::Reverse;

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

use super::stage::{BatchPos, MeshId, Tier};
use crate::base::coords::{Area, Cell, ChunkPos, EDGE};
use crate::mesh::{DrawOrder, Mesh, Span};
use crate::view::{Showing, Stage};

/// The chunks this near to a camera are put in order in the frame that moves it.
const NEAR: i32 = 2 * EDGE;
/// How many of the other meshes are looked at in a frame.
const FAR_PER_FRAME: usize = 64;

#[derive(Default)]
pub(super) struct Canvas {
    cameras: Vec<Cell>,
    /// Only the meshes whose order matters are here, each with its furthest surface first.
    orders: FxHashMap<MeshId, Vec<DrawOrder>>,
    /// Whether the cameras have moved since the near meshes were looked at, and since a round of all began.
    is_near_due: bool,
    is_round_due: bool,
    round: Vec<MeshId>,
    /// The last frame that went on with the round.
    round_frame: u64,
}

impl Canvas {
    pub fn cameras(&self) -> &[Cell] {
        &self.cameras
    }

    pub fn set_cameras(&mut self, cameras: &[DVec3]) {
        let cells = cameras.iter().map(|at| Cell(at.clamp_length_max(1e9).floor().as_ivec3()));
        if !cells.clone().eq(self.cameras.iter().copied()) {
            self.cameras.clear();
            self.cameras.extend(cells);
            self.is_near_due = !self.orders.is_empty();
            self.is_round_due |= self.is_near_due;
        }
    }

    /// Follows the clearing of the stage.
    pub fn forget_meshes(&mut self) {
        *self = Self { cameras: std::mem::take(&mut self.cameras), ..Self::default() };
    }

    pub fn pending_work(&self) -> usize {
        usize::from(self.is_round_due || !self.round.is_empty())
    }

    pub fn set_chunk(&mut self, at: ChunkPos, mesh: &Mesh, stage: &mut dyn Stage) {
        stage.set_mesh(at, mesh);
        let all = |surface: usize| std::iter::once((at, 0..mesh.surfaces()[surface].indices.len()));
        self.set_orders(MeshId::Chunk(at), DrawOrder::of_mesh(mesh, at.area().min, all), stage);
    }

    /// Sets the mesh of a chunk that has none on the stage.
    pub fn add_chunk(
        &mut self,
        at: ChunkPos,
        mesh: &Mesh,
        showing: Showing,
        stage: &mut dyn Stage,
    ) {
        self.set_chunk(at, mesh, stage);
        if showing != Showing::Whole {
            stage.show_mesh(at, showing);
        }
    }

    pub fn remove_chunk(&mut self, at: ChunkPos, stage: &mut dyn Stage) {
        stage.remove_mesh(at);
        self.orders.remove(&MeshId::Chunk(at));
    }

    pub fn set_batch(
        &mut self,
        (at, tier): (BatchPos, Tier),
        mesh: &Mesh,
        orders: Vec<DrawOrder>,
        stage: &mut dyn Stage,
    ) {
        if let Some(stage) = stage.batches() {
            stage.set_batch(at, tier, mesh);
        }
        self.set_orders(MeshId::Batch(at, tier), orders, stage);
    }

    /// Takes a chunk's triangles out of a merged mesh, at once and with no new buffer.
    pub fn cut(&mut self, id: MeshId, chunk: ChunkPos, spans: &[Span], stage: &mut dyn Stage) {
        for Span { surface, indices } in spans {
            let mut orders = self.orders.get_mut(&id).into_iter().flatten();
            if let Some(order) = orders.find(|order| order.surface == *surface) {
                order.remove(chunk);
                self.put_in_order(id, stage);
            } else if let Some(stage) = stage.batches() {
                stage.set_indices(id, *surface, indices.start, &vec![0; indices.len()]);
            }
        }
    }

    pub fn follow_cameras(&mut self, frame: u64, stage: &mut dyn Stage) {
        if std::mem::take(&mut self.is_near_due) {
            for camera in self.cameras.clone() {
                let near = Area::of_cell(camera).grown(NEAR).chunks();
                near.for_each(|chunk| self.put_in_order(MeshId::Chunk(chunk), stage));
            }
        }
        if self.round.is_empty() && std::mem::take(&mut self.is_round_due) {
            self.round.extend(self.orders.keys());
        }
        if !self.round.is_empty() && std::mem::replace(&mut self.round_frame, frame) != frame {
            for id in self.round.split_off(self.round.len().saturating_sub(FAR_PER_FRAME)) {
                self.put_in_order(id, stage);
            }
        }
    }

    fn set_orders(&mut self, id: MeshId, orders: Vec<DrawOrder>, stage: &mut dyn Stage) {
        if orders.is_empty() {
            return drop(self.orders.remove(&id));
        }
        self.orders.insert(id, orders);
        self.put_in_order(id, stage);
    }

    /// A mesh has one order, so it serves the nearest camera.
    fn put_in_order(&mut self, id: MeshId, stage: &mut dyn Stage) {
        let (Some(orders), Some(stage)) = (self.orders.get_mut(&id), stage.batches()) else {
            return;
        };
        let middle = match id {
            MeshId::Chunk(chunk) => chunk.area().center().0,
            MeshId::Batch(batch, _) => batch.origin(),
        };
        let distance = |camera: &&Cell| camera.0.as_i64vec3().distance_squared(middle.as_i64vec3());
        let eye = self.cameras.iter().min_by_key(distance).copied().unwrap_or(Cell(IVec3::ZERO));
        for order in orders.iter_mut() {
            if let Some(indices) = order.indices_for(eye) {
                stage.set_indices(id, order.surface, 0, &indices);
            }
        }
        if orders.len() > 1 {
            orders.sort_by_key(|order| Reverse(order.distance(eye)));
            (0..).zip(orders).for_each(|(rank, order)| stage.set_rank(id, order.surface, rank));
        }
    }
}
