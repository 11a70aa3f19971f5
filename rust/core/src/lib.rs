//! A blocky world that can be changed anywhere: seeded, streamed, meshed and saved.
//!
//! ```
//! use std::sync::Arc;
//! use voxel_core::{Block, BlockType, Cell, Content, Edit, Heightmap, Registry, World};
//! use voxel_core::glam::dvec3;
//!
//! let blocks = Registry::new([BlockType::new("stone")])?;
//! let ground = Arc::new(Heightmap::flat(10, "stone"));
//! let mut world = World::new(Content::new(blocks, ground), 1)?;
//!
//! world.apply(Edit::Set(Cell::new(0, 9, 0), Block::AIR))?;
//! let hit = world.raycast(dvec3(0.5, 20.0, 0.5), dvec3(0.0, -1.0, 0.0), 64.0, 1)?;
//! assert_eq!(hit.map(|hit| hit.cell), Some(Cell::new(0, 8, 0)));
//! # Ok::<(), voxel_core::Error>(())
//! ```
//!
//! To show a world, give it [`Observer`]s and call [`World::update`] once a frame with a
//! [`Stage`].

mod base;
mod blocks;
mod light;
mod mesh;
mod net;
mod query;
mod save;
mod sim;
mod source;
mod stream;
mod terrain;
#[cfg(test)]
mod testing;
mod view;
mod volume;
mod world;

pub use glam;

pub use base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE, VOLUME};
pub use base::error::{Error, Result};
pub use base::save_error::SaveError;
pub use base::{Bytes, limits};
pub use blocks::appearance::Appearance;
pub use blocks::block::Block;
pub use blocks::block_type::{BlockType, CustomMaterial, Transparency};
pub use blocks::chunk::Chunk;
pub use blocks::form::{Form, Model, ModelVertex};
pub use blocks::material::Material;
pub use blocks::registry::Registry;
pub use light::Channel;
pub use mesh::{Detail, Mesh, Surface, Vertex};
pub use query::{Hit, Motion, Path, Walker};
pub use save::{SaveFolder, SaveInfo, SaveKind, SaveNotice, SlotInfo};
pub use source::landscape::{Biome, Landscape, Ore, Placement, Structure, Template};
pub use source::{Generator, Heightmap, PlacedStructure, Skyline, Source, SourceRecord, Tile};
pub use stream::{Observer, Settings};
pub use terrain::{AuthoredEdits, Edit, Shape};
pub use view::{Notice, Showing, Stage, Sweep};
pub use volume::{Volume, vwr};
#[cfg(feature = "benchmarks")]
#[doc(hidden)]
pub use world::benchmarks;
pub use world::{Content, Stats, World};

/// What only the Godot classes need. It is no part of the public interface, and may change in any release.
#[doc(hidden)]
pub mod backend {
    pub use crate::base::workers::stop_workers;
    pub use crate::blocks::appearance::texture_tangent;
    pub use crate::blocks::behaviour::{Behaviour, Flow, Support};
    pub use crate::blocks::block_type::Traits;
    pub use crate::blocks::form::Boxes;
    pub use crate::blocks::orientation::Orientation;
    pub use crate::blocks::properties::{Properties, Value};
    pub use crate::blocks::registry::{Aim, Family, appearances_of};
    pub use crate::light::LightSample;
    pub use crate::mesh::{Extra, lone_block};
    pub use crate::net::{NetEvent, Output, PeerId, Request, Rules, SERVER, extent_of};
    pub use crate::query::{Island, Map};
    pub use crate::sim::Happening;
    pub use crate::source::landscape::{
        CurvePoint, Fractal, Habitat, Lava, Niches, Noise, NoiseMode, NoiseShape, NoiseSource, Warp,
    };
    pub use crate::view::{BatchPos, BatchStage, FallStage, LooseBlock, MeshId, Sheet, Tier};
    pub use crate::volume::{
        BUILT_IN_RULES, Mapping, SCHEMATIC_ENDINGS, Skipped, VoxNumbers, mirrored, packed_blocks,
        read_volume, set_packed_blocks, volume_data,
    };
    pub use crate::world::hosted::{
        ContentPart, ContentUpdate, Errand, Events, HostedWorld, Message, NewSource, Owner,
        SaveRequest, SlotPreview, adjacent_cell,
    };
    pub use crate::world::object::{Bulk, Kit, LeftOver, Object, ObjectBox, PlainMesh, Stamped};
}
