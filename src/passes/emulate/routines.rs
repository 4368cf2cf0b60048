//! Makes one function for each conversion and signature: it unpacks the lanes, converts them and packs the result.

use super::convert::{Conversion, Rounding};
use super::environment::{Environment, environments};
use crate::builtins::{Layout, Shape};
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::limits;
use crate::spirv::{Builder, Capability, Code, Id, Inst, Module, Op, Section, Stream, Type, TypeId, view};
use foldhash::HashMap;

/// The step from a seed to the next: a linear congruential generator of full period, with the constants of PCG.
const SEED_MULTIPLIER: u32 = 747_796_405;
const SEED_INCREMENT: u32 = 2_891_336_453;
/// 2^32 over the golden ratio, whose multiples lie as far apart as any can.
const LANE_STEP: u32 = 0x9e37_79b9;
/// The shifts and multipliers of MurmurHash3's finaliser, after which each bit depends on every bit of the input.
const MIXING: [(u32, Option<u32>); 3] = [(16, Some(0x85eb_ca6b)), (13, Some(0xc2b2_ae35)), (16, None)];

/// The functions that have been made, by their conversion, result type and parameter types.
pub(super) struct Routines {
    functions: HashMap<(Conversion, TypeId, Vec<TypeId>), Id>,
    definitions: Code,
    environments: HashMap<Id, Environment>,
    /// That of the function that is being rewritten.
    environment: Environment,
    growth: Growth,
}

impl Routines {
    pub(super) fn new(module: &Module) -> Self {
        Self {
            functions: HashMap::default(),
            definitions: Code::default(),
            environments: environments(module),
            environment: Environment::default(),
            growth: module.allowance.words(),
        }
    }

    /// Must see each instruction that is rewritten, to know which function the calls are in.
    pub(super) fn follow(&mut self, inst: Inst<'_>) {
        if let Some(header) = view::Function::matching(inst) {
            self.environment = self.environments.get(&header.result).copied().unwrap_or_default();
        }
    }

    /// Puts the `rewritten` functions into the module, and these after them.
    pub(super) fn finish(self, module: &mut Module, mut rewritten: Stream) {
        rewritten.append(&self.definitions.finish());
        module.put(Section::Definitions, rewritten);
    }

    /// Calls the function that does `conversion`. Its `arguments` are the value, and then any seed and seed pointer.
    pub(super) fn call(
        &mut self,
        builder: &mut Builder,
        mut conversion: Conversion,
        shape: Shape,
        arguments: &[Id],
    ) -> Result<Id> {
        if std::mem::take(&mut conversion.is_default) {
            conversion.rounding = self.environment.rounding(conversion)?;
        }
        // A shader's additions may round either way.
        let is_nearest = builder.module.is_kernel() && self.environment.rounds_float_to_nearest();
        conversion.uses_floats = is_nearest && conversion.can_use_floats();
        let parameter_types = arguments.iter().map(|&value| builder.module.type_of(value)).collect();
        let key = (conversion, shape.result_type, parameter_types);
        let function = match self.functions.get(&key) {
            Some(&function) => function,
            None if shape.is_matrix => {
                return Err(Error::unsupported("a conversion of cooperative matrices cannot be emulated").with_help(
                    "convert the elements before the matrix is loaded, or leave its formats out of `--emulate=LIST`",
                ));
            }
            None if is_cooperative_vector(builder.module, shape.result_type) => {
                return Err(Error::unsupported("a conversion of cooperative vectors cannot be emulated")
                    .with_help("convert ordinary vectors, or leave its formats out of `--emulate=LIST`"));
            }
            None if !shape.is_within_limit() => {
                return Err(Error::limit("the number of lanes of an emulated conversion", limits::BUILTIN_LANES));
            }
            None => {
                let body = |builder: &mut Builder, parameters: &[Id]| body(builder, conversion, shape, parameters);
                let mut routine = Builder::new(builder.module, &mut self.definitions);
                let function = routine.inline_function(shape.result_type, &key.2, body)?;
                self.growth.check(self.definitions.words())?;
                *self.functions.entry(key).or_insert(function)
            }
        };
        Ok(builder.emit(Op::FunctionCall, shape.result_type, (function, arguments)))
    }

