//! Fits a module to SPV_KHR_float_controls2 once a kernel has the mode `FPFastMathDefault`.
//!
//! The extension then forbids the older ways to say the same. And the default holds for each instruction without a
//! mode of its own, whereas in the IR one without flags is strict.

use foldhash::HashSet;

use super::writer::Writer;
use crate::options::Contraction;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Annotation, Decoration, ExecutionMode, FPFastMathMode, Id, Inst, Module, Op, Section, Type, view};

const FUSING: u32 = FPFastMathMode::AllowContract.0 | FPFastMathMode::AllowTransform.0;

/// What `Fast` stands for.
const ALL: u32 = FPFastMathMode::NotNaN.0
    | FPFastMathMode::NotInf.0
    | FPFastMathMode::NSZ.0
    | FPFastMathMode::AllowRecip.0
    | FPFastMathMode::AllowReassoc.0
    | FUSING;

pub(super) fn obey_defaults(writer: &mut Writer) {
    let module = &mut writer.out;
    let modes = module.section(Section::ExecutionModes).iter().map(view::ExecutionMode::of);
    let defaults = modes.filter(|found| found.mode.value == ExecutionMode::FPFastMathDefault);
    let kernels: HashSet<Id> = defaults.map(|found| found.function).collect();
    if kernels.is_empty() {
        return;
    }
    let is_relaxed = rewrite_modes(module, &kernels);
    let mut decorated = rewrite_decorations(module, writer.target.options.contraction);
    if is_relaxed {
        let code = module.section(Section::Definitions).iter().filter(|&inst| computes_on_floats(module, inst));
        let strict: Vec<Id> = code.filter_map(Inst::result).filter(|&id| decorated.insert(id)).collect();
        strict.into_iter().for_each(|id| module.decorate(id, Decoration::FPFastMathMode, 0));
    }
}

fn without_fast(mask: u32) -> u32 {
    if mask & FPFastMathMode::Fast.0 == 0 { mask } else { ALL }
}

/// Takes the older modes from `kernels`, and says whether any default allows anything.
fn rewrite_modes(module: &mut Module, kernels: &HashSet<Id>) -> bool {
    let mut is_relaxed = false;
    for inst in module.take(Section::ExecutionModes).iter() {
        let view::ExecutionMode { function, mode } = view::ExecutionMode::of(inst);
        match (mode.value, mode.parameters) {
            (ExecutionMode::ContractionOff | ExecutionMode::SignedZeroInfNanPreserve, _)
                if kernels.contains(&function) => {}
            (ExecutionMode::FPFastMathDefault, &[ty, mask]) => {
                let given = Id::from_word(mask);
                let bits = module.constant_value(given).map(|bits| without_fast(bits as u32));
                is_relaxed |= bits != Some(0);
                let mask = bits.map_or(given, |bits| module.constant_u32(bits));
                module.section_mut(Section::ExecutionModes).push(inst.op(), (function, mode.value, ty, mask));
            }
            _ => _ = module.section_mut(Section::ExecutionModes).copy(inst),
        }
    }
    is_relaxed
}

/// Replaces `Fast` and `NoContraction`, and gives the ids that then have a mode.
fn rewrite_decorations(module: &mut Module, contraction: Contraction) -> HashSet<Id> {
    let mut masks = Vec::new();
    module.section_mut(Section::Annotations).retain(|inst| {
        let mask = Annotation::of(inst).and_then(|found| match found.decoration {
            Decoration::FPFastMathMode => Some((found.target(), without_fast(found.operand(0)))),
            Decoration::NoContraction => Some((found.target(), 0)),
            _ => None,
        });
        masks.extend(mask);
        mask.is_none()
    });
    let forbidden = if contraction == Contraction::Off { FUSING } else { 0 };
    for &(id, mask) in &masks {
        module.decorate(id, Decoration::FPFastMathMode, mask & !forbidden);
    }
    masks.into_iter().map(|(id, _)| id).collect()
}

fn computes_on_floats(module: &Module, inst: Inst<'_>) -> bool {
    let op = inst.op();
    let is_float = |ty| matches!(module.ty(module.component_type(ty)), Type::Float { .. });
    let is_library_call = module.set_of(inst) == Some(InstructionSet::OpenCl);
    op.is_float_arithmetic()
        || op.is_float_test()
        || matches!(op, Op::FConvert | Op::Dot)
        || is_library_call && inst.result_type().is_some_and(is_float)
}
