//! Multiplies two matrices that are spread over a sub-group.

use super::routine::{Array, Index, Routine};
use super::spread::Spread;
use crate::spirv::{Id, Op, OpenCl, Type, TypeId};

/// The most multiplications that are written out for the elements that one work item sends.
const UNROLLED_TERMS: u32 = 256;

/// The most shuffles that are written out in the multiplies of one function, which makes them faster on PoCL. It splits
/// a kernel at each shuffle, so its time to compile sets the bound.
const UNROLLED_SHUFFLES: usize = 256;

/// The width in which a short element travels.
const SHORT_BITS: u32 = 16;

/// A matrix whose elements have the type that the multiply computes in.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub(super) spread: Spread,
    pub(super) values: Array,
    /// As [`super::element::Element::is_short`].
    pub(super) is_short: bool,
}

/// The product of `a` and `b`, spread plainly. The columns of `a` form `blocks` equal groups, each with a sum of its
/// own, and the sums of one slot are consecutive.
pub(super) fn product(routine: &mut Routine<'_>, a: Factor, b: Factor, blocks: u32) -> Array {
    let size = routine.size;
    let ty = a.values.element;
    let spread = Spread::plain(a.spread.rows, b.spread.columns);
    let sums = routine.array(ty, spread.slots(size) * blocks);
    let zero = neutral(routine, ty);
    routine.repeat(spread.slots(size) * blocks, |routine, index| routine.set(sums, index, zero));
    let product = Product { a, b, sums, blocks };
    let owns_columns = spread.columns.is_multiple_of(size) && !a.spread.is_padded(size);
    if owns_columns && a.spread.slots(size) * (spread.columns / size) <= UNROLLED_TERMS {
        product.by_columns(routine);
    } else {
        product.gathered(routine, spread);
    }
    sums
}

fn is_float(routine: &Routine<'_>, ty: TypeId) -> bool {
    matches!(routine.module.ty(ty), Type::Float { .. })
}

/// What adds nothing. For floats that is the negative zero.
fn neutral(routine: &mut Routine<'_>, ty: TypeId) -> Id {
    let bits = if is_float(routine, ty) { 1 << (routine.module.component_width(ty) - 1) } else { 0 };
    routine.module.constant(ty, bits)
}

pub(super) fn add(routine: &mut Routine<'_>, first: Id, second: Id) -> Id {
    let op = if is_float(routine, routine.module.type_of(first)) { Op::FAdd } else { Op::IAdd };
    routine.binary(op, first, second)
}

struct Product {
    a: Factor,
    b: Factor,
    sums: Array,
    blocks: u32,
}

impl Product {
    /// Adds the term number `depth` to the sum of `slot`.
    fn accumulate(&self, routine: &mut Routine<'_>, slot: Index, depth: Index, factors: [Id; 2]) {
        let (block, _) = routine.split(depth, self.a.spread.columns / self.blocks);
        let index = routine.join(slot, self.blocks, block);
        let sum = routine.get(self.sums, index);
        let ty = self.sums.element;
        let sum = if is_float(routine, ty) {
            routine.extended(OpenCl::fma, ty, (factors, sum))
        } else {
            let term = routine.emit(Op::IMul, ty, factors);
            routine.binary(Op::IAdd, sum, term)
        };
        routine.set(self.sums, index, sum);
    }

    /// Each work item has whole columns of B and of the result, so only A travels: from one work item at a time.
    fn by_columns(&self, routine: &mut Routine<'_>) {
        let slots = self.a.spread.slots(routine.size);
        let can_pair =
            self.a.is_short && slots.is_multiple_of(2) && routine.module.component_width(self.sums.element) == 32;
        if can_pair && routine.multiplies * (routine.size * slots / 2) as usize <= UNROLLED_SHUFFLES {
            self.send_pairs(routine, slots);
        } else {
            self.send_bands(routine, slots);
        }
    }

