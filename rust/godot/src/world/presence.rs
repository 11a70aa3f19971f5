//! The node's ties to the scene that it is in: its place, its observers and its camera.

use std::sync::Arc;

use godot::prelude::*;
use voxel_core::Observer;
use voxel_core::backend::{HostedWorld, PeerId};
use voxel_core::glam::{DAffine3, DVec3};

use super::handle::{Handle, Host};
use super::monitors::Monitors;
use crate::convert::{to_affine, to_dvec};
use crate::editor;
use crate::look::Surroundings;
use crate::survey::{Moment, Survey, Surveyor};

pub const UNEVEN_SCALE: &str = "The node is scaled unevenly, so its blocks are not cubes and bodies may \
    catch on them. Give it the same scale on every axis, or use cell_size.";

pub struct Presence {
    pub monitors: Monitors,
    /// From global space to cells.
    pub to_cells: DAffine3,
    /// In cells, as the core was last given them.
    pub observers: Vec<Observer>,
    /// Whether the tree shows collision shapes.
    pub shows_shapes: bool,
    /// How many frames in a row have had no work.
    pub idle_frames: u32,
    eyes: Vec<DVec3>,
    surveyor: Surveyor,
    /// The grid that the stage was last placed on.
    grid: Option<Transform3D>,
    /// The survey's version, whether caves were culled, the view distance and this side's peer, when the core
    /// was last told.
    followed: Option<(u64, bool, i32, Option<PeerId>)>,
}

impl Presence {
    /// Nothing unless the node has a viewport.
    pub fn new(handle: &Arc<Handle>) -> Option<Self> {
        let (surveyor, mut monitors) =
            (Surveyor::new(handle.node.get_viewport()?), Monitors::default());
        if !editor::is_in_editor() {
            monitors.add(handle);
        }
        Some(Self {
            monitors,
            to_cells: DAffine3::IDENTITY,
            observers: Vec::new(),
            shows_shapes: false,
            eyes: Vec::new(),
            surveyor,
            grid: None,
            followed: None,
            idle_frames: 0,
        })
    }

    /// The version of the survey that the core was last told of.
    pub fn followed_version(&self) -> Option<u64> {
        self.followed.map(|(version, ..)| version)
    }
}

pub fn is_uneven(grid: Transform3D) -> bool {
    let [x, y, z] = grid.basis.to_cols().map(Vector3::length);
    x.max(y).max(z) > x.min(y).min(z) * 1.001
}

impl Handle {
    /// Brings the stage and the observers up to date with the scene. Tells whether there is one to stream in.
    pub fn follow_scene(&self, moment: Moment, world: &mut HostedWorld, host: &mut Host) -> bool {
        let grid = self.grid(host);
        let Host { presence: Some(presence), stage, properties, .. } = host else { return false };
        if presence.grid != Some(grid) {
            let to_cells = to_affine(grid).inverse();
            if !to_cells.is_finite() || !grid.basis.determinant().is_normal() {
                stage.meshes.set_visible(false);
                return false;
            }
            let was_uneven = presence.grid.replace(grid).is_some_and(is_uneven);
            if is_uneven(grid) && !was_uneven && !editor::is_in_editor() {
                godot_warn!("VoxelWorld {}: {UNEVEN_SCALE}", self.node.get_name());
            }
            stage.place(self.node.get_world_3d().as_ref(), grid);
            (presence.to_cells, presence.followed) = (to_cells, None);
        }
        if moment != Moment::PhysicsStep {
            stage.meshes.set_visible(self.node.is_visible_in_tree());
            stage.meshes.set_rendering(properties.rendering);
            stage.meshes.materials.set_registry(world.shared_registry());
            stage.meshes.set_slice(properties.slice());
            world.set_slice(properties.slice());
        }
        // Shaders get a head start on the first mesh. Godot can deadlock if it compiles both at once.
        if world.settings().view_distance > 0 {
            stage.meshes.materials.prepare_for(&world.settings());
        }

        let Presence { surveyor, followed, observers, eyes, to_cells, shows_shapes, .. } = presence;
        surveyor.read(moment, |survey| {
            if matches!(moment, Moment::Frame | Moment::Drawing) {
                let Survey { has_environment, is_sun_added_in_srgb, .. } = *survey;
                *shows_shapes = survey.shows_shapes;
                let daylight = properties.daylight;
                stage.meshes.set_surroundings(Surroundings {
                    daylight,
                    has_environment,
                    is_sun_added_in_srgb,
                });
            }
            let view_distance = world.settings().view_distance;
            // A slice opens every cave that it crosses.
            let culls_caves = properties.cave_culling && properties.slice().is_none();
            let now = (survey.version, culls_caves, view_distance, world.own_peer());
            if followed.replace(now) == Some(now) {
                return;
            }
            let all = survey.viewpoints.iter().map(|viewpoint| {
                let position = to_cells.transform_point3(to_dvec(viewpoint.position));
                let mut observer =
                    Observer::new(position, to_cells.transform_vector3(to_dvec(viewpoint.facing)));
                [observer.view_distance, observer.collision_distance] = viewpoint.distances;
                (viewpoint.owner, observer)
            });
            world.choose_observers(all, observers);
            let in_cells = |point| to_cells.transform_point3(to_dvec(point));
            eyes.clear();
            eyes.extend(survey.cameras.iter().map(|camera| in_cells(camera.eye)));
            world.set_cameras(eyes);
            eyes.clear();
            if culls_caves && survey.may_hide_caves {
                let cameras = survey.cameras.iter().filter(|camera| camera.sees_from_a_point);
                let viewers = observers
                    .iter()
                    .filter(|observer| observer.view_distance.unwrap_or(view_distance) > 0);
                eyes.extend(cameras.map(|camera| in_cells(camera.eye)));
                eyes.extend(viewers.map(|observer| observer.position));
            }
            world.set_eyes(eyes);
            world.set_observers(observers);
        });
        true
    }
}
