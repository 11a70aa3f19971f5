//! A source written in GDScript.

mod script;

use std::sync::Arc;

use godot::prelude::*;
use voxel_core::{Error, Registry, Result, Source, SourceRecord, Volume};

use super::{SOURCE_CLASSES, Used, VoxelVolume, announce_change, describe, to_source};
use crate::convert::saturated;
use crate::editor;
use script::{Callee, Scripted, position};
pub use script::{ScriptStatus, is_in_threaded_script};

const METHOD: &str = "_generate";
/// No bounds reach further.
const FURTHEST: i64 = voxel_core::limits::MAX_COORDINATE as i64;

/// A source whose chunks a script fills. Extend it, and define `_generate`.
///
/// It is called on the main thread, within the world's frame budget, unless it is `thread_safe`. It gets a volume of 16 x 16 x 16
/// cells that holds the `base` source's blocks. `origin` is the cell of its lowest corner. It must
/// return the volume, give the same blocks every time, and not use the world. The editor's preview
/// runs it only if the script has `@tool`.
///
/// ```gdscript
/// extends VoxelScriptedSource
///
/// func _generate(volume: VoxelVolume, origin: Vector3i, _world_seed: int) -> VoxelVolume:
///     if origin.y == 32:
///         volume.fill_box(AABB(Vector3(4, 0, 4), Vector3(8, 1, 8)), volume.get_block_type(&"planks"))
///     return volume
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelScriptedSource {
    /// The source whose blocks the volume starts with. With none, it starts as air.
    #[export]
    #[var(hint = RESOURCE_TYPE, hint_string = SOURCE_CLASSES)]
    base: Option<Gd<Resource>>,
    /// Raise it when the script's terrain changes, so that older slots emit `source_mismatch`.
    #[export]
    version: i64,
    /// Has `_generate` run on the workers, for several chunks at once. It must then change nothing but its
    /// volume, and use no node. The editor's preview still runs it on the main thread.
    #[export]
    thread_safe: bool,
    /// Chunks that lie wholly under this height keep the base's blocks, and never call the script.
    #[export]
    #[init(val = -FURTHEST)]
    min_height: i64,
    /// The same for chunks that lie wholly above this height.
    #[export]
    #[init(val = FURTHEST)]
    max_height: i64,
    resource: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelScriptedSource {
    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        announce_change(&mut self.base_mut())
    }
}

#[godot_api]
impl VoxelScriptedSource {
    /// Fills `volume`, the chunk whose lowest cell is `origin`, and returns it.
    #[func(virtual, gd_self)]
    fn generate(
        this: Gd<Self>,
        volume: Gd<VoxelVolume>,
        origin: Vector3i,
        world_seed: i64,
    ) -> Option<Gd<VoxelVolume>> {
        // This only declares the method for the editor. A world refuses a source that has no script's.
        let _ = (this, origin, world_seed);
        Some(volume)
    }
}

impl VoxelScriptedSource {
    pub(super) fn to_source(
        this: &Gd<Self>,
        blocks: &Registry,
        used: &mut Used,
    ) -> Result<Arc<dyn Source>> {
        if !this.has_method(METHOD) {
            return Err(Error::invalid(
                METHOD,
                "missing",
                "defined by a script that extends this class",
            ));
        }
        let (base, version) = (this.bind().base.clone(), this.bind().version);
        let (lowest, highest) = (this.bind().min_height, this.bind().max_height);
        if lowest > highest {
            let expected = format_args!("at most max_height, which is {highest}");
            return Err(Error::invalid("min_height", lowest, expected));
        }
        let base = base.map(|base| to_source(Some(&base), blocks, used)).transpose()?;
        if editor::is_in_editor() && this.get_script().is_some_and(|script| !script.is_tool()) {
            used.script_left_out = Some(describe(&this.clone().upcast()));
            return Ok(base.unwrap_or_else(|| Arc::new(Volume::default())));
        }
        let status = used.script.get_or_insert_default().clone();

        // Every block of the set can be used, and any placeholder that the base needs.
        let mut names: Vec<String> = blocks.names().map(String::from).collect();
        let base_ids = base.iter().flat_map(|base| base.block_names()).map(|name| {
            position(&names, blocks, &name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            }) as u16
        });
        let base_ids = base_ids.collect();
        let path = this.get_script().map(|script| script.get_path()).unwrap_or_default();
        let record = SourceRecord::layered(
            format!("{path} {version}").as_bytes(),
            base.as_ref().map(|base| base.record()).as_ref(),
        );
        let title = describe(&this.clone().upcast());
        Ok(Arc::new(Scripted {
            // The editor replaces a script whenever it is saved, which no thread may be running.
            callee: match this.bind().thread_safe && !editor::is_in_editor() {
                true => Callee::AnyThread(this.clone().upcast()),
                false => Callee::MainThread(this.instance_id()),
            },
            layers: saturated(lowest) >> 4..(saturated(highest) >> 4) + 1,
            title,
            names,
            blocks: blocks.clone(),
            base,
            base_ids,
            record,
            status,
        }))
    }
}
