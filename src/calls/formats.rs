//! Formats of data, and how the names and the arguments of functions spell them.

use super::{Pair, both};
use crate::llvm::TypeId;
use crate::spirv::{SamplerAddressingMode, SamplerFilterMode};

/// A type of number of OpenCL C.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Number {
    /// An unsigned integer has a `u` before it.
    pub(crate) name: &'static str,
    pub(crate) ty: TypeId,
    pub(crate) is_float: bool,
    /// The low half of the operand of `VecTypeHint`. The high half is the number of lanes.
    pub(crate) hint: u32,
}

pub(crate) const NUMBERS: &[Number] = &[
    Number { name: "char", ty: TypeId::I8, is_float: false, hint: 0 },
    Number { name: "short", ty: TypeId::I16, is_float: false, hint: 1 },
    Number { name: "int", ty: TypeId::I32, is_float: false, hint: 2 },
    Number { name: "long", ty: TypeId::I64, is_float: false, hint: 3 },
    Number { name: "half", ty: TypeId::HALF, is_float: true, hint: 4 },
    Number { name: "float", ty: TypeId::FLOAT, is_float: true, hint: 5 },
    Number { name: "double", ty: TypeId::DOUBLE, is_float: true, hint: 6 },
];

impl Number {
    pub(crate) fn of(ty: TypeId) -> Option<&'static Self> {
        NUMBERS.iter().find(|row| row.ty == ty)
    }
}

/// How the names of Intel's block functions spell an element of so many bits.
pub(crate) const BLOCK_ELEMENTS: &[Pair<&str, u32>] = &[both("uc", 8), both("us", 16), both("ui", 32), both("ul", 64)];

pub(crate) const READ_IMAGE: &str = "read_image";
pub(crate) const WRITE_IMAGE: &str = "write_image";

/// The components of a texel, as the end of the name of [`READ_IMAGE`] or [`WRITE_IMAGE`] gives them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Texel {
    pub(crate) suffix: &'static str,
    pub(crate) component: TypeId,
    pub(crate) is_unsigned: bool,
}

pub(crate) const TEXELS: &[Texel] = &[
    Texel { suffix: "f", component: TypeId::FLOAT, is_unsigned: false },
    Texel { suffix: "h", component: TypeId::HALF, is_unsigned: false },
    Texel { suffix: "i", component: TypeId::I32, is_unsigned: false },
    Texel { suffix: "ui", component: TypeId::I32, is_unsigned: true },
];

/// The operands of `OpConstantSampler`, which OpenCL C packs into the bits of an initialiser.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sampler {
    pub(crate) addressing: SamplerAddressingMode,
    /// 0 or 1.
    pub(crate) normalized: u32,
    pub(crate) filter: SamplerFilterMode,
}

impl Sampler {
    /// `CLK_NORMALIZED_COORDS_TRUE`.
    const NORMALIZED: u32 = 0x01;
    /// The field of `CLK_ADDRESS_*`.
    const ADDRESSING: u32 = 0x0e;
    /// `CLK_FILTER_NEAREST`.
    const NEAREST: u32 = 0x10;
    /// `CLK_FILTER_LINEAR`.
    const LINEAR: u32 = 0x20;

    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        let addressing = SamplerAddressingMode((bits & Self::ADDRESSING) >> Self::ADDRESSING.trailing_zeros());
        addressing.info()?;
        let filter = if bits & Self::LINEAR != 0 { SamplerFilterMode::Linear } else { SamplerFilterMode::Nearest };
        Some(Self { addressing, normalized: bits & Self::NORMALIZED, filter })
    }

    pub(crate) fn bits(self) -> u32 {
        let addressing = self.addressing.0 << Self::ADDRESSING.trailing_zeros();
        let filter = self.filter.0.wrapping_add(1) << Self::NEAREST.trailing_zeros();
        addressing | self.normalized | filter
    }
}

/// What a format does with a value that is too large for it, when it is not told to saturate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overflow {
    /// It has a builtin that clamps.
    Clampable,
    Saturates,
    /// It has no way to saturate.
    Nan,
}

/// A format of `llvm.convert.to.arbitrary.fp`. It goes to SPIR-V only: its conversions come back as builtins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Narrow {
    pub(crate) llvm: &'static str,
    /// Its name among the builtins.
    pub(crate) builtin: &'static str,
    pub(crate) bits: u32,
    pub(crate) overflow: Overflow,
}

pub(crate) const NARROW: &[Narrow] = &[
    Narrow { llvm: "Float8E4M3FN", builtin: "E4M3", bits: 8, overflow: Overflow::Clampable },
    Narrow { llvm: "Float8E5M2", builtin: "E5M2", bits: 8, overflow: Overflow::Clampable },
    Narrow { llvm: "Float8E8M0FNU", builtin: "E8M0", bits: 8, overflow: Overflow::Nan },
    Narrow { llvm: "Float6E2M3FN", builtin: "E2M3", bits: 6, overflow: Overflow::Saturates },
    Narrow { llvm: "Float6E3M2FN", builtin: "E3M2", bits: 6, overflow: Overflow::Saturates },
    Narrow { llvm: "Float4E2M1FN", builtin: "E2M1", bits: 4, overflow: Overflow::Saturates },
];
