//! Moves specialisation constants that convert narrow floats into the functions that use them.
//!
//! A constant cannot call a builtin. Each function computes the value instead, from the same constants.

use super::super::table::Action;
use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{
    Builder, Code, Decorations, Fate, Function, Id, Inst, Module, Op, Part, Section, Stream, TypeId, view,
};
use foldhash::HashMap;
use std::collections::BTreeMap;

/// The constants to move, each with its offset in the old global section.
type Moved = HashMap<Id, usize>;

/// `is_raised` tells the scalar types that are going away.
pub(crate) fn sink_constants(module: &mut Module, is_raised: impl Fn(&Module, TypeId) -> bool) -> Result<()> {
    let moved = find(module, is_raised)?;
    if moved.is_empty() {
        return Ok(());
    }
    let mut globals = module.section(Section::Globals).clone();
    let decorations = Decorations::new(module)?;
    let growth = module.allowance.words();
    let old = module.take(Section::Definitions);
    let mut code = Code::with_capacity(old.len());
    let mut builder = Builder::new(module, &mut code);
    let mut budget = limits::MOVED_CONSTANTS;
    for part in old.parts() {
        match part {
            Part::Between(inst) => _ = builder.copy(inst),
            Part::Function(function) => {
                let needed = needed_by(builder.module, function, &moved, &globals);
                budget = budget.checked_sub(needed.len()).ok_or_else(|| {
                    Error::limit(
                        "the number of specialisation constants to compute in functions",
                        limits::MOVED_CONSTANTS,
                    )
                })?;
                write_function(&mut builder, function, &needed, &decorations);
                growth.check(builder.code.words() + builder.module.section(Section::Annotations).len())?;
            }
        }
    }
    module.put(Section::Definitions, code.finish());
    globals.retain(|inst| inst.result().is_none_or(|id| !moved.contains_key(&id)));
    module.put(Section::Globals, globals);
    module.retarget(|id, _| if moved.contains_key(&id) { Fate::Drop } else { Fate::Keep });
    let uses = module.count_uses();
    let Some(&stuck) = moved.keys().filter(|&&id| !uses.are(id, 0)).min() else { return Ok(()) };
    let help = "fix the specialisation constants first, \
        with `spirv-opt --freeze-spec-const --fold-spec-const-op-composite`";
    Err(Error::unsupported("a conversion of a narrow type stands where a constant must, and cannot stay one")
        .with_help(help)
        .about(stuck))
}

/// Writes `function`, which computes its own copy of each of the `constants` before anything else.
fn write_function(
    builder: &mut Builder<'_>,
    function: Function<'_>,
    constants: &[Inst<'_>],
    decorations: &Decorations,
) {
    let originals = constants.iter().filter_map(|constant| constant.result());
    let copies: HashMap<Id, Id> = originals.map(|original| (original, builder.module.fresh_id())).collect();
    let copy_of = |_: &Module, id: Id| copies.get(&id).copied().unwrap_or(id);
    let mut instructions = function.instructions();
    instructions.by_ref().take(header_length(function)).for_each(|inst| _ = builder.copy(inst));
    for &constant in constants {
        let view::Nullary { result_type, result } = view::Nullary::of(constant);
        let (op, arguments) = operation(constant);
        let mut computed = Stream::default();
        computed.push(op, (result_type, copies[&result], arguments));
        computed.iter().for_each(|inst| _ = builder.copy_renamed(inst, copy_of));
        builder.module.set_type_of(copies[&result], result_type);
        for found in decorations.of(result) {
            builder.module.copy_decoration(found, copies[&result]);
        }
    }
    instructions.for_each(|inst| _ = builder.copy_renamed(inst, copy_of));
}

/// How many instructions must stay at the start of a function: up to its first label, and its variables.
fn header_length(function: Function<'_>) -> usize {
    let first_label = function.head().count();
    let variables = function.instructions().enumerate().filter(|(_, inst)| inst.op().is_variable());
    variables.last().map_or(first_label, |(position, _)| position.max(first_label)) + 1
}

/// The instruction that does in a function what `constant` does, and its arguments.
fn operation(constant: Inst<'_>) -> (Op, &[u32]) {
    match view::SpecConstantOp::matching(constant) {
        Some(computed) => (computed.opcode.value, computed.opcode.parameters),
        None => (Op::CompositeConstruct, constant.arguments()),
    }
}

/// The constants that convert or cast such a type, and those that are computed from them.
fn find(module: &Module, is_raised: impl Fn(&Module, TypeId) -> bool) -> Result<Moved> {
    let mut moved = Moved::default();
    for (offset, inst) in module.section(Section::Globals).with_offsets() {
        if !matches!(inst.op(), Op::SpecConstantOp | Op::SpecConstantComposite) {
            continue;
        }
        let view::Nullary { result_type, result } = view::Nullary::of(inst);
        let (op, arguments) = operation(inst);
        let source_type = arguments.first().map(|&source| module.type_of(Id::from_word(source)));
        let converts = (Action::of(op).is_some() || matches!(op, Op::Bitcast | Op::BitcastExtractEXT))
            && source_type.into_iter().chain([result_type]).any(|ty| is_raised(module, module.component_type(ty)));
        if !converts && !module.uses_any(inst, |id| moved.contains_key(&id)) {
            continue;
        }
        if !op.form().typed {
            return Err(Error::malformed(format!("OpSpecConstantOp cannot compute {op:?}")).about(result));
        }
        moved.insert(result, offset);
    }
    Ok(moved)
}

/// The moved constants that `function` uses, directly or not, in the order of their definitions.
fn needed_by<'a>(module: &Module, function: Function<'a>, moved: &Moved, globals: &'a Stream) -> Vec<Inst<'a>> {
    let mut needed = BTreeMap::new();
    let mut pending: Vec<Inst<'a>> = function.instructions().collect();
    while let Some(inst) = pending.pop() {
        module.each_use(inst, |id| {
            if let Some(&offset) = moved.get(&id)
                && let Some(constant) = globals.at(offset)
                && needed.insert(offset, constant).is_none()
            {
                pending.push(constant);
            }
        });
    }
    needed.into_values().collect()
}
