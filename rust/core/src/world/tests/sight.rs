use glam::{DVec3, IVec3, dvec3, ivec3};

use crate::testing::*;
use crate::*;

fn look_from(scene: &mut Scene, eye: DVec3) {
    scene.stand_at(eye.x, eye.y, eye.z);
    scene.world.set_eyes(&[eye]);
}

/// Whether the triangles that are drawn have the face that a ray met.
fn is_drawn(scene: &Scene, hit: Hit) -> bool {
    let at = hit.cell.chunk();
    let middle = (hit.cell.0 - at.area().min).as_vec3() + 0.5 + hit.normal.as_vec3() / 2.0;
    let has_face = |surface: &Surface| {
        let outer = surface
            .outer_indices
            .as_ref()
            .filter(|_| scene.stage.showing.get(&at) == Some(&Showing::Outside));
        outer.unwrap_or(&surface.indices).iter().any(|&index| {
            let [first, last] =
                [0, 2].map(|corner| surface.vertices[index as usize / 4 * 4 + corner].position);
            middle.clamp(first, last) == middle
        })
    };
    scene.stage.is_drawn(at) && scene.stage.meshes[&at].surfaces().iter().any(has_face)
}

fn assert_nothing_seen_is_hidden(scene: &mut Scene, eye: DVec3, random: &mut Random) {
    for _ in 0..1500 {
        let hit = scene.world.raycast(eye, (random.unit() - 0.5).normalize(), 64.0, 1).unwrap();
        let Some(hit) =
            hit.filter(|hit| scene.world.content().bounds.contains(Cell(hit.cell.0 + hit.normal)))
        else {
            continue;
        };
        assert!(is_drawn(scene, hit), "{hit:?} from {eye}");
    }
}

#[test]
fn no_ray_from_an_eye_meets_a_hidden_mesh() {
    for_seeds(3, |random| {
        let mut scene = Scene::new(landscape(random.next() as i64), 64);
        for _ in 0..12 {
            let around = Area::new(ivec3(-20, -60, -20), ivec3(20, 4, 20));
            let mut cells = std::iter::repeat_with(|| random.cell(around));
            let cell = cells.find(|&cell| scene.world.block(cell).unwrap() == Block::AIR).unwrap();
            let eye = cell.0.as_dvec3() + random.unit();
            look_from(&mut scene, eye);
            scene.settle();
            assert_nothing_seen_is_hidden(&mut scene, eye, random);

            let shaft = Area::new(cell.0 - ivec3(1, 40, 1), cell.0 + 1);
            let hall = Area::new(cell.0 - 3, cell.0 + ivec3(52, 1, 52));
            scene
                .world
                .apply(Edit::Fill(Shape::Box(random.pick(&[shaft, shaft, hall])), Block::AIR))
                .unwrap();
            scene.settle();
            assert_nothing_seen_is_hidden(&mut scene, eye, random);
            assert!(scene.stage.hidden().len() > 5);
            assert!(scene.stage.showing.values().any(|&showing| showing == Showing::Outside));
        }
    });
}

#[test]
fn a_sealed_cave_is_hidden_until_the_frame_that_opens_it() {
    let mut scene = Scene::new(flat(80), 48);
    let (far_wall, eye) = (Cell::new(8, 7, 8).chunk(), dvec3(8.5, 85.0, 8.5));
    for (low, high) in [(8, 70), (71, 80)] {
        scene
            .world
            .apply(Edit::Fill(
                Shape::Box(Area::new(ivec3(8, low, 8), ivec3(9, high, 9))),
                Block::AIR,
            ))
            .unwrap();
    }
    look_from(&mut scene, eye);
    scene.settle();
    assert!(scene.stage.hidden().contains(&far_wall));

    for eyes in [&[][..], &[eye, eye.with_y(30.0)], &[dvec3(0.0, 75.0, 0.0)], &[eye + 5000.0]] {
        scene.world.set_eyes(eyes);
        scene.frame();
        assert!(!scene.stage.hidden().contains(&far_wall), "from {eyes:?}");
    }
    look_from(&mut scene, eye);
    scene.frame();
    assert!(scene.stage.hidden().contains(&far_wall));
    scene.set(8, 70, 8, Block::AIR);
    scene.world.show_late_edit(&mut scene.stage);
    assert!(!scene.stage.hidden().contains(&far_wall));
}

#[test]
fn whole_chunks_that_are_dug_out_let_sight_through() {
    let mut scene = Scene::new(flat(160), 96);
    let eye = dvec3(8.5, 40.0, 8.5);
    scene.set(8, 40, 8, Block::AIR);
    look_from(&mut scene, eye);
    scene.settle();
    let hall = Area::new(ivec3(0, 16, -16), ivec3(0, 16, -16) + IVec3::new(80, 48, 48));
    scene.world.apply(Edit::Fill(Shape::Box(hall), Block::AIR)).unwrap();
    scene.settle();
    let far_wall = Cell::new(80, 40, 8).chunk();
    assert!(scene.stage.is_drawn(far_wall));
}

#[test]
fn a_far_tunnel_is_drawn_from_every_place_that_sees_into_it() {
    let bounds = Area::new(ivec3(-48, 0, -48), ivec3(448, 96, 48));
    let mut scene = Scene::new(Content { bounds, ..flat(80) }, 448);
    let dig = |scene: &mut Scene, min, max| {
        scene.world.apply(Edit::Fill(Shape::Box(Area::new(min, max)), Block::AIR)).unwrap();
    };
    // A hall, a tunnel that leaves it at one of its corners, and a cave that is sealed.
    dig(&mut scene, ivec3(-40, 20, -40), ivec3(40, 60, 40));
    dig(&mut scene, ivec3(40, 20, 36), ivec3(420, 24, 40));
    dig(&mut scene, ivec3(404, 36, -12), ivec3(408, 40, -8));
    let [end, sealed] = [Cell::new(420, 22, 38), Cell::new(404, 36, -12)].map(Cell::chunk);
    look_from(&mut scene, dvec3(8.5, 40.0, 8.5));
    scene.settle();
    assert!(scene.stage.hidden().contains(&sealed));

    // The last sweep holds for this place too, so the tunnel shows with no frame's delay.
    scene.world.set_eyes(&[dvec3(8.5, 22.0, 38.0)]);
    scene.frame();
    assert!(scene.stage.is_drawn(end));
    assert_eq!(scene.world.stats().jobs_pending, 0);

    scene.world.set_eyes(&[dvec3(8.5, 90.0, -40.0)]);
    scene.settle();
    assert!(scene.stage.hidden().contains(&end));
}
