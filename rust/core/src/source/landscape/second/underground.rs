//! Structures that are buried in the rock: at most one in each square.

use glam::{IVec2, ivec3};

use super::Land;
use super::sites::spread_over;
use super::survey::Survey;
use crate::source::PlacedStructure;
use crate::source::landscape::stamp::Stamp;
use crate::source::landscape::{Habitat, Structure, Template};

pub(super) const SQUARE: i32 = 96;
/// The least rock above one. The land is sampled sparsely, so this allows for a gully between.
const COVER: i32 = 10;

#[derive(Clone, Copy)]
pub(super) struct Room {
    id: i64,
    /// The biome's index, the structure's within it, and the template's within that.
    kind: [usize; 3],
    origin: glam::IVec3,
    turns: u8,
}

pub(super) fn square_of(at: IVec2) -> IVec2 {
    at.div_euclid(IVec2::splat(SQUARE))
}

impl Land {
    pub(super) fn room(&self, square: IVec2) -> Option<Room> {
        self.rooms.get(square, || self.find_room(square))
    }

    pub(super) fn stamp_of(&self, room: &Room) -> Stamp<'_> {
        let template = &self.structure_of(room).templates[room.kind[2]];
        Stamp { template, origin: room.origin, turns: room.turns }
    }

    pub(super) fn describe_room(&self, room: &Room) -> PlacedStructure {
        let (stamp, name) = (self.stamp_of(room), self.structure_of(room).name.clone());
        PlacedStructure {
            id: room.id,
            name,
            area: stamp.area(),
            markers: stamp.markers().collect(),
        }
    }

    fn structure_of(&self, room: &Room) -> &Structure {
        &self.settings.biomes[room.kind[0]].structures[room.kind[1]]
    }

    fn find_room(&self, square: IVec2) -> Option<Room> {
        self.settings.structures().find(|kind| matches!(kind.habitat, Habitat::Underground(..)))?;
        let (mut dice, mut survey) = (self.dice.of("rooms").at(square), Survey::new(self));
        let id = dice.0 as i64;
        // A cell of the square is left on each side, so that its neighbours need not know of it.
        let room = (SQUARE - Template::MAX_SIDE / 2 - 2) as usize;
        let corner = square * SQUARE + 1 + IVec2::from([(); 2].map(|()| dice.below(room) as i32));
        let biome = survey.far_ground(corner, false).biome;
        let kinds = self.settings.biomes[biome].structures.iter().enumerate();
        let (index, kind, lowest, highest) = dice.choose(kinds.filter_map(|(index, kind)| {
            let Habitat::Underground(lowest, highest) = kind.habitat else { return None };
            Some(((index, kind, lowest, highest), kind.frequency))
        }))?;
        let mut room = Room {
            id,
            kind: [biome, index, dice.below(kind.templates.len())],
            origin: ivec3(corner.x, 0, corner.y),
            turns: dice.below(4) as u8,
        };
        let area = self.stamp_of(&room).area();
        let ground = spread_over(area).map(|at| survey.far_ground(at, true).foot).min()?;
        let lowest = self.settings.lava.iter().map(|lava| lava.level).fold(lowest, i32::max);
        let highest = highest.min(ground - COVER - area.max.y);
        room.origin.y = lowest + dice.below(usize::try_from(highest - lowest).ok()? + 1) as i32;
        Some(room)
    }
}
