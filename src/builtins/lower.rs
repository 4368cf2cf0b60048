//! Turns calls of builtins into real instructions: a cast to the real type, the conversion, and a cast back.

use super::import::{Import, Variant, imports};
use super::modifiers::{Modifiers, describes_operation};
use super::shape::{Layout, Shape};
use super::table::{Class, Format};
use crate::error::{Error, ErrorKind, Result};
use crate::growth::Growth;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::needs::Cause;
use crate::spirv::{
    Annotation, Capability, Decoration, Decorations, FPEncoding, Fate, Id, Inst, Module, Op, Section, StorageClass,
    Stream, Type,
};
use foldhash::{HashMap, HashSet};

/// Lowers every builtin of `module`, and says whether there was any.
pub(crate) fn lower(module: &mut Module) -> Result<bool> {
    let imports = imports(module)?;
    if imports.is_empty() {
        return Ok(false);
    }
    let (mut describes_operations, mut has_rounding_modes) = (false, false);
    for found in module.section(Section::Annotations).iter().filter_map(Annotation::of) {
        describes_operations |= describes_operation(found.decoration);
        has_rounding_modes |= found.decoration == Decoration::FPRoundingMode;
    }
    let mut lowerer = Lowerer {
        callees: imports.iter().map(|import| (import.function, (import, None))).collect(),
        conversions: describes_operations.then(HashMap::default),
        decorations: has_rounding_modes.then(|| Decorations::new(module)).transpose()?,
        growth: Growth::of_code(module.input_bytes),
        code: Stream::default(),
        variables: Stream::default(),
        modifiers: Stream::default(),
        module,
    };
    lowerer.functions()?;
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
        _ if gone.contains(&id) => Fate::Drop,
        _ => Fate::Keep,
    });
    module.section_mut(Section::Annotations).append(&modifiers);
    Ok(true)
}

/// Removes the imports and the types that only they used. It gives their ids and those of their parameters.
fn remove_declarations(module: &mut Module, imports: &[Import]) -> Result<HashSet<Id>> {
    let mut gone: HashSet<Id> = imports.iter().map(|import| import.function).collect();
    let mut inside = false;
    module.section_mut(Section::Declarations).retain(|inst| {
        inside |= inst.op() == Op::Function && gone.contains(&inst.result());
        let keep = !inside;
        if inside {
            gone.insert(inst.result());
        }
        inside &= inst.op() != Op::FunctionEnd;
        keep
    });
    // `OpFunctionEnd` has no result.
    gone.remove(&0);
    // Debug information about an import would keep it in use.
    let mut globals = module.take(Section::Globals);
    globals.retain(|inst| {
        let is_note =
            inst.op() == Op::ExtInst && module.instruction_set(inst.argument(0)) == InstructionSet::NonSemantic;
        !is_note || !inst.arguments().iter().skip(2).any(|id| gone.contains(id))
    });
    module.put(Section::Globals, globals);
    let uses = module.count_uses();
    if imports.iter().any(|import| !uses.are(import.function, 0)) {
        refuse_addresses(module, imports)?;
    }
    module.prune_counted(imports.iter().map(|import| import.function_type).collect(), uses);
    Ok(gone)
}

fn refuse_addresses(module: &Module, imports: &[Import]) -> Result<()> {
    let by_id: HashMap<Id, &Import> = imports.iter().map(|import| (import.function, import)).collect();
    for inst in module.instructions().filter(|inst| inst.result() != 0 || inst.op() == Op::EntryPoint) {
        let mut used = None;
        module.each_id(inst, |index| used = used.or(by_id.get(&inst.operand(index))));
        if let Some(import) = used {
            let message = format!("{:?} takes the address of the builtin `{}`", inst.op(), import.symbol);
            let help = "a builtin is an instruction: wrap it in a function, and take the address of that";
            return Err(Error::new(ErrorKind::Builtin, message).with_help(help).about(inst.result()));
        }
    }
    Ok(())
}

