//! Stack variables, loads, stores and the computing of addresses.

use super::pointees::Wish;
use super::{Shape, Translator, Ty, Val};
use crate::error::{Error, Result};
use crate::llvm::{self, Access, Align, BinaryOp, CastOp, Flags, InstructionId, Ordering, Type, TypeId, Value};
use crate::spirv::{Decoration, MemoryAccess, Op, StorageClass};

/// The memory operands of an access: the mask, and the alignment if there is one.
pub(super) struct MemoryOperands {
    words: [u32; 2],
}

impl MemoryOperands {
    pub(super) fn new(align: Option<u64>, volatile: bool) -> Self {
        let aligned = if align.is_some() { MemoryAccess::Aligned.0 } else { 0 };
        let volatile = if volatile { MemoryAccess::Volatile.0 } else { 0 };
        MemoryOperands { words: [aligned | volatile, align.map_or(0, alignment_word)] }
    }

    pub(super) fn words(&self) -> &[u32] {
        &self.words[..usize::from(self.words[0] != 0) + usize::from(self.words[1] != 0)]
    }
}

/// An alignment as a literal. The largest of LLVM's does not fit, and implies the next one down.
pub(super) fn alignment_word(bytes: u64) -> u32 {
    bytes.min(1 << 31) as u32
}

