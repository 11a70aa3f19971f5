//! Lets Godot bake navigation meshes from worlds.
//!
//! Godot's navigation classes are called by name, since godot-rust binds them only with its experimental ones.

use godot::classes::Engine;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::world::VoxelWorld;

/// `NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS`.
const ONLY_COLLIDERS: i64 = 1;

static PARSER: Mutex<Option<Rid>> = Mutex::new(None);

fn server() -> Option<Gd<Object>> {
    let (engine, name) = (Engine::singleton(), "NavigationServer3D");
    engine.has_singleton(name).then(|| engine.get_singleton(name))?
}

/// Godot asks every parser about every node, so one serves all worlds.
pub fn add_parser() {
    let Some(mut server) = server() else { return };
    let parser = server.call("source_geometry_parser_create", &[]);
    *PARSER.lock() = parser.try_to().ok();
    let parse = Callable::from_sync_fn("VoxelWorld's navigation parser", |arguments| {
        if let [mesh, geometry, node] = arguments
            && let (Ok(world), Ok(mesh), Ok(geometry)) =
                (node.try_to(), mesh.try_to(), geometry.try_to())
        {
            VoxelWorld::add_navigation_faces(&world, Bake { mesh, geometry });
        }
    });
    server.call("source_geometry_parser_set_callback", vslice![parser, parse]);
}

pub fn remove_parser() {
    if let Some((parser, mut server)) = PARSER.lock().take().zip(server()) {
        server.call("free_rid", vslice![parser]);
    }
}

/// A `NavigationMesh`, and the `NavigationMeshSourceGeometryData3D` that is being gathered for it.
pub struct Bake {
    mesh: Gd<Resource>,
    geometry: Gd<Resource>,
}

impl Bake {
    /// The terrain is both a mesh and a static collider, on these physics layers.
    pub fn takes(&self, collision_layer: i64) -> bool {
        self.setting::<i64>("geometry_parsed_geometry_type") != ONLY_COLLIDERS
            || self.setting::<i64>("geometry_collision_mask") & collision_layer != 0
    }

    /// The box that is baked, if there is one, and the transform from its space to global space.
    pub fn limits(&mut self) -> Option<(Aabb, Transform3D)> {
        let mut limits: Aabb = self.setting("filter_baking_aabb");
        limits.position += self.setting::<Vector3>("filter_baking_aabb_offset");
        limits.has_volume().then(|| Some((limits, self.root_transform()?)))?
    }

    /// `transform` takes the triangles, which are clockwise from outside, to global space.
    pub fn add(&mut self, triangles: PackedVector3Array, transform: Transform3D) {
        self.geometry.call("add_faces", vslice![triangles, transform]);
    }

    fn setting<T: FromGodot + Default>(&self, name: &str) -> T {
        self.mesh.get(name).try_to().unwrap_or_default()
    }

    /// The global transform of the node that is being baked. Godot does not tell it, but applies its
    /// inverse to all that is added, so it is read off some points that are then taken out again.
    fn root_transform(&mut self) -> Option<Transform3D> {
        // Long axes keep their directions exact far from the origin.
        const LENGTH: f32 = 65_536.0;
        let before = ["vertices", "indices"].map(|name| (name, self.geometry.get(name)));
        let ([x, y, z], zero) = ((Basis::IDENTITY * LENGTH).to_cols(), Vector3::ZERO);
        self.add([x, y, z, zero, zero, zero].into(), Transform3D::IDENTITY);
        let moved = self.geometry.get("vertices").try_to::<PackedFloat32Array>();
        before.iter().for_each(|(name, value)| self.geometry.set(*name, value));

        let points = moved.ok()?.as_slice().as_chunks::<3>().0.last_chunk::<6>().copied()?;
        let [x, y, z, origin, ..] = points.map(Vector3::from_array);
        let [x, y, z] = [x, y, z].map(|end| (end - origin) / LENGTH);
        let to_root = Transform3D::from_cols(x, y, z, origin);
        to_root.basis.determinant().is_normal().then(|| to_root.affine_inverse())
    }
}
