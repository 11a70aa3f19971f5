//! What worlds need to know of the scene around them: its observers, its cameras and its lighting.
//!
//! Asking Godot for these costs more than all else that an idle world does, so the worlds of one
//! viewport take turns to ask, and share the answer.

use std::sync::{Arc, Weak};

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{Camera3D, Viewport, World3D};
use godot::prelude::*;
use parking_lot::Mutex;
use voxel_core::backend::Owner;

use crate::editor;
use crate::look::Suns;
use crate::observer::{GROUP, Outlook, VoxelObserver};

/// Godot keeps every viewport of the tree in this group.
const VIEWPORT_GROUP: &str = "_viewports";

/// The survey of each viewport that has a world in it.
static SURVEYS: Mutex<Vec<(InstanceId, Weak<Mutex<Survey>>)>> = Mutex::new(Vec::new());

/// The point in a frame at which a world asks.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    PhysicsStep,
    Frame,
    Drawing,
    /// A script has called, and may have moved anything just before.
    Call,
}

/// An observer in global space.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewpoint {
    pub position: Vector3,
    pub facing: Vector3,
    /// Its own view and collision distances.
    pub distances: [Option<i32>; 2],
    pub owner: Owner,
}

impl Viewpoint {
    fn of(node: &Node3D, outlook: Option<&Outlook>) -> Self {
        let Transform3D { origin: position, basis } = node.get_global_transform();
        let (distances, peer) =
            outlook.map(|own| (own.distances(), own.peer())).unwrap_or_default();
        let owner = if peer == 0 { Owner::Local } else { Owner::Peer(peer) };
        Self { position, facing: -basis.col_c(), distances, owner }
    }
}

/// A camera that shows the worlds.
#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    /// In global space. For an orthogonal camera, it lies far behind.
    pub eye: Vector3,
    pub sees_from_a_point: bool,
}

impl Camera {
    const FAR_BEHIND: f32 = 1e5;

    fn of(camera: &Camera3D) -> Self {
        let (transform, projection) = (camera.get_camera_transform(), camera.get_projection());
        let behind = if projection == ProjectionType::ORTHOGONAL { Self::FAR_BEHIND } else { 0.0 };
        Self {
            eye: transform.origin + transform.basis.col_c() * behind,
            sees_from_a_point: projection == ProjectionType::PERSPECTIVE,
        }
    }
}

pub struct Survey {
    /// The observers, or the editor's cameras, and then the viewport's camera if it may be needed.
    pub viewpoints: Vec<Viewpoint>,
    /// Those of every viewport that shows this 3D world, or the editor's.
    pub cameras: Vec<Camera>,
    /// Whether a camera sees from one point, and the viewport's own is not of another kind.
    pub may_hide_caves: bool,
    /// It rises whenever anything public here changes.
    pub version: u64,
    pub has_environment: bool,
    pub is_sun_added_in_srgb: bool,
    /// Whether the tree shows collision shapes.
    pub shows_shapes: bool,

    viewport: Gd<Viewport>,
    group: StringName,
    /// The members of the group. Asking the tree for them would allocate in every frame.
    observers: Vec<(Gd<Node3D>, Option<Arc<Outlook>>)>,
    viewport_group: StringName,
    viewports: Vec<Gd<Viewport>>,
    suns: Option<Suns>,
    /// When it was last taken, and how many times it has been.
    taken_at: Moment,
    round: u64,
}

// SAFETY: only worlds that are in the tree use a survey, and Godot keeps those to the threads that may
// touch their nodes.
unsafe impl Send for Survey {}

/// One world's use of a survey.
pub struct Surveyor {
    survey: Arc<Mutex<Survey>>,
    last_round: Option<u64>,
}

impl Surveyor {
    pub fn new(viewport: Gd<Viewport>) -> Self {
        let (mut surveys, id) = (SURVEYS.lock(), viewport.instance_id());
        surveys.retain(|(_, survey)| survey.strong_count() > 0);
        let known = surveys.iter().find(|known| known.0 == id).and_then(|known| known.1.upgrade());
        let survey = known.unwrap_or_else(|| {
            let survey = Arc::new(Mutex::new(Survey::new(viewport)));
            surveys.push((id, Arc::downgrade(&survey)));
            survey
        });
        Self { survey, last_round: None }
    }

    /// Reads the survey. It is taken anew unless another world has just had it taken at this moment.
    pub fn read<T>(&mut self, moment: Moment, read: impl FnOnce(&Survey) -> T) -> T {
        let mut survey = self.survey.lock();
        let is_unread = self.last_round.is_some_and(|round| round != survey.round);
        if moment == Moment::Call || survey.taken_at != moment || !is_unread {
            survey.take(moment);
        }
        self.last_round = Some(survey.round);
        read(&survey)
    }
}

