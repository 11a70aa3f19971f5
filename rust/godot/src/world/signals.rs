//! Emits the node's signals, with nothing held. Any handler may use the world, or free it.

use std::sync::atomic::Ordering::Relaxed;

use godot::prelude::*;
use voxel_core::backend::Events;
use voxel_core::{Notice, Result, SaveNotice};

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::{from_area, from_chunks, from_ivec, from_markers};

/// A handler of `saved` that saves would recurse without end. Past this depth, signals wait for
/// the next frame. Below it they must not: a late `saved` would pass for that of a later save.
const MAX_REPORTING_DEPTH: u32 = 4;

impl Handle {
    pub fn emit_events(&self, events: Events) {
        if events == Events::default() || self.is_freed() {
            return;
        }
        // A first view loads thousands of chunks, and most games listen to none of them.
        let [hears_blocks, hears_data, hears_chunks, hears_loads, hears_unloads] = [
            "block_changed",
            "block_data_changed",
            "chunks_changed",
            "chunk_loaded",
            "chunk_unloading",
        ]
        .map(|signal| self.node.has_connections(signal));
        let node = self.node.clone().cast::<VoxelWorld>();
        let emit = |notice| match notice {
            _ if self.is_freed() => {}
            Notice::BlockChanged(cell, old, new) if hears_blocks => {
                node.signals().block_changed().emit(
                    from_ivec(cell.0),
                    i64::from(old.id()),
                    i64::from(new.id()),
                );
            }
            Notice::AreaChanged(area) => node.signals().area_changed().emit(from_area(area)),
            Notice::ChunkLoaded(chunk) if hears_loads => {
                node.signals().chunk_loaded().emit(from_ivec(chunk.0))
            }
            Notice::ChunkUnloading(chunk) if hears_unloads => {
                node.signals().chunk_unloading().emit(from_ivec(chunk.0))
            }
            Notice::StructureLoaded(placed) => {
                let (name, markers) =
                    (StringName::from(&placed.name), from_markers(&placed.markers));
                node.signals().structure_loaded().emit(
                    placed.id,
                    &name,
                    from_area(placed.area),
                    &markers,
                );
            }
            Notice::ViewReady => node.signals().view_ready().emit(),
            _ => {}
        };
        events.changes.into_iter().for_each(emit);
        for cell in events.data_cells.into_iter().take_while(|_| hears_data && !self.is_freed()) {
            node.signals().block_data_changed().emit(from_ivec(cell.0));
        }
        if hears_chunks && !events.chunks.is_empty() && !self.is_freed() {
            node.signals().chunks_changed().emit(&from_chunks(&events.chunks));
        }
        events.streaming.into_iter().for_each(emit);
    }

    /// Godot lets only the main thread emit for a node in the tree.
    pub fn emit_saving(&self) -> Result<()> {
        let emit = |handle: &Self| {
            if !handle.is_freed() {
                handle.node.clone().cast::<VoxelWorld>().signals().saving().emit();
            }
        };
        if self.may_touch_node() {
            emit(self);
            return Ok(());
        }
        self.on_main_thread("the signal `saving`", emit)
    }

    /// On another thread it leaves them to the next frame.
    pub fn emit_slot_signals(&self) {
        let may_emit =
            self.may_touch_node() && self.reporting_depth.load(Relaxed) < MAX_REPORTING_DEPTH;
        let notices = self.lock(|world, _| {
            world.gather_save_notices();
            if may_emit { world.take_slot_notices() } else { Vec::new() }
        });
        for notice in notices.into_iter().flatten().take_while(|_| !self.is_freed()) {
            let node = self.node.clone().cast::<VoxelWorld>();
            self.reporting_depth.fetch_add(1, Relaxed);
            match notice {
                SaveNotice::Saved => node.signals().saved().emit(),
                SaveNotice::Failed(message) => node.signals().save_failed().emit(&message),
                SaveNotice::Recovered(message) => node.signals().save_recovered().emit(&message),
                SaveNotice::SourceMismatch(message) => {
                    node.signals().source_mismatch().emit(&message)
                }
                _ => {}
            }
            self.reporting_depth.fetch_sub(1, Relaxed);
        }
    }
}
