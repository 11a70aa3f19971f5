//! The one handle to a node's world, which a call holds for as long as it runs.
//!
//! All that the node has lies behind one lock. The lock is held only while the engine's own code runs,
//! and never while a signal or a scripted source does, other than a `thread_safe` one, which may use no world.
//! Only the main thread may ask the rendering server for anything under the lock: another would wait for the main one.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use godot::global::Error as Code;
use godot::prelude::*;
use godot::sys::is_main_thread;
use parking_lot::{Mutex, ReentrantMutex};
use voxel_core::backend::{Errand, HostedWorld, Message};
use voxel_core::{Error, Result};

use super::content::Resources;
use super::main_thread::MainThread;
use super::outdated::Outdated;
use super::presence::Presence;
use super::properties::Properties;
use super::sleep::Sleep;
use crate::replicator::Replication;
use crate::resources::is_in_threaded_script;
use crate::stage::GodotStage;
use crate::ticker::Ticker;
use crate::tracking::Tracking;
use crate::{editor, report};

/// What the node keeps beside the core's world.
pub struct Host {
    pub properties: Properties,
    pub resources: Resources,
    pub stage: GodotStage,
    pub tracking: Tracking,
    /// It is present while the node is in a 3D world.
    pub presence: Option<Presence>,
    /// The node's global transform, as last read on the main thread.
    pub last_transform: Transform3D,
}

struct State {
    world: HostedWorld,
    host: Host,
}

pub struct Handle {
    /// Use it only where [`Self::may_touch_node`] says so.
    pub node: Gd<Node3D>,
    pub as_node: Gd<Node>,
    pub outdated: Outdated,
    pub main_thread: MainThread,
    pub sleep: Sleep,
    /// The last that was given this world. Use it through [`Self::replication`].
    pub replicator: Mutex<Weak<Replication>>,
    /// It holds this handle in turn, so it is taken out when the node is freed.
    pub ticker: Mutex<Option<Ticker>>,
    /// It is absent once the node has been freed. The lock is re-entrant so that a script's `Logger`,
    /// which Godot may call at any time, gets an error and not a deadlock.
    state: ReentrantMutex<RefCell<Option<State>>>,
    /// It is held, and true, while content is being applied.
    pub applying: ReentrantMutex<Cell<bool>>,
    pub has_been_in_tree: AtomicBool,
    is_freed: AtomicBool,
    /// Whether the main thread is in this world's scripted source.
    is_generating: AtomicBool,
    /// Whether the main thread is in the simulation's turn.
    pub is_simulating: AtomicBool,
    /// How many emissions of the slot's signals are under way, one within another.
    pub reporting_depth: AtomicU32,
    last_error: Mutex<String>,
}

// SAFETY: other threads reach Godot objects only through the lock, as godot-rust's own cell lets them.
// The objects are dropped by `close`, on the thread that frees the node. The node itself is not
// counted, and is touched only where `may_touch_node` allows.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

/// Why a call has to go round again.
enum Retry {
    ContentIsOutdated,
    NeedsChunks(Box<Errand>),
}

impl Handle {
    pub fn new(node: Gd<Node3D>) -> Self {
        let mut world = HostedWorld::default();
        if editor::is_in_editor() {
            world.keep_problems_quiet();
        }
        let host = Host {
            properties: Properties::default(),
            resources: Resources::default(),
            stage: GodotStage::new(node.instance_id()),
            tracking: Tracking::default(),
            presence: None,
            last_transform: Transform3D::IDENTITY,
        };
        Self {
            as_node: node.clone().upcast(),
            main_thread: MainThread::new(&node),
            node,
            outdated: Outdated::default(),
            ticker: Mutex::default(),
            sleep: Sleep::default(),
            replicator: Mutex::default(),
            state: ReentrantMutex::new(RefCell::new(Some(State { world, host }))),
            applying: ReentrantMutex::default(),
            has_been_in_tree: AtomicBool::new(false),
            is_freed: AtomicBool::new(false),
            is_generating: AtomicBool::new(false),
            is_simulating: AtomicBool::new(false),
            reporting_depth: AtomicU32::new(0),
            last_error: Mutex::default(),
        }
    }

    /// Waits for the call that has the world, saves, and lets go of all. Later calls get an error.
    pub fn close(&self) {
        self.is_freed.store(true, Relaxed);
        let state = self.state.lock().try_borrow_mut().ok().and_then(|mut state| state.take());
        self.main_thread.refuse_all();
        state
            .iter()
            .flat_map(|state| &state.host.resources.script)
            .for_each(|script| script.dismiss());
        // This is the last chance for edits made after the node left the tree, or after a failed save.
        self.report_error(state.map_or(Ok(()), |mut state| state.world.close_slot()));
    }

    /// Whether the node still exists, and this thread may use it. A node belongs to whichever thread
    /// has it until it first enters the tree, and to the main thread from then on.
    #[inline]
    pub fn may_touch_node(&self) -> bool {
        !self.is_freed.load(Relaxed) && (!self.has_been_in_tree.load(Relaxed) || is_main_thread())
    }

    #[inline]
    pub fn is_freed(&self) -> bool {
        self.is_freed.load(Relaxed)
    }

    /// The replicator that has this world now, if this thread may ask.
    pub fn replication(&self) -> Option<Arc<Replication>> {
        let known = self.replicator.lock().upgrade().filter(|_| self.may_touch_node())?;
        known.target_world().is_some_and(|own| std::ptr::eq(own.as_ref(), self)).then_some(known)
    }

