//! What a block does while the world is simulated.

use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_FLOW_REACH, MIN_FLOW_SPEED};
use crate::blocks::block_type::BlockType;
use crate::blocks::form::Form;

/// Of game time.
pub(crate) const TICKS_PER_SECOND: u64 = 20;
/// The property that a flowing liquid gains. Each of its values is a stage.
pub(crate) const FLOW_PROPERTY: &str = "flow";
/// The stage of a source. The next ones count the cells from a source, or from the foot of a fall.
pub(crate) const SOURCE: u8 = 0;
/// The stage of a cell that is fed from above.
pub(crate) const FALLING: u8 = MAX_FLOW_REACH + 1;

/// What a block must touch, or else break.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Support {
    /// It can float.
    #[default]
    None,
    /// The block that its bottom rests on, or its back if it is mounted on walls.
    Base,
    /// The block above it.
    Ceiling,
}

impl Support {
    /// In the order of their numbers.
    pub const ALL: [Self; 3] = [Self::None, Self::Base, Self::Ceiling];
}

/// How a liquid spreads.
#[derive(Clone, Debug, PartialEq)]
pub struct Flow {
    /// In cells, on the level.
    pub(crate) reach: u8,
    /// The ticks that each cell takes.
    pub(crate) period: u16,
    /// Whether a cell between two sources becomes one.
    pub makes_sources: bool,
    /// For the names of some blocks, that of the block that it turns into on touching them.
    pub reactions: Vec<(String, String)>,
}

impl Flow {
    /// With no reactions, and making no sources. Its speed, in cells a second, is rounded to whole ticks a cell.
    pub fn new(reach: i64, speed: f64) -> Result<Self> {
        let reach = Error::check_range("flow_reach", reach, 0..=MAX_FLOW_REACH.into())? as u8;
        let speed =
            Error::check_range("flow_speed", speed, MIN_FLOW_SPEED..=TICKS_PER_SECOND as f64)?;
        let period = (TICKS_PER_SECOND as f64 / speed).round() as u16;
        Ok(Self { reach, period, makes_sources: false, reactions: Vec::new() })
    }

    /// In cells a second.
    pub(crate) fn speed(&self) -> f32 {
        TICKS_PER_SECOND as f32 / f32::from(self.period)
    }

    /// The share of a cell that the liquid fills at this stage.
    pub(crate) fn height(&self, stage: u8) -> f32 {
        let steps = if stage == FALLING { 0 } else { stage.min(self.reach) };
        1.0 - f32::from(steps) / (f32::from(self.reach) + 1.0)
    }

    pub(crate) fn check(&self, block_type: &BlockType) -> Result<()> {
        let is_fit = block_type.liquid && !block_type.solid && block_type.form == Form::Cube;
        if is_fit && !block_type.traits.behaviour.falls {
            return Ok(());
        }
        let expected = "0, unless the block is a cube with liquid on, and collision and falls off";
        Err(Error::invalid("flow_reach", self.reach, expected))
    }
}

/// A type's part in the simulation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Behaviour {
    /// Whether it falls when nothing is under it.
    pub falls: bool,
    /// Whether it gets random ticks.
    pub has_random_ticks: bool,
    /// Whether liquids and falling blocks break it.
    pub is_fragile: bool,
    /// What holds it.
    pub support: Support,
    /// It must be the same for all the values of a type's properties.
    pub flow: Option<Flow>,
}

/// What a block is to liquids and to falling blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matter {
    Air,
    Fragile,
    /// A cell of a flowing liquid that is not a source.
    Flow,
    Source,
    /// It stops them, as the bounds do.
    Fixed,
}

/// All that the simulation asks of each cell, in a few bytes that are copied as one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(crate) struct Role {
    pub matter: Matter,
    pub falls: bool,
    pub has_random_ticks: bool,
    pub support: Support,
    /// Whether it can support any other block.
    pub is_firm: bool,
    /// For a flowing liquid: the id of its source, and its stage.
    pub liquid: u16,
    pub stage: u8,
    /// Whether this is the id that a block has while it falls.
    pub is_airborne: bool,
    /// The id of the same block in the air, or on the ground if this one is airborne. It is 0 if there is none.
    pub twin: u16,
}

impl Role {
    pub const OUTSIDE: Self = Self {
        matter: Matter::Fixed,
        falls: false,
        has_random_ticks: false,
        support: Support::None,
        is_firm: true,
        liquid: 0,
        stage: SOURCE,
        is_airborne: false,
        twin: 0,
    };

    /// A flowing liquid comes with the id of its source, and its stage.
    pub fn new(block_type: &BlockType, liquid: Option<(u16, u8)>) -> Self {
        let Behaviour { falls, has_random_ticks, is_fragile, support, .. } =
            block_type.traits.behaviour;
        let matter = match liquid {
            Some((_, SOURCE)) => Matter::Source,
            Some(_) => Matter::Flow,
            // Or a stack of them would crush itself.
            None if is_fragile && !falls => Matter::Fragile,
            None => Matter::Fixed,
        };
        let ((liquid, stage), is_firm) = (liquid.unwrap_or_default(), block_type.solid);
        Self { matter, falls, has_random_ticks, support, is_firm, liquid, stage, ..Self::OUTSIDE }
    }

    #[inline]
    pub fn is_liquid(self) -> bool {
        self.liquid != 0
    }

    /// Whether a liquid could run through its cell.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self.matter, Matter::Air | Matter::Fragile | Matter::Flow)
    }

    /// Whether what is above it can go down into its cell.
    #[inline]
    pub fn yields(self) -> bool {
        self.matter != Matter::Fixed
    }

    /// Whether it may move or break with no liquid near.
    #[inline]
    pub fn is_loose(self) -> bool {
        self.falls || self.support != Support::None
    }

    /// How many cells of its reach a liquid has used up.
    #[inline]
    pub fn distance(self) -> u8 {
        self.stage % FALLING
    }
}
