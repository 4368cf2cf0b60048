//! What the elements of a multiply stand for, and their conversions to and from the type that it computes in.

use super::routine::Routine;
use crate::builtins::Format;
use crate::error::{Error, Result};
use crate::passes::emulate::convert_bits;
use crate::spirv::{Id, Module, Op, Type, TypeId};

/// The bits of a `float` that TF32 lacks.
const TF32_DROPPED: u32 = 13;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Element {
    /// A float that has a type of its own.
    Typed {
        bits: u32,
        is_bfloat: bool,
    },
    /// The bits of a float of at most 16 bits. `Format::FP16` is `half`.
    Coded(Format),
    Tf32,
    Integer {
        bits: u32,
        is_signed: bool,
    },
}

impl Element {
    /// The components of `ty`, where no flag reads them otherwise.
    pub(super) fn of(module: &Module, ty: TypeId, is_signed: bool) -> Result<Self> {
        match module.ty(module.component_type(ty)) {
            Type::Int { width: bits @ (4 | 8 | 16 | 32 | 64), .. } => Ok(Self::Integer { bits, is_signed }),
            float @ Type::Float { width: bits @ (4 | 8 | 16 | 32 | 64), .. } => {
                Ok(Self::Typed { bits, is_bfloat: Format::BF16.matches(float) })
            }
            _ => Err(Error::unsupported(format!("a matrix of {} cannot be emulated", module.show_type(ty)))
                .with_help("use integers or floats of 4, 8, 16, 32 or 64 bits")),
        }
    }

    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Typed { bits, .. } | Self::Integer { bits, .. } => bits,
            Self::Coded(format) => format.info().bits.unwrap_or(16),
            Self::Tf32 => 32,
        }
    }

    pub(super) fn format(self) -> Option<Format> {
        if let Self::Coded(format) = self { Some(format) } else { None }
    }

    pub(super) fn is_signed(self) -> bool {
        !matches!(self, Self::Integer { is_signed: false, .. })
    }

    /// Whether every value is also a bfloat or, if it is an integer, a signed one of 16 bits.
    pub(super) fn is_short(self) -> bool {
        self.bits() <= 8 || matches!(self, Self::Typed { is_bfloat: true, .. } | Self::Coded(Format::BF16))
    }

    /// The elements in the scalar or vector `value`, the lowest bits first. Any but a typed float is given as the low
    /// bits of an integer of at least 32.
    pub(super) fn unpack(self, routine: &mut Routine<'_>, value: Id) -> Vec<Id> {
        let components = routine.components(value);
        if let Self::Typed { .. } = self {
            return components;
        }
        let width = routine.module.component_width(routine.module.type_of(value));
        let mut fields = Vec::new();
        for component in components {
            let ty = routine.module.int_type(width);
            let word = routine.bitcast(component, ty);
            let word = routine.resize(Op::UConvert, word, width.max(32));
            if width == self.bits() {
                fields.push(word);
                continue;
            }
            for start in (0..width).step_by(self.bits() as usize) {
                let field = routine.with(Op::ShiftRightLogical, word, start);
                let field = routine.with(Op::BitwiseAnd, field, u64::MAX >> (64 - self.bits()));
                fields.push(routine.resize(Op::UConvert, field, 32));
            }
        }
        fields
    }

    /// The elements in `value`, each converted to the type `to`.
    pub(super) fn read(self, routine: &mut Routine<'_>, value: Id, to: TypeId) -> Vec<Id> {
        self.unpack(routine, value).into_iter().map(|field| self.widen(routine, field, to)).collect()
    }

    fn widen(self, routine: &mut Routine<'_>, field: Id, to: TypeId) -> Id {
        let single = match self {
            Self::Typed { .. } => return convert_float(routine, field, to),
            Self::Integer { bits, is_signed } => {
                let spare = if is_signed { 32_u32.saturating_sub(bits) } else { 0 };
                let high = routine.with(Op::ShiftLeftLogical, field, spare);
                let value = routine.with(Op::ShiftRightArithmetic, high, spare);
                return match routine.module.ty(to) {
                    Type::Int { width, .. } => {
                        routine.resize(if is_signed { Op::SConvert } else { Op::UConvert }, value, width)
                    }
                    _ => routine.emit(if is_signed { Op::ConvertSToF } else { Op::ConvertUToF }, to, value),
                };
            }
            Self::Coded(format) => convert_bits(routine, (format, 16), (Format::FP16, 32), field),
            Self::Tf32 => cut_to_tf32(routine, field, field),
        };
        let float = routine.module.float_type(32, None);
        let value = routine.bitcast(single, float);
        convert_float(routine, value, to)
    }

    /// The result `sum` as one element, of the type `to`.
    pub(super) fn write(self, routine: &mut Routine<'_>, sum: Id, to: TypeId) -> Id {
        let bits = match self {
            Self::Typed { .. } | Self::Tf32 => return convert_float(routine, sum, to),
            Self::Integer { .. } => sum,
            Self::Coded(format) => {
                let width = routine.module.component_width(routine.module.type_of(sum));
                let ty = routine.module.int_type(width);
                let bits = routine.bitcast(sum, ty);
                convert_bits(routine, (Format::FP16, width), (format, 16), bits)
            }
        };
        let bits = routine.resize(Op::UConvert, bits, self.bits());
        routine.bitcast(bits, to)
    }
}

