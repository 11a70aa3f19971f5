//! Reads a block and its variants for the core.

use std::ops::Range;

use godot::builtin::AnyArray;
use godot::classes::{Image, Material, Mesh, Texture2D};
use godot::meta::Element;
use godot::prelude::*;
use voxel_core::backend::{
    Behaviour, Boxes, Family, Flow, Orientation, Properties, Support, Traits, Value,
};
use voxel_core::glam::Vec3;
use voxel_core::{BlockType, Error, Form, Result, Transparency};

use super::{VoxelBlock, VoxelBlockVariant};
use crate::look::{BlockAssets, Figure, HorizonTint, TextureLayers};
use crate::values::to_lists;

/// The value of a field of the block, or of the last variant that sets it.
macro_rules! field {
    ($member:ident.$name:ident) => {
        $member.value(stringify!($name), &$member.block.$name)?
    };
}

/// The same for an array.
macro_rules! list {
    ($member:ident.$name:ident) => {
        $member.list(stringify!($name), $member.block.$name.as_array())?
    };
}

/// A block with one combination of its properties' values.
struct Member<'a> {
    block: &'a VoxelBlock,
    /// Those that apply, each with its place in the block's list.
    variants: Vec<&'a (usize, Gd<VoxelBlockVariant>)>,
}

impl VoxelBlock {
    pub fn to_family(&self, name: &str, assets: &mut BlockAssets) -> Result<Family> {
        let described = self.with_members(
            |properties| Ok(0..properties.count()),
            |member| member.describe(name, assets),
        );
        described.map(|(properties, members)| Family { properties, members })
    }

    /// The names in its reactions: each block that it may touch, and what it then turns into.
    pub fn reaction_names(&self) -> Result<Vec<(String, String)>> {
        let name = |value: Variant| match value.get_type() {
            VariantType::STRING | VariantType::STRING_NAME => Ok(value.to_string()),
            _ => Err(Error::invalid("an entry of flow_reactions", value, "the name of a block")),
        };
        self.flow_reactions
            .iter_shared()
            .map(|(touched, result)| Ok((name(touched)?, name(result)?)))
            .collect()
    }

    fn flow(&self) -> Result<Option<Flow>> {
        let mut flow = Flow::new(self.flow_reach, self.flow_speed)?;
        (flow.makes_sources, flow.reactions) = (self.flow_makes_sources, self.reaction_names()?);
        Ok((self.flow_reach > 0).then_some(flow))
    }

    pub(super) fn draw_icon(
        &self,
        size: i32,
        values: &[(String, Value)],
    ) -> Result<Option<Gd<Image>>> {
        let only = |properties: &Properties| properties.combination(values).map(|own| own..own + 1);
        Ok(self.with_members(only, |member| member.draw_icon(size))?.1.remove(0))
    }

    /// The properties, and what `read` gives for the combinations that `choose` gives.
    fn with_members<T>(
        &self,
        choose: impl Fn(&Properties) -> Result<Range<usize>>,
        mut read: impl FnMut(Member) -> Result<T>,
    ) -> Result<(Properties, Vec<T>)> {
        let mut read_all = || {
            let orientation = Error::check_range("orientation", self.orientation, 0..=4)?;
            let properties = Properties::new(
                to_lists(&self.properties)?,
                Orientation::ALL[orientation as usize],
            )?;
            let numbered = self.variants.as_array().iter_shared().enumerate();
            let variants: Vec<_> =
                numbered.filter_map(|(index, variant)| Some((index, variant?))).collect();
            let matches = variants.iter().map(|(index, variant)| {
                let matches =
                    to_lists(&variant.bind().condition).and_then(|own| properties.matching(&own));
                matches.map_err(|error| error.within(format_args!("variant {index}")))
            });
            let matches = matches.collect::<Result<Vec<_>>>()?;
            let mut results: Vec<T> = Vec::new();
            for combination in choose(&properties)? {
                let applying =
                    variants.iter().zip(&matches).filter(|(_, matches)| matches[combination]);
                results.push(read(Member {
                    block: self,
                    variants: applying.map(|own| own.0).collect(),
                })?);
            }
            Ok((properties, results))
        };
        read_all().map_err(|error: Error| error.within(format_args!("block \"{}\"", self.name)))
    }
}

