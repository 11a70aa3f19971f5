//! The game's co-op, as real processes: a host and a guest who is killed, and then a dedicated server.

use std::net::{Ipv4Addr, UdpSocket};

use anyhow::{Context, Result, ensure};

use super::TESTS;
use super::watched::{Watched, wait_until};
use crate::godot::Godot;
use crate::project::Project;

const DONE: &str = "The script is done.";

pub fn game_coop(project: &Project, godot: &Godot) -> Result<()> {
    let folder = project.output_folder("game-coop")?;
    let port = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port().to_string();
    let start = |role: &str| {
        let mut command = godot.headless(&project.root);
        command.args(["--script", &format!("res://{TESTS}/programs/game_peer.gd")]);
        command.args(["--", role, &port]).arg(&folder);
        Watched::start(command)
    };
    let until_it_says = |words: &str, all: &[&Watched]| {
        wait_until(&format!("it says {words:?}"), all, || all[0].last(words).is_some())?;
        all[0].last(words).context("it took its words back")
    };

    let host = start("host")?;
    until_it_says("Hosting", &[&host])?;
    let guest = start("guest")?;
    until_it_says("Ready to drop", &[&guest, &host])?;
    let mut owned = until_it_says("Owns ", &[&guest])?;
    drop(guest);
    let returning = start("returning")?;
    until_it_says(DONE, &[&host, &returning])?;
    until_it_says(DONE, &[&returning])?;
    let now = until_it_says("Owns ", &[&returning])?;
    ensure!(now == owned, "the guest had {owned}, and came back to {now}");

    // The second visit finds what the first built, which only the stop can have saved.
    for _ in 0..2 {
        let mut command = godot.headless(&project.root);
        command.args(["--", "--serve", "--world", "World 1", "--password", "sesame"]);
        command.args(["--bind", "127.0.0.1", "--port", &port, "--saves"]);
        command.arg(folder.join("host/saves"));
        let mut server = Watched::start(command)?;
        until_it_says("Serving", &[&server])?;
        let visitor = start("visitor")?;
        let now = until_it_says("Owns ", &[&visitor, &server])?;
        ensure!(now == owned, "the guest had {owned}, and the dedicated server gave it {now}");
        owned = until_it_says("Built, and owns ", &[&visitor, &server])?;
        ensure!(now != owned, "building cost the guest nothing");
        server.stop()?;
        until_it_says(DONE, &[&visitor, &server])?;
    }
    println!("The guest's coal, planks, coins and pickaxes: {owned}");
    Ok(())
}
