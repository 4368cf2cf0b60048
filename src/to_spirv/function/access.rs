//! Plain loads and stores of translated values, also of the vectors that the target lacks and of displaced types.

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
    if let TyKind::Lanes(element, _) = cx.writer.kind(ty) {
        let lanes = lane_addresses(cx, pointer, ty, access)?.into_iter();
        let lanes = lanes.map(|(lane, access)| load_from(cx, lane, element, access)).collect::<Result<Vec<_>>>()?;
        return Ok(cx.vector(ty, &lanes));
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
        for (index, (address, access)) in (0..).zip(lane_addresses(cx, pointer, value.ty, access)?) {
            let lane = cx.lane(value, index);
            store_to(cx, address, lane, access)?;
        }
        return Ok(());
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

/// The address of each lane of a vector in memory, and how it is accessed. The padding must not be touched.
#[cold]
fn lane_addresses(cx: &mut FunctionContext, pointer: Val, vector: Ty, access: Access) -> Result<Vec<(Val, Access)>> {
    let (element, count) = cx.writer.lanes(vector);
    let bits = cx.writer.width(element);
    let first = cx.point_at(pointer, element)?;
    let access = Access { align: access.align.min(Align::from_bytes((bits / 8).into()).unwrap_or_default()), ..access };
    let address = |index| {
        let index = cx.writer.word(index);
        (cx.emit(Op::InBoundsPtrAccessChain, first.ty, (first, index)), access)
    };
    Ok((0..count).map(address).collect())
}
