//! The Surf addon's nodes and resources: a thin layer over `surf-movement` and `surf-levels`.

mod body;
mod build;
mod data;
#[cfg(not(target_family = "wasm"))]
mod editor;
mod levels;
mod logic;
mod movers;
mod net;
mod physics;
mod pilot;
mod player;
mod ramps;
mod runs;
mod simulation;
mod support;
mod volumes;

// Declaring the library's entry point is unsafe by gdext's design. Nothing else is.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct SurfExtension;

    #[gdextension]
    unsafe impl ExtensionLibrary for SurfExtension {
        #[cfg(not(target_family = "wasm"))]
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::ramps::gltf::register();
            }
        }

        #[cfg(not(target_family = "wasm"))]
        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::ramps::gltf::unregister();
            }
        }
    }
}
