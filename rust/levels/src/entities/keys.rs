//! Reads numbers from an entity's keys. A key is looked at only when it is used, so a fault in any
//! other does no harm.

use glam::DVec3;

use crate::model::limits::MAX_COORDINATE;
use crate::model::{Entity, Report, forward};
use crate::text::{excerpt, number};

impl Report {
    pub(super) fn number(&mut self, entity: &Entity, key: &str) -> Option<f64> {
        self.numbers(entity, key).map(|[number]| number)
    }

    pub(super) fn vector(&mut self, entity: &Entity, key: &str) -> Option<DVec3> {
        self.numbers(entity, key).map(DVec3::from_array)
    }

    /// Pitch, yaw and roll, from whichever key the game uses.
    pub(super) fn angles(&mut self, entity: &Entity) -> DVec3 {
        let full = self
            .vector(entity, "angles")
            .filter(|&angles| angles != DVec3::ZERO);
        full.unwrap_or_else(|| match self.number(entity, "angle") {
            Some(-1.0) => DVec3::new(-90.0, 0.0, 0.0),
            Some(-2.0) => DVec3::new(90.0, 0.0, 0.0),
            yaw => DVec3::new(0.0, yaw.unwrap_or(0.0), 0.0),
        })
    }

    /// The way that a door moves or a push goes. A yaw of -1 is up, and -2 is down.
    pub(super) fn direction(&mut self, entity: &Entity) -> DVec3 {
        match self.angles(entity).to_array() {
            [0.0, -1.0, 0.0] => DVec3::Z,
            [0.0, -2.0, 0.0] => DVec3::NEG_Z,
            angles => forward(angles.into()),
        }
    }

    fn numbers<const N: usize>(&mut self, entity: &Entity, key: &str) -> Option<[f64; N]> {
        let value = entity.get(key)?;
        if let Some(numbers) = exactly(value) {
            return Some(numbers);
        }
        let with_points = value.replace(',', ".");
        let numbers = exactly(&with_points);
        let outcome = match numbers {
            Some(_) => format!("read it as `{}`", excerpt(&with_points)),
            None => "ignored it".to_owned(),
        };
        let wanted = if N == 1 { "a number" } else { "three numbers" };
        self.warn(
            entity.line,
            format_args!(
                "`{key}` should be {wanted}, not `{}`; {outcome}",
                excerpt(value)
            ),
        );
        numbers
    }
}

/// Exactly `N` numbers, none of them absurdly large.
pub(super) fn exactly<const N: usize>(text: &str) -> Option<[f64; N]> {
    let mut words = text.split_ascii_whitespace();
    let mut numbers = [0.0; N];
    for slot in &mut numbers {
        *slot = number(words.next()?).filter(|number| number.abs() <= MAX_COORDINATE)?;
    }
    words.next().is_none().then_some(numbers)
}
