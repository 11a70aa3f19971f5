//! The surface of a set of boxes, as rectangles.

use glam::{Vec2, Vec3};

use super::CellBox;
use crate::base::coords::Face;

/// The lowest and the highest corner, along a face's tangents.
type Rect = [Vec2; 2];

/// A rectangle of a block's surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Panel {
    pub face: Face,
    /// Its coordinate along the face's axis.
    pub depth: f32,
    pub rect: Rect,
}

impl Panel {
    pub fn of_box([low, high]: CellBox, face: Face) -> Self {
        let depth = if face.is_positive() { high } else { low }[face.axis()];
        let flattened = |corner: Vec3| Vec2::from(face.tangents().map(|axis| corner[axis]));
        Self { face, depth, rect: [low, high].map(flattened) }
    }

    /// In the order of [`Face::CORNERS`].
    #[inline]
    pub fn corners(self) -> [Vec3; 4] {
        Face::CORNERS.map(|[along_u, along_v]| {
            let (u, v) = (self.rect[usize::from(along_u)].x, self.rect[usize::from(along_v)].y);
            match self.face.axis() {
                0 => Vec3::new(self.depth, v, u),
                1 => Vec3::new(u, self.depth, v),
                _ => Vec3::new(u, v, self.depth),
            }
        })
    }

    /// Whether it lies in the plane of the cell's side that it looks toward.
    #[inline]
    pub fn is_on_side(self) -> bool {
        self.depth == if self.face.is_positive() { 1.0 } else { 0.0 }
    }

    /// Whether it lies in the cell above its block's.
    #[inline]
    pub fn is_above(self) -> bool {
        match self.face {
            Face::PosY => self.depth > 1.0,
            Face::NegY => self.depth >= 1.0,
            _ => self.rect[0].y >= 1.0,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        overlap(self.rect, other.rect)
    }

    /// Visits what `covers` leave of it.
    fn for_each_bare(self, covers: &[Self], is_opaque: bool, mut visit: impl FnMut(Self)) {
        let mut overlapping = covers.iter().filter(|cover| self.overlaps(**cover)).peekable();
        match overlapping.peek() {
            None => return visit(self),
            Some(first) if encloses(first.rect, self.rect) => return,
            Some(_) => {}
        }
        let bare = overlapping.fold(vec![self.rect], |bare, cover| without(&bare, cover.rect));
        match joined(bare) {
            // A hole in a face would add triangles and cracks, only to leave out what is buried.
            pieces if is_opaque && pieces.len() > 1 => visit(self),
            pieces => pieces.into_iter().for_each(|rect| visit(Self { rect, ..self })),
        }
    }
}

/// What lies against one side of a cell.
#[derive(Clone, Copy)]
pub(crate) enum Cover<'a> {
    Nothing,
    /// No face looks that way.
    Everything,
    By(&'a Hull),
}

/// Boxes, with the rectangles that bound them together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hull {
    pub boxes: Vec<CellBox>,
    /// Those on each side of the cell, and last all the others.
    panels: [Vec<Panel>; 7],
    is_opaque: bool,
}

impl Hull {
    /// With `is_cut`, no panel runs from the block's cell into the one above.
    pub fn new(boxes: Vec<CellBox>, is_opaque: bool, is_cut: bool) -> Self {
        let mut panels: [Vec<Panel>; 7] = Default::default();
        for face in Face::ALL {
            for panel in bare_panels(&boxes, face, is_opaque) {
                let ([low, high], list) =
                    (panel.rect, &mut panels[if panel.is_on_side() { face as usize } else { 6 }]);
                match is_cut && face.axis() != 1 && low.y < 1.0 && high.y > 1.0 {
                    true => list.extend(
                        [[low, high.with_y(1.0)], [low.with_y(1.0), high]]
                            .map(|rect| Panel { rect, ..panel }),
                    ),
                    false => list.push(panel),
                }
            }
        }
        Self { boxes, panels, is_opaque }
    }

