//! The shape that a block has among its neighbours.

use super::{Registry, flag};
use crate::base::coords::Face;
use crate::blocks::block::Block;
use crate::blocks::block_type::Transparency;
use crate::blocks::form::{Body, Form, Joins};

impl Registry {
    #[inline]
    pub(crate) fn body(&self, block: Block) -> &Body {
        self.entry(block).body(block.state())
    }

    /// Which of the block's arms are out. `beside` is asked only if it has any.
    #[inline]
    pub(crate) fn joins(&self, block: Block, mut beside: impl FnMut(Face) -> Block) -> Joins {
        let body = self.body(block);
        let sides = body.arm_sides.into_iter().flatten().enumerate();
        Joins(sides.fold(0, |bits, (arm, side)| {
            let other = beside(side);
            let is_joined = if self.has(other, flag::SOLID) {
                self.type_of(other).transparency != Transparency::Cutout
                    || self.connect(block, other)
            } else {
                other != Block::AIR
                    && self.connect(block, other)
                    && body.meets(arm, side, self.body(other))
            };
            bits | u8::from(is_joined) << arm
        }))
    }

    /// Whether the two blocks give the same mesh.
    pub(crate) fn look_alike(&self, a: Block, b: Block) -> bool {
        let faces = &self.entry(a).faces;
        let is_cube = self.type_of(a).form == Form::Cube;
        !self.has(a, flag::DRAWN) && !self.has(b, flag::DRAWN)
            || a.id() == b.id()
                && faces[a.yaw()] == faces[b.yaw()]
                && (is_cube && self.has(a, flag::WHOLE) || a.state() & 7 == b.state() & 7)
    }

    /// Whether the two blocks give the same collision faces, and the same arms to their neighbours.
    pub(crate) fn feel_alike(&self, a: Block, b: Block, are_arms_about: bool) -> bool {
        let both = |flag| self.has(a, flag) && self.has(b, flag);
        let neither_collides = !self.has(a, flag::COLLIDES) && !self.has(b, flag::COLLIDES);
        a.id() == b.id() && a.state() & 7 == b.state() & 7
            || (both(flag::SOLID) || neither_collides)
                && !(are_arms_about && self.may_join_otherwise(a, b))
    }

    /// Whether an arm may be out toward one of the two, and not toward the other.
    pub(crate) fn may_join_otherwise(&self, a: Block, b: Block) -> bool {
        let takes_every_arm = |block| {
            self.has(block, flag::SOLID) && self.type_of(block).transparency != Transparency::Cutout
        };
        let takes_some = |block| {
            let id = self.type_id(block);
            self.needs(block.id()).connections || self.connections.iter().any(|pair| pair.0 == id)
        };
        takes_every_arm(a) != takes_every_arm(b) || takes_some(a) || takes_some(b)
    }

    /// Whether each block that `other` has too gives the same collision faces there.
    pub(crate) fn collides_like(&self, other: &Self) -> bool {
        self.pairs_with(other).all(|[own, others]| {
            let [own, others] = [self.entry(own), other.entry(others)].map(|entry| {
                let (block_type, traits) = (&entry.block_type, &entry.block_type.traits);
                let is_cutout = block_type.transparency == Transparency::Cutout;
                (
                    block_type.solid,
                    &block_type.form,
                    &traits.collision,
                    &traits.connects_to,
                    is_cutout,
                    entry.tilt(),
                )
            });
            own == others
        })
    }

    fn connect(&self, a: Block, b: Block) -> bool {
        let pair = (self.type_id(a), self.type_id(b));
        pair.0 == pair.1 || self.connections.contains(&pair)
    }
}
