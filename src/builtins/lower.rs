//! Turns calls of builtins into real instructions: a cast to the real type, the conversion, and a cast back.

use super::import::{Import, Variant, imports};
use super::modifiers::{Modifiers, describes_operation};
use super::remove::remove_declarations;
use super::shape::{Layout, Shape};
use super::table::{Class, Format};
use crate::error::{Error, Result};
use crate::spirv::needs::Cause;
use crate::spirv::{
    Builder, Capability, Decoration, Decorations, FPEncoding, Fate, Id, Inst, Module, Op, Section, StorageClass,
    Stream, Type, TypeId, rewrite_chosen, view,
};
use foldhash::HashMap;

/// Lowers every builtin of `module`, and says whether there was any.
pub(crate) fn lower(module: &mut Module) -> Result<bool> {
    let imports = imports(module)?;
    if imports.is_empty() {
        return Ok(false);
    }
    let mut describes_operations = false;
    let mut has_rounding_modes = false;
    for found in module.annotations() {
        describes_operations |= describes_operation(found.decoration);
        has_rounding_modes |= found.decoration == Decoration::FPRoundingMode;
    }
    let mut lowerer = Lowerer {
        callees: imports.iter().map(|import| (import.function, (import, None))).collect(),
        conversions: describes_operations.then(HashMap::default),
        decorations: has_rounding_modes.then(|| Decorations::new(module)).transpose()?,
        modifiers: Stream::default(),
    };
    let old = module.take(Section::Definitions);
    let is_call = |_, inst: Inst<'_>| inst.op() == Op::FunctionCall;
    let new = rewrite_chosen(module, &old, is_call, |builder, inst| lowerer.instruction(builder, inst))?;
    drop(old);
    module.put(Section::Definitions, new);
    let Lowerer { conversions, modifiers, .. } = lowerer;
    // A wrong builtin is refused even if nothing calls it. One that is called has been refused at its call.
    for import in &imports {
        let shape = import.variant().and_then(|variant| Shape::of(module, variant, import.function_type));
        shape.map_err(|error| error.about(import.function))?;
    }
    let gone = remove_declarations(module, &imports)?;
    let conversions = conversions.unwrap_or_default();
    module.retarget(|id, decoration| match conversions.get(&id) {
        Some(&conversion) if decoration.is_some_and(describes_operation) => Fate::MoveTo(conversion),
        _ if gone.contains(id) => Fate::Drop,
        _ => Fate::Keep,
    });
    module.section_mut(Section::Annotations).append(&modifiers);
    Ok(true)
}

/// One side of a conversion.
#[derive(Clone, Copy)]
struct Side {
    format: Format,
    layout: Layout,
    /// The type in the builtin's signature.
    carrier: TypeId,
    /// The type that the instruction works on.
    real: TypeId,
}

/// What is worked out once for each declaration.
#[derive(Clone, Copy)]
struct Plan {
    variant: Variant,
    decoration: Option<Decoration>,
    arguments: usize,
    source: Side,
    result: Side,
}

struct Lowerer<'a> {
    callees: HashMap<Id, (&'a Import, Option<Plan>)>,
    /// For a call whose id goes to the final cast, the id of its conversion. `None` if no decoration could move there.
    conversions: Option<HashMap<Id, Id>>,
    /// `None` if the module has no rounding mode that could contradict another.
    decorations: Option<Decorations>,
    /// The decorations that the builtins' names call for.
    modifiers: Stream,
}

