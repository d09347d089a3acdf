//! The abilities' section of a saved state.

use godot::prelude::*;
use surf_movement::{DecodeError, SavedAbility};

use super::member::Member;
use super::roster::Roster;
use crate::data::plain;

pub(super) fn save(roster: &Roster, out: &mut Vec<u8>) {
    for member in roster.members.iter().filter(|it| it.slot.is_attached.get()) {
        let mut saved = SavedAbility::new(&member.identity, member.slot.enabled.get());
        for variable in &member.variables {
            // An empty value is one that was left out.
            let value = plain::to_bytes(&member.slot.node.get(&variable.name));
            saved.add(variable.name.to_string(), value.unwrap_or_default());
        }
        saved.write(out);
    }
}

/// What to do with one variable.
enum Change {
    Keep,
    Reset,
    Assign(Variant),
}

/// Checks everything before it changes anything.
pub(super) fn restore(roster: &Roster, bytes: &[u8]) -> Result<(), DecodeError> {
    let saved = SavedAbility::read_all(bytes)?;
    let theirs = || saved.iter().map(SavedAbility::identity);
    let ours = || roster.members.iter().map(|member| member.identity.as_str());
    if !theirs().eq(ours()) {
        let (theirs, ours) = (listed(theirs()), listed(ours()));
        return Err(DecodeError::Mismatch(format!(
            "the state was saved with {theirs}, and this body has {ours}"
        )));
    }
    let pairs = || roster.members.iter().zip(&saved);
    let changes = pairs().map(|(member, saved)| changes_for(member, saved));
    let changes = changes.collect::<Result<Vec<_>, _>>()?;
    for ((member, saved), changes) in pairs().zip(changes) {
        if member.slot.is_attached.get() && member.slot.enabled.get() != saved.is_enabled() {
            (member.slot.node.clone()).set("enabled", &saved.is_enabled().to_variant());
        }
        for (variable, change) in member.variables.iter().zip(changes) {
            match change {
                Change::Keep => {}
                Change::Reset => member.reset(variable),
                Change::Assign(value) => member.assign(variable, &value),
            }
        }
    }
    Ok(())
}

/// Variables go by name, so a state outlives a script that gains or loses one.
fn changes_for(member: &Member, saved: &SavedAbility) -> Result<Vec<Change>, DecodeError> {
    let changes = member.variables.iter().map(|variable| {
        let (identity, name) = (&member.identity, &variable.name);
        match saved.get(&name.to_string()) {
            None => Ok(Change::Reset),
            Some([]) => Ok(Change::Keep),
            Some(bytes) => plain::from_bytes(bytes)
                .filter(|value| variable.takes(value))
                .map(Change::Assign)
                .ok_or_else(|| {
                    DecodeError::Mismatch(format!("its {name} is of no type that {identity} takes"))
                }),
        }
    });
    changes.collect()
}

/// A state may come from anyone, so its names are quoted and cut.
fn listed<'a>(identities: impl Iterator<Item = &'a str>) -> String {
    const MOST: usize = 40;
    const LONGEST: usize = 200;
    let names: Vec<String> = (identities.take(MOST))
        .map(|name| name.chars().take(LONGEST).collect())
        .collect();
    match names.is_empty() {
        true => "no abilities".into(),
        false => format!("the abilities {names:?}"),
    }
}
