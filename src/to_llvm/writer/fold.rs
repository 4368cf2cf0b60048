//! Evaluates operations on constants at module scope, where LLVM has few constant expressions left.

use super::Writer;
use crate::llvm::{self, BinaryOp, CastOp, ConstantKind, Flags, Op, Predicate, Type, TypeId, Value};

const CONSTANT_CASTS: [CastOp; 5] =
    [CastOp::Trunc, CastOp::PtrToInt, CastOp::IntToPtr, CastOp::BitCast, CastOp::AddrSpaceCast];

impl Writer<'_> {
    /// The constant that `op` gives, unless it takes an instruction.
    pub(crate) fn fold(&mut self, op: Op, ty: TypeId) -> Option<Value> {
        let mut is_constant = true;
        self.ir.for_each_operand(&op, |operand| is_constant &= operand.is_constant());
        if !is_constant {
            return None;
        }
        if let Some(value) = self.evaluate(op, ty) {
            return Some(value);
        }
        // These are the constant expressions that every LLVM from 19 on has.
        let op = match op {
            Op::Cast { op, value, .. } if CONSTANT_CASTS.contains(&op) => Op::Cast { op, flags: Flags::NONE, value },
            Op::Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Xor, .. } => op,
            Op::GetElementPtr { flags, source, pointer, indices } => {
                let indices = self.ir[indices].to_vec();
                Op::GetElementPtr { flags, source, pointer, indices: self.ir.value_lists.intern(&indices) }
            }
            _ => return None,
        };
        Some(self.ir.constant_expression(ty, op))
    }

    pub(crate) fn member(&mut self, aggregate: Value, index: u64) -> Option<Value> {
        let ty = self.ir.member_type(self.ir.type_of(aggregate), index)?;
        match *self.ir.constant(aggregate)? {
            ConstantKind::Aggregate(members) => self.ir[members].get(index as usize).copied(),
            ConstantKind::Numbers(numbers) => {
                self.ir[numbers].get(index as usize).copied().map(|bits| self.ir.scalar(ty, bits))
            }
            ConstantKind::Zero => Some(self.null(ty)),
            kind @ (ConstantKind::Undef | ConstantKind::Poison) => Some(self.ir.intern_constant(ty, kind)),
            _ => None,
        }
    }

    /// The composite of type `ty` whose members `member` gives.
    fn compose(&mut self, ty: TypeId, mut member: impl FnMut(&mut Self, u64) -> Option<Value>) -> Option<Value> {
        let count = self.ir.member_count(ty)?;
        self.budget.spend(usize::try_from(count).ok()?).ok()?;
        let members = (0..count).map(|index| member(self, index)).collect::<Option<Vec<_>>>()?;
        self.ir.checked_aggregate(ty, &members).ok()
    }

    /// `aggregate` with `element` at the end of `path`.
    fn replace(&mut self, aggregate: Value, path: &[u64], element: Value) -> Option<Value> {
        let Some((&first, rest)) = path.split_first() else { return Some(element) };
        self.compose(self.ir.type_of(aggregate), |this, index| {
            let member = this.member(aggregate, index)?;
            if index == first { this.replace(member, rest, element) } else { Some(member) }
        })
    }

    fn evaluate(&mut self, op: Op, ty: TypeId) -> Option<Value> {
        let path = |this: &Self, indices| {
            this.ir.integer_lists.get(indices).iter().map(|&index| u64::from(index)).collect::<Vec<_>>()
        };
        match op {
            Op::ExtractElement { vector, index } => self.member(vector, self.ir.as_unsigned(index)?),
            Op::ExtractValue { aggregate, indices } => {
                path(self, indices).into_iter().try_fold(aggregate, |value, index| self.member(value, index))
            }
            Op::InsertElement { vector, element, index } => {
                self.replace(vector, &[self.ir.as_unsigned(index)?], element)
            }
            Op::InsertValue { aggregate, element, indices } => self.replace(aggregate, &path(self, indices), element),
            Op::ShuffleVector { first, second, mask } => {
                let lanes = u64::from(self.ir.lanes(self.ir.type_of(first))?);
                self.compose(ty, |this, index| {
                    match this.member(mask, index).map(|lane| this.ir.as_unsigned(lane))? {
                        Some(lane) => this.member(if lane < lanes { first } else { second }, lane % lanes),
                        None => Some(this.ir.poison(this.ir.scalar_type(ty))),
                    }
                })
            }
            Op::Select { condition, if_true, if_false, .. } if self.ir.type_of(condition) == TypeId::I1 => {
                Some(if self.ir.as_unsigned(condition)? != 0 { if_true } else { if_false })
            }
            Op::Cast { op: CastOp::BitCast, .. } if self.ir.lanes(ty).is_some() => None,
            _ if self.ir.lanes(ty).is_some() => self.compose(ty, |this, index| {
                let lane = this.lane_of(op, index)?;
                this.evaluate(lane, this.ir.scalar_type(ty))
            }),
            _ => evaluate_scalar(&self.ir, op, ty).map(|bits| self.ir.scalar(ty, bits)),
        }
    }

    /// The operation on one lane of its operands.
    fn lane_of(&mut self, mut op: Op, index: u64) -> Option<Op> {
        let operands = match &mut op {
            Op::Binary { left, right, .. } | Op::Compare { left, right, .. } => vec![left, right],
            Op::Cast { value, .. } | Op::FNeg { value, .. } => vec![value],
            Op::Select { condition, if_true, if_false, .. } => vec![condition, if_true, if_false],
            _ => return None,
        };
        for operand in operands {
            *operand = self.member(*operand, index)?;
        }
        Some(op)
    }
}

