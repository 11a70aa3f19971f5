//! What the stage is given while the world moves.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::testing::for_seeds;
use Thing::*;

const FRAME: f64 = 1.0 / 60.0;

impl Game {
    fn with_view(mut self) -> Self {
        self.configure(|settings| (settings.view_distance, settings.collision_distance) = (64, 64));
        self.draw_all();
        self
    }

    fn draw_all(&mut self) {
        self.frame(0.0);
        while self.world.stats().jobs_pending > 0 {
            self.frame(0.0);
        }
        self.stage.mesh_changes.clear();
    }

    fn settle_and_compare_with_a_new_view(&mut self) {
        self.settle();
        self.draw_all();
        assert_eq!(self.loose_heights(), [0.0; 0]);
        let (meshes, colliders) = (self.stage.meshes.clone(), self.stage.colliders.clone());
        self.world.unload(&mut self.stage);
        self.stand_at(&[IVec3::ZERO]);
        self.draw_all();
        assert!(meshes == self.stage.meshes && colliders == self.stage.colliders);
    }

    /// The heights at which blocks are drawn apart from their chunks.
    pub fn loose_heights(&self) -> Vec<f32> {
        let falling = self.stage.falling.values().map(|(blocks, height)| (blocks, *height));
        let all = falling.chain(self.stage.landed.values().map(|blocks| (blocks, 0.0)));
        all.flat_map(|(blocks, height)| blocks.iter().map(move |own| own.cell.y as f32 + height))
            .collect()
    }
}

#[test]
fn what_is_drawn_and_solid_after_a_flood_and_a_slide_is_what_a_new_view_has() {
    for_seeds(5, |random| {
        let mut game = Game::new(&Land::flat(), BOUNDS, 0).with_view();
        let budget = Duration::from_micros(random.pick(&[0, 300, 1_000_000]));
        game.configure(|settings| settings.frame_budget = budget);
        for _ in 0..150 {
            if random.one_in(5) {
                let (cell, side) = (
                    random.cell(BOUNDS.grown(-2)).0.with_y(random.below(12) as i32 - 1),
                    random.pick(&[1, 1, 3]),
                );
                let thing = random.pick(&[WATER, LAVA, Sand, Sand, Stone, Air, Reed]);
                if side == 1 {
                    game.set(cell, thing)
                } else {
                    game.fill(cell, IVec3::splat(side), thing)
                }
            }
            game.frame(0.05);
        }
        game.settle_and_compare_with_a_new_view();
    });
}

#[test]
fn things_flow_and_fall_at_bounds_that_end_with_a_chunk() {
    let bounds = Area::new(ivec3(-16, 0, -16), IVec3::splat(16));
    for_seeds(5, |random| {
        let mut game = Game::new(&Land::flat(), bounds, 0).with_view();
        for _ in 0..30 {
            let (mut cell, axis) = (random.cell(bounds).0, random.pick(&[0, 1, 2]));
            cell[axis] = random.pick(&[bounds.min, bounds.max - 1])[axis];
            game.set(cell, random.pick(&[WATER, LAVA, Sand, Sand, Stone, Reed]));
            game.frame(0.2);
        }
        game.settle_and_compare_with_a_new_view();
    });
}

#[test]
fn a_block_falls_evenly_is_always_drawn_and_rebuilds_only_where_it_starts_and_lands() {
    let mut game = Game::flat();
    game.set(ivec3(8, 12, 8), Sand);
    game = game.with_view();
    let (mut heights, at) = (Vec::new(), ChunkPos(IVec3::ZERO));
    while heights.last().is_none_or(|&last| last > 0.2) {
        game.frame(FRAME);
        let now = game.loose_heights();
        assert!(now.len() == 1 || game.stage.meshes.contains_key(&at), "{now:?} after {heights:?}");
        heights.extend(now);
    }
    assert!(heights[0] > 11.8 && !game.stage.meshes.contains_key(&at));
    assert!(
        heights.windows(2).all(|two| (two[0] - two[1] - 1.0 / 6.0).abs() < 1e-3),
        "{heights:?}"
    );
    game.configure(|settings| settings.frame_budget = Duration::ZERO);
    game.frame(FRAME);
    while !game.stage.meshes.contains_key(&at) {
        assert_eq!(game.loose_heights(), [0.0]);
        game.frame(FRAME);
    }
    assert_eq!(game.stage.mesh_changes.iter().filter(|&&own| own == at).count(), 2);
    game.draw_all();
    assert!(game.loose_heights().is_empty());
}

#[test]
fn a_block_that_stops_in_the_air_is_solid_there() {
    let mut game = Game::flat().with_view();
    game.set(ivec3(8, 12, 8), Sand);
    game.step(8);
    game.frame(0.0);
    assert_eq!(game.loose_heights().len(), 1);
    game.configure(|settings| settings.simulation_distance = 0);
    game.draw_all();
    assert!(
        game.loose_heights().is_empty()
            && game.stage.colliders.contains_key(&ChunkPos(IVec3::ZERO))
    );
}

#[test]
fn an_edit_shows_in_its_frame_however_much_the_simulation_has_outdated() {
    let bounds = Area::new(ivec3(-64, -2, -64), ivec3(64, 8, 64));
    let mut game = Game::new(&Land::flat(), bounds, 0).with_view();
    bounds.columns().for_each(|at| game.set(at.chunk(0).area().min, WATER));
    game.draw_all();
    game.world.take_events();
    game.configure(|settings| settings.frame_budget = Duration::ZERO);
    for x in 20..30 {
        game.step(5);
        game.frame(0.0);
        assert!(game.world.stats().jobs_pending > 40);
        assert!(x > 20 || !game.world.take_events().streaming.contains(&Notice::ViewReady));
        game.set(ivec3(x, 5, 24), Stone);
        game.frame(0.0);
        let surfaces = game.stage.meshes[&ChunkPos(ivec3(1, 0, 1))].surfaces().iter();
        let corner = ivec3(x + 1 - 16, 6, 8).as_vec3();
        assert!(surfaces.flat_map(|own| &own.vertices).any(|vertex| vertex.position == corner));
    }
}

#[test]
fn a_surface_slopes_without_gaps_and_its_texture_runs_downhill() {
    let mut game = Game::flat();
    game.set(ivec3(-2, 0, 1), WATER);
    game.settle();
    game = game.with_view();
    let mut heights = std::collections::BTreeMap::new();
    for (at, mesh) in &game.stage.meshes {
        for surface in mesh.surfaces().iter().filter(|own| !own.details.is_empty()) {
            let quads = surface.vertices.chunks(4).zip(surface.details.chunks(4));
            for (corners, details) in quads.filter(|quad| quad.1[0].normal.y > 0.0) {
                let places: Vec<Vec3> =
                    corners.iter().map(|own| own.position + at.area().min.as_vec3()).collect();
                for place in &places {
                    assert_eq!(
                        *heights.entry([place.x as i32, place.z as i32]).or_insert(place.y),
                        place.y
                    );
                }
                let downstream =
                    Vec2::new(details[1].uv.y - details[0].uv.y, details[3].uv.y - details[0].uv.y);
                assert!(downstream.dot(places[0].xz() - Vec2::new(-2.0, 1.0)) > 0.7);
                assert_eq!((details[0].uv.x / 64.0).round(), 16.0);
            }
        }
    }
    let row: Vec<_> = (-1..=6).map(|x| heights[&[x, 1]]).collect();
    assert!(row[0] == 1.0 && row.is_sorted_by(|a, b| a > b) && row[7] > 0.0, "{row:?}");
}
