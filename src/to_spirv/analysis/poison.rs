//! Makes `freeze` needless, for a target that lacks it.
//!
//! Runtimes compile SPIR-V through LLVM, where its undefined results are poison again. So the operand of each `freeze`
//! is followed back to all that it is computed from, and each source of poison there gets a fixed value. Nothing is
//! added where there is no such source.

use foldhash::{HashMap, HashSet};

use super::Analyses;
use super::attributes::{indirect_type, is_kernel};
use super::callee::Callee;
use super::callee::known::{Called, Callees};
use super::control_flow::{ControlFlow, Moment};
use super::hints::keeps_call;
use super::offsets::origins;
use crate::calls::intrinsics::{Float, Integer, Intrinsic};
use crate::calls::metadata;
use crate::calls::types::space;
use crate::error::Result;
use crate::llvm::{self, ArgumentId, AttributeKind, BinaryOp, Call, CastOp, ConstantKind, Flags};
use crate::llvm::{Function, GlobalId, GlobalKind, Handle, InstructionId, Op, Value, ValueKind};
use crate::options::Options;
use crate::spirv::{self, StorageClass};

/// How a value that could be poison is given a fixed one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cure {
    /// The amount of a shift, or the index of a lane, is brought into range.
    Bound,
    /// A float is brought into the range of the integer that it is converted to.
    Clamp,
    /// The value passes through a volatile variable, which no optimiser sees through.
    Pin,
}

pub(crate) type Cures = HashMap<Value, Cure>;

/// Takes out of `ir` the poison that could reach a `freeze`, and gives the cures that only SPIR-V can express.
pub(crate) fn remove_frozen_poison(ir: &mut llvm::Module, options: &Options) -> Result<Cures> {
    if !ir.instructions.iter().any(|instruction| matches!(instruction.op, Op::Freeze { .. })) {
        return Ok(Cures::default());
    }
    let analyses = Analyses::of_types(ir, options)?;
    if analyses.target.has_poison {
        return Ok(Cures::default());
    }
    let Plan { cures, stripped, volatile, reads_memory } = plan(&analyses);
    let mut known = HashMap::default();
    for id in stripped {
        let mut operands = Vec::new();
        ir.for_each_operand(&ir[id].op, |operand| operands.push(operand));
        operands.iter_mut().for_each(|operand| *operand = defined(ir, *operand, &mut known));
        let mut operands = operands.into_iter();
        ir.change_operands(id, |operand| *operand = operands.next().unwrap_or(*operand));
        if let Some(flags) = ir[id].op.flags_mut() {
            *flags = flags.without(poisonous_flags(true));
        }
    }
    for id in volatile {
        if let Op::Load { access, .. } = &mut ir[id].op {
            access.volatile = true;
        }
    }
    for id in (0..ir.globals.len()).map(GlobalId::new).filter(|_| reads_memory) {
        // A variable that is undefined as a whole is zero already, or is in local memory.
        let GlobalKind::Variable(mut variable) = ir[id].kind else { continue };
        if !ir.members(variable.initializer).is_empty() {
            variable.initializer = variable.initializer.map(|value| defined(ir, value, &mut known));
            ir[id].kind = GlobalKind::Variable(variable);
        }
    }
    Ok(cures)
}

/// `value` with zero for each part that is `undef` or `poison`.
fn defined(ir: &mut llvm::Module, value: Value, known: &mut HashMap<Value, Value>) -> Value {
    let ty = ir.type_of(value);
    match ir.constant(value) {
        Some(ConstantKind::Undef | ConstantKind::Poison) if !ir.is_opaque(ty) => ir.zero(ty),
        Some(&ConstantKind::Aggregate(old)) => {
            let may_change = |&member: &Value| {
                ir.is_undefined(member) || matches!(ir.constant(member), Some(ConstantKind::Aggregate(_)))
            };
            if let Some(whole) = known.get(&value).copied() {
                return whole;
            }
            let mut whole = value;
            if ir[old].iter().any(may_change) {
                let mut members = ir[old].to_vec();
                members.iter_mut().for_each(|member| *member = defined(ir, *member, known));
                whole = ir.aggregate(ty, &members);
            }
            known.insert(value, whole);
            whole
        }
        _ => value,
    }
}

/// The flags that give poison where their promise is broken, and that reach SPIR-V.
fn poisonous_flags(keeps_wrap_flags: bool) -> Flags {
    let wraps = if keeps_wrap_flags { Flags::NO_SIGNED_WRAP | Flags::NO_UNSIGNED_WRAP } else { Flags::NONE };
    wraps | Flags::NO_NANS | Flags::NO_INFS | Flags::IN_BOUNDS
}

