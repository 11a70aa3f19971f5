//! Runs a source that needs the main thread, as a script does, while nothing holds the world.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::HostedWorld;
use crate::base::coords::ChunkPos;
use crate::blocks::chunk::Chunk;
use crate::terrain::BoundSource;

/// Chunks for the host to generate on the main thread. It needs no access to the world.
pub struct Errand {
    source: BoundSource,
    /// Each comes with what the workers have prepared of it, if they have.
    wanted: Vec<(ChunkPos, Option<Chunk>)>,
    generated: FxHashMap<ChunkPos, Chunk>,
}

impl Errand {
    /// Generates the chunks, and calls `after_each` as it goes.
    pub fn run(&mut self, mut after_each: impl FnMut()) {
        for (at, prepared) in self.wanted.drain(..) {
            let chunk = match prepared {
                Some(prepared) => self.source.finish(at, prepared),
                None => self.source.generate_chunk(at),
            };
            self.generated.insert(at, chunk);
            after_each();
        }
    }
}

impl HostedWorld {
    /// Does `work`, unless it needs chunks that only an errand can make. Then it has changed nothing,
    /// and must be tried again with that errand, once that has been run.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        earlier: Option<Box<Errand>>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Box<Errand>> {
        if let Some(errand) = earlier {
            self.lend(*errand);
        }
        let result = work(self);
        match &self.world.terrain.supply {
            Some(supply) if !supply.lacking.is_empty() || !supply.chunks.is_empty() => {
                self.next_round().map_or(Ok(result), Err)
            }
            _ => Ok(result),
        }
    }

    /// The next chunk that streaming needs, while the frame's budget lasts. Run it, and give it to
    /// [`Self::deliver`].
    pub fn next_errand(&mut self) -> Option<Errand> {
        let (world, allowance) = (&self.world, self.allowance.as_mut()?);
        let wanted = self.lacking.pop().map(|at| (at, None)).or_else(|| {
            let (at, prepared) = world.stream.residency.next_for_main_thread()?;
            Some((at, Some(prepared)))
        })?;
        let source = world.terrain.source.clone();
        let errand = Errand { source, wanted: vec![wanted], generated: FxHashMap::default() };
        allowance.permits(Duration::ZERO).then_some(errand)
    }

    /// Takes the chunks of an errand, unless the content has changed while it ran.
    pub fn deliver(&mut self, errand: Errand) {
        let (terrain, residency) = (&mut self.world.terrain, &mut self.world.stream.residency);
        if !errand.source.is_same(&terrain.source) {
            return self.lacking.clear();
        }
        for (at, chunk) in errand.generated {
            if let Some(chunk) = residency.add_chunk(at, chunk, terrain)
                && terrain.store.get(at).is_none()
            {
                terrain.cache(at, chunk);
            }
        }
    }

    /// The chunks that the terrain has lacked since the last call, each once.
    pub(super) fn take_lacking(&mut self) -> Vec<ChunkPos> {
        let supply = self.world.terrain.supply.as_mut();
        let (mut lacking, mut seen) = (
            supply.map(|supply| std::mem::take(&mut supply.lacking)).unwrap_or_default(),
            FxHashSet::default(),
        );
        lacking.retain(|&at| seen.insert(at));
        lacking
    }

    #[cold]
    fn lend(&mut self, errand: Errand) {
        let terrain = &mut self.world.terrain;
        if let Some(supply) =
            terrain.supply.as_mut().filter(|_| errand.source.is_same(&terrain.source))
        {
            supply.chunks = errand.generated;
        }
    }

    /// Takes back what was lent, and gives the next errand if the call lacked anything.
    #[cold]
    fn next_round(&mut self) -> Option<Box<Errand>> {
        let mut wanted = self.take_lacking();
        let generated = std::mem::take(&mut self.world.terrain.supply.as_mut()?.chunks);
        // Past the first chunk that it lacked, a ray went through air and asked for too much. Doubling
        // keeps both the rounds and the waste small.
        wanted.truncate(generated.len().max(1));
        let source = self.world.terrain.source.clone();
        let wanted: Vec<_> = wanted.into_iter().map(|at| (at, None)).collect();
        (!wanted.is_empty()).then(|| Box::new(Errand { source, wanted, generated }))
    }
}
