//! Calls of LLVM's intrinsics, and the translation of those that no other file has.

use super::aborts::trap;
use super::arbitrary_fp::{convert_from_arbitrary, convert_to_arbitrary};
use super::bulk_memory::{bulk_memory, fill_with_pattern};
use super::extended::extended_call;
use super::floats::float_intrinsic;
use super::instruction::instruction_with;
use super::integers::integer_intrinsic;
use super::masked::{gather_or_scatter, histogram, masked_access, matrix_access};
use super::opencl::scoped_call;
use super::permutes::permute;
use super::predicated::{masked_division, predicated};
use super::site::{Argument, Site, all_operands, exact_operands, expect, lane_mask, literal, wrong_signature};
use super::spirv::spirv_call;
use super::stack::{mark_lifetime, save_or_restore, stack};
use super::vectors::{across_lanes, reduce};
use super::work_items::read_built_in;
use crate::calls::fpga;
use crate::calls::intrinsics::{self, Instruction, Intrinsic};
use crate::calls::spirv_names::Suffixes;
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, Access, BinaryOp, Type, Value};
use crate::spirv::grammar::Kind;
use crate::spirv::{Capability, Decoration, MemorySemantics, Op, Scope};
use crate::to_spirv::expression::Lowered;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::load_from;
use crate::to_spirv::function::decorations::copy_pointer;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::annotations::{annotation_decorations, annotation_text, apply_annotation};
use crate::to_spirv::writer::ty::{TyKind, Val};

pub(super) fn intrinsic_call(cx: &mut FunctionContext, intrinsic: Intrinsic, site: Site) -> Result<Lowered> {
    if intrinsic.takes_lanes_apart() {
        check_lanes(cx.ir, site)?;
    }
    Ok(match intrinsic {
        Intrinsic::Plain(instruction, operands) => plain_instruction(cx, instruction, operands, site)?.into(),
        Intrinsic::Call(op) => spirv_call(cx, op, Suffixes::default(), site)?.into(),
        Intrinsic::BuiltIn(built_in) => read_built_in(cx, built_in, site)?.into(),
        Intrinsic::Integer(integer) => integer_intrinsic(cx, integer, site)?.into(),
        Intrinsic::Float(float) => float_intrinsic(cx, float, site)?.into(),
        Intrinsic::Bulk(bulk) => bulk_memory(cx, bulk, site.call).map(|()| Lowered::Nothing)?,
        Intrinsic::Lifetime(op) => mark_lifetime(cx, op, site).map(|()| Lowered::Nothing)?,
        Intrinsic::Stack(op) if cx.target.welcomes_op(op) || stack(cx).is_dynamic => {
            save_or_restore(cx, op, site)?.into()
        }
        Intrinsic::Hint(op, _) if cx.target.welcomes_op(op) => {
            let count = if op == Op::ExpectKHR { 2 } else { 1 };
            instruction_with(cx, op, site, &[Argument::Given(0), Argument::Given(1)][..count])?.into()
        }
        Intrinsic::Trap => trap(cx, site).map(|()| Lowered::Nothing)?,
        Intrinsic::Nothing | Intrinsic::Stack(_) | Intrinsic::Hint(Op::AssumeTrueKHR, _) => match cx.ir[site.result] {
            Type::Void | Type::Token => Lowered::Nothing,
            _ => cx.writer.ty(site.result).map(|ty| cx.writer.null(ty))?.into(),
        },
        Intrinsic::Identity | Intrinsic::Hint(..) => {
            cx.uses.forbids_contraction |= matches!(intrinsic, Intrinsic::Hint(Op::ArithmeticFenceEXT, _));
            cx.lowered(*site.arguments.first().ok_or_else(wrong_signature)?)?
        }
        Intrinsic::Annotation => annotation(cx, site.arguments)?,
        Intrinsic::ObjectSize => object_size(cx.writer, site)?.into(),
        Intrinsic::PointerMask => mask_pointer(cx, site)?.into(),
        Intrinsic::Masked(op) => gather_or_scatter(cx, op, site)?.into(),
        Intrinsic::MaskedAccess(transfer, addressing) => masked_access(cx, transfer, addressing, site)?.into(),
        Intrinsic::MaskedDivision(op) => {
            let (&mask, operands) = site.arguments.split_last().ok_or_else(wrong_signature)?;
            let active = lane_mask(cx, mask, cx.ir.lanes(site.result).unwrap_or(1))?;
            masked_division(cx, op, operands, active)?.into()
        }
        Intrinsic::Histogram(update) => histogram(cx, update, site).map(|()| Lowered::Nothing)?,
        Intrinsic::Matrix(transfer) => matrix_access(cx, transfer, site)?.into(),
        Intrinsic::Permute(kind) => permute(cx, kind, site)?.into(),
        Intrinsic::Across(across) => across_lanes(cx, across, site)?.into(),
        Intrinsic::Predicated(operation) => predicated(cx, operation, site)?.into(),
        Intrinsic::Reduce(reduction) => reduce(cx, reduction, site, None)?.into(),
        Intrinsic::Pattern => fill_with_pattern(cx, site.call).map(|()| Lowered::Nothing)?,
        Intrinsic::LoadRelative => load_relative(cx, site)?.into(),
        Intrinsic::Geometric(instruction) => extended_call(cx, instruction, None, site)?.into(),
        Intrinsic::Subgroup(op) => scoped_call(cx, op, Scope::Subgroup, None, site)?.into(),
        Intrinsic::Collective(operation, integers, floats) => {
            let ty = cx.writer.ty(site.result)?;
            let op = if cx.writer.is_float(ty) { floats } else { integers };
            scoped_call(cx, op, Scope::Subgroup, Some(operation), site)?.into()
        }
        Intrinsic::Barrier => workgroup_barrier(cx, site)?.into(),
        Intrinsic::One => {
            let ty = cx.writer.ty(site.result)?;
            expect(cx.writer.is_integer(ty)).map(|()| cx.writer.int(ty, 1))?.into()
        }
        Intrinsic::ToArbitrary => convert_to_arbitrary(cx, site)?.into(),
        Intrinsic::FromArbitrary => convert_from_arbitrary(cx, site)?.into(),
    })
}

