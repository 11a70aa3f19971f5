//! A tick while it is being worked out. Nothing changes until all of it is known.
//!
//! An edit that is made meanwhile throws away the results that it could have changed. So it always counts as
//! made before the tick, and neither threads nor frames show in the result.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Workshop;
use super::area::SimulatedArea;
use super::column::Effects;
use super::task::{Context, Outcome, Task};
use crate::base::coords::ColumnPos;
use crate::base::workers::Pending;
use crate::blocks::block::Block;

/// After the edits and the nearest columns, and before the rest of a view.
const PRIORITY: u32 = 32;
/// A tick of so few columns is worked out on the spot, but for any with more cells than this.
const FEW_COLUMNS: usize = 16;
const FEW_CELLS: usize = 512;
/// Once edits have set a tick back this often, what they outdate is done on the spot, or it might never end.
const PATIENCE: u32 = 3;

enum Progress {
    Running(Pending<Outcome>),
    /// Its outcome lacked these layers of the source, which only the main thread can make.
    Waiting(Vec<i32>),
    Done(Effects),
}

#[derive(Default)]
pub(super) struct Tick {
    columns: FxHashMap<ColumnPos, Progress>,
    /// Whether every column has been started once. Until then, edits are not what it waits for.
    is_all_started: bool,
    setbacks: u32,
}

impl Tick {
    pub fn forget(&mut self, at: ColumnPos) {
        self.columns.remove(&at);
    }

    pub fn note_setback(&mut self) {
        self.setbacks += u32::from(self.is_all_started);
    }

    /// Works on the tick `number` for these columns, which are resident with their neighbours. Gives the
    /// effects on each, once it has them all.
    pub fn work(
        &mut self,
        (number, due): (u64, &[ColumnPos]),
        area: &mut SimulatedArea,
        shop: &mut Workshop,
    ) -> Option<Vec<(ColumnPos, Effects)>> {
        let mut worker =
            Worker { number, is_small: due.len() <= FEW_COLUMNS, context: None, area, shop };
        let is_overdue = self.setbacks >= PATIENCE;
        let (mut is_done, mut started) = (true, 0);
        for &at in due {
            if matches!(self.columns.get(&at), Some(Progress::Done(_))) {
                continue;
            }
            if started >= FEW_COLUMNS && !is_overdue && worker.shop.is_late() {
                return None;
            }
            let progress = match self.columns.remove(&at) {
                Some(Progress::Running(job)) if worker.shop.deadline.is_some() => {
                    match job.take() {
                        Some(outcome) => {
                            started += usize::from(!outcome.is_whole());
                            worker.take_up(at, outcome)
                        }
                        None => Progress::Running(job),
                    }
                }
                Some(Progress::Waiting(layers)) => worker.generate(at, layers),
                _ => {
                    started += 1;
                    let is_here = is_overdue || worker.has_time_for(at);
                    worker.start(at, is_here)
                }
            };
            is_done &= matches!(progress, Progress::Done(_));
            self.columns.insert(at, progress);
        }
        self.is_all_started = true;
        let mut done = is_done.then(|| std::mem::take(self).columns)?;
        let effects = due.iter().filter_map(|at| match done.remove(at) {
            Some(Progress::Done(effects)) => Some((*at, effects)),
            _ => None,
        });
        Some(effects.collect())
    }
}

struct Worker<'a, 'b> {
    number: u64,
    is_small: bool,
    context: Option<Arc<Context>>,
    area: &'a mut SimulatedArea,
    shop: &'a mut Workshop<'b>,
}

impl Worker<'_, '_> {
    fn has_time_for(&mut self, at: ColumnPos) -> bool {
        let agenda = self.shop.terrain.edits.agenda(at);
        let wakes = agenda.into_iter().flat_map(|agenda| agenda.due_wakes(self.number));
        self.is_small
            && wakes.map(|wake| wake.cells.len()).sum::<usize>() <= FEW_CELLS
            && !self.shop.is_late()
    }

    fn start(&mut self, at: ColumnPos, is_here: bool) -> Progress {
        let (terrain, is_at_once) = (&mut *self.shop.terrain, self.shop.deadline.is_none());
        let task = Task {
            context: self.context.get_or_insert_with(|| Context::new(self.number, terrain)).clone(),
            at,
            columns: terrain.store.around(at),
            region: terrain.edits.shared_region(at.region()).unwrap_or_default(),
            beneath: self.area.beneath(at).cloned().unwrap_or_default(),
        };
        if is_here || is_at_once {
            return self.take_up(at, task.run(is_at_once));
        }
        Progress::Running(self.shop.jobs.submit(PRIORITY, move |_| task.run(true)))
    }

    fn take_up(&mut self, at: ColumnPos, outcome: Outcome) -> Progress {
        let is_whole = outcome.is_whole();
        let Outcome { effects, beneath, mut lacking_layers, lacking_names } = outcome;
        self.area.beneath(at).into_iter().zip([beneath]).for_each(|(own, new)| *own = new);
        if is_whole {
            return Progress::Done(effects);
        }
        let terrain = &mut *self.shop.terrain;
        for block in lacking_names.into_iter().map(|id| Block::new(id, 0)) {
            // A flood would be worked out twice for each of its stages. If there is no room, the task finds that out.
            for block in terrain.registry.stages_of(block).chain([block]) {
                let _ = terrain.edits.names.store(block, &terrain.registry);
            }
            self.context = None;
        }
        let needs_worker = !lacking_layers.is_empty();
        lacking_layers
            .retain(|&layer| !terrain.source.main_thread_layers(layer..layer + 1).is_empty());
        if lacking_layers.is_empty() {
            let is_here = !needs_worker && self.has_time_for(at);
            return self.start(at, is_here);
        }
        self.generate(at, lacking_layers)
    }

    /// Gets a script's chunks one at a time, since asking for one may have it run on the spot.
    fn generate(&mut self, at: ColumnPos, mut layers: Vec<i32>) -> Progress {
        while let Some(&layer) = layers.last() {
            let (chunk, is_late) = (at.chunk(layer), self.shop.is_late());
            let terrain = &mut *self.shop.terrain;
            let is_first = !terrain.has_lent_chunks();
            let may_ask =
                terrain.is_lent(chunk) || (is_first || !is_late) && !terrain.lacks_chunks();
            let Some(blocks) = may_ask.then(|| terrain.beneath_the_player(chunk)).flatten() else {
                return Progress::Waiting(layers);
            };
            self.area.beneath(at).into_iter().for_each(|own| own.push((layer, blocks.clone())));
            layers.pop();
        }
        let is_here = self.has_time_for(at);
        self.start(at, is_here)
    }
}
