//! Checked reading, bounded unpacking, limits and progress. It knows no map format.

mod bytes;
pub mod limits;
mod progress;
mod table;
pub(crate) mod unpack;

pub(crate) use bytes::{Bytes, text_of};
pub use progress::{Progress, Task};
pub use surf_levels::Error;
pub(crate) use table::Table;
