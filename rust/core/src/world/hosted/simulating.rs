//! The simulation's clock, and its share of each frame.

use std::time::{Duration, Instant};

use glam::{DVec3, Vec3};

use super::HostedWorld;
use crate::base::coords::{Cell, ColumnPos};
use crate::base::deadline::{Allowance, Deadline};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_STEPPED_TICKS;
use crate::base::workers::Jobs;
use crate::blocks::behaviour::TICKS_PER_SECOND;
use crate::sim::{Happening, RandomTicks, Workshop};
use crate::terrain::Terrain;
use crate::terrain::journal::Reader;
use crate::world::World;
use crate::world::editing::on_client;

/// The clock catches up with at most this many ticks. Beyond that, the simulation runs slow.
const MAX_ARREARS: f64 = 10.0;
/// Frames of a sixtieth of a second add up to a hair less than a tick.
const ROUNDING: f64 = 1e-4;

/// What may be done before the game's turn goes on.
#[derive(Default)]
pub(super) struct Pacing {
    /// The ticks that the clock owes, which need not be whole.
    arrears: f64,
    /// What is left of the frame. With none, `steps` ticks are made at once.
    allowance: Option<Allowance>,
    steps: u32,
    random_tick_seconds: Option<f64>,
}

impl HostedWorld {
    /// Whether the simulation is on, or has yet to wind down.
    pub fn has_simulation_work(&self) -> bool {
        self.settings().simulation_distance > 0
            || !self.world.simulation.is_idle()
            || self.is_visiting()
    }

    /// Begins the simulation's turn in a frame, `seconds` of game time after the last. Take all of
    /// [`Self::next_happening`] next. With no `random_tick_seconds`, no random ticks are drawn.
    pub fn pass_time(&mut self, seconds: f64, random_tick_seconds: Option<f64>) {
        let settings = self.settings();
        // A client makes no ticks, but its falling blocks must slide.
        let is_on = settings.simulation_distance > 0 || self.is_visiting();
        let seconds = if is_on { seconds.max(0.0) } else { 0.0 };
        let arrears = (self.pacing.arrears + seconds * TICKS_PER_SECOND as f64).min(MAX_ARREARS);
        let deadline = Deadline::after(settings.frame_budget / 2);
        let allowance = Some(Allowance { deadline, is_step_owed: true });
        self.pacing = Pacing { arrears, allowance, steps: 0, random_tick_seconds };
        self.world.view.pass_time(seconds);
    }

    /// The same for a turn that makes `ticks` at once, on top of the clock's.
    pub fn step_simulation(&mut self, ticks: i64, random_tick_seconds: Option<f64>) -> Result<()> {
        let steps = Error::check_range("the number of ticks", ticks, 0..=MAX_STEPPED_TICKS)? as u32;
        self.check_not_visiting()?;
        if self.settings().simulation_distance == 0 {
            return Err(Error::invalid(
                "simulation_distance",
                0,
                "set for the world to be simulated",
            ));
        }
        self.pacing = Pacing { allowance: None, steps, random_tick_seconds, ..self.pacing };
        Ok(())
    }

    /// Goes on with the turn until the game has something to answer. Nothing once the turn is over, or if
    /// it lacks a chunk that only an errand can make.
    pub fn next_happening(&mut self) -> Option<Happening> {
        let began = Instant::now();
        let happening = self.simulate();
        if self.pacing.allowance.is_some() {
            self.world.view.charge(began);
        }
        happening
    }

    /// Has the game told of `cell` in so many ticks.
    pub fn schedule_tick(&mut self, cell: Cell, ticks: i64) -> Result<()> {
        self.check_not_visiting()?;
        self.world.simulation.schedule(cell, ticks, &mut self.world.terrain)
    }

    /// How many ticks there have been.
    pub fn simulation_tick(&self) -> u64 {
        self.world.simulation.clock
    }

    /// The velocity of the liquid at a point, in cells a second.
    pub fn current(&mut self, point: DVec3) -> Result<Vec3> {
        if !point.is_finite() {
            return Err(Error::invalid("the position", point, "finite"));
        }
        let (terrain, cell) = (&mut self.world.terrain, point.floor().as_ivec3());
        let (block, registry) = (terrain.block(Cell(cell)), terrain.registry.clone());
        let speed = registry.flow(registry.role(block).liquid).map_or(0.0, |flow| flow.speed());
        Ok(registry.current(|offset| terrain.block(Cell(cell.saturating_add(offset)))) * speed)
    }

    fn check_not_visiting(&self) -> Result<()> {
        if self.is_visiting() { Err(on_client()) } else { Ok(()) }
    }

    fn simulate(&mut self) -> Option<Happening> {
        self.check_not_visiting().ok()?;
        let Self { world, pacing, .. } = self;
        world.follow_simulated_area();
        loop {
            let is_due = match pacing.allowance {
                Some(_) => pacing.arrears + ROUNDING >= 1.0,
                None => pacing.steps > 0,
            };
            // What a script has just made for the tick must be taken, however late it is.
            let is_lent = world.terrain.has_lent_chunks();
            if !is_due && !world.simulation.has_untold() && !world.simulation.is_swapping()
                || world.terrain.lacks_chunks()
                || !is_lent
                    && pacing.allowance.as_mut().is_some_and(|own| !own.permits(Duration::ZERO))
            {
                return None;
            }
            if world.simulation.is_swapping() {
                world.simulation.swap_in_some(&mut world.terrain);
                world.follow_simulation();
                continue;
            }
            if world.simulation.has_untold() {
                match world.simulation.tell(&mut world.terrain) {
                    Some(happening) => return Some(happening),
                    None => continue,
                }
            }
            world.try_tick(pacing).then_some(())?;
            match pacing.allowance {
                Some(_) => pacing.arrears -= 1.0,
                None => pacing.steps -= 1,
            }
            if let Some(supply) = world.terrain.supply.as_mut() {
                supply.chunks.clear();
            }
        }
    }
}

impl World {
    fn follow_simulated_area(&mut self) {
        self.wake_what_was_edited();
        self.simulation.follow_observers(self.stream.plan.simulated(), &mut self.terrain);
    }

    /// Works on the next tick, and tells whether it has been made.
    fn try_tick(
        &mut self,
        &Pacing { arrears, allowance, random_tick_seconds, .. }: &Pacing,
    ) -> bool {
        self.wake_what_was_edited();
        let Self { terrain, stream, jobs, simulation, content, .. } = self;
        let seconds = random_tick_seconds.filter(|_| terrain.registry.has_random_ticks());
        let mut has_blocks = |at: ColumnPos, terrain: &mut Terrain, jobs: &mut Jobs| match allowance
        {
            Some(_) => stream.residency.request_whole(at, terrain, jobs),
            None => stream.residency.load_whole(at, terrain),
        };
        let random = seconds.map(|seconds| RandomTicks { seed: content.seed, seconds });
        let shop = &mut Workshop {
            terrain,
            jobs,
            has_blocks: &mut has_blocks,
            deadline: allowance.map(|own| own.deadline),
        };
        let is_made = simulation.try_tick(shop, random);
        self.view.set_tick_lateness(if allowance.is_some() { arrears - 1.0 } else { 0.0 });
        self.follow_simulation();
        is_made
    }

    /// Has all the journal's readers take in a part of a tick now, while its time is counted.
    pub(super) fn follow_simulation(&mut self) {
        if self.terrain.journal.has_news(Reader::View) {
            self.follow_journal();
            self.empty_journal();
        }
    }
}
