//! Checks the types of the operands of instructions and constant expressions.

use super::Checker;
use crate::error::{Error, Result};
use crate::llvm::check_error::CheckError;
use crate::llvm::*;

impl Checker<'_, '_> {
    /// Checks the types of the operands of an instruction or a constant expression that yields `ty`.
    #[inline(always)]
    pub(super) fn operation(&self, op: &Op, ty: TypeId) -> Result<()> {
        let module = self.module;
        let type_of = |value| self.types.get(value);
        let whole = |value| &module[type_of(value)];
        let scalar = |value| &module[module.scalar_type(type_of(value))];
        let is_int = |value| matches!(whole(value), Type::Int(_));
        let is_pointer = |value| matches!(whole(value), Type::Pointer(_));
        let same = |a, b| type_of(a) == type_of(b);
        let fits = match *op {
            Op::Binary { op, left, right, .. } => match scalar(left) {
                Type::Int(_) => !op.is_float() && same(left, right),
                Type::Float(_) => op.is_float() && same(left, right),
                _ => false,
            },
            Op::FNeg { value, .. } => matches!(scalar(value), Type::Float(_)),
            Op::Cast { op, value, .. } => {
                let from = type_of(value);
                let show = |ty| module.show_type(ty);
                require!(
                    self.can_cast(op, from, ty),
                    CheckError::Cast { cast: op.keyword(), from: show(from), to: show(ty) }
                );
                true
            }
            Op::Compare { predicate, left, right, .. } => match scalar(left) {
                Type::Int(_) | Type::Pointer(_) | Type::Target { .. } => !predicate.is_float() && same(left, right),
                Type::Float(_) => predicate.is_float() && same(left, right),
                _ => false,
            },
            Op::Select { condition, if_true, if_false, .. } => {
                let lanes = module.lanes(type_of(condition));
                let shape_fits = lanes.is_none() || lanes == module.lanes(ty);
                *scalar(condition) == Type::Int(1) && shape_fits && same(if_true, if_false) && self.sized[ty.index()]
            }
            Op::Freeze { .. } => self.sized[ty.index()],
            Op::ExtractElement { vector, index } => matches!(whole(vector), Type::Vector { .. }) && is_int(index),
            Op::InsertElement { vector, element, index } => {
                matches!(*whole(vector), Type::Vector { element: ty, .. } if ty == type_of(element)) && is_int(index)
            }
            Op::ShuffleVector { first, second, mask } => same(first, second) && self.is_mask(mask, type_of(first)),
            Op::InsertValue { element, indices, .. } => module.indexed_type(ty, indices)? == type_of(element),
            Op::Alloca { allocated, count, .. } => self.sized(allocated).map(|()| is_int(count))?,
            Op::Load { pointer, access } => {
                self.sized(ty)?;
                is_pointer(pointer) && self.can_access(ty, access, Ordering::Release)
            }
            Op::Store { pointer, value, access } => {
                self.sized(type_of(value))?;
                is_pointer(pointer) && self.can_access(type_of(value), access, Ordering::Acquire)
            }
            Op::GetElementPtr { source, pointer, indices, .. } => {
                self.element_pointer(source, &module[indices], module.lanes(ty))?;
                let lanes = module.lanes(type_of(pointer));
                matches!(scalar(pointer), Type::Pointer(_)) && (lanes.is_none() || lanes == module.lanes(ty))
            }
            Op::Fence { ordering, .. } => ordering >= Ordering::Acquire,
            Op::CmpXchg { pointer, expected, replacement, access, failure, .. } => {
                let ordered = access.ordering >= Ordering::Monotonic
                    && matches!(failure, Ordering::Monotonic | Ordering::Acquire | Ordering::SeqCst);
                ordered
                    && is_pointer(pointer)
                    && same(expected, replacement)
                    && (is_int(expected) || is_pointer(expected))
            }
            Op::AtomicRmw { op, pointer, value, access } => {
                let is_float = matches!(scalar(value), Type::Float(_));
                let operand_fits = match op {
                    RmwOp::Xchg => is_int(value) || is_float || is_pointer(value),
                    _ if op.keyword().starts_with('f') => is_float,
                    _ => is_int(value),
                };
                operand_fits && is_pointer(pointer) && access.ordering >= Ordering::Monotonic
            }
            Op::Call(call) => self.call(&call).map(|()| is_pointer(call.callee))?,
            Op::CondBranch { condition, .. } => type_of(condition) == TypeId::I1,
            Op::ExtractValue { .. } | Op::Phi { .. } | Op::Switch { .. } => true,
            Op::Return { .. } | Op::Branch { .. } | Op::Unreachable => true,
        };
        if fits { Ok(()) } else { Err(self.wrong_operands(op)) }
    }

    #[cold]
    fn wrong_operands(&self, op: &Op) -> Error {
        const MOST_SHOWN: usize = 8;
        let mut types = Vec::new();
        self.module.for_each_operand(op, |operand| types.push(self.module.type_of(operand)));
        let types: Vec<_> = types.iter().take(MOST_SHOWN).map(|&ty| self.module.show_type(ty)).collect();
        CheckError::Operands { operation: op.keyword(), types: types.join(", ") }.into()
    }

