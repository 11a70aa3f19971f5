//! What a world is made of.

use std::sync::Arc;

use glam::{IVec3, ivec3};

use crate::base::coords::Area;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_COORDINATE, MAX_HEIGHT};
use crate::blocks::registry::Registry;
use crate::source::Source;
use crate::terrain::{AuthoredEdits, BoundSource, Edits, NameTable, Terrain};

/// The block types, the terrain and the extent of a world.
#[derive(Clone)]
#[non_exhaustive]
pub struct Content {
    /// The block types.
    pub blocks: Registry,
    /// The terrain before any edit.
    pub source: Arc<dyn Source>,
    /// What lies between the source and the player's edits.
    pub authored: AuthoredEdits,
    /// The source's seed.
    pub seed: i64,
    /// The cells that exist.
    pub bounds: Area,
}

impl Content {
    /// As far across as single-precision physics holds.
    pub const DEFAULT_BOUNDS: Area =
        Area::new(ivec3(-32_768, -64, -32_768), ivec3(32_768, 192, 32_768));

    /// Seed 0, within the default bounds.
    pub fn new(blocks: Registry, source: Arc<dyn Source>) -> Self {
        Self {
            blocks,
            source,
            authored: AuthoredEdits::default(),
            seed: 0,
            bounds: Self::DEFAULT_BOUNDS,
        }
    }

    /// Says why a world cannot have these bounds.
    pub fn check_bounds(bounds: Area) -> Result<()> {
        let limit = IVec3::splat(MAX_COORDINATE);
        let expected = if bounds.is_empty() {
            "greater at bounds_max than at bounds_min on every axis".to_owned()
        } else if !Area::new(-limit, limit).encloses(bounds) {
            format!("within {MAX_COORDINATE} cells of the origin")
        } else if bounds.max.y - bounds.min.y > MAX_HEIGHT {
            format!("at most {MAX_HEIGHT} cells high")
        } else {
            return Ok(());
        };
        Err(Error::invalid("the box of the bounds", bounds, expected))
    }

    /// Terrain for edits that use `names`. Its own layer of edits is empty.
    pub(super) fn terrain(&self, names: &NameTable) -> Result<Terrain> {
        Self::check_bounds(self.bounds)?;
        let mut registry = self.blocks.clone();
        let source = BoundSource::new(self.source.clone(), self.seed, &mut registry)?;
        let authored = self.authored.bound_to(&mut registry)?;
        let mut edits = Edits::default();
        edits.names = names.bound_to(&mut registry)?;
        Ok(Terrain::new(registry, source, authored, edits, self.bounds))
    }
}
