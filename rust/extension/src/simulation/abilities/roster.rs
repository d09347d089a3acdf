//! A body's abilities in tree order, and the buttons that their actions get.

use std::rc::Rc;

use godot::prelude::*;

use super::member::Member;
use super::slot::Slot;

#[derive(Default)]
pub struct Roster {
    pub(super) members: Vec<Rc<Member>>,
    /// By bit: each distinct action, and the first ability that listens to it.
    pub buttons: Vec<(StringName, Rc<Slot>)>,
}

impl Roster {
    /// Keeps what `old` knows of any ability that need not be read again.
    pub(super) fn new(slots: &[Rc<Slot>], old: &Self) -> Self {
        let mut roster = Self::default();
        for slot in slots {
            slot.is_stale.set(false);
            let is_unread = slot.is_unread.take();
            let known =
                (old.members.iter()).find(|member| Rc::ptr_eq(&member.slot, slot) && !is_unread);
            let member = known.map_or_else(|| Rc::new(Member::new(slot.clone())), Rc::clone);
            roster.members.push(member);

            let action = slot.action.borrow().clone();
            if action.is_empty() || roster.mask_of(&action) != 0 {
                continue;
            }
            if roster.buttons.len() < u32::BITS as usize {
                roster.buttons.push((action, slot.clone()));
            } else {
                slot.complain("gets no button, as a body's abilities can use at most 32 actions");
            }
        }
        roster
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// 0 for an action that no ability listens to.
    pub fn mask_of(&self, action: &StringName) -> u32 {
        let bit = self.buttons.iter().position(|(known, _)| known == action);
        bit.map_or(0, |bit| 1 << bit)
    }

    /// The same actions as `buttons` meant under `old`.
    pub fn translate(&self, buttons: u32, old: &Self) -> u32 {
        let held = (old.buttons.iter().enumerate()).filter(|(bit, _)| buttons >> bit & 1 == 1);
        held.fold(0, |all, (_, (action, _))| all | self.mask_of(action))
    }

    pub(super) fn is_stale(&self) -> bool {
        self.members.iter().any(|member| member.slot.is_stale.get())
    }
}
