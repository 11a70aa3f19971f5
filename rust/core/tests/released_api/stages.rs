//! Meshes, and stages of a user's own.

use std::collections::BTreeSet;
use std::fmt::Debug;

use voxel_core::glam::{DVec3, IVec2, IVec3, Vec2, Vec3, dvec3, ivec3};
use voxel_core::{
    Area, Block, Cell, Channel, ChunkPos, Detail, Edit, Material, Mesh, Notice, Observer, Showing,
    Stage, Surface, Sweep, Tile, Transparency, Vertex, World,
};

use crate::sources::Deck;
use crate::{flat_world, world_on};

implements!(Mesh, Surface: Clone + Debug + Default + PartialEq);
items!(Mesh {
    surfaces: fn(&Mesh) -> &[Surface];
    is_empty: fn(&Mesh) -> bool;
});
fields!(Surface {
    material: Material,
    vertices: Vec<Vertex>,
    details: Vec<Detail>,
    indices: Vec<u32>,
    outer_indices: Option<Vec<u32>>,
});

implements!(Vertex, Detail, Observer, Sweep: Copy + Debug + PartialEq);
fields!(Vertex { position: Vec3, packed: u32 });
const _: Vertex = Vertex { position: Vec3::ZERO, packed: 0 };
const _: () = assert!(size_of::<Vertex>() == 16);
fields!(Detail { normal: Vec3, uv: Vec2 });

items!(Observer { new: fn(DVec3, DVec3) -> Observer; });
fields!(Observer { position: DVec3, facing: DVec3 });
items!(Sweep {
    of_body: fn(DVec3, DVec3, f64) -> Sweep;
    of_observer: fn(DVec3, DVec3) -> Sweep;
});
fields!(Sweep { start: DVec3, motion: DVec3, radius: f64, exact: bool });

implements!(Material, Showing: Copy + Debug + Default + Eq);
items!(Material {
    BuiltIn: fn(Transparency) -> Material;
    Custom: fn(u8) -> Material;
});
const _: fn(Material) = |(Material::BuiltIn(_) | Material::Custom(_))| ();
const _: fn(Showing) = |(Showing::Whole | Showing::Outside | Showing::Nothing)| ();

/// Notes which methods were called. It has only those that the trait requires, and since it borrows
/// a `RefCell` it is neither `Send`, `Sync` nor `'static`.
struct Plain<'a>(&'a Calls);

/// The same, with every method of the trait.
struct Full<'a>(&'a Calls);

#[derive(Default)]
struct Calls(std::cell::RefCell<BTreeSet<&'static str>>);

impl Calls {
    fn note(&self, method: &'static str) {
        self.0.borrow_mut().insert(method);
    }

    fn sorted(&self) -> Vec<&'static str> {
        self.0.borrow().iter().copied().collect()
    }
}

macro_rules! required_methods {
    () => {
        fn set_mesh(&mut self, _chunk: ChunkPos, mesh: &Mesh) {
            assert!(!mesh.is_empty());
            assert_eq!(mesh.surfaces()[0].material, Material::BuiltIn(Transparency::Opaque));
            self.0.note("set_mesh");
        }

        fn remove_mesh(&mut self, _chunk: ChunkPos) {
            self.0.note("remove_mesh");
        }

        fn set_collider(&mut self, _chunk: ChunkPos, triangles: &[Vec3]) {
            assert_eq!(triangles.len() % 3, 0);
            self.0.note("set_collider");
        }

        fn remove_collider(&mut self, _chunk: ChunkPos) {
            self.0.note("remove_collider");
        }

        fn ground_changed(&mut self, _chunk: ChunkPos) {
            self.0.note("ground_changed");
        }

        fn clear(&mut self) {
            self.0.note("clear");
        }
    };
}

impl Stage for Plain<'_> {
    required_methods!();
}