#[derive(Default)]
struct Plan {
    cures: Cures,
    /// The instructions that lose their flags and their undefined operands.
    stripped: Vec<InstructionId>,
    /// The loads that must not be told what was stored.
    volatile: Vec<InstructionId>,
    /// Some load stays as it is, and so might be given a part of an initialiser.
    reads_memory: bool,
}

fn plan(analyses: &Analyses) -> Plan {
    let ir = analyses.ir;
    let is_called = vec![false; ir.globals.len()];
    let mut facts = Facts { analyses, callees: Callees::default(), is_called, memories: HashMap::default() };
    let mut slice = Slice::default();
    for (owner, _, function) in ir.functions() {
        for id in function.instructions.iter() {
            match &ir[id].op {
                Op::Call(call) => {
                    let callee = ir.as_function(call.callee).or_else(|| ir.as_function(ir.strip_casts(call.callee)));
                    callee.into_iter().for_each(|(id, _)| facts.is_called[id.index()] = true);
                }
                Op::Freeze { .. } => slice.follow_operands(analyses, owner, id),
                _ => {}
            }
        }
    }
    slice.walk(&mut facts);
    slice.plan
}

/// What is learnt on the way, and holds for every slice.
struct Facts<'f, 'a> {
    analyses: &'f Analyses<'a>,
    callees: Callees,
    /// By global.
    is_called: Vec<bool>,
    /// For each kernel, its flow and the first moment at which it may write poison to global memory.
    memories: HashMap<GlobalId, (ControlFlow<'a>, Option<Moment>)>,
}

impl Facts<'_, '_> {
    /// Whether only the host starts the function, so that its arguments and the global memory hold no poison.
    fn is_started_by_host(&self, id: GlobalId) -> bool {
        is_kernel(&self.analyses.ir[id]) && !self.is_called[id.index()]
    }

    /// The memory that `pointer` leads to, going by what it is made from. `None` if it is no pointer.
    fn class_of(&self, pointer: Value) -> Option<StorageClass> {
        /// Longer chains are rare, and not worth following from each of their uses.
        const STEPS: usize = 8;
        let ir = self.analyses.ir;
        let origin = origins(ir, pointer).take(STEPS).last()?;
        match origin.kind() {
            ValueKind::Global(id)
                if ir[id].as_variable().is_some_and(|variable| variable.constant)
                    && ir.address_space(ir[id].pointer_type) != Some(space::LOCAL) =>
            {
                Some(StorageClass::UniformConstant)
            }
            _ => self.analyses.target.storage_class(ir.address_space(ir.type_of(origin))?).ok(),
        }
    }

    /// Whether `reader` may find poison behind `pointer`. Private and local memory start out undefined.
    fn may_read_poison(&mut self, owner: GlobalId, reader: InstructionId, pointer: Value) -> bool {
        match self.class_of(pointer) {
            None | Some(StorageClass::UniformConstant | StorageClass::Input) => false,
            Some(StorageClass::CrossWorkgroup) if self.is_started_by_host(owner) => {
                if !self.memories.contains_key(&owner) {
                    let flow = ControlFlow::new(self.analyses.ir, &function_of(self.analyses.ir, owner));
                    let first = self.first_poisonous_write(owner, &flow);
                    self.memories.insert(owner, (flow, first));
                }
                let (flow, first) = &self.memories[&owner];
                first.is_some_and(|first| Some(first) <= flow.moment(reader))
            }
            Some(_) => true,
        }
    }

    fn first_poisonous_write(&mut self, owner: GlobalId, flow: &ControlFlow) -> Option<Moment> {
        let ir = self.analyses.ir;
        let instructions = function_of(ir, owner).instructions.iter();
        let writes = instructions.filter(|&id| matches!(ir[id].op, Op::Store { .. } | Op::Call(_)));
        let mut writes: Vec<_> = writes.filter_map(|id| Some((flow.moment(id)?, id.index()))).collect();
        writes.sort_unstable();
        let mut slice = Slice { is_trial: true, ..Slice::default() };
        let is_poisonous =
            |&(_, id): &(Moment, usize)| self.may_write_poison(&mut slice, owner, InstructionId::new(id));
        writes.into_iter().find(is_poisonous).map(|(moment, _)| moment)
    }

