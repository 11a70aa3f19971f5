//! The chunks of one batch: which of them are merged, and what has to happen next.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::member::{Held, Member, Place};
use super::merging::{Merged, Recipe};
use super::stage::{BatchPos, MeshId, Tier};
use crate::base::coords::{ChunkPos, ColumnPos};
use crate::mesh::{Ingredient, Mesh, Share};
use crate::view::Stage;

/// More would take too long to install in one frame, so the heaviest chunks stay loose.
const MAX_VERTICES: usize = 200_000;
/// How many frames a batch must be left alone before it is merged again only to be cheaper to draw.
pub(super) const QUIET_FRAMES: u64 = 45;

/// What a batch needs.
pub(super) enum Step {
    /// This chunk must get a mesh of its own.
    Loosen(ChunkPos),
    /// The first view has chunks here that are not drawn yet.
    Reveal,
    /// An eye may see caves that are not drawn.
    AddCaves,
    /// All is drawn, but from this frame on, merging these tiers makes that cheaper.
    Tidy(u64, &'static [Tier]),
}

/// How full a tier is, in indices.
#[derive(Clone, Copy, Default)]
struct Filling {
    merged: usize,
    cut: usize,
}

pub(super) struct Batch {
    at: BatchPos,
    pub members: FxHashMap<ChunkPos, Member>,
    /// A bit for each column that is near an observer or a camera.
    pub near: u16,
    /// The last frame in which a chunk came or went, or `near` changed.
    pub changed_at: u64,
    tiers: [Filling; 2],
}

impl Batch {
    pub fn new(at: BatchPos, near: u16) -> Self {
        Self { at, members: FxHashMap::default(), near, changed_at: 0, tiers: Default::default() }
    }

    pub fn column_bit(column: ColumnPos) -> u16 {
        1 << ((column.0.x & 3) + 4 * (column.0.y & 3))
    }

    pub fn is_near(&self, chunk: ChunkPos) -> bool {
        self.near & Self::column_bit(chunk.column()) != 0
    }

    /// How many meshes it has on the stage.
    pub fn tier_count(&self) -> usize {
        self.tiers.iter().filter(|tier| tier.merged > 0).count()
    }

    pub fn next_step(&self) -> Option<Step> {
        let may_merge = self.may_merge();
        let unloose = || self.members.iter().filter(|(_, member)| member.place != Place::Loose);
        if let Some((&chunk, _)) =
            unloose().find(|&(&chunk, member)| !member.is_outdated && !may_merge(chunk, member))
        {
            return Some(Step::Loosen(chunk));
        }
        let any = |test: fn(&Member) -> bool| unloose().any(|(_, member)| test(member));
        if any(|member| member.is_outdated) {
            return None;
        }
        if any(|member| member.place == Place::Waiting) {
            return Some(Step::Reveal);
        }
        if any(|member| !member.held(Tier::Caves).covers(member.wanted(Tier::Caves))) {
            return Some(Step::AddCaves);
        }
        let quiet_at = self.changed_at + QUIET_FRAMES;
        let is_holey =
            |tier: Tier| self.tiers[tier as usize].cut * 4 > self.tiers[tier as usize].merged;
        let loose = self.members.iter().filter(|&(&chunk, member)| {
            member.place == Place::Loose && !member.is_outdated && may_merge(chunk, member)
        });
        let settles_at = loose.map(|(_, member)| member.settles_at).min();
        let has_unseen_caves = any(|member| member.held(Tier::Caves) != member.wanted(Tier::Caves));
        match settles_at {
            _ if is_holey(Tier::Land) => Some(Step::Tidy(quiet_at, &Tier::BOTH)),
            Some(frame) => Some(Step::Tidy(frame.max(quiet_at), &Tier::BOTH)),
            None => (has_unseen_caves || is_holey(Tier::Caves))
                .then_some(Step::Tidy(quiet_at, &[Tier::Caves])),
        }
    }

    /// What these tiers should now be made of. Chunks can join only when both are merged.
    pub fn recipes(&self, tiers: &[Tier], frame: u64) -> Vec<Recipe> {
        let may_merge = self.may_merge();
        let chosen = self.members.iter().filter(|&(&chunk, member)| {
            let may_join = tiers == Tier::BOTH && member.settles_at <= frame && !member.is_outdated;
            member.place == Place::Merged || may_join && may_merge(chunk, member)
        });
        let chosen: Vec<_> = chosen.collect();
        let recipe = |&tier: &Tier| {
            let ingredients = chosen.iter().map(|&(chunk, member)| Ingredient {
                mesh: member.mesh.clone(),
                share: member.wanted(tier),
                offset: (chunk.area().min - self.at.origin()).as_vec3(),
            });
            let chunks = chosen.iter().map(|(chunk, _)| **chunk).collect();
            Recipe { tier, chunks, ingredients: ingredients.collect() }
        };
        tiers.iter().map(recipe).collect()
    }

