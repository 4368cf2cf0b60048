//! Loads and stores of odd types. As in LLVM, they touch the bytes that hold the value and not the padding after it.

use super::integer::Int;
use super::stand_in::StandIns;
use crate::spirv::{Builder, Id, Inst, MemoryAccess, Module, Op, Operands, Parameterized, Type, TypeId, view};

/// A load or a store.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    pub(super) pointer: Id,
    /// The type of the value.
    pub(super) ty: TypeId,
    operands: Option<Parameterized<'a, MemoryAccess>>,
}

/// Covers the bytes of `bits` bits with pieces of 8, 4, 2 or 1 bytes, given as offset and size.
fn pieces(bits: u32) -> impl Iterator<Item = (u32, u32)> {
    let bytes = bits.div_ceil(8);
    let piece = move |offset: u32| Some((offset, 1 << (bytes - offset).checked_ilog2()?.min(3)));
    std::iter::successors(piece(0), move |&(offset, size)| piece(offset + size))
}

impl<'a> Access<'a> {
    /// `inst` is an `OpLoad` or an `OpStore`.
    pub(super) fn of(module: &Module, inst: Inst<'a>) -> Self {
        if let Some(store) = view::Store::matching(inst) {
            return Self { pointer: store.pointer, ty: module.type_of(store.object), operands: store.access };
        }
        let load = view::Load::of(inst);
        Self { pointer: load.pointer, ty: load.result_type, operands: load.access }
    }

    pub(super) fn load(self, builder: &mut Builder, stand_ins: &StandIns) -> Id {
        let bits = stand_ins.extent(builder.module, self.ty).bits();
        let parts = pieces(bits).map(|(offset, size)| {
            let piece_type = builder.module.int_type(8 * size);
            let pointer = self.pointer_to_piece(builder, offset, piece_type);
            let piece = builder.emit(Op::Load, piece_type, (pointer, self.operands_of_piece(offset)));
            Int::of(builder, piece)
        });
        let parts: Vec<Int> = parts.collect();
        let whole = Int::concatenate(builder, &parts);
        stand_ins.write_whole(builder, self.ty, &whole)
    }

    pub(super) fn store(self, builder: &mut Builder, stand_ins: &StandIns, value: Id) {
        let whole = stand_ins.read_whole(builder, value);
        for (offset, size) in pieces(whole.width) {
            let limb = whole.field(builder, 8 * i64::from(offset), 8 * size).low();
            let piece = builder.resize(Op::UConvert, limb, 8 * size);
            let pointer = self.pointer_to_piece(builder, offset, builder.module.type_of(piece));
            builder.push(Op::Store, (pointer, piece, self.operands_of_piece(offset)));
        }
    }

    fn pointer_to_piece(self, builder: &mut Builder, offset: u32, piece_type: TypeId) -> Id {
        let pointer_type = builder.module.type_of(self.pointer);
        let byte = builder.module.int_type(8);
        let index = builder.module.constant_u32(offset);
        match builder.module.ty(pointer_type) {
            Type::Pointer { storage_class, pointee: Some(_) } => {
                let [to_byte, to_piece] = [byte, piece_type].map(|ty| builder.module.pointer_type(storage_class, ty));
                let mut start = self.pointer;
                if offset > 0 {
                    start = builder.bitcast(start, to_byte);
                    start = builder.emit(Op::InBoundsPtrAccessChain, to_byte, [start, index]);
                }
                builder.bitcast(start, to_piece)
            }
            _ => builder.emit(Op::UntypedInBoundsPtrAccessChainKHR, pointer_type, (byte, self.pointer, index)),
        }
    }

    /// The memory operands, with the alignment that is left at `offset`.
    fn operands_of_piece(self, offset: u32) -> impl Operands {
        self.operands.map(|Parameterized { value: mask, parameters }| match *parameters {
            [alignment, ref rest @ ..] if mask.0 & MemoryAccess::Aligned.0 != 0 => {
                (mask, Some(1 << (alignment | offset).trailing_zeros().min(31)), rest)
            }
            _ => (mask, None, parameters),
        })
    }
}
