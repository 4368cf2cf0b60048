//! The integer intrinsics that take many plain instructions: fixed point, carry-less products, and moving bits by a mask.

use super::site::{Argument, Site, alike, expect, literal};
use crate::calls::intrinsics::{FixedPoint, Overflow};
use crate::error::Result;
use crate::llvm::{BinaryOp, CastOp, Predicate};
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::Val;

pub(super) fn fixed_point(cx: &mut FunctionContext, operation: FixedPoint, site: Site) -> Result<Val> {
    let operands: [Val; 2] = alike(cx, site.arguments.get(..2).unwrap_or_default(), Writer::is_integer)?;
    let ty = operands[0].ty;
    let scale = literal(cx.ir, site, Argument::Given(2))?;
    expect(scale <= cx.writer.width(ty))?;
    let mut step =
        |cx: &mut FunctionContext, _, parts: &[Val]| in_double_width(cx, operation, scale, [parts[0], parts[1]]);
    // A whole vector of integers of over 64 bits may be more than the pass that removes them takes.
    Ok(if cx.writer.width(ty) > 32 { cx.lane_by_lane(ty, &operands, &mut step) } else { step(cx, ty, &operands) })
}

/// LangRef leaves the direction of rounding open. It is downwards here, as in LLVM's own code.
fn in_double_width(cx: &mut FunctionContext, operation: FixedPoint, scale: u32, operands: [Val; 2]) -> Val {
    let ty = operands[0].ty;
    let width = cx.writer.width(ty);
    let is_signed = operation.extension == CastOp::SExt;
    let wide = cx.writer.with_width(ty, (2 * width).next_power_of_two().max(32));
    let [left, right] = operands.map(|operand| cx.convert(operation.extension, operand, wide));
    let mut result = if operation.op == BinaryOp::Mul {
        let product = cx.binary(BinaryOp::Mul, left, right);
        cx.binary_by(if is_signed { BinaryOp::AShr } else { BinaryOp::LShr }, product, scale.into())
    } else {
        let dividend = cx.binary_by(BinaryOp::Shl, left, scale.into());
        if is_signed { floored_quotient(cx, dividend, right) } else { cx.binary(BinaryOp::UDiv, dividend, right) }
    };
    if operation.overflow == Overflow::Saturates {
        let digits = width - u32::from(is_signed);
        let most = cx.writer.bit_pattern(wide, |bit| bit < digits);
        result = cx.integer_extremum(if is_signed { Predicate::Slt } else { Predicate::Ult }, result, most);
        if is_signed {
            let least = cx.writer.bit_pattern(wide, |bit| bit >= digits);
            result = cx.integer_extremum(Predicate::Sgt, result, least);
        }
    }
    cx.resize(result, ty)
}

fn floored_quotient(cx: &mut FunctionContext, dividend: Val, divisor: Val) -> Val {
    let quotient = cx.binary(BinaryOp::SDiv, dividend, divisor);
    let multiple = cx.binary(BinaryOp::Mul, quotient, divisor);
    let is_inexact = cx.compare(Predicate::Ne, multiple, dividend);
    let signs = cx.binary(BinaryOp::Xor, dividend, divisor);
    let is_negative = cx.compare_with(Predicate::Slt, signs, 0);
    let is_above = cx.binary(BinaryOp::And, is_inexact, is_negative);
    let excess = cx.resize(is_above, quotient.ty);
    cx.binary(BinaryOp::Sub, quotient, excess)
}

/// Multiplies only bits that lie so far apart that the carries of one column end before the next.
pub(super) fn carryless_product(cx: &mut FunctionContext, left: Val, right: Val) -> Val {
    let width = cx.writer.width(left.ty);
    let spacing = (1..u32::BITS).find(|&spacing| width.div_ceil(spacing) < 1 << spacing).unwrap_or(width);
    let combs: Vec<Val> =
        (0..spacing).map(|tooth| cx.writer.bit_pattern(left.ty, |bit| bit % spacing == tooth)).collect();
    let [lefts, rights] =
        [left, right].map(|value| combs.iter().map(|&comb| cx.binary(BinaryOp::And, value, comb)).collect::<Vec<_>>());
    let mut result = cx.writer.null(left.ty);
    for (column, &comb) in combs.iter().enumerate() {
        let mut sum = cx.writer.null(left.ty);
        for (tooth, &factor) in lefts.iter().enumerate() {
            let product = cx.binary(BinaryOp::Mul, factor, rights[(column + combs.len() - tooth) % combs.len()]);
            sum = cx.binary(BinaryOp::Xor, sum, product);
        }
        let bits = cx.binary(BinaryOp::And, sum, comb);
        result = cx.binary(BinaryOp::Or, result, bits);
    }
    result
}

/// `llvm.pext`: the bits of `value` that `mask` selects, side by side.
pub(super) fn extract_bits(cx: &mut FunctionContext, value: Val, mask: Val) -> Val {
    let selected = cx.binary(BinaryOp::And, value, mask);
    moves(cx, mask).into_iter().fold(selected, |bits, (distance, movers)| move_down(cx, bits, movers, distance))
}

/// `llvm.pdep`, which takes the steps of [`extract_bits`] backwards.
pub(super) fn deposit_bits(cx: &mut FunctionContext, value: Val, mask: Val) -> Val {
    let spread = moves(cx, mask).into_iter().rfold(value, |bits, (distance, movers)| {
        let raised = cx.binary_by(BinaryOp::Shl, bits, distance);
        let changes = cx.binary(BinaryOp::Xor, bits, raised);
        let changes = cx.binary(BinaryOp::And, changes, movers);
        cx.binary(BinaryOp::Xor, bits, changes)
    });
    cx.binary(BinaryOp::And, spread, mask)
}

/// Each bit of `mask` must move down by the number of zeros below it. For each power of two, this gives the bits whose
/// number has it, in the places that they have reached by then.
fn moves(cx: &mut FunctionContext, mut mask: Val) -> Vec<(u64, Val)> {
    let width = u64::from(cx.writer.width(mask.ty));
    let powers = || (0..u64::BITS).map(|exponent| 1 << exponent).take_while(|&power| power < width);
    let ones = cx.writer.all_ones(mask.ty);
    let zeros = cx.binary(BinaryOp::Xor, mask, ones);
    let mut uncounted = cx.binary_by(BinaryOp::Shl, zeros, 1);
    let mut moves = Vec::new();
    for distance in powers() {
        let is_odd = powers().fold(uncounted, |parity, power| {
            let raised = cx.binary_by(BinaryOp::Shl, parity, power);
            cx.binary(BinaryOp::Xor, parity, raised)
        });
        let movers = cx.binary(BinaryOp::And, is_odd, mask);
        mask = move_down(cx, mask, movers, distance);
        let is_even = cx.binary(BinaryOp::Xor, is_odd, ones);
        uncounted = cx.binary(BinaryOp::And, uncounted, is_even);
        moves.push((distance, movers));
    }
    moves
}

fn move_down(cx: &mut FunctionContext, bits: Val, movers: Val, distance: u64) -> Val {
    let moving = cx.binary(BinaryOp::And, bits, movers);
    let staying = cx.binary(BinaryOp::Xor, bits, moving);
    let moved = cx.binary_by(BinaryOp::LShr, moving, distance);
    cx.binary(BinaryOp::Or, staying, moved)
}