impl Stage for Full<'_> {
    required_methods!();

    fn show_mesh(&mut self, _chunk: ChunkPos, _showing: Showing) {
        self.0.note("show_mesh");
    }

    fn set_tile(&mut self, tile: Tile, _faces: &Surface) {
        assert_eq!((Tile::PATCHES, tile.side()), (32, 32 * tile.step()));
        assert_eq!(tile.patches().nth(1), Some(tile.corner() + IVec2::X * tile.step()));
        self.0.note("set_tile");
    }

    fn show_tile(&mut self, _tile: Tile, _mask: &[u8]) {
        self.0.note("show_tile");
    }

    fn remove_tile(&mut self, _tile: Tile) {
        self.0.note("remove_tile");
    }

    fn set_seam(&mut self, _origin: IVec2, _faces: &Surface) {
        self.0.note("set_seam");
    }
}

fn settle_at(world: &mut World, position: DVec3, stage: &mut dyn Stage) {
    world.set_observers(&[Observer::new(position, DVec3::NEG_Z)]);
    world.set_eyes(&[position]);
    for _frame in 0..100_000 {
        world.update(stage);
        if world.stats().jobs_pending == 0 {
            return;
        }
    }
    panic!("streaming never ended");
}

/// Streams a view, digs a closed cave under it, moves away and unloads.
fn visit(mut world: World, stage: &mut dyn Stage) {
    let mut settings = world.settings();
    (settings.view_distance, settings.collision_distance) = (32, 16);
    settings.horizon_distance = 128;
    world.set_settings(settings).unwrap();

    let start = dvec3(0.5, 12.0, 0.5);
    world.secure_ground(&Sweep::of_body(start, DVec3::NEG_Y * 16.0, 1.0), stage);
    settle_at(&mut world, start, stage);
    assert_eq!(world.load_progress(), 1.0);
    assert!(world.is_area_ready(Area::new(IVec3::ZERO, IVec3::ONE)));
    let lights = [Channel::Sky, Channel::Block].map(|kind| world.light(Cell::new(0, 12, 0), kind));
    assert_eq!(lights, [Some(15), Some(0)]);
    let notices = world.take_notices();
    assert!(notices.contains(&Notice::ChunkLoaded(ChunkPos(IVec3::ZERO))));
    assert!(notices.contains(&Notice::ViewReady));

    for cell in [ivec3(8, 5, 8), ivec3(8, -1, 8), ivec3(8, -40, 8)] {
        world.apply(Edit::Set(Cell(cell), Block::AIR)).unwrap();
    }
    world.show_late_edit(stage);
    settle_at(&mut world, start, stage);
    settle_at(&mut world, start + DVec3::X * 4000.0, stage);
    assert!(world.take_notices().contains(&Notice::ChunkUnloading(ChunkPos(IVec3::ZERO))));
    world.unload(stage);
    assert_eq!(world.stats().meshes, 0);
}

const REQUIRED: [&str; 6] =
    ["clear", "ground_changed", "remove_collider", "remove_mesh", "set_collider", "set_mesh"];

#[test]
fn a_stage_needs_only_the_required_methods() {
    let calls = Calls::default();
    visit(flat_world(), &mut Plain(&calls));
    assert_eq!(calls.sorted(), REQUIRED);
}

#[test]
fn a_world_calls_the_methods_that_a_stage_overrides() {
    let calls = Calls::default();
    visit(world_on(Deck { is_valid: true }), &mut Full(&calls));
    let mut expected = vec!["show_mesh", "set_tile", "show_tile", "remove_tile", "set_seam"];
    expected.extend(REQUIRED);
    expected.sort_unstable();
    assert_eq!(calls.sorted(), expected);
}

#[test]
fn what_a_stage_is_given_keeps_its_defaults() {
    assert!(Mesh::default().is_empty() && Surface::default().vertices.is_empty());
    assert_eq!(Material::default(), Material::BuiltIn(Transparency::Opaque));
    assert_eq!(Showing::default(), Showing::Whole);
    let showings = [Showing::Whole, Showing::Outside, Showing::Nothing];
    assert_eq!(showings.map(|showing| showing as u8), [0, 1, 2]);

    let body = Sweep::of_body(DVec3::X, DVec3::Y, 3.0);
    assert_eq!((body.start, body.motion, body.radius, body.exact), (DVec3::X, DVec3::Y, 3.0, true));
    let observer = Sweep::of_observer(DVec3::X, DVec3::Y);
    assert_eq!((observer.radius, observer.exact), (2.0, false));
}
