//! A volume's blocks as one array of numbers, for scripts that work on many at once.

use super::Volume;
use crate::base::coords::{Cell, ChunkPos, EDGE, VOLUME};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_BLOCK_TYPES;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;

/// A number is the type, with the state this many bits up.
const STATE_SHIFT: u32 = 16;

/// One number for each cell, with x fastest, then z, then y.
pub fn packed_blocks(volume: &Volume) -> Result<Vec<i32>> {
    Error::check_copy_size(volume.area())?;
    let mut numbers = vec![0; volume.area().volume() as usize];
    for at in volume.area().chunks() {
        let own = volume
            .chunk(at)
            .mapped(|block| i32::from(block.id()) | i32::from(block.state()) << STATE_SHIFT);
        for (in_chunk, in_volume) in rows(volume, at) {
            numbers[in_volume].copy_from_slice(&own[in_chunk]);
        }
    }
    Ok(numbers)
}

/// Undoes [`packed_blocks`]. A cell whose type changes loses its data. On an error, nothing changes.
pub fn set_packed_blocks(volume: &mut Volume, numbers: &[i32]) -> Result<()> {
    let cells = volume.area().volume();
    if numbers.len() as u64 != cells {
        let expected = format_args!("{cells}, for the size {}", Cell(volume.size));
        return Err(Error::invalid("the array's length", numbers.len(), expected));
    }
    let is_wrong = |number: &i32| number & !(15 << STATE_SHIFT | MAX_BLOCK_TYPES as i32) != 0;
    if let Some(index) = numbers.iter().position(is_wrong) {
        let expected = format_args!(
            "a type number up to {MAX_BLOCK_TYPES}, plus 65536 times a state up to 15"
        );
        return Err(Error::invalid(
            "a block",
            format_args!("{} at index {index}", numbers[index]),
            expected,
        ));
    }
    let chunks = volume.area().chunks().map(|at| {
        let mut blocks = [Block::AIR; VOLUME];
        for (in_chunk, in_volume) in rows(volume, at) {
            for (block, &number) in blocks[in_chunk].iter_mut().zip(&numbers[in_volume]) {
                // Air has no state.
                let state = if number as u16 == 0 { 0 } else { number >> STATE_SHIFT };
                *block = Block::new(number as u16, state as u8);
            }
        }
        (at.0.to_array(), Chunk::from_blocks(&blocks))
    });
    let chunks = chunks.filter(|(_, chunk)| chunk.uniform() != Some(Block::AIR)).collect();
    let old = std::mem::replace(&mut volume.chunks, chunks);
    let Volume { chunks: new, data, .. } = volume;
    data.retain(|&cell, _| {
        let cell = Cell(cell.into());
        let [old, new] = [&old, new].map(|chunks| {
            chunks.get(&cell.chunk().0.to_array()).map_or(0, |chunk| chunk.get(cell.index()).id())
        });
        old == new
    });
    Ok(())
}

type Indices = std::ops::Range<usize>;

/// For each row along x that the chunk and the volume share, its indices in both.
fn rows(volume: &Volume, at: ChunkPos) -> impl Iterator<Item = (Indices, Indices)> + use<> {
    let (size, mut starts) = (volume.size, at.area().intersection(volume.area()));
    let length = (size.x - starts.min.x).min(EDGE) as usize;
    starts.max.x = starts.min.x + 1;
    starts.points().map(move |cell| {
        let (own, all) =
            (Cell(cell).index(), (cell.x + (cell.z + cell.y * size.z) * size.x) as usize);
        (own..own + length, all..all + length)
    })
}

#[test]
fn packed_blocks_are_in_order_and_come_back_the_same() {
    crate::testing::for_seeds(10, |random| {
        let size = glam::IVec3::from([(); 3].map(|()| 1 + random.below(40) as i32));
        let numbers = (0..size.element_product())
            .map(|_| (1 + random.below(9) + (random.below(16) << 16)) as i32);
        let (numbers, mut volume) = (Vec::from_iter(numbers), Volume::new(size).unwrap());
        set_packed_blocks(&mut volume, &numbers).unwrap();
        let cell = random.cell(volume.area());
        let number = numbers[(cell.0.x + cell.0.z * size.x + cell.0.y * size.x * size.z) as usize];
        assert_eq!(volume.block(cell).unwrap(), Block::new(number as u16, (number >> 16) as u8));
        assert_eq!(packed_blocks(&volume).unwrap(), numbers);
    });
}
