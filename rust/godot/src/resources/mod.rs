//! The resources that describe a world's content.

mod block;
mod block_set;
mod heightmap;
mod landscape;

use std::sync::Arc;

use godot::prelude::*;
use voxel_core::{Error, Landscape, Result, Source};

pub use block::VoxelBlock;
pub use block_set::VoxelBlockSet;
use heightmap::VoxelHeightmap;
use landscape::VoxelLandscape;

/// The classes that can be a world's source.
pub const SOURCE_CLASSES: &str = "VoxelLandscape,VoxelHeightmap";

/// A copy of the resource's settings that workers can use. With no resource, the default landscape.
pub fn to_source(resource: Option<&Gd<Resource>>) -> Result<Arc<dyn Source>> {
    let Some(resource) = resource else { return Ok(Arc::new(Landscape::default())) };
    if let Ok(landscape) = resource.clone().try_cast::<VoxelLandscape>() {
        return Ok(Arc::new(landscape.bind().to_source()));
    }
    if let Ok(heightmap) = resource.clone().try_cast::<VoxelHeightmap>() {
        return Ok(Arc::new(heightmap.bind().to_source()?));
    }
    Err(Error::invalid(
        "source",
        format_args!("a {}", resource.get_class()),
        format_args!("one of {SOURCE_CLASSES}"),
    ))
}
