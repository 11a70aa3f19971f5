//! The checks that play the game.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::run_tests;
use crate::dist::LINUX;
use crate::godot::{Complaints, Godot, Renderer, Templates, run_cleanly};
use crate::process::Running;
use crate::project::Project;
use crate::tools::Display;

pub fn game_cases(project: &Project, godot: &Godot, filter: &str) -> Result<usize> {
    run_tests(godot.headless(&project.root), project, "game", filter, "test-files")
}

/// Returns the tour's summary.
pub fn tour(project: &Project, godot: &Godot, options: &[&str]) -> Result<String> {
    let display = Display::open()?;
    let mut command = godot.windowed(&project.root, &display, Renderer::Compatibility);
    command.args(options);
    let log = autoplay(command, "tour", &project.output_folder("tour")?)?;
    Ok(log[log.find("Screenshot: ").context("the tour took no picture")?..].to_owned())
}

pub fn playthrough(project: &Project, godot: &Godot) -> Result<()> {
    let display = Display::open()?;
    let start = || godot.windowed(&project.root, &display, Renderer::Compatibility);
    play_two_days(start, &project.output_folder("pictures/playthrough")?)
}

pub fn exported_playthrough(project: &Project, godot: &Godot, templates: &Templates) -> Result<()> {
    let (display, folder) = (Display::open()?, project.output_folder("exported-playthrough")?);
    let program = folder.join(LINUX.program);
    run_cleanly(
        templates.export(godot, &project.root, LINUX.name, &program),
        Complaints::Forbidden,
    )?;
    let start = || {
        let mut command = Command::new(&program);
        command.args([
            "--audio-driver",
            "Dummy",
            "--rendering-method",
            Renderer::Compatibility.name(),
        ]);
        godot.isolate(&mut command);
        display.attach(&mut command);
        command
    };
    play_two_days(start, &folder)
}

/// Kills the game before its first frames, on its usual renderer. The next start must be on the safe one.
pub fn safe_start(project: &Project, godot: &Godot) -> Result<()> {
    let (display, home) = (Display::open()?, tempfile::tempdir()?);
    let start = || {
        let mut command = godot.command(&project.root);
        command.args(["--audio-driver", "Dummy"]).env("XDG_DATA_HOME", home.path());
        display.attach(&mut command);
        command
    };
    let user = home.path().join("godot/app_userdata/Voxel World");
    let (game, began) =
        (Running(start().arg("--quiet").args(["--max-fps", "1"]).spawn()?), Instant::now());
    while !fs::read_to_string(user.join("override.cfg")).is_ok_and(|text| text.contains("starting"))
    {
        ensure!(began.elapsed() < Duration::from_secs(300), "the game never marked its start");
        std::thread::sleep(Duration::from_millis(20));
    }
    drop(game);

    let mut again = start();
    again.args(["--quit-after", "3"]);
    let log = run_cleanly(again, Complaints::Forbidden)?;
    ensure!(
        log.contains("Compatibility"),
        "the start after a crash was not on Compatibility:\n{log}"
    );
    let settings =
        fs::read_to_string(user.join("settings.cfg")).context("no safe settings were saved")?;
    ensure!(settings.contains("quality=0"), "the start after a crash was not on Low:\n{settings}");
    Ok(())
}

fn play_two_days(start: impl Fn() -> Command, folder: &Path) -> Result<()> {
    ["first_day", "second_day"]
        .into_iter()
        .try_for_each(|script| autoplay(start(), script, folder).map(drop))
}

fn autoplay(mut command: Command, script: &str, folder: &Path) -> Result<String> {
    command.args(["--fixed-fps", "60", "--", "--autoplay", script]).arg(folder);
    let log = run_cleanly(command, Complaints::Forbidden)?;
    let end = log
        .find("The script is done.")
        .with_context(|| format!("{script} never finished:\n{log}"))?;
    Ok(log[..end].to_owned())
}
