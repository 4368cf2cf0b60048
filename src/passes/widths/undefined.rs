//! Gives undefined numbers the value zero.
//!
//! Runtimes compile them to LLVM's poison. In a vector that spoils one lane, but in a word of packed lanes it spoils
//! all. Optimisers leave such lanes wherever a shuffle drops them later.

use crate::spirv::{Each, Module, Op, Section, Stream, Type, TypeId, UNDEFINED_LANE, view};

pub(super) fn define_as_zero(module: &mut Module) {
    for section in [Section::Globals, Section::Definitions] {
        // The globals stay in the module meanwhile, since their types are looked up.
        let old = if section == Section::Globals { module.section(section).clone() } else { module.take(section) };
        let mut new = Stream::with_capacity(old.len());
        for inst in old.iter() {
            let view::Nullary { result_type, result } = view::Nullary::of(inst);
            match inst.op() {
                Op::Undef | Op::PoisonKHR if holds_numbers(module, result_type) => match section {
                    Section::Globals => new.push(Op::ConstantNull, (result_type, result)),
                    _ => new.push(Op::CopyObject, (result_type, result, module.null(result_type))),
                },
                Op::VectorShuffle => {
                    let view::VectorShuffle { first, second, lanes, .. } = view::VectorShuffle::of(inst);
                    let lanes = lanes.iter().map(|&lane| if lane == UNDEFINED_LANE { 0 } else { lane });
                    new.push(Op::VectorShuffle, (result_type, result, first, second, Each(lanes)));
                }
                _ => _ = new.copy(inst),
            }
        }
        module.put(section, new);
    }
}

fn holds_numbers(module: &Module, ty: TypeId) -> bool {
    let ty = if let Type::Array { element, .. } = module.ty(ty) { element } else { ty };
    matches!(module.ty(module.component_type(ty)), Type::Bool | Type::Int { .. } | Type::Float { .. })
}
