//! A finite box of blocks.

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::limits::MAX_BLOCK_TYPES;
use voxel_core::{Block, Error, Result, Volume};

use crate::convert::{from_ivec, to_area, to_cell};
use crate::report;

/// A finite box of blocks: a clipboard for `VoxelWorld.copy` and `paste`, or the blocks of a
/// `VoxelTemplate`. Its blocks have type numbers of its own, which `block_names` ties to a world's.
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
    block_names: VarDictionary,
    #[var(get = _get_data, set = _set_data, usage_flags = [STORAGE, INTERNAL])]
    _data: PhantomVar<PackedByteArray>,
    /// Its own names stay empty.
    volume: Volume,
    base: Base<Resource>,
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

    /// Sets every cell of `area` that is within the volume.
    #[func]
    fn fill_box(&mut self, area: Aabb, type_number: i64) -> Code {
        code(to_area(area).and_then(|area| self.volume.fill(area, block(type_number, 0)?)))
    }

    /// The type number of the block called `name`. A new name is added to `block_names`, under the
    /// lowest free number. It is -1, with a message, if there is none.
    #[func]
    fn get_block_type(&mut self, name: StringName) -> i64 {
        let found = self.names().and_then(|mut named| named.type_of(&name.to_string()));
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

    /// A snapshot, with the names.
    pub fn to_volume(&self) -> Result<Volume> {
        let mut volume = self.volume.clone();
        volume.names = self.names()?.names;
        Ok(volume)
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
