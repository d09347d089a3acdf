//! Bytes to a [`Document`](crate::document::Document).

mod keyvalues;
mod layers;
mod lines;
mod map;
mod solid;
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
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The plain decimal that `bytes` begin with, and its length. Nearly every number in a level is one,
/// and reading it as it is found is much quicker. Up to 15 digits and their power of
/// ten are both exact, so the quotient is the very number that [`number`] gives.
#[inline(always)]
fn plain_decimal(bytes: &[u8]) -> Option<(f64, usize)> {
    const MAX_DIGITS: usize = 15;
    const POWERS_OF_TEN: [f64; MAX_DIGITS + 1] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
    ];
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let (mut at, mut digits) = (sign, 0_u64);
    let mut read_digits = |at: &mut usize| {
        let start = *at;
        while let Some(&byte @ b'0'..=b'9') = bytes.get(*at) {
            digits = digits.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
            *at += 1;
        }
        *at - start
    };
    let (whole, mut fraction) = (read_digits(&mut at), 0);
    if bytes.get(at) == Some(&b'.') {
        at += 1;
        fraction = read_digits(&mut at);
    }
    let is_ended = matches!(bytes.get(at), None | Some(0..=b' ' | b')' | b']'));
    if !is_ended || !(1..=MAX_DIGITS).contains(&(whole + fraction)) {
        return None;
    }
    let mut value = digits as i64 as f64;
    if fraction > 0 {
        value /= POWERS_OF_TEN[fraction];
    }
    Some((if sign == 1 { -value } else { value }, at))
}

fn check_face_count(count: usize) -> Result<(), String> {
    if count > MAX_BRUSH_FACES {
        return Err(format!(
            "the brush is over the limit of {MAX_BRUSH_FACES} faces"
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_way_to_read_a_number_agrees_with_the_slow_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut quick = 0;
        for _ in 0..50_000 {
            let characters =
                (0..rng.usize(..20)).map(|_| b"01234567890123456789012345678.-e"[rng.usize(..32)]);
            let text: String = characters.map(char::from).collect();
            if let Some((value, length)) = plain_decimal(text.as_bytes()) {
                assert_eq!((Some(value), length), (number(&text), text.len()), "{text}");
                quick += 1;
            }
        }
        assert!(quick > 10_000);
    }
}
