//! Columns that leave the simulated area, and come back. Their time stands still in between.

use super::FALL_PERIOD;
use super::outbox::Untold;
use crate::base::coords::ColumnPos;
use crate::base::mask::CellMask;
use crate::blocks::chunk::Chunk;
use crate::terrain::{Absence, Change, Step, Terrain};

pub(super) fn leave(at: ColumnPos, tick: u64, terrain: &mut Terrain) {
    let (registry, mut layers) = (terrain.registry.clone(), Vec::new());
    let resident = terrain.store.column(at).cloned();
    for (level, layer) in terrain.bounds().layers().enumerate() {
        let (chunk, blocks) =
            (at.chunk(layer), resident.as_ref().map_or(Chunk::AIR, |own| own[level].clone()));
        let is_edited = terrain.edits.region(at.region()).is_some_and(|own| own.has_chunk(chunk));
        if is_edited || blocks.palette().any(|block| registry.role(block).has_random_ticks) {
            layers.push(layer);
        }
        // Blocks that stop in the air are drawn and solid as any other is.
        if blocks.palette().any(|block| registry.role(block).is_airborne) {
            let landed = Chunk::from_blocks(&blocks.mapped(|block| registry.grounded(block)));
            let step =
                Step::between((chunk, tick), [blocks.clone(), landed], &CellMask::FULL, &registry);
            let _ = terrain.apply(Change::Simulated(step));
        }
    }
    if !layers.is_empty() || terrain.edits.agenda(at).is_some() {
        // A region that is lost keeps nothing.
        let _ = terrain.edits.change_agenda(at, |agenda| {
            agenda.absence.get_or_insert(Absence { since: tick, layers });
        });
    }
}

/// Puts off what the column has pending by the time that it was away, and returns what to tell the game.
pub(super) fn resume(at: ColumnPos, tick: u64, terrain: &mut Terrain) -> Option<Vec<Untold>> {
    terrain.edits.agenda(at)?.absence.as_ref()?;
    let resumed = terrain.edits.change_agenda(at, |agenda| {
        let Absence { since, layers } = agenda.absence.take()?;
        let away = tick.checked_sub(since).filter(|&away| away > 0)?;
        // Falls keep in step with each other.
        let delay = away.next_multiple_of(FALL_PERIOD);
        for alarm in agenda.wakes.iter_mut().map(|wake| &mut wake.alarm) {
            [alarm.since, alarm.due] =
                [alarm.since, alarm.due].map(|own| own.saturating_add(delay));
        }
        Some(layers.into_iter().map(|layer| Untold::Resumed(at.chunk(layer), away)).collect())
    });
    resumed.ok()?
}
