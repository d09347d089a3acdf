//! Keeps imports running one way: each folder uses only those before it, and no files form a circle.

mod circles;
mod resolve;
mod scan;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use crate::files;
use circles::Graph;
use resolve::{Resolver, Target};
use scan::{Kind, Mention, Module, Modules};

/// A crate's folders, lowest first. Those of one tier may not import each other.
type Tiers = &'static [&'static [&'static str]];

const CRATES: [(&str, Tiers); 6] = [
    (
        "rust/movement/src",
        &[
            &["store"],
            &["model"],
            &["collision"],
            &["tick"],
            &["volumes"],
            &["logic"],
            &["character"],
            &["runs"],
            &["net"],
        ],
    ),
    (
        "rust/levels/src",
        &[
            &["text"],
            &["model"],
            &["formats"],
            &["geometry", "zones"],
            &["entities"],
            &["assembly"],
        ],
    ),
    (
        "rust/compiled/src",
        &[
            &["support"],
            &["files"],
            &["assets"],
            &["model"],
            &["props", "drawing"],
            &["source", "quake", "quake3"],
            &["reading", "furnishing"],
        ],
    ),
    (
        "rust/ramps/src",
        &[
            &["design.rs", "mesh.rs"],
            &["starts.rs", "ridge.rs", "outline.rs"],
            &["sweep.rs"],
            &["facets.rs", "strips.rs", "caps.rs"],
            &["flaws.rs"],
            &["ramp.rs"],
        ],
    ),
    (
        "rust/pilot/src",
        &[&["model"], &["guidance"], &["flight"], &["riding"]],
    ),
    (
        "rust/extension/src",
        &[
            &["support"],
            &["data"],
            &["physics"],
            &["volumes"],
            &["logic"],
            &["simulation"],
            &["player"],
            &["body"],
            &["build"],
            &["runs", "levels", "net", "movers", "ramps"],
            &["pilot"],
            &["editor"],
        ],
    ),
];

pub fn check() -> Result<()> {
    let mut report = Vec::new();
    for (source, tiers) in CRATES {
        let folder = files::root().join(source);
        let mut texts = BTreeMap::new();
        for file in files::list(&folder, &[])? {
            if file.extension() == Some("rs".as_ref()) {
                let text = files::read_text(&folder.join(&file))?;
                texts.insert(files::with_slashes(&file), text);
            }
        }
        let found = faults(&texts, tiers)?;
        report.extend(found.iter().map(|fault| format!("{source}/{fault}")));
    }
    ensure!(report.is_empty(), "{}", report.join("\n"));
    Ok(())
}

/// What is wrong with one crate, given the text of each file. Each fault starts with a file's path.
fn faults(texts: &BTreeMap<String, String>, tiers: Tiers) -> Result<BTreeSet<String>> {
    let modules = scan::scan(texts)?;
    let resolver = Resolver(&modules);
    let mut faults = BTreeSet::new();
    for file in texts.keys().filter(|file| tier(file, tiers).is_none()) {
        let folders = tiers.concat().join(", ");
        faults.insert(format!("{file} is in none of the folders {folders}"));
    }
    let mut graph = Graph::new();
    for (path, module) in &modules {
        let split_types = homes_of_split_types(path, module, &modules);
        for mention in &module.mentions {
            let Some(target) = resolver.mention(path, mention) else {
                continue;
            };
            let (from, to) = (module.file.as_str(), modules[target.module].file.as_str());
            if from == to || is_released_signal(from, mention, &target) {
                continue;
            }
            let named = mention.path.join("::");
            if breaks_order(from, to, tiers) {
                // One fault for the import, not one more for each use of the name.
                if mention.path.len() > 1 || !module.imports.contains_key(&named) {
                    let (line, folder) = (mention.line, folder(from));
                    faults.insert(format!(
                        "{from}:{line} uses `{named}` of {to}, which does not come before {folder}"
                    ));
                }
            } else if mention.kind != Kind::Export && !split_types.contains(to) {
                graph.entry(from).or_default().entry(to).or_insert(named);
            }
        }
    }
    faults.extend(circles::describe(&graph));
    Ok(faults)
}

fn folder(file: &str) -> &str {
    file.split_once('/').map_or(file, |(folder, _)| folder)
}

/// The crate's root comes after every folder.
fn tier(file: &str, tiers: Tiers) -> Option<usize> {
    if file == "lib.rs" {
        return Some(tiers.len());
    }
    tiers.iter().position(|tier| tier.contains(&folder(file)))
}

fn breaks_order(from: &str, to: &str, tiers: Tiers) -> bool {
    let both = tier(from, tiers).zip(tier(to, tiers));
    folder(from) != folder(to) && both.is_some_and(|(from, to)| to >= from)
}

/// The one exception to the order: the volumes' signals were released with the body's class in them.
fn is_released_signal(from: &str, mention: &Mention, target: &Target) -> bool {
    folder(from) == "volumes"
        && mention.kind == Kind::Signal
        && target.item == Some("SurfCharacterBody3D")
}

/// The files of the ancestors whose types `module` implements. It is a part of those files.
fn homes_of_split_types<'a>(
    path: &[String],
    module: &Module,
    modules: &'a Modules,
) -> BTreeSet<&'a str> {
    module
        .mentions
        .iter()
        .filter(|mention| mention.kind == Kind::Implemented)
        .filter_map(|mention| Resolver(modules).mention(path, mention))
        .filter(|target| path.starts_with(target.module))
        .map(|target| modules[target.module].file.as_str())
        .collect()
}