    /// As [`Routines::call`], where both sides have a lane of the format's own width for each value.
    pub(super) fn call_on_lanes(
        &mut self,
        builder: &mut Builder,
        conversion: Conversion,
        result_type: TypeId,
        arguments: &[Id],
    ) -> Result<Id> {
        let module = &*builder.module;
        let lanes = module.lanes(result_type);
        let counts = if conversion.rounding == Rounding::Stochastic { 2..=3 } else { 1..=1 };
        let fits = |&ty: &TypeId| lanes != 0 && module.lanes(ty) == lanes && counts.contains(&arguments.len());
        let Some(source_type) = arguments.first().map(|&value| module.type_of(value)).filter(fits) else {
            return Err(Error::malformed("the operands of a conversion do not fit its result"));
        };
        let is_matrix = [source_type, result_type].iter().any(|&ty| module.is_cooperative_matrix(ty));
        let shape = Shape {
            lanes,
            is_matrix,
            source_type,
            source: Layout::Lanes,
            result_type,
            result: Layout::Lanes,
            arguments: arguments.len(),
        };
        self.call(builder, conversion, shape, arguments)
    }
}

fn body(builder: &mut Builder, conversion: Conversion, shape: Shape, parameters: &[Id]) -> Result<Id> {
    // Shaders compute in 32 bits, which needs no further feature of the device.
    let width = conversion.working_width().max(if builder.module.is_kernel() { 16 } else { 32 });
    for ty in [shape.source_type, shape.result_type] {
        request_arithmetic(builder.module, ty);
    }
    // The lanes are converted together where the signature shows that a vector of so many exists, and else one by one.
    let lane_type = builder.module.int_type(width);
    let sides = [(shape.source, shape.source_type), (shape.result, shape.result_type)];
    let unpacked = sides.into_iter().find(|&(layout, _)| layout != Layout::Packed);
    let vector = unpacked.map(|(_, ty)| builder.module.with_component(ty, lane_type));
    let source = Side { layout: shape.source, ty: shape.source_type, bits: conversion.from.bits(), vector, width };
    let result = Side { layout: shape.result, ty: shape.result_type, bits: conversion.to.bits(), vector, width };

    let state = parameters.get(1).map(|&seed| next_seed(builder, seed, parameters.get(2).copied()));
    let groups = source.unpack(builder, parameters[0])?;
    let converted = (0..).zip(groups).map(|(first_lane, bits)| {
        let random = state.map(|state| random_bits(builder, state, first_lane, bits));
        conversion.generate(builder, width, bits, random)
    });
    let converted: Vec<Id> = converted.collect();
    result.pack(builder, &converted)
}

/// A shader may have declared a small type for storage only.
fn request_arithmetic(module: &mut Module, ty: TypeId) {
    match module.component_width(ty) {
        8 => module.request(Capability::Int8, "an emulated conversion", None),
        16 => module.request(Capability::Int16, "an emulated conversion", None),
        _ => {}
    }
}

/// Steps the seed, and stores the result through `pointer`.
fn next_seed(builder: &mut Builder, seed: Id, pointer: Option<Id>) -> Id {
    let unsigned = builder.resize(Op::UConvert, seed, 32);
    let product = builder.with(Op::IMul, unsigned, SEED_MULTIPLIER);
    let next = builder.with(Op::IAdd, product, SEED_INCREMENT);
    if let Some(mut pointer) = pointer {
        let mut stored = next;
        if let Type::Pointer { storage_class, pointee: Some(pointee) } =
            builder.module.ty(builder.module.type_of(pointer))
        {
            if matches!(builder.module.ty(pointee), Type::Int { width: 32, .. }) {
                stored = builder.bitcast(next, pointee);
            } else {
                let ty = builder.module.pointer_type(storage_class, builder.module.type_of(next));
                pointer = builder.bitcast(pointer, ty);
            }
        }
        builder.push(Op::Store, [pointer, stored]);
    }
    next
}

/// 32 random bits for each lane of `like`. They depend on the seed and the lane's number alone, not on the shape.
fn random_bits(builder: &mut Builder, state: Id, first_lane: u32, like: Id) -> Id {
    let ty = builder.unsigned_like(like, 32);
    let lanes = first_lane..first_lane + builder.module.lanes(ty);
    let states: Vec<Id> = lanes.map(|lane| builder.with(Op::IAdd, state, lane.wrapping_mul(LANE_STEP))).collect();
    let states = builder.assemble(ty, &states);
    let mixed = MIXING.into_iter().fold(states, |bits, (shift, multiplier)| {
        let high = builder.with(Op::ShiftRightLogical, bits, shift);
        let folded = builder.binary(Op::BitwiseXor, bits, high);
        multiplier.map_or(folded, |multiplier| builder.with(Op::IMul, folded, multiplier))
    });
    builder.resize(Op::UConvert, mixed, builder.module.component_width(builder.module.type_of(like)))
}

