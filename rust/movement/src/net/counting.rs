//! Counting ticks.

/// How many ticks apart the server's reports are, for about 22 a second.
pub fn report_interval(tick_rate: u32) -> u32 {
    ((tick_rate + 11) / 22).max(1)
}

/// How far one wrapping count is after another.
pub(super) fn since(later: u32, earlier: u32) -> i32 {
    later.wrapping_sub(earlier) as i32
}
