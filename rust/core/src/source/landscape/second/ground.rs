//! The bare land at one x and z.

use std::ops::Range;

/// As a height, it lies under any bounds.
pub(super) const NO_GROUND: i32 = -1 << 24;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Waterside {
    #[default]
    Inland,
    Beach,
    River,
    Lake,
    Sea,
}

impl Waterside {
    /// What stands in for the biome's name.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Inland => None,
            Self::Beach => Some("beach"),
            Self::River => Some("river"),
            Self::Lake => Some("lake"),
            Self::Sea => Some("sea"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    /// All under this height is rock.
    pub foot: i32,
    /// The runs of rock above that, from the lowest up, each with air below it.
    pub ledges: Vec<Range<i32>>,
    pub biome: usize,
    pub waterside: Waterside,
    /// About how many blocks away the sea, a lake or a river is. It is negative in one.
    pub shore: f64,
    /// The same for a cliff's face.
    pub cliff: f64,
    pub slope: f64,
    /// From -1 to 1, changing over a few dozen blocks: for groves and ragged snow lines.
    pub patch: f64,
    /// Whether caves may break the surface.
    pub is_open: bool,
}

impl Ground {
    /// Level ground of the first biome, far from water and cliffs.
    pub fn plain(foot: i32) -> Self {
        Self { foot, shore: f64::MAX, cliff: f64::MAX, ..Self::default() }
    }

    /// Adds a cell of rock, which must be the highest yet.
    #[inline]
    pub fn stack(&mut self, y: i32) {
        match self.ledges.last_mut() {
            Some(last) if last.end == y => last.end += 1,
            None if self.foot == y => self.foot += 1,
            _ => self.ledges.push(y..y + 1),
        }
    }

    /// The lowest cell above all its rock.
    pub fn top(&self) -> i32 {
        self.ledges.last().map_or(self.foot, |ledge| ledge.end)
    }

    /// All its runs of rock, from the lowest up.
    pub fn runs(&self) -> impl Iterator<Item = Range<i32>> {
        let lowest = Some(NO_GROUND..self.foot).filter(|run| !run.is_empty());
        lowest.into_iter().chain(self.ledges.iter().cloned())
    }

    /// The stretches of air that lie on rock.
    pub fn floors(&self) -> impl Iterator<Item = Range<i32>> {
        let roofs = self.runs().skip(1).map(|run| run.start).chain([i32::MAX]);
        self.runs().zip(roofs).map(|(run, roof)| run.end..roof)
    }
}
