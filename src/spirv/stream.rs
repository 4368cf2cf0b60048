//! Instructions as they lie in a module: runs of words, with no allocation of their own.

use super::grammar::enums::Op;
use super::id::{Id, TypeId};
use super::words::Operands;
use crate::error::{Error, Result};

/// One instruction. [`super::view`] names its operands; the accessors here are for code that walks any instruction.
///
/// Every accessor is total: an operand that is missing reads as 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Inst<'a> {
    /// Never empty.
    words: &'a [u32],
}

impl<'a> Inst<'a> {
    /// The instruction that `words` starts with, if it is all there.
    #[inline]
    pub(super) fn first_of(words: &'a [u32]) -> Option<Self> {
        let last = ((*words.first()? >> 16) as usize).wrapping_sub(1);
        if last < words.len() { Some(Self { words: &words[..last + 1] }) } else { None }
    }

    #[inline]
    pub(crate) fn op(self) -> Op {
        Op(self.words[0] as u16)
    }

    #[inline]
    pub(crate) fn words(self) -> &'a [u32] {
        self.words
    }

    /// Every word after the opcode.
    #[inline]
    pub(crate) fn operands(self) -> &'a [u32] {
        &self.words[1..]
    }

    /// The word at an index that a walk of the grammar has given.
    #[inline]
    pub(crate) fn operand(self, index: usize) -> u32 {
        self.operands().get(index).copied().unwrap_or(0)
    }

    /// As [`Inst::operand`], where that is an id.
    #[inline]
    pub(crate) fn id(self, index: usize) -> Id {
        Id::from_word(self.operand(index))
    }

    #[inline]
    pub(crate) fn operands_from(self, index: usize) -> &'a [u32] {
        self.operands().get(index..).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn result_type(self) -> Option<TypeId> {
        self.op().form().typed.then(|| self.id(0).as_type())
    }

    #[inline]
    pub(crate) fn result(self) -> Option<Id> {
        let form = self.op().form();
        form.result.then(|| self.id(form.typed.into()))
    }

    /// The result, if the instruction declares a type.
    #[inline]
    pub(crate) fn declared_type(self) -> Option<TypeId> {
        self.op().is_type().then(|| self.id(0).as_type())
    }

    /// The operands after the result type and the result.
    #[inline]
    pub(crate) fn arguments(self) -> &'a [u32] {
        self.operands_from(self.op().form().first_argument())
    }

    /// The arguments of an instruction that takes only ids.
    #[inline]
    pub(crate) fn argument_ids(self) -> &'a [Id] {
        bytemuck::cast_slice(self.arguments())
    }
}

/// The instructions in a run of words.
#[derive(Debug, Clone, Default)]
pub(crate) struct Instructions<'a>(pub(super) &'a [u32]);

impl<'a> Iterator for Instructions<'a> {
    type Item = Inst<'a>;

    #[inline]
    fn next(&mut self) -> Option<Inst<'a>> {
        let inst = Inst::first_of(self.0)?;
        self.0 = &self.0[inst.words.len()..];
        Some(inst)
    }
}

#[cold]
fn too_long(op: Op) -> Error {
    Error::unsupported(format!("{op:?} would need more than the 65535 words that SPIR-V allows"))
        .with_help("split the array, struct, switch or string that it stands for")
}

/// A sequence of instructions. The code of functions is written through a [`super::Builder`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Stream {
    pub(super) words: Vec<u32>,
    /// An instruction that was left out because its word count does not fit in 16 bits. Encoding refuses that.
    pub(super) overlong: Option<Op>,
}

impl Stream {
    pub(crate) fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), overlong: None }
    }

    /// The length in words, which is the offset of the next instruction.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Refuses a stream from which an instruction was left out for its length.
    #[inline]
    pub(crate) fn check_lengths(&self) -> Result<()> {
        self.overlong.map_or(Ok(()), |op| Err(too_long(op)))
    }

    /// Adds an instruction. Any result type and result are among the `operands`.
    #[inline]
    pub(crate) fn push(&mut self, op: Op, operands: impl Operands) {
        let start = self.words.len();
        self.words.push(0);
        operands.write(&mut self.words);
        self.close(start, op);
    }

    /// Adds an instruction with a result type and a result.
    #[inline]
    pub(super) fn push_value(&mut self, op: Op, result_type: TypeId, result: Id, arguments: impl Operands) {
        let start = self.words.len();
        self.words.extend([0, result_type.word(), result.word()]);
        arguments.write(&mut self.words);
        self.close(start, op);
    }

    /// Writes the first word of the instruction that runs from `start` to the end.
    #[inline]
    fn close(&mut self, start: usize, op: Op) {
        match u16::try_from(self.words.len() - start) {
            Ok(count) => self.words[start] = u32::from(count) << 16 | u32::from(op.0),
            Err(_) => self.leave_out(start, op),
        }
    }

    #[cold]
    fn leave_out(&mut self, start: usize, op: Op) {
        self.words.truncate(start);
        self.overlong = Some(op);
    }

    /// Adds a copy of `inst`, and gives its operands for patching.
    #[inline]
    pub(crate) fn copy(&mut self, inst: Inst<'_>) -> &mut [u32] {
        let start = self.words.len();
        self.words.extend_from_slice(inst.words);
        &mut self.words[start + 1..]
    }

    pub(crate) fn append(&mut self, other: &Stream) {
        self.words.extend_from_slice(&other.words);
        self.overlong = self.overlong.or(other.overlong);
    }

    /// Puts `other` before the instruction at `offset`, moving all that follows.
    pub(super) fn insert(&mut self, offset: usize, other: &Stream) {
        self.words.splice(offset..offset, other.words.iter().copied());
        self.overlong = self.overlong.or(other.overlong);
    }

    /// Removes the instructions from `offset` on.
    pub(crate) fn truncate(&mut self, offset: usize) {
        self.words.truncate(offset);
    }

    /// The instruction that starts at `offset`.
    #[inline]
    pub(crate) fn at(&self, offset: usize) -> Option<Inst<'_>> {
        Inst::first_of(self.words.get(offset..)?)
    }

    /// The operands of the instruction that starts at `offset`, for patching.
    pub(crate) fn operands_mut(&mut self, offset: usize) -> &mut [u32] {
        let length = self.at(offset).map_or(0, |inst| inst.words.len());
        self.words.get_mut(offset + 1..offset + length).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn iter(&self) -> Instructions<'_> {
        Instructions(&self.words)
    }

    #[inline]
    pub(crate) fn with_offsets(&self) -> impl Iterator<Item = (usize, Inst<'_>)> + Clone {
        let mut rest = self.iter();
        std::iter::from_fn(move || Some((self.len() - rest.0.len(), rest.next()?)))
    }

    /// Removes the instructions that `keep` refuses, in place.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Inst<'_>) -> bool) {
        // What stays is moved a run at a time.
        let mut run = 0;
        let mut written = 0;
        loop {
            let mut rest = Instructions(&self.words[run..]);
            let refused = rest.find(|&inst| !keep(inst)).map(|inst| inst.words.len());
            let next = self.words.len() - rest.0.len();
            let end = next - refused.unwrap_or(0);
            if run != written {
                self.words.copy_within(run..end, written);
            }
            written += end - run;
            run = next;
            if refused.is_none() {
                break;
            }
        }
        self.words.truncate(written);
    }
}
