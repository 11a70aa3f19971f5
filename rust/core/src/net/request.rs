//! A client's edits as messages.

use std::sync::Arc;

use glam::{IVec3, U16Vec3};
use rustc_hash::FxHashMap;

use super::link::encode;
use super::message::{self, FromClient, MAX_FROM_CLIENT, bad, malformed, read_runs, write_runs};
use super::{Fault, PeerId, quoted};
use crate::base::codec::{self, Reader};
use crate::base::coords::{Area, Cell, ChunkPos, turned_size};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_BLOCK_TYPES, MAX_COORDINATE, MAX_VOLUME_SIDE};
use crate::blocks::block::Block;
use crate::blocks::registry::{AIR_NAME, Registry};
use crate::terrain::{Edit, Shape, UNSET};
use crate::volume::{LEAVE_ALONE, Volume};

/// The most requests that may wait for an answer.
pub(super) const MAX_PENDING: usize = 1024;
/// The most chunks that one request may touch, and the most cells in a paste.
const MAX_CHUNKS: u64 = 4096;
const MAX_PASTED_CELLS: u64 = 1 << 18;

/// An edit that a client asks for, and that is within the server's fixed rules.
#[derive(Clone, Debug)]
pub struct Request {
    /// Who asks.
    pub peer: PeerId,
    /// What for, in the server's ids.
    pub edit: Edit,
    pub(super) number: u64,
    /// The number of the peer's stay in one world, which a later one never has.
    pub(super) stay: u64,
}

/// The cells that a client's edit can change, or why no client may make it.
pub fn extent_of(edit: &Edit) -> Result<Area> {
    let anywhere = Area::new(IVec3::splat(-2 * MAX_COORDINATE), IVec3::splat(2 * MAX_COORDINATE));
    let place = |cell: Cell| Cell(cell.0.clamp(anywhere.min, anywhere.max));
    let area = match *edit {
        Edit::Set(cell, _) | Edit::BlockData(cell, _) => Area::of_cell(place(cell)),
        Edit::ChunkData(chunk, _) => ChunkPos(place(Cell(chunk.0)).0).area(),
        Edit::Fill(shape, _) => shape.extent()?,
        Edit::Revert(area) => area,
        Edit::Paste { ref volume, origin, quarter_turns, .. } => {
            check_pasted_size(volume.size())?;
            Area::new(place(origin).0, place(origin).0 + turned_size(volume.size(), quarter_turns))
        }
        Edit::ChunkEdits(..) => return Err(whole_layer()),
    };
    let what = "the number of chunks that a client's edit touches";
    Error::check_range(what, area.in_chunks().volume(), 0..=MAX_CHUNKS).map(|_| area)
}

fn whole_layer() -> Error {
    Error::invalid("set_chunk_edits", "called on a client", "left to the server")
}

fn check_pasted_size(size: IVec3) -> Result<()> {
    let what = "the number of cells that a client pastes";
    Error::check_range(what, Area::new(IVec3::ZERO, size).volume(), 0..=MAX_PASTED_CELLS).map(drop)
}

/// The names that a client has told its server of, by their ids. Air has 0.
#[derive(Default)]
pub(super) struct SentNames(FxHashMap<String, u16>);

/// A request that has yet to be sent, with the names that must go before it.
pub(super) struct Encoded {
    names: Vec<String>,
    message: Vec<u8>,
}

impl SentNames {
    /// The edit has an [`extent_of`].
    pub fn encode(&self, edit: &Edit, registry: &Registry) -> Result<Encoded> {
        let mut names: Vec<String> = Vec::new();
        let mut id_of = |name: &str| match self.0.get(name) {
            _ if name == AIR_NAME => 0,
            Some(&id) => id,
            None => {
                let known = names.iter().position(|known| known == name);
                names.extend(known.is_none().then(|| name.into()));
                (self.0.len() + known.map_or(names.len(), |index| index + 1)) as u16
            }
        };
        let mut value_of = |block: Block| -> Result<u16> {
            registry.get(block.id().into())?;
            let id = id_of(registry.saved_name(block.id()));
            Ok(if id == 0 { 0 } else { Block::new(id, block.state()).0 })
        };
        let (runs, data);
        let message = match *edit {
            Edit::Set(cell, block) => FromClient::Set(cell.0.into(), value_of(block)?),
            Edit::Fill(Shape::Box(area), block) => {
                FromClient::FillBox(message::corners(area), value_of(block)?)
            }
            Edit::Fill(Shape::Sphere(center, radius), block) => {
                FromClient::FillSphere(center.0.into(), radius, value_of(block)?)
            }
            Edit::Paste { ref volume, origin, quarter_turns: turns, skip_air } => {
                let ids: Vec<_> = volume.used_names().iter().map(|name| id_of(name)).collect();
                (runs, data) = write_volume(volume, &ids)?;
                let (origin, size) = (origin.0.into(), volume.size().as_u16vec3().into());
                FromClient::Paste { origin, size, turns, skip_air, runs: &runs, data: &data }
            }
            Edit::Revert(area) => FromClient::Revert(message::corners(area)),
            Edit::BlockData(cell, ref value) => {
                FromClient::BlockData(cell.0.into(), value.as_deref())
            }
            Edit::ChunkData(at, ref value) => FromClient::ChunkData(at.0.into(), value.as_deref()),
            Edit::ChunkEdits(..) => return Err(whole_layer()),
        };
        let message = encode(&message);
        Error::check_size("a client's edit", message.len(), MAX_FROM_CLIENT)?;
        let what = "the number of block names that a client has used";
        Error::check_range(what, self.0.len() + names.len(), 0..=MAX_BLOCK_TYPES)?;
        Ok(Encoded { names, message })
    }

