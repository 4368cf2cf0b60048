//! What the grammar says of each instruction and enumerant. The build script makes the tables.

pub(super) mod enums;
mod span;

use super::version::Version;
use enums::{Capability, Op, OpenCl};
use span::Span;
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantifier {
    One,
    Optional,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Operand {
    pub(crate) kind: Kind,
    pub(crate) quantifier: Quantifier,
}

/// What a module must declare to use an instruction or enumerant.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Requires {
    capabilities: Span,
    extensions: Span,
    pub(crate) version: Option<Version>,
}

impl Requires {
    /// Any one of these. For a capability, they are the ones that it declares implicitly.
    #[inline]
    pub(crate) fn capabilities(&self) -> &'static [Capability] {
        &CAPABILITIES[self.capabilities.range()]
    }

    /// Any one of these, unless the module has at least `version`.
    #[inline]
    pub(crate) fn extensions(&self) -> &'static [&'static str] {
        &STRINGS[self.extensions.range()]
    }
}

#[derive(Debug)]
pub(crate) struct InstructionInfo {
    name: Span,
    pub(crate) opcode: u32,
    operands: Span,
    pub(crate) requires: Requires,
}

impl InstructionInfo {
    /// Without the `Op` prefix.
    #[inline]
    pub(crate) fn name(&self) -> &'static str {
        &NAMES[self.name.range()]
    }

    /// For a core instruction, the result type and the result are among them.
    #[inline]
    pub(crate) fn operands(&self) -> &'static [Operand] {
        &OPERANDS[self.operands.range()]
    }
}

#[derive(Debug)]
pub(crate) struct Enumerant {
    name: Span,
    aliases: Span,
    pub(crate) value: u32,
    parameters: Span,
    /// Whether one id may carry this decoration several times.
    pub(crate) repeatable: bool,
    pub(crate) requires: Requires,
}

impl Enumerant {
    #[inline]
    pub(crate) fn name(&self) -> &'static str {
        &NAMES[self.name.range()]
    }

    fn is_named(&self, name: &str) -> bool {
        self.name() == name || STRINGS[self.aliases.range()].contains(&name)
    }

    /// The operands that follow it.
    #[inline]
    pub(crate) fn parameters(&self) -> &'static [Operand] {
        &OPERANDS[self.parameters.range()]
    }

    /// Whether a decoration or execution mode needs the `Id` form of its instruction.
    pub(crate) fn takes_ids(&self) -> bool {
        self.parameters().iter().any(|parameter| parameter.kind.is_id())
    }
}

struct KindInfo {
    mask: bool,
    enumerants: Numbered<Enumerant>,
}

/// Rows that are sorted by a number.
struct Numbered<T: 'static> {
    rows: &'static [T],
    /// By the low byte of a number, the first row that has it. Nearly every lookup ends there.
    guesses: &'static [u8],
}

impl<T> Numbered<T> {
    #[inline]
    fn find(&self, number: u32, number_of: impl Fn(&T) -> u32) -> Option<&'static T> {
        let guess = self.guesses.get(usize::from(number as u8)).and_then(|&row| self.rows.get(usize::from(row)));
        let search = || self.rows.binary_search_by_key(&number, &number_of).ok().map(|row| &self.rows[row]);
        guess.filter(|&row| number_of(row) == number).or_else(search)
    }
}

/// The facts about an opcode that every scan of a module needs, in a table indexed by opcode.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    row: u16,
    pub(crate) typed: bool,
    pub(crate) result: bool,
    /// Whether it has a scope or memory semantics.
    pub(super) is_synchronizing: bool,
    pub(super) ids: Ids,
    /// Bounds on the number of words after the opcode.
    pub(super) fewest: u8,
    pub(super) most: u16,
}

/// Which operands of an opcode are ids, its result type and result included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ids {
    All,
    /// So many, and the rest are numbers.
    First(u8),
    ByGrammar,
}

impl Form {
    const UNKNOWN: Self = Self {
        row: u16::MAX,
        typed: false,
        result: false,
        is_synchronizing: false,
        ids: Ids::ByGrammar,
        fewest: 0,
        most: u16::MAX,
    };

    /// Whether an instruction that has only ids can have so many operands.
    #[inline]
    pub(super) fn admits(self, operands: usize) -> bool {
        (usize::from(self.fewest)..=usize::from(self.most)).contains(&operands)
    }

    /// The index of the first operand after the result type and the result.
    #[inline]
    pub(crate) fn first_argument(self) -> usize {
        usize::from(self.typed) + usize::from(self.result)
    }
}

include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

impl Op {
    #[inline]
    pub(crate) fn form(self) -> &'static Form {
        FORMS.get(usize::from(self.0)).unwrap_or(&Form::UNKNOWN)
    }

    #[inline]
    pub(crate) fn info(self) -> Option<&'static InstructionInfo> {
        INSTRUCTIONS.get(usize::from(self.form().row))
    }

    /// The instruction of this name or earlier name, given without the `Op` prefix.
    pub(crate) fn named(name: &str) -> Option<Self> {
        OPCODES_BY_NAME
            .binary_search_by_key(&name, |(name, _)| &NAMES[name.range()])
            .ok()
            .map(|row| OPCODES_BY_NAME[row].1)
    }

    /// Whether an extension brought the instruction. The registry keeps the opcodes below 4096 for the core.
    pub(crate) fn is_from_extension(self) -> bool {
        self.0 >= 4096
    }
}

