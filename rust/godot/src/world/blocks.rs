//! Reading and changing blocks and their data.

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::mirrored;
use voxel_core::{Block, Edit, Error, Result, Shape, World};

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::{to_area, to_cell, to_chunk};
use crate::resources::{VoxelBlock, VoxelVolume};
use crate::stored_value;
use crate::table::Table;
use crate::values::{checked_block, to_values};

#[godot_api(secondary)]
impl VoxelWorld {
    /// The id of the block type called `name`, or -1 if there is none. Ids last until `blocks`
    /// changes or another slot is opened: save names, not ids.
    #[func(gd_self)]
    fn get_block_id(this: Gd<Self>, name: StringName) -> i64 {
        let name = name.to_string();
        Handle::of(&this)
            .ask(|world| Ok(world.registry().type_named(&name)))
            .flatten()
            .map_or(-1, i64::from)
    }

    /// The name of a block type. Empty, with a message, for an unknown id.
    #[func(gd_self)]
    fn get_block_name(this: Gd<Self>, id: i64) -> StringName {
        Handle::of(&this)
            .ask(|world| Ok(StringName::from(&world.registry().get_type(id)?.name)))
            .unwrap_or_default()
    }

    /// The resource of a block type. Null for air, a placeholder or an unknown id.
    #[func(gd_self)]
    fn get_block_type(this: Gd<Self>, id: i64) -> Option<Gd<VoxelBlock>> {
        let (handle, index) = (Handle::of(&this), usize::try_from(id).ok()?.checked_sub(1)?);
        handle.report_error(
            handle.with_world(|_, host| Ok(host.resources.block_types.get(index).cloned())),
        )?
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
    /// Its properties get their defaults. Changing a block's type clears its data.
    #[func]
    #[cfg(false)]
    fn set_block(&mut self, cell: Vector3i, id: i64, #[opt(default = 0)] state: i64) -> Code {}

    /// Sets every cell of `area` that is within the bounds. It may touch up to 65,536 chunks. `properties`
    /// has any values other than the block's defaults.
    #[func(gd_self)]
    fn fill_box(
        this: Gd<Self>,
        area: Aabb,
        id: i64,
        #[opt(default = Table::empty())] properties: Table,
    ) -> Code {
        Handle::of(&this).fill(to_area(area).map(Shape::Box), id, &properties)
    }

    /// Sets every cell within the bounds that is at most `radius` cells from the cell `center`.
    #[func(gd_self)]
    fn fill_sphere(
        this: Gd<Self>,
        center: Vector3i,
        radius: f64,
        id: i64,
        #[opt(default = Table::empty())] properties: Table,
    ) -> Code {
        Handle::of(&this).fill(Ok(Shape::Sphere(to_cell(center), radius)), id, &properties)
    }

    /// The blocks, states and block data of `area`, of up to 16,777,216 cells; or null. Cells
    /// outside the bounds are air.
    #[func(gd_self)]
    fn copy(this: Gd<Self>, area: Aabb) -> Option<Gd<VoxelVolume>> {
        Handle::of(&this).ask(|world| world.copy(to_area(area)?)).map(VoxelVolume::create)
    }

    /// Writes `volume`, turned anticlockwise as seen from above, with its lowest corner at `origin`.
    /// Its blocks go by their names. With `skip_air`, its air leaves the world as it is. With `mirror`, it
    /// is mirrored across X before it is turned, and the values `left` and `right` of properties change places.
    #[func(gd_self)]
    fn paste(
        this: Gd<Self>,
        volume: Option<Gd<VoxelVolume>>,
        origin: Vector3i,
        #[opt(default = 0)] quarter_turns: i64,
        #[opt(default = true)] skip_air: bool,
        #[opt(default = false)] mirror: bool,
    ) -> Code {
        let handle = Handle::of(&this);
        let volume = volume
            .ok_or_else(|| Error::invalid("the volume", "null", "a VoxelVolume"))
            .and_then(|volume| volume.bind().to_volume())
            .and_then(|volume| match mirror {
                true => handle.with_world(|world, _| mirrored(&volume, world.registry())),
                false => Ok(volume),
            });
        let (origin, quarter_turns) = (to_cell(origin), quarter_turns.rem_euclid(4) as u8);
        let edit = volume.map(|volume| Edit::Paste {
            volume: volume.into(),
            origin,
            quarter_turns,
            skip_air,
        });
        handle.apply(edit)
    }

    /// A copy of the data of the block at `cell`, or null.
    #[func(gd_self)]
    fn get_block_data(this: Gd<Self>, cell: Vector3i) -> Variant {
        let data = Handle::of(&this).ask(|world| world.block_data(to_cell(cell)));
        stored_value::decode(data.flatten().as_ref())
    }

    /// Attaches a copy of `value` to the block at `cell`: anything without objects, up to 1 MiB.
    /// Null erases.
    #[func(gd_self)]
    fn set_block_data(this: Gd<Self>, cell: Vector3i, value: Variant) -> Code {
        Handle::of(&this)
            .apply(stored_value::encode(&value).map(|bytes| Edit::BlockData(to_cell(cell), bytes)))
    }

    /// A copy of the data of `chunk`, or null.
    #[func(gd_self)]
    fn get_chunk_data(this: Gd<Self>, chunk: Vector3i) -> Variant {
        let data = Handle::of(&this).ask(|world| world.chunk_data(to_chunk(chunk)));
        stored_value::decode(data.flatten().as_ref())
    }

    /// Attaches a copy of `value` to `chunk`: anything without objects, up to 1 MiB. Null erases.
    #[func(gd_self)]
    fn set_chunk_data(this: Gd<Self>, chunk: Vector3i, value: Variant) -> Code {
        Handle::of(&this).apply(
            stored_value::encode(&value).map(|bytes| Edit::ChunkData(to_chunk(chunk), bytes)),
        )
    }

    /// The message of the last failure of this world, or an empty string if it has had none.
    #[func(gd_self)]
    fn get_last_error(this: Gd<Self>) -> GString {
        let handle = Handle::of(&this);
        // The content may be at fault, and says so only when it is applied.
        if handle.outdated.any() && handle.may_touch_node() && handle.check_not_generating().is_ok()
        {
            let _ = handle.apply_content();
        }
        handle.last_error()
    }
}

impl Handle {
    #[inline]
    pub fn get_block(&self, cell: Vector3i) -> i64 {
        self.block(cell).map_or(-1, |(id, _)| id.into())
    }

    #[inline]
    pub fn get_block_state(&self, cell: Vector3i) -> i64 {
        self.block(cell).map_or(-1, |(_, state)| state.into())
    }

    #[inline]
    pub fn set_block(&self, cell: Vector3i, id: i64, state: i64) -> Code {
        self.report_code(self.with_world(|world, _| {
            let block = checked_block(world.registry(), id, state)?;
            world.apply(Edit::Set(to_cell(cell), block))
        }))
    }

    pub fn apply(&self, edit: Result<Edit>) -> Code {
        self.report_code(edit.and_then(|edit| {
            let may_bring_names = matches!(edit, Edit::Paste { .. } | Edit::ChunkEdits(..));
            self.with_world(|world, _| {
                world.apply(edit.clone())?;
                if may_bring_names {
                    world.report_placeholders();
                }
                Ok(())
            })
        }))
    }

    /// A cell outside the bounds gets no message, since asking is how a script finds out.
    #[inline]
    fn block(&self, cell: Vector3i) -> Option<(u16, u8)> {
        let cell = to_cell(cell);
        let id_and_state =
            |world: &World, block: Block| (world.registry().type_id(block), block.state());
        self.peek(|world| Some(id_and_state(world, world.block_at_hand(cell)?))).or_else(|| {
            self.ask(|world| Ok(world.block(cell).ok().map(|block| id_and_state(world, block))))?
        })
    }

    fn fill(&self, shape: Result<Shape>, id: i64, properties: &Table) -> Code {
        self.report_code(shape.and_then(|shape| {
            self.with_world(|world, _| {
                let block = world.registry().block_with(id, &to_values(properties)?)?;
                world.apply(Edit::Fill(shape, block))
            })
        }))
    }
}
