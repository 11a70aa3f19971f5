//! The resources that describe a world's content.

mod biome;
mod block;
mod block_set;
mod heightmap;
mod landscape;
mod list;
mod mapping;
mod noise_source;
mod ore;
mod plants;
mod scripted_source;
mod structure;
mod template;
mod texture;
mod volume;

use std::sync::Arc;

use godot::classes::ClassDb;
use godot::obj::{Bounds, NewGd, bounds};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use rustc_hash::FxHashMap;
use voxel_core::{Error, Landscape, Registry, Result, Source, Template, Volume};

use biome::VoxelBiome;
pub use block::VoxelBlock;
pub use block_set::{Baked, VoxelBlockSet};
use heightmap::VoxelHeightmap;
use landscape::VoxelLandscape;
use list::{Given, GivenList, List, Typed};
pub use mapping::VoxelBlockMapping;
pub use noise_source::VoxelNoiseSource;
use ore::VoxelOre;
use scripted_source::VoxelScriptedSource;
pub use scripted_source::{ScriptStatus, is_in_threaded_script};
pub use structure::VoxelStructure;
use template::{SharedTemplates, VoxelTemplate};
pub use texture::VoxelTexture;
pub use volume::{Revision, VoxelVolume, on_disk};

/// The classes that can be a world's source.
pub const SOURCE_CLASSES: &str =
    "VoxelLandscape,VoxelNoiseSource,VoxelHeightmap,VoxelVolume,VoxelScriptedSource";

/// What a source was made from.
#[derive(Default)]
pub struct Used {
    pub resources: Vec<Gd<Resource>>,
    /// Each block's name, after the part that names it.
    pub named_blocks: Vec<(String, String)>,
    /// It is present if any of them has a script that runs.
    pub script: Option<ScriptStatus>,
    /// A script that the editor may not run.
    pub script_left_out: Option<String>,
    /// Several structures may share one, which is read once.
    templates: FxHashMap<InstanceId, Template>,
}

impl Used {
    fn add<T: Inherits<Resource>>(&mut self, resource: &Gd<T>) {
        let resource = resource.clone().upcast();
        if !self.resources.contains(&resource) {
            self.resources.push(resource);
        }
    }

    /// Converts the entries of an array.
    fn each<T, U>(
        &mut self,
        array: &List<T>,
        convert: impl Fn(&T, &mut Self) -> Result<U>,
    ) -> Result<Vec<U>>
    where
        T: Inherits<Resource> + Bounds<Declarer = bounds::DeclUser>,
    {
        let converted = array.entries().map(|entry| {
            self.add(&entry);
            convert(&entry.bind(), self)
        });
        converted.collect()
    }

    fn volume(&mut self, volume: &Gd<VoxelVolume>) -> Result<Volume> {
        self.add(volume);
        volume.bind().mapping.iter().for_each(|mapping| self.add(mapping));
        volume.bind().to_volume()
    }

    fn templates(&mut self, array: &List<VoxelTemplate>) -> Result<Vec<Template>> {
        let converted = array.entries().map(|entry| {
            if let Some(known) = self.templates.get(&entry.instance_id()) {
                return Ok(known.clone());
            }
            self.add(&entry);
            let template = entry.bind().to_settings(self)?;
            self.templates.insert(entry.instance_id(), template.clone());
            Ok(template)
        });
        converted.collect()
    }

    fn name_blocks_of(&mut self, landscape: &Landscape) {
        self.named_blocks =
            landscape.named_blocks().into_iter().map(|(part, name)| (part, name.into())).collect();
    }

    fn landscape(&mut self, landscape: Landscape) -> Arc<dyn Source> {
        self.name_blocks_of(&landscape);
        Arc::new(landscape)
    }
}

/// A copy of the resource's settings that workers can use. With no resource, the default landscape.
pub fn to_source(
    resource: Option<&Gd<Resource>>,
    blocks: &Registry,
    used: &mut Used,
) -> Result<Arc<dyn Source>> {
    let Some(resource) = resource else {
        return Ok(used.landscape(VoxelLandscape::default_settings()));
    };
    if used.resources.contains(resource) {
        return Err(Error::invalid(
            "the base of a scripted source",
            "that source itself",
            "another source",
        ));
    }
    used.add(resource);
    let source = if let Ok(landscape) = resource.clone().try_cast::<VoxelLandscape>() {
        landscape.bind().to_settings(used).map(|landscape| used.landscape(landscape))
    } else if let Ok(noise) = resource.clone().try_cast::<VoxelNoiseSource>() {
        noise.bind().to_source(used).map(|source| Arc::new(source) as _)
    } else if let Ok(heightmap) = resource.clone().try_cast::<VoxelHeightmap>() {
        heightmap.bind().to_source().map(|heightmap| Arc::new(heightmap) as _)
    } else if let Ok(volume) = resource.clone().try_cast::<VoxelVolume>() {
        used.volume(&volume).map(|volume| Arc::new(volume) as _)
    } else if let Ok(scripted) = resource.clone().try_cast::<VoxelScriptedSource>() {
        VoxelScriptedSource::to_source(&scripted, blocks, used)
    } else {
        return Err(Error::invalid(
            "source",
            format_args!("a {}", resource.get_class()),
            format_args!("one of {SOURCE_CLASSES}"),
        ));
    };
    source
        .and_then(|source| source.check().map(|()| source))
        .map_err(|error| error.within(describe(resource)))
}

/// Its class, and where it or its script is stored.
fn describe(resource: &Gd<Resource>) -> String {
    let script =
        resource.get_script().map(|script| script.get_path()).filter(|path| !path.is_empty());
    format!("the {} {}", resource.get_class(), script.unwrap_or_else(|| resource.get_path()))
        .trim_end()
        .to_owned()
}

/// For `on_set`, which Godot calls before it sets the property. That is soon enough, since a world
/// reads the resource only when it is next used.
fn announce_change(resource: &mut Resource) -> bool {
    resource.emit_changed();
    false
}

/// For `on_set` of the property that names a resource: the inspector lists resources by `resource_name`.
/// One that the user has given stays.
fn follow_name(resource: &mut Resource, old: &StringName, new: &Variant) {
    let shown = resource.get_name();
    if shown.is_empty() || shown == GString::from(old) {
        resource.set_name(&new.stringify());
    }
}

/// For `on_validate_property`. The property is still stored.
fn hide_in_inspector(property: &mut PropertyInfo) {
    property.usage = PropertyUsageFlags::NO_EDITOR;
}

/// For `on_set` of a property that decides which others the inspector shows.
fn refresh_inspector(resource: &mut Resource) {
    if crate::editor::is_in_editor() {
        resource.call_deferred("notify_property_list_changed", &[]);
    }
}

/// For `on_property_get_revert`: a new copy of the default, if that is an array or a dictionary.
///
/// The inspector would assign the class's one default, and a scene stores no value that equals it. So
/// every later change within that value would be left out.
fn unshared_default<T: NewGd + Inherits<Object>>(property: &StringName) -> Option<Variant> {
    let class = T::class_id().to_string_name();
    let shared = ClassDb::singleton().class_get_property_default_value(&class, property);
    matches!(shared.get_type(), VariantType::ARRAY | VariantType::DICTIONARY)
        .then(|| T::new_gd().upcast::<Object>().get(property))
}
