//! One tick of one column, as a pure function of snapshots.
//!
//! Every rule reads the blocks as they were when the tick began, and changes only its own cell. Blocks then
//! fall, which never takes them out of the column. So columns can be worked out in any order, on any thread.

use glam::{IVec2, IVec3};

use super::FALL_PERIOD;
use super::rules::{Fate, Rules};
use super::surroundings::Surroundings;
use super::waking::Waker;
use crate::base::coords::{Cell, ColumnPos, Face};
use crate::base::mask::CellMask;
use crate::blocks::behaviour::{Matter, Role};
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::terrain::{Alarm, Step, Wake};

/// What a tick does to a column.
#[derive(Default)]
pub(super) struct Effects {
    /// From the lowest up, each with the cells whose edits are to be looked at. They have no edits yet.
    pub steps: Vec<(Box<Step>, CellMask)>,
    pub wakes: Vec<(ColumnPos, Wake)>,
    /// Each with its name.
    pub broken: Vec<(Cell, String)>,
    /// How many cells took a turn.
    pub updates: u64,
}

/// A chunk during the tick.
struct Changing {
    blocks: Chunk,
    /// The cells that have had their turn.
    seen: CellMask,
    touched: CellMask,
    /// The cells of removed springs, whose edits may have become needless.
    drained: CellMask,
    may_fall: CellMask,
    /// The cells that a fall has been through, and those whose blocks it took down.
    passed: CellMask,
    lowered: CellMask,
}

struct Turn<'a> {
    around: Surroundings<'a>,
    tick: u64,
    waker: Waker<'a>,
    /// By level.
    chunks: Vec<Option<Box<Changing>>>,
    effects: Effects,
}

/// `wakes` are those that are due.
pub(super) fn run<'a>(
    around: Surroundings,
    wakes: impl Iterator<Item = &'a Wake>,
    tick: u64,
) -> Effects {
    let layers = around.bounds.layers();
    let mut wakes: Vec<_> = wakes.filter(|wake| layers.contains(&wake.layer)).collect();
    wakes.sort_unstable_by_key(|wake| (wake.alarm, wake.layer));
    let (waker, chunks) = (Waker::new(around), layers.map(|_| None).collect());
    let (mut turn, mut rules) =
        (Turn { around, tick, waker, chunks, effects: Effects::default() }, Rules::new(around));
    for wake in wakes {
        if wake.alarm.is_disturbance { turn.follow(wake) } else { turn.update(wake, &mut rules) }
    }
    turn.let_fall();
    turn.finish()
}

