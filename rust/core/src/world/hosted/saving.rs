//! When a world is saved: autosave, the queuing of saves, and the slot of a node that leaves its scene.
//!
//! A save has two steps, [`HostedWorld::begin_save`] and [`HostedWorld::finish_save`], so that the
//! game can add its state between them while nothing holds the world.

use std::time::{Duration, Instant};

use super::{HostedWorld, Message};
use crate::base::error::{Error, Result};
use crate::base::save_error::SaveError;
use crate::save::{SaveFolder, SaveKind, SaveNotice};

/// Frames try no more often than this to open a parked slot that would not open.
const RESUME_INTERVAL: Duration = Duration::from_secs(1);

/// A reason to save.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveRequest {
    /// On a thread of its own. If a save is running, this one follows it.
    InBackground,
    /// The same, but only if anything has changed.
    Autosave,
    /// At once.
    Now,
    /// At once, if a slot is open and anything has changed.
    IfChanged,
}

#[derive(Default)]
pub(super) struct Saving {
    /// When the slot was opened, or a save was last begun.
    last_save: Option<Instant>,
    /// Whether a save was asked for while another was running.
    is_another_due: bool,
    /// Whether the game is adding its state to a save.
    is_collecting: bool,
    /// The slot that was closed on leaving the scene, and is to be opened again before any use.
    parked: Option<(SaveFolder, String)>,
    /// When that last failed.
    failed_to_resume: Option<Instant>,
    notices: Vec<SaveNotice>,
}

impl HostedWorld {
    /// Tells whether a save goes ahead. If so, let the game add its state, and then finish it.
    pub fn begin_save(&mut self, request: SaveRequest) -> Result<bool> {
        match request {
            SaveRequest::IfChanged if self.slot_name().is_none() => return Ok(false),
            SaveRequest::InBackground | SaveRequest::Autosave if self.is_saving() => {
                self.saving.is_another_due |= request == SaveRequest::InBackground;
                return Ok(false);
            }
            _ => {}
        }
        if self.saving.is_collecting {
            let expected = "made elsewhere: a save is about to follow the handler";
            return Err(Error::invalid("this call", "in a handler of `saving`", expected));
        }
        self.slot_name().ok_or(SaveError::NoSlot)?;
        self.saving.is_collecting = true;
        Ok(true)
    }

    /// Whether a save has been begun and not finished.
    pub fn is_collecting(&self) -> bool {
        self.saving.is_collecting
    }

    /// Ends the save that was begun without making it.
    pub fn abandon_save(&mut self) {
        self.saving.is_collecting = false;
    }

    /// Makes the save that was begun.
    pub fn finish_save(&mut self, request: SaveRequest) -> Result<()> {
        (self.saving.is_collecting, self.saving.last_save) = (false, Some(Instant::now()));
        // The game may have taken the node out of its scene meanwhile, which saved it.
        if self.slot_name().is_none() {
            return Ok(());
        }
        let was_due = std::mem::take(&mut self.saving.is_another_due);
        if request == SaveRequest::IfChanged {
            self.wait_for_save();
        }
        match request {
            SaveRequest::InBackground => self.save(SaveKind::Manual),
            SaveRequest::Autosave if self.must_autosave() => self.save(SaveKind::Automatic),
            SaveRequest::Autosave => Ok(()),
            SaveRequest::IfChanged if !was_due && !self.must_save_before_closing() => Ok(()),
            SaveRequest::IfChanged | SaveRequest::Now => {
                let saved = self.save_now(SaveKind::Manual);
                self.gather_save_notices();
                let failed = |error: &Error| SaveNotice::Failed(error.to_string());
                self.saving
                    .notices
                    .push(saved.as_ref().map_or_else(failed, |()| SaveNotice::Saved));
                saved
            }
        }
    }

    /// The save that should begin now, if any. Autosaves come at this interval, or at zero never.
    pub fn due_save(&self, interval: Duration) -> Option<SaveRequest> {
        if self.slot_name().is_none() || self.is_saving() || self.saving.is_collecting {
            return None;
        }
        if self.saving.is_another_due {
            return Some(SaveRequest::InBackground);
        }
        let is_due = !interval.is_zero() && self.saving.last_save?.elapsed() >= interval;
        is_due.then_some(SaveRequest::Autosave)
    }

