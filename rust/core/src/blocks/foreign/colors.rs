//! A plausible colour for a block, from the words in its name.

use super::Foreign;
use crate::base::hash::StableHash;

const DYES: [(&str, u32); 16] = [
    ("light_blue", 0x4fa9d8),
    ("light_gray", 0x999994),
    ("white", 0xe4e6e6),
    ("orange", 0xe67a22),
    ("magenta", 0xb84aae),
    ("yellow", 0xf0c22e),
    ("lime", 0x74b62a),
    ("pink", 0xe890ad),
    ("gray", 0x4c5155),
    ("cyan", 0x218a94),
    ("purple", 0x7834a8),
    ("blue", 0x3944a0),
    ("brown", 0x71492c),
    ("green", 0x556e28),
    ("red", 0xa32d27),
    ("black", 0x202024),
];
const CLAY: u32 = 0x9c6448;

/// The first that a name holds counts.
#[rustfmt::skip]
const MATERIALS: &[(&str, u32)] = &[
    ("dead_", 0x86807a), ("red_nether", 0x5c1518), ("red_sand", 0xb8642a), ("redstone_lamp", 0x7a5030),
    ("redstone", 0xb01e14), ("quartz", 0xe9e4dc), ("nether_brick", 0x3a2026), ("nether", 0x763030),
    ("crimson", 0x74354c), ("warped", 0x2f7570), ("dark_prismarine", 0x386252), ("prismarine", 0x66a898),
    ("purpur", 0xa980a9), ("end_stone", 0xdadea2), ("sandstone", 0xd9cd9c), ("blackstone", 0x322c34),
    ("deepslate", 0x4c4c50), ("basalt", 0x535257), ("obsidian", 0x1c1428), ("bedrock", 0x484848),
    ("oxidized", 0x55a486), ("weathered", 0x6c9a70), ("exposed", 0xa17e68), ("copper", 0xc06c50),
    ("diamond", 0x68dcd6), ("emerald", 0x34c05c), ("lapis", 0x26479a), ("gold", 0xf0cc44),
    ("iron", 0xd4d4d4), ("steel", 0xc4c4c8), ("coal", 0x262626), ("amethyst", 0x8a66c0),
    ("granite", 0x9a6a58), ("diorite", 0xc4c4c6), ("calcite", 0xdedfdc), ("mud", 0x8c6a50),
    ("ice", 0x98bcf4), ("snow", 0xf2f8f8), ("bone", 0xdedac4), ("cobweb", 0xe0e0e0),
    ("slime", 0x74bc60), ("honey", 0xeca430), ("sponge", 0xc4c04c), ("pumpkin", 0xcc7c20),
    ("melon", 0x6c9428), ("magma", 0x98441c), ("fire", 0xe08428), ("tnt", 0xc0402c),
    ("apple", 0xc03024), ("cherry", 0xe0b4ac), ("mangrove", 0x783830), ("acacia", 0xac5c34),
    ("dark_oak", 0x4c3018), ("spruce", 0x745432), ("jungle", 0xa07450), ("birch", 0xc8b47c),
    ("oak", 0xa4844e), ("bamboo", 0x7c9c34), ("sculk", 0x10262c), ("soul", 0x544034),
    ("coral", 0xc85890), ("mushroom", 0xb09070), ("terracotta", CLAY), ("pot", CLAY), ("clay", 0xa0a6b4),
    ("anvil", 0x484848), ("cauldron", 0x4c4c4e), ("hopper", 0x4c4c4e), ("chain", 0x40444c),
    ("stone", 0x808080), ("andesite", 0x88888a), ("tuff", 0x6c6e68), ("furnace", 0x747474),
    ("smoker", 0x5c5850), ("piston", 0x84786c), ("observer", 0x646464), ("dispenser", 0x787878),
    ("dropper", 0x787878), ("repeater", 0xa49c9c), ("comparator", 0xa8a0a0), ("rail", 0x807058),
    ("lever", 0x706048), ("tripwire", 0xb8b8b8), ("table", 0x8c6840), ("chest", 0x9c7030),
    ("wood", 0xa4844e), ("note_block", 0x60402c), ("loom", 0x9c8060), ("lectern", 0xa4844e),
    ("scaffolding", 0xb89454), ("leaves", 0x487c2c), ("moss", 0x58742c), ("grass", 0x60983c),
    ("plant", 0x60983c), ("brick", 0x986050), ("sand", 0xdcd0a4), ("dirt", 0x866044),
];

impl Foreign {
    /// In sRGB.
    pub(super) fn color(&self) -> [u8; 3] {
        let name = &self.name;
        let has_dye = |dye: &str| name.strip_prefix(dye).is_some_and(|rest| rest.starts_with('_'));
        let is_rock = name.starts_with("red_nether") || name.starts_with("red_sand");
        let dye = DYES.iter().find(|dye| name == dye.0 || has_dye(dye.0) && !is_rock);
        let material = MATERIALS.iter().find(|material| name.contains(material.0));
        let bytes = |color: u32| [16, 8, 0].map(|shift| (color >> shift) as u8);
        match (dye, material) {
            (Some(&(_, dye)), Some(("terracotta", _))) => {
                std::array::from_fn(|own| bytes(dye)[own].midpoint(bytes(CLAY)[own]))
            }
            (Some(&(_, color)), _) | (_, Some(&(_, color))) => bytes(color),
            _ => bytes(StableHash::new().with(name.bytes()).0 as u32).map(|own| 104 + own % 48),
        }
    }
}
