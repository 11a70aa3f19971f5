//! The edits that are made in the editor and stored in the scene.
//!
//! In the editor they are the world's own edits, so every method that edits is a tool. In a game
//! they are part of its content, under the player's.

use godot::prelude::*;
use voxel_core::backend::ContentPart;
use voxel_core::{AuthoredEdits, Error, Result};

use super::VoxelWorld;
use super::handle::Handle;
use super::outdated::Outdated;
use crate::editor::is_in_editor;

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
    #[func(gd_self)]
    fn _take_snapshot(this: Gd<Self>) -> Option<Gd<RefCounted>> {
        let edits = Handle::of(&this).ask(|world| world.snapshot())?;
        Some(Gd::from_object(VoxelEditSnapshot { edits }).upcast())
    }

    #[func(gd_self)]
    fn _differs_from_snapshot(this: Gd<Self>, snapshot: Option<Gd<RefCounted>>) -> bool {
        let now = Handle::of(&this).with_world(|world, _| world.snapshot());
        now.is_ok_and(|now| !now.is_same(&edits_of(snapshot)))
    }

    // With null, it clears the edits.
    #[func(gd_self)]
    fn _restore_snapshot(this: Gd<Self>, snapshot: Option<Gd<RefCounted>>) {
        let edits = edits_of(snapshot);
        Handle::of(&this)
            .ask(|world| world.restore(&edits).inspect(|()| world.report_placeholders()));
    }
}

impl Handle {
    /// What the scene is to store.
    pub fn authored_bytes(&self) -> PackedByteArray {
        let is_current =
            is_in_editor() && !self.outdated.has(Outdated::AUTHORED | Outdated::APPLYING);
        let found = self.lock(|world, host| {
            // Bytes that could not be read are kept until something is built in their place.
            let is_kept = |edits: &AuthoredEdits| {
                edits.is_empty() && world.has_problem(ContentPart::Authored)
            };
            let edits = world.snapshot().ok().filter(|edits| is_current && !is_kept(edits));
            (edits, host.properties.authored_edits.clone())
        });
        let (edits, stored) = found.unwrap_or_default();
        let bytes =
            edits.map(|edits| if edits.is_empty() { Ok(Vec::new()) } else { edits.to_bytes() });
        bytes.and_then(|bytes| self.report_error(bytes)).map_or(stored, PackedByteArray::from)
    }
}

/// A slot would take the place of the scene's edits, and be locked against the running game.
pub fn check_may_open_slots() -> Result<()> {
    match is_in_editor() {
        true => {
            Err(Error::invalid("the call to open a slot", "in the editor", "in a running game"))
        }
        false => Ok(()),
    }
}