impl Member<'_> {
    fn describe(self, name: &str, assets: &mut BlockAssets) -> Result<BlockType> {
        let (mut block_type, tint) = (BlockType::new(name), field!(self.tint));
        let plain =
            if tint == Color::WHITE { TextureLayers::PLACEHOLDER } else { TextureLayers::WHITE };
        for (layer, texture) in block_type.textures.iter_mut().zip(self.face_textures()?) {
            *layer = texture.map_or(Ok(plain), |texture| assets.layers.add(&texture, name))?;
        }
        let transparency = Error::check_range("transparency", field!(self.transparency), 0..=2)?;
        block_type.transparency = Transparency::ALL[transparency as usize];
        block_type.tint = to_bytes(tint);
        block_type.form = self.form(assets)?;
        let material: Option<Gd<Material>> = field!(self.material);
        block_type.material =
            material.as_ref().map(|material| assets.add_material(material)).transpose()?;
        let parameter = field!(self.horizon_tint_parameter);
        // A dedicated server's export strips the material of its parameters.
        let is_stripped = material.as_ref().is_some_and(|own| own.is_class("PlaceholderMaterial"));
        if !parameter.is_empty() && !is_stripped {
            let material = material.as_ref().zip(block_type.material.map(|own| own.index));
            assets.horizon_tints.push(HorizonTint::new(name.into(), material, &parameter)?);
        }
        block_type.light_emission =
            Error::check_range("light_emission", field!(self.light_emission), 0..=15)? as u8;
        block_type.light_absorption =
            Error::check_range("light_absorption", field!(self.light_absorption), 0..=15)? as u8;
        block_type.solid = field!(self.collision);
        block_type.liquid = field!(self.liquid);
        block_type.ray_layers = field!(self.ray_layers) as u32;
        block_type.traits = self.traits(&block_type, assets)?;
        Ok(block_type)
    }

    fn traits(&self, block_type: &BlockType, assets: &mut BlockAssets) -> Result<Traits> {
        let mesh_textures = list!(self.mesh_textures).into_iter().map(|texture| {
            texture.map_or(Ok(block_type.textures[4]), |texture| {
                assets.layers.add(&texture, &block_type.name)
            })
        });
        let model_textures = mesh_textures.collect::<Result<Vec<_>>>()?;
        let walk_cost = Error::check_range("walk_cost", field!(self.walk_cost), 1.0..=1000.0)?;
        let light_color = to_bytes(field!(self.light_color));
        Ok(Traits {
            light_color: (light_color != to_bytes(VoxelBlock::PLAIN_LIGHT)).then_some(light_color),
            collision: to_boxes(&list!(self.collision_boxes), &list!(self.collision_arms))
                .map_err(|error| error.within("its collision"))?,
            connects_to: field!(self.connects_to)
                .as_slice()
                .iter()
                .map(GString::to_string)
                .collect(),
            is_modelled_in_pose: self.variants.iter().any(|(_, variant)| {
                let variant = variant.bind();
                variant.condition.contains_key("pose")
                    && ["shape", "mesh", "boxes"]
                        .iter()
                        .any(|&field| variant.value_of(&field.into()).is_some())
            }),
            has_variations: block_type
                .textures
                .iter()
                .chain(&model_textures)
                .any(|&layer| assets.layers.varies(layer)),
            model_textures,
            biome_tints: self.biome_tints()?,
            is_climbable: field!(self.climbable),
            extra_cost: if field!(self.walkable) { walk_cost as f32 - 1.0 } else { f32::INFINITY },
            behaviour: Behaviour {
                falls: field!(self.falls),
                has_random_ticks: field!(self.random_ticks),
                is_fragile: field!(self.washes_away),
                support: Support::ALL[Error::check_range(
                    "supported_by",
                    field!(self.supported_by),
                    0..=2,
                )? as usize],
                flow: self.block.flow()?,
            },
        })
    }

    fn biome_tints(&self) -> Result<Vec<(String, [u8; 3])>> {
        let biome_tints = field!(self.biome_tints);
        let biome_tints = biome_tints.iter_shared().map(|(biome, tint)| match tint.try_to() {
            Ok(color) => Ok((biome.to_string(), to_bytes(color))),
            Err(_) => Err(Error::invalid("a value of biome_tints", tint, "a Color")),
        });
        biome_tints.collect()
    }

    fn form(&self, assets: &mut BlockAssets) -> Result<Form> {
        Ok(match Error::check_range("shape", field!(self.shape), 0..=VoxelBlock::SHAPE_BOXES)? {
            VoxelBlock::SHAPE_CUBE => Form::Cube,
            VoxelBlock::SHAPE_SLAB => Form::Slab,
            VoxelBlock::SHAPE_STAIRS => Form::Stairs,
            VoxelBlock::SHAPE_CROSS => Form::Cross,
            VoxelBlock::SHAPE_MESH => {
                let mesh: Option<Gd<Mesh>> = field!(self.mesh);
                let mesh =
                    mesh.ok_or_else(|| Error::invalid("mesh", "null", "set for this shape"))?;
                Form::Model(assets.add_model(&mesh)?)
            }
            _ => match list!(self.boxes) {
                boxes if boxes.is_empty() => {
                    return Err(Error::invalid("boxes", "empty", "set for this shape"));
                }
                boxes => Form::Boxes(to_boxes(&boxes, &list!(self.arms))?.into()),
            },
        })
    }

    fn draw_icon(self, size: i32) -> Result<Option<Gd<Image>>> {
        let [_, right, _, top, front, _] = self.face_textures()?;
        let figure = match field!(self.shape) {
            VoxelBlock::SHAPE_CUBE => Figure::cube(),
            VoxelBlock::SHAPE_SLAB => Figure::slab(),
            VoxelBlock::SHAPE_STAIRS => Figure::stairs(),
            VoxelBlock::SHAPE_BOXES => {
                Figure::of_boxes(&corners(&list!(self.boxes)), &corners(&list!(self.arms)))
            }
            _ => Figure::default(),
        };
        let [red, green, blue] =
            Traits { biome_tints: self.biome_tints()?, ..Traits::default() }.mean_biome_tint();
        let tints = [field!(self.tint), Color::from_rgba8(red, green, blue, 255)];
        Ok(figure.draw([right.as_ref(), top.as_ref(), front.as_ref()], tints, size))
    }

    /// Toward -x, +x, -y, +y, -z and +z.
    fn face_textures(&self) -> Result<[Option<Gd<Texture2D>>; 6]> {
        let own = [
            field!(self.left_texture),
            field!(self.right_texture),
            field!(self.bottom_texture),
            field!(self.top_texture),
            field!(self.front_texture),
            field!(self.back_texture),
        ];
        let all = field!(self.texture);
        Ok(own.map(|texture| texture.or_else(|| all.clone())))
    }

    fn value<T: FromGodot + Clone>(&self, name: &'static str, own: &T) -> Result<T> {
        self.changed(name, |value| value.try_to_relaxed().ok()).unwrap_or_else(|| Ok(own.clone()))
    }

    fn list<T: Element + FromGodot>(&self, name: &'static str, own: &Array<T>) -> Result<Vec<T>> {
        let convert = |value: &Variant| {
            value
                .try_to::<AnyArray>()
                .ok()?
                .iter_shared()
                .map(|entry| entry.try_to().ok())
                .collect()
        };
        self.changed(name, convert).unwrap_or_else(|| Ok(own.iter_shared().collect()))
    }

    fn changed<T>(
        &self,
        name: &'static str,
        convert: impl Fn(&Variant) -> Option<T>,
    ) -> Option<Result<T>> {
        self.variants.iter().rev().find_map(|(index, variant)| {
            let value = variant.bind().value_of(&name.into())?.clone();
            Some(convert(&value).ok_or_else(|| {
                let error = Error::invalid(name, value, "of the type that it has in a VoxelBlock");
                error.within(format_args!("variant {index}"))
            }))
        })
    }
}

fn to_bytes(color: Color) -> [u8; 3] {
    [color.r8(), color.g8(), color.b8()]
}

fn corners(boxes: &[Aabb]) -> Vec<[Vec3; 2]> {
    boxes
        .iter()
        .map(|own| [own.position, own.end()].map(|corner| corner.to_array().into()))
        .collect()
}

fn to_boxes(fixed: &[Aabb], arm: &[Aabb]) -> Result<Boxes> {
    Boxes::new(&corners(fixed), &corners(arm))
}