    pub fn on_side(&self, face: Face) -> &[Panel] {
        &self.panels[face as usize]
    }

    /// Whether it closes the whole of a side of its cell.
    pub fn closes(&self, face: Face) -> bool {
        self.on_side(face).iter().any(|panel| encloses(panel.rect, [Vec2::ZERO, Vec2::ONE]))
    }

    /// Visits the surface, less what the neighbours lie against.
    #[inline]
    pub fn for_each_exposed<'a>(
        &self,
        cover: impl Fn(Face) -> Cover<'a>,
        mut visit: impl FnMut(Panel),
    ) {
        for face in Face::ALL.into_iter().filter(|&face| !self.on_side(face).is_empty()) {
            let covers = match cover(face) {
                Cover::Nothing => &[],
                Cover::Everything => continue,
                Cover::By(hull) => hull.on_side(face.opposite()),
            };
            for panel in self.on_side(face) {
                panel.for_each_bare(covers, self.is_opaque, &mut visit);
            }
        }
        self.panels[6].iter().copied().for_each(visit);
    }
}

/// The sides of the boxes toward `face` that no box lies against. No two overlap.
fn bare_panels(boxes: &[CellBox], face: Face, is_opaque: bool) -> Vec<Panel> {
    let (axis, mut sides) =
        (face.axis(), Vec::from_iter(boxes.iter().map(|&own| Panel::of_box(own, face))));
    sides.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    let mut panels = Vec::new();
    for in_plane in sides.chunk_by(|a, b| a.depth == b.depth) {
        let depth = in_plane[0].depth;
        let is_ahead = |[low, high]: &&CellBox| match face.is_positive() {
            true => low[axis] <= depth && depth < high[axis],
            false => low[axis] < depth && depth <= high[axis],
        };
        let covers: Vec<_> =
            boxes.iter().filter(is_ahead).map(|&other| Panel::of_box(other, face)).collect();
        let apart = in_plane.iter().fold(Vec::new(), |earlier: Vec<Rect>, side| {
            let new = earlier.iter().fold(vec![side.rect], |new, &known| without(&new, known));
            [earlier, new].concat()
        });
        for rect in joined(apart) {
            Panel { face, depth, rect }
                .for_each_bare(&covers, is_opaque, |panel| panels.push(panel));
        }
    }
    panels
}

fn overlap(a: Rect, b: Rect) -> bool {
    a[0].cmplt(b[1]).all() && b[0].cmplt(a[1]).all()
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    outer[0].cmple(inner[0]).all() && outer[1].cmpge(inner[1]).all()
}

fn without(rects: &[Rect], hole: Rect) -> Vec<Rect> {
    let mut rest = Vec::new();
    for &rect @ [low, high] in rects {
        if !overlap(rect, hole) {
            rest.push(rect);
            continue;
        }
        let [from, to] = [hole[0].max(low), hole[1].min(high)];
        let around = [
            [low, high.with_y(from.y)],
            [low.with_y(to.y), high],
            [low.with_y(from.y), to.with_x(from.x)],
            [from.with_x(to.x), high.with_y(to.y)],
        ];
        rest.extend(around.into_iter().filter(|[low, high]| low.cmplt(*high).all()));
    }
    rest
}

/// Joins the rectangles that share a whole edge.
fn joined(mut waiting: Vec<Rect>) -> Vec<Rect> {
    let mut done: Vec<Rect> = Vec::new();
    while let Some(rect) = waiting.pop() {
        let shares_edge = |other: &Rect| {
            [(0, 1), (1, 0)].into_iter().any(|(along, across)| {
                (rect[0][across], rect[1][across]) == (other[0][across], other[1][across])
                    && (rect[1][along] == other[0][along] || rect[0][along] == other[1][along])
            })
        };
        match done.iter().position(shares_edge).map(|index| done.swap_remove(index)) {
            Some(other) => waiting.push([rect[0].min(other[0]), rect[1].max(other[1])]),
            None => done.push(rect),
        }
    }
    done
}
