//! Planes, patches and displacements to meshes and shapes. It knows no entities.

mod batch;
mod builder;
mod clip;
mod materials;
mod shape;
mod sheet;
mod start;
mod texture;
mod touch;

pub(crate) use builder::{Builder, World};
pub use sheet::{PatchPlan, Sheet};
pub use start::suggest_start;
pub use touch::material_at;
