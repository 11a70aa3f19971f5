//! Lets idle worlds go without their turns, which Godot makes costly.
//!
//! In each viewport, the first world to fall idle stays awake and watches over the others. It wakes one
//! in the very turn in which that would have had something to do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use godot::prelude::*;
use parking_lot::Mutex;
use voxel_core::backend::Events;

use super::handle::Handle;
use crate::editor;
use crate::survey::{Moment, Surveyor};

/// A world falls asleep after this many frames without work.
const DROWSY_FRAMES: u32 = 30;

/// The world that watches in each viewport.
static WATCHERS: Mutex<Vec<(InstanceId, Weak<Handle>)>> = Mutex::new(Vec::new());

#[derive(Default)]
pub struct Sleep {
    /// Whether anything has used the world since it fell asleep.
    pub is_stirred: AtomicBool,
    is_asleep: AtomicBool,
    /// It is present if this world watches.
    watch: Mutex<Option<Watch>>,
}

struct Watch {
    surveyor: Surveyor,
    sleepers: Vec<Sleeper>,
}

struct Sleeper {
    handle: Arc<Handle>,
    /// The node's, and the survey's, when it fell asleep.
    transform: Transform3D,
    version: u64,
}

impl Sleeper {
    fn must_wake(&self, moment: Moment, version: u64) -> bool {
        let handle = &self.handle;
        // Asking Godot costs most here. A move in the middle of a frame is followed before drawing.
        version != self.version
            || handle.sleep.is_stirred.load(Relaxed)
            || handle.outdated.any()
            || moment != Moment::Frame && handle.node.get_global_transform() != self.transform
    }
}

impl Handle {
    /// To be called after each frame's turn.
    pub fn sleep_if_idle(&self) {
        let is_watching = self.sleep.watch.lock().is_some();
        if is_watching || self.sleep.is_asleep.load(Relaxed) || editor::is_in_editor() {
            return;
        }
        let mut events = Events::default();
        let idle = self.lock(|world, host| {
            // A slot, a body and a material all change without a call to the world.
            let is_idle = world.is_resting()
                && world.slot_name().is_none()
                && host.tracking.is_empty()
                && host.properties.physics_material.is_none();
            let presence = host.presence.as_mut()?;
            presence.idle_frames = if is_idle { presence.idle_frames + 1 } else { 0 };
            if presence.idle_frames < DROWSY_FRAMES {
                return None;
            }
            // Another thread may have edited since the turn.
            (presence.idle_frames, events) = (0, world.take_events());
            self.sleep.is_stirred.store(false, Relaxed);
            Some((host.last_transform, presence.followed_version()?))
        });
        match idle {
            Ok(Some(seen)) if events == Events::default() => _ = self.sleep_or_watch(seen),
            _ => self.emit_events(events),
        }
    }

    fn sleep_or_watch(&self, (transform, version): (Transform3D, u64)) -> Option<()> {
        let (viewport, handle) = (self.node.get_viewport()?, Self::of(&self.node.clone().cast()));
        let mut watchers = WATCHERS.lock();
        let known = watchers.iter().find(|known| known.0 == viewport.instance_id());
        let Some(watcher) = known.and_then(|known| known.1.upgrade()) else {
            watchers.push((viewport.instance_id(), Arc::downgrade(&handle)));
            let watch = Watch { surveyor: Surveyor::new(viewport), sleepers: Vec::new() };
            return self.sleep.watch.lock().replace(watch).map(drop);
        };
        watcher.sleep.watch.lock().as_mut()?.sleepers.push(Sleeper { handle, transform, version });
        self.set_asleep(true);
        Some(())
    }

    /// If this world watches, wakes those that need it, and has them take this `turn`.
    pub fn watch_sleepers(&self, moment: Moment, turn: impl Fn(&Self)) {
        let woken: Vec<_> = {
            let mut watch = self.sleep.watch.lock();
            let Some(watch) = watch.as_mut().filter(|watch| !watch.sleepers.is_empty()) else {
                return;
            };
            let version = watch.surveyor.read(moment, |survey| survey.version);
            watch.sleepers.retain(|sleeper| sleeper.handle.sleep.is_asleep.load(Relaxed));
            watch.sleepers.extract_if(.., |sleeper| sleeper.must_wake(moment, version)).collect()
        };
        for Sleeper { handle, .. } in woken {
            // An earlier one's handlers may have taken it out of the tree, which wakes it.
            if handle.set_asleep(false) {
                turn(&handle);
            }
        }
    }

    /// Ends this world's sleep, or its watch and so the sleep of all the others.
    pub fn stop_sleeping_and_watching(&self) {
        self.set_asleep(false);
        let Some(watch) = self.sleep.watch.lock().take() else { return };
        WATCHERS.lock().retain(|(_, watcher)| !std::ptr::eq(watcher.as_ptr(), self));
        watch.sleepers.iter().for_each(|sleeper| _ = sleeper.handle.set_asleep(false));
    }

    /// Tells whether that was a change.
    fn set_asleep(&self, is_asleep: bool) -> bool {
        if self.sleep.is_asleep.swap(is_asleep, Relaxed) == is_asleep {
            return false;
        }
        self.ticker.lock().iter_mut().for_each(|ticker| ticker.set_running(!is_asleep));
        self.set_called_before_drawing(!is_asleep);
        true
    }
}
