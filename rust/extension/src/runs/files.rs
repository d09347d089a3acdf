//! Reads and writes stored files: whole or not at all, and never over one that was refused.

use std::fs::DirEntry;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, Os, ProjectSettings};
use godot::global::{Error, error_string};
use godot::prelude::*;
use surf_movement::runs::{LoadError, Stored};

const DRAFT_EXTENSION: &str = "surfdraft";
/// No save takes this long.
const DRAFT_LIFE: Duration = Duration::from_secs(3600);

/// An error code for scripts, and a sentence for people.
pub struct Failure {
    pub code: Error,
    pub message: String,
}

impl Failure {
    pub fn new(code: Error, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message }
    }

    fn during(self, attempt: &str) -> Self {
        Self::new(self.code, format!("{attempt}: {}.", self.message))
    }

    pub fn log(&self) {
        godot_error!("{}", self.message);
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        let code = match error {
            LoadError::NotA(_) | LoadError::Newer { .. } => Error::ERR_FILE_UNRECOGNIZED,
            _ => Error::ERR_FILE_CORRUPT,
        };
        Self::new(code, error.to_string())
    }
}

impl From<Error> for Failure {
    fn from(code: Error) -> Self {
        Self::new(code, error_string(code.ord().into()).to_lower().to_string())
    }
}

/// Logs a failure, and keeps its message for the class's `get_error`.
pub fn report(result: Result<(), Failure>, last_error: &mut GString) -> Error {
    let failure = result.inspect_err(Failure::log).err();
    *last_error = failure
        .as_ref()
        .map_or("", |failure| &failure.message)
        .into();
    failure.map_or(Error::OK, |failure| failure.code)
}

pub fn parse<T: Stored>(bytes: &[u8]) -> Result<T, Failure> {
    let attempt = || format!("Cannot load these bytes as a {}", T::KIND);
    T::from_bytes(bytes).map_err(|error| Failure::from(error).during(&attempt()))
}

pub fn load<T: Stored>(path: &GString) -> Result<T, Failure> {
    read(path).map_err(|failure| failure.during(&format!("Cannot load \"{path}\"")))
}

pub fn load_if_present<T: Stored>(path: &GString) -> Result<Option<T>, Failure> {
    FileAccess::file_exists(path)
        .then(|| load(path))
        .transpose()
}

pub fn save<T: Stored>(path: &GString, value: &T) -> Result<(), Failure> {
    check_replaceable::<T>(path)?;
    save_unchecked(path, value)
}

/// A file that would be refused must be kept.
pub fn check_replaceable<T: Stored>(path: &GString) -> Result<(), Failure> {
    if FileAccess::file_exists(path) {
        let refusal = format!("Will not save over \"{path}\" until it is moved or deleted");
        read::<T>(path).map_err(|failure| failure.during(&refusal))?;
    }
    Ok(())
}

/// Replaces whatever is there.
pub fn save_unchecked<T: Stored>(path: &GString, value: &T) -> Result<(), Failure> {
    let bytes = value.to_bytes();
    (T::KIND.check_size(bytes.len() as u64)).map_err(|error| cannot_save(path, error))?;
    save_bytes(path, &bytes)
}

pub fn save_bytes(path: &GString, bytes: &[u8]) -> Result<(), Failure> {
    write(path, bytes).map_err(|code| cannot_save(path, code))
}

pub fn rename(from: &GString, path: &GString) -> Result<(), Failure> {
    replace(from, path).map_err(|code| cannot_save(path, code))
}

fn cannot_save(path: &GString, cause: impl Into<Failure>) -> Failure {
    cause.into().during(&format!("Cannot save \"{path}\""))
}

pub fn delete(path: &GString) -> Result<(), Failure> {
    if !FileAccess::file_exists(path) {
        return Ok(());
    }
    succeeded(DirAccess::remove_absolute(path))
        .map_err(|code| Failure::from(code).during(&format!("Cannot delete \"{path}\"")))
}

fn open(path: &GString, mode: ModeFlags) -> Result<Gd<FileAccess>, Error> {
    FileAccess::open(path, mode).ok_or_else(FileAccess::get_open_error)
}

fn read<T: Stored>(path: &GString) -> Result<T, Failure> {
    let mut file = open(path, ModeFlags::READ)?;
    let size = file.get_length();
    T::KIND.check_size(size)?;
    Ok(T::from_bytes(file.get_buffer(size as i64).as_slice())?)
}

fn write(path: &GString, bytes: &[u8]) -> Result<(), Error> {
    if path.get_file().is_empty() {
        return Err(Error::ERR_FILE_BAD_PATH);
    }
    let folder = path.get_base_dir();
    if !folder.is_empty() && !DirAccess::dir_exists_absolute(&folder) {
        succeeded(DirAccess::make_dir_recursive_absolute(&folder))?;
    }
    sweep_drafts(&folder);
    // Each save has its own draft, since another process may be saving the same file.
    let unique = RandomState::new().hash_one(Os::singleton().get_process_id());
    let draft = folder.path_join(&format!("{unique:016x}.{DRAFT_EXTENSION}"));
    let mut file = open(&draft, ModeFlags::WRITE)?;
    file.store_buffer(&PackedByteArray::from(bytes));
    file.close();
    // Godot does not report a full disk on closing, so only reading back shows that all went well.
    let written = match FileAccess::get_file_as_bytes(&draft).as_slice() == bytes {
        true => replace(&draft, path),
        false => Err(Error::ERR_FILE_CANT_WRITE),
    };
    if written.is_err() {
        DirAccess::remove_absolute(&draft);
    }
    written
}

/// Deletes the drafts that crashes have left.
fn sweep_drafts(folder: &GString) {
    let is_stale = |entry: &DirEntry| {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        entry.path().extension() == Some(DRAFT_EXTENSION.as_ref()) && age() > Some(DRAFT_LIFE)
    };
    let entries = std::fs::read_dir(native(folder)).into_iter().flatten();
    for draft in entries.flatten().filter(is_stale) {
        // One that stays is tried again at the next save.
        std::fs::remove_file(draft.path()).ok();
    }
}

/// The path as the operating system knows it.
pub fn native(path: &GString) -> String {
    (ProjectSettings::singleton().globalize_path(path)).to_string()
}

fn replace(draft: &GString, path: &GString) -> Result<(), Error> {
    // On Windows, Godot's rename deletes the old file first.
    if cfg!(windows) {
        return std::fs::rename(native(draft), native(path)).or(Err(Error::ERR_FILE_CANT_WRITE));
    }
    succeeded(DirAccess::rename_absolute(draft, path))
}

fn succeeded(code: Error) -> Result<(), Error> {
    if code == Error::OK { Ok(()) } else { Err(code) }
}
