//! The work that is done off the main thread, on snapshots.

use std::ops::Deref;
use std::sync::Arc;

use glam::{IVec3, Vec3};

use super::column::{Part, Parts, Ticket};
use super::lighting::light_near;
use crate::base::coords::{Area, ChunkPos, ColumnPos};
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;
use crate::light::{ColumnLight, LightChunk, Lighter, Nine};
use crate::mesh::horizon::{self, Floor};
use crate::mesh::{Interior, Mesh, Mesher, Neighbourhood, Rules, Surface};
use crate::source::Tile;
use crate::stream::Settings;
use crate::terrain::{BoundSource, ColumnChunks, RegionEdits};

/// What every job of a world needs, fixed until the content or the look changes.
pub(super) struct Context {
    pub source: BoundSource,
    pub registry: Arc<Registry>,
    pub bounds: Area,
    pub settings: Settings,
}

impl Context {
    pub fn rules(&self) -> Rules<'_> {
        let Settings { draw_bounds, ambient_occlusion, .. } = self.settings;
        Rules { registry: &self.registry, bounds: self.bounds, draw_bounds, ambient_occlusion }
    }
}

/// The buffers that one thread reuses from job to job.
pub(super) struct Scratch {
    pub mesher: Box<Mesher>,
    pub lighter: Lighter,
}

impl Scratch {
    pub fn new() -> Self {
        Self { mesher: Mesher::new(), lighter: Lighter::default() }
    }
}

pub(super) struct Job {
    pub column: ColumnPos,
    pub ticket: Ticket,
    pub context: Arc<Context>,
    pub task: Task,
}

pub(super) enum Task {
    /// Holds the chunks made so far.
    Generate(Vec<Chunk>),
    Light(Nine<ColumnChunks>),
    Build(Nine<ColumnChunks>, Option<Box<Nine<ColumnLight>>>),
    Tile(Tile, Vec<RegionEdits>),
}

pub(super) struct Finished {
    pub column: ColumnPos,
    pub ticket: Ticket,
    pub output: Output,
}

impl Finished {
    /// Of its next step. A collider takes several times as long as a mesh, so it is begun only if it will fit.
    pub fn collider_corners(&self) -> u32 {
        match &self.output {
            Output::Built(chunks) => chunks.last().map_or(0, |next| next.1.collider.len() as u32),
            _ => 0,
        }
    }
}

/// Each is empty if the job was skipped.
pub(super) enum Output {
    Generated(Vec<Chunk>),
    Lit(Vec<LightChunk>),
    /// By level.
    Built(Vec<(usize, Built)>),
    Tile(Tile, Option<(Surface, Floor)>),
}

/// The faces of one chunk.
#[derive(Default)]
pub(super) struct Built {
    pub parts: Parts,
    pub mesh: Mesh,
    pub collider: Vec<Vec3>,
    /// Only with a mesh that has light.
    pub interior: Interior,
}

impl Built {
    /// Builds `parts` of the chunk at `at`. `chunk` gives its neighbours by offset.
    pub fn new(
        (at, parts): (ChunkPos, Parts),
        rules: Rules,
        mesher: &mut Mesher,
        mut chunk: impl FnMut(IVec3) -> Chunk,
        light: Option<&Nine<ColumnLight>>,
    ) -> Self {
        let mut built = Self { parts, ..Self::default() };
        let with_faces = Parts::matching(|part| {
            parts.has(part) && !Neighbourhood::is_faceless(at, rules, part.flags(), &mut chunk)
        });
        if light.is_some() && parts.has(Part::Mesh) && !with_faces.has(Part::Mesh) {
            built.interior = Interior::of_faceless(&chunk(IVec3::ZERO), rules.registry);
        }
        if with_faces == Parts::NONE {
            return built;
        }
        // Only shading looks at diagonal neighbours, and they may have to be generated.
        let is_shaded = with_faces.has(Part::Mesh);
        let neighbourhood = Neighbourhood::gather(at, |offset| {
            if is_shaded || offset.length_squared() <= 1 { chunk(offset) } else { Chunk::AIR }
        });
        mesher.load(&neighbourhood, rules);
        if with_faces.has(Part::Mesh) {
            let level = (at.0.y - rules.bounds.layers().start) as usize;
            built.mesh = mesher.mesh(rules, light.map(|light| light_near(light, level)));
            if light.is_some() {
                built.interior = mesher.survey(&mut built.mesh);
            }
        }
        if with_faces.has(Part::Collider) {
            built.collider = mesher.collider(rules);
        }
        built
    }
}

impl Task {
    pub fn nothing(&self) -> Output {
        match self {
            Self::Generate(_) => Output::Generated(Vec::new()),
            Self::Light(_) => Output::Lit(Vec::new()),
            Self::Build(..) => Output::Built(Vec::new()),
            Self::Tile(tile, _) => Output::Tile(*tile, None),
        }
    }
}

impl Job {
    pub fn needs_main_thread(&self) -> bool {
        matches!(self.task, Task::Generate(_)) && self.context.source.needs_main_thread()
    }

    /// Gives nothing if there is more to do. The main thread generates a chunk at a time, so that
    /// it can stop within its budget.
    pub fn advance(&mut self, scratch: &mut Scratch) -> Option<Output> {
        if self.ticket.is_cancelled() {
            return Some(self.task.nothing());
        }
        let (column, context, layers) = (self.column, &self.context, self.context.bounds.layers());
        match &mut self.task {
            Task::Generate(chunks) => {
                let next = layers.start + chunks.len() as i32;
                let end = if context.source.needs_main_thread() { next + 1 } else { layers.end };
                chunks.extend(context.source.generate(column, next..end));
                (end == layers.end).then(|| Output::Generated(std::mem::take(chunks)))
            }
            Task::Tile(tile, layers) => {
                let mut skyline = context.source.skyline(*tile);
                horizon::add_edits(&mut skyline, *tile, layers, &context.registry);
                Some(Output::Tile(
                    *tile,
                    Some(horizon::faces(*tile, skyline, &context.registry, context.bounds)),
                ))
            }
            Task::Light(blocks) => {
                Some(Output::Lit(scratch.lighter.light_column(column, blocks, context.rules())))
            }
            Task::Build(blocks, light) => {
                let owed = layers
                    .enumerate()
                    .map(|(level, layer)| (level, layer, self.ticket.owed(level)));
                let built =
                    owed.filter(|owed| owed.2 != Parts::NONE).map(|(level, layer, parts)| {
                        let chunk = |offset| {
                            neighbour(blocks, level, offset).cloned().unwrap_or(Chunk::AIR)
                        };
                        let what = (column.chunk(layer), parts);
                        (
                            level,
                            Built::new(
                                what,
                                context.rules(),
                                &mut scratch.mesher,
                                chunk,
                                light.as_deref(),
                            ),
                        )
                    });
                Some(Output::Built(built.collect()))
            }
        }
    }
}

/// What lies at `offset` from the middle column's `level`, unless that is outside the bounds.
pub(super) fn neighbour<T>(
    columns: &Nine<impl Deref<Target = Vec<T>>>,
    level: usize,
    offset: IVec3,
) -> Option<&T> {
    let column = columns[(offset.x + 1 + (offset.z + 1) * 3) as usize].as_ref()?;
    column.get(level.wrapping_add_signed(offset.y as isize))
}
