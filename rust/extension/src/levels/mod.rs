//! Level files to scenes, for the editor and for running games alike.

mod acting;
mod body_limit;
pub(crate) mod colliders;
mod dressing;
mod gltf;
mod gltf_check;
mod job;
mod load;
mod loaded;
pub(crate) mod loader;
mod own_scenes;
mod reading;
mod scene;
mod settings;
pub(crate) mod triangles;
mod worker;
mod zones;
