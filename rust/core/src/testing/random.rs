//! Seeded inputs for property tests.

use glam::{DVec3, IVec3};

use crate::base::coords::{Area, Cell};
use crate::base::hash::mix;
use crate::blocks::block::Block;

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = mix(self.0);
        self.0
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// From 0 to below 1.
    pub fn unit(&mut self) -> DVec3 {
        DVec3::from([(); 3].map(|()| (self.next() >> 11) as f64 / (1u64 << 53) as f64))
    }

    pub fn cell(&mut self, within: Area) -> Cell {
        let size = (within.max - within.min).to_array();
        Cell(within.min + IVec3::from(size.map(|side| self.below(side as usize) as i32)))
    }

    pub fn area(&mut self, start_within: Area, max_side: i32) -> Area {
        let min = self.cell(start_within).0;
        Area::new(min, min + self.cell(Area::new(IVec3::ONE, IVec3::splat(max_side + 1))).0)
    }

    /// Any block of the test registry, in any state.
    pub fn any_block(&mut self) -> Block {
        if self.one_in(3) {
            Block::new(6 + self.below(3) as u16, self.below(16) as u8)
        } else {
            self.block()
        }
    }

    /// Air or any cube of the test registry, in any state.
    pub fn block(&mut self) -> Block {
        match self.below(8) as u16 {
            id @ 1..6 => Block::new(id, self.below(16) as u8),
            _ => Block::AIR,
        }
    }
}

/// Runs `property` with each seed below `count`, and names the seed that fails. `VOXEL_SEEDS` multiplies the count.
pub fn for_seeds(count: u64, mut property: impl FnMut(&mut Random)) {
    struct Running(u64);
    impl Drop for Running {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    let factor = std::env::var("VOXEL_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..count * factor {
        let _running = Running(seed);
        property(&mut Random::new(seed));
    }
}
