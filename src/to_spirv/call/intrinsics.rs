//! LLVM's intrinsics: the table of their names, and those that are neither integer nor float arithmetic.

use super::floats::Float;
use super::integers::Integer;
use super::{Argument, Callee, Site, wrong_signature};
use crate::calls::types::space;
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, BinaryOp, CastOp, Handle, Predicate, Value, ValueKind};
use crate::options::Permission;
use crate::spirv::{BuiltIn, Op, OpenCl, StorageClass};
use crate::to_spirv::bulk_memory::Bulk;
use crate::to_spirv::memory::alignment_word;
use crate::to_spirv::{Shape, Translator, Val};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::to_spirv) enum Intrinsic {
    /// It has no effect on a device. Its result, if it has one, is zero.
    Nothing,
    Trap,
    /// It gives its first argument.
    Identity,
    /// As [`Self::Identity`] or [`Self::Nothing`], or this instruction if its extension is asked for.
    Hint(Op),
    Annotation,
    Lifetime(Op),
    Stack(Op),
    Bulk(Bulk),
    ObjectSize,
    PointerMask,
    Masked(Op),
    Integer(Integer),
    Float(Float),
    /// `llvm.vector.reduce.*`, by the operation on two lanes.
    ReduceIntegers(Integer),
    ReduceFloats(Float),
    ToArbitrary,
    FromArbitrary,
}

const OTHERS: &[(&str, Intrinsic)] = &[
    ("memcpy", Intrinsic::Bulk(Bulk::Copy)),
    ("memcpy.inline", Intrinsic::Bulk(Bulk::Copy)),
    ("memmove", Intrinsic::Bulk(Bulk::Move)),
    ("memset", Intrinsic::Bulk(Bulk::Set)),
    ("memset.inline", Intrinsic::Bulk(Bulk::Set)),
    ("lifetime.start", Intrinsic::Lifetime(Op::LifetimeStart)),
    ("lifetime.end", Intrinsic::Lifetime(Op::LifetimeStop)),
    ("stacksave", Intrinsic::Stack(Op::SaveMemoryINTEL)),
    ("stackrestore", Intrinsic::Stack(Op::RestoreMemoryINTEL)),
    ("assume", Intrinsic::Hint(Op::AssumeTrueKHR)),
    ("expect", Intrinsic::Hint(Op::ExpectKHR)),
    ("expect.with.probability", Intrinsic::Hint(Op::ExpectKHR)),
    ("arithmetic.fence", Intrinsic::Hint(Op::ArithmeticFenceEXT)),
    ("annotation", Intrinsic::Annotation),
    ("var.annotation", Intrinsic::Annotation),
    ("ptr.annotation", Intrinsic::Annotation),
    ("masked.gather", Intrinsic::Masked(Op::MaskedGatherINTEL)),
    ("masked.scatter", Intrinsic::Masked(Op::MaskedScatterINTEL)),
    ("objectsize", Intrinsic::ObjectSize),
    ("ptrmask", Intrinsic::PointerMask),
    ("convert.to.arbitrary.fp", Intrinsic::ToArbitrary),
    ("convert.from.arbitrary.fp", Intrinsic::FromArbitrary),
    ("trap", Intrinsic::Trap),
    ("ubsantrap", Intrinsic::Trap),
    ("launder.invariant.group", Intrinsic::Identity),
    ("strip.invariant.group", Intrinsic::Identity),
    ("ssa.copy", Intrinsic::Identity),
    ("allow.runtime.check", Intrinsic::Nothing),
    ("allow.ubsan.check", Intrinsic::Nothing),
    ("codeview.annotation", Intrinsic::Nothing),
    ("debugtrap", Intrinsic::Nothing),
    ("donothing", Intrinsic::Nothing),
    ("experimental.noalias.scope.decl", Intrinsic::Nothing),
    ("fake.use", Intrinsic::Nothing),
    ("instrprof.cover", Intrinsic::Nothing),
    ("instrprof.increment", Intrinsic::Nothing),
    ("instrprof.increment.step", Intrinsic::Nothing),
    ("instrprof.value.profile", Intrinsic::Nothing),
    ("invariant.start", Intrinsic::Nothing),
    ("invariant.end", Intrinsic::Nothing),
    ("is.constant", Intrinsic::Nothing),
    ("prefetch", Intrinsic::Nothing),
    ("pseudoprobe", Intrinsic::Nothing),
    ("sideeffect", Intrinsic::Nothing),
];

