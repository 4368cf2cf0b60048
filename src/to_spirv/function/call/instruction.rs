//! Writes one core instruction from the arguments of a call. The grammar says what each argument is.

use smallvec::SmallVec;

use super::site::{Argument, Site, argument_value, check_signature, literal, named_type, wrong_signature};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, CastOp, Predicate, Type, TypeId, Value};
use crate::spirv::grammar::{Kind, Operand, Quantifier};
use crate::spirv::{Id, Op};
use crate::to_spirv::analysis::offsets::origins;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::atomics::atomic_pointer;
use crate::to_spirv::function::decorations::with_cache_controls;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::signatures::{Evidence, declare_function};
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

/// The opaque type that `op` gives, where older releases have a plain pointer.
fn handle_result(op: Op) -> Option<Op> {
    Some(match op {
        Op::GetDefaultQueue => Op::TypeQueue,
        Op::CreateUserEvent => Op::TypeDeviceEvent,
        Op::GroupAsyncCopy => Op::TypeEvent,
        Op::ConstantSampler => Op::TypeSampler,
        Op::ReserveReadPipePackets
        | Op::ReserveWritePipePackets
        | Op::GroupReserveReadPipePackets
        | Op::GroupReserveWritePipePackets => Op::TypeReserveId,
        _ => return None,
    })
}

/// Operands whose kinds only the grammar knows.
type Words = SmallVec<[u32; 8]>;

/// An instruction that is being put together.
struct Draft<'a, 'l> {
    op: Op,
    site: Site<'a>,
    arguments: &'l [Argument],
    /// How many of them have been used.
    used: usize,
    result: Option<Ty>,
    words: Words,
}

/// The instruction whose operands are `head` and then all the arguments of the call.
pub(super) fn instruction_after(
    cx: &mut FunctionContext,
    op: Op,
    site: Site,
    head: &[Argument],
) -> Result<Option<Val>> {
    let arguments: SmallVec<[Argument; 8]> = head.iter().copied().chain(site.given()).collect();
    instruction_with(cx, op, site, &arguments)
}

/// The instruction with these operands, and its result as the call is declared to give it.
pub(super) fn instruction_with(
    cx: &mut FunctionContext,
    op: Op,
    site: Site,
    arguments: &[Argument],
) -> Result<Option<Val>> {
    if op.form().result {
        return value_instruction(cx, op, site, arguments).map(Some);
    }
    let operands = instruction_operands(cx, op, site, arguments, None)?;
    cx.write(op, &operands[..]);
    // The blocking pipe functions are declared with the status that their siblings give.
    Ok((site.result == TypeId::I32).then(|| cx.writer.word(0)))
}

/// As [`instruction_with`], for an instruction that has a result.
pub(super) fn value_instruction(cx: &mut FunctionContext, op: Op, site: Site, arguments: &[Argument]) -> Result<Val> {
    if !op.form().typed {
        return Err(wrong_signature());
    }
    let declared = match (cx.ir[site.result], handle_result(op)) {
        (Type::Void, _) => return Err(wrong_signature()),
        (Type::Pointer(_), Some(handle)) => cx.writer.handle_type(handle, ()),
        (Type::Pointer(_), None) => pointer_result(cx, op, site)?,
        _ => cx.writer.ty(site.result)?,
    };
    if op.is_predicate() && !cx.writer.is_bool(declared) {
        if !cx.writer.is_integer(declared) {
            return Err(wrong_signature());
        }
        let ty = cx.writer.with_scalar(declared, TyKind::Bool);
        let truth = instruction_of_type(cx, op, site, arguments, ty)?;
        return Ok(cx.convert(if cx.writer.lane_count(ty) > 1 { CastOp::SExt } else { CastOp::ZExt }, truth, declared));
    }
    instruction_of_type(cx, op, site, arguments, declared)
}

