//! Blocks' properties, and which way they stand.

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::Aim;
use voxel_core::glam::Vec3;
use voxel_core::{Edit, Error, Result};

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::to_cell;
use crate::hit::VoxelHit;
use crate::table::Table;
use crate::values::{from_value, properties_of, to_value, to_values};

#[godot_api(secondary)]
impl VoxelWorld {
    /// The value of one of the properties of the block at `cell`; names come as `StringName`. It is null if
    /// the block has no such property, and outside the bounds.
    #[func(gd_self)]
    fn get_block_property(this: Gd<Self>, cell: Vector3i, name: StringName) -> Variant {
        let name = name.to_string();
        let value = Handle::of(&this).ask(|world| {
            let block = world.block(to_cell(cell)).unwrap_or_default();
            Ok(world
                .registry()
                .values_of(block)
                .find(|own| own.0 == name)
                .map(|own| from_value(own.1)))
        });
        value.flatten().unwrap_or_default()
    }

    /// Each property of the block at `cell`, with its value.
    #[func(gd_self)]
    fn get_block_properties(this: Gd<Self>, cell: Vector3i) -> VarDictionary {
        let values = Handle::of(&this).ask(|world| {
            let block = world.block(to_cell(cell)).unwrap_or_default();
            Ok(properties_of(block, world.registry()))
        });
        values.unwrap_or_default()
    }

    /// Gives one of the properties of the block at `cell` another of its values. The block keeps its id, its
    /// state and its data. An unknown property or value changes nothing.
    #[func(gd_self)]
    fn set_block_property(
        this: Gd<Self>,
        cell: Vector3i,
        name: StringName,
        value: Variant,
    ) -> Code {
        let (handle, name) = (Handle::of(&this), name.to_string());
        let set =
            |value| handle.with_world(|world, _| world.set_value(to_cell(cell), &name, &value));
        handle.report_code(to_value(&value).and_then(set))
    }

    /// Puts a block in the hit's `adjacent_cell`, turned as its `orientation` says for a player who looks along
    /// `look_direction`, in global space. Slabs and stairs hang from ceilings, and from the upper half of a wall.
    /// `properties` has any values other than the defaults, and may insist on a `pose`.
    #[func(gd_self)]
    fn place_block(
        this: Gd<Self>,
        hit: Option<Gd<VoxelHit>>,
        id: i64,
        look_direction: Vector3,
        #[opt(default = Table::empty())] properties: Table,
    ) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(handle.with_world(|world, host| {
            let (cell, aim) =
                VoxelHit::aim(hit.as_ref(), (look_direction, handle.grid(host)), &properties)?;
            let registry = world.registry();
            let block = registry.placed(registry.block_with(id, &to_values(&properties)?)?, aim);
            world.apply(Edit::Set(to_cell(cell), block))
        }))
    }

    // For the editor's tools: the `state` and any `pose` that `place_block` would give. `look` is along the grid.
    #[func(gd_self)]
    fn _plan_block(
        this: Gd<Self>,
        id: i64,
        normal: Vector3i,
        look: Vector3,
        is_high: bool,
    ) -> VarDictionary {
        let planned = Handle::of(&this).ask(|world| {
            let (registry, mut planned) = (world.registry(), VarDictionary::new());
            let aim = Aim {
                normal: to_cell(normal).0,
                look: finite("look", look)?,
                is_high,
                keeps_pose: false,
            };
            let block = registry.placed(registry.block_with(id, &[])?, aim);
            planned.set(&StringName::from("state"), block.state());
            if let Some((name, pose)) = registry.values_of(block).find(|own| own.0 == "pose") {
                planned.set(&StringName::from(name), &from_value(pose));
            }
            Ok(planned)
        });
        planned.unwrap_or_default()
    }

    /// How the block at `cell` is turned and tilted within the grid. Its front is toward -Z of this.
    #[func(gd_self)]
    fn get_block_basis(this: Gd<Self>, cell: Vector3i) -> Basis {
        let rotation = Handle::of(&this).ask(|world| {
            let block = world.block(to_cell(cell)).unwrap_or_default();
            Ok(world.registry().rotation(block))
        });
        let [x, y, z] = rotation.unwrap_or_default().to_cols_array_2d().map(Vector3::from_array);
        Basis::from_cols(x, y, z)
    }

    /// Turns and tilts the block at `cell` as near to `basis` as its `orientation` allows.
    #[func(gd_self)]
    fn set_block_basis(this: Gd<Self>, cell: Vector3i, basis: Basis) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(handle.with_world(|world, _| {
            let (top, back) =
                (finite("the basis's y", basis.col_b())?, finite("the basis's z", basis.col_c())?);
            world.set_rotation(to_cell(cell), top, -back)
        }))
    }
}

fn finite(what: &'static str, vector: Vector3) -> Result<Vec3> {
    if vector.is_finite() {
        Ok(vector.to_array().into())
    } else {
        Err(Error::invalid(what, vector, "finite"))
    }
}
