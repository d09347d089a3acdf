//! JSON, with its faults as this crate's errors.

use serde::de::DeserializeOwned;

use crate::text::Error;

/// The parser's message may quote a string of any length.
const MAX_CAUSE_CHARS: usize = 160;

pub(super) fn parse<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or("", |(cause, _)| cause);
        let cause: String = cause.chars().take(MAX_CAUSE_CHARS).collect();
        let column = error.column();
        Error::at(
            error.line().max(1),
            format!("not {format}'s zones: {cause}, at column {column}"),
        )
    })
}
