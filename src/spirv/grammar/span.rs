//! How a row of the grammar refers to its name and its lists: as a range of a table that all rows share.
//!
//! Each pointer in a static table must be relocated when the program starts, which touches every page of that table.
//! Rows that hold ranges need no such work.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(super) const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
