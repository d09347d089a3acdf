//! A circuit as the JSON text that a scene stores.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use surf_movement::logic::Circuit;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    circuit: T,
}

pub fn to_text(circuit: &Circuit) -> String {
    let version = VERSION;
    serde_json::to_string(&Stored { version, circuit }).unwrap_or_default()
}

/// The error is a clause that names the cause.
pub(super) fn from_text(text: &str) -> Result<Circuit, String> {
    let damaged = |error| format!("it is damaged: {error}");
    let Stored::<IgnoredAny> { version, .. } = serde_json::from_str(text).map_err(damaged)?;
    if version > VERSION {
        return Err(format!(
            "it has format version {version}, from a newer release"
        ));
    }
    let Stored { circuit, .. } = serde_json::from_str(text).map_err(damaged)?;
    Ok(circuit)
}
