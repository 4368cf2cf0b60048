//! Loads and stores of odd types. As in LLVM, they touch the bytes that hold the value and not the padding after it.

use super::integer::Int;
use super::layout::Layouts;
use crate::passes::code::Code;
use crate::spirv::{Id, MemoryAccess, Op, Type};

/// A pointer, and the memory operands of the instruction that uses it.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    pub(super) pointer: Id,
    pub(super) operands: &'a [u32],
}

/// Covers the bytes of `bits` bits with pieces of 8, 4, 2 or 1 bytes, given as offset and size.
fn pieces(bits: u32) -> impl Iterator<Item = (u32, u32)> {
    let bytes = bits.div_ceil(8);
    let piece = move |offset: u32| Some((offset, 1 << (bytes - offset).checked_ilog2()?.min(3)));
    std::iter::successors(piece(0), move |&(offset, size)| piece(offset + size))
}

impl Access<'_> {
    pub(super) fn load(self, code: &mut Code, layouts: &Layouts, ty: Id) -> Id {
        let bits = layouts.shape(code.module, ty).bits();
        let parts = pieces(bits).map(|(offset, size)| {
            let piece_type = code.module.int_type(8 * size);
            let operands = self.of_piece(code, offset, piece_type, None);
            let piece = code.emit(Op::Load, piece_type, &operands);
            Int::of(code, piece)
        });
        let parts: Vec<Int> = parts.collect();
        let whole = Int::concatenate(code, &parts);
        layouts.write_whole(code, ty, &whole)
    }

    pub(super) fn store(self, code: &mut Code, layouts: &Layouts, value: Id) {
        let whole = layouts.read_whole(code, value);
        for (offset, size) in pieces(whole.width) {
            let limb = whole.field(code, 8 * i64::from(offset), 8 * size).low();
            let piece = code.resize(Op::UConvert, limb, 8 * size);
            let operands = self.of_piece(code, offset, code.module.type_of(piece), Some(piece));
            code.push(Op::Store, &operands);
        }
    }

    /// The operands of the load of a piece, or of the store of `value` to it.
    fn of_piece(self, code: &mut Code, offset: u32, piece_type: Id, value: Option<Id>) -> Vec<u32> {
        let pointer_type = code.module.type_of(self.pointer);
        let (byte, index) = (code.module.int_type(8), code.module.constant_u32(offset));
        let pointer = match code.module.ty(pointer_type) {
            Type::Pointer { storage_class, pointee: Some(_) } => {
                let [to_byte, to_piece] = [byte, piece_type].map(|ty| code.module.pointer_type(storage_class, ty));
                let mut start = self.pointer;
                if offset > 0 {
                    start = code.bitcast(start, to_byte);
                    start = code.emit(Op::InBoundsPtrAccessChain, to_byte, &[start, index]);
                }
                code.bitcast(start, to_piece)
            }
            _ => code.emit(Op::UntypedInBoundsPtrAccessChainKHR, pointer_type, &[byte, self.pointer, index]),
        };
        let mut operands: Vec<u32> = [pointer].into_iter().chain(value).collect();
        match *self.operands {
            [mask, alignment, ref rest @ ..] if mask & MemoryAccess::Aligned.0 != 0 => {
                operands.extend([mask, 1 << (alignment | offset).trailing_zeros().min(31)]);
                operands.extend(rest);
            }
            _ => operands.extend(self.operands),
        }
        operands
    }
}