/// One instruction, whose operands are the arguments. They and the result have one type.
fn plain_instruction(
    cx: &mut FunctionContext,
    instruction: Instruction,
    class: intrinsics::Operands,
    site: Site,
) -> Result<Val> {
    let operands = all_operands(cx, site.arguments)?;
    let ty = cx.writer.ty(site.result)?;
    let is_of_class = match class {
        intrinsics::Operands::Integers => matches!(cx.writer.scalar_kind(ty), TyKind::Int(_)),
        intrinsics::Operands::Floats => cx.writer.is_float(ty),
        intrinsics::Operands::Truth => cx.writer.kind(ty) == TyKind::Bool,
    };
    let info = match instruction {
        Instruction::Core(op) => op.info(),
        Instruction::Extended(instruction) => instruction.info(),
    };
    let count = info.map(|info| info.operands().iter().filter(|operand| operand.kind == Kind::IdRef).count());
    if !is_of_class || count != Some(operands.len()) || operands.iter().any(|operand| operand.ty != ty) {
        return Err(wrong_signature());
    }
    Ok(match instruction {
        Instruction::Core(op) => cx.op_on(op, ty, &operands),
        Instruction::Extended(instruction) => cx.extended(instruction, ty, &operands),
    })
}

/// The size is unknown: zero if the least is asked for, else the most.
fn object_size(writer: &mut Writer, site: Site) -> Result<Val> {
    let ty = writer.ty(site.result)?;
    let is_least = literal(writer.ir, site, Argument::Given(1))? != 0;
    if !writer.is_integer(ty) {
        return Err(wrong_signature());
    }
    Ok(if is_least { writer.null(ty) } else { writer.all_ones(ty) })
}

