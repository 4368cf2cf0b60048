//! The intrinsics on floats, in their plain, constrained and `fpbuiltin` forms.

use super::integers::Integer;
use super::{Argument, Site, wrong_signature};
use crate::calls::spirv_names::Suffixes;
use crate::calls::{operators, right_of};
use crate::error::{Error, Result};
use crate::llvm::{Access, BinaryOp, CastOp, FloatKind, Predicate, Value, ValueKind};
use crate::options::Permission;
use crate::spirv::{Decoration, FPRoundingMode, Op, OpenCl};
use crate::to_spirv::target::is_standard_length;
use crate::to_spirv::{Shape, Translator, Ty, Val};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::to_spirv) enum Float {
    Binary(BinaryOp),
    Extended(OpenCl),
    /// `maximum` or `minimum`, by when the first operand wins.
    Extremum(Predicate),
    /// The second operand is an integer.
    Scaled(OpenCl),
    /// The instruction stores a second result.
    Split(OpenCl),
    /// The two results are those of two instructions.
    Both(OpenCl, OpenCl),
    /// Rounds, and converts to an integer.
    ToInteger(OpenCl),
    Saturating(Op),
    Convert(CastOp),
    /// To or from the bits of a `half`.
    HalfBits,
    Canonicalize,
    Class,
    Compare,
}

/// The names of rounding modes in metadata. `None` is whichever is in force.
const ROUNDING: &[(&str, Option<FPRoundingMode>)] = &[
    ("round.dynamic", None),
    ("round.tonearest", Some(FPRoundingMode::RTE)),
    ("round.towardzero", Some(FPRoundingMode::RTZ)),
    ("round.upward", Some(FPRoundingMode::RTP)),
    ("round.downward", Some(FPRoundingMode::RTN)),
];

