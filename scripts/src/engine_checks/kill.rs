//! Kills Godot at random moments while it edits and saves.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::with_script;
use crate::godot::Godot;
use crate::process::Running;
use crate::project::Project;

/// `VOXEL_KILLS` asks for another number.
const DEFAULT_KILLS: u64 = 25;

/// The program checks that the world it opens is exactly one round of its edits, and says which.
/// That round must be no older than the last one whose save it reported before it was killed.
pub fn kill_while_saving(project: &Project, godot: &Godot, program: &str) -> Result<()> {
    let kills = std::env::var("VOXEL_KILLS").map_or(Ok(DEFAULT_KILLS), |text| text.parse());
    let kills = kills.context("VOXEL_KILLS must be a number")?;
    let folder = project.output_folder("test-files")?;
    let (mut last_saved, mut interrupted) = (0, 0);
    for kill in 0..=kills {
        let mut command =
            with_script(godot.headless(&project.root), &format!("programs/{program}"));
        let mut running = Running(command.arg(&folder).stdout(Stdio::piped()).spawn()?);
        let mut lines = BufReader::new(running.0.stdout.take().context("Godot has no output")?)
            .lines()
            .map_while(Result::ok);
        let round_after =
            |word: &str, line: &str| line.strip_prefix(word)?.trim().parse::<u64>().ok();

        let opened = lines.find_map(|line| round_after("opened", &line));
        let opened =
            opened.with_context(|| format!("the slot did not open whole after kill {kill}"))?;
        ensure!(
            opened >= last_saved,
            "round {last_saved} was saved, but after kill {kill} round {opened} opened"
        );
        // Multiples of a large odd number, modulo the span, scatter evenly over it.
        std::thread::sleep(Duration::from_micros(kill.wrapping_mul(2_654_435_761) % 150_000));
        ensure!(running.0.try_wait()?.is_none(), "Godot stopped by itself after kill {kill}");
        drop(running);

        let rest: Vec<_> = lines.collect();
        last_saved =
            rest.iter().rev().find_map(|line| round_after("saved", line)).unwrap_or(opened);
        interrupted += u64::from(rest.last().is_some_and(|line| line.starts_with("saving")));
    }
    println!("{kills} kills, {interrupted} of them during a save, over {last_saved} saves");
    ensure!(last_saved > 0 && interrupted > 0, "no kill met a save");
    Ok(())
}