/// The type of a result that the IR has as a pointer.
fn pointer_result(cx: &mut FunctionContext, op: Op, site: Site) -> Result<Ty> {
    match (op, site.arguments) {
        (Op::SampledImage | Op::VmeImageINTEL, [_, ..]) => {
            let image = argument_value(cx, site, Argument::Given(0))?;
            let wrapper = if op == Op::SampledImage { Op::TypeSampledImage } else { Op::TypeVmeImageINTEL };
            Ok(cx.writer.handle_type(wrapper, cx.writer.type_id(image.ty)))
        }
        (Op::AccessChain | Op::InBoundsAccessChain, &[base, _]) => {
            let base = cx.operand(base)?;
            let (class, _) = cx.writer.pointer_parts(base)?;
            let matrix = matrix_behind(cx.writer, base, site)?;
            let component = cx.writer.ty(cx.ir.type_parts(matrix).next().ok_or_else(wrong_signature)?)?;
            Ok(cx.writer.pointer_type(class, component))
        }
        (Op::GenericCastToPtr | Op::PtrCastToGeneric, &[pointer]) => recast_type(cx, pointer, site.result),
        _ => cx.writer.ty(site.result),
    }
}

/// The cooperative matrix that `pointer` points to, which may be the first member of a struct.
fn matrix_behind(writer: &mut Writer, pointer: Val, site: Site) -> Result<TypeId> {
    let pointee = writer.pointer_parts(pointer)?.1;
    let outermost = writer.types.source_of(pointee);
    let mut nest = std::iter::successors(outermost, |&ty| writer.ir.member_type(ty, 0));
    let found = nest.find(|&ty| matches!(writer.ir[ty], Type::Target { .. }));
    found.or_else(|| only_matrix(writer.ir, *site.arguments.first()?)).ok_or_else(|| {
        Error::unsupported("the type of the matrix behind this `__spirv_AccessChain` cannot be told")
            .with_help("compile with optimisation, so that the call is next to the variable")
    })
}

/// The matrix type of the variable that `pointer` leads into, if it holds nothing else. An offset in bytes hides that.
fn only_matrix(ir: &llvm::Module, pointer: Value) -> Option<TypeId> {
    let origin = origins(ir, pointer).take(limits::NESTING).last()?;
    let &llvm::Op::Alloca { allocated, .. } = ir.op_of(origin)? else { return None };
    let mut nest = std::iter::successors(Some(allocated), |&ty| match ir[ty] {
        Type::Array { element, .. } => Some(element),
        _ => ir.member_type(ty, 0).filter(|_| ir.member_type(ty, 1).is_none()),
    });
    nest.find(|&ty| matches!(ir[ty], Type::Target { .. }))
}

/// The type of `pointer` in the address space of the LLVM type `result`.
pub(super) fn recast_type(cx: &mut FunctionContext, pointer: Value, result: TypeId) -> Result<Ty> {
    let pointer = cx.operand(pointer)?;
    let class = cx.target.storage_class(cx.ir.address_space(result).ok_or_else(wrong_signature)?)?;
    Ok(cx.writer.pointer_type(class, cx.writer.pointer_parts(pointer)?.1))
}

/// The instruction with these operands and this result type.
pub(super) fn instruction_of_type(
    cx: &mut FunctionContext,
    op: Op,
    site: Site,
    arguments: &[Argument],
    result: Ty,
) -> Result<Val> {
    let operands = instruction_operands(cx, op, site, arguments, Some(result))?;
    if op.is_constant() {
        return Ok(Val { id: cx.writer.out.intern(op, cx.writer.type_id(result), &operands[..]), ty: result });
    }
    Ok(cx.emit(op, result, &operands[..]))
}

/// The words for `arguments` as the operands of `op`, which has this result type.
pub(super) fn instruction_operands(
    cx: &mut FunctionContext,
    op: Op,
    site: Site,
    arguments: &[Argument],
    result: Option<Ty>,
) -> Result<Words> {
    let mut draft = Draft { op, site, arguments, used: 0, result, words: Words::new() };
    let operands = op.info().map_or(&[][..], |info| info.operands());
    draft_operands(cx, &mut draft, &operands[op.form().first_argument()..])?;
    if draft.used < arguments.len() {
        return Err(wrong_signature());
    }
    check_signature(cx.writer, op, result, &draft.words)?;
    Ok(draft.words)
}

