//! The materials that a world's meshes share.

mod assets;
mod icon;
mod light;
mod map;
mod model;
mod strip;
mod suns;
mod table;
mod textures;

use std::sync::Arc;

use godot::classes::{ImageTexture, Material, Shader, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::backend::appearances_of;
use voxel_core::{Appearance, Error, Registry, Result, Settings};

use crate::ADDON_FOLDER;
use crate::resources::VoxelBlock;
pub use assets::BlockAssets;
use assets::{may_use_tangents, with_our_include};
pub use icon::Figure;
pub use light::{Falling, to_srgb};
pub use map::paint_map;
pub use strip::{Maps, Strip};
pub use suns::Suns;
pub use table::HorizonTint;
use table::appearance_table;
pub use textures::TextureLayers;

/// The uniforms that only the world may set.
const OWN_UNIFORMS: [&str; 12] = [
    "block_textures",
    "block_maps",
    "block_layouts",
    "world_to_cells",
    "appearances",
    "horizon_appearances",
    "near_columns",
    "cap_cells",
    "slice_plane",
    "daylight",
    "has_environment",
    "is_sun_added_in_srgb",
];

/// Gives the material one of the addon's shaders.
pub fn set_shader(material: &mut Gd<ShaderMaterial>, kind: &str) {
    let path = format!("{ADDON_FOLDER}/shaders/{kind}.gdshader");
    match try_load::<Shader>(&path) {
        Ok(shader) => material.set_shader(&shader),
        Err(_) => {
            godot_error!("VoxelWorld: {path} is missing; copy the whole addon to {ADDON_FOLDER}")
        }
    }
}

/// What lights the whole world.
#[derive(Clone, Copy, PartialEq)]
pub struct Surroundings {
    pub daylight: f64,
    /// Without an environment Godot gives no ambient light, so the blocks bring their own.
    pub has_environment: bool,
    pub is_sun_added_in_srgb: bool,
}

/// What a surface is drawn with.
#[derive(Clone, Copy)]
pub struct Dress<'a> {
    pub material: Option<&'a Gd<Material>>,
    /// It is present if the material may need tangents that follow the textures.
    pub appearances: Option<&'a [Appearance]>,
}

/// A material that takes this world's uniforms.
struct Ours {
    material: Gd<ShaderMaterial>,
    /// A block's own is copied, since another world may use the same blocks.
    original: Option<Gd<ShaderMaterial>>,
}

#[derive(Default)]
pub struct Materials {
    /// A block set whose materials have yet to be made. A world that draws nothing never makes them.
    pending: Option<BlockAssets>,
    /// It rises with each block set. Meshes keep the materials of the set that they were built for.
    generation: u32,
    /// The built-in ones, then the blocks' own.
    all: Vec<Gd<Material>>,
    /// For each of the blocks' own.
    needs_tangents: Vec<bool>,
    ours: Vec<Ours>,
    /// The plain one and the masked one.
    horizon: Option<(Gd<Material>, Gd<ShaderMaterial>)>,
    /// The solid one and the translucent one, which each sheet of caps copies.
    caps: Option<[Gd<ShaderMaterial>; 2]>,
    horizon_tints: Vec<HorizonTint>,
    /// By texture layer.
    layer_colors: Vec<Color>,
    slice_plane: Vector4,
    world_to_cells: Transform3D,
    surroundings: Option<Surroundings>,
    /// What the game has set. Nil stands for each material's own value.
    parameters: FxHashMap<String, Variant>,
    /// The block types that the tables are made from.
    registry: Option<Arc<Registry>>,
    table: Option<Gd<ImageTexture>>,
    /// With the colours of `horizon_tints` that it was made for.
    horizon_table: Option<(Gd<ImageTexture>, Vec<Color>)>,
    /// Whether any material has yet to get the latest uniforms.
    has_new_uniforms: bool,
}

impl Materials {
    /// One for each transparency.
    const BUILT_IN: [&str; 3] = ["opaque_blocks", "cutout_blocks", "translucent_blocks"];