/// The type in which a multiply of these elements computes. They are those of A, B, C and the result.
pub(super) fn working_type(module: &mut Module, elements: [Element; 4]) -> Result<TypeId> {
    let is_integer = |element: &Element| matches!(element, Element::Integer { .. });
    let [.., result] = elements;
    if !is_integer(&result) {
        let widest = elements.into_iter().map(Element::bits).fold(32, u32::max);
        return Ok(module.float_type(widest, None));
    }
    if !elements.iter().all(is_integer) {
        return Err(Error::unsupported("a multiply of floats with an integer result cannot be emulated")
            .with_help("give the result a float type, or the operand that marks it as bfloat"));
    }
    Ok(module.int_type(result.bits().max(32)))
}

fn convert_float(routine: &mut Routine<'_>, value: Id, to: TypeId) -> Id {
    if routine.module.type_of(value) == to { value } else { routine.emit(Op::FConvert, to, value) }
}

/// Clears the low bits of `bits`. If `original` is a NaN, which might have no other bits, it gives a quiet one.
fn cut_to_tf32(routine: &mut Routine<'_>, bits: Id, original: Id) -> Id {
    let magnitude = routine.with(Op::BitwiseAnd, original, u32::MAX >> 1);
    let is_nan = routine.compare_with(Op::UGreaterThan, magnitude, f32::INFINITY.to_bits());
    let quiet = routine.with(Op::BitwiseOr, original, f32::NAN.to_bits());
    let chosen = routine.select(is_nan, quiet, bits);
    routine.with(Op::BitwiseAnd, chosen, u32::MAX << TF32_DROPPED)
}

/// `OpRoundFToTF32INTEL` of a `float` or a vector of them: to the nearest, and at a tie to even.
pub(super) fn round_to_tf32(routine: &mut Routine<'_>, value: Id) -> Id {
    let ty = routine.unsigned_like(value, 32);
    let bits = routine.bitcast(value, ty);
    let kept = routine.with(Op::ShiftRightLogical, bits, TF32_DROPPED);
    let is_odd = routine.with(Op::BitwiseAnd, kept, 1_u32);
    let bias = routine.with(Op::IAdd, is_odd, (1_u32 << (TF32_DROPPED - 1)) - 1);
    let raised = routine.binary(Op::IAdd, bits, bias);
    let rounded = cut_to_tf32(routine, raised, bits);
    let float = routine.module.type_of(value);
    routine.bitcast(rounded, float)
}
