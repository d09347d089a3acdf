//! Checked reading, bounded unpacking, limits and progress. It knows no map format.

mod bytes;
pub mod limits;
mod progress;

pub(crate) use bytes::Bytes;
pub use progress::{Progress, Task};
pub use surf_levels::Error;
