//! A client's copy of the server's edits. The terrain shows it with the client's own guesses on top.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::guess::{Effect, Guess};
use crate::base::codec::Reader;
use crate::base::coords::{ChunkPos, ColumnPos, RegionPos, VOLUME};
use crate::base::error::Result;
use crate::base::limits::{MAX_BLOCK_TYPES, MAX_COORDINATE, MAX_DATA_BYTES};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::net::interest::Interest;
use crate::net::message::{FromServer, Offset, bad, malformed, read_mask, read_pairs};
use crate::net::request::SentNames;
use crate::net::{Fault, NetEvent, quoted, sketch};
use crate::terrain::{Change, Edit, Layer, Replacement, Terrain, UNSET, WHOLE_CHUNK, region_file};

/// Of so many chunks it remembers what lies under the edits, which a flood that recedes keeps asking for.
const MAX_BENEATH: usize = 1024;

#[derive(Default)]
pub(super) struct Replica {
    pub interest: Interest,
    pub is_synchronized: bool,
    pub sent_names: SentNames,
    pub guesses: VecDeque<Guess>,
    requests: u64,
    /// The chunks whose sketches have changed, for the horizon.
    pub sketched: Vec<ChunkPos>,
    /// For each of the server's ids but air's, the one in the terrain's table of names.
    ids: Vec<u16>,
    last_chunk: IVec3,
    layers: FxHashMap<ChunkPos, Layer>,
    /// The chunks that the terrain has yet to show as they are, each with the cells in the air if those are known.
    unshown: VecDeque<(ChunkPos, Option<Box<CellMask>>)>,
    /// The chunks that the server no longer tells of. They stay as they are for as long as they are drawn.
    stale: FxHashSet<ChunkPos>,
    beneath: FxHashMap<ChunkPos, Option<Chunk>>,
}

impl Replica {
    /// Takes any message but a welcome. All that came before it must have been shown.
    pub fn take(
        &mut self,
        message: FromServer,
        terrain: &mut Terrain,
        events: &mut Vec<NetEvent>,
    ) -> Result<(), Fault> {
        match message {
            FromServer::Welcome { .. } => {}
            FromServer::Name(_) if self.ids.len() >= MAX_BLOCK_TYPES => return Err(bad("names")),
            FromServer::Name(name) => {
                let id = terrain.stored_id(name);
                self.ids
                    .push(id.map_err(|error| format!("named a block that does not fit: {error}"))?);
            }
            FromServer::Interest(bytes) => self.set_interest(Interest::decode(bytes)?, terrain),
            FromServer::Reach(reach) => {
                let arrived = terrain.edits.arrived.get_or_insert_default();
                arrived.insert_within(&self.interest.sent(), reach.max(0));
                let is_back = |at: &ChunkPos| arrived.contains(at.column());
                self.unshown.extend(self.stale.extract_if(is_back).map(at_rest));
                if reach == i32::MAX && !std::mem::replace(&mut self.is_synchronized, true) {
                    events.push(NetEvent::Synchronized);
                }
            }
            FromServer::Blocks(offset, bytes, airborne) => {
                let (at, airborne) = (self.followed_chunk(offset, terrain)?, read_mask(airborne)?);
                let (mut reader, names) = (Reader::new(bytes), self.ids.len() + 1);
                let blocks =
                    (!bytes.is_empty()).then(|| region_file::read_blocks(&mut reader, names));
                let blocks = blocks.transpose().map_err(malformed)?.filter(|own| own.len() > 0);
                let blocks = blocks.map(|own| own.renumbered(&mut |id| self.own_id(id)).into());
                // Only the simulation's changes wait behind the player's own.
                let has_falls = !airborne.is_empty() || !terrain.airborne_cells(at).is_empty();
                self.change(at, has_falls.then_some(airborne), |layer| layer.blocks = blocks);
            }
            FromServer::Cells(offset, cells, airborne) => {
                let at = self.followed_chunk(offset, terrain)?;
                let mut cells = read_pairs(cells, self.ids.len() + 1)?;
                for (index, block) in &mut cells {
                    if *index >= VOLUME {
                        return Err(bad("cells"));
                    } else if *block != UNSET {
                        *block = Block::new(self.own_id(block.id()), block.state());
                    }
                }
                self.change(at, airborne.map(read_mask).transpose()?, |own| own.set_blocks(cells));
            }
            FromServer::Data(offset, key, value) => {
                if key > WHOLE_CHUNK || value.is_some_and(|value| value.len() > MAX_DATA_BYTES) {
                    return Err(bad("data"));
                }
                let at = self.followed_chunk(offset, terrain)?;
                self.change(at, None, |layer| layer.set_value(key, value.map(Into::into)));
            }
            FromServer::Settled(number) => {
                while let Some(guess) = self.guesses.pop_front_if(|guess| guess.number <= number) {
                    self.take_back(guess);
                }
            }
            FromServer::Rejected(number, reason) => {
                let index = self.guesses.iter().position(|guess| guess.number == number);
                let guess = index.and_then(|index| self.guesses.remove(index));
                let edit = self.take_back(guess.ok_or("rejected an edit that was not made")?);
                events.push(NetEvent::Rejected(edit, quoted(reason)));
            }
            FromServer::Sketch(offset, bytes) => {
                let (at, ids) = (self.chunk(offset, terrain)?, [&[0], &self.ids[..]].concat());
                let region = terrain.edits.sketches.entry(at.column().region()).or_default();
                match sketch::decode(bytes, &ids)? {
                    Some(edits) => Arc::make_mut(region).insert(at, edits),
                    None => Arc::make_mut(region).remove(at),
                }
                self.sketched.push(at);
            }
            FromServer::ForgetSketches(at) => {
                let region = terrain.edits.sketches.remove(&RegionPos(at.into()));
                self.sketched.extend(region.iter().flat_map(|region| region.chunks()));
            }
        }
        Ok(())
    }

