//! A world's content, settings, edits and queries. Its methods for slots are in `saves`.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use voxel_core::glam::{DVec3, IVec3, dvec3, ivec3};
use voxel_core::{
    Area, AuthoredEdits, Block, Bytes, Cell, Channel, ChunkPos, Content, Edit, Error, Hit, Motion,
    Notice, Observer, Path, PlacedStructure, Registry, Result, Settings, Shape, Source, Stage,
    Stats, Sweep, Volume, Walker, World,
};

use crate::{PLANKS, STONE, flat_world};

implements!(World: Sized);
items!(World {
    new: fn(Content, usize) -> Result<World>;
    content: fn(&World) -> &Content;
    set_content: fn(&mut World, Content) -> Result<()>;
    registry: fn(&World) -> &Registry;
    settings: fn(&World) -> Settings;
    set_settings: fn(&mut World, Settings) -> Result<()>;
    snapshot: fn(&World) -> Result<AuthoredEdits>;
    restore: fn(&mut World, &AuthoredEdits) -> Result<()>;
    copy: fn(&mut World, Area) -> Result<Volume>;
    block: fn(&mut World, Cell) -> Result<Block>;
    block_data: fn(&mut World, Cell) -> Result<Option<Bytes>>;
    chunk_data: fn(&mut World, ChunkPos) -> Result<Option<Bytes>>;
    apply: fn(&mut World, Edit) -> Result<()>;
    surface_height: fn(&mut World, i32, i32) -> Result<i32>;
    find_spawn: fn(&mut World) -> Option<Cell>;
    light: fn(&mut World, Cell, Channel) -> Option<u8>;
    biome: fn(&World, Cell) -> Option<&str>;
    find_structure: fn(&World, &str, Cell) -> Option<PlacedStructure>;
    raycast: fn(&mut World, DVec3, DVec3, f64, u32) -> Result<Option<Hit>>;
    move_box: fn(&mut World, [DVec3; 2], DVec3, f64) -> Result<Motion>;
    find_path: fn(&mut World, [DVec3; 2], Walker, usize) -> Result<Path>;
    set_observers: fn(&mut World, &[Observer]);
    set_eyes: fn(&mut World, &[DVec3]);
    secure_ground: fn(&mut World, &Sweep, &mut dyn Stage);
    update: fn(&mut World, &mut dyn Stage);
    show_late_edit: fn(&mut World, &mut dyn Stage);
    unload: fn(&mut World, &mut dyn Stage);
    is_area_ready: fn(&World, Area) -> bool;
    load_progress: fn(&World) -> f64;
    take_notices: fn(&mut World) -> Vec<Notice>;
    stats: fn(&World) -> Stats;
});

implements!(Content: Clone);
items!(Content {
    DEFAULT_BOUNDS: Area;
    new: fn(Registry, Arc<dyn Source>) -> Content;
    check_bounds: fn(Area) -> Result<()>;
});
fields!(Content {
    blocks: Registry,
    source: Arc<dyn Source>,
    authored: AuthoredEdits,
    seed: i64,
    bounds: Area,
});

implements!(AuthoredEdits: Clone + Debug + Default);
items!(AuthoredEdits {
    is_empty: fn(&AuthoredEdits) -> bool;
    is_same: fn(&AuthoredEdits, &AuthoredEdits) -> bool;
    to_bytes: fn(&AuthoredEdits) -> Result<Vec<u8>>;
    from_bytes: fn(&[u8]) -> Result<AuthoredEdits>;
});

implements!(Settings, Motion: Copy + Debug + Default + PartialEq);
items!(Settings { check: fn(&Settings) -> Result<()>; });
fields!(Settings {
    view_distance: i32,
    collision_distance: i32,
    horizon_distance: i32,
    rebuilds_per_frame: usize,
    frame_budget: Duration,
    loading_budget: Duration,
    ambient_occlusion: bool,
    lighting: bool,
    draw_bounds: bool,
});
fields!(Motion {
    travel: DVec3,
    is_on_floor: bool,
    is_on_wall: bool,
    is_on_ceiling: bool,
    submersion: f64,
});

implements!(Stats: Copy + Debug + Default + Eq);
fields!(Stats {
    chunks_loaded: u64,
    meshes: u64,
    meshes_hidden: u64,
    horizon_tiles: u64,
    colliders: u64,
    meshes_built: u64,
    colliders_built: u64,
    jobs_skipped: u64,
    jobs_pending: u64,
    edited_cells: u64,
    block_bytes: u64,
    light_bytes: u64,
    edit_bytes: u64,
});

implements!(Hit, Walker: Copy + Debug + PartialEq);
fields!(Hit { cell: Cell, block: Block, normal: IVec3, distance: f64 });
items!(Walker { new: fn(f32, f32, f32) -> Walker; });
fields!(Walker { height: f32, step: f32, drop: f32, swims: bool });
implements!(Path: Clone + Debug + Default + PartialEq);
fields!(Path { points: Vec<DVec3>, is_complete: bool });

implements!(Channel: Copy + Debug + Eq);
const _: fn(Channel) = |(Channel::Sky | Channel::Block)| ();
const _: () = assert!(Channel::Sky as u8 == 0 && Channel::Block as u8 == 1);

