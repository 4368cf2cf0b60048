//! Variables of functions, access chains, loads, stores and copies.

use super::call::Argument;
use super::{Translator, decorations, wrong_operands};
use crate::calls::intrinsics::{Bulk, Intrinsic};
use crate::calls::metadata;
use crate::error::{Error, Result};
use crate::llvm::{self, Access, Align, Attribute, AttributeKind, Flags, Handle, InstructionId, Type, TypeId, Value};
use crate::spirv::grammar::Kind;
use crate::spirv::{self, Id, Inst, MemoryAccess, Op};

/// What tells the eight access chain instructions apart.
#[derive(Clone, Copy)]
pub(super) struct ChainForm {
    /// The first operand is the type that the indices walk.
    pub(super) is_untyped: bool,
    /// The first index steps over whole objects.
    pub(super) has_element: bool,
    is_in_bounds: bool,
}

#[inline]
pub(super) fn chain_form(op: Op) -> Option<ChainForm> {
    let (is_untyped, has_element, is_in_bounds) = match op {
        Op::AccessChain => (false, false, false),
        Op::InBoundsAccessChain => (false, false, true),
        Op::PtrAccessChain => (false, true, false),
        Op::InBoundsPtrAccessChain => (false, true, true),
        Op::UntypedAccessChainKHR => (true, false, false),
        Op::UntypedInBoundsAccessChainKHR => (true, false, true),
        Op::UntypedPtrAccessChainKHR => (true, true, false),
        Op::UntypedInBoundsPtrAccessChainKHR => (true, true, true),
        _ => return None,
    };
    Some(ChainForm { is_untyped, has_element, is_in_bounds })
}

/// The memory operands at the front of `words`, and the words after them.
#[inline]
fn memory_operands(words: &[u32]) -> (Access, &[u32]) {
    let Some((&mask, rest)) = words.split_first() else { return (Access::PLAIN, words) };
    let bytes = rest.first().filter(|_| mask & MemoryAccess::Aligned.0 != 0);
    let align = bytes.and_then(|&bytes| Align::from_bytes(bytes.into())).unwrap_or_default();
    let parameters = match mask {
        // Nearly every access has this mask, which is worth sparing the grammar.
        _ if mask == MemoryAccess::Aligned.0 => 1,
        _ => Kind::MemoryAccess
            .values_in(mask)
            .filter_map(|bit| MemoryAccess(bit).info())
            .map(|info| info.parameters.len())
            .sum(),
    };
    (
        Access { align, volatile: mask & MemoryAccess::Volatile.0 != 0, ..Access::PLAIN },
        rest.get(parameters..).unwrap_or_default(),
    )
}

