//! Reads the fields of a bitstream: numbers of a fixed or a variable width, and six-bit characters.

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// How a field is encoded. The forms share one shape, so that reading a field seldom takes a branch.
#[derive(Clone, Copy)]
pub(super) struct Field {
    /// The value of a literal, or 0.
    literal: u64,
    /// The bits to read.
    mask: u64,
    /// The least of those bits' values that is not the value of the field.
    escape: u64,
    width: u8,
}

impl Field {
    pub(super) const CHAR6: Field = Field { escape: 0, ..Field::fixed(6) };

    pub(super) const fn literal(literal: u64) -> Field {
        Field { literal, ..Field::fixed(0) }
    }

    /// Up to 32 bits.
    pub(super) const fn fixed(width: u8) -> Field {
        Field { literal: 0, mask: (1 << width) - 1, escape: u64::MAX, width }
    }

    /// Chunks of 2 to 32 bits, the top bit of each saying that another follows.
    pub(super) const fn vbr(width: u8) -> Field {
        Field { escape: 1 << (width - 1), ..Field::fixed(width) }
    }

    fn is_char6(self) -> bool {
        self.escape == 0
    }
}

/// A position in the input. Past the end it reads zeros, so that only whole records need a check.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) position: usize,
}

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Bits { bytes, position: 0 }
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(|bytes| bytes.try_into().ok()) {
            Some(bytes) => u64::from_le_bytes(bytes),
            None => last_word(self.bytes, start),
        };
        word >> (self.position % 8)
    }

    /// See [`Field::fixed`].
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u8) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += usize::from(width);
        value
    }

    /// See [`Field::vbr`].
    #[inline(always)]
    pub(super) fn vbr(&mut self, width: u8) -> u64 {
        let more = 1 << (width - 1);
        let mut value = 0;
        let mut shift = 0;
        loop {
            let chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            shift += u32::from(width) - 1;
            if chunk < more || shift >= u64::BITS {
                return value;
            }
        }
    }

    /// The same as `vbr(6)`, which most fields are. It takes eight chunks from one look at the input.
    #[inline(always)]
    pub(super) fn vbr6(&mut self) -> u64 {
        /// The top bit of each of eight chunks.
        const MORE: u64 = 0x8208_2082_0820;
        /// The thirteenth chunk fills 64 bits, and so is the last whatever it says.
        const THIRTEENTH: u64 = 1 << 29;
        let bits = self.peek();
        if bits & 0x20 == 0 {
            self.position += 6;
            return bits & 0x1f;
        }
        if bits & 0x800 == 0 {
            self.position += 12;
            return bits & 0x1f | bits >> 1 & 0x3e0;
        }
        if bits & MORE != MORE {
            return self.last_chunks(bits, !bits & MORE);
        }
        self.position += 48;
        let rest = self.peek();
        join_chunks(bits) | self.last_chunks(rest, !rest & MORE | THIRTEENTH) << 40
    }

    /// Takes the chunks of `bits` up to the lowest bit of `ends`.
    #[inline(always)]
    fn last_chunks(&mut self, bits: u64, ends: u64) -> u64 {
        self.position += ends.trailing_zeros() as usize + 1;
        join_chunks(bits & (ends ^ (ends - 1)))
    }

    #[inline(always)]
    pub(super) fn field(&mut self, field: &Field) -> u64 {
        let bits = self.peek() & field.mask;
        if bits < field.escape {
            self.position += usize::from(field.width);
            return bits | field.literal;
        }
        match field.width {
            _ if field.is_char6() => CHAR6[self.fixed(6) as usize].into(),
            6 => self.vbr6(),
            width => self.vbr(width),
        }
    }

    /// Fills `fields` with elements of one encoding.
    #[inline(always)]
    pub(super) fn array(&mut self, element: &Field, fields: &mut [u64]) {
        if !element.is_char6() {
            for field in fields {
                *field = self.field(element);
            }
            return;
        }
        for nine in fields.chunks_mut(9) {
            let mut bits = self.peek();
            self.position += 6 * nine.len();
            for field in nine {
                *field = CHAR6[bits as usize % 64].into();
                bits >>= 6;
            }
        }
    }

    pub(super) fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    #[inline(always)]
    pub(super) fn remaining(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }
}

/// The low five bits of each of eight chunks, side by side. Neighbours are joined, then pairs, then fours.
#[inline(always)]
fn join_chunks(chunks: u64) -> u64 {
    let pairs = chunks & 0x01f0_1f01_f01f | chunks >> 1 & 0x3e03_e03e_03e0;
    let fours = pairs & 0x0003_ff00_03ff | pairs >> 2 & 0x0ffc_000f_fc00;
    fours & 0xf_ffff | fours >> 4 & 0xff_fff0_0000
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.get(start..).unwrap_or_default().iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_read_at_once_are_those_read_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            // Mostly ones, so that numbers run to every length.
            let ones = random.usize(1..6);
            let bytes: Vec<u8> = (0..40).map(|_| (0..ones).fold(0, |byte, _| byte | random.u8(..))).collect();
            let mut fast = Bits { bytes: &bytes, position: random.usize(..8) };
            let mut plain = fast;
            while plain.remaining() > 0 {
                assert_eq!((fast.vbr6(), fast.position), (plain.vbr(6), plain.position));
            }
        }
    }
}
