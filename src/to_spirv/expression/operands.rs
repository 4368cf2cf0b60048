//! Looking up translated values, and casting a value to the type that a use needs.

use super::{Body, Context, Lowered};
use crate::error::{Error, Result};
use crate::llvm::{self, ConstantId, ConstantKind, Type, TypeId, Value, ValueKind};
use crate::spirv::{Op, StorageClass};
use crate::to_spirv::analysis::target::Target;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

impl<B: Body> Context<'_, '_, B> {
    /// The translation of `value`, with whatever pointee it has.
    #[inline]
    pub(crate) fn operand(&mut self, value: Value) -> Result<Val> {
        let known = match value.kind() {
            ValueKind::Constant(id) => self.writer.known_constant(id).into(),
            _ => self.body.local(value),
        };
        if let Lowered::Value(known) = known { Ok(known) } else { self.rarer_operand(value) }
    }

    #[inline(never)]
    fn rarer_operand(&mut self, value: Value) -> Result<Val> {
        self.lowered(value)?.value()
    }

    /// As [`Self::operand`], for the uses that also take an address within a built-in variable.
    // Inlined, since nearly every operand takes one of the first two arms.
    #[inline(always)]
    pub(crate) fn lowered(&mut self, value: Value) -> Result<Lowered> {
        match value.kind() {
            ValueKind::Instruction(_) | ValueKind::Argument(_) => Ok(self.body.local(value)),
            ValueKind::Constant(id) => match self.writer.known_constant(id) {
                Some(known) => Ok(known.into()),
                None => self.constant(id),
            },
            ValueKind::Global(id) => B::global(self, id),
            ValueKind::Metadata(_) => Err(Error::unsupported("SPIR-V cannot pass metadata to a function")),
        }
    }

    #[cold]
    pub(crate) fn constant(&mut self, id: ConstantId) -> Result<Lowered> {
        if !self.analyses.computed.contains(id.into()) {
            return self.writer.plain_constant(id).map(Lowered::Value);
        }
        if let Some(&known) = self.computed.get(&id) {
            return Ok(known);
        }
        let translated = B::compute(self, id)?;
        self.computed.insert(id, translated);
        Ok(translated)
    }

    /// The translation of `value` with the type `ty`.
    pub(crate) fn operand_as(&mut self, value: Value, ty: Ty) -> Result<Val> {
        match self.ir.constant(value) {
            Some(ConstantKind::Zero) if self.is_address_like(value, ty) => Ok(self.writer.null(ty)),
            Some(ConstantKind::Undef | ConstantKind::Poison) if self.is_address_like(value, ty) => {
                Ok(self.writer.undef(ty))
            }
            Some(&ConstantKind::Int(bits)) if self.writer.is_sampler(ty) => self.writer.constant_sampler(bits),
            _ => {
                let translated = self.operand(value)?;
                self.coerce(translated, ty)
            }
        }
    }

    fn is_address_like(&self, value: Value, ty: Ty) -> bool {
        matches!(self.ir[self.ir.type_of(value)], Type::Pointer(_))
            && matches!(self.writer.kind(ty), TyKind::Pointer(..) | TyKind::Handle(..))
    }

    /// The translation of `value` with the type that its LLVM type has as a member or a result.
    pub(crate) fn plain_operand(&mut self, value: Value) -> Result<Val> {
        let ty = self.writer.ty(self.ir.type_of(value))?;
        self.operand_as(value, ty)
    }

    /// The type for a choice among values of LLVM type `ty`: that of `first`, if it is fit to be.
    pub(crate) fn common_type(&mut self, first: Value, ty: TypeId) -> Result<Ty> {
        if let (llvm::Type::Pointer(address_space), None) = (self.ir[ty], self.ir.constant(first)) {
            let first = self.operand(first)?;
            match self.writer.kind(first.ty) {
                TyKind::Pointer(class, _) if class != self.target.storage_class(address_space)? => {}
                _ => return Ok(first.ty),
            }
        }
        self.writer.ty(ty)
    }

    pub(crate) fn coerce(&mut self, value: Val, ty: Ty) -> Result<Val> {
        if value.ty == ty { Ok(value) } else { self.cast_pointer(value, ty) }
    }