/// One side of a conversion.
#[derive(Clone, Copy)]
struct Side {
    format: Format,
    layout: Layout,
    /// The type in the builtin's signature.
    carrier: Id,
    /// The type that the instruction works on.
    real: Id,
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
    module: &'a mut Module,
    callees: HashMap<Id, (&'a Import, Option<Plan>)>,
    /// For a call whose id goes to the final cast, the id of its conversion. `None` if no decoration could move there.
    conversions: Option<HashMap<Id, Id>>,
    /// `None` if the module has no rounding mode that could contradict another.
    decorations: Option<Decorations>,
    growth: Growth,
    /// The decorations that the builtins' names call for.
    modifiers: Stream,
    code: Stream,
    /// New variables of the present function.
    variables: Stream,
}

impl Lowerer<'_> {
    fn functions(&mut self) -> Result<()> {
        let old = self.module.take(Section::Definitions);
        // Room that is never written costs nothing, and a call grows by no more than this in the common shapes.
        self.code = Stream::with_capacity(old.len() * 5 / 2);
        // Where the present function's first block starts, which is where variables must stand.
        let mut entry = None;
        for inst in old.iter() {
            if inst.op() == Op::FunctionCall
                && let Some(plan) = self.plan(inst).map_err(|error| error.about(inst.result()))?
            {
                self.call(inst, plan).map_err(|error| error.about(inst.result()))?;
                continue;
            }
            self.code.copy(inst);
            match inst.op() {
                Op::Label => entry = entry.or(Some(self.code.len())),
                Op::FunctionEnd => {
                    if let Some(entry) = entry.take().filter(|_| !self.variables.is_empty()) {
                        self.code.insert(entry, &std::mem::take(&mut self.variables));
                    }
                }
                _ => {}
            }
        }
        self.module.put(Section::Definitions, std::mem::take(&mut self.code));
        Ok(())
    }

    #[inline]
    fn plan(&mut self, call: Inst<'_>) -> Result<Option<Plan>> {
        let Some((import, plan)) = self.callees.get_mut(&call.argument(0)) else { return Ok(None) };
        if plan.is_none() {
            *plan = Some(Plan::new(self.module, import, call.result())?);
        }
        Ok(*plan)
    }

    fn call(&mut self, call: Inst<'_>, plan: Plan) -> Result<()> {
        let (id, arguments, builtin) = (call.result(), call.operands_from(3), plan.variant.builtin);
        let source_type = self.module.type_of(call.operand(3));
        if (arguments.len(), source_type, call.result_type())
            != (plan.arguments, plan.source.carrier, plan.result.carrier)
        {
            return Err(plan.variant.mismatched_call());
        }
        if let Some(decorations) = &self.decorations {
            Modifiers::of(decorations, id)?.with_rounding(plan.variant.rounding)?;
        }
        let mut operands = [0; 3];
        operands[..arguments.len()].copy_from_slice(arguments);
        operands[0] = self.make_real(operands[0], plan.source)?;
        let next_seed = arguments.get(2).map(|&pointer| self.seed_pointer(pointer, self.module.type_of(operands[1])));
        operands[2] = next_seed.map_or(0, |(pointer, _)| pointer);

        let is_cast = plan.result.real != plan.result.carrier;
        let conversion = if is_cast { self.module.fresh_id() } else { id };
        self.module.define(&mut self.code, conversion, builtin.op, plan.result.real, &operands[..arguments.len()]);
        if let Some(decoration) = plan.decoration {
            self.modifiers.push(Op::Decorate, &[conversion, decoration.0]);
        }
        if let Some(mode) = plan.variant.rounding {
            self.modifiers.push(Op::Decorate, &[conversion, Decoration::FPRoundingMode.0, mode.0]);
        }
        if let Some((variable, Some(destination))) = next_seed {
            let seed = self.emit(Op::Load, self.module.type_of(operands[1]), &[variable]);
            self.code.push(Op::Store, &[destination, seed]);
        }
        if is_cast {
            if let Some(conversions) = &mut self.conversions {
                conversions.insert(id, conversion);
            }
            self.make_carrier(id, conversion, plan.result)?;
        }
        Ok(())
    }

    #[inline]
    fn emit(&mut self, op: Op, result_type: Id, arguments: &[u32]) -> Id {
        self.module.emit(&mut self.code, op, result_type, arguments)
    }

    /// The Function pointer that the instruction needs, and where to copy the seed if that is not where it belongs.
    ///
    /// A generic pointer may point anywhere, so it cannot be cast to a Function one.
    fn seed_pointer(&mut self, mut pointer: Id, seed_type: Id) -> (Id, Option<Id>) {
        let Type::Pointer { storage_class, pointee } = self.module.ty(self.module.type_of(pointer)) else {
            return (pointer, None);
        };
        if pointee.is_some_and(|pointee| !matches!(self.module.ty(pointee), Type::Int { width: 32, .. })) {
            let ty = self.module.pointer_type(storage_class, seed_type);
            pointer = self.emit(Op::Bitcast, ty, &[pointer]);
        }
        if storage_class == StorageClass::Function {
            return (pointer, None);
        }
        let ty = self.module.pointer_type(StorageClass::Function, seed_type);
        (self.module.emit(&mut self.variables, Op::Variable, ty, &[StorageClass::Function.0]), Some(pointer))
    }

