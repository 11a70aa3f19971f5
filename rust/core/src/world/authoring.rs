//! What an editor needs: the edits as a value to store, and to undo to.

use std::sync::Arc;

use super::World;
use crate::base::coords::Area;
use crate::base::error::{Error, Result};
use crate::terrain::{AuthoredEdits, Edits};

impl World {
    /// The edits that were made over this world's content, with no slot open. It takes time only
    /// for each region of 256 x 256 blocks.
    pub fn snapshot(&self) -> Result<AuthoredEdits> {
        self.check_no_slot()?;
        Ok(self.terrain.edits.snapshot())
    }

    /// Replaces those edits, and rebuilds the chunks that differ.
    pub fn restore(&mut self, snapshot: &AuthoredEdits) -> Result<()> {
        let changed = self.snapshot()?.differences(snapshot);
        let mut registry = self.registry().clone();
        self.terrain.edits = Edits::from_snapshot(snapshot.bound_to(&mut registry)?);
        self.terrain.registry = Arc::new(registry);
        self.streamer.follow_registry(&self.terrain);

        let Some(area) = changed.iter().map(|at| at.area()).reduce(Area::union) else {
            return Ok(());
        };
        self.change_chunks(area.intersection(self.terrain.bounds()), changed, |terrain, at| {
            Ok(Some(terrain.refresh(at)).filter(|mask| !mask.is_empty()))
        })
    }

    fn check_no_slot(&self) -> Result<()> {
        self.slot_name().map_or(Ok(()), |slot| {
            Err(Error::invalid("the open slot", format_args!("{slot:?}"), "closed for authoring"))
        })
    }
}