impl Survey {
    fn new(viewport: Gd<Viewport>) -> Self {
        Self {
            viewpoints: Vec::new(),
            cameras: Vec::new(),
            may_hide_caves: false,
            version: 0,
            has_environment: false,
            is_sun_added_in_srgb: false,
            shows_shapes: false,
            suns: Suns::watch(&viewport.get_tree()),
            viewport,
            group: GROUP.into(),
            observers: Vec::new(),
            viewport_group: VIEWPORT_GROUP.into(),
            viewports: Vec::new(),
            taken_at: Moment::Call,
            round: 0,
        }
    }

    fn take(&mut self, moment: Moment) {
        (self.taken_at, self.round) = (moment, self.round + 1);
        let space = self.viewport.find_world_3d();
        let camera = self.viewport.get_camera_3d().filter(|camera| camera.is_inside_tree());
        self.find_observers();
        self.find_viewports();

        let is_here = |node: &Node3D| node.is_inside_tree() && node.get_world_3d() == space;
        // The new ones go after the old, so that the two can be compared without allocating.
        let old = self.viewpoints.len();
        let observers = self.observers.iter().filter(|(node, _)| is_here(node));
        self.viewpoints
            .extend(observers.map(|(node, outlook)| Viewpoint::of(node, outlook.as_deref())));
        let is_in_editor = editor::is_in_editor();
        let editors =
            || is_in_editor.then(editor::cameras).into_iter().flatten().filter(|own| is_here(own));
        self.viewpoints.extend(editors().map(|camera| Viewpoint::of(&camera, None)));
        if self.viewpoints[old..].iter().all(|viewpoint| viewpoint.owner != Owner::Local) {
            let stand_in =
                |camera| Viewpoint { owner: Owner::StandIn, ..Viewpoint::of(camera, None) };
            self.viewpoints.extend(camera.as_ref().map(|camera| stand_in(camera.upcast_ref())));
        }
        let has_moved = drop_old(&mut self.viewpoints, old);

        let (old, could_hide) = (self.cameras.len(), self.may_hide_caves);
        let cameras = self.viewports.iter().filter_map(|viewport| viewport.get_camera_3d());
        let cameras = cameras.filter(|camera| is_here(camera)).chain(editors());
        self.cameras.extend(cameras.map(|camera| Camera::of(&camera)));
        let has_moved = drop_old(&mut self.cameras, old) | has_moved;
        // An orthogonal camera in another viewport is most likely a map, which needs no caves.
        self.may_hide_caves = !is_in_editor
            && self.cameras.iter().any(|camera| camera.sees_from_a_point)
            && camera
                .as_ref()
                .is_none_or(|own| own.get_projection() == ProjectionType::PERSPECTIVE);
        self.version += u64::from(has_moved || could_hide != self.may_hide_caves);

        if moment == Moment::Frame {
            let old = [self.shows_shapes, self.has_environment, self.is_sun_added_in_srgb];
            self.shows_shapes = self.viewport.get_tree().is_debugging_collisions_hint();
            let of_space = |space: &Gd<World3D>| {
                space.get_environment().or_else(|| space.get_fallback_environment())
            };
            self.has_environment =
                space.as_ref().and_then(of_space).or_else(|| camera?.get_environment()).is_some();
            self.is_sun_added_in_srgb =
                self.suns.as_mut().is_some_and(|suns| suns.any_casts_shadows_in(&space));
            self.version += u64::from(
                old != [self.shows_shapes, self.has_environment, self.is_sun_added_in_srgb],
            );
        }
    }

    fn find_observers(&mut self) {
        let known = self.observers.iter().map(|(node, _)| node);
        let Some(nodes) = changed_members(&self.viewport, &self.group, known) else { return };
        let nodes = nodes.iter_shared().filter_map(|node| node.try_cast::<Node3D>().ok());
        let with_outlooks = nodes.map(|node| {
            // In the editor, an observer is only a placeholder.
            let observer =
                node.clone().try_cast::<VoxelObserver>().ok().filter(|_| !editor::is_in_editor());
            (node, observer.map(|observer| observer.bind().outlook.clone()))
        });
        self.observers = with_outlooks.collect();
    }

    fn find_viewports(&mut self) {
        if !editor::is_in_editor()
            && let Some(nodes) =
                changed_members(&self.viewport, &self.viewport_group, self.viewports.iter())
        {
            self.viewports = nodes.iter_shared().filter_map(|node| node.try_cast().ok()).collect();
        }
    }
}

/// The members of a group, unless they are still the `known` ones.
fn changed_members<'a, T: Inherits<Node>>(
    viewport: &Viewport,
    group: &StringName,
    mut known: impl ExactSizeIterator<Item = &'a Gd<T>>,
) -> Option<Array<Gd<Node>>> {
    let tree = viewport.get_tree();
    let is_same = tree.get_node_count_in_group(group) as usize == known.len()
        && known.all(|node| node.is_instance_valid() && node.upcast_ref::<Node>().is_inside_tree());
    (!is_same).then(|| tree.get_nodes_in_group(group))
}

/// Removes the first `count` values, and tells whether those after them differ.
fn drop_old<T: PartialEq>(values: &mut Vec<T>, count: usize) -> bool {
    let has_changed = values[..count] != values[count..];
    values.drain(..count);
    has_changed
}
