//! Makes one tier of a batch, on any thread.

use super::stage::{BatchPos, Tier};
use crate::base::coords::ChunkPos;
use crate::mesh::{DrawOrder, Ingredient, Mesh, Span, merge};

/// What a tier is made of. It lists the chunks that give it no faces too.
pub(super) struct Recipe {
    pub tier: Tier,
    pub chunks: Vec<ChunkPos>,
    pub ingredients: Vec<Ingredient>,
}

pub(super) struct Merged {
    pub recipe: Recipe,
    pub mesh: Mesh,
    /// For each of the recipe's chunks.
    pub spans: Vec<Vec<Span>>,
    pub orders: Vec<DrawOrder>,
}

impl Recipe {
    pub fn merge(self, at: BatchPos) -> Merged {
        let (mesh, spans) = merge(&self.ingredients);
        let orders = DrawOrder::of_mesh(&mesh, at.origin(), |surface| {
            self.chunks.iter().zip(&spans).filter_map(move |(&chunk, spans)| {
                Some((chunk, spans.iter().find(|span| span.surface == surface)?.indices.clone()))
            })
        });
        Merged { recipe: self, mesh, spans, orders }
    }
}
