//! The 2D block loads and stores of SPV_INTEL_2d_block_io. Each work item accesses its own elements.

use super::routine::{Index, Routine, UNROLLED_STEPS};
use super::spread::Spread;
use super::types::{too_large, unfixed};
use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{Id, Inst, MemoryAccess, Module, Op, Type};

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
            return Err(unfixed("a 2D block whose size is not a fixed constant"));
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
            return Err(too_large());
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
        let spread = self.spread(routine.size);
        let lane = routine.lane();
        let region = Region { block: self, spread, lane, base, columns, height, pitch, left, top };
        let is_padded = spread.elements() != self.width * self.height || spread.is_padded(routine.size);
        if is_padded || region.words(routine) > UNROLLED_STEPS {
            region.checked(routine, own);
            return Ok(());
        }
        // Most blocks lie inside the memory. Without a test for each element, and with constant indices,
        // they are several times as fast.
        let is_inside = region.is_inside(routine);
        let is_across = is_inside.map(|is_inside| routine.unary(Op::LogicalNot, is_inside));
        // The two ways meet in `words`, which the runtime keeps as scalars whatever type `own` has.
        let word = routine.module.int_type(8 * region.word_bytes());
        let count = region.words(routine);
        let [words, indexed] = [(); 2].map(|()| routine.array(word, count).variable);
        if self.access == Access::Store {
            routine.when(is_inside, |routine| region.unchecked(routine, own));
            routine.when(is_across, |routine| {
                region.copy_words(routine, indexed, own);
                region.checked(routine, indexed);
            });
        } else {
            routine.when(is_inside, |routine| region.unchecked(routine, words));
            routine.when(is_across, |routine| {
                region.checked(routine, indexed);
                region.copy_words(routine, words, indexed);
            });
            region.copy_words(routine, own, words);
        }
        Ok(())
    }
}

/// The blocks in their memory. Its numbers are as wide as an address.
struct Region {
    block: Block,
    spread: Spread,
    lane: Index,
    base: Id,
    /// The size of the memory in elements, and the bytes from one row to the next.
    columns: Id,
    height: Id,
    pitch: Id,
    left: Id,
    top: Id,
}

impl Region {
    /// A work item's elements move in words of this size.
    fn word_bytes(&self) -> u32 {
        (self.spread.run * self.block.bytes).min(WORD_BYTES).max(self.block.bytes)
    }

    fn elements(&self, routine: &Routine<'_>) -> u32 {
        self.block.count * self.spread.slots(routine.size)
    }

    fn words(&self, routine: &Routine<'_>) -> u32 {
        self.elements(routine) * self.block.bytes / self.word_bytes()
    }

    /// The column and the row in memory of this work item's element `index`, and whether it is no padding.
    fn locate(&self, routine: &mut Routine<'_>, index: Index) -> ([Id; 2], Option<Id>) {
        let (block, slot) = routine.split(index, self.spread.slots(routine.size));
        let (mut row, mut column) = self.spread.place(routine, slot, self.lane);
        if self.block.access == Access::Transpose {
            std::mem::swap(&mut row, &mut column);
        }
        let within = [routine.is_below(row, self.block.height), routine.is_below(column, self.block.width)];
        let column = routine.join(block, self.block.width, column);
        let place = [routine.offset_from(Some(self.left), column), routine.offset_from(Some(self.top), row)];
        (place, routine.both(within[0], within[1]))
    }

    fn contains(&self, routine: &mut Routine<'_>, [x, y]: [Id; 2]) -> Option<Id> {
        let within = [routine.is_within(x, self.columns), routine.is_within(y, self.height)];
        routine.both(within[0], within[1])
    }

    fn is_inside(&self, routine: &mut Routine<'_>) -> Option<Id> {
        let right = routine.with(Op::IAdd, self.left, self.block.count * self.block.width - 1);
        let bottom = routine.with(Op::IAdd, self.top, self.block.height - 1);
        let corners = [[self.left, self.top], [right, bottom]].map(|corner| self.contains(routine, corner));
        routine.both(corners[0], corners[1])
    }

