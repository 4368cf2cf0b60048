//! Turns real conversions into calls of builtins, and every narrow float into the integer that carries it.
//!
//! `retype` chooses the integer types. `plan` finds the conversions, and the casts around them that a call makes
//! needless. This file then writes the functions again, with `declare` for the imports and `repack` for the bit casts
//! that no longer fit.

mod declare;
mod plan;
mod repack;
mod retype;
mod sink;

use super::modifiers::is_modifier;
use super::table::{Family, Format};
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Decorations, Fate, Id, Inst, Module, Op, Section, Stream, Type};
use declare::Declarations;
use foldhash::HashSet;
use plan::{Plan, Step};
use retype::Retyping;
pub(crate) use sink::sink_constants;

/// What becomes of values that a module packs into wider integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    /// The builtin takes or gives the packed integer.
    Restore,
    /// The builtin has a lane for each value, and the cast stays.
    Unpack,
}

/// Raises the conversions that involve a `selected` family, and says whether the module changed.
///
/// No narrow float type of a selected family is left. Int4 and bfloat stay wherever else they are used.
pub(crate) fn raise(module: &mut Module, packing: Packing, selected: &dyn Fn(Family) -> bool) -> Result<bool> {
    let is_narrow = |inst: Inst<'_>| Format::of_narrow(module.ty(inst.result())).is_some();
    if !module.section(Section::Globals).iter().any(is_narrow) {
        return Ok(false);
    }
    let is_raised = |module: &Module, ty: Id| retype::raised_width(module, ty, selected).is_some();
    module.refuse_unknown_holders(|ty| is_raised(module, ty))?;
    let growth = Growth::of_code(module.input_bytes);
    sink_constants(module, is_raised)?;
    let decorations = Decorations::new(module)?;
    let retyping = Retyping::new(module, &decorations, packing, selected)?;
    let old = module.take(Section::Definitions);
    let plan = Plan::new(module, &old, &decorations, &retyping, packing, selected)?;
    drop(decorations);
    if plan.calls.is_empty() && retyping.is_empty() {
        module.put(Section::Definitions, old);
        return Ok(false);
    }
    let declarations = Declarations::new(module)?;
    let mut writer = Writer { module, retyping: &retyping, plan: &plan, declarations, growth, code: Stream::default() };
    let old_declarations = writer.module.take(Section::Declarations);
    let mut new_declarations = writer.functions(&old_declarations)?;
    let definitions = writer.functions(&old)?;
    drop(old);
    new_declarations.append(&writer.declarations.code);
    module.put(Section::Declarations, new_declarations);
    module.put(Section::Definitions, definitions);

    let globals: HashSet<Id> = module.section(Section::Globals).iter().map(Inst::result).collect();
    module.retarget(|id, decoration| match plan.step(id) {
        // These are in the builtin's name now.
        Step::Call(_) | Step::CallAs(_) if decoration.is_some_and(is_modifier) => Fate::Drop,
        Step::CallAs(target) => Fate::MoveTo(target),
        // A constant is shared, and takes no decoration that a value in a function does.
        Step::Alias(target) if !globals.contains(&target) => Fate::MoveTo(target),
        Step::Alias(_) | Step::Remove => Fate::Drop,
        _ if retyping.is_merged(id) => Fate::Drop,
        Step::Copy | Step::Call(_) | Step::Absorbed => Fate::Keep,
    });
    // A carrier may have no use either, where the only narrow value was between a cast and a conversion.
    let candidates: Vec<Id> = plan.released.iter().map(|&id| retyping.new_id(id)).chain(retyping.carriers()).collect();
    retyping.apply(module)?;
    module.prune(candidates);
    Ok(true)
}

struct Writer<'a> {
    module: &'a mut Module,
    retyping: &'a Retyping,
    plan: &'a Plan,
    declarations: Declarations,
    growth: Growth,
    code: Stream,
}

