//! Reading and changing blocks and their data.

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::{Block, Edit, Error, Result, Shape, World};

use super::VoxelWorld;
use crate::convert::{to_area, to_cell, to_chunk};
use crate::resources::{VoxelBlock, VoxelVolume};
use crate::stored_value;

#[godot_api(secondary)]
impl VoxelWorld {
    /// The id of the block type called `name`, or -1 if there is none. Ids last until `blocks`
    /// changes or another slot is opened: save names, not ids.
    #[func]
    fn get_block_id(&mut self, name: StringName) -> i64 {
        self.world().registry().id(&name.to_string()).map_or(-1, i64::from)
    }

    /// The name of a block type. Empty, with a message, for an unknown id.
    #[func]
    fn get_block_name(&mut self, id: i64) -> StringName {
        let name =
            self.world().registry().get(id).map(|block_type| StringName::from(&block_type.name));
        self.ok(name).unwrap_or_default()
    }

    /// The resource of a block type. Null for air, a placeholder or an unknown id.
    #[func]
    fn get_block_type(&mut self, id: i64) -> Option<Gd<VoxelBlock>> {
        let index = usize::try_from(id).ok()?.checked_sub(1)?;
        self.runtime().block_types.get(index).cloned()
    }

    // The next three give the editor its help text. `hot_methods.rs` has the methods themselves.

    /// The id of the block at `cell`, or -1 outside the bounds.
    #[func]
    #[cfg(false)]
    fn get_block(&mut self, cell: Vector3i) -> i64 {}

    /// The state of the block at `cell`, from 0 to 15, or -1 outside the bounds.
    #[func]
    #[cfg(false)]
    fn get_block_state(&mut self, cell: Vector3i) -> i64 {}

    /// Replaces the block at `cell`. `state` is from 0 to 15: its two low bits turn the block
    /// anticlockwise in quarters, bit 2 turns a slab or stairs upside down, and the rest is the game's.
    /// Changing a block's type clears
    /// its data.
    #[func]
    #[cfg(false)]
    fn set_block(&mut self, cell: Vector3i, id: i64, #[opt(default = 0)] state: i64) -> Code {}

    /// Sets every cell of `area` that is within the bounds. It may touch up to 65,536 chunks.
    #[func]
    fn fill_box(&mut self, area: Aabb, id: i64) -> Code {
        self.fill(to_area(area).map(Shape::Box), id)
    }

    /// Sets every cell within the bounds that is at most `radius` cells from the cell `center`.
    #[func]
    fn fill_sphere(&mut self, center: Vector3i, radius: f64, id: i64) -> Code {
        self.fill(Ok(Shape::Sphere(to_cell(center), radius)), id)
    }

    /// The blocks, states and block data of `area`, of up to 16,777,216 cells; or null. Cells
    /// outside the bounds are air.
    #[func]
    fn copy(&mut self, area: Aabb) -> Option<Gd<VoxelVolume>> {
        let volume =
            to_area(area).and_then(|area| self.generating(|runtime| runtime.world.copy(area)));
        self.ok(volume).map(VoxelVolume::create)
    }

    /// Writes `volume`, turned anticlockwise as seen from above, with its lowest corner at `origin`.
    /// Its blocks go by their names. With `skip_air`, its air leaves the world as it is.
    #[func]
    fn paste(
        &mut self,
        volume: Option<Gd<VoxelVolume>>,
        origin: Vector3i,
        #[opt(default = 0)] quarter_turns: i64,
        #[opt(default = true)] skip_air: bool,
    ) -> Code {
        let volume = volume
            .ok_or_else(|| Error::invalid("the volume", "null", "a VoxelVolume"))
            .and_then(|volume| volume.bind().to_volume());
        let (origin, quarter_turns) = (to_cell(origin), quarter_turns.rem_euclid(4) as u8);
        let code = self.apply(volume.map(|volume| Edit::Paste {
            volume: volume.into(),
            origin,
            quarter_turns,
            skip_air,
        }));
        self.follow_registry();
        code
    }

    /// A copy of the data of the block at `cell`, or null.
    #[func]
    fn get_block_data(&mut self, cell: Vector3i) -> Variant {
        let data = self.world().block_data(to_cell(cell));
        stored_value::decode(self.ok(data).flatten().as_ref())
    }

    /// Attaches a copy of `value` to the block at `cell`: anything without objects, up to 1 MiB.
    /// Null erases.
    #[func]
    fn set_block_data(&mut self, cell: Vector3i, value: Variant) -> Code {
        self.apply(stored_value::encode(&value).map(|bytes| Edit::BlockData(to_cell(cell), bytes)))
    }

    /// A copy of the data of `chunk`, or null.
    #[func]
    fn get_chunk_data(&mut self, chunk: Vector3i) -> Variant {
        let data = self.world().chunk_data(to_chunk(chunk));
        stored_value::decode(self.ok(data).flatten().as_ref())
    }

    /// Attaches a copy of `value` to `chunk`: anything without objects, up to 1 MiB. Null erases.
    #[func]
    fn set_chunk_data(&mut self, chunk: Vector3i, value: Variant) -> Code {
        self.apply(
            stored_value::encode(&value).map(|bytes| Edit::ChunkData(to_chunk(chunk), bytes)),
        )
    }

    /// The message of the last failure of this world, or an empty string if it has had none.
    #[func]
    fn get_last_error(&mut self) -> GString {
        self.apply_properties();
        GString::from(&self.last_error)
    }
}

impl VoxelWorld {
    fn fill(&mut self, shape: Result<Shape>, id: i64) -> Code {
        let edit =
            shape.and_then(|shape| Ok(Edit::Fill(shape, checked_block(self.world(), id, 0)?)));
        self.apply(edit)
    }

    #[inline]
    fn apply(&mut self, edit: Result<Edit>) -> Code {
        let result = edit.and_then(|edit| self.generating(|runtime| runtime.world.apply(edit)));
        self.code(result)
    }
}

#[inline]
pub fn checked_block(world: &World, id: i64, state: i64) -> Result<Block> {
    world.registry().get(id)?;
    Ok(Block::new(id as u16, Error::check_range("the state", state, 0..=15)? as u8))
}
