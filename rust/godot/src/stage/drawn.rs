//! An `ArrayMesh` and its rendering instance.

use godot::classes::rendering_server::{InstanceFlags, ShadowCastingSetting};
use godot::classes::{ArrayMesh, RenderingServer};
use godot::prelude::*;
use voxel_core::backend::BatchPos;
use voxel_core::glam::IVec3;
use voxel_core::{EDGE, Surface};

use super::surfaces::{Positions, array_mesh, set_indices};
use crate::convert::{from_dvec, to_affine};
use crate::look::Dress;

/// The settings that every instance takes from the node, with the values of a `GeometryInstance3D`'s.
#[derive(Clone, Copy, PartialEq)]
pub struct Rendering {
    pub layers: i64,
    pub cast_shadow: i64,
    pub gi_mode: i64,
}

impl Rendering {
    /// What a new instance has.
    pub const DEFAULT: Self = Self { layers: 1, cast_shadow: 1, gi_mode: 1 };
}

/// Where a world is drawn, if it is, and how.
#[derive(Clone, Copy, PartialEq)]
pub struct Placing {
    pub scenario: Rid,
    /// From cells to global space.
    pub grid: Transform3D,
    pub is_visible: bool,
    pub rendering: Rendering,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Chunk,
    Batch,
    Horizon,
    Caps,
}

pub struct Drawn {
    pub instance: Rid,
    pub mesh: Option<Gd<ArrayMesh>>,
    kind: Kind,
    /// The cell that its vertices count from.
    origin: IVec3,
    is_hidden: bool,
    has_whole_box: bool,
    /// Among the instances at one place, those of a higher rank are drawn later.
    rank: u8,
    rendering: Rendering,
}

impl Drop for Drawn {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

impl Drawn {
    pub fn new(kind: Kind, origin: IVec3, placing: Placing) -> Self {
        let instance =
            RenderingServer::singleton().instance_create2(Rid::Invalid, placing.scenario);
        let mut drawn = Self {
            instance,
            mesh: None,
            kind,
            origin,
            is_hidden: false,
            has_whole_box: false,
            rank: 0,
            rendering: Rendering::DEFAULT,
        };
        if matches!(kind, Kind::Horizon | Kind::Caps) {
            drawn.apply_rendering();
        }
        drawn.place(placing);
        drawn
    }

    /// Another at the same place, with no mesh yet.
    pub fn sibling(&self, placing: Placing) -> Self {
        let mut sibling = Self::new(self.kind, self.origin, placing);
        sibling.hide(self.is_hidden, placing);
        sibling
    }

    pub fn place(&mut self, placing: Placing) {
        self.shift(placing);
        RenderingServer::singleton()
            .instance_set_visible(self.instance, placing.is_visible && !self.is_hidden);
        if self.kind == Kind::Batch || self.rank > 0 {
            self.apply_rank(placing);
        }
        if std::mem::replace(&mut self.rendering, placing.rendering) != placing.rendering {
            self.apply_rendering();
        }
    }

    /// The same where only the grid has moved.
    pub fn shift(&self, placing: Placing) {
        let origin = from_dvec(to_affine(placing.grid).transform_point3(self.origin.as_dvec3()));
        let transform = Transform3D::new(placing.grid.basis, origin);
        RenderingServer::singleton().instance_set_transform(self.instance, transform);
    }

    pub fn move_to(&mut self, origin: IVec3, placing: Placing) {
        self.origin = origin;
        self.place(placing);
    }

    pub fn hide(&mut self, is_hidden: bool, placing: Placing) {
        self.is_hidden = is_hidden;
        RenderingServer::singleton()
            .instance_set_visible(self.instance, placing.is_visible && !is_hidden);
    }

    /// A bias of zero has Godot draw the lowest level of detail at any distance.
    pub fn leave_out_caves(&self, leaves_out: bool) {
        RenderingServer::singleton()
            .instance_geometry_set_lod_bias(self.instance, if leaves_out { 0.0 } else { 1.0 });
    }

    pub fn set_faces<'a>(&mut self, surfaces: &[&Surface], dress: impl Fn(&Surface) -> Dress<'a>) {
        let positions =
            if self.kind == Kind::Batch { Positions::Compressed } else { Positions::Floats };
        let (mesh, mut server) =
            (array_mesh(surfaces, positions, dress), RenderingServer::singleton());
        server.instance_set_base(self.instance, mesh.get_rid());
        self.mesh = Some(mesh);
        // Godot sorts by the middles of the boxes, which is right only if they are all of one size.
        let needs_whole_box =
            self.kind == Kind::Chunk && surfaces.iter().any(|surface| surface.is_translucent);
        if std::mem::replace(&mut self.has_whole_box, needs_whole_box) != needs_whole_box {
            let whole = Aabb::new(Vector3::ZERO, Vector3::splat(EDGE as f32)).grow(1.0);
            let none = Aabb::default();
            server.instance_set_custom_aabb(
                self.instance,
                if needs_whole_box { whole } else { none },
            );
        }
    }

    pub fn set_indices(&self, surface: usize, first: usize, indices: &[u32]) {
        self.mesh.iter().for_each(|mesh| set_indices(mesh, surface, first, indices));
    }

    pub fn set_rank(&mut self, rank: u8, placing: Placing) {
        if std::mem::replace(&mut self.rank, rank) != rank {
            self.apply_rank(placing);
        }
    }

    fn apply_rank(&self, placing: Placing) {
        // A batch's translucent faces lie behind those of any near chunk, though its middle may not.
        let further = if self.kind == Kind::Batch { BatchPos::WIDTH as f32 } else { 0.0 };
        let nearer = (f32::from(self.rank) * 0.01 - further) * placing.grid.basis.col_a().length();
        RenderingServer::singleton().instance_set_pivot_data(
            self.instance,
            nearer,
            self.kind != Kind::Batch,
        );
    }

    fn apply_rendering(&self) {
        let (mut server, Rendering { layers, cast_shadow, gi_mode }) =
            (RenderingServer::singleton(), self.rendering);
        server.instance_set_layer_mask(self.instance, layers as u32);
        // The horizon lies beyond the reach of shadows, and under the chunks that cast them. Caps
        // would only darken the caves that they are there to show.
        let shadows = match ShadowCastingSetting::from_ord(cast_shadow as i32) {
            ShadowCastingSetting::SHADOWS_ONLY => ShadowCastingSetting::SHADOWS_ONLY,
            _ if matches!(self.kind, Kind::Horizon | Kind::Caps) => ShadowCastingSetting::OFF,
            setting => setting,
        };
        server.instance_geometry_set_cast_shadows_setting(self.instance, shadows);
        server.instance_geometry_set_flag(
            self.instance,
            InstanceFlags::USE_BAKED_LIGHT,
            gi_mode == 1,
        );
        server.instance_geometry_set_flag(
            self.instance,
            InstanceFlags::USE_DYNAMIC_GI,
            gi_mode == 2,
        );
    }
}