impl Translator<'_> {
    pub(super) fn alloca(&mut self, id: InstructionId, allocated: TypeId, count: Value, align: Align) -> Result<Val> {
        let ir = self.ir;
        let address_space = ir.address_space(ir[id].ty).unwrap_or(0);
        if !matches!(self.storage_class(address_space)?, StorageClass::Function | StorageClass::Generic) {
            return Err(Error::unsupported("SPIR-V has stack variables in private memory only")
                .with_help("for local memory, use a global variable in address space 3"));
        }
        self.check_access(allocated)?;
        let element = match (ir[allocated], self.wishes.of(id.into())) {
            (Type::Pointer(_), Wish::Pointee(held)) if self.can_stand_for(held, allocated) => held,
            _ => self.ty(allocated)?,
        };
        let variable = match ir.as_unsigned(count) {
            Some(0 | 1) => self.stack_variable(element),
            Some(count) => {
                let array = self.array_type(element, count);
                self.stack_variable(array)
            }
            None => {
                let count = self.operand(count)?;
                if self.out.global(count.id).is_some_and(|inst| inst.op() == Op::SpecConstant) {
                    let array = self.make(Shape::Array(element, count.id));
                    self.stack_variable(array)
                } else {
                    let ty = self.pointer_type(StorageClass::Function, element);
                    self.emit(Op::VariableLengthArrayINTEL, ty, &[count.id])
                }
            }
        };
        if let Some(bytes) = align.bytes().filter(|_| !self.is_declared(ir[id].attachments, Decoration::Alignment)) {
            self.out.decorate(variable.id, Decoration::Alignment, &[alignment_word(bytes)]);
        }
        self.cast_address_space(variable, address_space)
    }

    /// A vector on its own is loaded and stored as the IR lays it out, whatever type it has become.
    #[inline]
    fn check_access(&mut self, ty: TypeId) -> Result<()> {
        if matches!(self.ir[ty], Type::Struct { .. } | Type::Array { .. }) { self.check_layout(ty) } else { Ok(()) }
    }

    pub(super) fn stack_variable(&mut self, content: Ty) -> Val {
        let ty = self.pointer_type(StorageClass::Function, content);
        let type_id = self.type_id(ty);
        Val { id: self.out.emit(&mut self.body.variables, Op::Variable, type_id, &[StorageClass::Function.0]), ty }
    }

    /// Whether a value of the LLVM pointer type `pointer` may have the type `ty`.
    pub(super) fn can_stand_for(&self, ty: Ty, pointer: TypeId) -> bool {
        match (self.shape(ty), self.ir[pointer]) {
            (Shape::Pointer(class, _), Type::Pointer(space)) => self.storage_class(space).is_ok_and(|own| own == class),
            (Shape::Handle(..), Type::Pointer(_)) => true,
            _ => false,
        }
    }

    #[inline]
    pub(super) fn load(&mut self, id: InstructionId, pointer: Value, access: Access) -> Result<Val> {
        let (pointer, loaded) = (self.accessed(pointer, 0)?, self.ir[id].ty);
        if pointer.ty == Ty::BUILT_IN_ADDRESS {
            return self.ty(loaded).and_then(|ty| self.load_built_in(pointer, ty));
        }
        let ty = match (self.ir[loaded], self.pointer_parts(pointer)?.1) {
            (Type::Pointer(_), held) => match self.wishes.of(id.into()) {
                Wish::Handle(handle) => handle,
                _ if self.can_stand_for(held, loaded) => held,
                wish => self.wished_type(wish, loaded)?,
            },
            _ => self.check_access(loaded).and_then(|()| self.ty(loaded))?,
        };
        if access.ordering != Ordering::NotAtomic {
            return self.atomic_load(pointer, ty, access);
        }
        self.load_from(pointer, ty, access)
    }

    #[inline]
    pub(super) fn load_from(&mut self, pointer: Val, ty: Ty, access: Access) -> Result<Val> {
        if let Some(integer) = self.packed_type(ty) {
            return self.load_from(pointer, integer, access).and_then(|bits| self.bitcast(bits, ty));
        }
        if let Shape::Lanes(element, _) = self.shape(ty) {
            let lanes = self.lane_addresses(pointer, ty, access)?.into_iter();
            let lanes =
                lanes.map(|(lane, access)| self.load_from(lane, element, access)).collect::<Result<Vec<_>>>()?;
            return Ok(self.vector(ty, &lanes));
        }
        let (pointer, operands) = (self.point_at(pointer, ty)?, self.memory_operands(access));
        let words = [pointer.id, operands.words[0], operands.words[1]];
        Ok(self.emit(Op::Load, ty, &words[..1 + operands.words().len()]))
    }

    #[inline]
    pub(super) fn store(&mut self, pointer: Value, value: Value, access: Access) -> Result<()> {
        let (pointer, stored) = (self.accessed(pointer, 1)?, self.ir.type_of(value));
        if pointer.ty == Ty::BUILT_IN_ADDRESS {
            return Err(Error::malformed("a built-in variable cannot be written"));
        }
        let value = match (self.ir[stored], self.pointer_parts(pointer)?.1) {
            (Type::Pointer(_), held) => {
                let own = self.common_type(value, stored)?;
                let is_handle = matches!(self.shape(own), Shape::Handle(..));
                let fits = matches!(self.shape(held), Shape::Pointer(..)) && self.can_stand_for(held, stored);
                self.operand_as(value, if fits && !is_handle { held } else { own })?
            }
            _ => self.check_access(stored).and_then(|()| self.operand(value))?,
        };
        if access.ordering != Ordering::NotAtomic {
            return self.atomic_store(pointer, value, access);
        }
        self.store_to(pointer, value, access)
    }

    #[inline]
    pub(super) fn store_to(&mut self, pointer: Val, value: Val, access: Access) -> Result<()> {
        if let Some(integer) = self.packed_type(value.ty) {
            return self.bitcast(value, integer).and_then(|bits| self.store_to(pointer, bits, access));
        }
        if matches!(self.shape(value.ty), Shape::Lanes(..)) {
            for (index, (address, access)) in (0..).zip(self.lane_addresses(pointer, value.ty, access)?) {
                let lane = self.lane(value, index);
                self.store_to(address, lane, access)?;
            }
            return Ok(());
        }
        self.check_writable(pointer)?;
        let (pointer, operands) = (self.point_at(pointer, value.ty)?, self.memory_operands(access));
        self.code.push_parts(Op::Store, &[pointer.id, value.id], operands.words());
        Ok(())
    }

    #[inline]
    pub(super) fn check_writable(&self, pointer: Val) -> Result<()> {
        if matches!(self.pointer_parts(pointer)?.0, StorageClass::UniformConstant | StorageClass::Input) {
            return Err(Error::unsupported("this writes to constant memory").with_help("use the global address space"));
        }
        Ok(())
    }

    /// The pointer that is operand `position` of a load or store.
    #[inline]
    fn accessed(&mut self, pointer: Value, position: usize) -> Result<Val> {
        let pointer = self.address(pointer)?;
        if self.body.attachments.is_empty() { Ok(pointer) } else { self.with_cache_controls(pointer, position) }
    }

    #[inline]
    fn memory_operands(&self, access: Access) -> MemoryOperands {
        let mut operands = MemoryOperands::new(access.align.bytes(), access.volatile);
        if !self.body.attachments.is_empty() && self.ir.attached(self.body.attachments, "nontemporal").next().is_some()
        {
            operands.words[0] |= MemoryAccess::Nontemporal.0;
        }
        operands
    }

    /// The integer that a vector is in memory, if its lanes do not each start at a byte that they fill.
    #[inline]
    fn packed_type(&mut self, vector: Ty) -> Option<Ty> {
        let Shape::Lanes(element, count) = self.shape(vector) else { return None };
        let bits = self.width(element);
        (bits < 8 || !bits.is_power_of_two()).then(|| self.int_type(bits.saturating_mul(count)))
    }

    /// The address of each lane of a vector in memory, and how it is accessed. The padding must not be touched.
    #[cold]
    fn lane_addresses(&mut self, pointer: Val, vector: Ty, access: Access) -> Result<Vec<(Val, Access)>> {
        let (element, count) = self.lanes(vector);
        let bits = self.width(element);
        let first = self.point_at(pointer, element)?;
        let access =
            Access { align: access.align.min(Align::from_bytes((bits / 8).into()).unwrap_or_default()), ..access };
        let address = |index| {
            let index = self.word(index);
            (self.emit(Op::InBoundsPtrAccessChain, first.ty, &[first.id, index.id]), access)
        };
        Ok((0..count).map(address).collect())
    }

    /// `getelementptr`.
    #[inline]
    pub(super) fn element_pointer(
        &mut self,
        flags: Flags,
        source: TypeId,
        pointer: Value,
        indices: &[Value],
        ty: TypeId,
    ) -> Result<Val> {
        let op = if flags.contains(Flags::IN_BOUNDS) { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        let base = self.address(pointer)?;
        if base.ty == Ty::BUILT_IN_ADDRESS {
            return self.offset_built_in(base, source, indices);
        }
        if self.ir.lanes(ty).is_some() || self.is_irregular(source) {
            return self.element_pointer_in_bytes(op, source, base, indices, ty);
        }
        let Some((&first, rest)) = indices.split_first() else { return Ok(base) };
        let source_type = self.ty(source)?;
        let base = self.point_at(base, source_type)?;
        let mut operands = self.take_scratch();
        operands.extend([base.id, self.index(first)?.id]);
        let mut reached = source;
        for &index in rest {
            if self.ir.lanes(reached) != Some(1) {
                operands.push(self.index(index)?.id);
            }
            reached = self.indexed_type(reached, index)?;
        }
        let result = if reached == source {
            base.ty
        } else {
            let (class, pointee) = (self.pointer_parts(base)?.0, self.ty(reached)?);
            self.pointer_type(class, pointee)
        };
        Ok(self.emit_scratch(op, result, operands))
    }

    /// An index of an access chain, which is signed.
    #[inline]
    fn index(&mut self, index: Value) -> Result<Val> {
        let index = self.operand(index)?;
        if matches!(self.shape(index.ty), Shape::Int(32 | 64)) {
            return Ok(index);
        }
        let size = self.size_type();
        Ok(self.convert(CastOp::SExt, index, size))
    }

    /// The member of a struct that an index names. In a vector of addresses it is the same in every lane.
    fn member_index(&self, index: Value) -> u64 {
        let first = match self.ir.constant(index) {
            Some(&llvm::ConstantKind::Aggregate(lanes)) => self.ir[lanes].first().copied(),
            _ => Some(index),
        };
        first.and_then(|first| self.ir.as_unsigned(first)).unwrap_or(0)
    }

    fn indexed_type(&self, ty: TypeId, index: Value) -> Result<TypeId> {
        match self.ir[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
            _ => self.ir.member_type(ty, self.member_index(index)),
        }
        .ok_or_else(|| Error::malformed("an index of `getelementptr` names no member"))
    }

    /// The bytes that `indices` add to an address: a constant, and each variable index with its stride.
    pub(super) fn byte_offset(&self, source: TypeId, indices: &[Value]) -> Result<(u64, Vec<(Value, u64)>)> {
        let (mut constant, mut variable, mut reached) = (0u64, Vec::new(), source);
        for (position, &index) in indices.iter().enumerate() {
            let outer = reached;
            if position > 0 {
                reached = self.indexed_type(outer, index)?;
            }
            let stride = self.layout.size(reached).unwrap_or(0);
            let offsets = if position > 0 { self.layout.field_offsets(self.ir, outer) } else { &[] };
            match (offsets.get(self.member_index(index) as usize), self.ir.as_signed(index)) {
                (Some(&offset), _) => constant = constant.wrapping_add(offset),
                (None, Some(index)) => constant = constant.wrapping_add(stride.wrapping_mul(index as u64)),
                (None, None) => variable.push((index, stride)),
            }
        }
        Ok((constant, variable))
    }

    /// The sum of what [`Self::byte_offset`] gives, as the type `ty`.
    pub(super) fn sum_offset(&mut self, ty: Ty, constant: u64, variable: &[(Value, u64)]) -> Result<Val> {
        let mut sum = self.int(ty, constant);
        for &(index, stride) in variable {
            let index = self.operand(index)?;
            let index = self.splat(index, ty);
            let index = self.convert(CastOp::SExt, index, ty);
            let bytes = self.binary_by(BinaryOp::Mul, index, stride);
            sum = self.binary(BinaryOp::Add, sum, bytes);
        }
        Ok(sum)
    }

    #[cold]
    fn element_pointer_in_bytes(
        &mut self,
        op: Op,
        source: TypeId,
        base: Val,
        indices: &[Value],
        ty: TypeId,
    ) -> Result<Val> {
        let (constant, variable) = self.byte_offset(source, indices)?;
        let (result, byte) = (self.ty(ty)?, self.int_type(8));
        let offsets = self.with_width(result, self.target.pointer_bits);
        let offset = self.sum_offset(offsets, constant, &variable)?;
        let mut lanes = Vec::new();
        for index in 0..self.lanes(result).1 {
            let (base, offset) = (self.lane(base, index), self.lane(offset, index));
            let base = self.point_at(base, byte)?;
            let address = self.emit(op, base.ty, &[base.id, offset.id]);
            lanes.push(if self.lanes(result).1 == 1 { address } else { self.coerce(address, self.lanes(result).0)? });
        }
        Ok(self.vector(result, &lanes))
    }
}
