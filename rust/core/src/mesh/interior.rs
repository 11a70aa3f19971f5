//! Tells the faces of a chunk's caves from those of its outside.

use glam::IVec3;

use super::rooms::{Room, Rooms, take_room};
use super::{Mesh, Surface, Vertex};
use crate::base::coords::{Cell, EDGE, Face};
use crate::base::mask::CellMask;
use crate::blocks::chunk::Chunk;
use crate::blocks::material::Material;
use crate::blocks::registry::{Registry, flag};

/// In quarter levels, as a vertex has it.
const NEARLY_FULL_SKY: u32 = 52;
/// A room that reaches this many squares of the chunk's top is taken for the outside.
const OPEN_ABOVE: u32 = 6;
/// More are merged into the last, which only shows more than is needed.
const MAX_ROOMS: usize = 12;

/// What may be left undrawn of a chunk's mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Interior {
    pub rooms: Rooms,
    /// Sight must enter by one of these squares to meet a face that [`Surface::outer_indices`] lacks.
    pub cave_mouths: Room,
    /// Whether there is such a face, and whether there is any other.
    pub has_caves: bool,
    pub has_outside: bool,
    /// Whether no face is near enough to the sky to be seen from above, or to cast the sun's shadow.
    pub is_underground: bool,
}

impl Interior {
    /// A chunk without faces is all open or all closed.
    pub fn of_faceless(chunk: &Chunk, registry: &Registry) -> Self {
        let is_closed = chunk.all(|block| registry.has(block, flag::OPAQUE));
        Self {
            rooms: if is_closed { Rooms::Some(Box::default()) } else { Rooms::Open },
            ..Self::default()
        }
    }

    /// Finds the rooms, and sets apart the faces of the caves: those without sky light that do not
    /// look into the chunk's open air or sea.
    ///
    /// `open` has a row along x for each y and z, with a bit for each cell that can be seen through.
    pub(super) fn survey(mut open: [u16; 256], mesh: &mut Mesh) -> Self {
        let (mut rooms, mut outside, mut interior) = (Vec::<Room>::new(), None, Self::default());
        for row in (0..256).rev() {
            while open[row] != 0 {
                let before = open;
                let room = take_room(row, &mut open);
                let cells = CellMask(std::array::from_fn(|row| before[row] & !open[row]));
                if outside.is_none() && room[Face::PosY as usize].count_ones() >= OPEN_ABOVE {
                    outside = Some(cells);
                } else {
                    add_sides(&mut interior.cave_mouths, room);
                }
                match rooms.get_mut(MAX_ROOMS - 1) {
                    Some(last) => add_sides(last, room),
                    None => rooms.extend((room != [0; 6]).then_some(room)),
                }
            }
        }
        let outside = outside.unwrap_or(CellMask::EMPTY);
        mesh.0.iter_mut().for_each(|surface| interior.set_caves_apart(surface, &outside));
        let mut vertices = mesh.0.iter().flat_map(|surface| &surface.vertices);
        Self {
            rooms: Rooms::Some(rooms.into()),
            is_underground: vertices.all(|vertex| sky_light(vertex) < NEARLY_FULL_SKY),
            ..interior
        }
    }

    fn set_caves_apart(&mut self, surface: &mut Surface, outside: &CellMask) {
        // Any other may be seen from both sides.
        if surface.material != Material::default() || !surface.details.is_empty() {
            return self.has_outside = true;
        }
        let quads =
            surface.vertices.as_chunks::<4>().0.iter().zip(surface.indices.as_chunks::<6>().0);
        let outer = quads.filter(|(corners, _)| !self.note_if_in_cave(corners, outside));
        let outer: Vec<u32> = outer.flat_map(|(_, indices)| *indices).collect();
        self.has_outside |= !outer.is_empty();
        if outer.len() < surface.indices.len() {
            (self.has_caves, surface.outer_indices) = (true, Some(outer));
        }
    }

    fn note_if_in_cave(&mut self, corners: &[Vertex; 4], outside: &CellMask) -> bool {
        if corners.iter().any(|corner| sky_light(corner) > 0) {
            return false;
        }
        let face = Face::ALL[corners[0].packed as usize & 7];
        let [first, last] =
            [corners[0].position, corners[2].position].map(|corner| corner.as_ivec3());
        let front = first + face.normal().min(IVec3::ZERO);
        if (0..EDGE).contains(&front[face.axis()]) {
            return !outside.contains(Cell(front).index());
        }
        // It looks into the next chunk, so sight meets it on coming in.
        let [u, v] = face.tangents().map(|axis| first[axis] / 4..=(last[axis] - 1) / 4);
        v.for_each(|v| u.clone().for_each(|u| self.cave_mouths[face as usize] |= 1 << (4 * v + u)));
        true
    }
}

fn sky_light(vertex: &Vertex) -> u32 {
    vertex.packed >> 5 & 63
}

fn add_sides(room: &mut Room, more: Room) {
    room.iter_mut().zip(more).for_each(|(side, more)| *side |= more);
}
