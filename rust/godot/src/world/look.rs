//! The uniforms of the world's materials, and its look for things that are not terrain.

use godot::classes::Mesh;
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::Result;
use voxel_core::backend::{Value, lone_block};

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::{to_affine, to_dvec};
use crate::look::Falling;
use crate::table::Table;
use crate::values::to_values;

#[godot_api(secondary)]
impl VoxelWorld {
    /// Sets a uniform in this world's built-in materials, in its horizon, and in the blocks' own materials
    /// that include `blocks.gdshaderinc`. Nothing is rebuilt, and other worlds keep their values. Null gives
    /// each material its own value back. It is not stored in the scene.
    #[func(gd_self)]
    fn set_shader_parameter(this: Gd<Self>, name: StringName, value: Variant) -> Code {
        let handle = Handle::of(&this);
        let set = handle
            .lock(|_, host| host.stage.meshes.materials.set_parameter(name.to_string(), value));
        handle.report_code(set.flatten())
    }

    /// The light at a point in global space, as a colour to multiply a creature's or an item's by: white under the
    /// sky at full `daylight`, black in an unlit cave, and red beside a red lamp. Where the world is not yet
    /// lit, it is the sky's. `VoxelLightReceiver` applies it for you.
    #[func(gd_self)]
    fn sample_light(this: Gd<Self>, position: Vector3) -> Color {
        Self::light_at(&this, position).map_or(Color::WHITE, Falling::color)
    }

    /// A mesh of one block, for a held or dropped item; or null. It is centred on the origin, with 1 for the edge
    /// of a cell, and has this world's materials. It is in daylight unless a `VoxelLightReceiver` lights it.
    /// `properties` has any values other than the defaults.
    #[func(gd_self)]
    fn create_block_mesh(
        this: Gd<Self>,
        id: i64,
        #[opt(default = Table::empty())] properties: Table,
    ) -> Option<Gd<Mesh>> {
        let handle = Handle::of(&this);
        let made = to_values(&properties).and_then(|values| {
            handle.on_main_thread("a block's mesh", move |handle| handle.block_mesh(id, &values))?
        });
        handle.report_error(made).map(|NewMesh(mesh)| mesh)
    }
}

struct NewMesh(Gd<Mesh>);

// SAFETY: it is the only reference to the mesh, and Godot counts those to its materials atomically.
unsafe impl Send for NewMesh {}

impl Handle {
    /// For the main thread. Godot has any other wait for that one, which may be waiting for the world.
    fn block_mesh(&self, id: i64, values: &[(String, Value)]) -> Result<NewMesh> {
        self.with_world(|world, host| {
            let block = world.registry().block_with(id, values)?;
            let meshes = &mut host.stage.meshes;
            meshes.materials.set_registry(world.shared_registry());
            meshes.materials.prepare_for(&world.settings());
            Ok(NewMesh(meshes.whole(&lone_block(world.registry(), block)).upcast()))
        })
    }
}

impl VoxelWorld {
    pub fn light_at(this: &Gd<Self>, position: Vector3) -> Option<Falling> {
        let handle = Handle::of(this);
        handle.report_error(handle.with_world(|world, host| {
            let point = to_affine(handle.grid(host)).inverse().transform_point3(to_dvec(position));
            Ok(Falling {
                levels: world.sample_light(point)?,
                daylight: host.properties.daylight as f32,
                plain: host.stage.meshes.materials.block_light_color(),
            })
        }))
    }
}
