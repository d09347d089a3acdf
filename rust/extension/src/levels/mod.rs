//! Level files to scenes, for the editor and for running games alike.

mod acting;
mod body_limit;
mod dressing;
mod own_scenes;
mod zones;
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