fn draft_operands(cx: &mut FunctionContext, draft: &mut Draft, operands: &[Operand]) -> Result<()> {
    for operand in operands {
        let left = draft.arguments.len() - draft.used;
        let count = match operand.quantifier {
            Quantifier::One if left == 0 => return Err(wrong_signature()),
            Quantifier::One | Quantifier::Optional => left.min(1),
            Quantifier::Any => left,
        };
        for _ in 0..count {
            let Some(&argument) = draft.arguments.get(draft.used) else { break };
            draft.used += 1;
            if operand.kind.is_id() {
                let id = id_operand(cx, draft, operand.kind, argument)?;
                draft.words.push(id.word());
                continue;
            }
            let word = literal(cx.ir, draft.site, argument)?;
            draft.words.push(word);
            for value in operand.kind.values_in(word).filter(|_| operand.kind.is_enum()) {
                let unknown = || Error::unsupported(format!("{value} is no known {:?}", operand.kind));
                draft_operands(cx, draft, operand.kind.enumerant(value).ok_or_else(unknown)?.parameters())?;
            }
        }
    }
    Ok(())
}

fn id_operand(cx: &mut FunctionContext, draft: &mut Draft, kind: Kind, argument: Argument) -> Result<Id> {
    let site = draft.site;
    let position = draft.used - 1;
    if draft.op.is_float_test() {
        return argument_value(cx, site, argument).map(|value| cx.widen_bfloat(value).id);
    }
    if let Argument::Given(index) = argument
        && let Some(&given) = site.arguments.get(index)
        && given.is_constant()
        && let Some((function, _)) = cx.ir.as_function(cx.ir.strip_casts(given))
    {
        return function_operand(cx, function);
    }
    let mut value = argument_value(cx, site, argument)?;
    let is_last = draft.used == draft.arguments.len();
    let is_truth = match draft.op {
        Op::Select => position == 0,
        Op::GroupNonUniformLogicalAnd | Op::GroupNonUniformLogicalOr | Op::GroupNonUniformLogicalXor => position == 2,
        op => op.is_vote() && is_last,
    };
    if is_truth || kind != Kind::IdRef {
        if !cx.writer.is_integer(value.ty) {
            return Err(wrong_signature());
        }
        if !is_truth {
            // Scopes and semantics have 32 bits.
            let word = cx.writer.with_width(value.ty, 32);
            value = cx.resize(value, word);
        } else if !cx.writer.is_bool(value.ty) {
            value = cx.compare_with(Predicate::Ne, value, 0);
        }
    }
    if cx.writer.is_pointer(value.ty) {
        let named = if let Argument::Given(index) = argument { named_type(cx.writer, site, index) } else { None };
        if let Some(pointee) = required_pointee(cx, draft, value, named)? {
            value = match argument {
                Argument::Given(index) => cx.pointer_to(site.arguments[index], pointee)?,
                _ => cx.point_at(value, pointee)?,
            };
        }
        if draft.op.is_atomic() && position == 0 {
            value = atomic_pointer(cx, value)?;
        }
        if let Argument::Given(index) = argument {
            value = with_cache_controls(cx, value, site.skipped + index)?;
        }
    }
    Ok(value.id)
}

/// The id of a function that an instruction names, as `OpEnqueueKernel` does.
fn function_operand(cx: &mut FunctionContext, function: llvm::GlobalId) -> Result<Id> {
    declare_function(cx.writer, function, Evidence::None)?;
    cx.uses.note_global(function);
    cx.writer.symbol(function).declared.map(|declared| declared.id).ok_or_else(wrong_signature)
}

