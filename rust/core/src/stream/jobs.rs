//! The work that is done off the main thread, on snapshots.

use std::sync::Arc;

use glam::{IVec3, Vec3};

use super::column::{Part, Parts, Ticket};
use crate::mesh::{Mesher, Neighbourhood, Rules};
use crate::terrain::{BoundSource, ColumnChunks};
use crate::{Area, Chunk, ChunkPos, ColumnPos, Mesh, Registry, Settings};

/// What every job of a world needs, fixed until the content or the look changes.
pub(super) struct Context {
    pub source: BoundSource,
    pub registry: Arc<Registry>,
    pub bounds: Area,
    pub settings: Settings,
}

impl Context {
    pub fn rules(&self) -> Rules<'_> {
        Rules {
            registry: &self.registry,
            bounds: self.bounds,
            draw_bounds: self.settings.draw_bounds,
            ambient_occlusion: self.settings.ambient_occlusion,
        }
    }
}

pub(super) struct Job {
    pub column: ColumnPos,
    pub ticket: Ticket,
    pub context: Arc<Context>,
    pub task: Task,
}

pub(super) enum Task {
    Generate,
    /// Holds the column and its neighbours, as [`ColumnPos::with_neighbours`] orders them. Those
    /// outside the bounds are absent.
    Build([Option<ColumnChunks>; 9]),
}

pub(super) struct Finished {
    pub column: ColumnPos,
    pub ticket: Ticket,
    pub output: Output,
}

pub(super) enum Output {
    /// Absent if the job was skipped.
    Generated(Option<Vec<Chunk>>),
    /// By level.
    Built(Vec<(usize, Built)>),
}

/// The faces of one chunk.
#[derive(Default)]
pub(super) struct Built {
    pub parts: Parts,
    pub mesh: Mesh,
    pub collider: Vec<Vec3>,
}

impl Built {
    /// Builds `parts` of the chunk at `at`. `chunk` gives its neighbours by offset.
    pub fn new(
        at: ChunkPos,
        parts: Parts,
        rules: Rules,
        mesher: &mut Mesher,
        mut chunk: impl FnMut(IVec3) -> Chunk,
    ) -> Self {
        let mut built = Self { parts, ..Self::default() };
        let with_faces = Parts::matching(|part| {
            parts.has(part) && !Neighbourhood::is_faceless(at, rules, part.flags(), &mut chunk)
        });
        if with_faces == Parts::NONE {
            return built;
        }
        // Only shading looks at diagonal neighbours, and they may have to be generated.
        let shaded = with_faces.has(Part::Mesh) && rules.ambient_occlusion;
        let neighbourhood = Neighbourhood::gather(at, |offset| {
            if shaded || offset.length_squared() <= 1 { chunk(offset) } else { Chunk::AIR }
        });
        mesher.load(&neighbourhood, rules);
        if with_faces.has(Part::Mesh) {
            built.mesh = mesher.mesh(rules);
        }
        if with_faces.has(Part::Collider) {
            built.collider = mesher.collider();
        }
        built
    }
}

impl Job {
    pub fn run(self, mesher: &mut Mesher) -> Finished {
        let Self { column, ticket, context, task } = self;
        let layers = context.bounds.layers();
        let output = match task {
            Task::Generate if ticket.is_cancelled() => Output::Generated(None),
            Task::Generate => Output::Generated(Some(context.source.generate(column, layers))),
            Task::Build(columns) => {
                let owed =
                    layers.enumerate().map(|(level, layer)| (level, layer, ticket.owed(level)));
                let built =
                    owed.filter(|owed| owed.2 != Parts::NONE).map(|(level, layer, parts)| {
                        let chunk = |offset| neighbour(&columns, level, offset);
                        (
                            level,
                            Built::new(column.chunk(layer), parts, context.rules(), mesher, chunk),
                        )
                    });
                Output::Built(built.collect())
            }
        };
        Finished { column, ticket, output }
    }
}

fn neighbour(columns: &[Option<ColumnChunks>; 9], level: usize, offset: IVec3) -> Chunk {
    let column = columns[(offset.x + 1 + (offset.z + 1) * 3) as usize].as_ref();
    let chunk = column.and_then(|column| column.get(level.wrapping_add_signed(offset.y as isize)));
    chunk.cloned().unwrap_or(Chunk::AIR)
}
