//! Turns the levels, models and schematics in a project into `VoxelVolume` resources, which ship in exports.

use godot::classes::{ConfigFile, EditorImportPlugin, IEditorImportPlugin, ResourceSaver};
use godot::global::Error as Code;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use voxel_core::backend::{SCHEMATIC_ENDINGS, VoxNumbers};

use crate::resources::{VoxelBlockMapping, VoxelVolume};
use crate::table::Table;

const PALETTE_ORDER: &str = "use_palette_order";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorImportPlugin)]
pub struct VoxelVolumeImporter {
    base: Base<EditorImportPlugin>,
}

pub fn option(name: &str, default: Variant) -> AnyDictionary {
    hinted_option(name, default, PropertyHint::NONE, "")
}

pub fn hinted_option(
    name: &str,
    default: Variant,
    hint: PropertyHint,
    text: &str,
) -> AnyDictionary {
    let option = vdict! { "name" => name, "default_value" => &default, "property_hint" => hint.ord(), "hint_string" => text };
    option.upcast_any_dictionary()
}

fn is_schematic(path: &GString) -> bool {
    SCHEMATIC_ENDINGS.contains(&path.get_extension().to_string().to_lowercase().as_str())
}

/// Says what a schematic has lost, if anything.
fn report_losses(source: &GString, report: &VarDictionary) {
    let unmapped = report.get_or_nil("unmapped").try_to::<VarDictionary>().unwrap_or_default();
    let names: Vec<_> =
        unmapped.iter_shared().map(|(name, count)| format!("{name} ({count})")).collect();
    if !names.is_empty() {
        godot_warn!(
            "{source}: its mapping has no rule for {}. They show as coloured blocks.",
            names.join(", ")
        );
    }
    let [entities, contents] = ["entities", "block_entities"].map(|key| report.get_or_nil(key));
    if entities.booleanize() || contents.booleanize() {
        godot_warn!(
            "{source}: skipped its entities ({entities}), and what its chests, signs and the like hold ({contents})."
        );
    }
}

/// Whether version 0.1.0 imported the file, so that its `block_names` go by the stored indices.
fn predates_palette_order(path: &GString) -> bool {
    let mut settings = ConfigFile::new_gd();
    settings.load(&format!("{path}.import")) == Code::OK
        && !settings.has_section_key("params", PALETTE_ORDER)
}

#[godot_api]
impl IEditorImportPlugin for VoxelVolumeImporter {
    fn get_importer_name(&self) -> GString {
        "voxel_world.volume".into()
    }

    fn get_visible_name(&self) -> GString {
        "VoxelVolume".into()
    }

    fn get_recognized_extensions(&self) -> PackedStringArray {
        ["vwr", "vox"].into_iter().chain(SCHEMATIC_ENDINGS).map(GString::from).collect()
    }

    fn get_save_extension(&self) -> GString {
        "res".into()
    }

    fn get_resource_type(&self) -> GString {
        "VoxelVolume".into()
    }

    fn get_preset_count(&self) -> i32 {
        1
    }

    fn get_preset_name(&self, _preset: i32) -> GString {
        "Default".into()
    }

    fn get_import_options(&self, path: GString, _preset: i32) -> Array<AnyDictionary> {
        if is_schematic(&path) {
            let mapping =
                hinted_option("mapping", "".to_variant(), PropertyHint::FILE, "*.tres,*.res");
            return [mapping].into_iter().collect();
        }
        let palette_order = (!path.to_string().to_lowercase().ends_with(".vwr"))
            .then(|| option(PALETTE_ORDER, (!predates_palette_order(&path)).to_variant()));
        [option("block_names", VarDictionary::new().to_variant()), option("frame", 0.to_variant())]
            .into_iter()
            .chain(palette_order)
            .collect()
    }

    fn import(
        &mut self,
        source: GString,
        save_path: GString,
        options: VarDictionary,
        _variants: Array<GString>,
        _files: Array<GString>,
    ) -> Code {
        // Saving a resource makes the editor ask its importers about files.
        let _unbound = self.base_mut();
        let mut volume = VoxelVolume::new_gd();
        let frame = options.get_or_nil("frame").try_to().unwrap_or(0);
        if let Ok(names) = options.get_or_nil("block_names").try_to::<Table>() {
            volume.set("block_names", &names.to_variant());
        }
        if let Some(path) =
            options.get_or_nil("mapping").try_to::<GString>().ok().filter(|own| !own.is_empty())
        {
            let Ok(mapping) = try_load::<VoxelBlockMapping>(&path) else {
                godot_error!("{source}: its mapping, {path}, is no VoxelBlockMapping");
                return Code::ERR_INVALID_PARAMETER;
            };
            volume.set("mapping", &mapping.to_variant());
        }
        let numbers = match options.get_or_nil(PALETTE_ORDER).try_to::<bool>() {
            Ok(false) => VoxNumbers::Stored,
            _ => VoxNumbers::Shown,
        };
        let loaded = volume.bind_mut().load_numbered(&source, frame, numbers);
        match loaded {
            Code::OK => {
                report_losses(&source, &volume.bind().get_load_report());
                ResourceSaver::singleton().save_ex(&volume).path(&format!("{save_path}.res")).done()
            }
            failure => failure,
        }
    }
}