    /// Two elements travel together. That is written out: in a loop, Intel's CPU runtime would pack them in each round.
    fn send_pairs(&self, routine: &mut Routine<'_>, slots: u32) {
        let values: Vec<Id> = (0..slots).map(|slot| routine.get(self.a.values, slot)).collect();
        let words: Vec<Id> = values.as_chunks().0.iter().map(|&values| pair(routine, values)).collect();
        routine.repeat(routine.size, |routine, sender| {
            for (first, &word) in (0..).step_by(2).zip(&words) {
                let word = routine.shuffle(word, sender);
                for (slot, left) in (first..).zip(unpair(routine, word, self.sums.element)) {
                    self.receive(routine, left, slot, sender);
                }
            }
        });
    }

    /// Each band of A that is as wide as the sub-group has a loop of its own, so that its values fit the registers.
    fn send_bands(&self, routine: &mut Routine<'_>, slots: u32) {
        let bands = if self.a.spread.run == 1 { (self.a.spread.columns / routine.size).max(1) } else { 1 };
        for band in 0..bands {
            let of_band = (band..slots).step_by(bands as usize);
            let values: Vec<(u32, Id)> = of_band.map(|slot| (slot, routine.get(self.a.values, slot))).collect();
            routine.iterate(routine.size, |routine, sender| {
                for (slot, value) in values {
                    let left = routine.shuffle(value, sender);
                    self.receive(routine, left, slot, sender);
                }
            });
        }
    }

    /// Adds the terms of `left`, the element of A that `sender` has in `slot`.
    fn receive(&self, routine: &mut Routine<'_>, left: Id, slot: u32, sender: Index) {
        let owned = self.b.spread.columns / routine.size;
        let (row, depth) = self.a.spread.place(routine, slot.into(), sender);
        for column in 0..owned {
            let index = routine.join(depth, owned, column);
            let right = routine.get(self.b.values, index);
            let target = routine.join(row, owned, column);
            self.accumulate(routine, target, depth, [left, right]);
        }
    }

    /// For any shape: each work item collects both matrices.
    fn gathered(&self, routine: &mut Routine<'_>, spread: Spread) {
        let [all_a, all_b] = [self.a, self.b].map(|factor| factor.spread.gather(routine, factor.values));
        let lane = routine.lane();
        routine.iterate(spread.slots(routine.size), |routine, slot| {
            let position = spread.position(routine, slot, lane);
            let (row, column) = spread.coordinates(routine, position);
            let is_element = routine.is_below(position, spread.elements());
            routine.when(is_element, |routine| {
                routine.iterate(self.a.spread.columns, |routine, depth| {
                    let left = self.a.spread.position_of(routine, row, depth);
                    let right = self.b.spread.position_of(routine, depth, column);
                    let factors = [routine.get(all_a, left), routine.get(all_b, right)];
                    self.accumulate(routine, slot, depth, factors);
                });
            });
        });
    }
}

/// Two short elements in one word, since a shuffle is dear on PoCL. A float keeps its high half, and an integer its low.
fn pair(routine: &mut Routine<'_>, values: [Id; 2]) -> Id {
    let word = routine.module.int_type(32);
    let [first, second] = values.map(|value| {
        let is_float = is_float(routine, routine.module.type_of(value));
        if is_float { routine.bitcast(value, word) } else { routine.with(Op::ShiftLeftLogical, value, SHORT_BITS) }
    });
    let low = routine.with(Op::ShiftRightLogical, first, SHORT_BITS);
    let high = routine.with(Op::BitwiseAnd, second, u32::MAX << SHORT_BITS);
    routine.binary(Op::BitwiseOr, low, high)
}

/// The inverse of [`pair`].
fn unpair(routine: &mut Routine<'_>, word: Id, ty: TypeId) -> [Id; 2] {
    let first = routine.with(Op::ShiftLeftLogical, word, SHORT_BITS);
    let second = routine.with(Op::BitwiseAnd, word, u32::MAX << SHORT_BITS);
    [first, second].map(|high| {
        if is_float(routine, ty) {
            routine.bitcast(high, ty)
        } else {
            routine.with(Op::ShiftRightArithmetic, high, SHORT_BITS)
        }
    })
}
