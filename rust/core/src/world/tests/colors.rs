//! Coloured light, and the biomes' tints.

use std::sync::Arc;

use glam::{DVec3, IVec3, Vec3, dvec3, ivec3};
use rustc_hash::FxHashMap;

use crate::backend::{ContentUpdate, HostedWorld, LightSample, NewSource, Traits};
use crate::testing::*;
use crate::*;

const LAMPS: [([u8; 3], u8); 4] =
    [([255, 0, 0], 15), ([0, 0, 255], 12), ([255, 128, 20], 14), ([200, 200, 200], 7)];

/// The usual blocks, and after them the lamps. Every other one lets light through.
fn with_lamps() -> Registry {
    let usual = registry();
    let lamps = LAMPS.into_iter().enumerate().map(|(index, (color, light_emission))| BlockType {
        light_emission,
        form: if index % 2 == 0 { Form::Cube } else { Form::Cross },
        traits: Traits { light_color: Some(color), ..Traits::default() },
        ..BlockType::new(format!("lamp{index}"))
    });
    Registry::new((1..NAMES.len() as i64).map(|id| usual.get(id).unwrap().clone()).chain(lamps))
        .unwrap()
}

fn lamp(index: usize) -> Block {
    Block::new((NAMES.len() + index) as u16, 0)
}

fn colors(scene: &mut Scene, cell: IVec3) -> Vec3 {
    scene.world.update_light();
    scene.world.stream.lighting.sample(Cell(cell), &scene.world.terrain).unwrap().colors
}

#[test]
fn colored_light_after_any_edits_equals_light_computed_afresh() {
    for_seeds(10, |random| {
        let bounds = Area::new(ivec3(-21, -7, -19), ivec3(20, 11 + random.below(8) as i32, 18));
        let content =
            Content { bounds, ..Content::new(with_lamps(), Arc::new(Rubble(random.next()))) };
        let [mut scene, mut fresh] = [(); 2].map(|()| Scene::new(content.clone(), 64));
        // Its faces are merged into batches, which must keep their colours.
        scene.stage.batches = Some(Default::default());
        scene.stand_at(0.0, 0.0, 0.0);
        scene.settle();
        let mut lamps = vec![Cell::new(0, 0, 0)];
        for _ in 0..120 {
            let near = Area::of_cell(random.pick(&lamps)).grown(2).intersection(bounds);
            let edit = match random.below(16) {
                0 => Edit::Fill(Shape::Box(random.area(bounds, 24)), random.any_block()),
                1 => Edit::Fill(Shape::Box(random.area(bounds, 3)), lamp(random.below(4))),
                2..5 => {
                    lamps.push(random.cell(bounds));
                    Edit::Set(lamps[lamps.len() - 1], lamp(random.below(4)))
                }
                5 => Edit::Set(random.pick(&lamps), random.any_block()),
                6..11 => Edit::Set(random.cell(near), random.any_block()),
                _ => {
                    scene.frame();
                    continue;
                }
            };
            scene.world.apply(edit.clone()).unwrap();
            fresh.world.apply(edit).unwrap();
        }
        fresh.stand_at(0.0, 0.0, 0.0);
        for own in [&mut scene, &mut fresh] {
            own.settle();
        }

        let blocks = fresh.world.copy(bounds).unwrap();
        let expected = [0, 1, 2].map(|color| {
            let block = |cell: Cell| blocks.block(Cell(cell.0 - bounds.min)).unwrap();
            reference::light(fresh.rules(), block, |own| own.colors[color])
        });
        for cell in bounds.points() {
            let expected = Vec3::from(expected.each_ref().map(|own| f32::from(own[&cell][1])));
            assert_eq!(
                [colors(&mut fresh, cell), colors(&mut scene, cell)],
                [expected; 2],
                "at {cell}"
            );
        }
        assert!(scene.stage.drawn_triangles() == fresh.stage.drawn_triangles());
    });
}

#[test]
fn colors_mix_on_the_faces_between_two_lamps() {
    let mut scene = Scene::new(Content { blocks: with_lamps(), ..flat(8) }, 32);
    scene.set(-3, 8, 0, lamp(0));
    scene.set(3, 8, 0, lamp(1));
    scene.stand_at(0.0, 9.0, 0.0);
    scene.settle();
    assert_eq!(colors(&mut scene, ivec3(0, 8, 0)), Vec3::new(12.0, 0.0, 9.0));
    assert_eq!(scene.world.light(Cell::new(0, 8, 0), Channel::Block), Some(12));
    let mut found = 0;
    for (surface, origin, _) in scene.stage.drawn_surfaces() {
        for (vertex, extra) in surface.vertices.iter().zip(&surface.extras) {
            if origin + vertex.position.as_ivec3() == ivec3(0, 8, 0) {
                // In quarter levels: the sum of the four cells around the point.
                assert_eq!(extra.light, (13 + 12 + 12 + 11) | (9 + 8 + 8 + 7) << 12);
                found += 1;
            }
        }
    }
    assert_eq!(found, 4);
}