    /// Casts an argument to the type that the instruction takes.
    fn make_real(&mut self, value: Id, side: Side) -> Result<Id> {
        let info = side.format.info();
        Ok(match side.layout {
            _ if side.real == side.carrier => value,
            Layout::Lanes | Layout::Packed => self.emit(Op::Bitcast, side.real, &[value]),
            Layout::Bytes if info.class != Class::Float => self.emit(Op::UConvert, side.real, &[value]),
            // Nothing else makes an FP6 value, and drivers of shaders expect it for FP4 too. A kernel, or the INTEL
            // encoding, takes the low half of a pair instead, and so needs no further capability.
            Layout::Bytes
                if info.bits != Some(4)
                    || !self.module.is_kernel() && info.encoding == Some(FPEncoding::Float4E2M1EXT) =>
            {
                self.module.request(Capability::BitcastExtractEXT, "a narrow value in a byte", value);
                let offset = self.module.constant_u32(0);
                self.emit(Op::BitcastExtractEXT, side.real, &[value, offset])
            }
            Layout::Bytes => {
                let (id, nibble) = (self.module.fresh_id(), self.module.component_type(side.real));
                let pair = self.module.vector_type(nibble, 2);
                self.map_lanes(id, side.real, value, |lowerer, id, byte| {
                    let nibbles = lowerer.emit(Op::Bitcast, pair, &[byte]);
                    lowerer.module.define(&mut lowerer.code, id, Op::CompositeExtract, nibble, &[nibbles, 0]);
                })?
            }
        })
    }

    /// Defines `id` as the instruction's result, cast to the type that the builtin returns.
    fn make_carrier(&mut self, id: Id, value: Id, side: Side) -> Result<Id> {
        let byte = self.module.component_type(side.carrier);
        Ok(match side.layout {
            Layout::Lanes | Layout::Packed => {
                self.module.define(&mut self.code, id, Op::Bitcast, side.carrier, &[value])
            }
            Layout::Bytes if side.format.info().class != Class::Float => {
                if self.module.ty(byte) == (Type::Int { width: 8, signed: false }) {
                    return Ok(self.module.define(&mut self.code, id, Op::UConvert, side.carrier, &[value]));
                }
                let unsigned = self.module.int_type(8);
                let unsigned = self.module.with_component(side.carrier, unsigned);
                let widened = self.emit(Op::UConvert, unsigned, &[value]);
                self.module.define(&mut self.code, id, Op::Bitcast, side.carrier, &[widened])
            }
            Layout::Bytes if side.format.info().bits != Some(4) => {
                return Err(Error::unsupported("no instruction gives the bits of a 6-bit value"));
            }
            Layout::Bytes => {
                let nibble = self.module.component_type(side.real);
                let (pair, zero) = (self.module.vector_type(nibble, 2), self.module.null(nibble));
                self.map_lanes(id, side.carrier, value, |lowerer, id, low| {
                    let nibbles = lowerer.emit(Op::CompositeConstruct, pair, &[low, zero]);
                    lowerer.module.define(&mut lowerer.code, id, Op::Bitcast, byte, &[nibbles]);
                })?
            }
        })
    }

    /// Defines `id` from the lanes of `value`. `lane` defines the id that it is given, from one of them.
    fn map_lanes(&mut self, id: Id, result_type: Id, value: Id, mut lane: impl FnMut(&mut Self, Id, Id)) -> Result<Id> {
        let Type::Vector { component, count } = self.module.ty(self.module.type_of(value)) else {
            lane(self, id, value);
            return Ok(id);
        };
        self.growth.check(self.code.len())?;
        let lanes: Vec<Id> = (0..count)
            .map(|index| {
                let (source, id) =
                    (self.emit(Op::CompositeExtract, component, &[value, index]), self.module.fresh_id());
                lane(self, id, source);
                id
            })
            .collect();
        Ok(self.module.define(&mut self.code, id, Op::CompositeConstruct, result_type, &lanes))
    }
}

impl Plan {
    fn new(module: &mut Module, import: &Import, call: Id) -> Result<Self> {
        let variant = import.variant()?;
        let (builtin, shape) = (variant.builtin, Shape::of(module, variant, import.function_type)?);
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
        let mut side = |format: Format, (layout, carrier): (Layout, Id)| {
            let (info, bits) = (format.info(), format.narrow_bits());
            let component = match bits {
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
