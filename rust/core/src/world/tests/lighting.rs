use std::sync::Arc;
use std::time::Duration;

use glam::{IVec3, ivec3};

use crate::testing::*;
use crate::*;

fn levels(scene: &mut Scene, cell: IVec3) -> Option<[u8; 2]> {
    Some([
        scene.world.light(Cell(cell), Channel::Sky)?,
        scene.world.light(Cell(cell), Channel::Block)?,
    ])
}

fn fill(scene: &mut Scene, min: IVec3, max: IVec3, block: Block) {
    scene.world.apply(Edit::Fill(Shape::Box(Area::new(min, max)), block)).unwrap();
}

/// Also checks that the meshes are those of a world that had the same edits before it loaded.
#[test]
fn light_after_any_edits_equals_light_computed_afresh() {
    for_seeds(24, |random| {
        let bounds = Area::new(ivec3(-37, -11, -19), ivec3(40, 13 + random.below(8) as i32, 22));
        let content =
            Content { bounds, ..Content::new(registry(), Arc::new(Rubble(random.next()))) };
        let mut scene = Scene::with_threads(content.clone(), 24, random.pick(&[0, 0, 2]));
        let mut fresh = Scene::new(content, 96);
        scene.stand_at(0.0, 0.0, 0.0);
        let is_hurried = random.one_in(2);
        if is_hurried {
            scene.set_budget(Duration::ZERO);
        } else {
            scene.settle();
        }
        for _ in 0..3 {
            let patch = random.area(bounds, 12).intersection(bounds);
            for _ in 0..80 {
                let edit = match random.below(24) {
                    0 => Edit::Fill(Shape::Box(random.area(bounds, 30)), random.any_block()),
                    1 => Edit::Fill(
                        Shape::Sphere(random.cell(patch), random.unit().x * 4.0),
                        random.any_block(),
                    ),
                    2 => Edit::Set(
                        Cell(random.cell(bounds).0.with_y(bounds.max.y - 1)),
                        random.any_block(),
                    ),
                    3 if is_hurried => {
                        scene.stand_at(random.unit().x * 160.0 - 80.0, 0.0, 0.0);
                        continue;
                    }
                    3..12 => {
                        scene.frame();
                        continue;
                    }
                    _ => Edit::Set(random.cell(patch), random.any_block()),
                };
                scene.world.apply(edit.clone()).unwrap();
                fresh.world.apply(edit).unwrap();
            }
        }
        scene.stand_at(0.0, 0.0, 0.0);
        fresh.stand_at(0.0, 0.0, 0.0);
        scene.settle();
        fresh.settle();

        let blocks = fresh.world.copy(bounds).unwrap();
        let expected = reference::light(
            fresh.rules(),
            |cell| blocks.block(Cell(cell.0 - bounds.min)).unwrap(),
            |own| own.emission,
        );
        for cell in bounds.points() {
            assert_eq!(levels(&mut fresh, cell), Some(expected[&cell]), "afresh at {cell}");
            assert!(
                levels(&mut scene, cell).is_none_or(|found| found == expected[&cell]),
                "at {cell}"
            );
        }
        for at in bounds.chunks().filter(|at| scene.world.is_area_ready(at.area())) {
            assert!(scene.stage.meshes.get(&at) == fresh.stage.meshes.get(&at), "the mesh of {at}");
            assert!(
                scene
                    .stage
                    .colliders
                    .get(&at)
                    .is_none_or(|faces| *faces == fresh.stage.colliders[&at])
            );
        }
        assert!(scene.world.is_area_ready(Area::new(IVec3::splat(-16), IVec3::splat(16))));
    });
}

#[test]
fn a_sealed_cave_is_dark_until_it_has_a_torch_or_a_hole() {
    let mut scene = Scene::new(flat(32), 32);
    let inside = ivec3(-3, 20, 0);
    assert_eq!(levels(&mut scene, inside), None);
    fill(&mut scene, ivec3(-8, 20, -8), ivec3(8, 31, 8), Block::AIR);
    scene.stand_at(0.0, 20.0, 0.0);
    scene.settle();
    assert_eq!(levels(&mut scene, inside), Some([0, 0]));
    // Each is answered at once, without a frame.
    for (cell, block, expected) in [
        ([1, 20, 1], TORCH, [0, 9]),
        ([0, 31, 0], Block::AIR, [12, 9]),
        ([0, 31, 0], SLAB, [0, 9]),
        ([1, 20, 1], Block::AIR, [0, 0]),
    ] {
        scene.set(cell[0], cell[1], cell[2], block);
        assert_eq!(levels(&mut scene, inside), Some(expected));
    }
}

