//! The open slot: opening, saving and closing it, and the game's values in it.

use std::time::Duration;

use godot::classes::EngineDebugger;
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::SaveRequest;
use voxel_core::{Result, SaveFolder};

use super::VoxelWorld;
use super::authoring::check_may_open_slots;
use super::handle::Handle;
use crate::optional::OrNull;
use crate::replicator::is_client;
use crate::stored_value;

/// The editor's Stop button kills the game, so a game that it runs saves at least this often.
const SECONDS_UNDER_THE_EDITOR: f64 = 1.0;

#[godot_api(secondary)]
impl VoxelWorld {
    /// Saves and closes the open slot, then loads or creates the one called `name`. Any text of up
    /// to 256 characters is a name. On an error, nothing changes.
    ///
    /// A new slot adopts the edits made while no slot was open. An existing one replaces them, and
    /// `world_seed`. A client must close its connection first, and then leaves the server's world.
    #[func(gd_self)]
    fn open_slot(this: Gd<Self>, name: GString) -> Code {
        let handle = Handle::of(&this);
        let folder = check_may_open_slots().and_then(|()| handle.folder());
        handle.conclude(
            folder.and_then(|folder| handle.switch_slot(Some((&folder, &name.to_string())))),
        )
    }

    /// Saves and closes the open slot, which leaves the world without edits. If the save fails,
    /// the slot stays open. After a connection has been closed, it leaves the server's world.
    #[func(gd_self)]
    fn close_slot(this: Gd<Self>) -> Code {
        let handle = Handle::of(&this);
        handle.conclude(handle.switch_slot(None))
    }

    /// The name of the open slot, or an empty string.
    #[func(gd_self)]
    fn get_open_slot(this: Gd<Self>) -> GString {
        Handle::of(&this)
            .ask(|world| Ok(world.slot_name().unwrap_or_default().into()))
            .unwrap_or_default()
    }

    /// Saves in the background, and then emits `saved` or `save_failed`. Edits made meanwhile go
    /// into the next save. If a save is running, this one follows it.
    #[func(gd_self)]
    fn save(this: Gd<Self>) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(handle.save(SaveRequest::InBackground))
    }

    /// Saves, and returns once the save is on disk.
    #[func(gd_self)]
    fn save_now(this: Gd<Self>) -> Code {
        let handle = Handle::of(&this);
        handle.conclude(handle.save(SaveRequest::Now))
    }

    /// Stores a copy of `value` that is saved together with the blocks: anything without objects.
    /// Null erases. All of a slot's values may take 64 MiB.
    #[func(gd_self)]
    fn set_save_value(this: Gd<Self>, key: GString, value: Variant) -> Code {
        let (handle, key) = (Handle::of(&this), key.to_string());
        handle.report_code(stored_value::encode(&value).and_then(|bytes| {
            handle.with_world(|world, _| world.set_save_value(&key, bytes.clone()))
        }))
    }

    /// A copy of the save value called `key`, or `default` if there is none.
    #[func(gd_self)]
    fn get_save_value(
        this: Gd<Self>,
        key: GString,
        #[opt(default = OrNull::NULL)] default: OrNull,
    ) -> Variant {
        let bytes = Handle::of(&this).ask(|world| Ok(world.save_value(&key.to_string()).cloned()));
        bytes
            .flatten()
            .map_or(default.0.unwrap_or_default(), |bytes| stored_value::decode(Some(&bytes)))
    }

    /// Sets what `list_slots` shows of this slot from its next save on: anything without objects,
    /// up to 256 KiB.
    #[func(gd_self)]
    fn set_save_summary(this: Gd<Self>, summary: Variant) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(
            stored_value::encode(&summary).and_then(|bytes| {
                handle.with_world(|world, _| world.set_save_summary(bytes.clone()))
            }),
        )
    }

    /// A copy of the summary, or null.
    #[func(gd_self)]
    fn get_save_summary(this: Gd<Self>) -> Variant {
        let bytes = Handle::of(&this).ask(|world| Ok(world.save_summary().cloned()));
        stored_value::decode(bytes.flatten().as_ref())
    }
}