fn by_opcode(table: &Numbered<InstructionInfo>, opcode: u32) -> Option<&'static InstructionInfo> {
    table.find(opcode, |info| info.opcode)
}

impl OpenCl {
    /// The name of the set, for `OpExtInstImport`.
    pub(crate) const SET: &str = "OpenCL.std";

    pub(crate) fn info(self) -> Option<&'static InstructionInfo> {
        by_opcode(&OPENCL_STD, self.0)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        OPENCL_STD.rows.iter().find(|info| info.name() == name).map(|info| Self(info.opcode))
    }
}

/// An extended instruction set, as far as it matters for telling ids from literals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum InstructionSet {
    OpenCl,
    OpenClDebugInfo,
    /// `NonSemantic.Shader.DebugInfo`, of any version.
    ShaderDebugInfo,
    /// Another set that can be removed without a change of meaning. All its operands are ids.
    NonSemantic,
    /// Another set whose operands are all ids.
    Shader,
    Unknown,
}

impl InstructionSet {
    /// The name that the Khronos translator had for the OpenCL set before that was published.
    pub(super) const LEGACY_DEBUG_INFO: &str = "SPIRV.debug";

    pub(crate) fn is_non_semantic(self) -> bool {
        matches!(self, Self::ShaderDebugInfo | Self::NonSemantic)
    }

    pub(crate) fn named(name: &str) -> Self {
        match name {
            OpenCl::SET => Self::OpenCl,
            "OpenCL.DebugInfo.100" | Self::LEGACY_DEBUG_INFO => Self::OpenClDebugInfo,
            _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => Self::ShaderDebugInfo,
            _ if name.starts_with("NonSemantic.") => Self::NonSemantic,
            _ if name == "GLSL.std.450" || name.starts_with("SPV_AMD_") => Self::Shader,
            _ => Self::Unknown,
        }
    }

    /// Whether Khronos has registered a set of this name.
    pub(super) fn exists(name: &str) -> bool {
        Self::named(name) != Self::Unknown || ["DebugInfo", "TOSA.001000.1", "Arm.MotionEngine.100"].contains(&name)
    }

    pub(crate) fn operands(self, instruction: u32) -> Option<&'static [Operand]> {
        /// The Khronos translator lays these out otherwise than the grammar does: a parameter pack, a template template
        /// parameter, an import and a module.
        const DISPUTED: [u32; 4] = [16, 17, 34, 36];
        match self {
            Self::OpenClDebugInfo if DISPUTED.contains(&instruction) => Some(&[]),
            Self::OpenCl => by_opcode(&OPENCL_STD, instruction).map(|info| info.operands()),
            Self::OpenClDebugInfo => by_opcode(&OPENCL_DEBUG_INFO, instruction).map(|info| info.operands()),
            Self::ShaderDebugInfo | Self::NonSemantic | Self::Shader => {
                Some(&[Operand { kind: Kind::IdRef, quantifier: Quantifier::Any }])
            }
            Self::Unknown => None,
        }
    }
}

impl Kind {
    /// Whether the operand is one of the grammar's enums or masks.
    #[inline]
    pub(crate) fn is_enum(self) -> bool {
        (self as usize) < KINDS.len()
    }

    /// Whether the operand uses an id. A result is not a use.
    #[inline]
    pub(crate) fn is_id(self) -> bool {
        matches!(self, Self::IdResultType | Self::IdRef | Self::IdScope | Self::IdMemorySemantics)
    }

    pub(crate) fn is_mask(self) -> bool {
        KINDS.get(self as usize).is_some_and(|info| info.mask)
    }

    pub(crate) fn enumerants(self) -> &'static [Enumerant] {
        KINDS.get(self as usize).map_or(&[], |info| info.enumerants.rows)
    }

    /// The enumerant with this value, or for a mask this one bit.
    pub(crate) fn enumerant(self, value: u32) -> Option<&'static Enumerant> {
        KINDS.get(self as usize)?.enumerants.find(value, |enumerant| enumerant.value)
    }

    pub(crate) fn named(self, name: &str) -> Option<&'static Enumerant> {
        self.enumerants().iter().find(|enumerant| enumerant.is_named(name))
    }

    /// The values in an operand: itself, or for a mask each bit from the lowest, which is the order of their parameters.
    pub(crate) fn values_in(self, word: u32) -> impl Iterator<Item = u32> {
        let mask = self.is_mask();
        let mut rest = (!mask || word != 0).then_some(word);
        std::iter::from_fn(move || {
            let word = rest?;
            let value = if mask { word & word.wrapping_neg() } else { word };
            rest = Some(word ^ value).filter(|&bits| bits != 0);
            Some(value)
        })
    }

    fn show(self, value: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.enumerant(value) {
            Some(enumerant) => f.write_str(enumerant.name()),
            None => write!(f, "{value}"),
        }
    }
}

/// The name of every extension that is known, sorted.
pub(crate) fn extensions() -> &'static [&'static str] {
    EXTENSIONS
}

#[cfg(all(test, feature = "corpus-tests"))]
mod khronos_tests;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn earlier_names_find_their_instruction() {
        assert_eq!(Op::named("SDotKHR"), Some(Op(4450)));
        assert_eq!(Op::named("FConvert"), Some(Op(115)));
        assert_eq!(Op::named("OpFConvert"), None);
        assert_eq!(OpenCl::named("fma"), Some(OpenCl(26)));
    }
}
