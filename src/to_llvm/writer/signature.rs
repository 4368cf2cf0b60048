//! What tells the declarations of builtins apart.

use std::hash::{Hash, Hasher};

use crate::llvm::{Name, TypeId, Value};
use crate::spirv::Op;

/// An argument of a builtin, with what its mangled name says of it and the IR does not. With a type for its value, it
/// is a parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Argument<V = Value> {
    pub(crate) value: V,
    /// Of an integer, or of those that a pointer points to.
    pub(crate) is_unsigned: bool,
    pub(crate) pointee: Option<TypeId>,
    pub(crate) qualifier: Qualifier,
    /// The name of its type in OpenCL C, if that is an enum or a struct.
    pub(crate) type_name: Option<&'static str>,
}

/// What a pointer's pointee is qualified with, or what the pointer stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Qualifier {
    None,
    Const,
    Volatile,
    /// `volatile _Atomic`.
    Atomic,
    /// The name has the pointee itself, which C passes by value.
    ByValue,
    /// The name has an OpenCL block, whose kernel this is.
    Block,
}

impl Argument {
    pub(crate) fn of(value: Value) -> Self {
        Argument { value, is_unsigned: false, pointee: None, qualifier: Qualifier::None, type_name: None }
    }

    pub(crate) fn unsigned(self) -> Self {
        Argument { is_unsigned: true, ..self }
    }
}

/// How a builtin is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Mangled, and without effects.
    Pure,
    Mangled,
    /// Mangled, and giving its result through a pointer before the arguments.
    Indirect,
    /// Not mangled.
    Plain,
    /// Not mangled, and giving its result as [`Self::Indirect`] does.
    PlainIndirect,
    /// Mangled, and never coming back.
    NoReturn,
    /// Not mangled, with any arguments after the first.
    Variadic,
    Intrinsic,
}

#[derive(Default, Clone, PartialEq, Eq)]
pub(crate) struct Signature {
    /// The name, the style and the result.
    pub(crate) head: Option<(Name, Style, TypeId)>,
    pub(crate) parameters: Vec<Argument<TypeId>>,
}

/// Each call is looked up, so this leaves out the parts that have few values.
impl Hash for Signature {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.head.map(|(name, _, result)| (name, result)).hash(state);
        for parameter in &self.parameters {
            (parameter.value, parameter.pointee.unwrap_or(TypeId::VOID)).hash(state);
        }
    }
}

/// An instruction whose operands and result have one float type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MathFunction {
    pub(crate) op: Op,
    /// Its number in OpenCL.std, if it is of that set.
    pub(crate) instruction: u32,
    pub(crate) ty: TypeId,
    pub(crate) arguments: usize,
}
