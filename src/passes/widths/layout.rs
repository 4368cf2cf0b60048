//! The types that stand in for integers of odd widths, and the way in and out of them.
//!
//! A stand-in has the size and alignment that LLVM gives the odd type, so aggregates and address arithmetic need no
//! change. It holds the value in its low bits, the lanes of a vector packed. Its other bits mean nothing.

use super::integer::{Int, Sign, limb_width};
use crate::error::{Error, Result};
use crate::limits;
use crate::passes::code::Code;
use crate::spirv::{Capability, Id, Inst, Module, Op, Section, Type};
use foldhash::HashMap;

/// What an integer type, or a vector of one, was before the pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) width: u32,
    pub(super) lanes: u32,
    pub(super) is_vector: bool,
}

impl Shape {
    pub(super) fn bits(self) -> u32 {
        self.width.saturating_mul(self.lanes)
    }

    /// The size of the stand-in. A vector is aligned to its size, and a scalar to at most 64 bits.
    pub(super) fn stored_bits(self) -> u32 {
        match self.bits() {
            bits @ 65.. if !self.is_vector => bits.next_multiple_of(64),
            bits => bits.next_power_of_two().max(8),
        }
    }
}

/// The types that have been declared anew as stand-ins, under their old ids.
#[derive(Default)]
pub(super) struct Layouts {
    /// By id. It may be shorter than the bound.
    stand_ins: Vec<Option<Shape>>,
}

impl Layouts {
    /// Declares stand-ins for the integer types whose width is `removed`, and rewrites their constants.
    pub(super) fn declare(module: &mut Module, removed: impl Fn(u32) -> bool) -> Result<Self> {
        let mut layouts = Self::default();
        // The bits of each odd constant.
        let mut constants: HashMap<Id, &[u32]> = HashMap::default();
        let globals = module.take(Section::Globals);
        for inst in globals.iter() {
            let (op, id) = (inst.op(), inst.result());
            let component = layouts.stand_in(inst.argument(0));
            let outcome = match (op, layouts.stand_in(inst.result_type())) {
                (Op::TypeInt, _) if removed(inst.argument(0)) => {
                    layouts.declare_type(module, id, Shape { width: inst.argument(0), lanes: 1, is_vector: false })
                }
                (Op::TypeVector, _) if component.is_some() => {
                    let width = component.map_or(0, Shape::bits);
                    layouts.declare_type(module, id, Shape { width, lanes: inst.argument(1), is_vector: true })
                }
                (Op::Constant, Some(shape)) => {
                    constants.insert(id, inst.arguments());
                    declare_constant(module, inst, shape, &[inst.arguments()]);
                    Ok(())
                }
                // A runtime sets it as a whole, so it must stay one scalar.
                (Op::SpecConstant, Some(shape)) if shape.width <= 64 => {
                    declare_constant(module, inst, shape, &[inst.arguments()]);
                    Ok(())
                }
                (Op::ConstantComposite, Some(shape)) => {
                    let lanes = inst.arguments().iter().map(|lane| constants.get(lane).copied().unwrap_or_default());
                    declare_constant(module, inst, shape, &lanes.collect::<Vec<_>>());
                    Ok(())
                }
                (Op::Undef | Op::ConstantNull, Some(_)) => {
                    module.add_global(op, inst.operands());
                    Ok(())
                }
                _ => layouts.keep(module, inst),
            };
            outcome.map_err(|error| error.about(id))?;
        }
        Ok(layouts)
    }

