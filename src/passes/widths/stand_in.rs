//! The types that stand in for integers of odd widths, and the way in and out of them.
//!
//! A stand-in has the size and alignment that LLVM gives the odd type, so aggregates and address arithmetic need no
//! change. It holds the value in its low bits, the lanes of a vector packed. Its other bits mean nothing.

use super::integer::{Int, Sign, limb_width};
use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::{Builder, Capability, Id, Inst, Module, Op, Section, Type, TypeId, view};
use foldhash::HashMap;

/// What an integer type, or a vector of one, was before the pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Extent {
    pub(super) width: u32,
    pub(super) lanes: u32,
    pub(super) is_vector: bool,
}

impl Extent {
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
pub(super) struct StandIns {
    /// By id. It may be shorter than the bound.
    extents: Vec<Option<Extent>>,
}

impl StandIns {
    /// Declares stand-ins for the integer types whose width is `removed`, and rewrites their constants.
    pub(super) fn declare(module: &mut Module, removed: impl Fn(u32) -> bool) -> Result<Self> {
        let mut stand_ins = Self::default();
        // The bits of each odd constant.
        let mut constants: HashMap<Id, &[u32]> = HashMap::default();
        let globals = module.take(Section::Globals);
        for inst in globals.iter() {
            stand_ins.redeclare(module, inst, &removed, &mut constants).map_err(|error| error.about(inst.result()))?;
        }
        Ok(stand_ins)
    }

    fn redeclare<'a>(
        &mut self,
        module: &mut Module,
        inst: Inst<'a>,
        removed: impl Fn(u32) -> bool,
        constants: &mut HashMap<Id, &'a [u32]>,
    ) -> Result<()> {
        if let Some(int) = view::TypeInt::matching(inst).filter(|int| removed(int.width)) {
            return self.declare_type(module, int.result, Extent { width: int.width, lanes: 1, is_vector: false });
        }
        if inst.op() == Op::TypeVector
            && let vector = view::TypeVector::of(inst)
            && let Some(component) = self.get(vector.component)
        {
            let extent = Extent { width: component.bits(), lanes: vector.count, is_vector: true };
            return self.declare_type(module, vector.result, extent);
        }
        match (inst.op(), inst.result_type().and_then(|ty| self.get(ty))) {
            (Op::Constant, Some(extent)) => {
                let view::Constant { result, words, .. } = view::Constant::of(inst);
                constants.insert(result, words);
                declare_constant(module, inst, extent, &[words]);
            }
            // A runtime sets it as a whole, so it must stay one scalar.
            (Op::SpecConstant, Some(extent)) if extent.width <= 64 => {
                declare_constant(module, inst, extent, &[view::Constant::of(inst).words]);
            }
            (Op::ConstantComposite, Some(extent)) => {
                let lanes = view::Composite::of(inst).constituents.iter();
                let lanes: Vec<&[u32]> = lanes.map(|lane| constants.get(lane).copied().unwrap_or_default()).collect();
                declare_constant(module, inst, extent, &lanes);
            }
            (Op::Undef | Op::PoisonKHR | Op::ConstantNull, Some(_)) => module.add_global(inst.op(), inst.operands()),
            _ => self.keep(module, inst)?,
        }
        Ok(())
    }

    fn declare_type(&mut self, module: &mut Module, id: TypeId, extent: Extent) -> Result<()> {
        if extent.bits() == 0 {
            return Err(Error::malformed("an integer type has no bits"));
        }
        if extent.bits() > limits::INTEGER_BITS as u32 {
            return Err(Error::limit("the size in bits of an integer or vector of an odd width", limits::INTEGER_BITS));
        }
        // The id is not a new one, so nothing else would look at what the type needs.
        let needs: &[Capability] = match extent.stored_bits() {
            8 => &[Capability::Int8],
            16 => &[Capability::Int16],
            32 => &[],
            512.. if extent.is_vector => &[Capability::Int64, Capability::Vector16],
            _ => &[Capability::Int64],
        };
        needs.iter().for_each(|&need| module.request(need, "an integer of an odd width", id.id()));
        match extent.stored_bits() {
            bits @ ..=64 => module.add_global(Op::TypeInt, (id, bits, 0)),
            bits if extent.is_vector => {
                let limb = module.int_type(64);
                module.add_global(Op::TypeVector, (id, limb, bits / 64));
            }
            bits => {
                let limb = module.int_type(64);
                let length = module.constant_u32(bits / 64);
                module.add_global(Op::TypeArray, (id, limb, length));
            }
        }
        self.extents.resize(self.extents.len().max(id.id().index() + 1), None);
        self.extents[id.id().index()] = Some(extent);
        Ok(())
    }

