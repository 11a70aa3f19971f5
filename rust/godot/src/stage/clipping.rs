//! Slices a surface whose material is not one of ours, and so cannot do that in its shader.

use voxel_core::Surface;

/// A copy of the surface's triangles, of which those that reach above the slice are blanked out.
pub struct Clipped {
    /// Its number in its mesh.
    pub surface: usize,
    indices: Vec<u32>,
    /// For each vertex, the lowest slice that keeps it, by the rule of `blocks.gdshaderinc`.
    kept_from: Vec<i32>,
    /// Below the first of these nothing is drawn, and from the second on all is.
    range: [i32; 2],
}

impl Clipped {
    /// `base` is the y that its vertices count from.
    pub fn new(number: usize, surface: &Surface, base: i32) -> Self {
        let corners = surface.vertices.iter().zip(&surface.details);
        let kept_from = corners.map(|(vertex, detail)| {
            let margin = if detail.normal.y < -0.99 { 0.04 } else { -0.04 };
            base + (vertex.position.y + margin).ceil() as i32
        });
        let kept_from: Vec<_> = kept_from.collect();
        let range =
            [kept_from.iter().min(), kept_from.iter().max()].map(|y| y.copied().unwrap_or(0));
        Self { surface: number, indices: surface.indices.clone(), kept_from, range }
    }

    /// Whether two slices may leave different triangles.
    pub fn differs_between(&self, slices: [i32; 2]) -> bool {
        let [first, second] = slices.map(|slice| slice.clamp(self.range[0] - 1, self.range[1]));
        first != second
    }

    pub fn set_indices(&mut self, first: usize, indices: &[u32]) {
        self.indices[first..][..indices.len()].copy_from_slice(indices);
    }

    pub fn indices_below(&self, slice: i32) -> Vec<u32> {
        let triangles = self.indices.as_chunks::<3>().0.iter();
        let is_kept = |&index: &u32| self.kept_from[index as usize] <= slice;
        triangles.flat_map(|own| if own.iter().all(is_kept) { *own } else { [0; 3] }).collect()
    }
}
