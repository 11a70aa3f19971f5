//! The block types of a running world, and how each looks and behaves.

use glam::ivec3;
use rustc_hash::FxHashMap;

use crate::base::coords::Face;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_BLOCK_TYPES;
use crate::blocks::block::Block;
use crate::blocks::form::{CellBox, Form};
use crate::blocks::material::{Material, Skin};

pub(crate) const AIR_NAME: &str = "air";
/// A vertex has 15 bits for its appearance.
const MAX_APPEARANCES: usize = 1 << 15;

/// How much can be seen through a block. Each kind is drawn as a surface of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transparency {
    /// Hides what is behind it.
    #[default]
    Opaque,
    /// Has holes where its texture is clear, like leaves.
    Cutout,
    /// Blends with what is behind it, like water.
    Translucent,
}

impl Transparency {
    /// Every kind, in drawing order.
    pub const ALL: [Self; 3] = [Self::Opaque, Self::Cutout, Self::Translucent];
}

/// A material that only the [`Stage`](crate::Stage) knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomMaterial {
    /// Its number, which [`Material::Custom`](crate::Material::Custom) hands back.
    pub index: u8,
    /// Whether it needs normals and texture coordinates, which merged cube faces lack.
    pub needs_details: bool,
}

/// The description of one kind of block.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlockType {
    /// What saves and sources know the block by.
    pub name: String,
    /// The texture layers of the faces toward -x, +x, -y, +y, -z and +z. Layer 0 is the placeholder,
    /// and layer 1 is plain white.
    pub textures: [u16; 6],
    /// An sRGB colour that multiplies the textures.
    pub tint: [u8; 3],
    /// How much can be seen through it.
    pub transparency: Transparency,
    /// Its shape.
    pub form: Form,
    /// A material in place of the one for its transparency.
    pub material: Option<CustomMaterial>,
    /// The block light that it gives, up to 15.
    pub light_emission: u8,
    /// The levels of light that passing through it costs, up to 15. Opaque cubes, slabs and stairs
    /// stop all light, whatever this says.
    pub light_absorption: u8,
    /// Whether it has collision faces.
    pub solid: bool,
    /// Whether boxes are submerged in it, and walkers wade or swim through it.
    pub liquid: bool,
    /// The layers that a ray's mask is tested against.
    pub ray_layers: u32,
}

impl BlockType {
    /// A solid, opaque cube with the placeholder texture.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            textures: [0; 6],
            tint: [255; 3],
            transparency: Transparency::Opaque,
            form: Form::Cube,
            material: None,
            light_emission: 0,
            light_absorption: 0,
            solid: true,
            liquid: false,
            ray_layers: 1,
        }
    }
}

/// The name of a volume's type that stands for no block, such as `type 7 #ff8000`. It holds all
/// that is needed to draw the type as a coloured cube, so slots need nothing more.
#[derive(Clone, Copy)]
pub(crate) struct ColorName {
    pub number: u16,
    pub color: [u8; 3],
}

impl ColorName {
    pub fn parse(name: &str) -> Option<Self> {
        let (number, color) = name.strip_prefix("type ")?.split_once(" #")?;
        let [_, color @ ..] = u32::from_str_radix(color, 16).ok()?.to_be_bytes();
        Some(Self { number: number.parse().ok()?, color })
    }
}

impl std::fmt::Display for ColorName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.color;
        write!(f, "type {} #{red:02x}{green:02x}{blue:02x}", self.number)
    }
}

/// How one face is textured. Vertices hold an index into a table of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Appearance {
    /// The texture layer.
    pub layer: u16,
    /// Quarter turns of the texture.
    pub turn: u8,
    /// An sRGB colour that multiplies the texture.
    pub tint: [u8; 3],
}

/// The numbers of the bits that say what a block does.
pub(crate) mod flag {
    pub const DRAWN: u32 = 0;
    /// A whole cube that hides its neighbours.
    pub const OPAQUE: u32 = 1;
    /// A whole cube that collides.
    pub const SOLID: u32 = 2;
    pub const STOPS_LIGHT: u32 = 3;
    /// Drawn on its own, with normals and texture coordinates.
    pub const DETAILED: u32 = 4;
    pub const COLLIDES: u32 = 5;
    pub const LIQUID: u32 = 6;
}

/// Gives each block type an id for this run. Id 0 is air.
#[derive(Clone, Debug)]
pub struct Registry {
    types: Vec<BlockType>,
    /// Ids from here on stand in for names that the block set lacks.
    first_placeholder: usize,
    ids: FxHashMap<String, u16>,
    flags: Box<[u8; MAX_BLOCK_TYPES + 1]>,
    /// By id, yaw and face.
    faces: Vec<[[u16; 6]; 4]>,
    /// The same with the material, as the mesher wants it. Blocks that do not merge have `None`.
    skins: Vec<[[Option<Skin>; 6]; 4]>,
    appearances: Vec<Appearance>,
    /// Blocks with different materials share none, so that the horizon can give each its colour.
    appearance_ids: FxHashMap<(Appearance, Option<u8>), u16>,
}

