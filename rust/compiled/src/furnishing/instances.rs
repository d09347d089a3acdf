//! Pastes in the `.vmf` that each `func_instance` names, as the map compiler would.

use surf_levels::internal::{self, Document, Entity, Report};
use surf_levels::limits::MAX_FILE_BYTES;
use surf_levels::{Format, excerpt};
use typed_arena::Arena;

use super::moving::{move_brushwork, move_entity};
use crate::assets::Assets;
use crate::model::{Pose, keys};
use crate::support::Error;
use crate::support::limits::{Budget, MAX_INSTANCE_DEPTH, check_count};

/// Where in a game folder an instance may be, after the folder of the one that names it.
const FOLDERS: [&str; 4] = ["", "maps", "mapsrc", "sdk_content/maps"];
/// The keys that hold an entity's name, without their numbers.
const NAME_KEYS: [&str; 7] = [
    "targetname",
    "target",
    "parentname",
    "filtername",
    "filter",
    "landmark",
    "damagefilter",
];

/// An instance that is not found stays as it is, and is reported with the rest.
pub(super) fn collapse<'a>(
    document: &mut Document<'a>,
    assets: &mut Assets,
    arena: &'a Arena<String>,
    report: &mut Report,
) -> Result<(), Error> {
    let mut bytes = Budget::new("bytes in its instances", MAX_FILE_BYTES);
    // For each entity, the folder of its file and how deep that is.
    let mut homes = vec![("", 0); document.entities.len()];
    for index in 0.. {
        let Some(instance) = document.entities.get(index) else {
            break;
        };
        let name = instance
            .get("file")
            .filter(|_| instance.class() == "func_instance");
        let (home, depth) = homes[index];
        let Some((path, file)) = name.and_then(|name| find(name, home, assets)) else {
            continue;
        };
        check_count("instances within instances", depth + 1, MAX_INSTANCE_DEPTH)?;
        bytes.spend(file.len())?;
        let inner = internal::decode(&file).and_then(|text| {
            internal::parse(arena.alloc(text), Format::Vmf, &mut Report::default())
        });
        match inner {
            Ok(inner) => paste(inner, index, document, arena, &mut bytes)?,
            Err(error) => report.warn(
                instance.line,
                format_args!("skipped {}: {error}", excerpt(&path)),
            ),
        }
        let path: &str = arena.alloc(path);
        let folder = path
            .rsplit_once(['/', '\\'])
            .map_or("", |(folder, _)| folder);
        homes.resize(document.entities.len(), (folder, depth + 1));
    }
    Ok(())
}

fn find(name: &str, home: &str, assets: &mut Assets) -> Option<(String, Vec<u8>)> {
    let extension = if name.to_lowercase().ends_with(".vmf") {
        ""
    } else {
        ".vmf"
    };
    std::iter::once(home).chain(FOLDERS).find_map(|folder| {
        let path = format!("{folder}/{name}{extension}");
        assets.read(&path, MAX_FILE_BYTES).map(|file| (path, file))
    })
}

/// The instance itself becomes a group, which holds the brushes of the inner world.
fn paste<'a>(
    inner: Document<'a>,
    index: usize,
    document: &mut Document<'a>,
    arena: &'a Arena<String>,
    bytes: &mut Budget,
) -> Result<(), Error> {
    let group = Entity {
        line: document.entities[index].line,
        keys: vec![("classname", "func_group")],
        outputs: Vec::new(),
    };
    let instance = std::mem::replace(&mut document.entities[index], group);
    let pose = Pose::new(
        keys::vector(&instance, "origin"),
        keys::vector(&instance, "angles"),
    );
    let fixup = Fixup::of(&instance, index);
    for (mut entity, mut brushwork) in inner.entities.into_iter().zip(inner.brushwork) {
        move_brushwork(&mut brushwork, &pose);
        (brushwork.brushes.iter_mut()).for_each(|brush| brush.line = instance.line);
        if entity.class() == "worldspawn" {
            document.brushwork[index]
                .brushes
                .append(&mut brushwork.brushes);
            continue;
        }
        entity.line = instance.line;
        for (key, value) in &mut entity.keys {
            let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_name = NAME_KEYS.iter().any(|name| stem.eq_ignore_ascii_case(name));
            let text = fixup.substituted(value, bytes)?;
            *value = arena.alloc(if is_name { fixup.renamed(&text) } else { text });
            bytes.spend(value.len())?;
        }
        for (_, output) in &mut entity.outputs {
            let text = fixup.substituted(output, bytes)?;
            let (target, rest) = text.split_at(text.find([',', '\x1b']).unwrap_or(0));
            *output = arena.alloc(fixup.renamed(target) + rest);
            bytes.spend(output.len())?;
        }
        move_entity(&mut entity, !brushwork.is_empty(), &pose, arena);
        document.add(entity, brushwork)?;
    }
    Ok(())
}

/// What an instance changes in the text of its entities.
struct Fixup<'a> {
    prefix: String,
    suffix: String,
    /// The longest first, so that `$ab` is not taken for `$a`.
    variables: Vec<(&'a str, &'a str)>,
}

impl<'a> Fixup<'a> {
    fn of(instance: &Entity<'a>, index: usize) -> Self {
        /// The editor's own limit is lower.
        const MAX_VARIABLES: usize = 100;
        let name = instance
            .get("targetname")
            .map_or_else(|| format!("instance{index}"), str::to_owned);
        let (prefix, suffix) = match instance.get("fixup_style") {
            Some("1") => (String::new(), format!("-{name}")),
            Some("2") => Default::default(),
            _ => (format!("{name}-"), String::new()),
        };
        let pairs = instance
            .keys
            .iter()
            .filter(|(key, _)| key.to_lowercase().starts_with("replace"));
        let pairs = pairs
            .filter_map(|(_, pair)| pair.split_once(' '))
            .filter(|(name, _)| name.starts_with('$'));
        let mut variables: Vec<_> = pairs.take(MAX_VARIABLES).collect();
        variables.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self {
            prefix,
            suffix,
            variables,
        }
    }

    fn substituted(&self, text: &str, bytes: &mut Budget) -> Result<String, Error> {
        self.variables
            .iter()
            .try_fold(text.to_owned(), |text, (name, value)| {
                bytes.spend(text.matches(name).count().saturating_mul(value.len()))?;
                Ok(text.replace(name, value))
            })
    }

    /// `@` marks a name that all instances share, and `!` one that the game gives.
    fn renamed(&self, name: &str) -> String {
        match name.is_empty() || name.starts_with(['@', '!']) {
            true => name.to_owned(),
            false => format!("{}{name}{}", self.prefix, self.suffix),
        }
    }
}
