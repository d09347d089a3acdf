//! Prints the manual's page of every setting. `cargo xtask reference` saves it as docs/settings.md.

use surf_movement::{PRESET_NAMES, Tuning};

const INTRODUCTION: &str = "\
<!-- Written by `cargo xtask reference` from rust/movement/src/model/tuning/settings.rs. -->

# Settings

These are the properties of a `SurfMovement`, in the inspector's order, and the fields of `Tuning` in
the `surf-movement` crate. [Tuning](tuning.md) says where to start.

The default is the value in `source_surf`, and a preset that a row does not name has the default.
Numbers are rounded to five digits. Angles are shown in degrees, as in the inspector; code gives them
in radians. A unit of × marks a multiplier.";

const TABLE_HEAD: &str = "\
| Setting | Meaning | Range | Default | Presets that differ |
|---|---|---|---|---|";

struct Row {
    /// Set on the first row of each group.
    group: &'static [&'static str],
    name: &'static str,
    help: &'static str,
    range: String,
    value: fn(&Tuning) -> String,
}

/// A value as the page shows it. A new type of setting needs an arm here and in `range!`.
macro_rules! value {
    ($value:expr, bool) => {
        String::from(if $value { "on" } else { "off" })
    };
    ($value:expr, f32 [$lowest:tt, $highest:tt; $end:tt, $step:tt, radians]) => {
        format!("{}°", rounded(f32::to_degrees($value)))
    };
    ($value:expr, f32 [$lowest:tt, $highest:tt; $end:tt, $step:tt, $unit:literal]) => {
        format!("{} {}", rounded($value), $unit).replace(" 1/", " /")
    };
    ($value:expr, $enum:ident $($variants:tt)?) => {
        format!("`{}`", $value.name())
    };
}

macro_rules! range {
    (bool) => {
        String::from("on or off")
    };
    (f32 [$lowest:tt, $highest:tt; $($slider:tt)*]) => {
        format!(
            "{} to {}",
            rounded($lowest),
            value!($highest, f32 [$lowest, $highest; $($slider)*])
        )
    };
    ($enum:ident $($variants:tt)?) => {
        Vec::from_iter(surf_movement::$enum::ALL.iter().map(|choice| value!(choice, $enum))).join(", ")
    };
}

macro_rules! rows {
    ($(
        $(@$group:literal)?
        $(#[doc = $help:literal])*
        $name:ident: $type:ident $([$($details:tt)*])?,
    )*) => {
        [$(Row {
            group: &[$($group)?],
            name: stringify!($name),
            help: concat!($($help),*),
            range: range!($type $([$($details)*])?),
            value: |tuning| value!(tuning.$name, $type $([$($details)*])?),
        }),*]
    };
}

/// To five significant digits, with no zeros after the last of them.
fn rounded(value: f32) -> f64 {
    format!("{value:.4e}").parse().unwrap_or(f64::NAN)
}

/// Each value but the default, with the presets that have it.
fn differences(row: &Row) -> String {
    let default = (row.value)(&Tuning::SOURCE_SURF);
    let mut values: Vec<(String, Vec<String>)> = Vec::new();
    for name in PRESET_NAMES {
        let value = (row.value)(&Tuning::preset(name).unwrap_or_default());
        let name = format!("`{name}`");
        match values.iter_mut().find(|(known, _)| *known == value) {
            Some((_, names)) => names.push(name),
            None => values.push((value, vec![name])),
        }
    }
    let lines: Vec<String> = values
        .iter()
        .filter(|(value, _)| *value != default)
        .map(|(value, names)| format!("{value} in {}", names.join(", ")))
        .collect();
    if lines.is_empty() {
        return "No preset".to_owned();
    }
    lines.join("<br>")
}

fn main() {
    println!("{INTRODUCTION}");
    for row in surf_movement::with_settings!(rows) {
        for group in row.group {
            println!("\n## {group}\n\n{TABLE_HEAD}");
        }
        println!(
            "| `{}` | {} | {} | {} | {} |",
            row.name,
            row.help.trim().replace('|', "\\|"),
            row.range,
            (row.value)(&Tuning::SOURCE_SURF),
            differences(&row)
        );
    }
}
