//! What the stage holds for each chunk, and how current that is.

use std::ops::Range;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::build::{Built, Parts, Ticket};
use super::drawing::{Drawing, NewMesh};
use super::{Notice, Stage};
use crate::base::coords::{Area, ChunkPos, ColumnPos};
use crate::base::deadline::Pace;
use crate::mesh::Interior;
use crate::stream::{Levels, Part, PerPart, Want};
use crate::terrain::Terrain;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Progress {
    /// It awaits its first build.
    #[default]
    Missing,
    Current,
    /// An edit has outdated it, and it is in the rebuild queue.
    Stale,
    /// It is in a group that is being rebuilt.
    Rebuilding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PartState {
    pub progress: Progress,
    /// Whether the stage holds something for it. A part that has no faces can be current without that.
    pub is_shown: bool,
}

impl PartState {
    /// Whether it is known to have no faces.
    pub fn is_blank(self) -> bool {
        self.progress == Progress::Current && !self.is_shown
    }
}

pub(super) struct Column {
    /// By level.
    pub states: Box<[PerPart<PartState>]>,
    /// What the first build that is under way still owes.
    pub ticket: Option<Ticket>,
    /// The chunks that the game has been told are loaded.
    announced: Levels,
}

/// A chunk whose mesh has come, gone or been replaced.
pub(super) struct MeshChange {
    pub at: ChunkPos,
    pub has_mesh: bool,
    pub interior: Interior,
}

/// How far the meshes of a column have come.
#[derive(Default)]
pub(super) struct MeshSurvey {
    /// It counts only the chunks that are wanted.
    pub are_all_built: bool,
    pub is_any_built: bool,
    pub is_any_shown: bool,
}

pub(super) struct Chunks {
    layers: Range<i32>,
    columns: FxHashMap<ColumnPos, Column>,
    /// How many parts are on the stage.
    pub shown: PerPart<u64>,
    /// How many first builds gave faces, and how many rebuilds there have been.
    pub built: PerPart<u64>,
    pub notices: Vec<Notice>,
    /// Meshes reach the stage through this.
    pub drawing: Drawing,
    mesh_changes: Vec<MeshChange>,
    /// The columns whose meshes have changed, or are now all that is wanted.
    changed_columns: Vec<ColumnPos>,
    /// Of installing the corners of a collider's triangles.
    collider_pace: Pace,
}

impl Chunks {
    pub fn new(bounds: Area) -> Self {
        Self {
            layers: bounds.layers(),
            columns: FxHashMap::default(),
            shown: PerPart::default(),
            built: PerPart::default(),
            notices: Vec::new(),
            drawing: Drawing::default(),
            mesh_changes: Vec::new(),
            changed_columns: Vec::new(),
            collider_pace: Pace::default(),
        }
    }

    /// Keeps the totals and the notices of `old`, and announces that its chunks are unloading.
    pub fn take_over_from(&mut self, mut old: Self) {
        for at in old.columns().collect::<Vec<_>>() {
            old.announce_unloading(at, Levels::NONE);
        }
        (self.built, self.notices) = (old.built, old.notices);
        self.drawing.take_over_from(old.drawing);
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = ColumnPos> {
        self.columns.keys().copied()
    }

    pub fn column(&self, at: ColumnPos) -> Option<&Column> {
        self.columns.get(&at)
    }

    pub fn column_or_new(&mut self, at: ColumnPos) -> &mut Column {
        self.columns.entry(at).or_insert_with(|| Column {
            states: vec![PerPart::default(); self.layers.len()].into(),
            ticket: None,
            announced: Levels::NONE,
        })
    }

    pub fn remove_if_empty(&mut self, at: ColumnPos) {
        let is_empty = |column: &Column| {
            let is_unbuilt = column.states.iter().all(|states| *states == PerPart::default());
            is_unbuilt && column.ticket.is_none() && column.announced.is_empty()
        };
        if self.columns.get(&at).is_some_and(is_empty) {
            self.columns.remove(&at);
            self.note_column(at);
        }
    }

    pub fn chunk_at(&self, column: ColumnPos, level: usize) -> ChunkPos {
        column.chunk(self.layers.start + level as i32)
    }

    /// The states of a chunk's parts, unless nothing has been begun in its column or it is out of bounds.
    #[inline]
    pub fn states(&self, at: ChunkPos) -> Option<PerPart<PartState>> {
        self.columns.get(&at.column())?.states.get(self.level(at)).copied()
    }

    pub fn state(&self, at: ChunkPos, part: Part) -> PartState {
        self.states(at).unwrap_or_default()[part]
    }

    /// Whether a chunk has been meshed, with faces or without, even if it must be again.
    pub fn has_had_mesh(&self, at: ChunkPos) -> bool {
        let column = self.columns.get(&at.column());
        self.state(at, Part::Mesh) != PartState::default()
            || column.is_some_and(|column| column.announced.contains(self.level(at)))
    }

    pub fn set_progress(&mut self, at: ChunkPos, part: Part, progress: Progress) {
        let level = self.level(at);
        self.column_or_new(at.column()).states[level][part].progress = progress;
    }

    /// Takes a part from the first build that is under way, and tells whether that owed it.
    pub fn withdraw(&self, at: ChunkPos, part: Part) -> bool {
        let ticket = self.columns.get(&at.column()).and_then(|column| column.ticket.as_ref());
        ticket.is_some_and(|ticket| ticket.withdraw(self.level(at), part))
    }

    /// For each level, the parts that are wanted and have never been built.
    pub fn missing(&self, at: ColumnPos, want: PerPart<Want>) -> impl Iterator<Item = Parts> {
        let states = self.columns.get(&at).map(|column| &column.states);
        (0..self.layers.len()).map(move |level| {
            Parts::matching(|part| {
                want[part].build.contains(level)
                    && states.is_none_or(|states| states[level][part].progress == Progress::Missing)
            })
        })
    }

    /// Whether all that is wanted of a column has been built and announced.
    pub fn is_loaded(&self, at: ColumnPos, want: PerPart<Want>) -> bool {
        let announced = self.columns.get(&at).map_or(Levels::NONE, |column| column.announced);
        ((want[Part::Mesh].build | want[Part::Collider].build) - announced).is_empty()
            && self.missing(at, want).all(|parts| parts == Parts::NONE)
    }

    /// Makes these parts of every chunk await a first build, and drops the builds under way.
    pub fn forget_progress(&mut self, parts: &[Part]) {
        for column in self.columns.values_mut() {
            column.ticket = None;
            for states in &mut column.states {
                parts.iter().for_each(|&part| states[part].progress = Progress::Missing);
            }
        }
        if parts.contains(&Part::Mesh) {
            self.drawing.outdate_all();
        }
    }

    /// About how long installing this would take. Only colliders take long enough to matter.
    pub fn cost_of(&self, built: &Built) -> Duration {
        self.collider_pace.cost_of(built.collider.len())
    }

    /// Puts a built part on the stage in place of the old one, and tells whether it has faces.
    pub fn show(
        &mut self,
        (at, part): (ChunkPos, Part),
        built: &mut Built,
        progress: Progress,
        stage: &mut dyn Stage,
    ) -> bool {
        let is_shown = match part {
            Part::Mesh => !built.mesh.is_empty(),
            Part::Collider => !built.collider.is_empty(),
        };
        let level = self.level(at);
        let state = &mut self.column_or_new(at.column()).states[level][part];
        let old = std::mem::replace(state, PartState { progress, is_shown });
        match (part, built.compact.take_if(|_| part == Part::Mesh), old.is_shown) {
            (Part::Mesh, Some(compact), _) => {
                let (mesh, is_underground) = (&built.mesh, built.interior.is_underground);
                let is_rebuilt = old.progress != Progress::Missing;
                self.drawing.set(at, NewMesh { mesh, compact, is_underground, is_rebuilt }, stage);
            }
            (Part::Mesh, None, true) => self.drawing.remove(at, stage),
            (Part::Collider, ..) if is_shown => {
                let began = Instant::now();
                stage.set_collider(at, &built.collider);
                self.collider_pace.note(built.collider.len(), began.elapsed());
            }
            (Part::Collider, _, true) => stage.remove_collider(at),
            (.., false) => {}
        }
        self.shown[part] = self.shown[part] + u64::from(is_shown) - u64::from(old.is_shown);
        if part == Part::Mesh {
            self.note_mesh(at, is_shown, std::mem::take(&mut built.interior));
        }
        is_shown
    }

    pub fn note_mesh(&mut self, at: ChunkPos, has_mesh: bool, interior: Interior) {
        self.mesh_changes.push(MeshChange { at, has_mesh, interior });
        self.note_column(at.column());
    }

    pub fn has_mesh_changes(&self) -> bool {
        !self.changed_columns.is_empty()
    }

    /// The changes in order, and their columns.
    pub fn take_mesh_changes(&mut self) -> (Vec<MeshChange>, Vec<ColumnPos>) {
        (std::mem::take(&mut self.mesh_changes), std::mem::take(&mut self.changed_columns))
    }

    pub fn survey_meshes(&self, at: ColumnPos, want: Want) -> MeshSurvey {
        let Some(column) = self.columns.get(&at) else { return MeshSurvey::default() };
        let mut meshes = column.states.iter().map(|states| states[Part::Mesh]);
        let needed = if want.build.is_empty() { want.keep } else { want.build };
        let is_built = |level: usize| {
            let mesh = column.states[level][Part::Mesh];
            mesh.is_shown || mesh.progress == Progress::Current
        };
        MeshSurvey {
            are_all_built: !needed.is_empty() && needed.iter().all(is_built),
            is_any_built: meshes.clone().any(|mesh| mesh != PartState::default()),
            is_any_shown: meshes.any(|mesh| mesh.is_shown),
        }
    }

    pub fn announced_count(&self) -> u64 {
        self.columns.values().map(|column| column.announced.len() as u64).sum()
    }

    /// Tells the game of the wanted chunks of a column that has been built, and of their structures.
    pub fn announce_loaded(&mut self, at: ColumnPos, want: PerPart<Want>, terrain: &Terrain) {
        if !want[Part::Mesh].build.is_empty() {
            self.note_column(at);
        }
        let column = self.column_or_new(at);
        let new = (want[Part::Mesh].build | want[Part::Collider].build) - column.announced;
        column.announced = column.announced | new;
        if new.is_empty() {
            return self.remove_if_empty(at);
        }
        for level in new.iter() {
            self.notices.push(Notice::ChunkLoaded(self.chunk_at(at, level)));
        }
        for structure in terrain.source.generator().structures_at(at) {
            let inside = structure.area.intersection(terrain.bounds());
            if !inside.is_empty() && new.contains(self.level(inside.center().chunk())) {
                self.notices.push(Notice::StructureLoaded(Box::new(structure)));
            }
        }
    }

    /// Tells the game that a column's chunks are unloading, apart from those that are `kept`.
    pub fn announce_unloading(&mut self, at: ColumnPos, kept: Levels) {
        let Some(column) = self.columns.get_mut(&at) else { return };
        let leaving = column.announced - kept;
        column.announced = column.announced & kept;
        for level in leaving.iter() {
            self.notices.push(Notice::ChunkUnloading(self.chunk_at(at, level)));
        }
    }

    fn note_column(&mut self, at: ColumnPos) {
        if self.changed_columns.last() != Some(&at) {
            self.changed_columns.push(at);
        }
    }

    #[inline]
    fn level(&self, at: ChunkPos) -> usize {
        (at.0.y - self.layers.start) as usize
    }
}
