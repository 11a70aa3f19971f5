use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec3, IVec2, Vec3Swizzles, ivec2, ivec3};

use crate::base::coords::Face;
use crate::testing::*;
use crate::*;

fn scene_with_horizon(content: Content, distance: i32) -> Scene {
    let mut scene = Scene::new(content, 48);
    scene.configure(|settings| (settings.horizon_distance, settings.lighting) = (distance, false));
    scene.stand_at(0.0, 0.0, 0.0);
    scene.settle();
    scene
}

/// The tiles that are drawn at a cell's x and z.
fn tiles_at(scene: &Scene, at: IVec2) -> Vec<Tile> {
    let is_drawn = |tile: &Tile| {
        let column = (at - tile.corner()) / EDGE;
        let mask = scene.stage.tiles.get(tile).and_then(|shown| shown.1.as_ref());
        mask.is_some_and(|mask| {
            mask.get((column.x + column.y * tile.side() / EDGE) as usize) != Some(&255)
        })
    };
    mesh::horizon::STEPS.into_iter().map(|step| Tile::around(at, step)).filter(is_drawn).collect()
}

/// The heights of the tops that are drawn over the middle of a cell, from the lowest.
fn tops_at(scene: &Scene, at: IVec2) -> Vec<i32> {
    let tile = tiles_at(scene, at)[0];
    let point = (at - tile.corner()).as_vec2() + 0.5;
    let quads = scene.stage.tiles[&tile].0.vertices.as_chunks::<4>().0.iter();
    let over = quads.filter(|[first, _, last, _]| {
        first.packed & 7 == Face::PosY as u32
            && first.position.xz().cmplt(point).all()
            && last.position.xz().cmpgt(point).all()
    });
    let mut tops: Vec<_> = over.map(|quad| quad[0].position.y as i32).collect();
    tops.sort_unstable();
    tops
}

fn assert_each_column_is_drawn_once(scene: &Scene, middle: IVec2, reach: i32) {
    let around = Area::new(ivec3(middle.x, 0, middle.y), ivec3(middle.x, 1, middle.y)).grown(reach);
    for column in around.columns() {
        let is_drawn = |layer| scene.stage.is_drawn(column.chunk(layer));
        let times = usize::from((-4..12).any(is_drawn)) + tiles_at(scene, column.0 * EDGE).len();
        assert_eq!(times, 1, "{column:?} from {middle}");
    }
}

/// On flat land, a wall stands wherever a near column borders on the tile that it lies in.
fn assert_the_seam_follows_the_border(scene: &Scene) {
    let is_near =
        |column: IVec2| (-4..12).any(|layer| scene.stage.is_drawn(ColumnPos(column).chunk(layer)));
    let mut expected = HashSet::new();
    for column in scene.stage.meshes.keys().map(|at| at.column().0).filter(|&at| is_near(at)) {
        for beside in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|side| column + side) {
            let holds_both = |tile: &Tile| *tile == Tile::around(column * EDGE, tile.step());
            if tiles_at(scene, beside * EDGE).iter().any(holds_both) {
                expected.insert((column + beside + 1) * EDGE / 2);
            }
        }
    }
    let walls = scene.stage.seams.iter().flat_map(|(&origin, faces)| {
        let quads = faces.vertices.as_chunks::<4>().0.iter();
        quads.map(move |quad| origin + (quad[0].position + quad[2].position).xz().as_ivec2() / 2)
    });
    assert_eq!(walls.collect::<HashSet<_>>(), expected);
}

#[test]
fn in_every_frame_of_a_flight_each_column_is_drawn_exactly_once() {
    for_seeds(2, |random| {
        let mut scene = scene_with_horizon(flat(8), 1024);
        let (mut at, mut velocity) = (IVec2::ZERO, IVec2::ZERO);
        // One small step a frame, so that the work falls far behind.
        scene.set_budget(Duration::ZERO);
        for frame in 0..400 {
            if frame % 40 == 0 {
                velocity =
                    ivec2(random.below(7) as i32 - 3, random.below(7) as i32 - 3) - at.signum();
                scene.configure(|settings| settings.ambient_occlusion = random.one_in(2));
            }
            at += velocity + if frame == 200 { -at } else { IVec2::ZERO };
            scene.stand_at(at.x.into(), 0.0, at.y.into());
            scene.frame();
            assert_each_column_is_drawn_once(&scene, at, 260);
            assert_the_seam_follows_the_border(&scene);
        }
        scene.settle();
        assert_each_column_is_drawn_once(&scene, at, 680);
    });
}

