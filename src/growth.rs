//! Keeps what any stage writes in step with the input, so that a small file cannot take much time or memory.

use crate::error::{Error, Result};
use crate::limits;

/// How much may be made of one input. It is checked wherever one thing turns into many, such as one for each lane.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Growth {
    pub(crate) most: usize,
    for_each_byte: usize,
    what: &'static str,
}

impl Growth {
    /// For instructions, words, lanes and the like.
    pub(crate) fn of_code(input_bytes: usize) -> Self {
        Self::new(input_bytes, limits::EXPANSION, "the number of items that each byte of the input stands for")
    }

    /// For text, in bytes.
    pub(crate) fn of_text(input_bytes: usize) -> Self {
        Self::new(input_bytes, limits::TEXT_EXPANSION, "the length of the text for each byte of input")
    }

    fn new(input_bytes: usize, for_each_byte: usize, what: &'static str) -> Self {
        let most = input_bytes.saturating_mul(for_each_byte).saturating_add(limits::EXPANSION_ALLOWANCE);
        Self { most, for_each_byte, what }
    }

    #[inline]
    pub(crate) fn check(&self, made: usize) -> Result<()> {
        if made > self.most { Err(self.refusal()) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn refusal(&self) -> Error {
        Error::limit(self.what, self.for_each_byte)
    }
}

/// A count of the items that an input has stood for so far.
pub(crate) struct Budget {
    growth: Growth,
    spent: usize,
}

impl Budget {
    pub(crate) fn for_input(bytes: usize) -> Self {
        /// The handles of the IR have this many values.
        const MOST: usize = 1 << 29;
        let growth = Growth::of_code(bytes);
        Self { growth: Growth { most: growth.most.min(MOST), ..growth }, spent: 0 }
    }

    #[inline]
    pub(crate) fn spend(&mut self, items: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(items);
        self.growth.check(self.spent)
    }
}
