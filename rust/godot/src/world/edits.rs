//! The player's layer of edits, chunk by chunk.

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::limits::MAX_CHUNK_EDITS_BYTES;
use voxel_core::{Edit, Error};

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::{from_chunks, to_area, to_chunk};

#[godot_api(secondary)]
impl VoxelWorld {
    /// The chunks within the bounds that have the player's edits or data, saved ones too. It reads all
    /// of the open slot.
    #[func(gd_self)]
    fn get_edited_chunks(this: Gd<Self>) -> Array<Vector3i> {
        from_chunks(&Handle::of(&this).ask(|world| Ok(world.edited_chunks())).unwrap_or_default())
    }

    /// The player's edits in `chunk`, with their block names, block data and chunk data, for
    /// `set_chunk_edits`. It is empty if there are none. Equal edits give equal bytes.
    #[func(gd_self)]
    fn get_chunk_edits(this: Gd<Self>, chunk: Vector3i) -> PackedByteArray {
        Handle::of(&this).ask(|world| world.chunk_edits(to_chunk(chunk))).unwrap_or_default().into()
    }

    /// Replaces the player's edits and data in `chunk` with what `get_chunk_edits` gave, in this world or
    /// any other. Empty bytes take them all away.
    #[func(gd_self)]
    fn set_chunk_edits(this: Gd<Self>, chunk: Vector3i, bytes: PackedByteArray) -> Code {
        // The core would refuse them too, but only after they had been copied.
        let edit = match bytes.len() {
            ..=MAX_CHUNK_EDITS_BYTES => {
                Ok(Edit::ChunkEdits(to_chunk(chunk), bytes.as_slice().into()))
            }
            size => Err(Error::DataTooLarge {
                what: "the chunk's edits",
                size,
                limit: MAX_CHUNK_EDITS_BYTES,
            }),
        };
        Handle::of(&this).apply(edit)
    }

    /// Takes the player's edits and block data out of `area`, so that the source and what was built in the
    /// editor show again. A chunk that lies wholly in it loses its chunk data too. It may touch up to
    /// 65,536 chunks.
    #[func(gd_self)]
    fn revert(this: Gd<Self>, area: Aabb) -> Code {
        Handle::of(&this).apply(to_area(area).map(Edit::Revert))
    }
}
