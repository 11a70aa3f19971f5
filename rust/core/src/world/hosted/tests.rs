use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use glam::{DVec3, dvec3, ivec3};

use super::*;
use crate::testing::*;
use crate::*;

const CELL: Cell = Cell::new(5, 20, 5);
const AT_ONCE: Duration = Duration::from_nanos(1);

fn new_source(source: impl Source + 'static) -> Option<NewSource> {
    Some(NewSource { source: Arc::new(source), is_same_terrain: false, named_blocks: Vec::new() })
}

fn hosted(source: impl Source + 'static) -> HostedWorld {
    let mut world = HostedWorld::new(0);
    let bounds = Some(Area::new(ivec3(-4096, -16, -4096), ivec3(4096, 32, 4096)));
    let update = ContentUpdate {
        blocks: Some(registry()),
        source: new_source(source),
        bounds,
        ..Default::default()
    };
    assert!(world.reconcile(update));
    let budget = Duration::from_secs(1);
    let settings = Settings {
        view_distance: 24,
        collision_distance: 24,
        frame_budget: budget,
        ..world.settings()
    };
    world.set_settings(Settings { loading_budget: budget, ..settings }).unwrap();
    world
}

fn with_slot() -> (HostedWorld, SaveFolder, tempfile::TempDir) {
    let (mut world, root) = (hosted(Rubble(1)), tempfile::tempdir().unwrap());
    let folder = SaveFolder::new(root.path());
    world.switch_slot(Some((&folder, "slot")), false).unwrap();
    (world, folder, root)
}

fn save(world: &mut HostedWorld, request: SaveRequest) -> bool {
    world.begin_save(request).unwrap() && world.finish_save(request).is_ok()
}

fn saves_reported(world: &mut HostedWorld) -> usize {
    world.wait_for_save();
    world.gather_save_notices();
    world.take_slot_notices().iter().filter(|&notice| *notice == SaveNotice::Saved).count()
}

#[test]
fn autosave_waits_for_its_interval_and_writes_only_changes() {
    let (world, ..) = &mut with_slot();
    assert_eq!(
        [Duration::ZERO, Duration::from_secs(60)].map(|every| world.due_save(every)),
        [None; 2]
    );
    for (has_edit, saves) in [(false, 0), (true, 1), (false, 0)] {
        has_edit.then(|| world.apply(Edit::Set(CELL, OVEN)).unwrap());
        std::thread::sleep(Duration::from_millis(1));
        assert_eq!(world.due_save(AT_ONCE), Some(SaveRequest::Autosave));
        assert!(save(world, SaveRequest::Autosave));
        assert_eq!(saves_reported(world), saves);
    }
}

#[test]
fn saves_asked_for_during_a_save_become_one_that_follows_it() {
    let (world, ..) = &mut with_slot();
    assert_eq!([(); 3].map(|()| save(world, SaveRequest::InBackground)), [true, false, false]);
    assert_eq!((world.due_save(Duration::ZERO), saves_reported(world)), (None, 1));
    assert_eq!(world.due_save(Duration::ZERO), Some(SaveRequest::InBackground));
    // Leaving makes up for it, though nothing has changed.
    assert!(save(world, SaveRequest::IfChanged));
    assert_eq!((saves_reported(world), world.due_save(Duration::ZERO)), (1, None));
}

#[test]
fn no_save_begins_and_none_is_reported_while_the_game_adds_its_state() {
    let (world, ..) = &mut with_slot();
    save(world, SaveRequest::Now);
    assert!(world.begin_save(SaveRequest::Now).unwrap());
    assert!(
        world.begin_save(SaveRequest::Now).unwrap_err().to_string().contains("handler of `saving`")
    );
    assert_eq!((world.due_save(AT_ONCE), saves_reported(world)), (None, 0));
    world.finish_save(SaveRequest::Now).unwrap();
    assert_eq!(saves_reported(world), 2);
}

#[test]
fn a_parked_slot_is_saved_and_free_for_another_world() {
    let (world, folder, _) = &mut with_slot();
    world.apply(Edit::Set(CELL, OVEN)).unwrap();
    world.park_slot().unwrap();
    let mut other = hosted(Rubble(1));
    other.switch_slot(Some((folder, "slot")), true).unwrap();
    assert_eq!(
        (other.block(CELL).unwrap(), other.take_events().chunks),
        (OVEN, vec![CELL.chunk()])
    );
    other.apply(Edit::Set(CELL, SLAB)).unwrap();
    assert!(world.resume_slot().is_err() && world.is_waiting_for_slot());
    other.switch_slot(None, false).unwrap();
    world.resume_slot().unwrap();
    assert_eq!((world.block(CELL).unwrap(), world.parked_slot()), (SLAB, None));
}

