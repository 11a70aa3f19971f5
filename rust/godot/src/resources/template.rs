//! The blocks of a structure.

use godot::prelude::*;
use voxel_core::{Error, Result, Template};

use super::{Used, VoxelVolume, announce_change, unshared_default};
use crate::convert::{from_ivec, saturated, to_cell};
use crate::table::Table;

/// Blocks for a `VoxelStructure` to place, with their front toward -Z.
///
/// ```gdscript
/// var template := VoxelTemplate.new()
/// template.volume = world.copy(AABB(Vector3(0, -1, 0), Vector3(7, 6, 7)))
/// template.depth = 1
/// template.markers = {door = Vector3i(3, 1, 0)}
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelTemplate {
    /// The blocks: up to 64 high, and 32 wide, or 64 in the middle of a site.
    #[export]
    volume: Option<Gd<VoxelVolume>>,
    /// How many of the lowest layers lie in the ground.
    #[export(range = (0.0, 64.0, 1.0, suffix = "blocks"))]
    depth: i64,
    /// For each name, a cell of the volume, which `VoxelWorld.structure_loaded` gives in the world. A
    /// site's path leads to the one called `door`.
    #[export]
    markers: Table,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelTemplate {
    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        announce_change(&mut self.base_mut())
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

/// Gives equal templates one resource, so that a scene stores each once.
#[derive(Default)]
pub struct SharedTemplates<'a>(Vec<(&'a Template, Gd<VoxelTemplate>)>);

impl<'a> SharedTemplates<'a> {
    pub fn resource(&mut self, template: &'a Template) -> Gd<VoxelTemplate> {
        if let Some((_, known)) = self.0.iter().find(|(known, _)| *known == template) {
            return known.clone();
        }
        let resource = VoxelTemplate::from_settings(template);
        self.0.push((template, resource.clone()));
        resource
    }
}

impl VoxelTemplate {
    fn from_settings(template: &Template) -> Gd<Self> {
        let mut markers = VarDictionary::new();
        template
            .markers()
            .for_each(|(name, cell)| markers.set(&StringName::from(name), from_ivec(cell.0)));
        let (volume, depth) =
            (Some(VoxelVolume::create(template.volume())), template.depth().into());
        Gd::from_init_fn(|base| Self { volume, depth, markers: markers.into(), base })
    }

    pub fn to_settings(&self, used: &mut Used) -> Result<Template> {
        let volume = self
            .volume
            .as_ref()
            .ok_or_else(|| Error::invalid("a template's volume", "null", "a VoxelVolume"))?;
        let markers = self.markers.iter_shared().map(|(name, cell)| {
            let cell = cell
                .try_to_relaxed()
                .map_err(|_| Error::invalid("a marker", &cell, "a Vector3i"))?;
            Ok((name.to_string(), to_cell(cell)))
        });
        Template::new(&used.volume(volume)?, saturated(self.depth), markers.collect::<Result<_>>()?)
    }
}
