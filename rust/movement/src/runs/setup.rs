//! What a run depends on besides its tuning and tick length, such as abilities and their settings.

use crate::Hull;
use crate::store::{LoadError, Reader, Writer};

const HULL: &str = "custom hull";

/// Named values, in order. Runs with different setups are not compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup(Vec<(String, Vec<u8>)>);

impl Setup {
    /// Equal values must give equal bytes, on every machine and in every release.
    pub fn add(&mut self, name: impl Into<String>, value: Vec<u8>) {
        self.0.push((name.into(), value));
    }

    /// For a body whose hull is not its tuning's own.
    pub fn add_hull(&mut self, hull: &Hull) {
        let mut value = vec![hull.shape as u8];
        value.floats(&hull.size.to_array());
        self.add(HULL, value);
    }

    /// Whether the first release could have had this setup, of which it recorded nothing.
    pub fn was_possible_when_released(&self) -> bool {
        self.0.len() <= 1 && self.0.iter().all(|entry| entry.0 == HULL)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How a body's setup differs from this recorded one, as a clause that follows "it was recorded".
    pub fn difference(&self, present: &Self) -> Option<String> {
        if self.is_empty() && present.was_possible_when_released() {
            return None;
        }
        let surplus = |one: &Self, other: &Self| {
            let mut names = one.0.iter().map(|entry| &entry.0);
            (names.find(|name| one.count(name) > other.count(name))).cloned()
        };
        let mut pairs = self.0.iter().zip(&present.0);
        let (recorded, found) = match pairs.find(|(recorded, found)| recorded != found) {
            Some(pair) => (Some(&pair.0.0), Some(&pair.1.0)),
            None if self.0.len() == present.0.len() => return None,
            None => (None, None),
        };
        Some(
            match (surplus(self, present), surplus(present, self), recorded) {
                (Some(name), ..) => format!("with {name:?}, which this body lacks"),
                (_, Some(name), _) => format!("without {name:?}"),
                (.., Some(name)) if recorded == found => format!("with another value of {name:?}"),
                _ => "with the same abilities in another order".into(),
            },
        )
    }

    fn count(&self, name: &str) -> usize {
        self.0.iter().filter(|entry| entry.0 == name).count()
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.count(self.0.len());
        for (name, value) in &self.0 {
            out.counted(name);
            out.counted(value);
        }
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, LoadError> {
        /// Keeps comparing a stranger's file quick.
        const MOST: usize = 4096;
        let count = input.count()?;
        crate::store::require(count <= MOST, "its setup has over 4096 values")?;
        let entries = (0..count).map(|_| Ok((input.text()?, input.counted()?.to_vec())));
        entries.collect::<Result<_, _>>().map(Self)
    }
}
