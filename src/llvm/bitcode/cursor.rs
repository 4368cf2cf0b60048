//! Reads the bitstream container: blocks, abbreviations and records.

use std::ops::Range;

use super::codes::{block, encoding, entry, record};
use crate::error::{Error, Result};
use crate::llvm::Budget;

#[cold]
pub(super) fn damaged(what: &str) -> Error {
    Error::malformed(format!("the bitcode is damaged: {what}"))
}

/// A position in the input. Past the end it reads zeros, so that only whole records need a check.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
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

    /// A field of up to 32 bits.
    #[inline(always)]
    fn fixed(&mut self, width: u8) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += usize::from(width);
        value
    }

    /// A field in chunks of 2 to 32 bits, the top bit of each saying that another follows.
    #[inline(always)]
    pub(super) fn vbr(&mut self, width: u8) -> u64 {
        let more = 1 << (width - 1);
        let mut chunk = self.fixed(width);
        if chunk < more {
            return chunk;
        }
        let (mut value, mut shift) = (chunk & (more - 1), 0);
        while chunk & more != 0 && shift < u64::BITS {
            chunk = self.fixed(width);
            shift += u32::from(width) - 1;
            value |= (chunk & (more - 1)).wrapping_shl(shift);
        }
        value
    }

    /// The same as `vbr(6)`, which most fields are. It takes up to five chunks from one look at the input.
    #[inline(always)]
    fn vbr6(&mut self) -> u64 {
        const MORE: u64 = 0b100000_100000_100000_100000_100000;
        let bits = self.peek();
        if bits & 0x20 == 0 {
            self.position += 6;
            return bits & 0x1f;
        }
        let ends = !bits & MORE;
        if ends == 0 {
            return self.vbr(6);
        }
        let length = ends.trailing_zeros() + 1;
        self.position += length as usize;
        let bits = bits & ((1 << length) - 1);
        (0..5).fold(0, |value, chunk| value | bits >> chunk & 0x1f << (5 * chunk))
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    fn remaining(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    /// A count of things that each take at least one bit of what is left.
    #[inline(always)]
    fn count(&mut self) -> Result<usize> {
        let count = self.vbr(6);
        if count <= self.remaining() as u64 { Ok(count as usize) } else { Err(cut_short()) }
    }

    /// Appends `count` fields. A plain loop lets the position stay in a register, which `extend` does not.
    #[inline(always)]
    fn array(&mut self, count: usize, fields: &mut Vec<u64>, read: impl Fn(&mut Self) -> u64) {
        for _ in 0..count {
            fields.push(read(self));
        }
    }

    #[inline(always)]
    fn scalar(&mut self, field: Field) -> u64 {
        const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
        match field {
            Field::Literal(value) => value,
            Field::Fixed(width) => self.fixed(width),
            Field::Vbr(6) => self.vbr6(),
            Field::Vbr(width) => self.vbr(width),
            Field::Char6 => CHAR6[self.fixed(6) as usize].into(),
        }
    }
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.get(start..).unwrap_or_default().iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cold]
fn cut_short() -> Error {
    damaged("it ends in the middle of a record")
}

#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u8),
    Vbr(u8),
    Char6,
}

#[derive(Clone, Copy)]
enum Tail {
    Nothing,
    Array(Field),
    Blob,
}

#[derive(Clone)]
struct Abbreviation {
    code: Field,
    fields: Range<usize>,
    tail: Tail,
}

/// One record. The same one is filled again and again.
#[derive(Default)]
pub(super) struct Record<'a> {
    pub(super) code: u64,
    pub(super) fields: Vec<u64>,
    pub(super) blob: &'a [u8],
}

pub(super) enum Entry {
    /// A block with this id starts. The caller enters or skips it.
    Block(u64),
    Record,
    End,
}

/// What holds inside one block.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    id: usize,
    width: u8,
    /// Where the block's own abbreviations start in `Cursor::local`.
    first_local: usize,
}

impl Scope {
    pub(super) const TOP: Scope = Scope { id: 0, width: 2, first_local: 0 };
}

/// Every block that is ever entered has a lower id.
const BLOCK_IDS: usize = 32;

pub(super) struct Cursor<'a> {
    bits: Bits<'a>,
    pub(super) budget: Budget,
    fields: Vec<Field>,
    /// The abbreviations that the block-info block gives to each kind of block.
    inherited: [Vec<Abbreviation>; BLOCK_IDS],
    local: Vec<Abbreviation>,
}

