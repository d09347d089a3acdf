//! Source's filter entities, reduced to lists of tags.

use super::outputs::class_tag;
use super::translator::Translator;
use crate::model::Entity;
use crate::model::level::Filter;
use crate::text::excerpt;

/// How many filters one trigger may consult. It also ends filters that name each other.
const MAX_FILTERS: usize = 64;
const MAX_MULTI_PARTS: usize = 10;
/// A player's, in kilograms.
const MASS: f64 = 85.0;
/// How many tags a wildcard may stand for.
const MAX_MATCHES: usize = 256;

pub(super) enum Passes {
    Those(Filter),
    Nobody,
}

impl Passes {
    fn everybody() -> Self {
        Self::Those(Filter::default())
    }

    fn any_of(tags: Vec<String>) -> Self {
        if tags.is_empty() {
            Self::Nobody
        } else {
            Self::Those(Filter {
                any_of: tags,
                none_of: Vec::new(),
            })
        }
    }

    /// These three give `None` where two lists cannot say it.
    fn not(self) -> Option<Self> {
        match self {
            Self::Nobody => Some(Self::everybody()),
            Self::Those(Filter { any_of, none_of }) if any_of.is_empty() => {
                Some(Self::any_of(none_of))
            }
            Self::Those(Filter { any_of, none_of }) => {
                none_of.is_empty().then_some(Self::Those(Filter {
                    any_of: none_of,
                    none_of: any_of,
                }))
            }
        }
    }

    fn and(self, other: Self) -> Option<Self> {
        let (Self::Those(mut filter), Self::Those(other)) = (self, other) else {
            return Some(Self::Nobody);
        };
        if !filter.any_of.is_empty() && !other.any_of.is_empty() {
            return None;
        }
        filter.any_of.extend(other.any_of);
        filter.none_of.extend(other.none_of);
        Some(Self::Those(filter))
    }

    fn or(self, other: Self) -> Option<Self> {
        self.not()?.and(other.not()?)?.not()
    }
}

impl Translator<'_, '_> {
    /// The filter of the trigger at `source`, or `None` if it must never fire.
    pub(super) fn filter(&mut self, source: usize) -> Option<Filter> {
        let trigger = &self.sources[source];
        let Some(name) = trigger
            .get("filtername")
            .filter(|_| trigger.class() != "trigger_gravity")
        else {
            return Some(Filter::default());
        };
        let Some(filter) = self.filter_named(name, trigger.line) else {
            return Some(Filter::default());
        };
        let outcome = match self.passes(filter, &mut { MAX_FILTERS }) {
            Some(Passes::Those(filter)) => return Some(filter),
            Some(Passes::Nobody) => "passes no player",
            None if self.extras.runs_logic => {
                self.sites[source].has_hard_filter = true;
                return Some(Filter::default());
            }
            None => "is not understood",
        };
        let warning = format!(
            "the filter `{}` {outcome}, so its trigger is disabled",
            excerpt(name)
        );
        self.report.warn(trigger.line, warning);
        None
    }

    /// As in the game, a name that is no filter's is as good as none.
    fn filter_named(&mut self, name: &str, line: usize) -> Option<usize> {
        let found = self.find(name);
        let filter = found.filter(|&index| self.sources[index].class().starts_with("filter_"));
        if filter.is_none() {
            let fault = found.map_or("does not exist", |_| "is another kind of entity");
            let what = format_args!("the filter `{}` {fault}, so everyone passes", excerpt(name));
            self.report.warn(line, what);
        }
        filter
    }

    fn passes(&mut self, index: usize, budget: &mut usize) -> Option<Passes> {
        *budget = budget.checked_sub(1)?;
        let filter = &self.sources[index];
        let passes = match filter.class().as_str() {
            "filter_multi" => self.combined(filter, budget)?,
            // It judges damage, and no player.
            "filter_damage_type" => return Some(Passes::everybody()),
            _ => self.plain_test(filter)?,
        };
        self.used[index] = true;
        if filter.is_on("negated") {
            passes.not()
        } else {
            Some(passes)
        }
    }

    /// Whom a filter that consults no other passes, before it is negated.
    pub(super) fn plain_test(&mut self, filter: &Entity) -> Option<Passes> {
        let mut number = |key| self.report.number(filter, key);
        let passes = match filter.class().trim_start_matches("filter_") {
            "activator_name" => {
                let name = filter.get("filtername").unwrap_or_default().to_lowercase();
                return if name == "!player" {
                    Some(Passes::everybody())
                } else {
                    self.tagged(name, false)
                };
            }
            "activator_class" => {
                return self.tagged(
                    class_tag(filter.get("filterclass").unwrap_or_default()),
                    true,
                );
            }
            "activator_context" => return None,
            "activator_team" | "activator_tfteam" => {
                let team = number("filterteam").or_else(|| number("teamnum"));
                team.is_none_or(|team| self.team.is_none_or(|own| own == team))
            }
            "activator_mass_greater" => MASS > number("filtermass").unwrap_or(0.0),
            "damage_type" | "base" => true,
            // The rest ask after models, enemies, classes and states that a lone runner has none of.
            _ => false,
        };
        Some(if passes {
            Passes::everybody()
        } else {
            Passes::Nobody
        })
    }

    pub(super) fn parts_of_multi(&mut self, filter: &Entity) -> Vec<usize> {
        let names =
            (1..=MAX_MULTI_PARTS).filter_map(|part| filter.get(&format!("filter{part:02}")));
        names
            .filter_map(|name| self.filter_named(name, filter.line))
            .collect()
    }

    fn combined(&mut self, filter: &Entity, budget: &mut usize) -> Option<Passes> {
        let is_or = filter.is_on("filtertype");
        let mut all = if is_or {
            Passes::Nobody
        } else {
            Passes::everybody()
        };
        for part in self.parts_of_multi(filter) {
            let part = self.passes(part, budget)?;
            all = if is_or { all.or(part)? } else { all.and(part)? };
        }
        Some(all)
    }

    /// A trailing `*` matches any ending. The empty tag is every player's own, until an output gives
    /// another.
    fn tagged(&self, pattern: String, is_class: bool) -> Option<Passes> {
        if !pattern.is_empty() && !pattern.ends_with('*') {
            return Some(Passes::any_of(vec![pattern]));
        }
        let prefix = pattern.trim_end_matches('*');
        let given = self.given_tags[usize::from(is_class)].range(prefix.to_owned()..);
        let matches: Vec<String> = given
            .take_while(|tag| tag.starts_with(prefix))
            .take(MAX_MATCHES + 1)
            .cloned()
            .collect();
        let passes = (matches.len() <= MAX_MATCHES).then(|| Passes::any_of(matches))?;
        if pattern.is_empty() {
            passes.not()
        } else {
            Some(passes)
        }
    }
}
