//! What the game is told when a slot is not as it was left.

use super::RegionRef;
use super::files::SlotFiles;
use super::header::Header;

/// Of many regions that are lost together, this many are named.
const NAMED_LOSSES: usize = 16;

/// One message from these sentences, if there are any.
pub(super) fn joined(files: &SlotFiles, sentences: &[String]) -> Option<String> {
    (!sentences.is_empty()).then(|| format!("Slot {:?}: {}", files.slot, sentences.join(" ")))
}

pub(super) fn loss(region: &RegionRef, cause: &str) -> String {
    let (cells, at) = (region.edited_cells, region.at);
    format!(
        "The {cells} edited cells and any data in {at} are lost, and that region is read-only: {cause}."
    )
}

pub(super) fn losses(lost: &[(RegionRef, String)]) -> impl Iterator<Item = String> {
    let named = lost.iter().take(NAMED_LOSSES).map(|(region, cause)| loss(region, cause));
    let more = lost.len().checked_sub(NAMED_LOSSES).filter(|&more| more > 0);
    named.chain(more.map(|more| format!("So are {more} more regions.")))
}

pub(super) fn meeting(files: &SlotFiles, other: &Header) -> String {
    let place = if files.owns(other.id) { "this" } else { "another" };
    format!(
        "{}, made on {place} computer, has changes that the open world lacks. It is kept as backup {}.",
        title(other),
        other.id.unique_number()
    )
}

/// Such as "Save 3 of 2026-01-31 18:00:00 UTC".
pub(super) fn title(save: &Header) -> String {
    let seconds = i64::try_from(save.time).ok();
    let time = seconds.and_then(|seconds| time::UtcDateTime::from_unix_timestamp(seconds).ok());
    let time = time.map_or("an unknown time".to_owned(), |time| {
        format!("{} {:02}:{:02}:{:02} UTC", time.date(), time.hour(), time.minute(), time.second())
    });
    format!("Save {} of {time}", save.id.generation)
}
