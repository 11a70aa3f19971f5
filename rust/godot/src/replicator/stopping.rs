//! Ctrl+C and SIGTERM, on which Godot ends at once. They are caught only while a game listens for them.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use godot::global::godot_error;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Signal handlers belong to the process, so all replicators share these.
struct Flags {
    ends_at_once: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { ends_at_once: Arc::new(true.into()), has_come: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        let caught = flag::register_conditional_default(signal, flags.ends_at_once.clone())
            .and_then(|_| flag::register(signal, flags.has_come.clone()));
        if let Err(error) = caught {
            godot_error!("VoxelReplicator: signal {signal} cannot be caught: {error}");
        }
    }
    flags
});

#[derive(Default)]
pub struct StopListener {
    is_listening: AtomicBool,
}

impl StopListener {
    /// Tells whether a signal has come since the last call.
    pub fn poll(&self, listens: bool) -> bool {
        if self.is_listening.swap(listens, SeqCst) || listens {
            FLAGS.ends_at_once.store(!listens, SeqCst);
        }
        listens && FLAGS.has_come.swap(false, SeqCst)
    }
}
