//! The intrinsics that load or store some lanes of a vector. A lane that is masked off must not touch its address, so
//! each goes through a small function with a branch, which a runtime inlines.

use super::instruction::instruction_with;
use super::integers::integer_pair;
use super::site::{Argument, Site, alike, argument_value, expect, lane_mask, literal, wrong_signature};
use crate::calls::intrinsics::{Addressing, Integer, Transfer};
use crate::error::{Error, Result};
use crate::llvm::{Access, Align, BinaryOp, CastOp, Value};
use crate::notes::Keep;
use crate::spirv::{Incoming, Label, Op};
use crate::to_spirv::analysis::packing::check_pointer_width;
use crate::to_spirv::analysis::target::GATHER_SCATTER;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::{load_from, store_to};
use crate::to_spirv::function::routines::call_routine;
use crate::to_spirv::writer::decorations::alignment_word;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};
use crate::to_spirv::writer::{Routine, Writer};

/// Whether one lane takes part.
#[derive(Clone, Copy)]
pub(super) enum Active {
    Never,
    Always,
    If(Val),
}

/// Where the lanes of a vector are in memory, and which of them are accessed.
pub(super) struct Lanes {
    pub(super) addressing: Addressing,
    /// One pointer, or one for each lane.
    pub(super) base: Val,
    /// The bytes from each lane to the next, for [`Addressing::Strided`].
    pub(super) stride: Option<Val>,
    pub(super) align: u64,
    pub(super) active: Vec<Active>,
}

/// `llvm.masked.gather` and `llvm.masked.scatter`, as the instruction `op` if its extension is asked for.
pub(super) fn gather_or_scatter(cx: &mut FunctionContext, op: Op, site: Site) -> Result<Option<Val>> {
    let ir = cx.ir;
    let position = usize::from(op == Op::MaskedScatterINTEL);
    let pointers = argument_value(cx, site, Argument::Given(position))?;
    if !cx.target.wants(GATHER_SCATTER) || !matches!(cx.writer.kind(pointers.ty), TyKind::Vector(..)) {
        cx.writer.out.notes.rewrote("a gather or scatter", "a branch for each lane", Keep::Extension(GATHER_SCATTER));
        let transfer = if position == 0 { Transfer::Load } else { Transfer::Store };
        return masked_access(cx, transfer, Addressing::Scattered, site);
    }
    let mut arguments: Vec<Argument> = site.given().collect();
    if arguments.len() == 3 {
        let align = alignment_word(ir.parameter_align(site.call.attributes, position));
        arguments.insert(position + 1, Argument::Word(align));
    }
    let data =
        if position == 0 { cx.writer.ty(site.result)? } else { argument_value(cx, site, Argument::Given(0))?.ty };
    let TyKind::Pointer(class, _) = cx.writer.scalar_kind(pointers.ty) else { return Err(wrong_signature()) };
    let ty = cx.writer.with_scalar(pointers.ty, TyKind::Pointer(class, cx.writer.element(data)));
    arguments[position] = Argument::Val(cx.coerce(pointers, ty)?);
    instruction_with(cx, op, site, &arguments)
}

/// `llvm.masked.*`. Since LLVM 22, the alignment is an attribute of the pointer and no argument.
pub(super) fn masked_access(
    cx: &mut FunctionContext,
    transfer: Transfer,
    addressing: Addressing,
    site: Site,
) -> Result<Option<Val>> {
    let (position, data, pointer, mask) = match (transfer, site.arguments) {
        (Transfer::Load, &([pointer, mask, others] | [pointer, _, mask, others])) => (0, others, pointer, mask),
        (Transfer::Store, &([vector, pointer, mask] | [vector, pointer, _, mask])) => (1, vector, pointer, mask),
        _ => return Err(wrong_signature()),
    };
    let align = match site.arguments.len() {
        3 => cx.ir.parameter_align(site.call.attributes, position),
        _ => literal(cx.ir, site, Argument::Given(position + 1))?.into(),
    };
    check_pointer_width(cx.analyses, cx.ir.type_of(data))?;
    let data = cx.operand(data)?;
    let active = active_lanes(cx, mask, cx.writer.lane_count(data.ty))?;
    let lanes = Lanes { addressing, base: cx.operand(pointer)?, stride: None, align, active };
    transfer_lanes(cx, transfer, &lanes, data)
}

