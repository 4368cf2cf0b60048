//! Views of the functions in a section, and of their blocks.

use super::grammar::enums::Op;
use super::id::Label;
use super::stream::{Inst, Instructions, Stream};
use super::view;

/// A function, from its `OpFunction` to its `OpFunctionEnd`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Function<'a> {
    pub(crate) header: view::Function,
    words: &'a [u32],
}

/// A block of a function.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) label: Label,
    /// Those after the `OpLabel`.
    words: &'a [u32],
}

/// What a section of functions consists of.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Part<'a> {
    Function(Function<'a>),
    /// Lines and non-semantic instructions may stand between functions.
    Between(Inst<'a>),
}

/// Splits `words` before the first instruction that is a `boundary`.
#[inline]
fn split_before(words: &[u32], boundary: impl Fn(Op) -> bool) -> (&[u32], &[u32]) {
    let mut rest = Instructions(words);
    let found = rest.find(|inst| boundary(inst.op())).map_or(0, |inst| inst.words().len());
    words.split_at(words.len() - rest.0.len() - found)
}

impl Stream {
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let mut rest = self.iter();
        std::iter::from_fn(move || {
            let words = rest.0;
            let first = rest.next()?;
            let Some(header) = view::Function::matching(first) else { return Some(Part::Between(first)) };
            rest.find(|inst| inst.op() == Op::FunctionEnd);
            Some(Part::Function(Function { header, words: &words[..words.len() - rest.0.len()] }))
        })
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.parts().filter_map(|part| match part {
            Part::Function(function) => Some(function),
            Part::Between(_) => None,
        })
    }
}

impl<'a> Part<'a> {
    pub(crate) fn instructions(self) -> Instructions<'a> {
        match self {
            Part::Function(function) => function.instructions(),
            Part::Between(inst) => Instructions(inst.words()),
        }
    }
}

impl<'a> Function<'a> {
    /// Every instruction, the first and the last included.
    pub(crate) fn instructions(self) -> Instructions<'a> {
        Instructions(self.words)
    }

    /// The instructions before the first block: the header, the parameters and any lines.
    pub(crate) fn head(self) -> Instructions<'a> {
        Instructions(split_before(self.words, ends_run).0)
    }

    pub(crate) fn parameters(self) -> impl Iterator<Item = view::Nullary> + use<'a> {
        self.head().filter(|inst| inst.op() == Op::FunctionParameter).map(view::Nullary::of)
    }

    /// There are none in a declaration.
    pub(crate) fn blocks(self) -> impl Iterator<Item = Block<'a>> {
        let mut rest = Instructions(split_before(self.words, ends_run).1);
        std::iter::from_fn(move || {
            let label = view::Label::matching(rest.next()?)?.result;
            let words;
            (words, rest.0) = split_before(rest.0, ends_run);
            Some(Block { label, words })
        })
    }
}

/// Whether an instruction comes after the head of a function, or after a block.
#[inline]
fn ends_run(op: Op) -> bool {
    matches!(op, Op::Label | Op::FunctionEnd)
}

impl<'a> Block<'a> {
    /// The instructions after the label.
    pub(crate) fn instructions(self) -> Instructions<'a> {
        Instructions(self.words)
    }
}
