//! The rules for building composites, and for reaching into them.

use super::context::Context;
use super::fault::{Checked, Fault, advised, fail, require, within};
use super::limits;
use super::signature::{is_vector, lane_type};
use crate::spirv::{Id, Inst, Op, Type, TypeId, UNDEFINED_LANE, view};

/// The type of the member `index` of `ty`. An index that is not known may pick anything but a member of a struct.
pub(super) fn member(context: &Context<'_>, op: Op, ty: TypeId, index: Option<u64>) -> Checked<TypeId> {
    match context.module.global(ty) {
        Some(declaration) if declaration.op() == Op::TypeStruct => {
            let member = context.module.member_type(ty, index);
            member.map_or_else(|| fail(Fault::Rule(op, "has an index that names no member of its struct")), Ok)
        }
        Some(declaration) if is_uniform_composite(declaration.op()) => Ok(view::TypeWrapper::of(declaration).inner),
        _ => fail(Fault::Rule(op, "has an index into what is no composite")),
    }
}

/// Whether a declaration is of a composite whose members all have the type of its first operand.
fn is_uniform_composite(declaration: Op) -> bool {
    is_vector(declaration)
        || matches!(
            declaration,
            Op::TypeArray
                | Op::TypeRuntimeArray
                | Op::TypeMatrix
                | Op::TypeCooperativeMatrixKHR
                | Op::TypeCooperativeMatrixNV
        )
}

/// The number of members of a composite, where it is fixed.
fn length(context: &Context<'_>, ty: TypeId) -> Option<u64> {
    match context.ty(ty) {
        Type::Vector { count, .. } => Some(count.into()),
        Type::Array { length, .. } => context.number(length),
        Type::Struct { members } => Some(members.len() as u64),
        _ => context.module.global(ty).and_then(view::TypeVector::matching).map(|matrix| matrix.count.into()),
    }
}

/// The type that literal `indices` lead to from `ty`.
fn follow(context: &Context<'_>, op: Op, ty: TypeId, indices: &[u32]) -> Checked<TypeId> {
    require(!indices.is_empty(), op, "has no index")?;
    within(indices.len(), limits::INDICES, "the number of indices")?;
    indices.iter().try_fold(ty, |ty, &index| {
        require(
            length(context, ty).is_none_or(|length| u64::from(index) < length),
            op,
            "has an index that is out of bounds",
        )?;
        member(context, op, ty, Some(index.into()))
    })
}

pub(super) fn check_extraction(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let view::CompositeExtract { result_type, composite, indices, .. } = view::CompositeExtract::of(inst);
    let member = follow(context, inst.op(), context.type_of(composite), indices)?;
    require(member == result_type, inst.op(), "gives another type than that of the member")
}

pub(super) fn check_insertion(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let view::CompositeInsert { result_type, object, indices, .. } = view::CompositeInsert::of(inst);
    let member = follow(context, inst.op(), result_type, indices)?;
    require(member == context.type_of(object), inst.op(), "inserts another type than that of the member")
}

pub(super) fn check_shuffle(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let view::VectorShuffle { result_type, first, second, lanes, .. } = view::VectorShuffle::of(inst);
    let [given, first, second] =
        [result_type, context.type_of(first), context.type_of(second)].map(|ty| length(context, ty));
    require(
        given.is_none_or(|given| given == lanes.len() as u64),
        inst.op(),
        "picks another number of lanes than it gives",
    )?;
    let all = first.zip(second).map_or(u64::MAX, |(first, second)| first + second);
    let exists = |&lane: &u32| lane == UNDEFINED_LANE || u64::from(lane) < all;
    require(lanes.iter().all(exists), inst.op(), "picks a lane that neither vector has")
}

/// `OpCompositeConstruct`, and the composite constants.
pub(super) fn check_constituents(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let view::Composite { result_type, constituents, .. } = view::Composite::of(inst);
    let mut types = constituents.iter().map(|&constituent| context.type_of(constituent));
    let declaration = context.kind(result_type);
    let mut count = constituents.len() as u64;
    let fits = match context.ty(result_type) {
        Type::Struct { members } => types.zip(members).all(|(given, &member)| given == member),
        // A vector may be put together from shorter ones.
        _ if is_vector(declaration) && op == Op::CompositeConstruct => {
            count = types.clone().map(|ty| u64::from(context.module.lanes(ty))).sum();
            require(constituents.len() > 1 || declaration != Op::TypeVector, op, "makes a vector of one constituent")?;
            types.all(|ty| lane_type(context, ty) == lane_type(context, result_type))
        }
        _ => {
            let element =
                member(context, op, result_type, None).or(fail(Fault::Rule(op, "gives what is no composite")))?;
            types.all(|ty| ty == element)
        }
    };
    require(fits, op, "has a constituent of another type than its member")?;
    let is_constant = |&constituent: &Id| context.definition(constituent).op.is_known_value();
    require(
        op == Op::CompositeConstruct || constituents.iter().all(is_constant),
        op,
        "has a constituent that is no constant",
    )?;
    let expected = if declaration == Op::TypeCooperativeMatrixKHR { Some(1) } else { length(context, result_type) };
    // The rest of a constant that fills its instruction follows in others.
    let is_continued = inst.words().len() == usize::from(u16::MAX);
    let has_all = require(
        is_continued || expected.is_none_or(|length| length == count),
        op,
        "has another number of constituents than its type",
    );
    let is_long = |length| context.module.component_width(context.type_of(length)) != 32;
    match context.ty(result_type) {
        Type::Array { length, .. } if op != Op::CompositeConstruct && is_long(length) => advised(has_all),
        _ if declaration == Op::TypeVectorIdEXT => advised(has_all),
        _ => has_all,
    }
}