/// One side of a signature.
#[derive(Clone, Copy)]
struct Side {
    layout: Layout,
    ty: TypeId,
    /// The width of the format.
    bits: u32,
    /// The type in which all lanes are converted together, if they are.
    vector: Option<TypeId>,
    /// The width of the lanes that the conversion works in.
    width: u32,
}

impl Side {
    /// The unsigned type that has each value in a lane of its own, if a cast gives one.
    fn lane_for_lane(self, module: &mut Module) -> Option<TypeId> {
        let width = match self.layout {
            Layout::Packed if self.bits == 8 && module.is_kernel() => self.bits,
            Layout::Packed => return None,
            Layout::Lanes | Layout::Bytes => module.component_width(self.ty),
        };
        let vector = self.vector?;
        let component = module.int_type(width);
        Some(module.with_component(vector, component))
    }

    /// The width of the integers that the values are packed in.
    fn word_width(self, module: &Module) -> Result<u32> {
        let width = module.component_width(self.ty);
        if width > 64 || width == 0 || !width.is_multiple_of(self.bits) {
            let message =
                format!("{}-bit values packed in {} cannot be emulated", self.bits, module.show_type(self.ty));
            return Err(Error::unsupported(message).with_help("pack them in a vector of bytes"));
        }
        Ok(width)
    }

    /// The bits of the values: one vector, or a scalar for each.
    fn unpack(self, builder: &mut Builder, value: Id) -> Result<Vec<Id>> {
        let mask = u64::MAX >> (64 - self.bits);
        if let Some(ty) = self.lane_for_lane(builder.module) {
            let lanes = builder.bitcast(value, ty);
            let wide = builder.resize(Op::UConvert, lanes, self.width);
            return Ok(vec![if self.layout == Layout::Bytes {
                builder.with(Op::BitwiseAnd, wide, mask)
            } else {
                wide
            }]);
        }
        let word_width = self.word_width(builder.module)?;
        let mut lanes = Vec::new();
        for word in builder.components(value) {
            let word = builder.resize(Op::UConvert, word, word_width.next_power_of_two().max(self.width));
            for start in (0..word_width).step_by(self.bits as usize) {
                let field = builder.with(Op::ShiftRightLogical, word, start);
                let field = builder.resize(Op::UConvert, field, self.width);
                lanes.push(builder.with(Op::BitwiseAnd, field, mask));
            }
        }
        Ok(self.vector.map(|vector| vec![builder.assemble(vector, &lanes)]).unwrap_or(lanes))
    }

    /// The inverse of [`Side::unpack`].
    fn pack(self, builder: &mut Builder, groups: &[Id]) -> Result<Id> {
        if let (Some(ty), &[all]) = (self.lane_for_lane(builder.module), groups) {
            let lanes = builder.resize(Op::UConvert, all, builder.module.component_width(ty));
            return Ok(builder.bitcast(lanes, self.ty));
        }
        let word_width = self.word_width(builder.module)?;
        let component = builder.module.component_type(self.ty);
        let lanes: Vec<Id> = groups.iter().flat_map(|&group| builder.components(group)).collect();
        let words = lanes.chunks((word_width / self.bits) as usize).map(|lanes| {
            let fields = (0..).zip(lanes).map(|(index, &lane)| {
                let field = builder.resize(Op::UConvert, lane, word_width.next_power_of_two().max(self.width));
                builder.with(Op::ShiftLeftLogical, field, index * self.bits)
            });
            let fields: Vec<Id> = fields.collect();
            let word = builder.reduce(Op::BitwiseOr, fields[0], &fields[1..]);
            let word = builder.resize(Op::UConvert, word, word_width);
            builder.bitcast(word, component)
        });
        let words: Vec<Id> = words.collect();
        Ok(builder.assemble(self.ty, &words))
    }
}

/// Such a vector shares its opcode with a long vector, but allows neither Boolean lanes nor most integer operations.
fn is_cooperative_vector(module: &Module, ty: TypeId) -> bool {
    module.global(ty).is_some_and(|inst| inst.op() == Op::TypeVectorIdEXT)
        && !module.declares(Capability::LongVectorEXT)
        && module.declares(Capability::CooperativeVectorNV)
}
