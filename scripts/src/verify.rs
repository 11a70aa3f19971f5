//! `cargo verify`: the quick checks, and with `--all` the slow ones after them.

use std::cell::OnceCell;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::engine_checks::{self, PhysicsEngine};
use crate::godot::{Godot, Renderer, Templates};
use crate::project::Project;
use crate::{dist, glibc, manual, process, tools, windows};

const WINDOWS_TESTS: &[&str] = &["-p", "voxel-core", "--lib"];

struct Run<'a> {
    project: &'a Project,
    filter: &'a str,
    godot: OnceCell<Godot>,
    passed: usize,
    skipped: Vec<String>,
}

/// Which checks to run.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice<'a> {
    Quick,
    All,
    /// The checks whose names contain this, quick or slow. If none does, the tests whose names do.
    Named(&'a str),
}

pub fn run(project: &Project, choice: Choice) -> Result<()> {
    let filter = if let Choice::Named(filter) = choice { filter } else { "" };
    let mut run = Run { project, filter, godot: OnceCell::new(), passed: 0, skipped: Vec::new() };
    run.quick_checks()?;
    if choice != Choice::Quick {
        run.slow_checks()?;
    }
    // Not one of `--all`, since it can fail on a recent Linux. It is for the system that builds a release.
    if filter == "glibc" {
        run.check("glibc", |_| {
            on_linux()?;
            glibc::check_library(&project.build_library()?)
        })?;
    }
    run.skipped.iter().for_each(|check| println!("Skipped {check}"));
    if run.passed == 0 && run.skipped.is_empty() {
        run.passed += rust_tests(project, filter)?;
        for engine in PhysicsEngine::ALL {
            run.passed += engine_checks::test_cases(project, run.godot()?, engine, filter)?;
        }
        run.passed += engine_checks::game_cases(project, run.godot()?, filter)?;
    }
    ensure!(run.passed + run.skipped.len() > 0, "no check or test has {filter:?} in its name");
    println!("verify: {} passed, 0 failed", run.passed);
    Ok(())
}