/// The lanes of a mask, of which those of a constant are known.
fn active_lanes(cx: &mut FunctionContext, mask: Value, count: u32) -> Result<Vec<Active>> {
    let ir = cx.ir;
    let translated = lane_mask(cx, mask, count)?;
    let lane = |index: u32| match ir.members(Some(mask)).get(index as usize).and_then(|&lane| ir.as_unsigned(lane)) {
        _ if ir.is_zero(mask) => Active::Never,
        Some(0) => Active::Never,
        Some(_) => Active::Always,
        None => Active::If(cx.lane(translated, index)),
    };
    Ok((0..count).map(lane).collect())
}

/// Stores lanes of `data`, or gives `data` with the lanes that are loaded in place of its own.
pub(super) fn transfer_lanes(
    cx: &mut FunctionContext,
    transfer: Transfer,
    lanes: &Lanes,
    data: Val,
) -> Result<Option<Val>> {
    let element = cx.writer.element(data.ty);
    let (addresses, align) = addresses(cx, lanes, element)?;
    let mut loaded = Vec::new();
    for (index, (address, &active)) in (0..).zip(addresses.into_iter().zip(&lanes.active)) {
        let lane = cx.lane(data, index);
        match transfer {
            Transfer::Load => loaded.push(load_if(cx, active, address, align, lane)?),
            Transfer::Store => store_if(cx, active, address, align, lane)?,
        }
    }
    Ok((transfer == Transfer::Load).then(|| cx.vector(data.ty, &loaded)))
}

/// The address of each lane, and the alignment that they all have.
fn addresses(cx: &mut FunctionContext, lanes: &Lanes, element: Ty) -> Result<(Vec<Val>, Align)> {
    let count = lanes.active.len() as u32;
    let bits = cx.writer.width(element);
    let is_scattered = lanes.addressing == Addressing::Scattered;
    expect(bits > 0 && cx.writer.lane_count(lanes.base.ty) == if is_scattered { count } else { 1 })?;
    let align = |bytes: u64| Align::from_bytes(bytes).or(Align::from_bytes(1)).unwrap_or_default();
    let mut addresses = Vec::new();
    if is_scattered {
        for index in 0..count {
            let address = cx.lane(lanes.base, index);
            addresses.push(cx.point_at(address, element)?);
        }
        return Ok((addresses, align(lanes.align)));
    }
    if !bits.is_multiple_of(8) {
        return Err(Error::unsupported("the lanes of this masked access share their bytes")
            .with_help("extend them to whole bytes"));
    }
    let bytes = u64::from(bits / 8);
    let size = cx.writer.size_type();
    // Any other integer takes more room as the member of an array than as a lane.
    let unit = if lanes.stride.is_none() && bytes.is_power_of_two() { element } else { cx.writer.int_type(8) };
    let step = if unit == element { 1 } else { bytes };
    let base = cx.point_at(lanes.base, unit)?;
    let stride = lanes.stride.map(|stride| cx.convert(CastOp::SExt, stride, size));
    let mut offset = cx.writer.null(size);
    for (next, &active) in (1..).zip(&lanes.active) {
        let address = cx.emit(Op::PtrAccessChain, base.ty, (base, offset));
        addresses.push(cx.point_at(address, element)?);
        offset = match (lanes.addressing, active, stride) {
            (.., Some(stride)) => cx.binary_by(BinaryOp::Mul, stride, next),
            (Addressing::Packed, Active::Never, _) => offset,
            (Addressing::Packed, Active::Always, _) => cx.binary_by(BinaryOp::Add, offset, step),
            (Addressing::Packed, Active::If(is_active), _) => {
                let further = cx.binary_by(BinaryOp::Add, offset, step);
                cx.select(is_active, further, offset)
            }
            _ => cx.writer.int(size, next * step),
        };
    }
    Ok((addresses, align(lanes.align.min(1 << bytes.trailing_zeros()))))
}

/// What `address` points to if the lane is active, and else `otherwise`.
fn load_if(cx: &mut FunctionContext, active: Active, address: Val, align: Align, otherwise: Val) -> Result<Val> {
    let ty = otherwise.ty;
    let access = Access { align, ..Access::PLAIN };
    let condition = match active {
        Active::Never => return Ok(otherwise),
        Active::Always => return load_from(cx, address, ty, access),
        Active::If(condition) => condition,
    };
    let routine = Routine::LoadIf(address.ty, align);
    call_routine(cx, routine, ty, [condition, address, otherwise], |cx, [condition, address, otherwise]| {
        let (loaded, [entry, taken]) = only_if(cx, condition, |cx| load_from(cx, address, ty, access))?;
        let incoming = (Incoming { value: otherwise.id, parent: entry }, Incoming { value: loaded.id, parent: taken });
        let result = cx.emit(Op::Phi, ty, incoming);
        cx.write(Op::ReturnValue, result);
        Ok(())
    })
}

