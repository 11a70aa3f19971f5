//! A volume's files, and its bytes.

use std::io::ErrorKind;
use std::path::PathBuf;

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, ProjectSettings, ResourceLoader};
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::{Skipped, VoxNumbers, read_volume};
use voxel_core::{Error, Result, Volume, vwr};

use super::{VoxelVolume, code, reported};
use crate::resources::VoxelBlockMapping;

#[godot_api(secondary)]
impl VoxelVolume {
    /// Replaces the blocks with those of a file, whose kind is told by what is in it. On an error, nothing changes.
    ///
    /// A `.vwr` or MagicaVoxel `.vox` file keeps `block_names`, and `frame` picks a frame of an animation. A `.schem`,
    /// `.litematic`, `.nbt`, `.mts` or `.schematic` file brings its own names, and a `mapping` if there is none.
    #[func]
    fn load_file(&mut self, path: GString, #[opt(default = 0)] frame: i64) -> Code {
        self.load_numbered(&path, frame, VoxNumbers::Shown)
    }

    /// Writes a `.vwr`, `.vox` or `.schem` file, as `path` ends. A `.vwr` file is a cube of a multiple of ten
    /// blocks, and keeps the header and records that were loaded. Only a `.schem` file holds names, and none holds data.
    #[func]
    fn save_file(&self, path: GString) -> Code {
        code(self.with_own_names().and_then(|volume| volume.save_file(&on_disk(&path))))
    }

    /// What a schematic loses. `unmapped` has the number of blocks of each type that `mapping` has no rule for.
    /// `entities` and `block_entities`, such as a chest's items, count what the last `load_file` skipped.
    #[func]
    pub fn get_load_report(&self) -> VarDictionary {
        let counts = self.mapping.as_ref().and_then(|mapping| {
            reported(
                self.with_own_names()
                    .and_then(|own| Ok(mapping.bind().to_mapping()?.unmapped(&own))),
            )
        });
        let mut unmapped = VarDictionary::new();
        for (name, count) in counts.unwrap_or_default() {
            unmapped.set(&StringName::from(&name), count as i64);
        }
        vdict! {
            "unmapped" => &unmapped,
            "entities" => self.skipped.entities as i64,
            "block_entities" => self.skipped.block_entities as i64,
        }
    }

    /// Its size, blocks, names and data, for a save or an RPC. The names are those that `mapping` gives.
    #[func]
    fn get_bytes(&self) -> PackedByteArray {
        reported(self.to_volume()).map(|volume| volume.to_bytes()).unwrap_or_default().into()
    }

    /// Becomes what `get_bytes` gave. On an error, nothing changes.
    #[func]
    fn set_bytes(&mut self, bytes: PackedByteArray) -> Code {
        code(Volume::from_bytes(bytes.as_slice()).map(|volume| {
            self.replace(volume);
            self.base_mut().emit_changed();
        }))
    }
}

impl VoxelVolume {
    pub fn load_numbered(&mut self, path: &GString, frame: i64, numbers: VoxNumbers) -> Code {
        let frame = Error::check_range("the frame", frame, 0..=u32::MAX.into());
        let loaded = frame.and_then(|frame| self.read_file(path, frame as u32, numbers));
        code(loaded.map(|(volume, skipped)| {
            self.skipped = skipped.unwrap_or_default();
            if skipped.is_some() {
                self.replace(volume);
                self.mapping.get_or_insert_with(VoxelBlockMapping::new_gd);
            } else {
                *self.changing() = volume;
            }
            self.base_mut().emit_changed();
        }))
    }

    fn read_file(
        &self,
        path: &GString,
        frame: u32,
        numbers: VoxNumbers,
    ) -> Result<(Volume, Option<Skipped>)> {
        let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
            let cause = FileAccess::get_open_error();
            // An export holds the imported resource in place of the file.
            if ResourceLoader::singleton().exists(path)
                && let Ok(imported) = try_load::<VoxelVolume>(path)
            {
                let read = |own: &Self| match own.mapping {
                    Some(_) => Ok((own.with_own_names()?, Some(Skipped::default()))),
                    None => Ok((own.volume.clone(), None)),
                };
                return if imported == self.to_gd() { read(self) } else { read(&imported.bind()) };
            }
            let kind = if cause == Code::ERR_FILE_NOT_FOUND {
                ErrorKind::NotFound
            } else {
                ErrorKind::Other
            };
            let source = std::io::Error::new(kind, cause.as_str());
            return Err(vwr::Error::Io { path: path.to_string().into(), source }.into());
        };
        let length = Error::check_range("the file's size", file.get_length(), 0..=1 << 30)
            .map_err(|error| error.within(path))?;
        read_volume(file.get_buffer(length as i64).as_slice(), &path.to_string(), frame, numbers)
    }
}

pub fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}
