//! The three kinds of packet. Reading one allocates nothing, whatever it holds.

use super::order::Order;
use super::report::Report;
use super::turn::{Portals, Turn};
use crate::store::{Reader, require};
use crate::{DecodeError, Input};

/// Tells these packets from a game's own. The first byte is in no UTF-8 text.
const SIGNATURE: [u8; 2] = [0xf5, b'S'];
/// It shares a byte with the kind, above these bits.
const VERSION: u8 = 1;
const KIND_BITS: u8 = 2;
const ORDERS: u8 = 0;
const REPORTS: u8 = 1;
const CORRECTION: u8 = 2;

/// The most bytes that any network carries in one piece.
pub const LARGEST_DATAGRAM: usize = 1200;
const LARGEST_STATE: usize = 1 << 16;
/// Older orders are repeated while the packet is under this size, and the newest few in any case.
const ORDERS_SIZE: usize = 76;
const FEWEST_ORDERS: usize = 6;
const MOST_ORDERS: usize = 32;

#[derive(Clone, Debug)]
pub enum Packet<'a> {
    Orders(Orders<'a>),
    Reports(Reports<'a>),
    Correction(Correction<'a>),
}

impl<'a> Packet<'a> {
    /// Whether the bytes are meant for this protocol at all.
    pub fn is_ours(bytes: &[u8]) -> bool {
        bytes.starts_with(&SIGNATURE)
    }

    /// Checks the whole packet, so that none is ever taken in part.
    pub fn read(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        let reader = &mut Reader(bytes);
        require(reader.array()? == SIGNATURE, "it is no Surf packet")?;
        let head = reader.byte()?;
        require(head >> KIND_BITS == VERSION, "it is from another release")?;
        let kind = head & ((1 << KIND_BITS) - 1);
        let limit = match kind {
            CORRECTION => LARGEST_STATE,
            _ => LARGEST_DATAGRAM,
        };
        require(bytes.len() <= limit, "it is too large")?;
        match kind {
            ORDERS => Orders::read(reader).map(Self::Orders),
            REPORTS => Reports::read(reader).map(Self::Reports),
            CORRECTION => Correction::read(reader).map(Self::Correction),
            _ => Err(DecodeError::damaged("it is of no known kind")),
        }
    }
}

fn begin(kind: u8, out: &mut Vec<u8>) {
    out.clear();
    out.extend(SIGNATURE);
    out.push(VERSION << KIND_BITS | kind);
}

/// An owner's latest orders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders<'a> {
    pub body: u32,
    /// Changes when the owner starts afresh.
    pub(super) session: u16,
    /// Of the last correction that the owner has applied, and its turn.
    pub(super) epoch: u16,
    pub(super) turn: Turn,
    pub(super) newest: u32,
    pub(super) bytes: &'a [u8],
}

impl<'a> Orders<'a> {
    /// `orders` come newest first.
    pub(super) fn write<'o>(&self, orders: impl Iterator<Item = &'o Order>, out: &mut Vec<u8>) {
        begin(ORDERS, out);
        out.extend(self.body.to_le_bytes());
        out.extend(self.session.to_le_bytes());
        out.extend(self.epoch.to_le_bytes());
        self.turn.write(out);
        out.extend(self.newest.to_le_bytes());
        let mut neighbour = Input::default();
        for (count, order) in orders.take(MOST_ORDERS).enumerate() {
            if count >= FEWEST_ORDERS && out.len() >= ORDERS_SIZE {
                break;
            }
            order.write(&neighbour, out);
            neighbour = order.input;
        }
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, DecodeError> {
        let orders = Self {
            body: reader.u32()?,
            session: reader.u16()?,
            epoch: reader.u16()?,
            turn: Turn::read(reader)?,
            newest: reader.u32()?,
            bytes: reader.0,
        };
        let mut neighbour = Input::default();
        for _ in 0..MOST_ORDERS {
            neighbour = Order::read(&neighbour, reader)?.input;
            if reader.0.is_empty() {
                return Ok(orders);
            }
        }
        Err(DecodeError::damaged("it holds too many commands"))
    }

    /// With their numbers, newest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, Order)> {
        let (mut reader, mut neighbour) = (Reader(self.bytes), Input::default());
        (0..).map_while(move |age| {
            let order = Order::read(&neighbour, &mut reader).ok()?;
            neighbour = order.input;
            Some((self.newest.wrapping_sub(age), order))
        })
    }
}

/// The server's reports of some of its bodies.
#[derive(Clone, Copy, Debug)]
pub struct Reports<'a>(&'a [u8]);

impl<'a> Reports<'a> {
    /// Calls `send` with as many packets as the reports need.
    pub fn write(reports: impl Iterator<Item = Report>, mut send: impl FnMut(&[u8])) {
        let (mut reports, mut out) = (reports.peekable(), Vec::with_capacity(LARGEST_DATAGRAM));
        while reports.peek().is_some() {
            begin(REPORTS, &mut out);
            let room = (LARGEST_DATAGRAM - out.len()) / Report::SIZE;
            (reports.by_ref().take(room)).for_each(|report| report.write(&mut out));
            send(&out);
        }
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, DecodeError> {
        let reports = Self(reader.0);
        while !reader.0.is_empty() {
            Report::read(reader)?;
        }
        Ok(reports)
    }

    pub fn iter(&self) -> impl Iterator<Item = Report> {
        let mut reader = Reader(self.0);
        std::iter::from_fn(move || Report::read(&mut reader).ok())
    }
}

/// The server's whole state of a body, for its owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Correction<'a> {
    pub body: u32,
    /// Changes with each new disagreement.
    pub(super) epoch: u16,
    /// The numbers of the first order that the totals here include, and of the last.
    pub(super) first: u32,
    pub(super) after: u32,
    pub(super) turn: Turn,
    pub(super) portals: Portals,
    /// How often the server has teleported and respawned the body by itself.
    pub(super) cuts: u8,
    pub(super) respawns: u8,
    pub tick_rate: u16,
    pub state: &'a [u8],
}

impl<'a> Correction<'a> {
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        begin(CORRECTION, out);
        out.extend(self.body.to_le_bytes());
        out.extend(self.epoch.to_le_bytes());
        out.extend(self.first.to_le_bytes());
        out.extend(self.after.to_le_bytes());
        self.turn.write(out);
        self.portals.turn.write(out);
        out.extend([self.portals.count, self.cuts, self.respawns]);
        out.extend(self.tick_rate.to_le_bytes());
        out.extend(self.state);
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, DecodeError> {
        Ok(Self {
            body: reader.u32()?,
            epoch: reader.u16()?,
            first: reader.u32()?,
            after: reader.u32()?,
            turn: Turn::read(reader)?,
            portals: Portals {
                turn: Turn::read(reader)?,
                count: reader.byte()?,
            },
            cuts: reader.byte()?,
            respawns: reader.byte()?,
            tick_rate: reader.u16()?,
            state: reader.0,
        })
    }
}
