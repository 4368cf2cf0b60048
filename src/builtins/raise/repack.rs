//! Bit casts as shifts and masks, for values that are carried in lanes wider than they are.

use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{Capability, Id, Module, Op, Stream, Type};

/// A scalar or vector type whose lanes each hold `bits` bits. The rest of a lane is zero.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) ty: Id,
    pub(super) bits: u32,
}

struct Builder<'a> {
    module: &'a mut Module,
    code: &'a mut Stream,
}

/// Defines `id` as the bits of `value` laid end to end and cut again, as `OpBitcast` does.
pub(super) fn bitcast(module: &mut Module, code: &mut Stream, id: Id, value: Id, from: Field, to: Field) -> Result<()> {
    let mut builder = Builder::new(module, code, [from, to])?;
    let (value, source_type) = builder.unsigned(value, from.ty);
    let result_type = builder.unsigned_type(to.ty);
    let [source, result] = [source_type, result_type].map(|ty| builder.module.component_type(ty));
    let sources: Vec<Id> = match builder.module.ty(source_type) {
        Type::Vector { count, .. } => {
            (0..count).map(|lane| builder.emit(Op::CompositeExtract, source, &[value, lane])).collect()
        }
        _ => vec![value],
    };
    if sources.len() as u32 * from.bits != builder.module.lanes(to.ty) * to.bits {
        return Err(Error::malformed("OpBitcast changes the number of bits"));
    }
    let mut lanes = Vec::new();
    for start in (0..builder.module.lanes(to.ty)).map(|lane| lane * to.bits) {
        // Each lane of the result is put together from the lanes of the source that it overlaps.
        let mut lane = None;
        for index in start / from.bits..(start + to.bits).div_ceil(from.bits) {
            let source_start = index * from.bits;
            let (down, up) = (start.saturating_sub(source_start), source_start.saturating_sub(start));
            let piece = builder.shift(Op::ShiftRightLogical, source, sources[index as usize], down);
            let piece = builder.resize(piece, source, result);
            let piece = builder.shift(Op::ShiftLeftLogical, result, piece, up);
            lane = Some(lane.map_or(piece, |low| builder.emit(Op::BitwiseOr, result, &[low, piece])));
        }
        lanes.extend(lane);
    }
    let whole = match lanes[..] {
        [scalar] if result == result_type => scalar,
        _ => builder.emit(Op::CompositeConstruct, result_type, &lanes),
    };
    builder.finish(id, whole, result_type, to);
    Ok(())
}

/// Defines `id` as the field at bit `offset` of each lane of `base`, as `OpBitcastExtractEXT` does.
pub(super) fn extract(
    module: &mut Module,
    code: &mut Stream,
    id: Id,
    [base, offset]: [Id; 2],
    from: Field,
    to: Field,
) -> Result<()> {
    let mut builder = Builder::new(module, code, [from, to])?;
    let (base, base_type) = builder.unsigned(base, from.ty);
    // LLVM, where the module may be going, shifts by a value of the same type.
    let amount = match builder.module.constant_value(offset) {
        Some(bits) => builder.module.constant(base_type, bits),
        None => {
            let (offset, offset_type) = builder.unsigned(offset, builder.module.type_of(offset));
            let component = builder.module.component_type(base_type);
            let scalar = builder.resize(offset, offset_type, component);
            let lanes = vec![scalar; builder.module.lanes(base_type) as usize];
            if component == base_type { scalar } else { builder.emit(Op::CompositeConstruct, base_type, &lanes) }
        }
    };
    let shifted = builder.emit(Op::ShiftRightLogical, base_type, &[base, amount]);
    let result_type = builder.unsigned_type(to.ty);
    let field = builder.resize(shifted, base_type, result_type);
    builder.finish(id, field, result_type, to);
    Ok(())
}

impl<'a> Builder<'a> {
    fn new(module: &'a mut Module, code: &'a mut Stream, fields: [Field; 2]) -> Result<Self> {
        for Field { ty, bits } in fields {
            if module.lanes(ty) as usize > limits::BUILTIN_LANES {
                return Err(Error::limit("the number of lanes of a narrow vector", limits::BUILTIN_LANES));
            }
            if !(1..=64).contains(&bits)
                || module.lanes(ty) == 0
                || matches!(module.ty(ty), Type::CooperativeMatrix { .. })
            {
                return Err(Error::unsupported(format!("a narrow float is cast to or from {}", module.show_type(ty)))
                    .with_help("cast it to or from integers of up to 64 bits"));
            }
        }
        Ok(Self { module, code })
    }

    fn emit(&mut self, op: Op, result_type: Id, arguments: &[u32]) -> Id {
        self.module.emit(self.code, op, result_type, arguments)
    }

    fn unsigned_type(&mut self, ty: Id) -> Id {
        let width = self.module.component_width(ty);
        if width == 16 {
            self.module.request(Capability::Int16, "a cast of narrow floats", 0);
        }
        let component = self.module.int_type(width);
        self.module.with_component(ty, component)
    }

    fn unsigned(&mut self, value: Id, ty: Id) -> (Id, Id) {
        let unsigned = self.unsigned_type(ty);
        (if unsigned == ty { value } else { self.emit(Op::Bitcast, unsigned, &[value]) }, unsigned)
    }

    fn resize(&mut self, value: Id, from: Id, to: Id) -> Id {
        if from == to { value } else { self.emit(Op::UConvert, to, &[value]) }
    }

    fn shift(&mut self, op: Op, ty: Id, value: Id, bits: u32) -> Id {
        if bits == 0 {
            return value;
        }
        let amount = self.module.constant(ty, bits.into());
        self.emit(op, ty, &[value, amount])
    }

    /// Defines `id` as the unsigned `value`, with each lane cut to its field, in the type that is wanted.
    fn finish(&mut self, id: Id, value: Id, ty: Id, to: Field) {
        if to.bits < self.module.component_width(ty) {
            let mask = self.module.constant(ty, (1 << to.bits) - 1);
            self.module.define(self.code, id, Op::BitwiseAnd, to.ty, &[value, mask]);
        } else {
            let op = if ty == to.ty { Op::CopyObject } else { Op::Bitcast };
            self.module.define(self.code, id, op, to.ty, &[value]);
        }
    }
}