#[test]
fn an_invalid_part_is_reported_once_and_keeps_its_value_while_the_rest_applies() {
    let mut world = hosted(Rubble(1));
    let (bounds, empty) = (world.content().bounds, Area::new(ivec3(1, 1, 1), ivec3(0, 0, 0)));
    world.reconcile(ContentUpdate { bounds: Some(empty), seed: Some(7), ..Default::default() });
    assert_eq!((world.content().bounds, world.content().seed), (bounds, 7));
    assert!(
        matches!(&world.take_messages()[..], [Message::Error(text)] if text.contains("bounds"))
    );
    assert!(
        world.take_problem_change()
            && world.problems().eq(world.problems().filter(|text| text.starts_with("The box")))
    );
    assert!(world.has_problem(ContentPart::Bounds));

    world.reconcile(ContentUpdate { bounds: Some(bounds), ..Default::default() });
    assert_eq!((world.problems().count(), world.take_messages()), (0, vec![]));
}

#[test]
fn a_missing_block_is_named_once_with_what_uses_it() {
    let mut world = hosted(Rubble(1));
    for expected in [1, 0] {
        let mut source = new_source(Heightmap::flat(4, "ruby"));
        source.as_mut().unwrap().named_blocks = vec![("the ground".into(), "ruby".into())];
        world.reconcile(ContentUpdate { source, ..Default::default() });
        assert_eq!(world.take_messages().len(), expected);
        assert!(world.problems().any(|problem| problem.contains("\"ruby\" (in the ground)")));
    }
}

fn settle(world: &mut HostedWorld, stage: &mut Recorder, mut each_frame: impl FnMut(&Recorder)) {
    for _ in 0..100_000 {
        world.run_frame(stage);
        while let Some(mut errand) = world.next_errand() {
            IS_RUNNING_ERRAND.set(true);
            errand.run(|| {});
            IS_RUNNING_ERRAND.set(false);
            world.deliver(errand);
        }
        each_frame(stage);
        if world.stats().jobs_pending == 0 {
            return;
        }
    }
    panic!("the world never settled");
}

#[test]
fn other_block_types_are_built_in_place_and_nothing_vanishes() {
    let types = || (1..NAMES.len() as i64).map(|id| registry().get(id).unwrap().clone());
    let changes: [fn(&mut Vec<BlockType>); 4] = [
        |types| types[0].tint = [255, 0, 0],
        |types| types.push(BlockType::new("ruby")),
        |types| types.reverse(),
        |types| (types[1].light_emission, types[1].solid) = (2, false),
    ];
    for change in changes {
        let mut types: Vec<_> = types().collect();
        change(&mut types);
        let blocks =
            || ContentUpdate { blocks: Registry::new(types.clone()).ok(), ..Default::default() };
        let [(mut world, mut stage), (mut fresh, mut fresh_stage)] =
            [false, true].map(|is_fresh| {
                let (mut world, mut stage) = (hosted(Rubble(1)), Recorder::default());
                world.apply(Edit::Set(CELL, OVEN)).unwrap();
                is_fresh.then(|| world.reconcile(blocks()));
                world.set_observers(&[Observer::new(DVec3::ZERO, DVec3::ZERO)]);
                settle(&mut world, &mut stage, |_| {});
                (world, stage)
            });
        world.take_events();
        let least = [stage.meshes.len(), stage.colliders.len().min(fresh_stage.colliders.len())];
        let settings = Settings { frame_budget: Duration::ZERO, ..world.settings() };
        world.set_settings(settings).unwrap();
        world.reconcile(blocks());
        settle(&mut world, &mut stage, |stage| {
            assert!(stage.meshes.len() >= least[0] && stage.colliders.len() >= least[1])
        });
        settle(&mut fresh, &mut fresh_stage, |_| {});
        assert!(stage.meshes == fresh_stage.meshes && stage.colliders == fresh_stage.colliders);
        assert_eq!(world.take_events().streaming, [Notice::ViewReady]);
    }
}

