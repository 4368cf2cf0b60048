//! Enqueuing kernels from the device, and the queries about blocks.

use super::instruction::instruction_with;
use super::site::{Argument, Site, check_signature, literal, wrong_signature};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, Access, Value, ValueKind};
use crate::spirv::{Id, Op, StorageClass};
use crate::to_spirv::analysis::Analyses;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::load_from;
use crate::to_spirv::writer::ty::{TyKind, Val};

/// `ndrange_1D` and its kin: `([offset,] global size [, local size])`, each one number or a pointer to several.
pub(super) fn nd_range(cx: &mut FunctionContext, dimensions: u32, site: Site) -> Result<Val> {
    let size = cx.writer.size_type();
    let ty = if dimensions == 1 { size } else { cx.writer.array_type(size, dimensions.into()) };
    let mut given = Vec::new();
    for &argument in site.arguments {
        let argument = cx.operand(argument)?;
        given.push(match cx.writer.kind(argument.ty) {
            TyKind::Int(_) if dimensions == 1 => cx.resize(argument, ty).id,
            _ => load_from(cx, argument, ty, Access::PLAIN)?.id,
        });
    }
    let zero = cx.writer.null(ty).id;
    let operands = match given[..] {
        [global] => [global, zero, zero],
        [global, local] => [global, local, zero],
        [offset, global, local] => [global, local, offset],
        _ => return Err(wrong_signature()),
    };
    let result = cx.writer.ty(site.result)?;
    check_signature(cx.writer, Op::BuildNDRange, Some(result), &operands.map(Id::word))?;
    Ok(cx.emit(Op::BuildNDRange, result, operands))
}

pub(super) fn block_call(cx: &mut FunctionContext, op: Op, site: Site) -> Result<Option<Val>> {
    let ir = cx.ir;
    let is_kernel = |&argument: &Value| ir.as_function(ir.strip_casts(argument)).is_some();
    let kernel = site.arguments.iter().position(is_kernel).ok_or_else(|| {
        Error::unsupported("the block is not known at compile time").with_help("write the block in the call")
    })?;
    let (&block, sizes) = site.arguments[kernel + 1..].split_first().ok_or_else(wrong_signature)?;
    let mut arguments: Vec<Argument> = (0..kernel).map(Argument::Given).collect();
    if op == Op::EnqueueKernel && kernel == 3 {
        let event = cx.writer.handle_type(Op::TypeDeviceEvent, ());
        let events = cx.writer.pointer_type(StorageClass::Generic, event);
        let none = Argument::Val(cx.writer.null(events));
        arguments.extend([Argument::Word(0), none, none]);
    }
    let byte = cx.writer.int_type(8);
    let [size, align] = block_layout(cx.analyses, block)?;
    let block = Argument::Val(cx.pointer_to(block, byte)?);
    arguments.extend([Argument::Given(kernel), block, Argument::Word(size), Argument::Word(align)]);
    if let &[_, array] = sizes {
        let count = literal(ir, site, Argument::Given(kernel + 2))?;
        if count as usize > limits::UNROLLED_LANES {
            return Err(Error::limit("the number of local sizes of a block", limits::UNROLLED_LANES));
        }
        let size = cx.writer.size_type();
        let word = cx.writer.int_type(32);
        let array = cx.pointer_to(array, size)?;
        for index in 0..count {
            let index = cx.writer.word(index);
            let address = cx.emit(Op::InBoundsPtrAccessChain, array.ty, (array, index));
            let size = load_from(cx, address, size, Access::PLAIN)?;
            arguments.push(Argument::Val(cx.resize(size, word)));
        }
    }
    instruction_with(cx, op, site, &arguments)
}

/// The size and alignment of a block literal, from the variable that it is.
fn block_layout(analyses: &Analyses, literal: Value) -> Result<[u32; 2]> {
    let ir = analyses.ir;
    let origin = ir.strip_casts(literal);
    let (ty, align) = match (origin.kind(), ir.op_of(origin)) {
        (ValueKind::Global(id), _) => (ir[id].value_type, ir[id].align),
        (_, Some(&llvm::Op::Alloca { allocated, align, .. })) => (allocated, align),
        _ => {
            return Err(
                Error::unsupported("the size of the block is not known").with_help("write the block in the call")
            );
        }
    };
    Ok([analyses.layout.size(ty), align.bytes().or(analyses.layout.align(ty))].map(|bytes| bytes.unwrap_or(1) as u32))
}
