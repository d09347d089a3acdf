//! A `.vmf` or `.map` with game folders.

use glam::Vec3;
use surf_compiled::{Error, Furnishings, Task, furnish};
use surf_levels::{Behavior, Format, Level};
use surf_specimens::places::stock_files;
use surf_specimens::{Files, Solid, archives};

use crate::support::*;

fn furnished(text: &str, format: Format, files: &Files) -> Result<(Level, Furnishings), Error> {
    let game = folder(files);
    let options = options(&[game.path()]);
    let (detailed, furnishings) =
        Task::run(|progress| furnish(text.as_bytes(), format, &options, progress))?;
    Ok((detailed.level().clone(), furnishings))
}

/// Each face's three points, as both syntaxes write them.
fn planes(solid: &Solid) -> impl Iterator<Item = String> {
    let point = |Vec3 { x, y, z }| format!("( {x} {y} {z} ) ");
    solid
        .faces
        .iter()
        .map(move |face| face[..3].iter().copied().map(point).collect())
}

fn slab() -> String {
    let side = |plane| {
        format!(
            "side {{ plane \"{plane}\" material stock/concrete uaxis \"[1 0 0 0] 1\" vaxis \"[0 1 0 0] 1\" }}\n"
        )
    };
    let solid = Solid::cuboid([0.0; 3], [100.0, 20.0, 8.0], "");
    format!(
        "solid {{ {} }}\n",
        planes(&solid).map(side).collect::<String>()
    )
}

#[test]
fn a_vmf_gets_its_textures_and_props() {
    let prop = |model| {
        format!(
            "entity {{ classname prop_static model \"models/{model}.mdl\" origin \"500 0 0\" }}\n"
        )
    };
    let text = format!(
        "world {{ {} }}\n{}{}",
        slab(),
        prop("stock/rock"),
        prop("absent")
    );
    let (level, furnishings) = furnished(&text, Format::Vmf, &stock_files()).unwrap();
    assert_eq!(top(&level, 520.0, 20.0, 1000.0), Some(50.0));
    assert!(furnishings.found[level.world.meshes[0][0].material].is_some());
    assert_eq!(
        Vec3::from(furnishings.props[0].transform.translation),
        at(500.0, 0.0, 0.0)
    );
    assert_warns(&level, "`game_folders`: models/absent.mdl.");
}

#[test]
fn a_map_gets_its_textures_from_a_wad() {
    let solid = Solid::cuboid([0.0; 3], [64.0; 3], "");
    let faces: String = planes(&solid)
        .map(|plane| format!("{plane} STONE 0 0 0 1 1\n"))
        .collect();
    let text = format!("{{\n\"classname\" \"worldspawn\"\n{{\n{faces}}}\n}}");
    let files = vec![("a.wad".into(), archives::wad(&[("stone", [1, 2, 3])]))];
    let (_, furnishings) = furnished(&text, Format::Map, &files).unwrap();
    assert_eq!(furnishings.library.textures[0].bytes[..4], [1, 2, 3, 255]);
}

fn instance(file: &str, keys: &str) -> String {
    format!("entity {{ classname func_instance file \"{file}\" {keys} }}\n")
}

#[test]
fn instances_are_moved_turned_and_renamed_at_any_depth() {
    let inner = format!(
        "world {{ {0} }}\nentity {{ classname trigger_teleport target \"$goal\" spawnflags 1 {0} }}\n\
         entity {{ classname info_teleport_destination targetname exit origin \"10 0 0\" }}",
        slab()
    );
    let middle = format!(
        "world {{ }}\n{}",
        instance(
            "inner",
            "origin \"0 0 50\" replace01 \"$goal exit\" targetname a"
        )
    );
    let files = [
        ("maps/kit/middle.vmf", middle),
        ("maps/kit/inner.vmf", inner),
    ];
    let files = files
        .map(|(name, text)| (name.to_owned(), text.into_bytes()))
        .into();
    let placed = |x| {
        instance(
            "kit/middle.vmf",
            &format!("origin \"{x} 0 0\" angles \"0 90 0\""),
        )
    };
    let text = format!(
        "world {{ }}\n{}{}{}",
        placed(1000),
        placed(2000),
        instance("absent.vmf", "")
    );
    let (level, _) = furnished(&text, Format::Vmf, &files).unwrap();

    assert_eq!(top(&level, 990.0, 90.0, 1000.0), Some(58.0));
    let surface = &level.world.meshes[0][0];
    assert!(
        surface.uvs.iter().all(|uv| [0.0, 100.0].contains(&uv.x)),
        "textures move with it"
    );
    let destination = |(_, behavior, _)| match behavior {
        Behavior::Teleport { destination, .. } => level.entities[destination.unwrap()].placement,
        other => panic!("{other:?}"),
    };
    let exits: Vec<_> = volumes(&level).into_iter().map(destination).collect();
    assert_eq!(
        [exits[0].position, exits[1].position],
        [1000.0, 2000.0].map(|x| at(x, 10.0, 50.0))
    );
    assert!((exits[0].rotation * Vec3::NEG_Z).abs_diff_eq(at(0.0, 1.0, 0.0), 1e-6));
    assert_warns(&level, "absent.vmf (1)");
}

#[test]
fn an_instance_of_itself_is_refused() {
    let text = format!("world {{ }}\n{}", instance("self.vmf", ""));
    let error = furnished(
        &text,
        Format::Vmf,
        &vec![("self.vmf".into(), text.clone().into())],
    )
    .err();
    assert!(
        error
            .unwrap()
            .cause
            .contains("16 instances within instances")
    );
}
