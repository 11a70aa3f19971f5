//! Changes to many cells. Each is worked out on copies, and takes effect only once nothing can fail.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::journal::Record;
use super::{AuthoredEdits, ChunkEdits, DataKey, NameTable, Region, Shape, Terrain, WHOLE_CHUNK};
use super::{chunk_file, not_generated, put_data, shown_data};
use crate::base::coords::{Area, Cell, ChunkPos, RegionPos, VOLUME, turn_within, turned_size};
use crate::base::error::{Error, Result};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;
use crate::volume::Volume;

/// A region before the change and after it. The two share whatever is the same.
struct Versions {
    old: Arc<Region>,
    new: Arc<Region>,
}

/// Each region that has been opened for the change.
#[derive(Default)]
struct Regions(FxHashMap<RegionPos, Versions>);

impl Regions {
    fn of(&self, chunk: ChunkPos) -> &Versions {
        &self.0[&chunk.column().region()]
    }

    fn edit(&mut self, chunk: ChunkPos) -> &mut Region {
        let versions = self.0.get_mut(&chunk.column().region());
        Arc::make_mut(&mut versions.expect("a change opens its regions first").new)
    }
}

pub(super) struct Draft<'a> {
    terrain: &'a mut Terrain,
    registry: Arc<Registry>,
    names: NameTable,
    regions: Regions,
    /// The new blocks of chunks that are in memory. One with none is to leave the cache.
    chunks: Vec<(ChunkPos, Option<Chunk>)>,
    records: Vec<Record>,
}

impl<'a> Draft<'a> {
    pub fn new(terrain: &'a mut Terrain) -> Self {
        Self {
            registry: terrain.registry.clone(),
            names: terrain.edits.names.clone(),
            terrain,
            regions: Regions::default(),
            chunks: Vec::new(),
            records: Vec::new(),
        }
    }

    /// A chunk that is not in memory is not generated to find out whether it changes.
    pub fn fill(mut self, shape: Shape, block: Block) -> Result<()> {
        let area = self.open_area(shape.extent()?)?;
        let stored = self.names.store(block, &self.registry)?;
        for at in area.chunks() {
            let mask = shape.mask(at, area);
            if mask.is_empty() {
                continue;
            }
            self.clear_retyped_data(at, &mask, block)?;
            let has_new_cells = self.regions.edit(at).fill(at, &mask, stored);
            let mut chunk = self.terrain.store.get(at).cloned();
            let may_differ = chunk.as_mut().is_none_or(|chunk| chunk.fill(&mask, block));
            self.chunks.extend(chunk.filter(|_| may_differ).map(|chunk| (at, Some(chunk))));
            self.note(at, if may_differ { &mask } else { &CellMask::EMPTY }, has_new_cells);
            self.records.extend((!may_differ).then(|| Record::touched(at, &mask)));
        }
        self.commit(area)
    }

    pub fn paste(mut self, volume: &Volume, origin: Cell, turns: u8, skip_air: bool) -> Result<()> {
        Error::check_copy_size(volume.area())?;
        let size = turned_size(volume.size(), turns);
        let beyond = Error::CellOutOfBounds { cell: origin, bounds: self.terrain.bounds };
        let end = origin.0.checked_add(size).ok_or(beyond)?;
        let area = self.open_area(Area::new(origin.0, end))?;
        let ids = self.adopt(&volume.used_names())?;
        self.terrain.require_chunks(area)?;
        for at in area.chunks() {
            let mut chunk = self.terrain.try_chunk(at).ok_or_else(|| not_generated(at))?;
            let (region, authored) = (self.regions.edit(at), &self.terrain.authored);
            let (mut changed, mut has_new_cells) = (CellMask::EMPTY, false);
            for index in CellMask::of_area(at, area).indices() {
                let from = Cell(turn_within(at.cell(index).0 - origin.0, size, 4 - turns % 4));
                let given = volume.block(from)?;
                let block = given.translated(&ids).turned(turns);
                if block == Block::AIR && (skip_air || volume.leaves_alone(given)) {
                    continue;
                }
                has_new_cells |=
                    region.set(at.cell(index), self.names.store(block, &self.registry)?);
                if chunk.set(index, block) != block {
                    changed.insert(index);
                }
                let (key, data) = (index as DataKey, volume.data(from));
                if shown_data(Some(region), authored, at, key) != data {
                    put_data(region, authored, (at, key), data.cloned())?;
                }
            }
            self.chunks.push((at, Some(chunk)));
            self.note(at, &changed, has_new_cells);
        }
        self.commit(area)
    }