impl Turn<'_> {
    fn follow(&mut self, disturbance: &Wake) {
        self.waker.spread(disturbance, self.tick);
        if !self.waker.is_wet(disturbance.layer) {
            return;
        }
        let (around, at) = (self.around, self.around.at.chunk(disturbance.layer));
        for index in disturbance.cells.indices() {
            let cell = at.cell(index).0;
            let is_flow = |face: &Face| around.role(cell + face.normal()).matter == Matter::Flow;
            if around.role(cell).matter == Matter::Air && Face::ALL.iter().any(is_flow) {
                self.chunk(cell.y).drained.insert(index);
            }
        }
    }

    fn update(&mut self, Wake { layer, alarm, cells }: &Wake, rules: &mut Rules) {
        let (at, registry) = (self.around.at.chunk(*layer), self.around.registry);
        let mut cells = CellMask::clone(cells);
        if let Some(old) = self.around.chunk(IVec2::ZERO, *layer)
            && !self.waker.is_wet(*layer)
        {
            let loose = old.sieve(|block| registry.role(block).is_loose()).rows(0, 1);
            cells = cells.intersection(&CellMask(loose));
        }
        let seen = &mut self.chunk(at.area().min.y).seen;
        let cells = cells.intersection(&seen.inverted());
        seen.extend(&cells);
        self.effects.updates += cells.len() as u64;
        for index in cells.indices() {
            let cell = at.cell(index).0;
            self.meet(rules.fate(cell), cell, *alarm);
        }
    }

    #[inline]
    fn meet(&mut self, fate: Fate, cell: IVec3, alarm: Alarm) {
        let (new, delay) = match fate {
            Fate::Stays => return,
            Fate::IsPassedOver(others) => {
                let alarm = Alarm { due: self.tick + 1, ..alarm };
                return others.into_iter().for_each(|other| self.waker.wake(other, alarm));
            }
            Fate::MayFall => {
                let due = alarm.due.saturating_add(alarm.due % FALL_PERIOD);
                return match due <= self.tick {
                    true => _ = self.chunk(cell.y).may_fall.insert(Cell(cell).index()),
                    false => self.waker.wake(cell, Alarm { due, ..alarm }),
                };
            }
            Fate::Flows(_, period) if self.tick.saturating_sub(alarm.since) < period.into() => {
                let due = alarm.since.saturating_add(period.into());
                return self.waker.wake(cell, Alarm { due, ..alarm });
            }
            Fate::Flows(new, period) => (new, period.into()),
            Fate::Reacts(new) => (new, 1),
            Fate::Breaks => (Block::AIR, 1),
        };
        let (old, registry) = (self.set(cell, new), self.around.registry);
        if old != Block::AIR && !registry.role(old).is_liquid() {
            self.note_broken(cell, old);
        }
        self.waker.wake_around(cell, registry.role(new).is_liquid(), self.alarm_in(delay));
        if !registry.role(old).is_open() || !registry.role(new).is_open() {
            self.waker.disturb(cell, self.tick);
        }
    }

    fn let_fall(&mut self) {
        for (level, layer) in self.around.bounds.layers().enumerate() {
            let Some(cells) = self.chunks[level].as_ref().map(|own| own.may_fall.clone()) else {
                continue;
            };
            for index in cells.indices() {
                let cell = self.around.at.chunk(layer).cell(index).0;
                if !self.chunk(cell.y).passed.contains(index) {
                    self.move_stack(cell);
                }
            }
        }
    }

    /// Takes a block one cell down, with the falling blocks that lie on it, or else brings them to rest.
    fn move_stack(&mut self, mut cell: IVec3) {
        let (registry, below) = (self.around.registry, cell - IVec3::Y);
        let displaced = self.block(below).filter(|&block| registry.role(block).yields());
        while let Some(block) = self.block(cell).filter(|&block| registry.role(block).falls) {
            let (chunk, index) = (self.chunk(cell.y), Cell(cell).index());
            if displaced.is_some() {
                chunk.lowered.insert(index);
                self.effects.updates += u64::from(!chunk.may_fall.contains(index));
                self.pass(cell - IVec3::Y, registry.airborne(block));
            } else if registry.role(block).is_airborne {
                self.set(cell, registry.grounded(block));
            } else if cell.y > below.y + 1 {
                break;
            }
            cell.y += 1;
        }
        let Some(displaced) = displaced else { return };
        let (role, top) = (registry.role(displaced), cell - IVec3::Y);
        if role.matter == Matter::Fragile {
            self.note_broken(below, displaced);
        }
        let is_kept = role.matter == Matter::Source && self.would_hold(top, role);
        self.pass(top, if is_kept { displaced } else { Block::AIR });
    }

    /// Whether a source that a sinking block lifts to `cell` is still within its lake, or its well.
    fn would_hold(&self, cell: IVec3, source: Role) -> bool {
        let sides = Face::SIDES.map(|side| self.around.role(cell + side.normal()));
        let is_alike =
            |other: &Role| (other.matter, other.liquid) == (Matter::Source, source.liquid);
        sides.iter().chain([&self.around.role(cell + IVec3::Y)]).any(is_alike)
            || sides.iter().all(|side| !side.yields() && !side.falls)
    }

    /// Sets a cell that a fall goes through.
    #[inline]
    fn pass(&mut self, cell: IVec3, block: Block) {
        let registry = self.around.registry;
        self.chunk(cell.y).passed.insert(Cell(cell).index());
        if registry.grounded(self.set(cell, block)) != registry.grounded(block) {
            self.waker.wake_around(
                cell,
                registry.role(block).is_liquid(),
                self.alarm_in(FALL_PERIOD),
            );
            self.waker.disturb(cell, self.tick);
        }
    }

    fn finish(mut self) -> Effects {
        let Self { around, tick, .. } = self;
        for (layer, chunk) in around.bounds.layers().zip(self.chunks) {
            let Some((chunk, old)) = chunk.zip(around.chunk(IVec2::ZERO, layer)) else { continue };
            let Changing { blocks, touched, mut drained, lowered, .. } = *chunk;
            if !touched.is_empty() || !drained.is_empty() {
                let place = (around.at.chunk(layer), tick);
                let mut step =
                    Step::between(place, [old.clone(), blocks], &touched, around.registry);
                drained.extend(&step.changed);
                let was_at_rest = |index| !around.registry.role(old.get(index)).is_airborne;
                step.has_taken_off = lowered.indices().any(was_at_rest);
                step.lowered = lowered;
                self.effects.steps.push((step, drained));
            }
        }
        Effects { wakes: self.waker.into_wakes(), ..self.effects }
    }

    fn note_broken(&mut self, cell: IVec3, block: Block) {
        self.effects.broken.push((Cell(cell), self.around.registry.saved_name(block.id()).into()));
    }

    fn alarm_in(&self, ticks: u64) -> Alarm {
        Alarm { since: self.tick, due: self.tick + ticks, is_disturbance: false }
    }

    /// The block as the tick has left it so far. Nothing outside the bounds.
    #[inline]
    fn block(&mut self, cell: IVec3) -> Option<Block> {
        let is_within = self.around.bounds.contains(Cell(cell));
        is_within.then(|| self.chunk(cell.y).blocks.get(Cell(cell).index()))
    }

    /// Returns the old block.
    #[inline]
    fn set(&mut self, cell: IVec3, block: Block) -> Block {
        let chunk = self.chunk(cell.y);
        chunk.touched.insert(Cell(cell).index());
        chunk.blocks.set(Cell(cell).index(), block)
    }

    #[inline]
    fn chunk(&mut self, y: i32) -> &mut Changing {
        let level = ((y >> 4) - (self.around.bounds.min.y >> 4)) as usize;
        self.chunks[level].get_or_insert_with(|| {
            let blocks = self.around.chunk(IVec2::ZERO, y >> 4).cloned().unwrap_or(Chunk::AIR);
            let [seen, touched, drained, may_fall, passed, lowered] = [CellMask::EMPTY; 6];
            Box::new(Changing { blocks, seen, touched, drained, may_fall, passed, lowered })
        })
    }
}
