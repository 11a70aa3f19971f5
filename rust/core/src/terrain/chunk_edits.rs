//! The blocks that were set in one chunk.

use crate::base::coords::VOLUME;
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;

/// Beyond this many cells, a mask takes less room than a list.
pub(crate) const MAX_LISTED: usize = 256;

#[derive(Clone, Debug)]
pub(crate) enum ChunkEdits {
    /// Cell indices, ascending, each with its block.
    Listed(Vec<(u16, Block)>),
    Masked(Box<Masked>),
    Filled(Block),
}

#[derive(Clone, Debug)]
pub(crate) struct Masked {
    pub mask: CellMask,
    /// Meaningless outside the mask.
    pub values: Chunk,
}

impl Default for ChunkEdits {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl ChunkEdits {
    /// How many cells were set.
    pub fn len(&self) -> usize {
        match self {
            Self::Listed(cells) => cells.len(),
            Self::Masked(masked) => masked.mask.len(),
            Self::Filled(_) => VOLUME,
        }
    }

    /// The block that a cell was set to, if it was.
    pub fn get(&self, index: usize) -> Option<Block> {
        match self {
            Self::Listed(cells) => {
                let found = cells.binary_search_by_key(&(index as u16), |cell| cell.0);
                found.ok().map(|at| cells[at].1)
            }
            Self::Masked(masked) => masked.mask.contains(index).then(|| masked.values.get(index)),
            Self::Filled(block) => Some(*block),
        }
    }

    /// Records a block, and tells whether the cell had not been set before.
    #[inline]
    pub fn set(&mut self, index: usize, block: Block) -> bool {
        match self {
            Self::Filled(filling) if *filling == block => return false,
            Self::Listed(cells) => match cells.binary_search_by_key(&(index as u16), |cell| cell.0)
            {
                Ok(at) => {
                    cells[at].1 = block;
                    return false;
                }
                Err(at) if cells.len() < MAX_LISTED => {
                    cells.insert(at, (index as u16, block));
                    return true;
                }
                Err(_) => {}
            },
            _ => {}
        }
        let masked = self.masked(block);
        masked.values.set(index, block);
        masked.mask.insert(index)
    }

    /// Has a cell be as if it had never been set.
    #[inline]
    pub fn remove(&mut self, index: usize) {
        match self {
            Self::Listed(cells) => {
                let found = cells.binary_search_by_key(&(index as u16), |cell| cell.0);
                found.into_iter().for_each(|at| _ = cells.remove(at));
            }
            _ => self.masked(Block::AIR).mask.remove(index),
        }
    }

    pub fn fill(&mut self, mask: &CellMask, block: Block) {
        if mask.is_full() {
            *self = Self::Filled(block);
        } else if matches!(self, Self::Listed(cells) if cells.len() + mask.len() <= MAX_LISTED / 4)
        {
            for index in mask.indices() {
                self.set(index, block);
            }
        } else {
            let masked = self.masked(block);
            masked.mask.extend(mask);
            masked.values.fill(mask, block);
            if let (true, Some(filling)) = (masked.mask.is_full(), masked.values.uniform()) {
                *self = Self::Filled(filling);
            }
        }
    }

    /// The edits of these cells, given by ascending index, in the one form that they determine.
    pub fn from_cells(cells: Vec<(u16, Block)>) -> Self {
        if cells.len() <= MAX_LISTED {
            return Self::Listed(cells);
        }
        let (mut mask, mut values) = (CellMask::EMPTY, [cells[0].1; VOLUME]);
        for &(index, block) in &cells {
            mask.insert(index.into());
            values[usize::from(index)] = block;
        }
        let values = Chunk::from_blocks(&values);
        match values.uniform().filter(|_| mask.is_full()) {
            Some(block) => Self::Filled(block),
            None => Self::Masked(Box::new(Masked { mask, values })),
        }
    }

    /// Each cell that was set, by ascending index.
    pub fn to_cells(&self) -> Vec<(u16, Block)> {
        let mut cells = Vec::with_capacity(self.len());
        self.for_each(|index, block| cells.push((index as u16, block)));
        cells
    }

    /// The cells that were set.
    pub fn mask(&self) -> CellMask {
        match self {
            Self::Listed(cells) => cells.iter().map(|cell| cell.0.into()).collect(),
            Self::Masked(masked) => masked.mask.clone(),
            Self::Filled(_) => CellMask::FULL,
        }
    }

    /// Writes the edits over `chunk`, renumbering their types through `ids`.
    pub fn apply(&self, chunk: &mut Chunk, ids: &[u16]) {
        match self {
            Self::Listed(cells) => {
                for &(index, block) in cells {
                    chunk.set(index as usize, block.translated(ids));
                }
            }
            Self::Masked(masked) => {
                let (mut blocks, values) = (chunk.to_blocks(), masked.values.to_blocks());
                for index in masked.mask.indices() {
                    blocks[index] = values[index].translated(ids);
                }
                *chunk = Chunk::from_blocks(&blocks);
            }
            Self::Filled(block) => *chunk = Chunk::filled(block.translated(ids)),
        }
    }

    /// Visits the index and the block of each cell that was set.
    pub fn for_each(&self, mut visit: impl FnMut(usize, Block)) {
        match self {
            Self::Listed(cells) => {
                cells.iter().for_each(|&(index, block)| visit(index.into(), block))
            }
            Self::Masked(masked) => {
                masked.mask.indices().for_each(|index| visit(index, masked.values.get(index)))
            }
            Self::Filled(block) => (0..VOLUME).for_each(|index| visit(index, *block)),
        }
    }

    /// The same edits with the type that `renumber` gives for each of theirs.
    pub fn renumbered(&self, renumber: &mut impl FnMut(u16) -> u16) -> Self {
        let mut renumbered = |block: Block| Block::new(renumber(block.id()), block.state());
        match self {
            Self::Listed(cells) => Self::Listed(
                cells.iter().map(|&(index, block)| (index, renumbered(block))).collect(),
            ),
            Self::Masked(masked) => {
                let mut blocks = masked.values.to_blocks();
                masked.mask.indices().for_each(|index| blocks[index] = renumbered(blocks[index]));
                Self::Masked(Box::new(Masked {
                    mask: masked.mask.clone(),
                    values: Chunk::from_blocks(&blocks),
                }))
            }
            Self::Filled(block) => Self::Filled(renumbered(*block)),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Listed(cells) => cells.capacity() * size_of::<(u16, Block)>(),
            Self::Masked(masked) => size_of::<Masked>() + masked.values.heap_bytes(),
            Self::Filled(_) => 0,
        }
    }

    /// Converts to the masked form. Unset cells take `padding`, which then needs no array if
    /// it is the only block.
    #[inline]
    fn masked(&mut self, padding: Block) -> &mut Masked {
        let converted = match self {
            Self::Masked(_) => None,
            Self::Filled(block) => {
                Some(Masked { mask: CellMask::FULL, values: Chunk::filled(*block) })
            }
            Self::Listed(cells) => {
                let mut masked = Masked { mask: CellMask::EMPTY, values: Chunk::filled(padding) };
                for &(index, block) in cells.iter() {
                    masked.mask.insert(index as usize);
                    masked.values.set(index as usize, block);
                }
                Some(masked)
            }
        };
        if let Some(masked) = converted {
            *self = Self::Masked(Box::new(masked));
        }
        match self {
            Self::Masked(masked) => masked,
            _ => unreachable!("converted above"),
        }
    }
}
