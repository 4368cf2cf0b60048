//! LLVM's intrinsics, by their names without `llvm.` and without the types that they are overloaded on.
//!
//! One that is a single instruction takes a row and no code: `both("fma", core(Op::FmaKHR, Operands::Floats))`.

use super::{Mapping, Pair, both, only_to_llvm, only_to_spirv};
use crate::llvm::{BinaryOp, CastOp, Predicate};
use crate::spirv::{BuiltIn, GroupOperation, Op, OpenCl};

pub(crate) const PREFIX: &str = "llvm.";

/// What an intrinsic is in SPIR-V.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intrinsic {
    /// One instruction, whose operands are the arguments. They and the result have one type.
    Plain(Instruction, Operands),
    /// The same as a call of the `__spirv_` function of this instruction.
    Call(Op),
    BuiltIn(BuiltIn),
    /// It has no effect on a device. Its result, if it has one, is zero.
    Nothing,
    Trap,
    /// It gives its first argument.
    Identity,
    /// As [`Self::Identity`] or [`Self::Nothing`], or this instruction if its extension is asked for.
    Hint(Op, Operands),
    Annotation,
    Lifetime(Op),
    Stack(Op),
    Bulk(Bulk),
    ObjectSize,
    PointerMask,
    /// A gather or scatter, which is this instruction if its extension is asked for.
    Masked(Op),
    MaskedAccess(Transfer, Addressing),
    MaskedDivision(BinaryOp),
    /// Updates what each of a vector of pointers points to.
    Histogram(Integer),
    Matrix(Transfer),
    /// `llvm.experimental.memset.pattern`.
    Pattern,
    LoadRelative,
    /// It gives 1: the scale of vectors, the rounding mode "to nearest", or true.
    One,
    /// An instruction of OpenCL.std whose result need not have the type of its operands.
    Geometric(OpenCl),
    /// An instruction whose operands are the scope `Subgroup` and then the arguments.
    Subgroup(Op),
    /// Combines a value over the subgroup, by the first instruction for integers and by the second for floats.
    Collective(GroupOperation, Op, Op),
    Barrier,
    Permute(Permute),
    Across(Across),
    Predicated(Predicated),
    Integer(Integer),
    Float(Float),
    Reduce(Reduction),
    ToArbitrary,
    FromArbitrary,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Instruction {
    Core(Op),
    /// Of OpenCL.std.
    Extended(OpenCl),
}

/// What the operands of an instruction are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operands {
    /// Integers or vectors of them, on whose type the intrinsic is overloaded.
    Integers,
    /// Likewise, floats.
    Floats,
    /// One `i1`.
    Truth,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bulk {
    Copy,
    Move,
    Set,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transfer {
    Load,
    Store,
}

/// Where the lanes of a vector are in memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Addressing {
    Contiguous,
    /// Only the active lanes take room.
    Packed,
    Strided,
    /// Each has a pointer of its own.
    Scattered,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Permute {
    Reverse,
    /// A negative offset counts from the end of the first vector.
    Splice,
    SpliceLeft,
    SpliceRight,
    Insert,
    Extract,
    Interleave,
    Deinterleave,
    Transpose,
    Compress,
}

/// What is computed from the numbers of lanes, or from several lanes at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Across {
    Steps,
    ActiveLanes,
    /// How many lanes the next round of a loop takes.
    Length,
    WriteAfterRead,
    ReadAfterWrite,
    TrailingZeros,
    LastActive,
    Match,
    PartialSum,
    MatrixProduct,
}

/// `llvm.vector.reduce.*`, by the operation on two lanes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reduction {
    Integers(Integer),
    Floats(Float),
}

/// `llvm.vp.*`, by what it does with the active lanes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Predicated {
    Integer(Integer),
    Float(Float),
    Reduce(Reduction),
    Access(Transfer, Addressing),
    LoadFirst,
    /// A cast among integers and pointers. One with a float is a [`Float::Convert`].
    Cast(CastOp),
    Negate,
    Compare,
    Merge,
    TrailingZeros,
    Splat,
    Reverse,
    Splice,
}

/// A product or quotient of numbers with so many bits after the point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FixedPoint {
    pub(crate) op: BinaryOp,
    pub(crate) extension: CastOp,
    pub(crate) overflow: Overflow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overflow {
    Undefined,
    Saturates,
}

/// A [`CastOp`] here tells the signedness, by how the operands are extended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Integer {
    Binary(BinaryOp),
    Abs,
    /// The first operand if the predicate holds, else the second.
    Extremum(Predicate),
    /// -1, 0 or 1, given the predicate for "less".
    Order(Predicate),
    Count(OpenCl),
    /// Reverses the order of units of so many bits.
    Reverse(u32),
    Funnel(BinaryOp),
    Checked(BinaryOp, CastOp),
    Saturating(BinaryOp, CastOp),
    Fixed(FixedPoint),
    CarrylessProduct,
    ExtractBits,
    DepositBits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Float {
    Binary(BinaryOp),
    Extended(OpenCl),
    /// `maximum`, `minimum` and their kin, by when the first operand wins.
    Extremum(Predicate, Nan),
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

/// Whether a [`Float::Extremum`] of a NaN and a number gives the NaN.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nan {
    Wins,
    Loses,
    /// A signalling one may do either, as in OpenCL's `fmin`.
    LosesIfQuiet,
}

