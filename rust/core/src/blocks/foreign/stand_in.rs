//! What shows in place of another game's block: something of about its colour and its shape.

use glam::{Vec3, vec3};

use super::Foreign;
use crate::blocks::block_type::BlockType;
use crate::blocks::form::{Boxes, CellBox, Form};
use crate::blocks::orientation::Pose;

const SLAB: CellBox = [Vec3::ZERO, vec3(1.0, 0.5, 1.0)];
const STEP: CellBox = [vec3(0.0, 0.5, 0.5), Vec3::ONE];
const POST: CellBox = [vec3(0.375, 0.0, 0.375), vec3(0.625, 1.0, 0.625)];
const ARM: CellBox = [vec3(0.4375, 0.0, 0.0), vec3(0.5625, 0.875, 0.375)];
const HATCH: CellBox = [Vec3::ZERO, vec3(1.0, 0.1875, 1.0)];
const MAT: CellBox = [Vec3::ZERO, vec3(1.0, 0.0625, 1.0)];
const TRACK: CellBox = [vec3(0.125, 0.0, 0.125), vec3(0.875, 0.0625, 0.875)];
const ROD: CellBox = [vec3(0.4375, 0.0, 0.4375), vec3(0.5625, 1.0, 0.5625)];
const KNOB: CellBox = [vec3(0.3125, 0.0, 0.3125), vec3(0.6875, 0.375, 0.6875)];
const PLAQUE: CellBox = [vec3(0.1875, 0.25, 0.875), vec3(0.8125, 0.75, 1.0)];

impl Foreign {
    /// Its shape is turned already, so that its state is only what a paste adds.
    pub fn stand_in(&self, spelt: &str) -> BlockType {
        let mut block = BlockType { textures: [1; 6], tint: self.color(), ..BlockType::new(spelt) };
        let Some((boxes, is_solid)) = self.boxes() else { return block };
        let (state, arm) = (self.state(), if boxes == [POST] { &[ARM][..] } else { &[] });
        let flip = vec3(1.0, if state & 4 == 0 { 1.0 } else { -1.0 }, 1.0);
        let turned = boxes.iter().map(|corners| {
            let [a, b] =
                corners.map(|own| Pose::Upright.rotation(state) * ((own - 0.5) * flip) + 0.5);
            [a.min(b), a.max(b)]
        });
        if let Ok(shape) = Boxes::new(&turned.collect::<Vec<_>>(), arm) {
            (block.form, block.solid) = (Form::Boxes(shape.into()), is_solid);
            block.light_absorption = if boxes[0] == SLAB { 15 } else { 0 };
        }
        block
    }

    /// With whether they collide. A cube has none.
    fn boxes(&self) -> Option<(&'static [CellBox], bool)> {
        let is_any = |words: &str| words.split(' ').any(|word| self.has_word(&[word]));
        let is_on_wall = self.value("face") == "wall" || self.name.contains("wall_");
        Some(match () {
            () if is_any("block piston") || self.value("type") == "double" => return None,
            () if is_on_wall => (&[PLAQUE], false),
            () if is_any("stairs stair") => (&[SLAB, STEP], true),
            () if is_any("slab campfire cake detector stonecutter") && !is_any("rail") => {
                (&[SLAB], true)
            }
            () if is_any("fence wall bars pane") => (&[POST], true),
            () if is_any("trapdoor") => (&[HATCH], true),
            () if is_any("carpet snow") => (&[MAT], false),
            () if is_any("plate rail wire tripwire repeater comparator") => (&[TRACK], false),
            () if is_any("chain rod sign banner bamboo") && !is_any("planks mosaic potted") => {
                (&[ROD], false)
            }
            () if is_any(
                "button lever pot potted candle head skull stand bell apple cobweb fire egg",
            ) =>
            {
                (&[KNOB], false)
            }
            () => return None,
        })
    }
}