    fn address(&self, routine: &mut Routine<'_>, [x, y]: [Id; 2]) -> Id {
        let [byte, element] = [8, 8 * self.block.bytes].map(|bits| routine.module.int_type(bits));
        let skipped = routine.binary(Op::IMul, y, self.pitch);
        let line = routine.advance(self.base, byte, skipped);
        routine.advance(line, element, x)
    }

    /// The address of the integer number `index` of so many `bytes`.
    fn nth(routine: &mut Routine<'_>, pointer: Id, bytes: u32, index: impl Into<Index>) -> Id {
        let ty = routine.module.int_type(8 * bytes);
        let index = routine.offset_from(None, index.into());
        routine.advance(pointer, ty, index)
    }

    /// Only the alignment of an element is promised.
    fn load(&self, routine: &mut Routine<'_>, pointer: Id, bytes: u32, index: impl Into<Index>) -> Id {
        let pointer = Self::nth(routine, pointer, bytes, index);
        let ty = routine.module.int_type(8 * bytes);
        routine.emit(Op::Load, ty, (pointer, MemoryAccess::Aligned, self.block.bytes))
    }

    fn store(&self, routine: &mut Routine<'_>, pointer: Id, index: impl Into<Index>, value: Id) {
        let bytes = routine.module.component_width(routine.module.type_of(value)) / 8;
        let pointer = Self::nth(routine, pointer, bytes, index);
        routine.push(Op::Store, (pointer, value, MemoryAccess::Aligned, self.block.bytes));
    }

    fn copy_words(&self, routine: &mut Routine<'_>, target: Id, source: Id) {
        for index in 0..self.words(routine) {
            let word = self.load(routine, source, self.word_bytes(), index);
            self.store(routine, target, index, word);
        }
    }

    /// Element by element. What lies outside reads as zero, and is not written.
    fn checked(&self, routine: &mut Routine<'_>, own: Id) {
        let Block { access, bytes, .. } = self.block;
        routine.iterate(self.elements(routine), |routine, index| {
            let (place, is_element) = self.locate(routine, index);
            let is_inside = self.contains(routine, place);
            let is_accessed = routine.both(is_element, is_inside);
            if access != Access::Store {
                let element = routine.module.int_type(8 * bytes);
                let zero = routine.module.constant(element, 0);
                self.store(routine, own, index, zero);
            }
            routine.when(is_accessed, |routine| {
                let ends = [(own, index), (self.address(routine, place), 0.into())];
                let [target, source] = if access == Access::Store { [ends[1], ends[0]] } else { ends };
                let value = self.load(routine, source.0, bytes, source.1);
                self.store(routine, target.0, target.1, value);
            });
        });
    }

    /// Word by word, for blocks without padding that lie inside the memory.
    fn unchecked(&self, routine: &mut Routine<'_>, own: Id) {
        let Block { access, bytes, .. } = self.block;
        let word_bytes = self.word_bytes();
        // The elements of a word are neighbours in memory, unless they come from several rows.
        let piece = if matches!(access, Access::Load | Access::Store) { word_bytes } else { bytes };
        for index in 0..self.words(routine) {
            let mut fields = Vec::new();
            for start in (0..word_bytes).step_by(piece as usize) {
                let (place, _) = self.locate(routine, ((index * word_bytes + start) / bytes).into());
                let shared = self.address(routine, place);
                if access == Access::Store {
                    let word = self.load(routine, own, word_bytes, index);
                    self.store(routine, shared, 0, word);
                } else {
                    let field = self.load(routine, shared, piece, 0);
                    let field = routine.resize(Op::UConvert, field, 8 * word_bytes);
                    fields.push(routine.with(Op::ShiftLeftLogical, field, 8 * start));
                }
            }
            if let [first, ref rest @ ..] = *fields {
                let word = routine.reduce(Op::BitwiseOr, first, rest);
                self.store(routine, own, index, word);
            }
        }
    }
}

fn misfit() -> Error {
    Error::malformed("the operands of a 2D block access are not those of SPV_INTEL_2d_block_io").with_help(
        "give it two pointers, integer sizes, a coordinate of two integers, and elements of 1, 2, 4 or 8 bytes",
    )
}
