//! The rounding modes that intrinsics name in their metadata.
//!
//! A conversion always gets its mode. On constrained arithmetic, the mode only states the one that is in force, so it
//! is kept where SPIR-V has a form for it, and dropped elsewhere.

use super::site::{Site, metadata_argument};
use crate::calls::intrinsics::Float;
use crate::error::{Error, Result};
use crate::llvm::{self, BinaryOp};
use crate::notes::Keep;
use crate::spirv::{Capability, Decoration, FPRoundingMode, Op, OpenCl};
use crate::to_spirv::analysis::target::is_standard_length;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::Val;

struct Rounding {
    name: &'static str,
    mode: Option<FPRoundingMode>,
    /// The instruction that rounds to a whole number in this way.
    to_whole: OpenCl,
}

const ROUNDINGS: [Rounding; 5] = [
    Rounding { name: "round.tonearest", mode: Some(FPRoundingMode::RTE), to_whole: OpenCl::rint },
    Rounding { name: "round.towardzero", mode: Some(FPRoundingMode::RTZ), to_whole: OpenCl::trunc },
    Rounding { name: "round.upward", mode: Some(FPRoundingMode::RTP), to_whole: OpenCl::ceil },
    Rounding { name: "round.downward", mode: Some(FPRoundingMode::RTN), to_whole: OpenCl::floor },
    Rounding { name: "round.tonearestaway", mode: None, to_whole: OpenCl::round },
];

/// The name of the mode, unless that is whichever is in force.
fn mode_name<'a>(ir: &'a llvm::Module, site: Site) -> Option<&'a str> {
    let mut names = site.arguments.iter().filter_map(|&argument| metadata_argument(ir, argument));
    names.find(|name| name.starts_with("round.")).filter(|&name| name != "round.dynamic")
}

fn rounding_named(name: &str) -> Option<&'static Rounding> {
    ROUNDINGS.iter().find(|row| row.name == name)
}

/// The mode of a conversion.
pub(super) fn rounding_mode(ir: &llvm::Module, site: Site) -> Result<Option<FPRoundingMode>> {
    let Some(name) = mode_name(ir, site) else { return Ok(None) };
    rounding_named(name).and_then(|row| row.mode).map(Some).ok_or_else(|| {
        Error::unsupported(format!("SPIR-V has no rounding mode `{name}`"))
            .with_help("use `round.tonearest`, `round.towardzero`, `round.upward` or `round.downward`")
    })
}

/// The operation that a constrained `float` comes to, and the mode to decorate it with.
#[cold]
pub(super) fn constrain(writer: &mut Writer, float: Float, site: Site) -> (Float, Option<FPRoundingMode>) {
    let ir = writer.ir;
    if site.arguments.last().and_then(|&last| metadata_argument(ir, last)) == Some("fpexcept.strict") {
        writer.out.notes.dropped("`fpexcept.strict`", Keep::Nothing);
    }
    let Some(rounding) = mode_name(ir, site).and_then(rounding_named) else { return (float, None) };
    match float {
        Float::Convert(_) => (float, None),
        Float::Extended(OpenCl::rint) => (Float::Extended(rounding.to_whole), None),
        Float::ToInteger(OpenCl::rint) => (Float::ToInteger(rounding.to_whole), None),
        Float::Binary(BinaryOp::FDiv) | Float::Extended(OpenCl::sqrt) if rounding.mode.is_some() => {
            let what = format_args!("`{}` of a division or a square root", rounding.name);
            let is_kept = writer.keeps_hint(what, Capability::RoundedDivideSqrtINTEL.info());
            (float, rounding.mode.filter(|_| is_kept))
        }
        _ => {
            writer.out.notes.dropped(format_args!("`{}` of arithmetic", rounding.name), Keep::Nothing);
            (float, None)
        }
    }
}

/// The quotient of two operands, or the square root of one, correctly rounded in `mode`.
pub(super) fn rounded_division_or_root(cx: &mut FunctionContext, mode: FPRoundingMode, operands: &[Val]) -> Val {
    let ty = operands[0].ty;
    if !is_standard_length(cx.writer.lane_count(ty)) {
        return cx.lane_by_lane(ty, operands, &mut |cx, _, lanes| rounded_division_or_root(cx, mode, lanes));
    }
    let wide: Vec<Val> = operands.iter().map(|&operand| cx.widen_bfloat(operand)).collect();
    let mut result = match wide[..] {
        [left, right] => cx.binary(BinaryOp::FDiv, left, right),
        _ => cx.extended(OpenCl::sqrt, wide[0].ty, &wide),
    };
    cx.writer.out.decorate(result.id, Decoration::FPRoundingMode, mode);
    if result.ty != ty {
        result = cx.op(Op::FConvert, ty, [result]);
        cx.writer.out.decorate(result.id, Decoration::FPRoundingMode, mode);
    }
    result
}
