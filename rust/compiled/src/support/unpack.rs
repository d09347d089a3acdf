//! Decompression that never makes more than it was asked for.

use std::io::Read;

use lzma_rust2::LzmaReader;
use surf_levels::Error;

/// A raw stream, whose `size` the caller has checked against a limit.
pub(crate) fn lzma(properties: [u8; 5], packed: &[u8], size: usize) -> Result<Vec<u8>, Error> {
    let [coding, window @ ..] = properties;
    let window = u32::from_le_bytes(window).min(size as u32);
    let reader = LzmaReader::new_with_props(packed, size as u64, coding, window, None);
    let mut bytes = room_for(size)?;
    let read = reader.and_then(|reader| reader.take(size as u64).read_to_end(&mut bytes));
    match read {
        Ok(length) if length == size => Ok(bytes),
        _ => Err(Error::new("its LZMA data is cut short or corrupt")),
    }
}

/// An empty buffer. Running out of memory is an error here, where otherwise it ends the game.
pub fn room_for(size: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    (bytes.try_reserve_exact(size))
        .map_err(|_| Error::new(format!("there is no memory for {size} bytes")))?;
    Ok(bytes)
}
