//! Writing numbers, varints and strings.

use super::{VARINT_BITS, VARINT_MORE};

pub(crate) trait Writer {
    fn raw(&mut self, bytes: impl AsRef<[u8]>);

    fn floats(&mut self, values: &[f32]) {
        for value in values {
            self.raw(value.to_le_bytes());
        }
    }

    /// Zigzag, so that small numbers of either sign take one byte.
    fn varint(&mut self, value: i64) {
        let mut rest = ((value << 1) ^ (value >> 63)) as u64;
        while rest >= u64::from(VARINT_MORE) {
            self.raw([rest as u8 | VARINT_MORE]);
            rest >>= VARINT_BITS;
        }
        self.raw([rest as u8]);
    }

    fn count(&mut self, count: usize) {
        self.varint(count as i64);
    }

    fn counted(&mut self, bytes: impl AsRef<[u8]>) {
        self.count(bytes.as_ref().len());
        self.raw(bytes);
    }
}

impl Writer for Vec<u8> {
    fn raw(&mut self, bytes: impl AsRef<[u8]>) {
        self.extend_from_slice(bytes.as_ref());
    }
}
