//! Merges faces that point the same way into rectangles.

use glam::Vec3;

use crate::base::coords::Face;
use crate::base::mask::set_bits;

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
    /// One side of one cell.
    pub fn single(face: Face, cell: [usize; 3]) -> Self {
        Self {
            face,
            slice: cell[face.axis()] as u8,
            start: face.tangents().map(|axis| cell[axis] as u8),
            size: [1; 2],
        }
    }

    #[inline(always)]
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
}

/// Two triangles as corner numbers, clockwise from outside. They share the diagonal from
/// corner 0 to 2, or if `flipped` the other one. The first number is 1 only then.
#[inline(always)]
pub(super) fn quad_triangles(face: Face, flipped: bool) -> &'static [u32; 6] {
    const BY_WINDING: [[[u32; 6]; 2]; 2] =
        [[[0, 2, 1, 0, 3, 2], [1, 3, 2, 1, 0, 3]], [[0, 1, 2, 0, 2, 3], [1, 2, 3, 1, 3, 0]]];
    &BY_WINDING[usize::from(face.triangles()[1] == 1)][usize::from(flipped)]
}

/// The faces of one direction, by slice and tangent coordinates. Equal keys may merge.
pub(super) struct FaceGrid<Key> {
    /// By slice and v.
    rows: [[Row; 16]; 16],
    /// By slice, v and u.
    keys: Box<[Key; 4096]>,
    /// For each slice, its rows that have faces.
    used_rows: [u16; 16],
    used_slices: u32,
}

/// A bit for each u.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Row {
    faces: u16,
    /// Those with the key of the place before them along u, and along v.
    continue_u: u16,
    continue_v: u16,
}

impl<Key: Copy + Default + PartialEq> FaceGrid<Key> {
    pub fn new() -> Self {
        // Through a vector, since the compiler takes minutes over so large an array literal.
        let Ok(keys) = vec![Key::default(); 4096].try_into() else {
            unreachable!("the length is right")
        };
        Self { rows: Default::default(), keys, used_rows: [0; 16], used_slices: 0 }
    }

    /// Faces must come in the order of their cells' indices.
    #[inline(always)]
    pub fn insert(&mut self, face: Face, cell: [usize; 3], key: Key) {
        let (slice, [u, v]) = (cell[face.axis()] % 16, face.tangents().map(|axis| cell[axis] % 16));
        let (index, row) = (slice * 256 + v * 16 + u, &mut self.rows[slice][v]);
        row.faces |= 1 << u;
        row.continue_u |= u16::from(self.keys[index.wrapping_sub(1) % 4096] == key) << u;
        row.continue_v |= u16::from(self.keys[index.wrapping_sub(16) % 4096] == key) << u;
        self.keys[index] = key;
        self.used_rows[slice] |= 1 << v;
        self.used_slices |= 1 << slice;
    }

    /// Covers the faces with rectangles, and leaves the grid empty.
    #[inline(always)]
    pub fn merge(&mut self, face: Face, mut emit: impl FnMut(Quad, Key)) {
        for slice in set_bits(std::mem::take(&mut self.used_slices)).map(|slice| slice % 16) {
            let rows = &mut self.rows[slice];
            for v in set_bits(std::mem::take(&mut self.used_rows[slice]).into()).map(|v| v % 16) {
                let Row { mut faces, continue_u, .. } = std::mem::take(&mut rows[v]);
                while faces != 0 {
                    let u = faces.trailing_zeros() as usize % 16;
                    let width = 1 + (u32::from(faces & continue_u) >> (u + 1)).trailing_ones();
                    let span = (((1u32 << width) - 1) << u) as u16;
                    faces &= !span;
                    let mut height = 1;
                    while let Some(next) = rows
                        .get_mut(v + height)
                        .filter(|next| next.faces & next.continue_v & span == span)
                    {
                        next.faces &= !span;
                        height += 1;
                    }
                    let (start, size, key) = (
                        [u as u8, v as u8],
                        [width as u8, height as u8],
                        self.keys[slice * 256 + v * 16 + u],
                    );
                    emit(Quad { face, slice: slice as u8, start, size }, key);
                }
            }
        }
    }
}