    fn can_access(&self, ty: TypeId, access: Access, forbidden: Ordering) -> bool {
        let module = self.module;
        access.ordering == Ordering::NotAtomic
            || (![forbidden, Ordering::AcqRel].contains(&access.ordering)
                && matches!(module[module.scalar_type(ty)], Type::Int(_) | Type::Float(_) | Type::Pointer(_)))
    }

    fn is_mask(&self, mask: Value, vector: TypeId) -> bool {
        let module = self.module;
        let (Some(lanes), Type::Vector { element: TypeId::I32, .. }) =
            (module.lanes(vector), module[module.type_of(mask)])
        else {
            return false;
        };
        let is_lane = |&lane: &Value| match module.constant(lane) {
            Some(&ConstantKind::Int(lane)) => lane < 2 * u64::from(lanes),
            _ => module.is_undefined(lane),
        };
        match module.constant(mask) {
            Some(&ConstantKind::Aggregate(members)) => module[members].iter().all(is_lane),
            kind => matches!(kind, Some(ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison)),
        }
    }

    fn can_cast(&self, op: CastOp, from: TypeId, to: TypeId) -> bool {
        use Type::{Float, Int, Pointer, Target};
        let module = self.module;
        let lanes = |ty| u64::from(module.lanes(ty).unwrap_or(1));
        let bits = |ty| u64::from(module.width(ty)) * lanes(ty);
        let same_shape = module.lanes(from) == module.lanes(to);
        match (op, module[module.scalar_type(from)], module[module.scalar_type(to)]) {
            (CastOp::BitCast, Int(_) | Float(_), Int(_) | Float(_)) => bits(from) == bits(to),
            (CastOp::BitCast, Pointer(a), Pointer(b)) => a == b && lanes(from) == lanes(to),
            (CastOp::AddrSpaceCast, Pointer(a), Pointer(b)) => a != b && same_shape,
            (CastOp::Trunc, Int(_), Int(_)) | (CastOp::FPTrunc, Float(_), Float(_)) => {
                same_shape && bits(from) > bits(to)
            }
            (CastOp::ZExt | CastOp::SExt, Int(_), Int(_)) | (CastOp::FPExt, Float(_), Float(_)) => {
                same_shape && bits(from) < bits(to)
            }
            (CastOp::FPToUI | CastOp::FPToSI, Float(_), Int(_))
            | (CastOp::UIToFP | CastOp::SIToFP, Int(_), Float(_))
            | (CastOp::PtrToInt, Pointer(_) | Target { .. }, Int(_))
            | (CastOp::IntToPtr, Int(_), Pointer(_) | Target { .. })
            | (CastOp::BitCast | CastOp::AddrSpaceCast, Pointer(_) | Target { .. }, Pointer(_) | Target { .. }) => {
                same_shape
            }
            _ => false,
        }
    }

    fn element_pointer(&self, source: TypeId, indices: &[Value], lanes: Option<u32>) -> Result<()> {
        let module = self.module;
        self.sized(source)?;
        let mut ty = source;
        for (position, &index) in indices.iter().enumerate() {
            let index_type = module.type_of(index);
            let fits = matches!(module[module.scalar_type(index_type)], Type::Int(_))
                && module.lanes(index_type).is_none_or(|length| Some(length) == lanes);
            require!(fits, CheckError::TypeOfIndex(module.show_type(index_type)));
            let member = match module[ty] {
                _ if position == 0 => continue,
                Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
                Type::Struct { .. } if module.scalar_type(index_type) != TypeId::I32 => {
                    return Err(CheckError::TypeOfIndex(module.show_type(index_type)).into());
                }
                _ => self.field_index(index).and_then(|field| module.member_type(ty, field)),
            };
            let no_member = || CheckError::IndexOfAddress(module.show_type(ty));
            ty = member.ok_or_else(no_member)?;
        }
        Ok(())
    }

    /// A constant, or the same constant in every lane.
    fn field_index(&self, index: Value) -> Option<u64> {
        match *self.module.constant(index)? {
            ConstantKind::Int(field) => Some(field),
            ConstantKind::Zero => Some(0),
            ConstantKind::Aggregate(lanes) => {
                let (first, rest) = self.module[lanes].split_first()?;
                self.module.as_unsigned(*first).filter(|_| rest.iter().all(|lane| lane == first))
            }
            _ => None,
        }
    }

    fn call(&self, call: &Call) -> Result<()> {
        let module = self.module;
        let Type::Function { parameters, variadic, .. } = module[call.function_type] else {
            return Err(CheckError::TypeOfCall.into());
        };
        let given = call.arguments.len();
        let needed = parameters.len();
        require!(given == needed || (variadic && given > needed), CheckError::ArgumentCount { given, needed });
        let (fixed, extra) = module[call.arguments].split_at(needed);
        fixed.iter().zip(&module[parameters]).try_for_each(|(&argument, &ty)| module.expect_type(argument, ty))?;
        extra.iter().try_for_each(|&argument| self.sized(module.type_of(argument)))
    }
}
