//! The edits that are made in the editor and stored in the scene.
//!
//! In the editor they are the world's own edits, so every method that edits is a tool. In a game
//! they are part of its content, under the player's.

use godot::prelude::*;
use voxel_core::{AuthoredEdits, Error, Result, World};

use super::VoxelWorld;
use super::content::Outdated;
use super::warnings::Part;
use crate::editor::is_running;

/// A step of the editor's history.
#[derive(GodotClass)]
#[class(tool, no_init, internal, base = RefCounted)]
struct VoxelEditSnapshot {
    edits: AuthoredEdits,
}

fn edits_of(snapshot: Option<Gd<RefCounted>>) -> AuthoredEdits {
    let snapshot = snapshot.and_then(|snapshot| snapshot.try_cast::<VoxelEditSnapshot>().ok());
    snapshot.map(|snapshot| snapshot.bind().edits.clone()).unwrap_or_default()
}

// For the addon's editor tools.
#[godot_api(secondary)]
impl VoxelWorld {
    #[func]
    fn _take_snapshot(&mut self) -> Option<Gd<RefCounted>> {
        let edits = self.world().snapshot();
        self.ok(edits).map(|edits| Gd::from_object(VoxelEditSnapshot { edits }).upcast())
    }

    #[func]
    fn _differs_from_snapshot(&mut self, snapshot: Option<Gd<RefCounted>>) -> bool {
        self.world().snapshot().is_ok_and(|now| !now.is_same(&edits_of(snapshot)))
    }

    // With null, it clears the edits.
    #[func]
    fn _restore_snapshot(&mut self, snapshot: Option<Gd<RefCounted>>) {
        let edits = edits_of(snapshot);
        let restored = self.generating(|runtime| runtime.world.restore(&edits));
        self.ok(restored);
        self.follow_registry();
    }
}

impl VoxelWorld {
    /// What the scene is to store.
    pub(super) fn authored_bytes(&self) -> PackedByteArray {
        let is_current =
            is_running() && !self.outdated.has(Outdated::AUTHORED) && !self.runtime.is_out;
        let bytes = match self.runtime.peek(World::snapshot).filter(|_| is_current) {
            // Bytes that could not be read are kept until something is built in their place.
            Some(Ok(edits)) if edits.is_empty() && self.problems.has(Part::Authored) => None,
            Some(Ok(edits)) if edits.is_empty() => Some(Vec::new()),
            Some(edits) => edits
                .and_then(|edits| edits.to_bytes())
                .inspect_err(|error| godot_error!("VoxelWorld: {error}"))
                .ok(),
            None => None,
        };
        bytes.map_or_else(|| self._authored_edits.clone(), PackedByteArray::from)
    }

    pub(super) fn read_authored(&mut self) -> AuthoredEdits {
        let edits = match self._authored_edits.as_slice() {
            [] => Ok(AuthoredEdits::default()),
            bytes => AuthoredEdits::from_bytes(bytes),
        };
        self.accept(Part::Authored, edits).unwrap_or_default()
    }
}

/// A slot would take the place of the scene's edits, and be locked against the running game.
pub fn check_may_open_slots() -> Result<()> {
    match is_running() {
        true => {
            Err(Error::invalid("the call to open a slot", "in the editor", "in a running game"))
        }
        false => Ok(()),
    }
}