/// What the pointer that is the latest operand must point to. `named` is its type by the callee's name.
fn required_pointee(cx: &mut FunctionContext, draft: &Draft, pointer: Val, named: Option<Ty>) -> Result<Option<Ty>> {
    let named =
        named.and_then(|ty| if let TyKind::Pointer(_, pointee) = cx.writer.kind(ty) { Some(pointee) } else { None });
    let type_of = |cx: &mut FunctionContext, index: usize| {
        argument_value(cx, draft.site, *draft.arguments.get(index).ok_or_else(wrong_signature)?).map(|value| value.ty)
    };
    Ok(Some(match (draft.op, draft.used - 1) {
        (Op::AtomicStore, 0) => type_of(cx, 3)?,
        (Op::Store | Op::PredicatedStoreINTEL, 0) => type_of(cx, 1)?,
        (Op::SubgroupBlockWriteINTEL, 0) => type_of(cx, 1).map(|data| cx.writer.element(data))?,
        (Op::SubgroupBlockReadINTEL, 0) => return Ok(draft.result.map(|result| cx.writer.element(result))),
        (Op::AtomicFlagTestAndSet | Op::AtomicFlagClear, 0) => cx.writer.int_type(32),
        (op, 0) if op.is_atomic() || matches!(op, Op::Load | Op::PredicatedLoadINTEL) => return Ok(draft.result),
        (Op::GroupWaitEvents, 2) => cx.writer.handle_type(Op::TypeEvent, ()),
        (Op::EnqueueMarker, 2 | 3) | (Op::EnqueueKernel, 4 | 5) => cx.writer.handle_type(Op::TypeDeviceEvent, ()),
        (Op::AccessChain | Op::InBoundsAccessChain, 0) => {
            matrix_behind(cx.writer, pointer, draft.site).and_then(|ty| cx.writer.ty(ty))?
        }
        (Op::GenericCastToPtr | Op::PtrCastToGeneric, 0) => return Ok(None),
        // Both pointers have one type, and it is the unit of the count.
        (Op::GroupAsyncCopy, 1 | 2) | (Op::PtrDiff, 0 | 1) => {
            named.or_else(|| allocated_type(cx.writer, draft.site)).ok_or_else(|| {
                Error::unsupported("the name of this builtin does not tell what its pointers point to")
                    .with_help("declare it with its mangled name")
            })?
        }
        (Op::PtrEqual | Op::PtrNotEqual, _) => cx.writer.int_type(8),
        (
            Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadCheckedINTEL | Op::CooperativeMatrixLoadOffsetINTEL,
            0,
        ) if named.is_none() => {
            return Ok(draft.result.and_then(|result| matrix_component(cx.writer, result)));
        }
        (Op::CooperativeMatrixStoreKHR, 0) if named.is_none() => {
            return type_of(cx, 1).map(|ty| matrix_component(cx.writer, ty));
        }
        (Op::CooperativeMatrixStoreCheckedINTEL | Op::CooperativeMatrixStoreOffsetINTEL, 0) if named.is_none() => {
            return type_of(cx, 3).map(|ty| matrix_component(cx.writer, ty));
        }
        // A pointer that is passed on has the type of the result.
        _ if draft.result.is_some_and(|result| cx.writer.is_pointer(result)) => cx.writer.int_type(8),
        _ => return Ok(named),
    }))
}

/// The type of the first stack variable among the arguments.
fn allocated_type(writer: &mut Writer, site: Site) -> Option<Ty> {
    let allocated = site.arguments.iter().find_map(|&argument| match writer.ir.op_of(argument)? {
        &llvm::Op::Alloca { allocated, .. } => Some(allocated),
        _ => None,
    })?;
    writer.ty(allocated).ok()
}

fn matrix_component(writer: &mut Writer, matrix: Ty) -> Option<Ty> {
    let component = writer.ir.type_parts(writer.types.source_of(matrix)?).next()?;
    writer.ty(component).ok()
}
