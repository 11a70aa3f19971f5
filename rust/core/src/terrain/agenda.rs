//! The simulation's pending work in one column. It lies in the column's region, so it is saved with the blocks.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use crate::base::codec::{self, Reader};
use crate::base::limits::MAX_SCHEDULED_TICKS;
use crate::base::mask::CellMask;
use crate::base::save_error::Damage;

/// When some cells are to be looked at, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Alarm {
    /// The tick of the change that set it, from which a liquid counts its period.
    pub since: u64,
    pub due: u64,
    /// Whether the cells themselves have changed, so that what lies around them has yet to be woken.
    pub is_disturbance: bool,
}

/// Cells of one chunk that wait for the same alarm.
#[derive(Clone, Debug)]
pub(crate) struct Wake {
    pub layer: i32,
    pub alarm: Alarm,
    pub cells: Arc<CellMask>,
}

impl Wake {
    /// Whole chunks share one mask, or a vast fill would take more room here than as edits.
    pub fn new(layer: i32, alarm: Alarm, cells: &CellMask) -> Self {
        static FULL: LazyLock<Arc<CellMask>> = LazyLock::new(|| Arc::new(CellMask::FULL));
        Self {
            layer,
            alarm,
            cells: if cells.is_full() { FULL.clone() } else { cells.clone().into() },
        }
    }
}

/// A column's time outside the simulated area.
#[derive(Clone, Debug)]
pub(crate) struct Absence {
    /// The tick at which its time stopped.
    pub since: u64,
    /// Those of the chunks whose return the game is to hear of.
    pub layers: Vec<i32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    pub wakes: Vec<Wake>,
    /// The game's ticks: when each is due, its y, and `x + 16 z` within the column.
    pub scheduled: BTreeSet<(u64, i32, u8)>,
    pub absence: Option<Absence>,
}

impl Agenda {
    pub fn is_empty(&self) -> bool {
        self.wakes.is_empty() && self.scheduled.is_empty() && self.absence.is_none()
    }

    pub fn next_due(&self) -> Option<u64> {
        let wakes = self.wakes.iter().map(|wake| wake.alarm.due);
        wakes.chain(self.scheduled.first().map(|first| first.0)).min()
    }

    pub fn due_wakes(&self, tick: u64) -> impl Iterator<Item = &Wake> {
        self.wakes.iter().filter(move |wake| wake.alarm.due <= tick)
    }

    pub fn add(&mut self, wake: Wake) {
        match self.wakes.iter_mut().find(|own| (own.layer, own.alarm) == (wake.layer, wake.alarm)) {
            Some(own) => Arc::make_mut(&mut own.cells).extend(&wake.cells),
            None => self.wakes.push(wake),
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        codec::write(out, &self.wakes.len());
        for Wake { layer, alarm, cells } in &self.wakes {
            codec::write(out, &(layer, alarm.since, alarm.due, alarm.is_disturbance));
            let rows = cells.0.map(u16::to_le_bytes);
            codec::write_bytes(out, if cells.is_full() { &[] } else { rows.as_flattened() });
        }
        codec::write(out, &self.scheduled);
        codec::write(out, &self.absence.as_ref().map(|own| (own.since, &own.layers)));
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Damage> {
        let mut agenda = Self::default();
        for _ in 0..reader.count(usize::MAX)? {
            let (layer, since, due, is_disturbance) = reader.small()?;
            let cells = match reader.bytes()? {
                [] => Some(CellMask::FULL),
                bytes => CellMask::from_bytes(bytes),
            };
            let cells = cells.ok_or(Damage::Invalid("pending cells"))?;
            agenda.wakes.push(Wake::new(layer, Alarm { since, due, is_disturbance }, &cells));
        }
        for _ in 0..reader.count(MAX_SCHEDULED_TICKS)? {
            agenda.scheduled.insert(reader.small()?);
        }
        let absence: Option<_> = reader.small()?;
        agenda.absence = absence.map(|(since, layers)| Absence { since, layers });
        Ok(agenda)
    }
}
