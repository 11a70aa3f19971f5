//! 16 x 16 x 16 blocks, stored as a palette and packed indices.

use triomphe::Arc;

use crate::base::coords::VOLUME;
use crate::base::mask::CellMask;
use crate::base::packed::PackedIndices;
use crate::blocks::block::Block;
use crate::blocks::sieve::{Sieve, cells_with_index};

/// So many are set faster one by one than the palette is counted anew.
const FEW_CELLS: usize = 64;

/// The blocks of one chunk, in the order of [`Cell::index`](crate::Cell::index).
///
/// A clone is a cheap snapshot: the array is shared until one of the two is written to.
#[derive(Clone, Debug)]
pub struct Chunk(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Uniform(Block),
    Mixed(Arc<Mixed>),
}

#[derive(Clone, Debug)]
struct Mixed {
    palette: Vec<Entry>,
    indices: PackedIndices,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    block: Block,
    /// An entry that no cell uses is free for the next new block.
    cells: u16,
}

impl Chunk {
    /// A chunk with nothing in it.
    pub const AIR: Self = Self::filled(Block::AIR);

    /// A chunk of one value. It holds no array.
    pub const fn filled(block: Block) -> Self {
        Self(Storage::Uniform(block))
    }

    /// Compresses a plain array.
    pub fn from_blocks(blocks: &[Block; VOLUME]) -> Self {
        let mut palette: Vec<Entry> = Vec::new();
        let mut indices = [0; VOLUME];
        let mut start = 0;
        while start < VOLUME {
            let run = first_run(&blocks[start..]);
            let known = palette.iter().position(|entry| entry.block == run[0]);
            let slot = known.unwrap_or_else(|| {
                palette.push(Entry { block: run[0], cells: 0 });
                palette.len() - 1
            });
            palette[slot].cells += run.len() as u16;
            indices[start..start + run.len()].fill(slot as u16);
            start += run.len();
        }
        if palette.len() == 1 {
            return Self::filled(blocks[0]);
        }
        let indices = PackedIndices::pack(PackedIndices::bits_for(palette.len()), &indices);
        Self(Storage::Mixed(Arc::new(Mixed { palette, indices })))
    }

    /// The block at `index`, which is taken modulo 4,096.
    #[inline]
    pub fn get(&self, index: usize) -> Block {
        match &self.0 {
            Storage::Uniform(block) => *block,
            Storage::Mixed(mixed) => {
                mixed.palette[mixed.indices.get(index % VOLUME) as usize].block
            }
        }
    }

    /// Replaces the block at `index`, which is taken modulo 4,096, and returns the old one.
    #[inline]
    pub fn set(&mut self, index: usize, block: Block) -> Block {
        let old = self.get(index);
        if old == block {
            return old;
        }
        if let Storage::Uniform(_) = self.0 {
            let palette = vec![Entry { block: old, cells: VOLUME as u16 }];
            let indices = PackedIndices::zeroed(1, VOLUME);
            self.0 = Storage::Mixed(Arc::new(Mixed { palette, indices }));
        }
        if let Storage::Mixed(mixed) = &mut self.0
            && Arc::make_mut(mixed).replace(index % VOLUME, block) == VOLUME
        {
            self.0 = Storage::Uniform(block);
        }
        old
    }

    /// The block that fills the chunk, if only one does.
    #[inline]
    pub fn uniform(&self) -> Option<Block> {
        match self.0 {
            Storage::Uniform(block) => Some(block),
            Storage::Mixed(_) => None,
        }
    }

    pub(crate) fn to_blocks(&self) -> [Block; VOLUME] {
        self.mapped(|block| block)
    }