impl Lowerer<'_> {
    #[inline]
    fn instruction(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) -> Result<()> {
        if let Some(call) = view::FunctionCall::matching(inst)
            && let Some((import, known)) = self.callees.get_mut(&call.function)
        {
            let plan = match *known {
                Some(plan) => plan,
                None => *known.insert(Plan::new(builder.module, import, call.result)?),
            };
            return self.call(builder, call, plan);
        }
        builder.copy(inst);
        Ok(())
    }

    fn call(&mut self, builder: &mut Builder<'_>, call: view::FunctionCall<'_>, plan: Plan) -> Result<()> {
        let view::FunctionCall { result_type, result, arguments, .. } = call;
        let fits = arguments.len() == plan.arguments && result_type == plan.result.carrier;
        let source = arguments.first().filter(|&&source| fits && builder.module.type_of(source) == plan.source.carrier);
        let &source = source.ok_or_else(|| plan.variant.mismatched_call())?;
        if let Some(decorations) = &self.decorations {
            Modifiers::of(decorations, result)?.with_rounding(plan.variant.rounding)?;
        }
        let value = make_real(builder, source, plan.source)?;
        let seed = arguments.get(1).copied();
        let next_seed = seed.zip(arguments.get(2)).map(|(seed, &pointer)| NextSeed::new(builder, seed, pointer));

        let is_cast = plan.result.real != plan.result.carrier;
        let conversion = if is_cast { builder.module.fresh_id() } else { result };
        let operands = (value, seed, next_seed.map(|next| next.operand));
        builder.define(conversion, plan.variant.builtin.op, plan.result.real, operands);
        if let Some(decoration) = plan.decoration {
            self.modifiers.push(Op::Decorate, (conversion, decoration));
        }
        if let Some(mode) = plan.variant.rounding {
            self.modifiers.push(Op::Decorate, (conversion, Decoration::FPRoundingMode, mode));
        }
        if let Some(NextSeed { ty, operand, destination: Some(destination) }) = next_seed {
            let seed = builder.emit(Op::Load, ty, operand);
            builder.push(Op::Store, [destination, seed]);
        }
        if is_cast {
            if let Some(conversions) = &mut self.conversions {
                conversions.insert(result, conversion);
            }
            make_carrier(builder, result, conversion, plan.result)?;
        }
        Ok(())
    }
}

/// Where a stochastic rounding writes its next seed.
#[derive(Clone, Copy)]
struct NextSeed {
    ty: TypeId,
    /// The Function pointer that the instruction needs.
    operand: Id,
    /// Where to copy the seed, if that is not where it belongs.
    destination: Option<Id>,
}

impl NextSeed {
    /// A generic pointer may point anywhere, so it cannot be cast to a Function one.
    fn new(builder: &mut Builder<'_>, seed: Id, mut pointer: Id) -> Self {
        let ty = builder.module.type_of(seed);
        let Type::Pointer { storage_class, pointee } = builder.module.ty(builder.module.type_of(pointer)) else {
            return Self { ty, operand: pointer, destination: None };
        };
        if pointee.is_some_and(|pointee| !matches!(builder.module.ty(pointee), Type::Int { width: 32, .. })) {
            let to_seed = builder.module.pointer_type(storage_class, ty);
            pointer = builder.emit(Op::Bitcast, to_seed, pointer);
        }
        match storage_class {
            StorageClass::Function => Self { ty, operand: pointer, destination: None },
            _ => Self { ty, operand: builder.variable(ty), destination: Some(pointer) },
        }
    }
}

/// Casts an argument to the type that the instruction takes.
fn make_real(builder: &mut Builder<'_>, value: Id, side: Side) -> Result<Id> {
    let info = side.format.info();
    Ok(match side.layout {
        _ if side.real == side.carrier => value,
        Layout::Lanes | Layout::Packed => builder.emit(Op::Bitcast, side.real, value),
        Layout::Bytes if info.class != Class::Float => builder.emit(Op::UConvert, side.real, value),
        // Nothing else makes an FP6 value, and drivers of shaders expect it for FP4 too. A kernel, or the INTEL
        // encoding, takes the low half of a pair instead, and so needs no further capability.
        Layout::Bytes
            if info.bits != Some(4)
                || !builder.module.is_kernel() && info.encoding == Some(FPEncoding::Float4E2M1EXT) =>
        {
            builder.module.request(Capability::BitcastExtractEXT, "a narrow value in a byte", value);
            let offset = builder.module.constant_u32(0);
            builder.emit(Op::BitcastExtractEXT, side.real, [value, offset])
        }
        Layout::Bytes => {
            let result = builder.module.fresh_id();
            let nibble = builder.module.component_type(side.real);
            let pair = builder.module.vector_type(nibble, 2);
            map_lanes(builder, result, side.real, value, |builder, lane, byte| {
                let nibbles = builder.emit(Op::Bitcast, pair, byte);
                builder.define(lane, Op::CompositeExtract, nibble, (nibbles, 0));
            })?
        }
    })
}

