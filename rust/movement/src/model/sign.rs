//! `max` and `min` may return either zero when given both, and processors differ in which.

pub(crate) trait Sign {
    /// Zero unless it is above that.
    fn positive_part(self) -> Self;

    /// Zero unless it is below that.
    fn negative_part(self) -> Self;
}

impl Sign for f32 {
    fn positive_part(self) -> Self {
        if self > 0.0 { self } else { 0.0 }
    }

    fn negative_part(self) -> Self {
        if self < 0.0 { self } else { 0.0 }
    }
}
