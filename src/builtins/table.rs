//! The formats and the builtins. The build script makes the tables from `builtins/`.

#![allow(clippy::upper_case_acronyms)]

use crate::spirv::{Capability, Decoration, FPEncoding, Op, Type};
pub(crate) use crate::spirv::{Class, Family};

/// What a conversion makes of a value that is too large for a format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overflow {
    NaN,
    Infinity,
    Saturates,
    Undefined,
}

/// A row of `builtins/formats.txt`. `builtins/README.md` explains the columns.
#[derive(Debug)]
pub(crate) struct FormatInfo {
    format: Format,
    pub(crate) name: &'static str,
    pub(crate) class: Class,
    /// `None` where a builtin is overloaded on the width.
    pub(crate) bits: Option<u32>,
    pub(crate) exponent: u32,
    pub(crate) mantissa: u32,
    pub(crate) encoding: Option<FPEncoding>,
    pub(crate) overflow: Overflow,
    pub(crate) family: Option<Family>,
    pub(crate) matrices: bool,
    pub(crate) same_as: Option<Format>,
}

/// Who gave a builtin its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Khronos,
    Own,
}

/// A `__builtin_spirv_` function: a conversion between two number formats.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Builtin {
    name: &'static str,
    pub(crate) from: Format,
    pub(crate) to: Format,
    pub(crate) op: Op,
    pub(crate) clamp: bool,
    origin: Origin,
    spellings: &'static [&'static str],
}

include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

/// Every builtin.
///
/// ```
/// let builtins = spirv_translate::builtins();
/// let widen = builtins.iter().find(|builtin| builtin.name() == "__builtin_spirv_ConvertE4M3ToFP16EXT");
/// assert_eq!(widen.unwrap().extensions(), ["SPV_EXT_float8"]);
/// ```
pub fn builtins() -> &'static [Builtin] {
    BUILTINS
}

impl Format {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().map(|info| info.format)
    }

    pub(crate) fn info(self) -> &'static FormatInfo {
        &FORMATS[self as usize]
    }

    /// The width of a format that builtins carry in integers, as bits.
    pub(crate) fn narrow_bits(self) -> Option<u32> {
        self.info().bits.filter(|&bits| bits <= 8 && self.info().family.is_some())
    }

    /// Its name for users, which is the same for all its encodings.
    pub(crate) fn name(self) -> &'static str {
        self.info().same_as.unwrap_or(self).info().name
    }

    /// The narrow format that a scalar type is.
    pub(crate) fn of_narrow(ty: Type<'_>) -> Option<Self> {
        Self::all().find(|format| format.matches(ty) && format.narrow_bits().is_some())
    }

    /// Whether the scalar `ty` is a real SPIR-V type of this format.
    pub(crate) fn matches(self, ty: Type<'_>) -> bool {
        let info = self.info();
        match ty {
            Type::Float { width, encoding } if info.class == Class::Float && encoding == info.encoding => {
                info.bits.map_or(matches!(width, 16 | 32 | 64), |bits| bits == width)
            }
            Type::Int { width, .. } if info.class != Class::Float => {
                info.bits.map_or(matches!(width, 4 | 8 | 16 | 32 | 64), |bits| bits == width)
            }
            _ => false,
        }
    }

    /// The capability that its type needs. The grammar has it for each encoding, and the one narrow format without an
    /// encoding is Int4.
    fn capability(self) -> Option<Capability> {
        match self.info().encoding {
            Some(encoding) => encoding.info()?.requires.capabilities().first().copied(),
            None => self.narrow_bits().map(|_| Capability::Int4TypeINTEL),
        }
    }
}

/// What a conversion instruction does, apart from its formats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Action {
    pub(crate) from: Class,
    pub(crate) to: Class,
    pub(crate) clamp: bool,
    pub(crate) stochastic: bool,
}

impl Action {
    #[inline]
    pub(crate) fn of(op: Op) -> Option<Self> {
        use Class::{Float, Signed, Unsigned};
        let (from, to, clamp, stochastic) = match op {
            Op::FConvert => (Float, Float, false, false),
            Op::SConvert => (Signed, Signed, false, false),
            Op::ConvertSToF => (Signed, Float, false, false),
            Op::ConvertUToF => (Unsigned, Float, false, false),
            Op::ConvertFToS => (Float, Signed, false, false),
            Op::ConvertFToU => (Float, Unsigned, false, false),
            Op::ClampConvertFToFINTEL => (Float, Float, true, false),
            Op::ClampConvertFToSINTEL => (Float, Signed, true, false),
            Op::StochasticRoundFToFINTEL => (Float, Float, false, true),
            Op::ClampStochasticRoundFToFINTEL => (Float, Float, true, true),
            Op::ClampStochasticRoundFToSINTEL => (Float, Signed, true, true),
            _ => return None,
        };
        Some(Self { from, to, clamp, stochastic })
    }

