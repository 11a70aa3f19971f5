//! One static body and one `ConcavePolygonShape3D` for each chunk that has collision faces.
//!
//! A body for each, because Jolt rebuilds all of a body's shapes when one changes.

use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{ArrayMesh, ConcavePolygonShape3D, Engine, PhysicsMaterial, PhysicsServer3D};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use voxel_core::glam::{Vec3, ivec3};
use voxel_core::{ChunkPos, EDGE};

use super::{Waker, chunk_origin, packed, to_vector};
use crate::physics_thread::make_queued_changes;

/// What all the bodies have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct BodySettings {
    layer: u32,
    mask: u32,
    friction: f32,
    bounce: f32,
}

impl BodySettings {
    pub fn new(layer: u32, mask: u32, material: Option<&Gd<PhysicsMaterial>>) -> Self {
        // The servers take "rough" and "absorbent" as a negative sign.
        let signed = |value: f32, is_negative| if is_negative { -value } else { value };
        let friction =
            material.map_or(1.0, |material| signed(material.get_friction(), material.is_rough()));
        let bounce =
            material.map_or(0.0, |material| signed(material.get_bounce(), material.is_absorbent()));
        Self { layer, mask, friction, bounce }
    }

    fn apply(self, body: Rid) {
        let mut server = PhysicsServer3D::singleton();
        server.body_set_collision_layer(body, self.layer);
        server.body_set_collision_mask(body, self.mask);
        server.body_set_param(body, BodyParameter::FRICTION, &self.friction.to_variant());
        server.body_set_param(body, BodyParameter::BOUNCE, &self.bounce.to_variant());
    }
}

struct Collider {
    body: Rid,
    shape: Gd<ConcavePolygonShape3D>,
}

impl Drop for Collider {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.body);
    }
}

pub struct Colliders {
    pub(super) space: Rid,
    owner: InstanceId,
    settings: BodySettings,
    grid: Transform3D,
    /// The grid's basis is `rotation * stretch`. Bodies cannot be scaled, so the stretch goes
    /// into the faces.
    rotation: Basis,
    stretch: Basis,
    colliders: FxHashMap<ChunkPos, Collider>,
    disturbed: FxHashSet<ChunkPos>,
    has_queued_changes: bool,
}

impl Colliders {
    pub(super) fn new(owner: InstanceId) -> Self {
        Self {
            space: Rid::Invalid,
            owner,
            settings: BodySettings::new(1, 1, None),
            grid: Transform3D::IDENTITY,
            rotation: Basis::IDENTITY,
            stretch: Basis::IDENTITY,
            colliders: FxHashMap::default(),
            disturbed: FxHashSet::default(),
            has_queued_changes: false,
        }
    }

    pub fn get(&self, chunk: ChunkPos) -> Option<Gd<ConcavePolygonShape3D>> {
        self.colliders.get(&chunk).map(|collider| collider.shape.clone())
    }

