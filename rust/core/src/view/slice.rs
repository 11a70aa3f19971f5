//! Keeps the caps of a slice current. The stage cuts the meshes itself, so moving a slice builds none.

use glam::{IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Frame;
use super::chunks::Chunks;
use crate::base::coords::{Area, Cell, ColumnPos, EDGE};
use crate::base::mask::set_bits;
use crate::mesh::{NO_CAP, caps};
use crate::stream::Part;

/// The columns along a side of a sheet. Each has a bit in a `u64`.
const COLUMNS: i32 = Sheet::SIDE / EDGE;
/// How many drawn columns a frame caps. That is all of them in a view of 256.
const COLUMNS_PER_FRAME: u32 = 1024;

/// The caps on a square of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// The y that they lie at.
    pub height: i32,
    /// For each cell, x fastest: the number of its appearance, plus 32,768 if it is translucent. It is
    /// 65,535 for none.
    pub cells: Vec<u16>,
}

impl Sheet {
    /// In cells.
    pub const SIDE: i32 = 128;
}

#[derive(Default)]
pub(super) struct Slice {
    /// The lowest y that is cut away.
    pub height: Option<i32>,
    /// By corner. Each has a bit for every column of it that is drawn at the slice. One with no cap is
    /// kept too, or many would have to be made in the frame in which the slice meets the ground.
    sheets: FxHashMap<IVec2, (Sheet, u64)>,
    /// By the corner of their sheet, the columns to cap again.
    stale: FxHashMap<IVec2, u64>,
    /// The last frame that capped any columns, and how many.
    spent: (u64, u32),
}

impl Slice {
    /// It has the same height, and follows the clearing of the stage.
    pub fn restarted(&self) -> Self {
        Self { height: self.height, ..Self::default() }
    }

    pub fn pending_work(&self) -> usize {
        self.stale.len()
    }

    pub fn set_height(&mut self, height: Option<i32>, chunks: &Chunks) {
        if std::mem::replace(&mut self.height, height) != height {
            self.outdate_all(chunks);
        }
    }

    pub fn outdate_all(&mut self, chunks: &Chunks) {
        for (&corner, &(_, capped)) in &self.sheets {
            *self.stale.entry(corner).or_default() |= capped;
        }
        chunks.columns().for_each(|at| self.outdate(at));
    }

    pub fn outdate(&mut self, at: ColumnPos) {
        if self.height.is_some() {
            let within = at.0 & (COLUMNS - 1);
            *self.stale.entry((at.0 - within) * EDGE).or_default() |=
                1 << (within.x + within.y * COLUMNS);
        }
    }

    #[inline]
    pub fn note_edit(&mut self, area: Area) {
        if self.height.is_some_and(|height| (area.min.y..=area.max.y).contains(&height)) {
            area.columns().for_each(|at| self.outdate(at));
        }
    }

    /// Gives the stage the sheets that have changed, those nearest to an observer first.
    pub fn show(&mut self, chunks: &Chunks, frame: &mut Frame) {
        if self.stale.is_empty() {
            return;
        }
        if self.spent.0 != frame.number {
            self.spent = (frame.number, 0);
        }
        let mut corners: Vec<_> = self.stale.keys().copied().collect();
        corners.sort_by_cached_key(|&corner| {
            let middle = (corner + Sheet::SIDE / 2).as_dvec2();
            let observers = frame.stream.plan.observers().iter();
            observers.map(|observer| observer.position.xz().distance(middle) as i64).min()
        });
        for corner in corners {
            if self.spent.1 < COLUMNS_PER_FRAME
                && let Some(columns) = self.stale.remove(&corner)
            {
                self.spent.1 += columns.count_ones();
                self.renew(corner, columns, chunks, frame);
            }
        }
    }

    fn renew(&mut self, corner: IVec2, columns: u64, chunks: &Chunks, frame: &mut Frame) {
        let old = self.sheets.remove(&corner);
        let was_shown = old.is_some();
        let (mut sheet, mut capped) = old.unwrap_or((Sheet { height: 0, cells: Vec::new() }, 0));
        sheet.height = self.height.unwrap_or_default();
        for bit in
            set_bits(columns as u32).chain(set_bits((columns >> 32) as u32).map(|bit| bit + 32))
        {
            let within = IVec2::new(bit as i32 % COLUMNS, bit as i32 / COLUMNS) * EDGE;
            let new = self.caps_of(corner + within, chunks, frame);
            if new.is_none() && capped >> bit & 1 == 0 {
                continue;
            }
            capped = capped & !(1 << bit) | u64::from(new.is_some()) << bit;
            sheet.cells.resize((Sheet::SIDE * Sheet::SIDE) as usize, NO_CAP);
            for (z, row) in (within.y..).zip(new.unwrap_or([NO_CAP; 256]).as_chunks::<16>().0) {
                sheet.cells[(within.x + z * Sheet::SIDE) as usize..][..16].copy_from_slice(row);
            }
        }
        if capped != 0 {
            frame.stage.set_caps(corner, Some(&sheet));
            self.sheets.insert(corner, (sheet, capped));
        } else if was_shown {
            frame.stage.set_caps(corner, None);
        }
    }

    /// Those of the column at an x and z, if it is drawn at the slice.
    fn caps_of(&self, at: IVec2, chunks: &Chunks, frame: &Frame) -> Option<[u16; 256]> {
        let (height, terrain) = (self.height?, &*frame.terrain);
        let [under, over] = [height - 1, height].map(|y| Cell::new(at.x, y, at.y).chunk());
        let column = terrain.store.column(under.column())?;
        let [own, above] = [under, over].map(|chunk| column.get(terrain.level_of(chunk)));
        let (own, above) = own.zip(above)?;
        let wanted = frame.stream.plan.want(under.column())[Part::Mesh].keep;
        let is_drawn = wanted.contains(terrain.level_of(under)) && chunks.has_had_mesh(under);
        is_drawn.then(|| caps(own, above, height, &terrain.registry))
    }
}
