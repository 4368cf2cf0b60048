//! The intrinsics on floats, in their plain, constrained and `fpbuiltin` forms.

use super::bfloat::library_call;
use super::conversion::decorated_conversion;
use super::rounding::{constrain, rounded_division_or_root, rounding_mode};
use super::site::{Argument, Site, alike, all_operands, exact_operands, literal, metadata_argument, wrong_signature};
use crate::calls::intrinsics::{Float, Nan};
use crate::calls::spirv_names::Suffixes;
use crate::calls::{Mapping, attributes, operators};
use crate::error::Result;
use crate::llvm::{self, Access, BinaryOp, CastOp, ConstantKind, Flags, FloatKind, Predicate, Value, ValueKind};
use crate::spirv::{Decoration, Op, OpenCl};
use crate::to_spirv::analysis::target::is_standard_length;
use crate::to_spirv::expression::composites::pair;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::store_to;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

pub(super) fn float_intrinsic(cx: &mut FunctionContext, float: Float, site: Site) -> Result<Option<Val>> {
    let count = site.arguments.iter().take_while(|argument| !matches!(argument.kind(), ValueKind::Metadata(_))).count();
    let arguments = &site.arguments[..count];
    let first = &site.arguments[..count.min(1)];
    let (float, rounding) =
        if count < site.arguments.len() { constrain(cx.writer, float, site) } else { (float, None) };
    let result = match float {
        Float::Extended(instruction) => {
            if instruction.info().map(|info| info.operands().len()) != Some(count) {
                return Err(wrong_signature());
            }
            let operands = all_operands(cx, arguments)?;
            let ty = operands[0].ty;
            if !cx.writer.is_float(ty) || operands.iter().any(|operand| operand.ty != ty) {
                return Err(wrong_signature());
            }
            match rounding {
                Some(mode) => rounded_division_or_root(cx, mode, &operands),
                None => {
                    let approximation = approximation(cx.writer, instruction, ty, site);
                    let used = if approximation.is_some() { Flags::APPROX_FUNC } else { Flags::NONE };
                    let result = library_call(cx, approximation.unwrap_or(instruction), ty, &operands)?;
                    apply_call_flags(cx, result, site, used);
                    result
                }
            }
        }
        Float::Binary(_) | Float::Extremum(..) => {
            let [left, right] = alike(cx, arguments, Writer::is_float)?;
            match rounding {
                Some(mode) => rounded_division_or_root(cx, mode, &[left, right]),
                None => {
                    let mut flags = site.call.flags;
                    // Two zeros cannot meet where one operand is some other constant.
                    if matches!(float, Float::Extremum(..))
                        && arguments.iter().any(|&value| is_nonzero_float(cx.ir, value))
                    {
                        flags |= Flags::NO_SIGNED_ZEROS;
                    }
                    let result = float_pair(cx, float, flags, left, right);
                    apply_call_flags(cx, result, site, Flags::NONE);
                    result
                }
            }
        }
        Float::Compare => {
            let [left, right] = alike(cx, arguments, Writer::is_float)?;
            let name = site.arguments.get(2).and_then(|&name| metadata_argument(cx.ir, name)).unwrap_or_default();
            cx.compare(Predicate::from_keyword(&format!("fcmp {name}")).ok_or_else(wrong_signature)?, left, right)
        }
        Float::Convert(op) => return rounded_conversion(cx, op, arguments, site).map(Some),
        Float::Both(sine, cosine) => {
            let [value] = alike(cx, first, Writer::is_float)?;
            let results = [sine, cosine].map(|instruction| cx.extended(instruction, value.ty, &[value]));
            match *site.arguments {
                // `llvm.fpbuiltin.sincos` gives its results through pointers.
                [_, first, second] => return store_results(cx, site, [first, second], results).map(|()| None),
                _ => pair(cx, site.result, results)?,
            }
        }
        Float::HalfBits => {
            let [value] = exact_operands(cx, arguments)?;
            let ty = cx.writer.ty(site.result)?;
            let half = cx.writer.make(TyKind::Float(FloatKind::Half));
            match (cx.writer.kind(value.ty), cx.writer.kind(ty)) {
                (TyKind::Int(16), TyKind::Float(_)) => {
                    let half = cx.with_bits(half, value);
                    cx.convert(CastOp::FPExt, half, ty)
                }
                (TyKind::Float(_), TyKind::Int(16)) => {
                    let half = cx.convert(CastOp::FPTrunc, value, half);
                    cx.bits_of(half)
                }
                _ => return Err(wrong_signature()),
            }
        }
        _ => {
            let [value] = alike(cx, first, Writer::is_float)?;
            let result = unary_float(cx, float, value, site)?;
            if matches!(float, Float::Scaled(_)) {
                apply_call_flags(cx, result, site, Flags::NONE);
            }
            result
        }
    };
    limit_error(cx.writer, site, result, matches!(float, Float::Binary(BinaryOp::FDiv) | Float::Extended(_)));
    Ok(Some(result))
}

