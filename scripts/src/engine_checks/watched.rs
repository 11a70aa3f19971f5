//! Processes that run side by side, and are followed by what they print.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::godot::{Complaints, first_fault};
use crate::process::Running;

const PATIENCE: Duration = Duration::from_secs(180);
/// Godot prints this when a game's own broadcast is what finds a WebSocket's server dead.
const DEAD_SOCKET: &str =
    "ERROR: Condition \"ready_state != STATE_OPEN\" is true. Returning: FAILED
   at: _send (modules/websocket/";

/// A process whose output is gathered while it runs.
pub struct Watched {
    process: Running,
    log: Arc<Mutex<String>>,
}

impl Watched {
    pub fn start(mut command: Command) -> Result<Self> {
        let (reader, writer) = std::io::pipe()?;
        let child =
            command.stdin(Stdio::null()).stderr(writer.try_clone()?).stdout(writer).spawn()?;
        let log = Arc::<Mutex<String>>::default();
        let gathered = log.clone();
        std::thread::spawn(move || {
            for line in BufReader::new(reader).lines().map_while(Result::ok) {
                gathered.lock().iter_mut().for_each(|log| log.extend([&line, "\n"]));
            }
        });
        Ok(Self { process: Running(child), log })
    }

    /// Sends it SIGTERM, and waits for it to end well.
    pub fn stop(&mut self) -> Result<()> {
        let id = self.process.0.id();
        crate::process::run(Command::new("sh").args(["-c", &format!("kill {id}")]))?;
        ensure!(self.process.0.wait()?.success(), "it did not end well:\n{}", self.log());
        Ok(())
    }

    fn log(&self) -> String {
        self.log.lock().map(|log| log.clone()).unwrap_or_default()
    }

    /// The rest of the last line that begins so.
    pub fn last(&self, start: &str) -> Option<String> {
        self.log().lines().rev().find_map(|line| line.strip_prefix(start).map(String::from))
    }
}

/// Fails if any of the processes logs an error first.
pub fn wait_until(what: &str, all: &[&Watched], is_done: impl Fn() -> bool) -> Result<()> {
    let began = Instant::now();
    loop {
        let (is_done, logs) =
            (is_done(), all.iter().map(|own| own.log()).collect::<Vec<_>>().join("--\n"));
        let is_clean = first_fault(&logs.replace(DEAD_SOCKET, ""), Complaints::Forbidden).is_none()
            && !logs.contains("WARNING: Voxel");
        ensure!(is_clean && began.elapsed() < PATIENCE, "it never came about that {what}:\n{logs}");
        if is_done {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}
