//! Makes meshes, shapes, materials and volumes from plain data. It reads no level files.

mod arrays;
pub mod baked;
mod folder;
mod geometry;
mod grid;
mod materials;
mod meshes;
pub mod nodes;
pub mod ramps;
mod shaders;
mod shapes;
mod stock;
mod textures;
pub mod volumes;

pub use geometry::Builder;
pub use grid::Grid;
pub use materials::Materials;
pub use stock::Stock;
