//! Finds out whether the sun casts shadows on Compatibility.
//!
//! That renderer adds such a light to the picture in sRGB, which washes the colours out. A shader
//! cannot tell, so the world does, and the shader turns the light down.

use std::sync::mpsc::{Receiver, channel};

use godot::classes::{DirectionalLight3D, RenderingServer, World3D};
use godot::prelude::*;

pub struct Suns {
    known: Vec<Gd<DirectionalLight3D>>,
    added: Receiver<InstanceId>,
    connection: (Signal, Callable),
}

impl Suns {
    /// Nothing on the other renderers.
    pub fn watch(tree: &Gd<SceneTree>) -> Option<Self> {
        if RenderingServer::singleton().get_current_rendering_method() != "gl_compatibility" {
            return None;
        }
        let (sender, added) = channel();
        let on_added = Callable::from_sync_fn("note_sun", move |arguments| {
            if let Some(sun) =
                arguments.first().and_then(|node| node.try_to::<Gd<DirectionalLight3D>>().ok())
            {
                let _ = sender.send(sun.instance_id());
            }
        });
        // Bound for the reason that `Watcher` gives.
        let on_added = on_added.bind(vslice![0]);
        let node_added = Signal::from_object_signal(tree, "node_added");
        node_added.connect(&on_added);
        let found =
            tree.get_root()?.find_children_ex("*").type_("DirectionalLight3D").owned(false).done();
        let known = found.iter_shared().filter_map(|node| node.try_cast().ok()).collect();
        Some(Self { known, added, connection: (node_added, on_added) })
    }

    pub fn any_casts_shadows_in(&mut self, space: &Option<Gd<World3D>>) -> bool {
        self.known.retain(|sun| sun.is_instance_valid() && sun.is_inside_tree());
        self.known.extend(self.added.try_iter().filter_map(|id| Gd::try_from_instance_id(id).ok()));
        let mut shining =
            self.known.iter().filter(|sun| sun.is_inside_tree() && sun.is_visible_in_tree());
        shining.any(|sun| sun.has_shadow() && sun.get_world_3d() == *space)
    }
}

impl Drop for Suns {
    fn drop(&mut self) {
        let (signal, callable) = &self.connection;
        if signal.is_connected(callable) {
            signal.disconnect(callable);
        }
    }
}
