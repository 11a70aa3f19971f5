//! The limits on input. Anything past one is refused before any work is done.

/// The largest magnitude of a coordinate of the bounds.
pub const MAX_COORDINATE: i32 = 1 << 22;
/// The greatest height of the bounds, in blocks.
pub const MAX_HEIGHT: i32 = 4096;
/// The largest view or collision distance, in blocks.
pub const MAX_DISTANCE: i32 = 2048;
/// The largest distance of the horizon, in blocks.
pub const MAX_HORIZON: i32 = 16_384;
/// The longest ray, in blocks.
pub const MAX_RAY_LENGTH: f64 = 16_384.0;
/// The most chunks that one fill may touch.
pub const MAX_FILL_CHUNKS: u64 = 65_536;
/// The most block types besides air.
pub const MAX_BLOCK_TYPES: usize = 4095;
/// The longest name of a block, a slot or a save value, in characters.
pub const MAX_NAME_LENGTH: usize = 256;
/// The most bytes of data on one block or one chunk.
pub const MAX_DATA_BYTES: usize = 1 << 20;
/// The most bytes of block and chunk data in a region of 256 x 256 blocks.
pub const MAX_REGION_DATA_BYTES: usize = 128 << 20;
/// The most bytes in one chunk's edits: a region's data, and room for blocks and names.
pub const MAX_CHUNK_EDITS_BYTES: usize = MAX_REGION_DATA_BYTES + (8 << 20);
/// The most bytes in all the save values of a slot.
pub const MAX_SAVE_VALUE_BYTES: usize = 64 << 20;
/// The most bytes in a slot's summary.
pub const MAX_SUMMARY_BYTES: usize = 256 << 10;
/// The most earlier saves that a slot keeps.
pub const MAX_BACKUPS: usize = 100;
/// The most block and area notices that wait to be taken before they collapse into one.
pub const MAX_PENDING_CHANGES: usize = 4096;
/// The most triangles in a block's model.
pub const MAX_MODEL_TRIANGLES: usize = 1024;
/// The longest side of a volume, in blocks.
pub const MAX_VOLUME_SIDE: i32 = 4096;
/// The most cells that one copy or paste may cover.
pub const MAX_COPY_CELLS: u64 = 1 << 24;
/// The longest side of an object, and of an area that is searched for islands, in blocks.
#[doc(hidden)]
pub const MAX_OBJECT_SIDE: i32 = 256;
/// The longest side of a box that is moved, and the tallest walker, in blocks.
pub const MAX_BOX_SIDE: f64 = 32.0;
/// The longest move of a box, in blocks.
pub const MAX_BOX_MOTION: f64 = 1024.0;
/// The most places that the search for a path may visit.
pub const MAX_PATH_CELLS: usize = 1 << 20;
/// The most chunks that an area may touch, within the bounds, to be counted, searched or baked.
pub(crate) const MAX_READ_CHUNKS: u64 = 16_384;
/// The most cells that one search may give.
pub(crate) const MAX_FOUND_CELLS: i64 = 1 << 20;
/// The most pixels in a map, and the most cells along the side of one.
pub(crate) const MAX_MAP_PIXELS: i64 = 1 << 20;
pub(crate) const MAX_MAP_STEP: i64 = 256;
/// The most combinations of the values of one type's properties. Each takes one of the ids.
pub(crate) const MAX_VALUES_OF_A_TYPE: usize = 1024;
/// The most boxes in one list of a block, and the height that they may reach, in cells.
pub(crate) const MAX_BOXES: usize = 32;
pub(crate) const MAX_BOX_HEIGHT: f32 = 2.0;
/// The largest simulation distance, in blocks.
#[doc(hidden)]
pub const MAX_SIMULATION_DISTANCE: i32 = 512;
/// The furthest that a liquid runs on the level, in cells, and its least speed, in cells a second.
pub(crate) const MAX_FLOW_REACH: u8 = 15;
pub(crate) const MIN_FLOW_SPEED: f64 = 0.1;
/// The most scheduled ticks that wait in a region of 256 x 256 blocks, and the longest delay of one.
pub(crate) const MAX_SCHEDULED_TICKS: usize = 1 << 17;
pub(crate) const MAX_TICK_DELAY: i64 = 1_000_000_000;
/// The most ticks that one call makes: an hour.
pub(crate) const MAX_STEPPED_TICKS: i64 = 72_000;
