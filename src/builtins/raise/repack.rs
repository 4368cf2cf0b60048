//! Bit casts as shifts and masks, for values that are carried in lanes wider than they are.

use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{Builder, Capability, Id, Module, Op, Type, TypeId};

/// A scalar or vector type whose lanes each hold `bits` bits. The rest of a lane is zero.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) ty: TypeId,
    pub(super) bits: u32,
}

/// Defines `result` as the bits of `value` laid end to end and cut again, as `OpBitcast` does.
pub(super) fn bitcast(builder: &mut Builder<'_>, result: Id, value: Id, from: Field, to: Field) -> Result<()> {
    from.check(builder.module)?;
    to.check(builder.module)?;
    let (value, source_type) = unsigned(builder, value, from.ty);
    let result_type = unsigned_type(builder.module, to.ty);
    let [source_lane, result_lane] = [source_type, result_type].map(|ty| builder.module.component_type(ty));
    let sources: Vec<Id> = match builder.module.ty(source_type) {
        Type::Vector { count, .. } => {
            (0..count).map(|lane| builder.emit(Op::CompositeExtract, source_lane, (value, lane))).collect()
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
            let down = start.saturating_sub(source_start);
            let up = source_start.saturating_sub(start);
            let piece = shift(builder, Op::ShiftRightLogical, source_lane, sources[index as usize], down);
            let piece = resize(builder, piece, source_lane, result_lane);
            let piece = shift(builder, Op::ShiftLeftLogical, result_lane, piece, up);
            lane = Some(lane.map_or(piece, |low| builder.emit(Op::BitwiseOr, result_lane, [low, piece])));
        }
        lanes.extend(lane);
    }
    let whole = match lanes[..] {
        [scalar] if result_lane == result_type => scalar,
        _ => builder.emit(Op::CompositeConstruct, result_type, &lanes),
    };
    finish(builder, result, whole, result_type, to);
    Ok(())
}

/// Defines `result` as the field at bit `offset` of each lane of `base`, as `OpBitcastExtractEXT` does.
pub(super) fn extract(
    builder: &mut Builder<'_>,
    result: Id,
    [base, offset]: [Id; 2],
    from: Field,
    to: Field,
) -> Result<()> {
    from.check(builder.module)?;
    to.check(builder.module)?;
    let (base, base_type) = unsigned(builder, base, from.ty);
    // LLVM, where the module may be going, shifts by a value of the same type.
    let amount = match builder.module.constant_value(offset) {
        Some(bits) => builder.module.constant(base_type, bits),
        None => {
            let (offset, offset_type) = unsigned(builder, offset, builder.module.type_of(offset));
            let component = builder.module.component_type(base_type);
            let scalar = resize(builder, offset, offset_type, component);
            let lanes = vec![scalar; builder.module.lanes(base_type) as usize];
            if component == base_type { scalar } else { builder.emit(Op::CompositeConstruct, base_type, &lanes) }
        }
    };
    let shifted = builder.emit(Op::ShiftRightLogical, base_type, [base, amount]);
    let result_type = unsigned_type(builder.module, to.ty);
    let field = resize(builder, shifted, base_type, result_type);
    finish(builder, result, field, result_type, to);
    Ok(())
}

impl Field {
    fn check(self, module: &Module) -> Result<()> {
        let Field { ty, bits } = self;
        if module.lanes(ty) as usize > limits::BUILTIN_LANES {
            return Err(Error::limit("the number of lanes of a narrow vector", limits::BUILTIN_LANES));
        }
        if !(1..=64).contains(&bits) || module.lanes(ty) == 0 || module.is_cooperative_matrix(ty) {
            return Err(Error::unsupported(format!("a narrow float is cast to or from {}", module.show_type(ty)))
                .with_help("cast it to or from integers of up to 64 bits"));
        }
        Ok(())
    }
}

// The module still has the old type of each value of the input, so the steps below are told the new one.

fn unsigned_type(module: &mut Module, ty: TypeId) -> TypeId {
    let width = module.component_width(ty);
    if width == 16 {
        module.request(Capability::Int16, "a cast of narrow floats", None);
    }
    let component = module.int_type(width);
    module.with_component(ty, component)
}

/// `value`, which has the type `ty`, as an unsigned integer, and the type of that.
fn unsigned(builder: &mut Builder<'_>, value: Id, ty: TypeId) -> (Id, TypeId) {
    let unsigned = unsigned_type(builder.module, ty);
    (if unsigned == ty { value } else { builder.emit(Op::Bitcast, unsigned, value) }, unsigned)
}

fn resize(builder: &mut Builder<'_>, value: Id, from: TypeId, to: TypeId) -> Id {
    if from == to { value } else { builder.emit(Op::UConvert, to, value) }
}

fn shift(builder: &mut Builder<'_>, op: Op, ty: TypeId, value: Id, bits: u32) -> Id {
    if bits == 0 {
        return value;
    }
    let amount = builder.module.constant(ty, bits.into());
    builder.emit(op, ty, [value, amount])
}

/// Defines `result` as the unsigned `value`, with each lane cut to its field, in the type that is wanted.
fn finish(builder: &mut Builder<'_>, result: Id, value: Id, ty: TypeId, to: Field) {
    if to.bits < builder.module.component_width(ty) {
        let mask = builder.module.constant(ty, (1 << to.bits) - 1);
        builder.define(result, Op::BitwiseAnd, to.ty, [value, mask]);
    } else {
        let op = if ty == to.ty { Op::CopyObject } else { Op::Bitcast };
        builder.define(result, op, to.ty, value);
    }
}
