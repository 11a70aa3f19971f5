//! Terrain from Godot's own noise and curve.

use godot::classes::{Curve, FastNoiseLite};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use voxel_core::backend::{CurvePoint, Fractal, Noise, NoiseMode, NoiseShape, NoiseSource, Warp};
use voxel_core::{Biome, Error, Result};

use super::{
    GivenList, List, Used, VoxelBiome, VoxelLandscape, VoxelOre, announce_change,
    hide_in_inspector, refresh_inspector, unshared_default,
};
use crate::convert::saturated;

/// Terrain in the shape of a `FastNoiseLite`, which the workers evaluate by themselves. It gives either the
/// ground's heights, or a density that can make overhangs, caverns and floating islands. The addon's
/// `presets` folder has some to start from.
///
/// A slot keeps the settings that it was made with.
///
/// ```gdscript
/// var hills := VoxelNoiseSource.new()
/// hills.noise = FastNoiseLite.new()
/// hills.biome = VoxelLandscape.create_default().biomes[1]
/// hills.water_block = &"water"
/// world.source = hills
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelNoiseSource {
    /// It is read at each cell's own coordinates. The world's seed is added to its `seed`.
    #[export]
    #[var(usage_flags = [STORAGE, EDITOR, EDITOR_INSTANTIATE_OBJECT])]
    noise: Option<Gd<FastNoiseLite>>,
    /// One of the `MODE_` constants.
    #[export(enum = (Heights, Density))]
    mode: i64,
    /// For heights, it turns the noise, from -1 at its left to 1 at its right, into a height: 0 is
    /// `min_height`, and 1 is `max_height`. For a density, it goes from `min_height` to `max_height`, and says
    /// how much is rock: 0 is none, and 1 is all. With no curve, the one rises evenly and the other falls.
    #[export]
    curve: Option<Gd<Curve>>,
    /// The ground's least height. Under a density, the rock goes on from here if the curve begins above 0.5.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = -40)]
    min_height: i64,
    /// The ground's greatest height. For a density, it is at most 512 above `min_height`.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = 24)]
    max_height: i64,
    /// A density is sampled this many cells apart, and blended between. Halving it takes up to eight times as long.
    #[export]
    #[var(hint = ENUM, hint_string = "1:1,2:2,4:4,8:8")]
    #[init(val = 4)]
    sample_spacing: i64,
    /// Its soil, plants and structures. With none, it is bare grass on dirt.
    #[export]
    biome: Option<Gd<VoxelBiome>>,
    /// The name of the block that fills all that is open under `sea_level`. With none, there is no water.
    #[export_group(name = "Water")]
    #[export]
    water_block: StringName,
    /// The lowest cell above the water.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = -16)]
    sea_level: i64,
    /// The name of the block of shores and sea beds.
    #[export]
    #[init(val = "sand".into())]
    beach_block: StringName,
    /// The name of the block under the soil.
    #[export_group(name = "Underground")]
    #[export]
    #[init(val = "stone".into())]
    rock_block: StringName,
    /// How wide the caves are. At 0 there are none.
    #[export(range = (0.0, 1.0, 0.01))]
    cave_amount: f64,
    /// The veins in the rock.
    #[export]
    #[var(set)]
    ores: List<VoxelOre>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelNoiseSource {
    fn on_set(&mut self, property: StringName, _value: Variant) -> bool {
        if property == "mode" {
            refresh_inspector(&mut self.base_mut());
        }
        announce_change(&mut self.base_mut())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if self.mode != NoiseMode::Density as i64 && property.property_name == "sample_spacing" {
            hide_in_inspector(property);
        }
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelNoiseSource {
    // These give the editor its help text. `enums.rs` registers them.

    /// `get_noise_2d(x, z)` gives the height of the ground.
    #[constant]
    #[cfg(false)]
    const MODE_HEIGHTS: i64 = 0;
    /// A cell is rock where `get_noise_3d(x, y, z)` is above 1 less twice the curve's value at its height.
    #[constant]
    #[cfg(false)]
    const MODE_DENSITY: i64 = 1;

    #[func]
    fn set_ores(&mut self, ores: GivenList<VoxelOre>) {
        self.ores.assign(ores, "VoxelNoiseSource.ores");
    }
}

impl VoxelNoiseSource {
    pub(super) fn to_source(&self, used: &mut Used) -> Result<NoiseSource> {
        // Each part is watched before any is checked, so that mending one brings the terrain back.
        self.noise.iter().for_each(|noise| used.add(noise));
        self.curve.iter().for_each(|curve| used.add(curve));
        self.biome.iter().for_each(|biome| used.add(biome));
        let noise = self
            .noise
            .as_ref()
            .ok_or_else(|| Error::invalid("noise", "null", "a FastNoiseLite"))?;
        let mode = Error::check_range("mode", self.mode, 0..=1)?;
        let shape = NoiseShape {
            noise: noise_settings(noise),
            curve: self.curve.as_ref().map(points_of).unwrap_or_default(),
            mode: [NoiseMode::Heights, NoiseMode::Density][mode as usize],
            min_height: saturated(self.min_height),
            max_height: saturated(self.max_height),
            sample_spacing: saturated(self.sample_spacing),
        };

        let mut bare = Biome::default();
        bare.peak_height = 4096;
        bare.peak_block.clone_from(&bare.surface_block);
        let biome = self.biome.as_ref().map_or(Ok(bare), |biome| biome.bind().to_settings(used))?;
        let mut dressing = VoxelLandscape::default_settings();
        (dressing.algorithm, dressing.biomes) = (2, vec![biome]);
        dressing.sea_level = saturated(self.sea_level);
        dressing.cave_amount = self.cave_amount;
        dressing.rock_block = self.rock_block.to_string();
        [dressing.water_block, dressing.beach_block] = match self.water_block.is_empty() {
            true => ["air".into(), "air".into()],
            false => [self.water_block.to_string(), self.beach_block.to_string()],
        };
        dressing.ores = used.each(&self.ores, |ore, _| Ok(ore.to_settings()))?;
        used.name_blocks_of(&dressing);
        Ok(NoiseSource { shape, dressing })
    }
}

fn noise_settings(noise: &Gd<FastNoiseLite>) -> Noise {
    // Godot takes any number for these, which the typed getters would panic on.
    let kind = |property: &str| noise.get(property).try_to().unwrap_or(-1);
    let warp = Warp {
        kind: kind("domain_warp_type"),
        amplitude: noise.get_domain_warp_amplitude(),
        frequency: noise.get_domain_warp_frequency(),
        fractal: Fractal {
            kind: kind("domain_warp_fractal_type"),
            octaves: noise.get_domain_warp_fractal_octaves(),
            lacunarity: noise.get_domain_warp_fractal_lacunarity(),
            gain: noise.get_domain_warp_fractal_gain(),
        },
    };
    Noise {
        seed: noise.get_seed(),
        noise_type: kind("noise_type"),
        frequency: noise.get_frequency(),
        offset: noise.get_offset().to_array().into(),
        fractal: Fractal {
            kind: kind("fractal_type"),
            octaves: noise.get_fractal_octaves(),
            lacunarity: noise.get_fractal_lacunarity(),
            gain: noise.get_fractal_gain(),
        },
        fractal_weighted_strength: noise.get_fractal_weighted_strength(),
        fractal_ping_pong_strength: noise.get_fractal_ping_pong_strength(),
        cellular_distance_function: kind("cellular_distance_function"),
        cellular_return_type: kind("cellular_return_type"),
        cellular_jitter: noise.get_cellular_jitter(),
        domain_warp: noise.is_domain_warp_enabled().then_some(warp),
    }
}

/// With the domain scaled to go from 0 to 1.
fn points_of(curve: &Gd<Curve>) -> Vec<CurvePoint> {
    let (start, width) = (f64::from(curve.get_min_domain()), f64::from(curve.get_domain_range()));
    let points = (0..curve.get_point_count()).map(|index| {
        let position = curve.get_point_position(index);
        let tangents = [curve.get_point_left_tangent(index), curve.get_point_right_tangent(index)];
        CurvePoint {
            along: (f64::from(position.x) - start) / width,
            value: position.y.into(),
            tangents: tangents.map(|slope| f64::from(slope) * width),
        }
    });
    points.collect()
}
