//! What a save holds of the simulation besides the agendas. `docs/save-format.md` has the layout.

use std::collections::VecDeque;

use glam::IVec2;

use super::outbox::Untold;
use crate::base::Bytes;
use crate::base::codec::{self, Reader};
use crate::base::disc::Disc;
use crate::base::limits::{MAX_COORDINATE, MAX_SIMULATION_DISTANCE};
use crate::base::save_error::Damage;

/// No clock gets this far, and sums with it cannot overflow.
const MAX_CLOCK: u64 = 1 << 62;

#[derive(Default)]
pub(super) struct SavedState {
    pub clock: u64,
    pub discs: Vec<Disc>,
    pub untold: VecDeque<Untold>,
}

impl SavedState {
    pub fn encode(&self) -> Bytes {
        let discs: Vec<_> =
            self.discs.iter().map(|own| (own.corner.to_array(), own.radius)).collect();
        let mut out = Vec::new();
        codec::write(&mut out, &(self.clock, discs, &self.untold));
        out.into()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Damage> {
        let mut reader = Reader::new(bytes);
        let mut state = Self { clock: reader.small::<u64>()?.min(MAX_CLOCK), ..Self::default() };
        for _ in 0..reader.count(usize::MAX)? {
            let (corner, radius): ([i32; 2], i32) = reader.small()?;
            let corner =
                IVec2::from(corner.map(|own| own.clamp(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)));
            state.discs.push(Disc {
                corner,
                radius: radius.clamp(0, MAX_SIMULATION_DISTANCE),
                margin: 0,
            });
        }
        for _ in 0..reader.count(usize::MAX)? {
            state.untold.push_back(reader.small()?);
        }
        Ok(state)
    }
}