impl Writer<'_> {
    fn functions(&mut self, old: &Stream) -> Result<Stream> {
        self.code = Stream::with_capacity(old.len() * 5 / 4);
        let (plan, mut culprit) = (self.plan, 0);
        let mut calls = plan.calls.iter();
        for inst in old.iter() {
            let result = inst.result();
            culprit = if result == 0 { culprit } else { result };
            match plan.step(result) {
                // It copies a next seed, which the call now writes to its place.
                Step::Copy if inst.op() == Op::Store && plan.step(inst.operand(1)) == Step::Remove => {}
                Step::Copy => self.instruction(inst).map_err(|error| error.about(culprit))?,
                step @ (Step::Call(_) | Step::CallAs(_)) => {
                    let id = if let Step::CallAs(id) = step { id } else { result };
                    if let Some(call) = calls.next() {
                        self.call(inst, call, id).map_err(|error| error.about(result))?;
                    }
                }
                Step::Alias(_) | Step::Absorbed | Step::Remove => {}
            }
        }
        Ok(std::mem::take(&mut self.code))
    }

    #[inline]
    fn new_id(&self, id: Id) -> Id {
        self.plan.new_id(self.retyping, id)
    }

    /// The type that `value` has in the new module.
    fn new_type_of(&self, value: Id) -> Id {
        self.retyping.new_id(self.module.type_of(value))
    }

    fn call(&mut self, conversion: Inst<'_>, call: &plan::Call, id: Id) -> Result<()> {
        let count = conversion.arguments().len().min(3);
        let mut arguments = [call.source, conversion.argument(1), call.next_seed].map(|id| self.new_id(id));
        let (result_type, source_type) = (self.new_type_of(id), self.new_type_of(arguments[0]));
        let mut signature = [self.carrier(result_type)?, self.carrier(source_type)?, 0, 0];
        if signature[1] != source_type {
            arguments[0] = self.module.emit(&mut self.code, Op::Bitcast, signature[1], &arguments[..1]);
        }
        for index in 1..count {
            signature[index + 1] = self.new_type_of(arguments[index]);
        }
        let function = self.declarations.get(self.module, call.variant, self.plan, signature);
        let result = if signature[0] == result_type { id } else { self.module.fresh_id() };
        self.code.push_parts(Op::FunctionCall, &[signature[0], result, function], &arguments[..count]);
        if result != id {
            self.module.set_type_of(result, signature[0]);
            self.code.push(Op::Bitcast, &[result_type, id, result]);
        }
        Ok(())
    }

    /// The type in which a builtin takes or gives `ty`. It differs for a narrow float of a family that is not selected.
    #[inline]
    fn carrier(&mut self, ty: Id) -> Result<Id> {
        if self.retyping.is_complete() || self.module.component_width(ty) > 8 {
            return Ok(ty);
        }
        match self.module.ty(self.module.component_type(ty)) {
            Type::Float { width: 6, .. } => {
                Err(Error::unsupported("a 6-bit float is converted to or from an emulated format")
                    .with_help("add float6 to what is emulated"))
            }
            Type::Float { width, .. } => {
                let component = self.module.int_type(width);
                Ok(self.module.with_component(ty, component))
            }
            _ => Ok(ty),
        }
    }

    #[inline]
    fn instruction(&mut self, inst: Inst<'_>) -> Result<()> {
        let start = self.code.len();
        self.code.copy(inst);
        let mut is_narrow = false;
        let unknown = self.module.each_id(inst, |index| {
            let id = inst.operand(index);
            is_narrow |= self.retyping.is_number(id) || self.retyping.is_number(self.module.type_of(id));
            let new = self.plan.new_id(self.retyping, id);
            if new != id {
                self.code.operands_mut(start)[index] = new;
            }
        });
        let may_matter = |&word: &u32| self.new_id(word) != word || self.retyping.is_number(self.module.type_of(word));
        if inst.operands_from(unknown).iter().any(may_matter) {
            return Err(unknown_use(inst.op()));
        }
        if is_narrow {
            self.narrow_instruction(inst, start)?;
        }
        Ok(())
    }

    /// Looks again at an instruction on narrow floats, which has been copied to `start` with its new types.
    fn narrow_instruction(&mut self, inst: Inst<'_>, start: usize) -> Result<()> {
        let (source, to) = (inst.argument(0), inst.result_type());
        let from = self.module.type_of(source);
        let is_respaced = self.retyping.is_respaced(self.module, from) || self.retyping.is_respaced(self.module, to);
        match inst.op() {
            Op::Bitcast if is_respaced => {
                self.growth.check(start)?;
                self.code.truncate(start);
                let (value, from, to) = (self.new_id(source), self.field(from), self.field(to));
                repack::bitcast(self.module, &mut self.code, inst.result(), value, from, to)
            }
            Op::BitcastExtractEXT => {
                self.growth.check(start)?;
                self.code.truncate(start);
                let (values, from, to) =
                    ([source, inst.argument(1)].map(|id| self.new_id(id)), self.field(from), self.field(to));
                repack::extract(self.module, &mut self.code, inst.result(), values, from, to)
            }
            Op::ExtInst if self.is_debug_info(inst) => Ok(()),
            op if op == Op::Bitcast || moves_bits(op) => Ok(()),
            op => Err(Error::unsupported(format!("{op:?} works on a narrow float, and no builtin stands for that"))
                .with_help("convert the operands to a wider type first, or keep the module as SPIR-V with its types")),
        }
    }

    fn is_debug_info(&self, inst: Inst<'_>) -> bool {
        matches!(
            self.module.instruction_set(inst.argument(0)),
            InstructionSet::NonSemantic | InstructionSet::OpenClDebugInfo
        )
    }

    fn field(&self, old_type: Id) -> repack::Field {
        repack::Field { ty: self.retyping.new_id(old_type), bits: self.module.component_width(old_type) }
    }
}

fn unknown_use(op: Op) -> Error {
    Error::unsupported(format!("{op:?} has operands that this translator does not know, and they may be narrow floats"))
        .with_help("keep the module as SPIR-V with its types, or add the instruction to spec-json/")
}

/// Whether an instruction treats a value as bits, so that it does the same with an integer.
pub(crate) fn moves_bits(op: Op) -> bool {
    matches!(
        op,
        Op::Load
            | Op::Store
            | Op::Variable
            | Op::UntypedVariableKHR
            | Op::Undef
            | Op::PoisonKHR
            | Op::FreezeKHR
            | Op::UntypedAccessChainKHR
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR
            | Op::Function
            | Op::FunctionParameter
            | Op::FunctionCall
            | Op::FunctionPointerCallINTEL
            | Op::ReturnValue
            | Op::Phi
            | Op::Select
            | Op::CopyObject
            | Op::CopyLogical
            | Op::CompositeConstruct
            | Op::CompositeConstructReplicateEXT
            | Op::CompositeExtract
            | Op::CompositeInsert
            | Op::VectorExtractDynamic
            | Op::VectorInsertDynamic
            | Op::VectorShuffle
            | Op::CooperativeMatrixLoadKHR
            | Op::CooperativeMatrixStoreKHR
            | Op::CooperativeMatrixLengthKHR
            | Op::GroupBroadcast
            | Op::GroupNonUniformBroadcast
            | Op::GroupNonUniformBroadcastFirst
            | Op::GroupNonUniformShuffle
            | Op::GroupNonUniformShuffleXor
            | Op::GroupNonUniformShuffleUp
            | Op::GroupNonUniformShuffleDown
    )
}
