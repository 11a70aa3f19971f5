//! Reads the Content properties for the core. They are gathered up until the world is next used, so
//! that they can be set in any order and cost one reload together.
//!
//! Reading a resource may load files or run a script, so the world is not locked meanwhile.

use std::cell::Cell;

use godot::prelude::*;
use godot::sys::is_main_thread;
use voxel_core::backend::{ContentPart, ContentUpdate, NewSource};
use voxel_core::{AuthoredEdits, Registry, Result};

use super::handle::{Handle, misplaced};
use super::main_thread::PATIENCE;
use super::outdated::{Outdated, Watcher};
use super::properties::Properties;
use crate::editor;
use crate::resources::{Baked, ScriptStatus, Used, VoxelBlock, VoxelBlockSet, to_source};

/// What the content in force was made from.
#[derive(Default)]
pub struct Resources {
    /// By id, less one.
    pub block_types: Vec<Gd<VoxelBlock>>,
    /// The name of a script that the editor may not run.
    pub script_left_out: Option<String>,
    /// It is present if the source has a script.
    pub script: Option<ScriptStatus>,
    block_watcher: Watcher,
    source_watcher: Watcher,
}

/// Marks content as being applied, until it is dropped.
struct Applying<'a>(&'a Outdated, &'a Cell<bool>);

impl Drop for Applying<'_> {
    fn drop(&mut self) {
        self.0.take(Outdated::APPLYING);
        self.1.set(false);
    }
}

impl Handle {
    #[cold]
    pub fn apply_content(&self) -> Result<()> {
        // Godot gives another thread a texture's pixels only when the main one next draws, if ever.
        if !self.is_freed() && !is_main_thread() {
            return self.on_main_thread("the world's new content", Self::apply_content)?;
        }
        let turn =
            self.applying.try_lock_for(PATIENCE).filter(|is_applying| !is_applying.replace(true));
        let turn =
            turn.ok_or_else(|| misplaced("while its content is being read", "after that"))?;
        let _applying = Applying(&self.outdated, &turn);
        self.outdated.mark(Outdated::APPLYING);
        match self.outdated.take(!Outdated::APPLYING) {
            0 => Ok(()),
            outdated => self.read_and_apply(outdated),
        }
    }

    /// A part that is invalid is reported and keeps its last value, or at first its default.
    fn read_and_apply(&self, outdated: u8) -> Result<()> {
        self.fit_to_level();
        let outdated = outdated | self.outdated.take(Outdated::BOUNDS);
        let (properties, is_first, old_blocks, old_script) = self.lock(|world, host| {
            let blocks = world.content().blocks.clone();
            (host.properties.clone(), !world.has_content(), blocks, host.resources.script.clone())
        })?;
        let blocks = (outdated & Outdated::BLOCKS != 0)
            .then(|| self.read_blocks(&properties, is_first))
            .flatten();
        let registry = blocks.as_ref().map_or(&old_blocks, |blocks| &blocks.registry);

        // A scripted source works in the block set's ids. It makes the same blocks with a set that has
        // all the old names, unless it has failed for want of one.
        let is_new_source = outdated & Outdated::SOURCE != 0;
        let source = (is_new_source || blocks.is_some() && old_script.is_some())
            .then(|| self.read_source(&properties, registry, is_first))
            .flatten();
        let (source, script) = source.unzip();
        let is_same_terrain = !is_new_source
            && old_script.is_some_and(|script| !script.has_failed())
            && old_blocks.names().all(|name| registry.id(name).is_some());

        // In the editor, the authored edits are the world's own, so that every method can change them.
        let mut authored =
            (outdated & Outdated::AUTHORED != 0).then(|| self.read_authored(&properties));
        let update = ContentUpdate {
            blocks: blocks.as_ref().map(|blocks| blocks.registry.clone()),
            source: source.map(|source| NewSource { is_same_terrain, ..source }),
            seed: None,
            bounds: (outdated & Outdated::BOUNDS != 0).then(|| properties.bounds()),
            authored: authored.take_if(|_| !editor::is_in_editor()),
        };
        self.lock(|world, host| {
            if world.reconcile(ContentUpdate { seed: Some(host.properties.world_seed), ..update }) {
                let replaced =
                    script.and_then(|new| std::mem::replace(&mut host.resources.script, new));
                replaced.inspect(ScriptStatus::dismiss);
                if let Some(blocks) = blocks {
                    host.stage.meshes.materials.set_blocks(blocks.assets);
                    host.resources.block_types = blocks.types;
                }
            }
        })?;
        if let Some(authored) = authored {
            self.report_error(self.keep_trying(true, |world, _| {
                world.restore(&authored).inspect(|()| world.report_placeholders())
            }));
        }
        Ok(())
    }

    fn read_blocks(&self, properties: &Properties, is_first: bool) -> Option<Baked> {
        let set =
            self.report_error(properties.blocks.clone().map_or_else(VoxelBlockSet::built_in, Ok))?;
        let watcher = Watcher::new(VoxelBlockSet::parts(&set), &self.outdated, Outdated::BLOCKS);
        drop(self.lock(|_, host| std::mem::replace(&mut host.resources.block_watcher, watcher)));
        let built_in = || Baked::of(&VoxelBlockSet::built_in().ok()?).ok();
        self.accept(ContentPart::Blocks, Baked::of(&set))
            .or_else(|| is_first.then(built_in).flatten())
    }

    fn read_source(
        &self,
        properties: &Properties,
        blocks: &Registry,
        is_first: bool,
    ) -> Option<(NewSource, Option<ScriptStatus>)> {
        let mut used = Used::default();
        let source = self
            .accept(ContentPart::Source, to_source(properties.source.as_ref(), blocks, &mut used));
        let watcher =
            Watcher::new(std::mem::take(&mut used.resources), &self.outdated, Outdated::SOURCE);
        if editor::is_in_editor() {
            self.node.callable("update_configuration_warnings").call_deferred(&[]);
        }
        drop(self.lock(|_, host| {
            host.resources.script_left_out = used.script_left_out.take();
            std::mem::replace(&mut host.resources.source_watcher, watcher)
        }));
        let source = source
            .or_else(|| is_first.then(|| to_source(None, blocks, &mut used).ok()).flatten())?;
        Some((
            NewSource { source, is_same_terrain: false, named_blocks: used.named_blocks },
            used.script,
        ))
    }

    fn read_authored(&self, properties: &Properties) -> AuthoredEdits {
        let edits = match properties.authored_edits.as_slice() {
            [] => Ok(AuthoredEdits::default()),
            bytes => AuthoredEdits::from_bytes(bytes),
        };
        self.accept(ContentPart::Authored, edits).unwrap_or_default()
    }

    fn accept<T>(&self, part: ContentPart, value: Result<T>) -> Option<T> {
        self.lock(|world, _| world.accept(part, value)).ok().flatten()
    }
}
