//! Which functions of a module call which.

use crate::spirv::{Id, Module, Op, Section, view};
use foldhash::HashMap;

/// What each function calls. `None` is a call through a pointer, which leads to each function whose address is taken.
pub(super) fn call_graph(module: &Module) -> HashMap<Option<Id>, Vec<Option<Id>>> {
    let mut callees = HashMap::<_, Vec<_>>::default();
    let pointers = module.section(Section::Globals).iter().filter(|inst| inst.op() == Op::ConstantFunctionPointerINTEL);
    callees.insert(None, pointers.map(|inst| inst.argument_ids().first().copied()).collect());
    for function in module.section(Section::Definitions).functions() {
        let calls = function.instructions().filter_map(|inst| match inst.op() {
            Op::FunctionCall => Some(Some(view::FunctionCall::of(inst).function)),
            Op::FunctionPointerCallINTEL => Some(None),
            _ => None,
        });
        callees.insert(Some(function.header.result), calls.collect());
    }
    callees
}
