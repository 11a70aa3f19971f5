//! Liquids, falling blocks and supports, as the registry knows them.
//!
//! A flowing liquid gains a property, so each of its stages has an id and is saved by name. A block that
//! falls gains a second id, which it has only in memory and only while it is in the air. That one casts no
//! shade and has no faces or collider in its chunk, so a step of a fall rebuilds nothing.

use glam::{IVec3, Vec3};

use super::{Family, Registry};
use crate::base::coords::Face;
use crate::base::error::Result;
use crate::blocks::behaviour::{FALLING, FLOW_PROPERTY, Flow, Matter, Role, SOURCE, Support};
use crate::blocks::block::Block;
use crate::blocks::form::Boxes;
use crate::blocks::orientation::Orientation;

impl Family {
    /// With a member for each stage, if it flows.
    pub(super) fn with_stages(self) -> Result<Self> {
        let Some(flow) = self.members.first().and_then(|own| own.traits.behaviour.flow.clone())
        else {
            return Ok(self);
        };
        let within = format_args!("block {:?}", self.members[0].name).to_string();
        let checked = self.members.iter().try_for_each(|member| flow.check(member));
        let properties = checked.and_then(|()| self.properties.with_flow());
        let properties = properties.map_err(|error| error.within(within))?;
        let stages = properties.named(FLOW_PROPERTY)?;
        let members = (0..properties.count()).map(|combination| {
            let mut member = self.members[stages.without(combination)].clone();
            let stage = stages.index_in(combination) as u8;
            if stage != SOURCE {
                let top = Vec3::ONE.with_y(flow.height(stage));
                member.traits.collision = Boxes::new(&[[Vec3::ZERO, top]], &[])?;
            }
            Ok(member)
        });
        Ok(Self { members: members.collect::<Result<_>>()?, properties })
    }
}

impl Registry {
    #[inline]
    pub(crate) fn role(&self, block: Block) -> Role {
        self.roles[block.id() as usize]
    }

    pub(crate) fn has_random_ticks(&self) -> bool {
        self.roles.iter().any(|role| role.has_random_ticks)
    }

    /// The block as it is at rest.
    #[inline]
    pub(crate) fn grounded(&self, block: Block) -> Block {
        let role = self.role(block);
        if role.is_airborne { Block::new(role.twin, block.state()) } else { block }
    }

    /// The block as it is in the air.
    #[inline]
    pub(crate) fn airborne(&self, block: Block) -> Block {
        let role = self.role(block);
        if role.is_airborne || role.twin == 0 {
            block
        } else {
            Block::new(role.twin, block.state())
        }
    }

    /// How the liquid with this source spreads.
    #[inline]
    pub(crate) fn flow(&self, liquid: u16) -> Option<&Flow> {
        self.type_of(Block::new(liquid, 0)).traits.behaviour.flow.as_ref()
    }

    /// The liquid with this source, at a stage.
    pub(crate) fn at_stage(&self, liquid: u16, stage: u8) -> Block {
        let entry = self.entry(Block::new(liquid, 0));
        let stages = entry.properties.find(FLOW_PROPERTY);
        let combination = stages.map(|own| own.with_index(entry.combination, stage.into()));
        Block::new(combination.map_or(liquid, |own| entry.id_of(own)), 0)
    }

    /// Each stage that the block can reach, if it is a liquid.
    pub(crate) fn stages_of(&self, block: Block) -> impl Iterator<Item = Block> {
        let liquid = self.role(block).liquid;
        let stages =
            self.flow(liquid).into_iter().flat_map(|flow| (SOURCE..=flow.reach).chain([FALLING]));
        stages.map(move |stage| self.at_stage(liquid, stage))
    }

    /// What `liquid` turns into on touching `other`.
    #[inline]
    pub(crate) fn reaction(&self, liquid: Block, other: Block) -> Option<Block> {
        self.reactions.get(&(self.type_id(liquid), self.type_id(other))).copied()
    }

    /// The way from a block to the one that must hold it.
    #[inline]
    pub(crate) fn toward_support(&self, block: Block) -> Option<IVec3> {
        let is_on_wall = || self.entry(block).properties.orientation == Orientation::Wall;
        match self.role(block).support {
            Support::None => None,
            Support::Ceiling => Some(IVec3::Y),
            Support::Base if is_on_wall() => Some(self.rotation(block).z_axis.as_ivec3()),
            Support::Base => Some(-self.rotation(block).y_axis.as_ivec3()),
        }
    }

    /// The share of its cell that a liquid fills.
    #[inline]
    pub(crate) fn liquid_height(&self, block: Block) -> f32 {
        let role = self.role(block);
        let flow = (role.matter == Matter::Flow).then(|| self.flow(role.liquid)).flatten();
        flow.map_or(1.0, |flow| flow.height(role.stage))
    }

    /// The way that the liquid in a cell runs, or zero. `near` gives the blocks by their offset from it.
    pub(crate) fn current(&self, mut near: impl FnMut(IVec3) -> Block) -> Vec3 {
        let own = self.role(near(IVec3::ZERO));
        if !own.is_liquid() {
            return Vec3::ZERO;
        }
        let is_own = |role: Role| role.matter == Matter::Flow && role.liquid == own.liquid;
        if own.matter == Matter::Flow
            && is_own(self.role(near(IVec3::NEG_Y)))
            && own.stage == FALLING
        {
            return Vec3::NEG_Y;
        }
        let pulls = Face::SIDES.map(|side| {
            let other = self.role(near(side.normal()));
            let drop = i32::from(other.distance()) - i32::from(own.distance());
            side.normal() * if other.liquid == own.liquid { drop.signum() } else { 0 }
        });
        pulls.into_iter().sum::<IVec3>().as_vec3().normalize_or_zero()
    }

    /// Gives each block that falls its second id, and looks up the names in reactions.
    pub(super) fn link_roles(&mut self) -> Result<()> {
        for id in 0..self.entries.len() {
            let entry = self.entries[id].clone();
            if entry.role.falls {
                self.roles[id].twin = self.add_unnamed(entry.airborne(id as u16))?;
            }
            let flow = entry.block_type.traits.behaviour.flow.iter();
            for (other, result) in flow.flat_map(|flow| &flow.reactions) {
                if let Some((other, result)) = self.id(other).zip(self.id(result)) {
                    self.reactions.insert((entry.type_id, other), Block::new(result, 0));
                }
            }
        }
        Ok(())
    }
}
