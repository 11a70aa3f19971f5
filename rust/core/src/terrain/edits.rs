//! The player's edits: a sparse layer over the source, paged in from a slot by region.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Agenda, AuthoredEdits, NameTable, Region};
use crate::base::column_set::ColumnSet;
use crate::base::coords::{ChunkPos, ColumnPos, RegionPos};
use crate::base::error::{Error, Result};

/// Reading this many regions between two trims empties the saved ones out of memory.
const MAX_LOADS_BETWEEN_TRIMS: usize = 256;

/// A snapshot of a region's edits, with the world's id for each id that they use.
pub(crate) type RegionEdits = (Arc<Region>, Arc<[u16]>);

pub(crate) type RegionSnapshot = Vec<(RegionPos, Arc<Region>)>;

/// Reads the open slot's regions.
pub(crate) trait RegionReader: Send + Sync {
    /// The region, unless it is lost. `names` is the length of the table of block names.
    fn read(&self, at: RegionPos, names: usize) -> Option<Region>;
}

#[derive(Default)]
pub(crate) struct Edits {
    pub names: NameTable,
    /// On a client, the columns whose edits have come from the server. No other may be drawn or made solid.
    pub arrived: Option<ColumnSet>,
    /// On a client, the rough shape of the edits within the horizon.
    pub sketches: FxHashMap<RegionPos, Arc<Region>>,
    loaded: FxHashMap<RegionPos, Loaded>,
    /// How many cells are edited in each region that the open slot has.
    stored: FxHashMap<RegionPos, u64>,
    reader: Option<Arc<dyn RegionReader>>,
    loads_since_trim: usize,
}

#[derive(Default)]
struct Loaded {
    region: Arc<Region>,
    unsaved: bool,
}

impl Edits {
    /// Has the regions that are not in memory read from a slot. Each comes with its number of edited cells.
    pub fn read_from(
        &mut self,
        reader: Arc<dyn RegionReader>,
        regions: impl IntoIterator<Item = (RegionPos, u64)>,
    ) {
        (self.reader, self.stored) = (Some(reader), regions.into_iter().collect());
    }

    /// The region's edits, unless it has none or they are lost.
    #[inline]
    pub fn region(&mut self, at: RegionPos) -> Option<&Region> {
        self.page_in(at).ok()?;
        self.loaded.get(&at).map(|loaded| loaded.region.as_ref())
    }

    /// Whether the region may have edits, which this tells without reading it.
    pub fn has_region(&self, at: RegionPos) -> bool {
        self.loaded.contains_key(&at) || self.stored.contains_key(&at)
    }

    /// The regions with at least so many edited cells, in memory or in the slot.
    pub fn regions_with(&self, least: u64) -> Vec<RegionPos> {
        let in_memory = self.loaded.iter().map(|(&at, loaded)| (at, loaded.region.edited_cells()));
        self.only_stored().chain(in_memory).filter(|own| own.1 >= least).map(|own| own.0).collect()
    }

    pub fn sketch_of(&self, at: RegionPos) -> Option<RegionEdits> {
        Some((self.sketches.get(&at)?.clone(), self.names.runtime_ids().into()))
    }

    /// A snapshot of the region, unless it is not in memory and has fewer than `least` edits.
    pub fn region_edits(&mut self, at: RegionPos, least: u64) -> Option<RegionEdits> {
        if self.stored.get(&at).is_some_and(|&cells| cells >= least) {
            self.page_in(at).ok()?;
        }
        Some((self.loaded.get(&at)?.region.clone(), self.names.runtime_ids().into()))
    }

    /// The region and the names that it uses, for a change that the next save will include.
    #[inline]
    pub fn region_mut(&mut self, at: RegionPos) -> Result<(&mut Region, &mut NameTable)> {
        self.page_in(at)?;
        let loaded = self.loaded.entry(at).or_default();
        loaded.unsaved = true;
        Ok((Arc::make_mut(&mut loaded.region), &mut self.names))
    }

    /// A snapshot of the region, which is empty if it has no edits. Fails if they are lost.
    pub fn shared_region(&mut self, at: RegionPos) -> Result<Arc<Region>> {
        self.page_in(at)?;
        Ok(self.loaded.get(&at).map(|loaded| loaded.region.clone()).unwrap_or_default())
    }

    pub fn agenda(&mut self, at: ColumnPos) -> Option<&Agenda> {
        self.region(at.region())?.agenda(at)
    }