#[test]
fn the_light_at_a_point_is_that_of_the_open_space_there() {
    let (mut world, mut stage) = (HostedWorld::new(0), Recorder::default());
    let source =
        NewSource { source: flat(8).source, is_same_terrain: false, named_blocks: Vec::new() };
    world.reconcile(ContentUpdate {
        blocks: Some(with_lamps()),
        source: Some(source),
        ..Default::default()
    });
    world
        .apply(Edit::Fill(Shape::Box(Area::new(ivec3(0, 2, 0), ivec3(8, 7, 1))), Block::AIR))
        .unwrap();
    world.apply(Edit::Set(Cell::new(0, 6, 0), lamp(1))).unwrap();
    world.apply(Edit::Set(Cell::new(0, 7, 0), SLAB)).unwrap();
    world.set_observers(&[Observer::new(DVec3::ZERO, DVec3::ZERO)]);
    while !world.is_area_ready(Area::new(IVec3::splat(-2), IVec3::splat(10))) {
        world.run_frame(&mut stage);
    }
    let blue = |level| LightSample { colors: Vec3::Z * level, ..LightSample::default() };
    for (point, expected) in [
        (dvec3(0.5, 7.5, 0.5), LightSample::OPEN),
        (dvec3(5.5, 7.9999, 0.5), LightSample::OPEN),
        (dvec3(3.0, 6.5, 0.5), blue(9.5)),
        (dvec3(3.5, 6.75, 0.25), blue(9.0)),
        (dvec3(3.5, 4.0, 5.0), blue(0.0)),
        (dvec3(0.0, 1e12, 0.0), LightSample::OPEN),
    ] {
        let found = world.sample_light(point).unwrap();
        assert!(
            (found.sky - expected.sky).abs() < 1e-3
                && found.colors.abs_diff_eq(expected.colors, 1e-3),
            "{found:?} at {point}"
        );
    }
    assert!(world.sample_light(DVec3::NAN).is_err());
}

#[test]
fn a_biomes_tint_blends_across_its_border_and_reaches_the_horizon() {
    let mut content = landscape(3);
    let home = Landscape::default().biomes[0].name.clone();
    let types = (1..content.blocks.names().count() as i64).map(|id| {
        let mut own = content.blocks.get(id).unwrap().clone();
        own.traits.biome_tints = vec![(home.clone(), [255, 55, 255])];
        own
    });
    content.blocks = Registry::new(types).unwrap();
    let mut scene = Scene::new(content, 48);
    scene.configure(|own| {
        (own.lighting, own.horizon_distance, own.collision_distance) = (false, 1024, 0)
    });
    let generator = scene.world.terrain.source.clone();
    let is_home = |at: IVec3| generator.generator().land_biome(Cell(at)) == Some(&home);
    let border = (0..).find(|&x| !is_home(IVec3::X * x)).unwrap();
    scene.stand_at(border.into(), 0.0, 0.0);
    scene.settle();

    // What the tint takes from green at each x and z.
    let taken = |surface: &Surface, origin: IVec3| -> Vec<(IVec3, i32)> {
        let corners = surface.vertices.iter().enumerate();
        let green =
            |index| surface.extras.get(index).map_or(0, |own: &backend::Extra| own.tint >> 8);
        corners
            .map(|(index, own)| ((origin + own.position.as_ivec3()).with_y(0), green(index)))
            .collect()
    };
    let mut near = FxHashMap::default();
    for (at, green) in scene.stage.drawn_surfaces().flat_map(|own| taken(own.0, own.1)) {
        assert!((*near.entry(at).or_insert(green) - green).abs() <= 1, "two tints at {at}");
    }
    for (&at, &green) in &near {
        assert!(
            near.get(&(at + IVec3::X)).is_none_or(|next| (next - green).abs() <= 14),
            "a step at {at}"
        );
    }
    assert!([0, 100, 200].iter().all(|wanted| near.values().any(|green| green == wanted)));

    let tiles = scene
        .stage
        .tiles
        .iter()
        .map(|(tile, own)| (ivec3(tile.corner().x, 0, tile.corner().y), &own.0));
    let far: Vec<_> =
        tiles.flat_map(|(origin, surface)| taken(surface, origin)).step_by(7).collect();
    let agreeing = far.iter().filter(|&&(at, green)| (green > 100) == is_home(at)).count();
    assert!(agreeing * 10 > far.len() * 9 && far.iter().any(|own| own.1 == 200));
}
