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

// Declaring the library's entry point is unsafe by gdext's design. Nothing outside it is.
#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct SurfExtension;

    #[gdextension]
    unsafe impl ExtensionLibrary for SurfExtension {
        #[cfg(not(target_family = "wasm"))]
        fn on_stage_init(stage: InitStage) {
            #[cfg(feature = "editor-docs")]
            if stage == InitStage::Core {
                allow_help_in_exported_games();
            }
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

    /// One build serves the editor and exported games. In those gdext warns that the F1 help gives
    /// secrets away, unless this variable says that it is meant.
    #[cfg(feature = "editor-docs")]
    fn allow_help_in_exported_games() {
        const SWITCH: &str = "GDRUST_SUPPRESSED_WARNINGS";
        if !godot::classes::Os::singleton().has_feature("editor") {
            let others = std::env::var(SWITCH).unwrap_or_default();
            // SAFETY: An exported game is at this stage once, before it starts its servers, and
            // until then no other thread has work.
            unsafe { std::env::set_var(SWITCH, format!("RegisterDocsInExport,{others}")) };
        }
    }
}
