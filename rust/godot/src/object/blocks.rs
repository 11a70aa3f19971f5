//! Reading, changing and aiming at an object's blocks, with the methods that a world has.

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::Object as Blocks;
use voxel_core::limits::MAX_OBJECT_SIDE;
use voxel_core::{Block, Cell, Registry, Result, Volume};

use super::{VoxelObject, reported};
use crate::convert::{from_ivec, to_cell, to_dvec};
use crate::hit::{Ray, VoxelHit};
use crate::resources::VoxelVolume;
use crate::table::Table;
use crate::values::{checked_block, from_value, to_value, to_values};
use crate::{report, stored_value};

#[godot_api(secondary)]
impl VoxelObject {
    /// The id of the block type called `name`, or -1 if there is none. A type of the block set has the same id
    /// as in a world with that set.
    #[func]
    fn get_block_id(&mut self, name: StringName) -> i64 {
        let id = self.read(|blocks| Ok(blocks.registry().type_named(&name.to_string())));
        id.flatten().map_or(-1, i64::from)
    }

    /// The name of a block type. Empty, with a message, for an unknown id.
    #[func]
    fn get_block_name(&mut self, id: i64) -> StringName {
        self.read(|blocks| Ok(StringName::from(&blocks.registry().get_type(id)?.name)))
            .unwrap_or_default()
    }

    /// The id of the block at `cell`, which is air outside the volume.
    #[func]
    fn get_block(&mut self, cell: Vector3i) -> i64 {
        let cell = self.in_volume(cell);
        self.read(|blocks| Ok(blocks.registry().type_id(blocks.block(cell)))).map_or(-1, i64::from)
    }

    /// The state of the block at `cell`.
    #[func]
    fn get_block_state(&mut self, cell: Vector3i) -> i64 {
        let cell = self.in_volume(cell);
        self.read(|blocks| Ok(blocks.block(cell).state())).map_or(-1, i64::from)
    }

    /// Replaces the block at `cell`. The volume grows to hold it. The mesh and the shapes follow before the
    /// next physics step, or the end of the frame.
    #[func]
    fn set_block(&mut self, cell: Vector3i, id: i64, #[opt(default = 0)] state: i64) -> Code {
        code(self.put(cell, |registry, _| checked_block(registry, id, state)))
    }

    /// Puts a block in the `adjacent_cell` of a hit from this object's `raycast`, as `VoxelWorld.place_block` does.
    #[func]
    fn place_block(
        &mut self,
        hit: Option<Gd<VoxelHit>>,
        id: i64,
        look_direction: Vector3,
        #[opt(default = Table::empty())] properties: Table,
    ) -> Code {
        let aim = VoxelHit::aim(hit.as_ref(), (look_direction, self.global_grid()), &properties);
        code(aim.and_then(|(cell, aim)| {
            let values = to_values(&properties)?;
            self.put(
                cell,
                |registry, _| Ok(registry.placed(registry.block_with(id, &values)?, aim)),
            )
        }))
    }

    /// The value of one of the properties of the block at `cell`, or null.
    #[func]
    fn get_block_property(&mut self, cell: Vector3i, name: StringName) -> Variant {
        let (cell, name) = (self.in_volume(cell), name.to_string());
        let value = self.read(|blocks| {
            Ok(blocks
                .registry()
                .values_of(blocks.block(cell))
                .find(|own| own.0 == name)
                .map(|own| from_value(own.1)))
        });
        value.flatten().unwrap_or_default()
    }

    /// Gives one of the properties of the block at `cell` another of its values.
    #[func]
    fn set_block_property(&mut self, cell: Vector3i, name: StringName, value: Variant) -> Code {
        code(self.put(cell, |registry, old| {
            let values = registry.values_of(old).map(|(name, own)| (name.into(), own.clone()));
            let values: Vec<_> = values.chain([(name.to_string(), to_value(&value)?)]).collect();
            Ok(Block::new(
                registry.block_with(registry.type_id(old).into(), &values)?.id(),
                old.state(),
            ))
        }))
    }

