//! A world on a stage that takes batches, beside the same world on one that does not.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec3, IVec3, dvec3, ivec3};

use crate::testing::*;
use crate::*;

struct Twins {
    plain: Scene,
    batched: Scene,
}

impl Twins {
    fn new(content: Content, view_distance: i32) -> Self {
        let (plain, mut batched) =
            (Scene::new(content.clone(), view_distance), Scene::new(content, view_distance));
        batched.stage.batches = Some(Default::default());
        let mut twins = Self { plain, batched };
        twins.each(|scene| {
            scene.configure(|settings| {
                (settings.batch_distance, settings.collision_distance) = (16, 0)
            })
        });
        twins
    }

    fn each(&mut self, act: impl Fn(&mut Scene)) {
        act(&mut self.plain);
        act(&mut self.batched);
    }

    fn look_from(&mut self, eye: DVec3) {
        self.each(|scene| {
            scene.stand_at(eye.x, eye.y, eye.z);
            scene.world.set_eyes(&[eye]);
            scene.world.view.set_cameras(&[eye]);
        });
    }

    fn settle(&mut self) {
        self.each(|scene| _ = scene.settle());
    }

    fn tidy(&mut self) {
        self.settle();
        for _ in 0..200 {
            self.each(|scene| _ = scene.frame());
        }
        assert!(self.batched.world.view.drawing().is_tidy());
    }

    /// The triangles that only the plain stage draws, and those that only the other does.
    fn differences(&self) -> [Vec<Triangle>; 2] {
        let [plain, batched] =
            [&self.plain, &self.batched].map(|scene| scene.stage.drawn_triangles());
        assert!(!plain.is_empty());
        assert!(batched.windows(2).all(|two| two[0] != two[1]), "a triangle is drawn twice");
        let only = |first: &[Triangle], second: &[Triangle]| {
            first.iter().filter(|own| second.binary_search(own).is_err()).copied().collect()
        };
        [only(&plain, &batched), only(&batched, &plain)]
    }

    fn assert_alike(&self) {
        let [plain, batched] = [&self.plain, &self.batched].map(|scene| scene.stage.fingerprint());
        assert!(plain == batched, "{:?} differ", self.differences().map(|only| only.len()));
    }
}

fn rubble(seed: u64) -> Content {
    let bounds = Area::new(ivec3(-4096, -16, -4096), ivec3(4096, 32, 4096));
    Content { bounds, ..Content::new(registry(), Arc::new(Rubble(seed))) }
}

fn edit_somewhere(twins: &mut Twins, around: DVec3, random: &mut Random) {
    let within = Area::new(ivec3(-80, -8, -80), ivec3(80, 8, 80));
    let cell = Cell(random.cell(within).0 + around.with_y(0.0).as_ivec3());
    let (block, area) = (random.any_block(), random.area(Area::of_cell(cell), 20));
    let is_fill = random.one_in(8);
    twins.each(|scene| {
        let edit =
            if is_fill { Edit::Fill(Shape::Box(area), block) } else { Edit::Set(cell, block) };
        scene.world.apply(edit).unwrap();
    });
}

#[test]
fn every_frame_draws_the_same_triangles_with_batches_as_without() {
    for_seeds(2, |random| {
        let (mut twins, mut eye) = (Twins::new(rubble(random.next()), 64), dvec3(0.5, 9.0, 0.5));
        let horizon = random.pick(&[0, 256]);
        twins.each(|scene| {
            scene.configure(|settings| {
                (settings.lighting, settings.horizon_distance) = (false, horizon)
            })
        });
        twins.look_from(eye);
        twins.settle();
        let mut most_batches = 0;
        for frame in 0..420 {
            match frame / 70 % 2 {
                0 if random.one_in(4) => edit_somewhere(&mut twins, eye, random),
                0 => eye += (random.unit() - 0.3) * dvec3(6.0, 0.0, 6.0),
                _ if frame % 70 == 46 => edit_somewhere(&mut twins, eye, random),
                _ => {}
            }
            if random.one_in(150) {
                let distance = random.pick(&[0, 16, 16, 40]);
                twins.each(|scene| scene.configure(|settings| settings.batch_distance = distance));
            }
            twins.look_from(eye);
            twins.each(|scene| _ = scene.frame());
            twins.assert_alike();
            most_batches = most_batches.max(twins.batched.world.stats().batches);
        }
        assert!(most_batches > 4);
    });
}

