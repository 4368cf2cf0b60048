//! The constants of a report, as numbers.

use crate::builtins::{Class, Format};
use crate::spirv::{Decoration, Decorations, Id, Module, Op, Section, Type, TypeId, view};
use float8::{F8E4M3, F8E5M2};
use std::collections::BTreeSet;

/// A scalar constant that has a narrow type or bfloat, or is cast to one.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct NarrowConstant {
    /// The constant's id.
    pub id: u32,
    /// Such as `E4M3`.
    pub format: &'static str,
    /// Its bit pattern.
    pub bits: u32,
    /// The number that it stands for.
    #[cfg_attr(feature = "serde", serde(serialize_with = "super::serialize::number"))]
    pub value: f64,
}

impl PartialEq for NarrowConstant {
    /// The value follows from the rest. Comparing it would make a report with a NaN differ from itself.
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.format, self.bits) == (other.id, other.format, other.bits)
    }
}

/// A scalar specialisation constant.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SpecConstant {
    /// Its `SpecId`.
    pub spec_id: u32,
    /// Its type, such as `i32` or `bfloat`.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub type_name: String,
    /// Its width in bits, which is 1 for a Boolean.
    pub width: u32,
    /// Whether it is a float, and not an integer or a Boolean.
    #[cfg_attr(feature = "serde", serde(rename = "float"))]
    pub is_float: bool,
    /// The bit pattern of its default value.
    pub default_bits: u64,
}

/// Each constant of a narrow type, and each that a function casts to one, which is how a lowered builtin takes it.
pub(super) fn narrow(module: &Module) -> Vec<NarrowConstant> {
    let declared = module.section(Section::Globals).iter().filter_map(|inst| inst.result().zip(inst.result_type()));
    let casts = module.section(Section::Definitions).iter().filter(|inst| inst.op() == Op::Bitcast);
    let cast = casts
        .map(view::Unary::of)
        .map(|cast| (cast.operand, cast.result_type))
        .filter(|&(id, _)| module.global(id).is_some());
    let constant = |(id, ty): (Id, TypeId)| {
        let inst =
            module.global(id).filter(|inst| matches!(inst.op(), Op::Constant | Op::SpecConstant | Op::ConstantNull))?;
        let format = Format::all().find(|format| format.info().family.is_some() && format.matches(module.ty(ty)))?;
        let bits = view::Constant::of(inst).words.first().unwrap_or(&0) & ((1 << format.info().bits?) - 1);
        Some(NarrowConstant { id: id.word(), format: format.name(), bits, value: value_of(format, bits) })
    };
    declared.chain(cast).collect::<BTreeSet<_>>().into_iter().filter_map(constant).collect()
}

fn value_of(format: Format, bits: u32) -> f64 {
    let info = format.info();
    let width = info.bits.unwrap_or(32);
    let signed = f64::from((bits << (32 - width)) as i32 >> (32 - width));
    let power = |exponent: i64| 2f64.powi(exponent as i32);
    let bias = || (1 << (info.exponent - 1)) - 1;
    match format {
        Format::E4M3 => F8E4M3::from_bits(bits as u8).to_f64(),
        Format::E5M2 => F8E5M2::from_bits(bits as u8).to_f64(),
        Format::BF16 => half::bf16::from_bits(bits as u16).to_f64(),
        Format::E8M0 if bits == 0xff => f64::NAN,
        Format::E8M0 => power(i64::from(bits) - bias()),
        _ if info.class != Class::Float || info.exponent == 0 => signed * power(-i64::from(info.mantissa)),
        // The rest have neither infinity nor NaN.
        _ => {
            let exponent = bits >> info.mantissa & ((1 << info.exponent) - 1);
            let fraction = bits & ((1 << info.mantissa) - 1);
            let significand = fraction | u32::from(exponent != 0) << info.mantissa;
            (f64::from(significand) * power(i64::from(exponent.max(1)) - bias() - i64::from(info.mantissa)))
                .copysign(signed)
        }
    }
}

pub(super) fn specialisable(module: &Module, decorations: &Decorations) -> Vec<SpecConstant> {
    let constants = module.section(Section::Globals).iter().filter_map(|inst| {
        let view::Constant { result_type, result, words } = view::Constant::of(inst);
        let default_bits = match inst.op() {
            Op::SpecConstant => words.iter().take(2).rfold(0, |bits, &word| bits << 32 | u64::from(word)),
            op @ (Op::SpecConstantTrue | Op::SpecConstantFalse) => u64::from(op == Op::SpecConstantTrue),
            _ => return None,
        };
        let width = module.component_width(result_type).max(1);
        Some(SpecConstant {
            spec_id: decorations.find(result, Decoration::SpecId)?.operand(0),
            type_name: module.show_type(result_type),
            width,
            is_float: matches!(module.ty(result_type), Type::Float { .. }),
            // The literal of a short signed integer has copies of its sign.
            default_bits: default_bits & u64::MAX >> u64::BITS.saturating_sub(width),
        })
    });
    constants.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2};
    use rustc_apfloat::{Float, FloatConvert};

    /// The values are those of the tables in the OCP Microscaling Formats specification.
    #[test]
    fn narrow_bits_read_as_the_specifications_say() {
        let fp4: Vec<f64> = (0..8).map(|bits| value_of(Format::E2M1, bits)).collect();
        assert_eq!(fp4, [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0]);
        for (format, bits, value) in [
            (Format::E2M1Intel, 0xf, -6.0),
            (Format::E2M3, 0x1f, 7.5),
            (Format::E2M3, 0x21, -0.125),
            (Format::E3M2, 0x1f, 28.0),
            (Format::E3M2, 0x01, 0.0625),
            (Format::E4M3, 0x7e, 448.0),
            (Format::E5M2, 0xfc, f64::NEG_INFINITY),
            (Format::E8M0, 0x80, 2.0),
            (Format::MXInt8, 0x81, -127.0 / 64.0),
            (Format::Int4, 0x8, -8.0),
            (Format::BF16, 0x3fc0, 1.5),
        ] {
            assert_eq!(value_of(format, bits), value, "{format:?} {bits:#x}");
        }
        assert!(value_of(Format::E4M3, 0x7f).is_nan() && value_of(Format::E8M0, 0xff).is_nan());
    }

    fn hold_to_apfloat<T: Float + FloatConvert<Double>>(format: Format) {
        for bits in 0..1u32 << T::BITS {
            let expected = T::from_bits(bits.into()).convert(&mut false).value;
            let value = value_of(format, bits);
            let is_same = u128::from(value.to_bits()) == expected.to_bits();
            assert!(is_same || value.is_nan() && expected.is_nan(), "{format:?} {bits:#x}");
        }
    }

    #[test]
    fn half_and_float8_give_each_constant_its_value() {
        hold_to_apfloat::<Float8E4M3FN>(Format::E4M3);
        hold_to_apfloat::<Float8E5M2>(Format::E5M2);
        hold_to_apfloat::<BFloat>(Format::BF16);
    }
}
