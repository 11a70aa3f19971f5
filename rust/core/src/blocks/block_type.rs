//! The description of one kind of block.

use crate::blocks::behaviour::Behaviour;
use crate::blocks::form::{Boxes, Form};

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
    #[doc(hidden)]
    pub traits: Traits,
}

/// The rest of a [`BlockType`], which is no part of the public interface.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traits {
    /// The sRGB colour of its light. With none, it gives plain block light.
    pub light_color: Option<[u8; 3]>,
    /// What bodies and rays meet. Where either list is empty, they meet that part of the look.
    pub collision: Boxes,
    /// The other types that it connects to. It is enough that one of the two names the other.
    pub connects_to: Vec<String>,
    /// The texture layer of each part of a model. A part with none has the front's.
    pub model_textures: Vec<u16>,
    /// Whether it was modelled in its pose, so that only its state turns it.
    pub is_modelled_in_pose: bool,
    /// Whether the shader picks among versions of its textures.
    pub has_variations: bool,
    /// For some biomes, an sRGB colour that multiplies the textures there.
    pub biome_tints: Vec<(String, [u8; 3])>,
    /// Whether walkers go up and down within it.
    pub is_climbable: bool,
    /// What a step on it or through it costs beyond a plain one. Infinity keeps paths away.
    pub extra_cost: f32,
    /// Its part in the simulation.
    pub behaviour: Behaviour,
}

impl Traits {
    /// The tint of a block that is in no biome, such as one in a hand.
    pub fn mean_biome_tint(&self) -> [u8; 3] {
        mean_tint(&self.biome_tints)
    }
}

pub(crate) fn mean_tint(tints: &[(String, [u8; 3])]) -> [u8; 3] {
    [0, 1, 2].map(|color| {
        let sum: usize = tints.iter().map(|(_, tint)| usize::from(tint[color])).sum();
        sum.checked_div(tints.len()).map_or(255, |mean| mean as u8)
    })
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
            traits: Traits::default(),
        }
    }

    /// The levels of red, green and blue light that it gives.
    pub(crate) fn colored_emission(&self) -> [u8; 3] {
        let color = self.traits.light_color.unwrap_or_default().map(u32::from);
        let brightest = color.into_iter().fold(1, u32::max);
        // A level's brightness rises about as an sRGB value's does.
        color.map(|own| ((own * u32::from(self.light_emission) + brightest / 2) / brightest) as u8)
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
