//! The instructions for FPGAs that their compilers know by names of their own.

use super::{Pair, both};
use crate::spirv::Op;

/// The text of the annotation that stands for `OpFPGARegALTERA`.
pub(crate) const REGISTER: &str = "__builtin_intel_fpga_reg";

/// A name goes on with a row of [`ARBITRARY_PRECISION`], and then with the types of the result and of each value, as
/// in `intel_arbitrary_float_add.i14.i13.i15`.
pub(crate) const PREFIX: &str = "intel_arbitrary_";

pub(crate) const ARBITRARY_PRECISION: &[Pair<&str, Op>] = &[
    both("float_sincospi", Op::ArbitraryFloatSinCosPiALTERA),
    both("float_cast", Op::ArbitraryFloatCastALTERA),
    both("float_cast_from_int", Op::ArbitraryFloatCastFromIntALTERA),
    both("float_cast_to_int", Op::ArbitraryFloatCastToIntALTERA),
    both("float_add", Op::ArbitraryFloatAddALTERA),
    both("float_sub", Op::ArbitraryFloatSubALTERA),
    both("float_mul", Op::ArbitraryFloatMulALTERA),
    both("float_div", Op::ArbitraryFloatDivALTERA),
    both("float_gt", Op::ArbitraryFloatGTALTERA),
    both("float_ge", Op::ArbitraryFloatGEALTERA),
    both("float_lt", Op::ArbitraryFloatLTALTERA),
    both("float_le", Op::ArbitraryFloatLEALTERA),
    both("float_eq", Op::ArbitraryFloatEQALTERA),
    both("float_recip", Op::ArbitraryFloatRecipALTERA),
    both("float_rsqrt", Op::ArbitraryFloatRSqrtALTERA),
    both("float_cbrt", Op::ArbitraryFloatCbrtALTERA),
    both("float_hypot", Op::ArbitraryFloatHypotALTERA),
    both("float_sqrt", Op::ArbitraryFloatSqrtALTERA),
    both("float_log", Op::ArbitraryFloatLogINTEL),
    both("float_log2", Op::ArbitraryFloatLog2INTEL),
    both("float_log10", Op::ArbitraryFloatLog10INTEL),
    both("float_log1p", Op::ArbitraryFloatLog1pINTEL),
    both("float_exp", Op::ArbitraryFloatExpINTEL),
    both("float_exp2", Op::ArbitraryFloatExp2INTEL),
    both("float_exp10", Op::ArbitraryFloatExp10INTEL),
    both("float_expm1", Op::ArbitraryFloatExpm1INTEL),
    both("float_sin", Op::ArbitraryFloatSinINTEL),
    both("float_cos", Op::ArbitraryFloatCosINTEL),
    both("float_sincos", Op::ArbitraryFloatSinCosINTEL),
    both("float_sinpi", Op::ArbitraryFloatSinPiINTEL),
    both("float_cospi", Op::ArbitraryFloatCosPiINTEL),
    both("float_asin", Op::ArbitraryFloatASinINTEL),
    both("float_asinpi", Op::ArbitraryFloatASinPiINTEL),
    both("float_acos", Op::ArbitraryFloatACosINTEL),
    both("float_acospi", Op::ArbitraryFloatACosPiINTEL),
    both("float_atan", Op::ArbitraryFloatATanINTEL),
    both("float_atanpi", Op::ArbitraryFloatATanPiINTEL),
    both("float_atan2", Op::ArbitraryFloatATan2INTEL),
    both("float_pow", Op::ArbitraryFloatPowINTEL),
    both("float_powr", Op::ArbitraryFloatPowRINTEL),
    both("float_pown", Op::ArbitraryFloatPowNINTEL),
    both("fixed_sqrt", Op::FixedSqrtALTERA),
    both("fixed_recip", Op::FixedRecipALTERA),
    both("fixed_rsqrt", Op::FixedRsqrtALTERA),
    both("fixed_sin", Op::FixedSinALTERA),
    both("fixed_cos", Op::FixedCosALTERA),
    both("fixed_sincos", Op::FixedSinCosALTERA),
    both("fixed_sinpi", Op::FixedSinPiALTERA),
    both("fixed_cospi", Op::FixedCosPiALTERA),
    both("fixed_sincospi", Op::FixedSinCosPiALTERA),
    both("fixed_log", Op::FixedLogALTERA),
    both("fixed_exp", Op::FixedExpALTERA),
];

/// The argument that says whether a number is signed, which is an `i1` where the other literals are `i32`.
pub(crate) fn sign_position(op: Op, name: &str) -> Option<usize> {
    match op {
        Op::ArbitraryFloatCastFromIntALTERA | Op::ArbitraryFloatCastToIntALTERA => Some(2),
        Op::ArbitraryFloatPowNINTEL => Some(3),
        _ => name.starts_with("fixed_").then_some(1),
    }
}