#[test]
fn pacing_makes_no_tile_again_and_turning_it_off_leaves_none() {
    let mut scene = scene_with_horizon(flat(8), 4096);
    let made = scene.stage.tiles_set;
    assert!((100..300).contains(&made) && scene.stage.colliders.len() < 80);
    for step in 0..60 {
        scene.stand_at(f64::from(step % 20), 0.0, 0.0);
        scene.settle();
    }
    assert_eq!(scene.stage.tiles_set, made);
    scene.configure(|settings| settings.horizon_distance = 0);
    scene.settle();
    assert!(
        scene.stage.tiles.is_empty()
            && scene.stage.hidden().is_empty()
            && scene.stage.seams.is_empty()
    );
}

#[test]
fn the_horizon_follows_the_ground_and_has_the_landscapes_blocks() {
    let mut scene = scene_with_horizon(landscape(0), 2048);
    assert!(scene.world.stats().block_bytes < 1 << 20, "it generated chunks");
    let mut random = Random::new(1);
    let mut errors: Vec<_> = (0..300)
        .map(|_| {
            let at = random.cell(Area::new(ivec3(80, 0, -600), ivec3(600, 1, 600))).0.xz();
            let ground = scene.world.surface_height(at.x, at.y).unwrap().max(-8);
            tops_at(&scene, at).iter().map(|top| top.abs_diff(ground)).min().unwrap()
        })
        .collect();
    errors.sort_unstable();
    assert!(errors[150] <= 1 && errors[290] <= 16, "{errors:?}");

    let source = Arc::new(Landscape::default());
    let (names, generator) = (source.block_names(), source.generator(0));
    let far = [-2048, 0].map(|x| generator.skyline(Tile::around(ivec2(x, 0), 64)).patches).concat();
    for name in ["grass", "sand", "snow", "stone", "water", "leaves", "pine_leaves"] {
        assert!(far.iter().any(|patch| names[usize::from(patch.1.id())] == name), "no {name}");
    }
}

#[test]
fn large_edits_show_near_and_far_and_again_from_the_slot() {
    let folder = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(folder.path());
    let mut scene = scene_with_horizon(flat(32), 4096);
    scene.world.open_slot(&folder, "slot").unwrap();
    let fill = |scene: &mut Scene, min, max, block| {
        scene.world.apply(Edit::Fill(Shape::Box(Area::new(min, max)), block)).unwrap()
    };
    for x in [192, 3072] {
        fill(&mut scene, ivec3(x, 32, 0), ivec3(x + 20, 100, 20), OVEN);
        fill(&mut scene, ivec3(x, 8, 128), ivec3(x + 128, 40, 256), Block::AIR);
        fill(&mut scene, ivec3(x, 90, -64), ivec3(x + 32, 93, -32), OVEN);
    }
    for _visit in 0..2 {
        scene.settle();
        for x in [192, 3072] {
            let tops = [8, 190, -50, -200].map(|z| tops_at(&scene, ivec2(x + 8, z)));
            assert_eq!(tops, [vec![32, 100], vec![8], vec![32, 93], vec![32]], "at {x}");
        }
        scene.world.close_slot().unwrap();
        scene.settle();
        assert_eq!(tops_at(&scene, ivec2(200, 8)), [32]);
        scene.world.open_slot(&folder, "slot").unwrap();
    }
}

#[test]
fn the_horizon_stays_within_the_bounds() {
    let bounds = Area::new(ivec3(-301, 3, -77), ivec3(1001, 20, 530));
    let scene = scene_with_horizon(Content { bounds, ..flat(32) }, 4096);
    for (tile, (faces, _)) in &scene.stage.tiles {
        let origin = ivec3(tile.corner().x, 0, tile.corner().y);
        let mut corners = faces.vertices.iter().map(|vertex| origin + vertex.position.as_ivec3());
        assert!(corners.all(|corner| corner.clamp(bounds.min, bounds.max) == corner));
    }
    assert_eq!(tops_at(&scene, ivec2(1000, 529)), [20]);
}

#[test]
fn a_still_world_allocates_nothing() {
    let mut scene = Scene::new(landscape(0), 64);
    scene.configure(|settings| settings.horizon_distance = 512);
    let run_a_frame = |scene: &mut Scene| {
        scene.stand_at(0.5, 0.0, 0.5);
        scene.world.set_eyes(&[DVec3::splat(0.5)]);
        scene.world.secure_ground(&Sweep::of_observer(DVec3::ZERO, DVec3::ZERO), &mut scene.stage);
        scene.world.update(&mut scene.stage);
        scene.world.show_late_edit(&mut scene.stage);
        scene.world.take_notices();
    };
    run_a_frame(&mut scene);
    scene.settle();
    run_a_frame(&mut scene);
    assert_eq!(largest_allocation(|| (0..100).for_each(|_| run_a_frame(&mut scene))), 0);
}

