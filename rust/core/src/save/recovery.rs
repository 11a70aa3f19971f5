//! Opens a slot as its newest whole save.

use std::cmp::Reverse;

use super::file_name::{FileKind, FileName};
use super::files::{Listing, SET_ASIDE, SlotFiles, Unreadable};
use super::header::Header;
use super::history::History;
use super::identity::{FIRST_GENERATION, SaveId};
use super::manifest::Manifest;
use super::twins::Twins;
use super::{Origin, RegionRef, Slot, reports};
use crate::base::save_error::{Damage, SaveError};

/// How much is read on opening, newest first. The rest is checked when it is needed.
const CHECKED_REGIONS: usize = 512;
const CHECKED_BYTES: u64 = 16 << 20;

pub(crate) struct Opened {
    pub slot: Slot,
    pub is_new: bool,
    /// What was not as it had been left, what was done, and what was lost.
    pub recovery: Option<String>,
}

/// The state of a save's regions.
#[derive(Default)]
pub(super) struct Inspection {
    to_mend: Vec<Twins>,
    lost: Vec<(RegionRef, String)>,
    /// Whether a region is newly lost because of wrong bytes, and not only of files that are missing.
    is_garbled: bool,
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
                inspection.is_garbled |= !region.known_lost && twins.is_garbled();
                inspection.lost.push((*region, twins.faults()));
            }
        }
        Ok(inspection)
    }

    /// The first loss that the save was not made with.
    pub fn new_loss(&self) -> Option<&(RegionRef, String)> {
        self.lost.iter().find(|(region, _)| !region.known_lost)
    }

    /// Looks at the newest regions, and at all that have neither file.
    fn on_opening(files: &SlotFiles, save: &Header, listing: &Listing) -> Result<Self, SaveError> {
        let mut regions: Vec<_> = save.regions.iter().collect();
        regions.sort_by_key(|region| Reverse(region.written_by.generation));
        let (mut count, mut bytes) = (0, 0);
        regions.retain(|region| {
            let is_within_budget = count < CHECKED_REGIONS && bytes < CHECKED_BYTES;
            (count, bytes) = (count + 1, bytes + 2 * u64::from(region.length));
            is_within_budget
                || !FileName::twins(region).iter().any(|twin| listing.contains_key(twin))
        });
        Self::of(files, regions.into_iter())
    }
}

/// A save that is newer than the one that opens.
#[derive(Clone)]
struct Rejected {
    id: SaveId,
    cause: String,
    /// Whether it is this computer's and has wrong bytes. Any other may still be arriving.
    is_set_aside: bool,
}

struct Choice {
    manifest: Manifest,
    inspection: Inspection,
    rejected: Vec<Rejected>,
}

/// Opens the slot in an existing folder. One that never had a save gets its first, from `origin`.
pub(super) fn open(files: SlotFiles, origin: Origin) -> Result<Opened, SaveError> {
    // Before the lock, which may create a file: a newer slot must stay untouched.
    let history = History::read(&files, &files.list()?).unless_failed()?;
    let lock = files.lock()?;
    let listing = files.list()?;
    let (history, is_new) = (history.updated(&files, &listing), is_unused(&files, &listing));
    let Choice { manifest, inspection, rejected } = if is_new {
        let id = SaveId { generation: FIRST_GENERATION, writer: files.new_writer() };
        let manifest = Manifest::empty(id, origin, super::now());
        files.publish(&manifest)?;
        Choice { manifest, inspection: Inspection::default(), rejected: Vec::new() }
    } else {
        choose(&files, &listing, &history)?
    };

    let chosen = &manifest.header;
    let mut sentences = reject(&files, &listing, &history, (chosen, &rejected))?;
    sentences.extend(set_aside_damaged_backups(&files, &history, chosen)?);
    sentences.extend(inspection.to_mend.iter().filter_map(|twins| twins.mend(&files)));
    sentences.extend(reports::losses(&inspection.lost));
    sentences.extend(vanished_save(&files, &listing, &history, chosen));
    let known = history.saves().find(|save| files.owns(save.id)).map(|save| &save.met);
    let news = history.other_ends(chosen).into_iter().filter(|end| {
        !known.is_some_and(|met| met.contains(&end.id.writer))
            && rejected.iter().all(|save| save.id != end.id)
    });
    sentences.extend(news.map(|end| reports::meeting(&files, end)));
    for name in listing.keys().filter(|name| name.kind == FileKind::Temporary) {
        let _ = files.owns(name.save).then(|| files.remove(name));
    }

    let recovery = reports::joined(&files, &sentences);
    let slot = Slot::new((files, lock), (listing, history), manifest.clone());
    slot.archive().follow(chosen, inspection.lost.iter().map(|(region, _)| region.at));
    Ok(Opened { slot, is_new, recovery })
}

/// Whether the folder holds nothing of any save, whole or damaged.
pub(super) fn is_unused(files: &SlotFiles, listing: &Listing) -> bool {
    listing.keys().all(|name| matches!(name.kind, FileKind::Temporary | FileKind::Receipt))
        && files.storage.list(&files.path(SET_ASIDE)).is_err()
}

