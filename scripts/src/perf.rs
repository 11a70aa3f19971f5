//! `cargo perf`: runs each scenario, and prints its figures beside their targets.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::godot::{Complaints, Godot, Renderer, run_cleanly};
use crate::project::Project;
use crate::tools::Display;

struct Scenario {
    name: &'static str,
    /// In the project's `bench` folder. With none, the core has a benchmark of the scenario's name.
    script: &'static str,
    runs: usize,
    /// Each figure's name, what the peer was recorded at, and our target. Less is better. The peer
    /// is Voxel Tools 1.6, or for `vwr` that format's reference implementation.
    figures: &'static [(&'static str, Option<f64>, Option<f64>)],
}

const fn compared(
    name: &'static str,
    runs: usize,
    figures: &'static [(&'static str, Option<f64>, Option<f64>)],
) -> Scenario {
    Scenario { name, script: "streaming", runs, figures }
}

#[rustfmt::skip]
const SCENARIOS: [Scenario; 10] = [
    compared("load", 3, &[
        ("wall_s", Some(1.51), Some(0.30)),
        ("cpu_s", Some(1.71), Some(0.34)),
        ("memory_mib", Some(146.0), Some(48.0)),
    ]),
    compared("load_solid", 3, &[("wall_s", Some(4.07), Some(1.5))]),
    compared("fly", 3, &[
        ("p99_ms", Some(11.1), Some(2.5)),
        ("max_ms", Some(11.6), Some(4.0)),
        ("cpu_s", Some(2.81), Some(0.9)),
        ("frames_without_ground", Some(0.0), Some(0.0)),
    ]),
    compared("edit", 3, &[
        ("get_ns", Some(295.0), Some(190.0)),
        ("set_ns", Some(572.0), Some(280.0)),
        ("ray_ns", Some(14_000.0), Some(2000.0)),
        ("dig_frames", Some(1.95), Some(1.0)),
        ("teleport_frames", Some(9.0), Some(1.0)),
    ]),
    compared("save", 1, &[("bytes", Some(1_717_475.0), Some(50_000.0))]),
    compared("draw", 1, &[
        ("triangles", Some(1_648_756.0), Some(760_000.0)),
        ("mesh_mib", Some(113.0), Some(28.0)),
        ("draw_calls", Some(640.0), Some(2000.0)),
    ]),
    Scenario { name: "landscape", script: "landscape", runs: 3, figures: &[
        ("underfoot_s", None, Some(0.1)),
        ("view_s", None, Some(2.0)),
        ("block_and_light_mib", None, Some(24.0)),
        ("torch_ms", None, Some(0.5)),
        ("slowest_torch_ms", None, None),
    ] },
    Scenario { name: "creatures", script: "creatures", runs: 3, figures: &[
        ("update_p99_ms", None, Some(1.0)),
        ("update_max_ms", None, None),
        ("turn_gap_ms", None, None),
        ("path_64_ms", None, Some(1.0)),
        ("path_64_p90_ms", None, Some(1.0)),
        ("path_64_max_ms", None, None),
        ("paths_incomplete", None, None),
    ] },
    Scenario { name: "vwr", script: "", runs: 3, figures: &[
        ("get_ns", Some(26.0), Some(26.0 / 3.0)),
        ("set_ns", Some(107.0), Some(107.0 / 3.0)),
        ("save_ms", Some(4.4), Some(4.4 / 3.0)),
        ("synced_save_ms", None, None),
        ("load_ms", Some(6.1), Some(6.1 / 3.0)),
    ] },
    Scenario { name: "slots", script: "slots", runs: 3, figures: &[
        ("save_100_main_ms", None, Some(1.0)),
        ("other_regions_written", None, Some(0.0)),
        ("open_ms", None, Some(50.0)),
        ("save_million_ms", None, None),
        ("tenfold_save_time", None, Some(10.0)),
        ("tenfold_open_time", None, Some(10.0)),
        ("tenfold_bytes", None, Some(10.0)),
        ("bytes_per_edit", None, Some(24.0)),
        ("bytes_per_lone_edit", None, Some(24.0)),
        ("box_256_bytes", None, Some(200_000.0)),
    ] },
];

pub fn run(project: &Project, filter: &str) -> Result<()> {
    let chosen: Vec<_> =
        SCENARIOS.iter().filter(|scenario| scenario.name.contains(filter)).collect();
    ensure!(!chosen.is_empty(), "no scenario has {filter:?} in its name");
    let godot = project.prepare()?;
    println!("| Scenario | Figure | Voxel World | Peer | Peer / ours | Target | |");
    println!("|---|---|--:|--:|--:|--:|---|");
    for scenario in chosen {
        let results = (0..scenario.runs)
            .map(|_| measure(project, &godot, scenario))
            .collect::<Result<Vec<_>>>()?;
        for &(figure, peer, target) in scenario.figures {
            // Processor time and memory are read from /proc, and are absent without it.
            let ours =
                median(results.iter().filter_map(|result| result[figure].as_f64()).collect());
            let ratio =
                ours.zip(peer).filter(|&(ours, _)| ours > 0.0).map(|(ours, peer)| peer / ours);
            let verdict = ours
                .zip(target)
                .map_or("", |(ours, target)| if ours <= target { "met" } else { "missed" });
            let [ours, peer, ratio, target] =
                [ours, peer, ratio, target].map(|value| value.map(rounded).unwrap_or_default());
            println!(
                "| {} | {figure} | {ours} | {peer} | {ratio} | {target} | {verdict} |",
                scenario.name
            );
        }
    }
    Ok(())
}

fn measure(project: &Project, godot: &Godot, scenario: &Scenario) -> Result<Value> {
    let log = match scenario.script {
        "" => crate::process::output(&mut project.cargo(&[
            "bench",
            "--quiet",
            "-p",
            "voxel-core",
            "--bench",
            scenario.name,
        ]))?,
        _ => run_script(project, godot, scenario)?,
    };
    let result = log.lines().find_map(|line| line.strip_prefix("RESULT "));
    Ok(serde_json::from_str(
        result.with_context(|| format!("{} gave no result:\n{log}", scenario.name))?,
    )?)
}

fn run_script(project: &Project, godot: &Godot, scenario: &Scenario) -> Result<String> {
    let display = (scenario.name == "draw").then(Display::open).transpose()?;
    let mut command = match &display {
        Some(display) => godot.windowed(&project.root, display, Renderer::Compatibility),
        None => godot.headless(&project.root),
    };
    command.args([
        "--script",
        &format!("res://godot-project/tests/bench/{}.gd", scenario.script),
        "--",
        scenario.name,
    ]);
    command.arg(project.output_folder("bench-files")?);
    run_cleanly(command, Complaints::Forbidden)
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

fn rounded(value: f64) -> String {
    match value {
        _ if value >= 100.0 || value.fract() == 0.0 => format!("{value:.0}"),
        10.0.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}
