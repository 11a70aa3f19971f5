//! One type of block.

use godot::classes::Texture2D;
use godot::prelude::*;
use voxel_core::{BlockType, Error, Result, Transparency};

use crate::look::TextureLayers;

/// One type of block, as an entry of a `VoxelBlockSet`.
///
/// ```gdscript
/// var ruby := VoxelBlock.new()
/// ruby.name = &"ruby"
/// ruby.tint = Color.CRIMSON
/// ruby.custom_data = {hardness = 3.0}
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelBlock {
    /// What scripts, sources and saves know the block by. Renaming it turns the blocks that were saved
    /// under the old name into placeholders.
    #[export]
    #[var(set)]
    name: StringName,
    /// The texture of every face that has none of its own.
    #[export_group(name = "Look")]
    #[export]
    #[var(set)]
    texture: Option<Gd<Texture2D>>,
    /// The texture of the top.
    #[export]
    #[var(set)]
    top_texture: Option<Gd<Texture2D>>,
    /// The texture of the bottom.
    #[export]
    #[var(set)]
    bottom_texture: Option<Gd<Texture2D>>,
    /// The texture of the face toward -Z, before the block's state turns it.
    #[export]
    #[var(set)]
    front_texture: Option<Gd<Texture2D>>,
    /// The texture of the face toward +Z.
    #[export]
    #[var(set)]
    back_texture: Option<Gd<Texture2D>>,
    /// The texture of the face toward -X.
    #[export]
    #[var(set)]
    left_texture: Option<Gd<Texture2D>>,
    /// The texture of the face toward +X.
    #[export]
    #[var(set)]
    right_texture: Option<Gd<Texture2D>>,
    /// Multiplies the textures. A block with a tint and no texture is a cube of that colour.
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = Color::WHITE)]
    tint: Color,
    /// How much can be seen through it: one of the `TRANSPARENCY_` constants.
    #[export(enum = (Opaque, Cutout, Translucent))]
    #[var(set)]
    transparency: i64,
    /// Whether bodies collide with it.
    #[export_group(name = "Physics")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    collision: bool,
    /// `VoxelWorld.raycast` hits the block if its mask shares a bit with these.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    ray_layers: i64,
    /// Anything that the game wants to know of the type. The engine does not read it.
    #[export_group(name = "")]
    #[export]
    custom_data: VarDictionary,
    base: Base<Resource>,
}

#[godot_api]
impl VoxelBlock {
    /// Hides what is behind it.
    #[constant]
    const TRANSPARENCY_OPAQUE: i64 = Transparency::Opaque as i64;
    /// Has holes where its texture is clear, like leaves.
    #[constant]
    const TRANSPARENCY_CUTOUT: i64 = Transparency::Cutout as i64;
    /// Blends with what is behind it, like water.
    #[constant]
    const TRANSPARENCY_TRANSLUCENT: i64 = Transparency::Translucent as i64;

    #[func]
    fn set_name(&mut self, value: StringName) {
        self.change(|block| block.name = value);
    }

    #[func]
    fn set_texture(&mut self, value: Option<Gd<Texture2D>>) {
        self.change(|block| block.texture = value);
    }

    #[func]
    fn set_top_texture(&mut self, value: Option<Gd<Texture2D>>) {
        self.change(|block| block.top_texture = value);
    }

    #[func]
    fn set_bottom_texture(&mut self, value: Option<Gd<Texture2D>>) {
        self.change(|block| block.bottom_texture = value);
    }

    #[func]
    fn set_front_texture(&mut self, value: Option<Gd<Texture2D>>) {
        self.change(|block| block.front_texture = value);
    }

    #[func]
    fn set_back_texture(&mut self, value: Option<Gd<Texture2D>>) {
        self.change(|block| block.back_texture = value);
    }

    #[func]
    fn set_left_texture(&mut self, value: Option<Gd<Texture2D>>) {
        self.change(|block| block.left_texture = value);
    }

    #[func]
    fn set_right_texture(&mut self, value: Option<Gd<Texture2D>>) {
        self.change(|block| block.right_texture = value);
    }

    #[func]
    fn set_tint(&mut self, value: Color) {
        self.change(|block| block.tint = value);
    }

    #[func]
    fn set_transparency(&mut self, value: i64) {
        self.change(|block| block.transparency = value);
    }

    #[func]
    fn set_collision(&mut self, value: bool) {
        self.change(|block| block.collision = value);
    }

    #[func]
    fn set_ray_layers(&mut self, value: i64) {
        self.change(|block| block.ray_layers = value);
    }
}

impl VoxelBlock {
    pub fn to_block_type(&self, layers: &mut TextureLayers) -> Result<BlockType> {
        let mut block_type = BlockType::new(self.name.to_string());
        let faces = [
            &self.left_texture,
            &self.right_texture,
            &self.bottom_texture,
            &self.top_texture,
            &self.front_texture,
            &self.back_texture,
        ];
        for (layer, own) in block_type.textures.iter_mut().zip(faces) {
            *layer = match own.as_ref().or(self.texture.as_ref()) {
                Some(texture) => layers.add(texture)?,
                None if self.tint == Color::WHITE => TextureLayers::PLACEHOLDER,
                None => TextureLayers::WHITE,
            };
        }
        let transparency = Error::check_range("a block's transparency", self.transparency, 0..=2)?;
        block_type.transparency = Transparency::ALL[transparency as usize];
        block_type.tint = [self.tint.r8(), self.tint.g8(), self.tint.b8()];
        block_type.solid = self.collision;
        block_type.ray_layers = self.ray_layers as u32;
        Ok(block_type)
    }

    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.base_mut().emit_changed();
    }
}