    fn declare_type(&mut self, module: &mut Module, id: Id, shape: Shape) -> Result<()> {
        if shape.bits() == 0 {
            return Err(Error::malformed("an integer type has no bits"));
        }
        if shape.bits() > limits::INTEGER_BITS as u32 {
            return Err(Error::limit("the size in bits of an integer or vector of an odd width", limits::INTEGER_BITS));
        }
        // The id is not a new one, so nothing else would look at what the type needs.
        let needs: &[Capability] = match shape.stored_bits() {
            8 => &[Capability::Int8],
            16 => &[Capability::Int16],
            32 => &[],
            512.. if shape.is_vector => &[Capability::Int64, Capability::Vector16],
            _ => &[Capability::Int64],
        };
        needs.iter().for_each(|&need| module.request(need, "an integer of an odd width", id));
        match shape.stored_bits() {
            bits @ ..=64 => module.add_global(Op::TypeInt, &[id, bits, 0]),
            bits if shape.is_vector => {
                let limb = module.int_type(64);
                module.add_global(Op::TypeVector, &[id, limb, bits / 64]);
            }
            bits => {
                let (limb, length) = (module.int_type(64), module.constant_u32(bits / 64));
                module.add_global(Op::TypeArray, &[id, limb, length]);
            }
        }
        self.stand_ins.resize(self.stand_ins.len().max(id as usize + 1), None);
        self.stand_ins[id as usize] = Some(shape);
        Ok(())
    }

