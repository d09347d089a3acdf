//! A file as text, whatever editor saved it.

use encoding::DecoderTrap;
use encoding::all::UTF_8;

use super::error::Error;

/// A byte that is not UTF-8 becomes the character of that number. With one replacement character
/// for them all, names that differ in the file would be one name.
const KEEP_STRAY_BYTES: DecoderTrap = DecoderTrap::Call(|_, bytes, text| {
    let strays = bytes.iter().filter(|byte| !byte.is_ascii());
    strays.for_each(|&byte| text.write_char(byte.into()));
    true
});

pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, _) = encoding::decode(bytes, KEEP_STRAY_BYTES, UTF_8);
    tidy(text.map_err(Error::new)?)
}

fn tidy(mut text: String) -> Result<String, Error> {
    // Old tools end a file with a C terminator or DOS's end-of-file mark.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    if text.trim().is_empty() {
        return Err(Error::at(1, "the file is empty"));
    }
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    match text.split_once('\0') {
        Some((before, _)) => Err(Error::at(
            before.matches('\n').count() + 1,
            "found a zero byte: this is not a text file",
        )),
        None => Ok(text),
    }
}
