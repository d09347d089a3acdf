//! Source's filter entities, reduced to lists of tags.

use super::outputs::class_tag;
use super::translator::Translator;
use crate::model::Entity;
use crate::model::level::Filter;
use crate::text::excerpt;

/// How many filters one trigger may consult. It also ends filters that name each other.
const MAX_FILTERS: usize = 64;
const MAX_MULTI_PARTS: usize = 10;
/// How many tags a wildcard may stand for.
const MAX_MATCHES: usize = 256;

enum Passes {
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
    /// The trigger's filter, or `None` if it must never fire.
    pub(super) fn filter(&mut self, trigger: &Entity) -> Option<Filter> {
        let Some(name) = trigger.get("filtername") else {
            return Some(Filter::default());
        };
        let mut budget = MAX_FILTERS;
        let outcome = match self.passes(name, trigger.line, &mut budget) {
            Some(Passes::Those(filter)) => return Some(filter),
            Some(Passes::Nobody) => "passes no player",
            None => "is not understood",
        };
        let warning = format!(
            "the filter `{}` {outcome}, so its trigger is disabled",
            excerpt(name)
        );
        self.report.warn(trigger.line, warning);
        None
    }

    fn passes(&mut self, name: &str, line: usize, budget: &mut usize) -> Option<Passes> {
        *budget = budget.checked_sub(1)?;
        let Some(index) = self.find(name) else {
            self.report.warn(
                line,
                format_args!(
                    "the filter `{}` does not exist, so everyone passes",
                    excerpt(name)
                ),
            );
            return Some(Passes::everybody());
        };
        let filter = &self.sources[index];
        let passes = match filter.class().as_str() {
            "filter_activator_name" => self.tagged(
                filter.get("filtername").unwrap_or_default().to_lowercase(),
                false,
            )?,
            "filter_activator_class" => self.tagged(
                class_tag(filter.get("filterclass").unwrap_or_default()),
                true,
            )?,
            "filter_multi" => self.combined(filter, budget)?,
            "filter_activator_team" | "filter_activator_tfteam" => {
                let what = "there are no teams, so everyone passes this filter";
                self.report.warn(filter.line, what);
                return Some(Passes::everybody());
            }
            "filter_damage_type" => return Some(Passes::everybody()),
            _ => return None,
        };
        self.used[index] = true;
        if filter.is_on("negated") {
            passes.not()
        } else {
            Some(passes)
        }
    }

    fn combined(&mut self, filter: &Entity, budget: &mut usize) -> Option<Passes> {
        let is_or = filter.is_on("filtertype");
        let mut all = if is_or {
            Passes::Nobody
        } else {
            Passes::everybody()
        };
        for name in (1..=MAX_MULTI_PARTS).filter_map(|part| filter.get(&format!("filter{part:02}")))
        {
            let part = self.passes(name, filter.line, budget)?;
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
