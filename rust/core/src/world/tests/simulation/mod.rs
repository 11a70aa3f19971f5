mod against_model;
mod drawing;
pub mod model;
mod rules;
mod ticks;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec3, IVec3, ivec3};

use crate::backend::*;
use crate::testing::Recorder;
use crate::*;
use model::{Fluid, Thing};

pub const WATER: Thing = Thing::Liquid(Fluid::Water, 0);
pub const LAVA: Thing = Thing::Liquid(Fluid::Lava, 0);
pub const NAMES: [&str; 9] =
    ["air", "stone", "sand", "gravel", "reed", "vine", "water", "lava", "crop"];
/// It cuts chunks on every side.
const BOUNDS: Area = Area::new(ivec3(-18, -4, -12), ivec3(12, 18, 18));

pub fn registry() -> Registry {
    let block = |name: &str, behaviour, solid| BlockType {
        solid,
        traits: Traits { behaviour, ..Traits::default() },
        ..BlockType::new(name)
    };
    let plant = |name, support| BlockType {
        form: Form::Cross,
        ..block(name, Behaviour { support, is_fragile: true, ..Behaviour::default() }, false)
    };
    let liquid = |name, flow| BlockType {
        liquid: true,
        light_absorption: 1,
        transparency: Transparency::Translucent,
        ..block(name, Behaviour { flow: Some(flow), ..Behaviour::default() }, false)
    };
    let falling = Behaviour { falls: true, ..Behaviour::default() };
    let reactions = vec![("water".into(), "stone".into())];
    let lava = liquid("lava", Flow { reactions, ..Flow::new(3, 20.0 / 12.0).unwrap() });
    Registry::new([
        BlockType::new("stone"),
        block("sand", falling.clone(), true),
        block("gravel", falling, true),
        plant("reed", Support::Base),
        plant("vine", Support::Ceiling),
        liquid("water", Flow { makes_sources: true, ..Flow::new(7, 4.0).unwrap() }),
        BlockType { light_emission: 12, transparency: Transparency::Opaque, ..lava },
        block("crop", Behaviour { has_random_ticks: true, ..Behaviour::default() }, false),
    ])
    .unwrap()
}

/// A source that is given cell by cell.
#[derive(Clone)]
pub struct Land {
    thing: Arc<dyn Fn(IVec3) -> Thing + Send + Sync>,
    pub needs_main_thread: bool,
}

impl Land {
    fn of(thing: impl Fn(IVec3) -> Thing + Send + Sync + 'static) -> Self {
        Self { thing: Arc::new(thing), needs_main_thread: false }
    }

    /// Stone under y = 0.
    pub fn flat() -> Self {
        Self::of(|cell| if cell.y < 0 { Thing::Stone } else { Thing::Air })
    }
}

impl Source for Land {
    fn block_names(&self) -> Vec<String> {
        NAMES.map(String::from).into()
    }

    fn record(&self) -> SourceRecord {
        SourceRecord::Fingerprint(0)
    }

    fn generator(self: Arc<Self>, _seed: i64) -> Arc<dyn Generator> {
        self
    }
}

impl Generator for Land {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let id = |thing| match thing {
            Thing::Liquid(fluid, _) => 6 + fluid as u16,
            Thing::Air => 0,
            Thing::Stone => 1,
            Thing::Sand => 2,
            Thing::Gravel => 3,
            Thing::Reed => 4,
            Thing::Vine => 5,
        };
        let block = |cell: Cell| Block::new(id((self.thing)(cell.0)), 0);
        layers
            .map(|y| {
                Chunk::from_blocks(&std::array::from_fn(|own| block(column.chunk(y).cell(own))))
            })
            .collect()
    }

    fn needs_main_thread(&self) -> bool {
        self.needs_main_thread
    }
}

/// A world with a host that does as the node does.
pub struct Game {
    pub world: HostedWorld,
    pub stage: Recorder,
    heard: Vec<Happening>,
}

