//! An `ArrayMesh` and its rendering instance.

use godot::classes::{ArrayMesh, Material, RenderingServer};
use godot::prelude::*;
use voxel_core::Surface;
use voxel_core::glam::IVec3;

use super::surfaces::array_mesh;
use crate::convert::{from_dvec, to_affine};

/// Where a world is drawn, if it is.
#[derive(Clone, Copy, PartialEq)]
pub struct Placing {
    pub scenario: Rid,
    /// From cells to global space.
    pub grid: Transform3D,
    pub is_visible: bool,
}

pub struct Drawn {
    pub instance: Rid,
    pub mesh: Option<Gd<ArrayMesh>>,
    /// The cell that its vertices count from.
    origin: IVec3,
    is_hidden: bool,
}

impl Drop for Drawn {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

impl Drawn {
    pub fn new(origin: IVec3, placing: Placing) -> Self {
        let instance =
            RenderingServer::singleton().instance_create2(Rid::Invalid, placing.scenario);
        let drawn = Self { instance, mesh: None, origin, is_hidden: false };
        drawn.place(placing);
        drawn
    }

    pub fn transform(&self, grid: Transform3D) -> Transform3D {
        Transform3D::new(
            grid.basis,
            from_dvec(to_affine(grid).transform_point3(self.origin.as_dvec3())),
        )
    }

    pub fn place(&self, placing: Placing) {
        let mut server = RenderingServer::singleton();
        server.instance_set_transform(self.instance, self.transform(placing.grid));
        server.instance_set_visible(self.instance, placing.is_visible && !self.is_hidden);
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

    pub fn set_faces<'a>(
        &mut self,
        surfaces: impl IntoIterator<Item = (&'a Surface, Option<&'a Gd<Material>>)>,
    ) {
        let mesh = array_mesh(surfaces);
        RenderingServer::singleton().instance_set_base(self.instance, mesh.get_rid());
        self.mesh = Some(mesh);
    }
}
