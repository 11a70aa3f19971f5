//! How faces are textured.

use glam::{Mat3, Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;

use crate::base::coords::Face;
use crate::base::error::{Error, Result};
use crate::blocks::block_type::{BlockType, mean_tint};

/// A vertex has 15 bits for its appearance.
const MAX_APPEARANCES: usize = 1 << 15;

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

impl Appearance {
    /// What shows toward `face` of a block that has been rotated.
    pub(crate) fn of_rotated(block_type: &BlockType, face: Face, rotation: Mat3) -> Self {
        let own_face = Face::toward(rotation.transpose() * face.normal().as_vec3());
        let right = rotation * texture_axes(own_face, 0)[0];
        Self {
            layer: block_type.textures[own_face as usize],
            turn: (0..4).find(|&turn| texture_axes(face, turn)[0] == right).unwrap_or(0),
            tint: block_type.tint,
        }
    }
}

/// The directions of a texture's right and of its bottom, as the shader lays it on a cube's face.
pub(crate) fn texture_axes(face: Face, turn: u8) -> [Vec3; 2] {
    let is_mirrored = matches!(face, Face::PosX | Face::NegY | Face::NegZ);
    let signs =
        vec2(if is_mirrored { -1.0 } else { 1.0 }, if face.axis() == 1 { 1.0 } else { -1.0 });
    let [u, v] = face.tangents().map(|axis| Vec3::AXES[axis]);
    Vec2::AXES.map(|axis| {
        let along = (0..turn).fold(axis * signs, |along, _| -along.perp());
        u * along.x + v * along.y
    })
}

/// The normal of a merged face's vertex, and the direction of its texture's right.
pub fn texture_tangent(packed: u32, appearances: &[Appearance]) -> [Vec3; 2] {
    let face = Face::ALL[packed as usize % 8 % 6];
    let turn = appearances.get(packed as usize >> 17).map_or(0, |appearance| appearance.turn);
    [face.normal().as_vec3(), texture_axes(face, turn)[0]]
}

/// What tells two appearances apart: besides themselves, the material, so that the horizon can give each
/// its colour, and the number of the biomes' tints.
type Key = (Appearance, Option<u8>, Option<u16>);

/// Numbers the appearances of a registry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Appearances {
    pub table: Vec<Appearance>,
    /// For each, the number of its `biome_tints`.
    tint_numbers: Vec<Option<u16>>,
    biome_tints: Vec<Vec<(String, [u8; 3])>>,
    numbers: FxHashMap<Key, u16>,
}

impl Appearances {
    pub fn number(&mut self, appearance: Appearance, block: &BlockType) -> Result<u16> {
        let tints = Some(&block.traits.biome_tints).filter(|tints| !tints.is_empty());
        let tint_number = tints.map(|tints| {
            self.biome_tints.iter().position(|known| known == tints).unwrap_or_else(|| {
                self.biome_tints.push(tints.clone());
                self.biome_tints.len() - 1
            }) as u16
        });
        let key = (appearance, block.material.map(|material| material.index), tint_number);
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        let number = self.table.len();
        if number == MAX_APPEARANCES {
            let value = format_args!("{} at block {:?}", number + 1, block.name);
            let expected = format_args!("at most {MAX_APPEARANCES}");
            return Err(Error::invalid("the number of distinct faces", value, expected));
        }
        self.table.push(appearance);
        self.tint_numbers.push(tint_number);
        self.numbers.insert(key, number as u16);
        Ok(number as u16)
    }

    pub fn has_biome_tints(&self) -> bool {
        !self.biome_tints.is_empty()
    }

    /// The number of an appearance's tints by biome, if it has any.
    #[inline]
    pub fn tint_number(&self, appearance: u16) -> Option<u16> {
        self.tint_numbers[usize::from(appearance)]
    }

    pub fn mean_tint(&self, tint_number: u16) -> [u8; 3] {
        mean_tint(&self.biome_tints[usize::from(tint_number)])
    }

    /// White in a biome that has no tint.
    pub fn tint_in(&self, tint_number: u16, biome: Option<&str>) -> [u8; 3] {
        let mut tints = self.biome_tints[usize::from(tint_number)].iter();
        tints.find(|(name, _)| Some(name.as_str()) == biome).map_or([255; 3], |tint| tint.1)
    }
}