    pub fn configure(&mut self, settings: BodySettings) {
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.colliders.values().for_each(|collider| settings.apply(collider.body));
            self.note_change();
        }
    }

    /// Makes the changes so far count in this physics step, and wakes the bodies on ground that has changed.
    /// Tells whether any has.
    pub fn finish_step(&mut self) -> bool {
        let has_changed = !self.disturbed.is_empty();
        if std::mem::take(&mut self.has_queued_changes) {
            make_queued_changes(self.space);
        }
        if has_changed {
            self.wake_bodies();
        }
        has_changed
    }

    fn wake_bodies(&mut self) {
        // A tall block reaches a cell above its chunk.
        let edge = Vector3::splat(EDGE as f32) + Vector3::UP;
        let around = Transform3D::new(self.stretch, Vector3::ZERO)
            * Aabb::new(Vector3::ZERO, edge).grow(0.5);
        let Some(mut waker) = Waker::new(self.space, around.size) else { return };
        for chunk in std::mem::take(&mut self.disturbed) {
            let near =
                (0..27).map(|index| chunk.0 + ivec3(index % 3, index / 3 % 3, index / 9) - 1);
            let own = near.filter_map(|at| Some(self.colliders.get(&ChunkPos(at))?.body));
            waker.wake_around(
                self.transform(chunk).translated_local(around.center()),
                &own.collect(),
            );
        }
    }

    /// The edges of each collider's triangles. A shape keeps them until it changes.
    pub(super) fn lines(&self) -> impl Iterator<Item = (ChunkPos, Gd<ArrayMesh>, Transform3D)> {
        let colliders = self.colliders.iter();
        colliders.filter_map(|(&chunk, collider)| {
            Some((chunk, collider.shape.get_debug_mesh()?, self.transform(chunk)))
        })
    }

    pub(super) fn place(&mut self, grid: Transform3D) {
        self.note_change();
        self.grid = grid;
        let [x, y, _] = grid.basis.to_cols();
        let z = x.cross(y).normalized_or_zero();
        let x = x.normalized_or_zero();
        self.rotation = Basis::from_cols(x, z.cross(x), z);
        let stretch = self.rotation.transposed() * grid.basis;
        // Turning the node changes the stretch by rounding alone, which is not worth new shapes.
        let change = (0..3).map(|row| (stretch.rows[row] - self.stretch.rows[row]).length());
        if change.fold(0.0, f32::max) > 1e-5 * stretch.rows[0].length() {
            self.restretch(stretch);
        }
        let mut server = PhysicsServer3D::singleton();
        for (&chunk, collider) in &self.colliders {
            server.body_set_state(
                collider.body,
                BodyState::TRANSFORM,
                &self.transform(chunk).to_variant(),
            );
        }
    }

    pub(super) fn set(&mut self, chunk: ChunkPos, triangles: &[Vec3]) {
        self.note_change();
        let faces = stretched(self.stretch, triangles.iter().copied().map(to_vector));
        if let Some(collider) = self.colliders.get_mut(&chunk) {
            return collider.shape.set_faces(&faces);
        }
        let mut shape = ConcavePolygonShape3D::new_gd();
        shape.set_faces(&faces);
        let mut server = PhysicsServer3D::singleton();
        let body = server.body_create();
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_attach_object_instance_id(body, self.owner.to_i64() as u64);
        self.settings.apply(body);
        server.body_set_state(body, BodyState::TRANSFORM, &self.transform(chunk).to_variant());
        // In this order, the same physics step sees it on both engines.
        server.body_add_shape(body, shape.get_rid());
        server.body_set_space(body, self.space);
        self.colliders.insert(chunk, Collider { body, shape });
    }

    pub(super) fn remove(&mut self, chunk: ChunkPos) {
        self.note_change();
        self.colliders.remove(&chunk);
    }

    pub(super) fn disturb(&mut self, chunk: ChunkPos) {
        self.disturbed.insert(chunk);
    }

    pub(super) fn clear(&mut self) {
        self.disturbed.extend(self.colliders.drain().map(|(chunk, _)| chunk));
    }

    /// What changes between steps, Godot makes before the next begins.
    fn note_change(&mut self) {
        self.has_queued_changes |= Engine::singleton().is_in_physics_frame();
    }

    fn transform(&self, chunk: ChunkPos) -> Transform3D {
        Transform3D::new(self.rotation, chunk_origin(self.grid, chunk))
    }

    fn restretch(&mut self, stretch: Basis) {
        let undo = std::mem::replace(&mut self.stretch, stretch).inverse();
        for collider in self.colliders.values_mut() {
            // Rounding keeps errors from building up over many changes.
            let corners = stretched(undo, collider.shape.get_faces().as_slice().iter().copied());
            let corners =
                corners.as_slice().iter().map(|&corner| (corner * 4096.0).round() / 4096.0);
            collider.shape.set_faces(&stretched(stretch, corners));
        }
    }
}

fn stretched(
    stretch: Basis,
    corners: impl ExactSizeIterator<Item = Vector3>,
) -> PackedVector3Array {
    let mut faces = packed(corners.map(|corner| stretch * corner));
    // A mirror would turn the faces inward.
    if stretch.determinant() < 0.0 {
        faces.reverse();
    }
    faces
}