    /// Opens a slot in place of the open or parked one. With `lists_chunks`, the chunks that had or
    /// now have edits count as changed, for which both slots are read whole.
    pub fn switch_slot(
        &mut self,
        slot: Option<(&SaveFolder, &str)>,
        lists_chunks: bool,
    ) -> Result<()> {
        let open = self.world.slot.as_ref().map(|open| (&open.folder, open.name.as_str()));
        let lists_chunks = lists_chunks && open != slot;
        let before = if lists_chunks { self.edited_chunks() } else { Vec::new() };
        match slot {
            Some((folder, name)) => self.open_slot(folder, name)?,
            None => self.close_slot()?,
        }
        if lists_chunks {
            let after = self.edited_chunks();
            self.replaced_chunks.extend(before.into_iter().chain(after));
        }
        (self.saving.parked, self.saving.last_save) = (None, Some(Instant::now()));
        self.report_placeholders();
        Ok(())
    }

    /// Saves and lets go of the open slot, so that another world can open it.
    pub fn park_slot(&mut self) -> Result<()> {
        let Some(open) = &self.world.slot else { return Ok(()) };
        let slot = (open.folder.clone(), open.name.clone());
        self.switch_slot(None, false)?;
        (self.saving.parked, self.saving.failed_to_resume) = (Some(slot), None);
        Ok(())
    }

    /// The name of the slot that was let go of.
    #[inline]
    pub fn parked_slot(&self) -> Option<&str> {
        self.saving.parked.as_ref().map(|(_, name)| name.as_str())
    }

    /// Opens that slot again. If it is in use or has gone, it stays parked, and the world must not be used.
    pub fn resume_slot(&mut self) -> Result<()> {
        let Some((folder, name)) = self.saving.parked.clone() else { return Ok(()) };
        let opened = folder
            .check_exists(&name)
            .and_then(|()| self.switch_slot(Some((&folder, &name)), false));
        opened.inspect_err(|_| self.saving.failed_to_resume = Some(Instant::now()))
    }

    /// Whether the parked slot failed to open so lately that a frame need not try again.
    #[inline]
    pub fn is_waiting_for_slot(&self) -> bool {
        self.saving.parked.is_some()
            && self.saving.failed_to_resume.is_some_and(|failed| failed.elapsed() < RESUME_INTERVAL)
    }

    /// Follows the renaming of a slot, or with no new name its deletion. Tells whether it was the parked one.
    pub fn follow_slot(&mut self, (folder, name): (&SaveFolder, &str), to: Option<&str>) -> bool {
        let parked =
            self.saving.parked.take_if(|parked| (&parked.0, parked.1.as_str()) == (folder, name));
        let Some((folder, _)) = parked else { return false };
        self.saving.parked = to.map(|to| (folder, to.to_owned()));
        true
    }

    /// Leaves that slot closed for good.
    pub fn forget_parked_slot(&mut self) {
        self.saving.parked = None;
    }

    /// For a failure that has no caller to return to.
    pub fn report_save_failure(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.messages.push(Message::Error(error.to_string()));
            self.saving.notices.push(SaveNotice::Failed(error.to_string()));
        }
    }

    /// Notes what has happened to the slot, and has the failures and the damage printed.
    pub fn gather_save_notices(&mut self) {
        self.poll_save();
        for notice in self.world.take_save_notices() {
            self.messages.extend(match &notice {
                SaveNotice::Failed(text) => Some(Message::Error(text.clone())),
                SaveNotice::Recovered(text) | SaveNotice::SourceMismatch(text) => {
                    Some(Message::Warning(text.clone()))
                }
                SaveNotice::Saved => None,
            });
            self.saving.notices.push(notice);
        }
    }

    /// What the game has yet to be told of the slot. It waits while the game adds its state to a save.
    pub fn take_slot_notices(&mut self) -> Vec<SaveNotice> {
        if self.saving.is_collecting {
            Vec::new()
        } else {
            std::mem::take(&mut self.saving.notices)
        }
    }
}