/// Whether `value` is a constant float other than +0 and -0.
fn is_nonzero_float(ir: &llvm::Module, value: Value) -> bool {
    let Some(&ConstantKind::Float(bits)) = ir.constant(value) else { return false };
    let sign = 1 << (ir.width(ir.type_of(value)) - 1);
    bits & !sign != 0
}

/// The device's own form of a function, if the call allows it and states no accuracy.
fn approximation(writer: &Writer, instruction: OpenCl, ty: Ty, site: Site) -> Option<OpenCl> {
    let ir = writer.ir;
    let is_allowed = site.call.flags.contains(Flags::APPROX_FUNC)
        && writer.scalar_kind(ty) == TyKind::Float(FloatKind::Float)
        && ir.number_attribute::<f32>(ir[site.call.attributes].function, attributes::MAX_ERROR).is_none();
    attributes::APPROXIMATIONS.to_spirv(instruction).filter(|_| is_allowed)
}

/// Passes on the fast-math flags of a call that has become one instruction of OpenCL.std. Those that are `used` have
/// had their effect already.
pub(super) fn apply_call_flags(cx: &mut FunctionContext, result: Val, site: Site, used: Flags) {
    let flags = site.call.flags;
    let is_one_call = matches!(cx.body.code.last_op(result.id), Some(Op::ExtInst | Op::FmaKHR));
    if flags.is_empty() || !cx.writer.is_float(result.ty) || !is_one_call {
        return;
    }
    if cx.writer.out.notes.are_wanted() {
        cx.writer.flagged_calls.extend(cx.body.call);
    }
    let is_whole = flags.contains(Flags::FAST) && cx.target.fast_math_everywhere;
    cx.apply_late_flags(result, result.ty, if is_whole { flags } else { flags.without(used) });
}

fn store_results(cx: &mut FunctionContext, site: Site, pointers: [Value; 2], results: [Val; 2]) -> Result<()> {
    for (pointer, result) in pointers.into_iter().zip(results) {
        let pointer = cx.operand(pointer)?;
        limit_error(cx.writer, site, result, true);
        store_to(cx, pointer, result, Access::PLAIN)?;
    }
    Ok(())
}

/// The intrinsics whose only float operand is `value`.
fn unary_float(cx: &mut FunctionContext, float: Float, value: Val, site: Site) -> Result<Val> {
    match float {
        Float::Scaled(instruction) => {
            let [mut power] = alike(cx, site.arguments.get(1..2).unwrap_or_default(), Writer::is_integer)?;
            if cx.writer.width(power.ty) > 32 {
                // The sign of a power of a negative number depends on this.
                let parity = cx.binary_by(BinaryOp::And, power, 1);
                for (bound, predicate) in [(i32::MAX - 1, Predicate::Slt), (i32::MIN, Predicate::Sgt)] {
                    let bound = cx.writer.bit_pattern(power.ty, |bit| bound >> bit.min(31) & 1 != 0);
                    power = cx.integer_extremum(predicate, power, bound);
                }
                power = cx.binary(BinaryOp::Or, power, parity);
            }
            let word = cx.writer.with_width(power.ty, 32);
            let power = cx.convert(CastOp::SExt, power, word);
            let power = cx.splat(power, value.ty);
            Ok(cx.extended(instruction, value.ty, &[value, power]))
        }
        Float::Split(instruction) => split(cx, instruction, value, site),
        Float::ToInteger(instruction) => {
            let ty = integer_result(cx.writer, value, site)?;
            let rounded = cx.extended(instruction, value.ty, &[value]);
            Ok(cx.convert(CastOp::FPToSI, rounded, ty))
        }
        Float::Saturating(op) => {
            let ty = integer_result(cx.writer, value, site)?;
            let value = cx.widen_bfloat(value);
            // OpenCL has a NaN become 0 too, but Intel's CPU runtime does not keep to that.
            let is_nan = cx.compare(Predicate::FUno, value, value);
            let zero = cx.writer.null(ty);
            saturated_integer(cx, op, value, ty).map(|result| cx.select(is_nan, zero, result))
        }
        Float::Class => literal(cx.ir, site, Argument::Given(1)).and_then(|classes| is_of_class(cx, value, classes)),
        _ => canonicalize(cx, value),
    }
}

