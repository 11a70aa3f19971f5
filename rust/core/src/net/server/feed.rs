//! What one client has of the world, and what it is sent next.

use std::collections::{BTreeSet, VecDeque};

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Rules;
use super::published::{Difference, Published};
use super::sketchbook::{Revision, Sketchbook};
use crate::base::column_set::ColumnSet;
use crate::base::coords::{ChunkPos, RegionPos};
use crate::base::deadline::Allowance;
use crate::net::interest::Interest;
use crate::net::link::{Link, WINDOW};
use crate::net::message::{FromServer, Offset, write_mask};
use crate::terrain::{DataKey, Terrain, region_file};

/// Changes and sketches leave this much of the window to the chunks that a client lacks.
const RESERVE: usize = WINDOW / 4;
/// How much further than the horizon a region's sketches are kept.
const HORIZON_HYSTERESIS: i32 = 256;

/// A chunk's blocks, or one piece of its data.
type Part = ([i32; 3], Option<DataKey>);

/// Something around the observers that the client has never been sent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lacking {
    /// Its edited chunks have yet to be listed, which may read it from the slot.
    Region([i32; 2]),
    Part(Part),
}

/// What all feeds draw on.
pub(super) struct Stock<'a> {
    pub terrain: &'a mut Terrain,
    pub published: &'a mut Published,
    pub sketchbook: &'a Sketchbook,
    pub rules: &'a Rules,
}

#[derive(Default)]
pub(super) struct Feed {
    interest: Interest,
    /// The columns whose changes the client must hear of, and those that it knows to be complete.
    pub followed: ColumnSet,
    pub arrived: ColumnSet,
    /// The last that was sent for this interest.
    reach: i32,
    /// By distance.
    lacking: BTreeSet<(i32, Lacking)>,
    /// The parts that have changed while there was no room, the oldest first.
    behind: VecDeque<Part>,
    /// How many parts have left `behind`.
    caught_up: u64,
    /// The parts in either queue. Each will be sent as it is by then.
    queued: FxHashSet<Part>,
    /// The numbers of the requests that were granted, each with what `caught_up` must be for the client to have it.
    granted: VecDeque<(u64, Option<u64>)>,
    names_sent: usize,
    last_chunk: IVec3,
    /// The regions within the horizon, each with the newest sketch that was sent; and those with newer, nearest last.
    sketched: FxHashMap<RegionPos, Revision>,
    unsketched: Vec<RegionPos>,
}

impl Feed {
    pub fn unsettled_requests(&self) -> usize {
        self.granted.len()
    }

    pub fn note_granted(&mut self, number: u64) {
        self.granted.push_back((number, None));
    }

    /// Comes before all else in a turn, since any message may use a new name. Air is not sent.
    pub fn send_names(&mut self, terrain: &Terrain, link: &mut Link) {
        for name in &terrain.edits.names.names()[1 + self.names_sent..] {
            link.send(&FromServer::Name(name));
            self.names_sent += 1;
        }
    }

    pub fn set_interest(&mut self, interest: Interest, terrain: &Terrain, link: &mut Link) {
        // With no room the old one stays, so that a client that has stopped costs nothing.
        if interest.is_close_to(&self.interest) || link.backlog() >= WINDOW {
            return;
        }
        link.send(&FromServer::Interest(&interest.encode()));
        let (sent, kept) = (interest.sent(), interest.kept());
        self.followed.retain_within(&kept);
        self.arrived.retain_within(&kept);
        self.queued.retain(|part| self.followed.contains(chunk_of(*part).column()));
        let parts = std::mem::take(&mut self.lacking).into_iter().filter_map(|own| match own.1 {
            Lacking::Part(part) if self.queued.contains(&part) => Some(part),
            _ => None,
        });
        let parts: Vec<_> = parts.collect();
        (self.interest, self.reach) = (interest, 0);
        parts.into_iter().for_each(|part| self.lack(part));
        for region in sent.iter().flat_map(|disc| disc.regions()) {
            let columns = self.followed.lacking(region, &sent);
            if !terrain.edits.has_region(region) {
                self.followed.insert(region, columns);
            } else if !columns.is_empty() {
                let gap = self.interest.gap_to_region(region);
                self.lacking.insert((gap, Lacking::Region(region.0.into())));
            }
        }
    }

    /// For a chunk in a followed column.
    pub fn send_change(&mut self, at: ChunkPos, difference: &Difference, link: &mut Link) {
        let Difference { cells, airborne, .. } = difference;
        if cells.as_ref().is_some_and(Vec::is_empty) && airborne.is_none() {
            return;
        }
        let part = (at.0.into(), None);
        let has_room = self.behind.is_empty() && link.room() > RESERVE;
        match cells.as_ref().filter(|_| has_room && !self.queued.contains(&part)) {
            Some(cells) => {
                link.send(&FromServer::Cells(self.offset(at), cells, airborne.as_deref()))
            }
            None => self.fall_behind(part),
        }
    }

    pub fn note_data_change(&mut self, at: ChunkPos, key: DataKey) {
        self.fall_behind((at.0.into(), Some(key)));
    }

