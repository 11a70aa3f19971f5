//! A finite box of blocks.

use std::io::ErrorKind;
use std::path::PathBuf;

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, ProjectSettings, ResourceLoader};
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::{VoxNumbers, packed_blocks, read_volume, set_packed_blocks};
use voxel_core::limits::MAX_BLOCK_TYPES;
use voxel_core::{Block, Error, Result, Volume, vwr};

use super::unshared_default;
use crate::convert::{from_ivec, to_area, to_cell};
use crate::report;
use crate::table::Table;

/// A finite box of blocks: a level, a clipboard for `VoxelWorld.copy` and `paste`, or the blocks of
/// a `VoxelTemplate`. As a world's `source`, it gives a world of its size. Its blocks have type numbers
/// of its own, which `block_names` ties to a world's; a type without a name is a coloured cube.
///
/// ```gdscript
/// var pillar := VoxelVolume.new()
/// pillar.size = Vector3i(1, 5, 1)
/// pillar.fill_box(AABB(Vector3.ZERO, pillar.size), pillar.get_block_type(&"bricks"))
/// world.paste(pillar, Vector3i(4, 0, 4))
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelVolume {
    /// Its size, up to 4,096 on each axis. Changing it keeps the blocks that still fit.
    #[export]
    #[var(get, set)]
    size: PhantomVar<Vector3i>,
    /// For each type number from 1 to 4,095, the name of the block that it stands for. 0 is air.
    #[export]
    #[var(set)]
    block_names: Table,
    #[var(get = _get_data, set = _set_data, usage_flags = [STORAGE, INTERNAL])]
    _data: PhantomVar<PackedByteArray>,
    /// Its own names stay empty.
    volume: Volume,
    /// It is present while a scripted source has the volume. A wrong array then fails that chunk, so
    /// that one message names the script.
    pub(super) verdict: Option<Result<()>>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelVolume {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelVolume {
    /// The type number at `cell`, or -1 outside the volume.
    #[func]
    fn get_block(&self, cell: Vector3i) -> i64 {
        self.volume.block(to_cell(cell)).map_or(-1, |block| block.id().into())
    }

    /// The state at `cell`, or -1 outside the volume.
    #[func]
    fn get_block_state(&self, cell: Vector3i) -> i64 {
        self.volume.block(to_cell(cell)).map_or(-1, |block| block.state().into())
    }

    /// Sets the type number and the state at `cell`.
    #[func]
    fn set_block(
        &mut self,
        cell: Vector3i,
        type_number: i64,
        #[opt(default = 0)] state: i64,
    ) -> Code {
        code(
            block(type_number, state).and_then(|block| self.volume.set_block(to_cell(cell), block)),
        )
    }

    /// All its blocks, for up to 16,777,216 cells. That of a cell is at the index
    /// `x + (z + y * size.z) * size.x`, and is its type number plus 65536 times its state.
    #[func]
    fn get_blocks(&self) -> PackedInt32Array {
        let blocks = packed_blocks(&self.volume);
        blocks.inspect_err(|error| godot_error!("VoxelVolume: {error}")).unwrap_or_default().into()
    }

    /// Replaces all its blocks with an array like that of `get_blocks`. On an error, nothing changes.
    #[func]
    fn set_blocks(&mut self, blocks: PackedInt32Array) -> Code {
        match (set_packed_blocks(&mut self.volume, blocks.as_slice()), &mut self.verdict) {
            (Err(error), Some(verdict)) => {
                let code = report::code(&error);
                *verdict = Err(error);
                code
            }
            (result, _) => code(result),
        }
    }

    /// Sets every cell of `area` that is within the volume.
    #[func]
    fn fill_box(&mut self, area: Aabb, type_number: i64) -> Code {
        code(to_area(area).and_then(|area| self.volume.fill(area, block(type_number, 0)?)))
    }

    /// Replaces the blocks with those of a `.vwr` or MagicaVoxel `.vox` file, and keeps
    /// `block_names`. `frame` picks a frame of an animation. On an error, nothing changes.
    #[func]
    fn load_file(&mut self, path: GString, #[opt(default = 0)] frame: i64) -> Code {
        self.load_numbered(&path, frame, VoxNumbers::Shown)
    }

    /// Writes a `.vwr` or `.vox` file, as `path` ends. A `.vwr` file is a cube of a multiple of ten
    /// blocks, and keeps the header and records that were loaded. Neither kind holds names or data.
    #[func]
    fn save_file(&self, path: GString) -> Code {
        code(self.to_volume().and_then(|volume| volume.save_file(&on_disk(&path))))
    }

    /// The type number of the block called `name`. A new name is added to `block_names`, under the
    /// lowest free number. It is -1, with a message, if there is none.
    #[func]
    fn get_block_type(&mut self, name: StringName) -> i64 {
        let found = self.names().and_then(|named| {
            self.volume.names = named.names;
            let found = self.volume.type_of(&name.to_string());
            self.volume.names.clear();
            found
        });
        let Ok(number) = found.inspect_err(|error| godot_error!("VoxelVolume: {error}")) else {
            return -1;
        };
        if number != 0 && !self.block_names.contains_key(i64::from(number)) {
            self.block_names.set(i64::from(number), &name);
        }
        number.into()
    }

    #[func]
    fn get_size(&self) -> Vector3i {
        from_ivec(self.volume.size())
    }

    #[func]
    fn set_size(&mut self, value: Vector3i) {
        code(self.volume.resize(to_cell(value).0));
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_block_names(&mut self, value: Table) {
        self.block_names = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn _get_data(&self) -> PackedByteArray {
        self.volume.to_bytes().into()
    }

    #[func]
    fn _set_data(&mut self, value: PackedByteArray) {
        code(Volume::from_bytes(value.as_slice()).map(|volume| self.volume = volume));
    }
}

impl VoxelVolume {
    pub fn create(mut volume: Volume) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut own = resource.bind_mut();
        for (number, name) in std::mem::take(&mut volume.names) {
            own.block_names.set(i64::from(number), &StringName::from(&name));
        }
        own.volume = volume;
        drop(own);
        resource
    }

    pub fn load_numbered(&mut self, path: &GString, frame: i64, numbers: VoxNumbers) -> Code {
        let frame = Error::check_range("the frame", frame, 0..=u32::MAX.into());
        let loaded = frame.and_then(|frame| read_file(path, frame as u32, numbers));
        code(loaded.map(|volume| {
            self.volume = volume;
            self.base_mut().emit_changed();
        }))
    }

    /// A snapshot, with the names.
    pub fn to_volume(&self) -> Result<Volume> {
        let mut volume = self.volume.clone();
        volume.names = self.names()?.names;
        Ok(volume)
    }

    pub fn area(&self) -> voxel_core::Area {
        self.volume.area()
    }

    /// An empty volume with these names.
    fn names(&self) -> Result<Volume> {
        let mut named = Volume::default();
        for (key, name) in self.block_names.iter_shared() {
            let number =
                key.try_to::<u16>().ok().filter(|&number| usize::from(number) <= MAX_BLOCK_TYPES);
            let expected = format_args!("a type number from 0 to {MAX_BLOCK_TYPES}");
            named.names.insert(
                number.ok_or_else(|| Error::invalid("a key of block_names", &key, expected))?,
                name.to_string(),
            );
        }
        Ok(named)
    }
}

pub fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

fn read_file(path: &GString, frame: u32, numbers: VoxNumbers) -> Result<Volume> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        // An export holds the imported resource in place of the file.
        if ResourceLoader::singleton().exists(path)
            && let Ok(imported) = try_load::<VoxelVolume>(path)
        {
            return Ok(imported.bind().volume.clone());
        }
        let cause = FileAccess::get_open_error();
        let kind =
            if cause == Code::ERR_FILE_NOT_FOUND { ErrorKind::NotFound } else { ErrorKind::Other };
        return Err(vwr::Error::Io {
            path: path.to_string().into(),
            source: std::io::Error::new(kind, cause.as_str()),
        }
        .into());
    };
    let length = Error::check_range("the file's size", file.get_length(), 0..=1 << 30)
        .map_err(|error| error.within(path))?;
    read_volume(file.get_buffer(length as i64).as_slice(), &path.to_string(), frame, numbers)
}

fn block(type_number: i64, state: i64) -> Result<Block> {
    let type_number =
        Error::check_range("the type number", type_number, 0..=MAX_BLOCK_TYPES as i64)?;
    Ok(Block::new(type_number as u16, Error::check_range("the state", state, 0..=15)? as u8))
}

fn code(result: Result<()>) -> Code {
    result
        .inspect_err(|error| godot_error!("VoxelVolume: {error}"))
        .map_or_else(|error| report::code(&error), |()| Code::OK)
}
