//! Keeps what any stage makes in step with the input, and within the caller's memory budget.
//!
//! A job takes memory for its input, and for what it makes of that. The first part is known at once. The second is
//! counted wherever one thing turns into many, such as one for each lane, before the memory is taken.

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// The most memory in bytes that a job takes for each thing. `tests/suite/memory.rs` holds every stage to these.
mod cost {
    pub(super) const JOB: usize = 1 << 20;
    pub(super) const INPUT_BYTE: usize = 40;
    /// A field of a record, a lane, or an instruction of IR.
    pub(super) const ITEM: usize = 64;
    /// A word of SPIR-V, with its share of the side tables and of the copies that passes make.
    pub(super) const WORD: usize = 24;
    /// A growing string holds its old and its new buffer for a moment.
    pub(super) const TEXT_BYTE: usize = 3;
}

/// What one job may make of its input.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Allowance {
    input_bytes: usize,
    memory_budget: Option<usize>,
}

impl Allowance {
    /// Refuses an input that is too large by its size alone.
    pub(crate) fn new(input: &[u8], memory_budget: Option<usize>) -> Result<Self> {
        Error::check_input_size(input.len())?;
        Self { input_bytes: input.len(), memory_budget }.within_budget()
    }

    /// The allowance of an input that had so many more instructions.
    pub(crate) fn with_instructions(self, count: usize) -> Result<Self> {
        /// What one takes in bitcode.
        const BYTES: usize = 8;
        Self { input_bytes: self.input_bytes.saturating_add(count.saturating_mul(BYTES)), ..self }.within_budget()
    }

    fn within_budget(self) -> Result<Self> {
        match self.memory_budget {
            Some(budget) if budget < self.memory_for_input() => Err(past_budget(budget)),
            _ => Ok(self),
        }
    }

    fn memory_for_input(self) -> usize {
        self.input_bytes.saturating_mul(cost::INPUT_BYTE).saturating_add(cost::JOB)
    }

    /// For the words of SPIR-V that a translation or a pass writes.
    pub(crate) fn words(self) -> Growth {
        self.growth(Ratio::CODE, cost::WORD)
    }

    /// For text, in bytes.
    pub(crate) fn text(self) -> Growth {
        self.growth(Ratio::TEXT, cost::TEXT_BYTE)
    }

    /// For a new count of fields, lanes, steps of a walk and the like.
    pub(crate) fn items(self) -> Budget {
        /// The handles of the IR have this many values.
        const MOST: usize = 1 << 29;
        let growth = self.growth(Ratio::CODE, cost::ITEM);
        Budget { growth: Growth { most: growth.most.min(MOST), ..growth }, spent: 0 }
    }

    fn growth(self, ratio: Ratio, cost: usize) -> Growth {
        let most = self.input_bytes.saturating_mul(ratio.for_each_byte).saturating_add(limits::EXPANSION_ALLOWANCE);
        // A module is held while the next is made from it, so each may have half of what the input leaves.
        let affordable = |budget: usize| (budget - self.memory_for_input()) / 2 / cost;
        match self.memory_budget {
            Some(budget) if affordable(budget) < most => {
                Growth { most: affordable(budget), bound: Bound::Memory(budget) }
            }
            _ => Growth { most, bound: Bound::Ratio(ratio) },
        }
    }
}

fn past_budget(budget: usize) -> Error {
    Error::new(ErrorKind::Limit, format!("the job may need more memory than its budget of {budget} bytes"))
        .with_help("raise the memory budget, or split the module into smaller ones")
}

/// How much each byte of input may stand for.
#[derive(Debug, Clone, Copy)]
struct Ratio {
    for_each_byte: usize,
    what: &'static str,
}

impl Ratio {
    const CODE: Self =
        Self { for_each_byte: limits::EXPANSION, what: "the number of items that each byte of the input stands for" };
    const TEXT: Self =
        Self { for_each_byte: limits::TEXT_EXPANSION, what: "the length of the text for each byte of input" };
}

/// Where the most of a [`Growth`] comes from.
#[derive(Debug, Clone, Copy)]
enum Bound {
    Ratio(Ratio),
    /// The memory budget, in bytes.
    Memory(usize),
}

/// How much of one kind of thing may be made.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Growth {
    pub(crate) most: usize,
    bound: Bound,
}

impl Growth {
    #[inline]
    pub(crate) fn check(&self, made: usize) -> Result<()> {
        if made > self.most { Err(self.refusal()) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn refusal(&self) -> Error {
        match self.bound {
            Bound::Ratio(ratio) => Error::limit(ratio.what, ratio.for_each_byte),
            Bound::Memory(budget) => past_budget(budget),
        }
    }
}

/// A count of the items that an input has stood for so far.
#[derive(Debug, Clone)]
pub(crate) struct Budget {
    growth: Growth,
    spent: usize,
}

impl Budget {
    #[inline]
    pub(crate) fn spend(&mut self, items: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(items);
        self.growth.check(self.spent)
    }
}
