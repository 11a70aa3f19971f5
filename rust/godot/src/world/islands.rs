//! Blocks that leave the world as objects, and come back.

use godot::builtin::AnyArray;
use godot::prelude::*;
use voxel_core::backend::{LeftOver, Stamped};
use voxel_core::{Error, Registry};

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::{from_area, from_ivec, to_affine, to_area, to_cell};
use crate::object::VoxelObject;
use crate::resources::VoxelVolume;
use crate::stored_value;
use crate::values::properties_of;

#[godot_api(secondary)]
impl VoxelWorld {
    /// The groups of blocks in `area` that nothing holds up, each as a dictionary with its `cells` and their `area`.
    /// Blocks with collision hold those that they share a face with, and any such block outside `area` holds.
    /// Plants and torches go with what they stand on. `area` may be up to 256 cells long.
    #[func(gd_self)]
    fn find_islands(this: Gd<Self>, area: Aabb) -> Array<VarDictionary> {
        let islands = Handle::of(&this).ask(|world| world.find_islands(to_area(area)?));
        let described = islands.into_iter().flatten().map(|island| {
            let cells: Array<Vector3i> =
                island.cells.iter().map(|cell| from_ivec(cell.0)).collect();
            vdict! { "cells" => &cells, "area" => from_area(island.area) }
        });
        described.collect()
    }

    /// Takes the blocks of `cells` out of the world, with their data, and returns them; or null. The volume's
    /// lowest corner is that of the smallest area around the cells, which may be up to 256 long.
    #[func(gd_self)]
    fn lift_cells(this: Gd<Self>, cells: AnyArray) -> Option<Gd<VoxelVolume>> {
        let (handle, cells) = (Handle::of(&this), cells.iter_shared());
        let cells = cells.map(|cell| {
            cell.try_to()
                .map(to_cell)
                .map_err(|_| Error::invalid("one of the cells", &cell, "a Vector3i"))
        });
        let cells = handle.report_error(cells.collect::<Result<Vec<_>, _>>())?;
        handle.ask(|world| world.lift(&cells)).map(VoxelVolume::create)
    }

    /// Writes an object's blocks and their data into the world, at the nearest place and turn that fit the grid.
    /// They replace only air, liquids and what washes away. The object itself stays.
    ///
    /// It returns their `area`, and as `left_over` the `cell`, `id`, `state`, `properties` and `data` of each
    /// block that found no room. On an error it is empty, and nothing changes.
    #[func(gd_self)]
    fn stamp_object(this: Gd<Self>, object: Option<Gd<VoxelObject>>) -> VarDictionary {
        let handle = Handle::of(&this);
        let object = object.ok_or_else(|| Error::invalid("the object", "null", "a VoxelObject"));
        let stamped =
            object.and_then(|object| object.bind().placed_volume()).and_then(|(volume, grid)| {
                handle.with_world(|world, host| {
                    let stamped = world
                        .stamp(&volume, to_affine(handle.grid(host)).inverse() * to_affine(grid))?;
                    world.report_placeholders();
                    Ok((stamped, world.shared_registry().clone()))
                })
            });
        let Some((Stamped { area, left_over }, registry)) = handle.report_error(stamped) else {
            return VarDictionary::new();
        };
        let left_over: Array<_> = left_over.iter().map(|own| describe(own, &registry)).collect();
        vdict! { "area" => from_area(area), "left_over" => &left_over }
    }
}

fn describe(LeftOver { cell, block, data }: &LeftOver, registry: &Registry) -> VarDictionary {
    vdict! {
        "cell" => from_ivec(cell.0),
        "id" => registry.type_id(*block),
        "state" => block.state(),
        "properties" => &properties_of(*block, registry),
        "data" => &stored_value::decode(data.as_ref()),
    }
}