impl Run<'_> {
    fn quick_checks(&mut self) -> Result<()> {
        let project = self.project;
        self.check("lint-rustfmt", |_| {
            tools::require_cargo_component("fmt", "rustfmt")?;
            process::run(&mut project.cargo(&["fmt", "--all", "--check"]))
        })?;
        self.check("lint-gdformat", |_| gdtoolkit(project, "gdformat", &["--check"]))?;
        self.check("lint-gdlint", |_| gdtoolkit(project, "gdlint", &[]))?;
        self.check("lint-clippy", |_| {
            tools::require_cargo_component("clippy", "clippy")?;
            process::run(&mut project.cargo(&[
                "clippy",
                "--locked",
                "--workspace",
                "--all-targets",
                "--all-features",
                "--",
                "-D",
                "warnings",
            ]))
        })?;
        let _tests = self.build_meanwhile("rust-tests", || Ok(rust_test_command(project)))?;
        self.check("lint-types", |run| engine_checks::script_types(project, run.godot()?))?;
        self.check("lint-reference", |run| manual::check_reference(project, run.godot()?))?;
        self.if_equipped(
            "lint-workflows",
            |_| tools::actionlint(),
            |_, program| {
                process::run(
                    Command::new(program)
                        .current_dir(&project.root)
                        .arg(".github/workflows/build.yml"),
                )
                .map(|()| 1)
            },
        )?;
        self.tests("rust-tests", |_| rust_tests(project, ""))?;
        self.check("engine-runner", |run| {
            engine_checks::runner_catches_faults(project, run.godot()?)
        })?;
        self.check("engine-user-folder", |run| engine_checks::user_folder(project, run.godot()?))?;
        for engine in PhysicsEngine::ALL {
            let name = engine.name();
            self.tests(&format!("engine-tests-{name}"), |run| {
                engine_checks::test_cases(project, run.godot()?, engine, "")
            })?;
            self.check(&format!("engine-quit-{name}"), |run| {
                engine_checks::quit_while_busy(project, run.godot()?, engine)
            })?;
        }
        self.check("engine-stress", |run| engine_checks::stress(project, run.godot()?))?;
        for (name, program) in [
            ("engine-kill-editing", "save_until_killed.gd"),
            ("engine-kill-flooding", "flood_until_killed.gd"),
        ] {
            self.check(name, |run| {
                engine_checks::kill_while_saving(project, run.godot()?, program)
            })?;
        }
        self.tests("game-tests", |run| engine_checks::game_cases(project, run.godot()?, ""))
    }

    /// Those that draw, export, play for minutes, or need another system's tools.
    fn slow_checks(&mut self) -> Result<()> {
        let project = self.project;
        self.check("engine-addon-alone", |run| engine_checks::addon_alone(project, run.godot()?))?;
        self.check("engine-packed-level", |run| {
            engine_checks::level_in_a_pack(project, run.godot()?)
        })?;
        self.check("engine-packed-imports", |run| {
            engine_checks::imports_in_a_pack(project, run.godot()?)
        })?;
        self.check("engine-reordered-palette", |run| {
            engine_checks::reordered_palette(project, run.godot()?)
        })?;
        self.check("game-tour", |run| engine_checks::tour(project, run.godot()?, &[]).map(drop))?;
        self.check("game-playthrough", |run| engine_checks::playthrough(project, run.godot()?))?;
        self.if_equipped(
            "game-coop",
            |_| on_linux(),
            |run, ()| engine_checks::game_coop(project, run.godot()?).map(|()| 1),
        )?;
        self.if_equipped("game-exported", Self::linux_templates, |run, templates| {
            engine_checks::exported_playthrough(project, run.godot()?, &templates).map(|()| 1)
        })?;
        self.if_equipped("dedicated-server", Self::linux_templates, |run, templates| {
            engine_checks::dedicated_server(project, run.godot()?, &templates).map(|()| 1)
        })?;
        self.if_equipped(
            "game-safe-start",
            |_| on_linux(),
            |run, ()| engine_checks::safe_start(project, run.godot()?).map(|()| 1),
        )?;
        self.tests("game-screens", |run| {
            engine_checks::pictures(project, run.godot()?, "screens", Renderer::Compatibility)
        })?;
        self.if_equipped(
            "first-day",
            |run| run.linux_templates().and_then(|_| tools::install_input_tools()),
            |run, ()| engine_checks::first_day(project, run.godot()?).map(|()| 1),
        )?;
        self.if_equipped(
            "inspector",
            |run| run.linux_templates().and_then(|_| tools::install_input_tools()),
            |run, ()| engine_checks::inspector(project, run.godot()?).map(|()| 1),
        )?;
        let tests = self.build_meanwhile("windows-tests", || {
            windows::install_wine(project).and_then(|()| windows::tests(project, WINDOWS_TESTS))
        })?;
        // Software rendering leaves part of a core idle, which is enough for the Windows builds.
        std::thread::scope(|scope| {
            if tests.is_some() {
                scope.spawn(|| windows::build_library(project).is_ok());
            }
            self.picture_checks()
        })?;
        self.windows_checks()
    }

    fn picture_checks(&mut self) -> Result<()> {
        let project = self.project;
        for renderer in Renderer::ALL {
            self.tests(&format!("pictures-{}", renderer.name()), |run| {
                engine_checks::pictures(project, run.godot()?, "pictures", renderer)
            })?;
            self.tests(&format!("game-presets-{}", renderer.name()), |run| {
                engine_checks::pictures(project, run.godot()?, "presets", renderer)
            })?;
        }
        self.tests("uncached-shaders", |run| {
            engine_checks::uncached_shaders(project, run.godot()?)
        })?;
        self.tests("scenery", |run| {
            engine_checks::pictures(project, run.godot()?, "scenery", Renderer::Compatibility)
        })
    }

    fn windows_checks(&mut self) -> Result<()> {
        let project = self.project;
        let can_build =
            |_: &Self| if cfg!(windows) { Ok(()) } else { windows::install_target(project) };
        self.if_equipped("windows-library", can_build, |_, ()| {
            windows::check_library(&windows::build_library(project)?).map(|()| 1)
        })?;
        self.if_equipped(
            "windows-export",
            |run| windows::install_target(project).and_then(|()| run.takes_private_templates()),
            |run, ()| engine_checks::windows_export(project, run.godot()?).map(|()| 1),
        )?;
        self.if_equipped(
            "windows-tests",
            |_| windows::install_wine(project),
            |_, ()| count_tests(windows::tests(project, WINDOWS_TESTS)?),
        )?;
        self.if_equipped(
            "windows-locks",
            |_| windows::install_wine(project),
            |_, ()| count_tests(windows::tests(project, &["-p", "voxel-scripts", "library_file"])?),
        )
    }

    fn check(&mut self, name: &str, check: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        self.tests(name, |run| check(run).map(|()| 1))
    }

    /// Starts building the tests of a later check, since a library's build leaves all cores but one idle.
    /// Whatever is wrong with them, that check reports.
    fn build_meanwhile(
        &self,
        check: &str,
        tests: impl FnOnce() -> Result<Command>,
    ) -> Result<Option<process::Running>> {
        let Some(Ok(mut cargo)) = check.contains(self.filter).then(tests) else { return Ok(None) };
        Ok(Some(process::Running(cargo.arg("--no-run").stderr(Stdio::null()).spawn()?)))
    }

    /// For checks that not every system has the tools for. With `VOXEL_SKIP_NOTHING` set, it must.
    fn if_equipped<T>(
        &mut self,
        name: &str,
        equip: impl FnOnce(&Self) -> Result<T>,
        tests: impl FnOnce(&Self, T) -> Result<usize>,
    ) -> Result<()> {
        match name.contains(self.filter).then(|| equip(self)) {
            Some(Ok(tools)) => self.tests(name, |run| tests(run, tools))?,
            Some(Err(cause)) if std::env::var_os("VOXEL_SKIP_NOTHING").is_some() => {
                return Err(cause.context(format!("{name} cannot run")));
            }
            Some(Err(cause)) => self.skipped.push(format!("{name}: {cause:#}")),
            None => {}
        }
        Ok(())
    }

    /// `tests` returns how many passed.
    fn tests(&mut self, name: &str, tests: impl FnOnce(&Self) -> Result<usize>) -> Result<()> {
        if name.contains(self.filter) {
            println!("== {name}");
            let start = Instant::now();
            let passed = tests(self).with_context(|| format!("{name} failed"))?;
            ensure!(passed > 0, "{name} ran no test");
            println!("== {name} passed in {:.1} s", start.elapsed().as_secs_f64());
            self.passed += passed;
        }
        Ok(())
    }

    fn linux_templates(&self) -> Result<Templates> {
        on_linux()?;
        let templates = Templates::private(self.godot()?)?;
        ensure!(templates.has(dist::LINUX.template), "Godot's export templates are not installed");
        Ok(templates)
    }

    fn takes_private_templates(&self) -> Result<()> {
        let is_self_contained = Templates::private(self.godot()?)?.is_self_contained;
        ensure!(!is_self_contained, "a self-contained editor reads only its own templates");
        Ok(())
    }

    fn godot(&self) -> Result<&Godot> {
        if let Some(godot) = self.godot.get() {
            return Ok(godot);
        }
        let godot = self.project.prepare()?;
        Ok(self.godot.get_or_init(|| godot))
    }
}

fn on_linux() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "it runs only on Linux");
    Ok(())
}

fn gdtoolkit(project: &Project, program: &str, options: &[&str]) -> Result<()> {
    let mut command = Command::new(tools::gdtoolkit()?.join(program));
    process::run(command.current_dir(&project.root).args(options).args([
        "addons",
        "godot-project",
        "scripts",
    ]))
}

fn rust_tests(project: &Project, filter: &str) -> Result<usize> {
    tools::install_packages(&["curl"])?;
    let mut cargo = rust_test_command(project);
    cargo.args(["--", filter]);
    count_tests(cargo)
}

fn rust_test_command(project: &Project) -> Command {
    project.cargo(&["test", "--locked", "--quiet", "-p", "voxel-core", "-p", "voxel-scripts"])
}

fn count_tests(mut cargo: Command) -> Result<usize> {
    let output = cargo.stderr(Stdio::inherit()).output()?;
    let log = String::from_utf8_lossy(&output.stdout);
    print!("{log}");
    ensure!(output.status.success(), "the Rust tests failed");
    let counts = log.lines().filter_map(|line| {
        line.strip_prefix("test result: ok. ")?.split(' ').next()?.parse::<usize>().ok()
    });
    Ok(counts.sum())
}
