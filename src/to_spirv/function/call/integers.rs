//! The intrinsics on integers. For the widths that OpenCL.std lacks, they are made of plain instructions.

use super::bits::{carryless_product, deposit_bits, extract_bits, fixed_point};
use super::site::{Site, alike, wrong_signature};
use crate::calls::intrinsics::Integer;
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{BinaryOp, CastOp, Predicate};
use crate::spirv::{Capability, Op, OpenCl};
use crate::to_spirv::expression::composites::pair;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, Val};

fn has_standard_width(writer: &Writer, ty: Ty) -> bool {
    matches!(writer.width(ty), 8 | 16 | 32 | 64)
}

pub(super) fn integer_intrinsic(cx: &mut FunctionContext, integer: Integer, site: Site) -> Result<Val> {
    // A second argument of those with one operand only makes some results poison.
    let [value] = alike(cx, site.arguments.get(..1).unwrap_or_default(), Writer::is_integer)?;
    if cx.writer.width(value.ty) as usize > limits::INTEGER_BITS {
        return Err(Error::limit("the width of an integer in an intrinsic", limits::INTEGER_BITS));
    }
    Ok(match integer {
        Integer::Abs if has_standard_width(cx.writer, value.ty) => cx.extended(OpenCl::s_abs, value.ty, &[value]),
        Integer::Abs => {
            let is_negative = cx.compare_with(Predicate::Slt, value, 0);
            let zero = cx.writer.null(value.ty);
            let negated = cx.binary(BinaryOp::Sub, zero, value);
            cx.select(is_negative, negated, value)
        }
        Integer::Count(instruction) => count_bits(cx, instruction, value),
        Integer::Reverse(unit) => reverse(cx, value, unit),
        Integer::Funnel(direction) => {
            alike(cx, site.arguments, Writer::is_integer).map(|all| funnel(cx, direction, all))?
        }
        Integer::Fixed(operation) => fixed_point(cx, operation, site)?,
        Integer::Order(less) => {
            let [left, right] = alike(cx, site.arguments, Writer::is_integer)?;
            let ty = cx.writer.ty(site.result)?;
            if !cx.writer.is_integer(ty) || cx.writer.lane_count(ty) != cx.writer.lane_count(left.ty) {
                return Err(wrong_signature());
            }
            let below = cx.compare(less, left, right);
            let above = cx.compare(less, right, left);
            let minus_one = cx.writer.all_ones(ty);
            let otherwise = cx.resize(above, ty);
            cx.select(below, minus_one, otherwise)
        }
        Integer::Checked(op, extension) => {
            let [left, right] = alike(cx, site.arguments, Writer::is_integer)?;
            let results = checked(cx, op, extension, left, right);
            pair(cx, site.result, results)?
        }
        _ => {
            alike(cx, site.arguments, Writer::is_integer).map(|[left, right]| integer_pair(cx, integer, left, right))?
        }
    })
}

/// The operations whose two operands have the type of the result.
pub(super) fn integer_pair(cx: &mut FunctionContext, integer: Integer, left: Val, right: Val) -> Val {
    match integer {
        Integer::Binary(op) => cx.binary(op, left, right),
        Integer::CarrylessProduct => carryless_product(cx, left, right),
        Integer::ExtractBits => extract_bits(cx, left, right),
        Integer::DepositBits => deposit_bits(cx, left, right),
        Integer::Saturating(op, extension) => saturating(cx, op, extension, left, right),
        Integer::Extremum(predicate) => cx.integer_extremum(predicate, left, right),
        _ => left,
    }
}

fn count_bits(cx: &mut FunctionContext, instruction: OpenCl, value: Val) -> Val {
    if has_standard_width(cx.writer, value.ty) {
        return cx.extended(instruction, value.ty, &[value]);
    }
    // The value is cut into words, which are taken so that the one where counting starts comes last.
    let width = cx.writer.width(value.ty);
    let size = if width < 32 { 32 } else { 64 };
    let word = cx.writer.with_width(value.ty, size);
    let mut starts: Vec<u32> = (0..width).step_by(size as usize).collect();
    if instruction == OpenCl::ctz {
        starts.reverse();
    }
    let mut total = cx.writer.null(word);
    for start in starts {
        let shifted = if start == 0 { value } else { cx.binary_by(BinaryOp::LShr, value, start.into()) };
        let part = cx.resize(shifted, word);
        let bits = size.min(width - start);
        let mut count = cx.extended(instruction, word, &[part]);
        if instruction == OpenCl::popcount {
            total = cx.binary(BinaryOp::Add, total, count);
            continue;
        }
        if instruction == OpenCl::clz {
            count = cx.binary_by(BinaryOp::Sub, count, (size - bits).into());
        }
        let is_zero = cx.compare_with(Predicate::Eq, part, 0);
        let beyond = cx.binary_by(BinaryOp::Add, total, bits.into());
        total = cx.select(is_zero, beyond, count);
    }
    cx.resize(total, value.ty)
}