#[test]
fn caves_in_batches_are_drawn_by_the_next_frame_and_only_while_they_may_be_seen() {
    for_seeds(2, |random| {
        let mut twins = Twins::new(landscape(random.next() as i64), 80);
        let mut most_cave_tiers = 0;
        for place in 0..8 {
            let around = Area::new(ivec3(-8, -60, -8), ivec3(8, 30, 8));
            let mut is_air = |cell| twins.plain.world.block(cell).unwrap() == Block::AIR;
            // From within the rock, every cave shows.
            let mut cells = std::iter::repeat_with(|| random.cell(around));
            let cell = cells.find(|&cell| is_air(cell) != (place == 3)).unwrap();
            twins.look_from(cell.0.as_dvec3() + 0.5);
            if place < 2 {
                twins.settle();
            } else {
                (0..2).for_each(|_| twins.each(|scene| _ = scene.frame()));
                let is_loaded = |[x, _, z]: [i32; 3]| x.abs().max(z.abs()) < 40 * 64;
                let [lacking, _] = twins.differences();
                assert!(!lacking.iter().any(|triangle| is_loaded(triangle.1[0].0)));
            }
            twins.tidy();
            twins.assert_alike();
            let kept = |at| twins.batched.world.view.drawing().mesh(at);
            assert!(
                twins.plain.stage.meshes.iter().all(|(&at, mesh)| kept(at).as_ref() == Some(mesh))
            );
            let tiers = twins.batched.stage.batches.as_ref().unwrap().keys();
            most_cave_tiers =
                most_cave_tiers.max(tiers.filter(|key| key.1 == backend::Tier::Caves).count());
        }
        assert!(most_cave_tiers > 4);
    });
}

#[test]
fn only_near_and_lately_edited_chunks_have_meshes_of_their_own() {
    let mut twins = Twins::new(rubble(1), 128);
    twins.look_from(dvec3(0.5, 9.0, 0.5));
    let far = |twins: &Twins| -> Vec<ChunkPos> {
        let loose = twins.batched.stage.meshes.keys().copied();
        loose.filter(|at| at.column().0.abs().max_element() > 1).collect()
    };
    twins.tidy();
    assert_eq!(far(&twins), []);
    assert!(twins.batched.stage.meshes.len() >= 9);

    twins.each(|scene| scene.set(100, 8, 8, STONE));
    twins.each(|scene| _ = scene.frame());
    assert!(far(&twins).contains(&Cell::new(100, 8, 8).chunk()));
    twins.assert_alike();
    twins.settle();
    for _ in 0..400 {
        twins.batched.frame();
        assert_eq!(twins.batched.world.stats().jobs_pending, 0, "merging again is no pending work");
    }
    assert_eq!(far(&twins), []);
    twins.assert_alike();
}

#[test]
fn the_first_view_is_ready_only_once_it_is_drawn() {
    let mut twins = Twins::new(rubble(2), 128);
    twins.look_from(dvec3(0.5, 9.0, 0.5));
    twins.plain.settle();
    let (scene, cell) = (&mut twins.batched, Cell::new(100, -2, 8));
    scene.set_budget(Duration::ZERO);
    let mut had_own_mesh = false;
    while !scene.world.take_notices().contains(&Notice::ViewReady) {
        had_own_mesh |= scene.frame().contains(&cell.chunk());
        let is_in_chunk = |triangle: &Triangle| {
            triangle
                .1
                .iter()
                .all(|corner| Cell((IVec3::from(corner.0) - 1) >> 6).chunk() == cell.chunk())
        };
        let is_ready = scene.world.is_area_ready(Area::of_cell(cell));
        assert!(is_ready || scene.world.load_progress() < 1.0);
        if is_ready && scene.world.frame.is_multiple_of(16) {
            assert!(scene.stage.drawn_triangles().iter().any(is_in_chunk));
        }
    }
    assert!(!had_own_mesh);
    let [lacking, _] = twins.differences();
    assert_eq!(lacking.len(), 0);
}

