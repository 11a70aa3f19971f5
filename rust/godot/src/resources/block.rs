//! One type of block.

use godot::classes::{Image, Material, Mesh, Texture2D};
use godot::prelude::*;
use voxel_core::{BlockType, Error, Form, Result, Transparency};

use super::unshared_default;
use crate::look::{BlockAssets, Figure, HorizonTint, TextureLayers, to_model};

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
    /// A material in place of the built-in one. A `ShaderMaterial` whose shader includes the addon's
    /// `blocks.gdshaderinc` gets the blocks' textures and light; any other gets normals and UVs.
    #[export]
    #[var(set)]
    material: Option<Gd<Material>>,
    /// The name of a colour of `material`, such as `albedo_color` or a `source_color` uniform. The horizon,
    /// which has no materials of its own, multiplies the block's colour by it.
    #[export]
    #[var(set)]
    horizon_tint_parameter: StringName,
    /// One of the `SHAPE_` constants. Faces, colliders and rays all follow it.
    #[export_group(name = "Shape")]
    #[export(enum = (Cube, Slab, Stairs, Cross, Mesh))]
    #[var(set)]
    shape: i64,
    /// The shape if it is `SHAPE_MESH`: up to 1,024 triangles, centred on the origin, with 1 for the
    /// edge of a cell. Its UVs are in `texture`.
    #[export]
    #[var(set)]
    mesh: Option<Gd<Mesh>>,
    /// The block light that it gives.
    #[export_group(name = "Light")]
    #[export(range = (0.0, 15.0))]
    #[var(set)]
    light_emission: i64,
    /// The levels of light that passing through it costs. Above 0 it also shades what is below it.
    /// Opaque cubes, slabs and stairs stop all light.
    #[export(range = (0.0, 15.0))]
    #[var(set)]
    light_absorption: i64,
    /// Whether bodies collide with it.
    #[export_group(name = "Physics")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    collision: bool,
    /// Whether `VoxelWorld.move_box` and `find_path` take it for water. Turn `collision` off too.
    #[export]
    #[var(set)]
    liquid: bool,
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
impl IResource for VoxelBlock {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelBlock {
    // These give the editor its help text. `enums.rs` registers them.

    /// Hides what is behind it.
    #[constant]
    #[cfg(false)]
    const TRANSPARENCY_OPAQUE: i64 = Transparency::Opaque as i64;
    /// Has holes where its texture is clear, like leaves.
    #[constant]
    #[cfg(false)]
    const TRANSPARENCY_CUTOUT: i64 = Transparency::Cutout as i64;
    /// Blends with what is behind it, like water.
    #[constant]
    #[cfg(false)]
    const TRANSPARENCY_TRANSLUCENT: i64 = Transparency::Translucent as i64;

    /// Fills its cell.
    #[constant]
    #[cfg(false)]
    const SHAPE_CUBE: i64 = 0;
    /// The lower half of the cell. State bit 2 turns it upside down.
    #[constant]
    #[cfg(false)]
    const SHAPE_SLAB: i64 = 1;
    /// Stairs that rise toward +Z. State bit 2 turns them upside down.
    #[constant]
    #[cfg(false)]
    const SHAPE_STAIRS: i64 = 2;
    /// Two crossed planes, for a plant.
    #[constant]
    #[cfg(false)]
    const SHAPE_CROSS: i64 = 3;
    /// The triangles of `mesh`.
    #[constant]
    #[cfg(false)]
    const SHAPE_MESH: i64 = 4;

    /// A picture of the block for a hotbar or a palette, `size` pixels square, up to 512. It is drawn
    /// on each call, without the renderer.
    #[func]
    fn create_icon(&self, #[opt(default = 64)] size: i64) -> Option<Gd<Image>> {
        let size = Error::check_range("the icon's size", size, 1..=512);
        let size = size.inspect_err(|error| godot_error!("VoxelBlock: {error}")).ok()?;
        let [_, right, _, top, front, _] = self.face_textures();
        let figure = match self.shape {
            Self::SHAPE_CUBE => Figure::CUBE,
            Self::SHAPE_SLAB => Figure::SLAB,
            Self::SHAPE_STAIRS => Figure::STAIRS,
            _ => Figure::FLAT,
        };
        figure.draw([right, top, front], self.tint, size as i32)
    }

