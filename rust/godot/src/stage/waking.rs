//! Wakes the bodies that sleep on ground that has changed, which both engines would leave hanging in the air.

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{
    BoxShape3D, PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;

use crate::physics_thread::{make_queued_changes, server_to_ask};

/// The most bodies that one change wakes. Those wake the ones that they touch.
const MAX_WOKEN: i32 = 1024;

/// For a physics step, in which the space may be asked.
pub struct Waker {
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
}

impl Waker {
    /// For boxes of this size.
    pub fn new(space: Rid, size: Vector3) -> Option<Self> {
        let state = PhysicsServer3D::singleton().space_get_direct_state(space)?;
        let (mut shape, mut query) =
            (BoxShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
        shape.set_size(size);
        query.set_shape(&shape);
        make_queued_changes(space);
        Some(Self { space: state, query })
    }

    /// `ground` is left out, or the query would spend its time and its results on that.
    pub fn wake_around(&mut self, middle: Transform3D, ground: &Array<Rid>) {
        let mut server = server_to_ask();
        self.query.set_transform(middle);
        self.query.set_exclude(ground);
        for found in
            self.space.intersect_shape_ex(&self.query).max_results(MAX_WOKEN).done().iter_shared()
        {
            let is_soft = found.get("collider").is_some_and(|node| is_soft_body(&node));
            let body =
                found.get("rid").and_then(|rid| rid.try_to::<Rid>().ok()).filter(|_| !is_soft);
            if let Some(body) =
                body.filter(|&body| server.body_get_mode(body).ord() >= BodyMode::RIGID.ord())
            {
                server.body_set_state(body, BodyState::SLEEPING, &false.to_variant());
            }
        }
    }
}

fn is_soft_body(collider: &Variant) -> bool {
    collider.try_to::<Gd<Object>>().is_ok_and(|object| object.is_class("SoftBody3D"))
}
