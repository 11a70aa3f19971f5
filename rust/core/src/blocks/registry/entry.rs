//! All that is worked out once for one id.

use std::sync::{Arc, OnceLock};

use glam::Mat3;

use super::{Family, flag};
use crate::base::coords::Face;
use crate::base::error::{Error, Result};
use crate::blocks::appearance::{Appearance, Appearances};
use crate::blocks::behaviour::{FLOW_PROPERTY, Matter, Role};
use crate::blocks::block_type::{BlockType, Transparency};
use crate::blocks::form::{Body, Form};
use crate::blocks::orientation::Pose;
use crate::blocks::properties::Properties;

/// What a block does to light, in levels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LightTraits {
    pub absorption: u8,
    /// Of plain block light.
    pub emission: u8,
    /// Of red, green and blue light.
    pub colors: [u8; 3],
}

/// The work that some blocks ask for, which a world without them is spared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Needs {
    /// How many cells below a place may hold a block that reaches up into it.
    pub rise: u8,
    /// Whether a block's shape depends on its neighbours.
    pub connections: bool,
    /// Whether a block is climbed, or costs more to walk on.
    pub path_rules: bool,
    /// Whether a block's surface slopes toward the cells at its corners.
    pub slopes: bool,
}

impl Needs {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            rise: self.rise.max(other.rise),
            connections: self.connections | other.connections,
            path_rules: self.path_rules | other.path_rules,
            slopes: self.slopes | other.slopes,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub block_type: BlockType,
    /// The name with the values of its properties.
    pub saved_name: String,
    pub type_id: u16,
    pub properties: Arc<Properties>,
    pub combination: usize,
    /// The id of its type's combination 1. The others follow.
    pub first_other: usize,
    pub flags: u8,
    pub light: LightTraits,
    pub needs: Needs,
    pub role: Role,
    /// Cubes for which this is the same have no face between them.
    pub blends_as: (u16, bool, Transparency),
    /// Whether it is a plant whose cell is full of the liquid around it.
    pub is_sunken: bool,
    /// The appearances, by yaw and face.
    pub faces: [[u16; 6]; 4],
    /// Those of a model's parts, and last the front's.
    pub parts: Vec<u16>,
    /// By the low three bits of the state. Most blocks of a set are never in a given world.
    bodies: OnceLock<Arc<[Body; 8]>>,
}

impl Entry {
    /// One for each combination. The ids are the type's, and the first of the other combinations'.
    pub fn of_family(
        Family { properties, members }: Family,
        [type_id, first_other]: [usize; 2],
        appearances: &mut Appearances,
    ) -> Result<Vec<Self>> {
        let count = properties.count();
        Error::check_range("the number of a type's descriptions", members.len(), count..=count)?;
        let properties = Arc::new(properties);
        let entries = members.into_iter().enumerate().map(|(combination, block_type)| {
            Error::check_name("a block's name", &block_type.name)?;
            let saved_name = properties.spell(&block_type.name, combination).to_string();
            let pose = tilt(&block_type, &properties, combination);
            check(&block_type, &saved_name, pose)
                .map_err(|error| error.within(format_args!("block {:?}", block_type.name)))?;
            let liquid = properties.find(FLOW_PROPERTY).map(|stages| {
                let source = stages.with_index(combination, 0);
                (id_of(source, [type_id, first_other]), stages.index_in(combination) as u8)
            });
            let mut role = Role::new(&block_type, liquid);
            if type_id == 0 {
                role.matter = Matter::Air;
            }
            let flags = flags(&block_type, role);
            Ok(Self {
                saved_name,
                type_id: type_id as u16,
                properties: properties.clone(),
                combination,
                first_other,
                flags,
                light: light_traits(&block_type, flags),
                needs: needs(&block_type, pose, role),
                role,
                blends_as: (type_id as u16, block_type.form == Form::Cube, block_type.transparency),
                is_sunken: block_type.liquid && block_type.form == Form::Cross,
                faces: faces(&block_type, pose, appearances)?,
                parts: parts(&block_type, appearances)?,
                bodies: OnceLock::new(),
                block_type,
            })
        });
        entries.collect()
    }

    pub fn renamed(&self, saved_name: &str) -> Self {
        Self { saved_name: saved_name.into(), ..self.clone() }
    }

    /// The id of another combination of its type.
    pub fn id_of(&self, combination: usize) -> u16 {
        id_of(combination, [self.type_id.into(), self.first_other])
    }

    /// The same while it falls, given its own id. Rays still meet it.
    pub fn airborne(&self, id: u16) -> Self {
        Self {
            flags: self.flags & 1 << flag::WHOLE,
            light: LightTraits::default(),
            role: Role { is_airborne: true, twin: id, ..self.role },
            ..self.clone()
        }
    }

