//! The sketches of the regions within the clients' horizons.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::coords::{ChunkPos, RegionPos};
use crate::base::deadline::Allowance;
use crate::net::sketch;
use crate::terrain::Terrain;

/// Each sketch that differs from the last of its chunk has a higher one.
pub(super) type Revision = u64;

#[derive(Default)]
struct Page {
    sketches: FxHashMap<ChunkPos, (Revision, Vec<u8>)>,
    newest: Revision,
}

#[derive(Default)]
pub(super) struct Sketchbook {
    pages: FxHashMap<RegionPos, Page>,
    /// The new pages, whose chunks have yet to be listed.
    unlisted: Vec<RegionPos>,
    /// The chunks that have changed since the last survey, and those that are being sketched now.
    outdated: FxHashSet<ChunkPos>,
    due: VecDeque<ChunkPos>,
    revision: Revision,
}

impl Sketchbook {
    pub fn note_change(&mut self, at: ChunkPos) {
        self.outdated.extend(self.pages.contains_key(&at.column().region()).then_some(at));
    }

    /// Keeps pages for exactly these regions, and has the changes so far sketched.
    pub fn survey(&mut self, wanted: &FxHashSet<RegionPos>) {
        self.pages.retain(|at, _| wanted.contains(at));
        self.unlisted.retain(|at| wanted.contains(at));
        for &at in wanted {
            self.pages.entry(at).or_insert_with(|| {
                self.unlisted.push(at);
                Page::default()
            });
        }
        if self.due.is_empty() {
            self.due.extend(self.outdated.drain());
        }
    }

    pub fn work(&mut self, terrain: &mut Terrain, mut allowance: Allowance) {
        while allowance.permits(Default::default()) {
            if let Some(at) = self.due.pop_front() {
                self.sketch(at, terrain);
            } else if let Some(region) = self.unlisted.pop() {
                self.due
                    .extend(terrain.edits.region(region).into_iter().flat_map(|own| own.chunks()));
            } else {
                break;
            }
        }
    }

    pub fn is_newer(&self, region: RegionPos, known: Revision) -> bool {
        self.pages.get(&region).is_some_and(|page| page.newest > known)
    }

    /// The region's sketches after that revision, oldest first.
    pub fn since(&self, region: RegionPos, known: Revision) -> Vec<(Revision, ChunkPos, &[u8])> {
        let sketches = self.pages.get(&region).into_iter().flat_map(|page| &page.sketches);
        let newer = sketches.filter(|(_, sketch)| sketch.0 > known);
        let mut newer: Vec<_> = newer.map(|(&at, (own, bytes))| (*own, at, &bytes[..])).collect();
        newer.sort_unstable_by_key(|own| own.0);
        newer
    }

    fn sketch(&mut self, at: ChunkPos, terrain: &mut Terrain) {
        let Some(page) = self.pages.get_mut(&at.column().region()) else { return };
        let bytes = sketch::encode(&terrain.layer(at), terrain);
        let is_same = page.sketches.get(&at).map_or(bytes.is_empty(), |old| old.1 == bytes);
        if !is_same && terrain.bounds().overlaps(at.area()) {
            self.revision += 1;
            page.newest = self.revision;
            page.sketches.insert(at, (self.revision, bytes));
        }
    }
}
