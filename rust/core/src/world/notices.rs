//! Turns the journal into what the game is told of edits.

use crate::base::coords::{Area, Cell};
use crate::base::limits::MAX_PENDING_CHANGES;
use crate::terrain::journal::{Journal, Reader, Record};
use crate::terrain::{Step, WHOLE_CHUNK};
use crate::view::Notice;

/// The changes that have not been taken yet. Those of blocks collapse into one area past the limit.
#[derive(Default)]
pub(super) struct Notices {
    changes: Vec<Notice>,
    collapsed: Option<Area>,
    /// The cells whose data has changed. Past the limit, only their chunks are reported.
    data_cells: Vec<Cell>,
}

impl Notices {
    /// The world calls this before the journal drops any record, so none is ever missed.
    pub fn follow_journal(&mut self, journal: &mut Journal) {
        for record in journal.read(Reader::Notices).records {
            match *record {
                Record::Block(cell, old, new) => {
                    self.add(Area::of_cell(cell), Notice::BlockChanged(cell, old, new));
                }
                Record::Area(area) => self.add(area, Notice::AreaChanged(area)),
                Record::Simulated(ref step) => self.add_step(step),
                Record::Data(chunk, key)
                    if key != WHOLE_CHUNK && self.data_cells.len() < MAX_PENDING_CHANGES =>
                {
                    self.data_cells.push(chunk.cell(key.into()));
                }
                _ => {}
            }
        }
    }

    /// Turns the waiting changes into an area, for when their ids no longer hold.
    pub fn collapse_all(&mut self) {
        let areas = self.changes.drain(..).filter_map(|notice| match notice {
            Notice::BlockChanged(cell, ..) => Some(Area::of_cell(cell)),
            Notice::AreaChanged(area) => Some(area),
            _ => None,
        });
        self.collapsed = areas.chain(self.collapsed).reduce(Area::union);
    }

    pub fn take(&mut self) -> impl Iterator<Item = Notice> {
        self.changes.drain(..).chain(self.collapsed.take().map(Notice::AreaChanged))
    }

    pub fn take_data_cells(&mut self) -> Vec<Cell> {
        std::mem::take(&mut self.data_cells)
    }

    fn add_step(&mut self, step: &Step) {
        let count = step.changed.len();
        if self.collapsed.is_none() && self.changes.len() + count <= MAX_PENDING_CHANGES {
            let change =
                |own| Notice::BlockChanged(step.at.cell(own), step.old.get(own), step.new.get(own));
            self.changes.extend(step.changed.indices().map(change));
        } else if count > 0 {
            self.collapse_all();
            let extent = step.changed.extent(step.at);
            self.collapsed = Some(self.collapsed.map_or(extent, |all| all.union(extent)));
        }
    }

    #[inline]
    fn add(&mut self, area: Area, notice: Notice) {
        if self.changes.len() == MAX_PENDING_CHANGES {
            self.collapse_all();
        }
        match &mut self.collapsed {
            Some(all) => *all = all.union(area),
            None => self.changes.push(notice),
        }
    }
}
