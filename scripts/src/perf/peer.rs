//! Runs Voxel Tools on the scenarios that it shares with us, in a project that has it installed.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::result_in;
use super::scenarios::{Program, SIDE_BY_SIDE, Scenario};
use crate::godot::{Godot, Renderer};
use crate::process;
use crate::project::Project;
use crate::tools::Display;

const VARIABLE: &str = "VOXEL_TOOLS_PROJECT";
/// It is run with each size of mesh that it has, and each figure is its better one.
pub const MESH_SIZES: [&str; 2] = ["16", "32"];

pub struct Peer<'a> {
    godot: &'a Godot,
    project: PathBuf,
    scripts: PathBuf,
}

impl<'a> Peer<'a> {
    /// Nothing unless the user has named a project.
    pub fn find(ours: &Project, godot: &'a Godot) -> Result<Option<Self>> {
        let Some(project) = std::env::var_os(VARIABLE).filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let (project, scripts) = (std::path::absolute(project)?, ours.root.join("../shared/bench"));
        ensure!(
            project.join(".godot/extension_list.cfg").is_file(),
            "${VARIABLE} is {}, but must be a project with Voxel Tools that Godot has opened once",
            project.display()
        );
        ensure!(
            scripts.join("voxel_tools.gd").is_file(),
            "${VARIABLE} is set, but the scripts that drive Voxel Tools are not in ../shared/bench"
        );
        Ok(Some(Self { godot, project, scripts }))
    }

    /// Nothing for a scenario that is ours alone.
    pub fn measure(&self, scenario: &Scenario, mesh_size: &str) -> Option<Result<Value>> {
        let is_drawn = match scenario.program {
            Program::Headless(SIDE_BY_SIDE) => false,
            Program::Drawn(SIDE_BY_SIDE) => true,
            _ => return None,
        };
        Some(self.run(scenario, mesh_size, is_drawn))
    }

    fn run(&self, scenario: &Scenario, mesh_size: &str, is_drawn: bool) -> Result<Value> {
        let display = is_drawn.then(Display::open).transpose()?;
        let mut command = match &display {
            Some(display) => self.godot.windowed(&self.project, display, Renderer::Compatibility),
            None => self.godot.headless(&self.project),
        };
        command.env("MESH_BLOCK", mesh_size).arg("--script").arg(self.scripts.join("harness.gd"));
        command.arg("--").arg(self.scripts.join("voxel_tools.gd")).arg(scenario.name);
        result_in(&process::output(&mut command)?, scenario)
    }
}
