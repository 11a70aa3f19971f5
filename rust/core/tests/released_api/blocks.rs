//! Block types and their registry.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use voxel_core::glam::{Vec2, Vec3};
use voxel_core::{
    Appearance, BlockType, CustomMaterial, Error, Form, Model, ModelVertex, Registry, Result,
    Transparency,
};

implements!(BlockType, Form: Clone + Debug + PartialEq);
fields!(BlockType {
    name: String,
    textures: [u16; 6],
    tint: [u8; 3],
    transparency: Transparency,
    form: Form,
    material: Option<CustomMaterial>,
    light_emission: u8,
    light_absorption: u8,
    solid: bool,
    liquid: bool,
    ray_layers: u32,
});
items!(Form {
    Cube: Form;
    Slab: Form;
    Stairs: Form;
    Cross: Form;
    Model: fn(Arc<Model>) -> Form;
});

implements!(Model: Debug + PartialEq);
items!(Model { new: fn(Vec<ModelVertex>) -> Result<Model>; });
implements!(ModelVertex: Copy + Debug + PartialEq);
fields!(ModelVertex { position: Vec3, normal: Vec3, uv: Vec2 });

implements!(Appearance: Copy + Debug + Eq + Hash);
fields!(Appearance { layer: u16, turn: u8, tint: [u8; 3] });
implements!(CustomMaterial: Copy + Debug + Eq);
fields!(CustomMaterial { index: u8, needs_details: bool });
implements!(Transparency: Copy + Debug + Default + Eq);
items!(Transparency {
    ALL: [Transparency; 3];
});

implements!(Registry: Clone + Debug);
items!(Registry {
    id: fn(&Registry, &str) -> Option<u16>;
    get: fn(&Registry, i64) -> Result<&BlockType>;
    appearances: fn(&Registry) -> &[Appearance];
});

fn _generic_methods<Name: Into<String>, Types: IntoIterator<Item = BlockType>>(blocks: &Registry) {
    let _: fn(Name) -> BlockType = BlockType::new;
    let _: fn(Types) -> Result<Registry> = Registry::new;
    let _: [Option<&str>; 2] = [blocks.names().next(), blocks.placeholders().next()];
}

#[test]
fn a_new_block_type_is_a_solid_opaque_cube() {
    let block = BlockType::new("stone");
    assert_eq!((block.name.as_str(), block.textures, block.tint), ("stone", [0; 6], [255; 3]));
    assert_eq!((block.transparency, block.form), (Transparency::Opaque, Form::Cube));
    assert_eq!((block.material, block.light_emission, block.light_absorption), (None, 0, 0));
    assert_eq!((block.solid, block.liquid, block.ray_layers), (true, false, 1));
}

#[test]
fn there_are_three_transparencies() {
    let number = |transparency| match transparency {
        Transparency::Opaque => 0,
        Transparency::Cutout => 1,
        Transparency::Translucent => 2,
    };
    assert_eq!(Transparency::ALL.map(number), [0, 1, 2]);
    assert_eq!(Transparency::ALL.map(|transparency| transparency as u8), [0, 1, 2]);
    assert_eq!(Transparency::default(), Transparency::Opaque);
}

#[test]
fn a_registry_numbers_its_types_from_one() {
    let corner = |position| ModelVertex { position, normal: Vec3::Z, uv: Vec2::ZERO };
    let model = Model::new([Vec3::ZERO, Vec3::Y, Vec3::X].map(corner).to_vec()).unwrap();
    let mut sign = BlockType::new("sign");
    sign.form = Form::Model(Arc::new(model));
    sign.material = Some(CustomMaterial { index: 0, needs_details: true });
    sign.textures = [4; 6];
    sign.tint = [1, 2, 3];

    let blocks = Registry::new([BlockType::new("stone"), sign.clone()]).unwrap();
    assert_eq!(blocks.names().collect::<Vec<_>>(), ["air", "stone", "sign"]);
    assert_eq!((blocks.id("sign"), blocks.id("ruby")), (Some(2), None));
    assert_eq!(blocks.get(2).unwrap(), &sign);
    assert_eq!(blocks.placeholders().count(), 0);
    assert!(blocks.appearances().iter().any(|face| (face.layer, face.tint) == (4, [1, 2, 3])));
    assert!(matches!(blocks.get(3), Err(Error::UnknownBlock { id: 3, last: 2 })));
    assert!(matches!(Registry::new([sign.clone(), sign]), Err(Error::DuplicateBlockName(_))));
}
