//! The player's edits: a sparse layer over the source, paged in from a slot by region.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{AuthoredEdits, NameTable, Region};
use crate::base::coords::{ColumnPos, RegionPos};
use crate::base::error::{Error, Result};
use crate::blocks::chunk::Chunk;
use crate::save::{Archive, RegionRef};

/// Reading this many regions between two trims empties the saved ones out of memory.
const MAX_LOADS_BETWEEN_TRIMS: usize = 256;

/// A snapshot of a region's edits, with the world's id for each id that they use.
pub(crate) type RegionEdits = (Arc<Region>, Arc<[u16]>);

pub(crate) type RegionSnapshot = Vec<(RegionPos, Arc<Region>)>;

#[derive(Default)]
pub(crate) struct Edits {
    pub names: NameTable,
    loaded: FxHashMap<RegionPos, Loaded>,
    /// The open slot's regions.
    pub archive: Option<Archive>,
    loads_since_trim: usize,
}

#[derive(Default)]
struct Loaded {
    region: Arc<Region>,
    unsaved: bool,
}

impl Edits {
    pub fn stored(names: NameTable, archive: Archive) -> Self {
        Self { names, archive: Some(archive), ..Self::default() }
    }

    /// The region's edits, unless it has none or they are lost.
    #[inline]
    pub fn region(&mut self, at: RegionPos) -> Option<&Region> {
        self.page_in(at).ok()?;
        self.loaded.get(&at).map(|loaded| loaded.region.as_ref())
    }

    /// A snapshot of the region, unless it is not in memory and has fewer than `least` edits.
    pub fn layer(&mut self, at: RegionPos, least: u64) -> Option<RegionEdits> {
        if self.archive.as_ref().is_some_and(|archive| archive.edited_cells(at) >= least) {
            self.page_in(at).ok()?;
        }
        Some((self.loaded.get(&at)?.region.clone(), self.names.runtime_ids().into()))
    }

    /// The region, for a change that the next save will include.
    #[inline]
    pub fn region_mut(&mut self, at: RegionPos) -> Result<&mut Region> {
        self.page_in(at)?;
        let loaded = self.loaded.entry(at).or_default();
        loaded.unsaved = true;
        Ok(Arc::make_mut(&mut loaded.region))
    }

    /// Brings a saved region into memory. Fails if it is lost.
    #[inline]
    pub fn page_in(&mut self, at: RegionPos) -> Result<()> {
        let Some(archive) = &mut self.archive else { return Ok(()) };
        if self.loaded.contains_key(&at) || !archive.contains(at) {
            return Ok(());
        }
        let region = archive
            .load(at, self.names.names().len())
            .ok_or_else(|| Error::ReadOnlyRegion(at.to_string()))?;
        self.loads_since_trim += 1;
        if self.loads_since_trim > MAX_LOADS_BETWEEN_TRIMS {
            self.trim(|_| false);
        }
        self.loaded.insert(at, Loaded { region: Arc::new(region), unsaved: false });
        Ok(())
    }

    /// Writes the edits over `chunks`, which stand in `column` from `first_layer` up.
    pub fn apply(&mut self, column: ColumnPos, first_layer: i32, chunks: &mut [Chunk]) {
        if self.region(column.region()).is_none() {
            return;
        }
        let region = &self.loaded[&column.region()].region;
        apply_region(region, &self.names, column, first_layer, chunks);
    }

    /// All the edits in memory, which with no slot is all there are.
    pub fn snapshot(&self) -> AuthoredEdits {
        let regions = self.loaded.iter().map(|(&at, loaded)| (at, loaded.region.clone()));
        AuthoredEdits { names: self.names.clone(), regions: Arc::new(regions.collect()) }
    }

    /// `snapshot` is bound to the world's registry.
    pub fn from_snapshot(snapshot: AuthoredEdits) -> Self {
        let regions = snapshot.regions.iter();
        let loaded =
            regions.map(|(&at, region)| (at, Loaded { region: region.clone(), unsaved: true }));
        Self { loaded: loaded.collect(), names: snapshot.names, ..Self::default() }
    }

    /// Forgets the saved regions that `keep` does not want.
    pub fn trim(&mut self, keep: impl Fn(RegionPos) -> bool) {
        self.loads_since_trim = 0;
        self.loaded.retain(|&at, loaded| loaded.unsaved || keep(at));
    }

    pub fn has_unsaved(&self) -> bool {
        self.loaded.values().any(|loaded| loaded.unsaved)
    }

    pub fn unsaved(&self) -> RegionSnapshot {
        let unsaved = self.loaded.iter().filter(|(_, loaded)| loaded.unsaved);
        unsaved.map(|(&at, loaded)| (at, loaded.region.clone())).collect()
    }

    /// Notes that `snapshot` is now on disk as `written`.
    pub fn mark_saved(&mut self, snapshot: &RegionSnapshot, written: Vec<RegionRef>) {
        for (at, region) in snapshot {
            if let Some(loaded) = self.loaded.get_mut(at) {
                // An edit since the snapshot would have copied the region.
                loaded.unsaved = !Arc::ptr_eq(&loaded.region, region);
            }
        }
        if let Some(archive) = &mut self.archive {
            archive.extend(written);
        }
    }

    pub fn edited_cells(&self) -> u64 {
        let stored = self.archive.iter().flat_map(Archive::regions);
        let on_disk = stored.filter(|stored| !self.loaded.contains_key(&stored.at));
        let in_memory = self.loaded.values().map(|loaded| loaded.region.edited_cells());
        on_disk.map(|stored| stored.edited_cells).chain(in_memory).fold(0, u64::saturating_add)
    }

    pub fn heap_bytes(&self) -> usize {
        self.loaded.values().map(|loaded| loaded.region.heap_bytes()).sum()
    }
}

pub(super) fn apply_region(
    region: &Region,
    names: &NameTable,
    column: ColumnPos,
    first_layer: i32,
    chunks: &mut [Chunk],
) {
    for (layer, chunk) in (first_layer..).zip(chunks) {
        if let Some(edits) = region.blocks(column.chunk(layer)) {
            edits.apply(chunk, names.runtime_ids());
        }
    }
}