impl<'a> Translator<'a> {
    pub(super) fn metadata_argument(&self, argument: Value) -> Option<&'a str> {
        let ValueKind::Metadata(id) = argument.kind() else { return None };
        self.ir.metadata_string(id)
    }

    pub(super) fn rounding_mode(&self, site: Site<'_>) -> Result<Option<FPRoundingMode>> {
        let mut names = site.arguments.iter().filter_map(|&argument| self.metadata_argument(argument));
        let Some(name) = names.find(|name| name.starts_with("round.")) else { return Ok(None) };
        right_of(ROUNDING, name).ok_or_else(|| Error::unsupported(format!("SPIR-V has no rounding mode `{name}`")))
    }

    pub(super) fn float_intrinsic(&mut self, float: Float, site: Site<'a>) -> Result<Val> {
        let count =
            site.arguments.iter().take_while(|argument| !matches!(argument.kind(), ValueKind::Metadata(_))).count();
        let (arguments, first) = (&site.arguments[..count], &site.arguments[..count.min(1)]);
        let result = match float {
            Float::Extended(instruction) => {
                let mut operands = [Val::NONE; 3];
                match instruction.info().map_or(0, |info| info.operands.len()) {
                    1 => operands[..1].copy_from_slice(&self.alike::<1>(arguments, Self::is_float)?),
                    2 => operands[..2].copy_from_slice(&self.alike::<2>(arguments, Self::is_float)?),
                    _ => operands = self.alike(arguments, Self::is_float)?,
                }
                self.extended(instruction, operands[0].ty, &operands[..count])
            }
            Float::Binary(_) | Float::Extremum(_) => {
                let [left, right] = self.alike(arguments, Self::is_float)?;
                self.float_pair(float, site, left, right)
            }
            Float::Compare => {
                let [left, right] = self.alike(arguments, Self::is_float)?;
                let name = site.arguments.get(2).and_then(|&name| self.metadata_argument(name)).unwrap_or_default();
                self.compare(Predicate::from_keyword(&format!("fcmp {name}")).ok_or_else(wrong_signature)?, left, right)
            }
            Float::Convert(op) => return self.rounded_conversion(op, arguments, site),
            Float::HalfBits => {
                let ([value], ty) = (self.operands(arguments)?, self.ty(site.result)?);
                let half = self.make(Shape::Float(FloatKind::Half));
                match (self.shape(value.ty), self.shape(ty)) {
                    (Shape::Int(16), Shape::Float(_)) => {
                        let half = self.with_bits(half, value);
                        self.convert(CastOp::FPExt, half, ty)
                    }
                    (Shape::Float(_), Shape::Int(16)) => {
                        let half = self.convert(CastOp::FPTrunc, value, half);
                        self.bits_of(half)
                    }
                    _ => return Err(wrong_signature()),
                }
            }
            _ => {
                let [value] = self.alike(first, Self::is_float)?;
                self.unary_float(float, value, site)?
            }
        };
        self.limit_error(site, result, matches!(float, Float::Binary(BinaryOp::FDiv) | Float::Extended(_)));
        Ok(result)
    }

    /// The intrinsics whose only float operand is `value`.
    fn unary_float(&mut self, float: Float, value: Val, site: Site<'a>) -> Result<Val> {
        match float {
            Float::Scaled(instruction) => {
                let [mut power] = self.alike(site.arguments.get(1..2).unwrap_or_default(), Self::is_integer)?;
                if self.width(power.ty) > 32 {
                    for (bound, predicate) in [(i32::MAX, Predicate::Slt), (i32::MIN, Predicate::Sgt)] {
                        let bound = self.bit_pattern(power.ty, |bit| bound >> bit.min(31) & 1 != 0);
                        power = self.integer_pair(Integer::Extremum(predicate), power, bound);
                    }
                }
                let word = self.with_width(power.ty, 32);
                let power = self.convert(CastOp::SExt, power, word);
                let power = self.splat(power, value.ty);
                Ok(self.extended(instruction, value.ty, &[value, power]))
            }
            Float::Split(instruction) => self.split(instruction, value, site),
            Float::Both(sine, cosine) => {
                let results = [sine, cosine].map(|instruction| self.extended(instruction, value.ty, &[value]));
                // `llvm.fpbuiltin.sincos` gives its results through pointers.
                let &[_, first, second] = site.arguments else { return self.pair(site.result, results) };
                for (pointer, result) in [first, second].into_iter().zip(results) {
                    let pointer = self.operand(pointer)?;
                    self.limit_error(site, result, true);
                    self.store_to(pointer, result, Access::PLAIN)?;
                }
                Ok(Val::NONE)
            }
            Float::ToInteger(instruction) => {
                let (ty, rounded) = (self.integer_result(value, site)?, self.extended(instruction, value.ty, &[value]));
                Ok(self.convert(CastOp::FPToSI, rounded, ty))
            }
            Float::Saturating(op) => {
                let (ty, value) = (self.integer_result(value, site)?, self.widen_bfloat(value));
                // OpenCL has a NaN become 0 too, but Intel's CPU runtime does not keep to that.
                let (is_nan, zero) = (self.compare(Predicate::FUno, value, value), self.null(ty));
                self.saturated_integer(op, value, ty).map(|result| self.select(is_nan, zero, result))
            }
            Float::Class => self.literal(site, Argument::Given(1)).map(|classes| self.is_of_class(value, classes)),
            _ => {
                let word = self.with_width(value.ty, 32);
                let one = self.int(word, 1);
                let one = self.convert(CastOp::UIToFP, one, value.ty);
                Ok(self.binary(BinaryOp::FMul, value, one))
            }
        }
    }

    fn integer_result(&mut self, value: Val, site: Site<'a>) -> Result<Ty> {
        let ty = self.ty(site.result)?;
        if self.is_integer(ty) && self.lanes(ty).1 == self.lanes(value.ty).1 { Ok(ty) } else { Err(wrong_signature()) }
    }

    /// A saturating conversion. To an odd width below 64, it is done in a standard one and then clamped.
    fn saturated_integer(&mut self, op: Op, value: Val, ty: Ty) -> Result<Val> {
        let (width, suffixes) = (self.width(ty), Suffixes { saturated: true, ..Suffixes::default() });
        if matches!(width, 8 | 16 | 32 | 64..) {
            return self.decorated_conversion(op, value, ty, suffixes);
        }
        let wide = self.with_width(ty, width.next_multiple_of(32));
        let mut result = self.decorated_conversion(op, value, wide, suffixes)?;
        let bounds: &[_] = match op {
            Op::ConvertFToS => &[(Predicate::Slt, (1 << (width - 1)) - 1), (Predicate::Sgt, u64::MAX << (width - 1))],
            _ => &[(Predicate::Ult, (1 << width) - 1)],
        };
        for &(predicate, bound) in bounds {
            let bound = self.int(wide, bound);
            result = self.integer_pair(Integer::Extremum(predicate), result, bound);
        }
        Ok(self.resize(result, ty))
    }

    fn rounded_conversion(&mut self, op: CastOp, arguments: &[Value], site: Site<'a>) -> Result<Val> {
        let ([value], ty) = (self.operands(arguments)?, self.ty(site.result)?);
        let floats = [!matches!(op, CastOp::UIToFP | CastOp::SIToFP), !matches!(op, CastOp::FPToUI | CastOp::FPToSI)];
        let fits = |ty, is_float| if is_float { self.is_float(ty) } else { self.is_integer(ty) };
        if !fits(value.ty, floats[0]) || !fits(ty, floats[1]) || self.lanes(ty).1 != self.lanes(value.ty).1 {
            return Err(wrong_signature());
        }
        match (self.rounding_mode(site)?, right_of(operators::CASTS, op)) {
            (rounding @ Some(_), Some(instruction)) if !self.is_bool(value.ty) => {
                self.decorated_conversion(instruction, value, ty, Suffixes { rounding, ..Suffixes::default() })
            }
            _ => Ok(self.convert(op, value, ty)),
        }
    }

    /// `frexp` and `modf`.
    fn split(&mut self, instruction: OpenCl, value: Val, site: Site<'a>) -> Result<Val> {
        let second = self.ty(self.ir.member_type(site.result, 1).ok_or_else(wrong_signature)?)?;
        if !is_standard_length(self.lanes(value.ty).1)
            || self.lanes(second).1 != self.lanes(value.ty).1
            || self.width(second) < 2
        {
            return Err(wrong_signature());
        }
        let wide = self.widen_bfloat(value);
        let stored = if instruction == OpenCl::frexp { self.with_width(wide.ty, 32) } else { wide.ty };
        let variable = self.stack_variable(stored);
        let first = self.extended(instruction, wide.ty, &[wide, variable]);
        let stored = self.load_from(variable, stored, Access::PLAIN)?;
        let narrowing = if instruction == OpenCl::frexp { CastOp::SExt } else { CastOp::FPTrunc };
        let results = [self.convert(CastOp::FPTrunc, first, value.ty), self.convert(narrowing, stored, second)];
        self.pair(site.result, results)
    }

    /// The operations whose two operands have the type of the result.
    pub(super) fn float_pair(&mut self, float: Float, site: Site<'_>, left: Val, right: Val) -> Val {
        match float {
            Float::Binary(op) => self.flagged_binary(op, site.call.flags, left, right),
            Float::Extended(instruction) => self.extended(instruction, left.ty, &[left, right]),
            Float::Extremum(predicate) => self.strict_extremum(predicate, left, right),
            _ => left,
        }
    }

    /// The larger or smaller operand, where a NaN wins and -0 is below +0.
    pub(in crate::to_spirv) fn strict_extremum(&mut self, predicate: Predicate, left: Val, right: Val) -> Val {
        let (is_left, is_nan) = (self.compare(predicate, left, right), self.compare(Predicate::FUno, left, left));
        let is_left = self.binary(BinaryOp::Or, is_left, is_nan);
        let [left_bits, right_bits] = [left, right].map(|operand| self.bits_of(operand));
        let chosen = self.select(is_left, left_bits, right_bits);
        // Equal operands differ at most in the sign of zero.
        let merged =
            self.binary(if predicate == Predicate::FOgt { BinaryOp::And } else { BinaryOp::Or }, left_bits, right_bits);
        let is_equal = self.compare(Predicate::FOeq, left, right);
        let bits = self.select(is_equal, merged, chosen);
        self.with_bits(left.ty, bits)
    }

    /// `llvm.is.fpclass`. Each class is a range of bit patterns, and neighbouring ranges are tested as one.
    fn is_of_class(&mut self, value: Val, classes: u32) -> Val {
        let Shape::Float(kind) = self.scalar_shape(value.ty) else { return Val::NONE };
        let (sign, normal) = (1u64 << (kind.bits() - 1), 1 << kind.fraction_bits());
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
        let (positive, negative) = ([6, 7, 8, 9, 0, 1], [5, 4, 3, 2, 0, 1]);
        let mut bits = self.bits_of(value);
        let is_symmetric = positive
            .iter()
            .zip(negative)
            .all(|(positive, negative)| (classes >> positive ^ classes >> negative) & 1 == 0);
        if is_symmetric {
            bits = self.binary_by(BinaryOp::And, bits, sign - 1);
        }
        let mut tested: Vec<(u64, u64)> = Vec::new();
        for (offset, mask_bits) in [(0, positive), (sign, negative)].into_iter().take(if is_symmetric { 1 } else { 2 })
        {
            for (_, (low, high)) in mask_bits.into_iter().zip(ranges).filter(|(bit, _)| classes >> bit & 1 != 0) {
                match tested.last_mut() {
                    Some(last) if last.1 + 1 == offset + low => last.1 = offset + high,
                    _ => tested.push((offset + low, offset + high)),
                }
            }
        }
        let mut result = None;
        for (low, high) in tested {
            let distance = if low == 0 { bits } else { self.binary_by(BinaryOp::Sub, bits, low) };
            let is_within = self.compare_with(Predicate::Ule, distance, high - low);
            result = Some(result.map_or(is_within, |earlier| self.binary(BinaryOp::Or, earlier, is_within)));
        }
        result.unwrap_or_else(|| self.compare(Predicate::FFalse, value, value))
    }

    /// Passes on the error in ulps that the call allows. Under one ulp, that is more than OpenCL promises of an
    /// operation that `may_be_inexact`, and so no hint.
    pub(super) fn limit_error(&mut self, site: Site<'_>, result: Val, may_be_inexact: bool) {
        let ir = self.ir;
        let allowed = ir.number_attribute::<f32>(ir[site.call.attributes].function, "fpbuiltin-max-error");
        let Some(ulps) = allowed.filter(|_| result != Val::NONE) else {
            return;
        };
        let decoration = Decoration::FPMaxErrorDecorationINTEL;
        if may_be_inexact && ulps < 1.0 || self.permission_of(decoration.info()) == Permission::Always {
            self.out.decorate(result.id, decoration, &[ulps.to_bits()]);
        }
    }
}
