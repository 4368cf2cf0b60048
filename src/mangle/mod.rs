//! Itanium C++ names, as OpenCL C and SYCL use them for SPIR targets: recognise, read, write and show.

mod admit;
mod read;
mod show;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::{Signature, signature};
pub(crate) use show::display;
pub(crate) use write::{mangle, mangle_type};

/// The own name of a function at global scope: `fmax` of `_Z4fmaxff`, and all of a plain C name.
///
/// A name in a namespace or class, an operator and a name whose length prefix is wrong have none.
pub(crate) fn own_name(symbol: &str) -> Option<&str> {
    split(symbol).map(|(name, _)| name)
}

/// The own name of a function at global scope, and what follows it: nothing, for a plain C name.
pub(crate) fn split(symbol: &str) -> Option<(&str, &str)> {
    match symbol.strip_prefix("_Z") {
        Some(encoding) => source_name(encoding),
        None => Some((symbol, "")),
    }
}

/// Splits `<length><identifier>` off the front of `text`.
fn source_name(text: &str) -> Option<(&str, &str)> {
    let (length, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    rest.split_at_checked(length.parse().ok().filter(|_| !length.starts_with('0'))?)
}

/// The type of a parameter.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Scalar(Scalar),
    /// `_BitInt(bits)`.
    BitInt {
        bits: u32,
        signed: bool,
    },
    Vector(u32, Box<Type>),
    Array(u64, Box<Type>),
    /// A pointer. A reference is read as one too, since the IR passes both alike.
    Pointer(Box<Type>),
    Qualified(Qualifiers, Box<Type>),
    Atomic(Box<Type>),
    /// A class, an enum or an OpenCL type such as `ocl_image2d_ro`. Scopes are joined by `::`, and template arguments
    /// are left out.
    Named(String),
    /// The OpenCL block `void (^)(void)`. It is only written.
    Block,
    /// A type that is read past but not modelled, such as a function or an OpenCL block. It is written as `void`.
    Other,
}

/// The qualifiers of a type, which count as one for substitutions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Qualifiers {
    /// `Some(0)` is OpenCL's `__private`, which is not spelt but takes a place among the substitutions.
    pub(crate) address_space: Option<u32>,
    pub(crate) is_restrict: bool,
    pub(crate) is_volatile: bool,
    pub(crate) is_const: bool,
}

/// A type that has a code of its own, and so is never substituted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    /// OpenCL's `half`.
    Half,
    /// `_Float16`, which SYCL uses for its half.
    Float16,
    BFloat16,
    Float,
    Double,
    /// The `...` of a variadic function.
    Ellipsis,
}

const SCALAR_CODES: [(Scalar, &str); 21] = [
    (Scalar::Void, "v"),
    (Scalar::Bool, "b"),
    (Scalar::Char, "c"),
    (Scalar::SignedChar, "a"),
    (Scalar::UnsignedChar, "h"),
    (Scalar::Short, "s"),
    (Scalar::UnsignedShort, "t"),
    (Scalar::Int, "i"),
    (Scalar::UnsignedInt, "j"),
    (Scalar::Long, "l"),
    (Scalar::UnsignedLong, "m"),
    (Scalar::LongLong, "x"),
    (Scalar::UnsignedLongLong, "y"),
    (Scalar::Int128, "n"),
    (Scalar::UnsignedInt128, "o"),
    (Scalar::Half, "Dh"),
    (Scalar::Float16, "DF16_"),
    (Scalar::BFloat16, "DF16b"),
    (Scalar::Float, "f"),
    (Scalar::Double, "d"),
    (Scalar::Ellipsis, "z"),
];

impl Scalar {
    /// OpenCL C's integer type of this width.
    pub(crate) fn integer(bits: u32, signed: bool) -> Option<Self> {
        let (if_signed, if_unsigned) = match bits {
            1 => (Scalar::Bool, Scalar::Bool),
            8 => (Scalar::Char, Scalar::UnsignedChar),
            16 => (Scalar::Short, Scalar::UnsignedShort),
            32 => (Scalar::Int, Scalar::UnsignedInt),
            64 => (Scalar::Long, Scalar::UnsignedLong),
            128 => (Scalar::Int128, Scalar::UnsignedInt128),
            _ => return None,
        };
        Some(if signed { if_signed } else { if_unsigned })
    }

    /// The width of an integer type on SPIR targets, and whether it is signed.
    pub(crate) fn as_integer(self) -> Option<(u32, bool)> {
        Some(match self {
            Scalar::Bool => (1, false),
            Scalar::Char | Scalar::SignedChar => (8, true),
            Scalar::UnsignedChar => (8, false),
            Scalar::Short => (16, true),
            Scalar::UnsignedShort => (16, false),
            Scalar::Int => (32, true),
            Scalar::UnsignedInt => (32, false),
            Scalar::Long | Scalar::LongLong => (64, true),
            Scalar::UnsignedLong | Scalar::UnsignedLongLong => (64, false),
            Scalar::Int128 => (128, true),
            Scalar::UnsignedInt128 => (128, false),
            _ => return None,
        })
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        Type::Scalar(scalar)
    }
}

impl Type {
    /// A vector of this type, or the type itself for one lane.
    pub(crate) fn with_lanes(self, lanes: u32) -> Self {
        if lanes == 1 { self } else { Type::Vector(lanes, Box::new(self)) }
    }

    /// A pointer to this type in `address_space`.
    pub(crate) fn pointer_in(self, address_space: u32) -> Self {
        self.pointer_with(Qualifiers { address_space: Some(address_space), ..Qualifiers::default() })
    }

    /// A pointer to this type with `qualifiers` on it.
    pub(crate) fn pointer_with(self, qualifiers: Qualifiers) -> Self {
        Type::Pointer(Box::new(Type::Qualified(qualifiers, Box::new(self))))
    }

    /// The type without its outer qualifiers and `_Atomic`.
    pub(crate) fn unqualified(&self) -> &Self {
        match self {
            Type::Qualified(_, inner) | Type::Atomic(inner) => inner.unqualified(),
            _ => self,
        }
    }

    /// What a pointer points to, without qualifiers.
    pub(crate) fn pointee(&self) -> Option<&Self> {
        match self.unqualified() {
            Type::Pointer(pointee) => Some(pointee.unqualified()),
            _ => None,
        }
    }

    /// Whether this is an unsigned integer, or a vector of or a pointer to such.
    pub(crate) fn is_unsigned(&self) -> bool {
        match self.unqualified() {
            Type::Scalar(scalar) => scalar.as_integer().is_some_and(|(_, signed)| !signed),
            Type::BitInt { signed, .. } => !signed,
            Type::Vector(_, inner) | Type::Array(_, inner) | Type::Pointer(inner) => inner.is_unsigned(),
            _ => false,
        }
    }
}
