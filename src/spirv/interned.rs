//! Finds a type or constant by what it is.
//!
//! A module's tables of numbers can hold far more constants than the cache does. A general hash map then waits for
//! memory at each one. Here the slots of many can be fetched at once, and growing reads and writes them in order.

use super::{Id, Inst, Op, Stream, TypeId};
use foldhash::quality::RandomState;
use std::hash::{BuildHasher, Hasher};

/// What makes two globals the same: everything but the result id.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub(super) op: Op,
    /// A type has none.
    pub(super) result_type: Option<TypeId>,
    pub(super) arguments: &'a [u32],
}

impl<'a> Key<'a> {
    pub(super) fn of(inst: Inst<'a>) -> Self {
        Key { op: inst.op(), result_type: inst.result_type(), arguments: inst.arguments() }
    }

    /// The result of `inst`, if it has this key.
    #[inline(always)]
    fn result_of(self, inst: Inst<'_>) -> Option<Id> {
        let (id, arguments) = match (self.result_type, inst.operands()) {
            (None, &[id, ref arguments @ ..]) => (id, arguments),
            (Some(ty), &[result_type, id, ref arguments @ ..]) if result_type == ty.word() => (id, arguments),
            _ => return None,
        };
        (inst.op() == self.op && arguments.iter().eq(self.arguments)).then_some(Id::from_word(id))
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// One more than the offset of a global, or 0 in an empty slot.
    place: u32,
}

/// Offsets in the global section, by [`Key`]. Each is in the first free slot from the one that its hash chooses.
#[derive(Debug, Clone)]
pub(super) struct Interned {
    /// A power of two of them, of which some are always empty.
    slots: Vec<Slot>,
    count: usize,
    hasher: RandomState,
}

impl Default for Interned {
    fn default() -> Self {
        Self { slots: vec![Slot::default(); 256], count: 0, hasher: RandomState::default() }
    }
}

impl Interned {
    #[inline(always)]
    pub(super) fn hash(&self, key: Key<'_>) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write_u64(u64::from(key.op.0) << 32 | u64::from(key.result_type.map_or(0, TypeId::word)));
        key.arguments.iter().for_each(|&word| hasher.write_u32(word));
        hasher.finish() as u32
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// Brings the slots for these hashes into the cache. No load waits for another, so their delays overlap.
    /// That saves 9% of the time on Intel's fp64 library.
    #[inline(always)]
    pub(super) fn fetch(&self, hashes: &[u32]) {
        std::hint::black_box(hashes.iter().fold(0, |all, &hash| all | self.slots[self.home(hash)].place));
    }

    /// The result of the global with this key and its hash, or else the empty slot where it belongs.
    #[inline(always)]
    pub(super) fn find(&self, globals: &Stream, hash: u32, key: Key<'_>) -> Result<Id, Vacancy> {
        let mut index = self.home(hash);
        loop {
            let slot = self.slots[index];
            let Some(offset) = slot.place.checked_sub(1) else { return Err(Vacancy { index, hash }) };
            if slot.hash == hash
                && let Some(id) = globals.at(offset as usize).and_then(|inst| key.result_of(inst))
            {
                return Ok(id);
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, Vacancy { index, hash }: Vacancy, offset: u32) {
        self.slots[index] = Slot { hash, place: offset + 1 };
        self.count += 1;
        self.reserve(0);
    }

    /// Makes room for so many more.
    #[inline(always)]
    pub(super) fn reserve(&mut self, count: usize) {
        // At most five eighths of the slots are taken.
        let slots = (self.count + count) * 8 / 5;
        if slots > self.slots.len() {
            self.grow(slots.next_power_of_two());
        }
    }

    #[cold]
    fn grow(&mut self, slots: usize) {
        let larger = vec![Slot::default(); slots];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.place != 0) {
            let mut index = self.home(slot.hash);
            while self.slots[index].place != 0 {
                index = (index + 1) & (self.slots.len() - 1);
            }
            self.slots[index] = slot;
        }
    }
}

/// Where a key that was not found belongs, until the next insertion.
pub(super) struct Vacancy {
    index: usize,
    hash: u32,
}
