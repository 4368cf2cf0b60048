//! The loads and stores of cooperative matrices, in each layout, with Intel's offsets and bounds.

use super::routine::{Array, Index, Routine};
use super::types::{Matrices, Matrix, unfixed};
use crate::error::{Error, Result};
use crate::spirv::{CooperativeMatrixLayout, Id, Inst, MemoryAccess, Module, Op, Type, TypeId};

/// `PackedINTEL`, in which the rows of one column share words of [`WORD_BITS`].
const PACKED: u64 = 2;
const WORD_BITS: u32 = 32;
const NIBBLE_BITS: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layout {
    /// So many rows are interleaved.
    Rows(u32),
    Columns,
}

/// A pair of instructions, and how many operands they have for a [`Window`].
struct Form {
    load: Op,
    store: Op,
    /// The operands that give the first line, and the first place in a line.
    offsets: usize,
    /// The operands that give the number of lines, and the length of a line.
    bounds: usize,
}

#[rustfmt::skip]
const FORMS: [Form; 3] = [
    Form { load: Op::CooperativeMatrixLoadKHR, store: Op::CooperativeMatrixStoreKHR, offsets: 0, bounds: 0 },
    Form { load: Op::CooperativeMatrixLoadOffsetINTEL, store: Op::CooperativeMatrixStoreOffsetINTEL, offsets: 2, bounds: 0 },
    Form { load: Op::CooperativeMatrixLoadCheckedINTEL, store: Op::CooperativeMatrixStoreCheckedINTEL, offsets: 2, bounds: 2 },
];

/// A load or a store. Its arguments are the pointer, the stride, any offsets, any bounds, and the matrix to store.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Transfer {
    matrix: Matrix,
    layout: Layout,
    is_store: bool,
    is_volatile: bool,
}

impl Transfer {
    /// What `inst` does and its arguments, if it loads or stores one of `matrices`.
    pub(super) fn of(module: &Module, matrices: &Matrices, inst: Inst<'_>) -> Result<Option<(Self, Vec<Id>)>> {
        let Some(form) = FORMS.iter().find(|form| [form.load, form.store].contains(&inst.op())) else {
            return Ok(None);
        };
        let is_store = inst.op() == form.store;
        let mut rest = inst.argument_ids();
        let [pointer, offsets, object, layout, bounds, stride] = [1, form.offsets, is_store.into(), 1, form.bounds, 1]
            .map(|count| rest.split_off(..count).unwrap_or_default());
        let ty = inst.result_type().or(object.first().map(|&object| module.type_of(object)));
        let Some(&matrix) = ty.and_then(|ty| matrices.get(&ty)) else { return Ok(None) };
        let numbers = [stride, offsets, bounds].concat();
        let fits = numbers.len() == 1 + form.offsets + form.bounds
            && numbers.iter().all(|&id| matches!(module.ty(module.type_of(id)), Type::Int { .. }))
            && pointer.iter().all(|&id| module.storage_class(module.type_of(id)).is_some());
        if !fits {
            return Err(Error::malformed(format!("{:?} lacks its pointer or its integer stride", inst.op()))
                .with_help("give the stride: the distance between the starts of two rows, or of two columns"));
        }
        let packing = (WORD_BITS / module.component_width(matrix.component)).max(1);
        let layout = match layout.first().and_then(|&layout| module.constant_value(layout)) {
            Some(layout) if layout == u64::from(CooperativeMatrixLayout::RowMajorKHR.0) => Layout::Rows(1),
            Some(layout) if layout == u64::from(CooperativeMatrixLayout::ColumnMajorKHR.0) => Layout::Columns,
            Some(PACKED) if matrix.is_b || packing == 1 => Layout::Rows(packing),
            None => {
                return Err(unfixed("a cooperative matrix whose layout is not yet known"));
            }
            _ => {
                return Err(Error::unsupported("a cooperative matrix in this layout cannot be emulated")
                    .with_help("use the constant 0 for rows, 1 for columns or, for a matrix B, 2 for packed rows"));
            }
        };
        let is_volatile = rest.first().is_some_and(|access| access.word() & MemoryAccess::Volatile.0 != 0);
        Ok(Some((Self { matrix, layout, is_store, is_volatile }, [pointer, &numbers, object].concat())))
    }

    pub(super) fn write(self, routine: &mut Routine<'_>, mut parameters: &[Id]) -> Option<Id> {
        let object = if self.is_store { parameters.split_off_last().copied() } else { None };
        let numbers: Vec<Id> = parameters[1..].iter().map(|&number| routine.offset(number)).collect();
        let memory =
            Memory { transfer: self, pointer: parameters[0], stride: numbers[0], window: Window(&numbers[1..]) };
        if object.is_none() {
            return Some(self.matrix.build(routine, |routine, own| {
                memory.each_own(routine, |routine, slot, address| {
                    let value = memory.load(routine, address);
                    routine.set(own, slot, value);
                });
            }));
        }
        let own = self.matrix.variable(routine, object);
        if routine.module.component_width(own.element) == NIBBLE_BITS {
            memory.store_nibbles(routine, own);
        } else {
            memory.each_own(routine, |routine, slot, address| {
                let value = routine.get(own, slot);
                routine.push(Op::Store, (address.pointer, value, self.access()));
            });
        }
        None
    }

    fn access(self) -> Option<MemoryAccess> {
        self.is_volatile.then_some(MemoryAccess::Volatile)
    }
}

/// The part of memory that is accessed, as none, two or four numbers. The first two are the first line and the first
/// place in a line. The other two are the number of lines and their length.
///
/// A line is a row of the memory, whatever the layout of the matrix. The numbers are as wide as an address.
#[derive(Clone, Copy)]
pub(super) struct Window<'a>(pub(super) &'a [Id]);

