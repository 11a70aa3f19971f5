//! Reading cells, changing them, and following the changes.

use super::World;
use crate::base::Bytes;
use crate::base::coords::{Area, Cell, ChunkPos};
use crate::base::error::{Error, Result};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::terrain::journal::Reader;
use crate::terrain::{AuthoredEdits, Change, DataKey, Edit, WHOLE_CHUNK};
use crate::volume::Volume;

impl World {
    /// The block at `cell`, whether or not its chunk is loaded.
    #[inline]
    pub fn block(&mut self, cell: Cell) -> Result<Block> {
        self.terrain.check_cell(cell)?;
        Ok(self.terrain.block(cell))
    }

    /// The data attached to the block at `cell`.
    pub fn block_data(&mut self, cell: Cell) -> Result<Option<Bytes>> {
        self.terrain.check_cell(cell)?;
        Ok(self.terrain.data(cell.chunk(), cell.index() as DataKey))
    }

    /// The data attached to `chunk`.
    pub fn chunk_data(&mut self, chunk: ChunkPos) -> Result<Option<Bytes>> {
        self.terrain.check_chunk(chunk)?;
        Ok(self.terrain.data(chunk, WHOLE_CHUNK))
    }

    /// Makes a change, whether or not its chunks are loaded.
    #[inline]
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        self.change(Change::Edit(edit))
    }

    /// The chunks within the bounds in which the player's layer has anything, saved or not. It reads
    /// every region of the open slot.
    pub fn edited_chunks(&self) -> Vec<ChunkPos> {
        let chunks = self.terrain.edits.edited_chunks().into_iter();
        sorted(chunks.filter(|at| self.terrain.bounds().overlaps(at.area())))
    }

    /// The player's layer in `chunk`, with its names and data, for [`Edit::ChunkEdits`]. It is empty
    /// if there is nothing in it. Equal layers give equal bytes.
    pub fn chunk_edits(&mut self, chunk: ChunkPos) -> Result<Vec<u8>> {
        self.terrain.chunk_edits(chunk)
    }

    /// The chunks in which an edit has changed the player's layer since the last call, each once.
    pub fn take_changed_chunks(&mut self) -> Vec<ChunkPos> {
        sorted(self.terrain.journal.read(Reader::ChangedChunks).into_chunks().into_keys())
    }

    /// The edits that were made over this world's content, with no slot open. It takes time only
    /// for each region of 256 x 256 blocks.
    pub fn snapshot(&self) -> Result<AuthoredEdits> {
        self.check_no_slot()?;
        Ok(self.terrain.edits.snapshot())
    }

    /// Replaces those edits, and rebuilds the chunks that differ.
    pub fn restore(&mut self, snapshot: &AuthoredEdits) -> Result<()> {
        self.check_no_slot()?;
        self.change(Change::Restore(snapshot))?;
        self.server.iter_mut().for_each(|server| server.start_over());
        Ok(())
    }

    /// The blocks and block data of `area`, with the world's ids as type numbers. Cells outside
    /// the bounds are air.
    pub fn copy(&mut self, area: Area) -> Result<Volume> {
        Error::check_copy_size(area)?;
        let mut volume = Volume::new(area.max.saturating_sub(area.min))?;
        let inside = self.terrain.clip(area)?;
        self.terrain.require_chunks(inside)?;
        for at in inside.chunks() {
            let (chunk, mask) = (self.terrain.chunk(at), CellMask::of_area(at, inside));
            let place = |index| Cell(at.cell(index).0 - area.min);
            for (index, block) in mask
                .indices()
                .map(|index| (index, self.terrain.registry.grounded(chunk.get(index))))
                .filter(|cell| cell.1 != Block::AIR)
            {
                volume.set_block(place(index), block)?;
                volume
                    .names
                    .entry(block.id())
                    .or_insert_with(|| self.terrain.registry.saved_name(block.id()).into());
            }
            for index in
                self.terrain.cells_with_data(at).into_iter().filter(|&index| mask.contains(index))
            {
                volume.set_data(place(index), self.terrain.data(at, index as DataKey))?;
            }
        }
        Ok(volume)
    }

    #[inline]
    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        let is_bulk = !matches!(
            change,
            Change::Edit(Edit::Set(..) | Edit::BlockData(..) | Edit::ChunkData(..))
        );
        if self.simulation.is_swapping() {
            self.simulation.swap_in(change.column(), &mut self.terrain);
            self.follow_journal();
        }
        match (&mut self.visit, change) {
            (None, change) => self.terrain.apply(change)?,
            (Some(visit), Change::Edit(edit)) => visit.client.request(edit, &mut self.terrain)?,
            (Some(_), _) => return Err(on_client()),
        }
        if is_bulk {
            // A large edit pays for itself now, and not out of the next frame's budget.
            self.follow_journal();
        }
        if self.terrain.journal.is_full() {
            self.empty_journal();
        }
        Ok(())
    }

    /// Leaves nothing of the simulation that only memory holds, but for its record.
    pub(super) fn settle_simulation(&mut self) {
        self.simulation.swap_in(None, &mut self.terrain);
        self.follow_journal();
        self.wake_what_was_edited();
    }

    /// Lets the simulation catch up with the edits.
    pub(super) fn wake_what_was_edited(&mut self) {
        let is_on = self.stream.plan.settings().simulation_distance > 0 && self.visit.is_none();
        self.simulation.follow_journal(&mut self.terrain, is_on);
    }

    /// Lets the server, if this is one, catch up with the edits.
    pub(super) fn publish_changes(&mut self) {
        let records = self.terrain.journal.read(Reader::Network).records;
        self.server.iter_mut().for_each(|server| server.note(records));
    }

    /// Lets light and the view catch up with the edits.
    #[inline]
    pub(super) fn follow_journal(&mut self) {
        if self.terrain.journal.has_news(Reader::View) {
            self.stream.lighting.follow_journal(&mut self.terrain);
            self.view.follow_changes(&mut self.terrain, &mut self.stream, self.frame);
        }
    }

    /// Light, the simulation, the network and the notices need each record, and are cheap to bring up to date. The view is left
    /// with the set of changed chunks, which spares a long run of edits most of its work.
    #[cold]
    pub(super) fn empty_journal(&mut self) {
        self.stream.lighting.follow_journal(&mut self.terrain);
        self.wake_what_was_edited();
        self.publish_changes();
        self.notices.follow_journal(&mut self.terrain.journal);
        self.terrain.journal.drop_records();
    }

    fn check_no_slot(&self) -> Result<()> {
        self.slot_name().map_or(Ok(()), |slot| {
            Err(Error::invalid("the open slot", format_args!("{slot:?}"), "closed for authoring"))
        })
    }
}

#[cold]
pub(super) fn on_client() -> Error {
    Error::invalid("this call", "made on a client", "left to the server")
}

pub(super) fn sorted(chunks: impl Iterator<Item = ChunkPos>) -> Vec<ChunkPos> {
    let mut chunks: Vec<_> = chunks.collect();
    chunks.sort_unstable_by_key(|at| at.0.to_array());
    chunks.dedup();
    chunks
}
