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
        let owned = self.b.spread.columns / routine.size;
        let slots = self.a.spread.slots(routine.size);
        // In a loop, Intel's CPU runtime would pack the pairs again in each round.
        let can_pair =
            self.a.is_short && slots.is_multiple_of(2) && routine.module.component_width(self.sums.element) == 32;
        let shuffles = routine.size * slots / if can_pair { 2 } else { 1 };
        let is_unrolled = routine.multiplies * shuffles as usize <= UNROLLED_SHUFFLES;
        let is_paired = can_pair && is_unrolled;
        let mut words: Vec<Id> = (0..slots).map(|slot| routine.get(self.a.values, slot)).collect();
        if is_paired {
            words = words.as_chunks().0.iter().map(|&values| pair(routine, values)).collect();
        }
        let receive = |routine: &mut Routine<'_>, sender| {
            let mut slots = 0_u32..;
            for &word in &words {
                let word = routine.shuffle(word, sender);
                let values = if is_paired { unpair(routine, word, self.sums.element).to_vec() } else { vec![word] };
                for (left, slot) in values.into_iter().zip(&mut slots) {
                    let (row, depth) = self.a.spread.place(routine, slot.into(), sender);
                    for column in 0..owned {
                        let index = routine.join(depth, owned, column);
                        let right = routine.get(self.b.values, index);
                        let target = routine.join(row, owned, column);
                        self.accumulate(routine, target, depth, [left, right]);
                    }
                }
            }
        };
        if is_unrolled { routine.repeat(routine.size, receive) } else { routine.iterate(routine.size, receive) }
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
