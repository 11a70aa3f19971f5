//! Running other programs.

use std::io::Read;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Runs a command on this terminal, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("could not start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", describe(command));
    Ok(())
}

/// What a command prints on its standard output. Its errors go to this terminal.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("could not start `{}`", describe(command)))?;
    ensure!(output.status.success(), "`{}` failed ({})", describe(command), output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Whether a command can be run and succeeds.
pub fn works(command: &mut Command) -> bool {
    command.stdin(Stdio::null()).output().is_ok_and(|output| output.status.success())
}

/// A child that ends with this value.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Captured {
    /// Absent if it was ended for taking too long.
    pub status: Option<ExitStatus>,
    /// Both of its outputs, in order.
    pub log: String,
}

pub fn capture(mut command: Command, limit: Duration) -> Result<Captured> {
    let (mut reader, writer) = std::io::pipe()?;
    let child = command.stdin(Stdio::null()).stderr(writer.try_clone()?).stdout(writer).spawn();
    let mut child =
        Running(child.with_context(|| format!("could not start `{}`", describe(&command)))?);
    // The command holds the pipe's other end, which would keep the read from ending.
    drop(command);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = reader.read_to_end(&mut bytes);
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    if let Ok(log) = receiver.recv_timeout(limit) {
        return Ok(Captured { status: Some(child.0.wait()?), log });
    }
    drop(child);
    Ok(Captured {
        status: None,
        log: receiver.recv_timeout(Duration::from_secs(5)).unwrap_or_default(),
    })
}