    pub fn agenda_in_memory(&self, at: ColumnPos) -> Option<&Agenda> {
        self.loaded.get(&at.region())?.region.agenda(at)
    }

    /// The next save will include the change. Fails if the region is lost.
    pub fn change_agenda<T>(
        &mut self,
        at: ColumnPos,
        change: impl FnOnce(&mut Agenda) -> T,
    ) -> Result<T> {
        Ok(self.region_mut(at.region())?.0.change_agenda(at, change))
    }

    /// Replaces a region. The next save will include it.
    pub(super) fn insert_region(&mut self, at: RegionPos, region: Arc<Region>) {
        self.loaded.insert(at, Loaded { region, unsaved: true });
    }

    /// Brings a saved region into memory. Fails if it is lost.
    #[inline]
    pub fn page_in(&mut self, at: RegionPos) -> Result<()> {
        let Some(reader) = &self.reader else { return Ok(()) };
        if self.loaded.contains_key(&at) || !self.stored.contains_key(&at) {
            return Ok(());
        }
        let region = reader
            .read(at, self.names.names().len())
            .ok_or_else(|| Error::ReadOnlyRegion(at.to_string()))?;
        self.loads_since_trim += 1;
        if self.loads_since_trim > MAX_LOADS_BETWEEN_TRIMS {
            self.trim(|_| false);
        }
        self.loaded.insert(at, Loaded { region: Arc::new(region), unsaved: false });
        Ok(())
    }

    /// All the edits in memory, which with no slot is all there are.
    pub fn snapshot(&self) -> AuthoredEdits {
        let edited = self.loaded.iter().filter(|(_, loaded)| !loaded.region.is_empty());
        let regions = edited.map(|(&at, loaded)| (at, loaded.region.clone()));
        AuthoredEdits { names: self.names.clone(), regions: Arc::new(regions.collect()) }
    }

    /// The chunks that have edits or data, in memory or in the slot. A lost region has none.
    pub fn edited_chunks(&self) -> Vec<ChunkPos> {
        let mut chunks: Vec<_> =
            self.loaded.values().flat_map(|loaded| loaded.region.chunks()).collect();
        for (at, _) in self.only_stored() {
            let names = self.names.names().len();
            let region = self.reader.as_ref().and_then(|reader| reader.read(at, names));
            chunks.extend(region.iter().flat_map(Region::chunks));
        }
        chunks
    }

    /// Forgets the saved regions that `keep` does not want.
    pub fn trim(&mut self, keep: impl Fn(RegionPos) -> bool) {
        self.loads_since_trim = 0;
        // A client saves nothing, and must still forget the regions that it has left.
        let is_spent = |loaded: &Loaded| self.arrived.is_some() && loaded.region.is_empty();
        self.loaded.retain(|&at, loaded| loaded.unsaved && !is_spent(loaded) || keep(at));
    }

    pub fn has_unsaved(&self) -> bool {
        self.loaded.values().any(|loaded| loaded.unsaved)
    }

    /// The regions in memory: those that the slot lacks, and those that it has.
    pub fn unsaved_and_saved(&self) -> [RegionSnapshot; 2] {
        [true, false].map(|unsaved| {
            let regions = self.loaded.iter().filter(|(_, loaded)| loaded.unsaved == unsaved);
            regions.map(|(&at, loaded)| (at, loaded.region.clone())).collect()
        })
    }

    /// Notes that `snapshot` is now in the slot.
    pub fn mark_saved(&mut self, snapshot: &RegionSnapshot) {
        for (at, region) in snapshot {
            self.stored.insert(*at, region.edited_cells());
            if let Some(loaded) = self.loaded.get_mut(at) {
                // An edit since the snapshot would have copied the region.
                loaded.unsaved = !Arc::ptr_eq(&loaded.region, region);
            }
        }
    }

    pub fn edited_cells(&self) -> u64 {
        let in_memory = self.loaded.values().map(|loaded| loaded.region.edited_cells());
        self.only_stored().map(|(_, cells)| cells).chain(in_memory).fold(0, u64::saturating_add)
    }

    fn only_stored(&self) -> impl Iterator<Item = (RegionPos, u64)> {
        let stored = self.stored.iter().map(|(&at, &cells)| (at, cells));
        stored.filter(|(at, _)| !self.loaded.contains_key(at))
    }

    pub fn heap_bytes(&self) -> usize {
        self.loaded.values().map(|loaded| loaded.region.heap_bytes()).sum()
    }
}
