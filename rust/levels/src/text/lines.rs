//! Finds the line of any slice of one text.

pub(crate) struct Lines<'a> {
    text: &'a str,
    /// The line at the start of each stretch of the text.
    milestones: Vec<usize>,
}

impl<'a> Lines<'a> {
    /// Bytes. Few enough that a stretch's count fits in a byte, which the compiler vectorises.
    const STRETCH: usize = 128;

    pub fn new(text: &'a str) -> Self {
        let mut line = 1;
        let mut milestones = vec![line];
        milestones.extend(text.as_bytes().chunks(Self::STRETCH).map(|stretch| {
            line += Self::breaks_in(stretch);
            line
        }));
        Self { text, milestones }
    }

    pub fn of(&self, slice: &str) -> usize {
        self.at(self.offset(slice))
    }

    /// The line on which `word` last stands before the slice, in any letter case.
    pub fn of_word_before(&self, word: &str, slice: &str) -> usize {
        let before = &self.text.as_bytes()[..self.offset(slice)];
        let found = (before.windows(word.len().max(1)))
            .rposition(|window| window.eq_ignore_ascii_case(word.as_bytes()));
        self.at(found.unwrap_or(before.len()))
    }

    fn at(&self, offset: usize) -> usize {
        let stretch = offset / Self::STRETCH;
        self.milestones[stretch]
            + Self::breaks_in(&self.text.as_bytes()[stretch * Self::STRETCH..offset])
    }

    fn offset(&self, slice: &str) -> usize {
        slice
            .as_ptr()
            .addr()
            .wrapping_sub(self.text.as_ptr().addr())
            .min(self.text.len())
    }

    fn breaks_in(stretch: &[u8]) -> usize {
        stretch
            .iter()
            .map(|&byte| u8::from(byte == b'\n'))
            .sum::<u8>()
            .into()
    }
}