#[test]
fn light_is_smooth_across_faces_and_chunk_borders() {
    let mut scene = Scene::new(flat(8), 32);
    scene.set(2, 8, 1, TORCH);
    scene.stand_at(0.0, 9.0, 0.0);
    scene.settle();
    let mut by_point = rustc_hash::FxHashMap::default();
    for (at, mesh) in &scene.stage.meshes {
        for vertex in mesh
            .surfaces()
            .iter()
            .filter(|surface| surface.details.is_empty())
            .flat_map(|surface| &surface.vertices)
        {
            let light = [vertex.packed >> 5 & 63, vertex.packed >> 11 & 63];
            assert_eq!(
                *by_point.entry(at.area().min + vertex.position.as_ivec3()).or_insert(light),
                light
            );
        }
    }
    // In quarter levels: the sum of the four cells around each point.
    assert_eq!(
        [2, 0, -4].map(|x| by_point[&ivec3(x, 8, 1)]),
        [[60, 14 + 13 + 13 + 12], [60, 44], [60, 28]]
    );
}

#[test]
fn light_rebuilds_only_the_meshes_that_it_falls_on() {
    let mut scene = Scene::new(flat(8), 48);
    scene.configure(|settings| settings.ambient_occlusion = false);
    scene.stand_at(0.0, 9.0, 0.0);
    scene.settle();
    // Its light dies out before it reaches the ground.
    scene.set(8, 24, 8, TORCH);
    assert_eq!(scene.settle(), [ChunkPos(ivec3(0, 1, 0))]);
    scene.set(-1, 7, -1, Block::AIR);
    assert_eq!(scene.settle().len(), 3);
}

#[test]
fn a_band_generates_only_what_it_needs_and_is_drawn_and_lit_as_the_whole_height_is() {
    let bounds = Area::new(ivec3(-30, -150, -20), ivec3(50, 20, 20));
    for_seeds(8, |random| {
        let content =
            Content { bounds, ..Content::new(registry(), Arc::new(Rubble(random.next()))) };
        let mut scene = Scene::with_threads(content.clone(), 20, random.pick(&[0, 2]));
        let mut whole = Scene::new(content, 96);
        scene.configure(|settings| settings.vertical_view_distance = 12);
        scene.stand_at(0.0, 0.0, 0.0);
        whole.stand_at(0.0, 0.0, 0.0);
        scene.settle();
        whole.settle();
        assert!(scene.world.terrain.store.get(Cell::new(0, -33, 0).chunk()).is_none());

        let mut place = IVec3::ZERO;
        for _ in 0..12 {
            place = (place + random.cell(Area::new(ivec3(-40, -40, 0), ivec3(40, 24, 1))).0)
                .clamp(bounds.min, bounds.max - 1);
            scene.stand_at(place.x.into(), place.y.into(), 0.0);
            let near = Area::of_cell(Cell(place)).grown(44).intersection(bounds);
            for _ in 0..30 {
                let edit = match random.below(8) {
                    0 => Edit::Fill(Shape::Box(random.area(near, 20)), Block::AIR),
                    1 => Edit::Revert(random.area(near, 20)),
                    2 | 3 => Edit::Set(random.cell(near), TORCH),
                    _ => Edit::Set(random.cell(near), random.any_block()),
                };
                scene.world.apply(edit.clone()).unwrap();
                whole.world.apply(edit).unwrap();
                scene.frame();
            }
            scene.settle();
            whole.settle();
            assert!(scene.world.is_area_ready(Area::of_cell(Cell(place)).grown(12)));
            for (at, mesh) in &scene.stage.meshes {
                assert!(Some(mesh) == whole.stage.meshes.get(at), "the mesh of {at}");
            }
            for cell in (0..400).map(|_| random.cell(near)) {
                assert_eq!(scene.world.block(cell).unwrap(), whole.world.block(cell).unwrap());
                let expected = levels(&mut whole, cell.0);
                assert!(
                    levels(&mut scene, cell.0).is_none_or(|own| Some(own) == expected),
                    "{cell}"
                );
            }
        }
    });
}
