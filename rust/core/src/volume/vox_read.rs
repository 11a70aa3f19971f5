//! Reads MagicaVoxel's `.vox`. Its z is up, so its (x, y, z) is our (x, z, -y).

use glam::{I64Vec3, IVec3, ivec3};
use rustc_hash::FxHashMap;

use super::Volume;
use super::level::MAX_LOADED_BLOCKS;
use super::vox_palette::{Palette, VoxNumbers};
use crate::base::coords::Cell;
use crate::base::cursor::{Cursor, Flaw};
use crate::blocks::block::Block;

/// A scene's nodes can refer to each other in circles, or many times over.
const MAX_VISITS: usize = 1 << 16;

type Attributes<'a> = Vec<(&'a [u8], &'a [u8])>;

struct Model<'a> {
    size: I64Vec3,
    voxels: &'a [[u8; 4]],
}

/// A turn or mirror, as rows, and then a shift.
#[derive(Clone, Copy)]
struct Transform([I64Vec3; 3], I64Vec3);

impl Transform {
    const IDENTITY: Self = Self(I64Vec3::AXES, I64Vec3::ZERO);

    fn turn(self, point: I64Vec3) -> I64Vec3 {
        self.0.map(|row| row.dot(point)).into()
    }

    fn around(self, inner: Self) -> Self {
        Self(
            self.0.map(|row| inner.0[0] * row.x + inner.0[1] * row.y + inner.0[2] * row.z),
            self.turn(inner.1) + self.1,
        )
    }

    /// Where a model's voxel goes, in our axes. A model turns about its middle, rounded down.
    fn place(self, model: &Model, voxel: I64Vec3) -> I64Vec3 {
        let at: I64Vec3 = (self.turn((voxel - model.size / 2) * 2 + 1) >> 1) + self.1;
        I64Vec3::new(at.x, at.z, -at.y)
    }
}

enum Node {
    Transform { child: u64, layer: u64, transform: Transform },
    Group(Vec<u64>),
    Shape(Option<u64>),
    Hidden,
}

#[derive(Default)]
struct Scene<'a> {
    models: Vec<Model<'a>>,
    /// Each with its place in the file.
    nodes: FxHashMap<u64, (usize, Node)>,
    hidden_layers: Vec<u64>,
    palette: Palette<'a>,
}

pub(super) fn volume(bytes: &[u8], frame: u32, numbers: VoxNumbers) -> Result<Volume, Flaw> {
    let mut file = Cursor::new(bytes);
    file.magic("VOX ")?;
    file.bytes(4, "the version")?;
    file.magic("MAIN")?;
    let (content, children) =
        (file.number::<4>("a chunk's size")?, file.number::<4>("a chunk's size")?);
    file.bytes(content, "the main chunk")?;
    let scene = read_scene(file.section(children, "the main chunk")?, frame, numbers)?;
    let placed = scene.placed(frame, file)?;

    let corners = placed.iter().flat_map(|(model, transform)| {
        [I64Vec3::ZERO, model.size - 1].map(|corner| transform.place(model, corner))
    });
    let (min, max) = corners
        .fold(None, |ends: Option<(I64Vec3, I64Vec3)>, at| {
            Some(ends.map_or((at, at), |(min, max)| (min.min(at), max.max(at))))
        })
        .unwrap_or((I64Vec3::ZERO, -I64Vec3::ONE));
    let voxels: usize = placed.iter().map(|(model, _)| model.voxels.len()).sum();
    file.require(
        voxels <= MAX_LOADED_BLOCKS,
        format_args!("the scene has {voxels} voxels, more than {MAX_LOADED_BLOCKS}"),
    )?;
    let mut volume = Volume::new((max - min + 1).min(I64Vec3::splat(i32::MAX.into())).as_ivec3())
        .map_err(|error| file.flaw(error))?;
    for (model, transform) in placed {
        for &[x, y, z, index] in model.voxels.iter().filter(|voxel| voxel[3] != 0) {
            let cell: IVec3 = (transform.place(model, ivec3(x.into(), y.into(), z.into()).into())
                - min)
                .as_ivec3();
            volume
                .set_block(Cell(cell), Block::new(scene.palette.type_number(index), 0))
                .map_err(|error| file.flaw(error))?;
        }
    }
    volume.colors = scene.palette.colors_by_type();
    Ok(volume)
}

