//! A rider for `surf-movement`, with no engine attached.
//!
//! A [`Pilot`] looks around through [`Senses`] and answers with an ordinary command. A [`Judge`]
//! watches the ticks and says how the ride went. Only the addon uses this crate.

mod flight;
mod guidance;
mod model;
mod riding;

pub use guidance::{Line, strafe_towards};
pub use model::{Rider, Senses, Sign, can_surf, plan};
pub use riding::{Flight, Judge, Moment, Outcome, Pilot, Verdict, Watched};