    /// Sends what there is room for. Every change must have been noted. Gives nothing if it has to stop for a
    /// chunk that the terrain's supply lacks.
    pub fn fill(
        &mut self,
        stock: &mut Stock,
        link: &mut Link,
        mut allowance: Allowance,
    ) -> Option<()> {
        let position = self.caught_up + self.behind.len() as u64;
        self.granted
            .iter_mut()
            .rev()
            .take_while(|own| own.1.is_none())
            .for_each(|own| own.1 = Some(position));
        // The two queues take turns, so that neither a flood nor a long way holds up the other.
        while link.room() > 0
            && !(self.behind.is_empty() && self.lacking.is_empty())
            && allowance.permits(Default::default())
        {
            self.catch_up(stock, link)?;
            self.send_lacking(stock, link)?;
        }
        let reach = self.lacking.first().map_or(i32::MAX, |first| first.0);
        if reach > self.reach && !self.interest.is_empty() {
            link.send(&FromServer::Reach(reach));
            self.arrived.insert_within(&self.interest.sent(), reach);
            self.reach = reach;
        }
        let is_settled = |own: &mut (u64, Option<u64>)| own.1 <= Some(self.caught_up);
        if let Some((number, _)) =
            std::iter::from_fn(|| self.granted.pop_front_if(is_settled)).last()
        {
            link.send(&FromServer::Settled(number));
        }
        if self.lacking.is_empty() {
            self.send_sketches(stock.sketchbook, link);
        }
        Some(())
    }

    /// Chooses the regions within the horizon, of those that have large edits, and returns them.
    pub fn survey(
        &mut self,
        (edited, horizon): (&[RegionPos], i32),
        sketchbook: &Sketchbook,
        link: &mut Link,
    ) -> impl Iterator<Item = RegionPos> {
        let gap = |region| self.interest.gap_to_region(region);
        if link.room() > RESERVE {
            let far = self.sketched.extract_if(|&at, _| gap(at) >= horizon + HORIZON_HYSTERESIS);
            far.for_each(|(at, _)| link.send(&FromServer::ForgetSketches(at.0.into())));
            if self.interest.distance().is_some_and(|distance| distance < horizon) {
                let near = edited.iter().filter(|&&at| gap(at) < horizon);
                near.for_each(|&at| _ = self.sketched.entry(at).or_default());
            }
            let outdated = self.sketched.iter().filter(|own| sketchbook.is_newer(*own.0, *own.1));
            self.unsketched = outdated.map(|own| *own.0).collect();
            self.unsketched.sort_by_cached_key(|&at| (-gap(at), at.0.to_array()));
        }
        self.sketched.keys().copied()
    }

    fn catch_up(&mut self, stock: &mut Stock, link: &mut Link) -> Option<()> {
        let Some(&part) = self.behind.front() else { return Some(()) };
        // The column may have been dropped meanwhile, and even be lacking again.
        let gap = self.interest.gap_to_column(chunk_of(part).column());
        if self.queued.contains(&part) && !self.lacking.contains(&(gap, Lacking::Part(part))) {
            self.send_part(part, stock, link)?;
        }
        self.behind.pop_front();
        self.caught_up += 1;
        Some(())
    }

    fn send_lacking(&mut self, stock: &mut Stock, link: &mut Link) -> Option<()> {
        let Some(&first) = self.lacking.first() else { return Some(()) };
        match first.1 {
            Lacking::Region(at) => self.list_region(RegionPos(at.into()), stock.terrain),
            Lacking::Part((at, None)) => {
                let layer =
                    stock.published.layer(ChunkPos(at.into()), stock.terrain, stock.rules)?;
                layer.keys().for_each(|key| self.lack((at, Some(key))));
                if layer.blocks.is_some() {
                    self.send_part((at, None), stock, link)?;
                }
                self.queued.remove(&(at, None));
            }
            Lacking::Part(part) => self.send_part(part, stock, link)?,
        }
        self.lacking.remove(&first);
        Some(())
    }

    fn list_region(&mut self, at: RegionPos, terrain: &mut Terrain) {
        let (columns, bounds) =
            (self.followed.lacking(at, &self.interest.sent()), terrain.bounds());
        self.followed.insert(at, columns);
        for chunk in terrain.edits.region(at).into_iter().flat_map(|region| region.chunks()) {
            if columns.contains(chunk.column()) && bounds.overlaps(chunk.area()) {
                self.lack((chunk.0.into(), None));
            }
        }
    }

    fn send_part(&mut self, part: Part, stock: &mut Stock, link: &mut Link) -> Option<()> {
        let at = chunk_of(part);
        let layer = stock.published.layer(at, stock.terrain, stock.rules)?;
        if let Some(key) = part.1 {
            link.send(&FromServer::Data(self.offset(at), key, layer.value(key).map(AsRef::as_ref)));
        } else {
            let (mut blocks, airborne) =
                (Vec::new(), write_mask(&stock.terrain.airborne_cells(at)));
            layer.blocks.iter().for_each(|edits| region_file::write_blocks(&mut blocks, edits));
            link.send(&FromServer::Blocks(self.offset(at), &blocks, &airborne));
        }
        self.queued.remove(&part);
        Some(())
    }

    fn send_sketches(&mut self, sketchbook: &Sketchbook, link: &mut Link) {
        while link.room() > 2 * RESERVE
            && let Some(&region) = self.unsketched.last()
        {
            let known = self.sketched.get(&region).copied().unwrap_or_default();
            for (revision, at, bytes) in sketchbook.since(region, known) {
                if link.room() <= RESERVE {
                    return;
                }
                link.send(&FromServer::Sketch(self.offset(at), bytes));
                self.sketched.insert(region, revision);
            }
            self.unsketched.pop();
        }
    }

    fn lack(&mut self, part: Part) {
        let gap = self.interest.gap_to_column(chunk_of(part).column());
        self.queued.insert(part);
        self.lacking.insert((gap, Lacking::Part(part)));
    }

    fn fall_behind(&mut self, part: Part) {
        if self.queued.insert(part) {
            self.behind.push_back(part);
        }
    }

    fn offset(&mut self, at: ChunkPos) -> Offset {
        (at.0 - std::mem::replace(&mut self.last_chunk, at.0)).into()
    }
}

fn chunk_of((at, _): Part) -> ChunkPos {
    ChunkPos(at.into())
}