    fn get(&self, material: voxel_core::Material) -> Option<&Gd<Material>> {
        self.all.get(match material {
            voxel_core::Material::BuiltIn(transparency) => transparency as usize,
            voxel_core::Material::Custom(index) => Self::BUILT_IN.len() + usize::from(index),
        })
    }

    pub fn dress(&self, material: voxel_core::Material) -> Dress<'_> {
        let needs_tangents = matches!(material, voxel_core::Material::Custom(index) if self.needs_tangents.get(usize::from(index)) == Some(&true));
        let registry = self.registry.as_ref().filter(|_| needs_tangents);
        Dress { material: self.get(material), appearances: registry.map(|own| own.appearances()) }
    }

    /// The colour of plain block light.
    pub fn block_light_color(&self) -> Color {
        let given = self.parameters.get("block_light_color").and_then(|color| color.try_to().ok());
        given.unwrap_or(VoxelBlock::PLAIN_LIGHT)
    }

    /// Whether it has a shader that includes `blocks.gdshaderinc`.
    pub fn is_ours(&self, material: voxel_core::Material) -> bool {
        let is_listed = |own: &Gd<Material>| {
            self.ours.iter().any(|ours| ours.material.instance_id() == own.instance_id())
        };
        matches!(material, voxel_core::Material::BuiltIn(_))
            || self.get(material).is_none_or(is_listed)
    }

    /// Readies the horizon's shaders, which a world without one need not compile.
    pub fn prepare_horizon(&mut self) {
        self.prepare();
        if self.horizon.is_some() {
            return;
        }
        let [plain, masked] =
            ["horizon", "masked_horizon"].map(|kind| self.add_like_the_first(kind));
        self.horizon = Some((plain.upcast(), masked));
        self.give_uniforms(std::iter::empty());
    }

    pub fn horizon(&self) -> Option<&Gd<Material>> {
        self.horizon.as_ref().map(|horizon| &horizon.0)
    }

    /// A new material for a tile that is not drawn where `mask` is white.
    pub fn masked_horizon(&mut self, mask: &Gd<ImageTexture>) -> Gd<ShaderMaterial> {
        self.prepare_horizon();
        let masked = self.horizon.as_ref().map(|horizon| &horizon.1);
        let mut material = masked.map_or_else(ShaderMaterial::new_gd, Gd::duplicate_resource);
        material.set_shader_parameter("near_columns", &mask.to_variant());
        material
    }

    /// Readies the caps' shaders, which a world without a slice need not compile.
    pub fn prepare_caps(&mut self) -> &[Gd<ShaderMaterial>; 2] {
        self.prepare();
        let shared = self.caps.take().unwrap_or_else(|| {
            ["solid_caps", "translucent_caps"].map(|kind| self.add_like_the_first(kind))
        });
        self.caps.insert(shared)
    }

    /// New materials for a sheet of caps with these `cells`. The second is the first's next pass.
    pub fn caps(&mut self, cells: &Gd<ImageTexture>) -> [Gd<ShaderMaterial>; 2] {
        let mut copies = self.prepare_caps().each_ref().map(Gd::duplicate_resource);
        for copy in &mut copies {
            copy.set_shader_parameter("cap_cells", &cells.to_variant());
        }
        let [solid, translucent] = &mut copies;
        // Seen from above, a cap is nearer than all the water under it, wherever its sheet's middle is.
        translucent.set_render_priority(1);
        solid.set_next_pass(&*translucent);
        copies
    }

    /// Only this changes as a slice is dragged. The horizon's and the caps' copies do not need it.
    pub fn set_slice_plane(&mut self, plane: Vector4) {
        if std::mem::replace(&mut self.slice_plane, plane) != plane {
            for ours in &mut self.ours {
                ours.material.set_shader_parameter("slice_plane", &plane.to_variant());
            }
        }
    }

    /// Variations of textures go by the cell, so they stay put when the world moves.
    pub fn set_world_to_cells(&mut self, transform: Transform3D) {
        if std::mem::replace(&mut self.world_to_cells, transform) != transform {
            for ours in &mut self.ours {
                ours.material.set_shader_parameter("world_to_cells", &transform.to_variant());
            }
        }
    }

    /// The colour of each appearance from afar, as on the horizon.
    pub fn mean_colors(&self, registry: &Registry) -> Vec<Color> {
        let factors = self.horizon_factors(registry);
        let color = |(number, appearance): (u16, &Appearance)| {
            let [red, green, blue] = appearance.tint;
            let texture = self.layer_colors.get(usize::from(appearance.layer));
            let factors = texture.into_iter().chain(factors.get(&number));
            factors.fold(Color::from_rgba8(red, green, blue, 255), |color, &factor| color * factor)
        };
        (0..).zip(registry.appearances()).map(color).collect()
    }

    pub fn registry(&self) -> Option<&Arc<Registry>> {
        self.registry.as_ref()
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Brings all the uniforms up to date. `copies` are those that `masked_horizon` made in this generation.
    pub fn set_surroundings<'a>(
        &mut self,
        surroundings: Surroundings,
        copies: impl Iterator<Item = &'a mut Gd<ShaderMaterial>>,
    ) {
        let has_changed = self.surroundings.replace(surroundings) != Some(surroundings);
        if std::mem::take(&mut self.has_new_uniforms)
            || has_changed
            || self.is_horizon_table_stale()
        {
            self.give_uniforms(copies);
        }
    }

    /// Takes the surroundings and the parameters of a world's.
    pub fn follow(&mut self, world: &Self) {
        if self.parameters != world.parameters {
            (self.parameters, self.has_new_uniforms) = (world.parameters.clone(), true);
        }
        world.surroundings.inspect(|&own| self.set_surroundings(own, std::iter::empty()));
    }

    /// The materials get it before they are next drawn.
    pub fn set_parameter(&mut self, name: String, value: Variant) -> Result<()> {
        if OWN_UNIFORMS.contains(&name.as_str()) {
            let expected = "one that the world does not set itself";
            return Err(Error::invalid("the shader parameter", format_args!("{name:?}"), expected));
        }
        self.parameters.insert(name, value);
        self.has_new_uniforms = true;
        Ok(())
    }

    pub fn set_blocks(&mut self, mut assets: BlockAssets) {
        *self = Self {
            horizon_tints: std::mem::take(&mut assets.horizon_tints),
            layer_colors: assets.layers.mean_colors(),
            pending: Some(assets),
            slice_plane: self.slice_plane,
            world_to_cells: self.world_to_cells,
            generation: self.generation + 1,
            surroundings: self.surroundings,
            parameters: std::mem::take(&mut self.parameters),
            ..Self::default()
        };
    }

    /// The table grows when a volume or a slot brings coloured cubes.
    pub fn set_registry(&mut self, registry: &Arc<Registry>) {
        if self.registry.as_ref().is_some_and(|known| Arc::ptr_eq(known, registry)) {
            return;
        }
        let old = self.registry.replace(registry.clone());
        if self.pending.is_none()
            && old.is_none_or(|old| old.appearances() != registry.appearances())
        {
            (self.table, self.horizon_table, self.has_new_uniforms) = (None, None, true);
            self.give_uniforms(std::iter::empty());
        }
    }

    /// Readies all the shaders that these settings need.
    pub fn prepare_for(&mut self, settings: &Settings) {
        if settings.horizon_distance > 0 { self.prepare_horizon() } else { self.prepare() }
    }

    /// Makes the materials of a new block set.
    pub fn prepare(&mut self) {
        let Some(assets) = self.pending.take() else { return };
        for kind in Self::BUILT_IN {
            let mut material = ShaderMaterial::new_gd();
            set_shader(&mut material, kind);
            self.all.push(material.clone().upcast());
            self.ours.push(Ours { material, original: None });
        }
        for material in assets.materials {
            // This starts a standard material's shader. Left to its first mesh, it would queue behind
            // pipelines that wait for it, and Mobile would freeze.
            material.get_rid();
            let original = with_our_include(&material);
            self.needs_tangents.push(original.as_ref().is_none_or(may_use_tangents));
            let copy = original.as_ref().map(Gd::duplicate_resource);
            self.all.push(copy.clone().map_or(material, Gd::upcast));
            self.ours.extend(copy.map(|material| Ours { material, original }));
        }
        let layouts = assets.layers.layout_table().to_variant();
        let textures = assets.layers.into_array().to_variant();
        for Ours { material, .. } in &mut self.ours {
            material.set_shader_parameter("block_textures", &textures);
            material.set_shader_parameter("block_maps", &textures);
            material.set_shader_parameter("block_layouts", &layouts);
        }
        self.give_uniforms(std::iter::empty());
    }

    /// Adds a material with one of the addon's shaders, and the uniforms that the others have.
    fn add_like_the_first(&mut self, kind: &str) -> Gd<ShaderMaterial> {
        let first = self.ours.first().map(|ours| &ours.material);
        let mut material = first.map_or_else(ShaderMaterial::new_gd, Gd::duplicate_resource);
        set_shader(&mut material, kind);
        self.ours.push(Ours { material: material.clone(), original: None });
        self.give_uniforms(std::iter::empty());
        material
    }

    fn give_uniforms<'a>(&mut self, copies: impl Iterator<Item = &'a mut Gd<ShaderMaterial>>) {
        let copies = copies.map(|copy| Ours { material: copy.clone(), original: None });
        let mut copies: Vec<_> = copies.collect();
        for Ours { material, original } in self.ours.iter_mut().chain(&mut copies) {
            for (name, value) in &self.parameters {
                let own = original.as_ref().filter(|_| value.is_nil());
                let value = own.map_or(value.clone(), |own| own.get_shader_parameter(name));
                material.set_shader_parameter(name, &value);
            }
        }
        // The horizon's table follows those parameters.
        self.make_tables();
        let of_surroundings = self.surroundings.into_iter().flat_map(|surroundings| {
            [
                ("daylight", surroundings.daylight.to_variant()),
                ("has_environment", surroundings.has_environment.to_variant()),
                ("is_sun_added_in_srgb", surroundings.is_sun_added_in_srgb.to_variant()),
            ]
        });
        let horizon_table = self.horizon_table.as_ref().map(|(table, _)| table.clone());
        let tables = [("appearances", self.table.clone()), ("horizon_appearances", horizon_table)];
        let of_surroundings = of_surroundings.chain([
            ("slice_plane", self.slice_plane.to_variant()),
            ("world_to_cells", self.world_to_cells.to_variant()),
        ]);
        for (name, value) in
            of_surroundings.chain(tables.map(|(name, own)| (name, own.to_variant())))
        {
            let (name, all) = (StringName::from(name), self.ours.iter_mut().chain(&mut copies));
            all.for_each(|ours| ours.material.set_shader_parameter(&name, &value));
        }
    }

    fn horizon_colors(&self) -> impl Iterator<Item = Color> {
        let own_materials = match &self.pending {
            Some(assets) => &assets.materials,
            None => self.all.get(Self::BUILT_IN.len()..).unwrap_or_default(),
        };
        self.horizon_tints.iter().map(|tint| tint.color_in(&own_materials[tint.material]))
    }

    /// What the horizon multiplies some appearances by.
    fn horizon_factors(&self, registry: &Registry) -> FxHashMap<u16, Color> {
        let tinted =
            self.horizon_tints.iter().zip(self.horizon_colors()).flat_map(|(tint, color)| {
                appearances_of(registry, &tint.block).into_iter().map(move |own| (own, color))
            });
        tinted.collect()
    }

    fn is_horizon_table_stale(&self) -> bool {
        let made_for = self.horizon_table.as_ref().map(|(_, colors)| colors.iter().copied());
        made_for.is_some_and(|colors| !colors.eq(self.horizon_colors()))
    }

    fn make_tables(&mut self) {
        let Some(registry) = self.registry.clone().filter(|_| !self.all.is_empty()) else { return };
        if self.table.is_none() {
            self.table = appearance_table(registry.appearances(), |_| Color::WHITE);
        }
        if self.horizon.is_some() && self.horizon_table.is_none() || self.is_horizon_table_stale() {
            let colors: Vec<_> = self.horizon_colors().collect();
            let tinted = self.horizon_factors(&registry);
            let factor = |number| tinted.get(&number).copied().unwrap_or(Color::WHITE);
            self.horizon_table = appearance_table(registry.appearances(), factor).zip(Some(colors));
        }
    }
}