    /// A copy of the data of the block at `cell`, or null.
    #[func]
    fn get_block_data(&mut self, cell: Vector3i) -> Variant {
        let cell = self.in_volume(cell);
        stored_value::decode(
            self.read(|blocks| Ok(blocks.volume().data(cell).cloned())).flatten().as_ref(),
        )
    }

    /// Attaches a copy of `value` to the block at `cell`, as `VoxelWorld.set_block_data` does.
    #[func]
    fn set_block_data(&mut self, cell: Vector3i, value: Variant) -> Code {
        let cell = self.in_volume(cell);
        code(self.edit(|volume, _| volume.set_data(cell, stored_value::encode(&value)?)))
    }

    /// The first of its blocks along a ray in global space, or null. The hit's cells and normal are the object's own.
    #[func]
    fn raycast(
        &mut self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f64,
        #[opt(default = 1)] mask: i64,
    ) -> Option<Gd<VoxelHit>> {
        let (ray, offset) =
            (Ray::new(origin, direction, self.global_grid()), to_cell(self.origin_cell).0);
        let hit = self.read(|blocks| {
            let ray = ray?;
            let hit = blocks.raycast(ray.in_cells, max_distance, mask as u32)?;
            Ok(hit.map(|(hit, corners)| {
                VoxelHit::new(blocks.registry(), hit, corners, &ray).moved(offset)
            }))
        });
        hit?.map(Gd::from_object)
    }

    /// The cell that holds a point in the node's space.
    #[func]
    fn local_to_map(&self, position: Vector3) -> Vector3i {
        from_ivec((to_dvec(position) / self.cell_size).floor().as_ivec3())
    }

    /// The middle of `cell`, in the node's space.
    #[func]
    fn map_to_local(&self, cell: Vector3i) -> Vector3 {
        (cell.to_vector3() + Vector3::splat(0.5)) * self.cell_size as f32
    }
}

impl VoxelObject {
    fn in_volume(&self, cell: Vector3i) -> Cell {
        Cell(to_cell(cell).0.saturating_sub(to_cell(self.origin_cell).0))
    }

    fn read<T>(&mut self, read: impl FnOnce(&mut Blocks) -> Result<T>) -> Option<T> {
        reported(self.current().and_then(|build| read(&mut build.blocks)))
    }

    /// `new` is given the block that is there.
    fn put(
        &mut self,
        cell: Vector3i,
        new: impl FnOnce(&Registry, Block) -> Result<Block>,
    ) -> Result<()> {
        let (cell, mut shift) = (self.in_volume(cell), Default::default());
        self.edit(|volume, blocks| {
            let block = new(blocks.registry(), blocks.block(cell))?;
            if block.id() == 0 && !volume.area().contains(cell) {
                return Ok(());
            }
            shift = volume.grow_to(cell, MAX_OBJECT_SIDE)?;
            volume.set_named(Cell(cell.0 + shift), block, blocks.registry())
        })?;
        self.origin_cell -= from_ivec(shift);
        Ok(())
    }

    fn edit(&mut self, change: impl FnOnce(&mut Volume, &Blocks) -> Result<()>) -> Result<()> {
        let build = self.current()?;
        let mut volume = build.blocks.volume().clone();
        change(&mut volume, &build.blocks)?;
        build.set_volume(volume.clone())?;
        let is_own = |own: &Gd<VoxelVolume>| {
            own.get_reference_count() == 1 && own.get_path().is_empty() && !own.bind().is_mapped()
        };
        let mut own = self.volume.take().filter(is_own).unwrap_or_default();
        own.bind_mut().replace(volume);
        self.progress.source.iter_mut().for_each(|source| source.1 = Some(own.bind().revision()));
        self.volume = Some(own);
        self.outdate();
        Ok(())
    }
}

fn code(result: Result<()>) -> Code {
    result
        .inspect_err(|error| godot_error!("VoxelObject: {error}"))
        .map_or_else(|error| report::code(&error), |()| Code::OK)
}
