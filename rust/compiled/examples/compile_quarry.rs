//! Rewrites the tests' fixtures: the sample's `quarry.map`, closed with a sky and compiled for four
//! formats. It needs Debian's ericw-tools and netradiant.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use surf_specimens::{Solid, archives};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const QUARRY: &str = include_str!("../../../godot_project/levels/quarry.map");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compiled/fixtures");
const TEXTURES: [(&str, [u8; 3]); 7] = [
    ("grid", [200, 200, 200]),
    ("pad", [250, 220, 60]),
    ("ramp", [240, 130, 50]),
    ("rock", [130, 120, 110]),
    ("trigger", [200, 60, 200]),
    ("water", [40, 110, 200]),
    ("sky1", [0, 0, 255]),
];
/// Large texels make small lightmaps.
const PROJECTION: &str = "0 0 0 4 4";
const KEYS: &str = "\"wad\" \"quarry.wad\"\n\"_sunlight\" \"300\"\n\"_sun_mangle\" \"0 -90 0\"\n\"_minlight\" \"30\"\n\"gridsize\" \"2048 2048 2048\"";
const SKY_SHADER: &str =
    "textures/sky1\n{\nsurfaceparm sky\nsurfaceparm nolightmap\nq3map_sun 1 1 1 150 0 90\n}\n";
/// An arch on the floor, 64 units high.
const PATCH: &str = "{\npatchDef2\n{\nramp\n( 3 3 0 0 0 )\n(
( ( -1128 -1128 -2560 0 0 ) ( -1128 -1000 -2432 0 1 ) ( -1128 -872 -2560 0 2 ) )
( ( -1000 -1128 -2560 1 0 ) ( -1000 -1000 -2432 1 1 ) ( -1000 -872 -2560 1 2 ) )
( ( -872 -1128 -2560 2 0 ) ( -872 -1000 -2432 2 1 ) ( -872 -872 -2560 2 2 ) )
)\n}\n}\n";

fn main() -> Result {
    let work = tempfile::tempdir()?;
    fs::create_dir_all(FIXTURES)?;
    fs::write(work.path().join("quarry.wad"), archives::wad(&TEXTURES))?;
    fs::write(work.path().join("quarry.map"), closed_quarry(""))?;
    for (name, option) in [
        ("quake", "-noclip"),
        ("bsp2", "-bsp2"),
        ("goldsrc", "-hlbsp"),
    ] {
        run(work.path(), "ewtools-qbsp", &[option, "quarry.map"])?;
        run(work.path(), "ewtools-light", &["quarry.bsp"])?;
        let file = File::create(format!("{FIXTURES}/quarry_{name}.bsp.bz2"))?;
        let mut packed = bzip2::write::BzEncoder::new(file, bzip2::Compression::best());
        packed.write_all(&fs::read(work.path().join("quarry.bsp"))?)?;
        packed.finish()?;
    }
    compile_for_quake_3(work.path())
}

fn compile_for_quake_3(work: &Path) -> Result {
    let image = |(name, [red, green, blue]): (&str, [u8; 3])| {
        let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 24, 0];
        (
            format!("textures/{name}.tga"),
            [&header[..], &[blue, green, red].repeat(64)].concat(),
        )
    };
    let mut files = Vec::from(TEXTURES.map(image));
    files.push(("scripts/quarry.shader".into(), SKY_SHADER.into()));
    let sources = [
        ("scripts/shaderlist.txt", "quarry\n".into()),
        ("maps/quarry.map", closed_quarry(PATCH)),
    ];
    let game = work.join("baseq3");
    for (name, bytes) in files
        .iter()
        .cloned()
        .chain(sources.map(|(name, text)| (name.into(), text.into())))
    {
        fs::create_dir_all(game.join(&name).with_file_name(""))?;
        fs::write(game.join(name), bytes)?;
    }
    for stage in [
        &["-meta", "-samplesize", "64"][..],
        &["-light", "-fast", "-samplesize", "64"],
    ] {
        let arguments = [&["-fs_basepath", "."], stage, &["baseq3/maps/quarry.map"]];
        run(work, "netradiant-q3map2", &arguments.concat())?;
    }
    files.push((
        "maps/quarry.bsp".into(),
        fs::read(game.join("maps/quarry.bsp"))?,
    ));
    let mut archive = zip::ZipWriter::new(File::create(format!("{FIXTURES}/quarry_quake3.pk3"))?);
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default())?;
        archive.write_all(&bytes)?;
    }
    archive.finish()?;
    Ok(())
}

/// In the standard syntax, which every compiler reads.
fn closed_quarry(extra: &str) -> String {
    let walls = [
        ([-1600.0, -1856.0, 1000.0], [7744.0, 7488.0, 1064.0]),
        ([-1600.0, -1856.0, -1920.0], [-1536.0, 7488.0, 1000.0]),
        ([7680.0, -1856.0, -1920.0], [7744.0, 7488.0, 1000.0]),
        ([-1600.0, -1856.0, -1920.0], [7744.0, -1792.0, 1000.0]),
        ([-1600.0, 7424.0, -1920.0], [7744.0, 7488.0, 1000.0]),
    ];
    let face = |corners: &Vec<glam::Vec3>| {
        let points = corners[..3]
            .iter()
            .map(|at| format!("( {} {} {} ) ", at.x, at.y, at.z));
        format!("{}sky1 {PROJECTION}\n", points.collect::<String>())
    };
    let brush = |(min, max)| {
        format!(
            "{{\n{}}}\n",
            String::from_iter(Solid::cuboid(min, max, "").faces.iter().map(face))
        )
    };
    let line = |line: &str| match line.split_once(" [") {
        Some((start, _)) => format!("{start} {PROJECTION}\n"),
        None if line.starts_with("\"message\"") => {
            format!("{KEYS}\n{}{extra}", walls.map(brush).concat())
        }
        None if line.starts_with("\"mapversion\"") => String::new(),
        None => format!("{line}\n"),
    };
    QUARRY.replace("surf/", "").lines().map(line).collect()
}

fn run(folder: &Path, program: &str, arguments: &[&str]) -> Result {
    let status = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .status();
    match status
        .map_err(|error| format!("cannot start {program}: {error}"))?
        .success()
    {
        true => Ok(()),
        false => Err(format!("{program} failed").into()),
    }
}
