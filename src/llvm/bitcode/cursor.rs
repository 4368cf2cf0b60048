//! Reads the bitstream container: blocks, abbreviations and records.

use std::ops::Range;

use super::bits::{Bits, Field};
use super::codes::{block, encoding, entry, record};
use crate::error::{Error, Result};
use crate::growth::Budget;

#[cold]
pub(super) fn damaged(what: &str) -> Error {
    Error::malformed(format!("the bitcode is damaged: {what}"))
}

#[cold]
fn cut_short() -> Error {
    damaged("it ends in the middle of a record")
}

/// A count of things that each take at least one bit of what is left.
#[inline(always)]
fn count(bits: &mut Bits) -> Result<usize> {
    let count = bits.vbr6();
    if count <= bits.remaining() as u64 { Ok(count as usize) } else { Err(cut_short()) }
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
    /// Its fields come first. It never shrinks, so that making room is mostly one comparison.
    buffer: Vec<u64>,
    length: usize,
    pub(super) blob: &'a [u8],
}

impl Record<'_> {
    #[inline]
    pub(super) fn fields(&self) -> &[u64] {
        &self.buffer[..self.length]
    }

    /// Makes these the last of the fields, and gives them to be filled.
    #[inline(always)]
    fn room(&mut self, fields: Range<usize>) -> &mut [u64] {
        if self.buffer.len() < fields.end {
            self.grow(fields.end);
        }
        self.length = fields.end;
        &mut self.buffer[fields]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        /// Few records have more.
        const LEAST: usize = 64;
        self.buffer.resize(length.max(LEAST), 0);
    }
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
    pub(super) fn new(bytes: &'a [u8], budget: Budget) -> Self {
        let bits = Bits { bytes, position: 32 };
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
            width @ 2..=32 => Ok(Scope { id: id as usize, width: width as u8, first_local: self.local.len() }),
            _ => Err(damaged("a block has ids of an impossible width")),
        }
    }

    #[inline(always)]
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
    #[inline(never)]
    pub(super) fn next_record(&mut self, scope: Scope, record: &mut Record<'a>) -> Result<bool> {
        loop {
            match self.next(scope, record)? {
                Entry::Block(_) => self.skip_block()?,
                entry => return Ok(matches!(entry, Entry::Record)),
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, scope: Scope, id: u64, record: &mut Record<'a>) -> Result<()> {
        let mut bits = self.bits;
        if id == entry::UNABBREVIATED {
            record.code = bits.vbr6();
            let count = count(&mut bits)?;
            self.budget.spend(1 + count)?;
            for field in record.room(0..count) {
                *field = bits.vbr6();
            }
        } else {
            let index = (id - entry::FIRST_ABBREVIATION) as usize;
            let inherited = &self.inherited[scope.id % BLOCK_IDS];
            let abbreviation =
                inherited.get(index).or_else(|| self.local.get(scope.first_local + index - inherited.len()));
            let Abbreviation { code, fields, tail } =
                abbreviation.ok_or_else(|| damaged("an abbreviation is not defined"))?;
            let encodings = &self.fields[fields.clone()];
            self.budget.spend(1 + encodings.len())?;
            record.code = bits.field(code);
            for (field, encoding) in record.room(0..encodings.len()).iter_mut().zip(encodings) {
                *field = bits.field(encoding);
            }
            match tail {
                Tail::Nothing => {}
                Tail::Array(element) => {
                    let count = count(&mut bits)?;
                    self.budget.spend(count)?;
                    bits.array(element, record.room(encodings.len()..encodings.len() + count));
                }
                Tail::Blob => {
                    let length = count(&mut bits)?;
                    bits.align();
                    record.blob =
                        bits.bytes.get(bits.position / 8..bits.position / 8 + length).ok_or_else(cut_short)?;
                    bits.position += 8 * length;
                    bits.align();
                }
            }
        }
        self.bits = bits;
        if bits.remaining() == 0 { Err(cut_short()) } else { Ok(()) }
    }

    #[cold]
    fn abbreviation(&mut self) -> Result<Abbreviation> {
        let wrong = || damaged("an abbreviation is not well formed");
        let start = self.fields.len();
        let mut tail = Tail::Nothing;
        let mut is_array = false;
        for left in (0..self.bits.vbr(5)).rev() {
            let field = match (self.bits.fixed(1) == 0).then(|| self.bits.fixed(3)) {
                None => Field::literal(self.bits.vbr(8)),
                Some(kind @ (encoding::FIXED | encoding::VBR)) => match (kind, self.bits.vbr(5)) {
                    (_, 0) => Field::literal(0),
                    (encoding::FIXED, width @ ..=32) => Field::fixed(width as u8),
                    (_, width @ 2..=32) => Field::vbr(width as u8),
                    _ => return Err(wrong()),
                },
                Some(encoding::CHAR6) => Field::CHAR6,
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
        let scope = self.enter(block::INFO)?;
        let mut record = Record::default();
        let mut target = usize::MAX;
        loop {
            match self.bits.fixed(scope.width) {
                entry::END_BLOCK => break,
                entry::DEFINE_ABBREVIATION => {
                    let abbreviation = self.abbreviation()?;
                    self.inherited.get_mut(target).into_iter().for_each(|list| list.push(abbreviation.clone()));
                }
                entry::UNABBREVIATED => {
                    self.record(scope, entry::UNABBREVIATED, &mut record)?;
                    if let (record::SET_BLOCK, &[id]) = (record.code, record.fields()) {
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
