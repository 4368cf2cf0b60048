//! The 2D block loads and stores of SPV_INTEL_2d_block_io. Each work item accesses its own elements.

use super::routine::Routine;
use super::spread::Spread;
use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{Id, Inst, Module, Op, Type};

/// The bytes of the words that a transforming load fills.
const WORD_BYTES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Access {
    Load,
    Transform,
    Transpose,
    Store,
}

impl Access {
    pub(super) fn of(op: Op) -> Option<Self> {
        match op {
            Op::Subgroup2DBlockLoadINTEL => Some(Self::Load),
            Op::Subgroup2DBlockLoadTransformINTEL => Some(Self::Transform),
            Op::Subgroup2DBlockLoadTransposeINTEL => Some(Self::Transpose),
            Op::Subgroup2DBlockStoreINTEL => Some(Self::Store),
            _ => None,
        }
    }
}

/// An access whose arguments are the base, width, height and pitch of the memory, the coordinate, and the pointer to
/// the work item's elements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Block {
    access: Access,
    bytes: u32,
    width: u32,
    height: u32,
    count: u32,
}

impl Block {
    /// What `inst` does, and its arguments.
    pub(super) fn of(module: &Module, access: Access, inst: Inst<'_>) -> Result<(Self, Vec<Id>)> {
        let (sizes, rest) = inst.argument_ids().split_first_chunk::<4>().ok_or_else(misfit)?;
        let [Some(bytes), Some(width), Some(height), Some(count)] = sizes.map(|id| module.constant_value(id)) else {
            return Err(Error::unsupported("a 2D block whose size is not a fixed constant cannot be emulated")
                .with_help("fix it first, with `spirv-opt --freeze-spec-const`"));
        };
        let mut arguments = rest.to_vec();
        if access == Access::Store && !arguments.is_empty() {
            arguments.rotate_left(1);
        }
        Ok((Self::new(module, access, [bytes, width, height, count], &arguments)?, arguments))
    }

    /// `sizes` are the bytes of an element, and the width, height and number of the blocks.
    pub(super) fn new(module: &Module, access: Access, sizes: [u64; 4], arguments: &[Id]) -> Result<Self> {
        let &[base, width, height, pitch, coordinate, own] = arguments else { return Err(misfit()) };
        let is_pointer = |id| module.storage_class(module.type_of(id)).is_some();
        let has_integers = |id, lanes| {
            let ty = module.type_of(id);
            matches!(module.ty(module.component_type(ty)), Type::Int { .. }) && module.lanes(ty) == lanes
        };
        let fits = [base, own].into_iter().all(is_pointer)
            && [width, height, pitch].into_iter().all(|id| has_integers(id, 1))
            && has_integers(coordinate, 2);
        if !fits || sizes.contains(&0) || ![1, 2, 4, 8].contains(&sizes[0]) {
            return Err(misfit());
        }
        if sizes[1..].iter().copied().fold(1, u64::saturating_mul) > limits::MATRIX_ELEMENTS as u64 {
            return Err(Error::limit("the number of elements of emulated 2D blocks", limits::MATRIX_ELEMENTS));
        }
        let [bytes, width, height, count] = sizes.map(|size| size as u32);
        Ok(Self { access, bytes, width, height, count })
    }

    /// One block, padded and transposed or transformed.
    fn spread(self, size: u32) -> Spread {
        let (rows, columns) =
            if self.access == Access::Transpose { (self.width, self.height) } else { (self.height, self.width) };
        let columns = columns.next_power_of_two();
        let packing = if self.access == Access::Transform { (WORD_BYTES / self.bytes).max(1) } else { 1 };
        Spread { rows: rows.next_multiple_of(packing), columns, packing, run: (columns / size).max(1) * packing }
    }

    pub(super) fn write(self, routine: &mut Routine<'_>, parameters: &[Id]) -> Result<()> {
        let &[base, width, height, pitch, coordinate, own] = parameters else { return Err(misfit()) };
        let start = routine.components(coordinate);
        let [width, height, pitch, left, top] = [width, height, pitch, start[0], start[1]].map(|id| routine.offset(id));
        let columns = routine.with(Op::ShiftRightArithmetic, width, self.bytes.ilog2());
        let [byte, element] = [8, 8 * self.bytes].map(|bits| routine.module.int_type(bits));
        let spread = self.spread(routine.size);
        let slots = spread.slots(routine.size);
        let lane = routine.lane();
        routine.iterate(self.count * slots, |routine, index| {
            let (block, slot) = routine.split(index, slots);
            let (mut row, mut column) = spread.place(routine, slot, lane);
            if self.access == Access::Transpose {
                std::mem::swap(&mut row, &mut column);
            }
            let in_block = [routine.is_below(row, self.height), routine.is_below(column, self.width)];
            let column = routine.join(block, self.width, column);
            let x = routine.offset_from(Some(left), column);
            let y = routine.offset_from(Some(top), row);
            let in_memory = [routine.is_within(x, columns), routine.is_within(y, height)];
            let is_inside = in_block.into_iter().chain(in_memory).fold(None, |all, next| routine.both(all, next));
            let index = routine.offset_from(None, index);
            let own = routine.advance(own, element, index);
            if self.access != Access::Store {
                let zero = routine.module.constant(element, 0);
                routine.push(Op::Store, [own, zero]);
            }
            routine.when(is_inside, |routine| {
                let skipped = routine.binary(Op::IMul, y, pitch);
                let line = routine.advance(base, byte, skipped);
                let shared = routine.advance(line, element, x);
                let [target, source] = if self.access == Access::Store { [shared, own] } else { [own, shared] };
                let value = routine.emit(Op::Load, element, source);
                routine.push(Op::Store, [target, value]);
            });
        });
        Ok(())
    }
}

fn misfit() -> Error {
    Error::malformed("the operands of a 2D block access are not those of SPV_INTEL_2d_block_io").with_help(
        "give it two pointers, integer sizes, a coordinate of two integers, and elements of 1, 2, 4 or 8 bytes",
    )
}