    /// Swaps in merged tiers, without the chunks that have changed since they were begun.
    pub fn install(&mut self, all: Vec<Merged>, canvas: &mut Canvas, stage: &mut dyn Stage) {
        let (may_join, mut current) = (all.len() == Tier::BOTH.len(), Vec::new());
        for Merged { recipe: Recipe { tier, chunks, ingredients }, mesh, spans, orders } in all {
            let merged = mesh.surfaces().iter().map(|surface| surface.indices.len()).sum();
            let old = std::mem::replace(&mut self.tiers[tier as usize], Filling { merged, cut: 0 });
            if merged + old.merged > 0 {
                canvas.set_batch((self.at, tier), &mesh, orders, stage);
            }
            self.members
                .values_mut()
                .for_each(|member| member.held[tier as usize] = Held::default());
            current.clear();
            for ((chunk, ingredient), spans) in chunks.into_iter().zip(ingredients).zip(spans) {
                let held = Held { share: ingredient.share, spans };
                match self.members.get_mut(&chunk) {
                    Some(member) if Arc::ptr_eq(&member.mesh, &ingredient.mesh) => {
                        member.held[tier as usize] = held;
                        current.push(chunk);
                    }
                    _ => self.cut_held(chunk, tier, held, canvas, stage),
                }
            }
        }
        for chunk in current {
            self.admit(chunk, may_join, canvas, stage);
        }
    }

    /// Makes the batch draw a chunk that its new tiers hold, or else takes it out of them.
    fn admit(
        &mut self,
        chunk: ChunkPos,
        may_join: bool,
        canvas: &mut Canvas,
        stage: &mut dyn Stage,
    ) {
        let is_near = self.is_near(chunk);
        let Some(member) = self.members.get_mut(&chunk) else { return };
        if member.place == Place::Loose {
            let is_whole =
                Tier::BOTH.iter().all(|&tier| member.held(tier).covers(member.shown(tier)));
            if !may_join || is_near || !is_whole {
                return self.cut(chunk, canvas, stage);
            }
            canvas.remove_chunk(chunk, stage);
        }
        member.place = Place::Merged;
        self.follow_showing(chunk, canvas, stage);
    }

    /// Land comes and goes in the frame that asks for it, since the horizon takes its place.
    pub fn follow_showing(&mut self, chunk: ChunkPos, canvas: &mut Canvas, stage: &mut dyn Stage) {
        let merged = self.members.get(&chunk).filter(|member| member.place == Place::Merged);
        match merged.map(|member| (member.held(Tier::Land), member.shown(Tier::Land))) {
            Some((held, shown)) if held == shown => {}
            Some((_, Share::NONE)) => self.cut(chunk, canvas, stage),
            Some(_) => self.loosen(chunk, canvas, stage),
            None => {}
        }
    }

    /// Gives a chunk a mesh of its own, in place of its faces in the tiers.
    pub fn loosen(&mut self, chunk: ChunkPos, canvas: &mut Canvas, stage: &mut dyn Stage) {
        if let Some(member) = self.members.get_mut(&chunk).filter(|member| !member.is_outdated) {
            member.place = Place::Loose;
            canvas.add_chunk(chunk, &member.mesh.expand(), member.showing, stage);
            self.cut(chunk, canvas, stage);
        }
    }

    /// Takes a chunk's faces out of the tiers.
    pub fn cut(&mut self, chunk: ChunkPos, canvas: &mut Canvas, stage: &mut dyn Stage) {
        let Some(member) = self.members.get_mut(&chunk) else { return };
        for (tier, held) in Tier::BOTH.into_iter().zip(std::mem::take(&mut member.held)) {
            self.cut_held(chunk, tier, held, canvas, stage);
        }
    }

    fn cut_held(
        &mut self,
        chunk: ChunkPos,
        tier: Tier,
        Held { spans, .. }: Held,
        canvas: &mut Canvas,
        stage: &mut dyn Stage,
    ) {
        let filling = &mut self.tiers[tier as usize];
        filling.cut += spans.iter().map(|span| span.indices.len()).sum::<usize>();
        if filling.cut < filling.merged {
            canvas.cut(MeshId::Batch(self.at, tier), chunk, &spans, stage);
        } else if std::mem::take(filling).merged > 0 {
            canvas.set_batch((self.at, tier), &Mesh::default(), Vec::new(), stage);
        }
    }

    /// A test of whether a chunk is far enough, and light enough, to be merged.
    fn may_merge(&self) -> impl Fn(ChunkPos, &Member) -> bool {
        let weight =
            |chunk: ChunkPos, member: &Member| (member.mesh.vertex_count, chunk.0.to_array());
        let far = self.members.iter().filter(|(chunk, _)| !self.is_near(**chunk));
        let weights = far.map(|(&chunk, member)| weight(chunk, member));
        let mut too_heavy = None;
        if weights.clone().map(|(vertices, _)| vertices).sum::<usize>() > MAX_VERTICES {
            let (mut weights, mut total) = (weights.collect::<Vec<_>>(), 0);
            weights.sort_unstable();
            too_heavy = weights.into_iter().find(|(vertices, _)| {
                total += vertices;
                total > MAX_VERTICES
            });
        }
        move |chunk, member| {
            !self.is_near(chunk) && too_heavy.is_none_or(|limit| weight(chunk, member) < limit)
        }
    }
}
