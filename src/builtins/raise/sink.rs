//! Moves specialisation constants that convert narrow floats into the functions that use them.
//!
//! A constant cannot call a builtin. Each function computes the value instead, from the same constants.

use super::super::table::Action;
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::limits;
use crate::spirv::{Decorations, Fate, Id, Inst, Module, Op, Section, Stream};
use foldhash::HashMap;
use std::collections::BTreeMap;

/// The constants to move, each with its offset in the old global section.
type Moved = HashMap<Id, usize>;

/// `is_raised` tells the scalar types that are going away.
pub(crate) fn sink_constants(module: &mut Module, is_raised: impl Fn(&Module, Id) -> bool) -> Result<()> {
    let moved = find(module, is_raised)?;
    if moved.is_empty() {
        return Ok(());
    }
    let (mut globals, decorations) = (module.section(Section::Globals).clone(), Decorations::new(module)?);
    let (growth, old) = (Growth::of_code(module.input_bytes), module.take(Section::Definitions));
    let (mut code, mut function, mut budget) = (Stream::with_capacity(old.len()), Vec::new(), limits::MOVED_CONSTANTS);
    for inst in old.iter() {
        function.push(inst);
        if inst.op() == Op::FunctionEnd {
            let needed = needed_by(module, &function, &moved, &globals);
            budget = budget.checked_sub(needed.len()).ok_or_else(|| {
                Error::limit("the number of specialisation constants to compute in functions", limits::MOVED_CONSTANTS)
            })?;
            write_function(module, &mut code, &function, &needed, &decorations);
            growth.check(code.len() + module.section(Section::Annotations).len())?;
            function.clear();
        }
    }
    function.iter().for_each(|&inst| _ = code.copy(inst));
    module.put(Section::Definitions, code);
    globals.retain(|inst| !moved.contains_key(&inst.result()));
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
    module: &mut Module,
    code: &mut Stream,
    function: &[Inst<'_>],
    constants: &[Inst<'_>],
    decorations: &Decorations,
) {
    let copies: HashMap<Id, Id> = constants.iter().map(|inst| (inst.result(), module.fresh_id())).collect();
    let (header, body) = function.split_at(header_length(function));
    header.iter().for_each(|&inst| _ = code.copy(inst));
    for &constant in constants {
        let (id, start, (op, arguments)) = (copies[&constant.result()], code.len(), operation(constant));
        module.define(code, id, op, constant.result_type(), arguments);
        substitute(module, code, start, &copies);
        for found in decorations.of(constant.result()) {
            module.section_mut(Section::Annotations).copy(found.inst)[0] = id;
        }
    }
    for &inst in body {
        let start = code.len();
        code.copy(inst);
        substitute(module, code, start, &copies);
    }
}

/// How many instructions must stay at the start of a function: up to its first label, and its variables.
fn header_length(function: &[Inst<'_>]) -> usize {
    let is_variable = |inst: &Inst<'_>| matches!(inst.op(), Op::Variable | Op::UntypedVariableKHR);
    let first_label = function.iter().position(|inst| inst.op() == Op::Label).unwrap_or(0);
    let last_variable = function.iter().rposition(is_variable).unwrap_or(0);
    first_label.max(last_variable) + 1
}

/// The instruction that does in a function what `constant` does, and its arguments.
fn operation(constant: Inst<'_>) -> (Op, &[u32]) {
    match (constant.op(), constant.arguments()) {
        (Op::SpecConstantOp, &[opcode, ref arguments @ ..]) => (Op(opcode as u16), arguments),
        (_, members) => (Op::CompositeConstruct, members),
    }
}

/// The constants that convert or cast such a type, and those that are computed from them.
fn find(module: &Module, is_raised: impl Fn(&Module, Id) -> bool) -> Result<Moved> {
    let mut moved = Moved::default();
    for (offset, inst) in module.section(Section::Globals).with_offsets() {
        if !matches!(inst.op(), Op::SpecConstantOp | Op::SpecConstantComposite) {
            continue;
        }
        let (op, _) = operation(inst);
        let types = [inst.result_type(), module.type_of(inst.argument(1))];
        let mut moves = (Action::of(op).is_some() || matches!(op, Op::Bitcast | Op::BitcastExtractEXT))
            && types.into_iter().any(|ty| is_raised(module, module.component_type(ty)));
        module.each_id(inst, |index| moves |= moved.contains_key(&inst.operand(index)));
        if moves && !op.layout().typed {
            return Err(Error::malformed(format!("OpSpecConstantOp cannot compute {op:?}")).about(inst.result()));
        } else if moves {
            moved.insert(inst.result(), offset);
        }
    }
    Ok(moved)
}

/// The moved constants that `function` uses, directly or not, in the order of their definitions.
fn needed_by<'a>(module: &Module, function: &[Inst<'a>], moved: &Moved, globals: &'a Stream) -> Vec<Inst<'a>> {
    let (mut needed, mut pending) = (BTreeMap::new(), function.to_vec());
    while let Some(inst) = pending.pop() {
        module.each_id(inst, |index| {
            if let Some(&offset) = moved.get(&inst.operand(index))
                && let Some(constant) = globals.at(offset)
                && needed.insert(offset, constant).is_none()
            {
                pending.push(constant);
            }
        });
    }
    needed.into_values().collect()
}

/// Makes the instruction at `offset` use the copies of the constants.
fn substitute(module: &Module, code: &mut Stream, offset: usize, copies: &HashMap<Id, Id>) {
    let mut changes = Vec::new();
    if let Some(inst) = code.at(offset) {
        module.each_id(inst, |index| changes.extend(copies.get(&inst.operand(index)).map(|&copy| (index, copy))));
    }
    changes.into_iter().for_each(|(index, copy)| code.operands_mut(offset)[index] = copy);
}