/// Swaps neighbouring units, then neighbouring pairs of them, and so on, in a width that is a power of two.
fn reverse(cx: &mut FunctionContext, value: Val, unit: u32) -> Val {
    let width = cx.writer.width(value.ty);
    let has_instruction = cx.target.welcomes(Capability::BitInstructions.info());
    if unit == 1 && has_instruction && has_standard_width(cx.writer, value.ty) {
        return cx.op(Op::BitReverse, value.ty, [value]);
    }
    let whole = width.next_power_of_two().max(8);
    let ty = cx.writer.with_width(value.ty, whole);
    let mut bits = cx.resize(value, ty);
    for step in std::iter::successors(Some(unit), |step| Some(step * 2)).take_while(|&step| step < whole) {
        let mask = cx.writer.bit_pattern(ty, |bit| bit & step == 0);
        let low = cx.binary(BinaryOp::And, bits, mask);
        let high = cx.binary_by(BinaryOp::LShr, bits, step.into());
        let raised = cx.binary_by(BinaryOp::Shl, low, step.into());
        let lowered = cx.binary(BinaryOp::And, high, mask);
        bits = cx.binary(BinaryOp::Or, raised, lowered);
    }
    if whole > width {
        bits = cx.binary_by(BinaryOp::LShr, bits, (whole - width).into());
    }
    cx.resize(bits, value.ty)
}

/// The second shift is done in two steps, since one by the whole width is undefined.
fn funnel(cx: &mut FunctionContext, direction: BinaryOp, [high, low, amount]: [Val; 3]) -> Val {
    let width = u64::from(cx.writer.width(high.ty));
    let (kept, entering, opposite) =
        if direction == BinaryOp::Shl { (high, low, BinaryOp::LShr) } else { (low, high, BinaryOp::Shl) };
    if width == 1 {
        return kept;
    }
    let amount = cx.modulo(amount, width);
    let last = cx.writer.int(amount.ty, width - 1);
    let rest = cx.binary(BinaryOp::Sub, last, amount);
    let entering = cx.binary_by(opposite, entering, 1);
    let kept = cx.binary(direction, kept, amount);
    let entering = cx.binary(opposite, entering, rest);
    cx.binary(BinaryOp::Or, kept, entering)
}

/// The result of `op`, and whether it has overflowed.
fn checked(cx: &mut FunctionContext, op: BinaryOp, extension: CastOp, left: Val, right: Val) -> [Val; 2] {
    let result = cx.binary(op, left, right);
    let is_signed = extension == CastOp::SExt;
    let width = cx.writer.width(left.ty);
    let overflows = match (op, is_signed) {
        (BinaryOp::Add, false) => cx.compare(Predicate::Ult, result, left),
        (BinaryOp::Sub, false) => cx.compare(Predicate::Ult, left, right),
        // The result lies on the wrong side of the left operand.
        (BinaryOp::Add | BinaryOp::Sub, true) => {
            let should_fall =
                cx.compare_with(if op == BinaryOp::Add { Predicate::Slt } else { Predicate::Sgt }, right, 0);
            let has_fallen = cx.compare(Predicate::Slt, result, left);
            cx.binary(BinaryOp::Xor, should_fall, has_fallen)
        }
        (BinaryOp::Shl, _) => {
            let restored = cx.binary(if is_signed { BinaryOp::AShr } else { BinaryOp::LShr }, result, right);
            cx.compare(Predicate::Ne, restored, left)
        }
        _ if has_standard_width(cx.writer, left.ty) => {
            let high =
                cx.extended(if is_signed { OpenCl::s_mul_hi } else { OpenCl::u_mul_hi }, left.ty, &[left, right]);
            let fitting = if is_signed {
                cx.binary_by(BinaryOp::AShr, result, (width - 1).into())
            } else {
                cx.writer.null(left.ty)
            };
            cx.compare(Predicate::Ne, high, fitting)
        }
        _ => {
            let wide = cx.writer.with_width(left.ty, (2 * width).next_power_of_two().max(32));
            let [left, right, result] = [left, right, result].map(|value| cx.convert(extension, value, wide));
            let exact = cx.binary(op, left, right);
            cx.compare(Predicate::Ne, exact, result)
        }
    };
    [result, overflows]
}

fn saturating(cx: &mut FunctionContext, op: BinaryOp, extension: CastOp, left: Val, right: Val) -> Val {
    let ty = left.ty;
    let is_signed = extension == CastOp::SExt;
    let instruction = match (op, is_signed) {
        (BinaryOp::Add, true) => Some(OpenCl::s_add_sat),
        (BinaryOp::Add, false) => Some(OpenCl::u_add_sat),
        (BinaryOp::Sub, true) => Some(OpenCl::s_sub_sat),
        (BinaryOp::Sub, false) => Some(OpenCl::u_sub_sat),
        _ => None,
    };
    if let Some(instruction) = instruction.filter(|_| has_standard_width(cx.writer, ty)) {
        return cx.extended(instruction, ty, &[left, right]);
    }
    let [result, overflows] = checked(cx, op, extension, left, right);
    let bound = if is_signed {
        // A signed result can overflow only toward the side that the left operand is on.
        let sign = cx.writer.width(ty) - 1;
        let is_negative = cx.compare_with(Predicate::Slt, left, 0);
        let least = cx.writer.bit_pattern(ty, |bit| bit == sign);
        let most = cx.writer.bit_pattern(ty, |bit| bit != sign);
        cx.select(is_negative, least, most)
    } else {
        cx.writer.bit_pattern(ty, |_| op != BinaryOp::Sub)
    };
    cx.select(overflows, bound, result)
}
