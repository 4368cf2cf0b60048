//! Finds each `alloca` in a loop whose rounds cannot share one variable.
//!
//! A use of the address, or of one computed from it, always means the latest slot. An older one can be reached only
//! through memory, or through a phi that control may enter without passing the `alloca`.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::Analyses;
use super::callee::Callee;
use super::callee::known::{Called, Callees};
use super::control_flow::ControlFlow;
use crate::calls::spirv_names;
use crate::growth::Budget;
use crate::llvm::{AttributeKind, Call, Function, GlobalId, InstructionId, Op, Type, Value};
use crate::mangle;

/// The imports with these names are the runtime's, and keep no pointer that they are given.
const RUNTIME_PREFIXES: [&str; 4] = [spirv_names::PREFIX, "__builtin_", "intel_", "llvm."];

/// The `alloca` instructions that need new memory each time that they run.
pub(super) fn renewed_slots(analyses: &Analyses, budget: Budget) -> HashSet<InstructionId> {
    let ir = analyses.ir;
    let mut search =
        Search { analyses, callees: Callees::default(), users: HashMap::default(), listed: HashSet::default(), budget };
    let mut renewed = HashSet::default();
    for (id, _, function) in ir.functions() {
        let later_blocks = ir[function.blocks].iter().skip(1);
        let instructions = later_blocks.flat_map(|block| block.instructions.iter());
        let mut flow = None;
        for slot in instructions.filter(|&slot| matches!(ir[slot].op, Op::Alloca { .. })) {
            let flow = flow.get_or_insert_with(|| ControlFlow::new(ir, function));
            if flow.repeats(slot) && search.outlives_its_round(id, function, flow, slot) {
                renewed.insert(slot);
            }
        }
    }
    renewed
}

struct Search<'s, 'a> {
    analyses: &'s Analyses<'a>,
    callees: Callees,
    /// The users of the arguments and instructions of the `listed` functions.
    users: HashMap<Value, SmallVec<[InstructionId; 4]>>,
    listed: HashSet<GlobalId>,
    budget: Budget,
}

impl Search<'_, '_> {
    fn list_users(&mut self, id: GlobalId, function: &Function) {
        let ir = self.analyses.ir;
        if !self.listed.insert(id) {
            return;
        }
        self.users.reserve(function.instructions.len());
        for user in function.instructions.iter() {
            ir.for_each_operand(&ir[user].op, |value| {
                if !value.is_constant() {
                    self.users.entry(value).or_default().push(user);
                }
            });
        }
    }

    /// It errs toward yes, and says so too once the budget is spent.
    fn outlives_its_round(
        &mut self,
        id: GlobalId,
        function: &Function,
        flow: &ControlFlow,
        slot: InstructionId,
    ) -> bool {
        let ir = self.analyses.ir;
        self.list_users(id, function);
        let mut seen = HashSet::default();
        let mut pending = vec![Value::from(slot)];
        while let Some(address) = pending.pop() {
            if !seen.insert(address) {
                continue;
            }
            for index in 0..self.users.get(&address).map_or(0, SmallVec::len) {
                let user = self.users[&address][index];
                let (is_kept, passes_on) = match ir[user].op {
                    Op::Load { .. } | Op::Compare { .. } | Op::Return { .. } => (false, false),
                    Op::Store { value, .. } | Op::AtomicRmw { value, .. } | Op::CmpXchg { replacement: value, .. } => {
                        (value == address, false)
                    }
                    Op::Phi { .. } => {
                        (function.instructions.contains(user) && !flow.strictly_dominates(slot, user), true)
                    }
                    Op::Call(ref call) => {
                        let may_hold = !matches!(ir[ir.scalar_type(ir[user].ty)], Type::Void | Type::Float(_));
                        let is_number = ir.is_integer(ir[user].ty) && !ir.is_integer(ir.type_of(address));
                        let is_own =
                            self.callees.of(self.analyses, call).is_some_and(|to| !to.function.blocks.is_empty());
                        (self.call_keeps(call, address, &mut pending), may_hold && (is_own || !is_number))
                    }
                    _ => (false, true),
                };
                if is_kept || self.budget.spend(1).is_err() {
                    return true;
                }
                pending.extend(passes_on.then_some(Value::from(user)));
            }
        }
        false
    }

    /// Whether a call may keep `address`. Where the callee's body tells, its parameters are added to `pending`.
    fn call_keeps(&mut self, call: &Call, address: Value, pending: &mut Vec<Value>) -> bool {
        let ir = self.analyses.ir;
        let called = self.callees.of(self.analyses, call);
        if self.budget.spend(call.arguments.len()).is_err() {
            return true;
        }
        let positions = ir[call.arguments].iter().enumerate().filter(|&(_, &argument)| argument == address);
        for (position, _) in positions {
            let sets = [Some(call.attributes), called.map(|called| called.function.attributes)];
            let mut sets = sets.into_iter().flatten().map(|attributes| ir.parameter_attributes(attributes, position));
            let has = |set, kind| ir.has_attribute(set, kind);
            if sets.any(|set| has(set, AttributeKind::NoCapture) || has(set, AttributeKind::ByVal)) {
                continue;
            }
            let Some(Called { id, function, callee }) = called else { return true };
            let keeps = match callee {
                Callee::Function if !function.blocks.is_empty() => {
                    self.list_users(id, function);
                    pending.extend(function.arguments.iter().nth(position).map(Value::from));
                    false
                }
                Callee::Function => {
                    let name = mangle::own_name(&ir[ir[id].name]).unwrap_or_default();
                    !RUNTIME_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
                }
                // A builtin may store a number that was made of the address.
                _ => ir.address_space(ir.type_of(address)).is_none(),
            };
            if keeps {
                return true;
            }
        }
        false
    }
}
