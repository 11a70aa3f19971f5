//! The edits that are made in the editor and ship with a scene.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::names::{UsedNames, read_names};
use super::{DataKey, NameTable, Region, RegionEdits, region_file};
use crate::base::Bytes;
use crate::base::codec::{self, Magic, Reader};
use crate::base::coords::{ChunkPos, RegionPos};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_COORDINATE;
use crate::base::save_error::Damage;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;

const MAGIC: Magic = *b"VWAE";

/// Edits as a value: the layer between a world's source and the player's edits, or a step to undo
/// to. It knows its blocks by name, and a clone shares all that it holds.
#[derive(Clone, Debug, Default)]
pub struct AuthoredEdits {
    pub(super) names: NameTable,
    pub(super) regions: Arc<FxHashMap<RegionPos, Arc<Region>>>,
}

impl AuthoredEdits {
    /// Whether nothing has been edited.
    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    /// Whether both are snapshots with no edit between them.
    pub fn is_same(&self, other: &Self) -> bool {
        let is_shared =
            |(at, region)| other.regions.get(at).is_some_and(|theirs| Arc::ptr_eq(theirs, region));
        self.regions.len() == other.regions.len() && self.regions.iter().all(is_shared)
    }

    /// A chunk of the source with these edits.
    pub(crate) fn over(&self, at: ChunkPos, mut chunk: Chunk) -> Chunk {
        if let Some(edits) = self.region(at.column().region()).and_then(|region| region.blocks(at))
        {
            edits.apply(&mut chunk, self.names.runtime_ids());
        }
        chunk
    }

    /// The edits in the form that `docs/save-format.md` gives. The same edits give the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let too_large = || Error::invalid("the size of the edits", "too large", "at most 256 MiB");
        let mut regions: Vec<_> = self.regions.iter().collect();
        regions.sort_unstable_by_key(|(at, _)| at.0.to_array());

        // Only the names in use, or a block type that was tried once could never be removed.
        let mut used = UsedNames::default();
        let mut files = Vec::new();
        for (&at, region) in regions {
            let mut chunks: Vec<_> = region.all_blocks().collect();
            chunks.sort_unstable_by_key(|(chunk, _)| chunk.0.to_array());
            let mut stored = Region::clone(region);
            for (chunk, edits) in chunks {
                stored.insert(chunk, edits.renumbered(&mut |id| used.renumber(id)));
            }
            codec::write(&mut files, &at.0.to_array());
            codec::write_bytes(
                &mut files,
                &region_file::encode(at, &stored).ok_or_else(too_large)?,
            );
        }

        let out = &mut Vec::new();
        codec::write(out, &(used.names(&self.names), self.regions.len()));
        out.extend(files);
        codec::seal(MAGIC, out).ok_or_else(too_large)
    }

    /// Undoes [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(bytes).map_err(|damage| {
            let value = format_args!("damaged (it {damage})");
            Error::invalid("the data of the authored edits", value, "as it was saved")
        })
    }

    /// The same edits with their ids in `registry`, which gains a placeholder for each name it lacks.
    pub(crate) fn bound_to(&self, registry: &mut Registry) -> Result<Self> {
        Ok(Self { names: self.names.bound_to(registry)?, regions: self.regions.clone() })
    }

    #[inline]
    pub(crate) fn region(&self, at: RegionPos) -> Option<&Region> {
        self.regions.get(&at).map(Arc::as_ref)
    }

    pub(crate) fn region_edits(&self, at: RegionPos) -> Option<RegionEdits> {
        Some((self.regions.get(&at)?.clone(), self.names.runtime_ids().into()))
    }

    #[inline]
    pub(crate) fn data(&self, at: ChunkPos, key: DataKey) -> Option<&Bytes> {
        self.region(at.column().region())?.data(at, key)
    }

    fn decode(bytes: &[u8]) -> Result<Self, Damage> {
        let contents = codec::unseal(MAGIC, bytes)?;
        let mut reader = Reader::new(&contents);
        let names = read_names(&mut reader)?;
        let mut regions = FxHashMap::default();
        for _ in 0..reader.count(usize::MAX)? {
            let at = RegionPos(IVec2::from(reader.small::<[i32; 2]>()?));
            if at.0.clamp(IVec2::splat(-MAX_COORDINATE >> 8), IVec2::splat(MAX_COORDINATE >> 8))
                != at.0
            {
                return Err(Damage::Invalid("region"));
            }
            regions.insert(at, Arc::new(region_file::decode(reader.bytes()?, at, names.len())?));
        }
        reader.finish()?;
        Ok(Self { names: NameTable::new(names.into()), regions: regions.into() })
    }
}