fn mask_pointer(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let [pointer, mask] = exact_operands(cx, site.arguments)?;
    let address = cx.bits_of(pointer);
    if !cx.writer.is_integer(mask.ty) || cx.writer.lane_count(mask.ty) != cx.writer.lane_count(address.ty) {
        return Err(wrong_signature());
    }
    // The releases that allow a mask of another width extend it with zeros.
    let mask = cx.resize(mask, address.ty);
    let masked = cx.binary(BinaryOp::And, address, mask);
    Ok(cx.with_bits(pointer.ty, masked))
}

/// `llvm.var.annotation`, `llvm.ptr.annotation` and `llvm.annotation`, which give their first argument back.
fn annotation(cx: &mut FunctionContext, arguments: &[Value]) -> Result<Lowered> {
    let &[value, text, ref rest @ ..] = arguments else { return Err(wrong_signature()) };
    match (cx.lowered(value)?, annotation_text(cx.writer, text, rest.get(2))?) {
        (Lowered::Value(value), Some(text)) => Ok(annotate(cx, value, &text).into()),
        (unchanged, _) => Ok(unchanged),
    }
}

fn annotate(cx: &mut FunctionContext, mut value: Val, text: &str) -> Val {
    if text == fpga::REGISTER {
        let is_welcome = cx.writer.keeps_hint("`__builtin_intel_fpga_reg`", Capability::FPGARegALTERA.info());
        return if is_welcome { cx.emit(Op::FPGARegALTERA, value.ty, value) } else { value };
    }
    if !cx.writer.is_pointer(value.ty) {
        cx.writer.note_dropped("an annotation of a number", None);
        return value;
    }
    let decorations = annotation_decorations(cx.writer, text);
    let is_cache_control =
        |decoration| matches!(decoration, Decoration::CacheControlLoadINTEL | Decoration::CacheControlStoreINTEL);
    // A cache control is for the accesses through this result, and not for all through the argument.
    if decorations.iter().any(|&(decoration, _)| is_cache_control(decoration)) {
        value = copy_pointer(cx, value);
    }
    apply_annotation(cx.writer, value.id, &decorations);
    value
}

/// Refuses a call that would be taken apart into too many lanes.
fn check_lanes(ir: &llvm::Module, site: Site) -> Result<()> {
    let types = site.arguments.iter().map(|&argument| ir.type_of(argument));
    let mut types = types.chain([site.result]).chain(ir.type_parts(site.result));
    match types.any(|ty| ir.lanes(ty).is_some_and(|lanes| lanes as usize > limits::UNROLLED_LANES)) {
        true => Err(Error::limit("the number of lanes in a reduction or the like", limits::UNROLLED_LANES)),
        false => Ok(()),
    }
}

/// `llvm.load.relative`: a pointer, moved by the 32-bit number that lies so many bytes after it.
fn load_relative(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let [table, offset] = exact_operands(cx, site.arguments)?;
    expect(matches!(cx.writer.kind(offset.ty), TyKind::Int(32 | 64)))?;
    let byte = cx.writer.int_type(8);
    let word = cx.writer.int_type(32);
    let table = cx.point_at(table, byte)?;
    let entry = cx.emit(Op::PtrAccessChain, table.ty, (table, offset));
    let distance = load_from(cx, entry, word, Access::PLAIN)?;
    Ok(cx.emit(Op::PtrAccessChain, table.ty, (table, distance)))
}

/// As `__syncthreads`, it orders global memory as well as local.
fn workgroup_barrier(cx: &mut FunctionContext, site: Site) -> Result<Option<Val>> {
    let memory = MemorySemantics::WorkgroupMemory.0 | MemorySemantics::CrossWorkgroupMemory.0;
    let words = [Scope::Workgroup.0, Scope::Workgroup.0, MemorySemantics::SequentiallyConsistent.0 | memory];
    instruction_with(cx, Op::ControlBarrier, site, &words.map(Argument::Word))
}
