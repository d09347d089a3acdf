//! The doors, movers and logic of each world. Nodes only describe them: each body runs them in its
//! own tick, and they are drawn as one of the bodies finds them.

mod level;
mod pieces;
mod plan;
mod prop;
mod registry;
mod site;
mod stored;
mod visit;

pub use level::SurfLevelLogic;
pub use pieces::descendants_riding;
pub use plan::{Owner, Plan, Planned, moved_in_own_axes};
pub use registry::{Change, first_part_of, visit};
pub use stored::to_text;
pub use visit::Visit;