/// The product flushes a subnormal where the device does. Optimisers remove it, so a NaN is made quiet by its bits.
fn canonicalize(cx: &mut FunctionContext, value: Val) -> Result<Val> {
    let TyKind::Float(kind) = cx.writer.scalar_kind(value.ty) else { return Err(wrong_signature()) };
    let bits = cx.bits_of(value);
    // In 1.0, the exponent has all its bits set but the highest.
    let one = cx.writer.int(bits.ty, (1 << (kind.bits() - 2)) - (1 << kind.fraction_bits()));
    let one = cx.with_bits(value.ty, one);
    let product = cx.binary(BinaryOp::FMul, value, one);
    let quiet = cx.binary_by(BinaryOp::Or, bits, 1 << (kind.fraction_bits() - 1));
    let quiet = cx.with_bits(value.ty, quiet);
    let is_nan = cx.compare(Predicate::FUno, value, value);
    Ok(cx.select(is_nan, quiet, product))
}

fn integer_result(writer: &mut Writer, value: Val, site: Site) -> Result<Ty> {
    let ty = writer.ty(site.result)?;
    if writer.is_integer(ty) && writer.lane_count(ty) == writer.lane_count(value.ty) {
        Ok(ty)
    } else {
        Err(wrong_signature())
    }
}

/// A saturating conversion. To an odd width below 64, it is done in a standard one and then clamped.
fn saturated_integer(cx: &mut FunctionContext, op: Op, value: Val, ty: Ty) -> Result<Val> {
    let width = cx.writer.width(ty);
    let suffixes = Suffixes { saturated: true, ..Suffixes::default() };
    if matches!(width, 8 | 16 | 32 | 64..) {
        return decorated_conversion(cx, op, value, ty, suffixes);
    }
    let wide = cx.writer.with_width(ty, width.next_multiple_of(32));
    let mut result = decorated_conversion(cx, op, value, wide, suffixes)?;
    let bounds: &[_] = match op {
        Op::ConvertFToS => &[(Predicate::Slt, (1 << (width - 1)) - 1), (Predicate::Sgt, u64::MAX << (width - 1))],
        _ => &[(Predicate::Ult, (1 << width) - 1)],
    };
    for &(predicate, bound) in bounds {
        let bound = cx.writer.int(wide, bound);
        result = cx.integer_extremum(predicate, result, bound);
    }
    Ok(cx.resize(result, ty))
}

fn rounded_conversion(cx: &mut FunctionContext, op: CastOp, arguments: &[Value], site: Site) -> Result<Val> {
    let [value] = exact_operands(cx, arguments)?;
    let ty = cx.writer.ty(site.result)?;
    let floats = [!matches!(op, CastOp::UIToFP | CastOp::SIToFP), !matches!(op, CastOp::FPToUI | CastOp::FPToSI)];
    let fits = |ty, is_float| if is_float { cx.writer.is_float(ty) } else { cx.writer.is_integer(ty) };
    if !fits(value.ty, floats[0]) || !fits(ty, floats[1]) || cx.writer.lane_count(ty) != cx.writer.lane_count(value.ty)
    {
        return Err(wrong_signature());
    }
    let (op, value) = cx.rounded_once(op, value, ty);
    match (rounding_mode(cx.ir, site)?, operators::CASTS.to_spirv(op)) {
        (rounding @ Some(_), Some(instruction)) if !cx.writer.is_bool(value.ty) => {
            decorated_conversion(cx, instruction, value, ty, Suffixes { rounding, ..Suffixes::default() })
        }
        _ => Ok(cx.convert(op, value, ty)),
    }
}

