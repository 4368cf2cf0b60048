//! Removes the integer widths that the target lacks: any but 8, 16, 32 and 64.
//!
//! [`stand_in`] declares each odd type anew as a stand-in of the same size, so whatever only carries a value stays as it
//! is. An instruction that looks into a value unpacks its lanes, computes on them and packs the result.

mod floats;
mod int4;
mod integer;
mod memory;
mod operations;
mod rewrite;
mod stand_in;
mod undefined;

use crate::builtins::Family;
use crate::error::{Error, Result};
use crate::notes::Keep;
use crate::options::Options;
use crate::spirv::{
    Annotation, Capability, Decoration, Decorations, Fate, FunctionParameterAttribute, Id, Inst, Module, Op, Section,
    Type, view,
};
use foldhash::HashSet;
use rewrite::Rewriter;
use stand_in::StandIns;

/// One extension, under its old name and its new one.
const ARBITRARY_PRECISION: [&str; 2] =
    ["SPV_INTEL_arbitrary_precision_integers", "SPV_ALTERA_arbitrary_precision_integers"];

/// Removes odd widths, and says whether the module changed.
pub(crate) fn remove(module: &mut Module, options: &Options) -> Result<bool> {
    let types = module.section(Section::Globals).iter().filter_map(view::TypeInt::matching);
    let odd: Vec<u32> = types.map(|int| int.width).filter(|&width| is_odd(width)).collect();
    if odd.is_empty() {
        return Ok(false);
    }
    let extensions = &options.extensions;
    let emulates_int4 = odd.contains(&4) && options.emulate.has(Family::Int4);
    let keeps_int4 = odd.contains(&4) && !emulates_int4 && int4::stays(module, options)?;
    let is_declared = module.declares(Capability::ArbitraryPrecisionIntegersALTERA);
    let is_asked_for = |name: &&str| extensions.names(name) || is_declared && extensions.allows(name);
    let keeps_others = !emulates_int4 && ARBITRARY_PRECISION.iter().any(is_asked_for);
    // With arbitrary precision, `i4` is an integer like any other, unless its own extension restricts it.
    if keeps_others && !keeps_int4 {
        return Ok(false);
    }
    let removed = |width: u32| is_odd(width) && !keeps_others && !(width == 4 && keeps_int4);
    let is_packed = |inst: Inst<'_>| {
        inst.op() == Op::TypeVector
            && matches!(module.ty(view::TypeVector::of(inst).component), Type::Int { width, .. } if removed(width))
    };
    if module.section(Section::Globals).iter().any(is_packed) {
        undefined::define_as_zero(module);
    }
    let decorations = Decorations::new(module)?;
    let stand_ins = StandIns::declare(module, removed)?;
    let mut rewriter = Rewriter::new(module, &stand_ins, &decorations);
    // Most modules with `i4` only convert it, and need no copy.
    let removes_any = odd.iter().copied().any(removed);
    if !removes_any && rewriter.allows_every_int4(module) {
        return Ok(false);
    }
    rewriter.functions(module)?;
    let Rewriter { replaced, has_changed, .. } = rewriter;
    if !has_changed && !removes_any {
        return Ok(false);
    }
    for &width in odd.iter().filter(|&&width| removed(width)) {
        let keep = if emulates_int4 { Keep::Nothing } else { Keep::Extension(ARBITRARY_PRECISION[0]) };
        module.notes.rewrote(format_args!("`i{width}`"), "integers of standard widths", keep);
    }
    tidy_decorations(module, &stand_ins, &replaced);
    if !keeps_others {
        module.withdraw(Capability::ArbitraryPrecisionIntegersALTERA);
    }
    module.merge_duplicate_types()?;
    Ok(true)
}

fn is_odd(width: u32) -> bool {
    ![8, 16, 32, 64].contains(&width)
}

fn refusal(what: &str, width: u32) -> Error {
    let help = match width {
        4 => "keep 4-bit values in bytes or packed in wider integers, and convert them with a builtin".to_owned(),
        _ => format!("use 8, 16, 32 or 64 bits or, if the device has it, `--ext=+{}`", ARBITRARY_PRECISION[0]),
    };
    Error::unsupported(format!("a {width}-bit integer cannot be rewritten to other widths in {what}")).with_help(help)
}

/// Drops the decorations that were about a replaced instruction, or that only an integer may have.
fn tidy_decorations(module: &mut Module, stand_ins: &StandIns, replaced: &HashSet<Id>) {
    module.retarget(
        |id, decoration| if decoration.is_some() && replaced.contains(&id) { Fate::Drop } else { Fate::Keep },
    );
    let mut annotations = module.take(Section::Annotations);
    let extensions = [FunctionParameterAttribute::Zext, FunctionParameterAttribute::Sext];
    let extends_stand_in = |found: Annotation<'_>| {
        found.decoration == Decoration::FuncParamAttr
            && extensions.contains(&FunctionParameterAttribute(found.operand(0)))
            && stand_ins.get(module.type_of(found.target())).is_some()
    };
    annotations.retain(|inst| !Annotation::of(inst).is_some_and(extends_stand_in));
    module.put(Section::Annotations, annotations);
}
