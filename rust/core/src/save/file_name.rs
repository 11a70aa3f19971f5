//! The names of the files that saves write. Anything else in a slot's folder is left alone.

use std::fmt;

use glam::ivec2;

use super::RegionRef;
use super::identity::SaveId;
use crate::base::coords::RegionPos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FileName {
    pub save: SaveId,
    pub kind: FileKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FileKind {
    Manifest,
    /// A manifest that has yet to be committed.
    Temporary,
    /// An empty file that says which save this computer made last, in case that one vanishes.
    Receipt,
    Region(RegionPos, char),
}

impl FileKind {
    pub fn of(self, save: SaveId) -> FileName {
        FileName { save, kind: self }
    }
}

impl FileName {
    pub fn twins(region: &RegionRef) -> [Self; 2] {
        ['a', 'b'].map(|twin| FileKind::Region(region.at, twin).of(region.written_by))
    }

    pub fn is_region(self) -> bool {
        matches!(self.kind, FileKind::Region(..))
    }

    pub fn parse(name: &str) -> Option<Self> {
        let (save, kind) = name.split_once('.')?;
        let kind = match kind.split('.').collect::<Vec<_>>()[..] {
            ["manifest"] => FileKind::Manifest,
            ["manifest", "tmp"] => FileKind::Temporary,
            ["last"] => FileKind::Receipt,
            [x, z, twin @ ("a" | "b"), "region"] => {
                let at = RegionPos(ivec2(x.parse().ok()?, z.parse().ok()?));
                FileKind::Region(at, twin.chars().next()?)
            }
            _ => return None,
        };
        Some(kind.of(SaveId::parse(save)?)).filter(|parsed| parsed.to_string() == name)
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.save)?;
        match self.kind {
            FileKind::Manifest => write!(f, "manifest"),
            FileKind::Temporary => write!(f, "manifest.tmp"),
            FileKind::Receipt => write!(f, "last"),
            FileKind::Region(at, twin) => write!(f, "{}.{}.{twin}.region", at.0.x, at.0.y),
        }
    }
}