const fn core(op: Op, operands: Operands) -> Intrinsic {
    Intrinsic::Plain(Instruction::Core(op), operands)
}

const fn extended(instruction: OpenCl, operands: Operands) -> Intrinsic {
    Intrinsic::Plain(Instruction::Extended(instruction), operands)
}

const fn fixed(op: BinaryOp, extension: CastOp, overflow: Overflow) -> Intrinsic {
    Intrinsic::Integer(Integer::Fixed(FixedPoint { op, extension, overflow }))
}

const fn reduce_floats(operation: Float) -> Intrinsic {
    Intrinsic::Reduce(Reduction::Floats(operation))
}

const fn predicated_access(transfer: Transfer, addressing: Addressing) -> Intrinsic {
    Intrinsic::Predicated(Predicated::Access(transfer, addressing))
}

const fn wave_total(integers: Op, floats: Op) -> Intrinsic {
    Intrinsic::Collective(GroupOperation::Reduce, integers, floats)
}

const fn wave_prefix(integers: Op, floats: Op) -> Intrinsic {
    Intrinsic::Collective(GroupOperation::ExclusiveScan, integers, floats)
}

/// The spellings that go to LLVM IR are those that LLVM 19 has and later releases upgrade.
pub(crate) const INTRINSICS: &[Pair<&str, Intrinsic>] = &[
    // One instruction.
    only_to_spirv("acos", extended(OpenCl::acos, Operands::Floats)),
    only_to_spirv("acosh", extended(OpenCl::acosh, Operands::Floats)),
    only_to_spirv("asin", extended(OpenCl::asin, Operands::Floats)),
    only_to_spirv("asinh", extended(OpenCl::asinh, Operands::Floats)),
    only_to_spirv("atan", extended(OpenCl::atan, Operands::Floats)),
    only_to_spirv("atan2", extended(OpenCl::atan2, Operands::Floats)),
    only_to_spirv("atanh", extended(OpenCl::atanh, Operands::Floats)),
    only_to_spirv("ceil", extended(OpenCl::ceil, Operands::Floats)),
    only_to_spirv("copysign", extended(OpenCl::copysign, Operands::Floats)),
    only_to_spirv("cos", extended(OpenCl::cos, Operands::Floats)),
    only_to_spirv("cosh", extended(OpenCl::cosh, Operands::Floats)),
    only_to_spirv("erf", extended(OpenCl::erf, Operands::Floats)),
    only_to_spirv("erfc", extended(OpenCl::erfc, Operands::Floats)),
    only_to_spirv("exp", extended(OpenCl::exp, Operands::Floats)),
    only_to_spirv("exp10", extended(OpenCl::exp10, Operands::Floats)),
    only_to_spirv("exp2", extended(OpenCl::exp2, Operands::Floats)),
    only_to_spirv("expm1", extended(OpenCl::expm1, Operands::Floats)),
    only_to_spirv("fabs", extended(OpenCl::fabs, Operands::Floats)),
    only_to_spirv("floor", extended(OpenCl::floor, Operands::Floats)),
    only_to_spirv("fma", extended(OpenCl::fma, Operands::Floats)),
    only_to_spirv("hypot", extended(OpenCl::hypot, Operands::Floats)),
    only_to_spirv("log", extended(OpenCl::log, Operands::Floats)),
    only_to_spirv("log10", extended(OpenCl::log10, Operands::Floats)),
    only_to_spirv("log1p", extended(OpenCl::log1p, Operands::Floats)),
    only_to_spirv("log2", extended(OpenCl::log2, Operands::Floats)),
    only_to_spirv("pow", extended(OpenCl::pow, Operands::Floats)),
    only_to_spirv("rint", extended(OpenCl::rint, Operands::Floats)),
    only_to_spirv("round", extended(OpenCl::round, Operands::Floats)),
    only_to_spirv("rsqrt", extended(OpenCl::rsqrt, Operands::Floats)),
    only_to_spirv("sin", extended(OpenCl::sin, Operands::Floats)),
    only_to_spirv("sinh", extended(OpenCl::sinh, Operands::Floats)),
    only_to_spirv("sqrt", extended(OpenCl::sqrt, Operands::Floats)),
    only_to_spirv("tan", extended(OpenCl::tan, Operands::Floats)),
    only_to_spirv("tanh", extended(OpenCl::tanh, Operands::Floats)),
    only_to_spirv("trunc", extended(OpenCl::trunc, Operands::Floats)),
    only_to_spirv("fmuladd", extended(OpenCl::mad, Operands::Floats)),
    only_to_spirv("nearbyint", extended(OpenCl::rint, Operands::Floats)),
    only_to_spirv("roundeven", extended(OpenCl::rint, Operands::Floats)),
    only_to_llvm("fma", core(Op::FmaKHR, Operands::Floats)),
    only_to_llvm("bitreverse", core(Op::BitReverse, Operands::Integers)),
    // Memory, hints, and what has no effect.
    both("memcpy", Intrinsic::Bulk(Bulk::Copy)),
    only_to_spirv("memcpy.inline", Intrinsic::Bulk(Bulk::Copy)),
    only_to_spirv("memmove", Intrinsic::Bulk(Bulk::Move)),
    only_to_spirv("memset", Intrinsic::Bulk(Bulk::Set)),
    only_to_spirv("memset.inline", Intrinsic::Bulk(Bulk::Set)),
    both("lifetime.start", Intrinsic::Lifetime(Op::LifetimeStart)),
    both("lifetime.end", Intrinsic::Lifetime(Op::LifetimeStop)),
    both("stacksave", Intrinsic::Stack(Op::SaveMemoryINTEL)),
    both("stackrestore", Intrinsic::Stack(Op::RestoreMemoryINTEL)),
    both("assume", Intrinsic::Hint(Op::AssumeTrueKHR, Operands::Truth)),
    both("expect", Intrinsic::Hint(Op::ExpectKHR, Operands::Integers)),
    only_to_spirv("expect.with.probability", Intrinsic::Hint(Op::ExpectKHR, Operands::Integers)),
    both("arithmetic.fence", Intrinsic::Hint(Op::ArithmeticFenceEXT, Operands::Floats)),
    only_to_spirv("annotation", Intrinsic::Annotation),
    both("var.annotation", Intrinsic::Annotation),
    only_to_spirv("ptr.annotation", Intrinsic::Annotation),
    both("masked.gather", Intrinsic::Masked(Op::MaskedGatherINTEL)),
    both("masked.scatter", Intrinsic::Masked(Op::MaskedScatterINTEL)),
    only_to_spirv("masked.load", Intrinsic::MaskedAccess(Transfer::Load, Addressing::Contiguous)),
    only_to_spirv("masked.store", Intrinsic::MaskedAccess(Transfer::Store, Addressing::Contiguous)),
    only_to_spirv("masked.expandload", Intrinsic::MaskedAccess(Transfer::Load, Addressing::Packed)),
    only_to_spirv("masked.compressstore", Intrinsic::MaskedAccess(Transfer::Store, Addressing::Packed)),
    only_to_spirv("vector.histogram.add", Intrinsic::Histogram(Integer::Binary(BinaryOp::Add))),
    only_to_spirv("vector.histogram.uadd.sat", Intrinsic::Histogram(Integer::Saturating(BinaryOp::Add, CastOp::ZExt))),
    only_to_spirv("vector.histogram.umax", Intrinsic::Histogram(Integer::Extremum(Predicate::Ugt))),
    only_to_spirv("vector.histogram.umin", Intrinsic::Histogram(Integer::Extremum(Predicate::Ult))),
    only_to_spirv("matrix.column.major.load", Intrinsic::Matrix(Transfer::Load)),
    only_to_spirv("matrix.column.major.store", Intrinsic::Matrix(Transfer::Store)),
    only_to_spirv("memset.pattern", Intrinsic::Pattern),
    only_to_spirv("load.relative", Intrinsic::LoadRelative),
    only_to_spirv("flt.rounds", Intrinsic::One),
    only_to_spirv("get.rounding", Intrinsic::One),
    only_to_spirv("vscale", Intrinsic::One),
    only_to_spirv("widenable.condition", Intrinsic::One),
    only_to_spirv("looptrap", Intrinsic::Trap),
    only_to_spirv("preserve.static.offset", Intrinsic::Identity),
    only_to_spirv("objectsize", Intrinsic::ObjectSize),
    only_to_spirv("ptrmask", Intrinsic::PointerMask),
    only_to_spirv("convert.to.arbitrary.fp", Intrinsic::ToArbitrary),
    only_to_spirv("convert.from.arbitrary.fp", Intrinsic::FromArbitrary),
    only_to_spirv("trap", Intrinsic::Trap),
    only_to_spirv("ubsantrap", Intrinsic::Trap),
    only_to_spirv("launder.invariant.group", Intrinsic::Identity),
    only_to_spirv("strip.invariant.group", Intrinsic::Identity),
    only_to_spirv("ssa.copy", Intrinsic::Identity),
    only_to_spirv("allow.runtime.check", Intrinsic::Nothing),
    only_to_spirv("allow.ubsan.check", Intrinsic::Nothing),
    only_to_spirv("codeview.annotation", Intrinsic::Nothing),
    only_to_spirv("debugtrap", Intrinsic::Nothing),
    only_to_spirv("donothing", Intrinsic::Nothing),
    only_to_spirv("noalias.scope.decl", Intrinsic::Nothing),
    only_to_spirv("fake.use", Intrinsic::Nothing),
    only_to_spirv("instrprof.cover", Intrinsic::Nothing),
    only_to_spirv("instrprof.increment", Intrinsic::Nothing),
    only_to_spirv("instrprof.increment.step", Intrinsic::Nothing),
    only_to_spirv("instrprof.value.profile", Intrinsic::Nothing),
    only_to_spirv("invariant.start", Intrinsic::Nothing),
    only_to_spirv("invariant.end", Intrinsic::Nothing),
    only_to_spirv("is.constant", Intrinsic::Nothing),
    only_to_spirv("prefetch", Intrinsic::Nothing),
    only_to_spirv("pseudoprobe", Intrinsic::Nothing),
    only_to_spirv("sideeffect", Intrinsic::Nothing),
    only_to_spirv("allow.sanitize.address", Intrinsic::Nothing),
    only_to_spirv("allow.sanitize.hwaddress", Intrinsic::Nothing),
    only_to_spirv("allow.sanitize.memory", Intrinsic::Nothing),
    only_to_spirv("allow.sanitize.thread", Intrinsic::Nothing),
    only_to_spirv("convergence.anchor", Intrinsic::Nothing),
    only_to_spirv("convergence.entry", Intrinsic::Nothing),
    only_to_spirv("convergence.loop", Intrinsic::Nothing),
    only_to_spirv("instrprof.callsite", Intrinsic::Nothing),
    only_to_spirv("instrprof.mcdc.parameters", Intrinsic::Nothing),
    only_to_spirv("instrprof.mcdc.tvbitmap.update", Intrinsic::Nothing),
    only_to_spirv("instrprof.timestamp", Intrinsic::Nothing),
    only_to_spirv("clear_cache", Intrinsic::Nothing),
    only_to_spirv("pcmarker", Intrinsic::Nothing),
    only_to_spirv("reloc.none", Intrinsic::Nothing),
    // LangRef has these give zero where a target cannot tell.
    only_to_spirv("frameaddress", Intrinsic::Nothing),
    only_to_spirv("returnaddress", Intrinsic::Nothing),
    only_to_spirv("get.dynamic.area.offset", Intrinsic::Nothing),
    only_to_spirv("readcyclecounter", Intrinsic::Nothing),
    only_to_spirv("readsteadycounter", Intrinsic::Nothing),
    // Arithmetic that may take several instructions.
    only_to_spirv("abs", Intrinsic::Integer(Integer::Abs)),
    only_to_spirv("smax", Intrinsic::Integer(Integer::Extremum(Predicate::Sgt))),
    only_to_spirv("smin", Intrinsic::Integer(Integer::Extremum(Predicate::Slt))),
    only_to_spirv("umax", Intrinsic::Integer(Integer::Extremum(Predicate::Ugt))),
    only_to_spirv("umin", Intrinsic::Integer(Integer::Extremum(Predicate::Ult))),
    only_to_spirv("scmp", Intrinsic::Integer(Integer::Order(Predicate::Slt))),
    only_to_spirv("ucmp", Intrinsic::Integer(Integer::Order(Predicate::Ult))),
    only_to_spirv("ctpop", Intrinsic::Integer(Integer::Count(OpenCl::popcount))),
    only_to_spirv("ctlz", Intrinsic::Integer(Integer::Count(OpenCl::clz))),
    only_to_spirv("cttz", Intrinsic::Integer(Integer::Count(OpenCl::ctz))),
    only_to_spirv("bswap", Intrinsic::Integer(Integer::Reverse(8))),
    only_to_spirv("bitreverse", Intrinsic::Integer(Integer::Reverse(1))),
    only_to_spirv("fshl", Intrinsic::Integer(Integer::Funnel(BinaryOp::Shl))),
    only_to_spirv("fshr", Intrinsic::Integer(Integer::Funnel(BinaryOp::LShr))),
    only_to_spirv("sadd.with.overflow", Intrinsic::Integer(Integer::Checked(BinaryOp::Add, CastOp::SExt))),
    both("uadd.with.overflow", Intrinsic::Integer(Integer::Checked(BinaryOp::Add, CastOp::ZExt))),
    only_to_spirv("ssub.with.overflow", Intrinsic::Integer(Integer::Checked(BinaryOp::Sub, CastOp::SExt))),
    both("usub.with.overflow", Intrinsic::Integer(Integer::Checked(BinaryOp::Sub, CastOp::ZExt))),
    only_to_spirv("smul.with.overflow", Intrinsic::Integer(Integer::Checked(BinaryOp::Mul, CastOp::SExt))),
    only_to_spirv("umul.with.overflow", Intrinsic::Integer(Integer::Checked(BinaryOp::Mul, CastOp::ZExt))),
    only_to_spirv("sadd.sat", Intrinsic::Integer(Integer::Saturating(BinaryOp::Add, CastOp::SExt))),
    only_to_spirv("uadd.sat", Intrinsic::Integer(Integer::Saturating(BinaryOp::Add, CastOp::ZExt))),
    only_to_spirv("ssub.sat", Intrinsic::Integer(Integer::Saturating(BinaryOp::Sub, CastOp::SExt))),
    only_to_spirv("usub.sat", Intrinsic::Integer(Integer::Saturating(BinaryOp::Sub, CastOp::ZExt))),
    only_to_spirv("sshl.sat", Intrinsic::Integer(Integer::Saturating(BinaryOp::Shl, CastOp::SExt))),
    only_to_spirv("ushl.sat", Intrinsic::Integer(Integer::Saturating(BinaryOp::Shl, CastOp::ZExt))),
    only_to_spirv("smul.fix", fixed(BinaryOp::Mul, CastOp::SExt, Overflow::Undefined)),
    only_to_spirv("smul.fix.sat", fixed(BinaryOp::Mul, CastOp::SExt, Overflow::Saturates)),
    only_to_spirv("umul.fix", fixed(BinaryOp::Mul, CastOp::ZExt, Overflow::Undefined)),
    only_to_spirv("umul.fix.sat", fixed(BinaryOp::Mul, CastOp::ZExt, Overflow::Saturates)),
    only_to_spirv("sdiv.fix", fixed(BinaryOp::SDiv, CastOp::SExt, Overflow::Undefined)),
    only_to_spirv("sdiv.fix.sat", fixed(BinaryOp::SDiv, CastOp::SExt, Overflow::Saturates)),
    only_to_spirv("udiv.fix", fixed(BinaryOp::UDiv, CastOp::ZExt, Overflow::Undefined)),
    only_to_spirv("udiv.fix.sat", fixed(BinaryOp::UDiv, CastOp::ZExt, Overflow::Saturates)),
    only_to_spirv("clmul", Intrinsic::Integer(Integer::CarrylessProduct)),
    only_to_spirv("pext", Intrinsic::Integer(Integer::ExtractBits)),
    only_to_spirv("pdep", Intrinsic::Integer(Integer::DepositBits)),
    only_to_spirv("masked.sdiv", Intrinsic::MaskedDivision(BinaryOp::SDiv)),
    only_to_spirv("masked.udiv", Intrinsic::MaskedDivision(BinaryOp::UDiv)),
    only_to_spirv("masked.srem", Intrinsic::MaskedDivision(BinaryOp::SRem)),
    only_to_spirv("masked.urem", Intrinsic::MaskedDivision(BinaryOp::URem)),
    only_to_spirv("maximum", Intrinsic::Float(Float::Extremum(Predicate::FOgt, Nan::Wins))),
    only_to_spirv("minimum", Intrinsic::Float(Float::Extremum(Predicate::FOlt, Nan::Wins))),
    only_to_spirv("maximumnum", Intrinsic::Float(Float::Extremum(Predicate::FOgt, Nan::Loses))),
    only_to_spirv("minimumnum", Intrinsic::Float(Float::Extremum(Predicate::FOlt, Nan::Loses))),
    only_to_spirv("maxnum", Intrinsic::Float(Float::Extremum(Predicate::FOgt, Nan::LosesIfQuiet))),
    only_to_spirv("minnum", Intrinsic::Float(Float::Extremum(Predicate::FOlt, Nan::LosesIfQuiet))),
    only_to_spirv("powi", Intrinsic::Float(Float::Scaled(OpenCl::pown))),
    only_to_spirv("ldexp", Intrinsic::Float(Float::Scaled(OpenCl::ldexp))),
    only_to_spirv("frexp", Intrinsic::Float(Float::Split(OpenCl::frexp))),
    only_to_spirv("modf", Intrinsic::Float(Float::Split(OpenCl::modf))),
    only_to_spirv("sincos", Intrinsic::Float(Float::Both(OpenCl::sin, OpenCl::cos))),
    only_to_spirv("sincospi", Intrinsic::Float(Float::Both(OpenCl::sinpi, OpenCl::cospi))),
    only_to_spirv("lround", Intrinsic::Float(Float::ToInteger(OpenCl::round))),
    only_to_spirv("llround", Intrinsic::Float(Float::ToInteger(OpenCl::round))),
    only_to_spirv("lrint", Intrinsic::Float(Float::ToInteger(OpenCl::rint))),
    only_to_spirv("llrint", Intrinsic::Float(Float::ToInteger(OpenCl::rint))),
    only_to_spirv("fptosi.sat", Intrinsic::Float(Float::Saturating(Op::ConvertFToS))),
    only_to_spirv("fptoui.sat", Intrinsic::Float(Float::Saturating(Op::ConvertFToU))),
    only_to_spirv("fptrunc.round", Intrinsic::Float(Float::Convert(CastOp::FPTrunc))),
    only_to_spirv("convert.to.fp16", Intrinsic::Float(Float::HalfBits)),
    only_to_spirv("convert.from.fp16", Intrinsic::Float(Float::HalfBits)),
    only_to_spirv("canonicalize", Intrinsic::Float(Float::Canonicalize)),
    only_to_spirv("is.fpclass", Intrinsic::Float(Float::Class)),
    only_to_spirv("fcmp", Intrinsic::Float(Float::Compare)),
    only_to_spirv("fcmps", Intrinsic::Float(Float::Compare)),
    only_to_spirv("vector.reduce.fadd", reduce_floats(Float::Binary(BinaryOp::FAdd))),
    only_to_spirv("vector.reduce.fmul", reduce_floats(Float::Binary(BinaryOp::FMul))),
    only_to_spirv("vector.reduce.fmax", reduce_floats(Float::Extremum(Predicate::FOgt, Nan::LosesIfQuiet))),
    only_to_spirv("vector.reduce.fmin", reduce_floats(Float::Extremum(Predicate::FOlt, Nan::LosesIfQuiet))),
    only_to_spirv("vector.reduce.fmaximum", reduce_floats(Float::Extremum(Predicate::FOgt, Nan::Wins))),
    only_to_spirv("vector.reduce.fminimum", reduce_floats(Float::Extremum(Predicate::FOlt, Nan::Wins))),
    // Whole vectors. The digit of `interleave2` and its kin is left out.
    only_to_spirv("vector.reverse", Intrinsic::Permute(Permute::Reverse)),
    only_to_spirv("vector.splice", Intrinsic::Permute(Permute::Splice)),
    only_to_spirv("vector.splice.left", Intrinsic::Permute(Permute::SpliceLeft)),
    only_to_spirv("vector.splice.right", Intrinsic::Permute(Permute::SpliceRight)),
    only_to_spirv("vector.insert", Intrinsic::Permute(Permute::Insert)),
    only_to_spirv("vector.extract", Intrinsic::Permute(Permute::Extract)),
    only_to_spirv("vector.interleave", Intrinsic::Permute(Permute::Interleave)),
    only_to_spirv("vector.deinterleave", Intrinsic::Permute(Permute::Deinterleave)),
    only_to_spirv("vector.compress", Intrinsic::Permute(Permute::Compress)),
    only_to_spirv("matrix.transpose", Intrinsic::Permute(Permute::Transpose)),
    only_to_spirv("stepvector", Intrinsic::Across(Across::Steps)),
    only_to_spirv("get.active.lane.mask", Intrinsic::Across(Across::ActiveLanes)),
    only_to_spirv("get.vector.length", Intrinsic::Across(Across::Length)),
    only_to_spirv("loop.dependence.war.mask", Intrinsic::Across(Across::WriteAfterRead)),
    only_to_spirv("loop.dependence.raw.mask", Intrinsic::Across(Across::ReadAfterWrite)),
    only_to_spirv("cttz.elts", Intrinsic::Across(Across::TrailingZeros)),
    only_to_spirv("vector.extract.last.active", Intrinsic::Across(Across::LastActive)),
    only_to_spirv("vector.match", Intrinsic::Across(Across::Match)),
    only_to_spirv("vector.partial.reduce.add", Intrinsic::Across(Across::PartialSum)),
    only_to_spirv("vector.partial.reduce.fadd", Intrinsic::Across(Across::PartialSum)),
    only_to_spirv("matrix.multiply", Intrinsic::Across(Across::MatrixProduct)),
    // Those of `llvm.vp.*` that are more than the prefix and the name of a plain operation.
    only_to_spirv("vp.load", predicated_access(Transfer::Load, Addressing::Contiguous)),
    only_to_spirv("vp.store", predicated_access(Transfer::Store, Addressing::Contiguous)),
    only_to_spirv("vp.gather", predicated_access(Transfer::Load, Addressing::Scattered)),
    only_to_spirv("vp.scatter", predicated_access(Transfer::Store, Addressing::Scattered)),
    only_to_spirv("vp.strided.load", predicated_access(Transfer::Load, Addressing::Strided)),
    only_to_spirv("vp.strided.store", predicated_access(Transfer::Store, Addressing::Strided)),
    only_to_spirv("vp.load.ff", Intrinsic::Predicated(Predicated::LoadFirst)),
    only_to_spirv("vp.fneg", Intrinsic::Predicated(Predicated::Negate)),
    only_to_spirv("vp.fcmp", Intrinsic::Predicated(Predicated::Compare)),
    only_to_spirv("vp.icmp", Intrinsic::Predicated(Predicated::Compare)),
    only_to_spirv("vp.select", Intrinsic::Predicated(Predicated::Merge)),
    only_to_spirv("vp.merge", Intrinsic::Predicated(Predicated::Merge)),
    only_to_spirv("vp.cttz.elts", Intrinsic::Predicated(Predicated::TrailingZeros)),
    only_to_spirv("vp.splat", Intrinsic::Predicated(Predicated::Splat)),
    only_to_spirv("vp.reverse", Intrinsic::Predicated(Predicated::Reverse)),
    only_to_spirv("vp.splice", Intrinsic::Predicated(Predicated::Splice)),
    only_to_spirv("vp.roundtozero", Intrinsic::Predicated(Predicated::Float(Float::Extended(OpenCl::trunc)))),
    // What clang's own SPIR-V builtins come to.
    only_to_spirv("spv.thread.id", Intrinsic::BuiltIn(BuiltIn::GlobalInvocationId)),
    only_to_spirv("spv.thread.id.in.group", Intrinsic::BuiltIn(BuiltIn::LocalInvocationId)),
    only_to_spirv("spv.group.id", Intrinsic::BuiltIn(BuiltIn::WorkgroupId)),
    only_to_spirv("spv.num.workgroups", Intrinsic::BuiltIn(BuiltIn::NumWorkgroups)),
    only_to_spirv("spv.workgroup.size", Intrinsic::BuiltIn(BuiltIn::WorkgroupSize)),
    only_to_spirv("spv.global.size", Intrinsic::BuiltIn(BuiltIn::GlobalSize)),
    only_to_spirv("spv.global.offset", Intrinsic::BuiltIn(BuiltIn::GlobalOffset)),
    only_to_spirv("spv.subgroup.size", Intrinsic::BuiltIn(BuiltIn::SubgroupSize)),
    only_to_spirv("spv.subgroup.max.size", Intrinsic::BuiltIn(BuiltIn::SubgroupMaxSize)),
    only_to_spirv("spv.num.subgroups", Intrinsic::BuiltIn(BuiltIn::NumSubgroups)),
    only_to_spirv("spv.subgroup.id", Intrinsic::BuiltIn(BuiltIn::SubgroupId)),
    only_to_spirv("spv.subgroup.local.invocation.id", Intrinsic::BuiltIn(BuiltIn::SubgroupLocalInvocationId)),
    only_to_spirv("spv.flattened.thread.id.in.group", Intrinsic::BuiltIn(BuiltIn::LocalInvocationIndex)),
    only_to_spirv("spv.wave.get.lane.count", Intrinsic::BuiltIn(BuiltIn::SubgroupSize)),
    only_to_spirv("spv.subgroup.ballot", Intrinsic::Subgroup(Op::GroupNonUniformBallot)),
    only_to_spirv("spv.wave.ballot", Intrinsic::Subgroup(Op::GroupNonUniformBallot)),
    only_to_spirv("spv.wave.readlane", Intrinsic::Subgroup(Op::GroupNonUniformShuffle)),
    only_to_spirv("spv.wave.all", Intrinsic::Subgroup(Op::GroupNonUniformAll)),
    only_to_spirv("spv.wave.any", Intrinsic::Subgroup(Op::GroupNonUniformAny)),
    only_to_spirv("spv.wave.is.first.lane", Intrinsic::Subgroup(Op::GroupNonUniformElect)),
    only_to_spirv("spv.group.memory.barrier.with.group.sync", Intrinsic::Barrier),
    only_to_spirv("spv.distance", Intrinsic::Geometric(OpenCl::distance)),
    only_to_spirv("spv.length", Intrinsic::Geometric(OpenCl::length)),
    only_to_spirv("spv.normalize", Intrinsic::Geometric(OpenCl::normalize)),
    only_to_spirv("spv.smoothstep", Intrinsic::Geometric(OpenCl::smoothstep)),
    only_to_spirv("spv.wave.reduce.sum", wave_total(Op::GroupNonUniformIAdd, Op::GroupNonUniformFAdd)),
    only_to_spirv("spv.wave.product", wave_total(Op::GroupNonUniformIMul, Op::GroupNonUniformFMul)),
    only_to_spirv("spv.wave.reduce.max", wave_total(Op::GroupNonUniformSMax, Op::GroupNonUniformFMax)),
    only_to_spirv("spv.wave.reduce.min", wave_total(Op::GroupNonUniformSMin, Op::GroupNonUniformFMin)),
    only_to_spirv("spv.wave.reduce.umax", wave_total(Op::GroupNonUniformUMax, Op::GroupNonUniformFMax)),
    only_to_spirv("spv.wave.reduce.umin", wave_total(Op::GroupNonUniformUMin, Op::GroupNonUniformFMin)),
    only_to_spirv("spv.wave.prefix.sum", wave_prefix(Op::GroupNonUniformIAdd, Op::GroupNonUniformFAdd)),
    only_to_spirv("spv.wave.prefix.product", wave_prefix(Op::GroupNonUniformIMul, Op::GroupNonUniformFMul)),
    only_to_spirv("spv.cross", Intrinsic::Geometric(OpenCl::cross)),
    only_to_spirv("spv.sclamp", Intrinsic::Geometric(OpenCl::s_clamp)),
    only_to_spirv("spv.uclamp", Intrinsic::Geometric(OpenCl::u_clamp)),
    only_to_spirv("spv.degrees", extended(OpenCl::degrees, Operands::Floats)),
    only_to_spirv("spv.radians", extended(OpenCl::radians, Operands::Floats)),
    only_to_spirv("spv.lerp", extended(OpenCl::mix, Operands::Floats)),
    only_to_spirv("spv.step", extended(OpenCl::step, Operands::Floats)),
    only_to_spirv("spv.rsqrt", extended(OpenCl::rsqrt, Operands::Floats)),
    only_to_spirv("spv.fdot", Intrinsic::Call(Op::Dot)),
    only_to_spirv("spv.isfinite", Intrinsic::Call(Op::IsFinite)),
    only_to_spirv("spv.isinf", Intrinsic::Call(Op::IsInf)),
    only_to_spirv("spv.isnan", Intrinsic::Call(Op::IsNan)),
    only_to_spirv("spv.isnormal", Intrinsic::Call(Op::IsNormal)),
    only_to_spirv("spv.generic.cast.to.ptr.explicit", Intrinsic::Call(Op::GenericCastToPtrExplicit)),
];

