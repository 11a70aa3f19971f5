//! Works out what the observers and the tracked bodies could reach in a physics step.

use godot::classes::{CharacterBody3D, CollisionObject3D, RigidBody3D};
use godot::prelude::*;
use voxel_core::glam::{DAffine3, DVec3};
use voxel_core::{Observer, Sweep};

use crate::convert::to_dvec;

/// A node without a velocity that moves more cells than this in one step has been teleported.
const MAX_STEP: f64 = 64.0;

/// Guesses a node's next step from its last.
#[derive(Clone, Copy, Default)]
struct Trail(Option<DVec3>);

impl Trail {
    fn motion(self, position: DVec3) -> DVec3 {
        self.0
            .map(|last| position - last)
            .filter(|step| step.length() < MAX_STEP)
            .unwrap_or_default()
    }
}

struct Body {
    node: Gd<Node3D>,
    trail: Trail,
    /// How far its shapes reach from its origin, and how many shape owners it had then.
    reach: (f64, usize),
}

#[derive(Default)]
pub struct Tracking {
    observer_trails: Vec<Trail>,
    bodies: Vec<Body>,
    /// The reach of each observer, and then of each body, as last worked out.
    pub observer_sweeps: Vec<Sweep>,
    pub body_sweeps: Vec<Sweep>,
}

impl Tracking {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    pub fn track(&mut self, node: Gd<Node3D>) {
        self.untrack(&node);
        self.bodies.push(Body { node, trail: Trail::default(), reach: (0.0, 0) });
    }

    pub fn untrack(&mut self, node: &Gd<Node3D>) {
        self.bodies
            .retain(|body| body.node.instance_id_unchecked() != node.instance_id_unchecked());
    }

    /// `step` is the length of the physics step that follows, if one does.
    pub fn find_sweeps(
        &mut self,
        world: &Gd<Node3D>,
        observers: &[Observer],
        to_cells: DAffine3,
        step: Option<f64>,
    ) {
        self.observer_sweeps.clear();
        self.body_sweeps.clear();
        let motion = |trail: &mut Trail, position| match step {
            Some(_) => std::mem::replace(trail, Trail(Some(position))).motion(position),
            None => DVec3::ZERO,
        };
        self.observer_trails.resize(observers.len(), Trail::default());
        for (observer, trail) in observers.iter().zip(&mut self.observer_trails) {
            self.observer_sweeps
                .push(Sweep::of_observer(observer.position, motion(trail, observer.position)));
        }
        self.bodies.retain(|body| body.node.is_instance_valid());
        let Some(seconds) = step.filter(|_| !self.bodies.is_empty()) else { return };
        let cells_per_unit =
            to_cells.matrix3.to_cols_array_2d().map(|axis| DVec3::from(axis).length());
        for body in self.bodies.iter_mut().filter(|body| shares_space(&body.node, world)) {
            let transform = body.node.get_global_transform();
            let position = to_cells.transform_point3(to_dvec(transform.origin));
            let has_moved = body.trail.0 != Some(position);
            let guessed = motion(&mut body.trail, position);
            let moved = velocity(&body.node)
                .map(|velocity| to_cells.transform_vector3(to_dvec(velocity) * seconds));
            let scale = to_dvec(transform.basis.get_scale()).abs().max_element();
            // Looking at its shapes allocates, and one that stands still has its ground already.
            let radius = if has_moved { body.reach() } else { body.reach.0 }
                * scale
                * DVec3::from(cells_per_unit).max_element();
            self.body_sweeps.push(Sweep::of_body(position, moved.unwrap_or(guessed), radius));
        }
    }
}

impl Body {
    fn reach(&mut self) -> f64 {
        let Ok(object) = self.node.clone().try_cast::<CollisionObject3D>() else { return 0.0 };
        let owners = object.get_shape_owners();
        if owners.len() != self.reach.1 {
            let mut reach = 0.0f32;
            for owner in owners.as_slice().iter().map(|&owner| owner as u32) {
                for index in 0..object.shape_owner_get_shape_count(owner) {
                    let outline = object
                        .shape_owner_get_shape(owner, index)
                        .and_then(|shape| shape.get_debug_mesh());
                    let bounds = outline
                        .map(|mesh| object.shape_owner_get_transform(owner) * mesh.get_aabb());
                    reach = reach.max(bounds.map_or(0.0, |aabb| {
                        aabb.position.abs().coord_max(aabb.end().abs()).length()
                    }));
                }
            }
            self.reach = (reach.into(), owners.len());
        }
        self.reach.0
    }
}

fn shares_space(node: &Gd<Node3D>, world: &Gd<Node3D>) -> bool {
    node.is_inside_tree() && node.get_world_3d() == world.get_world_3d()
}

fn velocity(node: &Gd<Node3D>) -> Option<Vector3> {
    match node.clone().try_cast::<CharacterBody3D>() {
        Ok(character) => Some(character.get_velocity()),
        Err(node) => node.try_cast::<RigidBody3D>().ok().map(|body| body.get_linear_velocity()),
    }
}
