//! Merges faces that point the same way into rectangles.

use glam::Vec3;

use crate::coords::Face;
use crate::mask::set_bits;

/// A rectangle of faces.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub face: Face,
    /// The blocks' coordinate along the face's axis.
    slice: u8,
    start: [u8; 2],
    size: [u8; 2],
}

impl Quad {
    #[inline]
    pub fn corners(self) -> [Vec3; 4] {
        let depth = f32::from(self.slice + u8::from(self.face.is_positive()));
        Face::CORNERS.map(|corner| {
            let [u, v] = [0, 1].map(|i| f32::from(self.start[i] + corner[i] * self.size[i]));
            match self.face.axis() {
                0 => Vec3::new(depth, v, u),
                1 => Vec3::new(u, depth, v),
                _ => Vec3::new(u, v, depth),
            }
        })
    }

    /// Two triangles as corner numbers, clockwise from outside. They share the diagonal from
    /// corner 0 to 2, or if `flipped` the other one.
    #[inline]
    pub fn triangles(self, flipped: bool) -> [u32; 6] {
        self.face.triangles().map(|corner| (corner + u32::from(flipped)) % 4)
    }
}

/// The faces of one direction, by slice and tangent coordinates. Equal keys may merge.
pub(super) struct FaceGrid<Key> {
    rows: [[u16; 16]; 16],
    keys: [[[Key; 16]; 16]; 16],
    used_slices: u32,
}

impl<Key: Copy + Default + PartialEq> FaceGrid<Key> {
    pub fn new() -> Self {
        Self { rows: [[0; 16]; 16], keys: [[[Key::default(); 16]; 16]; 16], used_slices: 0 }
    }

    #[inline]
    pub fn insert(&mut self, face: Face, cell: [usize; 3], key: Key) {
        let (slice, [u, v]) = (cell[face.axis()], face.tangents().map(|axis| cell[axis]));
        self.used_slices |= 1 << slice;
        self.rows[slice][v] |= 1 << u;
        self.keys[slice][v][u] = key;
    }

    /// Covers the faces with rectangles, and leaves the grid empty.
    #[inline]
    pub fn merge(&mut self, face: Face, mut emit: impl FnMut(Quad, Key)) {
        for slice in set_bits(std::mem::take(&mut self.used_slices)) {
            let (rows, keys) = (&mut self.rows[slice], &self.keys[slice]);
            for v in 0..16 {
                while rows[v] != 0 {
                    let u = rows[v].trailing_zeros() as usize;
                    let key = keys[v][u];
                    let run = (rows[v] >> u).trailing_ones() as usize;
                    let width =
                        keys[v][u..u + run].iter().take_while(|other| **other == key).count();
                    let span = (((1u32 << width) - 1) << u) as u16;
                    let continues = |&next: &usize| {
                        rows[next] & span == span
                            && keys[next][u..u + width].iter().all(|other| *other == key)
                    };
                    let height = 1 + (v + 1..16).take_while(continues).count();
                    rows[v..v + height].iter_mut().for_each(|row| *row &= !span);
                    let (start, size) = ([u as u8, v as u8], [width as u8, height as u8]);
                    emit(Quad { face, slice: slice as u8, start, size }, key);
                }
            }
        }
    }
}