/// The name of an intrinsic without the types that it is overloaded on.
pub(crate) fn stem(name: &str) -> &str {
    let is_type = |part: &str| {
        let after_letters = part.trim_start_matches(|c: char| c.is_ascii_lowercase());
        let letters = &part[..part.len() - after_letters.len()];
        matches!(part, "half" | "float" | "double")
            || matches!(letters, "i" | "f" | "bf" | "p" | "v" | "a")
                && after_letters.starts_with(|c: char| c.is_ascii_digit())
    };
    let end =
        name.match_indices('.').map(|(at, _)| at).find(|&at| is_type(name[at + 1..].split('.').next().unwrap_or("")));
    &name[..end.unwrap_or(name.len())]
}

impl Intrinsic {
    /// The intrinsic with this [`stem`]. A float instruction of OpenCL.std is given as [`Float::Extended`].
    pub(crate) fn named(name: &str) -> Option<Self> {
        // Many have lost this prefix in some release, and kept their meaning.
        let name = name.strip_prefix("experimental.").unwrap_or(name);
        let name = name
            .strip_suffix(|digit| matches!(digit, '2'..='8'))
            .filter(|name| name.ends_with("interleave"))
            .unwrap_or(name);
        if let Some(intrinsic) = INTRINSICS.to_spirv(name) {
            return Some(intrinsic.float().map_or(intrinsic, Self::Float));
        }
        if let Some(operation) = name.strip_prefix("vector.reduce.") {
            return Self::integer_reduction(operation).map(Self::Reduce);
        }
        if let Some(operation) = name.strip_prefix("vp.") {
            return Self::predicated(operation).map(Self::Predicated);
        }
        // These two families are the plain operation, with what they assume or allow in metadata or in attributes.
        let plain = name.strip_prefix("constrained.").or(name.strip_prefix("fpbuiltin."))?;
        Self::float_operation(plain).map(Self::Float)
    }