/// How far along a ray the nearest face of the horizon is that looks toward it, if there is one.
fn distance_to_horizon(scene: &Scene, start: DVec3, direction: DVec3) -> Option<f64> {
    let tiles =
        scene.stage.tiles.iter().map(|(tile, (faces, _))| (Some(*tile), tile.corner(), faces));
    let seams = scene.stage.seams.iter().map(|(&origin, faces)| (None, origin, faces));
    let distances = tiles.chain(seams).flat_map(|(tile, origin, faces)| {
        let from = start - ivec3(origin.x, 0, origin.y).as_dvec3();
        faces.indices.as_chunks::<3>().0.iter().filter_map(move |corners| {
            let [a, b, c] =
                corners.map(|at| faces.vertices[at as usize].position.as_dvec3() - from);
            let normal = (c - a).cross(b - a);
            let is_inside =
                [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(direction) >= 0.0);
            let distance = (is_inside && normal.dot(direction) < 0.0)
                .then(|| a.dot(normal) / direction.dot(normal))?;
            let cell =
                (start + direction * distance - normal.normalize() * 0.01).xz().floor().as_ivec2();
            (distance > 0.0 && tile.is_none_or(|tile| tiles_at(scene, cell) == [tile]))
                .then_some(distance)
        })
    });
    distances.reduce(f64::min)
}

#[test]
fn distant_mountains_keep_their_outline() {
    // Cones 300 high, each with slopes of a half, on a plain.
    let height = |at: IVec2| {
        let from_peak = (at.rem_euclid(IVec2::splat(2048)) - 1024).as_vec2().length();
        (308.0 - from_peak / 2.0).max(8.0)
    };
    let heights = (0..2048 * 2048).map(|index| height(ivec2(index % 2048, index / 2048)) as u16);
    let source = Heightmap::new(2048, heights.collect(), "stone").unwrap();
    let bounds = Area::new(ivec3(-32_768, 0, -32_768), ivec3(32_768, 320, 32_768));
    let scene = scene_with_horizon(
        Content { bounds, ..Content::new(registry(), Arc::new(source)) },
        16_384,
    );
    assert!(scene.stage.tiles.len() <= 250);
    let mut random = Random::new(2);
    for peak in [ivec2(1024, 1024), ivec2(3072, -1024), ivec2(-7168, 1024), ivec2(1024, 15_360)] {
        for _ in 0..12 {
            let at = peak + (random.unit().xz() * 700.0 - 350.0).as_ivec2();
            let above = ivec3(at.x, 1000, at.y).as_dvec3() + 0.4;
            let drawn = above.y - distance_to_horizon(&scene, above, DVec3::NEG_Y).unwrap();
            // Two pixels in a picture of 1,920 by 1,080.
            let tolerance = at.as_dvec2().length() / 350.0;
            assert!((drawn - f64::from(height(at))).abs() < tolerance, "{drawn} at {at}");
        }
    }
}

#[test]
fn no_line_of_sight_slips_between_the_slopes_and_the_near_chunks() {
    let mut scene = Scene::new(landscape(0), 48);
    scene.configure(|settings| (settings.horizon_distance, settings.lighting) = (4096, false));
    scene.stand_at(-900.0, 0.0, 0.0);
    scene.settle();
    // The coarse tiles stay while the near chunks take their place.
    let (eye, mut random) = (DVec3::new(540.5, 90.0, 228.5), Random::new(3));
    scene.stand_at(eye.x, eye.y, eye.z);
    scene.set_budget(Duration::ZERO);
    while !scene.world.is_area_ready(Area::of_cell(Cell(eye.as_ivec3())).grown(20)) {
        scene.frame();
    }
    assert!(tiles_at(&scene, ivec2(640, 228))[0].step() >= 8);
    for _ in 0..150 {
        let toward = random.unit() - 0.5;
        let direction = toward.with_y(0.0).normalize().with_y(-0.9 + toward.y * 1.4).normalize();
        let hit = scene.world.raycast(eye, direction, 500.0, 3).unwrap();
        let is_near = hit.is_some_and(|hit| scene.stage.is_drawn(hit.cell.chunk()));
        assert!(is_near || distance_to_horizon(&scene, eye, direction).is_some(), "{direction}");
    }
}
