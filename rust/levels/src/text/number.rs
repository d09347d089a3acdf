//! Numbers as editors write them.

/// A finite number, in any notation.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}
