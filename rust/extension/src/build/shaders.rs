//! Shaders, whose code is saved with a scene so that it needs no other file.

use godot::classes::{Engine, Shader};
use godot::prelude::*;

/// A spatial shader with these pieces of code.
///
/// Compiling a shader takes longer than loading a small level, so a game's levels share theirs. The
/// main loop holds them, since it is freed before the renderer, but only its own thread may ask it.
pub(super) fn shared(pieces: &[&str]) -> Gd<Shader> {
    let code = GString::from(&format!("shader_type spatial;\n{}", pieces.join("\n")));
    let compile = || {
        let mut shader = Shader::new_gd();
        shader.set_code(&code);
        shader
    };
    let engine = Engine::singleton();
    let may_share = godot::init::is_main_thread() && !engine.is_editor_hint();
    let Some(mut holder) = may_share.then(|| engine.get_main_loop()).flatten() else {
        return compile();
    };
    let key = format!("_surf_shader_{}", code.hash_u32());
    let held = holder.has_meta(&key).then(|| holder.get_meta(&key));
    held.and_then(|held| held.try_to().ok()).unwrap_or_else(|| {
        let shader = compile();
        holder.set_meta(&key, &shader.to_variant());
        shader
    })
}
