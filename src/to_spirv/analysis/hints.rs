//! Finds the hints that would promise more in SPIR-V than they do in the IR.

use foldhash::HashSet;

use super::Analyses;
use super::control_flow::ControlFlow;
use super::offsets::byte_offset;
use crate::llvm::{self, ArgumentId, Attribute, AttributeKind, CastOp, Function, Handle, MetadataId, Op};
use crate::llvm::{TypeId, Value, ValueKind};
use crate::{builtins, mangle};

/// What tells an alias scope or domain from others: its first operand, which is a string or the node itself.
pub(crate) fn identity(ir: &llvm::Module, node: MetadataId) -> MetadataId {
    ir.node(node).first().copied().unwrap_or(node)
}

/// Whether a call of `function` is sure to stay one, and so can bear alias scopes. A later pass replaces that of a builtin.
pub(crate) fn keeps_call(ir: &llvm::Module, function: llvm::GlobalId) -> bool {
    let name = mangle::own_name(&ir[ir[function].name]).unwrap_or_default();
    !name.starts_with(builtins::PREFIX)
}

/// The alias scopes that begin anew in each round of a loop.
///
/// SPIR-V cannot say where a scope begins. A runtime that unrolls the loop would take it to hold across the rounds.
pub(super) fn renewed_scopes(analyses: &Analyses) -> HashSet<MetadataId> {
    const DECLARATION: &str = "llvm.experimental.noalias.scope.decl";
    let ir = analyses.ir;
    let mut lists = HashSet::default();
    let is_needed = analyses.target.alias_scopes && ir.names.find(DECLARATION).is_some();
    for (_, _, function) in ir.functions().filter(|_| is_needed) {
        let mut flow = None;
        for id in function.instructions.iter() {
            if let Op::Call(call) = &ir[id].op
                && ir.callee_name(call) == DECLARATION
                && let Some(ValueKind::Metadata(list)) = ir[call.arguments].first().map(|list| list.kind())
                && flow.get_or_insert_with(|| ControlFlow::new(ir, function)).repeats(id)
            {
                lists.insert(list);
            }
        }
    }
    lists.into_iter().flat_map(|list| ir.node(list)).map(|&scope| identity(ir, scope)).collect()
}

/// The `dereferenceable` parameters through which nothing beyond those bytes is reached.
///
/// The attribute gives the least that is there, and `MaxByteOffset` the most that is used. Only for these are both true.
pub(super) fn bounded_arguments(analyses: &Analyses) -> HashSet<ArgumentId> {
    let ir = analyses.ir;
    let mut bounded = HashSet::default();
    for (_, global, function) in ir.functions().filter(|_| analyses.target.byte_offsets) {
        // Another definition may take the place of a weak one.
        if global.is_declaration() || matches!(global.linkage, llvm::Linkage::Weak | llvm::Linkage::LinkOnce) {
            continue;
        }
        let bytes = |index| {
            ir[ir.parameter_attributes(function.attributes, index)].iter().find_map(|attribute| match *attribute {
                Attribute::Int(AttributeKind::Dereferenceable, bytes) => Some(bytes),
                _ => None,
            })
        };
        let mut bounds: Vec<Option<u64>> = (0..function.arguments.len()).map(bytes).collect();
        if bounds.iter().any(Option::is_some) {
            strike_exceeded(analyses, function, &mut bounds);
            bounded.extend(function.arguments.iter().zip(bounds).filter_map(|(id, bound)| bound.map(|_| id)));
        }
    }
    bounded
}

/// Takes its bound from each parameter with a use that is not known to stay within it.
fn strike_exceeded(analyses: &Analyses, function: &Function, bounds: &mut [Option<u64>]) {
    let ir = analyses.ir;
    // By instruction: the parameter that it is an address in, and the offset.
    let mut addresses: Vec<Option<(usize, u64)>> = vec![None; function.instructions.len()];
    // An instruction may be listed after a use of it, which has then not been looked at.
    let mut is_used = vec![false; addresses.len()];
    let first = function.instructions.start.index();
    let size = |ty: TypeId| analyses.layout.size(ty);
    for (position, instruction) in ir[function.instructions].iter().enumerate() {
        let mut made = None;
        ir.for_each_operand(&instruction.op, |operand: Value| {
            let address = match operand.kind() {
                ValueKind::Argument(id) => Some((id.index() - function.arguments.start.index(), 0)),
                ValueKind::Instruction(id) => {
                    is_used[id.index() - first] = true;
                    addresses[id.index() - first]
                }
                _ => None,
            };
            let Some((parameter, offset)) = address.filter(|&(parameter, _)| bounds[parameter].is_some()) else {
                return;
            };
            let (reach, is_address) = match instruction.op {
                Op::Load { .. } => (size(instruction.ty), false),
                Op::Store { value, .. } if value != operand => (size(ir.type_of(value)), false),
                _ if is_used[position] => (None, false),
                Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, .. } => (Some(0), true),
                Op::GetElementPtr { source, indices, .. } => {
                    let offset = byte_offset(analyses, source, &ir[indices]).ok();
                    (offset.and_then(|(constant, variable)| variable.is_empty().then_some(constant)), true)
                }
                _ => (None, false),
            };
            match reach.and_then(|reach| offset.checked_add(reach)).filter(|&end| Some(end) <= bounds[parameter]) {
                Some(end) => made = is_address.then_some((parameter, end)),
                None => bounds[parameter] = None,
            }
        });
        addresses[position] = made;
    }
}
