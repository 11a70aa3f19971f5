//! Where near chunks take the horizon's place, and the seam of walls along that border.

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Frame;
use crate::base::coords::{ColumnPos, EDGE};
use crate::mesh::horizon::{Floor, Rim, STEPS, Seam};
use crate::source::Tile;

/// The seam is in pieces, so that a column that comes or goes has only one of them made again.
fn piece_of(column: ColumnPos) -> Tile {
    Tile::around(column.0 * EDGE, STEPS[1])
}

fn beside(at: ColumnPos) -> [ColumnPos; 4] {
    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|side| ColumnPos(at.0 + side))
}

#[derive(Default)]
pub(super) struct Coverage {
    /// The columns whose near chunks are drawn, by piece.
    covered: FxHashMap<Tile, FxHashSet<ColumnPos>>,
    /// Those of them that lie beside one that is not, by piece.
    rims: FxHashMap<Tile, FxHashMap<ColumnPos, Rim>>,
    /// The pieces of the seam that must be made again.
    stale_pieces: FxHashSet<Tile>,
}

impl Coverage {
    pub fn contains(&self, column: ColumnPos) -> bool {
        self.covered.get(&piece_of(column)).is_some_and(|columns| columns.contains(&column))
    }

    /// The covered columns of a tile.
    pub fn within(&self, tile: Tile) -> impl Iterator<Item = ColumnPos> {
        let pieces = self.covered.iter().filter(move |(piece, _)| piece.overlaps_tile(tile));
        let columns = pieces.flat_map(|(_, columns)| columns.iter().copied());
        columns.filter(move |column| Tile::around(column.0 * EDGE, tile.step()) == tile)
    }

    /// With no tiles there is no seam, and `has_seam` is false.
    pub fn set(&mut self, column: ColumnPos, is_covered: bool, has_seam: bool) {
        let columns = self.covered.entry(piece_of(column)).or_default();
        if is_covered {
            columns.insert(column);
        } else if columns.remove(&column) && columns.is_empty() {
            self.covered.remove(&piece_of(column));
        }
        for near in beside(column).into_iter().chain([column]) {
            let piece = piece_of(near);
            if self.contains(near) && !beside(near).into_iter().all(|other| self.contains(other)) {
                self.rims.entry(piece).or_default().entry(near).or_default().outdate_walls();
            } else if self.rims.get_mut(&piece).and_then(|rims| rims.remove(&near)).is_none() {
                continue;
            } else if self.rims[&piece].is_empty() {
                self.rims.remove(&piece);
            }
            self.stale_pieces.extend(has_seam.then_some(piece));
        }
    }

    pub fn outdate_seam_near(&mut self, tile: Tile) {
        let is_near =
            |column: &ColumnPos| tile.overlaps((column.0 - 1) * EDGE, (column.0 + 2) * EDGE);
        let may_be_near = |piece: &Tile| {
            tile.overlaps(piece.corner() - EDGE, piece.corner() + piece.side() + EDGE)
        };
        for (&piece, rims) in self.rims.iter_mut().filter(|(piece, _)| may_be_near(piece)) {
            for (_, rim) in rims.iter_mut().filter(|(column, _)| is_near(column)) {
                rim.outdate_walls();
                self.stale_pieces.insert(piece);
            }
        }
    }

    /// Forgets the blocks that it has read along the border, whose ids no longer hold.
    pub fn outdate_all_rims(&mut self) {
        self.rims
            .values_mut()
            .flat_map(|rims| rims.values_mut())
            .for_each(|rim| *rim = Rim::default());
    }

    /// `shown` gives the floor of a tile that is drawn.
    pub fn show_seam<'a>(&mut self, frame: &mut Frame, shown: impl Fn(Tile) -> Option<&'a Floor>) {
        if self.stale_pieces.is_empty() {
            return;
        }
        let drawn_at = |column: ColumnPos| {
            let is_covered =
                self.covered.get(&piece_of(column)).is_some_and(|near| near.contains(&column));
            let mut tiles = STEPS.into_iter().map(|step| Tile::around(column.0 * EDGE, step));
            if is_covered { None } else { tiles.find_map(|tile| Some((tile, shown(tile)?))) }
        };
        for piece in self.stale_pieces.drain() {
            let mut seam = Seam::new(frame.terrain, piece.corner());
            for (&column, rim) in self.rims.get_mut(&piece).into_iter().flatten() {
                seam.close(column, rim, drawn_at);
            }
            frame.stage.set_seam(piece.corner(), &seam.finish());
        }
    }
}
