//! Draws a template from boxes of named blocks.

use glam::IVec3;

use super::Template;
use crate::base::coords::{Area, Cell};
use crate::blocks::block::Block;
use crate::volume::Volume;

pub(super) struct Sketch {
    volume: Volume,
    markers: Vec<(String, Cell)>,
}

pub(super) const BUILT_IN: &str = "the built-in templates are valid, as the tests show";

impl Sketch {
    pub fn new(size: [i32; 3]) -> Self {
        Self { volume: Volume::new(size.into()).expect(BUILT_IN), markers: Vec::new() }
    }

    /// Both corners are part of the box.
    pub fn fill_turned(&mut self, from: [i32; 3], to: [i32; 3], name: &str, state: u8) {
        let block = Block::new(self.volume.type_of(name).expect(BUILT_IN), state);
        for cell in Area::new(from.into(), IVec3::from(to) + 1).points() {
            self.volume.set_block(Cell(cell), block).expect(BUILT_IN);
        }
    }

    pub fn fill(&mut self, from: [i32; 3], to: [i32; 3], name: &str) {
        self.fill_turned(from, to, name, 0);
    }

    pub fn put(&mut self, at: [i32; 3], name: &str) {
        self.fill(at, at, name);
    }

    /// Puts the block in each cell that `is_inside` says so of.
    pub fn shape(&mut self, name: &str, is_inside: impl Fn(IVec3) -> bool) {
        for cell in self.volume.area().points().filter(|&cell| is_inside(cell)) {
            self.put(cell.to_array(), name);
        }
    }

    pub fn mark(&mut self, name: &str, at: [i32; 3]) {
        self.markers.push((name.into(), Cell(at.into())));
    }

    pub fn finish(self, depth: i32) -> Template {
        Template::new(&self.volume, depth, self.markers).expect(BUILT_IN)
    }
}
