//! The blocks that are falling or have just landed: a `MultiMesh` for each kind of them in a column.

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, MultiMesh, RenderingServer};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::backend::{LightSample, LooseBlock};
use voxel_core::glam::{IVec3, Vec3};
use voxel_core::{Block, ColumnPos};

use super::drawn::{Drawn, Kind, Placing, Rendering};

/// A transform, a colour and custom data.
const FLOATS: usize = 20;
/// A block that has landed is drawn a little smaller, so that its chunk's mesh hides it once that has it too.
const LANDED_SIZE: f32 = 0.996;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    Falling,
    Landed,
}

struct Pile {
    block: Block,
    drawn: Drawn,
    instances: Gd<MultiMesh>,
}

#[derive(Default)]
struct Piles {
    piles: Vec<Pile>,
    /// In cells.
    height: f32,
}

#[derive(Default)]
pub struct Falls {
    columns: FxHashMap<(ColumnPos, Phase), Piles>,
    meshes: FxHashMap<Block, Gd<ArrayMesh>>,
    /// That of the materials which those have.
    generation: u32,
}

impl Falls {
    /// Makes any of the blocks' meshes that it lacks.
    pub fn prepare(
        &mut self,
        blocks: &[LooseBlock],
        generation: u32,
        mesh: impl Fn(Block) -> Gd<ArrayMesh>,
    ) {
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.meshes.clear();
        }
        for alike in blocks.chunk_by(|a, b| a.block == b.block) {
            self.meshes.entry(alike[0].block).or_insert_with(|| mesh(alike[0].block));
        }
    }

    /// The blocks have been prepared, and those that are alike follow each other.
    pub fn set(&mut self, key: (ColumnPos, Phase), blocks: &[LooseBlock], placing: Placing) {
        let mut old = self.columns.remove(&key).unwrap_or_default().piles;
        let (origin, placing) = (key.0.chunk(0).area().min, raised(placing, 0.0));
        let piles = blocks.chunk_by(|a, b| a.block == b.block).map(|alike| {
            let known = old.iter().position(|pile| pile.block == alike[0].block);
            let mut pile = known.map_or_else(
                || Pile::new(alike[0].block, origin, placing),
                |at| old.swap_remove(at),
            );
            pile.instances.set_mesh(self.meshes.get(&pile.block));
            pile.instances.set_instance_count(alike.len() as i32);
            pile.instances.set_buffer(&buffer(alike, origin, key.1));
            pile
        });
        let piles: Vec<_> = piles.collect();
        self.columns.extend((!piles.is_empty()).then_some((key, Piles { piles, height: 0.0 })));
    }

    pub fn raise(&mut self, column: ColumnPos, height: f32, placing: Placing) {
        if let Some(own) = self.columns.get_mut(&(column, Phase::Falling)) {
            own.height = height;
            own.piles.iter().for_each(|pile| pile.drawn.shift(raised(placing, height)));
        }
    }

    pub fn place(&mut self, placing: Placing) {
        for Piles { piles, height } in self.columns.values_mut() {
            piles.iter_mut().for_each(|pile| pile.drawn.place(raised(placing, *height)));
        }
    }
}

impl Pile {
    fn new(block: Block, origin: IVec3, placing: Placing) -> Self {
        let (drawn, mut instances) =
            (Drawn::new(Kind::Chunk, origin, placing), MultiMesh::new_gd());
        instances.set_transform_format(TransformFormat::TRANSFORM_3D);
        // Without colours, Compatibility multiplies COLOR by whatever lies beside the custom data.
        instances.set_use_colors(true);
        instances.set_use_custom_data(true);
        RenderingServer::singleton().instance_set_base(drawn.instance, instances.get_rid());
        Self { block, drawn, instances }
    }
}

/// They take no part in baked light, which would have to follow them.
fn raised(placing: Placing, height: f32) -> Placing {
    let gi_mode = if placing.rendering.gi_mode == 0 { 0 } else { 2 };
    let grid = placing.grid.translated_local(Vector3::UP * height);
    Placing { grid, rendering: Rendering { gi_mode, ..placing.rendering }, ..placing }
}

fn buffer(blocks: &[LooseBlock], origin: IVec3, phase: Phase) -> PackedFloat32Array {
    let size = if phase == Phase::Landed { LANDED_SIZE } else { 1.0 };
    let mut buffer = PackedFloat32Array::new();
    buffer.resize(blocks.len() * FLOATS);
    for (slot, loose) in buffer.as_mut_slice().as_chunks_mut::<FLOATS>().0.iter_mut().zip(blocks) {
        let at = (loose.cell - origin).as_vec3() + 0.5;
        slot.copy_from_slice(lit_instance(size, at, loose.light).as_flattened());
    }
    buffer
}

/// `blocks.gdshaderinc` reads the light from the custom data, which Compatibility keeps as half floats.
pub fn lit_instance(
    size: f32,
    at: Vec3,
    LightSample { sky, block, colors }: LightSample,
) -> [[f32; 4]; 5] {
    [
        [size, 0.0, 0.0, at.x],
        [0.0, size, 0.0, at.y],
        [0.0, 0.0, size, at.z],
        [1.0; 4],
        [-1.0 - sky, block, colors.x.round() + 16.0 * colors.y.round(), colors.z],
    ]
}
