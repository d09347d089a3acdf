//! Prediction under an authoritative server, with no transport attached.
//!
//! The owner numbers each tick's input and sends it several times over ([`Outbox`]). The server runs
//! each once, never faster than its own clock (the inbox), and answers with its state only when the
//! two disagree ([`Authority`]). Everyone else draws the body a little in the past ([`Playback`]).

mod authority;
mod counting;
mod inbox;
mod order;
mod outbox;
mod packet;
mod playback;
mod report;
mod turn;

pub use authority::Authority;
pub use counting::report_interval;
pub use order::{Digest, read_input, write_input};
pub use outbox::{Arrival, Outbox, Rewind};
pub use packet::{Correction, LARGEST_DATAGRAM, Orders, Packet, Reports};
pub use playback::{Playback, Shown};
pub use report::{Counts, Report};

/// What all peers call the body at this path.
pub fn body_id(path: &str) -> u32 {
    crc32fast::hash(path.as_bytes())
}
