//! The default source.

use godot::prelude::*;
use voxel_core::{Landscape, Result};

/// A source of seeded hills, and what a `VoxelWorld` uses when it has no source.
///
/// It is made of the blocks `grass`, `dirt`, `sand` and `stone`. A slot keeps the settings that it
/// was made with.
///
/// ```gdscript
/// var landscape := VoxelLandscape.new()
/// landscape.hill_height = 60.0
/// world.source = landscape
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelLandscape {
    /// About how far the hills rise.
    #[export(range = (0.0, 1024.0, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    hill_height: PhantomVar<f64>,
    /// About how far apart the hills lie.
    #[export(range = (8.0, 4096.0, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    hill_width: PhantomVar<f64>,
    landscape: Landscape,
    base: Base<Resource>,
}

#[godot_api]
impl VoxelLandscape {
    #[func]
    fn get_hill_height(&self) -> f64 {
        self.landscape.hill_height()
    }

    #[func]
    fn set_hill_height(&mut self, value: f64) {
        self.replace(Landscape::new(value, self.get_hill_width()));
    }

    #[func]
    fn get_hill_width(&self) -> f64 {
        self.landscape.hill_width()
    }

    #[func]
    fn set_hill_width(&mut self, value: f64) {
        self.replace(Landscape::new(self.get_hill_height(), value));
    }
}

impl VoxelLandscape {
    pub fn to_source(&self) -> Landscape {
        self.landscape.clone()
    }

    fn replace(&mut self, landscape: Result<Landscape>) {
        match landscape {
            Ok(landscape) => self.landscape = landscape,
            Err(error) => return godot_error!("VoxelLandscape: {error}"),
        }
        self.base_mut().emit_changed();
    }
}
