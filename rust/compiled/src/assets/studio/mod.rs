//! Source's models. A `.mdl` lists the parts, a `.vvd` has their vertices, a `.vtx` their
//! triangles, and a `.phy` what blocks.

mod mdl;
mod meshes;
mod offsets;
mod phy;
mod pose;

pub(super) use mdl::Mdl;
pub(super) use meshes::read as meshes;
pub(super) use phy::read as pieces;
