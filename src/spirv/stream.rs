//! Instructions as they lie in a module: runs of words, with no allocation of their own.

use super::{Id, Op};
use crate::error::{Error, Result};

/// A view of one instruction. Every accessor is total: an operand that is missing reads as 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Inst<'a> {
    /// Never empty.
    words: &'a [u32],
}

impl<'a> Inst<'a> {
    /// The instruction that `words` starts with, if it is all there.
    #[inline]
    pub(super) fn first_of(words: &'a [u32]) -> Option<Self> {
        let words = words.get(..(*words.first()? >> 16) as usize)?;
        (!words.is_empty()).then_some(Self { words })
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

    #[inline]
    pub(crate) fn operand(self, index: usize) -> u32 {
        self.operands().get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn operands_from(self, index: usize) -> &'a [u32] {
        self.operands().get(index..).unwrap_or_default()
    }

    /// The result type, or 0.
    #[inline]
    pub(crate) fn result_type(self) -> Id {
        if self.op().layout().typed { self.operand(0) } else { 0 }
    }

    /// The result id, or 0.
    #[inline]
    pub(crate) fn result(self) -> Id {
        let layout = self.op().layout();
        if layout.result { self.operand(layout.typed.into()) } else { 0 }
    }

    /// The operands after the result type and the result.
    #[inline]
    pub(crate) fn arguments(self) -> &'a [u32] {
        let layout = self.op().layout();
        self.operands_from(usize::from(layout.typed) + usize::from(layout.result))
    }

    #[inline]
    pub(crate) fn argument(self, index: usize) -> u32 {
        self.arguments().get(index).copied().unwrap_or(0)
    }

    /// The bytes of the literal string at operand `index`, without its terminator.
    pub(crate) fn string_bytes(self, index: usize) -> Vec<u8> {
        self.operands_from(index).iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect()
    }

    /// The literal string at operand `index`.
    pub(crate) fn string(self, index: usize) -> String {
        String::from_utf8_lossy(&self.string_bytes(index)).into_owned()
    }

    /// The index of the operand after the literal string at `index`, if the string ends.
    pub(crate) fn after_string(self, index: usize) -> Option<usize> {
        let last = self.operands_from(index).iter().position(|word| word.to_le_bytes().contains(&0))?;
        Some(index + last + 1)
    }
}

/// The words of a literal string, with its terminator.
pub(crate) fn string_words(text: &[u8]) -> impl Iterator<Item = u32> + '_ {
    let (whole, rest) = text.as_chunks::<4>();
    let last = rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().copied().map(u32::from_le_bytes).chain([last])
}

/// Most instructions have a few words, which take less time to copy than `memcpy` takes to call.
#[inline(always)]
fn append_few(words: &mut Vec<u32>, few: &[u32]) {
    match *few {
        [] => {}
        [a] => words.push(a),
        [a, b] => words.extend([a, b]),
        [a, b, c] => words.extend([a, b, c]),
        [a, b, c, d] => words.extend([a, b, c, d]),
        [a, b, c, d, e] => words.extend([a, b, c, d, e]),
        _ => words.extend_from_slice(few),
    }
}

#[cold]
fn too_long(op: Op) -> Error {
    Error::unsupported(format!("{op:?} would need more than the 65535 words that SPIR-V allows"))
        .with_help("split the array, struct, switch or string that it stands for")
}

