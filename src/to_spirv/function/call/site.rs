//! A call of a builtin, and the ways to read its arguments.

use smallvec::SmallVec;

use crate::error::{Error, ErrorKind, Result};
use crate::llvm::{self, Access, Call, GlobalId, Type, TypeId, Value, ValueKind};
use crate::spirv::{self, Op, check::Fault};
use crate::to_spirv::analysis::attributes::indirect_type;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::load_from;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

/// A call of a builtin. A result that is passed back through a pointer is presented as any other.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) call: &'a Call,
    pub(super) callee: GlobalId,
    pub(super) arguments: &'a [Value],
    /// How many arguments of the call come before `arguments`.
    pub(super) skipped: usize,
    pub(super) result: TypeId,
}

impl Site<'_> {
    /// All the arguments of the call, in order.
    pub(super) fn given(self) -> impl Iterator<Item = Argument> {
        (0..self.arguments.len()).map(Argument::Given)
    }
}

/// What is given for an operand.
#[derive(Debug, Clone, Copy)]
pub(super) enum Argument {
    /// The argument of the call with this index.
    Given(usize),
    Val(Val),
    /// A literal, or a 32-bit constant where the operand is an id.
    Word(u32),
}

/// The cause of an error that is later given the name and the type of the callee.
#[derive(Debug, thiserror::Error)]
#[error("the call has the wrong arguments or result")]
pub(super) struct WrongSignature {
    /// The rule of SPIR-V that its instruction would break.
    pub(super) rule: Option<Box<Fault>>,
}

#[cold]
pub(super) fn wrong_signature() -> Error {
    Error::caused_by(ErrorKind::Malformed, WrongSignature { rule: None })
}

/// Refuses a call that breaks a rule of its callee.
pub(super) fn expect(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(wrong_signature()) }
}

/// The translation of an argument that is `count` of `i1`.
pub(super) fn lane_mask(cx: &mut FunctionContext, mask: Value, count: u32) -> Result<Val> {
    let mask = cx.operand(mask)?;
    expect(cx.writer.is_bool(mask.ty) && cx.writer.lane_count(mask.ty) == count).map(|()| mask)
}

/// The translation of an argument that is an `i32`.
pub(super) fn word_operand(cx: &mut FunctionContext, word: Value) -> Result<Val> {
    expect(cx.ir.type_of(word) == TypeId::I32)?;
    cx.operand(word)
}

/// Holds the instruction that a call asks for against its signature. The check of the whole module would find the
/// fault too, but could not tell that it is the caller's.
pub(super) fn check_signature(writer: &Writer, op: Op, result: Option<Ty>, arguments: &[u32]) -> Result<()> {
    if writer.target.options.skip_check {
        return Ok(());
    }
    let checked = spirv::check::instruction(&writer.out, op, result.map(|ty| writer.type_id(ty)), arguments);
    checked.map_err(|fault| Error::caused_by(ErrorKind::Malformed, WrongSignature { rule: Some(fault) }))
}

/// The translations of exactly `N` arguments.
pub(super) fn exact_operands<const N: usize>(cx: &mut FunctionContext, arguments: &[Value]) -> Result<[Val; N]> {
    if arguments.len() != N {
        return Err(wrong_signature());
    }
    let operands = all_operands(cx, arguments)?;
    Ok(std::array::from_fn(|index| operands[index]))
}

pub(super) fn all_operands(cx: &mut FunctionContext, arguments: &[Value]) -> Result<SmallVec<[Val; 4]>> {
    let mut operands = SmallVec::new();
    for &argument in arguments {
        operands.push(cx.operand(argument)?);
    }
    Ok(operands)
}

/// As [`exact_operands`], where all have one type, which `accepts` takes.
pub(super) fn alike<'a, const N: usize>(
    cx: &mut FunctionContext<'_, 'a>,
    arguments: &[Value],
    accepts: fn(&Writer<'a>, Ty) -> bool,
) -> Result<[Val; N]> {
    let operands = exact_operands(cx, arguments)?;
    let fits = operands.iter().all(|operand| operand.ty == operands[0].ty && accepts(cx.writer, operand.ty));
    if fits { Ok(operands) } else { Err(wrong_signature()) }
}

/// The value of an argument. A pointer that the callee's name has as an opaque type becomes that.
pub(super) fn argument_value(cx: &mut FunctionContext, site: Site, argument: Argument) -> Result<Val> {
    let ir = cx.ir;
    let index = match argument {
        Argument::Val(value) => return Ok(value),
        Argument::Word(word) => return Ok(cx.writer.word(word)),
        Argument::Given(index) => index,
    };
    let given = *site.arguments.get(index).ok_or_else(wrong_signature)?;
    if !matches!(ir[ir.type_of(given)], Type::Pointer(_)) {
        return cx.operand(given);
    }
    // Integers of over 64 bits, and numbers that are wrapped in a class, are passed in memory.
    if let Some(ty) = indirect_type(ir, ir.parameter_attributes(site.call.attributes, site.skipped + index))
        && let Some(ty) = wrapped_number(ir, ty).or(Some(ty).filter(|&ty| matches!(ir[ty], Type::Int(_))))
    {
        let pointer = cx.operand(given)?;
        let ty = cx.writer.ty(ty)?;
        return load_from(cx, pointer, ty, Access::PLAIN);
    }
    match named_type(cx.writer, site, index) {
        Some(ty) if matches!(cx.writer.kind(ty), TyKind::Handle(..)) && ir.constant(given).is_some() => {
            cx.operand_as(given, ty)
        }
        _ => cx.operand(given),
    }
}

pub(super) fn literal(ir: &llvm::Module, site: Site, argument: Argument) -> Result<u32> {
    match argument {
        Argument::Word(word) => Some(word),
        Argument::Given(index) => site.arguments.get(index).and_then(|&value| ir.as_unsigned(value)).map(|n| n as u32),
        Argument::Val(_) => None,
    }
    .ok_or_else(|| {
        Error::unsupported("an argument of this builtin must be a constant, since SPIR-V has it as a literal")
            .with_help("pass a constant, or compile with optimisation so that it becomes one")
    })
}

pub(super) fn metadata_argument<'a>(ir: &'a llvm::Module, argument: Value) -> Option<&'a str> {
    let ValueKind::Metadata(id) = argument.kind() else { return None };
    ir.metadata_string(id)
}

/// The only member of a struct such as `sycl::half`, which a builtin takes and gives in place of that number.
pub(super) fn wrapped_number(ir: &llvm::Module, ty: TypeId) -> Option<TypeId> {
    let member =
        ir.member_type(ty, 0).filter(|_| matches!(ir[ty], Type::Struct { fields, .. } if fields.len() == 1))?;
    matches!(ir[member], Type::Float(_) | Type::Int(16) | Type::Vector { .. }).then_some(member)
}

/// The type that the name of the callee gives argument `index`, if it is a pointer.
pub(super) fn named_type(writer: &Writer, site: Site, index: usize) -> Option<Ty> {
    writer.parameter_types(site.callee).get(site.skipped + index).copied()?
}
