use super::*;

fn named(names: &[&str]) -> Result<Registry> {
    Registry::new(names.iter().copied().map(BlockType::new))
}

#[test]
fn bad_block_sets_name_their_fault() {
    assert!(matches!(named(&[]), Err(Error::EmptyBlockSet)));
    assert!(matches!(named(&["a", "a"]), Err(Error::DuplicateBlockName(name)) if name == "a"));
    assert!(matches!(named(&["air"]), Err(Error::DuplicateBlockName(_))));
    assert!(named(&[""]).unwrap_err().to_string().contains("name is empty"));
    let many = |count| Registry::new((0..count).map(|i| BlockType::new(format!("b{i}"))));
    assert_eq!(many(4095).unwrap().id("b4094"), Some(4095));
    assert!(matches!(many(4096), Err(Error::TooManyBlockTypes(name)) if name == "b4095"));
}

#[test]
fn unknown_names_become_placeholders() {
    let mut registry = named(&["stone"]).unwrap();
    let ids = registry.adopt(&["air", "ruby", "stone"].map(String::from)).unwrap();
    assert_eq!(ids, [0, 2, 1]);
    assert_eq!(registry.placeholders().collect::<Vec<_>>(), ["ruby"]);
}

#[test]
fn a_quarter_turn_brings_the_front_from_minus_z_to_minus_x() {
    let oven = BlockType { textures: [1, 1, 1, 2, 9, 1], ..BlockType::new("oven") };
    let registry = Registry::new([oven]).unwrap();
    let look = |face| registry.appearances()[registry.appearance(Block::new(1, 1), face) as usize];
    assert_eq!((look(Face::NegX).layer, look(Face::NegZ).layer), (9, 1));
    assert_eq!((look(Face::PosY).layer, look(Face::PosY).turn), (2, 1));
}
