//! Plain loads and stores of translated values, also of the vectors that the target lacks and of displaced types.

use std::ops::Range;

use super::FunctionContext;
use crate::calls::metadata;
use crate::error::{Error, Result};
use crate::llvm::{Access, Align, TypeId, Value};
use crate::spirv::{Id, MemoryAccess, Op, Operands, StorageClass};
use crate::to_spirv::expression::bitcast::bitcast;
use crate::to_spirv::expression::displaced::{Piece, pieces};
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::alias_scopes::scope_lists;
use crate::to_spirv::writer::decorations::alignment_word;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

/// The memory operands of an access: a mask, and the alignment if there is one.
#[derive(Clone, Copy)]
pub(super) struct MemoryOperands {
    align: Option<u64>,
    volatile: bool,
    nontemporal: bool,
    /// The lists of the scopes that it is in, and of those that it does not alias with.
    scopes: [Option<Id>; 2],
}

impl MemoryOperands {
    pub(super) const VOLATILE: Self =
        MemoryOperands { align: None, volatile: true, nontemporal: false, scopes: [None; 2] };

    pub(super) fn aligned(align: u64, volatile: bool) -> Self {
        MemoryOperands { align: Some(align), volatile, nontemporal: false, scopes: [None; 2] }
    }
}

impl Operands for MemoryOperands {
    fn write(self, words: &mut Vec<u32>) {
        let bit = |is_set, access: MemoryAccess| if is_set { access.0 } else { 0 };
        let mask = bit(self.align.is_some(), MemoryAccess::Aligned)
            | bit(self.volatile, MemoryAccess::Volatile)
            | bit(self.nontemporal, MemoryAccess::Nontemporal)
            | bit(self.scopes[0].is_some(), MemoryAccess::AliasScopeINTELMask)
            | bit(self.scopes[1].is_some(), MemoryAccess::NoAliasINTELMask);
        if mask != 0 {
            (mask, self.align.map(alignment_word), self.scopes[0], self.scopes[1]).write(words);
        }
    }
}

pub(super) fn load_from(cx: &mut FunctionContext, pointer: Val, ty: Ty, access: Access) -> Result<Val> {
    if let Some(integer) = packed_type(cx.writer, ty) {
        return load_from(cx, pointer, integer, access).and_then(|bits| bitcast(cx, bits, ty));
    }
    if matches!(cx.writer.kind(ty), TyKind::Lanes(..)) {
        return load_long(cx, pointer, ty, access);
    }
    let pointer = cx.point_at(pointer, ty)?;
    let operands = memory_operands(cx, access);
    Ok(cx.emit(Op::Load, ty, (pointer, operands)))
}

pub(super) fn store_to(cx: &mut FunctionContext, pointer: Val, value: Val, access: Access) -> Result<()> {
    if let Some(integer) = packed_type(cx.writer, value.ty) {
        return bitcast(cx, value, integer).and_then(|bits| store_to(cx, pointer, bits, access));
    }
    if matches!(cx.writer.kind(value.ty), TyKind::Lanes(..)) {
        return store_long(cx, pointer, value, access);
    }
    check_writable(cx.writer, pointer)?;
    let pointer = cx.point_at(pointer, value.ty)?;
    let operands = memory_operands(cx, access);
    cx.write(Op::Store, (pointer, value, operands));
    Ok(())
}

#[cold]
pub(super) fn load_pieces(cx: &mut FunctionContext, pointer: Val, ty: TypeId, access: Access) -> Result<Val> {
    let mut whole = cx.writer.ty(ty).map(|ty| cx.writer.null(ty))?;
    for piece in pieces(cx.analyses, ty)? {
        let (address, access) = piece_address(cx, pointer, &piece, access)?;
        let ty = cx.writer.ty(piece.ty)?;
        let part = load_from(cx, address, ty, access)?;
        whole = cx.emit(Op::CompositeInsert, whole.ty, (part, whole, &piece.path));
    }
    Ok(whole)
}

#[cold]
pub(super) fn store_pieces(cx: &mut FunctionContext, pointer: Val, value: Value, access: Access) -> Result<()> {
    let whole = cx.operand(value)?;
    for piece in pieces(cx.analyses, cx.ir.type_of(value))? {
        let (address, access) = piece_address(cx, pointer, &piece, access)?;
        let ty = cx.writer.ty(piece.ty)?;
        let part = cx.emit(Op::CompositeExtract, ty, (whole, &piece.path));
        store_to(cx, address, part, access)?;
    }
    Ok(())
}

