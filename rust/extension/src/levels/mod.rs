//! Level files to scenes, for the editor and for running games alike.

pub(crate) mod colliders;
mod gltf;
mod gltf_check;
mod load;
mod loaded;
pub(crate) mod loader;
mod scene;
mod settings;
pub(crate) mod triangles;
