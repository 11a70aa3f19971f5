//! What is wrong with the node's setup: messages in a game, and warnings on the node in the editor,
//! where half-typed values are the rule.

use godot::prelude::*;
use voxel_core::Result;

use super::VoxelWorld;
use crate::editor;

pub const UNEVEN_SCALE: &str = "The node is scaled unevenly, so its blocks are not cubes and bodies may \
    catch on them. Give it the same scale on every axis, or use cell_size.";
const READ_ONLY_SAVES: &str =
    "An exported game cannot write to res://. Set save_folder to a folder such as user://saves.";

/// A part of the content that can be wrong.
#[derive(Clone, Copy)]
pub enum Part {
    Blocks,
    Source,
    Bounds,
    Authored,
    Whole,
    MissingBlocks,
    Preview,
}

#[derive(Default)]
pub struct Problems([Option<String>; Part::Preview as usize + 1]);

impl Problems {
    pub fn has(&self, part: Part) -> bool {
        self.0[part as usize].is_some()
    }
}

pub fn is_uneven(grid: Transform3D) -> bool {
    let [x, y, z] = grid.basis.to_cols().map(Vector3::length);
    x.max(y).max(z) > x.min(y).min(z) * 1.001
}

impl VoxelWorld {
    pub(super) fn warnings(&self) -> PackedStringArray {
        let own = [
            is_uneven(self.grid()).then_some(UNEVEN_SCALE),
            self.save_folder.begins_with("res://").then_some(READ_ONLY_SAVES),
        ];
        let problems = self.problems.0.iter().map(Option::as_deref);
        problems.chain(own).flatten().map(GString::from).collect()
    }

    /// The value of a part of the content, unless it is invalid.
    pub(super) fn accept<T>(&mut self, part: Part, result: Result<T>) -> Option<T> {
        let problem = result.as_ref().err().map(|error| {
            let mut sentence = format!("{error}.");
            sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            sentence
        });
        self.set_problem(part, problem);
        if editor::is_running() { result.ok() } else { self.ok(result) }
    }

    pub(super) fn set_problem(&mut self, part: Part, problem: Option<String>) {
        if self.problems.0[part as usize] != problem {
            self.problems.0[part as usize] = problem;
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        }
    }
}
