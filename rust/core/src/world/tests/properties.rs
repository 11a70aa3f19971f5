//! Properties, and how their values outlast updates of the block set.

use glam::{IVec3, Vec3};

use crate::backend::{
    Aim, ContentUpdate, Family, HostedWorld, NewSource, Orientation, Properties, Value,
};
use crate::testing::*;
use crate::*;

const HERE: Cell = Cell::new(0, 20, 0);
const THERE: Cell = Cell::new(1, 20, 0);

type Given<'a> = &'a [(&'a str, &'a [i64])];

fn properties(given: Given, orientation: Orientation) -> Result<Properties> {
    let lists = given
        .iter()
        .map(|(name, own)| (name.to_string(), own.iter().map(|&own| Value::Int(own)).collect()));
    Properties::new(lists.collect(), orientation)
}

/// Stone, and then wheat.
fn blocks(given: Given, orientation: Orientation) -> Registry {
    let properties = properties(given, orientation).unwrap();
    let wheat = BlockType { textures: [1, 1, 1, 1, 2, 1], ..BlockType::new("wheat") };
    let wheat = Family { members: vec![wheat; properties.count()], properties };
    Registry::of_families(vec![BlockType::new("stone").into(), wheat]).unwrap()
}

fn update(world: &mut HostedWorld, given: Given) {
    let source =
        NewSource { source: flat(8).source, is_same_terrain: true, named_blocks: Vec::new() };
    let blocks = Some(blocks(given, Orientation::Upright));
    assert!(world.reconcile(ContentUpdate { blocks, source: Some(source), ..Default::default() }));
}

fn world_with_wheat(given: Given) -> HostedWorld {
    let mut world = HostedWorld::new(0);
    update(&mut world, given);
    [HERE, THERE]
        .into_iter()
        .for_each(|cell| world.apply(Edit::Set(cell, Block::new(2, 9))).unwrap());
    world
}

/// The block's type, its state and its values.
fn described(world: &mut HostedWorld, cell: Cell) -> String {
    let block = world.block(cell).unwrap();
    let values = world.registry().values_of(block).map(|(name, value)| format!(" {name}={value}"));
    format!("{} {}{}", world.registry().type_id(block), block.state(), values.collect::<String>())
}

#[test]
fn a_change_of_property_keeps_the_type_the_state_and_the_data() {
    let mut world = world_with_wheat(&[("age", &[0, 1, 2])]);
    world.apply(Edit::BlockData(HERE, Some([7].into()))).unwrap();
    world.take_events();
    world.set_value(HERE, "age", &Value::Float(2.0)).unwrap();
    assert_eq!(described(&mut world, HERE), "2 9 age=2");
    assert_eq!(
        world.take_events().changes,
        [Notice::BlockChanged(HERE, Block::new(2, 9), Block::new(2, 9))]
    );
    let area = Area::of_cell(HERE).grown(2);
    assert_eq!(world.count_blocks(area).unwrap(), [(2, 2)].into());
    assert_eq!(world.find_blocks(area, &[2], 9).unwrap(), [HERE, THERE]);
    let internal = world.block(HERE).unwrap().id();
    assert!(world.registry().get_type(internal.into()).is_err());

    for (name, value, expected) in
        [("age", 3, "is 3, but must be one of 0, 1, 2"), ("size", 1, "must be one of age")]
    {
        let message = world.set_value(HERE, name, &Value::Int(value)).unwrap_err().to_string();
        assert!(message.contains("\"wheat\"") && message.contains(expected), "{message}");
    }
    assert_eq!(described(&mut world, HERE), "2 9 age=2");
    world.apply(Edit::Fill(Shape::Box(Area::of_cell(HERE)), Block::new(2, 0))).unwrap();
    assert!(world.block_data(HERE).unwrap().is_some());
    world.apply(Edit::Set(HERE, STONE)).unwrap();
    assert!(world.block_data(HERE).unwrap().is_none());
}

