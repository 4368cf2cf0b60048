//! Splits the words of a `!DIExpression` into its operations.

use super::dwarf::op;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Operation<'e> {
    pub(crate) code: u64,
    pub(crate) operands: &'e [u64],
}

/// The part of a variable that an expression is about, in bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fragment {
    pub(crate) offset: u64,
    pub(crate) size: u64,
}

impl Fragment {
    pub(crate) fn words(self) -> [u64; 3] {
        [op::FRAGMENT, self.offset, self.size]
    }
}

/// What the text reader has for an operation that it does not know.
pub(in crate::llvm) const UNKNOWN: u64 = u64::MAX;

pub(crate) fn operand_count(code: u64) -> usize {
    match code {
        op::FRAGMENT | op::CONVERT | op::SIGNED_BITS | op::UNSIGNED_BITS => 2,
        op::CONSTU | op::CONSTS | op::PLUS_UCONST | op::DEREF_SIZE => 1,
        op::TAG_OFFSET | op::ENTRY_VALUE | op::ARGUMENT => 1,
        _ => 0,
    }
}

/// The last operation may lack some of its operands.
pub(crate) fn operations(mut words: &[u64]) -> impl Iterator<Item = Operation<'_>> + Clone {
    std::iter::from_fn(move || {
        let &code = words.split_off_first()?;
        let operands = words.split_off(..operand_count(code).min(words.len()))?;
        Some(Operation { code, operands })
    })
}

/// The operations before any fragment, and that fragment.
pub(crate) fn split_fragment(words: &[u64]) -> (&[u64], Option<Fragment>) {
    match operations(words).last() {
        Some(Operation { code: op::FRAGMENT, operands: &[offset, size] }) => {
            (&words[..words.len() - 3], Some(Fragment { offset, size }))
        }
        _ => (words, None),
    }
}