/// The newest whole save, or failing that the newest with a manifest.
fn choose(files: &SlotFiles, listing: &Listing, history: &History) -> Result<Choice, SaveError> {
    let (mut rejected, mut partial) = (Vec::new(), None::<Choice>);
    for &(id, _) in &history.0 {
        // Losing one region is better than returning to the empty world, or to what another
        // computer saved before this one took over.
        if partial.as_ref().is_some_and(|partial| {
            id.generation == FIRST_GENERATION
                || files.owns(partial.manifest.header.id) && !files.owns(id)
        }) {
            continue;
        }
        let manifest = match files.read_manifest(id) {
            Ok(manifest) => manifest,
            Err(Unreadable::Failed(error)) => return Err(error),
            Err(Unreadable::Damaged(damage)) => {
                let cause = format!("{} {damage}.", FileKind::Manifest.of(id));
                let is_set_aside = files.owns(id) && damage != Damage::Missing;
                rejected.push(Rejected { id, cause, is_set_aside });
                continue;
            }
        };
        let inspection = Inspection::on_opening(files, &manifest.header, listing)?;
        let Some((region, cause)) = inspection.new_loss() else {
            return Ok(Choice { manifest, inspection, rejected });
        };
        let cause = format!("Save {} lacks its edits in {}: {cause}.", id.generation, region.at);
        let is_set_aside = files.owns(id) && inspection.is_garbled;
        partial.get_or_insert(Choice { manifest, inspection, rejected: rejected.clone() });
        rejected.push(Rejected { id, cause, is_set_aside });
    }
    partial.ok_or_else(|| {
        let causes: Vec<_> = rejected.into_iter().map(|save| save.cause).collect();
        let none =
            "it has no manifest. If the folder is synced, wait until all its files have arrived.";
        let cause = if causes.is_empty() { none.to_owned() } else { causes.join(" ") };
        SaveError::Damaged { slot: files.slot.clone(), cause }
    })
}

/// Moves the rejected saves that are beyond hope out of harm's way, and says what became of them all.
fn reject(
    files: &SlotFiles,
    listing: &Listing,
    history: &History,
    (chosen, rejected): (&Header, &[Rejected]),
) -> Result<Vec<String>, SaveError> {
    let mut sentences: Vec<_> = rejected.iter().map(|save| save.cause.clone()).collect();
    let moved: Vec<_> =
        rejected.iter().filter(|save| save.is_set_aside).map(|save| save.id).collect();
    if !rejected.is_empty() {
        sentences.push(format!("{} was opened instead.", reports::title(chosen)));
    }
    if moved.len() < rejected.len() {
        sentences.push("A newer save that is incomplete stays in place, to be opened or restored once its files have arrived.".into());
    }
    let Some(newest) = moved.first().map(|id| id.generation) else { return Ok(sentences) };
    sentences.push(format!(
        "What was saved after it, up to save {newest}, is lost; its files were moved to {SET_ASIDE}/."
    ));
    let staying = history.saves().filter(|save| !moved.contains(&save.id));
    let needed: rustc_hash::FxHashSet<_> =
        staying.flat_map(|save| &save.regions).flat_map(FileName::twins).collect();
    let regions = listing.keys().copied().filter(|name| {
        let is_of = |id: &SaveId| name.save.writer == id.writer && name.save <= *id;
        name.is_region()
            && moved.iter().any(is_of)
            && !chosen.includes(name.save)
            && !needed.contains(name)
    });
    // The regions go first: without their manifest they would be taken for strays.
    files.set_aside(&regions.collect::<Vec<_>>())?;
    moved.iter().try_for_each(|&id| files.remove(FileKind::Receipt.of(id)))?;
    files.set_aside(&moved.iter().map(|&id| FileKind::Manifest.of(id)).collect::<Vec<_>>())?;
    Ok(sentences)
}

fn set_aside_damaged_backups(
    files: &SlotFiles,
    history: &History,
    chosen: &Header,
) -> Result<Vec<String>, SaveError> {
    let mut sentences = Vec::new();
    for (id, header) in history.0.iter().skip_while(|(id, _)| *id != chosen.id) {
        if let Err(Unreadable::Damaged(damage)) = header
            && files.owns(*id)
            && *damage != Damage::Missing
        {
            let name = FileKind::Manifest.of(*id);
            files.set_aside(&[name])?;
            sentences.push(format!(
                "The backup {name} {damage}, and was moved to {SET_ASIDE}/; the current save is whole."
            ));
        }
    }
    Ok(sentences)
}

/// Says so if this computer's last save is not in the folder, nor any that grew from it.
fn vanished_save(
    files: &SlotFiles,
    listing: &Listing,
    history: &History,
    chosen: &Header,
) -> Option<String> {
    let last = files.last_own_save(listing)?;
    let is_there = history.0.iter().any(|(id, header)| {
        *id == last || header.as_ref().is_ok_and(|header| header.includes(last))
    });
    (!is_there).then(|| {
        let (last, opened) = (last.generation, reports::title(chosen));
        format!("Save {last}, the last that this computer made, is not in the folder. {opened} was opened instead.")
    })
}
