//! Bytes to a [`Document`](crate::document::Document).

mod keyvalues;
mod layers;
mod map;
mod tokens;
mod vmf;

use std::borrow::Cow;

pub(crate) use map::parse as map;
pub(crate) use vmf::parse as vmf;

use crate::document::Entity;
use crate::limits::{MAX_BRUSH_FACES, MAX_ENTITIES, check_file_size};
use crate::report::Error;

/// The file as text, whatever editor saved it.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    check_file_size(bytes.len() as u64)?;
    let mut text = match bytes {
        [0xff, 0xfe, rest @ ..] => Cow::Owned(from_utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => Cow::Owned(from_utf16(rest, u16::from_be_bytes)),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => from_utf8_or_latin1(rest),
    };
    // Old tools end a file with a C terminator or DOS's end-of-file mark.
    if text.ends_with(['\0', '\x1a']) {
        text = Cow::Owned(text.trim_end_matches(['\0', '\x1a']).to_owned());
    }
    if text.trim().is_empty() {
        return Err(Error::at(1, "the file is empty"));
    }
    if !text.contains('\n') {
        text = Cow::Owned(text.replace('\r', "\n"));
    }
    match text.split_once('\0') {
        Some((before, _)) => Err(Error::at(
            before.matches('\n').count() + 1,
            "found a zero byte: this is not a text file",
        )),
        None => Ok(text),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units)
        .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

/// Stray bytes are read as Latin-1, so that names which differ in the file still differ.
fn from_utf8_or_latin1(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    Cow::Owned(text)
}

/// A finite number, in any notation.
pub(crate) fn number(text: &str) -> Option<f64> {
    // Most numbers in a level are small integers, which are far quicker to read as such.
    if let Ok(whole) = text.parse::<i32>() {
        return Some(whole.into());
    }
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

fn check_face_count(count: usize, brush_line: usize) -> Result<(), Error> {
    if count > MAX_BRUSH_FACES {
        return Err(Error::at(
            brush_line,
            format!("the brush is over the limit of {MAX_BRUSH_FACES} faces"),
        ));
    }
    Ok(())
}

fn add_entity<'a>(entities: &mut Vec<Entity<'a>>, entity: Entity<'a>) -> Result<(), Error> {
    if entities.len() == MAX_ENTITIES {
        return Err(Error::at(
            entity.line,
            format!("the level is over the limit of {MAX_ENTITIES} entities"),
        ));
    }
    entities.push(entity);
    Ok(())
}
