//! Templates, and the rule for placing them.

use godot::prelude::*;
use voxel_core::{Error, Placement, Result, Structure};

use super::{GivenList, List, Used, VoxelTemplate, announce_change, follow_name, unshared_default};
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
    #[export(enum = (Scattered, Site))]
    placement: i64,
    /// If scattered, how many stand on 16 x 16 blocks. If a site, its chance, up to 1, in each of the
    /// landscape's squares of `site_spacing`.
    #[export(range = (0.0, 16.0, 0.01))]
    #[init(val = 0.1)]
    frequency: f64,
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
        announce_change(&mut self.base_mut())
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
    pub fn from_settings(settings: &Structure) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut own = resource.bind_mut();
        own.frequency = settings.frequency;
        own.piece_count = settings.piece_count.into();
        own.name = StringName::from(&settings.name);
        own.path_block = StringName::from(&settings.path_block);
        own.placement = settings.placement as i64;
        [own.templates, own.pieces] = [&settings.templates, &settings.pieces]
            .map(|templates| templates.iter().map(VoxelTemplate::from_settings).collect());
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
        let placement = Error::check_range("placement", self.placement, 0..=1).map_err(within)?;
        settings.placement = [Placement::Scattered, Placement::Site][placement as usize];
        settings.templates =
            used.each(&self.templates, VoxelTemplate::to_settings).map_err(within)?;
        settings.pieces = used.each(&self.pieces, VoxelTemplate::to_settings).map_err(within)?;
        Ok(settings)
    }
}
