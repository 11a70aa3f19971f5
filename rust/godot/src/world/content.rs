//! Applies the Content properties. They are gathered up until the world is next used, so that
//! they can be set in any order and cost one reload together.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use godot::prelude::*;
use rustc_hash::FxHashSet;
use voxel_core::{Content, Error, Registry, Result};

use super::VoxelWorld;
use super::warnings::Part;
use crate::editor;
use crate::look::Looks;
use crate::resources::{Used, VoxelBlock, VoxelBlockSet, to_source};

/// What has to be applied. Resources mark it from their `changed` signal, on any thread.
#[derive(Clone)]
pub struct Outdated(Arc<AtomicU8>);

impl Default for Outdated {
    fn default() -> Self {
        Self(Arc::new(AtomicU8::new(Self::BLOCKS | Self::SOURCE | Self::BOUNDS)))
    }
}

impl Outdated {
    pub const BLOCKS: u8 = 1;
    pub const SOURCE: u8 = 2;
    pub const BOUNDS: u8 = 4;
    pub const SEED: u8 = 8;
    /// The slot was closed on leaving the tree, and must be opened again before any use.
    pub const SLOT: u8 = 16;
    pub const AUTHORED: u8 = 32;

    pub fn mark(&self, what: u8) {
        self.0.fetch_or(what, Relaxed);
    }

    /// Clears the marks among `what`, and returns those that were set.
    pub fn take(&self, what: u8) -> u8 {
        self.0.fetch_and(!what, Relaxed) & what
    }

    pub fn has(&self, what: u8) -> bool {
        self.0.load(Relaxed) & what != 0
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0.load(Relaxed) != 0
    }
}

/// Holds connections to resources' `changed` signals.
#[derive(Default)]
pub struct Watcher(Vec<(Gd<Resource>, Callable)>);

impl Watcher {
    fn new(
        resources: impl IntoIterator<Item = Gd<Resource>>,
        outdated: &Outdated,
        what: u8,
    ) -> Self {
        let watched = resources.into_iter().map(|mut resource| {
            let outdated = outdated.clone();
            // Bound, because in the editor godot-rust keeps every bare closure until it quits, and then warns.
            let mark = Callable::from_sync_fn("mark_outdated", move |_| outdated.mark(what))
                .bind(vslice![what]);
            resource.connect("changed", &mark);
            (resource, mark)
        });
        Self(watched.collect())
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        for (resource, mark) in &mut self.0 {
            resource.disconnect("changed", &*mark);
        }
    }
}

struct Blocks {
    registry: Registry,
    looks: Looks,
    types: Vec<Gd<VoxelBlock>>,
}

impl Blocks {
    fn of(set: &Gd<VoxelBlockSet>) -> Result<Self> {
        let (types, mut looks) = (set.bind().entries(), Looks::new());
        if let Some(index) = types.iter().position(|block| block.bind().is_nameless()) {
            let error = Error::invalid(
                "the name",
                "empty",
                "set, for scripts and saves to know the block by",
            );
            return Err(error.within(format_args!("entry {index} of the block set")));
        }
        let described = types.iter().map(|block| block.bind().to_block_type(&mut looks));
        let registry = Registry::new(described.collect::<Result<Vec<_>>>()?)?;
        Ok(Self { registry, looks, types })
    }
}

impl VoxelWorld {
    #[cold]
    pub(super) fn catch_up(&mut self) {
        self.apply_properties();
        if !self.runtime.is_out && self.outdated.take(Outdated::SLOT) != 0 {
            self.reopen_parked_slot();
        }
    }

    pub(super) fn apply_properties(&mut self) {
        // Loading resources on another thread waits for the main one, which may wait for this node.
        if self.presence.is_live && !godot::sys::is_main_thread() && self.outdated.any() {
            let expected = "made on the main thread, as each frame does";
            return self.complain(Error::invalid(
                "the first use of the world's new content",
                "on another thread",
                expected,
            ));
        }
        match self.outdated.take(if self.runtime.is_out { 0 } else { !Outdated::SLOT }) {
            0 => {}
            outdated => self.apply_content(outdated),
        }
    }

    pub(super) fn change_seed(&mut self, seed: i64) {
        if seed == self.world_seed {
            return;
        }
        match self.runtime.get().and_then(|runtime| runtime.world.slot_name()) {
            Some(slot) => {
                let expected =
                    format!("{} while slot {slot:?} is open; close it first", self.world_seed);
                self.complain(Error::invalid("world_seed", seed, expected));
            }
            None => {
                self.world_seed = seed;
                self.outdated.mark(Outdated::SEED);
            }
        }
    }

