//! Random block sets whose shapes lie on a grid of eighths, and what they come to, worked out plainly.

use glam::{IVec3, ivec3};
use rustc_hash::FxHashMap;

use super::Random;
use crate::backend::{Boxes, Family, Orientation, Properties, Traits, Value};
use crate::base::coords::Area;
use crate::{Block, BlockType, Form, Registry, Transparency};

pub const EIGHTHS: i32 = 8;
const WHOLE: Area = Area::new(IVec3::ZERO, IVec3::splat(EIGHTHS));
const HALF: Area = Area::new(IVec3::ZERO, ivec3(8, 4, 8));
/// Each pose, with where it has the block's top and its front.
const POSES: [(&str, IVec3, IVec3); 6] = [
    ("upright", IVec3::Y, IVec3::NEG_Z),
    ("sideways", IVec3::NEG_Z, IVec3::Y),
    ("upside_down", IVec3::NEG_Y, IVec3::NEG_Z),
    ("face_down", IVec3::NEG_Z, IVec3::NEG_Y),
    ("left", IVec3::NEG_X, IVec3::NEG_Z),
    ("right", IVec3::X, IVec3::NEG_Z),
];
const SIDES: [IVec3; 4] = [IVec3::NEG_Z, IVec3::NEG_X, IVec3::Z, IVec3::X];

/// The fixed boxes and the arm, in eighths.
type Lists = [Vec<Area>; 2];

pub struct Kind {
    pub block_type: BlockType,
    look: Lists,
    feel: Lists,
    tilts: bool,
}

/// A block as the reference knows it.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub kind: usize,
    pose: usize,
    state: u8,
}

pub struct Kinds(pub Vec<Kind>);

impl Kinds {
    /// Cubes, lamps, slabs, stairs, and boxes with and without arms. With `has_tall`, some pass their cell's top.
    pub fn random(random: &mut Random, has_tall: bool) -> Self {
        let plain = |name: &str, form, look: &[Area], tilts| Kind {
            block_type: BlockType { form, textures: [1, 2, 3, 4, 5, 6], ..BlockType::new(name) },
            look: [look.to_vec(), Vec::new()],
            feel: [look.to_vec(), Vec::new()],
            tilts,
        };
        let mut kinds = vec![
            plain("stone", Form::Cube, &[WHOLE], true),
            plain("leaves", Form::Cube, &[WHOLE], false),
            plain("lamp", Form::Cube, &[WHOLE], false),
            plain("slab", Form::Slab, &[HALF], true),
            plain("stairs", Form::Stairs, &[HALF, Area::new(ivec3(0, 4, 4), WHOLE.max)], true),
        ];
        kinds[1].block_type.transparency = Transparency::Cutout;
        for number in 0..6 {
            let (is_tall, has_arm) = (has_tall && number % 2 == 0, number < 4);
            let lists = |random: &mut Random| {
                let top = if is_tall { 16 } else { 8 };
                let fixed =
                    (0..=random.below(3)).map(|_| some_box(random, ivec3(8, top, 8))).collect();
                let count = if has_arm { 1 + random.below(2) } else { 0 };
                [fixed, (0..count).map(|_| some_box(random, ivec3(8, top, 4))).collect::<Vec<_>>()]
            };
            let mut kind = plain(&format!("thing{number}"), Form::Cube, &[], !is_tall);
            kind.look = lists(random);
            kind.feel = if random.one_in(2) { lists(random) } else { kind.look.clone() };
            let own = &mut kind.block_type;
            own.form = Form::Boxes(to_boxes(&kind.look).into());
            own.transparency =
                if number == 1 { Transparency::Translucent } else { Transparency::Opaque };
            own.traits = Traits {
                collision: if kind.feel == kind.look {
                    Boxes::default()
                } else {
                    to_boxes(&kind.feel)
                },
                connects_to: vec![format!("thing{}", random.below(6)), "unknown".into()],
                ..Traits::default()
            };
            kinds.push(kind);
        }
        for lamp in [2, 5, 6] {
            let own = &mut kinds[lamp].block_type;
            own.light_emission = 4 + random.below(12) as u8;
            own.traits.light_color =
                (lamp != 5).then(|| [(); 3].map(|()| random.pick(&[0, 90, 255])));
        }
        Self(kinds)
    }

    pub fn registry(&self) -> Registry {
        let families = self.0.iter().map(|kind| {
            let orientation = if kind.tilts { Orientation::Any } else { Orientation::Upright };
            let properties = Properties::new(Vec::new(), orientation).unwrap();
            Family { members: vec![kind.block_type.clone(); properties.count()], properties }
        });
        Registry::of_families(families.collect()).unwrap()
    }

