//! Little-endian fields at given offsets.

use glam::Vec3;

#[derive(Default)]
pub(crate) struct Record(pub Vec<u8>);

impl Record {
    pub fn new(size: usize) -> Self {
        Self(vec![0; size])
    }

    /// It grows to hold them.
    pub fn bytes(mut self, at: usize, bytes: &[u8]) -> Self {
        self.0.resize(self.0.len().max(at + bytes.len()), 0);
        self.0[at..at + bytes.len()].copy_from_slice(bytes);
        self
    }

    /// Numbers of `size` bytes each. `usize::MAX` is -1.
    pub fn numbers(self, at: usize, size: usize, numbers: &[usize]) -> Self {
        let bytes = numbers
            .iter()
            .flat_map(|number| number.to_le_bytes().into_iter().take(size));
        self.bytes(at, &bytes.collect::<Vec<_>>())
    }

    pub fn ints(self, at: usize, numbers: &[usize]) -> Self {
        self.numbers(at, 4, numbers)
    }

    pub fn floats(self, at: usize, numbers: &[f32]) -> Self {
        let bytes = numbers.iter().flat_map(|number| number.to_le_bytes());
        self.bytes(at, &bytes.collect::<Vec<_>>())
    }

    pub fn point(self, at: usize, point: Vec3) -> Self {
        self.floats(at, &point.to_array())
    }

    /// Appends it to a list of its kind, and returns its index there.
    pub fn add_to(self, list: &mut Vec<u8>) -> usize {
        list.extend(&self.0);
        list.len() / self.0.len() - 1
    }
}
