//! Remembers the instructions that have passed, by all that their rules look at.
//!
//! Functions repeat a few combinations of opcode and types, so most instructions need no rule to be applied.

use super::context::{Definition, Home};
use super::debug;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Id, Inst, Module, Op, OpenCl, view};
use foldhash::fast::RandomState;
use std::hash::BuildHasher;
use std::ops::Range;

/// A hash of an instruction without its result, and with each id replaced by what matters of it.
///
/// Its 64 bits are seeded anew for each module, so no input can make two different instructions agree.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    #[inline(always)]
    pub(super) fn add(&mut self, part: u64) {
        const MIXER: u128 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0 ^ part) * MIXER;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    pub(super) fn add_words(&mut self, words: &[u32]) {
        for &word in words {
            self.add(word.into());
        }
    }
}

/// What the rules can tell of `id` as an operand.
#[inline(always)]
pub(super) fn essence(id: Id, definition: Definition, reads_constants: bool) -> u64 {
    const EXACTLY: u64 = 1 << 48;
    let op = u64::from(definition.op.0) << 32;
    match definition.home {
        Home::MODULE if !definition.is_value || reads_constants => EXACTLY | u64::from(id.word()),
        Home::MODULE => op | u64::from(definition.ty.word()),
        _ if definition.is_value => definition.ty.word().into(),
        // A block is known by its opcode alone, and one that is yet to come by nothing.
        _ => EXACTLY << 1 | op,
    }
}

/// Whether the rules of an instruction depend on which constants it uses, and not only on their types.
#[inline]
pub(super) fn reads_constants(inst: Inst<'_>) -> bool {
    match inst.op() {
        // The first index of these steps over whole pointees, whatever its value.
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain => inst.arguments().len() > 2,
        Op::CopyMemorySized | Op::AsmCallINTEL | Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => true,
        op => op.form().is_synchronizing || op.is_access_chain() || op.is_variable(),
    }
}

/// Which of [`Inst::arguments`] are values, if they stand together and no look at the grammar is needed.
#[inline(always)]
pub(super) fn plain_values(module: &Module, inst: Inst<'_>) -> Option<Range<usize>> {
    if let Some(ids) = inst.leading_ids() {
        return Some(0..ids.saturating_sub(inst.op().form().first_argument()));
    }
    let call = view::ExtInst::matching(inst)?;
    let instruction = OpenCl(call.instruction);
    let has_only_ids = match module.instruction_set(call.set) {
        InstructionSet::OpenCl => !instruction.is_vector_load() && !instruction.is_rounding_store(),
        InstructionSet::OpenClDebugInfo => debug::AMONG_CODE.contains(&call.instruction),
        set => set.is_non_semantic(),
    };
    let arguments = inst.arguments().len();
    has_only_ids.then_some(arguments - call.operands.len()..arguments)
}

pub(super) struct Memo {
    seed: u64,
    /// Each fingerprint has one slot, where it replaces any other.
    slots: Vec<Fingerprint>,
}

impl Memo {
    pub(super) fn for_words(words: usize) -> Self {
        let slots = vec![Fingerprint::default(); (words / 8).next_power_of_two().min(1 << 13)];
        Self { seed: RandomState::default().hash_one(words), slots }
    }

    /// The fingerprint of the opcode, length and result type of `inst`.
    #[inline(always)]
    pub(super) fn start(&self, inst: Inst<'_>) -> Fingerprint {
        self.start_with(inst.words()[0], inst.result_type().map_or(0, |ty| ty.word()))
    }

    /// The same, from the first word of an instruction and that of its type.
    #[inline(always)]
    pub(super) fn start_with(&self, head: u32, ty: u32) -> Fingerprint {
        let mut print = Fingerprint(self.seed);
        print.add(u64::from(ty) << 32 | u64::from(head));
        print
    }

    #[inline(always)]
    fn index(&self, print: Fingerprint) -> usize {
        print.0 as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub(super) fn has(&self, print: Fingerprint) -> bool {
        self.slots[self.index(print)] == print
    }

    pub(super) fn remember(&mut self, print: Fingerprint) {
        let index = self.index(print);
        self.slots[index] = print;
    }
}
