//! The editor's plugins. Godot starts those of an extension by itself, so there is nothing to enable.

mod importer;
mod mesh_importer;

use godot::classes::{
    Camera3D, Control, EditorImportPlugin, EditorInterface, EditorPlugin, Engine, IEditorPlugin,
    Script,
};
use godot::prelude::*;

use crate::ADDON_FOLDER;
use importer::VoxelVolumeImporter;
use mesh_importer::VoxelMeshImporter;

/// Whether this process is the editor, and not a game.
pub fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// The cameras of the 3D views that show. The first counts even when hidden, so that a look at a
/// script does not unload the preview.
pub fn cameras() -> impl Iterator<Item = Gd<Camera3D>> {
    (0..4).filter_map(|index| {
        let view = EditorInterface::singleton().get_editor_viewport_3d_ex().idx(index).done()?;
        let shows = view.get_parent()?.try_cast::<Control>().ok()?.is_visible_in_tree();
        view.get_camera_3d().filter(|_| shows || index == 0)
    })
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct VoxelImportPlugin {
    importers: Vec<Gd<EditorImportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for VoxelImportPlugin {
    fn enter_tree(&mut self) {
        self.importers =
            vec![VoxelVolumeImporter::new_gd().upcast(), VoxelMeshImporter::new_gd().upcast()];
        for importer in self.importers.clone() {
            self.base_mut().add_import_plugin(&importer);
        }
    }

    fn exit_tree(&mut self) {
        for importer in std::mem::take(&mut self.importers) {
            self.base_mut().remove_import_plugin(&importer);
        }
    }
}

/// Carries the script that has the building tools and the export's checks.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct VoxelToolsPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for VoxelToolsPlugin {
    fn enter_tree(&mut self) {
        // When the addon is first found, GDScript learns of its classes only after this.
        self.run_deferred_gd(|mut plugin| match try_load::<Script>(&format!("{ADDON_FOLDER}/editor/plugin.gd")) {
            Ok(script) => plugin.set_script(&script),
            Err(_) => godot_error!("VoxelWorld: its editor tools are missing; copy the whole addon to {ADDON_FOLDER}"),
        });
    }
}
