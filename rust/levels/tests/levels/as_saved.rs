//! Files as people save them give the same level as clean ones.

use surf_levels::*;

use crate::support::*;

/// The level, less what merely repeats the file's text.
fn meaning(bytes: &[u8], format: Format) -> Level {
    let mut level = read(bytes, format, &options()).unwrap();
    level.keys.clear();
    for entity in &mut level.entities {
        entity.name.make_ascii_lowercase();
        entity.keys.clear();
        entity.outputs.clear();
    }
    level
}

#[test]
fn no_way_of_saving_changes_the_level() {
    type Change = fn(&str) -> Vec<u8>;
    let changes: [(&str, Change); 12] = [
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("BOM", |text| format!("\u{feff}{text}").into()),
        ("UTF-16", |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        }),
        ("Latin-1", |text| {
            [b"// caf\xe9\n", text.as_bytes()].concat()
        }),
        ("upper case", |text| text.to_uppercase().into()),
        ("comments", |text| {
            text.replace('\n', " // a \"note\" { (\n\n").into()
        }),
        ("tabs", |text| text.replace(' ', "\t").into()),
        ("scientific notation", |text| {
            text.replace(" 64", " 6.4E+001")
                .replace(" 100", " 1e2")
                .into()
        }),
        ("no last newline", |text| text.trim_end().into()),
        ("end-of-file mark", |text| format!("{text}\x1a").into()),
        ("decimal comma", |text| {
            text.replace("\"classname\"", "\"_glow\" \"187,5\"\n\"classname\"")
                .into()
        }),
    ];
    for (text, format) in [(rich_map(), Format::Map), (rich_vmf(), Format::Vmf)] {
        let clean = meaning(text.as_bytes(), format);
        for (name, change) in changes {
            assert_eq!(
                meaning(&change(&text), format),
                clean,
                "{name} in {format:?}"
            );
        }
    }
}

#[test]
fn a_map_may_have_other_comments_and_no_spaces() {
    let clean = world(&brush(&cube(), "a"));
    let tight = format!(
        "; QuArK\n/* a\n{{ */{}",
        clean
            .replace("( ", "(")
            .replace(" )", ")")
            .replace(") (", ")(")
    );
    assert_eq!(map(&tight), map(&clean));
}

#[test]
fn backslashes_and_quotes_in_values_survive() {
    let level = map(&entity(
        "worldspawn",
        r#"wad=c:\wads\;message=say \"hi\" now"#,
        "",
    ));
    assert_eq!(
        [&level.keys[1].1, &level.keys[2].1],
        [r"c:\wads\", r#"say \"hi\" now"#]
    );
}

#[test]
fn repeated_names_in_a_vmf_keep_their_order_and_lines() {
    let outputs = "OnStartTouch=a,b;OnEndTouch=c,d;OnStartTouch=e,f";
    let lost = source_trigger("trigger_teleport", "target=nowhere", outputs);
    let level = vmf(&format!("{lost}// an entity\n{}", lost.to_uppercase()));
    let texts: Vec<_> = level.entities[0]
        .outputs
        .iter()
        .map(|(_, text)| text)
        .collect();
    assert_eq!(texts, ["a,b", "c,d", "e,f"]);
    for line in [2, 3 + lost.lines().count()] {
        assert!(
            has_warning(&level, &format!("line {line}: the target")),
            "{:?}",
            level.warnings
        );
    }
}

#[test]
fn a_decimal_comma_in_a_key_that_matters_is_read_with_a_warning() {
    let level = vmf(&source_entity("info_player_start", "origin=1,5 0 0"));
    assert_near(level.start.unwrap().position, at(1.5, 0.0, 0.0));
    assert!(has_warning(
        &level,
        "line 2: `origin` should be three numbers, not `1,5 0 0`"
    ));
}
