//! What is measured, and the targets. Less is better in every figure.

use Program::{Core, Counted, Drawn, Headless};

/// Each but the first has the name of a script in the project's `bench` folder.
#[derive(Clone, Copy)]
pub enum Program {
    /// The core's benchmark of the scenario's name.
    Core,
    Headless(&'static str),
    Drawn(&'static str),
    /// Headless and unpaced, with its allocations counted.
    Counted(&'static str),
}

#[derive(Clone, Copy)]
pub enum Target {
    None,
    AtMost(f64),
    /// This many times as good as the peer.
    Faster(f64),
}

pub struct Figure {
    pub name: &'static str,
    /// What Voxel Tools 1.6 was recorded at, or for `vwr` that format's reference implementation. It
    /// stands in for a peer that is not measured in the same run.
    pub recorded_peer: Option<f64>,
    pub target: Target,
}

pub struct Scenario {
    pub name: &'static str,
    pub program: Program,
    pub runs: usize,
    pub figures: &'static [Figure],
}

const fn scenario(
    name: &'static str,
    program: Program,
    runs: usize,
    figures: &'static [Figure],
) -> Scenario {
    Scenario { name, program, runs, figures }
}

const fn shown(name: &'static str) -> Figure {
    Figure { name, recorded_peer: None, target: Target::None }
}

const fn at_most(name: &'static str, target: f64) -> Figure {
    Figure { target: Target::AtMost(target), ..shown(name) }
}

const fn beside(name: &'static str, peer: f64, times: f64) -> Figure {
    Figure { recorded_peer: Some(peer), ..faster(name, times) }
}

const fn faster(name: &'static str, times: f64) -> Figure {
    Figure { target: Target::Faster(times), ..shown(name) }
}

/// The script whose scenarios Voxel Tools can run too.
pub const SIDE_BY_SIDE: &str = "streaming";

const FLIGHT: &[Figure] =
    &[at_most("p99_ms", 3.0), shown("max_ms"), at_most("frames_with_a_gap", 0.0)];

const PLAYERS: &[Figure] = &[
    shown("edits_a_second"),
    at_most("frame_ms", 4.0),
    shown("p99_ms"),
    at_most("mib_per_player", 4.0),
];

const SIMULATED: &[Figure] = &[
    shown("cells_awake"),
    at_most("ns_per_update", 500.0),
    at_most("tenfold_time", 10.0),
    at_most("p99_ms", 3.0),
    shown("drawn_ticks_a_second"),
    shown("drawn_updates_a_second"),
];

#[rustfmt::skip]
pub const SCENARIOS: &[Scenario] = &[
    scenario("load", Headless(SIDE_BY_SIDE), 3, &[
        beside("wall_s", 1.40, 7.0),
        beside("cpu_s", 1.61, 8.0),
        beside("memory_mib", 147.0, 3.5),
    ]),
    scenario("load_solid", Headless(SIDE_BY_SIDE), 3, &[beside("wall_s", 4.0, 3.0)]),
    scenario("fly", Headless(SIDE_BY_SIDE), 3, &[
        beside("p99_ms", 11.0, 5.5),
        Figure { recorded_peer: Some(11.6), ..at_most("max_ms", 4.0) },
        beside("cpu_s", 2.61, 4.0),
        at_most("frames_without_ground", 0.0),
    ]),
    scenario("edit", Headless(SIDE_BY_SIDE), 3, &[
        beside("get_ns", 272.0, 1.8),
        beside("set_ns", 544.0, 2.0),
        beside("ray_ns", 10_400.0, 7.0),
        beside("dig_frames", 2.0, 1.9),
        beside("teleport_frames", 7.0, 7.0),
    ]),
    scenario("save", Headless(SIDE_BY_SIDE), 1, &[beside("bytes", 1_717_475.0, 80.0)]),
    scenario("draw", Drawn(SIDE_BY_SIDE), 1, &[
        beside("triangles", 1_648_756.0, 2.2),
        Figure { recorded_peer: Some(113.0), ..at_most("mesh_mib", 28.0) },
        beside("draw_calls", 640.0, 3.0),
    ]),
    scenario("batches", Drawn("views"), 1, &[
        at_most("draw_calls", 300.0),
        at_most("buffers_256_mib", 128.0),
        at_most("buffers_512_mib", 320.0),
    ]),
    scenario("peers", Core, 1, &[
        faster("mesh_ms", 8.0),
        faster("plain_mesh_ms", 1.0 / 1.5),
        shown("terrain_ms"),
    ]),
    scenario("flight", Headless("views"), 3, FLIGHT),
    scenario("horizon_flight", Headless("views"), 3, FLIGHT),
    scenario("far_horizon_flight", Headless("views"), 3, FLIGHT),
    scenario("caves", Drawn("views"), 1, &[
        at_most("added", 0.25),
        at_most("most_added", 0.25),
        shown("added_unculled"),
    ]),
    scenario("horizon", Drawn("views"), 1, &[
        at_most("load_s", 3.0),
        at_most("memory_mib", 64.0),
        at_most("draw_calls", 300.0),
        at_most("triangles", 1e6),
    ]),
    scenario("far_horizon", Drawn("views"), 1, &[
        at_most("load_s", 4.0),
        at_most("memory_mib", 96.0),
        at_most("draw_calls", 250.0),
        at_most("triangles", 1.5e6),
    ]),
    scenario("scaling", Headless("views"), 3, &[
        shown("us_per_mesh"),
        at_most("view_256", 1.1),
        at_most("view_512", 1.1),
        at_most("observers_8", 1.1),
    ]),
    scenario("long_view", Headless("sizes"), 3, &[shown("nearest_at_128_ms"), at_most("nearest_at_2048", 1.5)]),
    scenario("bookkeeping", Core, 3, &[shown("frame_at_256_us"), at_most("frame_at_1024", 2.0)]),
    scenario("crowd", Headless("sizes"), 3, &[shown("us_per_chunk"), at_most("observers_200", 1.1)]),
    scenario("server", Headless("sizes"), 3, &[at_most("mib_per_observer", 3.0), shown("block_and_light_mib")]),
    scenario("server_in_a_band", Headless("sizes"), 3, &[at_most("mib_per_observer", 3.0)]),
    scenario("idle_worlds", Headless("sizes"), 3, &[at_most("frame_ms", 1.0)]),
    scenario("scripted", Headless("sizes"), 3, &[at_most("get_over_built_in", 1.1)]),
    scenario("agents", Headless("sizes"), 3, &[shown("agents_2000_ms"), at_most("tenfold_time", 12.0)]),
    scenario("threads", Core, 3, &[shown("one_thread_s"), shown("two_threads_s"), at_most("two_over_one", 1.0)]),
    scenario("still", Counted("views"), 3, &[at_most("frame_ms", 0.05), at_most("allocations", 0.0)]),
    scenario("fill", Headless("views"), 3, &[shown("fill_256_ms"), at_most("call_ms", 20.0)]),
    scenario("landscape", Headless("landscape"), 3, &[
        at_most("underfoot_s", 0.1),
        at_most("view_s", 2.0),
        at_most("block_and_light_mib", 24.0),
        shown("torch_ms"),
        shown("slowest_torch_ms"),
    ]),
    scenario("terrain", Headless("terrain"), 3, &[
        shown("landscape_1_s"),
        at_most("landscape_2", 1.5),
        at_most("noise_islands", 2.0),
        at_most("river_script", 2.0),
        at_most("river_script_on_main_thread", 2.0),
        shown("river_script_own_s"),
        at_most("tall_bounds", 1.3),
    ]),
    scenario("threaded_script", Headless("terrain"), 3, &[shown("view_s"), shown("own_s"), at_most("over_own_time", 1.3)]),
    scenario("flood", Headless("simulation"), 3, SIMULATED),
    scenario("landslide", Headless("simulation"), 3, SIMULATED),
    scenario("settled", Headless("simulation"), 3, &[at_most("added_ms", 0.02)]),
    scenario("crops", Headless("simulation"), 3, &[at_most("added_ms", 0.3), shown("ticks_a_second")]),
    scenario("join", Headless("network"), 1, &[
        at_most("unedited_kb", 32.0),
        shown("town_edits"),
        at_most("town_kb", 150.0),
        at_most("rpc_delay_round_trips", 2.0),
    ]),
    scenario("stream", Headless("network"), 1, &[at_most("bytes_per_edit", 16.0)]),
    scenario("players", Headless("network"), 1, PLAYERS),
    scenario("players_with_colliders", Headless("network"), 1, PLAYERS),
    scenario("objects", Headless("objects"), 3, &[at_most("added_ms", 1.0), shown("plain_meshes_ms")]),
    scenario("object_edit", Headless("objects"), 3, &[
        shown("boxes"),
        at_most("edit_ms", 2.0),
        shown("edit_p90_ms"),
    ]),
    scenario("schematic", Headless("objects"), 3, &[at_most("load_s", 1.0)]),
    scenario("many_cells", Headless("landscape"), 3, &[
        at_most("count_ms", 5.0),
        at_most("find_ms", 5.0),
        at_most("map_s", 0.2),
        shown("fine_map_ms"),
    ]),
    scenario("slice", Headless("landscape"), 3, &[at_most("p99_ms", 4.0), at_most("max_ms", 4.0), at_most("frames_behind", 0.0)]),
    scenario("farmland", Headless("blocks"), 3, &[
        shown("plain_s"),
        shown("farm_s"),
        at_most("farm_over_plain", 1.5),
    ]),
    scenario("lamp", Headless("blocks"), 3, &[
        at_most("lamp_ms", 2.0),
        at_most("cave_lamp_ms", 2.0),
        at_most("lamp_total_ms", 2.0),
        at_most("cave_lamp_total_ms", 2.0),
        at_most("frames_late", 0.0),
    ]),
    scenario("creatures", Headless("creatures"), 3, &[
        shown("most_near"),
        at_most("near_wait_ms", 50.0),
        shown("far_wait_ms"),
        at_most("scripts_ms", 3.0),
        shown("scripts_p99_ms"),
        shown("scripts_max_ms"),
        at_most("path_64_ms", 1.0),
        at_most("path_64_p90_ms", 1.0),
        shown("path_64_max_ms"),
        shown("paths_incomplete"),
    ]),
    scenario("vwr", Core, 3, &[
        beside("get_ns", 26.0, 3.0),
        beside("set_ns", 107.0, 3.0),
        beside("save_ms", 4.4, 3.0),
        shown("encode_ms"),
        beside("load_ms", 6.1, 3.0),
    ]),
    scenario("slots", Headless("slots"), 3, &[
        at_most("save_100_main_ms", 1.0),
        at_most("other_regions_written", 0.0),
        at_most("open_ms", 50.0),
        shown("save_million_ms"),
        at_most("tenfold_save_time", 10.0),
        at_most("tenfold_open_time", 10.0),
        at_most("tenfold_bytes", 10.0),
        at_most("bytes_per_edit", 24.0),
        at_most("bytes_per_lone_edit", 24.0),
        at_most("box_256_bytes", 200_000.0),
    ]),
    scenario("many_regions", Headless("slots"), 3, &[at_most("save_s", 2.5), shown("next_save_ms")]),
    scenario("many_backups", Headless("slots"), 1, &[
        at_most("memory_mib", 48.0),
        shown("open_ms"),
        shown("list_ms"),
    ]),
];
