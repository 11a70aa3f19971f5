//! Which way a block stands when it is placed.

use glam::{IVec3, Mat3, Vec3};

use super::Registry;
use crate::base::coords::Face;
use crate::blocks::block::Block;
use crate::blocks::form::Form;
use crate::blocks::orientation::{Orientation, Pose};

/// How a player points at the face that a block is placed against, along the grid's axes.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Of that face.
    pub normal: IVec3,
    /// Where the player looks.
    pub look: Vec3,
    /// Whether the point lies in the upper half of its cell.
    pub is_high: bool,
    /// Whether the block has been given its pose, so that only its yaw is chosen.
    pub keeps_pose: bool,
}

impl Registry {
    /// The block, turned and tilted as its type's orientation says.
    #[doc(hidden)]
    pub fn placed(&self, block: Block, Aim { normal, look, is_high, keeps_pose }: Aim) -> Block {
        let (block_type, orientation) =
            (self.type_of(block), self.entry(block).properties.orientation);
        let (is_wall, out) = (normal.y == 0, normal.as_vec3());
        let turned = match orientation {
            _ if keeps_pose => {
                let (_, yaw) = orientation.nearest(&[self.pose(block)], out, -look);
                Block::new(block.id(), yaw)
            }
            Orientation::Upright if self.is_alike_all_round(block) => block,
            Orientation::Wall if is_wall => self.rotated(block, Vec3::Y, out),
            Orientation::Upright | Orientation::Wall => self.rotated(block, Vec3::Y, -look),
            Orientation::Axis | Orientation::Face | Orientation::Any => {
                self.rotated(block, out, -look)
            }
        };
        let hangs = matches!(block_type.form, Form::Slab | Form::Stairs)
            && orientation.poses().len() == 1
            && (normal.y < 0 || is_wall && is_high);
        Block(turned.0 | if hangs { 4 } else { 0 })
    }

    /// The block with the pose and the yaw of its type that come nearest to this top and front.
    pub(crate) fn rotated(&self, block: Block, top: Vec3, front: Vec3) -> Block {
        let entry = self.entry(block);
        let orientation = entry.properties.orientation;
        let (pose, yaw) = orientation.nearest(orientation.poses(), top, front);
        let posed = entry
            .properties
            .find(Pose::PROPERTY)
            .map(|own| own.with_index(entry.combination, pose as usize));
        let id = posed
            .filter(|&posed| posed != entry.combination)
            .map_or(block.id(), |posed| entry.id_of(posed));
        Block::new(id, block.state() & !3 | yaw)
    }

    /// The block after one of the 24 rotations, or as near to that as its orientation allows.
    pub(crate) fn carried(&self, block: Block, rotation: Mat3) -> Block {
        let is_upright = self.entry(block).properties.orientation.poses().len() == 1;
        if let Some(yaw) = (0..4).find(|&yaw| Pose::Upright.rotation(yaw) == rotation) {
            return block.turned(yaw);
        }
        let new = rotation * self.rotation(block);
        let flips = is_upright
            && new.y_axis.y < 0.0
            && matches!(self.type_of(block).form, Form::Slab | Form::Stairs);
        Block(self.rotated(block, new.y_axis, -new.z_axis).0 ^ u16::from(flips) << 2)
    }

    /// How its pose and its yaw rotate the block.
    #[doc(hidden)]
    pub fn rotation(&self, block: Block) -> Mat3 {
        self.pose(block).rotation(block.state())
    }

    pub(crate) fn pose(&self, block: Block) -> Pose {
        let entry = self.entry(block);
        entry.properties.pose_in(entry.combination)
    }

    /// Turning such a block would only keep its faces from merging with its neighbours'.
    fn is_alike_all_round(&self, block: Block) -> bool {
        let block_type = self.type_of(block);
        let sides = Face::SIDES.map(|face| block_type.textures[face as usize]);
        self.needs(block.id()).connections
            || matches!(block_type.form, Form::Cube | Form::Slab | Form::Cross)
                && sides == [sides[0]; 4]
    }
}
