//! Decides what is deleted after a save.
//!
//! A computer's saves lean only on files that it wrote itself, and it deletes only those. So no
//! deletion that a sync tool passes on can break a save that has yet to arrive from elsewhere.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::SaveKind;
use super::file_name::{FileKind, FileName};
use super::files::{Listing, SlotFiles};
use super::header::Header;
use super::history::{History, ends};
use super::identity::{FIRST_GENERATION, SaveId, Writer};
use super::reports;

/// Beyond the previous save, automatic ones are kept no closer together than this.
const AUTOMATIC_BACKUP_SECONDS: u64 = 600;
/// How many are kept of each: other computers, this computer's other histories, and its writers
/// whose regions no manifest names.
pub(super) const MAX_OTHERS: usize = 8;

pub(super) struct Tidying<'a> {
    pub files: &'a SlotFiles,
    pub listing: &'a Listing,
    pub history: &'a History,
    pub current: &'a Header,
    pub backup_count: usize,
}

impl Tidying<'_> {
    /// The files to delete, and a sentence for each history that ends with that.
    pub fn unneeded(&self) -> (Vec<FileName>, Vec<String>) {
        let (own, foreign): (Vec<_>, Vec<_>) =
            self.history.saves().partition(|save| self.files.owns(save.id));
        let gone_computers = surplus_computers(&foreign);
        let is_of_gone_computer = |id: SaveId| gone_computers.contains(&id.writer.computer);
        let mut kept = self.kept_backups(&own);
        kept.extend(self.kept_branches(&own));
        kept.extend(foreign.iter().map(|save| save.id).filter(|&id| !is_of_gone_computer(id)));
        kept.push(self.current.id);
        let (kept, dropped): (Vec<_>, Vec<_>) =
            self.history.saves().partition(|save| kept.contains(&save.id));

        let mut needed = regions_of(&kept);
        needed.extend(self.current.regions.iter().flat_map(FileName::twins));
        let mut unneeded = self.unneeded_regions(&needed, &regions_of(&dropped));
        unneeded.extend(self.listing.keys().filter(|name| match name.kind {
            _ if is_of_gone_computer(name.save) => !needed.contains(name),
            FileKind::Manifest => dropped.iter().any(|save| save.id == name.save),
            FileKind::Temporary | FileKind::Receipt => {
                self.files.owns(name.save) && name.save != self.current.id
            }
            FileKind::Region(..) => false,
        }));
        let ended = ends(dropped.into_iter()).into_iter().filter(|end| {
            !self.current.includes(end.id) && !kept.iter().any(|save| save.includes(end.id))
        });
        let report = |end: &Arc<Header>| {
            format!(
                "{} was deleted: only {MAX_OTHERS} other histories are kept.",
                reports::title(end)
            )
        };
        (unneeded, ended.map(report).collect())
    }

    /// Of this computer's saves, those that the current one grew from and that stay.
    fn kept_backups(&self, own: &[&Arc<Header>]) -> Vec<SaveId> {
        let is_backup = |id| id != self.current.id && self.current.includes(id);
        let mut backups: Vec<_> = own.iter().filter(|save| is_backup(save.id)).collect();
        if let [_previous, candidate, older @ ..] = &backups[..] {
            let is_crowded = candidate.kind == SaveKind::Automatic
                && older.first().is_some_and(|older| {
                    candidate.time.abs_diff(older.time) < AUTOMATIC_BACKUP_SECONDS
                });
            if is_crowded || candidate.id.generation == FIRST_GENERATION {
                backups.remove(1);
            }
        }
        backups.iter().take(self.backup_count).map(|save| save.id).collect()
    }

    /// Of this computer's saves, those of other histories that stay.
    fn kept_branches(&self, own: &[&Arc<Header>]) -> Vec<SaveId> {
        let others = own.iter().copied().filter(|save| !self.current.includes(save.id));
        let mut newest = ends(others.clone());
        newest.sort_by_key(|end| Reverse(end.time));
        newest.truncate(MAX_OTHERS);
        others.map(|save| save.id).filter(|&id| newest.iter().any(|end| end.includes(id))).collect()
    }

    /// A region that no manifest here has ever named may belong to one that has yet to arrive.
    fn unneeded_regions(
        &self,
        needed: &FxHashSet<FileName>,
        let_go: &FxHashSet<FileName>,
    ) -> Vec<FileName> {
        // There is no telling what a manifest needs while it cannot be read.
        let is_sure =
            self.history.0.iter().all(|(id, header)| header.is_ok() || !self.files.owns(*id));
        let spare = self.listing.keys().copied().filter(|name| {
            let may_go = is_sure || name.save.writer == self.current.id.writer;
            may_go && name.is_region() && self.files.owns(name.save) && !needed.contains(name)
        });
        let (mut unneeded, mut strays): (Vec<_>, Vec<_>) =
            spare.partition(|name| self.current.includes(name.save) || let_go.contains(name));
        strays.sort_by_key(|name| Reverse(name.save));
        let old_writers: Vec<Writer> = beyond_the_limit(strays.iter().map(|name| name.save.writer));
        unneeded.extend(strays.iter().filter(|name| old_writers.contains(&name.save.writer)));
        unneeded
    }
}

fn regions_of(saves: &[&Arc<Header>]) -> FxHashSet<FileName> {
    saves.iter().flat_map(|save| &save.regions).flat_map(FileName::twins).collect()
}

/// The other computers that saved longest ago, if there are too many.
fn surplus_computers(foreign: &[&Arc<Header>]) -> Vec<u32> {
    let mut saves = foreign.to_vec();
    saves.sort_by_key(|save| Reverse(save.time));
    beyond_the_limit(saves.iter().map(|save| save.id.writer.computer))
}

/// The distinct values that come after the first [`MAX_OTHERS`] distinct ones.
fn beyond_the_limit<T: Copy + Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    values.filter(|&value| seen.insert(value)).skip(MAX_OTHERS).collect()
}
