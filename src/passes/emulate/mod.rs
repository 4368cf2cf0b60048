//! Replaces narrow conversions by plain code that gives the same bits, for devices that lack the types.
//!
//! Native conversions are first raised to builtins, which leaves no narrow float type. Each call of an emulated builtin
//! then calls a generated function instead. What is left of `i4` goes with the other odd widths.

mod bfloat;
mod convert;
mod environment;
mod float_unit;
mod number;
mod routines;

use crate::builtins::{self, Action, Class, Family, Format, Import, Modifiers, Packing, Shape, Variant};
use crate::error::{Error, Result};
use crate::notes::Keep;
use crate::options::Emulation;
use crate::spirv::{Builder, Decorations, Fate, Id, Inst, Module, Op, Section, Type, TypeId, rewrite_functions, view};
use convert::{Conversion, Rounding};
use foldhash::HashMap;
use number::Number;
use routines::Routines;

/// What the notes call the result of emulation.
const EMULATED: &str = "plain code";

/// Emulates the conversions that involve a `selected` family, and says whether the module changed. It runs before the
/// other builtins are lowered.
pub(crate) fn conversions(module: &mut Module, selected: Emulation) -> Result<bool> {
    // A device that lacks only bfloat can still convert between the narrow types and `float`.
    let is_selected = |family: Family| family != Family::BFloat16 && selected.has(family);
    if selected.has(Family::Int4) {
        builtins::sink_constants(module, |module, ty| Format::Int4.matches(module.ty(ty)))?;
    }
    let raised = selected != Emulation::default() && builtins::raise(module, Packing::Restore, &is_selected)?;
    // No instruction gives the bits of a 6-bit value, so they are always computed.
    let is_emulated =
        |Variant { builtin, .. }: &Variant| builtin.families().any(is_selected) || builtin.to.narrow_bits() == Some(6);
    let imports = builtins::imports(module)?;
    let emulated = imports.iter().filter(|import| import.known.as_ref().is_some_and(is_emulated));
    let callees: HashMap<Id, &Import> = emulated.map(|import| (import.function, import)).collect();
    let is_replaced = |inst: Inst<'_>| match inst.op() {
        Op::FunctionCall => callees.contains_key(&view::FunctionCall::of(inst).function),
        op => selected.has(Family::FpConversions) && Action::is_of_fp_conversions(op),
    };
    let may_change = !callees.is_empty() || selected.has(Family::FpConversions);
    if !may_change || !module.section(Section::Definitions).iter().any(is_replaced) {
        return Ok(raised);
    }
    let decorations = Decorations::new(module)?;
    let mut routines = Routines::new(module);
    let mut fates = HashMap::default();
    let old = module.take(Section::Definitions);
    let new = rewrite_functions(module, &old, |builder, inst| {
        routines.follow(inst);
        let Some(result) = inst.result().filter(|_| is_replaced(inst)) else {
            builder.copy(inst);
            return Ok(());
        };
        let modifiers = Modifiers::of(&decorations, result)?;
        let value = match view::FunctionCall::matching(inst) {
            Some(call) => builtin_call(builder, &mut routines, call, callees[&call.function], modifiers)?,
            None => instruction(builder, &mut routines, inst, modifiers)?,
        };
        builder.bind(result, value);
        fates.extend(decorations.any(result).then_some((result, Fate::Drop)));
        Ok(())
    })?;
    routines.finish(module, new);
    move_modifiers(module, &fates);
    Ok(true)
}

/// Removes bfloat if it is `selected`, and says whether the module changed. It runs after the builtins are lowered.
pub(crate) fn bfloat(module: &mut Module, selected: Emulation) -> Result<bool> {
    Ok(selected.has(Family::BFloat16) && bfloat::remove(module, selected)?)
}

/// Converts the `bits` of one float to those of another, to the nearest and in place. Each format comes with the width
/// that decides where it is overloaded. The lanes of `bits` have at least 32 bits, and are zero above the format.
pub(super) fn convert_bits(builder: &mut Builder, from: (Format, u32), to: (Format, u32), bits: Id) -> Id {
    let [from, to] = [from, to].map(|(format, width)| Number::of_format(format, width));
    let conversion =
        Conversion { from, to, rounding: Rounding::NearestEven, is_default: false, clamp: false, uses_floats: false };
    // Widening by the float unit is exact in every rounding mode, but for the sign of a zero.
    let uses_floats = to.bits() > from.bits() && conversion.can_use_floats();
    let width = builder.module.component_width(builder.module.type_of(bits));
    Conversion { uses_floats, ..conversion }.generate(builder, width, bits, None)
}

fn builtin_call(
    builder: &mut Builder,
    routines: &mut Routines,
    call: view::FunctionCall<'_>,
    import: &Import,
    modifiers: Modifiers,
) -> Result<Id> {
    let variant = import.variant()?;
    let builtin = variant.builtin;
    let shape = Shape::of(builder.module, variant, import.function_type)?;
    let parameters: Vec<TypeId> = call.arguments.iter().map(|&argument| builder.module.type_of(argument)).collect();
    let signature = Type::Function { result: call.result_type, parameters: &parameters };
    let action = Action::of(builtin.op).filter(|_| builder.module.ty(import.function_type) == signature);
    let action = Action { clamp: builtin.clamp, ..action.ok_or_else(|| variant.mismatched_call())? };
    builder.module.notes.rewrote(format_args!("`{variant}`"), EMULATED, Keep::Nothing);
    let modifiers = modifiers.with_rounding(variant.rounding)?;
    let [from, to] = [(builtin.from, shape.source_type), (builtin.to, shape.result_type)]
        .map(|(format, ty)| Number::of_format(format, builder.module.component_width(ty)));
    routines.call(builder, Conversion::new(action, modifiers, from, to)?, shape, call.arguments)
}

/// An instruction of SPV_INTEL_fp_conversions for whose types there is no builtin, such as from `float` to `half`.
fn instruction(builder: &mut Builder, routines: &mut Routines, inst: Inst<'_>, modifiers: Modifiers) -> Result<Id> {
    let module = &*builder.module;
    let view::Unary { result_type, operand, .. } = view::Unary::of(inst);
    let source_type = module.type_of(operand);
    let number = |ty: TypeId, class: Class| Number::of_type(module.ty(module.component_type(ty)), class);
    let parts = Action::of(inst.op())
        .and_then(|action| Some((action, number(source_type, action.from)?, number(result_type, action.to)?)));
    let Some((action, from, to)) = parts.filter(|&(.., to)| to != Number::Scale) else {
        let [from, to] = [source_type, result_type].map(|ty| module.show_type(ty));
        return Err(Error::unsupported(format!("{:?} from {from} to {to} cannot be emulated", inst.op()))
            .with_help("convert to float first, and from there to a type that has a sign"));
    };
    builder.module.notes.rewrote(format_args!("{:?}", inst.op()), EMULATED, Keep::Nothing);
    routines.call_on_lanes(builder, Conversion::new(action, modifiers, from, to)?, result_type, inst.argument_ids())
}

/// Moves or drops the decorations that describe an operation, where its result is now that of a call.
fn move_modifiers(module: &mut Module, fates: &HashMap<Id, Fate>) {
    module.retarget(|id, decoration| match fates.get(&id) {
        Some(&fate) if decoration.is_some_and(builtins::describes_operation) => fate,
        _ => Fate::Keep,
    });
}
