//! The list of a world's block types.

use godot::prelude::*;
use rustc_hash::FxHashSet;
use voxel_core::{Error, Registry, Result};

use super::{GivenList, List, VoxelBlock, unshared_default};
use crate::ADDON_FOLDER;
use crate::look::BlockAssets;

/// The types of block that a `VoxelWorld` has. Air is always there, and is not listed.
///
/// Ids follow the order of the list, and last only while the game runs. Saves and sources go by
/// name, so the list can be reordered at any time.
///
/// ```gdscript
/// var block_set := VoxelBlockSet.create_default()
/// block_set.blocks.append(ruby)
/// world.blocks = block_set
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelBlockSet {
    /// The block types. After changing the array of a set that is in use, call `emit_changed`.
    #[export]
    #[var(set)]
    blocks: List<VoxelBlock>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelBlockSet {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelBlockSet {
    /// A copy of the built-in set, to change or add to.
    #[func]
    fn create_default() -> Option<Gd<Self>> {
        let built_in =
            Self::built_in().inspect_err(|error| godot_error!("VoxelBlockSet: {error}")).ok()?;
        let mut copy = Self::new_gd();
        let blocks = built_in.bind().entries();
        copy.bind_mut().blocks = blocks
            .iter()
            .map(|block| block.duplicate_resource_ex().deep_internal().done())
            .collect();
        Some(copy)
    }

    #[func]
    fn set_blocks(&mut self, value: GivenList<VoxelBlock>) {
        self.blocks.assign(value, "VoxelBlockSet.blocks");
        self.base_mut().emit_changed();
    }
}

impl VoxelBlockSet {
    pub fn built_in() -> Result<Gd<Self>> {
        let path = format!("{ADDON_FOLDER}/blocks/default_blocks.tres");
        let expected = format_args!("at {path}, with its textures imported by the editor");
        try_load(&path).map_err(|_| Error::invalid("the built-in block set", "missing", expected))
    }

    /// The set, and all the resources in it.
    pub fn parts(set: &Gd<Self>) -> Vec<Gd<Resource>> {
        let entries = set.bind().entries();
        let parts: FxHashSet<_> = entries.iter().flat_map(|block| block.bind().parts()).collect();
        entries.into_iter().map(Gd::upcast).chain(parts).chain([set.clone().upcast()]).collect()
    }

    /// The blocks, without the empty entries that the inspector leaves.
    pub fn entries(&self) -> Vec<Gd<VoxelBlock>> {
        self.blocks.entries().collect()
    }
}

/// A block set as the engine uses it.
pub struct Baked {
    pub registry: Registry,
    pub assets: BlockAssets,
    pub types: Vec<Gd<VoxelBlock>>,
}

impl Baked {
    pub fn of(set: &Gd<VoxelBlockSet>) -> Result<Self> {
        let (types, mut assets) = (set.bind().entries(), BlockAssets::new());
        let names = names_of(&types)?;
        let families =
            types.iter().zip(names).map(|(block, name)| block.bind().to_family(&name, &mut assets));
        let registry = Registry::of_families(families.collect::<Result<_>>()?)?;
        // A game may have taken water or stone out of the built-in set since before its lava came.
        let mut own = types.iter().filter(|block| !block.bind().gives_way());
        own.try_for_each(|block| check_reactions(&block.bind(), &registry))?;
        Ok(Self { registry, assets, types })
    }
}

fn check_reactions(block: &VoxelBlock, registry: &Registry) -> Result<()> {
    let mut names = block.reaction_names()?.into_iter().flat_map(<[String; 2]>::from);
    names.find(|name| registry.id(name).is_none()).map_or(Ok(()), |name| {
        let error = Error::invalid(
            "a name in flow_reactions",
            format_args!("{name:?}"),
            "in the block set",
        );
        Err(error.within(format_args!("block {:?}", block.name())))
    })
}

/// A built-in block whose name a game's own has too keeps its place and its id, under another name.
fn names_of(types: &[Gd<VoxelBlock>]) -> Result<Vec<String>> {
    let (mut names, gives_way): (Vec<_>, Vec<_>) =
        types.iter().map(|block| (block.bind().name(), block.bind().gives_way())).unzip();
    if let Some(index) = names.iter().position(String::is_empty) {
        let error =
            Error::invalid("the name", "empty", "set, for scripts and saves to know the block by");
        return Err(error.within(format_args!("entry {index} of the block set")));
    }
    for index in (0..names.len()).filter(|&index| gives_way[index]) {
        if names.iter().filter(|name| **name == names[index]).count() > 1 {
            names[index] += " (built-in)";
        }
    }
    Ok(names)
}