    fn may_write_poison(&mut self, slice: &mut Slice, owner: GlobalId, id: InstructionId) -> bool {
        let ir = self.analyses.ir;
        let may_be_global = |facts: &Self, pointer| {
            let is_other = |class| {
                matches!(class, StorageClass::Function | StorageClass::Workgroup | StorageClass::UniformConstant)
            };
            facts.class_of(pointer).is_some_and(|class| !is_other(class))
        };
        match &ir[id].op {
            &Op::Store { pointer, value, .. } if may_be_global(self, pointer) => slice.pending.push((owner, value)),
            Op::Call(call) => match self.callees.of(self.analyses, call) {
                None => return true,
                Some(Called { callee: Callee::Function, function, .. }) => {
                    let set = ir[function.attributes].function;
                    return ![AttributeKind::ReadNone, AttributeKind::ReadOnly]
                        .iter()
                        .any(|&kind| ir.has_attribute(set, kind));
                }
                Some(_) if ir[call.arguments].iter().any(|&argument| may_be_global(self, argument)) => {
                    for &argument in &ir[call.arguments] {
                        match self.class_of(argument) {
                            None => slice.pending.push((owner, argument)),
                            Some(StorageClass::CrossWorkgroup | StorageClass::UniformConstant) => {}
                            Some(_) => return true,
                        }
                    }
                }
                Some(_) => {}
            },
            _ => {}
        }
        slice.walk(self);
        let Plan { cures, stripped, volatile, .. } = &slice.plan;
        slice.has_undefined || !(cures.is_empty() && stripped.is_empty() && volatile.is_empty())
    }
}

fn function_of(ir: &llvm::Module, id: GlobalId) -> Function {
    ir[id].as_function().copied().unwrap_or_default()
}

/// The values that some others are computed from.
#[derive(Default)]
struct Slice {
    /// It only asks whether there is poison. It stays in its function, and takes global memory for free of poison.
    is_trial: bool,
    /// Each with its function.
    pending: Vec<(GlobalId, Value)>,
    seen: HashSet<Value>,
    /// The functions whose results are in it.
    entered: HashSet<GlobalId>,
    has_undefined: bool,
    plan: Plan,
}

impl Slice {
    fn walk(&mut self, facts: &mut Facts) {
        while let Some((owner, value)) = self.pending.pop() {
            if !self.seen.insert(value) {
                continue;
            }
            let cure = match value.kind() {
                ValueKind::Instruction(id) => self.instruction(facts, owner, id),
                ValueKind::Argument(id) => (!is_defined_argument(facts, owner, id)).then_some(Cure::Pin),
                _ => self.constant(facts.analyses.ir, owner, value),
            };
            self.plan.cures.extend(cure.map(|cure| (value, cure)));
        }
    }

    fn follow_operands(&mut self, analyses: &Analyses, owner: GlobalId, id: InstructionId) {
        let ir = analyses.ir;
        let op = &ir[id].op;
        let mut is_stripped = !(op.flags() & poisonous_flags(analyses.target.wrap_flags)).is_empty();
        ir.for_each_operand(op, |operand| {
            // A trial finds the undefined parts of a constant when it comes to it.
            is_stripped |= !self.is_trial && ir.constant(operand).is_some();
            self.pending.push((owner, operand));
        });
        self.plan.stripped.extend(is_stripped.then_some(id));
    }

    fn constant(&mut self, ir: &llvm::Module, owner: GlobalId, value: Value) -> Option<Cure> {
        match *ir.constant(value)? {
            ConstantKind::Undef | ConstantKind::Poison => self.has_undefined = true,
            ConstantKind::Aggregate(members) => self.pending.extend(ir[members].iter().map(|&member| (owner, member))),
            ConstantKind::Expression(_) if !is_address_of_global(ir, value) => return Some(Cure::Pin),
            _ => {}
        }
        None
    }

