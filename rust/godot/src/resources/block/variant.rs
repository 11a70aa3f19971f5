//! What a block is like with some values of its properties.

use godot::builtin::AnyArray;
use godot::classes::ClassDb;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::VoxelBlock;
use crate::resources::unshared_default;
use crate::table::Table;

/// The fields that hold for every value of a type.
const FIXED: [&str; 9] = [
    "name",
    "properties",
    "variants",
    "orientation",
    "custom_data",
    "flow_reach",
    "flow_speed",
    "flow_makes_sources",
    "flow_reactions",
];

/// What a `VoxelBlock` is like while its properties have certain values.
///
/// Besides `condition`, it has every field of a `VoxelBlock` but `name`, `properties`, `variants`,
/// `orientation`, `custom_data` and the four of a flow. Each is null, and leaves the block's own in place, until
/// it is set or ticked in the inspector. Where several variants apply, the later ones win.
///
/// ```gdscript
/// var lit := VoxelBlockVariant.new()
/// lit.condition = {lit = true}
/// lit.set(&"light_emission", 13)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelBlockVariant {
    /// For some of the block's properties, the value or the array of values with which this applies.
    #[export]
    #[var(set)]
    pub(super) condition: Table,
    /// Each field that has been set, with its value.
    changes: Vec<(StringName, Variant)>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelBlockVariant {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let fields =
            fields().filter(|field| !FIXED.iter().any(|&fixed| field.property_name == fixed));
        let checkable = |mut field: PropertyInfo| {
            if field.variant_type != VariantType::NIL {
                field.usage = PropertyUsageFlags::EDITOR | PropertyUsageFlags::CHECKABLE;
            }
            if self.value_of(&field.property_name).is_some() {
                field.usage |= PropertyUsageFlags::CHECKED | PropertyUsageFlags::STORAGE;
            }
            field
        };
        fields.map(checkable).collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.value_of(&property).cloned().or_else(|| can_change(&property).then(Variant::nil))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if !can_change(&property) {
            return false;
        }
        let was_set = self.changes.extract_if(.., |change| change.0 == property).count() > 0;
        let is_set = !value.is_nil();
        self.changes.extend(is_set.then_some((property, value)));
        if was_set != is_set {
            self.base_mut().notify_property_list_changed();
        }
        self.base_mut().emit_changed();
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        match can_change(&property) {
            true => Some(Variant::nil()),
            false => unshared_default::<Self>(&property),
        }
    }
}

#[godot_api]
impl VoxelBlockVariant {
    #[func]
    pub(super) fn set_condition(&mut self, value: Table) {
        // The inspector lists resources by this.
        let pairs: Vec<_> =
            value.iter_shared().map(|(name, value)| format!("{name}={value}")).collect();
        self.condition = value;
        self.base_mut().set_name(&pairs.join(", "));
        self.base_mut().emit_changed();
    }
}

impl VoxelBlockVariant {
    /// Its textures and meshes. A material is used as it is, so a change in one needs no rebuild.
    pub(super) fn parts(&self) -> Vec<Gd<Resource>> {
        let values =
            self.changes.iter().filter(|change| change.0 != "material").flat_map(|(_, value)| {
                value
                    .try_to::<AnyArray>()
                    .map_or_else(|_| vec![value.clone()], |all| all.iter_shared().collect())
            });
        values.filter_map(|value| value.try_to().ok()).collect()
    }

    pub(super) fn value_of(&self, field: &StringName) -> Option<&Variant> {
        self.changes.iter().find(|change| change.0 == *field).map(|change| &change.1)
    }
}

pub(super) fn can_change(field: &StringName) -> bool {
    let (classes, class) = (ClassDb::singleton(), VoxelBlock::class_id().to_string_name());
    let has_setter =
        |class: &StringName| !classes.clone().class_get_property_setter(class, field).is_empty();
    has_setter(&class)
        && !has_setter(&"Resource".into())
        && !FIXED.iter().any(|fixed| field == fixed)
}

/// Those of a block, with their groups.
fn fields() -> impl Iterator<Item = PropertyInfo> {
    let class = VoxelBlock::class_id().to_string_name();
    let listed =
        ClassDb::singleton().class_get_property_list_ex(&class).no_inheritance(true).done();
    Vec::from_iter(listed.iter_shared()).into_iter().map(|field| {
        let (number, text) =
            (|key| field.get_or_nil(key).to::<i32>(), |key| field.get_or_nil(key).stringify());
        PropertyInfo {
            variant_type: VariantType::from_ord(number("type")),
            class_name: (&text("class_name")).into(),
            property_name: (&text("name")).into(),
            hint_info: PropertyHintInfo {
                hint: PropertyHint::from_ord(number("hint")),
                hint_string: text("hint_string"),
            },
            usage: PropertyUsageFlags::from_ord(number("usage") as u64),
        }
    })
}
