//! Templates, and the rule for placing them.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use voxel_core::backend::Habitat;
use voxel_core::{Error, Placement, Result, Structure};

use super::{
    GivenList, List, SharedTemplates, Used, VoxelTemplate, announce_change, follow_name,
    hide_in_inspector, refresh_inspector, unshared_default,
};
use crate::convert::saturated;

/// Something that a `VoxelBiome` places: a tree, a ruin, a village. It may cross chunk borders,
/// and is the same in any load order.
///
/// ```gdscript
/// var ruin := VoxelStructure.new()
/// ruin.name = &"ruin"
/// ruin.placement = VoxelStructure.PLACEMENT_SITE
/// ruin.frequency = 0.5
/// ruin.templates.append(template)
/// biome.structures.append(ruin)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelStructure {
    /// What `VoxelWorld.find_structure` and `structure_loaded` call it.
    #[export]
    #[init(val = "structure".into())]
    name: StringName,
    /// How it finds its places: one of the `PLACEMENT_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Scattered:0,Site:1,Underground:2,Sea bed:3")]
    placement: i64,
    /// If scattered or on a sea bed, how many stand on 16 x 16 blocks. If a site, its chance, up to 1, in
    /// each of the landscape's squares of `site_spacing`. If underground, that in each 96 x 96 blocks.
    #[export(range = (0.0, 16.0, 0.01))]
    #[init(val = 0.1)]
    frequency: f64,
    /// If underground, the least height of its lowest layer.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = -52)]
    min_height: i64,
    /// If underground, the greatest height of its lowest layer.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = -26)]
    max_height: i64,
    /// One of these is picked, and turned at random.
    #[export]
    #[var(set)]
    templates: List<VoxelTemplate>,
    /// A site has `piece_count` of these around it, with their fronts to its paths.
    #[export_group(name = "Pieces")]
    #[export]
    #[var(set)]
    pieces: List<VoxelTemplate>,
    /// How many pieces a site has, as far as they fit within 72 blocks of its middle.
    #[export(range = (0.0, 32.0, 1.0))]
    piece_count: i64,
    /// The name of the block that its paths are paved with.
    #[export]
    #[init(val = "path".into())]
    path_block: StringName,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelStructure {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == "name" {
            let old = self.name.clone();
            follow_name(&mut self.base_mut(), &old, &value);
        }
        if property == "placement" {
            refresh_inspector(&mut self.base_mut());
        }
        announce_change(&mut self.base_mut())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_height =
            ["min_height", "max_height"].iter().any(|name| property.property_name == *name);
        if is_height && self.placement != Self::PLACEMENT_UNDERGROUND {
            hide_in_inspector(property);
        }
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelStructure {
    // These give the editor its help text. `enums.rs` registers them.

    /// Often, on the ground as it is, and only into air: trees and boulders.
    #[constant]
    #[cfg(false)]
    const PLACEMENT_SCATTERED: i64 = Placement::Scattered as i64;
    /// Rarely, on ground that is levelled for it: villages.
    #[constant]
    #[cfg(false)]
    const PLACEMENT_SITE: i64 = Placement::Site as i64;
    /// Rarely, buried in the rock, which its air hollows out: crypts and mines. Landscape 1 has none.
    #[constant]
    #[cfg(false)]
    const PLACEMENT_UNDERGROUND: i64 = 2;
    /// Scattered under water that covers it: kelp and wrecks. Landscape 1 has none.
    #[constant]
    #[cfg(false)]
    const PLACEMENT_SEA_BED: i64 = 3;

    #[func]
    fn set_templates(&mut self, templates: GivenList<VoxelTemplate>) {
        self.templates.assign(templates, "VoxelStructure.templates");
    }

    #[func]
    fn set_pieces(&mut self, pieces: GivenList<VoxelTemplate>) {
        self.pieces.assign(pieces, "VoxelStructure.pieces");
    }
}

impl VoxelStructure {
    pub const PLACEMENT_UNDERGROUND: i64 = 2;
    pub const PLACEMENT_SEA_BED: i64 = 3;

    pub fn from_settings<'a>(
        settings: &'a Structure,
        shared: &mut SharedTemplates<'a>,
    ) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut own = resource.bind_mut();
        own.frequency = settings.frequency;
        own.piece_count = settings.piece_count.into();
        own.name = StringName::from(&settings.name);
        own.path_block = StringName::from(&settings.path_block);
        own.placement = match settings.habitat {
            Habitat::Land => settings.placement as i64,
            Habitat::SeaBed => Self::PLACEMENT_SEA_BED,
            Habitat::Underground(lowest, highest) => {
                (own.min_height, own.max_height) = (lowest.into(), highest.into());
                Self::PLACEMENT_UNDERGROUND
            }
        };
        [own.templates, own.pieces] = [&settings.templates, &settings.pieces]
            .map(|templates| templates.iter().map(|template| shared.resource(template)).collect());
        drop(own);
        resource.set_name(&settings.name);
        resource
    }

    pub fn to_settings(&self, used: &mut Used) -> Result<Structure> {
        let mut settings = Structure::default();
        settings.frequency = self.frequency;
        settings.piece_count = saturated(self.piece_count);
        settings.name = self.name.to_string();
        settings.path_block = self.path_block.to_string();
        let within = |error: Error| error.within(format_args!("structure \"{}\"", self.name));
        (settings.placement, settings.habitat) =
            match Error::check_range("placement", self.placement, 0..=3).map_err(within)? {
                0 => (Placement::Scattered, Habitat::Land),
                1 => (Placement::Site, Habitat::Land),
                Self::PLACEMENT_UNDERGROUND => {
                    let [lowest, highest] = [self.min_height, self.max_height].map(saturated);
                    (Placement::Scattered, Habitat::Underground(lowest, highest))
                }
                _ => (Placement::Scattered, Habitat::SeaBed),
            };
        settings.templates = used.templates(&self.templates).map_err(within)?;
        settings.pieces = used.templates(&self.pieces).map_err(within)?;
        Ok(settings)
    }
}
