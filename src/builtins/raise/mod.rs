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

use super::conversion::NativeConversion;
use super::modifiers::is_modifier;
use super::table::{Action, Family, Format};
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::spirv::{Builder, Decorations, Fate, Id, Inst, Module, Op, Section, Type, TypeId, rewrite_functions, view};
use declare::{Declarations, Signature};
use foldhash::HashSet;
use plan::{Call, Plan, Step};
pub(crate) use retype::Packing;
use retype::Retyping;
pub(crate) use sink::sink_constants;

/// Raises the conversions that involve a `selected` family, and says whether the module changed.
///
/// No narrow float type of a selected family is left. Int4 and bfloat stay wherever else they are used.
pub(crate) fn raise(module: &mut Module, packing: Packing, selected: &dyn Fn(Family) -> bool) -> Result<bool> {
    if module.types().all(|(ty, _)| Format::of_narrow(module.ty(ty)).is_none()) {
        return Ok(false);
    }
    let is_raised = |module: &Module, ty: TypeId| retype::raised_width(module, ty, selected).is_some();
    module.refuse_unknown_holders(|ty| is_raised(module, ty))?;
    let growth = module.allowance.words();
    sink_constants(module, is_raised)?;
    let decorations = Decorations::new(module)?;
    let retyping = Retyping::new(module, &decorations, packing, selected)?;
    // A module may have `i4` or bfloat and never convert them.
    let may_raise = |inst| {
        let conversion = NativeConversion::of(module, &decorations, inst);
        conversion.map_or(true, |found| found.is_some_and(|conversion| conversion.builtin(module).is_some()))
    };
    let mut conversions = module.section(Section::Definitions).iter().filter(|inst| Action::of(inst.op()).is_some());
    if retyping.is_empty() && !conversions.any(may_raise) {
        return Ok(false);
    }
    let old = module.take(Section::Definitions);
    let plan = Plan::new(module, &old, &decorations, &retyping, packing, selected)?;
    drop(decorations);
    if plan.calls.is_empty() && retyping.is_empty() {
        module.put(Section::Definitions, old);
        return Ok(false);
    }
    let declarations = Declarations::new(module)?;
    let mut writer = Writer { retyping: &retyping, plan: &plan, calls: plan.calls.iter(), declarations, growth };
    let old_declarations = module.take(Section::Declarations);
    let mut new_declarations =
        rewrite_functions(module, &old_declarations, |builder, inst| writer.step(builder, inst))?;
    let definitions = rewrite_functions(module, &old, |builder, inst| writer.step(builder, inst))?;
    drop(old);
    new_declarations.append(&writer.declarations.finish());
    module.put(Section::Declarations, new_declarations);
    module.put(Section::Definitions, definitions);

    let globals: HashSet<Id> = module.section(Section::Globals).iter().filter_map(Inst::result).collect();
    module.retarget(|id, decoration| match plan.step(id) {
        // These are in the builtin's name now.
        Step::Call(_) | Step::CallAs(_) if decoration.is_some_and(is_modifier) => Fate::Drop,
        Step::CallAs(target) => Fate::MoveTo(target),
        // A constant is shared, and takes no decoration that a value in a function does.
        Step::Alias(target) if !globals.contains(&target) => Fate::MoveTo(target),
        Step::Alias(_) | Step::Remove => Fate::Drop,
        _ if retyping.is_merged(id.as_type()) => Fate::Drop,
        Step::Copy | Step::Call(_) | Step::Absorbed => Fate::Keep,
    });
    // A carrier may have no use either, where the only narrow value was between a cast and a conversion.
    let candidates: Vec<Id> =
        plan.released.iter().map(|&id| retyping.new_id(id)).chain(retyping.carriers().map(TypeId::id)).collect();
    retyping.apply(module)?;
    module.prune(candidates);
    Ok(true)
}

struct Writer<'a> {
    retyping: &'a Retyping,
    plan: &'a Plan,
    /// Those that are yet to be written.
    calls: std::slice::Iter<'a, Call>,
    declarations: Declarations,
    growth: Growth,
}

