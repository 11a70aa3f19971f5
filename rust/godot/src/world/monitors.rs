//! The world's counters, and their graphs in the debugger.

use std::sync::Arc;

use godot::classes::performance::MonitorType;
use godot::classes::{Engine, Os, Performance};
use godot::prelude::*;
use voxel_core::Stats;

use super::handle::Handle;

pub fn counters(stats: &Stats) -> impl Iterator<Item = (&'static str, i64)> + use<> {
    let counters = [
        ("chunks_loaded", stats.chunks_loaded),
        ("meshes", stats.meshes),
        ("meshes_hidden", stats.meshes_hidden),
        ("batches", stats.batches),
        ("horizon_tiles", stats.horizon_tiles),
        ("colliders", stats.colliders),
        ("meshes_built", stats.meshes_built),
        ("colliders_built", stats.colliders_built),
        ("jobs_skipped", stats.jobs_skipped),
        ("jobs_pending", stats.jobs_pending),
        ("edited_cells", stats.edited_cells),
        ("block_bytes", stats.block_bytes),
        ("light_bytes", stats.light_bytes),
        ("edit_bytes", stats.edit_bytes),
        ("cells_awake", stats.cells_awake),
        ("cell_updates", stats.cell_updates),
    ];
    counters.into_iter().map(|(name, count)| (name, i64::try_from(count).unwrap_or(i64::MAX)))
}

#[derive(Default)]
pub struct Monitors {
    ids: Vec<StringName>,
    /// The debugger asks for every counter in one frame, and counting takes a while.
    last_count: Option<(u64, Stats)>,
}

impl Monitors {
    /// They go under the node's name, with a number if another world has that.
    pub fn add(&mut self, handle: &Arc<Handle>) {
        let world = &handle.node;
        if !Os::singleton().is_debug_build() {
            return;
        }
        let (mut performance, name) = (Performance::singleton(), world.get_name());
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut categories = [name.to_string()].into_iter().chain(numbered);
        let is_free =
            |category: &String| !performance.has_custom_monitor(&format!("{category}/meshes"));
        let category = categories.find(is_free).unwrap_or_default();

        for (index, (counter, _)) in counters(&Stats::default()).enumerate() {
            let (id, handle) = (StringName::from(&format!("{category}/{counter}")), handle.clone());
            let read = world.linked_callable(counter, move |_| handle.read_monitor(index));
            let unit = if counter.ends_with("_bytes") {
                MonitorType::MEMORY
            } else {
                MonitorType::QUANTITY
            };
            performance.add_custom_monitor_ex(&id, &read).type_(unit).done();
            self.ids.push(id);
        }
    }
}

impl Drop for Monitors {
    fn drop(&mut self) {
        self.ids.iter().for_each(|id| Performance::singleton().remove_custom_monitor(id));
    }
}

impl Handle {
    fn read_monitor(&self, index: usize) -> i64 {
        let frame = Engine::singleton().get_process_frames();
        let stats = self.lock(|world, host| {
            let last_count = &mut host.presence.as_mut()?.monitors.last_count;
            last_count.take_if(|last| last.0 != frame);
            Some(last_count.get_or_insert_with(|| (frame, world.stats())).1)
        });
        counters(&stats.ok().flatten().unwrap_or_default())
            .nth(index)
            .map_or(0, |counter| counter.1)
    }
}
