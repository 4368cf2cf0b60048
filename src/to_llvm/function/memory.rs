//! Variables of functions, loads, stores and copies.

use super::FunctionContext;
use crate::calls::intrinsics::{Bulk, Intrinsic};
use crate::calls::metadata;
use crate::error::{Error, Result};
use crate::llvm::{self, Access, Align, Attribute, AttributeKind, Handle, InstructionId, Type, TypeId, Value};
use crate::notes::Keep;
use crate::spirv::{Id, Inst, MemoryAccess, Op, Parameterized, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::input::instructions::result_of;
use crate::to_llvm::refusals::{no_form, wrong_operands};

type MemoryOperands<'m> = Option<Parameterized<'m, MemoryAccess>>;

/// The memory operands that LLVM has a form for.
const TRANSLATED: u32 = MemoryAccess::Volatile.0 | MemoryAccess::Aligned.0 | MemoryAccess::Nontemporal.0;
const ALIASING: u32 = MemoryAccess::AliasScopeINTELMask.0 | MemoryAccess::NoAliasINTELMask.0;

impl FunctionContext<'_, '_> {
    /// How the memory behind `pointer` is accessed.
    #[inline]
    fn access(&mut self, pointer: Id, operands: MemoryOperands<'_>) -> Result<Access> {
        let volatile = self.input.volatile.contains(&pointer);
        let Some(Parameterized { value: mask, parameters }) = operands else {
            return Ok(Access { volatile, ..Access::PLAIN });
        };
        if mask.0 & !(TRANSLATED | ALIASING) != 0 {
            return Err(no_form("the memory operands of Vulkan's memory model, or unknown ones"));
        }
        if mask.0 & ALIASING != 0 {
            self.writer.notes.dropped("the aliasing hints of an access", Keep::Nothing);
        }
        let bytes = parameters.first().filter(|_| mask.0 & MemoryAccess::Aligned.0 != 0);
        let align = bytes.and_then(|&bytes| Align::from_bytes(bytes.into())).unwrap_or_default();
        Ok(Access { align, volatile: volatile || mask.0 & MemoryAccess::Volatile.0 != 0, ..Access::PLAIN })
    }

    pub(super) fn local_variable(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let (content, initializer) = self.input.variable_parts(inst)?;
        let count = self.writer.ir.int32(1);
        let pointer = self.allocate(inst.op(), self.writer.ty(content)?, count, ty)?;
        self.scope.has_blank_variable |= initializer.is_none();
        if let Some(initializer) = initializer {
            let value = self.value(initializer)?;
            // The alignment that a decoration gives the variable may be below that of its type.
            let access = Access {
                align: Align::from_bytes(1).filter(|_| self.input.decorations.any(result_of(inst))).unwrap_or_default(),
                ..Access::PLAIN
            };
            self.emit_as(llvm::Op::Store { pointer, value, access }, TypeId::VOID);
        }
        Ok(pointer)
    }

    pub(super) fn variable_length_array(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let (element, length) = match view::UntypedVariableLengthArray::matching(inst) {
            Some(array) => (Some(array.element), array.length),
            None => {
                let array = view::VariableLengthArray::of(inst);
                (self.input.pointee(array.result_type), array.length)
            }
        };
        let element = element.ok_or_else(|| {
            Error::unsupported("a variable-length array has an untyped pointer, so the size of its elements is unknown")
                .with_help("use a typed pointer there, or OpUntypedVariableLengthArrayINTEL")
        })?;
        let count = self.value(length)?;
        self.allocate(inst.op(), self.writer.ty(element)?, count, ty)
    }

    fn allocate(&mut self, op: Op, allocated: TypeId, count: Value, ty: TypeId) -> Result<Value> {
        match self.writer.ir[ty] {
            Type::Pointer(_) => Ok(self.emit_as(llvm::Op::Alloca { allocated, count, align: Align::NONE }, ty)),
            _ => Err(wrong_operands(op)),
        }
    }

    /// A variable of the translation's own.
    pub(super) fn temporary(&mut self, allocated: TypeId) -> Result<Value> {
        let count = self.writer.ir.int32(1);
        let pointer = self.writer.private_pointer();
        self.in_prologue(|this| this.allocate(Op::Variable, allocated, count, pointer))
    }

    /// The address of a copy of `value`.
    pub(super) fn spill(&mut self, value: Value) -> Result<Value> {
        let pointer = self.temporary(self.writer.ir.type_of(value))?;
        self.emit_as(llvm::Op::Store { pointer, value, access: Access::PLAIN }, TypeId::VOID);
        Ok(pointer)
    }

    /// The content of a [`Self::temporary`].
    pub(super) fn reload(&mut self, pointer: Value, ty: TypeId) -> Value {
        self.emit_as(llvm::Op::Load { pointer, access: Access::PLAIN }, ty)
    }

    #[inline]
    pub(super) fn load(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let view::Load { pointer, access: operands, .. } = view::Load::of(inst);
        let access = self.access(pointer, operands)?;
        let pointer = self.value(pointer)?;
        let value = self.emit_as(llvm::Op::Load { pointer, access }, ty);
        self.mark_nontemporal(operands);
        Ok(value)
    }

    #[inline]
    pub(super) fn store(&mut self, inst: Inst<'_>) -> Result<()> {
        let view::Store { pointer, object, access: operands } = view::Store::of(inst);
        let access = self.access(pointer, operands)?;
        let [pointer, value] = self.values([pointer, object])?;
        self.emit_as(llvm::Op::Store { pointer, value, access }, TypeId::VOID);
        self.mark_nontemporal(operands);
        Ok(())
    }

    #[inline]
    fn mark_nontemporal(&mut self, access: MemoryOperands<'_>) {
        if access.is_some_and(|mask| mask.value.0 & MemoryAccess::Nontemporal.0 != 0) {
            let one = self.writer.ir.integer_metadata(1);
            let attachment = self.writer.ir.attachment(metadata::NONTEMPORAL, &[one]);
            self.writer.ir.attach(InstructionId::new(self.writer.ir.instructions.len() - 1), attachment);
        }
    }

    /// A number of bytes. LLVM's code generator does not extend one of under 32 bits for the `memcpy` of a C library.
    fn length(&mut self, id: Id) -> Result<Value> {
        let length = self.value(id)?;
        let is_narrow = matches!(self.writer.ir[self.writer.ir.type_of(length)], Type::Int(..32));
        Ok(if is_narrow { self.cast(llvm::CastOp::ZExt, length, self.input.size_type) } else { length })
    }

    pub(super) fn copy_memory(&mut self, inst: Inst<'_>) -> Result<()> {
        let copy = view::CopyMemory::of(inst);
        let [target, source] = self.values([copy.target, copy.source])?;
        let (size, access) = match view::CopyMemorySized::matching(inst) {
            Some(sized) => (self.length(sized.size)?, sized.access),
            None => {
                let pointee = self.input.pointee_of(copy.target).or(self.input.pointee_of(copy.source));
                let size = self.writer.size_of(self.writer.ty(pointee.ok_or_else(|| wrong_operands(inst.op()))?)?)?;
                (self.writer.ir.scalar(self.input.size_type, size), copy.access)
            }
        };
        // One set of memory operands is for both pointers. Of two, the first is for the target.
        let writing = self.access(copy.target, access)?;
        let reading = self.access(copy.source, access.and_then(Parameterized::second).or(access))?;
        let volatile = self.writer.ir.scalar(TypeId::I1, (writing.volatile || reading.volatile).into());
        let sets = [writing, reading].map(|access| {
            self.writer.ir.attribute_set(&mut Vec::from_iter(
                access.align.bytes().map(|bytes| Attribute::Int(AttributeKind::Align, bytes)),
            ))
        });
        let overloads @ [target_type, source_type, size_type] =
            [target, source, size].map(|value| self.writer.ir.type_of(value));
        if !self.writer.ir.is_pointer(target_type)
            || !self.writer.ir.is_pointer(source_type)
            || !matches!(self.writer.ir[size_type], Type::Int(_))
        {
            return Err(wrong_operands(inst.op()));
        }
        let call = self.call_intrinsic(
            Intrinsic::Bulk(Bulk::Copy),
            &overloads,
            &[target, source, size, volatile],
            TypeId::VOID,
        )?;
        self.set_argument_attributes(call, &sets);
        self.mark_nontemporal(access);
        Ok(())
    }

    /// LLVM has lifetimes of whole variables only. Any other is a hint that it does without.
    pub(super) fn lifetime(&mut self, inst: Inst<'_>) -> Result<()> {
        const PARTIAL_LIFETIME: &str = "the lifetime of what is not a whole variable";
        let marker = view::Lifetime::of(inst);
        let pointer = self.value(marker.pointer)?;
        let Some(&llvm::Op::Alloca { allocated, .. }) = self.writer.ir.op_of(pointer) else {
            self.writer.notes.dropped(PARTIAL_LIFETIME, Keep::Nothing);
            return Ok(());
        };
        // A size of 0 stands for that of the pointee. Producers point to bytes where they mean `void`.
        let stated = Some(u64::from(marker.size)).filter(|&bytes| bytes != 0);
        let pointee = self.input.pointee_of(marker.pointer).map(|pointee| self.writer.ty(pointee)).transpose()?;
        let covered = match (stated, pointee) {
            (None, Some(pointee)) if ![TypeId::VOID, TypeId::I8].contains(&pointee) => {
                self.writer.size_of(pointee).ok()
            }
            _ => stated,
        };
        if covered.is_some_and(|bytes| self.writer.size_of(allocated).is_ok_and(|whole| bytes < whole)) {
            self.writer.notes.dropped(PARTIAL_LIFETIME, Keep::Nothing);
            return Ok(());
        }
        let size = self.writer.ir.scalar(TypeId::I64, stated.unwrap_or(u64::MAX));
        self.call_intrinsic(
            Intrinsic::Lifetime(inst.op()),
            &[self.writer.ir.type_of(pointer)],
            &[size, pointer],
            TypeId::VOID,
        )
        .map(drop)
    }
}
