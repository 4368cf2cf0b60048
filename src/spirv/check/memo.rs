//! Remembers the instructions that have passed, by all that their rules look at.
//!
//! Functions repeat a few combinations of opcode and types, so most instructions need no rule to be applied.

use super::context::{Definition, Home};
use crate::spirv::{Id, Inst, Op};

/// An instruction without its result, and with each id replaced by what matters of it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key {
    words: [u32; Self::WORDS],
}

impl Key {
    /// A longer instruction is checked each time.
    const WORDS: usize = 8;

    #[inline]
    pub(super) fn of(inst: Inst<'_>) -> Option<Self> {
        let mut key = Self::default();
        let words = key.words.get_mut(..inst.words().len())?;
        words.iter_mut().zip(inst.words()).for_each(|(slot, &word)| *slot = word);
        let form = inst.op().form();
        if let Some(result) = words.get_mut(form.first_argument()).filter(|_| form.result) {
            *result = 0;
        }
        Some(key)
    }

    /// Replaces the operand at `index`, which is `id`.
    #[inline]
    pub(super) fn abstract_operand(&mut self, index: usize, id: Id, definition: Definition, reads_constants: bool) {
        const CONSTANT: u32 = 1 << 30;
        const EXACTLY: u32 = 1 << 31;
        let word = match definition.home {
            Home::MODULE if reads_constants || !definition.is_value => id.word() | EXACTLY,
            Home::MODULE if definition.op.is_known_value() => definition.ty.word() | CONSTANT,
            // A block is known by its opcode alone, and one that is yet to come by nothing.
            _ if !definition.is_value => u32::from(definition.op.0) | CONSTANT | EXACTLY,
            _ => definition.ty.word(),
        };
        if let Some(slot) = self.words.get_mut(1 + index) {
            *slot = word;
        }
    }
}

/// Whether the rules of an instruction depend on which constants it uses, and not only on their types.
#[inline]
pub(super) fn reads_constants(inst: Inst<'_>) -> bool {
    match inst.op() {
        // The first index of these steps over whole pointees, whatever its value.
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain => inst.arguments().len() > 2,
        Op::CopyMemorySized | Op::AsmCallINTEL => true,
        op => op.form().is_synchronizing || op.is_access_chain() || op.is_variable(),
    }
}

pub(super) struct Memo {
    /// Each key has one slot, where it replaces any other.
    slots: Vec<Key>,
}

impl Memo {
    pub(super) fn for_words(words: usize) -> Self {
        Self { slots: vec![Key::default(); (words / 16).next_power_of_two().min(1 << 12)] }
    }

    /// The slot of `key`. It has passed if it is there, and is put there once it has.
    #[inline]
    pub(super) fn slot(&mut self, key: &Key) -> &mut Key {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let (pairs, _) = key.words.as_chunks::<2>();
        let mix = |hash: u64, &[low, high]: &[u32; 2]| {
            (hash ^ (u64::from(high) << 32 | u64::from(low))).wrapping_mul(MIXER).rotate_left(23)
        };
        let index = pairs.iter().fold(0, mix).wrapping_mul(MIXER) >> 48;
        let last = self.slots.len() - 1;
        &mut self.slots[index as usize & last]
    }
}
