//! Small tools that know nothing of the addon's classes.

mod choice;
pub mod convert;
pub mod link;
pub mod listeners;
pub mod shared;
pub mod subscription;

pub(crate) use choice::choice;

/// Why a node cannot do its work, in words that follow its name.
pub type Problem = &'static str;