#[test]
fn meshes_of_old_block_types_are_never_handed_to_the_stage_again() {
    let mut twins = Twins::new(rubble(3), 80);
    twins.look_from(dvec3(0.5, 9.0, 0.5));
    twins.tidy();
    let scene = &mut twins.batched;
    scene.configure(|settings| (settings.ambient_occlusion, settings.batch_distance) = (false, 48));
    scene.set_budget(Duration::ZERO);
    let is_shaded = |mesh: &Mesh| {
        mesh.surfaces()
            .iter()
            .flat_map(|own| &own.vertices)
            .any(|vertex| vertex.packed >> 3 & 3 != 0)
    };
    while scene.world.stats().jobs_pending > 0 {
        for at in scene.frame() {
            assert!(!scene.stage.meshes.get(&at).is_some_and(is_shaded));
        }
    }
    twins.plain.configure(|settings| settings.ambient_occlusion = false);
    twins.tidy();
    twins.assert_alike();
}

#[test]
fn no_batch_grows_too_large_to_install() {
    let mut twins = Twins::new(flat(1), 128);
    for cell in Area::new(ivec3(64, 1, 0), ivec3(128, 17, 64)).points() {
        if cell.element_sum() & 1 == 0 {
            twins.each(|scene| scene.set(cell.x, cell.y, cell.z, STONE));
        }
    }
    twins.look_from(dvec3(0.5, 9.0, 0.5));
    twins.tidy();
    twins.assert_alike();
    let vertices = |mesh: &Mesh| mesh.surfaces().iter().map(|own| own.vertices.len()).sum();
    let most: Option<usize> = twins.batched.stage.batches.unwrap().values().map(vertices).max();
    assert!((100_000..=200_000).contains(&most.unwrap()));
}

/// How far along a ray each of the triangles is that it meets, in the order in which they are drawn.
fn depths(surface: &Surface, indices: &[u32], start: DVec3, direction: DVec3) -> Vec<f64> {
    let met = indices.as_chunks::<3>().0.iter().filter_map(|corners| {
        let [a, b, c] = corners.map(|at| surface.vertices[at as usize].position.as_dvec3() - start);
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(direction));
        let is_inside =
            sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0);
        let normal = (c - a).cross(b - a).normalize();
        // Of two faces in one plane, each lies on the side of its own block.
        is_inside.then(|| (a - normal * 1e-8).dot(normal) / direction.dot(normal))
    });
    met.filter(|&depth| depth > 0.0).collect()
}

#[test]
fn translucent_faces_are_drawn_from_the_furthest_to_the_nearest() {
    let kinds = ["red", "blue"]
        .map(|name| BlockType { transparency: Transparency::Translucent, ..BlockType::new(name) });
    let registry = Registry::new([BlockType::new("stone")].into_iter().chain(kinds)).unwrap();
    let content = Content::new(registry, Arc::new(Heightmap::flat(1, "stone")));
    let within = Area::new(ivec3(-8, 2, 8), ivec3(90, 24, 24));
    for_seeds(4, |random| {
        let mut twins = Twins::new(content.clone(), 128);
        for _ in 0..120 {
            let size = random.pick(&[1, 3, 12]);
            let (area, id) = (random.area(within, size), random.pick(&[0, 2, 3]));
            let fill = Edit::Fill(Shape::Box(area), Block::new(id, 0));
            twins.batched.world.apply(fill).unwrap();
        }
        let mut layered = 0;
        for _ in 0..12 {
            let eye = random.cell(within.grown(12)).0.as_dvec3() + random.unit();
            twins.look_from(eye);
            twins.tidy();
            let cell = random.cell(within).0;
            twins.batched.set(cell.x, cell.y, cell.z, STONE);
            twins.batched.settle();
            for _ in 0..40 {
                let direction =
                    (random.cell(within).0.as_dvec3() + random.unit() - eye).normalize();
                for (surface, origin, indices) in twins.batched.stage.drawn_surfaces() {
                    let depths = depths(surface, indices, eye - origin.as_dvec3(), direction);
                    let is_in_order = depths.windows(2).all(|two| two[0] >= two[1]);
                    assert!(is_in_order || !surface.is_translucent, "{depths:?}");
                    layered += usize::from(depths.len() > 2);
                }
            }
        }
        assert!(layered > 100);
    });
}
