//! The ids that a landscape's chunks have for the blocks that it names.

use rustc_hash::FxHashMap;

use super::Landscape;
use crate::blocks::block::Block;
use crate::source::Source;

pub(super) struct Palette {
    blocks: FxHashMap<String, Block>,
    /// By id, the first id whose name differs only in its values.
    kinds: Vec<usize>,
}

impl Palette {
    pub fn new(settings: &Landscape) -> Self {
        let (names, mut first) = (settings.block_names(), FxHashMap::default());
        let kinds = names
            .iter()
            .enumerate()
            .map(|(id, name)| *first.entry(name.split('[').next()).or_insert(id));
        Self {
            kinds: kinds.collect(),
            blocks: names
                .into_iter()
                .zip(0..)
                .map(|(name, id)| (name, Block::new(id, 0)))
                .collect(),
        }
    }

    /// Air for a name that the landscape does not use.
    pub fn block(&self, name: &str) -> Block {
        self.blocks.get(name).copied().unwrap_or_default()
    }

    /// It is the same for a log that stands and one that lies.
    pub fn kind_of(&self, block: Block) -> usize {
        self.kinds[usize::from(block.id())]
    }

    /// A copy whose templates hold these ids.
    pub fn renumbered(&self, settings: &Landscape) -> Landscape {
        let mut settings = settings.clone();
        let structures = settings.biomes.iter_mut().flat_map(|biome| &mut biome.structures);
        for template in structures
            .flat_map(|structure| structure.templates.iter_mut().chain(&mut structure.pieces))
        {
            let ids: Vec<_> = template.names.iter().map(|name| self.block(name).id()).collect();
            template.blocks.iter_mut().for_each(|block| *block = block.translated(&ids));
        }
        settings
    }
}
