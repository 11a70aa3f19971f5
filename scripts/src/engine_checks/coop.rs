//! The exported dedicated server and two clients, as real processes behind a bad network.

use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::watched::{Watched, wait_until};
use super::{TESTS, relay};
use crate::dist::SERVER;
use crate::godot::{Complaints, Godot, Templates, run_cleanly};
use crate::project::Project;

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
