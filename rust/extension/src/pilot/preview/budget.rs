//! How much of a frame previews may take.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Together they take a quarter of a frame within these bounds, so a heavy scene's still gets done.
const FRAME_SHARE: u32 = 4;
const LEAST: Duration = Duration::from_millis(4);
const MOST: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
struct Frame {
    number: u64,
    began: Instant,
    claims: u32,
    slice: Duration,
}

thread_local! {
    static LATEST: Cell<Option<Frame>> = const { Cell::new(None) };
}

/// One preview's time in a rendered frame. It goes by how many were at work in the last.
pub(super) fn claim(number: u64) -> Duration {
    let mut frame = match LATEST.get() {
        Some(frame) if frame.number == number => frame,
        last => {
            let slice = last.map_or(LEAST, |last| {
                let frames = u32::try_from(number.abs_diff(last.number)).unwrap_or(u32::MAX);
                (last.began.elapsed() / frames / FRAME_SHARE).clamp(LEAST, MOST) / last.claims
            });
            Frame {
                number,
                began: Instant::now(),
                claims: 0,
                slice,
            }
        }
    };
    frame.claims += 1;
    LATEST.set(Some(frame));
    frame.slice
}
