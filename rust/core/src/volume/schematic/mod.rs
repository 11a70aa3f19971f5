//! Minecraft's and Luanti's schematics. They are told apart by what is in them, compressed or not.

mod canvas;
mod litematic;
mod luanti;
mod nbt;
mod numbered;
mod sponge;
mod structure;
#[cfg(test)]
mod tests;

use flate2::bufread::{GzDecoder, ZlibDecoder};

use canvas::{Canvas, joined};
use nbt::{COMPOUND, Compound, Tag};
pub(super) use sponge::write as write_sponge;

use super::Volume;
use crate::base::inflate;
use crate::blocks::block::Block;

/// Those that their files usually have.
pub const SCHEMATIC_ENDINGS: [&str; 5] = ["schem", "schematic", "litematic", "nbt", "mts"];
/// The most bytes that a file may have once it is inflated.
const MAX_INFLATED: usize = 128 << 20;
const MAX_PALETTE: usize = 1 << 16;

/// What is wrong with a file, as a clause.
type Cause = String;

/// What a schematic has that a volume cannot hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skipped {
    /// Creatures, paintings and the like.
    pub entities: usize,
    /// What blocks hold, such as a chest's items or a sign's text.
    pub block_entities: usize,
}

pub(super) fn is_schematic(file: &[u8]) -> bool {
    matches!(file, [0x1f, 0x8b, ..] | [0x78 | COMPOUND, ..] | [b'M', b'T', b'S', b'M', ..])
}

pub(super) fn read(file: &[u8]) -> Result<(Volume, Skipped), Cause> {
    let inflated = match file {
        [0x1f, 0x8b, ..] => Some(inflate::at_most(MAX_INFLATED, GzDecoder::new(file))),
        [0x78, ..] => Some(inflate::at_most(MAX_INFLATED, ZlibDecoder::new(file))),
        _ => None,
    };
    let inflated = inflated.transpose().map_err(|cause| format!("it {cause}"))?;
    let (canvas, skipped) = match inflated.as_deref().unwrap_or(file) {
        file if file.len() > MAX_INFLATED => {
            return Err(format!("it has more than {MAX_INFLATED} bytes"));
        }
        [b'M', b'T', b'S', b'M', rest @ ..] => (luanti::read(rest)?, Skipped::default()),
        file @ [COMPOUND, ..] => read_nbt(Compound::root(file)?)?,
        _ => return Err("it holds neither NBT nor a Luanti schematic".into()),
    };
    Ok((canvas.finish(), skipped))
}

fn read_nbt(root: Compound) -> Result<(Canvas, Skipped), Cause> {
    let root = root.find("Schematic").map_or(Ok(root), Tag::compound)?;
    let has = |name| root.find(name).is_some();
    match () {
        () if has("Regions") => litematic::read(&root),
        () if has("Blocks") && has("Data") => numbered::read(&root),
        () if has("Width") => sponge::read(&root),
        () if has("size") => structure::read(&root),
        () => Err("its NBT is no schematic of a known kind".into()),
    }
}

/// Its sizes are unsigned, in signed shorts.
fn canvas_of_sides(root: &Compound) -> Result<Canvas, Cause> {
    let side = |name| root.get(name)?.number().map(|own| if own < 0 { own & 0xffff } else { own });
    Canvas::new(glam::ivec3(side("Width")?, side("Height")?, side("Length")?).into())
}

/// From a list of compounds, each with a name and any properties.
fn read_palette(list: Tag, canvas: &mut Canvas) -> Result<Vec<Block>, Cause> {
    let entries = list.list()?;
    if entries.len() > MAX_PALETTE {
        return Err(format!("its palette has more than {MAX_PALETTE} entries"));
    }
    let blocks = entries.map(|entry| {
        let entry = entry?.compound()?;
        let tags = entry
            .find("Properties")
            .map(Tag::compound)
            .transpose()?
            .map_or(Vec::new(), |own| own.0);
        let values = tags.into_iter().map(|tag| Ok((tag.name(), tag.text()?)));
        let values = values.collect::<Result<Vec<_>, Cause>>()?;
        let pairs = values.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        canvas.block(&joined(&entry.get("Name")?.text()?, pairs.collect()))
    });
    blocks.collect()
}

fn not_in_palette(index: impl std::fmt::Display) -> Cause {
    format!("a cell has the block {index}, which its palette lacks")
}

fn too_few_blocks() -> Cause {
    "it has fewer blocks than its size says".into()
}
