//! Opens a slot as its newest whole save.

use std::cmp::Reverse;

use super::files::{FileName, FoundManifest, SET_ASIDE, SlotFiles};
use super::manifest::{FIRST_GENERATION, Manifest};
use super::slot::publish;
use super::twins::{Twins, loss_report};
use super::{Origin, RegionRef, Slot};
use crate::base::save_error::SaveError;
use crate::base::storage::Lock;

/// How much is checked on opening, newest first. The rest is checked when it is read.
const CHECKED_REGIONS: usize = 512;
const CHECKED_BYTES: u64 = 16 << 20;

pub(crate) struct Opened {
    pub slot: Slot,
    pub is_new: bool,
    /// What was found damaged, what was done, and what was lost.
    pub recovery: Option<String>,
}

/// The state of a save's regions.
#[derive(Default)]
pub(super) struct Inspection {
    to_mend: Vec<Twins>,
    pub lost: Vec<(RegionRef, String)>,
}

impl Inspection {
    pub fn of<'a>(
        files: &SlotFiles,
        regions: impl Iterator<Item = &'a RegionRef>,
    ) -> Result<Self, SaveError> {
        let mut inspection = Self::default();
        for region in regions {
            let mut twins = Twins::read(files, region);
            if twins.needs_mending() {
                inspection.to_mend.push(twins);
            } else if twins.file.is_none() {
                // A file that cannot be read today is no ground for giving up a save.
                if let Some(error) = twins.failure.take().filter(|_| !region.known_lost) {
                    return Err(error);
                }
                inspection.lost.push((*region, twins.faults()));
            }
        }
        Ok(inspection)
    }

    /// The first loss that the save was not made with.
    pub fn new_loss(&self) -> Option<&(RegionRef, String)> {
        self.lost.iter().find(|(region, _)| !region.known_lost)
    }

    fn of_newest(files: &SlotFiles, manifest: &Manifest) -> Result<Self, SaveError> {
        let mut regions: Vec<_> = manifest.regions.iter().collect();
        regions.sort_by_key(|region| Reverse(region.generation));
        let mut bytes = 0;
        let within_budget = regions.into_iter().take(CHECKED_REGIONS).take_while(|region| {
            let before = bytes;
            bytes += 2 * u64::from(region.length);
            before < CHECKED_BYTES
        });
        Self::of(files, within_budget)
    }
}

/// Opens the slot in an existing folder. One that never had a save gets its first, from `origin`.
pub(super) fn open(files: SlotFiles, origin: Origin) -> Result<Opened, SaveError> {
    // Before the lock, which may create a file: a newer slot must stay untouched.
    if let Some(Err(newer @ SaveError::NewerVersion { .. })) =
        files.manifests(&files.list()?).next()
    {
        return Err(newer);
    }
    let lock = files.lock()?;
    let names = files.list()?;
    if is_unused(&files, &names) {
        names.iter().try_for_each(|name| files.remove(name))?;
        let first = Manifest::empty(origin, super::now());
        publish(&files, &first)?;
        let slot = assemble(files, lock, &[], first, Vec::new());
        return Ok(Opened { slot, is_new: true, recovery: None });
    }
    let found: Vec<_> = files.manifests(&names).collect::<Result<_, _>>()?;
    let (chosen, inspection, mut reports) = choose(&files, &found)?;
    set_aside_rejected(&files, &names, &found, chosen, &mut reports)?;
    reports.extend(inspection.to_mend.iter().filter_map(|twins| twins.mend(&files)));
    reports.extend(inspection.lost.iter().map(|(region, cause)| loss_report(region, cause)));
    let recovery =
        (!reports.is_empty()).then(|| format!("Slot {:?}: {}", files.slot, reports.join(" ")));

    let current = chosen.clone();
    let older = found.into_iter().rev().filter_map(|(_, manifest)| manifest.ok());
    let backups = older.filter(|manifest| manifest.generation < current.generation).collect();
    let mut slot = assemble(files, lock, &names, current, backups);
    slot.lost_at_opening = inspection.lost.iter().map(|(region, _)| region.at).collect();
    slot.sweep();
    Ok(Opened { slot, is_new: false, recovery })
}

