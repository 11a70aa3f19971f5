//! Which columns are near enough to an observer or a camera to keep meshes of their own.

use glam::{IVec2, IVec3};

use super::batch::Batch;
use super::stage::BatchPos;
use crate::base::coords::{Area, Cell, ColumnPos, EDGE};
use crate::stream::Plan;

#[derive(Default)]
pub(super) struct Nearness {
    /// The columns that the observers with a view, and the cameras, are in.
    middles: Vec<ColumnPos>,
    /// How many columns around those are near, along x and z. With none, all are.
    reach: Option<i32>,
}

/// Where columns may have become near, or have ceased to be.
pub(super) enum Change {
    Everywhere,
    In(Vec<BatchPos>),
}

impl Nearness {
    pub fn follow(&mut self, plan: &Plan, cameras: &[Cell]) -> Option<Change> {
        let settings = plan.settings();
        let reach = (settings.batch_distance > 0).then(|| (settings.batch_distance - 1) / EDGE + 1);
        let viewers =
            plan.observers().iter().filter(|observer| observer.distances(settings)[0] > 0);
        let cells = viewers.map(|observer| Cell(observer.position.floor().as_ivec3()));
        let middles = cells.chain(cameras.iter().copied()).map(|cell| cell.chunk().column());
        if reach == self.reach && middles.clone().eq(self.middles.iter().copied()) {
            return None;
        }
        let old = std::mem::replace(self, Self { middles: middles.collect(), reach });
        if old.reach != reach || old.middles.len() != self.middles.len() {
            return Some(Change::Everywhere);
        }
        let moved = old.middles.into_iter().zip(self.middles.iter().copied());
        let ends = moved.filter(|(old, new)| old != new).flat_map(<[_; 2]>::from);
        let reach = reach?;
        Some(Change::In(ends.flat_map(|end| batches_around(end, reach, plan.bounds())).collect()))
    }

    /// A bit for each near column of the batch.
    pub fn mask(&self, at: BatchPos) -> u16 {
        let Some(reach) = self.reach else { return u16::MAX };
        let first = Cell(at.area().min).chunk().column();
        let away = |from: ColumnPos, to: ColumnPos| (from.0 - to.0).abs().max_element();
        let middles = self.middles.iter().filter(|&&middle| away(middle, first) <= reach + 3);
        let near = middles.flat_map(|&middle| {
            at.area().columns().filter(move |&column| away(middle, column) <= reach)
        });
        near.fold(0, |mask, column| mask | Batch::column_bit(column))
    }
}

fn batches_around(middle: ColumnPos, reach: i32, bounds: Area) -> impl Iterator<Item = BatchPos> {
    let corner = |offset: i32, layer: i32| {
        IVec3::from(BatchPos::of(ColumnPos(middle.0 + IVec2::splat(offset)).chunk(layer)).0)
    };
    let layers = bounds.layers();
    let batches = Area::new(corner(-reach, layers.start), corner(reach, layers.end - 1) + 1);
    batches.points().map(|batch| BatchPos(batch.to_array()))
}
