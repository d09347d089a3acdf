//! What a compiled map draws, with the light that its compiler baked. It needs no lamps and no
//! environment, so it looks the same in any game's scene.

mod color;
mod mesh_part;
mod meshes;
mod movers;
mod paint;
mod palette;
mod props;
mod scenery;
mod sky;
mod sky_node;
mod weather;

pub use scenery::{Site, add_furniture, add_scenery};
