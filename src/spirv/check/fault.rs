//! The ways in which a module can be invalid.

use super::rule::Rule;
use crate::error::{Error, ErrorKind};
use crate::spirv::grammar::Kind;
use crate::spirv::needs::Cause;
use crate::spirv::{Capability, Decoration, Id, Op, Version};

/// Whether a rule holds. The fault is boxed, so that the result fits in a register.
pub(super) type Checked<T = ()> = Result<T, Box<Fault>>;

/// A rule of SPIR-V that a module breaks.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0:?} is no instruction that this translator knows")]
    UnknownInstruction(Op),
    #[error("{op:?} has {value} as its {kind:?}, which is no known value")]
    UnknownValue { op: Op, kind: Kind, value: u32 },
    #[error("{0:?} has the wrong number of operands")]
    OperandCount(Op),
    #[error("{op:?} cannot stand {place}")]
    Misplaced { op: Op, place: &'static str },
    #[error("{0} is defined twice")]
    DefinedTwice(Id),
    #[error("{op:?} uses {id}, which {problem}")]
    Use { op: Op, id: Id, problem: &'static str },
    #[error("the {operand} of {instruction} must be {expected}, but is {found}")]
    Type { instruction: String, operand: String, expected: Expected, found: String },
    /// Any other rule about one instruction. The text follows the instruction's name.
    #[error("{0:?} {1}")]
    Rule(Op, &'static str),
    #[error("{decoration:?} must decorate {expected}, and not {found}")]
    Target { decoration: Decoration, expected: Expected, found: String },
    #[error("{0:?} {1}")]
    Decoration(Decoration, &'static str),
    #[error("the name `{0}` is exported twice")]
    ExportedTwice(String),
    #[error("two entry points have the name `{0}`")]
    EntryPointTwice(String),
    #[error("{0}")]
    Module(&'static str),
    #[error("{cause} needs the capability {capability:?}, which is not declared")]
    Capability { cause: Cause, capability: Capability },
    #[error("{cause} needs the extension {extension}, which is not declared")]
    Extension { cause: Cause, extension: &'static str },
    #[error("{cause} needs SPIR-V {version}, which is later than the module's")]
    Version { cause: Cause, version: Version },
    #[error("the extension {name} needs SPIR-V {version}, which is later than the module's")]
    EarlyExtension { name: String, version: Version },
    #[error("{what} is past SPIR-V's limit of {limit}")]
    Limit { what: &'static str, limit: usize },
    /// A fault that spirv-val lets pass, and that producers may therefore have.
    #[error(transparent)]
    Doubt(Box<Fault>),
}

/// A rule, for a message.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Expected(pub(super) Rule);

impl Fault {
    pub(crate) fn is_doubt(&self) -> bool {
        matches!(self, Self::Doubt(_))
    }

    /// Whether an operand that must be a constant is none.
    pub(crate) fn wants_constant(&self) -> bool {
        match self {
            Self::Doubt(fault) => fault.wants_constant(),
            Self::Type { expected, .. } => matches!(expected.0, Rule::Constant),
            _ => false,
        }
    }

    /// Whether sound IR can ask for this by name, through its builtins, metadata and symbols. A translation answers for
    /// every other fault.
    pub(crate) fn can_be_asked_for(&self) -> bool {
        match self {
            Self::Doubt(fault) => fault.can_be_asked_for(),
            Self::Rule(op, _) | Self::UnknownValue { op, .. } | Self::OperandCount(op) => {
                matches!(*op, Op::ExecutionMode | Op::ExecutionModeId | Op::Decorate | Op::DecorateId)
                    || matches!(*op, Op::TypeImage | Op::TypeCooperativeMatrixKHR | Op::Extension | Op::MemoryModel)
                    || matches!(*op, Op::ImageRead | Op::ImageWrite | Op::ImageSampleExplicitLod)
                    || matches!(*op, Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR)
                    || op.is_atomic()
            }
            Self::Target { .. } | Self::Decoration(..) | Self::Limit { .. } => true,
            Self::ExportedTwice(_) | Self::EntryPointTwice(_) | Self::EarlyExtension { .. } => true,
            _ => false,
        }
    }

    pub(crate) fn into_error(self) -> Error {
        Error::caused_by(ErrorKind::Malformed, self)
    }
}

/// The fault of an instruction that uses `id` before its definition.
pub(super) fn too_early(op: Op, id: Id) -> Fault {
    Fault::Use { op, id, problem: "is not defined before it" }
}

/// Fails with the fault that `fault` makes, unless the condition `holds`.
#[inline]
pub(super) fn ensure(holds: bool, fault: impl FnOnce() -> Fault) -> Checked {
    if holds { Ok(()) } else { fail(fault()) }
}

/// A rule about an instruction. `problem` is what it does where the rule does not hold.
#[inline]
pub(super) fn require(holds: bool, op: Op, problem: &'static str) -> Checked {
    ensure(holds, || Fault::Rule(op, problem))
}

/// One of the specification's universal limits.
#[inline]
pub(super) fn within(count: usize, limit: usize, what: &'static str) -> Checked {
    ensure(count <= limit, || Fault::Limit { what, limit })
}

/// Marks a rule as one that spirv-val does not enforce.
#[inline]
pub(super) fn advised(checked: Checked) -> Checked {
    checked.map_err(|fault| Box::new(Fault::Doubt(fault)))
}

#[cold]
pub(super) fn fail<T>(fault: Fault) -> Checked<T> {
    Err(Box::new(fault))
}
