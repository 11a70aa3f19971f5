//! A finite box of blocks.

mod files;

use godot::classes::ArrayMesh;
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::{Skipped, packed_blocks, set_packed_blocks};
use voxel_core::limits::MAX_BLOCK_TYPES;
use voxel_core::{Block, Error, Result, Volume};

pub use files::on_disk;

use super::{VoxelBlockMapping, VoxelBlockSet, unshared_default};
use crate::convert::{from_ivec, to_area, to_cell};
use crate::table::Table;
use crate::{object, report};

/// It differs after any change to what `to_volume` gives.
#[derive(Clone, Copy, PartialEq)]
pub struct Revision {
    blocks: (InstanceId, u64),
    names: u32,
    mapping: Option<(InstanceId, u64)>,
}

/// A finite box of blocks: a level, a clipboard for `VoxelWorld.copy` and `paste`, or the blocks of
/// a `VoxelTemplate` or a `VoxelObject`. As a world's `source`, it gives a world of its size. Its blocks have type numbers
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
    /// For each type number from 1 to 4,095, the name of the block that it stands for. 0 is air. A type
    /// called `<leave alone>` is air too, but no paste ever writes it.
    #[export]
    #[var(set)]
    block_names: Table,
    /// Turns a schematic's names in `block_names` into those of your blocks, whenever the volume is used.
    #[export]
    #[var(set)]
    pub(super) mapping: Option<Gd<VoxelBlockMapping>>,
    #[var(get = _get_data, set = _set_data, usage_flags = [STORAGE, INTERNAL])]
    _data: PhantomVar<PackedByteArray>,
    /// Its own names stay empty.
    volume: Volume,
    /// How often that has changed.
    changes: u64,
    skipped: Skipped,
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
            block(type_number, state)
                .and_then(|block| self.changing().set_block(to_cell(cell), block)),
        )
    }

    /// All its blocks, for up to 16,777,216 cells. That of a cell is at the index
    /// `x + (z + y * size.z) * size.x`, and is its type number plus 65536 times its state.
    #[func]
    fn get_blocks(&self) -> PackedInt32Array {
        reported(packed_blocks(&self.volume)).unwrap_or_default().into()
    }

    /// Replaces all its blocks with an array like that of `get_blocks`. On an error, nothing changes.
    #[func]
    fn set_blocks(&mut self, blocks: PackedInt32Array) -> Code {
        match (set_packed_blocks(self.changing(), blocks.as_slice()), &mut self.verdict) {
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
        code(to_area(area).and_then(|area| self.changing().fill(area, block(type_number, 0)?)))
    }

    /// One mesh of all its blocks as they look in `blocks`, or in the built-in set if that is null; or null. Its lowest
    /// corner is at the origin, with 1 for the edge of a cell, and it may be up to 256 cells long. It is in daylight
    /// unless a `VoxelLightReceiver` lights it.
    #[func]
    fn create_mesh(&self, blocks: Option<Gd<VoxelBlockSet>>) -> Option<Gd<ArrayMesh>> {
        reported(self.to_volume().and_then(|volume| object::mesh_of(&volume, blocks)))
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
        let Some(number) = reported(found) else {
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
        code(self.changing().resize(to_cell(value).0));
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_block_names(&mut self, value: Table) {
        self.block_names = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_mapping(&mut self, value: Option<Gd<VoxelBlockMapping>>) {
        self.mapping = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn _get_data(&self) -> PackedByteArray {
        self.volume.to_bytes().into()
    }

    #[func]
    fn _set_data(&mut self, value: PackedByteArray) {
        code(Volume::from_bytes(value.as_slice()).map(|volume| *self.changing() = volume));
    }
}

impl VoxelVolume {
    pub fn create(volume: Volume) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().replace(volume);
        resource
    }

    /// Takes its blocks and its names.
    pub fn replace(&mut self, mut volume: Volume) {
        self.block_names = Table::default();
        for (number, name) in std::mem::take(&mut volume.names) {
            self.block_names.set(i64::from(number), &StringName::from(&name));
        }
        *self.changing() = volume;
    }

    /// A snapshot, with the names that the mapping gives.
    pub fn to_volume(&self) -> Result<Volume> {
        let volume = self.with_own_names()?;
        match &self.mapping {
            Some(mapping) => Ok(mapping.bind().to_mapping()?.apply(volume)),
            None => Ok(volume),
        }
    }

    pub fn is_mapped(&self) -> bool {
        self.mapping.is_some()
    }

    pub fn revision(&self) -> Revision {
        Revision {
            blocks: (self.base().instance_id(), self.changes),
            names: self.block_names.hash_u32(),
            mapping: self.mapping.as_ref().map(|own| (own.instance_id(), own.bind().revision)),
        }
    }

    pub fn area(&self) -> voxel_core::Area {
        self.volume.area()
    }

    fn changing(&mut self) -> &mut Volume {
        self.changes += 1;
        &mut self.volume
    }

    fn with_own_names(&self) -> Result<Volume> {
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

fn reported<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| godot_error!("VoxelVolume: {error}")).ok()
}

fn code(result: Result<()>) -> Code {
    result
        .inspect_err(|error| godot_error!("VoxelVolume: {error}"))
        .map_or_else(|error| report::code(&error), |()| Code::OK)
}
