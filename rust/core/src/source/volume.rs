//! A volume as the source of a fixed-size level.

use std::ops::Range;
use std::sync::Arc;

use super::{Generator, Source, SourceRecord};
use crate::base::coords::ColumnPos;
use crate::base::error::{Error, Result};
use crate::base::hash::StableHash;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::volume::Volume;

impl Source for Volume {
    fn block_names(&self) -> Vec<String> {
        self.used_names()
    }

    fn check(&self) -> Result<()> {
        self.used_names().iter().try_for_each(|name| Error::check_name("a block's name", name))
    }

    fn record(&self) -> SourceRecord {
        let place = |at: &[i32; 3]| at.map(i32::to_le_bytes).into_iter().flatten();
        let names = StableHash::new()
            .with(place(&self.size().to_array()))
            .with(self.used_names().join("\n").bytes());
        let stored = self.chunks.iter().filter(|(_, chunk)| chunk.uniform() != Some(Block::AIR));
        let with_chunk = |hash: StableHash, (at, chunk): (_, &Chunk)| {
            hash.with(place(at))
                .with(chunk.to_blocks().iter().flat_map(|block| block.0.to_le_bytes()))
        };
        SourceRecord::Fingerprint(stored.fold(names, with_chunk).0)
    }

    fn generator(self: Arc<Self>, _seed: i64) -> Arc<dyn Generator> {
        self
    }
}

impl Generator for Volume {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        layers.map(|layer| self.chunk(column.chunk(layer))).collect()
    }
}
