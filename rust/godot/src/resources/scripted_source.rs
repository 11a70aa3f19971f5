//! A source written in GDScript.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use godot::prelude::*;
use voxel_core::{
    Area, Cell, Chunk, ChunkPos, ColumnPos, Error, Generator, PlacedStructure, Registry, Result,
    Skyline, Source, SourceRecord, Tile, Volume,
};

use super::{SOURCE_CLASSES, Used, VoxelVolume, announce_change, describe, to_source};
use crate::convert::from_ivec;
use crate::editor;

const METHOD: &str = "_generate";
/// A script that fails for every chunk would fill the log.
const MAX_FAILURES: u32 = 8;

/// A source whose chunks a script fills. Extend it, and define `_generate`.
///
/// It is called on the main thread, within the world's frame budget, with a volume of 16 x 16 x 16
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
            resource: this.instance_id(),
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

/// `names` begin with those of `blocks`, which knows the other ways to spell them.
fn position(names: &[String], blocks: &Registry, name: &str) -> Option<usize> {
    blocks.id(name).map(usize::from).or_else(|| names.iter().position(|known| known == name))
}

/// Tells whether the scripts of a source have failed for any chunk.
#[derive(Clone, Default)]
pub struct ScriptStatus(Arc<AtomicBool>);

impl ScriptStatus {
    pub fn has_failed(&self) -> bool {
        self.0.load(Relaxed)
    }
}

struct Scripted {
    resource: InstanceId,
    title: String,
    names: Vec<String>,
    blocks: Registry,
    base: Option<Arc<dyn Source>>,
    base_ids: Vec<u16>,
    record: SourceRecord,
    status: ScriptStatus,
}

impl Source for Scripted {
    fn block_names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn record(&self) -> SourceRecord {
        self.record.clone()
    }

    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator> {
        let base = self.base.clone().map(|base| base.generator(seed));
        Arc::new(Script { source: self, base, seed, failures: AtomicU32::new(0) })
    }
}

struct Script {
    source: Arc<Scripted>,
    base: Option<Arc<dyn Generator>>,
    seed: i64,
    failures: AtomicU32,
}

impl Script {
    fn run(&self, at: ChunkPos, start: Chunk) -> Result<Chunk> {
        let names = &self.source.names;
        let mut volume = Volume::of_chunk(start);
        // Only the names in use: a set may have thousands, and the script adds those it asks for.
        volume.names = volume
            .types()
            .filter(|&id| id != 0)
            .map(|id| (id, names[usize::from(id)].clone()))
            .collect();
        let arguments = [
            VoxelVolume::create(volume).to_variant(),
            from_ivec(at.area().min).to_variant(),
            self.seed.to_variant(),
        ];
        // The resource goes with its world, which an earlier chunk's script may have freed.
        let Ok(mut resource) = Gd::<Resource>::try_from_instance_id(self.source.resource) else {
            return Ok(Chunk::AIR);
        };
        let returned = resource.try_call(METHOD, &arguments).ok();
        let returned = returned.and_then(|value| value.try_to::<Gd<VoxelVolume>>().ok());
        let failed = || {
            Error::invalid(
                "the result of _generate",
                "no volume",
                "the volume; it takes (volume, origin, world_seed)",
            )
        };
        let volume = returned.ok_or_else(failed)?.bind().to_volume()?;

        let ids = volume.used_names().into_iter().map(|name| {
            let id = position(names, &self.source.blocks, &name);
            id.map(|id| id as u16).ok_or_else(|| {
                Error::invalid("a block", format_args!("{name:?}"), "in the world's block set")
            })
        });
        let mut chunk = volume.chunk(ChunkPos(Default::default()));
        chunk.translate(&ids.collect::<Result<Vec<_>>>()?);
        Ok(chunk)
    }

    fn chunk(&self, at: ChunkPos, mut base: Chunk) -> Chunk {
        base.translate(&self.source.base_ids);
        if self.failures.load(Relaxed) >= MAX_FAILURES {
            return base;
        }
        self.run(at, base.clone()).unwrap_or_else(|error| {
            self.source.status.0.store(true, Relaxed);
            if self.failures.fetch_add(1, Relaxed) == 0 {
                let outcome = format_args!("such chunks keep the base's blocks, and after {MAX_FAILURES} the script is no longer called");
                godot_error!("VoxelWorld: in {}, at chunk {at}: {error}; {outcome}", self.source.title);
            }
            base
        })
    }
}

impl Generator for Script {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let mut base = self.base.iter().flat_map(|base| base.generate(column, layers.clone()));
        layers
            .clone()
            .map(|layer| self.chunk(column.chunk(layer), base.next().unwrap_or(Chunk::AIR)))
            .collect()
    }

    fn needs_main_thread(&self) -> bool {
        true
    }

    fn skyline(&self, tile: Tile) -> Skyline {
        let mut skyline = self.base.as_ref().map(|base| base.skyline(tile)).unwrap_or_default();
        skyline.translate(&self.source.base_ids);
        skyline
    }

    fn biome(&self, cell: Cell) -> Option<&str> {
        self.base.as_ref()?.biome(cell)
    }

    fn land_biome(&self, cell: Cell) -> Option<&str> {
        self.base.as_ref()?.land_biome(cell)
    }

    fn structures_at(&self, column: ColumnPos) -> Vec<PlacedStructure> {
        self.base.as_ref().map(|base| base.structures_at(column)).unwrap_or_default()
    }

    fn find_structure(&self, name: &str, near: Cell, bounds: Area) -> Option<PlacedStructure> {
        self.base.as_ref()?.find_structure(name, near, bounds)
    }
}
