//! Follows a path through imports and re-exports to the module that defines what it names.

use super::scan::{Kind, Mention, Modules};

/// Globs may import each other, so a search gives up after this many imports in a row.
const LONGEST_CHAIN: u8 = 8;

pub struct Target<'a> {
    pub module: &'a [String],
    /// `None` for the module itself.
    pub item: Option<&'a str>,
}

/// A module and a function can have one name, as in `tick::tick`.
#[derive(Clone, Copy, PartialEq)]
enum Prefer {
    Module,
    Item,
}

pub struct Resolver<'a>(pub &'a Modules);

impl<'a> Resolver<'a> {
    /// `None` if it names nothing of this crate.
    pub fn mention(&self, from: &[String], mention: &Mention) -> Option<Target<'a>> {
        let target = self.path(from, &mention.path, Prefer::Item, LONGEST_CHAIN)?;
        // Outside a `use`, what looks like a module is a variable that shares its name.
        let is_use = matches!(mention.kind, Kind::Import | Kind::Export);
        (target.item.is_some() || is_use || mention.path.len() > 1).then_some(target)
    }

    fn module(&self, path: &[String]) -> Option<Target<'a>> {
        let (module, _) = self.0.get_key_value(path)?;
        Some(Target { module, item: None })
    }

    fn path(&self, from: &[String], path: &[String], last: Prefer, fuel: u8) -> Option<Target<'a>> {
        let mut at = self.module(from)?;
        for (index, name) in path.iter().enumerate() {
            let is_last = index + 1 == path.len();
            let next = match name.as_str() {
                "crate" => self.module(&[]),
                "super" => self.module(at.module.split_last()?.1),
                "self" => continue,
                _ if is_last => self.name(at.module, name, last, fuel),
                _ => self.name(at.module, name, Prefer::Module, fuel),
            };
            match next {
                Some(next) if next.item.is_some() => return Some(next),
                Some(next) => at = next,
                // A macro made it, or it is another crate's and this module passes it on.
                None => return (index > 0).then_some(at),
            }
        }
        Some(at)
    }

    fn name(&self, at: &'a [String], name: &str, prefer: Prefer, fuel: u8) -> Option<Target<'a>> {
        let scope = self.0.get(at)?;
        let fuel = fuel.checked_sub(1)?;
        let child = || self.module(&[at, &[name.to_owned()]].concat());
        let item = || {
            let defined = scope.items.get(name).map(|item| Target {
                module: at,
                item: Some(item),
            });
            defined.or_else(|| self.path(at, scope.imports.get(name)?, prefer, fuel))
        };
        let found = match prefer {
            Prefer::Module => child().or_else(item),
            Prefer::Item => item().or_else(child),
        };
        if found.is_some() || scope.imports.contains_key(name) {
            return found;
        }
        scope.globs.iter().find_map(|glob| {
            // A glob's own first name is not to be looked for through that glob.
            glob.first().filter(|first| *first != name)?;
            let source = self.path(at, glob, Prefer::Module, fuel)?;
            source.item.is_none().then_some(())?;
            self.name(source.module, name, prefer, fuel)
        })
    }
}
