//! Makes one function for each conversion and signature: it unpacks the lanes, converts them and packs the result.

use super::convert::{Conversion, Rounding};
use crate::builtins::{Layout, Shape};
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::limits;
use crate::passes::code::Code;
use crate::spirv::{Capability, Id, Module, Op, Section, Stream, Type};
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
    functions: HashMap<(Conversion, Id, Vec<Id>), Id>,
    definitions: Stream,
    growth: Growth,
}

impl Routines {
    pub(super) fn new(module: &Module) -> Self {
        Self {
            functions: HashMap::default(),
            definitions: Stream::default(),
            growth: Growth::of_code(module.input_bytes),
        }
    }

    /// Puts the rewritten functions that `code` holds into the module, and these after them.
    pub(super) fn finish(self, mut code: Code) {
        code.stream.append(&self.definitions);
        code.module.put(Section::Definitions, code.stream);
    }

    /// Calls the function that does `conversion`. Its `arguments` are the value, and then any seed and seed pointer.
    pub(super) fn call(
        &mut self,
        code: &mut Code,
        conversion: Conversion,
        shape: Shape,
        arguments: &[Id],
    ) -> Result<Id> {
        let key = (conversion, shape.result_type, arguments.iter().map(|&value| code.module.type_of(value)).collect());
        let function = match self.functions.get(&key) {
            Some(&function) => function,
            None if shape.is_matrix => {
                return Err(Error::unsupported("a conversion of cooperative matrices cannot be emulated").with_help(
                    "convert the elements before the matrix is loaded, or leave its formats out of `--emulate=LIST`",
                ));
            }
            None if is_cooperative_vector(code.module, shape.result_type) => {
                return Err(Error::unsupported("a conversion of cooperative vectors cannot be emulated")
                    .with_help("convert ordinary vectors, or leave its formats out of `--emulate=LIST`"));
            }
            None if !shape.is_within_limit() => {
                return Err(Error::limit("the number of lanes of an emulated conversion", limits::BUILTIN_LANES));
            }
            None => {
                let function = code.module.fresh_id();
                let body = |code: &mut Code, parameters: &[Id]| body(code, conversion, shape, parameters);
                self.definitions.append(&code.function(function, shape.result_type, &key.2, body)?);
                self.growth.check(self.definitions.len())?;
                *self.functions.entry(key).or_insert(function)
            }
        };
        Ok(code.emit(Op::FunctionCall, shape.result_type, &[&[function], arguments].concat()))
    }

    /// As [`Routines::call`], where both sides have a lane of the format's own width for each value.
    pub(super) fn call_on_lanes(
        &mut self,
        code: &mut Code,
        conversion: Conversion,
        result_type: Id,
        arguments: &[Id],
    ) -> Result<Id> {
        let module = &*code.module;
        let (source_type, lanes) =
            (arguments.first().map_or(0, |&value| module.type_of(value)), module.lanes(result_type));
        let counts = if conversion.rounding == Rounding::Stochastic { 2..=3 } else { 1..=1 };
        if lanes == 0 || module.lanes(source_type) != lanes || !counts.contains(&arguments.len()) {
            return Err(Error::malformed("the operands of a conversion do not fit its result"));
        }
        let is_matrix =
            [source_type, result_type].iter().any(|&ty| matches!(module.ty(ty), Type::CooperativeMatrix { .. }));
        let (source, result) = (Layout::Lanes, Layout::Lanes);
        let shape = Shape { lanes, is_matrix, source_type, source, result_type, result, arguments: arguments.len() };
        self.call(code, conversion, shape, arguments)
    }
}

fn body(code: &mut Code, conversion: Conversion, shape: Shape, parameters: &[Id]) -> Result<Id> {
    // Shaders compute in 32 bits, which needs no further feature of the device.
    let width = conversion.working_width().max(if code.module.is_kernel() { 16 } else { 32 });
    for ty in [shape.source_type, shape.result_type] {
        request_arithmetic(code.module, ty);
    }
    // The lanes are converted together where the signature shows that a vector of so many exists, and else one by one.
    let lane_type = code.module.int_type(width);
    let sides = [(shape.source, shape.source_type), (shape.result, shape.result_type)];
    let unpacked = sides.into_iter().find(|&(layout, _)| layout != Layout::Packed);
    let vector = unpacked.map(|(_, ty)| code.module.with_component(ty, lane_type));
    let source = Side { layout: shape.source, ty: shape.source_type, bits: conversion.from.bits(), vector, width };
    let result = Side { layout: shape.result, ty: shape.result_type, bits: conversion.to.bits(), vector, width };

    let state = parameters.get(1).map(|&seed| next_seed(code, seed, parameters.get(2).copied()));
    let groups = source.unpack(code, parameters.first().copied().unwrap_or(0))?;
    let converted = (0..).zip(groups).map(|(first_lane, bits)| {
        let random = state.map_or(0, |state| random_bits(code, state, first_lane, bits));
        conversion.generate(code, width, bits, random)
    });
    let converted: Vec<Id> = converted.collect();
    result.pack(code, &converted)
}

/// A shader may have declared a small type for storage only.
fn request_arithmetic(module: &mut Module, ty: Id) {
    match module.component_width(ty) {
        8 => module.request(Capability::Int8, "an emulated conversion", 0),
        16 => module.request(Capability::Int16, "an emulated conversion", 0),
        _ => {}
    }
}

