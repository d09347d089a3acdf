//! The abilities' part in a run's conditions.

use godot::prelude::*;
use surf_movement::runs::Setup;

use super::roster::Roster;
use crate::data::plain;

impl Roster {
    /// Names each enabled ability, and the values of its settings.
    pub fn describe(&self, setup: &mut Setup) {
        for member in self.members.iter().filter(|member| member.slot.runs()) {
            setup.add(&member.identity, Vec::new());
            for name in &member.settings {
                if let Some(value) = plain::to_bytes(&member.slot.node.get(name)) {
                    setup.add(format!("{}.{name}", member.identity), value);
                }
            }
        }
    }

    /// Changes when [`Self::describe`] would, within one process, and is cheap enough for each tick.
    pub fn fingerprint(&self, hasher: &mut impl std::hash::Hasher) {
        for member in self.members.iter().filter(|member| member.slot.runs()) {
            hasher.write(member.identity.as_bytes());
            for name in &member.settings {
                hasher.write_u32(Variant::hash_u32(&member.slot.node.get(name)));
            }
        }
    }
}