impl Writer<'_> {
    #[inline]
    fn step(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) -> Result<()> {
        let Some(result) = inst.result() else {
            // Such a store copies a next seed, which the call now writes to its place.
            let is_needless =
                view::Store::matching(inst).is_some_and(|store| self.plan.step(store.object) == Step::Remove);
            return if is_needless { Ok(()) } else { self.copy(builder, inst) };
        };
        match self.plan.step(result) {
            Step::Copy => self.copy(builder, inst),
            Step::Call(_) => self.call(builder, result),
            Step::CallAs(cast) => self.call(builder, cast),
            Step::Alias(_) | Step::Absorbed | Step::Remove => Ok(()),
        }
    }

    #[inline]
    fn new_id(&self, id: Id) -> Id {
        self.plan.new_id(self.retyping, id)
    }

    /// The type that `value` has in the new module.
    fn new_type_of(&self, module: &Module, value: Id) -> TypeId {
        self.retyping.new_type(module.type_of(value))
    }

    /// Writes the next call, as the definition of `result`.
    fn call(&mut self, builder: &mut Builder<'_>, result: Id) -> Result<()> {
        let Some(call) = self.calls.next() else { return Ok(()) };
        let mut source = self.new_id(call.source);
        let [seed, next_seed] = [call.seed, call.next_seed].map(|id| id.map(|id| self.new_id(id)));
        let [result_type, source_type] = [result, source].map(|value| self.new_type_of(builder.module, value));
        let signature = Signature {
            result: self.carrier(builder.module, result_type)?,
            source: self.carrier(builder.module, source_type)?,
            seed: seed.map(|seed| self.new_type_of(builder.module, seed)),
            next_seed: next_seed.map(|pointer| self.new_type_of(builder.module, pointer)),
        };
        if signature.source != source_type {
            source = builder.emit(Op::Bitcast, signature.source, source);
        }
        let function = self.declarations.get(builder.module, call.variant, self.plan, signature);
        let arguments = (function, source, seed, next_seed);
        if signature.result == result_type {
            builder.push(Op::FunctionCall, (result_type, result, arguments));
        } else {
            let carried = builder.emit(Op::FunctionCall, signature.result, arguments);
            builder.push(Op::Bitcast, (result_type, result, carried));
        }
        Ok(())
    }

    /// The type in which a builtin takes or gives `ty`. It differs for a narrow float of a family that is not selected.
    #[inline]
    fn carrier(&self, module: &mut Module, ty: TypeId) -> Result<TypeId> {
        if self.retyping.is_complete() || module.component_width(ty) > 8 {
            return Ok(ty);
        }
        match module.ty(module.component_type(ty)) {
            Type::Float { width: 6, .. } => {
                Err(Error::unsupported("a 6-bit float is converted to or from an emulated format")
                    .with_help("add float6 to what is emulated"))
            }
            Type::Float { width, .. } => {
                let component = module.int_type(width);
                Ok(module.with_component(ty, component))
            }
            _ => Ok(ty),
        }
    }

    /// Writes `inst` with its new types and values.
    #[inline]
    fn copy(&self, builder: &mut Builder<'_>, inst: Inst<'_>) -> Result<()> {
        let start = builder.code.offset();
        let has_narrow_type = |module: &Module, id: Id| self.retyping.is_number(module.type_of(id));
        let mut is_narrow = false;
        let unknown = builder.copy_renamed(inst, |module, id| {
            is_narrow |= self.retyping.is_number(id.as_type()) || has_narrow_type(module, id);
            self.new_id(id)
        });
        if unknown.iter().any(|&id| self.new_id(id) != id || has_narrow_type(builder.module, id)) {
            return Err(unknown_use(inst.op()));
        }
        if is_narrow { self.narrow_instruction(builder, inst, start) } else { Ok(()) }
    }

    /// Looks again at an instruction on narrow floats, which has been copied to `start` with its new types.
    fn narrow_instruction(&self, builder: &mut Builder<'_>, inst: Inst<'_>, start: usize) -> Result<()> {
        let module = &*builder.module;
        let view::BitcastExtract { result_type, result, base, offset } = view::BitcastExtract::of(inst);
        let types = [module.type_of(base), result_type];
        let is_respaced = || types.iter().any(|&ty| self.retyping.is_respaced(module, ty));
        let field = |ty| repack::Field { ty: self.retyping.new_type(ty), bits: module.component_width(ty) };
        match inst.op() {
            Op::Bitcast if is_respaced() => {
                let [from, to] = types.map(field);
                self.growth.check(start)?;
                builder.truncate(start);
                repack::bitcast(builder, result, self.new_id(base), from, to)
            }
            Op::BitcastExtractEXT => {
                let [from, to] = types.map(field);
                self.growth.check(start)?;
                builder.truncate(start);
                repack::extract(builder, result, [base, offset].map(|id| self.new_id(id)), from, to)
            }
            op if op == Op::Bitcast || op.is_bit_mover() || module.is_note(inst) => Ok(()),
            op => Err(Error::unsupported(format!("{op:?} works on a narrow float, and no builtin stands for that"))
                .with_help("convert the operands to a wider type first, or keep the module as SPIR-V with its types")),
        }
    }
}

fn unknown_use(op: Op) -> Error {
    Error::unsupported(format!("{op:?} has operands that this translator does not know, and they may be narrow floats"))
        .with_help("keep the module as SPIR-V with its types, or add the instruction to spec-json/")
}
