//! The boxes that an object has given its body. A change touches only those that differ.

use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsBody3D, RigidBody3D, StaticBody3D};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use voxel_core::backend::ObjectBox;

use super::wardrobe::Wardrobe;
use crate::physics_thread::server_to_ask;
use crate::stage::{Waker, to_vector};

pub const MAX_BOXES: usize = 8192;
/// Jolt rebuilds all of a body's shapes for each that changes, unless the body is in no space.
const MAX_CHANGES_IN_SPACE: usize = 12;
/// A kinematic body that leaves its space forgets this step's move. So it stays for up to this many rebuilt shapes.
const MAX_KINEMATIC_REBUILDS: usize = 65_536;

pub struct Shapes {
    pub body: Gd<PhysicsBody3D>,
    /// From the volume's cells to the body's space.
    grid: Transform3D,
    owners: FxHashMap<ObjectBox, u32>,
    /// In cells, around the boxes that have gone since the last physics step.
    vacated: Option<Aabb>,
}

impl Drop for Shapes {
    fn drop(&mut self) {
        if self.body.is_instance_valid() && !self.body.is_queued_for_deletion() {
            let owners: Vec<_> = self.owners.values().copied().collect();
            self.change(owners.len(), |body| {
                owners.into_iter().for_each(|own| body.remove_shape_owner(own))
            });
        }
    }
}

impl Shapes {
    /// Nothing unless `parent` is a static, an animatable or a rigid body.
    pub fn of(parent: Gd<Node>) -> Option<Self> {
        let is_fit = parent.clone().try_cast::<StaticBody3D>().is_ok()
            || parent.clone().try_cast::<RigidBody3D>().is_ok();
        let body = parent.try_cast().ok().filter(|_| is_fit)?;
        Some(Self {
            body,
            grid: Transform3D::IDENTITY,
            owners: FxHashMap::default(),
            vacated: None,
        })
    }

    /// `object` is what physics hits name as the shapes' owner.
    pub fn set(
        &mut self,
        boxes: &FxHashSet<ObjectBox>,
        grid: Transform3D,
        object: &Gd<Node3D>,
        wardrobe: &mut Wardrobe,
    ) {
        let old = std::mem::replace(&mut self.grid, grid);
        let (scale, has_moved) = (grid.basis.get_scale().abs(), old != grid);
        let is_scaled = scale.distance_to(old.basis.get_scale().abs()) > 1e-5 * scale.length();
        let gone: Vec<_> =
            self.owners.extract_if(|own, _| is_scaled || !boxes.contains(own)).collect();
        let mut new: Vec<_> =
            boxes.iter().filter(|own| !self.owners.contains_key(own)).copied().collect();
        new.sort_unstable();
        let extents = gone.iter().map(|(own, _)| {
            Aabb::new(to_vector(own.center() - own.size() / 2.0), to_vector(own.size()))
        });
        self.vacated = extents.chain(self.vacated).reduce(Aabb::merge);

        let (mut owners, rotation) = (std::mem::take(&mut self.owners), rotation_of(grid));
        let place = |own: ObjectBox| Transform3D::new(rotation, grid * to_vector(own.center()));
        self.change(gone.len() + new.len() + if has_moved { owners.len() } else { 0 }, |body| {
            for (&own, &owner) in owners.iter().filter(|_| has_moved) {
                body.shape_owner_set_transform(owner, place(own));
            }
            for &own in &new {
                let owner = body.create_shape_owner(object);
                body.shape_owner_set_transform(owner, place(own));
                body.shape_owner_add_shape(owner, &wardrobe.shape(to_vector(own.size()) * scale));
                owners.insert(own, owner);
            }
            gone.iter().for_each(|&(_, owner)| body.remove_shape_owner(owner));
        });
        self.owners = owners;
    }

    pub fn has_vacated(&self) -> bool {
        self.vacated.is_some()
    }

    /// For a physics step.
    pub fn wake_riders(&mut self) -> Option<()> {
        let (vacated, body) = (self.vacated.take()?.grow(0.5), self.body.get_rid());
        let space = Some(server_to_ask().body_get_space(body)).filter(Rid::is_valid)?;
        let grid = self.body.get_global_transform() * self.grid;
        let middle = Transform3D::new(rotation_of(grid), grid * vacated.center());
        Waker::new(space, vacated.size * grid.basis.get_scale().abs())?
            .wake_around(middle, &array![body]);
        self.body.clone().try_cast::<RigidBody3D>().ok().map(|mut own| own.set_sleeping(false))
    }

    fn change(&mut self, count: usize, change: impl FnOnce(&mut PhysicsBody3D)) {
        let (mut server, body) = (server_to_ask(), self.body.get_rid());
        let rebuilds = count * (count + server.body_get_shape_count(body) as usize);
        let stays = count <= MAX_CHANGES_IN_SPACE
            || rebuilds <= MAX_KINEMATIC_REBUILDS
                && server.body_get_mode(body) == BodyMode::KINEMATIC;
        let space = (!stays).then(|| server.body_get_space(body)).filter(Rid::is_valid);
        space.inspect(|_| server.body_set_space(body, Rid::Invalid));
        change(&mut self.body);
        space.inspect(|&space| server.body_set_space(body, space));
    }
}

/// A box is the same in a mirror.
fn rotation_of(grid: Transform3D) -> Basis {
    let [x, y, _] = grid.basis.to_cols().map(Vector3::normalized_or_zero);
    let z = x.cross(y).normalized_or_zero();
    Basis::from_cols(x, z.cross(x), z)
}
