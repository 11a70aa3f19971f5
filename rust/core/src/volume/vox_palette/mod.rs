//! A `.vox` file's palette. When the artist reorders it, MagicaVoxel leaves the colours and the voxels'
//! indices as they are, and stores the new order in an `IMAP` chunk.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

/// Which numbers the types of a `.vox` file get.
#[derive(Clone, Copy, PartialEq)]
pub enum VoxNumbers {
    /// Those that MagicaVoxel shows.
    Shown,
    /// The stored indices, as in version 0.1.0.
    Stored,
}

#[derive(Default)]
pub(super) struct Palette<'a> {
    /// The first is the colour of index 1, since index 0 is an empty voxel.
    pub colors: Option<&'a [[u8; 4]]>,
    /// For each stored index, the number that MagicaVoxel shows.
    shown_numbers: Option<[u8; 256]>,
}

impl Palette<'_> {
    /// `order` has the stored index that is shown as 1, then the one shown as 2, and so on. It is ignored
    /// unless it has each index once: the model and its colours are whole without it.
    pub fn reorder(&mut self, order: &[u8]) {
        let Ok(order) = <&[u8; 256]>::try_from(order) else { return };
        if !(0..=255).all(|index| order.contains(&index)) {
            return;
        }
        let mut numbers = [0; 256];
        for (number, &index) in (1..=255).zip(order) {
            numbers[usize::from(index)] = number;
        }
        // The last place has no number, and is meant for index 0. A colour there trades places with it.
        numbers.swap(0, order[255].into());
        self.shown_numbers = Some(numbers);
    }

    /// The type number of a voxel that is stored with `index`.
    pub fn type_number(&self, index: u8) -> u16 {
        self.shown_numbers.as_ref().map_or(index, |numbers| numbers[usize::from(index)]).into()
    }

    pub fn colors_by_type(&self) -> BTreeMap<u16, [u8; 3]> {
        (1..=255).map(|index| (self.type_number(index), self.color(index))).collect()
    }

    fn color(&self, index: u8) -> [u8; 3] {
        let Some(colors) = self.colors else { return default_color(index) };
        let [color @ .., _alpha] = colors[usize::from(index) - 1];
        color
    }
}

/// The palette of a file without one: a colour cube, then ramps of red, green, blue and grey.
fn default_color(index: u8) -> [u8; 3] {
    const RAMP: [u8; 10] = [0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
    match index - 1 {
        cube @ ..215 => [cube / 36, cube / 6 % 6, cube % 6].map(|step| 255 - 51 * step),
        ramp => [0, 1, 2].map(|channel| {
            if [channel, 3].contains(&((ramp - 215) / 10)) {
                RAMP[usize::from(ramp - 215) % 10]
            } else {
                0
            }
        }),
    }
}
