//! What a body's runs depend on, and so must share to be compared.

use std::hash::{DefaultHasher, Hasher};

use surf_movement::runs::{Conditions, Setup};
use surf_movement::{Hull, Tuning};

use super::Simulation;

/// The last conditions, and what they were made from. Making them takes longer than a tick.
pub(super) struct Known {
    tuning: Tuning,
    /// Of the abilities' settings, if there are any.
    fingerprint: Option<u64>,
    switches: (f32, [bool; 3]),
    hull: Option<Hull>,
    conditions: Conditions,
    released: Option<Conditions>,
}

impl Simulation {
    /// All besides the tuning and the tick's length. It is empty for a body that uses nothing new.
    pub fn setup(&self) -> Setup {
        let (mut setup, switches) = (Setup::default(), self.switches.get());
        if let Some(hull) = self.custom_hull.get() {
            setup.add_hull(&hull);
        }
        if switches.push_force > 0.0 {
            setup.add("push_force", switches.push_force.to_le_bytes().into());
        }
        if switches.use_physics_materials {
            setup.add("use_physics_materials", Vec::new());
        }
        if switches.use_area_gravity {
            setup.add("use_area_gravity", Vec::new());
        }
        if switches.ignores_hazards {
            setup.add("return_from_hazards off", Vec::new());
        }
        self.roster().describe(&mut setup);
        setup
    }

    pub fn conditions(&self, tuning: &Tuning, tick_length: f64) -> Conditions {
        let (roster, on) = (self.roster(), self.switches.get());
        let switches = (
            on.push_force,
            [
                on.use_physics_materials,
                on.use_area_gravity,
                on.ignores_hazards,
            ],
        );
        let fingerprint = (!roster.is_empty()).then(|| {
            let mut hasher = DefaultHasher::new();
            roster.fingerprint(&mut hasher);
            hasher.finish()
        });
        if let Some(known) = &*self.conditions.borrow()
            && (known.fingerprint, known.switches) == (fingerprint, switches)
            && known.conditions.tick_length == tick_length
            && known.hull == self.custom_hull.get()
            && known.tuning == *tuning
        {
            return known.conditions;
        }
        let (plain, setup) = (Conditions::new(tuning, tick_length), self.setup());
        let conditions = plain.with(&setup);
        self.conditions.replace(Some(Known {
            tuning: *tuning,
            fingerprint,
            switches,
            hull: self.custom_hull.get(),
            conditions,
            released: setup.was_possible_when_released().then_some(plain),
        }));
        conditions
    }

    /// What the first release, which left the hull out, made of the latest conditions.
    pub fn as_released(&self, conditions: Conditions) -> Option<Conditions> {
        let known = self.conditions.borrow();
        (known
            .as_ref()
            .filter(|known| known.conditions == conditions))?
        .released
    }
}
