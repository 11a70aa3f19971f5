//! What the game has yet to be told of the last tick. The next one waits until it has heard all of it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::base::coords::{Cell, ChunkPos, ColumnPos};
use crate::base::hash::mix;
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::terrain::Terrain;

/// Something for the game to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// A random or a scheduled tick has come to this block.
    Ticked(Cell, Block),
    /// This block has lost its support, or been washed away or crushed.
    Broken(Cell, Block),
    /// The chunk is simulated again, after so many ticks.
    Resumed(ChunkPos, u64),
}

/// The same as it is saved. A tick goes to whichever block is there when it is told.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Untold {
    Scheduled(Cell),
    Random(Cell),
    Broken(Cell, String),
    Resumed(ChunkPos, u64),
}

/// Picks the blocks that get a random tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Lottery {
    pub seed: u64,
    /// A block wins if its hash is no greater.
    pub threshold: u64,
}

#[derive(Default)]
pub(super) struct Outbox {
    pub untold: VecDeque<Untold>,
    /// The columns whose random ticks have yet to be drawn, which for a large area may take several frames.
    pub undrawn: VecDeque<ColumnPos>,
    pub lottery: Lottery,
}

impl Outbox {
    pub fn of(untold: VecDeque<Untold>) -> Self {
        Self { untold, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.untold.is_empty() && self.undrawn.is_empty()
    }

    /// Takes one small step, which may give something to tell. It takes none if the terrain lacks a chunk.
    pub fn step(&mut self, terrain: &mut Terrain) -> Option<Happening> {
        let Some(first) = self.untold.front() else {
            let at = self.undrawn.pop_front()?;
            return self.draw(at, terrain).and(None);
        };
        let happening = match *first {
            Untold::Scheduled(cell) | Untold::Random(cell) => {
                let block = terrain.try_chunk(cell.chunk())?.get(cell.index());
                let is_wanted = matches!(first, Untold::Scheduled(_))
                    || terrain.registry.role(block).has_random_ticks;
                is_wanted.then_some(Happening::Ticked(cell, block))
            }
            Untold::Broken(cell, ref name) => {
                terrain.registry.id(name).map(|id| Happening::Broken(cell, Block::new(id, 0)))
            }
            Untold::Resumed(chunk, ticks) => Some(Happening::Resumed(chunk, ticks)),
        };
        self.untold.pop_front();
        happening
    }

    fn draw(&mut self, at: ColumnPos, terrain: &Terrain) -> Option<()> {
        let is_wanted = |block| terrain.registry.role(block).has_random_ticks;
        for (layer, chunk) in terrain.bounds().layers().zip(terrain.store.column(at)?.iter()) {
            if chunk.palette().any(is_wanted) {
                let (at, cells) = (at.chunk(layer), CellMask(chunk.sieve(is_wanted).rows(0, 1)));
                let place = at.0.to_array().into_iter();
                let seed = place.fold(self.lottery.seed, |seed, along| mix(seed ^ along as u64));
                let won =
                    cells.indices().filter(|&own| mix(seed ^ own as u64) <= self.lottery.threshold);
                self.untold.extend(won.map(|index| Untold::Random(at.cell(index))));
            }
        }
        Some(())
    }
}
