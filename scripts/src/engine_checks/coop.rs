//! The exported dedicated server and two clients, as real processes behind a bad network.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{TESTS, relay};
use crate::dist::SERVER;
use crate::godot::{Complaints, Godot, Templates, first_fault, run_cleanly};
use crate::process::Running;
use crate::project::Project;

const PATIENCE: Duration = Duration::from_secs(180);
/// Godot prints this when a game's own broadcast is what finds a WebSocket's server dead.
const DEAD_SOCKET: &str =
    "ERROR: Condition \"ready_state != STATE_OPEN\" is true. Returning: FAILED
   at: _send (modules/websocket/";

/// A process whose output is gathered while it runs.
struct Watched {
    _process: Running,
    log: Arc<Mutex<String>>,
}

impl Watched {
    fn start(mut command: Command) -> Result<Self> {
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
        Ok(Self { _process: Running(child), log })
    }

    fn log(&self) -> String {
        self.log.lock().map(|log| log.clone()).unwrap_or_default()
    }

    /// The rest of the last line that begins so.
    fn last(&self, start: &str) -> Option<String> {
        self.log().lines().rev().find_map(|line| line.strip_prefix(start).map(String::from))
    }
}

/// Fails if any of the processes logs an error first.
fn wait_until(what: &str, all: &[&Watched], is_done: impl Fn() -> bool) -> Result<()> {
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

pub fn dedicated_server(project: &Project, godot: &Godot, templates: &Templates) -> Result<()> {
    let program = project.output_folder("dedicated-server")?.join(SERVER.program);
    run_cleanly(
        templates.export(godot, &project.root, SERVER.name, &program),
        Complaints::Forbidden,
    )?;
    ["enet", "websocket"]
        .into_iter()
        .try_for_each(|transport| play(project, godot, &program, transport))
}

fn play(project: &Project, godot: &Godot, program: &Path, transport: &str) -> Result<()> {
    let (saves, any_port) = (tempfile::tempdir()?, (Ipv4Addr::LOCALHOST, 0));
    let (port, relayed) = if transport == "enet" {
        let free = UdpSocket::bind(any_port)?;
        (free.local_addr()?.port(), relay::udp(free.local_addr()?.port())?)
    } else {
        let free = TcpListener::bind(any_port)?;
        (free.local_addr()?.port(), relay::tcp(free.local_addr()?.port())?)
    };
    let start_server = || {
        let mut command = Command::new(program);
        command.args([
            "--",
            "--bind",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            &format!("--{transport}"),
        ]);
        godot.isolate(command.arg("--saves").arg(saves.path()));
        let server = Watched::start(command)?;
        wait_until("the server listens", &[&server], || server.last("Serving").is_some())
            .map(|()| server)
    };
    let start_client = |number: &str| {
        let mut command = godot.headless(&project.root);
        command.args(["--script", &format!("res://{TESTS}/programs/coop_client.gd"), "--"]);
        command.args([&relayed.to_string(), transport, number]);
        Watched::start(command)
    };

    let (server, first) = (start_server()?, start_client("0")?);
    wait_until("crates lie on a slab and a door", &[&server, &first], || {
        first.last("built").is_some()
    })?;
    let late = start_client("1")?;
    wait_until("the late client has built", &[&server, &first, &late], || {
        late.last("built").is_some()
    })?;
    let agreed =
        |visit: &str| first.last(visit).filter(|state| late.last(visit).as_ref() == Some(state));
    let is_saved =
        |state: String| server.last("Saved ").is_some_and(|saved| state.starts_with(&saved));
    wait_until("both agree with the save", &[&server, &first, &late], || {
        agreed("visit 1: ").is_some_and(is_saved)
    })?;

    let before = agreed("visit 1: ");
    drop(server);
    let server = start_server()?;
    wait_until("both have the saved world again", &[&server, &first, &late], || {
        agreed("visit 2: ") == before
    })?;
    println!("{transport}: {}", before.unwrap_or_default());
    Ok(())
}