fn store_if(cx: &mut FunctionContext, active: Active, address: Val, align: Align, value: Val) -> Result<()> {
    let access = Access { align, ..Access::PLAIN };
    let condition = match active {
        Active::Never => return Ok(()),
        Active::Always => return store_to(cx, address, value, access),
        Active::If(condition) => condition,
    };
    let void = cx.writer.make(TyKind::Void);
    let routine = Routine::StoreIf(address.ty, align);
    call_routine(cx, routine, void, [condition, address, value], |cx, [condition, address, value]| {
        only_if(cx, condition, |cx| store_to(cx, address, value, access))?;
        cx.write(Op::Return, ());
        Ok(())
    })
    .map(drop)
}

/// Starts a function that does `work` on a condition. Gives the labels of the entry and of the block of `work`.
fn only_if<T>(
    cx: &mut FunctionContext,
    condition: Val,
    work: impl FnOnce(&mut FunctionContext) -> Result<T>,
) -> Result<(T, [Label; 2])> {
    let [entry, taken, end] = [(); 3].map(|()| cx.writer.out.fresh_label());
    cx.start_block(entry);
    cx.write(Op::BranchConditional, (condition, taken, end));
    cx.start_block(taken);
    let result = work(cx)?;
    cx.write(Op::Branch, end);
    cx.start_block(end);
    Ok((result, [entry, taken]))
}

/// `llvm.experimental.vector.histogram.*`. The lanes take turns, since some may name one bucket.
pub(super) fn histogram(cx: &mut FunctionContext, update: Integer, site: Site) -> Result<()> {
    let &[buckets, amount, mask] = site.arguments else { return Err(wrong_signature()) };
    let base = cx.operand(buckets)?;
    let align = cx.analyses.layout.align(cx.ir.type_of(amount)).unwrap_or(1);
    let [amount] = alike(cx, &[amount], Writer::is_one_integer)?;
    let active = active_lanes(cx, mask, cx.writer.lane_count(base.ty))?;
    let lanes = Lanes { addressing: Addressing::Scattered, base, stride: None, align, active };
    let (addresses, align) = addresses(cx, &lanes, amount.ty)?;
    for (address, active) in addresses.into_iter().zip(lanes.active) {
        let old = load_if(cx, active, address, align, amount)?;
        let new = integer_pair(cx, update, old, amount);
        store_if(cx, active, address, align, new)?;
    }
    Ok(())
}

/// `llvm.matrix.column.major.load` and `.store`. The stride counts the elements from one column to the next.
pub(super) fn matrix_access(cx: &mut FunctionContext, transfer: Transfer, site: Site) -> Result<Option<Val>> {
    let position = usize::from(transfer == Transfer::Store);
    let Some(&[pointer, stride, volatile, _, _]) = site.arguments.get(position..) else {
        return Err(wrong_signature());
    };
    let stored = (transfer == Transfer::Store).then(|| cx.operand(site.arguments[0])).transpose()?;
    let ty = stored.map_or_else(|| cx.writer.ty(site.result), |matrix| Ok(matrix.ty))?;
    let (element, count) = cx.writer.lanes(ty);
    let rows = literal(cx.ir, site, Argument::Given(position + 3))?;
    let bits = cx.writer.width(element);
    expect(rows > 0 && count.is_multiple_of(rows) && matches!(bits, 8 | 16 | 32 | 64))?;
    let [stride] = alike(cx, &[stride], Writer::is_integer)?;
    let stride = cx.as_size(stride);
    let base = cx.pointer_to(pointer, element)?;
    let align = Align::from_bytes(cx.ir.parameter_align(site.call.attributes, position).min((bits / 8).into()));
    let access = Access { align: align.unwrap_or_default(), volatile: !cx.ir.is_zero(volatile), ..Access::PLAIN };
    let column_type = cx.writer.vector_type(element, rows);
    let mut columns = Vec::new();
    for index in 0..count / rows {
        let offset = cx.binary_by(BinaryOp::Mul, stride, index.into());
        let address = cx.emit(Op::PtrAccessChain, base.ty, (base, offset));
        match stored {
            Some(matrix) => {
                let column = cx.slice(matrix, index * rows, rows);
                store_to(cx, address, column, access)?;
            }
            None => columns.push(load_from(cx, address, column_type, access)?),
        }
    }
    Ok(stored.is_none().then(|| cx.concatenate(ty, &columns)))
}