fn piece_address(cx: &mut FunctionContext, pointer: Val, piece: &Piece, access: Access) -> Result<(Val, Access)> {
    let byte = cx.writer.int_type(8);
    let start = cx.point_at(pointer, byte)?;
    let size = cx.writer.size_type();
    let offset = cx.writer.int(size, piece.offset);
    let left = Align::from_bytes(piece.offset & piece.offset.wrapping_neg()).unwrap_or(access.align);
    let access = Access { align: access.align.min(left), ..access };
    Ok((cx.emit(Op::InBoundsPtrAccessChain, start.ty, (start, offset)), access))
}

pub(super) fn check_writable(writer: &Writer, pointer: Val) -> Result<()> {
    if matches!(writer.pointer_parts(pointer)?.0, StorageClass::UniformConstant | StorageClass::Input) {
        return Err(Error::unsupported("this writes to constant memory").with_help("use the global address space"));
    }
    Ok(())
}

fn memory_operands(cx: &mut FunctionContext, access: Access) -> MemoryOperands {
    let attachments = cx.body.attachments;
    let nontemporal = !attachments.is_empty() && cx.ir.attached(attachments, metadata::NONTEMPORAL).next().is_some();
    let scopes = match cx.target.alias_scopes && !attachments.is_empty() {
        true => scope_lists(cx.writer, attachments).map(|(_, list)| list),
        false => [None; 2],
    };
    MemoryOperands { align: access.align.bytes(), volatile: access.volatile, nontemporal, scopes }
}

/// The integer that a vector is in memory, if its lanes do not each start at a byte that they fill.
fn packed_type(writer: &mut Writer, vector: Ty) -> Option<Ty> {
    let TyKind::Lanes(element, count) = writer.kind(vector) else { return None };
    let bits = writer.width(element);
    (bits < 8 || !bits.is_power_of_two()).then(|| writer.int_type(bits.saturating_mul(count)))
}

/// Loads a vector that is an array. Its padding must not be touched, so the lanes of a last piece go one by one.
#[cold]
fn load_long(cx: &mut FunctionContext, pointer: Val, ty: Ty, access: Access) -> Result<Val> {
    let (element, count) = cx.writer.lanes(ty);
    let length = cx.writer.piece_lanes(ty);
    let piece_type = cx.writer.piece_type(ty);
    let load_each = |cx: &mut FunctionContext, ty, indices| -> Result<Vec<Val>> {
        let addresses = part_addresses(cx, pointer, ty, indices, access)?;
        addresses.into_iter().map(|(address, access)| load_from(cx, address, ty, access)).collect()
    };
    let mut pieces = load_each(cx, piece_type, 0..count / length)?;
    let mut rest = load_each(cx, element, count - count % length..count)?;
    if let Some(&last) = rest.last() {
        rest.resize(length as usize, last);
        pieces.push(cx.vector(piece_type, &rest));
    }
    Ok(cx.join(ty, &pieces))
}

#[cold]
fn store_long(cx: &mut FunctionContext, pointer: Val, value: Val, access: Access) -> Result<()> {
    let (element, count) = cx.writer.lanes(value.ty);
    let length = cx.writer.piece_lanes(value.ty);
    let piece_type = cx.writer.piece_type(value.ty);
    for (index, (address, access)) in (0..).zip(part_addresses(cx, pointer, piece_type, 0..count / length, access)?) {
        let piece = cx.piece(value, index);
        store_to(cx, address, piece, access)?;
    }
    let rest = count - count % length..count;
    for (index, (address, access)) in rest.clone().zip(part_addresses(cx, pointer, element, rest, access)?) {
        let lane = cx.lane(value, index);
        store_to(cx, address, lane, access)?;
    }
    Ok(())
}

/// The addresses of some members of an array of `part` at `pointer`, and how each is accessed.
fn part_addresses(
    cx: &mut FunctionContext,
    pointer: Val,
    part: Ty,
    indices: Range<u32>,
    access: Access,
) -> Result<Vec<(Val, Access)>> {
    if indices.is_empty() {
        return Ok(Vec::new());
    }
    let bytes = cx.writer.width(part) / 8 * cx.writer.lane_count(part);
    let first = cx.point_at(pointer, part)?;
    let most = Align::from_bytes(bytes.into()).unwrap_or_default();
    // Without an alignment, a runtime would take that of the piece for granted.
    let align =
        if access.align == Align::NONE { Align::from_bytes(1).unwrap_or_default() } else { access.align.min(most) };
    let address = |index| {
        let index = cx.writer.word(index);
        (cx.emit(Op::InBoundsPtrAccessChain, first.ty, (first, index)), Access { align, ..access })
    };
    Ok(indices.map(address).collect())
}