    /// The messages to send for it.
    pub fn commit(&mut self, Encoded { names, message }: Encoded) -> Vec<Vec<u8>> {
        let messages = names.iter().map(|name| encode(&FromClient::Name(name)));
        let messages = messages.chain([message]).collect();
        self.0.extend(names.into_iter().zip(self.0.len() as u16 + 1..));
        messages
    }
}

fn write_volume(volume: &Volume, ids: &[u16]) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut blocks, mut data) = (Vec::new(), Vec::new());
    for cell in volume.area().points().map(Cell) {
        let block = volume.block(cell)?;
        blocks.push(if volume.leaves_alone(block) { UNSET } else { block.translated(ids) });
        volume
            .data(cell)
            .inspect(|bytes| codec::write(&mut data, &(cell.0.to_array(), &bytes[..])));
    }
    Ok((write_runs(&blocks), data))
}

/// The server's id for each of a client's, if it has a block of that name. A client never adds a placeholder.
pub(super) struct ReceivedNames(Vec<Option<u16>>);

impl Default for ReceivedNames {
    fn default() -> Self {
        Self(vec![Some(0)])
    }
}

/// An edit, or why it is rejected though the message is well formed.
type Decoded = Result<Edit, String>;

const UNKNOWN_BLOCK: &str = "the server has no such block";

impl ReceivedNames {
    pub fn add(&mut self, name: &str, registry: &Registry) -> Result<(), Fault> {
        if self.0.len() > MAX_BLOCK_TYPES || Error::check_name("a name", name).is_err() {
            return Err(format!("named too many blocks, or a bad one: {:?}", quoted(name)));
        }
        self.0.push(registry.id(name));
        Ok(())
    }

    pub fn decode(&self, message: FromClient, registry: &Registry) -> Result<Decoded, Fault> {
        let cell = |cell: [i32; 3]| Cell(cell.into());
        let with_block = |value: u16, edit: &dyn Fn(Block) -> Edit| {
            let block = Block(value);
            let id = self.0.get(usize::from(block.id())).ok_or_else(|| bad("blocks"))?;
            let edit =
                id.map(|id| edit(if id == 0 { Block::AIR } else { Block::new(id, block.state()) }));
            Ok::<_, Fault>(edit.ok_or_else(|| UNKNOWN_BLOCK.to_owned()))
        };
        Ok(match message {
            FromClient::Ready | FromClient::Name(_) => return Err(bad("request")),
            FromClient::Set(at, value) => with_block(value, &|block| Edit::Set(cell(at), block))?,
            FromClient::FillBox(area, value) => {
                with_block(value, &|block| Edit::Fill(Shape::Box(message::area(area)), block))?
            }
            FromClient::FillSphere(center, radius, value) => {
                with_block(value, &|block| Edit::Fill(Shape::Sphere(cell(center), radius), block))?
            }
            FromClient::Paste { origin, size, turns, skip_air, runs, data } => {
                let size = U16Vec3::from(size).as_ivec3();
                let volume = self.read_volume(size, runs, data, registry)?;
                volume.ok_or_else(|| UNKNOWN_BLOCK.to_owned()).map(|volume| Edit::Paste {
                    volume: Arc::new(volume),
                    origin: cell(origin),
                    quarter_turns: turns % 4,
                    skip_air,
                })
            }
            FromClient::Revert(area) => Ok(Edit::Revert(message::area(area))),
            FromClient::BlockData(at, value) => {
                Ok(Edit::BlockData(cell(at), value.map(Into::into)))
            }
            FromClient::ChunkData(at, value) => {
                Ok(Edit::ChunkData(ChunkPos(at.into()), value.map(Into::into)))
            }
        })
    }

    /// Nothing if it has a block that the server lacks.
    fn read_volume(
        &self,
        size: IVec3,
        runs: &[u8],
        data: &[u8],
        registry: &Registry,
    ) -> Result<Option<Volume>, Fault> {
        let is_small = size.max_element() <= MAX_VOLUME_SIDE && check_pasted_size(size).is_ok();
        let mut volume = Volume::new(size).ok().filter(|_| is_small).ok_or_else(|| bad("size"))?;
        let blocks = read_runs(runs, self.0.len(), volume.area().volume() as usize)?;
        let cells = || Area::new(IVec3::ZERO, size).points().zip(blocks.iter().copied());
        for (cell, block) in cells().filter(|own| own.1.id() > 0) {
            let Some(id) = self.0[usize::from(block.id())] else { return Ok(None) };
            if id > 0 {
                volume.names.entry(id).or_insert_with(|| registry.saved_name(id).into());
                volume
                    .set_block(Cell(cell), Block::new(id, block.state()))
                    .map_err(|_| bad("size"))?;
            }
        }
        for (cell, _) in cells().filter(|own| own.1 == UNSET) {
            let gap = volume.type_of(LEAVE_ALONE).map_err(|_| bad("blocks"))?;
            volume.set_block(Cell(cell), Block::new(gap, 0)).map_err(|_| bad("size"))?;
        }
        let mut reader = Reader::new(data);
        while !reader.is_at_end() {
            let (cell, bytes): ([i32; 3], &[u8]) = reader.small().map_err(malformed)?;
            volume.set_data(Cell(cell.into()), Some(bytes.into())).map_err(|_| bad("data"))?;
        }
        Ok(Some(volume))
    }
}