impl Registry {
    /// Numbers `types` from 1, in order.
    pub fn new(types: impl IntoIterator<Item = BlockType>) -> Result<Self> {
        let mut registry = Self {
            types: Vec::new(),
            first_placeholder: 0,
            ids: FxHashMap::default(),
            flags: Box::new([0; _]),
            faces: Vec::new(),
            skins: Vec::new(),
            appearances: Vec::new(),
            appearance_ids: FxHashMap::default(),
        };
        registry.add(BlockType { solid: false, ray_layers: 0, ..BlockType::new(AIR_NAME) })?;
        registry.flags[0] = 0;
        for block_type in types {
            registry.add(block_type)?;
        }
        registry.first_placeholder = registry.types.len();
        if registry.types.len() == 1 { Err(Error::EmptyBlockSet) } else { Ok(registry) }
    }

    /// The id of the type called `name`.
    pub fn id(&self, name: &str) -> Option<u16> {
        self.ids.get(name).copied()
    }

    /// The type with this id, or an error naming the id.
    #[inline]
    pub fn get(&self, id: i64) -> Result<&BlockType> {
        usize::try_from(id)
            .ok()
            .and_then(|index| self.types.get(index))
            .ok_or_else(|| Error::UnknownBlock { id, last: self.types.len() - 1 })
    }

