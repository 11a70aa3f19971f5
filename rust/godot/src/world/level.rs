//! Fixed-size levels: a volume as the source, and an area as a file.

use std::collections::BTreeMap;

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::{Area, Content, Error, Result};

use super::VoxelWorld;
use super::handle::{Handle, Host};
use super::outdated::Outdated;
use crate::convert::{from_ivec, to_area};
use crate::resources::{VoxelVolume, on_disk};

#[godot_api(secondary)]
impl VoxelWorld {
    /// Writes `area`, edits included, as a `.vwr`, `.vox` or `.schem` file. `numbers` gives the type number
    /// for each block's name. Any other block keeps its number from a `VoxelVolume` source, or gets
    /// the lowest free one. If the area starts where that source does, its header and records are kept.
    #[func(gd_self)]
    fn save_level(this: Gd<Self>, path: GString, area: Aabb, numbers: AnyDictionary) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(handle.write_level(&path, area, &numbers))
    }
}

impl Handle {
    /// Follows a change of the source's size, or of its being a volume at all. Bounds that were set
    /// since then stay until the next such change.
    pub fn fit_to_level(&self) {
        let level = self.level();
        let area = level.as_ref().map(|level| level.bind().area()).filter(|area| !area.is_empty());
        let choice = self.lock(|_, Host { properties, .. }| {
            let before = std::mem::replace(&mut properties.level_area, area);
            if area != before && (area.is_some() || before == Some(properties.bounds())) {
                let Area { min, max } = area.unwrap_or(Content::DEFAULT_BOUNDS);
                (properties.bounds_min, properties.bounds_max) = (from_ivec(min), from_ivec(max));
                self.outdated.mark(Outdated::BOUNDS);
            }
            properties.bounds_choice
        });
        if let Ok(choice) = choice {
            self.change_settings(|settings| {
                settings.draw_bounds = choice.unwrap_or(level.is_some())
            });
        }
    }

    fn level(&self) -> Option<Gd<VoxelVolume>> {
        self.lock(|_, host| host.properties.source.clone()).ok()??.try_cast().ok()
    }

    fn write_level(&self, path: &GString, area: Aabb, chosen: &AnyDictionary) -> Result<()> {
        let area = to_area(area)?;
        let mut volume = self.with_world(|world, _| world.copy(area))?;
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
        // A copy spells every value of its blocks' properties, where these names may leave some out.
        let numbers = self.with_world(|world, _| {
            let blocks = world.registry();
            let spelt = |name: &String| {
                blocks.id(name).map_or(name.as_str(), |id| blocks.saved_name(id)).to_owned()
            };
            Ok(numbers.iter().map(|(name, &number)| (spelt(name), number)).collect())
        })?;
        volume.renumber(&numbers)?;
        volume.save_file(&on_disk(path))
    }
}
