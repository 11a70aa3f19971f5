//! An object's faces, boxes and rays, against a world of the same blocks.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, IVec3, ivec3};

use crate::backend::{Bulk, Kit, Object, PlainMesh};
use crate::testing::{self, NAMES, Random, SLAB, STAIRS, STONE, for_seeds};
use crate::*;

fn named(size: IVec3) -> Volume {
    let mut volume = Volume::new(size).unwrap();
    volume.names = (0..).zip(NAMES.map(String::from)).collect();
    volume
}

fn object_of(volume: &Volume, kit: &mut Kit) -> Object {
    let mut object = Object::new(kit);
    object.set_volume(volume.clone(), kit).unwrap();
    object
}

fn scribble(volume: &mut Volume, random: &mut Random) {
    let side = random.pick(&[1, 1, 3, 12]);
    let block = Some(random.any_block()).filter(|own| own.id() > 0).unwrap_or_default();
    volume.fill(random.area(volume.area(), side), block).unwrap();
}

type Parts = BTreeMap<[i32; 3], (Mesh, Vec<backend::ObjectBox>)>;

fn update(parts: &mut Parts, object: &mut Object, kit: &mut Kit) {
    for at in object.take_outdated() {
        parts.insert(at.0.into(), (object.mesh(at, kit), object.boxes(at)));
    }
    parts.retain(|_, own| !own.0.is_empty() || !own.1.is_empty());
}

#[test]
fn an_edited_object_is_as_a_new_one_and_its_boxes_and_rays_are_a_worlds() {
    for_seeds(10, |random| {
        let (mut kit, mut volume) = (Kit::new(testing::registry()), named(ivec3(34, 20, 18)));
        let (mut object, mut parts, mut fresh) =
            (object_of(&volume, &mut kit), Parts::new(), Parts::new());
        for _ in 0..40 {
            scribble(&mut volume, random);
            if random.one_in(12) {
                volume.names.insert(1 + random.below(8) as u16, random.pick(&NAMES).into());
            }
            object.set_volume(volume.clone(), &mut kit).unwrap();
            update(&mut parts, &mut object, &mut kit);
        }
        update(&mut fresh, &mut object_of(&volume, &mut kit), &mut kit);
        assert!(parts == fresh);

        let mut world =
            World::new(Content::new(testing::registry(), Arc::new(volume.clone())), 0).unwrap();
        for _ in 0..300 {
            let (point, way) = (random.unit() * 36.0 - 1.0, random.unit() - 0.5);
            let around = parts
                .values()
                .flat_map(|own| &own.1)
                .filter(|own| (point.as_vec3() - own.center()).abs().cmplt(own.size() / 2.0).all());
            let cell = Cell(point.floor().as_ivec3());
            let (block, within) = (world.block(cell).unwrap(), (point - point.floor()).as_vec3());
            let mut boxes = world.terrain.collision_boxes(cell, block).iter();
            let is_solid =
                boxes.any(|[low, high]| within.cmpgt(*low).all() && within.cmplt(*high).all());
            assert_eq!(around.count(), usize::from(is_solid));
            let hit = object.raycast([point, way], 90.0, 1).unwrap().map(|own| own.0);
            assert_eq!(hit, world.raycast(point, way, 90.0, 1).unwrap());
        }
    });
}

#[test]
fn equal_boxes_merge_and_give_the_bulk() {
    let (mut kit, mut volume) = (Kit::new(testing::registry()), named(IVec3::splat(16)));
    volume.fill(Area::new(IVec3::ZERO, ivec3(16, 2, 4)), STONE).unwrap();
    volume.fill(Area::new(ivec3(0, 2, 0), ivec3(16, 3, 4)), SLAB).unwrap();
    let boxes = object_of(&volume, &mut kit).boxes(ChunkPos(IVec3::ZERO));
    assert_eq!(
        (boxes.len(), Bulk::of(boxes.into_iter())),
        (2, Bulk { volume: 160.0, center: DVec3::new(8.0, 1.25, 2.0) })
    );
    volume.fill(Area::new(ivec3(0, 9, 0), ivec3(16, 10, 1)), STAIRS).unwrap();
    assert_eq!(object_of(&volume, &mut kit).boxes(ChunkPos(IVec3::ZERO)).len(), 4);
}

#[test]
fn a_plain_mesh_has_merged_faces_in_the_volumes_colours() {
    let mut volume = Volume::new(ivec3(20, 3, 3)).unwrap();
    volume.colors.insert(1, [9, 8, 7]);
    volume.fill(volume.area(), STONE).unwrap();
    let mesh = PlainMesh::of(volume).unwrap();
    assert_eq!((mesh.vertices.len(), mesh.indices.len()), (40, 60));
    assert!(mesh.vertices.iter().all(|own| own.2 == [9, 8, 7] && (own.0 - 1.5).dot(own.1) > 0.0));
}

#[test]
fn a_volume_grows_on_any_side_up_to_the_limit() {
    let mut volume = named(IVec3::ONE);
    volume.set_block(Cell(IVec3::ZERO), STONE).unwrap();
    volume.set_data(Cell(IVec3::ZERO), Some([1].into())).unwrap();
    assert_eq!(volume.grow_to(Cell::new(-1, 4, -250), 256).unwrap(), ivec3(16, 0, 255));
    let moved = Cell::new(16, 0, 255);
    assert_eq!(
        (volume.size(), volume.blocks().collect()),
        (ivec3(17, 5, 256), vec![(moved, STONE)])
    );
    assert!(volume.data(moved).is_some());
    for far in [ivec3(0, 0, -1), IVec3::MAX, IVec3::MIN] {
        assert!(volume.grow_to(Cell(far), 256).is_err());
    }
}
