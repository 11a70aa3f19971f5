//! One type of block.

mod describe;
mod variant;

use godot::classes::{Image, Material, Mesh, Texture2D};
use godot::prelude::*;
use voxel_core::{Error, Registry};

use super::{Given, GivenList, List, Typed, VoxelTexture, unshared_default};
use crate::look::BlockAssets;
use crate::table::Table;
use crate::values::to_values;
use variant::{VoxelBlockVariant, can_change};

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
    /// For the name of each property, an array of the numbers, booleans or names that it can be. The first is
    /// the default. Together they may have up to 1,024 combinations. Saves go by name, so properties and values
    /// can be added and reordered at any time.
    #[export]
    #[var(set)]
    properties: Table,
    /// What changes with the values of `properties`.
    #[export]
    #[var(set)]
    variants: List<VoxelBlockVariant>,
    /// The texture of every face that has none of its own. Any of these may be a `VoxelTexture`.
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
    /// For the names of some biomes, a `Color` that multiplies the textures there. It blends across their borders.
    /// Icons and held blocks have the mean of these.
    #[export]
    #[var(set)]
    biome_tints: Table,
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
    #[export(enum = (Cube, Slab, Stairs, Cross, Mesh, Boxes))]
    #[var(set)]
    shape: i64,
    /// The shape if it is `SHAPE_MESH`: up to 1,024 triangles, centred on the origin, with 1 for the
    /// edge of a cell. Its UVs are in `texture`, or in `mesh_textures`.
    #[export]
    #[var(set)]
    mesh: Option<Gd<Mesh>>,
    /// A texture for each surface of `mesh`. A surface with none has `texture`.
    #[export]
    #[var(set)]
    mesh_textures: List<Texture2D>,
    /// The shape if it is `SHAPE_BOXES`: up to 32 boxes, textured as a cube is. They count in cells from the
    /// cell's lowest corner, stay within its sides, and may be up to 2 high.
    #[export]
    #[var(set)]
    boxes: Typed<Aabb>,
    /// More boxes, modelled toward the front (-Z). They are repeated toward each side on which it connects: to its
    /// own type, to those of `connects_to`, and to solid cubes that are not cut-out.
    #[export]
    #[var(set)]
    arms: Typed<Aabb>,
    /// The names of other types that it connects to. It is enough that one of the two names the other.
    #[export]
    #[var(set)]
    connects_to: PackedStringArray,
    /// Which ways it can stand, and how `VoxelWorld.place_block` turns it: one of the `ORIENTATION_` constants.
    #[export(enum = (Upright, Axis, Face, Wall, Any))]
    #[var(set)]
    orientation: i64,
    /// The block light that it gives.
    #[export_group(name = "Light")]
    #[export(range = (0.0, 15.0))]
    #[var(set)]
    light_emission: i64,
    /// The colour of that light. Colours mix where they meet. At the default it is the torch's, which the
    /// shader parameter `block_light_color` changes.
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = VoxelBlock::PLAIN_LIGHT)]
    light_color: Color,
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
    /// What bodies, rays and paths meet in place of its shape. They are given as `boxes` are, so they may be
    /// taller than the cell.
    #[export]
    #[var(set)]
    collision_boxes: Typed<Aabb>,
    /// The same in place of `arms`.
    #[export]
    #[var(set)]
    collision_arms: Typed<Aabb>,
    /// Whether `VoxelWorld.move_box` and `find_path` take it for water. Turn `collision` off too.
    #[export]
    #[var(set)]
    liquid: bool,
    /// `VoxelWorld.raycast` hits the block if its mask shares a bit with these.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    ray_layers: i64,
    /// Whether paths go up and down within its cell, and `VoxelMotion.can_climb` is true there.
    #[export_group(name = "Paths")]
    #[export]
    #[var(set)]
    climbable: bool,
    /// Whether `VoxelWorld.find_path` may go over it or through it.
    #[export]
    #[var(set)]
    #[init(val = true)]
    walkable: bool,
    /// What a step on it or through it costs a path, in plain steps.
    #[export(range = (1.0, 1000.0, 0.1, exp))]
    #[var(set)]
    #[init(val = 1.0)]
    walk_cost: f64,
    /// Whether it falls when air or a liquid is under it. This group needs `VoxelWorld.simulation_distance`.
    #[export_group(name = "Simulation")]
    #[export]
    #[var(set)]
    falls: bool,
    /// Whether `VoxelWorld.block_ticked` is emitted for it now and then.
    #[export]
    #[var(set)]
    random_ticks: bool,
    /// Which neighbour it breaks without: one of the `SUPPORT_` constants. That must have `collision`, or be
    /// of its own type, above or below it.
    #[export(enum = (None, Base, Ceiling))]
    #[var(set)]
    supported_by: i64,
    /// Whether liquids wash it away and falling blocks crush it.
    #[export]
    #[var(set)]
    washes_away: bool,
    /// How many cells a `liquid` runs on the level. At 0 it stands still. Above 0 it has the property `flow`: 0
    /// for a source, the number of cells that it has run, or `falling`.
    #[export(range = (0.0, 15.0))]
    #[var(set)]
    flow_reach: i64,
    /// How fast it runs, rounded to whole ticks a cell.
    #[export(range = (0.1, 20.0, 0.01, exp, suffix = "blocks/s"))]
    #[var(set)]
    #[init(val = 4.0)]
    flow_speed: f64,
    /// Whether a cell between two of its sources becomes one, on solid ground or on a third.
    #[export]
    #[var(set)]
    flow_makes_sources: bool,
    /// For the names of some blocks, the name of the block that this liquid turns into on touching them.
    #[export]
    #[var(set)]
    flow_reactions: Table,
    /// Anything that the game wants to know of the type. The engine does not read it.
    #[export_group(name = "")]
    #[export]
    custom_data: Table,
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
    /// The `boxes`, and the `arms` toward the neighbours that it connects to.
    #[constant]
    #[cfg(false)]
    const SHAPE_BOXES: i64 = 5;

    /// Only its state turns it. It is placed with its front to the player.
    #[constant]
    #[cfg(false)]
    const ORIENTATION_UPRIGHT: i64 = 0;
    /// Like a log: its top points along the normal of the face that it is placed on. It has the property `pose`,
    /// which is `upright` or `sideways`.
    #[constant]
    #[cfg(false)]
    const ORIENTATION_AXIS: i64 = 1;
    /// Like a torch: its bottom rests on the floor, wall or ceiling that it is placed on. Its `pose` can also
    /// be `upside_down`.
    #[constant]
    #[cfg(false)]
    const ORIENTATION_FACE: i64 = 2;
    /// Like a ladder: it stays upright, with its back to the wall that it is placed on.
    #[constant]
    #[cfg(false)]
    const ORIENTATION_WALL: i64 = 3;
    /// It can stand in all 24 ways, and is placed as `ORIENTATION_FACE` is. Its `pose` can also be `face_down`,
    /// `left` or `right`.
    #[constant]
    #[cfg(false)]
    const ORIENTATION_ANY: i64 = 4;

    /// It can float.
    #[constant]
    #[cfg(false)]
    const SUPPORT_NONE: i64 = 0;
    /// The block that its bottom rests on, however it is tilted; with `ORIENTATION_WALL`, the one behind it.
    #[constant]
    #[cfg(false)]
    const SUPPORT_BASE: i64 = 1;
    /// The block above it.
    #[constant]
    #[cfg(false)]
    const SUPPORT_CEILING: i64 = 2;

    /// Adds a variant, and returns it. `changes` has a value for each field that differs while `condition` holds.
    /// If it names another field, nothing is added, and the result is null.
    #[func]
    fn add_variant(&mut self, condition: Table, changes: Table) -> Option<Gd<VoxelBlockVariant>> {
        let mut variant = VoxelBlockVariant::new_gd();
        variant.bind_mut().set_condition(condition.duplicate_shallow().into());
        for (field, value) in changes.iter_shared() {
            let field = StringName::from(&field.stringify());
            if !can_change(&field) {
                let error = Error::invalid(
                    "a key of changes",
                    format_args!("\"{field}\""),
                    "a field that a variant can change",
                );
                godot_error!(
                    "VoxelBlock: {}",
                    error.within(format_args!("block \"{}\"", self.name))
                );
                return None;
            }
            variant.set(&field, &value);
        }
        // A shallow duplicate of the block shares its array.
        self.change(|block| {
            block.variants = block.variants.entries().chain([variant.clone()]).collect()
        });
        Some(variant)
    }

    /// A picture of the block for a hotbar or a palette, `size` pixels square, up to 512. It is drawn
    /// on each call, without the renderer. `properties` has any values other than the defaults.
    #[func]
    fn create_icon(
        &self,
        #[opt(default = 64)] size: i64,
        #[opt(default = Table::empty())] properties: Table,
    ) -> Option<Gd<Image>> {
        let size = Error::check_range("the icon's size", size, 1..=512);
        let icon = size.and_then(|size| self.draw_icon(size as i32, &to_values(&properties)?));
        icon.inspect_err(|error| godot_error!("VoxelBlock: {error}")).ok()?
    }

    // For the inspector: why a world would refuse the block, or nothing.
    #[func]
    fn _find_problem(&self) -> GString {
        let name = if self.name.is_empty() { "block".into() } else { self.name() };
        let family = self.to_family(&name, &mut BlockAssets::new());
        let problem = family.and_then(|family| Registry::of_families(vec![family])).err();
        GString::from(&problem.map(|error| error.to_string()).unwrap_or_default())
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

    #[func]
    fn set_properties(&mut self, value: Table) {
        self.change(|block| block.properties = value);
    }

    #[func]
    fn set_biome_tints(&mut self, value: Table) {
        self.change(|block| block.biome_tints = value);
    }

    #[func]
    fn set_connects_to(&mut self, value: PackedStringArray) {
        self.change(|block| block.connects_to = value);
    }

    #[func]
    fn set_orientation(&mut self, value: i64) {
        self.change(|block| block.orientation = value);
    }

    #[func]
    fn set_light_color(&mut self, value: Color) {
        self.change(|block| block.light_color = value);
    }

    #[func]
    fn set_falls(&mut self, value: bool) {
        self.change(|block| block.falls = value);
    }

    #[func]
    fn set_random_ticks(&mut self, value: bool) {
        self.change(|block| block.random_ticks = value);
    }

    #[func]
    fn set_supported_by(&mut self, value: i64) {
        self.change(|block| block.supported_by = value);
    }

    #[func]
    fn set_washes_away(&mut self, value: bool) {
        self.change(|block| block.washes_away = value);
    }

    #[func]
    fn set_flow_reach(&mut self, value: i64) {
        self.change(|block| block.flow_reach = value);
    }

    #[func]
    fn set_flow_speed(&mut self, value: f64) {
        self.change(|block| block.flow_speed = value);
    }

    #[func]
    fn set_flow_makes_sources(&mut self, value: bool) {
        self.change(|block| block.flow_makes_sources = value);
    }

    #[func]
    fn set_flow_reactions(&mut self, value: Table) {
        self.change(|block| block.flow_reactions = value);
    }

    #[func]
    fn set_climbable(&mut self, value: bool) {
        self.change(|block| block.climbable = value);
    }

    #[func]
    fn set_walkable(&mut self, value: bool) {
        self.change(|block| block.walkable = value);
    }

    #[func]
    fn set_walk_cost(&mut self, value: f64) {
        self.change(|block| block.walk_cost = value);
    }

    #[func]
    fn set_variants(&mut self, value: GivenList<VoxelBlockVariant>) {
        self.change(|block| block.variants.assign(value, "VoxelBlock.variants"));
    }

    #[func]
    fn set_mesh_textures(&mut self, value: GivenList<Texture2D>) {
        self.change(|block| block.mesh_textures.assign(value, "VoxelBlock.mesh_textures"));
    }

    #[func]
    fn set_boxes(&mut self, value: Given<Aabb>) {
        self.change(|block| block.boxes.assign(value, "VoxelBlock.boxes"));
    }

    #[func]
    fn set_arms(&mut self, value: Given<Aabb>) {
        self.change(|block| block.arms.assign(value, "VoxelBlock.arms"));
    }

    #[func]
    fn set_collision_boxes(&mut self, value: Given<Aabb>) {
        self.change(|block| block.collision_boxes.assign(value, "VoxelBlock.collision_boxes"));
    }

    #[func]
    fn set_collision_arms(&mut self, value: Given<Aabb>) {
        self.change(|block| block.collision_arms.assign(value, "VoxelBlock.collision_arms"));
    }
}

