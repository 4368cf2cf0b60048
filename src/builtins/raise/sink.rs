//! Moves specialisation constants that convert narrow floats into the functions that use them.
//!
//! A constant cannot call a builtin. Each function computes the value instead, from the same constants.

use super::super::table::Action;
use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{Decorations, Fate, Id, Inst, Module, Op, Section, Stream};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The constants to move, each with its offset in the old global section.
type Moved = FxHashMap<Id, usize>;

/// `is_raised` tells the scalar types that are going away.
pub(crate) fn sink_constants(module: &mut Module, is_raised: impl Fn(&Module, Id) -> bool) -> Result<()> {
    let moved = find(module, is_raised)?;
    if moved.is_empty() {
        return Ok(());
    }
    let (globals, decorations) = (module.section(Section::Globals).clone(), Decorations::new(module)?);
    let old = module.take(Section::Definitions);
    let (mut code, mut function, mut budget) = (Stream::with_capacity(old.len()), Vec::new(), limits::MOVED_CONSTANTS);
    for inst in old.iter() {
        function.push(inst);
        if inst.op() != Op::FunctionEnd {
            continue;
        }
        let needed = needed_by(module, &function, &moved, &globals);
        budget = budget.checked_sub(needed.len()).ok_or_else(|| {
            Error::limit("the number of specialisation constants to compute in functions", limits::MOVED_CONSTANTS)
        })?;
        let copies: FxHashMap<Id, Id> = needed.values().map(|inst| (inst.result(), module.fresh_id())).collect();
        let is_header = |inst: &&Inst<'_>| {
            matches!(inst.op(), Op::Function | Op::FunctionParameter | Op::Label | Op::Variable | Op::Line | Op::NoLine)
        };
        let (header, body) = function.split_at(function.iter().take_while(is_header).count());
        header.iter().for_each(|&inst| _ = code.copy(inst));
        for &constant in needed.values() {
            let (id, start) = (copies[&constant.result()], code.len());
            match constant.op() {
                Op::SpecConstantOp => module.define(
                    &mut code,
                    id,
                    Op(constant.argument(0) as u16),
                    constant.result_type(),
                    constant.operands_from(3),
                ),
                _ => module.define(&mut code, id, Op::CompositeConstruct, constant.result_type(), constant.arguments()),
            };
            substitute(module, &mut code, start, &copies);
            decorations
                .of(constant.result())
                .for_each(|found| module.section_mut(Section::Annotations).copy(found.inst)[0] = id);
        }
        for &inst in body {
            let start = code.len();
            code.copy(inst);
            substitute(module, &mut code, start, &copies);
        }
        function.clear();
    }
    function.iter().for_each(|&inst| _ = code.copy(inst));
    module.put(Section::Definitions, code);
    let mut globals = globals;
    globals.retain(|inst| !moved.contains_key(&inst.result()));
    module.put(Section::Globals, globals);
    module.retarget(|id, _| if moved.contains_key(&id) { Fate::Drop } else { Fate::Keep });
    let uses = module.count_uses();
    match moved.keys().filter(|&&id| !uses.are(id, 0)).min() {
        Some(&id) => Err(Error::unsupported("a conversion of a narrow type stands where a constant must, and cannot stay one")
            .with_help("fix the specialisation constants first, with `spirv-opt --freeze-spec-const --fold-spec-const-op-composite`")
            .about(id)),
        None => Ok(()),
    }
}

/// The constants that convert or cast such a type, and those that are computed from them.
fn find(module: &Module, is_raised: impl Fn(&Module, Id) -> bool) -> Result<Moved> {
    let mut moved = Moved::default();
    for (offset, inst) in module.section(Section::Globals).with_offsets() {
        if !matches!(inst.op(), Op::SpecConstantOp | Op::SpecConstantComposite) {
            continue;
        }
        let op = if inst.op() == Op::SpecConstantOp { Op(inst.argument(0) as u16) } else { Op::CompositeConstruct };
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
fn needed_by<'a>(
    module: &Module,
    function: &[Inst<'a>],
    moved: &Moved,
    globals: &'a Stream,
) -> BTreeMap<usize, Inst<'a>> {
    let (mut needed, mut pending) = (BTreeMap::new(), function.to_vec());
    while let Some(inst) = pending.pop() {
        module.each_id(inst, |index| {
            let constant = moved.get(&inst.operand(index)).and_then(|&offset| Some((offset, globals.at(offset)?)));
            pending.extend(
                constant.filter(|&(offset, constant)| needed.insert(offset, constant).is_none()).map(|(_, inst)| inst),
            );
        });
    }
    needed
}

fn substitute(module: &Module, code: &mut Stream, offset: usize, copies: &FxHashMap<Id, Id>) {
    let mut changes = Vec::new();
    if let Some(inst) = code.at(offset) {
        module.each_id(inst, |index| changes.extend(copies.get(&inst.operand(index)).map(|&copy| (index, copy))));
    }
    changes.into_iter().for_each(|(index, copy)| code.operands_mut(offset)[index] = copy);
}
