//! Puts translucent triangles in order, from the furthest to the nearest.
//!
//! The planes of a chunk's faces cut it into a coarse grid. A line of sight never turns back along any
//! axis, so of two faces on it, the further is more steps through that grid from the eye. That is exact
//! as long as no face crosses another's plane.

use std::cmp::Reverse;
use std::ops::Range;

use glam::{IVec3, U8Vec3, Vec3};

use super::{Mesh, Surface, Vertex};
use crate::base::coords::{Cell, ChunkPos, EDGE, Face};
use crate::base::mask::set_bits;

/// For each axis, a bit for each of a chunk's 17 planes.
#[derive(Clone, Copy, PartialEq)]
struct Planes([u32; 3]);

impl Planes {
    /// Detailed faces stay within their cells.
    const ALL: Self = Self([(2 << EDGE) - 1; 3]);

    /// Those that merged faces lie in. `origin` is the chunk's corner among their positions.
    fn of<'a>(vertices: impl Iterator<Item = &'a Vertex>, origin: Vec3) -> Self {
        let mut planes = [0; 3];
        for vertex in vertices {
            let axis = face_of(vertex).axis();
            planes[axis] |= 1 << (vertex.position - origin)[axis] as u32;
        }
        Self(planes)
    }

    /// The place in the grid of a point on a face. Each plane takes a step for the face of the block
    /// before it, one for that of the block after it, and one for the space up to the next.
    fn step(self, point: Vec3, normal: Vec3) -> U8Vec3 {
        U8Vec3::from_array(std::array::from_fn(|axis| {
            let next = point[axis].ceil().clamp(0.0, EDGE as f32 + 1.0) as u32;
            let passed = (self.0[axis] & ((1 << next) - 1)).count_ones() as u8;
            let is_on_plane = next as f32 == point[axis] && self.0[axis] >> next & 1 != 0;
            3 * passed + u8::from(is_on_plane) * if normal[axis] > 0.0 { 1 } else { 2 }
        }))
    }
}

fn face_of(vertex: &Vertex) -> Face {
    Face::ALL[vertex.packed as usize & 7]
}

/// Cuts each merged face where it crosses the plane of another.
pub(super) fn cut_at_planes(surface: &mut Surface) {
    let planes = Planes::of(surface.vertices.iter(), Vec3::ZERO);
    let whole = std::mem::replace(surface, surface.without_faces());
    let quads = whole.vertices.as_chunks::<4>().0.iter().zip(whole.indices.as_chunks::<6>().0);
    for (number, (corners, indices)) in quads.enumerate() {
        let tangents = face_of(&corners[0]).tangents();
        let [along_u, along_v] = tangents.map(|axis| {
            let [start, end] = [0, 2].map(|corner| corners[corner].position[axis] as u32);
            let cuts = planes.0[axis] & ((1 << end) - (1 << start)) | 1 << start | 1 << end;
            move || set_bits(cuts).zip(set_bits(cuts).skip(1)).map(<[usize; 2]>::from)
        });
        for ends in along_v().flat_map(|v| along_u().map(move |u| [u, v])) {
            let start = surface.vertices.len() as u32;
            surface.indices.extend(indices.map(|index| start + index % 4));
            surface
                .extras
                .extend(whole.extras.as_chunks::<4>().0.get(number).into_iter().flatten());
            // Faces merge only if they are shaded alike, so each piece is shaded as the whole is.
            surface.vertices.extend(corners.iter().zip(Face::CORNERS).map(|(&whole, corner)| {
                let mut vertex = whole;
                for side in 0..2 {
                    vertex.position[tangents[side]] = ends[side][usize::from(corner[side])] as f32;
                }
                vertex
            }));
        }
    }
}

/// One chunk's triangles of a surface.
struct Group {
    chunk: ChunkPos,
    planes: Planes,
    /// The corners of the box around them, from the chunk's corner.
    extent: [Vec3; 2],
    triangles: Vec<(U8Vec3, [u32; 3])>,
    /// When it was last put in order: how many chunks from the eye it was, and the eye's step.
    seen_from: Option<(i32, U8Vec3)>,
}