    pub fn revert(mut self, area: Area) -> Result<()> {
        let area = self.open_area(Error::check_fill(area)?)?;
        let edited = self.regions.0.values().flat_map(|region| region.old.chunks());
        for at in edited.filter(|at| area.overlaps(at.area())).collect::<Vec<_>>() {
            // A chunk that the bounds cut may have edits beyond them, which no area could reach.
            let is_whole = area.encloses(at.area().intersection(self.terrain.bounds));
            let mask = CellMask::of_area(at, if is_whole { at.area() } else { area });
            let old = self.regions.of(at).old.clone();
            let is_reverted = |key: DataKey| {
                if key == WHOLE_CHUNK { is_whole } else { mask.contains(key.into()) }
            };
            for (key, _) in old.data_of(at).filter(|&(key, _)| is_reverted(key)) {
                self.regions.edit(at).erase_data(at, key);
            }
            let edited = old.blocks(at).map_or(CellMask::EMPTY, ChunkEdits::mask);
            let reverted = edited.intersection(&mask);
            match old.blocks(at).filter(|_| !reverted.is_empty()) {
                Some(_) if reverted == edited => self.regions.edit(at).remove(at),
                Some(edits) => {
                    let mut kept = edits.to_cells();
                    kept.retain(|&(index, _)| !mask.contains(index.into()));
                    self.regions.edit(at).insert(at, ChunkEdits::from_cells(kept));
                }
                None => {}
            }
            self.regenerate(at, &reverted);
        }
        self.commit(area)
    }

    pub fn replace_chunk(mut self, at: ChunkPos, bytes: &[u8]) -> Result<()> {
        self.terrain.check_chunk(at)?;
        let file = chunk_file::decode(bytes)?;
        let area = self.open_area(at.area())?;
        let ids = self.adopt(&file.names)?;
        let mut cells = file.blocks.to_cells();
        for (_, block) in &mut cells {
            *block = self.names.store(block.translated(&ids), &self.registry)?;
        }

        let old = self.regions.of(at).old.clone();
        let old_cells = old.blocks(at).map(ChunkEdits::to_cells).unwrap_or_default();
        let unlike = |own: &[(u16, Block)], other: &[(u16, Block)]| -> CellMask {
            let is_in_other = |cell: &(u16, Block)| {
                let found = other.binary_search_by_key(&cell.0, |other| other.0);
                found.is_ok_and(|index| other[index] == *cell)
            };
            own.iter().filter(|cell| !is_in_other(cell)).map(|cell| cell.0.into()).collect()
        };
        let mut changed = unlike(&cells, &old_cells);
        changed.extend(&unlike(&old_cells, &cells));
        // The same bytes change nothing, so that two worlds that follow each other come to rest.
        if changed.is_empty()
            && old.data_of(at).eq(file.data.iter().map(|(key, data)| (*key, data)))
        {
            return Ok(());
        }

        let region = self.regions.edit(at);
        region.remove(at);
        if !cells.is_empty() {
            region.insert(at, ChunkEdits::from_cells(cells));
        }
        old.data_of(at).for_each(|(key, _)| region.erase_data(at, key));
        file.data.into_iter().try_for_each(|(key, data)| region.set_data(at, key, data))?;
        self.regenerate(at, &changed);
        self.commit(area)
    }

    pub fn restore(mut self, snapshot: &AuthoredEdits) -> Result<()> {
        self.names = snapshot.names.bound_to(Arc::make_mut(&mut self.registry))?;
        let (mut edited, current) = (FxHashSet::default(), self.terrain.edits.snapshot());
        for &at in current.regions.keys().chain(snapshot.regions.keys()) {
            let region = self.open(at)?;
            region.new = snapshot.regions.get(&at).cloned().unwrap_or_default();
            if !Arc::ptr_eq(&region.old, &region.new) {
                edited.extend(region.old.chunks().chain(region.new.chunks()));
            }
        }
        let mut area = None;
        for at in edited {
            let Versions { old, new } = self.regions.of(at);
            if old.shares_blocks(new, at) {
                self.note(at, &CellMask::EMPTY, false);
            } else {
                area = Some(at.area().union(area.unwrap_or(at.area())));
                self.regenerate(at, &CellMask::FULL);
            }
        }
        let bounds = self.terrain.bounds;
        self.commit(area.map_or(bounds, |area| area.intersection(bounds)))
    }