/// Whether the folder holds no trace of any save, whole or damaged.
pub(super) fn is_unused(files: &SlotFiles, names: &[FileName]) -> bool {
    names.iter().all(|name| *name == FileName::Temporary(FIRST_GENERATION))
        && files.storage.list(&files.path(SET_ASIDE)).is_err()
}

fn assemble(
    files: SlotFiles,
    lock: Lock,
    names: &[FileName],
    current: Manifest,
    backups: Vec<Manifest>,
) -> Slot {
    let newest = names.iter().map(|name| name.generation()).fold(current.generation, u64::max);
    Slot {
        files,
        _lock: lock,
        current,
        backups,
        next_generation: newest + 1,
        lost_at_opening: Vec::new(),
    }
}

/// The newest whole save, or failing that the newest with a manifest; and why newer ones were not.
fn choose<'a>(
    files: &SlotFiles,
    found: &'a [FoundManifest],
) -> Result<(&'a Manifest, Inspection, Vec<String>), SaveError> {
    let mut faults = Vec::new();
    let mut partial = None;
    for (generation, manifest) in found {
        let manifest = match manifest {
            Ok(manifest) => manifest,
            Err(damage) => {
                faults.push(format!("{} {damage}.", FileName::Manifest(*generation)));
                continue;
            }
        };
        // Losing one region is better than returning to the empty world.
        if partial.is_some() && *generation == FIRST_GENERATION {
            break;
        }
        let inspection = Inspection::of_newest(files, manifest)?;
        let Some((region, cause)) = inspection.new_loss() else {
            return Ok((manifest, inspection, faults));
        };
        let fault = format!("Save {generation} lacks its edits in {}: {cause}.", region.at);
        partial.get_or_insert((manifest, inspection, faults.clone()));
        faults.push(fault);
    }
    partial.ok_or_else(|| {
        let cause =
            if faults.is_empty() { "it has no manifest.".to_owned() } else { faults.join(" ") };
        SaveError::Damaged { slot: files.slot.clone(), cause }
    })
}

/// Moves the saves that are newer than the chosen one, and damaged backups, out of harm's way.
fn set_aside_rejected(
    files: &SlotFiles,
    names: &[FileName],
    found: &[FoundManifest],
    chosen: &Manifest,
    reports: &mut Vec<String>,
) -> Result<(), SaveError> {
    let mut manifests = Vec::new();
    let newest = found[0].0;
    if newest > chosen.generation {
        let is_newer = |name: &FileName| name.generation() > chosen.generation;
        let newer = names.iter().copied().filter(is_newer);
        let regions: Vec<_>;
        (manifests, regions) = newer.partition(|name| matches!(name, FileName::Manifest(_)));
        // The regions go first: without their manifest they would be swept as strays.
        files.set_aside(&regions)?;
        reports.push(format!(
            "Save {} of {} was opened instead. What was saved after it, up to save {newest}, is lost; \
             its files were moved to {SET_ASIDE}/.",
            chosen.generation,
            utc(chosen.time),
        ));
    }
    for (generation, manifest) in found.iter().filter(|found| found.0 < chosen.generation) {
        if let Err(damage) = manifest {
            let name = FileName::Manifest(*generation);
            reports.push(format!("The backup {name} {damage}, and was moved to {SET_ASIDE}/; the current save is whole."));
            manifests.push(name);
        }
    }
    files.set_aside(&manifests)
}

fn utc(seconds: u64) -> String {
    let time = i64::try_from(seconds)
        .ok()
        .and_then(|seconds| time::UtcDateTime::from_unix_timestamp(seconds).ok());
    time.map_or_else(
        || "an unknown time".to_owned(),
        |time| {
            format!(
                "{} {:02}:{:02}:{:02} UTC",
                time.date(),
                time.hour(),
                time.minute(),
                time.second()
            )
        },
    )
}
