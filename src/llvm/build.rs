//! What everything that builds a module needs: checked types, result types and forward references.

use super::check_error::CheckError;
use super::*;
use crate::error::{Error, Result};
use crate::limits;

#[derive(Debug, Clone, Copy)]
pub(super) struct ForwardReference {
    pub(super) ty: TypeId,
    target: Option<Value>,
}

impl Module<'_> {
    /// An integer type, if its width is within the limit.
    pub(crate) fn int_type(&mut self, width: u64) -> Result<TypeId> {
        match width {
            0 => Err(Error::malformed("an integer type has no bits")),
            _ if width > limits::INTEGER_TYPE_BITS as u64 => {
                Err(Error::limit("the width of an integer", limits::INTEGER_TYPE_BITS))
            }
            _ => Ok(self.intern_type(Type::Int(width as u32))),
        }
    }

    /// A vector type, if its length is within the limit.
    pub(crate) fn vector_type(&mut self, element: TypeId, length: u64) -> Result<TypeId> {
        if !matches!(self[element], Type::Int(_) | Type::Float(_) | Type::Pointer(_)) {
            return Err(Error::malformed(format!("a vector cannot hold `{}`", self.show_type(element))));
        }
        match length {
            0 => Err(Error::malformed("a vector type has no lanes")),
            _ if length > limits::VECTOR_LANES as u64 => {
                Err(Error::limit("the length of a vector", limits::VECTOR_LANES))
            }
            _ => Ok(self.intern_type(Type::Vector { element, length: length as u32 })),
        }
    }

    /// The type that `op` yields. A cast, phi, `load` or `alloca` states its own, and gets `void` here.
    #[inline(always)]
    pub(crate) fn result_type(&mut self, op: &Op) -> Result<TypeId> {
        Ok(match *op {
            Op::Binary { left: value, .. }
            | Op::FNeg { value, .. }
            | Op::Select { if_true: value, .. }
            | Op::Freeze { value }
            | Op::InsertElement { vector: value, .. }
            | Op::InsertValue { aggregate: value, .. }
            | Op::AtomicRmw { value, .. } => self.type_of(value),
            Op::Compare { left, .. } => self.shaped_like(TypeId::I1, self.type_of(left)),
            Op::ExtractElement { vector, .. } => self.scalar_type(self.type_of(vector)),
            Op::ShuffleVector { first, mask, .. } => {
                self.shaped_like(self.scalar_type(self.type_of(first)), self.type_of(mask))
            }
            Op::ExtractValue { aggregate, indices } => self.indexed_type(self.type_of(aggregate), indices)?,
            Op::GetElementPtr { pointer, indices, .. } => {
                let vector =
                    self[indices].iter().map(|&index| self.type_of(index)).find(|&ty| self.lanes(ty).is_some());
                let pointer = self.type_of(pointer);
                vector.map_or(pointer, |vector| self.shaped_like(self.scalar_type(pointer), vector))
            }
            Op::CmpXchg { expected, .. } => self.literal_struct(&[self.type_of(expected), TypeId::I1], false),
            Op::Call(call) => self.signature(call.function_type).0,
            _ => TypeId::VOID,
        })
    }

    /// The member of an aggregate that the indices of `extractvalue` or `insertvalue` name.
    pub(crate) fn indexed_type(&self, aggregate: TypeId, indices: List<u32>) -> Result<TypeId> {
        let step = |ty, &index: &u32| self.member_type(ty, index.into()).filter(|_| self.lanes(ty).is_none());
        let member = self[indices].iter().try_fold(aggregate, step).filter(|_| !indices.is_empty());
        member.ok_or_else(|| CheckError::IndicesOfAggregate(self.show_type(aggregate)).into())
    }

    /// A constant struct, array or vector, if `members` fit its type.
    pub(crate) fn checked_aggregate(&mut self, ty: TypeId, members: &[Value]) -> Result<Value> {
        self.check_members(ty, members)?;
        Ok(self.aggregate(ty, members))
    }

    pub(super) fn check_members(&self, ty: TypeId, members: &[Value]) -> Result<()> {
        if self.member_count(ty) != Some(members.len() as u64) {
            return Err(CheckError::MemberCount { ty: self.show_type(ty), count: members.len() }.into());
        }
        if let Type::Array { element, .. } | Type::Vector { element, .. } = self[ty] {
            return members.iter().try_for_each(|&member| self.expect_type(member, element));
        }
        let types = (0..).map_while(|index| self.member_type(ty, index));
        members.iter().zip(types).try_for_each(|(&member, ty)| self.expect_type(member, ty))
    }

    /// Interns a set of attributes, if it is within the limit, and empties `attributes`.
    pub(super) fn checked_attribute_set(&mut self, attributes: &mut Vec<Attribute>) -> Result<AttributeSet> {
        if attributes.len() > limits::ATTRIBUTES {
            return Err(Error::limit("the number of attributes in one place", limits::ATTRIBUTES));
        }
        Ok(self.attribute_set(attributes))
    }

    /// Adds an instruction at the end of the module.
    #[inline]
    pub(crate) fn push(&mut self, instruction: Instruction) -> InstructionId {
        self.instructions.push(instruction);
        InstructionId::new(self.instructions.len() - 1)
    }

    /// Stands for a value of the current function that is not defined yet.
    pub(crate) fn forward_reference(&mut self, ty: TypeId) -> Value {
        self.forward_references.push(ForwardReference { ty, target: None });
        Value::pending(self.forward_references.len() as u32 - 1)
    }

    /// Says what a forward reference stands for. That may be another one, which is resolved already.
    pub(crate) fn resolve(&mut self, reference: Value, target: Value) -> Result<()> {
        self.expect_type(target, self.type_of(reference))?;
        let known = |key: u32| self.forward_references.get(key as usize).and_then(|reference| reference.target);
        let target = target.as_pending().map_or(Some(target), known);
        if let Some(reference) = reference.as_pending().and_then(|key| self.forward_references.get_mut(key as usize)) {
            reference.target = target;
        }
        Ok(())
    }

    /// Replaces the forward references of a function, given all `users` of them. It fails with the first instruction that
    /// uses a value that was never defined. Their other operands are replaced by what `moved` gives.
    pub(crate) fn finish_body(
        &mut self,
        users: impl Iterator<Item = InstructionId>,
        moved: impl Fn(Value) -> Value,
    ) -> Result<(), InstructionId> {
        let mut references = std::mem::take(&mut self.forward_references);
        for id in users.take_while(|_| !references.is_empty()) {
            let mut resolved = true;
            self.change_operands(id, |value| match value.as_pending().map(|key| references[key as usize].target) {
                Some(Some(target)) => *value = target,
                Some(None) => resolved = false,
                None => *value = moved(*value),
            });
            if !resolved {
                return Err(id);
            }
        }
        references.clear();
        self.forward_references = references;
        Ok(())
    }

    pub(super) fn undefined_operand(&self, id: InstructionId) -> Error {
        Error::malformed("an operand is never defined").at(|| self.place_of_instruction(id))
    }

    /// The name of the global that a call names directly, or else nothing.
    pub(crate) fn callee_name(&self, call: &Call) -> &str {
        match call.callee.kind() {
            ValueKind::Global(id) => &self[self[id].name],
            _ => "",
        }
    }

    /// What follows `llvm.dbg.` in the name of the function that `op` calls.
    pub(super) fn debug_intrinsic_of(&self, op: &Op) -> Option<&str> {
        match op {
            Op::Call(call) => self.callee_name(call).strip_prefix(DEBUG_INTRINSICS),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn expect_type(&self, value: Value, expected: TypeId) -> Result<()> {
        let found = self.type_of(value);
        if found == expected { Ok(()) } else { Err(self.type_mismatch(found, expected)) }
    }

    #[cold]
    pub(super) fn type_mismatch(&self, found: TypeId, expected: TypeId) -> Error {
        let found = self.show_type(found);
        let expected = self.show_type(expected);
        CheckError::TypeMismatch { found, expected }.into()
    }
}

const DEBUG_INTRINSICS: &str = "llvm.dbg.";

/// Whether a function only carries debug information. The readers drop it, and turn its calls into records.
pub(super) fn is_debug_intrinsic(name: &str) -> bool {
    name.starts_with(DEBUG_INTRINSICS)
}

/// Whether an operand bundle on a call of `callee` can be dropped without a change of meaning.
pub(super) fn check_bundle(tag: &str, callee: &str) -> Result<()> {
    if callee == "llvm.assume" || tag == "convergencectrl" {
        return Ok(());
    }
    Err(Error::unsupported(format!("SPIR-V has nothing like the operand bundle `{tag}`")))
}

/// The refusal of a construct that the IR does not hold because no SPIR-V target has it.
pub(super) fn no_equivalent(construct: &str) -> Error {
    Error::unsupported(format!("SPIR-V has nothing like {construct}")).with_help(
        "compile for a `spir64` or `spirv64` target, and do without exceptions, variadics and computed jumps",
    )
}