fn float(ir: &llvm::Module<'_>, value: Value) -> Option<f64> {
    match (ir.type_of(value), *ir.constant(value)?) {
        (TypeId::FLOAT, ConstantKind::Float(bits)) => Some(f32::from_bits(bits as u32).into()),
        (TypeId::DOUBLE, ConstantKind::Float(bits)) => Some(f64::from_bits(bits)),
        _ => None,
    }
}

fn evaluate_scalar(ir: &llvm::Module<'_>, op: Op, ty: TypeId) -> Option<u64> {
    if !matches!(ir[ty], Type::Int(..=64) | Type::Float(_)) {
        return None;
    }
    // A double holds the exact result of an operation on floats closely enough that rounding twice does no harm.
    let rounded = |value: f64| match ty {
        TypeId::FLOAT => Some((value as f32).to_bits().into()),
        TypeId::DOUBLE => Some(value.to_bits()),
        _ => None,
    };
    match op {
        Op::FNeg { value, .. } => rounded(-float(ir, value)?),
        Op::Binary { op, left, right, .. } if op.is_float() => {
            let a = float(ir, left)?;
            let b = float(ir, right)?;
            rounded(match op {
                BinaryOp::FAdd => a + b,
                BinaryOp::FSub => a - b,
                BinaryOp::FMul => a * b,
                BinaryOp::FDiv => a / b,
                _ => a % b,
            })
        }
        Op::Binary { op, left, right, .. } => {
            integer(op, [ir.as_unsigned(left)?, ir.as_unsigned(right)?], [ir.as_signed(left)?, ir.as_signed(right)?])
        }
        Op::Compare { predicate, left, right, .. } => {
            let unsigned = ir.as_unsigned(left)?.cmp(&ir.as_unsigned(right)?);
            compare(predicate, unsigned, ir.as_signed(left)?.cmp(&ir.as_signed(right)?)).map(u64::from)
        }
        Op::Cast { op, value, .. } => match (op, *ir.constant(value)?) {
            (CastOp::Trunc | CastOp::ZExt, ConstantKind::Int(bits)) => Some(bits),
            (CastOp::BitCast, ConstantKind::Int(bits) | ConstantKind::Float(bits)) => {
                (ir.width(ty) == ir.width(ir.type_of(value))).then_some(bits)
            }
            (CastOp::SExt, _) => Some(ir.as_signed(value)? as u64),
            (CastOp::FPToSI, _) => Some(float(ir, value)? as i64 as u64),
            (CastOp::FPToUI, _) => Some(float(ir, value)? as u64),
            (CastOp::FPExt | CastOp::FPTrunc, _) => rounded(float(ir, value)?),
            (CastOp::SIToFP | CastOp::UIToFP, ConstantKind::Int(bits)) => {
                let exact = if op == CastOp::SIToFP { i128::from(ir.as_signed(value)?) } else { bits.into() };
                rounded(if ty == TypeId::FLOAT { (exact as f32).into() } else { exact as f64 })
            }
            _ => None,
        },
        _ => None,
    }
}

/// An operator on two integers, which are given both zero-extended and sign-extended.
fn integer(op: BinaryOp, [a, b]: [u64; 2], [signed_a, signed_b]: [i64; 2]) -> Option<u64> {
    let shift = u32::try_from(b).ok();
    match op {
        BinaryOp::Add => Some(a.wrapping_add(b)),
        BinaryOp::Sub => Some(a.wrapping_sub(b)),
        BinaryOp::Mul => Some(a.wrapping_mul(b)),
        BinaryOp::UDiv => a.checked_div(b),
        BinaryOp::URem => a.checked_rem(b),
        BinaryOp::SDiv => signed_a.checked_div(signed_b).map(|quotient| quotient as u64),
        BinaryOp::SRem => signed_a.checked_rem(signed_b).map(|remainder| remainder as u64),
        BinaryOp::Shl => a.checked_shl(shift?),
        BinaryOp::LShr => a.checked_shr(shift?),
        BinaryOp::AShr => signed_a.checked_shr(shift?).map(|bits| bits as u64),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        _ => None,
    }
}

fn compare(predicate: Predicate, unsigned: std::cmp::Ordering, signed: std::cmp::Ordering) -> Option<bool> {
    Some(match predicate {
        Predicate::Eq => unsigned.is_eq(),
        Predicate::Ne => unsigned.is_ne(),
        Predicate::Ugt => unsigned.is_gt(),
        Predicate::Uge => unsigned.is_ge(),
        Predicate::Ult => unsigned.is_lt(),
        Predicate::Ule => unsigned.is_le(),
        Predicate::Sgt => signed.is_gt(),
        Predicate::Sge => signed.is_ge(),
        Predicate::Slt => signed.is_lt(),
        Predicate::Sle => signed.is_le(),
        _ => return None,
    })
}