    /// Does `work` on the world as it is, whatever has yet to be applied. It must not read chunks.
    #[inline]
    pub fn lock<T>(&self, work: impl FnOnce(&mut HostedWorld, &mut Host) -> T) -> Result<T> {
        if is_in_threaded_script() {
            return Err(used_while_generating());
        }
        let guard = self.state.lock();
        let mut state = guard
            .try_borrow_mut()
            .map_err(|_| misplaced("in the middle of another", "after it"))?;
        let State { world, host } =
            state.as_mut().ok_or_else(|| misplaced("after it was freed", "before"))?;
        self.sleep.is_stirred.store(true, Relaxed);
        let value = work(world, host);
        if world.has_messages() {
            let messages = world.take_messages();
            drop(state);
            drop(guard);
            self.print(messages);
        }
        Ok(value)
    }

    /// A shortcut for reads that need nothing done first. Where it gives nothing, use [`Self::with_world`].
    #[inline]
    pub fn peek<T>(&self, read: impl FnOnce(&HostedWorld) -> Option<T>) -> Option<T> {
        if is_in_threaded_script() {
            return None;
        }
        let guard = self.state.lock();
        let state = guard.try_borrow().ok()?;
        let is_current = !self.outdated.any() && !self.is_generating.load(Relaxed);
        read(&state.as_ref().filter(|_| is_current)?.world)
    }

    /// Does `work` on the world, with every property applied and its slot open.
    ///
    /// If a scripted source has to run first, `work` is done again afterwards, and only its last result counts.
    #[inline]
    pub fn with_world<T>(
        &self,
        work: impl FnMut(&mut HostedWorld, &mut Host) -> Result<T>,
    ) -> Result<T> {
        self.check_not_generating()?;
        self.keep_trying(false, work)
    }

    /// The same, but unless `is_current`, it first applies any outdated content.
    #[inline]
    pub fn keep_trying<T>(
        &self,
        mut is_current: bool,
        mut work: impl FnMut(&mut HostedWorld, &mut Host) -> Result<T>,
    ) -> Result<T> {
        let mut errand = None;
        loop {
            let outcome = self.lock(|world, host| {
                if !is_current && self.outdated.any() {
                    return Err(Retry::ContentIsOutdated);
                }
                if world.parked_slot().is_some() {
                    if let Err(error) = world.resume_slot() {
                        return Ok(Err(error));
                    }
                    host.properties.world_seed = world.content().seed;
                }
                world.attempt(errand.take(), |world| work(world, host)).map_err(Retry::NeedsChunks)
            });
            match outcome? {
                Ok(result) => return result,
                Err(Retry::ContentIsOutdated) => self.apply_content()?,
                Err(Retry::NeedsChunks(needed)) => errand = Some(self.run_errand(needed)?),
            }
            // Or a script that changes a property whenever it runs would keep the call from ending.
            is_current = true;
        }
    }

    /// Runs the scripted source, which only the main thread may do.
    #[cold]
    pub fn run_errand(&self, mut errand: Box<Errand>) -> Result<Box<Errand>> {
        self.on_main_thread("a scripted source's chunk that is not in memory", |handle| {
            let was_generating = handle.is_generating.swap(true, Relaxed);
            errand.run(|| handle.main_thread.show_life());
            handle.is_generating.store(was_generating, Relaxed);
            errand
        })
    }

    #[inline]
    pub fn check_not_generating(&self) -> Result<()> {
        if self.is_generating.load(Relaxed) && is_main_thread() {
            return Err(used_while_generating());
        }
        Ok(())
    }

    pub fn last_error(&self) -> GString {
        GString::from(self.last_error.lock().as_str())
    }

    /// Prints the one message for a failure, and keeps it for `get_last_error`.
    #[cold]
    pub fn print_error(&self, message: impl Display) {
        self.print(vec![Message::Error(message.to_string())]);
    }

    /// The value, or nothing once the error has been printed.
    #[inline]
    pub fn report_error<T>(&self, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.print_error(error)).ok()
    }

    /// The code that a script gets, once any error has been printed.
    #[inline]
    pub fn report_code(&self, result: Result<()>) -> Code {
        result
            .inspect_err(|error| self.print_error(error))
            .map_or_else(|error| report::code(&error), |()| Code::OK)
    }

    /// The result of [`Self::with_world`], or nothing once its error has been printed.
    #[inline]
    pub fn ask<T>(&self, mut work: impl FnMut(&mut HostedWorld) -> Result<T>) -> Option<T> {
        self.report_error(self.with_world(|world, _| work(world)))
    }

    /// `value`, or nothing once it has been reported as outside `range`.
    pub fn checked<T: PartialOrd + Display>(
        &self,
        what: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        self.report_error(Error::check_range(what, value, range))
    }

    #[cold]
    fn print(&self, messages: Vec<Message>) {
        for message in messages {
            let (Message::Error(text) | Message::Warning(text)) = &message;
            text.clone_into(&mut self.last_error.lock());
            match message {
                Message::Error(text) => godot_error!("VoxelWorld: {text}"),
                Message::Warning(text) => godot_warn!("VoxelWorld: {text}"),
            }
        }
    }
}

#[cold]
pub fn misplaced(place: &str, expected: &str) -> Error {
    Error::invalid("this use of the world", place, expected)
}

#[cold]
pub fn used_while_generating() -> Error {
    misplaced("in its source's _generate", "elsewhere; read the volume instead")
}