fn read_scene(mut chunks: Cursor<'_>, frame: u32, numbers: VoxNumbers) -> Result<Scene<'_>, Flaw> {
    let (mut scene, mut size) = (Scene::default(), None);
    while !chunks.is_empty() {
        let (start, kind) = (chunks.offset(), chunks.bytes(4, "a chunk's id")?);
        let (length, children) =
            (chunks.number::<4>("a chunk's size")?, chunks.number::<4>("a chunk's size")?);
        let mut body = chunks.section(length, "a chunk")?;
        chunks.bytes(children, "a chunk's children")?;
        match kind {
            b"SIZE" => {
                let mut side =
                    || body.within::<4>("a model's size", 1..=256).map(|side| side as i64);
                size = Some(I64Vec3::new(side()?, side()?, side()?));
            }
            b"XYZI" => {
                let size = size.take().ok_or_else(|| body.flaw("voxels come without a size"))?;
                let count = body.number::<4>("the number of voxels")?;
                let voxels: &[[u8; 4]] = body.bytes(count * 4, "the list of voxels")?.as_chunks().0;
                let stray = voxels
                    .iter()
                    .find(|voxel| (0..3).any(|axis| i64::from(voxel[axis]) >= size[axis]));
                body.require(
                    stray.is_none(),
                    format_args!(
                        "the voxel {:?} is outside its model of {size}",
                        stray.unwrap_or(&[0; 4])
                    ),
                )?;
                scene.models.push(Model { size, voxels });
            }
            b"RGBA" => scene.palette.colors = Some(body.bytes(1024, "the palette")?.as_chunks().0),
            b"IMAP" if numbers == VoxNumbers::Shown => {
                scene.palette.reorder(body.bytes(length, "the palette's order")?)
            }
            b"nTRN" | b"nGRP" | b"nSHP" | b"LAYR" => {
                let id = body.number::<4>("a node's id")?;
                let is_hidden = find(&attributes(&mut body)?, "_hidden") == Some("1");
                match kind {
                    b"LAYR" => scene.hidden_layers.extend(is_hidden.then_some(id)),
                    _ => drop(scene.nodes.insert(
                        id,
                        (start, if is_hidden { Node::Hidden } else { node(kind, body, frame)? }),
                    )),
                }
            }
            _ => {}
        }
    }
    chunks.require(!scene.models.is_empty(), format_args!("the file has no model"))?;
    Ok(scene)
}

fn attributes<'a>(body: &mut Cursor<'a>) -> Result<Attributes<'a>, Flaw> {
    let count = body.number::<4>("the number of attributes")?;
    let mut text = || {
        body.number::<4>("an attribute's length")
            .and_then(|length| body.bytes(length, "an attribute"))
    };
    (0..count).map(|_| Ok((text()?, text()?))).collect()
}

fn find<'a>(attributes: &Attributes<'a>, key: &str) -> Option<&'a str> {
    attributes
        .iter()
        .find(|pair| pair.0 == key.as_bytes())
        .and_then(|pair| str::from_utf8(pair.1).ok())
}

