use std::sync::Arc;

use glam::{IVec2, ivec3};
use rustc_hash::FxHashMap;

use crate::base::coords::Face;
use crate::testing::*;
use crate::*;

const BOUNDS: Area = Area::new(ivec3(-140, -20, -20), ivec3(20, 20, 20));

fn caps_on_stage(scene: &Scene) -> FxHashMap<Cell, u16> {
    let all = scene.stage.caps.iter().flat_map(|(&corner, sheet)| {
        (0..).zip(&sheet.cells).map(move |(index, &cap)| {
            let at = corner + IVec2::new(index % 128, index / 128);
            (Cell::new(at.x, sheet.height - 1, at.y), cap)
        })
    });
    all.filter(|&(_, cap)| cap != u16::MAX).collect()
}

/// Every top below `height` that the block above hides.
fn hidden_tops(scene: &mut Scene, height: i32) -> FxHashMap<Cell, u16> {
    let terrain = &mut scene.world.terrain;
    let layer = Area::new(BOUNDS.min.with_y(height - 1), BOUNDS.max.with_y(height));
    let tops = layer.points().filter_map(|at| {
        let [block, cover] = [at, at.with_y(height)].map(|cell| terrain.block(Cell(cell)));
        let has_top = match block.id() {
            id if id == SLAB.id() => block.state() & 4 != 0,
            id => id != 0 && id != TORCH.id(),
        };
        let kind = if block.id() == WATER.id() { 1 << 15 } else { 0 };
        (has_top && terrain.registry.hides(cover, block))
            .then(|| (Cell(at), terrain.registry.appearance(block, Face::PosY) + kind))
    });
    tops.collect()
}

#[test]
fn caps_follow_the_slice_and_the_edits_in_one_frame() {
    for_seeds(4, |random| {
        let content = Content::new(registry(), Arc::new(Rubble(random.next())));
        let mut scene = Scene::new(Content { bounds: BOUNDS, ..content }, 256);
        scene.world.view.set_slice(Some(-1));
        scene.stand_at(0.0, 5.0, 0.0);
        scene.settle();
        assert!(caps_on_stage(&scene).len() > 1000);
        for height in [-1, 0, -16, 1, 19, 20, -20, -19, -3, 1000] {
            scene.settle();
            scene.world.view.set_slice(Some(height));
            assert_eq!(scene.frame(), [], "a mesh was built");
            assert!(caps_on_stage(&scene) == hidden_tops(&mut scene, height));

            let near = Area::new(BOUNDS.min.with_y(height - 3), BOUNDS.max.with_y(height + 2));
            for _ in 0..20 {
                let edit = match random.one_in(4) {
                    true => Edit::Fill(Shape::Box(random.area(near, 20)), random.any_block()),
                    false => Edit::Set(random.cell(near), random.any_block()),
                };
                let _ = scene.world.apply(edit);
            }
            scene.frame();
            assert!(caps_on_stage(&scene) == hidden_tops(&mut scene, height));
        }
    });
}

#[test]
fn caps_go_with_the_slice_and_with_the_view_but_outlast_new_blocks() {
    let mut scene = Scene::new(flat(32), 32);
    scene.stand_at(0.0, 40.0, 0.0);
    scene.world.view.set_slice(Some(10));
    scene.settle();
    let caps = caps_on_stage(&scene);
    assert!(caps.contains_key(&Cell::new(-20, 9, 0)));

    scene.set_budget(std::time::Duration::ZERO);
    scene.configure(|settings| settings.ambient_occlusion = false);
    scene.frame();
    assert!(caps_on_stage(&scene) == caps);

    scene.stand_at(1000.0, 40.0, 0.0);
    scene.settle();
    let caps = caps_on_stage(&scene);
    assert!(!caps.is_empty() && caps.keys().all(|cell| cell.0.x > 900));

    scene.world.view.set_slice(None);
    scene.frame();
    assert!(scene.stage.caps.is_empty());
}

#[test]
fn a_ray_below_a_height_meets_what_a_world_that_ends_there_has() {
    for_seeds(8, |random| {
        let (source, height) = (Arc::new(Rubble(random.next())), random.below(8) as i32 - 4);
        let [mut whole, mut cut] = [BOUNDS.max.y, height].map(|top| {
            let bounds = Area::new(BOUNDS.min, BOUNDS.max.with_y(top));
            World::new(Content { bounds, ..Content::new(registry(), source.clone()) }, 0).unwrap()
        });
        for _ in 0..300 {
            let origin = random.cell(BOUNDS).0.as_dvec3() * 0.3 + random.unit();
            let direction = random.unit() - 0.5;
            let hit =
                crate::query::ray::cast(&mut whole.terrain, height, [origin, direction], 90.0, 3);
            assert_eq!(hit.unwrap(), cut.raycast(origin, direction, 90.0, 3).unwrap());
        }
    });
}