    /// Notes an edit that has just been made, given the layers from before it.
    pub fn guess(&mut self, edit: Edit, before: Vec<(ChunkPos, Layer)>, terrain: &mut Terrain) {
        let effects =
            before.into_iter().filter_map(|(at, old)| Effect::between(at, &old, terrain.layer(at)));
        self.requests += 1;
        self.guesses.push_back(Guess { number: self.requests, edit, effects: effects.collect() });
    }

    pub fn reject_all(&mut self, reason: &str, events: &mut Vec<NetEvent>) {
        while let Some(guess) = self.guesses.pop_front() {
            events.push(NetEvent::Rejected(self.take_back(guess), reason.into()));
        }
    }

    /// Drops the edits of the stale chunks that nothing is made of any more.
    pub fn forget_unused(&mut self, is_in_use: impl Fn(ColumnPos) -> bool) {
        self.unshown.extend(self.stale.extract_if(|at| !is_in_use(at.column())).map(at_rest));
    }

    /// Brings the terrain up to date. If that lacks a chunk of its supply, it fails and can be called again.
    pub fn show(&mut self, terrain: &mut Terrain, step: u64) -> Result<()> {
        while let Some((at, airborne)) = self.unshown.front() {
            let (at, motion) = (*at, airborne.as_deref().map(|cells| (step, cells)));
            if !self.stale.contains(&at) {
                let mut layer = self.layers.get(&at).cloned().unwrap_or_default();
                let effects = self.guesses.iter().flat_map(|guess| &guess.effects);
                effects.filter(|effect| effect.at == at).for_each(|own| own.repeat_on(&mut layer));
                if self.beneath.len() >= MAX_BENEATH {
                    self.beneath.clear();
                }
                let beneath = self.beneath.entry(at).or_default();
                terrain.apply(Change::Replaced(Replacement { at, layer, beneath, motion }))?;
            }
            self.unshown.pop_front();
        }
        Ok(())
    }

    /// For when the world's ids have changed.
    pub fn forget_blocks(&mut self) {
        self.beneath.clear();
    }

    fn set_interest(&mut self, interest: Interest, terrain: &mut Terrain) {
        let kept = interest.kept();
        let is_dropped = |at: ChunkPos| !kept.iter().any(|disc| disc.contains(at.column()));
        terrain.edits.arrived.iter_mut().for_each(|arrived| arrived.retain_within(&kept));
        self.stale.extend(self.layers.extract_if(|&at, _| is_dropped(at)).map(|own| own.0));
        let guessed = self.guesses.iter().flat_map(|guess| &guess.effects).map(|effect| effect.at);
        self.stale.extend(guessed.filter(|&at| is_dropped(at)));
        self.interest = interest;
    }

    fn change(
        &mut self,
        at: ChunkPos,
        airborne: Option<CellMask>,
        change: impl FnOnce(&mut Layer),
    ) {
        let mut layer = self.layers.remove(&at).unwrap_or_default();
        change(&mut layer);
        self.layers.extend((!layer.is_empty()).then_some((at, layer)));
        self.stale.remove(&at);
        self.unshown.push_back((at, airborne.map(Box::new)));
    }

    fn take_back(&mut self, guess: Guess) -> Edit {
        for effect in guess.effects {
            if self.unshown.back().is_none_or(|last| last.0 != effect.at) {
                self.unshown.push_back((effect.at, None));
            }
        }
        guess.edit
    }

    fn own_id(&self, id: u16) -> u16 {
        id.checked_sub(1).and_then(|own| self.ids.get(usize::from(own))).copied().unwrap_or(0)
    }

    fn chunk(&mut self, offset: Offset, terrain: &Terrain) -> Result<ChunkPos, Fault> {
        let limit = IVec3::splat(MAX_COORDINATE);
        self.last_chunk = self.last_chunk.saturating_add(offset.into()).clamp(-limit, limit);
        let at = ChunkPos(self.last_chunk);
        terrain.bounds().overlaps(at.area()).then_some(at).ok_or_else(|| bad("chunk"))
    }

    fn followed_chunk(&mut self, offset: Offset, terrain: &Terrain) -> Result<ChunkPos, Fault> {
        let at = self.chunk(offset, terrain)?;
        let is_kept = self.interest.kept().iter().any(|disc| disc.contains(at.column()));
        is_kept.then_some(at).ok_or_else(|| "sent a chunk that is far away".into())
    }
}

fn at_rest(at: ChunkPos) -> (ChunkPos, Option<Box<CellMask>>) {
    (at, Some(Box::new(CellMask::EMPTY)))
}