    fn integer_reduction(name: &str) -> Option<Reduction> {
        match INTRINSICS.to_spirv(name) {
            Some(Self::Integer(extremum @ Integer::Extremum(_))) => Some(extremum),
            _ => BinaryOp::from_keyword(name).map(Integer::Binary),
        }
        .map(Reduction::Integers)
    }

    /// The operator or intrinsic on floats of this name.
    fn float_operation(name: &str) -> Option<Float> {
        let binary = BinaryOp::from_keyword(name).filter(|op| op.is_float());
        let cast = CastOp::from_keyword(name).filter(|op| (CastOp::FPToUI..=CastOp::FPExt).contains(op));
        binary.map(Float::Binary).or(cast.map(Float::Convert)).or_else(|| INTRINSICS.to_spirv(name)?.float())
    }

    /// What follows `llvm.vp.`, where that names a plain operation.
    fn predicated(name: &str) -> Option<Predicated> {
        if let Some(operation) = name.strip_prefix("reduce.") {
            return match INTRINSICS.to_spirv(format!("vector.{name}").as_str()) {
                Some(Self::Reduce(reduction)) => Some(reduction),
                _ => Self::integer_reduction(operation),
            }
            .map(Predicated::Reduce);
        }
        match (CastOp::from_keyword(name), BinaryOp::from_keyword(name), INTRINSICS.to_spirv(name)) {
            (Some(op @ (CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::PtrToInt | CastOp::IntToPtr)), ..) => {
                Some(Predicated::Cast(op))
            }
            (_, Some(op), _) if !op.is_float() => Some(Predicated::Integer(Integer::Binary(op))),
            (.., Some(Self::Integer(integer))) => Some(Predicated::Integer(integer)),
            _ => Self::float_operation(name).map(Predicated::Float),
        }
    }

    /// Whether its translation may have some instructions for each lane, also where the target has the vector.
    pub(crate) fn takes_lanes_apart(self) -> bool {
        matches!(
            self,
            Self::Masked(_)
                | Self::MaskedAccess(..)
                | Self::Histogram(_)
                | Self::Matrix(_)
                | Self::Permute(_)
                | Self::Across(_)
                | Self::Predicated(_)
                | Self::Reduce(_)
        )
    }

    fn float(self) -> Option<Float> {
        match self {
            Self::Plain(Instruction::Extended(instruction), Operands::Floats) => Some(Float::Extended(instruction)),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    /// The instruction whose operands are the arguments, if there is one.
    pub(crate) fn instruction(self) -> Option<Instruction> {
        match self {
            Self::Plain(instruction, _) => Some(instruction),
            Self::Hint(op, _) | Self::Stack(op) | Self::Masked(op) => Some(Instruction::Core(op)),
            _ => None,
        }
    }
}