/// Defines `result` as the instruction's `value`, cast to the type that the builtin returns.
fn make_carrier(builder: &mut Builder<'_>, result: Id, value: Id, side: Side) -> Result<Id> {
    let byte = builder.module.component_type(side.carrier);
    Ok(match side.layout {
        Layout::Lanes | Layout::Packed => builder.define(result, Op::Bitcast, side.carrier, value),
        Layout::Bytes if side.format.info().class != Class::Float => {
            if builder.module.ty(byte) == (Type::Int { width: 8, signed: false }) {
                return Ok(builder.define(result, Op::UConvert, side.carrier, value));
            }
            let unsigned = builder.module.int_type(8);
            let unsigned = builder.module.with_component(side.carrier, unsigned);
            let widened = builder.emit(Op::UConvert, unsigned, value);
            builder.define(result, Op::Bitcast, side.carrier, widened)
        }
        Layout::Bytes if side.format.info().bits != Some(4) => {
            return Err(Error::unsupported("no instruction gives the bits of a 6-bit value"));
        }
        Layout::Bytes => {
            let nibble = builder.module.component_type(side.real);
            let pair = builder.module.vector_type(nibble, 2);
            let zero = builder.module.null(nibble);
            map_lanes(builder, result, side.carrier, value, |builder, lane, low| {
                let nibbles = builder.emit(Op::CompositeConstruct, pair, [low, zero]);
                builder.define(lane, Op::Bitcast, byte, nibbles);
            })?
        }
    })
}

/// Defines `result` from the lanes of `value`. `define_lane` defines the first id that it is given from the second.
fn map_lanes(
    builder: &mut Builder<'_>,
    result: Id,
    result_type: TypeId,
    value: Id,
    define_lane: impl Fn(&mut Builder<'_>, Id, Id),
) -> Result<Id> {
    let Type::Vector { component, count } = builder.module.ty(builder.module.type_of(value)) else {
        define_lane(builder, result, value);
        return Ok(result);
    };
    builder.module.allowance.words().check(builder.code.words())?;
    let mut lanes = Vec::new();
    for index in 0..count {
        let source = builder.emit(Op::CompositeExtract, component, (value, index));
        let lane = builder.module.fresh_id();
        define_lane(builder, lane, source);
        lanes.push(lane);
    }
    Ok(builder.define(result, Op::CompositeConstruct, result_type, &lanes))
}

impl Plan {
    fn new(module: &mut Module, import: &Import, call: Id) -> Result<Self> {
        let variant = import.variant()?;
        let builtin = variant.builtin;
        let shape = Shape::of(module, variant, import.function_type)?;
        if builtin.clamping_decoration() == Some(Decoration::SaturatedConversion) && !module.is_kernel() {
            return Err(Error::unsupported(format!("`{variant}` needs SaturatedConversion, which shaders lack"))
                .with_help("convert to a float, and clamp that"));
        }
        for capability in builtin.capabilities() {
            module.request(capability, Cause::Call(builtin.name()), call);
        }
        let sides = [(shape.source, shape.source_type), (shape.result, shape.result_type)];
        // A packed side takes the kind of its vector from the other side, where that has a lane for each value.
        let pattern = sides.iter().find(|(layout, _)| *layout != Layout::Packed).map(|&(_, ty)| ty);
        let mut side = |format: Format, (layout, carrier): (Layout, TypeId)| {
            let info = format.info();
            let component = match format.narrow_bits() {
                Some(bits) if info.class == Class::Float => module.float_type(bits, info.encoding),
                Some(bits) if layout != Layout::Lanes => module.int_type(bits),
                _ => return Side { format, layout, carrier, real: carrier },
            };
            let real = match pattern {
                Some(pattern) => {
                    module.with_component(if layout == Layout::Packed { pattern } else { carrier }, component)
                }
                None => module.vector_type(component, shape.lanes),
            };
            Side { format, layout, carrier, real }
        };
        Ok(Self {
            variant,
            decoration: builtin.clamping_decoration(),
            arguments: shape.arguments,
            source: side(builtin.from, sides[0]),
            result: side(builtin.to, sides[1]),
        })
    }
}