impl Translator<'_> {
    pub(super) fn local_variable(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let (content, initializer) = self.variable_parts(inst)?;
        let count = self.int32(1);
        let pointer = self.allocate(inst.op(), self.ty(content)?, count, ty)?;
        if let Some(initializer) = initializer {
            let value = self.value(initializer)?;
            // The alignment that a decoration gives the variable may be below that of its type.
            let access = Access {
                align: Align::from_bytes(1).filter(|_| self.decorations.any(inst.result())).unwrap_or_default(),
                ..Access::PLAIN
            };
            self.emit_as(llvm::Op::Store { pointer, value, access }, TypeId::VOID);
        }
        Ok(pointer)
    }

    pub(super) fn variable_length_array(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let (element, length) = match *inst.arguments() {
            [element, length] => (Some(element), length),
            _ => (self.pointee(inst.result_type()), inst.argument(0)),
        };
        let element = element.ok_or_else(|| {
            Error::unsupported("a variable-length array has an untyped pointer, so the size of its elements is unknown")
                .with_help("use a typed pointer there, or OpUntypedVariableLengthArrayINTEL")
        })?;
        let count = self.value(length)?;
        self.allocate(inst.op(), self.ty(element)?, count, ty)
    }

    fn allocate(&mut self, op: Op, allocated: TypeId, count: Value, ty: TypeId) -> Result<Value> {
        match self.ir[ty] {
            Type::Pointer(_) => Ok(self.emit_as(llvm::Op::Alloca { allocated, count, align: Align::NONE }, ty)),
            _ => Err(wrong_operands(op)),
        }
    }

    /// A variable of the translation's own.
    pub(super) fn temporary(&mut self, allocated: TypeId) -> Result<Value> {
        let count = self.int32(1);
        let pointer = self.private_pointer();
        self.in_prologue(|this| this.allocate(Op::Variable, allocated, count, pointer))
    }

    /// The address of a copy of `value`.
    pub(super) fn spill(&mut self, value: Value) -> Result<Value> {
        let pointer = self.temporary(self.ir.type_of(value))?;
        self.emit_as(llvm::Op::Store { pointer, value, access: Access::PLAIN }, TypeId::VOID);
        Ok(pointer)
    }

    /// The content of a [`Self::temporary`].
    pub(super) fn reload(&mut self, pointer: Value, ty: TypeId) -> Value {
        self.emit_as(llvm::Op::Load { pointer, access: Access::PLAIN }, ty)
    }

    #[inline]
    pub(super) fn load(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let pointer = self.value(inst.argument(0))?;
        let (access, _) = memory_operands(inst.operands_from(3));
        let value = self.emit_as(llvm::Op::Load { pointer, access }, ty);
        self.mark_nontemporal(inst.operand(3));
        Ok(value)
    }

    #[inline]
    pub(super) fn store(&mut self, inst: Inst<'_>) -> Result<()> {
        let [pointer, value] = self.values(inst)?;
        let (access, _) = memory_operands(inst.operands_from(2));
        self.emit_as(llvm::Op::Store { pointer, value, access }, TypeId::VOID);
        self.mark_nontemporal(inst.operand(2));
        Ok(())
    }

    #[inline]
    fn mark_nontemporal(&mut self, mask: u32) {
        if mask & MemoryAccess::Nontemporal.0 != 0 {
            let one = self.ir.integer_metadata(1);
            let attachment = self.attachment(metadata::NONTEMPORAL, &[one]);
            self.attach(InstructionId::new(self.ir.instructions.len() - 1), attachment);
        }
    }

    pub(super) fn copy_memory(&mut self, inst: Inst<'_>) -> Result<()> {
        let [target, source] = self.values(inst)?;
        let (size, first_mask) = if inst.op() == Op::CopyMemorySized {
            (self.value(inst.argument(2))?, 3)
        } else {
            let pointee = [0, 1].into_iter().find_map(|index| self.pointee_of(inst.argument(index)));
            let size = self.size_of(self.ty(pointee.ok_or_else(|| wrong_operands(inst.op()))?)?)?;
            (self.ir.scalar(self.size_type, size), 2)
        };
        // One set of memory operands is for both pointers. Of two, the first is for the target.
        let (writing, rest) = memory_operands(inst.operands_from(first_mask));
        let reading = if rest.is_empty() { writing } else { memory_operands(rest).0 };
        let volatile = self.ir.scalar(TypeId::I1, (writing.volatile || reading.volatile).into());
        let sets = [writing, reading].map(|access| {
            self.ir.attribute_set(&mut Vec::from_iter(
                access.align.bytes().map(|bytes| Attribute::Int(AttributeKind::Align, bytes)),
            ))
        });
        let overloads @ [target_type, source_type, size_type] =
            [target, source, size].map(|value| self.ir.type_of(value));
        if !self.is_pointer(target_type) || !self.is_pointer(source_type) || !matches!(self.ir[size_type], Type::Int(_))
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
        Ok(())
    }

    /// LLVM has lifetimes of whole variables only. Any other is a hint that it does without.
    pub(super) fn lifetime(&mut self, inst: Inst<'_>) -> Result<()> {
        let pointer = self.value(inst.operand(0))?;
        let Some(&llvm::Op::Alloca { allocated, .. }) = self.ir.op_of(pointer) else { return Ok(()) };
        // A size of 0 stands for that of the pointee. Producers point to bytes where they mean `void`.
        let stated = Some(u64::from(inst.operand(1))).filter(|&bytes| bytes != 0);
        let pointee = self.pointee_of(inst.operand(0)).map(|pointee| self.ty(pointee)).transpose()?;
        let covered = match (stated, pointee) {
            (None, Some(pointee)) if ![TypeId::VOID, TypeId::I8].contains(&pointee) => self.size_of(pointee).ok(),
            _ => stated,
        };
        if covered.is_some_and(|bytes| self.size_of(allocated).is_ok_and(|whole| bytes < whole)) {
            return Ok(());
        }
        let size = self.ir.scalar(TypeId::I64, stated.unwrap_or(u64::MAX));
        self.call_intrinsic(Intrinsic::Lifetime(inst.op()), &[self.ir.type_of(pointer)], &[size, pointer], TypeId::VOID)
            .map(drop)
    }

    #[inline]
    pub(super) fn element_pointer(
        &mut self,
        source: TypeId,
        pointer: Value,
        indices: &[Value],
        flags: Flags,
    ) -> Result<Value> {
        let indices = self.ir.value_lists.add(indices);
        self.emit(llvm::Op::GetElementPtr { flags, source, pointer, indices })
    }

    /// The number or vector that `pointer` points to, by the variable or the access chain that it comes from.
    pub(super) fn element_behind(&self, pointer: Value) -> Option<TypeId> {
        let uncast = |&value: &Value| match self.ir.op_of(value)? {
            &llvm::Op::Cast { op: llvm::CastOp::AddrSpaceCast, value, .. } => Some(value),
            _ => None,
        };
        let origin = std::iter::successors(Some(pointer), uncast).take(crate::limits::NESTING).last()?;
        let pointee = match (origin.kind(), self.ir.op_of(origin)) {
            (llvm::ValueKind::Global(id), _) => self.ir[id].value_type,
            (_, Some(&llvm::Op::Alloca { allocated, .. })) => allocated,
            // Optimisers step by bytes over elements of any type.
            (_, Some(&llvm::Op::GetElementPtr { source, indices, .. })) if source != TypeId::I8 => {
                let step = |ty, &index| self.ir.member_type(ty, self.ir.as_unsigned(index).unwrap_or(0));
                self.ir[indices].iter().skip(1).try_fold(source, step)?
            }
            _ => return None,
        };
        let element = |&ty: &TypeId| if let Type::Array { element, .. } = self.ir[ty] { Some(element) } else { None };
        std::iter::successors(Some(pointee), element).last().filter(|&ty| self.width(ty) > 0)
    }

    /// The type that an access chain walks, its base and its indices.
    pub(super) fn chain_parts<'i>(&self, inst: Inst<'i>, form: ChainForm) -> Result<(Id, Id, &'i [Id])> {
        match (form.is_untyped, inst.arguments()) {
            (true, &[walked, base, ref indices @ ..]) => Some((walked, base, indices)),
            (false, &[base, ref indices @ ..]) => self.pointee_of(base).map(|walked| (walked, base, indices)),
            _ => None,
        }
        .ok_or_else(|| wrong_operands(inst.op()))
    }

    pub(super) fn access_chain(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let form = chain_form(inst.op()).ok_or_else(|| wrong_operands(inst.op()))?;
        let (mut walked, base, ids) = self.chain_parts(inst, form)?;
        // Some producers step over `void` by bytes.
        let source = Some(self.ty(walked)?).filter(|&source| source != TypeId::VOID).unwrap_or(TypeId::I8);
        let pointer = self.value(base)?;
        let mut indices = std::mem::take(&mut self.body.operands);
        indices.clear();
        let (element, ids) = ids.split_at(usize::from(form.has_element).min(ids.len()));
        indices.push(match element {
            &[element] => self.value(element)?,
            _ => self.int32(0),
        });
        // The struct and field that the last index names, and the index into a cooperative matrix, which takes a call.
        let mut member = None;
        let mut component = None;
        for &id in ids {
            let mut index = self.value(id)?;
            (walked, member) = match self.spirv.ty(walked) {
                spirv::Type::CooperativeMatrix { .. } if component.is_none() => {
                    component = Some(index);
                    continue;
                }
                spirv::Type::Struct { .. } => {
                    let field = self.ir.as_unsigned(index).ok_or_else(|| wrong_operands(inst.op()))? as u32;
                    index = self.int32(field);
                    (self.spirv.global(walked).map_or(0, |inst| inst.argument(field as usize)), Some((walked, field)))
                }
                spirv::Type::Vector { component, .. } if self.is_packed_in_vectors(self.ty(component)?) => {
                    let error =
                        Error::unsupported("LLVM IR packs the lanes of this vector, so one of them has no address");
                    return Err(
                        error.with_help("load the whole vector, and use OpCompositeExtract or OpCompositeInsert")
                    );
                }
                _ => (self.spirv.global(walked).map_or(0, |inst| inst.argument(0)), None),
            };
            indices.push(index);
        }
        let flags = if form.is_in_bounds { Flags::IN_BOUNDS } else { Flags::NONE };
        let stays = !form.has_element && indices.len() == 1;
        let address = if stays { pointer } else { self.element_pointer(source, pointer, &indices, flags)? };
        self.body.operands = indices;
        if let Some((structure, field)) =
            member.filter(|&(structure, _)| self.decorations.any(structure) && self.is_in_block())
        {
            self.note_member_decorations(structure, field)?;
        }
        let Some(component) = component else { return self.reinterpret(address, ty) };
        let matrix = Argument { pointee: Some(self.ty(walked)?), ..Argument::of(address) };
        self.call_instruction(Op::AccessChain, &[matrix, Argument::of(component)], ty)
    }

    /// Whether lanes of this type lie closer than `getelementptr` steps: eight of `i1` share a byte.
    fn is_packed_in_vectors(&self, lane: TypeId) -> bool {
        matches!(self.ir[lane], Type::Int(bits) if bits < 8 || !bits.is_power_of_two())
    }

    /// LLVM's types bear no metadata, so the decorations of a member go to each pointer to it.
    fn note_member_decorations(&mut self, structure: Id, field: u32) -> Result<()> {
        let members = self.member_decorations.entry(structure).or_default();
        if members.is_empty() {
            members.extend(self.decorations.of(structure));
            members.sort_by_key(|found| found.member);
            self.budget.spend(members.len())?;
        }
        let first = members.partition_point(|found| found.member < Some(field));
        for &found in members[first..].iter().take_while(|found| found.member == Some(field)) {
            self.budget.spend(1)?;
            if !decorations::is_consumed(found.decoration) {
                self.body.member_decorations.push(found);
            }
        }
        Ok(())
    }
}
