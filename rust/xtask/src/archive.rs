//! Zip files.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::files;

/// Zips what is in `folder`. The same files give the same bytes.
pub fn zip(folder: &Path) -> Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().unix_permissions(0o644);
    for file in files::list(folder, &[])? {
        writer.start_file(files::with_slashes(&file), options)?;
        writer.write_all(&files::read(&folder.join(file))?)?;
    }
    Ok(writer.finish()?.into_inner())
}

pub fn unzip(zip: &Path, into: &Path) -> Result<()> {
    let extract = || -> Result<()> { Ok(ZipArchive::new(File::open(zip)?)?.extract(into)?) };
    extract().with_context(|| format!("cannot unzip {}", zip.display()))
}