impl Window<'_> {
    /// The line and the place in memory, and whether they are within the bounds.
    pub(super) fn locate(self, routine: &mut Routine<'_>, line: Index, place: Index) -> ([Id; 2], Option<Id>) {
        let line = routine.offset_from(self.0.first().copied(), line);
        let place = routine.offset_from(self.0.get(1).copied(), place);
        let &[_, _, height, width] = self.0 else { return ([line, place], None) };
        let within = [routine.is_within(line, height), routine.is_within(place, width)];
        ([line, place], routine.both(within[0], within[1]))
    }
}

#[derive(Clone, Copy)]
struct Address {
    pointer: Id,
    /// For an element of 4 bits, how far up it lies in its byte.
    shift: Option<Id>,
}

struct Memory<'a> {
    transfer: Transfer,
    pointer: Id,
    stride: Id,
    window: Window<'a>,
}

impl Memory<'_> {
    /// Gives `access` the slot and the address of each element of this work item that is within the bounds.
    fn each_own(&self, routine: &mut Routine<'_>, access: impl Fn(&mut Routine<'_>, Index, Address)) {
        let spread = self.transfer.matrix.spread();
        let lane = routine.lane();
        routine.repeat(spread.slots(routine.size), |routine, slot| {
            let position = spread.position(routine, slot, lane);
            self.at(routine, position, |routine, address| access(routine, slot, address));
        });
    }

    fn at(&self, routine: &mut Routine<'_>, position: Index, access: impl FnOnce(&mut Routine<'_>, Address)) {
        let spread = self.transfer.matrix.spread();
        let (row, column) = spread.coordinates(routine, position);
        let (line, place) = match self.transfer.layout {
            Layout::Columns => (column, row),
            Layout::Rows(packing) => {
                let (line, within) = routine.split(row, packing);
                (line, routine.join(column, packing, within))
            }
        };
        let is_element = routine.is_below(position, spread.elements());
        let (offsets, is_inside) = self.window.locate(routine, line, place);
        let is_accessed = routine.both(is_element, is_inside);
        routine.when(is_accessed, |routine| {
            let address = self.address(routine, offsets);
            access(routine, address);
        });
    }

    /// What the stride counts, unless that is elements.
    fn unit(&self, module: &Module) -> Option<TypeId> {
        module.pointee(module.type_of(self.pointer)).filter(|&ty| {
            !matches!(module.ty(ty), Type::Void | Type::Int { width: ..8, .. } | Type::Float { width: ..8, .. })
        })
    }

    fn address(&self, routine: &mut Routine<'_>, [line, place]: [Id; 2]) -> Address {
        let component = self.transfer.matrix.component;
        let skipped = routine.binary(Op::IMul, line, self.stride);
        let (start, count) = match self.unit(routine.module) {
            Some(unit) => (routine.advance(self.pointer, unit, skipped), place),
            None => (self.pointer, routine.binary(Op::IAdd, skipped, place)),
        };
        if routine.module.component_width(component) != NIBBLE_BITS {
            return Address { pointer: routine.advance(start, component, count), shift: None };
        }
        let byte = routine.module.int_type(8);
        let bytes = routine.with(Op::ShiftRightArithmetic, count, 1_u32);
        let is_high = routine.with(Op::BitwiseAnd, count, 1_u32);
        let shift = routine.with(Op::IMul, is_high, NIBBLE_BITS);
        Address { pointer: routine.advance(start, byte, bytes), shift: Some(routine.resize(Op::UConvert, shift, 8)) }
    }

    fn load(&self, routine: &mut Routine<'_>, address: Address) -> Id {
        let component = self.transfer.matrix.component;
        let operands = (address.pointer, self.transfer.access());
        let Some(shift) = address.shift else { return routine.emit(Op::Load, component, operands) };
        let ty = routine.module.int_type(8);
        let byte = routine.emit(Op::Load, ty, operands);
        let low = routine.binary(Op::ShiftRightLogical, byte, shift);
        let nibble = routine.resize(Op::UConvert, low, NIBBLE_BITS);
        routine.bitcast(nibble, component)
    }

    /// The two halves of a byte belong to different work items, so the first work item stores them all.
    fn store_nibbles(&self, routine: &mut Routine<'_>, own: Array) {
        let spread = self.transfer.matrix.spread();
        let [nibble, byte, word] = [NIBBLE_BITS, 8, WORD_BITS].map(|bits| routine.module.int_type(bits));
        let words = routine.array(word, spread.slots(routine.size));
        routine.repeat(spread.slots(routine.size), |routine, slot| {
            let value = routine.get(own, slot);
            let bits = routine.bitcast(value, nibble);
            let bits = routine.resize(Op::UConvert, bits, WORD_BITS);
            routine.set(words, slot, bits);
        });
        let all = spread.gather(routine, words);
        let lane = routine.lane();
        let is_first = routine.is_below(lane, 1);
        routine.when(is_first, |routine| {
            routine.iterate(spread.elements(), |routine, position| {
                self.at(routine, position, |routine, Address { pointer, shift }| {
                    let bits = routine.get(all, position);
                    let fields = [routine.resize(Op::UConvert, bits, 8), routine.module.constant(byte, 0xf)];
                    let [field, mask] =
                        fields.map(|field| shift.map_or(field, |by| routine.binary(Op::ShiftLeftLogical, field, by)));
                    let old = routine.emit(Op::Load, byte, (pointer, self.transfer.access()));
                    let others = routine.unary(Op::Not, mask);
                    let kept = routine.binary(Op::BitwiseAnd, old, others);
                    let new = routine.binary(Op::BitwiseOr, kept, field);
                    routine.push(Op::Store, (pointer, new, self.transfer.access()));
                });
            });
        });
    }
}
