//! Registers constants as members of enums, which godot-rust's `#[constant]` cannot.
//!
//! Each class declares them under `#[cfg(false)]` too, for their help. Properties stay plain integers:
//! scripts have assigned their own enums to them, which GDScript refuses for a property of another enum.

use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use voxel_core::backend::{NoiseMode, Orientation, Support};
use voxel_core::{Placement, Transparency};

use crate::resources::{VoxelBlock, VoxelNoiseSource, VoxelStructure};
use crate::world::VoxelWorld;

/// To be called once the classes are registered.
pub fn register() {
    let shapes = [
        ("SHAPE_CUBE", VoxelBlock::SHAPE_CUBE),
        ("SHAPE_SLAB", VoxelBlock::SHAPE_SLAB),
        ("SHAPE_STAIRS", VoxelBlock::SHAPE_STAIRS),
        ("SHAPE_CROSS", VoxelBlock::SHAPE_CROSS),
        ("SHAPE_MESH", VoxelBlock::SHAPE_MESH),
        ("SHAPE_BOXES", VoxelBlock::SHAPE_BOXES),
    ];
    let orientations = [
        ("ORIENTATION_UPRIGHT", Orientation::Upright as i64),
        ("ORIENTATION_AXIS", Orientation::Axis as i64),
        ("ORIENTATION_FACE", Orientation::Face as i64),
        ("ORIENTATION_WALL", Orientation::Wall as i64),
        ("ORIENTATION_ANY", Orientation::Any as i64),
    ];
    let transparencies = [
        ("TRANSPARENCY_OPAQUE", Transparency::Opaque as i64),
        ("TRANSPARENCY_CUTOUT", Transparency::Cutout as i64),
        ("TRANSPARENCY_TRANSLUCENT", Transparency::Translucent as i64),
    ];
    let supports = [
        ("SUPPORT_NONE", Support::None as i64),
        ("SUPPORT_BASE", Support::Base as i64),
        ("SUPPORT_CEILING", Support::Ceiling as i64),
    ];
    let placements = [
        ("PLACEMENT_SCATTERED", Placement::Scattered as i64),
        ("PLACEMENT_SITE", Placement::Site as i64),
        ("PLACEMENT_UNDERGROUND", VoxelStructure::PLACEMENT_UNDERGROUND),
        ("PLACEMENT_SEA_BED", VoxelStructure::PLACEMENT_SEA_BED),
    ];
    let modes =
        [("MODE_HEIGHTS", NoiseMode::Heights as i64), ("MODE_DENSITY", NoiseMode::Density as i64)];
    let outlines = [
        ("DEBUG_CHUNKS", VoxelWorld::DEBUG_CHUNKS),
        ("DEBUG_COLLIDERS", VoxelWorld::DEBUG_COLLIDERS),
    ];
    add_enum::<VoxelBlock>("Shape", &shapes);
    add_enum::<VoxelBlock>("Transparency", &transparencies);
    add_enum::<VoxelBlock>("Orientation", &orientations);
    add_enum::<VoxelBlock>("Support", &supports);
    add_enum::<VoxelStructure>("Placement", &placements);
    add_enum::<VoxelNoiseSource>("Mode", &modes);
    let flags = ConstantKind::Bitfield { name: "DebugDraw".into(), flags: constants(&outlines) };
    ExportConstant::new(VoxelWorld::class_id(), flags).register();
}

fn add_enum<T: GodotClass>(name: &str, members: &[(&str, i64)]) {
    let kind = ConstantKind::Enum { name: name.into(), enumerators: constants(members) };
    ExportConstant::new(T::class_id(), kind).register();
}

fn constants(members: &[(&str, i64)]) -> Vec<IntegerConstant> {
    members.iter().map(|&(name, value)| IntegerConstant::new(name, value)).collect()
}