implements!(Notice: Clone + Debug + PartialEq);
items!(Notice {
    BlockChanged: fn(Cell, Block, Block) -> Notice;
    AreaChanged: fn(Area) -> Notice;
    ChunkLoaded: fn(ChunkPos) -> Notice;
    ChunkUnloading: fn(ChunkPos) -> Notice;
    StructureLoaded: fn(Box<PlacedStructure>) -> Notice;
    ViewReady: Notice;
});

const CELL: Cell = Cell::new(1, 9, 3);

#[test]
fn a_new_world_keeps_its_defaults() {
    let world = flat_world();
    let (content, settings) = (world.content(), world.settings());
    let bounds = Area::new(ivec3(-32_768, -64, -32_768), ivec3(32_768, 192, 32_768));
    assert_eq!((content.seed, content.bounds, Content::DEFAULT_BOUNDS), (0, bounds, bounds));
    assert!(content.authored.is_empty());
    assert!(Content::check_bounds(bounds).is_ok());
    assert!(Content::check_bounds(Area::new(bounds.max, bounds.min)).is_err());

    settings.check().unwrap();
    assert_eq!(settings, Settings::default());
    assert_eq!((settings.view_distance, settings.collision_distance), (192, 48));
    assert_eq!((settings.horizon_distance, settings.rebuilds_per_frame), (0, 4));
    assert_eq!([settings.frame_budget, settings.loading_budget], [2, 8].map(Duration::from_millis));
    assert!(settings.ambient_occlusion && settings.lighting && !settings.draw_bounds);
}

#[test]
fn every_kind_of_edit_is_applied() {
    let mut world = flat_world();
    let (data, above) = (Some(Bytes::from([7])), Area::new(ivec3(0, 20, 0), ivec3(2, 21, 1)));
    world.apply(Edit::Set(CELL, PLANKS)).unwrap();
    world.apply(Edit::Fill(Shape::Box(above), STONE)).unwrap();
    let notices = [Notice::BlockChanged(CELL, STONE, PLANKS), Notice::AreaChanged(above)];
    let mut taken = world.take_notices();
    taken.retain(|notice| matches!(notice, Notice::BlockChanged(..) | Notice::AreaChanged(_)));
    assert_eq!(taken, notices);

    world.apply(Edit::Fill(Shape::Sphere(Cell::new(0, 40, 0), 1.0), STONE)).unwrap();
    assert_eq!(world.stats().edited_cells, 1 + 2 + 7);
    world.apply(Edit::BlockData(CELL, data.clone())).unwrap();
    world.apply(Edit::ChunkData(CELL.chunk(), data.clone())).unwrap();
    assert_eq!(world.chunk_data(CELL.chunk()).unwrap(), data);

    let volume = Arc::new(world.copy(Area::new(CELL.0, CELL.0 + 1)).unwrap());
    let origin = Cell::new(-50, 30, 0);
    world.apply(Edit::Paste { volume, origin, quarter_turns: 0, skip_air: true }).unwrap();
    assert_eq!((world.block(origin).unwrap(), world.block_data(origin).unwrap()), (PLANKS, data));
    assert!(matches!(world.block(Cell::new(0, 192, 0)), Err(Error::CellOutOfBounds { .. })));
}

#[test]
fn a_snapshot_undoes_edits_or_lies_under_them() {
    let mut world = flat_world();
    world.apply(Edit::Set(CELL, PLANKS)).unwrap();
    let snapshot = world.snapshot().unwrap();
    assert!(!snapshot.is_empty() && snapshot.is_same(&world.snapshot().unwrap()));
    world.restore(&AuthoredEdits::default()).unwrap();
    assert_eq!(world.block(CELL).unwrap(), STONE);

    let mut content = world.content().clone();
    content.authored = AuthoredEdits::from_bytes(&snapshot.to_bytes().unwrap()).unwrap();
    world.set_content(content).unwrap();
    assert_eq!(world.block(CELL).unwrap(), PLANKS);
}

#[test]
fn rays_boxes_and_paths_meet_the_ground() {
    let mut world = flat_world();
    assert_eq!(world.surface_height(5, 5).unwrap(), 10);
    assert_eq!(world.find_spawn(), Some(Cell::new(0, 10, 0)));

    let start = dvec3(1.5, 12.0, 3.5);
    let hit = world.raycast(start, DVec3::NEG_Y, 8.0, 1).unwrap().unwrap();
    assert_eq!((hit.cell, hit.block, hit.normal, hit.distance), (CELL, STONE, IVec3::Y, 2.0));

    let moved = world.move_box([start, start + 1.0], DVec3::NEG_Y * 5.0, 0.0).unwrap();
    assert!(moved.travel.abs_diff_eq(DVec3::NEG_Y * 2.0, 0.01), "{moved:?}");
    assert!(moved.is_on_floor && !moved.is_on_wall && !moved.is_on_ceiling);

    let walker = Walker::new(1.8, 1.0, 3.0);
    assert_eq!((walker.height, walker.step, walker.drop, walker.swims), (1.8, 1.0, 3.0, false));
    let points = [0.5, 1.5, 2.5].map(|x| dvec3(x, 10.0, 0.5));
    let path = world.find_path([points[0], points[2]], walker, 100).unwrap();
    assert_eq!((path.points, path.is_complete), (points.to_vec(), true));
}