/// Steps the seed, and stores the result through `pointer`.
fn next_seed(code: &mut Code, seed: Id, pointer: Option<Id>) -> Id {
    let unsigned = code.resize(Op::UConvert, seed, 32);
    let product = code.with(Op::IMul, unsigned, SEED_MULTIPLIER);
    let next = code.with(Op::IAdd, product, SEED_INCREMENT);
    if let Some(mut pointer) = pointer {
        let mut stored = next;
        if let Type::Pointer { storage_class, pointee: Some(pointee) } = code.module.ty(code.module.type_of(pointer)) {
            if matches!(code.module.ty(pointee), Type::Int { width: 32, .. }) {
                stored = code.bitcast(next, pointee);
            } else {
                let ty = code.module.pointer_type(storage_class, code.module.type_of(next));
                pointer = code.bitcast(pointer, ty);
            }
        }
        code.push(Op::Store, &[pointer, stored]);
    }
    next
}

/// 32 random bits for each lane of `like`. They depend on the seed and the lane's number alone, not on the shape.
fn random_bits(code: &mut Code, state: Id, first_lane: u32, like: Id) -> Id {
    let ty = code.unsigned_like(like, 32);
    let lanes = first_lane..first_lane + code.module.lanes(ty);
    let states: Vec<Id> = lanes.map(|lane| code.with(Op::IAdd, state, lane.wrapping_mul(LANE_STEP))).collect();
    let states = code.assemble(ty, &states);
    let mixed = MIXING.into_iter().fold(states, |bits, (shift, multiplier)| {
        let high = code.with(Op::ShiftRightLogical, bits, shift);
        let folded = code.binary(Op::BitwiseXor, bits, high);
        multiplier.map_or(folded, |multiplier| code.with(Op::IMul, folded, multiplier))
    });
    code.resize(Op::UConvert, mixed, code.module.component_width(code.module.type_of(like)))
}

/// One side of a signature.
#[derive(Clone, Copy)]
struct Side {
    layout: Layout,
    ty: Id,
    /// The width of the format.
    bits: u32,
    /// The type in which all lanes are converted together, if they are.
    vector: Option<Id>,
    /// The width of the lanes that the conversion works in.
    width: u32,
}

impl Side {
    /// The unsigned type that has each value in a lane of its own, if a cast gives one.
    fn lane_for_lane(self, module: &mut Module) -> Option<Id> {
        let width = match self.layout {
            Layout::Packed if self.bits == 8 && module.is_kernel() => self.bits,
            Layout::Packed => return None,
            Layout::Lanes | Layout::Bytes => module.component_width(self.ty),
        };
        let (vector, component) = (self.vector?, module.int_type(width));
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
    fn unpack(self, code: &mut Code, value: Id) -> Result<Vec<Id>> {
        let mask = u64::MAX >> (64 - self.bits);
        if let Some(ty) = self.lane_for_lane(code.module) {
            let lanes = code.bitcast(value, ty);
            let wide = code.resize(Op::UConvert, lanes, self.width);
            return Ok(vec![if self.layout == Layout::Bytes { code.with(Op::BitwiseAnd, wide, mask) } else { wide }]);
        }
        let (word_width, mut lanes) = (self.word_width(code.module)?, Vec::new());
        for word in code.components(value) {
            let word = code.resize(Op::UConvert, word, word_width.next_power_of_two().max(self.width));
            for start in (0..word_width).step_by(self.bits as usize) {
                let field = code.with(Op::ShiftRightLogical, word, start);
                let field = code.resize(Op::UConvert, field, self.width);
                lanes.push(code.with(Op::BitwiseAnd, field, mask));
            }
        }
        Ok(self.vector.map(|vector| vec![code.assemble(vector, &lanes)]).unwrap_or(lanes))
    }

    /// The inverse of [`Side::unpack`].
    fn pack(self, code: &mut Code, groups: &[Id]) -> Result<Id> {
        if let (Some(ty), &[all]) = (self.lane_for_lane(code.module), groups) {
            let lanes = code.resize(Op::UConvert, all, code.module.component_width(ty));
            return Ok(code.bitcast(lanes, self.ty));
        }
        let (word_width, component) = (self.word_width(code.module)?, code.module.component_type(self.ty));
        let lanes: Vec<Id> = groups.iter().flat_map(|&group| code.components(group)).collect();
        let words = lanes.chunks((word_width / self.bits) as usize).map(|lanes| {
            let fields = (0..).zip(lanes).map(|(index, &lane)| {
                let field = code.resize(Op::UConvert, lane, word_width.next_power_of_two().max(self.width));
                code.with(Op::ShiftLeftLogical, field, index * self.bits)
            });
            let fields: Vec<Id> = fields.collect();
            let word = code.reduce(Op::BitwiseOr, &fields);
            let word = code.resize(Op::UConvert, word, word_width);
            code.bitcast(word, component)
        });
        let words: Vec<Id> = words.collect();
        Ok(code.assemble(self.ty, &words))
    }
}

/// Such a vector shares its opcode with a long vector, but allows neither Boolean lanes nor most integer operations.
fn is_cooperative_vector(module: &Module, ty: Id) -> bool {
    module.global(ty).is_some_and(|inst| inst.op() == Op::TypeVectorIdEXT)
        && !module.declares(Capability::LongVectorEXT)
        && module.declares(Capability::CooperativeVectorNV)
}
