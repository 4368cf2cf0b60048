//! The ways in which a module can be ill formed.

use crate::error::{Error, ErrorKind};

/// Why a module is not well formed. A `String` is a type as the text of the IR spells it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CheckError {
    #[error("the type `{whole}` cannot hold `{part}`")]
    PartOfType { whole: String, part: String },
    #[error("the type `{0}` has no size")]
    Unsized(String),
    #[error("a constant cannot have the type `{0}`")]
    TypeOfConstant(String),
    #[error("a constant is made of something that is not constant")]
    PartOfConstant,
    #[error("a declaration has `{0}` linkage")]
    LinkageOfDeclaration(&'static str),
    #[error("a variable cannot have the type `{0}`")]
    TypeOfVariable(String),
    #[error("the initializer is not constant")]
    Initializer,
    #[error("the target of the alias is not constant")]
    TargetOfAlias,
    #[error("a function has no function type")]
    TypeOfFunction,
    #[error("a block is empty")]
    EmptyBlock,
    #[error("the block does not end with a terminator, such as `ret` or `br`")]
    NoTerminator,
    #[error("a terminator is in the middle of a block")]
    EarlyTerminator,
    #[error("a branch leads to the entry block, or to no block of the function")]
    TargetOfBranch,
    #[error("an operand is not defined on every path that leads here")]
    UnavailableOperand,
    #[error("a phi comes after an instruction that is not a phi")]
    LatePhi,
    #[error("the phi does not have exactly one entry for each branch to its block")]
    EntriesOfPhi,
    #[error("the phi has different values for one predecessor")]
    AmbiguousPhi,
    #[error("a value of the phi is not defined on every path to its predecessor")]
    UnavailableIncoming,
    #[error("a case of the `switch` is not a constant integer")]
    CaseOfSwitch,
    #[error("the `switch` has the same case twice")]
    RepeatedCase,
    #[error("`switch` needs an integer, not `{0}`")]
    SelectorOfSwitch(String),
    #[error("a function with the result `{declared}` returns `{found}`")]
    Returned { declared: String, found: String },
    #[error("`{cast}` cannot turn `{from}` into `{to}`")]
    Cast { cast: &'static str, from: String, to: String },
    #[error("`{operation}` in this form cannot take the operands ({types})")]
    Operands { operation: &'static str, types: String },
    #[error("`getelementptr` cannot take an index of type `{0}`")]
    TypeOfIndex(String),
    #[error("an index names no member of `{0}`")]
    IndexOfAddress(String),
    #[error("a call has no function type")]
    TypeOfCall,
    #[error("the call has {given} arguments for {needed} parameters")]
    ArgumentCount { given: usize, needed: usize },
    #[error("the indices name no member of `{0}`")]
    IndicesOfAggregate(String),
    #[error("a constant of type `{ty}` has {count} members")]
    MemberCount { ty: String, count: usize },
    #[error("a value of type `{found}` is used as `{expected}`")]
    TypeMismatch { found: String, expected: String },
    #[error("two globals have one name")]
    RepeatedName,
    #[error("the global cannot have `{0}` linkage")]
    Linkage(&'static str),
    #[error("the variable is larger than its address space")]
    SizeOfVariable,
    #[error("a kernel {0}")]
    Kernel(&'static str),
    #[error("`{name}` has a name of LLVM's own, and {problem}")]
    Reserved { name: String, problem: &'static str },
    #[error("an intrinsic or a piece of assembly is used as a value")]
    AddressOfIntrinsic,
    #[error("the attribute `{attribute}` {problem}")]
    Attribute { attribute: String, problem: &'static str },
    #[error("the metadata `!{0}` has the wrong form or place")]
    Metadata(String),
    #[error("the constraints `{0}` do not fit the type of their assembly")]
    Constraints(String),
    #[error("`{0}` has flags that are not for it")]
    Flags(&'static str),
    #[error("`{0}` cannot take or give a `target` type")]
    OperationOnHandle(&'static str),
    #[error("an atomic access cannot have the type `{0}`")]
    AtomicType(String),
}

impl CheckError {
    /// Whether valid SPIR-V can ask for this, through its names, types, decorations, assembly and auxiliary data. A
    /// translation answers for every other fault.
    pub(crate) fn can_be_asked_for(&self) -> bool {
        matches!(
            self,
            Self::Unsized(_)
                | Self::SizeOfVariable
                | Self::Reserved { .. }
                | Self::AddressOfIntrinsic
                | Self::Attribute { .. }
                | Self::Metadata(_)
                | Self::Constraints(_)
        )
    }
}

impl From<CheckError> for Error {
    #[cold]
    fn from(cause: CheckError) -> Self {
        Error::caused_by(ErrorKind::Malformed, cause)
    }
}
