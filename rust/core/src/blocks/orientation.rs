//! The 24 ways that a block can stand: one of six poses, and then the yaw of its state.
//!
//! The yaw comes last, so turning a paste or a structure changes only the state.

use glam::{Mat3, Vec3};

/// Which poses a type has, and how it is placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Upright, with its front to the one who places it.
    #[default]
    Upright,
    /// Its top and bottom lie along any axis.
    Axis,
    /// Its bottom rests on a floor, a wall or a ceiling.
    Face,
    /// Upright, with its back to a wall.
    Wall,
    /// All 24.
    Any,
}

impl Orientation {
    /// In the order of their numbers.
    pub const ALL: [Self; 5] = [Self::Upright, Self::Axis, Self::Face, Self::Wall, Self::Any];

    pub(crate) fn poses(self) -> &'static [Pose] {
        match self {
            Self::Upright | Self::Wall => &Pose::ALL[..1],
            Self::Axis => &Pose::ALL[..2],
            Self::Face => &Pose::ALL[..3],
            Self::Any => &Pose::ALL,
        }
    }

    /// The one of `poses` and the yaw that bring the top nearest to `top`, and then the front to `front`.
    pub(crate) fn nearest(self, poses: &[Pose], top: Vec3, front: Vec3) -> (Pose, u8) {
        let [top, front] = [top, front].map(Vec3::normalize_or_zero);
        let misfit = |&(pose, yaw): &(Pose, u8)| {
            let rotation = pose.rotation(yaw);
            match self {
                // Equal logs merge into one face, so those along one axis all get the same yaw.
                Self::Axis => -rotation.y_axis.dot(top).abs(),
                _ => rotation.z_axis.dot(front) - 4.0 * rotation.y_axis.dot(top),
            }
        };
        let all = poses.iter().flat_map(|&pose| (0..4).map(move |yaw| (pose, yaw)));
        all.reduce(|best, next| if misfit(&next) < misfit(&best) { next } else { best })
            .unwrap_or_default()
    }
}

/// How a block is tilted before its state turns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pose {
    #[default]
    Upright,
    /// Its top points to -z, and its front up.
    Sideways,
    UpsideDown,
    /// Its top points to -z, and its front down.
    FaceDown,
    /// It lies on that side.
    Left,
    Right,
}

impl Pose {
    /// The name of the property that holds it.
    pub const PROPERTY: &str = "pose";
    pub const ALL: [Self; 6] =
        [Self::Upright, Self::Sideways, Self::UpsideDown, Self::FaceDown, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["upright", "sideways", "upside_down", "face_down", "left", "right"][self as usize]
    }

    /// About the middle of the cell. Every element is exactly -1, 0 or 1.
    pub fn rotation(self, yaw: u8) -> Mat3 {
        let [x, y, z] = Vec3::AXES;
        let tilt = match self {
            Self::Upright => Mat3::IDENTITY,
            Self::Sideways => Mat3::from_cols(-x, -z, -y),
            Self::UpsideDown => Mat3::from_cols(-x, -y, z),
            Self::FaceDown => Mat3::from_cols(x, -z, y),
            Self::Left => Mat3::from_cols(y, -x, z),
            Self::Right => Mat3::from_cols(-y, x, z),
        };
        (0..yaw % 4).fold(tilt, |rotation, _| Mat3::from_cols(-z, y, x) * rotation)
    }
}
