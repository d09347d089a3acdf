//! The Surf addon's nodes and resources: a thin layer over `surf-movement` and `surf-levels`.

mod body;
mod command;
mod convert;
#[cfg(not(target_family = "wasm"))]
mod editor;
mod levels;
mod link;
mod player;
mod runs;
mod shared;
mod simulation;
mod tuning;
mod volumes;
mod world;

// Declaring the library's entry point is unsafe by gdext's design. Nothing else is.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct SurfExtension;

    #[gdextension]
    unsafe impl ExtensionLibrary for SurfExtension {}
}