const INTEGERS: &[(&str, Integer)] = &[
    ("abs", Integer::Abs),
    ("smax", Integer::Extremum(Predicate::Sgt)),
    ("smin", Integer::Extremum(Predicate::Slt)),
    ("umax", Integer::Extremum(Predicate::Ugt)),
    ("umin", Integer::Extremum(Predicate::Ult)),
    ("scmp", Integer::Order(Predicate::Slt)),
    ("ucmp", Integer::Order(Predicate::Ult)),
    ("ctpop", Integer::Count(OpenCl::popcount)),
    ("ctlz", Integer::Count(OpenCl::clz)),
    ("cttz", Integer::Count(OpenCl::ctz)),
    ("bswap", Integer::Reverse(8)),
    ("bitreverse", Integer::Reverse(1)),
    ("fshl", Integer::Funnel(BinaryOp::Shl)),
    ("fshr", Integer::Funnel(BinaryOp::LShr)),
    ("sadd.with.overflow", Integer::Checked(BinaryOp::Add, CastOp::SExt)),
    ("uadd.with.overflow", Integer::Checked(BinaryOp::Add, CastOp::ZExt)),
    ("ssub.with.overflow", Integer::Checked(BinaryOp::Sub, CastOp::SExt)),
    ("usub.with.overflow", Integer::Checked(BinaryOp::Sub, CastOp::ZExt)),
    ("smul.with.overflow", Integer::Checked(BinaryOp::Mul, CastOp::SExt)),
    ("umul.with.overflow", Integer::Checked(BinaryOp::Mul, CastOp::ZExt)),
    ("sadd.sat", Integer::Saturating(BinaryOp::Add, CastOp::SExt)),
    ("uadd.sat", Integer::Saturating(BinaryOp::Add, CastOp::ZExt)),
    ("ssub.sat", Integer::Saturating(BinaryOp::Sub, CastOp::SExt)),
    ("usub.sat", Integer::Saturating(BinaryOp::Sub, CastOp::ZExt)),
    ("sshl.sat", Integer::Saturating(BinaryOp::Shl, CastOp::SExt)),
    ("ushl.sat", Integer::Saturating(BinaryOp::Shl, CastOp::ZExt)),
];

/// The intrinsics that have the name of their instruction in OpenCL.std.
const SAME_NAME: &str = "acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 fabs \
    floor fma hypot log log10 log1p log2 pow rint round rsqrt sin sinh sqrt tan tanh trunc";

const FLOATS: &[(&str, Float)] = &[
    ("fmuladd", Float::Extended(OpenCl::mad)),
    ("maxnum", Float::Extended(OpenCl::fmax)),
    ("minnum", Float::Extended(OpenCl::fmin)),
    ("maximumnum", Float::Extended(OpenCl::fmax)),
    ("minimumnum", Float::Extended(OpenCl::fmin)),
    ("nearbyint", Float::Extended(OpenCl::rint)),
    ("roundeven", Float::Extended(OpenCl::rint)),
    ("maximum", Float::Extremum(Predicate::FOgt)),
    ("minimum", Float::Extremum(Predicate::FOlt)),
    ("powi", Float::Scaled(OpenCl::pown)),
    ("ldexp", Float::Scaled(OpenCl::ldexp)),
    ("frexp", Float::Split(OpenCl::frexp)),
    ("modf", Float::Split(OpenCl::modf)),
    ("sincos", Float::Both(OpenCl::sin, OpenCl::cos)),
    ("sincospi", Float::Both(OpenCl::sinpi, OpenCl::cospi)),
    ("lround", Float::ToInteger(OpenCl::round)),
    ("llround", Float::ToInteger(OpenCl::round)),
    ("lrint", Float::ToInteger(OpenCl::rint)),
    ("llrint", Float::ToInteger(OpenCl::rint)),
    ("fptosi.sat", Float::Saturating(Op::ConvertFToS)),
    ("fptoui.sat", Float::Saturating(Op::ConvertFToU)),
    ("fptrunc.round", Float::Convert(CastOp::FPTrunc)),
    ("convert.to.fp16", Float::HalfBits),
    ("convert.from.fp16", Float::HalfBits),
    ("canonicalize", Float::Canonicalize),
    ("is.fpclass", Float::Class),
    ("fcmp", Float::Compare),
    ("fcmps", Float::Compare),
];

