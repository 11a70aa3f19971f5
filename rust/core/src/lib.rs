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

#[cfg(feature = "benchmarks")]
#[doc(hidden)]
pub mod benchmarks;
mod block;
mod chunk;
mod coords;
mod cursor;
mod edit;
mod edits;
mod error;
mod footing;
mod form;
mod hash;
mod horizon;
mod light;
pub mod limits;
mod mask;
mod mesh;
mod motion;
mod notice;
mod packed;
mod path;
mod ray;
mod registry;
mod save;
mod settings;
mod sieve;
mod source;
mod stream;
mod terrain;
#[cfg(test)]
mod testing;
mod volume;
pub mod vwr;
mod world;

pub use glam;

pub use block::Block;
pub use chunk::Chunk;
pub use coords::{Area, Cell, ChunkPos, ColumnPos, EDGE, VOLUME};
pub use edit::{Bytes, Edit, Shape};
pub use edits::AuthoredEdits;
pub use error::{Error, Result};
pub use footing::Walker;
pub use form::{Form, Model, ModelVertex};
pub use light::Channel;
pub use mesh::{Detail, Material, Mesh, Surface, Vertex};
pub use motion::Motion;
pub use notice::{Notice, SaveNotice};
pub use path::Path;
pub use ray::Hit;
pub use registry::{Appearance, BlockType, CustomMaterial, Registry, Transparency};
pub use save::{SaveError, SaveFolder, SaveInfo, SaveKind, SlotInfo};
pub use settings::Settings;
pub use source::landscape::{Biome, Landscape, Ore, Placement, Structure, Template};
pub use source::{Generator, Heightmap, PlacedStructure, Skyline, Source, SourceRecord, Tile};
pub use stream::{Observer, Showing, Stage, Sweep};
pub use volume::Volume;
pub use world::{Content, Stats, World};