impl VoxelBlock {
    pub const SHAPE_CUBE: i64 = 0;
    pub const SHAPE_SLAB: i64 = 1;
    pub const SHAPE_STAIRS: i64 = 2;
    pub const SHAPE_CROSS: i64 = 3;
    pub const SHAPE_MESH: i64 = 4;
    pub const SHAPE_BOXES: i64 = 5;
    /// The default of the shader's `block_light_color`.
    pub const PLAIN_LIGHT: Color = Color::from_rgb(1.0, 0.82, 0.58);

    pub fn name(&self) -> String {
        self.name.to_string()
    }

    /// Whether it is a built-in block that came after the first release, when games may have taken its name.
    pub fn gives_way(&self) -> bool {
        self.base().has_meta("_gives_way")
    }

    /// The resources that it is made from, which change when they are edited or imported again.
    pub fn parts(&self) -> Vec<Gd<Resource>> {
        let faces = [
            &self.texture,
            &self.left_texture,
            &self.right_texture,
            &self.bottom_texture,
            &self.top_texture,
            &self.front_texture,
            &self.back_texture,
        ];
        let textures = faces.into_iter().flatten().cloned().chain(self.mesh_textures.entries());
        let mut parts: Vec<_> =
            textures.map(Gd::upcast).chain(self.mesh.clone().map(Gd::upcast)).collect();
        for variant in self.variants.entries() {
            parts.extend(variant.bind().parts());
            parts.push(variant.upcast());
        }
        let strips = parts.iter().filter_map(|part| part.clone().try_cast::<VoxelTexture>().ok());
        let tiles: Vec<_> = strips.flat_map(|strip| strip.bind().parts()).map(Gd::upcast).collect();
        [parts, tiles].concat()
    }

    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.base_mut().emit_changed();
    }
}