    /// Copies a global that needs no change, or refuses one that would need a change which cannot be made.
    fn keep(&self, module: &mut Module, inst: Inst<'_>) -> Result<()> {
        let op = inst.op();
        let mut odd = None;
        module.each_use(inst, |id| odd = odd.or(self.get(id.as_type())).or(self.get(module.type_of(id))));
        let result = inst.result_type().and_then(|ty| self.get(ty));
        let is_sound = odd.is_none_or(|extent| match op {
            Op::TypeArray if extent.width <= 64 => true,
            Op::TypeArray => self.get(module.type_of(view::TypeArray::of(inst).length)).is_none(),
            Op::ConstantComposite | Op::SpecConstantComposite => result.is_none(),
            Op::TypeStruct | Op::TypeRuntimeArray | Op::TypePointer | Op::TypeFunction => true,
            // An address is right as it stands if no odd value is an index. Its base type may be odd.
            Op::SpecConstantOp => {
                let operands = view::SpecConstantOp::of(inst).opcode.parameters;
                operands.iter().all(|&word| self.get(module.type_of(Id::from_word(word))).is_none()) && result.is_none()
            }
            _ => op.is_variable() || op == Op::ExtInst,
        });
        match odd {
            Some(extent) if !is_sound => return Err(super::refusal(&format!("{op:?}"), extent.width)),
            None => module.put_back(inst),
            _ => module.add_global(op, inst.operands()),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn get(&self, ty: TypeId) -> Option<Extent> {
        *self.extents.get(ty.id().index())?
    }

    /// The extent of any type, with a width of 0 for what is no number.
    pub(super) fn extent(&self, module: &Module, ty: TypeId) -> Extent {
        self.get(ty).unwrap_or_else(|| Extent {
            width: module.component_width(ty),
            lanes: module.lanes(ty),
            is_vector: matches!(module.ty(ty), Type::Vector { .. }),
        })
    }

    /// The bits of each lane of a number.
    pub(super) fn read(&self, builder: &mut Builder, value: Id) -> Vec<Int> {
        match self.get(builder.module.type_of(value)) {
            Some(extent) => {
                let bits = read_stand_in(builder, value, extent);
                (0..extent.lanes).map(|lane| bits.field(builder, (lane * extent.width).into(), extent.width)).collect()
            }
            None => builder.components(value).into_iter().map(|lane| native_bits(builder, lane)).collect(),
        }
    }

    /// All the bits of a number.
    pub(super) fn read_whole(&self, builder: &mut Builder, value: Id) -> Int {
        if let Some(extent) = self.get(builder.module.type_of(value)) {
            return read_stand_in(builder, value, extent).field(builder, 0, extent.bits());
        }
        let lanes = self.read(builder, value);
        Int::concatenate(builder, &lanes)
    }

    /// The number of type `ty` whose lanes have these bits.
    pub(super) fn write(&self, builder: &mut Builder, ty: TypeId, lanes: &[Int]) -> Id {
        if self.get(ty).is_some() {
            let whole = Int::concatenate(builder, lanes);
            return self.write_whole(builder, ty, &whole);
        }
        let component = builder.module.component_type(ty);
        let parts: Vec<Id> = lanes.iter().map(|lane| native_value(builder, component, lane)).collect();
        builder.assemble(ty, &parts)
    }

    /// The number of type `ty` that has these bits.
    pub(super) fn write_whole(&self, builder: &mut Builder, ty: TypeId, bits: &Int) -> Id {
        let Some(extent) = self.get(ty) else {
            let Extent { width, lanes, .. } = self.extent(builder.module, ty);
            let lanes: Vec<Int> = (0..lanes).map(|lane| bits.field(builder, (lane * width).into(), width)).collect();
            return self.write(builder, ty, &lanes);
        };
        match extent.stored_bits() {
            size @ ..=64 => builder.resize(Op::UConvert, bits.low(), size),
            size => {
                let limbs = bits.resize(builder, size, Sign::Unsigned).limbs;
                let start = builder.module.null(ty);
                (0..)
                    .zip(limbs)
                    .fold(start, |whole, (index, limb)| builder.emit(Op::CompositeInsert, ty, (limb, whole, index)))
            }
        }
    }
}

/// Every bit of a stand-in, those that mean nothing too.
fn read_stand_in(builder: &mut Builder, value: Id, extent: Extent) -> Int {
    let width = extent.stored_bits();
    let limb = builder.module.int_type(limb_width(extent.stored_bits()));
    let limbs = match width {
        ..=64 if builder.module.component_width(limb) > width => vec![builder.emit(Op::UConvert, limb, value)],
        // The two types are merged when the pass ends.
        ..=64 => vec![builder.emit(Op::CopyObject, limb, value)],
        _ => (0..width / 64).map(|index| builder.emit(Op::CompositeExtract, limb, (value, index))).collect(),
    };
    Int { width, limbs }
}

/// The bits of a scalar whose type stays. Those of a 4-bit float are reached through a pair, which fills a byte.
fn native_bits(builder: &mut Builder, scalar: Id) -> Int {
    let ty = builder.module.type_of(scalar);
    let Type::Float { width, .. } = builder.module.ty(ty) else { return Int::of(builder, scalar) };
    let count = if width == 4 { 2 } else { 1 };
    let vector = builder.module.vector_type(ty, count);
    let integer = builder.module.int_type(width * count);
    let whole = builder.assemble(vector, &vec![scalar; count as usize]);
    let bits = builder.bitcast(whole, integer);
    Int::of(builder, bits).resize(builder, width, Sign::Unsigned)
}

/// The inverse of [`native_bits`].
fn native_value(builder: &mut Builder, ty: TypeId, bits: &Int) -> Id {
    let width = builder.module.component_width(ty);
    if matches!(builder.module.ty(ty), Type::Float { width: 4, .. }) {
        let byte = builder.resize(Op::UConvert, bits.low(), 8);
        let pair = builder.module.vector_type(ty, 2);
        let pair = builder.bitcast(byte, pair);
        return builder.emit(Op::CompositeExtract, ty, (pair, 0));
    }
    let sized = builder.resize(Op::UConvert, bits.low(), width);
    builder.bitcast(sized, ty)
}

/// Declares the constant `inst` anew, from the literal words of each lane.
fn declare_constant(module: &mut Module, inst: Inst<'_>, extent: Extent, lanes: &[&[u32]]) {
    let mut words = vec![0u32; extent.stored_bits().div_ceil(32) as usize];
    for (lane, literal) in (0..extent.lanes).zip(lanes) {
        let is_set = |bit: &u32| literal.get(*bit as usize / 32).is_some_and(|word| word >> (bit % 32) & 1 == 1);
        for bit in (0..extent.width).filter(is_set) {
            let position = lane * extent.width + bit;
            words[position as usize / 32] |= 1 << (position % 32);
        }
    }
    let view::Nullary { result_type, result } = view::Nullary::of(inst);
    if words.len() <= 2 {
        let op = if inst.op() == Op::SpecConstant { Op::SpecConstant } else { Op::Constant };
        return module.add_global(op, (result_type, result, &words));
    }
    let limb = module.int_type(64);
    let limbs: Vec<Id> = words.chunks(2).map(|pair| module.intern(Op::Constant, limb, pair)).collect();
    module.add_global(Op::ConstantComposite, (result_type, result, &limbs));
}