    /// Takes up the stand-ins that the world has gained, and says, once for each, which names have
    /// no block in the set.
    pub(super) fn follow_registry(&mut self) {
        let runtime = self.runtime_as_is();
        runtime.stage.meshes.materials.set_appearances(runtime.world.registry().appearances());
        let all: Vec<String> = runtime.world.registry().placeholders().map(String::from).collect();
        let describe = |names: &mut dyn Iterator<Item = &String>| {
            let named = |name| match runtime.used.named_blocks.iter().find(|named| &named.1 == name)
            {
                Some((part, _)) => format!("{name:?} (in {part})"),
                None => format!("{name:?}"),
            };
            names.map(named).reduce(|list, name| format!("{list}, {name}"))
        };
        let lacking = describe(&mut all.iter());
        let new =
            describe(&mut all.iter().filter(|name| !runtime.known_placeholders.contains(name)));
        runtime.known_placeholders = all;

        let fix = "They show as placeholders until it has blocks of those names";
        self.set_problem(
            Part::MissingBlocks,
            lacking.map(|names| format!("The block set lacks {names}. {fix}.")),
        );
        if let Some(names) = new.filter(|_| !editor::is_running()) {
            self.last_error =
                format!("the block set lacks {names}; they are kept, and show as placeholders");
            godot_warn!("VoxelWorld: {}", self.last_error);
        }
    }

    /// A part that is invalid is reported and keeps its last value, or at first its default.
    fn apply_content(&mut self, outdated: u8) {
        let is_first = self.runtime_as_is().block_types.is_empty();
        let mut content = self.runtime_as_is().world.content().clone();
        let blocks =
            (outdated & Outdated::BLOCKS != 0).then(|| self.read_blocks(is_first)).flatten();
        let mut has_changed = is_first || blocks.is_some() || content.seed != self.world_seed;
        content.seed = self.world_seed;
        if let Some(blocks) = &blocks {
            content.blocks = blocks.registry.clone();
        }
        // A scripted source works in the block set's ids.
        if outdated & Outdated::SOURCE != 0
            || blocks.is_some() && self.runtime_as_is().used.has_script
        {
            let mut used = Used::default();
            let source = to_source(self.source.as_ref(), &content.blocks, &mut used);
            let source = self.accept(Part::Source, source);
            let fix = |title| {
                format!(
                    "The preview leaves out {title}. Put @tool at the top of its script, and reopen the scene."
                )
            };
            self.set_problem(Part::Preview, used.script_left_out.as_ref().map(fix));
            let watcher =
                Watcher::new(std::mem::take(&mut used.resources), &self.outdated, Outdated::SOURCE);
            self.runtime_as_is().source_watcher = watcher;
            if let Some(source) = source
                .or_else(|| to_source(None, &content.blocks, &mut used).ok().filter(|_| is_first))
            {
                (content.source, has_changed, self.runtime_as_is().used) = (source, true, used);
            }
        }
        self.fit_to_level();
        let bounds = self.bounds();
        if (outdated | self.outdated.take(Outdated::BOUNDS)) & Outdated::BOUNDS != 0
            && self.accept(Part::Bounds, Content::check_bounds(bounds)).is_some()
            && bounds != content.bounds
        {
            (content.bounds, has_changed) = (bounds, true);
        }
        let mut authored = (outdated & Outdated::AUTHORED != 0).then(|| self.read_authored());
        if let Some(authored) = authored.take_if(|_| !editor::is_running()) {
            (content.authored, has_changed) = (authored, true);
        }

        if has_changed {
            let applied = self.runtime_as_is().world.set_content(content);
            if let (Some(()), Some(blocks)) = (self.accept(Part::Whole, applied), blocks) {
                let runtime = self.runtime_as_is();
                runtime.stage.meshes.materials.set_blocks(blocks.looks);
                runtime.block_types = blocks.types;
            }
        }
        if let Some(authored) = authored {
            let restored = self.generating(|runtime| runtime.world.restore(&authored));
            self.ok(restored);
        }
        self.follow_registry();
    }

    fn read_blocks(&mut self, is_first: bool) -> Option<Blocks> {
        let set = self.blocks.clone().map_or_else(VoxelBlockSet::built_in, Ok);
        let set = self.ok(set)?;
        let entries = set.bind().entries();
        let parts: FxHashSet<_> = entries.iter().flat_map(|block| block.bind().parts()).collect();
        let blocks = entries.into_iter().map(Gd::upcast).chain(parts);
        self.runtime_as_is().block_watcher =
            Watcher::new(blocks.chain([set.clone().upcast()]), &self.outdated, Outdated::BLOCKS);
        let built_in = || Blocks::of(&VoxelBlockSet::built_in().ok()?).ok();
        self.accept(Part::Blocks, Blocks::of(&set)).or_else(|| is_first.then(built_in).flatten())
    }
}