    #[inline(never)]
    fn cast_pointer(&mut self, value: Val, ty: Ty) -> Result<Val> {
        let same_lanes = self.writer.lane_count(value.ty) == self.writer.lane_count(ty);
        match (self.writer.scalar_kind(value.ty), self.writer.scalar_kind(ty)) {
            (TyKind::Pointer(from, _), TyKind::Pointer(to, _)) if same_lanes && from == to => {
                Ok(match self.writer.lane_count(ty) {
                    1 => self.emit(Op::Bitcast, ty, value),
                    _ => self.lane_by_lane(ty, &[value], &mut |cx, ty, lane| cx.emit(Op::Bitcast, ty, lane[0])),
                })
            }
            (TyKind::Pointer(from, _), TyKind::Pointer(to, _)) if same_lanes && is_implied(from, to, self.target) => {
                let cast = self.cast_storage_class(value, to);
                self.coerce(cast, ty)
            }
            (TyKind::Pointer(from, _), TyKind::Pointer(to, _)) if same_lanes => {
                Err(Error::unsupported(format!("a pointer to {from:?} storage is used as one to {to:?} storage"))
                    .with_help("SPIR-V cannot cast between these: put the data in the global address space"))
            }
            (TyKind::Handle(op, _), _) | (_, TyKind::Handle(op, _)) => {
                Err(Error::unsupported(format!("a value is used both as an {op:?} and as something else"))
                    .with_help("give it its `target(\"spirv.…\")` type, as clang 17 and later do"))
            }
            _ => Err(Error::malformed("an operand has the wrong type for this operation")),
        }
    }

    /// `pointer` as a pointer to `pointee`.
    pub(crate) fn point_at(&mut self, pointer: Val, pointee: Ty) -> Result<Val> {
        let (class, present) = self.writer.pointer_parts(pointer)?;
        if present == pointee {
            return Ok(pointer);
        }
        let ty = self.writer.pointer_type(class, pointee);
        Ok(self.emit(Op::Bitcast, ty, pointer))
    }

    /// The translation of `value` as a pointer to `pointee`.
    pub(crate) fn pointer_to(&mut self, value: Value, pointee: Ty) -> Result<Val> {
        if let (Some(ConstantKind::Zero), Type::Pointer(space)) =
            (self.ir.constant(value), self.ir[self.ir.type_of(value)])
        {
            let ty = self.writer.pointer_type(self.target.storage_class(space)?, pointee);
            return Ok(self.writer.null(ty));
        }
        let pointer = self.operand(value)?;
        self.point_at(pointer, pointee)
    }

    /// Moves a pointer to another address space. Where SPIR-V has no such cast, the pointer stays as it is: it can
    /// still be loaded from, and is refused only where its storage class would matter.
    pub(crate) fn cast_address_space(&mut self, pointer: Val, address_space: u32) -> Result<Val> {
        Ok(self.cast_storage_class(pointer, self.target.storage_class(address_space)?))
    }

    /// The translation of `value`, for a use that shows its bits. A pointer has the storage class of its type.
    pub(crate) fn exposed_operand(&mut self, value: Value) -> Result<Val> {
        let operand = self.operand(value)?;
        match self.ir[self.ir.type_of(value)] {
            Type::Pointer(address_space) => self.cast_address_space(operand, address_space),
            _ => Ok(operand),
        }
    }

    fn cast_storage_class(&mut self, mut pointer: Val, to: StorageClass) -> Val {
        let TyKind::Pointer(mut from, pointee) = self.writer.scalar_kind(pointer.ty) else { return pointer };
        let is_usm = |class| matches!(class, StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA);
        let is_castable = |class| class == StorageClass::Generic || is_usm(class) || is_plain(class);
        if from == to || !is_castable(from) || !is_castable(to) {
            return pointer;
        }
        // The classes form a tree: generic, then the plain ones, then below global those of shared memory.
        while from != to {
            let (op, next) = match from {
                _ if is_usm(from) => (Op::PtrCastToCrossWorkgroupALTERA, StorageClass::CrossWorkgroup),
                StorageClass::CrossWorkgroup if is_usm(to) => (Op::CrossWorkgroupCastToPtrALTERA, to),
                StorageClass::Generic if is_usm(to) => (Op::GenericCastToPtr, StorageClass::CrossWorkgroup),
                StorageClass::Generic => (Op::GenericCastToPtr, to),
                _ => (Op::PtrCastToGeneric, StorageClass::Generic),
            };
            let ty = self.writer.with_scalar(pointer.ty, TyKind::Pointer(next, pointee));
            // spirv-val takes these casts on no vector, whatever its extension says.
            pointer = match self.writer.lane_count(ty) {
                1 => self.emit(op, ty, pointer),
                _ => self.lane_by_lane(ty, &[pointer], &mut |cx, ty, lane| cx.emit(op, ty, lane[0])),
            };
            from = next;
        }
        pointer
    }
}

fn is_plain(class: StorageClass) -> bool {
    matches!(class, StorageClass::Function | StorageClass::Workgroup | StorageClass::CrossWorkgroup)
}

/// Whether the IR may have one address space for both classes. A variable or a parameter of a kernel cannot be generic,
/// and its address keeps its own class until a use needs the other.
fn is_implied(from: StorageClass, to: StorageClass, target: &Target) -> bool {
    is_plain(from) && to == StorageClass::Generic || target.is_flat && from == StorageClass::Generic && is_plain(to)
}