/// The last key that is at or before `frame`, or else the first.
fn key_at<T>(keys: Vec<(T, Attributes<'_>)>, frame: u32) -> Option<(T, Attributes<'_>)> {
    keys.into_iter().min_by_key(|key| {
        let own = find(&key.1, "_f").and_then(|own| own.parse::<u32>().ok()).unwrap_or(0);
        (own > frame, own.abs_diff(frame))
    })
}

fn node(kind: &[u8], mut body: Cursor, frame: u32) -> Result<Node, Flaw> {
    let first = body.number::<4>("a node")?;
    if kind == b"nGRP" {
        return (0..first)
            .map(|_| body.number::<4>("a group's child"))
            .collect::<Result<_, _>>()
            .map(Node::Group);
    }
    if kind == b"nSHP" {
        let keys =
            (0..first).map(|_| Ok((body.number::<4>("a shape's model")?, attributes(&mut body)?)));
        return Ok(Node::Shape(key_at(keys.collect::<Result<_, _>>()?, frame).map(|key| key.0)));
    }
    body.bytes(4, "a node")?;
    let (layer, frames) = (body.number::<4>("a node")?, body.number::<4>("a node")?);
    let keys = (0..frames).map(|_| Ok(((), attributes(&mut body)?))).collect::<Result<_, _>>()?;
    let key = key_at(keys, frame).unwrap_or_default().1;
    let (turn, shift) = (find(&key, "_r").unwrap_or("4"), find(&key, "_t").unwrap_or("0 0 0"));
    let transform = parse_transform(turn, shift).ok_or_else(|| {
        body.flaw(format_args!("the rotation {turn:?} or the translation {shift:?} is invalid"))
    })?;
    Ok(Node::Transform { child: first, layer, transform })
}

/// A rotation is a byte: the first and second rows' axes in two bits each, then each row's sign.
fn parse_transform(turn: &str, shift: &str) -> Option<Transform> {
    let turn = usize::from(turn.trim().parse::<u8>().ok()?);
    let [first, second] = [turn & 3, turn >> 2 & 3];
    let axes = (first < 3 && second < 3 && first != second)
        .then(|| [first, second, 3 - first - second])?;
    let shift: Vec<i64> = shift
        .split_whitespace()
        .map(|along| along.parse::<i32>().ok().map(i64::from))
        .collect::<Option<_>>()?;
    let rows = [0, 1, 2]
        .map(|row| I64Vec3::AXES[axes[row]] * if turn >> (4 + row) & 1 == 1 { -1 } else { 1 });
    Some(Transform(rows, <[i64; 3]>::try_from(shift).ok()?.into()))
}

impl<'a> Scene<'a> {
    /// The models that show in `frame`, in the scene's order.
    fn placed(&self, frame: u32, file: Cursor) -> Result<Vec<(&Model<'a>, Transform)>, Flaw> {
        // Without a scene, the models are the frames.
        if self.nodes.is_empty() {
            let missing = || {
                file.flaw(format_args!(
                    "there is no frame {frame}; the last is {}",
                    self.models.len() - 1
                ))
            };
            return Ok(vec![(
                self.models.get(frame as usize).ok_or_else(missing)?,
                Transform::IDENTITY,
            )]);
        }
        let (mut placed, mut open, mut visits) =
            (Vec::new(), vec![(0, file.offset(), Transform::IDENTITY)], 0);
        while let Some((id, referrer, outer)) = open.pop() {
            let flaw = |cause| Flaw { offset: referrer, cause };
            let (offset, node) =
                self.nodes.get(&id).ok_or_else(|| flaw(format!("there is no node {id}")))?;
            match node {
                Node::Transform { layer, .. } if self.hidden_layers.contains(layer) => {}
                Node::Transform { child, transform, .. } => {
                    open.push((*child, *offset, outer.around(*transform)))
                }
                Node::Group(children) => {
                    open.extend(children.iter().rev().map(|&child| (child, *offset, outer)))
                }
                Node::Shape(Some(model)) => {
                    let missing =
                        || Flaw { offset: *offset, cause: format!("there is no model {model}") };
                    placed.push((self.models.get(*model as usize).ok_or_else(missing)?, outer));
                }
                Node::Shape(None) | Node::Hidden => {}
            }
            visits += 1;
            if visits + open.len() > MAX_VISITS {
                return Err(flaw(format!(
                    "the scene contains itself, or has more than {MAX_VISITS} nodes"
                )));
            }
        }
        Ok(placed)
    }
}
