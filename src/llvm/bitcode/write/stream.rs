//! Writes the bitstream container.

use crate::llvm::bitcode::codes::{MAGIC, block, encoding, entry, record};

/// The width of abbreviation ids inside every block.
const ID_WIDTH: u32 = 3;
const TOP_ID_WIDTH: u32 = 2;

pub(super) struct Stream {
    bytes: Vec<u8>,
    /// The bits that are not yet among the bytes, and their number, which is below 64.
    partial: u64,
    used: u32,
    /// Where the content of each open block starts.
    open: Vec<usize>,
}

impl Stream {
    pub(super) fn with_capacity(bytes: usize) -> Stream {
        let mut bytes = Vec::with_capacity(bytes);
        bytes.extend(MAGIC);
        Stream { bytes, partial: 0, used: 0, open: Vec::new() }
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// A field of up to 32 bits.
    #[inline(always)]
    fn fixed(&mut self, value: u64, width: u32) {
        self.partial |= value << self.used;
        self.used += width;
        if self.used >= u64::BITS {
            self.bytes.extend_from_slice(&self.partial.to_le_bytes());
            self.used -= u64::BITS;
            self.partial = value >> (width - self.used);
        }
    }

    #[inline(always)]
    fn vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    /// Fills the present word with zeros, and leaves no bits waiting.
    fn align(&mut self) {
        let words = std::mem::take(&mut self.used).div_ceil(32) as usize;
        self.bytes.extend_from_slice(&std::mem::take(&mut self.partial).to_le_bytes()[..4 * words]);
    }

    pub(super) fn enter(&mut self, id: u64) {
        self.fixed(entry::ENTER_BLOCK, if self.open.is_empty() { TOP_ID_WIDTH } else { ID_WIDTH });
        self.vbr(id, 8);
        self.vbr(ID_WIDTH.into(), 4);
        self.align();
        self.bytes.extend([0; 4]);
        self.open.push(self.bytes.len());
    }

    pub(super) fn leave(&mut self) {
        self.fixed(entry::END_BLOCK, ID_WIDTH);
        self.align();
        if let Some(start) = self.open.pop() {
            let words = ((self.bytes.len() - start) / 4) as u32;
            self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        }
    }

    pub(super) fn record(&mut self, code: u64, fields: &[u64]) {
        let length = fields.len() as u64;
        if code | length < 1 << 5 {
            self.fixed(entry::UNABBREVIATED | code << ID_WIDTH | length << (ID_WIDTH + 6), ID_WIDTH + 12);
        } else {
            self.fixed(entry::UNABBREVIATED, ID_WIDTH);
            self.vbr(code, 6);
            self.vbr(length, 6);
        }
        fields.iter().for_each(|&field| self.vbr6(field));
    }

    /// The same as `vbr(value, 6)`, five chunks at a time.
    #[inline(always)]
    fn vbr6(&mut self, mut value: u64) {
        const MORE: u64 = 0b100000_100000_100000_100000_100000;
        if value < 1 << 10 {
            let more = u32::from(value >= 1 << 5);
            return self.fixed(value & 0x1f | u64::from(more) << 5 | value >> 5 << 6, 6 + 6 * more);
        }
        let spread = |value: u64| (0..5).fold(0, |chunks, chunk| chunks | (value & 0x1f << (5 * chunk)) << chunk);
        while value >= 1 << 25 {
            self.fixed(spread(value) | MORE, 30);
            value >>= 25;
        }
        let further = (value | 1).ilog2() / 5;
        self.fixed(spread(value) | MORE & ((1 << (6 * further)) - 1), 6 * further + 6);
    }

    /// A record of `head`, and then a field for each byte of `text`.
    pub(super) fn text_record(&mut self, code: u64, head: &[u64], text: &str) {
        self.record(code, &head.iter().copied().chain(text.bytes().map(u64::from)).collect::<Vec<_>>());
    }

    /// Defines an abbreviation from encodings, each with its width if it has one.
    fn abbreviation(&mut self, fields: &[(u64, Option<u64>)]) {
        self.fixed(entry::DEFINE_ABBREVIATION, ID_WIDTH);
        self.vbr(fields.len() as u64, 5);
        for &(encoding, width) in fields {
            self.fixed(encoding << 1, 4);
            width.into_iter().for_each(|width| self.vbr(width, 5));
        }
    }

    /// Gives symbol tables the abbreviation that [`Stream::symbol`] uses.
    pub(super) fn block_info(&mut self) {
        self.enter(block::INFO);
        self.record(record::SET_BLOCK, &[block::SYMBOLS]);
        let code = (encoding::FIXED, Some(2));
        let number = (encoding::VBR, Some(8));
        self.abbreviation(&[code, number, (encoding::ARRAY, None), (encoding::FIXED, Some(8))]);
        self.leave();
    }

    /// The name of a value or block.
    pub(super) fn symbol(&mut self, code: u64, number: u64, name: &str) {
        self.fixed(entry::FIRST_ABBREVIATION | code << ID_WIDTH, ID_WIDTH + 2);
        self.vbr(number, 8);
        self.vbr(name.len() as u64, 6);
        let (words, rest) = name.as_bytes().as_chunks();
        words.iter().for_each(|&word| self.fixed(u32::from_le_bytes(word).into(), 32));
        rest.iter().for_each(|&byte| self.fixed(byte.into(), 8));
    }

    pub(super) fn string_table(&mut self, table: &[u8]) {
        self.enter(block::STRINGS);
        self.abbreviation(&[(encoding::FIXED, Some(2)), (encoding::BLOB, None)]);
        self.fixed(entry::FIRST_ABBREVIATION | record::STRING_TABLE << ID_WIDTH, ID_WIDTH + 2);
        self.vbr(table.len() as u64, 6);
        self.align();
        self.bytes.extend(table);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.leave();
    }
}
