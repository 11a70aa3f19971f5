//! Installs Godot's official release.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};

use crate::process;

pub const DOWNLOADS: &str = "https://github.com/godotengine/godot/releases/download";
const RELEASE: &str = "4.6.3-stable";

/// One system's download.
pub struct Build {
    archive: String,
    /// The editor's path within it.
    program: String,
}

impl Build {
    pub fn for_this_system() -> Result<Self> {
        let (archive, program) = match (OS, ARCH) {
            ("linux", "x86_64") => ("linux.x86_64", "linux.x86_64"),
            ("linux", "aarch64") => ("linux.arm64", "linux.arm64"),
            ("windows", "x86_64") => ("win64.exe", "win64_console.exe"),
            ("windows", "aarch64") => ("windows_arm64.exe", "windows_arm64_console.exe"),
            ("macos", _) => ("macos.universal", ""),
            _ => bail!("Godot has no official editor for {OS} on {ARCH}"),
        };
        let named = |ending| format!("Godot_v{RELEASE}_{ending}");
        let program =
            if OS == "macos" { "Godot.app/Contents/MacOS/Godot".into() } else { named(program) };
        Ok(Self { archive: named(archive) + ".zip", program })
    }
}

pub fn folder(cache: &Path) -> PathBuf {
    cache.join(format!("godot-{RELEASE}"))
}

/// Returns the editor in `cache`, downloading it first if need be. An install that fails leaves
/// nothing that could be taken for one.
pub fn install(downloads: &str, build: &Build, cache: &Path) -> Result<PathBuf> {
    let folder = folder(cache);
    if !folder.join(&build.program).exists() {
        fs::create_dir_all(cache)?;
        let work = tempfile::tempdir_in(cache)?;
        let fetch =
            |name: &str| download(&format!("{downloads}/{RELEASE}/{name}"), work.path().join(name));
        eprintln!("Downloading {}", build.archive);
        let sums = fs::read_to_string(fetch("SHA512-SUMS.txt")?)?;
        let archive = fetch(&build.archive)?;
        check_sum(&archive, &build.archive, &sums)?;

        let unpacked = work.path().join("unpacked");
        zip::ZipArchive::new(File::open(&archive)?)?.extract(&unpacked)?;
        ensure!(
            unpacked.join(&build.program).exists(),
            "{} holds no {}",
            build.archive,
            build.program
        );
        let _ = fs::remove_dir_all(&folder);
        fs::rename(&unpacked, &folder)?;
    }
    Ok(folder.join(&build.program))
}

/// curl comes with Windows 10 and macOS, and knows the system's certificates and proxies.
fn download(url: &str, path: PathBuf) -> Result<PathBuf> {
    let mut curl = Command::new("curl");
    curl.args([
        "--fail",
        "--silent",
        "--show-error",
        "--location",
        "--noproxy",
        "127.0.0.1",
        "--output",
    ]);
    process::run(curl.arg(&path).arg(url))
        .context("the download, which needs curl on PATH, failed")?;
    Ok(path)
}

fn check_sum(archive: &Path, name: &str, sums: &str) -> Result<()> {
    let mut listed = sums.lines().filter_map(|line| line.split_once(' '));
    let expected = listed.find(|(_, file)| file.trim().trim_start_matches('*') == name);
    let (expected, _) =
        expected.with_context(|| format!("the release lists no checksum for {name}"))?;
    let actual = format!("{:x}", Sha512::digest(fs::read(archive)?));
    ensure!(
        actual.eq_ignore_ascii_case(expected),
        "{name} has the checksum {actual}, not {expected}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Cursor, Write};
    use std::net::TcpListener;

    use super::*;

    fn build() -> Build {
        Build { archive: "editor.zip".into(), program: "editor".into() }
    }

    fn archive() -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("editor", zip::write::SimpleFileOptions::default().unix_permissions(0o755))
            .unwrap();
        zip.write_all(b"the editor").unwrap();
        zip.finish().unwrap().into_inner()
    }

    fn sums() -> String {
        format!("00  other.zip\n{:x}  editor.zip\n", Sha512::digest(archive()))
    }

    /// Answers the two requests of one install, on the loopback address.
    fn serve(sums: String, archive: Option<Vec<u8>>) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().take(2).flatten() {
                let request: Vec<_> = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty())
                    .collect();
                let body = match request[0].split(' ').nth(1).unwrap() {
                    "/4.6.3-stable/SHA512-SUMS.txt" => Some(sums.as_bytes()),
                    "/4.6.3-stable/editor.zip" => archive.as_deref(),
                    _ => None,
                };
                let (status, body) =
                    body.map_or(("404 Not Found", &[][..]), |body| ("200 OK", body));
                write!(stream, "HTTP/1.0 {status}\r\nContent-Length: {}\r\n\r\n", body.len())
                    .unwrap();
                stream.write_all(body).unwrap();
            }
        });
        url
    }

    #[test]
    fn a_release_is_downloaded_once_and_can_be_run() {
        let cache = tempfile::tempdir().unwrap();
        let url = serve(sums(), Some(archive()));
        let program = install(&url, &build(), cache.path()).unwrap();
        assert_eq!(fs::read(&program).unwrap(), b"the editor");
        #[cfg(unix)]
        assert_ne!(std::os::unix::fs::MetadataExt::mode(&program.metadata().unwrap()) & 0o100, 0);
        assert_eq!(install(&url, &build(), cache.path()).unwrap(), program);
    }

    #[test]
    fn a_bad_download_is_named_and_leaves_nothing_behind() {
        let mut altered = archive();
        altered[40] ^= 1;
        let cases = [
            (sums(), Some(altered), "has the checksum"),
            ("00  other.zip".into(), Some(archive()), "lists no checksum"),
            (sums(), None, "editor.zip` failed"),
        ];
        for (sums, archive, expected) in cases {
            let cache = tempfile::tempdir().unwrap();
            let error = install(&serve(sums, archive), &build(), cache.path()).unwrap_err();
            assert!(format!("{error:#}").contains(expected), "{error:#}");
            assert_eq!(cache.path().read_dir().unwrap().count(), 0);
        }
    }
}
