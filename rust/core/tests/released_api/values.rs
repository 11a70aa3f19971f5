//! Blocks, chunks, coordinates and edits.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::sync::Arc;

use voxel_core::glam::{IVec2, IVec3, ivec2, ivec3};
use voxel_core::{
    Area, Block, Bytes, Cell, Chunk, ChunkPos, ColumnPos, EDGE, Edit, Shape, VOLUME, Volume,
};

use crate::{PLANKS, STONE, Serde, assert_reads};

implements!(Block: Copy + Debug + Default + Eq + Hash + Serde);
items!(Block {
    AIR: Block;
    new: fn(u16, u8) -> Block;
    id: fn(Block) -> u16;
    state: fn(Block) -> u8;
});
fields!(Block { 0: u16 });

implements!(Chunk: Clone + Debug);
items!(Chunk {
    AIR: Chunk;
    filled: fn(Block) -> Chunk;
    from_blocks: fn(&[Block; 4096]) -> Chunk;
    get: fn(&Chunk, usize) -> Block;
    set: fn(&mut Chunk, usize, Block) -> Block;
    uniform: fn(&Chunk) -> Option<Block>;
    translate: fn(&mut Chunk, &[u16]);
});

implements!(Area: Copy + Debug + Display + Eq + Serde);
items!(Area {
    new: fn(IVec3, IVec3) -> Area;
    is_empty: fn(Area) -> bool;
    contains: fn(Area, Cell) -> bool;
    center: fn(Area) -> Cell;
});
fields!(Area { min: IVec3, max: IVec3 });

implements!(Cell, ChunkPos: Copy + Debug + Display + Eq + Hash + Serde);
items!(Cell {
    new: fn(i32, i32, i32) -> Cell;
    chunk: fn(Cell) -> ChunkPos;
    index: fn(Cell) -> usize;
});
fields!(Cell { 0: IVec3 });
items!(ChunkPos { area: fn(ChunkPos) -> Area; });
fields!(ChunkPos { 0: IVec3 });

implements!(ColumnPos: Copy + Debug + Eq + Hash);
items!(ColumnPos { chunk: fn(ColumnPos, i32) -> ChunkPos; });
fields!(ColumnPos { 0: IVec2 });

const _: fn(Bytes) -> Arc<[u8]> = |bytes| bytes;
// Users may pass in the vectors of their own dependency on glam.
const _: fn(glam::IVec3) -> IVec3 = |vector| vector;

implements!(Edit: Clone + Debug + PartialEq + Serde);
items!(Edit {
    Set: fn(Cell, Block) -> Edit;
    Fill: fn(Shape, Block) -> Edit;
    BlockData: fn(Cell, Option<Bytes>) -> Edit;
    ChunkData: fn(ChunkPos, Option<Bytes>) -> Edit;
});
variant!(Edit::Paste { volume: Arc<Volume>, origin: Cell, quarter_turns: u8, skip_air: bool });

implements!(Shape: Copy + Debug + PartialEq + Serde);
items!(Shape {
    Box: fn(Area) -> Shape;
    Sphere: fn(Cell, f64) -> Shape;
});

#[test]
fn a_block_is_a_type_and_a_state() {
    const BLOCK: Block = Block::new(0x123, 5);
    assert_eq!(const { (BLOCK.id(), BLOCK.state()) }, (0x123, 5));
    assert_eq!(BLOCK, Block(0x1235));
    assert_eq!([Block::AIR, Block::default()], [Block(0); 2]);
}

#[test]
fn a_chunk_holds_4096_blocks() {
    assert_eq!((EDGE, VOLUME), (16_i32, 4096_usize));
    assert_eq!(Chunk::AIR.uniform(), Some(Block::AIR));
    assert_eq!(const { Chunk::filled(STONE) }.uniform(), Some(STONE));

    let mut chunk = Chunk::from_blocks(&[STONE; VOLUME]);
    assert_eq!(chunk.set(7, PLANKS), STONE);
    assert_eq!((chunk.get(7), chunk.uniform()), (PLANKS, None));
    chunk.translate(&[0, 9]);
    assert_eq!([chunk.get(0), chunk.get(7)], [Block::new(9, 0), Block::AIR]);
}

#[test]
fn coordinates_convert() {
    let cell = const { Cell::new(-1, 2, 19) };
    assert_eq!(cell, Cell(ivec3(-1, 2, 19)));
    assert_eq!(cell.index(), 15 + 16 * 3 + 256 * 2);
    assert_eq!(cell.chunk(), ChunkPos(ivec3(-1, 0, 1)));
    assert_eq!(cell.chunk(), ColumnPos(ivec2(-1, 1)).chunk(0));
    assert_eq!(cell.chunk().area(), Area { min: ivec3(-16, 0, 16), max: ivec3(0, 16, 32) });
    assert_eq!(cell.to_string(), "(-1, 2, 19)");

    let area = const { Area::new(IVec3::ZERO, IVec3::splat(3)) };
    assert_eq!(area.center(), Cell::new(1, 1, 1));
    assert!(area.contains(Cell(area.min)) && !area.contains(Cell(area.max)));
    assert!(!area.is_empty() && Area::new(area.min, area.min).is_empty());
}

#[test]
fn serialized_edits_can_be_read() {
    let cell = Cell::new(1, 2, 3);
    assert_reads(Edit::Set(cell, STONE), r#"{"Set":[[1,2,3],16]}"#, &[0, 2, 4, 6, 16]);
    assert_reads(
        Edit::Fill(Shape::Box(Area::new(IVec3::ZERO, cell.0)), STONE),
        r#"{"Fill":[{"Box":{"min":[0,0,0],"max":[1,2,3]}},16]}"#,
        &[1, 0, 0, 0, 0, 2, 4, 6, 16],
    );
    assert_reads(
        Edit::Fill(Shape::Sphere(cell, 2.0), STONE),
        r#"{"Fill":[{"Sphere":[[1,2,3],2.0]},16]}"#,
        &[1, 1, 2, 4, 6, 0, 0, 0, 0, 0, 0, 0, 64, 16],
    );
    assert_reads(
        Edit::BlockData(cell, Some([7].into())),
        r#"{"BlockData":[[1,2,3],[7]]}"#,
        &[3, 2, 4, 6, 1, 1, 7],
    );
    assert_reads(
        Edit::ChunkData(ChunkPos(cell.0), None),
        r#"{"ChunkData":[[1,2,3],null]}"#,
        &[4, 2, 4, 6, 0],
    );
}