impl Handle {
    pub fn open_slot_on_entering(&self) {
        // A scene that is loaded for a server's world must neither show its own nor lock its slot.
        if self.replication().is_some() && is_client(&self.as_node) {
            let _ = self.lock(|world, _| world.forget_parked_slot());
            self.report_error(self.with_world(|world, _| world.prepare_to_join()));
            return;
        }
        let slots = self.lock(|world, host| {
            let name = host.properties.save_slot.to_string();
            (world.slot_name().or(world.parked_slot()) == Some(&name), name)
        });
        let opened = match slots {
            // Any use of the world opens its parked slot again.
            Ok((true, _)) => self.with_world(|_, _| Ok(())),
            Ok((false, name)) if !name.is_empty() && check_may_open_slots().is_ok() => {
                self.folder().and_then(|folder| self.switch_slot(Some((&folder, &name))))
            }
            _ => Ok(()),
        };
        let _ = self.lock(|world, _| world.report_save_failure(opened));
    }

    /// Saves the slot and lets go of it, so that the next scene can open it.
    pub fn park_slot(&self) {
        let Ok((true, is_collecting)) =
            self.lock(|world, _| (world.slot_name().is_some(), world.is_collecting()))
        else {
            return;
        };
        // A handler of `saving`, or a scripted source, may be what takes the node out of the tree.
        let may_emit = !is_collecting && self.check_not_generating().is_ok();
        let saved = if may_emit { self.save(SaveRequest::IfChanged) } else { Ok(()) };
        self.conclude(saved.and_then(|()| self.lock(|world, _| world.park_slot())?));
    }

    /// A phone may end a paused app without another word.
    pub fn save_before_pausing(&self) {
        if self.lock(|world, _| world.slot_name().is_some()).unwrap_or_default() {
            self.conclude(self.save(SaveRequest::IfChanged));
        }
    }

    /// Once a frame: reports finished saves, and starts one that is due.
    pub fn keep_saving(&self) {
        self.emit_slot_signals();
        let due = self.lock(|world, host| {
            let is_debugged =
                world.slot_name().is_some() && EngineDebugger::singleton().is_active();
            let longest = if is_debugged { SECONDS_UNDER_THE_EDITOR } else { f64::MAX };
            world.due_save(Duration::from_secs_f64(host.properties.autosave_seconds.min(longest)))
        });
        if let Ok(Some(request)) = due {
            let started = self.save(request);
            let _ = self.lock(|world, _| world.report_save_failure(started));
        }
    }

    /// Lets the game add its state in `saving`, and then saves.
    pub fn save(&self, request: SaveRequest) -> Result<()> {
        if !self.with_world(|world, _| world.begin_save(request))? {
            return Ok(());
        }
        let collected = self.emit_saving();
        let finished = self.lock(|world, host| {
            let ready = collected
                .and_then(|()| world.set_backup_count(host.properties.backup_count as usize));
            ready.inspect_err(|_| world.abandon_save()).and_then(|()| world.finish_save(request))
        });
        // A node that a handler has freed was saved on its way out.
        if self.is_freed() { Ok(()) } else { finished? }
    }

    /// Ends a call from a script: prints its error, and emits what it caused.
    pub fn conclude(&self, result: Result<()>) -> Code {
        let code = self.report_code(result);
        self.emit_slot_signals();
        code
    }

    /// Saves and closes the open slot, and opens this one if one is given.
    fn switch_slot(&self, slot: Option<(&SaveFolder, &str)>) -> Result<()> {
        self.check_not_generating()?;
        // The game may have closed its connection just now.
        self.replication().inspect(|own| own.follow_connection());
        self.lock(|world, _| world.forget_parked_slot())?;
        self.save(SaveRequest::IfChanged)?;
        let lists_chunks = !self.may_touch_node() || self.node.has_connections("chunks_changed");
        // A handler that has taken the node out of the tree has parked the slot again.
        self.lock(|world, _| world.forget_parked_slot())?;
        self.with_world(|world, host| {
            world.switch_slot(slot, lists_chunks)?;
            host.properties.world_seed = world.content().seed;
            host.properties.save_slot = slot.map_or("", |(_, name)| name).into();
            Ok(())
        })
    }
}