const FLOAT_REDUCTIONS: &[(&str, Float)] = &[
    ("fadd", Float::Binary(BinaryOp::FAdd)),
    ("fmul", Float::Binary(BinaryOp::FMul)),
    ("fmax", Float::Extended(OpenCl::fmax)),
    ("fmin", Float::Extended(OpenCl::fmin)),
    ("fmaximum", Float::Extremum(Predicate::FOgt)),
    ("fminimum", Float::Extremum(Predicate::FOlt)),
];

/// The intrinsics that clang's own SPIR-V builtins come to.
const WORK_ITEMS: &[(&str, BuiltIn)] = &[
    ("spv.thread.id", BuiltIn::GlobalInvocationId),
    ("spv.thread.id.in.group", BuiltIn::LocalInvocationId),
    ("spv.group.id", BuiltIn::WorkgroupId),
    ("spv.num.workgroups", BuiltIn::NumWorkgroups),
    ("spv.workgroup.size", BuiltIn::WorkgroupSize),
    ("spv.global.size", BuiltIn::GlobalSize),
    ("spv.global.offset", BuiltIn::GlobalOffset),
    ("spv.subgroup.size", BuiltIn::SubgroupSize),
    ("spv.subgroup.max.size", BuiltIn::SubgroupMaxSize),
    ("spv.num.subgroups", BuiltIn::NumSubgroups),
    ("spv.subgroup.id", BuiltIn::SubgroupId),
    ("spv.subgroup.local.invocation.id", BuiltIn::SubgroupLocalInvocationId),
];