    #[func]
    fn set_name(&mut self, value: StringName) {
        // The inspector lists resources by this.
        self.base_mut().set_name(&GString::from(&value));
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
    fn set_material(&mut self, value: Option<Gd<Material>>) {
        self.change(|block| block.material = value);
    }

    #[func]
    fn set_horizon_tint_parameter(&mut self, value: StringName) {
        self.change(|block| block.horizon_tint_parameter = value);
    }

    #[func]
    fn set_shape(&mut self, value: i64) {
        self.change(|block| block.shape = value);
    }

    #[func]
    fn set_mesh(&mut self, value: Option<Gd<Mesh>>) {
        self.change(|block| block.mesh = value);
    }

    #[func]
    fn set_light_emission(&mut self, value: i64) {
        self.change(|block| block.light_emission = value);
    }

    #[func]
    fn set_light_absorption(&mut self, value: i64) {
        self.change(|block| block.light_absorption = value);
    }

    #[func]
    fn set_collision(&mut self, value: bool) {
        self.change(|block| block.collision = value);
    }

    #[func]
    fn set_liquid(&mut self, value: bool) {
        self.change(|block| block.liquid = value);
    }

    #[func]
    fn set_ray_layers(&mut self, value: i64) {
        self.change(|block| block.ray_layers = value);
    }
}

impl VoxelBlock {
    pub const SHAPE_CUBE: i64 = 0;
    pub const SHAPE_SLAB: i64 = 1;
    pub const SHAPE_STAIRS: i64 = 2;
    pub const SHAPE_CROSS: i64 = 3;
    pub const SHAPE_MESH: i64 = 4;

    pub fn to_block_type(&self, assets: &mut BlockAssets) -> Result<BlockType> {
        self.describe(assets).map_err(|error| error.within(format_args!("block \"{}\"", self.name)))
    }

    pub fn is_nameless(&self) -> bool {
        self.name.is_empty()
    }

    /// The resources that it is drawn from, which change when they are imported again.
    pub fn parts(&self) -> Vec<Gd<Resource>> {
        let textures =
            self.face_textures().into_iter().flatten().map(|texture| texture.clone().upcast());
        textures.chain(self.mesh.clone().map(Gd::upcast)).collect()
    }

    /// Toward -x, +x, -y, +y, -z and +z.
    fn face_textures(&self) -> [Option<&Gd<Texture2D>>; 6] {
        let own = [
            &self.left_texture,
            &self.right_texture,
            &self.bottom_texture,
            &self.top_texture,
            &self.front_texture,
            &self.back_texture,
        ];
        own.map(|texture| texture.as_ref().or(self.texture.as_ref()))
    }

    fn form(&self) -> Result<Form> {
        Ok(match Error::check_range("shape", self.shape, Self::SHAPE_CUBE..=Self::SHAPE_MESH)? {
            Self::SHAPE_CUBE => Form::Cube,
            Self::SHAPE_SLAB => Form::Slab,
            Self::SHAPE_STAIRS => Form::Stairs,
            Self::SHAPE_CROSS => Form::Cross,
            _ => Form::Model(
                to_model(
                    self.mesh
                        .as_ref()
                        .ok_or_else(|| Error::invalid("mesh", "null", "set for this shape"))?,
                )?
                .into(),
            ),
        })
    }

    fn describe(&self, assets: &mut BlockAssets) -> Result<BlockType> {
        let mut block_type = BlockType::new(self.name.to_string());
        for (layer, texture) in block_type.textures.iter_mut().zip(self.face_textures()) {
            *layer = match texture {
                Some(texture) => assets.layers.add(texture)?,
                None if self.tint == Color::WHITE => TextureLayers::PLACEHOLDER,
                None => TextureLayers::WHITE,
            };
        }
        let transparency = Error::check_range("transparency", self.transparency, 0..=2)?;
        block_type.transparency = Transparency::ALL[transparency as usize];
        block_type.tint = [self.tint.r8(), self.tint.g8(), self.tint.b8()];
        block_type.form = self.form()?;
        block_type.material =
            self.material.as_ref().map(|material| assets.add_material(material)).transpose()?;
        if !self.horizon_tint_parameter.is_empty() {
            let material = self.material.as_ref().zip(block_type.material.map(|own| own.index));
            let tint =
                HorizonTint::new(block_type.name.clone(), material, &self.horizon_tint_parameter);
            assets.horizon_tints.push(tint?);
        }
        block_type.light_emission =
            Error::check_range("light_emission", self.light_emission, 0..=15)? as u8;
        block_type.light_absorption =
            Error::check_range("light_absorption", self.light_absorption, 0..=15)? as u8;
        block_type.solid = self.collision;
        block_type.liquid = self.liquid;
        block_type.ray_layers = self.ray_layers as u32;
        Ok(block_type)
    }

    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.base_mut().emit_changed();
    }
}
