//! Level files to scenes, for the editor and for running games alike.

mod body_limit;
pub(crate) mod colliders;
mod gltf;
mod gltf_check;
mod job;
mod load;
mod loaded;
pub(crate) mod loader;
mod reading;
mod scene;
mod settings;
pub(crate) mod triangles;
mod worker;
