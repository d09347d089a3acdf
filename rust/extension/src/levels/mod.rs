//! Level files to scenes, for the editor and for running games alike.

mod body_limit;
pub(crate) mod colliders;
mod compiled;
mod file;
mod gltf;
mod gltf_check;
mod load;
mod loaded;
pub(crate) mod loader;
mod scene;
mod settings;
pub(crate) mod triangles;
