use surf_levels::{Format, Options};

#[test]
fn a_level_gives_meshes_and_shapes() {
    let file = std::fs::read("../../godot_project/levels/quarry.map").unwrap();
    let level = surf_levels::read(&file, Format::Map, &Options::default()).unwrap();
    assert!(!level.world.meshes.is_empty() && !level.world.bodies.is_empty());
}