#[test]
fn values_outlast_updates_that_add_reorder_and_remove_them() {
    let mut world = world_with_wheat(&[("age", &[0, 1, 2])]);
    world.set_value(HERE, "age", &Value::Int(2)).unwrap();
    let after = |world: &mut HostedWorld, given: Given| {
        // Once as a running game, and once through bytes into a new world.
        let mut other = HostedWorld::new(0);
        update(&mut other, given);
        other
            .restore(
                &AuthoredEdits::from_bytes(&world.snapshot().unwrap().to_bytes().unwrap()).unwrap(),
            )
            .unwrap();
        update(world, given);
        let found = [world, &mut other]
            .map(|own| [HERE, THERE].map(|cell| described(own, cell)).join(", "));
        assert_eq!(found[0], found[1]);
        found[0].clone()
    };
    assert_eq!(
        after(&mut world, &[("wet", &[5, 6]), ("age", &[2, 7, 1, 0])]),
        "2 9 age=2 wet=5, 2 9 age=0 wet=5"
    );
    world.set_value(THERE, "age", &Value::Int(0)).unwrap();
    assert_eq!(
        after(&mut world, &[("wet", &[6, 5]), ("age", &[1, 0])]),
        "2 9 age=1 wet=6, 2 9 age=0 wet=5"
    );
    assert!(
        world.problems().any(|own| own.contains("wheat[age=2]") && own.contains("default values"))
    );
    world.set_value(HERE, "wet", &Value::Int(5)).unwrap();
    assert_eq!(after(&mut world, &[]), "2 9, 2 9");
    assert_eq!(
        after(&mut world, &[("age", &[0, 2]), ("wet", &[6, 5])]),
        "2 9 age=2 wet=5, 2 9 age=0 wet=5"
    );
}

#[test]
fn a_type_that_gains_poses_keeps_its_name_and_its_saved_blocks_stay_upright() {
    let registry = blocks(&[], Orientation::Any);
    assert_eq!(registry.saved_name(2), "wheat");
    assert!((0..16).all(|state| registry.rotation(Block::new(2, state)) * Vec3::Y == Vec3::Y));
    let registry = blocks(&[("b", &[0, 1]), ("a", &[0, 1])], Orientation::Axis);
    let spelt = |name| registry.id(name).map(|id| registry.saved_name(id));
    assert_eq!(spelt("wheat[pose=sideways, b = 1]"), Some("wheat[a=0,b=1,pose=sideways]"));
    assert_eq!(["wheat[]", "wheat[a]", "wheat[a=2]", "air[a=0]", "[a=0]"].map(spelt), [None; 5]);
}

#[test]
fn bad_properties_name_their_fault() {
    let many: Vec<i64> = (0..33).collect();
    for (given, expected) in [
        (&[("a", &many[..]), ("b", &many[..])][..], "is 1089, but must be from 1 to 1024"),
        (&[("a", &[][..])], "in property \"a\": the list of values is empty"),
        (&[("a", &[1, 1][..])], "given only once"),
        (&[("a=b", &[1][..])], "without any of"),
        (&[("", &[1][..])], "is empty"),
        (&[("pose", &[1][..])], "orientation"),
    ] {
        let message = properties(given, Orientation::Upright).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let family = |number| {
        let properties =
            properties(&[("a", &many[..32]), ("b", &many[..32])], Orientation::Upright).unwrap();
        Family { members: vec![BlockType::new(format!("big{number}")); 1024], properties }
    };
    let message = Registry::of_families((0..4).map(family).collect()).unwrap_err().to_string();
    assert!(message.contains("big3") && message.contains("4095"), "{message}");
}

#[test]
fn a_block_is_placed_as_its_orientation_says() {
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    for (orientation, normal, top, front) in [
        (Orientation::Upright, IVec3::X, y, -z),
        (Orientation::Upright, IVec3::NEG_Y, y, -z),
        (Orientation::Wall, IVec3::X, y, x),
        (Orientation::Wall, IVec3::Y, y, -z),
        (Orientation::Axis, IVec3::X, -x, y),
        (Orientation::Axis, IVec3::NEG_X, -x, y),
        (Orientation::Axis, IVec3::NEG_Y, y, -z),
        (Orientation::Face, IVec3::X, x, y),
        (Orientation::Face, IVec3::NEG_Y, -y, -z),
        (Orientation::Any, IVec3::X, x, -z),
    ] {
        let registry = blocks(&[], orientation);
        let aim =
            Aim { normal, look: Vec3::new(-0.3, -0.2, 0.9), is_high: false, keeps_pose: false };
        let rotation = registry.rotation(registry.placed(Block::new(2, 0), aim));
        assert_eq!([rotation * y, rotation * -z], [top, front], "{orientation:?} on {normal}");
    }
    let placed = |block, normal, is_high| {
        registry().placed(block, Aim { normal, look: x, is_high, keeps_pose: false }).state()
    };
    assert_eq!([STONE, SLAB, STAIRS].map(|own| placed(own, IVec3::Y, true)), [0, 0, 1]);
    assert_eq!([STONE, SLAB, STAIRS].map(|own| placed(own, IVec3::NEG_X, true)), [0, 4, 5]);
    assert_eq!([IVec3::NEG_Y, IVec3::X].map(|normal| placed(SLAB, normal, false)), [4, 0]);
}
