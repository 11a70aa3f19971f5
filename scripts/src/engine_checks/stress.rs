//! Calls every method from handlers and threads, while nodes are freed and put back.

use anyhow::{Result, ensure};

use super::{PhysicsEngine, with_script};
use crate::godot::{Complaints, Godot, run_cleanly};
use crate::project::Project;

const SEEDS: usize = 4;

pub fn stress(project: &Project, godot: &Godot) -> Result<()> {
    let seeds = std::env::var("VOXEL_STRESS_SEEDS").map_or(Ok(SEEDS), |count| count.parse())?;
    for seed in 0..seeds {
        let mut command = with_script(godot.headless(&project.root), "programs/stress.gd");
        PhysicsEngine::ALL[seed % PhysicsEngine::ALL.len()].select(&mut command);
        command.arg(project.output_folder("test-files")?).arg(seed.to_string());
        let log = run_cleanly(command, Complaints::AllowedWithFreedEmitters)?;
        ensure!(log.contains("methods survived"), "seed {seed} never ended:\n{log}");
    }
    Ok(())
}
