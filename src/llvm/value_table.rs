//! A side table for every value of a module, whatever its kind.

use super::value::KINDS;
use super::{ArgumentId, ConstantId, GlobalId, InstructionId, MetadataId, Value};

/// The kind of an operand cannot be foreseen, so a choice among the tables of each kind costs more than the lookup. This
/// has them end to end, and needs no such choice.
pub(super) struct ValueTable<T> {
    facts: Vec<T>,
    starts: [usize; KINDS],
}

impl<T: Copy + Default> ValueTable<T> {
    /// Each iterator has the facts of one kind, by handle.
    pub(super) fn new(
        instructions: impl ExactSizeIterator<Item = T>,
        arguments: impl ExactSizeIterator<Item = T>,
        constants: impl ExactSizeIterator<Item = T>,
        globals: impl ExactSizeIterator<Item = T>,
        metadata: impl ExactSizeIterator<Item = T>,
    ) -> Self {
        let count = instructions.len() + arguments.len() + constants.len() + globals.len() + metadata.len();
        let mut table = Self { facts: Vec::with_capacity(count), starts: [count; KINDS] };
        table.add(InstructionId(0).into(), instructions);
        table.add(ArgumentId(0).into(), arguments);
        table.add(ConstantId(0).into(), constants);
        table.add(GlobalId(0).into(), globals);
        table.add(MetadataId(0).into(), metadata);
        table
    }

    fn add(&mut self, first: Value, facts: impl Iterator<Item = T>) {
        self.starts[first.split().0] = self.facts.len();
        self.facts.extend(facts);
    }

    #[inline]
    fn place(&self, value: Value) -> usize {
        let (kind, index) = value.split();
        self.starts[kind] + index
    }

    /// A forward reference has the default.
    #[inline]
    pub(super) fn get(&self, value: Value) -> T {
        self.facts.get(self.place(value)).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn set(&mut self, value: impl Into<Value>, fact: T) {
        let place = self.place(value.into());
        self.facts[place] = fact;
    }
}
