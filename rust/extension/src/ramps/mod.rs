//! `SurfRamp3D`: the geometry of `surf-ramps` as a node, with its handles and its glTF export.

mod curves;
#[cfg(not(target_family = "wasm"))]
mod editor;
#[cfg(not(target_family = "wasm"))]
pub mod gltf;
mod parts;
mod ramp;
