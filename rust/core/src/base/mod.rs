//! What every layer needs, and knows nothing of blocks.

pub(crate) mod codec;
pub(crate) mod column_set;
pub(crate) mod coords;
pub(crate) mod cursor;
pub(crate) mod deadline;
pub(crate) mod disc;
pub(crate) mod disk;
pub(crate) mod error;
pub(crate) mod hash;
pub(crate) mod inflate;
pub(crate) mod level_error;
pub mod limits;
pub(crate) mod mask;
pub(crate) mod packed;
pub(crate) mod save_error;
pub(crate) mod storage;
pub(crate) mod workers;

/// Data of the game's own, which the engine stores without reading. On a block or a chunk, empty
/// data is the same as none.
pub type Bytes = std::sync::Arc<[u8]>;
