//! Turns a `.vox` file into a mesh with a `StandardMaterial3D`, which needs nothing of the addon.

use godot::classes::base_material_3d::Flags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, EditorImportPlugin, IEditorImportPlugin, ResourceSaver, StandardMaterial3D,
};
use godot::global::Error as Code;
use godot::obj::IndexEnum;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use voxel_core::backend::{PlainMesh, VoxNumbers};
use voxel_core::glam::{Vec3, vec3};
use voxel_core::{Error, Result, Volume};

use super::importer::{hinted_option, option};
use crate::resources::VoxelVolume;
use crate::stage::to_vector;

/// The shares of the model's size at which its origin may lie.
const ORIGINS: [Vec3; 3] = [vec3(0.5, 0.0, 0.5), Vec3::splat(0.5), Vec3::ZERO];

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorImportPlugin)]
pub struct VoxelMeshImporter {
    base: Base<EditorImportPlugin>,
}

#[godot_api]
impl IEditorImportPlugin for VoxelMeshImporter {
    fn get_importer_name(&self) -> GString {
        "voxel_world.mesh".into()
    }

    fn get_visible_name(&self) -> GString {
        "Mesh".into()
    }

    fn get_recognized_extensions(&self) -> PackedStringArray {
        [GString::from("vox")].into()
    }

    fn get_save_extension(&self) -> GString {
        "res".into()
    }

    fn get_resource_type(&self) -> GString {
        "ArrayMesh".into()
    }

    /// Below the volume's, which is the default.
    fn get_priority(&self) -> f32 {
        0.5
    }

    fn get_preset_count(&self) -> i32 {
        1
    }

    fn get_preset_name(&self, _preset: i32) -> GString {
        "Default".into()
    }

    fn get_import_options(&self, _path: GString, _preset: i32) -> Array<AnyDictionary> {
        let options = [
            hinted_option(
                "cell_size",
                0.1.to_variant(),
                PropertyHint::RANGE,
                "0.001,1000,0.001,exp,suffix:m",
            ),
            hinted_option("origin", 0.to_variant(), PropertyHint::ENUM, "Bottom,Center,Corner"),
            option("frame", 0.to_variant()),
        ];
        options.into_iter().collect()
    }

    fn import(
        &mut self,
        source: GString,
        save_path: GString,
        options: VarDictionary,
        _variants: Array<GString>,
        _files: Array<GString>,
    ) -> Code {
        let (_unbound, mut volume) = (self.base_mut(), VoxelVolume::new_gd());
        let frame = options.get_or_nil("frame").try_to().unwrap_or(0);
        let loaded = volume.bind_mut().load_numbered(&source, frame, VoxNumbers::Shown);
        if loaded != Code::OK {
            return loaded;
        }
        let mesh = volume.bind().to_volume().and_then(|volume| mesh_of(volume, &options));
        match mesh {
            Ok(mesh) => {
                ResourceSaver::singleton().save_ex(&mesh).path(&format!("{save_path}.res")).done()
            }
            Err(error) => {
                godot_error!("VoxelVolume: {}", error.within(source));
                Code::ERR_INVALID_DATA
            }
        }
    }
}

fn mesh_of(volume: Volume, options: &VarDictionary) -> Result<Gd<ArrayMesh>> {
    let cell_size = options.get_or_nil("cell_size").try_to_relaxed().unwrap_or(f32::NAN);
    let cell_size = Error::check_range("cell_size", cell_size, 0.001..=1000.0)?;
    let origin =
        ORIGINS[options.get_or_nil("origin").try_to::<u8>().map_or(0, |own| usize::from(own) % 3)];
    let (origin, mut mesh) = (origin * volume.size().as_vec3(), ArrayMesh::new_gd());
    let PlainMesh { vertices, indices } = PlainMesh::of(volume)?;
    if indices.is_empty() {
        return Ok(mesh);
    }
    let (mut arrays, all) = (VarArray::new(), vertices.iter());
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    let colors =
        all.clone().map(|&(.., [red, green, blue])| Color::from_rgba8(red, green, blue, 255));
    for (kind, array) in [
        (
            ArrayType::VERTEX,
            PackedVector3Array::from_iter(
                all.clone().map(|own| to_vector((own.0 - origin) * cell_size)),
            )
            .to_variant(),
        ),
        (
            ArrayType::NORMAL,
            PackedVector3Array::from_iter(all.map(|own| to_vector(own.1))).to_variant(),
        ),
        (ArrayType::COLOR, PackedColorArray::from_iter(colors).to_variant()),
        (
            ArrayType::INDEX,
            PackedInt32Array::from_iter(indices.iter().map(|&own| own as i32)).to_variant(),
        ),
    ] {
        arrays.set(kind.to_index(), &array);
    }
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    let mut material = StandardMaterial3D::new_gd();
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    mesh.surface_set_material(0, &material);
    Ok(mesh)
}