impl<'a> Cursor<'a> {
    /// A cursor just after the magic number.
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let (bits, budget) = (Bits { bytes, position: 32 }, Budget::for_input(bytes.len()));
        Cursor { bits, budget, fields: Vec::new(), inherited: Default::default(), local: Vec::new() }
    }

    pub(super) fn byte_offset(&self) -> usize {
        (self.bits.position / 8).min(self.bits.bytes.len())
    }

    /// The id of the next block at the top level. Archivers may leave padding after the last one.
    pub(super) fn next_top_block(&mut self) -> Option<u64> {
        (self.bits.remaining() > 64 && self.bits.fixed(Scope::TOP.width) == entry::ENTER_BLOCK)
            .then(|| self.bits.vbr(8))
    }

    /// The width of abbreviation ids in a block, and its length in bits.
    fn header(&mut self) -> Result<(u64, usize)> {
        let width = self.bits.vbr(4);
        self.bits.align();
        let length = self.bits.fixed(32) * 32;
        if length <= self.bits.remaining() as u64 {
            Ok((width, length as usize))
        } else {
            Err(damaged("it is cut short"))
        }
    }

    pub(super) fn skip_block(&mut self) -> Result<()> {
        self.bits.position += self.header()?.1;
        Ok(())
    }

    pub(super) fn enter(&mut self, id: u64) -> Result<Scope> {
        match self.header()?.0 {
            width @ 2..=32 => {
                Ok(Scope { id: id as usize % BLOCK_IDS, width: width as u8, first_local: self.local.len() })
            }
            _ => Err(damaged("a block has ids of an impossible width")),
        }
    }

    #[inline]
    pub(super) fn next(&mut self, scope: Scope, record: &mut Record<'a>) -> Result<Entry> {
        loop {
            match self.bits.fixed(scope.width) {
                entry::END_BLOCK if self.bits.remaining() == 0 => return Err(cut_short()),
                entry::END_BLOCK => {
                    self.bits.align();
                    self.local.truncate(scope.first_local);
                    return Ok(Entry::End);
                }
                entry::ENTER_BLOCK => return Ok(Entry::Block(self.bits.vbr(8))),
                entry::DEFINE_ABBREVIATION => {
                    let abbreviation = self.abbreviation()?;
                    self.local.push(abbreviation);
                }
                id => return self.record(scope, id, record).map(|()| Entry::Record),
            }
        }
    }

    /// Reads the next record of a block that has no blocks of interest in it, unless the block ends.
    #[inline]
    pub(super) fn next_record(&mut self, scope: Scope, record: &mut Record<'a>) -> Result<bool> {
        loop {
            match self.next(scope, record)? {
                Entry::Block(_) => self.skip_block()?,
                entry => return Ok(matches!(entry, Entry::Record)),
            }
        }
    }

    fn record(&mut self, scope: Scope, id: u64, record: &mut Record<'a>) -> Result<()> {
        let mut bits = self.bits;
        record.fields.clear();
        if id == entry::UNABBREVIATED {
            record.code = bits.vbr(6);
            let count = bits.count()?;
            bits.array(count, &mut record.fields, Bits::vbr6);
        } else {
            let (index, inherited) = ((id - entry::FIRST_ABBREVIATION) as usize, &self.inherited[scope.id]);
            let abbreviation =
                inherited.get(index).or_else(|| self.local.get(scope.first_local + index - inherited.len()));
            let Abbreviation { code, fields, tail } =
                abbreviation.ok_or_else(|| damaged("an abbreviation is not defined"))?;
            record.code = bits.scalar(*code);
            for &field in &self.fields[fields.clone()] {
                record.fields.push(bits.scalar(field));
            }
            match *tail {
                Tail::Nothing => {}
                Tail::Array(element) => {
                    let count = bits.count()?;
                    // Each kind of element gets a loop of its own.
                    match element {
                        Field::Fixed(width) => bits.array(count, &mut record.fields, |bits| bits.fixed(width)),
                        Field::Char6 => bits.array(count, &mut record.fields, |bits| bits.scalar(Field::Char6)),
                        _ => bits.array(count, &mut record.fields, |bits| bits.scalar(element)),
                    }
                }
                Tail::Blob => {
                    let length = bits.count()?;
                    bits.align();
                    record.blob =
                        bits.bytes.get(bits.position / 8..bits.position / 8 + length).ok_or_else(cut_short)?;
                    bits.position += 8 * length;
                    bits.align();
                }
            }
        }
        self.bits = bits;
        if bits.remaining() == 0 { Err(cut_short()) } else { self.budget.spend(1 + record.fields.len()) }
    }

    fn abbreviation(&mut self) -> Result<Abbreviation> {
        let wrong = || damaged("an abbreviation is not well formed");
        let (start, mut tail, mut is_array) = (self.fields.len(), Tail::Nothing, false);
        for left in (0..self.bits.vbr(5)).rev() {
            let field = match (self.bits.fixed(1) == 0).then(|| self.bits.fixed(3)) {
                None => Field::Literal(self.bits.vbr(8)),
                Some(kind @ (encoding::FIXED | encoding::VBR)) => match (kind, self.bits.vbr(5)) {
                    (_, 0) => Field::Literal(0),
                    (encoding::FIXED, width @ ..=32) => Field::Fixed(width as u8),
                    (_, width @ 2..=32) => Field::Vbr(width as u8),
                    _ => return Err(wrong()),
                },
                Some(encoding::CHAR6) => Field::Char6,
                Some(encoding::ARRAY) if left == 1 => {
                    is_array = true;
                    continue;
                }
                Some(encoding::BLOB) if left == 0 && !is_array => {
                    tail = Tail::Blob;
                    continue;
                }
                _ => return Err(wrong()),
            };
            if is_array { tail = Tail::Array(field) } else { self.fields.push(field) }
        }
        Ok(Abbreviation {
            code: *self.fields.get(start).ok_or_else(wrong)?,
            fields: start + 1..self.fields.len(),
            tail,
        })
    }

    /// Reads the block that gives abbreviations to other blocks.
    pub(super) fn block_info(&mut self) -> Result<()> {
        let (scope, mut record, mut target) = (self.enter(block::INFO)?, Record::default(), usize::MAX);
        loop {
            match self.bits.fixed(scope.width) {
                entry::END_BLOCK => break,
                entry::DEFINE_ABBREVIATION => {
                    let abbreviation = self.abbreviation()?;
                    self.inherited.get_mut(target).into_iter().for_each(|list| list.push(abbreviation.clone()));
                }
                entry::UNABBREVIATED => {
                    self.record(scope, entry::UNABBREVIATED, &mut record)?;
                    if let (record::SET_BLOCK, &[id]) = (record.code, &record.fields[..]) {
                        target = id as usize;
                    }
                }
                _ => return Err(damaged("the block-info block holds something else")),
            }
        }
        self.bits.align();
        Ok(())
    }
}