thread_local! {
    static IS_RUNNING_ERRAND: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Rubble that needs the main thread, and notices if it is run outside an errand.
#[derive(Default)]
struct Scripted {
    chunks: Arc<AtomicUsize>,
    has_run_while_held: Arc<AtomicBool>,
}

impl Source for Scripted {
    fn block_names(&self) -> Vec<String> {
        Rubble(1).block_names()
    }

    fn record(&self) -> SourceRecord {
        Rubble(1).record()
    }

    fn generator(self: Arc<Self>, _: i64) -> Arc<dyn Generator> {
        self
    }
}

impl Generator for Scripted {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        self.has_run_while_held.fetch_or(!IS_RUNNING_ERRAND.get(), Relaxed);
        self.chunks.fetch_add(layers.len(), Relaxed);
        Rubble(1).generate(column, layers)
    }

    fn needs_main_thread(&self) -> bool {
        true
    }
}

fn call<T>(world: &mut HostedWorld, mut work: impl FnMut(&mut HostedWorld) -> T) -> T {
    let mut errand = None;
    loop {
        let mut needed = match world.attempt(errand, &mut work) {
            Ok(value) => return value,
            Err(needed) => needed,
        };
        IS_RUNNING_ERRAND.set(true);
        needed.run(|| {});
        IS_RUNNING_ERRAND.set(false);
        errand = Some(needed);
    }
}

#[test]
fn a_source_that_runs_only_in_errands_gives_every_call_the_same_answer() {
    for_seeds(4, |random| {
        let source = Scripted::default();
        let has_run_while_held = source.has_run_while_held.clone();
        let mut worlds =
            [hosted(source), hosted(Rubble(1))].map(|world| (world, Recorder::default()));
        for step in 0..120 {
            let reach = random.pick(&[20, 2000]);
            let within = Area::new(ivec3(-reach, -8, -reach), ivec3(reach, 8, reach));
            let (cell, area, block) =
                (random.cell(within), random.area(within, 24), random.any_block());
            let (place, way, kind) = (cell.0.as_dvec3(), random.unit() - 0.5, random.below(10));
            let [first, second] = worlds.each_mut().map(|(world, stage)| {
                world.set_observers(&[Observer::new(DVec3::ZERO, DVec3::ZERO)]);
                if step % 40 == 20 {
                    settle(world, stage, |_| {});
                }
                let volume = Arc::new(call(world, |world| world.copy(area)).unwrap());
                call(world, |world| match kind {
                    0 => format!("{:?}", world.apply(Edit::Set(cell, block))),
                    1 => format!("{:?}", world.apply(Edit::BlockData(cell, Some([1].into())))),
                    2 => format!("{:?}", world.apply(Edit::Fill(Shape::Box(area), block))),
                    3 => format!("{:?}", world.apply(Edit::Revert(area))),
                    4 => {
                        let volume = volume.clone();
                        format!(
                            "{:?}",
                            world.apply(Edit::Paste {
                                volume,
                                origin: cell,
                                quarter_turns: 1,
                                skip_air: false
                            })
                        )
                    }
                    5 => format!("{:?}", world.raycast(place.with_y(12.0), way, 300.0, 1)),
                    6 => format!("{:?}", world.move_box([place, place + 0.9], way * 40.0, 1.0)),
                    7 => format!(
                        "{:?}",
                        world.find_path(
                            [place, place + way * 60.0],
                            Walker::new(1.8, 1.0, 3.0),
                            999
                        )
                    ),
                    8 => format!("{:?}", world.surface_height(cell.0.x, cell.0.z)),
                    _ => {
                        world.secure_ground(&Sweep::of_body(place, way, 1.0), stage);
                        format!("{:?}", stage.colliders.get(&cell.chunk()))
                    }
                }) + &format!("{:?}", volume.to_bytes())
            });
            assert!(first == second, "step {step} of kind {kind}");
        }
        for (world, stage) in &mut worlds {
            settle(world, stage, |_| {});
        }
        assert!(worlds[0].1.meshes == worlds[1].1.meshes && !has_run_while_held.load(Relaxed));
    });
}

#[test]
fn a_ray_has_little_generated_beyond_its_hit() {
    let source = Scripted::default();
    let (chunks, mut world) = (source.chunks.clone(), hosted(source));
    world
        .attempt(None, |world| {
            world.apply(Edit::Fill(Shape::Sphere(Cell::new(70, 20, 5), 2.0), STONE))
        })
        .ok();
    let hit = call(&mut world, |world| world.raycast(dvec3(0.5, 20.5, 5.5), DVec3::X, 4000.0, 1))
        .unwrap();
    assert_eq!((hit.map(|hit| hit.cell.0.x), chunks.load(Relaxed)), (Some(68), 8));
}
