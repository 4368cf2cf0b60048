//! Gives undefined numbers the value zero.
//!
//! Runtimes compile them to LLVM's poison. In a vector that spoils one lane, but in a word of packed lanes it spoils
//! all. Optimisers leave such lanes wherever a shuffle drops them later.

use crate::spirv::{Id, Module, Op, Section, Stream, Type};

/// The index of `OpVectorShuffle` for a lane without a source.
const NO_SOURCE: u32 = u32::MAX;

/// Its lanes come after the result type, the result and the two vectors.
const FIRST_LANE: usize = 4;

pub(super) fn define_as_zero(module: &mut Module) {
    for section in [Section::Globals, Section::Definitions] {
        // The globals stay in the module meanwhile, since their types are looked up.
        let old = if section == Section::Globals { module.section(section).clone() } else { module.take(section) };
        let mut new = Stream::with_capacity(old.len());
        for inst in old.iter() {
            match inst.op() {
                Op::Undef | Op::PoisonKHR if holds_numbers(module, inst.result_type()) => match section {
                    Section::Globals => new.push(Op::ConstantNull, inst.operands()),
                    _ => new.push_parts(Op::CopyObject, inst.operands(), &[module.null(inst.result_type())]),
                },
                Op::VectorShuffle => {
                    let lanes = new.copy(inst).iter_mut().skip(FIRST_LANE);
                    lanes.filter(|lane| **lane == NO_SOURCE).for_each(|lane| *lane = 0);
                }
                _ => _ = new.copy(inst),
            }
        }
        module.put(section, new);
    }
}

fn holds_numbers(module: &Module, ty: Id) -> bool {
    let ty = if let Type::Array { element, .. } = module.ty(ty) { element } else { ty };
    matches!(module.ty(module.component_type(ty)), Type::Bool | Type::Int { .. } | Type::Float { .. })
}