    /// The pose that its shape is brought into.
    pub fn tilt(&self) -> Pose {
        tilt(&self.block_type, &self.properties, self.combination)
    }

    #[inline]
    pub fn body(&self, state: u8) -> &Body {
        let make = || {
            Arc::new(std::array::from_fn(|state| {
                Body::new(&self.block_type, self.tilt(), state as u8)
            }))
        };
        &self.bodies.get_or_init(make)[usize::from(state & 7)]
    }
}

fn id_of(combination: usize, [type_id, first_other]: [usize; 2]) -> u16 {
    (if combination == 0 { type_id } else { first_other + combination - 1 }) as u16
}

fn tilt(block_type: &BlockType, properties: &Properties, combination: usize) -> Pose {
    if block_type.traits.is_modelled_in_pose {
        Pose::Upright
    } else {
        properties.pose_in(combination)
    }
}

fn check(block_type: &BlockType, saved_name: &str, pose: Pose) -> Result<()> {
    Error::check_name("the name with the properties' values", saved_name)?;
    Error::check_range("a block's light_emission", block_type.light_emission, 0..=15)?;
    Error::check_range("a block's light_absorption", block_type.light_absorption, 0..=15)?;
    let collision = &block_type.traits.collision;
    let (top, has_arm) = match &block_type.form {
        Form::Boxes(boxes) => (boxes.top().max(collision.top()), boxes.has_arm()),
        _ => (collision.top(), false),
    };
    if collision.has_arm() && !has_arm {
        return Err(Error::invalid(
            "the list of collision arms",
            "set",
            "empty for a block with no arms",
        ));
    }
    if top > 1.0 && pose != Pose::Upright {
        return Err(Error::invalid(
            "the height of a box",
            top,
            "at most 1 in a block that can be tilted",
        ));
    }
    Ok(())
}

fn flags(block_type: &BlockType, role: Role) -> u8 {
    let is_flow = role.matter == Matter::Flow;
    let is_opaque = block_type.transparency == Transparency::Opaque && !is_flow;
    let is_cube = block_type.form == Form::Cube && !is_flow;
    let is_whole = is_cube && block_type.traits.collision.is_empty();
    let stops_light = is_opaque
        && matches!(block_type.form, Form::Cube | Form::Slab | Form::Stairs)
        || block_type.light_absorption == 15;
    let is_detailed =
        !is_cube || block_type.material.is_some_and(|material| material.needs_details);
    1 << flag::DRAWN
        | u8::from(is_opaque && is_cube) << flag::OPAQUE
        | u8::from(block_type.solid && is_whole) << flag::SOLID
        | u8::from(block_type.solid) << flag::COLLIDES
        | u8::from(is_detailed) << flag::DETAILED
        | u8::from(stops_light) << flag::STOPS_LIGHT
        | u8::from(block_type.liquid) << flag::LIQUID
        | u8::from(is_whole) << flag::WHOLE
}

fn light_traits(block_type: &BlockType, flags: u8) -> LightTraits {
    let is_air = block_type.name == super::AIR_NAME;
    let stops_light = flags >> flag::STOPS_LIGHT & 1 != 0 && !is_air;
    LightTraits {
        absorption: if stops_light { 15 } else { block_type.light_absorption },
        emission: if block_type.traits.light_color.is_some() {
            0
        } else {
            block_type.light_emission
        },
        colors: block_type.colored_emission(),
    }
}

fn needs(block_type: &BlockType, pose: Pose, role: Role) -> Needs {
    Needs {
        rise: Body::rise(block_type, pose),
        connections: matches!(&block_type.form, Form::Boxes(boxes) if boxes.has_arm()),
        path_rules: block_type.traits.is_climbable || block_type.traits.extra_cost > 0.0,
        slopes: role.matter == Matter::Flow,
    }
}

fn faces(
    block_type: &BlockType,
    pose: Pose,
    appearances: &mut Appearances,
) -> Result<[[u16; 6]; 4]> {
    let mut faces = [[0; 6]; 4];
    for (yaw, turned) in (0..).zip(&mut faces) {
        let rotation = pose.rotation(yaw);
        for face in Face::ALL {
            let appearance = Appearance::of_rotated(block_type, face, rotation);
            turned[face as usize] = appearances.number(appearance, block_type)?;
        }
    }
    Ok(faces)
}

fn parts(block_type: &BlockType, appearances: &mut Appearances) -> Result<Vec<u16>> {
    let front = Appearance::of_rotated(block_type, Face::NegZ, Mat3::IDENTITY);
    let own = block_type.traits.model_textures.iter().map(|&layer| Appearance { layer, ..front });
    own.chain([front]).map(|appearance| appearances.number(appearance, block_type)).collect()
}
