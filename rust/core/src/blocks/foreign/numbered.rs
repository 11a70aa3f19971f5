//! The names of the blocks that Minecraft knew by an id and four bits of data, up to its version 1.12.

use super::{Foreign, MINECRAFT};

/// By id, sixteen to a paragraph. `@` stands for the variety that the data gives.
const NAMES: &str = "
    air @ grass_block dirt cobblestone @_planks oak_sapling bedrock
    water water lava lava sand gravel gold_ore iron_ore

    coal_ore @_log @_leaves sponge glass lapis_ore lapis_block dispenser
    sandstone note_block red_bed powered_rail detector_rail sticky_piston cobweb short_grass

    dead_bush piston piston_head @_wool moving_piston dandelion poppy brown_mushroom
    red_mushroom gold_block iron_block @_slab @_slab bricks tnt bookshelf

    mossy_cobblestone obsidian torch fire spawner oak_stairs chest redstone_wire
    diamond_ore diamond_block crafting_table wheat farmland furnace furnace oak_sign

    oak_door ladder rail cobblestone_stairs oak_wall_sign lever stone_pressure_plate iron_door
    oak_pressure_plate redstone_ore redstone_ore redstone_torch redstone_torch stone_button snow ice

    snow_block cactus clay sugar_cane jukebox oak_fence pumpkin netherrack
    soul_sand glowstone nether_portal jack_o_lantern cake repeater repeater @_stained_glass

    oak_trapdoor infested_stone stone_bricks brown_mushroom_block red_mushroom_block iron_bars glass_pane melon
    pumpkin_stem melon_stem vine oak_fence_gate brick_stairs stone_brick_stairs mycelium lily_pad

    nether_bricks nether_brick_fence nether_brick_stairs nether_wart enchanting_table brewing_stand cauldron end_portal
    end_portal_frame end_stone dragon_egg redstone_lamp redstone_lamp @_slab @_slab cocoa

    sandstone_stairs emerald_ore ender_chest tripwire_hook tripwire emerald_block spruce_stairs birch_stairs
    jungle_stairs command_block beacon cobblestone_wall flower_pot carrots potatoes oak_button

    skeleton_skull anvil trapped_chest light_weighted_pressure_plate heavy_weighted_pressure_plate comparator comparator daylight_detector
    redstone_block nether_quartz_ore hopper quartz_block quartz_stairs activator_rail dropper @_terracotta

    @_stained_glass_pane @_leaves @_log acacia_stairs dark_oak_stairs slime_block barrier iron_trapdoor
    prismarine sea_lantern hay_block @_carpet terracotta coal_block packed_ice tall_grass

    white_banner white_wall_banner daylight_detector red_sandstone red_sandstone_stairs red_sandstone_slab red_sandstone_slab spruce_fence_gate
    birch_fence_gate jungle_fence_gate dark_oak_fence_gate acacia_fence_gate spruce_fence birch_fence jungle_fence dark_oak_fence

    acacia_fence spruce_door birch_door jungle_door acacia_door dark_oak_door end_rod chorus_plant
    chorus_flower purpur_block purpur_pillar purpur_stairs purpur_slab purpur_slab end_stone_bricks beetroots

    dirt_path end_gateway repeating_command_block chain_command_block frosted_ice magma_block nether_wart_block red_nether_bricks
    bone_block structure_void observer @_shulker_box @_shulker_box @_shulker_box @_shulker_box @_shulker_box

    @_shulker_box @_shulker_box @_shulker_box @_shulker_box @_shulker_box @_shulker_box @_shulker_box @_shulker_box
    @_shulker_box @_shulker_box @_shulker_box @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta

    @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta
    @_glazed_terracotta @_glazed_terracotta @_glazed_terracotta @_concrete @_concrete_powder unknown unknown structure_block";

const DYES: &str = "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black";
const WOODS: &str = "oak spruce birch jungle acacia dark_oak";
const ROCKS: &str =
    "stone granite polished_granite diorite polished_diorite andesite polished_andesite";
const SLABS: &str = "smooth_stone sandstone oak cobblestone brick stone_brick nether_brick quartz";
const DOUBLE_SLABS: [usize; 4] = [43, 125, 181, 204];

pub(super) fn named(id: usize, data: usize) -> Foreign {
    let (varieties, index) = match id {
        1 => (ROCKS, data),
        5 | 125 | 126 => (WOODS, data % 8),
        17 | 18 => (WOODS, data % 4),
        161 | 162 => (WOODS, 4 + data % 2),
        43 | 44 => (SLABS, data % 8),
        219..=250 => (DYES, id - 219),
        _ => (DYES, data),
    };
    let variety = varieties.split(' ').cycle().nth(index % 16).unwrap_or_default();
    let name = NAMES.split_whitespace().nth(id).unwrap_or("unknown").replace('@', variety);
    let mut block = Foreign::new(MINECRAFT, &name);
    explain_data(&mut block, data, DOUBLE_SLABS.contains(&id));
    block
}

fn explain_data(block: &mut Foreign, data: usize, is_double: bool) {
    let by_bit = |bit: usize, values: [&'static str; 2]| values[usize::from(data & bit != 0)];
    let (half, open) = (|bit| by_bit(bit, ["bottom", "top"]), by_bit(4, ["false", "true"]));
    let facing = |ways: [&'static str; 4]| ("facing", ways[data % 4]);
    let values = match block.name.rsplit('_').next().unwrap_or_default() {
        "stairs" => vec![facing(["east", "west", "south", "north"]), ("half", half(4))],
        "slab" => vec![("type", if is_double { "double" } else { half(8) })],
        "log" => vec![("axis", ["y", "x", "z", "y"][data / 4 % 4])],
        "door" if data & 8 != 0 => vec![("half", "upper")],
        "door" => {
            vec![facing(["east", "south", "west", "north"]), ("open", open), ("hinge", "left")]
        }
        "trapdoor" => {
            vec![facing(["north", "south", "west", "east"]), ("open", open), ("half", half(8))]
        }
        "gate" => vec![facing(["south", "west", "north", "east"]), ("open", open)],
        "bed" => {
            vec![facing(["south", "west", "north", "east"]), ("part", by_bit(8, ["foot", "head"]))]
        }
        "torch" | "button" | "lever" if (1..=4).contains(&data) => {
            vec![facing(["north", "east", "west", "south"]), ("face", "wall")]
        }
        _ if block.has_word(&["ladder", "chest", "furnace"]) || block.name.contains("_wall_") => {
            vec![facing(["west", "east", "north", "south"])]
        }
        "water" | "lava" => return block.set("level", data),
        "wheat" => return block.set("age", data % 8),
        _ => return,
    };
    values.into_iter().for_each(|(key, value)| block.set(key, value));
}

#[test]
fn the_table_has_each_name_at_its_id() {
    assert!(NAMES.split("\n\n").map(|own| own.split_whitespace().count()).eq([16; 16]));
    let names = [(17, 6), (35, 14), (44, 11), (135, 0), (163, 0), (234, 0), (235, 0), (300, 0)];
    assert_eq!(
        names.map(|(id, data)| named(id, data).name).join(" "),
        "birch_log red_wool cobblestone_slab birch_stairs acacia_stairs black_shulker_box white_glazed_terracotta unknown"
    );
}
