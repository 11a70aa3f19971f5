//! What Luanti's `param2` says of the way that a node stands. Its +z is our north.

use super::Foreign;

pub(super) fn explain_param2(node: &mut Foreign) {
    let Ok(param2) = node.value("param2").parse::<usize>() else { return };
    if node.has_word(&["torch", "ladder", "sign"]) {
        // It names the side that the node is fixed to.
        node.set("facing", ["down", "up", "west", "east", "south", "north"][param2 % 8 % 6]);
        return;
    }
    let (top, turns) = (param2 % 32 / 4, param2 % 4);
    node.set("axis", ["y", "z", "z", "x", "x", "y", "y", "y"][top]);
    let back = match top {
        0 => turns,
        5 => (4 - turns) % 4,
        _ => return,
    };
    node.set("half", if top == 0 { "bottom" } else { "top" });
    if node.has_word(&["stair", "door", "bed", "gate", "trapdoor"]) {
        let to_front = if node.has_word(&["trapdoor"]) { 2 } else { 0 };
        node.set("facing", ["north", "east", "south", "west"][(back + to_front) % 4]);
    }
}
