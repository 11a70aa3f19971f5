//! A block's shape as it stands in the world: in its pose, turned by its state, and with its arms.

use std::sync::{Arc, OnceLock};

use glam::{DVec3, IVec3, Mat3, Vec3, vec3};

use super::{CellBox, Form, Hull, Model, Panel, enter_box};
use crate::base::coords::Face;
use crate::base::mask::set_bits;
use crate::blocks::block_type::{BlockType, Transparency};
use crate::blocks::orientation::Pose;

/// What rays and bodies meet of a plant: its planes alone could not be aimed at from above.
const PLANT_BOX: CellBox = [vec3(0.15, 0.0, 0.15), vec3(0.85, 0.8, 0.85)];
const SLAB_BOX: CellBox = [Vec3::ZERO, vec3(1.0, 0.5, 1.0)];

/// A bit for each of a block's arms that is out: toward its front, left, back and right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Joins(pub u8);

/// Boxes in place. Their surface is worked out for each set of arms when that first comes up.
#[derive(Debug)]
pub(crate) struct Figure {
    fixed: Vec<CellBox>,
    arms: [Vec<CellBox>; 4],
    hulls: Vec<OnceLock<Box<Hull>>>,
    is_opaque: bool,
    is_drawn: bool,
}

impl Figure {
    #[inline]
    pub fn hull(&self, joins: Joins) -> &Hull {
        // With no arms there is one hull, and otherwise sixteen.
        self.hulls[usize::from(joins.0) & (self.hulls.len() - 1)].get_or_init(|| {
            let arms = set_bits(joins.0.into()).flat_map(|arm| &self.arms[arm]);
            let boxes = self.fixed.iter().chain(arms).copied().collect();
            Box::new(Hull::new(boxes, self.is_opaque, self.is_drawn))
        })
    }
}

#[derive(Debug)]
pub(crate) struct Body {
    /// About the middle of the cell.
    pub rotation: Mat3,
    /// It has no boxes if the block is a plant or a model.
    pub look: Figure,
    /// What boxes and walkers meet. So do physics and rays, unless there is a `model`.
    pub feel: Figure,
    pub model: Option<Arc<Model>>,
    /// Where each arm points, if it has any.
    pub arm_sides: Option<[Face; 4]>,
}

impl Body {
    pub fn new(block_type: &BlockType, pose: Pose, state: u8) -> Self {
        let (rotation, form, given) =
            (pose.rotation(state), &block_type.form, &block_type.traits.collision);
        let is_flipped = state & 4 != 0 && matches!(form, Form::Slab | Form::Stairs);
        let placing =
            rotation * Mat3::from_diagonal(vec3(1.0, if is_flipped { -1.0 } else { 1.0 }, 1.0));
        let (fixed, arm) = match form {
            Form::Cube => (vec![[Vec3::ZERO, Vec3::ONE]], &[][..]),
            Form::Slab => (vec![SLAB_BOX], &[][..]),
            Form::Stairs => (vec![SLAB_BOX, [vec3(0.0, 0.5, 0.5), Vec3::ONE]], &[][..]),
            Form::Cross | Form::Model(_) => (Vec::new(), &[][..]),
            Form::Boxes(boxes) => (boxes.fixed.clone(), &boxes.arm[..]),
        };
        let toward = |side: usize| placing * Pose::Upright.rotation(side as u8);
        let figure = |fixed: Vec<CellBox>, arm: &[CellBox], is_drawn: bool| Figure {
            fixed,
            arms: std::array::from_fn(|side| placed(arm, toward(side))),
            hulls: vec![OnceLock::new(); if arm.is_empty() { 1 } else { 16 }],
            is_opaque: !is_drawn || block_type.transparency == Transparency::Opaque,
            is_drawn,
        };
        let (felt, model) = match form {
            _ if !given.fixed.is_empty() => (placed(&given.fixed, placing), None),
            Form::Cross => (placed(&[PLANT_BOX], placing), None),
            // One box around a wide model would close more than its triangles do.
            Form::Model(model) => {
                (vec![within_column(placed(&[model.extent()], placing)[0])], Some(model.clone()))
            }
            _ => (placed(&fixed, placing), None),
        };
        Self {
            rotation,
            look: figure(placed(&fixed, placing), arm, true),
            feel: figure(felt, if given.has_arm() { &given.arm } else { arm }, false),
            model,
            arm_sides: (!arm.is_empty())
                .then(|| std::array::from_fn(|side| Face::toward(-toward(side).z_axis))),
        }
    }

    /// Whether this block's arm of that number would end on `other`, the neighbour that it points to.
    pub fn meets(&self, arm: usize, side: Face, other: &Self) -> bool {
        let own_ends = self.look.arms[arm].iter().map(|&own| Panel::of_box(own, side));
        let [look, feel] = [&other.look, &other.feel].map(|own| own.hull(Joins(0)));
        let others = if look.boxes.is_empty() { feel } else { look }.on_side(side.opposite());
        other.arm_sides.is_some_and(|sides| sides.contains(&side.opposite()))
            || own_ends.into_iter().any(|end| others.iter().any(|other| other.overlaps(end)))
    }

    /// The distance and the normal at which a ray, given from the cell's lowest corner, first meets
    /// it. The normal is zero if it starts inside.
    pub fn intersect(&self, joins: Joins, origin: DVec3, direction: DVec3) -> Option<(f64, IVec3)> {
        if let Some(model) = &self.model {
            return model.intersect(self.rotation, origin, direction);
        }
        let boxes = self.feel.hull(joins).boxes.iter();
        let hits = boxes.filter_map(|[low, high]| {
            enter_box(low.as_dvec3(), high.as_dvec3(), origin, direction)
        });
        hits.min_by(|a, b| {
            a.0.total_cmp(&b.0).then(a.1.length_squared().cmp(&b.1.length_squared()))
        })
    }

    /// How many cells above its own a block reaches into, for bodies and rays.
    pub fn rise(block_type: &BlockType, pose: Pose) -> u8 {
        let given = &block_type.traits.collision;
        let top = match &block_type.form {
            Form::Model(model) if given.fixed.is_empty() => {
                placed(&[model.extent()], pose.rotation(0))[0][1].y
            }
            Form::Boxes(boxes) => boxes.top(),
            _ => 0.0,
        };
        // A model that is meant to end at its cell's top may pass it by rounding.
        (top.max(given.top()) - 1.001).ceil().max(0.0) as u8
    }
}

fn placed(boxes: &[CellBox], placing: Mat3) -> Vec<CellBox> {
    let corners = boxes.iter().map(|own| own.map(|corner| placing * (corner - 0.5) + 0.5));
    corners.map(|[a, b]| [a.min(b), a.max(b)]).collect()
}

fn within_column(corners: CellBox) -> CellBox {
    corners.map(|corner| corner.clamp(Vec3::ZERO, vec3(1.0, f32::MAX, 1.0)))
}
