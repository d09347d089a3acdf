//! Keys and values to spawns, markers and volumes. It builds no geometry, but asks for it.

mod class;
mod filters;
mod form;
mod keys;
mod logic;
mod outputs;
mod relays;
mod sensor;
mod suggestions;
mod targets;
mod timer;
mod translate;
mod translator;
mod triggers;

pub(crate) use form::form;
pub(crate) use suggestions::suggestions;
pub(crate) use translate::{owned, translate};