/// `frexp` and `modf`.
fn split(cx: &mut FunctionContext, instruction: OpenCl, value: Val, site: Site) -> Result<Val> {
    let second = cx.writer.ty(cx.ir.member_type(site.result, 1).ok_or_else(wrong_signature)?)?;
    if cx.writer.lane_count(second) != cx.writer.lane_count(value.ty) || cx.writer.width(second) < 2 {
        return Err(wrong_signature());
    }
    let wide = cx.widen_bfloat(value);
    let stored = if instruction == OpenCl::frexp { cx.writer.with_width(wide.ty, 32) } else { wide.ty };
    let mut seconds = Vec::new();
    let mut step = |cx: &mut FunctionContext, ty, part: &[Val]| {
        let content = cx.writer.with_scalar(ty, cx.writer.scalar_kind(stored));
        let variable = cx.stack_variable(content);
        let first = cx.extended(instruction, ty, &[part[0], variable]);
        seconds.push(cx.emit(Op::Load, content, variable));
        first
    };
    let first = match is_standard_length(cx.writer.lane_count(value.ty)) {
        true => step(cx, wide.ty, &[wide]),
        false => cx.piece_by_piece(wide.ty, &[wide], &mut step),
    };
    let stored = cx.concatenate(stored, &seconds);
    let narrowing = if instruction == OpenCl::frexp { CastOp::SExt } else { CastOp::FPTrunc };
    let results = [cx.convert(CastOp::FPTrunc, first, value.ty), cx.convert(narrowing, stored, second)];
    pair(cx, site.result, results)
}

/// The operations whose two operands have the type of the result.
pub(super) fn float_pair(cx: &mut FunctionContext, float: Float, flags: Flags, left: Val, right: Val) -> Val {
    match float {
        Float::Binary(op) => cx.flagged_binary(op, flags, left, right),
        Float::Extremum(predicate, nan) => {
            let is_free = nan == Nan::LosesIfQuiet && !cx.target.orders_zeros;
            let known = if is_free { Flags::NO_SIGNED_ZEROS } else { Flags::NONE };
            cx.extremum(predicate, nan, flags | known, [left, right])
        }
        _ => left,
    }
}

/// `llvm.is.fpclass`. Each class is a range of bit patterns, and neighbouring ranges are tested as one.
fn is_of_class(cx: &mut FunctionContext, value: Val, classes: u32) -> Result<Val> {
    let TyKind::Float(kind) = cx.writer.scalar_kind(value.ty) else { return Err(wrong_signature()) };
    let sign = 1u64 << (kind.bits() - 1);
    let normal = 1 << kind.fraction_bits();
    let infinity = sign - normal;
    let quiet = infinity + (normal >> 1);
    // Zero, subnormal, normal, infinity, signalling NaN and quiet NaN, with the bit of the mask for each sign.
    let ranges = [
        (0, 0),
        (1, normal - 1),
        (normal, infinity - 1),
        (infinity, infinity),
        (infinity + 1, quiet - 1),
        (quiet, sign - 1),
    ];
    let positive = [6, 7, 8, 9, 0, 1];
    let negative = [5, 4, 3, 2, 0, 1];
    let mut bits = cx.bits_of(value);
    let is_symmetric =
        positive.iter().zip(negative).all(|(positive, negative)| (classes >> positive ^ classes >> negative) & 1 == 0);
    if is_symmetric {
        bits = cx.binary_by(BinaryOp::And, bits, sign - 1);
    }
    let mut tested: Vec<(u64, u64)> = Vec::new();
    for (offset, mask_bits) in [(0, positive), (sign, negative)].into_iter().take(if is_symmetric { 1 } else { 2 }) {
        for (_, (low, high)) in mask_bits.into_iter().zip(ranges).filter(|(bit, _)| classes >> bit & 1 != 0) {
            match tested.last_mut() {
                Some(last) if last.1 + 1 == offset + low => last.1 = offset + high,
                _ => tested.push((offset + low, offset + high)),
            }
        }
    }
    let mut result = None;
    for (low, high) in tested {
        let distance = if low == 0 { bits } else { cx.binary_by(BinaryOp::Sub, bits, low) };
        let is_within = cx.compare_with(Predicate::Ule, distance, high - low);
        result = Some(result.map_or(is_within, |earlier| cx.binary(BinaryOp::Or, earlier, is_within)));
    }
    Ok(result.unwrap_or_else(|| cx.compare(Predicate::FFalse, value, value)))
}

/// Passes on the error in ulps that the call allows. Under one ulp, that is more than OpenCL promises of an
/// operation that `may_be_inexact`, and so no hint.
pub(super) fn limit_error(writer: &mut Writer, site: Site, result: Val, may_be_inexact: bool) {
    let ir = writer.ir;
    let allowed = ir.number_attribute::<f32>(ir[site.call.attributes].function, attributes::MAX_ERROR);
    let Some(ulps) = allowed else { return };
    let decoration = Decoration::FPMaxErrorDecorationINTEL;
    let is_hint = !(may_be_inexact && ulps < 1.0);
    if !is_hint || writer.keeps_hint(format_args!("the attribute `\"{}\"`", attributes::MAX_ERROR), decoration.info()) {
        writer.out.decorate(result.id, decoration, ulps.to_bits());
    }
}