impl Game {
    /// It has no view, and is simulated for 64 blocks around the origin.
    pub fn new(land: &Land, bounds: Area, threads: usize) -> Self {
        let mut world = HostedWorld::new(threads);
        let source = NewSource {
            source: Arc::new(land.clone()),
            is_same_terrain: false,
            named_blocks: Vec::new(),
        };
        let (blocks, source, bounds) = (Some(registry()), Some(source), Some(bounds));
        assert!(world.reconcile(ContentUpdate { blocks, source, bounds, ..Default::default() }));
        let mut game = Self { world, stage: Recorder::default(), heard: Vec::new() };
        game.configure(|settings| {
            (settings.view_distance, settings.collision_distance, settings.simulation_distance) =
                (0, 0, 64);
            (settings.frame_budget, settings.loading_budget) =
                (Duration::from_secs(1), Duration::from_secs(1));
        });
        game.stand_at(&[IVec3::ZERO]);
        game
    }

    pub fn flat() -> Self {
        Self::new(&Land::flat(), BOUNDS, 0)
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.world.settings();
        change(&mut settings);
        self.world.set_settings(settings).unwrap();
    }

    pub fn stand_at(&mut self, places: &[IVec3]) {
        let observers = places.iter().map(|place| Observer::new(place.as_dvec3(), DVec3::ZERO));
        self.world.set_observers(&observers.collect::<Vec<_>>());
    }

    pub fn call<T>(&mut self, mut work: impl FnMut(&mut HostedWorld) -> T) -> T {
        let mut errand = None;
        loop {
            match self.world.attempt(errand.take(), &mut work) {
                Ok(result) => return result,
                Err(needed) => errand.insert(needed).run(|| {}),
            }
        }
    }

    pub fn block_of(&self, thing: Thing) -> Block {
        Block::new(self.world.registry().id(&thing.name()).unwrap(), 0)
    }

    pub fn set(&mut self, cell: IVec3, thing: Thing) {
        let block = self.block_of(thing);
        self.call(|world| world.apply(Edit::Set(Cell(cell), block))).unwrap();
    }

    pub fn fill(&mut self, min: IVec3, size: IVec3, thing: Thing) {
        let edit = Edit::Fill(Shape::Box(Area::new(min, min + size)), self.block_of(thing));
        self.call(|world| world.apply(edit.clone())).unwrap();
    }

    pub fn name_at(&mut self, cell: IVec3) -> String {
        let block = self.call(|world| world.block(Cell(cell))).unwrap();
        self.world.registry().saved_name(block.id()).into()
    }

    fn blocks(&mut self) -> Vec<Block> {
        let volume = self.call(|world| world.copy(BOUNDS)).unwrap();
        BOUNDS.points().map(|cell| volume.block(Cell(cell - BOUNDS.min)).unwrap()).collect()
    }

    fn count(&mut self, thing: Thing) -> usize {
        let block = self.block_of(thing);
        self.blocks().into_iter().filter(|&own| own == block).count()
    }

    fn listen(&mut self) {
        while let Some(happening) = self.call(HostedWorld::next_happening) {
            self.heard.push(happening);
        }
    }

    pub fn step(&mut self, ticks: i64) {
        self.world.step_simulation(ticks, Some(10.0)).unwrap();
        self.listen();
    }

    pub fn frame(&mut self, seconds: f64) {
        self.world.pass_time(seconds, Some(10.0));
        self.listen();
        self.world.run_frame(&mut self.stage);
        while let Some(mut errand) = self.world.next_errand() {
            errand.run(|| {});
            self.world.deliver(errand);
        }
    }

    fn settle(&mut self) {
        self.step(1);
        while self.world.stats().cells_awake > 0 {
            assert!(self.world.simulation_tick() < 20_000, "it never settled");
            self.step(1);
        }
    }

    pub fn edited_cells(&self) -> u64 {
        self.world.stats().edited_cells
    }
}
