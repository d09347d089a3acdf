//! Bytes to text, and text to numbers and messages. It knows nothing of levels.

mod decode;
mod error;
mod lines;
mod number;

pub use decode::decode;
pub use error::{Error, excerpt};
pub(crate) use lines::Lines;
pub(crate) use number::number;
