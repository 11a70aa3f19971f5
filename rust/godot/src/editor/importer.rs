//! Turns `.vwr` and `.vox` files in a project into `VoxelVolume` resources, which ship in exports.

use godot::classes::{ConfigFile, EditorImportPlugin, IEditorImportPlugin, ResourceSaver};
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::VoxNumbers;

use crate::resources::VoxelVolume;
use crate::table::Table;

const PALETTE_ORDER: &str = "use_palette_order";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorImportPlugin)]
pub struct VoxelVolumeImporter {
    base: Base<EditorImportPlugin>,
}

fn option(name: &str, default: Variant) -> AnyDictionary {
    let mut option = VarDictionary::new();
    option.set("name", name);
    option.set("default_value", &default);
    option.upcast_any_dictionary()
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
        ["vwr", "vox"].map(GString::from).into()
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
        let numbers = match options.get_or_nil(PALETTE_ORDER).try_to::<bool>() {
            Ok(false) => VoxNumbers::Stored,
            _ => VoxNumbers::Shown,
        };
        let loaded = volume.bind_mut().load_numbered(&source, frame, numbers);
        match loaded {
            Code::OK => {
                ResourceSaver::singleton().save_ex(&volume).path(&format!("{save_path}.res")).done()
            }
            failure => failure,
        }
    }
}
