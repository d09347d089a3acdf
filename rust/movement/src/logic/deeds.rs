//! What a player has done to a level, and its bytes.

use super::status::Status;
use crate::model::PartId;
use crate::store::{DecodeError, Reader, Writer, require};
use crate::volumes::Pose;

/// How many orders may wait at once. It bounds the saved state.
pub(super) const MOST_PENDING: usize = 512;

/// All that a return to the start undoes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Deeds {
    /// Sorted, and only of parts that are not as they would be untouched.
    pub(super) statuses: Vec<(PartId, Status)>,
    pub(super) pending: Vec<Pending>,
    /// How often each wire with a limit has fired, in order of wire.
    pub(super) spent: Vec<(WireId, u32)>,
    /// The circuits that have had their `Start`.
    pub(super) begun: Vec<PartId>,
    pub time_scale: Option<f32>,
    pub checkpoint: Option<Pose>,
}

/// A part, and a place among its wires.
pub(crate) type WireId = (PartId, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pending {
    pub wire: WireId,
    pub value: f32,
    /// In seconds from now.
    pub due: f32,
}

impl Deeds {
    /// Nothing, if there are none.
    pub fn write(&self, out: &mut Vec<u8>) {
        if *self == Self::default() {
            return;
        }
        write_list(out, &self.statuses, |out, (id, status)| {
            id.write(out);
            status.write(out);
        });
        write_list(out, &self.pending, |out, pending| {
            write_wire(out, pending.wire);
            out.floats(&[pending.value, pending.due]);
        });
        write_list(out, &self.spent, |out, &(wire, times)| {
            write_wire(out, wire);
            out.varint(times.into());
        });
        write_list(out, &self.begun, |out, id| id.write(out));
        write_list(out, self.time_scale.as_slice(), |out, scale| {
            out.floats(&[*scale])
        });
        write_list(out, self.checkpoint.as_slice(), |out, pose| {
            out.floats(&pose.position.to_array());
            out.floats(&[pose.yaw, pose.pitch]);
        });
    }

    pub fn read(bytes: &[u8]) -> Result<Self, DecodeError> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        let reader = &mut Reader(bytes);
        let deeds = Self {
            statuses: read_list(reader, |it| Ok((PartId::read(it)?, Status::read(it)?)))?,
            pending: read_list(reader, |it| {
                Ok(Pending {
                    wire: read_wire(it)?,
                    value: it.f32()?,
                    due: it.f32()?,
                })
            })?,
            spent: read_list(reader, |it| Ok((read_wire(it)?, it.varint()? as u32)))?,
            begun: read_list(reader, |it| Ok(PartId::read(it)?))?,
            time_scale: read_list(reader, |it| Ok(it.f32()?))?.pop(),
            checkpoint: read_list(reader, |it| {
                Ok(Pose {
                    position: it.vec3()?,
                    yaw: it.f32()?,
                    pitch: it.f32()?,
                })
            })?
            .pop(),
        };
        reader.finish()?;
        let is_in_order = deeds.statuses.is_sorted_by(|a, b| a.0 < b.0);
        require(is_in_order, "its level's parts are out of order")?;
        require(deeds.pending.len() <= MOST_PENDING, "too many orders wait")?;
        Ok(deeds)
    }
}

fn write_wire(out: &mut Vec<u8>, (part, wire): WireId) {
    part.write(out);
    out.varint(wire.into());
}

fn read_wire(reader: &mut Reader) -> Result<WireId, DecodeError> {
    Ok((PartId::read(reader)?, reader.varint()? as u32))
}

fn write_list<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
    out.count(items.len());
    items.iter().for_each(|item| write(out, item));
}

fn read_list<T>(
    reader: &mut Reader,
    read: impl Fn(&mut Reader) -> Result<T, DecodeError>,
) -> Result<Vec<T>, DecodeError> {
    (0..reader.count()?).map(|_| read(reader)).collect()
}