    /// Asks `test` of each block of the palette, so that it can be answered for the cells in bulk.
    #[inline]
    pub(crate) fn sieve<Test: Fn(Block) -> bool>(&self, test: Test) -> Sieve<'_, Test> {
        match &self.0 {
            Storage::Uniform(block) => Sieve::Same(test(*block)),
            Storage::Mixed(mixed) if mixed.palette.len() <= 16 => {
                let [mut passing, mut failing] = [0, 0];
                for (index, entry) in mixed.palette.iter().enumerate() {
                    let (is_used, passes) = (entry.cells > 0, test(entry.block));
                    passing |= u16::from(is_used & passes) << index;
                    failing |= u16::from(is_used & !passes) << index;
                }
                if passing == 0 || failing == 0 {
                    Sieve::Same(failing == 0)
                } else {
                    Sieve::Small { indices: &mixed.indices, passing, failing }
                }
            }
            Storage::Mixed(_) => Sieve::Large(self, test),
        }
    }

    /// `map` of every block. It is called once for each entry of the palette.
    #[inline]
    pub(crate) fn mapped<T: Copy>(&self, map: impl Fn(Block) -> T) -> [T; VOLUME] {
        match &self.0 {
            Storage::Uniform(block) => [map(*block); VOLUME],
            Storage::Mixed(mixed) => {
                let mut table = [map(mixed.palette[0].block); VOLUME];
                let mut values = table;
                table
                    .iter_mut()
                    .zip(&mixed.palette)
                    .for_each(|(value, entry)| *value = map(entry.block));
                let mut indices = [0; VOLUME];
                mixed.indices.unpack(&mut indices);
                for (value, &index) in values.iter_mut().zip(&indices) {
                    *value = table[index as usize % VOLUME];
                }
                values
            }
        }
    }

    /// The same for the cells at one `y`, which is taken modulo 16.
    pub(crate) fn mapped_layer<T: Copy>(&self, y: i32, map: impl Fn(Block) -> T) -> [T; 256] {
        match &self.0 {
            Storage::Uniform(block) => [map(*block); 256],
            Storage::Mixed(mixed) => {
                let mut indices = [0; 256];
                mixed.indices.unpack_from((y & 15) as usize * 256, &mut indices);
                let table: Vec<T> = mixed.palette.iter().map(|entry| map(entry.block)).collect();
                let mut layer = [table[usize::from(indices[0])]; 256];
                // Most rows are all rock or all air, as the first cell is.
                let rows = layer.as_chunks_mut::<16>().0.iter_mut().zip(indices.as_chunks().0);
                for (row, own) in rows.filter(|(_, own)| **own != [indices[0]; 16]) {
                    *row = own.map(|index| table[usize::from(index)]);
                }
                layer
            }
        }
    }

    /// Each block that the chunk holds, once.
    pub(crate) fn palette(&self) -> impl Iterator<Item = Block> + '_ {
        self.counts().map(|(block, _)| block)
    }

    /// The same, each with the number of its cells.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (Block, usize)> + '_ {
        let entries = match &self.0 {
            Storage::Uniform(_) => &[][..],
            Storage::Mixed(mixed) => &mixed.palette,
        };
        entries
            .iter()
            .filter(|entry| entry.cells > 0)
            .map(|entry| (entry.block, usize::from(entry.cells)))
            .chain(self.uniform().map(|block| (block, VOLUME)))
    }

    /// Whether every block passes `test`. Looks at the palette only.
    pub(crate) fn all(&self, test: impl Fn(Block) -> bool) -> bool {
        self.palette().all(test)
    }

    /// Sets the cells of `mask` to `block`, and tells whether any changed.
    pub(crate) fn fill(&mut self, mask: &CellMask, block: Block) -> bool {
        if self.uniform() == Some(block) || mask.is_empty() {
            return false;
        }
        if mask.is_full() {
            *self = Self::filled(block);
            return true;
        }
        if mask.len() <= FEW_CELLS {
            return mask.indices().filter(|&index| self.set(index, block) != block).count() > 0;
        }
        if let Some(old) = self.uniform() {
            // The mask is the packed form of the two.
            let cells = mask.len() as u16;
            let palette =
                vec![Entry { block: old, cells: VOLUME as u16 - cells }, Entry { block, cells }];
            let indices = PackedIndices::from_bytes(1, mask.0.map(u16::to_le_bytes).as_flattened());
            self.0 = Storage::Mixed(Arc::new(Mixed { palette, indices }));
            return true;
        }
        if let Storage::Mixed(mixed) = &mut self.0
            && mixed.palette.len() < 16
        {
            let before = mixed.cells_of(block);
            let after = Arc::make_mut(mixed).fill(mask, block);
            if after == VOLUME {
                *self = Self::filled(block);
            }
            return after != before;
        }
        let mut blocks = self.to_blocks();
        let mut changed = false;
        for index in mask.indices() {
            changed |= std::mem::replace(&mut blocks[index], block) != block;
        }
        if changed {
            *self = Self::from_blocks(&blocks);
        }
        changed
    }

    /// Renumbers the block types through `ids`. Those that it does not reach become air.
    pub fn translate(&mut self, ids: &[u16]) {
        self.replace_each(|block| block.translated(ids));
    }

    /// `new` is called once for each entry of the palette.
    pub(crate) fn replace_each(&mut self, new: impl Fn(Block) -> Block) {
        match &mut self.0 {
            Storage::Uniform(block) => *block = new(*block),
            Storage::Mixed(mixed) => {
                for entry in &mut Arc::make_mut(mixed).palette {
                    entry.block = new(entry.block);
                }
            }
        }
    }

    /// Whether one is a snapshot of the other.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Storage::Mixed(own), Storage::Mixed(others)) => Arc::ptr_eq(own, others),
            _ => self.uniform() == other.uniform(),
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Storage::Uniform(_) => 0,
            Storage::Mixed(mixed) => {
                size_of::<Mixed>()
                    + mixed.palette.capacity() * size_of::<Entry>()
                    + mixed.indices.heap_bytes()
            }
        }
    }
}