    pub fn pick(&self, random: &mut Random) -> Placed {
        let (any, thing) = (random.below(self.0.len()), 5 + random.below(4));
        let kind = random.pick(&[any, thing]);
        let pose = if self.0[kind].tilts && random.one_in(2) { random.below(6) } else { 0 };
        Placed { kind, pose, state: random.below(16) as u8 }
    }

    pub fn block(&self, placed: Placed, registry: &Registry) -> Block {
        let pose = [("pose".to_owned(), Value::Name(POSES[placed.pose].0.into()))];
        let values = if self.0[placed.kind].tilts { &pose[..] } else { &[] };
        Block::new(registry.block_with(placed.kind as i64 + 1, values).unwrap().id(), placed.state)
    }

    /// The boxes that are seen of the block at `cell`, and those that are met, in eighths from the origin.
    pub fn boxes(&self, cell: IVec3, all: &FxHashMap<IVec3, Placed>) -> [Vec<Area>; 2] {
        let (own, kind) = (all[&cell], &self.0[all[&cell].kind]);
        let is_joined = |&turns: &usize| {
            let side = self.rotated(own, SIDES[turns]);
            all.get(&(cell + side)).is_some_and(|&other| self.joins(own, turns, side, other))
        };
        [&kind.look, &kind.feel].map(|[fixed, arm]| {
            let arms = (0..4).filter(is_joined).flat_map(|turns| self.placed(own, arm, turns));
            let boxes = self.placed(own, fixed, 0).into_iter().chain(arms);
            boxes
                .map(|area| Area::new(area.min + cell * EIGHTHS, area.max + cell * EIGHTHS))
                .collect()
        })
    }

    fn joins(&self, own: Placed, turns: usize, side: IVec3, other: Placed) -> bool {
        let [kind, other_kind] = [own, other].map(|placed| &self.0[placed.kind]);
        let names =
            |a: &Kind, b: &Kind| a.block_type.traits.connects_to.contains(&b.block_type.name);
        if other_kind.block_type.form == Form::Cube {
            return other_kind.block_type.transparency != Transparency::Cutout;
        }
        let has_arm_back = !other_kind.look[1].is_empty()
            && SIDES.iter().any(|&own| self.rotated(other, own) == -side);
        let reached = self.placed(own, &kind.look[1], turns).into_iter().any(|arm| {
            // The arm, drawn out into the first eighth of the next cell.
            let (is_along, first) =
                (side.cmpne(IVec3::ZERO), IVec3::splat(if side.max_element() > 0 { 0 } else { 7 }));
            let drawn_out = Area::new(
                IVec3::select(is_along, first, arm.min),
                IVec3::select(is_along, first + 1, arm.max),
            );
            self.placed(other, &other_kind.look[0], 0).iter().any(|fixed| fixed.overlaps(drawn_out))
        });
        (own.kind == other.kind || names(kind, other_kind) || names(other_kind, kind))
            && (has_arm_back || reached)
    }

    /// `turns` are those of an arm about its block's own top.
    fn placed(&self, own: Placed, boxes: &[Area], turns: usize) -> Vec<Area> {
        let is_flipped = own.state & 4 != 0
            && matches!(self.0[own.kind].block_type.form, Form::Slab | Form::Stairs);
        let place = |corner: IVec3| {
            let from_middle = (corner - 4) * ivec3(1, if is_flipped { -1 } else { 1 }, 1);
            self.rotated(own, turned(from_middle, turns)) + 4
        };
        boxes
            .iter()
            .map(|area| [place(area.min), place(area.max)])
            .map(|[a, b]| Area::new(a.min(b), a.max(b)))
            .collect()
    }

    fn rotated(&self, own: Placed, vector: IVec3) -> IVec3 {
        let (_, top, front) = POSES[own.pose];
        turned(
            front.cross(top) * vector.x + top * vector.y - front * vector.z,
            usize::from(own.state % 4),
        )
    }
}

/// Anticlockwise, seen from above.
fn turned(vector: IVec3, quarters: usize) -> IVec3 {
    (0..quarters).fold(vector, |own, _| ivec3(own.z, own.y, -own.x))
}

/// It often reaches the limits, where it meets its neighbours.
fn some_box(random: &mut Random, limit: IVec3) -> Area {
    let ends = limit.to_array().map(|limit| {
        let low = if random.one_in(2) { 0 } else { random.below(limit as usize) as i32 };
        [
            low,
            if random.one_in(2) {
                limit
            } else {
                low + 1 + random.below((limit - low) as usize) as i32
            },
        ]
    });
    Area::new(ends.map(|own| own[0]).into(), ends.map(|own| own[1]).into())
}

fn to_boxes(lists: &Lists) -> Boxes {
    let [fixed, arm] = lists.each_ref().map(|list| {
        Vec::from_iter(
            list.iter().map(|area| [area.min, area.max].map(|corner| corner.as_vec3() / 8.0)),
        )
    });
    Boxes::new(&fixed, &arm).unwrap()
}
