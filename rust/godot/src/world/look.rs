//! Changing the uniforms of the world's materials.

use godot::global::Error as Code;
use godot::prelude::*;

use super::VoxelWorld;
use super::handle::Handle;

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
}
