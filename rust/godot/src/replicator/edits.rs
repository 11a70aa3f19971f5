//! A client's edit as scripts see it.

use godot::prelude::*;
use voxel_core::backend::{Request, extent_of, volume_data};
use voxel_core::{Block, Bytes, Edit, Registry, Volume};

use crate::convert::{from_area, from_ivec};
use crate::resources::VoxelVolume;
use crate::stored_value;
use crate::values::properties_of;

pub fn describe(edit: &Edit, registry: &Registry) -> VarDictionary {
    let mut entry = VarDictionary::new();
    let mut set = |key: &str, value: Variant| entry.set(key, &value);
    set("area", extent_of(edit).map(from_area).unwrap_or_default().to_variant());
    // The world may have been made anew since a rejected edit, without that block's placeholder.
    if let Edit::Set(_, block) | Edit::Fill(_, block) = *edit {
        let block = registry.get(block.id().into()).map_or(Block::AIR, |_| block);
        set("id", registry.type_id(block).to_variant());
        set("state", block.state().to_variant());
        set("properties", properties_of(block, registry).to_variant());
    }
    if let Edit::Set(cell, _) | Edit::BlockData(cell, _) = edit {
        set("cell", from_ivec(cell.0).to_variant());
    }
    if let Edit::BlockData(_, value) | Edit::ChunkData(_, value) = edit {
        set("value", stored_value::decode(value.as_ref()));
    }
    let kind = match edit {
        Edit::Set(..) => "block",
        Edit::Fill(..) => "fill",
        Edit::BlockData(..) => "block_data",
        Edit::ChunkData(chunk, _) => {
            set("chunk", from_ivec(chunk.0).to_variant());
            "chunk_data"
        }
        Edit::Paste { volume, .. } => {
            set("volume", VoxelVolume::create(Volume::clone(volume)).to_variant());
            "paste"
        }
        _ => "revert",
    };
    set("kind", StringName::from(kind).to_variant());
    entry
}

/// Whether all its data is such as a script on the server could have set.
pub fn has_plain_data(edit: &Edit) -> bool {
    let is_plain = |bytes: &Bytes| {
        stored_value::encode(&stored_value::decode(Some(bytes))).is_ok_and(|value| value.is_some())
    };
    match edit {
        Edit::BlockData(_, value) | Edit::ChunkData(_, value) => value.iter().all(is_plain),
        Edit::Paste { volume, .. } => volume_data(volume).all(is_plain),
        _ => true,
    }
}

/// A filter that fails, or whose object has gone, gives null, and so allows nothing.
pub fn ask(filter: &Callable, request: &Request, edit: &VarDictionary) -> Result<(), String> {
    let verdict = filter.call(vslice![request.peer, *edit]);
    match verdict.get_type() {
        VariantType::BOOL if verdict.to() => Ok(()),
        VariantType::STRING | VariantType::STRING_NAME => Err(verdict.to_string()),
        _ => Err("the server does not allow it".into()),
    }
}
