//! The built-in houses and wells. Each has its floor in layer 0, which lies in the ground.

use super::Template;
use super::sketch::Sketch;

pub(super) struct Style {
    pub path: &'static str,
    stone: &'static str,
    wall: &'static str,
    frame: &'static str,
    /// The stairs of a pitched roof. Without them the roof is flat.
    pitched: Option<&'static str>,
    slab: &'static str,
}

pub(super) const MEADOW: Style = Style {
    path: "path",
    stone: "cobblestone",
    wall: "plaster",
    frame: "log",
    pitched: Some("roof_stairs"),
    slab: "roof_slab",
};
pub(super) const DESERT: Style = Style {
    path: "path",
    stone: "sandstone",
    wall: "plaster",
    frame: "sandstone",
    pitched: None,
    slab: "plank_slab",
};

pub(super) fn houses(style: &Style) -> Vec<Template> {
    let timber =
        Style { wall: if style.pitched.is_some() { "planks" } else { "sandstone" }, ..*style };
    vec![
        house(style, [7, 5, 3], "home"),
        house(style, [9, 7, 4], "trader"),
        house(&timber, [5, 5, 3], "home"),
        house(&timber, [7, 7, 3], "workplace"),
    ]
}

/// The walls are `width` by `length`, both odd, and `height` high. The roof overhangs them by one.
fn house(style: &Style, [width, length, height]: [i32; 3], purpose: &str) -> Template {
    let rise = if style.pitched.is_some() { length / 2 + 3 } else { 2 };
    let mut house = Sketch::new([width + 2, height + rise + 1, length + 2]);
    let (door, middle) = (width / 2 + 1, length / 2 + 1);
    house.fill([1, 0, 1], [width, 1, length], style.stone);
    house.fill([1, 2, 1], [width, height, length], style.wall);
    house.fill([2, 0, 2], [width - 1, 0, length - 1], "planks");
    house.fill([2, 1, 2], [width - 1, height, length - 1], "air");
    for x in [1, width] {
        for z in [1, length] {
            house.fill([x, 1, z], [x, height, z], style.frame);
        }
        house.fill([x, 2, middle], [x, height - 1, middle], "glass");
    }
    for x in [door - 2, door + 2].into_iter().filter(|&x| x > 1 && x < width) {
        house.fill([x, 2, 1], [x, height - 1, 1], "glass");
    }
    house.fill([door - 1, 2, length], [door + 1, 2, length], "glass");
    house.fill([door, 1, 1], [door, 2, 1], "air");
    house.put([door - 1, 1, 0], style.stone);
    house.put([door - 1, 2, 0], "torch");
    house.put([2, 1, length - 1], style.frame);
    house.put([2, 2, length - 1], "torch");

    match style.pitched {
        Some(stairs) => {
            for step in 0..middle {
                let (y, front, back) = (height + 1 + step, step, length + 1 - step);
                house.fill_turned([0, y, front], [width + 1, y, front], stairs, 0);
                house.fill_turned([0, y, back], [width + 1, y, back], stairs, 2);
                for x in [1, width].into_iter().filter(|_| step > 0) {
                    house.fill([x, y, front + 1], [x, y, back - 1], style.wall);
                }
            }
            house.fill([1, height + 1, 1], [width, height + 1, length], style.frame);
            house.fill([2, height + 1, 2], [width - 1, height + 1, length - 1], "air");
            house.fill(
                [0, height + middle + 1, middle],
                [width + 1, height + middle + 1, middle],
                style.slab,
            );
            house.fill(
                [width - 1, height + 1, length - 1],
                [width - 1, height + middle + 2, length - 1],
                "bricks",
            );
        }
        None => {
            house.fill([1, height + 1, 1], [width, height + 1, length], style.stone);
            house.fill([door - 1, 3, 0], [door + 1, 3, 0], style.slab);
            for (x, z) in [(1, 1), (1, length), (width, 1), (width, length)] {
                house.put([x, height + 2, z], style.frame);
            }
        }
    }
    house.mark("door", [door, 1, 1]);
    house.mark(purpose, [door, 1, middle]);
    house.finish(1)
}

pub(super) fn well(style: &Style) -> Template {
    let mut well = Sketch::new([5, 9, 5]);
    well.fill([0, 0, 0], [4, 3, 4], style.stone);
    well.fill([1, 1, 1], [3, 3, 3], "water");
    for x in [0, 4] {
        well.fill([x, 4, 2], [x, 6, 2], style.frame);
        for z in [0, 4] {
            well.put([x, 4, z], "torch");
        }
    }
    match style.pitched {
        Some(stairs) => {
            well.fill_turned([0, 6, 1], [4, 6, 1], stairs, 0);
            well.fill_turned([0, 6, 3], [4, 6, 3], stairs, 2);
            well.fill([0, 7, 2], [4, 7, 2], style.slab);
        }
        None => well.fill([0, 7, 1], [4, 7, 3], style.slab),
    }
    well.mark("well", [2, 3, -1]);
    well.finish(3)
}
