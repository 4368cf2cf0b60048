//! Writes the bitstream container.

use crate::llvm::bitcode::codes::{MAGIC, block, encoding, entry, record};

/// The width of abbreviation ids inside every block.
const ID_WIDTH: u32 = 3;
const TOP_ID_WIDTH: u32 = 2;

pub(super) struct Stream {
    /// Zeros follow what has been written.
    bytes: Vec<u8>,
    pen: Pen,
    /// Where the content of each open block starts.
    open: Vec<usize>,
}

/// The place of the next bit.
#[derive(Clone, Copy, Default)]
struct Pen {
    /// The byte that is not full yet, its bits, and their number.
    offset: usize,
    partial: u64,
    used: u32,
}

impl Pen {
    /// Writes a field of up to 56 bits. The length of a field cannot be foreseen, so this takes no branch.
    #[inline(always)]
    fn fixed(&mut self, bytes: &mut [u8], value: u64, width: u32) {
        self.partial |= value << self.used;
        bytes[self.offset..self.offset + 8].copy_from_slice(&self.partial.to_le_bytes());
        let full = (self.used + width) / 8;
        self.offset += full as usize;
        self.partial >>= 8 * full;
        self.used = (self.used + width) % 8;
    }

    /// Writes a number in chunks of six bits, up to eight of them at a time.
    #[inline(always)]
    fn vbr6(&mut self, bytes: &mut [u8], mut value: u64) {
        /// The top bit of each of eight chunks.
        const MORE: u64 = 0x8208_2082_0820;
        if value >= 1 << 40 {
            self.fixed(bytes, spread(value) | MORE, 48);
            value >>= 40;
        }
        let further = (value | 1).ilog2() / 5;
        self.fixed(bytes, spread(value) | MORE & ((1 << (6 * further)) - 1), 6 * further + 6);
    }
}

/// The low 40 bits of `value`, five to each chunk. They are split into halves, then quarters, then eighths.
#[inline(always)]
fn spread(value: u64) -> u64 {
    let fours = value & 0xf_ffff | (value & 0xff_fff0_0000) << 4;
    let pairs = fours & 0x0003_ff00_03ff | (fours & 0x0ffc_000f_fc00) << 2;
    pairs & 0x01f0_1f01_f01f | (pairs & 0x3e03_e03e_03e0) << 1
}

impl Stream {
    pub(super) fn with_capacity(bytes: usize) -> Stream {
        let mut stream = Stream { bytes: Vec::with_capacity(bytes), pen: Pen::default(), open: Vec::new() };
        stream.whole_bytes(MAGIC);
        stream
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.pen.offset);
        self.bytes
    }

    /// Makes sure that so many fields can be written.
    #[inline(always)]
    fn make_room(&mut self, fields: usize) {
        /// Thirteen chunks hold 64 bits, and the pen writes a word at a time.
        const FIELD_BYTES: usize = 10;
        const SPARE: usize = 1 << 12;
        let end = self.pen.offset + FIELD_BYTES * (fields + 1);
        if self.bytes.len() < end {
            self.bytes.resize(end + SPARE, 0);
        }
    }

    /// A field of up to 56 bits.
    #[inline(always)]
    fn fixed(&mut self, value: u64, width: u32) {
        self.make_room(1);
        self.pen.fixed(&mut self.bytes, value, width);
    }

    /// Adds `bytes` at the start of a word, and fills their last word with zeros.
    fn whole_bytes(&mut self, bytes: &[u8]) {
        self.bytes.truncate(self.pen.offset);
        self.bytes.extend_from_slice(bytes);
        self.pen.offset += bytes.len();
        self.align();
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

    /// Fills the present word with zeros.
    fn align(&mut self) {
        let offset = (self.pen.offset + usize::from(self.pen.used > 0)).next_multiple_of(4);
        self.pen = Pen { offset, ..Pen::default() };
        self.make_room(0);
    }

    pub(super) fn enter(&mut self, id: u64) {
        self.fixed(entry::ENTER_BLOCK, if self.open.is_empty() { TOP_ID_WIDTH } else { ID_WIDTH });
        self.vbr(id, 8);
        self.vbr(ID_WIDTH.into(), 4);
        self.align();
        self.fixed(0, 32);
        self.open.push(self.pen.offset);
    }

    pub(super) fn leave(&mut self) {
        self.fixed(entry::END_BLOCK, ID_WIDTH);
        self.align();
        if let Some(start) = self.open.pop() {
            let words = ((self.pen.offset - start) / 4) as u32;
            self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        }
    }

    pub(super) fn record(&mut self, code: u64, fields: &[u64]) {
        self.make_room(3 + fields.len());
        let bytes = &mut self.bytes[..];
        let mut pen = self.pen;
        let length = fields.len() as u64;
        if code < 1 << 10 && length < 1 << 5 {
            let more = u64::from(code >= 1 << 5);
            let width = ID_WIDTH + 6 + 6 * more as u32;
            let code = code & 0x1f | more << 5 | code >> 5 << 6;
            pen.fixed(bytes, entry::UNABBREVIATED | code << ID_WIDTH | length << width, width + 6);
        } else {
            pen.fixed(bytes, entry::UNABBREVIATED, ID_WIDTH);
            pen.vbr6(bytes, code);
            pen.vbr6(bytes, length);
        }
        fields.iter().for_each(|&field| pen.vbr6(bytes, field));
        self.pen = pen;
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
        self.whole_bytes(table);
        self.leave();
    }
}
