//! What becomes of one cell, given the blocks around it.
//!
//! A cell of liquid is only ever what its neighbours make it, and the ways between them depend on
//! nothing that flows. So a flow settles to the same shape in whatever order its cells take their turns.

use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::surroundings::{Plane, Surroundings};
use crate::base::coords::Face;
use crate::blocks::behaviour::{FALLING, Matter, Role, SOURCE};
use crate::blocks::block::Block;

/// How many cells away a liquid notices a way down.
pub(super) const SEEK: usize = 4;

pub(super) enum Fate {
    Stays,
    /// It stays dry, since the sources beside it head for these cells. That may be news to those.
    IsPassedOver(Vec<IVec3>),
    /// It falls, if the cell below still lets it once the others have had their turns.
    MayFall,
    Breaks,
    Reacts(Block),
    /// It takes this stage of a liquid or dries, once so many ticks have passed since it was woken.
    Flows(Block, u16),
}

/// For each number of steps, the open cells at one height that are no further from a way down.
struct Slope {
    planes: [Plane; SEEK + 1],
    /// Whether there is no way down.
    is_level: bool,
}

impl Slope {
    fn at(y: i32, around: Surroundings) -> Self {
        let open = around.plane(y, Role::is_open);
        let mut planes = [open.and(around.plane(y - 1, Role::yields)); SEEK + 1];
        for steps in 1..=SEEK {
            planes[steps] = planes[steps - 1].grown().and(open);
        }
        Self { planes, is_level: planes[0] == Plane::EMPTY }
    }

    /// Anything beyond `sight` is one step further than that.
    fn steps_down(&self, offset: IVec2, sight: usize) -> usize {
        self.planes[..=sight].iter().take_while(|plane| !plane.contains(offset)).count()
    }
}

pub(super) struct Rules<'a> {
    around: Surroundings<'a>,
    /// By y.
    slopes: FxHashMap<i32, Slope>,
    /// The dry cells that sources prefer to the one whose inflow was last looked at.
    preferred: Vec<IVec3>,
}

impl<'a> Rules<'a> {
    pub fn new(around: Surroundings<'a>) -> Self {
        Self { around, slopes: FxHashMap::default(), preferred: Vec::new() }
    }

    #[inline]
    pub fn fate(&mut self, cell: IVec3) -> Fate {
        let Some(block) = self.around.block(cell) else { return Fate::Stays };
        let (registry, own) = (self.around.registry, self.around.registry.role(block));
        if !self.is_supported(cell, block) {
            return Fate::Breaks;
        }
        if let Some(result) = own.is_liquid().then(|| self.reaction(cell, block, own)).flatten() {
            return Fate::Reacts(result);
        }
        if !own.is_open() {
            return if own.falls { Fate::MayFall } else { Fate::Stays };
        }
        let (liquid, new) = match self.inflow(cell, own) {
            Some(inflow) if inflow == (own.liquid, own.stage) => return Fate::Stays,
            Some((liquid, stage)) => (liquid, registry.at_stage(liquid, stage)),
            None if own.is_liquid() => (own.liquid, Block::AIR),
            None if self.preferred.is_empty() => return Fate::Stays,
            None => return Fate::IsPassedOver(std::mem::take(&mut self.preferred)),
        };
        Fate::Flows(new, registry.flow(liquid).map_or(1, |flow| flow.period))
    }

    /// Reeds and vines hold their own kind.
    #[inline]
    fn is_supported(&self, cell: IVec3, block: Block) -> bool {
        let registry = self.around.registry;
        let Some(way) = registry.toward_support(block) else { return true };
        self.around.block(cell + way).is_none_or(|other| {
            registry.role(other).is_firm
                || way.y != 0
                    && registry.type_id(other) == registry.type_id(block)
                    && registry.toward_support(other) == Some(way)
        })
    }

    fn reaction(&self, cell: IVec3, block: Block, own: Role) -> Option<Block> {
        let registry = self.around.registry;
        registry.flow(own.liquid).filter(|flow| !flow.reactions.is_empty())?;
        let mut others =
            Face::ALL.iter().filter_map(|face| self.around.block(cell + face.normal()));
        others.find_map(|other| registry.reaction(block, other))
    }

    /// The liquid that the neighbours give an open cell, and its stage. No liquid displaces another.
    #[inline]
    fn inflow(&mut self, cell: IVec3, own: Role) -> Option<(u16, u8)> {
        let (around, registry) = (self.around, self.around.registry);
        let may_enter = |other: Role| other.is_liquid() && [0, other.liquid].contains(&own.liquid);
        let [left, right, below, above, front, back] = around.roles_around(cell);
        let sides = [left, right, front, back];
        for source in sides.into_iter().filter(|&side| side.stage == SOURCE && may_enter(side)) {
            let is_alike = |other: Role| (other.liquid, other.stage) == (source.liquid, SOURCE);
            if sides.into_iter().filter(|&side| is_alike(side)).count() >= 2
                && registry.flow(source.liquid)?.makes_sources
                && (!below.yields() || is_alike(below))
            {
                return Some((source.liquid, SOURCE));
            }
        }
        if may_enter(above) {
            return Some((above.liquid, FALLING));
        }
        self.preferred.clear();
        let mut best: Option<(u16, u8)> = None;
        for (side, other) in Face::SIDES.into_iter().zip(sides).filter(|side| may_enter(side.1)) {
            let (from, stage) = (cell + side.normal(), other.distance() + 1);
            let reach = registry.flow(other.liquid)?.reach;
            if stage <= reach
                && best.is_none_or(|best| stage < best.1)
                && (other.matter == Matter::Source || !around.role(from - IVec3::Y).yields())
                && self.heads_for(from, cell, reach)
            {
                best = Some((other.liquid, stage));
            }
        }
        best
    }

    /// Whether no other neighbour of `from` is nearer to a way down than `cell` is.
    fn heads_for(&mut self, from: IVec3, cell: IVec3, reach: u8) -> bool {
        let slope = self.slopes.entry(cell.y).or_insert_with(|| Slope::at(cell.y, self.around));
        if slope.is_level {
            return true;
        }
        let sight = SEEK.min(usize::from(reach).saturating_sub(1));
        let steps = |cell: IVec3| slope.steps_down(cell.xz() - self.around.corner(), sight);
        let sides = Face::SIDES.iter().map(|side| from + side.normal());
        let own = steps(cell);
        let mut nearer = sides.filter(|&other| steps(other) < own).peekable();
        let is_nearest = nearer.peek().is_none();
        if !is_nearest && self.around.role(from).matter == Matter::Source {
            self.preferred.extend(nearer.filter(|&other| !self.around.role(other).is_liquid()));
        }
        is_nearest
    }
}
