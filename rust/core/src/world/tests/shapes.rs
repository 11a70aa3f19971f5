//! Every shape, orientation and set of neighbours, around the corner where eight chunks meet.

use glam::{DVec3, IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::backend::lone_block;
use crate::base::coords::Face;
use crate::testing::shapes::{EIGHTHS, Kinds, Placed};
use crate::testing::*;
use crate::*;

const PLACE: Area = Area::new(IVec3::splat(14), IVec3::splat(18));
const BOUNDS: Area = Area::new(IVec3::ZERO, IVec3::splat(32));

struct Sample {
    kinds: Kinds,
    cells: FxHashMap<IVec3, Placed>,
    scene: Scene,
}

fn empty_scene(kinds: &Kinds) -> Scene {
    let mut scene = Scene::new(Content { blocks: kinds.registry(), bounds: BOUNDS, ..flat(0) }, 32);
    scene.stand_at(16.0, 16.0, 16.0);
    scene
}

impl Sample {
    fn new(random: &mut Random, has_tall: bool) -> Self {
        let kinds = Kinds::random(random, has_tall);
        let mut sample = Self { scene: empty_scene(&kinds), kinds, cells: FxHashMap::default() };
        for _ in 0..random.pick(&[20, 60, 150]) {
            sample.change(random);
        }
        sample.scene.settle();
        sample
    }

    fn change(&mut self, random: &mut Random) {
        let (cell, placed) =
            (random.cell(PLACE), (!random.one_in(6)).then(|| self.kinds.pick(random)));
        let block =
            placed.map_or(Block::AIR, |own| self.kinds.block(own, self.scene.world.registry()));
        let edit = match random.one_in(5) {
            true => Edit::Fill(Shape::Box(Area::of_cell(cell)), block),
            false => Edit::Set(cell, block),
        };
        self.scene.world.apply(edit).unwrap();
        self.cells.remove(&cell.0);
        self.cells.extend(placed.map(|own| (cell.0, own)));
    }

    /// The boxes that are seen (0) or met (1) of the blocks that pass `test`, each with its block's cell.
    fn boxes(&self, which: usize, test: impl Fn(&BlockType) -> bool) -> Vec<(IVec3, Area)> {
        let chosen = self.cells.iter().filter(|(_, own)| test(&self.kinds.0[own.kind].block_type));
        let of_block = |cell| self.kinds.boxes(cell, &self.cells)[which].clone();
        chosen
            .flat_map(|(&cell, _)| of_block(cell).into_iter().map(move |own| (cell, own)))
            .collect()
    }

    fn eighths(&self, which: usize, test: impl Fn(&BlockType) -> bool) -> FxHashSet<IVec3> {
        self.boxes(which, test).into_iter().flat_map(|(_, area)| area.points()).collect()
    }

    /// The triangles of the surfaces that pass `test`.
    fn drawn(&self, test: impl Fn(&Surface) -> bool) -> Vec<Vec3> {
        let mut corners = Vec::new();
        for (at, mesh) in &self.scene.stage.meshes {
            for surface in mesh.surfaces().iter().filter(|own| test(own)) {
                // Translucent triangles are put in another order, but each rectangle has four vertices in a row.
                let mut triangles = surface.indices.as_chunks::<3>().0.to_vec();
                triangles.sort_by_key(|triangle| triangle[0] / 4);
                let place = |&index: &u32| {
                    surface.vertices[index as usize].position + at.area().min.as_vec3()
                };
                corners.extend(triangles.as_flattened().iter().map(place));
            }
        }
        corners
    }
}

/// Each eighth that a rectangle lies on, with its side.
fn squares(rectangles: &[Vec3]) -> Vec<(IVec3, Face)> {
    let scaled: Vec<_> = rectangles.iter().map(|corner| corner * EIGHTHS as f32).collect();
    reference::sides_of_collider(&scaled).into_iter().map(|(at, face)| (at.into(), face)).collect()
}

#[track_caller]
fn assert_wraps(rectangles: &[Vec3], filled: &FxHashSet<IVec3>) {
    let squares: FxHashSet<_> = squares(rectangles).into_iter().collect();
    assert!(squares.iter().all(|square| filled.contains(&square.0)), "a face in the air");
    for &at in filled {
        for face in Face::ALL.into_iter().filter(|face| !filled.contains(&(at + face.normal()))) {
            assert!(squares.contains(&(at, face)), "a hole at {at}, {face:?}");
        }
    }
}

fn is_opaque(block: &BlockType) -> bool {
    block.transparency == Transparency::Opaque
}

#[test]
fn faces_and_colliders_wrap_the_boxes() {
    for_seeds(30, |random| {
        let has_tall = random.one_in(2);
        let sample = Sample::new(random, has_tall);
        assert_wraps(
            &sample.drawn(|own| own.material == Material::default()),
            &sample.eighths(0, is_opaque),
        );
        let colliders = sample.scene.stage.colliders.iter();
        let corners = colliders
            .flat_map(|(at, own)| own.iter().map(|corner| corner + at.area().min.as_vec3()));
        assert_wraps(&Vec::from_iter(corners), &sample.eighths(1, |_| true));
    });
}

#[test]
fn no_face_is_buried_and_none_lies_within_glass() {
    for_seeds(30, |random| {
        let sample = Sample::new(random, false);
        let opaque = sample.eighths(0, is_opaque);
        let shaped =
            sample.drawn(|own| own.material == Material::default() && !own.details.is_empty());
        for rectangle in shaped.chunks(6) {
            assert!(
                squares(rectangle).iter().any(|(at, face)| !opaque.contains(&(at + face.normal())))
            );
        }

        let glass = sample.eighths(0, |own| own.transparency == Transparency::Translucent);
        let sides = glass.iter().flat_map(|&at| Face::ALL.map(|face| (at, face)));
        let is_bare = |(at, face): &(IVec3, Face)| {
            [&glass, &opaque].iter().all(|own| !own.contains(&(at + face.normal())))
        };
        let expected: FxHashSet<_> = sides.filter(is_bare).collect();
        let drawn = squares(&sample.drawn(|own| own.is_translucent));
        assert!(drawn.len() == expected.len() && drawn.iter().all(|own| expected.contains(own)));
    });
}

#[test]
fn rays_and_moving_boxes_meet_the_collision_boxes() {
    let mut stops = [0, 0];
    for_seeds(30, |random| {
        let mut sample = Sample::new(random, true);
        let in_cells = |area: Area| [area.min, area.max].map(|corner| corner.as_dvec3() / 8.0);
        let boxes: Vec<_> = sample
            .boxes(1, |_| true)
            .into_iter()
            .map(|(cell, own)| (cell, in_cells(own)))
            .collect();
        for _ in 0..100 {
            let origin = random.cell(PLACE.grown(3)).0.as_dvec3() + random.unit();
            let direction = (random.cell(PLACE).0.as_dvec3() + random.unit() - origin) * 0.3;
            let entry = |[low, high]: [DVec3; 2]| {
                let [a, b] = [low, high].map(|side| (side - origin) / direction);
                let enter = a.min(b).max_element().max(0.0);
                (enter < a.max(b).min_element() && enter <= 3.0).then_some(enter)
            };
            let expected = boxes.iter().filter_map(|own| entry(own.1)).reduce(f64::min);
            let hit = sample.scene.world.raycast(origin, direction, 3.0, 1).unwrap();
            assert_eq!(hit.is_some(), expected.is_some());
            if let Some((hit, expected)) = hit.zip(expected) {
                let mut own =
                    boxes.iter().filter(|own| own.0 == hit.cell.0).filter_map(|own| entry(own.1));
                assert!(
                    (hit.distance - expected).abs() < 1e-9
                        && own.any(|own| (own - expected).abs() < 1e-9)
                );
                stops[0] += 1;
            }

            // Corners in odd 32nds never quite touch a box.
            let low = ((origin * 16.0).floor() + 0.5) / 16.0;
            let (mover, axis, sign) =
                ([low, low + 0.25], random.below(3), random.pick(&[-1.0, 1.0]));
            let gaps = boxes.iter().filter_map(|(_, [low, high])| {
                let overlaps =
                    (low.cmplt(mover[1]) & high.cmpgt(mover[0])).bitmask() | 1 << axis == 7;
                let gap = if sign > 0.0 {
                    low[axis] - mover[1][axis]
                } else {
                    mover[0][axis] - high[axis]
                };
                (overlaps && gap > 0.0).then_some(gap)
            });
            let room = gaps.fold(5.0, f64::min);
            let moved =
                sample.scene.world.move_box(mover, DVec3::AXES[axis] * sign * 5.0, 0.0).unwrap();
            assert!(
                (moved.travel[axis] - room * sign).abs() < 1e-9,
                "{mover:?} went {}",
                moved.travel
            );
            stops[1] += usize::from(room < 5.0);
        }
    });
    assert!(stops[0] > 1000 && stops[1] > 100, "{stops:?}");
}

#[test]
fn after_any_edits_the_faces_and_the_light_are_those_made_afresh() {
    for_seeds(24, |random| {
        let mut sample = Sample::new(random, true);
        let (is_lit, is_shaded) = (!random.one_in(3), random.one_in(2));
        let configure =
            |own: &mut Settings| (own.lighting, own.ambient_occlusion) = (is_lit, is_shaded);
        sample.scene.configure(configure);
        for _ in 0..8 {
            sample.scene.settle();
            (0..=random.below(2)).for_each(|_| sample.change(random));
            sample.scene.settle();
            let mut fresh = empty_scene(&sample.kinds);
            fresh.configure(configure);
            for (&cell, &placed) in &sample.cells {
                fresh.set(
                    cell.x,
                    cell.y,
                    cell.z,
                    sample.kinds.block(placed, fresh.world.registry()),
                );
            }
            fresh.settle();
            assert!(sample.scene.stage.drawn_triangles() == fresh.stage.drawn_triangles());
            assert!(sample.scene.stage.colliders == fresh.stage.colliders);
        }
    });
}

#[test]
fn textures_turn_with_all_24_orientations() {
    let registry = Kinds::random(&mut Random::new(0), false).registry();
    let corners = |block, rotation: glam::Mat3| {
        let mesh = lone_block(&registry, block);
        let Surface { vertices, details, .. } = &mesh.surfaces()[0];
        let corners = vertices.iter().zip(details).map(|(vertex, detail)| {
            let layer = registry.appearances()[vertex.packed as usize >> 17].layer;
            ((rotation * vertex.position * 2.0).as_ivec3(), (detail.uv * 2.0).as_ivec2(), layer)
        });
        corners.collect::<FxHashSet<_>>()
    };
    let blocks: FxHashSet<_> = Face::ALL
        .into_iter()
        .flat_map(|top| Face::ALL.map(|front| [top, front]))
        .filter(|[top, front]| top.axis() != front.axis())
        .map(|faces| {
            let [top, front] = faces.map(|face| face.normal().as_vec3());
            let block = registry.rotated(STONE, top, front);
            let rotation = registry.rotation(block);
            assert_eq!([rotation * Vec3::Y, rotation * Vec3::NEG_Z], [top, front]);
            assert!(corners(block, glam::Mat3::IDENTITY) == corners(STONE, rotation));
            block
        })
        .collect();
    assert_eq!(blocks.len(), 24);
}

#[test]
fn a_paste_turns_and_mirrors_every_orientation_and_comes_round_again() {
    let across = glam::Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0));
    for_seeds(10, |random| {
        let world = &mut Sample::new(random, false).scene.world;
        let (original, registry) = (world.copy(PLACE).unwrap(), world.registry().clone());
        let mut paste = |volume: Volume, quarter_turns| {
            let origin = Cell(PLACE.min);
            world
                .apply(Edit::Paste {
                    volume: volume.into(),
                    origin,
                    quarter_turns,
                    skip_air: false,
                })
                .unwrap();
            world.copy(PLACE).unwrap()
        };
        let turned = paste(original.clone(), 1);
        let mirrored = paste(backend::mirrored(&original, &registry).unwrap(), 0);
        for cell @ IVec3 { x, y, z } in original.area().points() {
            let rotation =
                |volume: &Volume, cell| registry.rotation(volume.block(Cell(cell)).unwrap());
            if original.block(Cell(cell)).unwrap() != Block::AIR {
                let (before, quarter) =
                    (rotation(&original, cell), glam::Mat3::from_rotation_y(90f32.to_radians()));
                assert!(
                    rotation(&turned, IVec3::new(z, y, 3 - x)).abs_diff_eq(quarter * before, 1e-5)
                );
                assert_eq!(rotation(&mirrored, IVec3::new(3 - x, y, z)), across * before * across);
            }
        }
        assert!((0..3).fold(turned, |volume, _| paste(volume, 1)) == original);
        assert!(paste(backend::mirrored(&mirrored, &registry).unwrap(), 0) == original);
    });
}