/// The name of an intrinsic without the types that it is overloaded on.
fn stem(name: &str) -> &str {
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

fn intrinsic_named(name: &str) -> Option<Intrinsic> {
    use crate::calls::right_of;
    if let Some(operation) = name.strip_prefix("vector.reduce.") {
        let integer = BinaryOp::from_keyword(operation).map(Integer::Binary).or(right_of(INTEGERS, operation));
        let integer = integer.filter(|integer| matches!(integer, Integer::Binary(_) | Integer::Extremum(_)));
        return right_of(FLOAT_REDUCTIONS, operation)
            .map(Intrinsic::ReduceFloats)
            .or(integer.map(Intrinsic::ReduceIntegers));
    }
    // These two families have the plain operation, and then what they assume or allow.
    let plain = name.strip_prefix("experimental.constrained.").or(name.strip_prefix("fpbuiltin."));
    let operator = plain.and_then(|plain| {
        let binary = BinaryOp::from_keyword(plain).filter(|op| op.is_float()).map(Float::Binary);
        binary.or(CastOp::from_keyword(plain)
            .filter(|op| (CastOp::FPToUI..=CastOp::FPExt).contains(op))
            .map(Float::Convert))
    });
    let plain = plain.unwrap_or(name);
    let same =
        || SAME_NAME.split_whitespace().any(|known| known == plain).then(|| OpenCl::named(plain))?.map(Float::Extended);
    right_of(OTHERS, name)
        .or_else(|| right_of(INTEGERS, name).map(Intrinsic::Integer))
        .or_else(|| operator.or(right_of(FLOATS, plain)).or_else(same).map(Intrinsic::Float))
}

/// What the intrinsics need to know of a function's stack.
#[derive(Clone, Copy)]
pub(in crate::to_spirv) struct Stack {
    is_dynamic: bool,
    /// Each lifetime marker names its variable. Leaving out only some would end a lifetime that never starts again.
    has_plain_lifetimes: bool,
}

impl<'a> Translator<'a> {
    pub(super) fn classify_intrinsic(&self, symbol: &str, name: &str) -> Result<Callee> {
        let name = stem(name);
        if let Some(intrinsic) = intrinsic_named(name) {
            Ok(Callee::Intrinsic(intrinsic))
        } else if let Some(built_in) = crate::calls::right_of(WORK_ITEMS, name) {
            Ok(Callee::BuiltIn(built_in))
        } else if name == "spv.generic.cast.to.ptr.explicit" {
            Ok(Callee::Instruction(Op::GenericCastToPtrExplicit, Default::default()))
        } else if self.options.unknown_intrinsics.iter().any(|prefix| symbol.starts_with(prefix)) {
            Ok(Callee::Function)
        } else {
            Err(Error::unsupported(format!("the intrinsic `{symbol}` has no translation"))
                .with_help("if the runtime knows it, pass it on with `llvm-spirv --spirv-allow-unknown-intrinsics`"))
        }
    }

    fn intrinsic_called(&self, op: &llvm::Op) -> Option<(Intrinsic, &'a [Value])> {
        let llvm::Op::Call(call) = op else { return None };
        match self.symbols[self.ir.as_function(call.callee)?.0.index()].callee? {
            Callee::Intrinsic(intrinsic) => Some((intrinsic, &self.ir[call.arguments])),
            _ => None,
        }
    }

    pub(in crate::to_spirv) fn is_trap(&self, op: &llvm::Op) -> bool {
        matches!(self.intrinsic_called(op), Some((Intrinsic::Trap, _)))
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, site: Site<'a>) -> Result<Val> {
        match intrinsic {
            Intrinsic::Integer(integer) => self.integer_intrinsic(integer, site),
            Intrinsic::Float(float) => self.float_intrinsic(float, site),
            Intrinsic::Bulk(bulk) => self.bulk_memory(bulk, site.call).map(|()| Val::NONE),
            Intrinsic::Lifetime(op) => {
                if let Some(variable) =
                    self.marked_variable(site.arguments).filter(|_| self.stack().has_plain_lifetimes)
                {
                    let variable = self.operand(variable)?;
                    self.code.push(op, &[variable.id, 0]);
                }
                Ok(Val::NONE)
            }
            Intrinsic::Stack(op) if self.permission_of_op(op) == Permission::Always || self.stack().is_dynamic => {
                let (byte, given) = (self.int_type(8), site.arguments.first());
                let ty = self.pointer_type(StorageClass::Function, byte);
                let operand = given.map(|&pointer| self.operand_as(pointer, ty)).transpose()?;
                self.instruction_of_type(op, site, operand.map(Argument::Val).as_slice(), ty)
            }
            Intrinsic::Hint(op) if self.permission_of_op(op) == Permission::Always => {
                let count = if op == Op::ExpectKHR { 2 } else { 1 };
                self.instruction_with(op, site, &[Argument::Given(0), Argument::Given(1)][..count])
            }
            Intrinsic::Nothing | Intrinsic::Trap | Intrinsic::Stack(_) | Intrinsic::Hint(Op::AssumeTrueKHR) => {
                if site.result == llvm::TypeId::VOID {
                    Ok(Val::NONE)
                } else {
                    self.ty(site.result).map(|ty| self.null(ty))
                }
            }
            Intrinsic::Identity | Intrinsic::Hint(_) => {
                self.body.forbids_contraction |= intrinsic == Intrinsic::Hint(Op::ArithmeticFenceEXT);
                self.address(*site.arguments.first().ok_or_else(wrong_signature)?)
            }
            Intrinsic::Annotation => self.annotate(site.arguments),
            // The size is unknown: zero if the least is asked for, else the most.
            Intrinsic::ObjectSize => {
                let (ty, is_least) = (self.ty(site.result)?, self.literal(site, Argument::Given(1))? != 0);
                if !self.is_integer(ty) {
                    return Err(wrong_signature());
                }
                Ok(if is_least { self.null(ty) } else { self.all_ones(ty) })
            }
            Intrinsic::PointerMask => {
                let [pointer, mask] = self.operands(site.arguments)?;
                let address = self.bits_of(pointer);
                let mask = self.coerce(mask, address.ty)?;
                let masked = self.binary(BinaryOp::And, address, mask);
                Ok(self.with_bits(pointer.ty, masked))
            }
            Intrinsic::Masked(op) => self.gather_or_scatter(op, site),
            Intrinsic::ReduceIntegers(_) | Intrinsic::ReduceFloats(_) => self.reduce(intrinsic, site),
            Intrinsic::ToArbitrary => self.convert_to_arbitrary(site),
            Intrinsic::FromArbitrary => self.convert_from_arbitrary(site),
        }
    }

    /// The variable of fixed size that a lifetime marker names. Its pointer is the last argument in every release.
    fn marked_variable(&self, arguments: &[Value]) -> Option<Value> {
        let variable = self.ir.strip_casts(*arguments.last()?);
        let ValueKind::Instruction(id) = variable.kind() else { return None };
        let is_private = self.ir.address_space(self.ir[id].ty) == Some(space::PRIVATE);
        matches!(self.ir[id].op, llvm::Op::Alloca { count, .. } if count.is_constant() && is_private)
            .then_some(variable)
    }

    fn stack(&mut self) -> Stack {
        let known = self.body.stack.unwrap_or_else(|| {
            let mut stack = Stack { is_dynamic: false, has_plain_lifetimes: true };
            for instruction in &self.ir[self.body.function.instructions] {
                if let llvm::Op::Alloca { count, .. } = instruction.op {
                    stack.is_dynamic |= !count.is_constant();
                } else if let Some((Intrinsic::Lifetime(_), arguments)) = self.intrinsic_called(&instruction.op) {
                    stack.has_plain_lifetimes &= self.marked_variable(arguments).is_some();
                }
            }
            stack
        });
        *self.body.stack.insert(known)
    }

    /// Since LLVM 22, the alignment is an attribute of the pointers and no argument.
    fn gather_or_scatter(&mut self, op: Op, site: Site<'a>) -> Result<Val> {
        let (ir, position) = (self.ir, usize::from(op == Op::MaskedScatterINTEL));
        let mut arguments: Vec<Argument> = (0..site.arguments.len()).map(Argument::Given).collect();
        if arguments.len() == 3 {
            let align = alignment_word(ir.parameter_align(site.call.attributes, position));
            arguments.insert(position + 1, Argument::Word(align));
        }
        let pointers = self.argument(site, Argument::Given(position))?;
        let data = if position == 0 { self.ty(site.result)? } else { self.argument(site, Argument::Given(0))?.ty };
        let Shape::Pointer(class, _) = self.scalar_shape(pointers.ty) else { return Err(wrong_signature()) };
        let ty = self.with_scalar(pointers.ty, Shape::Pointer(class, self.lanes(data).0));
        arguments[position] = Argument::Val(self.coerce(pointers, ty)?);
        self.instruction_with(op, site, &arguments)
    }

    /// Combines the lanes in order, after the start value if there is one.
    fn reduce(&mut self, intrinsic: Intrinsic, site: Site<'a>) -> Result<Val> {
        let (&vector, start) = site.arguments.split_last().ok_or_else(wrong_signature)?;
        let vector = self.operand(vector)?;
        let (element, count) = self.lanes(vector.ty);
        if count as usize > limits::UNROLLED_LANES {
            return Err(Error::limit("the number of lanes in a reduction", limits::UNROLLED_LANES));
        }
        let mut result = start.first().map(|&start| self.operand_as(start, element)).transpose()?;
        for index in 0..count {
            let lane = self.lane(vector, index);
            result = Some(match (result, intrinsic) {
                (None, _) => lane,
                (Some(left), Intrinsic::ReduceIntegers(integer)) if self.is_integer(element) => {
                    self.integer_pair(integer, left, lane)
                }
                (Some(left), Intrinsic::ReduceFloats(float)) if self.is_float(element) => {
                    self.float_pair(float, site, left, lane)
                }
                _ => return Err(wrong_signature()),
            });
        }
        result.ok_or_else(wrong_signature)
    }
}
