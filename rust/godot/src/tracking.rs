//! Follows the observers and bodies that a world must have ground for.

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{CharacterBody3D, CollisionObject3D, RigidBody3D};
use godot::prelude::*;
use voxel_core::glam::{DAffine3, DVec3};
use voxel_core::{Observer, Sweep};

use crate::convert::to_dvec;
use crate::editor;
use crate::observer::GROUP;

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

pub struct Tracking {
    group: StringName,
    /// The members of the group. Asking the tree for them would allocate in every frame.
    observer_nodes: Vec<Gd<Node3D>>,
    eyes: Vec<DVec3>,
    observers: Vec<Observer>,
    observer_trails: Vec<Trail>,
    bodies: Vec<Body>,
}

impl Tracking {
    pub fn new() -> Self {
        Self {
            group: GROUP.into(),
            observer_nodes: Vec::new(),
            eyes: Vec::new(),
            observers: Vec::new(),
            observer_trails: Vec::new(),
            bodies: Vec::new(),
        }
    }

    pub fn track(&mut self, node: Gd<Node3D>) {
        self.untrack(&node);
        self.bodies.push(Body { node, trail: Trail::default(), reach: (0.0, 0) });
    }

    pub fn untrack(&mut self, node: &Gd<Node3D>) {
        self.bodies
            .retain(|body| body.node.instance_id_unchecked() != node.instance_id_unchecked());
    }

    /// Finds the observers of `world`, which is in the tree, or the editor's cameras, or else its viewport's camera.
    pub fn find_observers(&mut self, world: &Gd<Node3D>, to_cells: DAffine3) {
        let observer = |node: &Node3D| {
            let transform = node.get_global_transform();
            let position = to_cells.transform_point3(to_dvec(transform.origin));
            Observer::new(position, to_cells.transform_vector3(-to_dvec(transform.basis.col_c())))
        };
        let tree = world.get_tree();
        let is_current = |node: &Gd<Node3D>| node.is_instance_valid() && node.is_inside_tree();
        if tree.get_node_count_in_group(&self.group) as usize != self.observer_nodes.len()
            || !self.observer_nodes.iter().all(is_current)
        {
            self.observer_nodes = tree
                .get_nodes_in_group(&self.group)
                .iter_shared()
                .filter_map(|node| node.try_cast().ok())
                .collect();
        }
        let cameras = editor::is_running().then(editor::cameras).into_iter().flatten();
        let nodes = self.observer_nodes.iter().cloned().chain(cameras.map(Gd::upcast));
        self.observers.clear();
        self.observers
            .extend(nodes.filter(|node| shares_space(node, world)).map(|node| observer(&node)));

        let camera = world.get_viewport().and_then(|viewport| viewport.get_camera_3d());
        self.eyes.clear();
        if let Some(camera) = camera.filter(|camera| camera.is_inside_tree()) {
            // Only a perspective camera sees from one point, and the editor has cameras of its own.
            if camera.get_projection() == ProjectionType::PERSPECTIVE && !editor::is_running() {
                self.eyes
                    .push(to_cells.transform_point3(to_dvec(camera.get_camera_transform().origin)));
                self.eyes.extend(self.observers.iter().map(|observer| observer.position));
            }
            if self.observers.is_empty() {
                self.observers.push(observer(&camera));
            }
        }
    }

    pub fn observers(&self) -> &[Observer] {
        &self.observers
    }

    /// The camera and the observers that were last found, or nothing if no camera sees from a point.
    pub fn eyes(&self) -> &[DVec3] {
        &self.eyes
    }

    /// Gives the reach of each observer that was last found and of each body. `step` is the length
    /// of the physics step that follows, if one does.
    pub fn sweeps(
        &mut self,
        world: &Gd<Node3D>,
        to_cells: DAffine3,
        step: Option<f64>,
        mut secure: impl FnMut(&Sweep),
    ) {
        let motion = |trail: &mut Trail, position| match step {
            Some(_) => std::mem::replace(trail, Trail(Some(position))).motion(position),
            None => DVec3::ZERO,
        };
        self.observer_trails.resize(self.observers.len(), Trail::default());
        for (observer, trail) in self.observers.iter().zip(&mut self.observer_trails) {
            secure(&Sweep::of_observer(observer.position, motion(trail, observer.position)));
        }
        self.bodies.retain(|body| body.node.is_instance_valid());
        let Some(seconds) = step else { return };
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
            secure(&Sweep::of_body(position, moved.unwrap_or(guessed), radius));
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