    /// Opens the regions of the part of `area` within the bounds, and returns that part.
    fn open_area(&mut self, area: Area) -> Result<Area> {
        let area = self.terrain.clip(area)?;
        area.regions().try_for_each(|at| self.open(at).map(drop))?;
        Ok(area)
    }

    /// Fails if the region is read-only.
    fn open(&mut self, at: RegionPos) -> Result<&mut Versions> {
        Ok(match self.regions.0.entry(at) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let old = self.terrain.edits.shared_region(at)?;
                entry.insert(Versions { new: old.clone(), old })
            }
        })
    }

    /// The ids of `names`, with placeholders for those that the world lacks.
    fn adopt(&mut self, names: &[String]) -> Result<Vec<u16>> {
        match names.iter().map(|name| self.registry.id(name)).collect() {
            Some(ids) => Ok(ids),
            None => Arc::make_mut(&mut self.registry).adopt(names),
        }
    }

    /// Erases the data of the cells of `mask` whose type is not that of `block`.
    fn clear_retyped_data(&mut self, at: ChunkPos, mask: &CellMask, block: Block) -> Result<()> {
        for index in self.terrain.cells_with_data(at).into_iter().filter(|&i| mask.contains(i)) {
            let chunk = self.terrain.try_chunk(at).ok_or_else(|| not_generated(at))?;
            if self.registry.type_id(chunk.get(index)) != self.registry.type_id(block) {
                let place = (at, index as DataKey);
                put_data(self.regions.edit(at), &self.terrain.authored, place, None)?;
            }
        }
        Ok(())
    }

    /// Makes a resident chunk afresh from its layers, since the edits of these `cells` have changed.
    fn regenerate(&mut self, at: ChunkPos, cells: &CellMask) {
        let mut changed = cells.intersection(&CellMask::of_area(at, self.terrain.bounds));
        if !changed.is_empty() && self.terrain.store.column(at.column()).is_some() {
            self.records.push(Record::touched(at, &changed));
            // If the supply lacks it, the commit fails. Going on finds all that it lacks at once.
            let mut fresh = self.terrain.generate(at).unwrap_or(Chunk::AIR);
            self.terrain.overlay(at, &mut fresh, &self.regions.of(at).new, &self.names);
            let (old, new) = (self.terrain.chunk(at).to_blocks(), fresh.to_blocks());
            changed = (0..VOLUME).filter(|&index| old[index] != new[index]).collect();
            self.chunks.push((at, Some(fresh)));
        } else if !changed.is_empty() {
            self.chunks.push((at, None));
        }
        self.note(at, &changed, !cells.is_empty());
    }

    /// Records what changed in a chunk, once the draft is done with it.
    fn note(&mut self, at: ChunkPos, changed: &CellMask, has_layer_changed: bool) {
        if !changed.is_empty() {
            self.records.push(Record::cells(at, changed));
        } else if has_layer_changed {
            self.records.push(Record::Layer(at));
        }
        let Versions { old, new } = self.regions.of(at);
        self.records.extend(new.data_unlike(old, at).into_iter().map(|key| Record::Data(at, key)));
    }

    fn commit(self, area: Area) -> Result<()> {
        let Self { terrain, registry, names, regions, chunks, records } = self;
        if let Some(&at) = terrain.supply.as_ref().and_then(|supply| supply.lacking.first()) {
            return Err(not_generated(at));
        }
        (terrain.registry, terrain.edits.names) = (registry, names);
        for (at, Versions { old, new }) in regions.0 {
            if !Arc::ptr_eq(&old, &new) {
                terrain.edits.insert_region(at, new);
            }
        }
        for (at, new) in chunks {
            match new.zip(terrain.store.get_mut(at)) {
                Some((new, chunk)) => *chunk = new,
                None => terrain.store.uncache(at),
            }
        }
        let has_changed_blocks = records.iter().any(|record| matches!(record, Record::Cells(..)));
        let records = records.into_iter().chain(has_changed_blocks.then_some(Record::Area(area)));
        records.for_each(|record| terrain.journal.push(record));
        Ok(())
    }
}