    /// Whether `op` is an instruction of SPV_INTEL_fp_conversions.
    #[inline]
    pub(crate) fn is_of_fp_conversions(op: Op) -> bool {
        Self::of(op).is_some_and(|action| action.clamp || action.stochastic)
    }
}

impl Builtin {
    /// The function's name, with its prefix and without mangling.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Other names that are accepted for it.
    pub fn spellings(&self) -> &'static [&'static str] {
        self.spellings
    }

    /// The name of the format that it converts from, such as `E4M3`.
    pub fn source(&self) -> &'static str {
        self.from.name()
    }

    /// The name of the format that it converts to.
    pub fn result(&self) -> &'static str {
        self.to.name()
    }

    /// The SPIR-V instruction that a call becomes, such as `OpFConvert`.
    pub fn instruction(&self) -> String {
        format!("{:?}", self.op)
    }

    /// Whether it is a clamping variant, which turns overflow into the largest finite value.
    pub fn clamps(&self) -> bool {
        self.clamp
    }

    /// Whether it rounds stochastically, and so takes a seed and optionally a pointer for the next one.
    pub fn is_stochastic(&self) -> bool {
        Action::of(self.op).is_some_and(|action| action.stochastic)
    }

    /// Whether the Khronos translator knows the name.
    pub fn is_khronos(&self) -> bool {
        self.origin == Origin::Khronos
    }

    /// The extensions that its instruction and formats need, sorted.
    pub fn extensions(&self) -> Vec<&'static str> {
        let first = |capability: Capability| capability.info()?.requires.extensions().first().copied();
        let mut extensions: Vec<_> = self.capabilities().filter_map(first).collect();
        extensions.sort_unstable();
        extensions.dedup();
        extensions
    }

    /// Its main name, and then its other spellings.
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.spellings.iter().copied())
    }

    /// Whether it converts cooperative matrices too.
    pub(super) fn takes_matrices(&self) -> bool {
        self.from.info().matrices && self.to.info().matrices
    }

    pub(crate) fn capabilities(&self) -> impl Iterator<Item = Capability> {
        [self.from.capability(), self.to.capability(), self.instruction_capability()].into_iter().flatten()
    }

    fn instruction_capability(&self) -> Option<Capability> {
        self.op.info()?.requires.capabilities().first().copied()
    }

    /// What a device must have to run it.
    pub(crate) fn families(&self) -> impl Iterator<Item = Family> {
        let instruction = self.instruction_capability().map(|_| Family::FpConversions);
        [self.from.info().family, self.to.info().family, instruction].into_iter().flatten()
    }

    /// Whether its instruction can carry `FPRoundingMode`, and so its name a suffix.
    pub(crate) fn takes_rounding_mode(&self) -> bool {
        self.instruction_capability().is_none() && self.op != Op::SConvert
    }

    /// The decoration that it needs if it clamps and its instruction does not.
    pub(super) fn clamping_decoration(&self) -> Option<Decoration> {
        let by_decoration = self.clamp && !Action::of(self.op)?.clamp;
        by_decoration.then_some(match self.to.info().class {
            Class::Float => Decoration::SaturatedToLargestFloat8NormalConversionEXT,
            Class::Signed | Class::Unsigned => Decoration::SaturatedConversion,
        })
    }

    /// The builtin that does `action` from one real scalar type to another. The first row that fits wins.
    pub(super) fn find(action: Action, from: Type<'_>, to: Type<'_>) -> Option<&'static Self> {
        let search = |is: &dyn Fn(Format, Type<'_>) -> bool| {
            BUILTINS.iter().find(|builtin| {
                let source = builtin.from.info();
                let result = builtin.to.info();
                let clamps_alike = builtin.clamp == action.clamp || result.overflow == Overflow::Saturates;
                (source.class, result.class, builtin.is_stochastic()) == (action.from, action.to, action.stochastic)
                    && clamps_alike
                    && is(builtin.from, from)
                    && is(builtin.to, to)
            })
        };
        // An encoding that has no row of its own for this conversion borrows that of the format with the same bits.
        let stands_for = |format: Format, ty: Type<'_>| {
            format.matches(ty) || Format::all().any(|other| other.info().same_as == Some(format) && other.matches(ty))
        };
        search(&Format::matches).or_else(|| search(&stands_for))
    }
}