/// The first block, and those like it that follow.
#[inline]
fn first_run(blocks: &[Block]) -> &[Block] {
    // Runs are long, and eight blocks compare as fast as one.
    let is_alike = |group: &&[Block; 8]| group.map(|block| block.0) == [blocks[0].0; 8];
    let whole = 8 * blocks.as_chunks().0.iter().take_while(is_alike).count();
    &blocks[..whole + blocks[whole..].iter().take_while(|&&block| block == blocks[0]).count()]
}

impl Mixed {
    /// Returns how many cells now hold `block`.
    fn replace(&mut self, index: usize, block: Block) -> usize {
        self.palette[self.indices.get(index) as usize].cells -= 1;
        let slot = self.slot_for(block);
        self.indices.set(index, slot as u16);
        self.palette[slot].cells += 1;
        self.palette[slot].cells as usize
    }

    fn cells_of(&self, block: Block) -> usize {
        self.palette
            .iter()
            .filter(|entry| entry.block == block)
            .map(|entry| usize::from(entry.cells))
            .sum()
    }

    /// Returns how many cells now hold `block`. It counts each entry's cells anew, so it is for small
    /// palettes.
    fn fill(&mut self, mask: &CellMask, block: Block) -> usize {
        let slot = self.slot_for(block);
        self.indices.fill(&mask.0, slot as u16);
        let mut others = 0;
        for (index, entry) in self.palette.iter_mut().enumerate() {
            if index != slot && entry.cells > 0 {
                entry.cells = CellMask(cells_with_index(&self.indices, index)).len() as u16;
                others += entry.cells;
            }
        }
        self.palette[slot].cells = VOLUME as u16 - others;
        self.cells_of(block)
    }

    fn slot_for(&mut self, block: Block) -> usize {
        if let Some(slot) = self.palette.iter().position(|entry| entry.block == block) {
            return slot;
        }
        if let Some(slot) = self.palette.iter().position(|entry| entry.cells == 0) {
            self.palette[slot].block = block;
            return slot;
        }
        self.palette.push(Entry { block, cells: 0 });
        let bits = PackedIndices::bits_for(self.palette.len());
        if bits > self.indices.bits() {
            let mut indices = [0; VOLUME];
            self.indices.unpack(&mut indices);
            self.indices = PackedIndices::pack(bits, &indices);
        }
        self.palette.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::coords::ChunkPos;
    use crate::testing::for_seeds;

    #[test]
    fn behaves_like_a_plain_array() {
        for_seeds(60, |random| {
            let kinds = random.pick(&[2, 3, 5, 17, 300, 65_536]);
            let mut plain = [Block(random.below(kinds) as u16); VOLUME];
            let mut chunk = Chunk::from_blocks(&plain);
            let (mut snapshot, mut snapshot_plain) = (chunk.clone(), plain);
            for _ in 0..1500 {
                let block = Block(random.below(kinds) as u16);
                match random.below(300) {
                    0 => (snapshot, snapshot_plain) = (chunk.clone(), plain),
                    1 => {
                        let at = ChunkPos(glam::IVec3::ZERO);
                        let area = random.area(at.area().grown(8), 32);
                        let before = plain;
                        (0..VOLUME)
                            .filter(|&i| area.contains(at.cell(i)))
                            .for_each(|i| plain[i] = block);
                        assert_eq!(
                            chunk.fill(&CellMask::of_area(at, area), block),
                            before != plain
                        );
                    }
                    _ => {
                        let index = random.below(VOLUME);
                        assert_eq!(
                            chunk.set(index, block),
                            std::mem::replace(&mut plain[index], block)
                        );
                    }
                }
            }
            assert!((0..VOLUME).all(|index| chunk.get(index) == plain[index]));
            assert_eq!(chunk.to_blocks(), plain);
            assert_eq!(Chunk::from_blocks(&plain).to_blocks(), plain);
            assert_eq!(snapshot.to_blocks(), snapshot_plain);
        });
    }

    #[test]
    fn holds_a_different_block_in_every_cell_and_still_takes_more() {
        let mut chunk = Chunk::AIR;
        for round in 0..2 {
            for index in 0..VOLUME {
                chunk.set(index, Block((round * VOLUME + index) as u16));
            }
        }
        assert!((0..VOLUME).all(|index| chunk.get(index) == Block((VOLUME + index) as u16)));
    }

    #[test]
    fn a_chunk_that_returns_to_one_value_frees_its_array() {
        let mut chunk = Chunk::AIR;
        chunk.set(7, Block(16));
        assert!((512..700).contains(&chunk.heap_bytes()));
        chunk.set(7, Block::AIR);
        assert_eq!((chunk.uniform(), chunk.heap_bytes()), (Some(Block::AIR), 0));
    }
}
