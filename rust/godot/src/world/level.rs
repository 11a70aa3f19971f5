//! Fixed-size levels: a volume as the source, and an area as a file.

use std::collections::BTreeMap;

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::{Area, Content, Error, Result};

use super::VoxelWorld;
use super::content::Outdated;
use crate::convert::{from_ivec, to_area, to_cell};
use crate::resources::{VoxelVolume, on_disk};

#[godot_api(secondary)]
impl VoxelWorld {
    /// Writes `area`, edits included, as a `.vwr` or `.vox` file. `numbers` gives the type number
    /// for each block's name. Any other block keeps its number from a `VoxelVolume` source, or gets
    /// the lowest free one. If the area starts where that source does, its header and records are kept.
    #[func]
    fn save_level(&mut self, path: GString, area: Aabb, numbers: AnyDictionary) -> Code {
        let saved = self.write_level(&path, area, &numbers);
        self.code(saved)
    }
}

impl VoxelWorld {
    pub(super) fn bounds(&self) -> Area {
        Area::new(to_cell(self.bounds_min).0, to_cell(self.bounds_max).0)
    }

    /// Follows a change of the source's size, or of its being a volume at all. Bounds that were set
    /// since then stay until the next such change.
    pub(super) fn fit_to_level(&mut self) {
        let level = self.level();
        let area = level.as_ref().map(|level| level.bind().area()).filter(|area| !area.is_empty());
        let before = std::mem::replace(&mut self.level_area, area);
        if area != before && (area.is_some() || before == Some(self.bounds())) {
            let Area { min, max } = area.unwrap_or(Content::DEFAULT_BOUNDS);
            (self.bounds_min, self.bounds_max) = (from_ivec(min), from_ivec(max));
            self.outdated.mark(Outdated::BOUNDS);
        }
        let draw_bounds =
            if self._bounds_choice < 0 { level.is_some() } else { self._bounds_choice > 0 };
        if draw_bounds != self.settings.draw_bounds {
            self.change_settings(|settings| settings.draw_bounds = draw_bounds);
        }
    }

    fn level(&self) -> Option<Gd<VoxelVolume>> {
        self.source.clone()?.try_cast().ok()
    }

    fn write_level(&mut self, path: &GString, area: Aabb, chosen: &AnyDictionary) -> Result<()> {
        let area = to_area(area)?;
        let mut volume = self.generating(|runtime| runtime.world.copy(area))?;
        let mut numbers = BTreeMap::new();
        if let Some(level) = self.level().map(|level| level.bind().to_volume()).transpose()? {
            if area.min == level.area().min {
                volume.keep_extras_of(&level);
            }
            numbers.extend(level.names.into_iter().rev().map(|(number, name)| (name, number)));
        }
        for (name, number) in chosen.iter_shared() {
            let number = number
                .try_to()
                .map_err(|_| Error::invalid("a type number", &number, "from 0 to 4095"))?;
            numbers.insert(name.to_string(), number);
        }
        volume.renumber(&numbers)?;
        volume.save_file(&on_disk(path))
    }
}
