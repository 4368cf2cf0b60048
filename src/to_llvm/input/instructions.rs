//! What an instruction or a decoration tells by itself.

use std::borrow::Cow;

use crate::spirv::{Decoration, Id, Inst, Op, view};

/// Whether an instruction only guides optimisers, in a way that is not carried over.
pub(crate) fn is_only_a_hint(op: Op) -> bool {
    matches!(
        op,
        Op::Nop | Op::SelectionMerge | Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL
    )
}

/// Whether a decoration is dealt with where its target is translated, or is a hint that names no value.
pub(crate) fn is_consumed(decoration: Decoration) -> bool {
    matches!(
        decoration,
        Decoration::LinkageAttributes
            | Decoration::SpecId
            | Decoration::Offset
            | Decoration::AliasScopeINTEL
            | Decoration::NoAliasINTEL
    )
}

/// The arguments of `inst`, with those of the instructions that continue it, which are taken from `rest`.
#[inline]
pub(crate) fn with_continuations<'m>(
    inst: Inst<'m>,
    rest: &mut (impl Iterator<Item = Inst<'m>> + Clone),
) -> Cow<'m, [Id]> {
    let mut arguments = Cow::Borrowed(inst.argument_ids());
    let continuation = match inst.op() {
        Op::TypeStruct => Op::TypeStructContinuedINTEL,
        Op::ConstantComposite => Op::ConstantCompositeContinuedINTEL,
        Op::SpecConstantComposite => Op::SpecConstantCompositeContinuedINTEL,
        Op::CompositeConstruct => Op::CompositeConstructContinuedINTEL,
        _ => return arguments,
    };
    while let Some(next) = rest.clone().next().filter(|next| next.op() == continuation) {
        arguments.to_mut().extend(next.argument_ids());
        rest.next();
    }
    arguments
}

/// The result of an instruction that has a result type.
#[inline]
pub(crate) fn result_of(inst: Inst<'_>) -> Id {
    view::Nullary::of(inst).result
}