    /// The name of each type, by id.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.types.iter().map(|block_type| block_type.name.as_str())
    }

    /// The table that vertices index. Entry 0 is the placeholder.
    pub fn appearances(&self) -> &[Appearance] {
        &self.appearances
    }

    /// The names that a source or a slot uses but the block set lacks.
    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.types[self.first_placeholder..]
            .iter()
            .map(|block_type| block_type.name.as_str())
            .filter(|name| ColorName::parse(name).is_none())
    }

    /// The id in `other` of each type here, or 0 for one that it lacks.
    pub(crate) fn ids_in(&self, other: &Self) -> Vec<u16> {
        self.names().map(|name| other.id(name).unwrap_or(0)).collect()
    }

    /// Each type here with the type of the same name in `other`, if there is one.
    pub(crate) fn pairs_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [Block; 2]> {
        let ids = (0..).zip(self.names()).filter_map(|(id, name)| Some([id, other.id(name)?]));
        ids.map(|ids| ids.map(|id| Block::new(id, 0)))
    }

    /// The id of each of `names`, with a placeholder added for each unknown one.
    pub(crate) fn adopt(&mut self, names: &[String]) -> Result<Vec<u16>> {
        names
            .iter()
            .map(|name| self.id(name).map_or_else(|| self.add(stand_in(name)), Ok))
            .collect()
    }

    #[inline]
    pub(crate) fn type_of(&self, block: Block) -> &BlockType {
        &self.types[block.id() as usize]
    }

    #[inline]
    pub(crate) fn flags(&self, block: Block) -> u8 {
        self.flags[block.id() as usize]
    }

    #[inline]
    pub(crate) fn has(&self, block: Block, flag: u32) -> bool {
        self.flags(block) >> flag & 1 != 0
    }

    /// What a box meets of the block.
    #[inline]
    pub(crate) fn collision_boxes(&self, block: Block) -> impl Iterator<Item = CellBox> {
        let boxes = match self.has(block, flag::COLLIDES) {
            true => self.type_of(block).form.boxes(block.state()),
            false => [None; 2],
        };
        boxes.into_iter().flatten()
    }

    /// Whether `cover` hides the face of `block` that it touches.
    #[inline]
    pub(crate) fn hides(&self, cover: Block, block: Block) -> bool {
        self.has(cover, flag::OPAQUE) || cover.id() == block.id()
    }

    #[inline]
    pub(crate) fn appearance(&self, block: Block, face: Face) -> u16 {
        self.faces[block.id() as usize][block.yaw()][face as usize]
    }

    #[inline]
    pub(crate) fn skin(&self, block: Block, face: Face) -> Option<Skin> {
        self.skins[block.id() as usize][block.yaw()][face as usize]
    }

    /// Whether any translucent block is drawn with this material.
    pub(crate) fn is_translucent(&self, material: Material) -> bool {
        match material {
            Material::BuiltIn(transparency) => transparency == Transparency::Translucent,
            Material::Custom(_) => self.types.iter().any(|own| {
                own.transparency == Transparency::Translucent && Material::of(own) == material
            }),
        }
    }

    /// Whether the two blocks give the same mesh.
    pub(crate) fn look_alike(&self, a: Block, b: Block) -> bool {
        let faces = &self.faces[a.id() as usize];
        a.id() == b.id() && faces[a.yaw()] == faces[b.yaw()] && self.are_shaped_alike(a, b)
    }

    /// Whether the two blocks give the same collision faces.
    pub(crate) fn feel_alike(&self, a: Block, b: Block) -> bool {
        match [a, b].map(|block| self.has(block, flag::COLLIDES)) {
            [true, true] => self.are_shaped_alike(a, b),
            [a, b] => a == b,
        }
    }

    /// The block's absorption and emission.
    #[inline]
    pub(crate) fn light_traits(&self, block: Block) -> (u8, u8) {
        let block_type = self.type_of(block);
        (
            if self.has(block, flag::STOPS_LIGHT) { 15 } else { block_type.light_absorption },
            block_type.light_emission,
        )
    }

    fn are_shaped_alike(&self, a: Block, b: Block) -> bool {
        match [a, b].map(|block| &self.type_of(block).form) {
            [Form::Cube, Form::Cube] => true,
            _ => a.id() == b.id() && a.state() & 7 == b.state() & 7,
        }
    }

    fn add(&mut self, block_type: BlockType) -> Result<u16> {
        Error::check_name("a block's name", &block_type.name)?;
        if self.ids.contains_key(&block_type.name) {
            return Err(Error::DuplicateBlockName(block_type.name));
        }
        let id = self.types.len();
        if id > MAX_BLOCK_TYPES {
            return Err(Error::TooManyBlockTypes(block_type.name));
        }
        let opaque = block_type.transparency == Transparency::Opaque;
        Error::check_range("a block's light_emission", block_type.light_emission, 0..=15)?;
        Error::check_range("a block's light_absorption", block_type.light_absorption, 0..=15)?;
        let is_cube = block_type.form == Form::Cube;
        let stops_light =
            opaque && block_type.form.octants(0) != 0 || block_type.light_absorption == 15;
        let is_detailed =
            !is_cube || block_type.material.is_some_and(|material| material.needs_details);
        self.flags[id] = 1 << flag::DRAWN
            | u8::from(opaque && is_cube) << flag::OPAQUE
            | u8::from(block_type.solid && is_cube) << flag::SOLID
            | u8::from(block_type.solid) << flag::COLLIDES
            | u8::from(is_detailed) << flag::DETAILED
            | u8::from(stops_light) << flag::STOPS_LIGHT
            | u8::from(block_type.liquid) << flag::LIQUID;
        let mut faces = [[0; 6]; 4];
        for (yaw, turned) in faces.iter_mut().enumerate() {
            for face in Face::ALL {
                let appearance = turned_appearance(&block_type, face, yaw as u8);
                turned[face as usize] = self.intern(appearance, &block_type)?;
            }
        }
        let material = Material::of(&block_type);
        self.skins.push(faces.map(|turned| {
            turned.map(|appearance| (!is_detailed).then(|| Skin::new(appearance, material)))
        }));
        self.faces.push(faces);
        self.ids.insert(block_type.name.clone(), id as u16);
        self.types.push(block_type);
        Ok(id as u16)
    }

    fn intern(&mut self, appearance: Appearance, block: &BlockType) -> Result<u16> {
        let key = (appearance, block.material.map(|material| material.index));
        if let Some(&id) = self.appearance_ids.get(&key) {
            return Ok(id);
        }
        let id = self.appearances.len();
        if id == MAX_APPEARANCES {
            let value = format_args!("{} at block {:?}", id + 1, block.name);
            let expected = format_args!("at most {MAX_APPEARANCES}");
            return Err(Error::invalid("the number of distinct faces", value, expected));
        }
        self.appearances.push(appearance);
        self.appearance_ids.insert(key, id as u16);
        Ok(id as u16)
    }
}

/// The numbers of the appearances that the block of this name has, with repeats.
pub fn appearances_of(registry: &Registry, name: &str) -> Vec<u16> {
    registry.id(name).map_or(Vec::new(), |id| registry.faces[usize::from(id)].concat())
}

fn stand_in(name: &str) -> BlockType {
    match ColorName::parse(name) {
        Some(ColorName { color, .. }) => {
            BlockType { textures: [1; 6], tint: color, ..BlockType::new(name) }
        }
        None => BlockType::new(name),
    }
}

/// What shows toward `face` once the block has turned anticlockwise, seen from above.
fn turned_appearance(block_type: &BlockType, face: Face, yaw: u8) -> Appearance {
    let unturned = (0..yaw).fold(face.normal(), |n, _| ivec3(-n.z, n.y, n.x));
    let own_face = Face::with_normal(unturned).unwrap_or(face);
    Appearance {
        layer: block_type.textures[own_face as usize],
        turn: if face.axis() == 1 { yaw } else { 0 },
        tint: block_type.tint,
    }
}

#[cfg(test)]
mod tests {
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
        let look =
            |face| registry.appearances()[registry.appearance(Block::new(1, 1), face) as usize];
        assert_eq!((look(Face::NegX).layer, look(Face::NegZ).layer), (9, 1));
        assert_eq!((look(Face::PosY).layer, look(Face::PosY).turn), (2, 1));
    }
}