/// A sequence of instructions.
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

    /// Refuses a stream from which an instruction was left out for its length.
    #[inline]
    pub(crate) fn check_lengths(&self) -> Result<()> {
        self.overlong.map_or(Ok(()), |op| Err(too_long(op)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, op: Op, operands: &[u32]) {
        match *operands {
            [a] => self.push_array(op, [0, a]),
            [a, b] => self.push_array(op, [0, a, b]),
            _ => self.push_parts(op, operands, &[]),
        }
    }

    /// Adds an instruction with a result type and a result.
    #[inline(always)]
    pub(super) fn push_value(&mut self, op: Op, result_type: Id, id: Id, arguments: &[u32]) {
        match *arguments {
            [a] => self.push_array(op, [0, result_type, id, a]),
            [a, b] => self.push_array(op, [0, result_type, id, a, b]),
            [a, b, c] => self.push_array(op, [0, result_type, id, a, b, c]),
            _ => self.push_parts(op, &[result_type, id], arguments),
        }
    }

    /// Adds the operands in `words`, whose first is left for the opcode.
    #[inline(always)]
    fn push_array<const N: usize>(&mut self, op: Op, mut words: [u32; N]) {
        words[0] = (N as u32) << 16 | u32::from(op.0);
        self.words.extend_from_slice(&words);
    }

    /// Adds an instruction whose operands are `head` and then `tail`.
    #[inline]
    pub(crate) fn push_parts(&mut self, op: Op, head: &[u32], tail: &[u32]) {
        let Ok(count) = u16::try_from(1 + head.len() + tail.len()) else { return self.overlong = Some(op) };
        self.words.push(u32::from(count) << 16 | u32::from(op.0));
        append_few(&mut self.words, head);
        append_few(&mut self.words, tail);
    }

    /// Adds an instruction with a literal string between its other operands.
    #[inline]
    pub(crate) fn push_string(&mut self, op: Op, head: &[u32], text: &[u8], tail: &[u32]) {
        self.push_with(op, |words| {
            append_few(words, head);
            string_words(text).for_each(|word| words.push(word));
            append_few(words, tail);
        });
    }

    /// Adds an instruction whose operands `write` appends to the vector that it is given.
    #[inline(always)]
    pub(crate) fn push_with(&mut self, op: Op, write: impl FnOnce(&mut Vec<u32>)) {
        let start = self.words.len();
        self.words.push(0);
        write(&mut self.words);
        match u16::try_from(self.words.len() - start) {
            Ok(count) => self.words[start] = u32::from(count) << 16 | u32::from(op.0),
            Err(_) => {
                self.words.truncate(start);
                self.overlong = Some(op);
            }
        }
    }

    /// Adds a copy of `inst`, and gives its operands for patching.
    #[inline]
    pub(crate) fn copy(&mut self, inst: Inst<'_>) -> &mut [u32] {
        let start = self.words.len();
        append_few(&mut self.words, inst.words);
        &mut self.words[start + 1..]
    }

    pub(crate) fn append(&mut self, other: &Stream) {
        self.words.extend_from_slice(&other.words);
        self.overlong = self.overlong.or(other.overlong);
    }

    /// Puts `other` before the instruction at `offset`, moving all that follows.
    pub(crate) fn insert(&mut self, offset: usize, other: &Stream) {
        self.words.splice(offset..offset, other.words.iter().copied());
        self.overlong = self.overlong.or(other.overlong);
    }

    /// Removes the instructions from `offset` on.
    pub(crate) fn truncate(&mut self, offset: usize) {
        self.words.truncate(offset);
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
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
    pub(crate) fn iter(&self) -> impl Iterator<Item = Inst<'_>> + Clone {
        self.with_offsets().map(|(_, inst)| inst)
    }

    #[inline]
    pub(crate) fn with_offsets(&self) -> impl Iterator<Item = (usize, Inst<'_>)> + Clone {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (offset, inst) = (next, self.at(next)?);
            next += inst.words.len();
            Some((offset, inst))
        })
    }

    /// Removes the instructions that `keep` refuses, in place.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Inst<'_>) -> bool) {
        let (mut read, mut written) = (0, 0);
        while let Some(inst) = self.at(read) {
            let length = inst.words.len();
            if keep(inst) {
                if read != written {
                    self.words.copy_within(read..read + length, written);
                }
                written += length;
            }
            read += length;
        }
        self.words.truncate(written);
    }
}
