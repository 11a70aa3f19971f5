//! A client's time in a server's world, during which its own is put away.

use super::{Content, World};
use crate::base::Bytes;
use crate::base::column_set::ColumnSet;
use crate::base::error::{Error, Result};
use crate::net::{Client, Origin};
use crate::save::GameData;
use crate::sim::Simulation;
use crate::source::SourceRecord;
use crate::source::landscape::{kind_of, recorded_source};
use crate::terrain::{Edits, NameTable};

pub(super) struct Visit {
    pub client: Client,
    /// It is present once the server has said what its world is.
    pub origin: Option<Origin>,
    home: Home,
}

/// All that the world had with no slot open.
struct Home {
    seed: i64,
    edits: Edits,
    game_data: GameData,
    simulation: Option<Bytes>,
}

/// `content` with the server's seed, bounds and landscape. Fails if the rest is not as the server has it.
pub(super) fn pin(origin: &Origin, content: &Content) -> Result<Content> {
    let differs = |what| Error::invalid(what, "not the server's", "the same in both games");
    let source = match &origin.source {
        SourceRecord::Landscape { version, settings } => recorded_source(*version, settings)
            .ok_or_else(|| {
                let value = format_args!("a {} of version {version}", kind_of(*version));
                Error::invalid("the server's source", value, "one that this release can make")
            })?,
        recorded if *recorded == content.source.record() => content.source.clone(),
        _ => return Err(differs("the client's source")),
    };
    if origin.authored != Origin::hash_of(&content.authored)? {
        return Err(differs("what was built in the client's editor"));
    }
    Ok(Content { source, seed: origin.seed, bounds: origin.bounds, ..content.clone() })
}

impl World {
    /// Saves and closes the slot, and leaves the world with no ground until a server sends some.
    pub(super) fn begin_visit(&mut self) -> Result<&mut Visit> {
        if self.visit.is_none() {
            self.close_slot()?;
            self.settle_simulation();
            let mut terrain = self.content.terrain(&NameTable::default())?;
            terrain.edits.arrived = Some(ColumnSet::default());
            let simulation = std::mem::take(&mut self.simulation).record();
            let edits = self.swap_terrain(terrain).edits;
            self.stream_anew();
            let (seed, game_data) = (self.content.seed, std::mem::take(&mut self.game_data));
            let home = Home { seed, edits, game_data, simulation };
            self.visit = Some(Box::new(Visit { client: Client::default(), origin: None, home }));
        }
        self.visit.as_deref_mut().ok_or_else(|| Error::invalid("the visit", "over", "begun"))
    }

    /// Starts on the server's world, with none of its edits yet. If that fails, there is no ground.
    pub(super) fn enter(&mut self, origin: Origin) -> Result<()> {
        let terrain =
            pin(&origin, &self.content).and_then(|own| own.terrain(&NameTable::default()));
        let (mut terrain, outcome) = match terrain {
            Ok(terrain) => (terrain, Ok(())),
            Err(error) => (self.content.terrain(&NameTable::default())?, Err(error)),
        };
        terrain.edits.arrived = Some(ColumnSet::default());
        self.replace_terrain(terrain);
        self.content.seed = origin.seed;
        self.visit
            .iter_mut()
            .for_each(|visit| visit.origin = outcome.is_ok().then(|| origin.clone()));
        outcome
    }

    /// Drops the server's world, if it is in one, and brings back its own. Fails while it is connected.
    pub(super) fn end_visit(&mut self) -> Result<()> {
        let Some(visit) = &self.visit else { return Ok(()) };
        if visit.client.is_online() {
            let expected = "made once the connection is closed: only the server saves";
            return Err(Error::invalid("this call", "made on a client", expected));
        }
        let content = Content { seed: visit.home.seed, ..self.content.clone() };
        let mut terrain = content.terrain(&visit.home.edits.names)?;
        let Some(Visit { home, .. }) = self.visit.take().map(|visit| *visit) else { return Ok(()) };
        let names = std::mem::replace(&mut terrain.edits, home.edits).names;
        (terrain.edits.names, self.content, self.game_data) = (names, content, home.game_data);
        self.stream.plan.set_distance_limit(None);
        self.replace_terrain(terrain);
        self.simulation = Simulation::resumed(home.simulation.as_ref());
        Ok(())
    }
}
