//! The geometry of `SurfRamp3D`: a [`Design`] goes in, and a [`Mesh`] and its [`Flaw`]s come out.
//!
//! Units are metres and radians, with +Y up. Angles come from `libm`, so that peers who each build a
//! ramp ride the same one.

mod caps;
mod design;
mod facets;
mod flaws;
mod mesh;
mod outline;
mod ramp;
mod ridge;
mod starts;
mod strips;
mod sweep;

pub use design::{Design, Point, Refusal, Sides};
pub use flaws::{Flaw, FlawKind};
pub use mesh::Mesh;
pub use ramp::{Ramp, Section};
pub use starts::Start;
