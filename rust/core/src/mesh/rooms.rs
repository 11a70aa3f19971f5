//! The ways that sight can take through a chunk.

use crate::base::coords::Face;

/// Where a connected space meets each side of its chunk: a bit for each square of 4 x 4 cells.
pub(crate) type Room = [u16; 6];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Rooms {
    /// Sight passes everywhere, or nothing is known.
    #[default]
    Open,
    Some(Box<[Room]>),
}

impl Rooms {
    /// Where sight that enters by these squares of the sides can leave.
    #[inline]
    pub fn exits(&self, entries: [(Face, u16); 3]) -> Room {
        let Self::Some(rooms) = self else { return [u16::MAX; 6] };
        let entered = rooms.iter().filter(|room| {
            entries.iter().any(|&(face, squares)| room[face as usize] & squares != 0)
        });
        entered.fold([0; 6], |exits, room| std::array::from_fn(|face| exits[face] | room[face]))
    }

    /// The same, from anywhere inside.
    pub fn all_exits(&self) -> Room {
        let Self::Some(rooms) = self else { return [u16::MAX; 6] };
        rooms
            .iter()
            .fold([0; 6], |exits, room| std::array::from_fn(|face| exits[face] | room[face]))
    }
}

/// Takes the cells that are connected to the lowest of a row out of `open`.
pub(super) fn take_room(first_row: usize, open: &mut [u16; 256]) -> Room {
    let mut room = [0; 6];
    // For each row, the cells that the room has come to; and the rows that have any.
    let (mut reached, mut waiting, mut count) = ([0u16; 256], [0u8; 256], 1);
    (reached[first_row], waiting[0]) =
        (open[first_row] & open[first_row].wrapping_neg(), first_row as u8);
    while count > 0 {
        count -= 1;
        let row = usize::from(waiting[count]);
        let cells = spread(std::mem::take(&mut reached[row]), open[row]);
        open[row] &= !cells;

        let (y, z) = (row / 16, row % 16);
        let quarters = (0..4).fold(0, |bits, x| bits | u16::from(cells >> (4 * x) & 15 != 0) << x);
        room[Face::NegX as usize] |= (cells & 1) << (y / 4 * 4 + z / 4);
        room[Face::PosX as usize] |= (cells >> 15) << (y / 4 * 4 + z / 4);
        for (face, is_at_side, next, across) in [
            (Face::NegY, y == 0, row.wrapping_sub(16), z),
            (Face::PosY, y == 15, row + 16, z),
            (Face::NegZ, z == 0, row.wrapping_sub(1), y),
            (Face::PosZ, z == 15, row + 1, y),
        ] {
            if is_at_side {
                room[face as usize] |= quarters << (across / 4 * 4);
            } else if open[next] & cells != 0 {
                if reached[next] == 0 {
                    (waiting[count], count) = (next as u8, count + 1);
                }
                reached[next] |= open[next] & cells;
            }
        }
    }
    room
}

/// The runs of `open` that hold one of `cells`.
#[inline]
fn spread(mut cells: u16, open: u16) -> u16 {
    let (mut up, mut down) = (open, open);
    for shift in [1, 2, 4, 8] {
        cells |= cells << shift & up | cells >> shift & down;
        (up, down) = (up & up << shift, down & down >> shift);
    }
    cells
}
