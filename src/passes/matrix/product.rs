//! Multiplies two matrices that are spread over a sub-group.

use super::routine::{Array, Index, Routine};
use super::spread::Spread;
use crate::spirv::{Id, Op, OpenCl, Type, TypeId};

/// The most multiplications that are written out for the elements that one work item sends.
const UNROLLED_TERMS: u32 = 256;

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
        let parcel = Parcel::new(routine, self.a);
        let slots = self.a.spread.slots(routine.size);
        let own: Vec<Id> = (0..slots).map(|slot| routine.get(self.a.values, slot)).collect();
        let words: Vec<Id> = own.chunks(parcel.count() as usize).map(|values| parcel.pack(routine, values)).collect();
        routine.iterate(routine.size, |routine, sender| {
            let words: Vec<Id> = words.iter().map(|&word| routine.shuffle(word, sender)).collect();
            for slot in 0..slots {
                let left = parcel.unpack(routine, words[(slot / parcel.count()) as usize], slot % parcel.count());
                let (row, depth) = self.a.spread.place(routine, slot.into(), sender);
                for column in 0..owned {
                    let index = routine.join(depth, owned, column);
                    let right = routine.get(self.b.values, index);
                    let target = routine.join(row, owned, column);
                    self.accumulate(routine, target, depth, [left, right]);
                }
            }
        });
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

/// How several elements share one shuffle. On PoCL the shuffles are nearly all of the time, whatever their width.
#[derive(Clone, Copy)]
struct Parcel {
    ty: TypeId,
    /// The widths of that type, of an element on its way, and of what is shuffled.
    width: u32,
    field: u32,
    word: u32,
}

impl Parcel {
    fn new(routine: &Routine<'_>, factor: Factor) -> Self {
        let ty = factor.values.element;
        let width = routine.module.component_width(ty);
        let field = if factor.is_short && width == 2 * SHORT_BITS { SHORT_BITS } else { width };
        Self { ty, width, field, word: routine.address_bits().max(width) }
    }

    fn count(self) -> u32 {
        self.word / self.field
    }

    /// A short float keeps its high bits, and a short integer its low ones.
    fn pack(self, routine: &mut Routine<'_>, values: &[Id]) -> Id {
        let spare = self.width - self.field;
        let fields = (0..).zip(values).map(|(index, &value)| {
            let ty = routine.module.int_type(self.width);
            let bits = routine.bitcast(value, ty);
            let high = if is_float(routine, self.ty) { bits } else { routine.with(Op::ShiftLeftLogical, bits, spare) };
            let field = routine.with(Op::ShiftRightLogical, high, spare);
            let field = routine.resize(Op::UConvert, field, self.word);
            routine.with(Op::ShiftLeftLogical, field, index * self.field)
        });
        let fields: Vec<Id> = fields.collect();
        routine.reduce(Op::BitwiseOr, fields[0], &fields[1..])
    }

    fn unpack(self, routine: &mut Routine<'_>, word: Id, index: u32) -> Id {
        let spare = self.width - self.field;
        let field = routine.with(Op::ShiftRightLogical, word, index * self.field);
        let field = routine.resize(Op::UConvert, field, self.width);
        let high = routine.with(Op::ShiftLeftLogical, field, spare);
        if is_float(routine, self.ty) {
            routine.bitcast(high, self.ty)
        } else {
            routine.with(Op::ShiftRightArithmetic, high, spare)
        }
    }
}
