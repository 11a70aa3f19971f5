//! The record of every change, which light, the view, the simulation, the network and the signals each read at their own pace.

use rustc_hash::FxHashMap;

use super::{DataKey, Step};
use crate::base::coords::{Area, Cell, ChunkPos};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;

/// Once the journal holds this many records, readers must catch up or be left behind.
const CAPACITY: usize = 4096;

/// One change.
#[derive(Debug)]
pub(crate) enum Record {
    /// A cell went from the first block to the second.
    Block(Cell, Block, Block),
    /// These cells of a chunk may have changed. With no mask, any may have.
    Cells(ChunkPos, Option<Box<CellMask>>),
    /// The area of the edit that left the `Cells` records just before this one.
    Area(Area),
    /// The data of a block or a chunk changed.
    Data(ChunkPos, DataKey),
    /// The player's layer changed, but not what it shows, as when stone is set on stone.
    Layer(ChunkPos),
    /// These cells were set, though some are known to be as they were. Only a chunk in memory can know that,
    /// which the simulation must not depend on.
    Touched(ChunkPos, Option<Box<CellMask>>),
    /// The simulation changed what a chunk shows. A `Layer` record tells of its edits.
    Simulated(Box<Step>),
}

impl Record {
    pub fn cells(chunk: ChunkPos, mask: &CellMask) -> Self {
        Self::Cells(chunk, unless_full(mask))
    }

    pub fn touched(chunk: ChunkPos, mask: &CellMask) -> Self {
        Self::Touched(chunk, unless_full(mask))
    }

    #[inline]
    pub fn chunk(&self) -> Option<ChunkPos> {
        match *self {
            Self::Block(cell, ..) => Some(cell.chunk()),
            Self::Cells(chunk, _) | Self::Data(chunk, _) | Self::Layer(chunk) => Some(chunk),
            Self::Area(_) | Self::Touched(..) | Self::Simulated(_) => None,
        }
    }

    /// The box around the blocks that changed, within one chunk.
    #[inline]
    pub fn extent(&self) -> Option<Area> {
        match self {
            Self::Block(cell, ..) => Some(Area::of_cell(*cell)),
            Self::Cells(chunk, None) => Some(chunk.area()),
            Self::Cells(chunk, Some(mask)) => Some(mask.extent(*chunk)),
            Self::Simulated(step) => step.redrawn,
            Self::Area(_) | Self::Data(..) | Self::Layer(_) | Self::Touched(..) => None,
        }
    }
}

fn unless_full(mask: &CellMask) -> Option<Box<CellMask>> {
    (!mask.is_full()).then(|| Box::new(mask.clone()))
}

/// Each has a cursor of its own.
#[derive(Clone, Copy)]
pub(crate) enum Reader {
    Light,
    View,
    Notices,
    Simulation,
    Network,
    ChangedChunks,
}

/// Changed chunks, each with the box around the blocks that changed in it, if any did.
pub(crate) type ChangedChunks = FxHashMap<ChunkPos, Option<Area>>;

/// What a reader had not yet seen.
pub(crate) struct News<'a> {
    /// What is left of the records that were dropped before it read them.
    pub missed: ChangedChunks,
    /// The later records, oldest first.
    pub records: &'a [Record],
}

impl News<'_> {
    pub fn into_chunks(mut self) -> ChangedChunks {
        summarize(self.records, &mut self.missed);
        self.missed
    }
}

#[derive(Default)]
struct Cursor {
    /// How many of the records it has read.
    read: usize,
    missed: ChangedChunks,
}

#[derive(Default)]
pub(crate) struct Journal {
    records: Vec<Record>,
    cursors: [Cursor; Reader::ChangedChunks as usize + 1],
}

impl Journal {
    #[inline]
    pub fn push(&mut self, record: Record) {
        self.records.push(record);
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.records.len() >= CAPACITY
    }

    #[inline]
    pub fn has_news(&self, reader: Reader) -> bool {
        let cursor = &self.cursors[reader as usize];
        cursor.read < self.records.len() || !cursor.missed.is_empty()
    }

    /// The boxes around the changed blocks that `reader` has yet to hear of.
    pub fn unread_extents(&self, reader: Reader) -> impl Iterator<Item = Area> {
        let cursor = &self.cursors[reader as usize];
        let recent = self.records[cursor.read..].iter().filter_map(Record::extent);
        cursor.missed.values().flatten().copied().chain(recent)
    }

    pub fn read(&mut self, reader: Reader) -> News<'_> {
        let cursor = &mut self.cursors[reader as usize];
        let first = std::mem::replace(&mut cursor.read, self.records.len());
        News { missed: std::mem::take(&mut cursor.missed), records: &self.records[first..] }
    }

    /// Drops every record. A reader that has not read them keeps the set of their chunks.
    pub fn drop_records(&mut self) {
        // In a script's loop of edits most readers are at one place, so they share a summary.
        let mut summary = (self.records.len(), ChangedChunks::default());
        for cursor in &mut self.cursors {
            let first = std::mem::take(&mut cursor.read);
            if first == self.records.len() {
                continue;
            }
            if first != summary.0 {
                summary = (first, ChangedChunks::default());
                summarize(&self.records[first..], &mut summary.1);
            }
            for (&chunk, &extent) in &summary.1 {
                let known = cursor.missed.entry(chunk).or_default();
                *known = extent.into_iter().chain(*known).reduce(Area::union);
            }
        }
        self.records.clear();
        self.records.shrink_to(2 * CAPACITY);
    }
}

fn summarize(records: &[Record], chunks: &mut ChangedChunks) {
    // Edits come in runs within one chunk, and each run needs only one look into the map.
    for run in records.chunk_by(|a, b| a.chunk() == b.chunk()) {
        let Some(chunk) = run[0].chunk() else { continue };
        let extent = chunks.entry(chunk).or_default();
        *extent = run.iter().filter_map(Record::extent).chain(*extent).reduce(Area::union);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_that_falls_behind_gets_exactly_the_chunks_and_others_lose_nothing() {
        let mut journal = Journal::default();
        let cells = [Cell::new(1, 2, 3), Cell::new(10_000, 2, 3), Cell::new(4, 2, 3)];
        for cell in cells {
            journal.push(Record::Block(cell, Block::AIR, Block(16)));
        }
        assert_eq!(journal.read(Reader::Light).records.len(), 3);
        journal.drop_records();
        journal.push(Record::Data(cells[1].chunk(), 0));

        let light = journal.read(Reader::Light);
        assert_eq!((light.missed.len(), light.records.len()), (0, 1));
        let near = Area::of_cell(cells[0]).union(Area::of_cell(cells[2]));
        let expected =
            [(cells[0].chunk(), Some(near)), (cells[1].chunk(), Some(Area::of_cell(cells[1])))];
        assert_eq!(journal.read(Reader::View).into_chunks(), expected.into_iter().collect());
        assert!(!journal.has_news(Reader::View) && journal.has_news(Reader::Notices));
    }
}
