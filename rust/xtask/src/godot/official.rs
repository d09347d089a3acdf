//! Downloads the official Godot editor and checks it against its published checksum.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};

use crate::{archive, cache, files, process};

const VERSION: &str = "4.6.3-stable";
const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
const CHECKSUMS: &str = "SHA512-SUMS.txt";

pub fn editor() -> Result<PathBuf> {
    let (zip, program) = names(OS, ARCH)?;
    let folder = cache::ensure(&format!("godot-{VERSION}"), |folder| {
        install(&format!("{RELEASES}/{VERSION}"), &zip, folder)
    })?;
    Ok(folder.join(program))
}

/// The name of a platform's download, and of the program in it.
fn names(os: &str, arch: &str) -> Result<(String, String)> {
    let platform = match (os, arch) {
        ("linux", "x86_64") => "linux.x86_64",
        ("linux", "aarch64") => "linux.arm64",
        ("windows", "x86_64") => "win64.exe",
        ("windows", "aarch64") => "windows_arm64.exe",
        ("macos", _) => "macos.universal",
        _ => bail!("Godot publishes no editor for {os} on {arch}"),
    };
    let name = format!("Godot_v{VERSION}_{platform}");
    let program = if os == "macos" {
        "Godot.app/Contents/MacOS/Godot"
    } else {
        &name
    };
    Ok((format!("{name}.zip"), program.to_owned()))
}

fn install(release: &str, zip: &str, folder: &Path) -> Result<()> {
    let work = files::scratch()?;
    let checksums = files::read_text(&download(release, CHECKSUMS, work.path())?)?;
    let published = checksums
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find_map(|(sum, name)| (name.trim_start_matches([' ', '*']) == zip).then_some(sum))
        .with_context(|| format!("{CHECKSUMS} has no checksum for {zip}"))?;
    let file = download(release, zip, work.path())?;
    let actual = format!("{:x}", Sha512::digest(files::read(&file)?));
    ensure!(
        actual.eq_ignore_ascii_case(published),
        "{zip} does not match its published checksum"
    );
    archive::unzip(&file, folder)
}

/// curl comes with Windows and macOS, and follows the machine's proxy and certificate settings.
fn download(release: &str, name: &str, folder: &Path) -> Result<PathBuf> {
    let (url, file) = (format!("{release}/{name}"), folder.join(name));
    eprintln!("Downloading {url}");
    let mut curl = Command::new("curl");
    curl.args([
        "--fail",
        "--location",
        "--progress-bar",
        "--retry",
        "2",
        "--output",
    ])
    .arg(&file)
    .arg(&url);
    process::run(&mut curl).with_context(|| format!("cannot download {url}"))?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::Server;

    /// Installs from a release on loopback, after `damage` has had its way with that folder.
    fn install_after(damage: impl FnOnce(&Path, &str)) -> Result<String> {
        let [contents, release, folder] = [(); 3].map(|()| files::scratch().unwrap());
        let (zip, program) = names("linux", "x86_64")?;
        files::write(&contents.path().join(&program), "an editor")?;
        let bytes = archive::zip(contents.path())?;
        let sums = format!("00  other.zip\n{:x}  {zip}\n", Sha512::digest(&bytes));
        files::write(&release.path().join(CHECKSUMS), sums)?;
        files::write(&release.path().join(&zip), bytes)?;
        damage(release.path(), &zip);

        let server = Server::start(release.path(), 0)?;
        let result = install(&server.url, &zip, folder.path());
        assert_eq!(result.is_err(), files::list(folder.path(), &[])?.is_empty());
        result.and_then(|()| files::read_text(&folder.path().join(program)))
    }

    #[test]
    fn a_sound_download_is_unpacked() {
        assert_eq!(install_after(|_, _| {}).unwrap(), "an editor");
    }

    #[test]
    fn a_changed_download_is_refused() {
        let error = install_after(|release, zip| files::write(&release.join(zip), "cut").unwrap());
        assert!(
            error
                .unwrap_err()
                .to_string()
                .contains("does not match its published checksum")
        );
    }

    #[test]
    fn a_download_with_no_checksum_is_refused() {
        let error = install_after(|release, _| files::write(&release.join(CHECKSUMS), "").unwrap());
        assert!(error.unwrap_err().to_string().contains("has no checksum"));
    }

    #[test]
    fn a_missing_download_is_named() {
        let error = install_after(|release, zip| std::fs::remove_file(release.join(zip)).unwrap());
        assert!(error.unwrap_err().to_string().ends_with("linux.x86_64.zip"));
    }
}
