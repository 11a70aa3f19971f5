//! `cargo perf`: runs each scenario, and prints its figures beside their targets.

mod peer;
mod scenarios;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::godot::{Complaints, Godot, Renderer, run_cleanly};
use crate::process;
use crate::project::Project;
use crate::tools::Display;
use peer::Peer;
use scenarios::{Figure, Program, SCENARIOS, Scenario, Target};

pub fn run(project: &Project, filter: &str) -> Result<()> {
    let chosen: Vec<_> =
        SCENARIOS.iter().filter(|scenario| scenario.name.contains(filter)).collect();
    ensure!(!chosen.is_empty(), "no scenario has {filter:?} in its name");
    let godot = project.prepare()?;
    let peer = Peer::find(project, &godot)?;
    println!("| Scenario | Figure | Voxel World | Peer | Peer / ours | Target | |");
    println!("|---|---|--:|--:|--:|--:|---|");
    for scenario in chosen {
        let (mut results, mut peer_results) = (Vec::new(), peer::MESH_SIZES.map(|_| Vec::new()));
        // They take turns, since a shared machine changes its speed from minute to minute.
        for _ in 0..scenario.runs {
            results.push(measure(project, &godot, scenario)?);
            for (size, results) in peer::MESH_SIZES.into_iter().zip(&mut peer_results) {
                results.extend(
                    peer.as_ref().and_then(|peer| peer.measure(scenario, size)).transpose()?,
                );
            }
        }
        for &Figure { name: figure, recorded_peer, target } in scenario.figures {
            let ours = median(&results, figure);
            let best_size =
                peer_results.iter().filter_map(|own| median(own, figure)).reduce(f64::min);
            let measured_peer = best_size.or(median(&results, &format!("{figure}_peer")));
            let label =
                if measured_peer.is_none() && recorded_peer.is_some() { ", recorded" } else { "" };
            let peer = measured_peer.or(recorded_peer);
            let target = match target {
                Target::None => None,
                Target::AtMost(most) => Some(most),
                Target::Faster(times) => peer.map(|peer| peer / times),
            };
            let ratio =
                ours.zip(peer).filter(|&(ours, _)| ours > 0.0).map(|(ours, peer)| peer / ours);
            let verdict = ours
                .zip(target)
                .map_or("", |(ours, target)| if ours <= target { "met" } else { "missed" });
            let [ours, peer, ratio, target] =
                [ours, peer, ratio, target].map(|value| value.map(rounded).unwrap_or_default());
            println!(
                "| {} | {figure} | {ours} | {peer}{label} | {ratio} | {target} | {verdict} |",
                scenario.name
            );
        }
    }
    Ok(())
}

fn measure(project: &Project, godot: &Godot, scenario: &Scenario) -> Result<Value> {
    let log = match scenario.program {
        Program::Core => process::output(
            project
                .cargo(&[
                    "bench",
                    "--quiet",
                    "-p",
                    "voxel-core",
                    "--features",
                    "benchmarks",
                    "--bench",
                ])
                .arg(scenario.name),
        )?,
        Program::Headless(script) => {
            run_script(project, godot.headless(&project.root), script, scenario)?
        }
        Program::Drawn(script) => {
            let display = Display::open()?;
            run_script(
                project,
                godot.windowed(&project.root, &display, Renderer::Compatibility),
                script,
                scenario,
            )?
        }
        Program::Counted(script) => {
            let mut command = godot.headless(&project.root);
            count_allocations(project, command.args(["--fixed-fps", "60"]))?;
            run_script(project, command, script, scenario)?
        }
    };
    result_in(&log, scenario)
}

fn result_in(log: &str, scenario: &Scenario) -> Result<Value> {
    let result = log.lines().find_map(|line| line.strip_prefix("RESULT "));
    Ok(serde_json::from_str(
        result.with_context(|| format!("{} gave no result:\n{log}", scenario.name))?,
    )?)
}

fn count_allocations(project: &Project, command: &mut Command) -> Result<()> {
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        let counter = project.output_folder("allocations")?.join("counter.so");
        process::run(
            Command::new("cc")
                .args(["-shared", "-fPIC", "-O", "-o"])
                .arg(&counter)
                .arg(project.root.join("scripts/count_allocations.c")),
        )?;
        command.env("LD_PRELOAD", counter);
    }
    Ok(())
}

fn run_script(
    project: &Project,
    mut command: Command,
    script: &str,
    scenario: &Scenario,
) -> Result<String> {
    command.args([
        "--script",
        &format!("res://godot-project/tests/bench/{script}.gd"),
        "--",
        scenario.name,
    ]);
    command.arg(project.output_folder("bench-files")?);
    run_cleanly(command, Complaints::Forbidden)
}

/// Processor time, memory and allocations are absent where they cannot be read.
fn median(results: &[Value], figure: &str) -> Option<f64> {
    let mut values: Vec<_> = results.iter().filter_map(|result| result[figure].as_f64()).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

fn rounded(value: f64) -> String {
    match value {
        _ if value >= 100.0 || value.fract() == 0.0 => format!("{value:.0}"),
        10.0.. => format!("{value:.1}"),
        0.1.. => format!("{value:.2}"),
        _ => format!("{value:.3}"),
    }
}