    fn instruction(&mut self, facts: &mut Facts, owner: GlobalId, id: InstructionId) -> Option<Cure> {
        let ir = facts.analyses.ir;
        let ty = ir[id].ty;
        let cure = match ir[id].op {
            // A runtime's optimiser does not see into its atomic functions.
            Op::Freeze { .. } | Op::Alloca { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => return None,
            Op::Load { pointer, access } => {
                let is_defined =
                    access.volatile || ir.attached(ir[id].attachments, metadata::NO_UNDEF).next().is_some();
                if is_defined || !self.may_read_poison(facts, owner, id, pointer) {
                    return None;
                }
                // A volatile load would keep the whole variable out of registers.
                if facts.class_of(pointer) == Some(StorageClass::Function) {
                    return Some(Cure::Pin);
                }
                self.plan.volatile.push(id);
                return None;
            }
            Op::Call(ref call) => return self.call(facts, owner, id, call),
            Op::Binary { op: BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr, right, .. } => {
                (!is_below(ir, right, ir.width(ty))).then_some(Cure::Bound)
            }
            Op::ExtractElement { vector, index } | Op::InsertElement { vector, index, .. } => {
                (!is_below(ir, index, ir.lanes(ir.type_of(vector)).unwrap_or(1))).then_some(Cure::Bound)
            }
            Op::Cast { op: CastOp::FPToSI | CastOp::FPToUI, .. } => Some(Cure::Clamp),
            _ => None,
        };
        self.follow_operands(facts.analyses, owner, id);
        cure
    }

    fn may_read_poison(&mut self, facts: &mut Facts, owner: GlobalId, reader: InstructionId, pointer: Value) -> bool {
        self.plan.reads_memory = true;
        let is_trusted = self.is_trial && facts.class_of(pointer) == Some(StorageClass::CrossWorkgroup);
        !is_trusted && facts.may_read_poison(owner, reader, pointer)
    }

    fn call(&mut self, facts: &mut Facts, owner: GlobalId, id: InstructionId, call: &Call) -> Option<Cure> {
        let ir = facts.analyses.ir;
        let called = facts.callees.of(facts.analyses, call);
        let mut sets = [Some(call.attributes), called.map(|called| called.function.attributes)].into_iter().flatten();
        if sets.any(|attributes| ir.has_attribute(ir[attributes].result, AttributeKind::NoUndef)) {
            return None;
        }
        let Some(Called { id: target, function, callee }) = called else { return Some(Cure::Pin) };
        match callee {
            Callee::Function if !function.blocks.is_empty() && !self.is_trial => {
                if self.entered.insert(target) {
                    let returns = function.instructions.iter().filter(|&id| matches!(ir[id].op, Op::Return { .. }));
                    returns.for_each(|id| self.follow_operands(facts.analyses, target, id));
                }
                return None;
            }
            Callee::Function if keeps_call(ir, target) => return Some(Cure::Pin),
            Callee::Instruction(spirv::Op::ConvertFToS | spirv::Op::ConvertFToU, suffixes) if !suffixes.saturated => {
                self.follow_operands(facts.analyses, owner, id);
                return Some(Cure::Clamp);
            }
            _ if gives_poison(callee) => return Some(Cure::Pin),
            _ => {}
        }
        let reads = matches!(callee, Callee::Extended(..) | Callee::Instruction(spirv::Op::Load, _));
        if reads && ir[call.arguments].iter().any(|&argument| self.may_read_poison(facts, owner, id, argument)) {
            return Some(Cure::Pin);
        }
        self.follow_operands(facts.analyses, owner, id);
        None
    }
}

/// Whether the translation of a builtin can give poison for operands that are none.
fn gives_poison(callee: Callee) -> bool {
    use crate::spirv::Op;
    match callee {
        Callee::Instruction(op, _) => matches!(
            op,
            Op::ShiftLeftLogical
                | Op::ShiftRightLogical
                | Op::ShiftRightArithmetic
                | Op::VectorExtractDynamic
                | Op::VectorInsertDynamic
        ),
        Callee::Intrinsic(intrinsic) => matches!(
            intrinsic,
            Intrinsic::Integer(Integer::Saturating(BinaryOp::Shl, _))
                | Intrinsic::Float(Float::ToInteger(_) | Float::Convert(CastOp::FPToSI | CastOp::FPToUI))
                | Intrinsic::Masked(_)
                | Intrinsic::MaskedAccess(..)
                | Intrinsic::Matrix(_)
                | Intrinsic::Predicated(_)
                | Intrinsic::LoadRelative
        ),
        _ => false,
    }
}

fn is_defined_argument(facts: &Facts, owner: GlobalId, id: ArgumentId) -> bool {
    let ir = facts.analyses.ir;
    let function = function_of(ir, owner);
    let set = ir.parameter_attributes(function.attributes, id.index() - function.arguments.start.index());
    facts.is_started_by_host(owner) || ir.has_attribute(set, AttributeKind::NoUndef) || indirect_type(ir, set).is_some()
}

/// Whether a constant is made of a global by casts and by plain indices.
fn is_address_of_global(ir: &llvm::Module, value: Value) -> bool {
    match ir.op_of(value) {
        Some(&Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast | CastOp::PtrToInt, value, .. }) => {
            is_address_of_global(ir, value)
        }
        Some(&Op::GetElementPtr { pointer, indices, .. }) => {
            ir[indices].iter().all(|&index| ir.as_unsigned(index).is_some()) && is_address_of_global(ir, pointer)
        }
        _ => matches!(value.kind(), ValueKind::Global(_)),
    }
}

/// Whether each lane of an integer is below `bound` by its form, as are the masked amounts of OpenCL C's shifts.
fn is_below(ir: &llvm::Module, value: Value, bound: u32) -> bool {
    /// Many instructions may share one long constant.
    const MOST_LANES: u32 = 64;
    ir.lanes(ir.type_of(value)).is_none_or(|lanes| lanes <= MOST_LANES) && ir.upper_bound(value, &mut 0) < bound.into()
}