impl Group {
    fn new(surface: &Surface, origin: IVec3, chunk: ChunkPos, indices: Range<usize>) -> Self {
        let (corner, indices) = ((chunk.area().min - origin).as_vec3(), &surface.indices[indices]);
        let vertex = |&index: &u32| &surface.vertices[index as usize];
        let planes = match surface.details.is_empty() {
            true => Planes::of(indices.iter().map(vertex), corner),
            false => Planes::ALL,
        };
        let mut extent = [Vec3::MAX, Vec3::MIN];
        let triangles = indices.as_chunks::<3>().0.iter().map(|triangle| {
            let [a, b, c] = triangle.each_ref().map(|index| vertex(index).position - corner);
            extent = [extent[0].min(a).min(b).min(c), extent[1].max(a).max(b).max(c)];
            (planes.step((a + b + c) / 3.0, (c - a).cross(b - a)), *triangle)
        });
        Self { chunk, planes, triangles: triangles.collect(), extent, seen_from: None }
    }
}

fn is_flat(surface: &Surface) -> bool {
    let plane = |vertex: &Vertex| (face_of(vertex), vertex.position[face_of(vertex).axis()]);
    surface.details.is_empty()
        && surface.vertices.windows(2).all(|two| plane(&two[0]) == plane(&two[1]))
}

/// All that is needed to put one translucent surface in order for any eye.
pub(crate) struct DrawOrder {
    /// Its number in the mesh.
    pub surface: usize,
    groups: Vec<Group>,
    /// The surface's, which stays the same when chunks leave it.
    index_count: usize,
    has_lost_a_chunk: bool,
}

impl DrawOrder {
    /// One for each translucent surface, unless no order is better than another. `origin` is the cell
    /// that the vertices count from, and `chunks` gives each chunk's indices in a surface.
    pub fn of_mesh<Chunks: Iterator<Item = (ChunkPos, Range<usize>)>>(
        mesh: &Mesh,
        origin: IVec3,
        chunks: impl Fn(usize) -> Chunks,
    ) -> Vec<Self> {
        let translucent = mesh.0.iter().enumerate().filter(|(_, own)| own.is_translucent);
        if translucent.clone().count() == 1 && translucent.clone().all(|(_, own)| is_flat(own)) {
            return Vec::new();
        }
        let orders = translucent.map(|(number, surface)| Self {
            surface: number,
            groups: chunks(number)
                .map(|(at, indices)| Group::new(surface, origin, at, indices))
                .collect(),
            index_count: surface.indices.len(),
            has_lost_a_chunk: false,
        });
        orders.collect()
    }

    /// How near its faces come to an eye in this cell, and then how far they go. Whole surfaces are drawn
    /// in the order of these.
    pub fn distance(&self, eye: Cell) -> [u64; 2] {
        let distances = self.groups.iter().map(|Group { chunk, extent: [min, max], .. }| {
            let eye = eye.0.saturating_sub(chunk.area().min).as_vec3() + 0.5;
            let [near, far] =
                [eye - eye.clamp(*min, *max), (eye - min).abs().max((eye - max).abs())];
            [near, far].map(|way| (way.length_squared() * 16.0) as u64)
        });
        distances.min().unwrap_or_default()
    }

    pub fn remove(&mut self, chunk: ChunkPos) {
        self.groups.retain(|group| group.chunk != chunk);
        self.has_lost_a_chunk = true;
    }

    /// All the surface's indices for an eye in this cell, unless those last given still hold.
    pub fn indices_for(&mut self, eye: Cell) -> Option<Vec<u32>> {
        // Beyond all the chunks, it makes no difference how far away the eye is.
        let chunks = self.groups.iter().map(|group| group.chunk.0);
        let (min, max) = (chunks.clone().reduce(IVec3::min), chunks.reduce(IVec3::max));
        let eye_chunk =
            min.zip(max).map_or(IVec3::ZERO, |(min, max)| eye.chunk().0.clamp(min, max));
        let mut has_changed = std::mem::take(&mut self.has_lost_a_chunk);
        for group in &mut self.groups {
            let within = eye.0.saturating_sub(group.chunk.area().min).as_vec3() + 0.5;
            let distance = (group.chunk.0 - eye_chunk).abs().element_sum();
            let now = (distance, group.planes.step(within, Vec3::ZERO));
            has_changed |= group.seen_from.replace(now) != Some(now);
        }
        if !has_changed {
            return None;
        }
        self.groups.sort_by_key(|group| Reverse(group.seen_from.map(|(distance, _)| distance)));
        let mut indices = Vec::with_capacity(self.index_count);
        for Group { triangles, seen_from, .. } in &mut self.groups {
            let eye = seen_from.unwrap_or_default().1;
            triangles.sort_by_key(|(step, _)| Reverse(step.manhattan_distance(eye)));
            indices.extend(triangles.iter().flat_map(|triangle| triangle.1));
        }
        indices.resize(self.index_count, 0);
        Some(indices)
    }
}