    /// Copies a global that needs no change, or refuses one that would need a change which cannot be made.
    fn keep(&self, module: &mut Module, inst: Inst<'_>) -> Result<()> {
        let (op, mut odd) = (inst.op(), None);
        module.each_id(inst, |index| {
            let id = inst.operand(index);
            odd = odd.or(self.stand_in(id)).or(self.stand_in(module.type_of(id)));
        });
        let result = self.stand_in(inst.result_type());
        let is_sound = odd.is_none_or(|shape| match op {
            Op::TypeArray if shape.width <= 64 => true,
            Op::TypeArray => self.stand_in(module.type_of(inst.argument(1))).is_none(),
            Op::ConstantComposite | Op::SpecConstantComposite => result.is_none(),
            Op::TypeStruct | Op::TypeRuntimeArray | Op::TypePointer | Op::TypeFunction => true,
            // An address is right as it stands if no odd value is an index. Its base type may be odd.
            Op::SpecConstantOp => {
                inst.operands_from(3).iter().all(|&id| self.stand_in(module.type_of(id)).is_none()) && result.is_none()
            }
            _ => [Op::Variable, Op::UntypedVariableKHR, Op::ExtInst].contains(&op),
        });
        match odd {
            Some(shape) if !is_sound => return Err(super::refusal(&format!("{op:?}"), shape.width)),
            None => module.put_back(inst),
            _ => module.add_global(op, inst.operands()),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn stand_in(&self, ty: Id) -> Option<Shape> {
        *self.stand_ins.get(ty as usize)?
    }

    /// The shape of any type, with a width of 0 for what is no number.
    pub(super) fn shape(&self, module: &Module, ty: Id) -> Shape {
        self.stand_in(ty).unwrap_or_else(|| Shape {
            width: module.component_width(ty),
            lanes: module.lanes(ty),
            is_vector: matches!(module.ty(ty), Type::Vector { .. }),
        })
    }

    /// The bits of each lane of a number.
    pub(super) fn read(&self, code: &mut Code, value: Id) -> Vec<Int> {
        match self.stand_in(code.module.type_of(value)) {
            Some(shape) => {
                let bits = read_stand_in(code, value, shape);
                (0..shape.lanes).map(|lane| bits.field(code, (lane * shape.width).into(), shape.width)).collect()
            }
            None => code.components(value).into_iter().map(|lane| native_bits(code, lane)).collect(),
        }
    }

    /// All the bits of a number.
    pub(super) fn read_whole(&self, code: &mut Code, value: Id) -> Int {
        if let Some(shape) = self.stand_in(code.module.type_of(value)) {
            return read_stand_in(code, value, shape).field(code, 0, shape.bits());
        }
        let lanes = self.read(code, value);
        Int::concatenate(code, &lanes)
    }

    /// The number of type `ty` whose lanes have these bits.
    pub(super) fn write(&self, code: &mut Code, ty: Id, lanes: &[Int]) -> Id {
        if self.stand_in(ty).is_some() {
            let whole = Int::concatenate(code, lanes);
            return self.write_whole(code, ty, &whole);
        }
        let component = code.module.component_type(ty);
        let parts: Vec<Id> = lanes.iter().map(|lane| native_value(code, component, lane)).collect();
        code.assemble(ty, &parts)
    }

    /// The number of type `ty` that has these bits.
    pub(super) fn write_whole(&self, code: &mut Code, ty: Id, bits: &Int) -> Id {
        let Some(shape) = self.stand_in(ty) else {
            let Shape { width, lanes, .. } = self.shape(code.module, ty);
            let lanes: Vec<Int> = (0..lanes).map(|lane| bits.field(code, (lane * width).into(), width)).collect();
            return self.write(code, ty, &lanes);
        };
        match shape.stored_bits() {
            size @ ..=64 => code.resize(Op::UConvert, bits.low(), size),
            size => {
                let (limbs, start) = (bits.resize(code, size, Sign::Unsigned).limbs, code.module.null(ty));
                (0..)
                    .zip(limbs)
                    .fold(start, |whole, (index, limb)| code.emit(Op::CompositeInsert, ty, &[limb, whole, index]))
            }
        }
    }
}

/// Every bit of a stand-in, those that mean nothing too.
fn read_stand_in(code: &mut Code, value: Id, shape: Shape) -> Int {
    let (width, limb) = (shape.stored_bits(), code.module.int_type(limb_width(shape.stored_bits())));
    let limbs = match width {
        ..=64 if code.module.component_width(limb) > width => vec![code.emit(Op::UConvert, limb, &[value])],
        // The two types are merged when the pass ends.
        ..=64 => vec![code.emit(Op::CopyObject, limb, &[value])],
        _ => (0..width / 64).map(|index| code.emit(Op::CompositeExtract, limb, &[value, index])).collect(),
    };
    Int { width, limbs }
}

/// The bits of a scalar whose type stays. Those of a 4-bit float are reached through a pair, which fills a byte.
fn native_bits(code: &mut Code, scalar: Id) -> Int {
    let ty = code.module.type_of(scalar);
    let Type::Float { width, .. } = code.module.ty(ty) else { return Int::of(code, scalar) };
    let count = if width == 4 { 2 } else { 1 };
    let (vector, integer) = (code.module.vector_type(ty, count), code.module.int_type(width * count));
    let whole = code.assemble(vector, &vec![scalar; count as usize]);
    let bits = code.bitcast(whole, integer);
    Int::of(code, bits).resize(code, width, Sign::Unsigned)
}

/// The inverse of [`native_bits`].
fn native_value(code: &mut Code, ty: Id, bits: &Int) -> Id {
    let width = code.module.component_width(ty);
    if matches!(code.module.ty(ty), Type::Float { width: 4, .. }) {
        let (byte, pair) = (code.resize(Op::UConvert, bits.low(), 8), code.module.vector_type(ty, 2));
        let pair = code.bitcast(byte, pair);
        return code.emit(Op::CompositeExtract, ty, &[pair, 0]);
    }
    let sized = code.resize(Op::UConvert, bits.low(), width);
    code.bitcast(sized, ty)
}

/// Declares the constant `inst` anew, from the literal words of each lane.
fn declare_constant(module: &mut Module, inst: Inst<'_>, shape: Shape, lanes: &[&[u32]]) {
    let mut words = vec![0u32; shape.stored_bits().div_ceil(32) as usize];
    for (lane, literal) in (0..shape.lanes).zip(lanes) {
        let is_set = |bit: &u32| literal.get(*bit as usize / 32).is_some_and(|word| word >> (bit % 32) & 1 == 1);
        for bit in (0..shape.width).filter(is_set) {
            let position = lane * shape.width + bit;
            words[position as usize / 32] |= 1 << (position % 32);
        }
    }
    let mut operands = vec![inst.result_type(), inst.result()];
    if words.len() <= 2 {
        operands.extend(words);
        let op = if inst.op() == Op::SpecConstant { Op::SpecConstant } else { Op::Constant };
        return module.add_global(op, &operands);
    }
    let limb = module.int_type(64);
    operands.extend(words.chunks(2).map(|pair| module.intern(Op::Constant, limb, pair)));
    module.add_global(Op::ConstantComposite, &operands);
}
