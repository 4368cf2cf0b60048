//! The rules for the types of operands and results, and how each reads in a message.
//!
//! The build script compiles them from `spec-json/instructions.json`, whose README has their notation.

use crate::spirv::{Decoration, Op, OpenCl, StorageClass};
use std::fmt;

pub(super) struct Signature {
    pub(super) result: Option<Rule>,
    /// In the grammar's order, up to the first string.
    pub(super) operands: &'static [Parameter],
}

pub(super) struct Parameter {
    pub(super) name: &'static str,
    /// A literal has none.
    pub(super) rule: Option<Rule>,
    /// Whether it stands for all the operands that are left.
    pub(super) repeats: bool,
    pub(super) is_function: bool,
}

/// What an id must be. Most rules are about the type of a value.
#[derive(Debug, Clone, Copy)]
pub(super) enum Rule {
    /// Anything at all.
    Id,
    Type,
    Label,
    Function,
    /// What any instruction may be given as far as spirv-val cares: a value, or an imported set.
    Usable,
    /// A value whose type is not void.
    Any,
    Constant,
    /// The result of this instruction.
    By(Op),
    /// Of a type that this instruction declares.
    Declared(Op),
    Int(Option<u32>),
    /// With a width, of the IEEE 754 format.
    Float(Option<u32>),
    /// An integer as wide as a pointer.
    Size,
    /// Such a scalar, or a vector of them.
    Each(&'static Rule),
    Vector(&'static Rule),
    /// A cooperative matrix.
    Matrix(&'static Rule),
    /// The number of lanes, which is 1 for a scalar.
    Count(u32),
    Pointer,
    /// A pointer to such a type, or an untyped one.
    To(&'static Rule),
    In(StorageClass),
    Related(Relation, Term),
    Not(&'static Rule),
    All(&'static [Rule]),
    Either(&'static [Rule]),
    /// A rule of the specification that spirv-val does not enforce.
    Advised(&'static Rule),
}

impl Rule {
    /// What holds of an operand whose meaning is not known.
    pub(super) const UNKNOWN: Self = Self::Either(&[Self::Usable, Self::Function]);
}

/// How a type must compare with another.
#[derive(Debug, Clone, Copy)]
pub(super) enum Relation {
    Same,
    /// The same, apart from the signedness of integers.
    Like,
    Lanes,
    Width,
    /// A pointer into the same storage class.
    Class,
    SamePointee,
    /// The other is an untyped pointer.
    Untyped,
    /// A struct of two of the other.
    Pair,
}

/// The type of the result or of an operand, or a part of it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    pub(super) name: &'static str,
    /// The index in [`Signature::operands`], or `None` for the result.
    pub(super) operand: Option<usize>,
    pub(super) part: Part,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Part {
    Whole,
    Component,
    Pointee,
    /// The image of a sampled image.
    Inner,
}

include!(concat!(env!("OUT_DIR"), "/rules.rs"));

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.part {
            Part::Whole => "",
            Part::Component => "a component of ",
            Part::Pointee => "the pointee of ",
            Part::Inner => "the image of ",
        })?;
        write!(f, "its {}", self.name.replace('_', " "))
    }
}

/// As the end of "it must be …".
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |rules: &[Rule], word: &str| rules.iter().map(Rule::to_string).collect::<Vec<_>>().join(word);
        match *self {
            Rule::Id => write!(f, "an id"),
            Rule::Type => write!(f, "a type"),
            Rule::Label => write!(f, "a block"),
            Rule::Function => write!(f, "a function"),
            Rule::Usable | Rule::Any => write!(f, "a value"),
            Rule::Constant => write!(f, "a constant"),
            Rule::By(op) => write!(f, "an {op:?}"),
            Rule::Declared(op) => write!(f, "of an {op:?}"),
            Rule::Int(None) => write!(f, "an integer"),
            Rule::Int(Some(width)) => write!(f, "an integer of {width} bits"),
            Rule::Float(None) => write!(f, "a float"),
            Rule::Float(Some(width)) => write!(f, "a float of {width} bits"),
            Rule::Size => write!(f, "an integer as wide as a pointer"),
            Rule::Each(lane) => write!(f, "{lane} (or a vector of such)"),
            Rule::Vector(lane) => write!(f, "a vector whose lanes are each {lane}"),
            Rule::Matrix(component) => write!(f, "a cooperative matrix whose components are each {component}"),
            Rule::Count(count) => write!(f, "of length {count}"),
            Rule::Pointer => write!(f, "a pointer"),
            Rule::To(pointee) => write!(f, "a pointer to what is {pointee}"),
            Rule::In(class) => write!(f, "a {class:?} pointer"),
            Rule::Related(Relation::Same | Relation::Like, term) => write!(f, "of the type of {term}"),
            Rule::Related(Relation::Lanes, term) => write!(f, "of as many lanes as {term}"),
            Rule::Related(Relation::Width, term) => write!(f, "as wide as {term}"),
            Rule::Related(Relation::Class, term) => write!(f, "a pointer of the storage class of {term}"),
            Rule::Related(Relation::SamePointee, term) => write!(f, "a pointer with the pointee of {term}"),
            Rule::Related(Relation::Untyped, term) => write!(f, "compared with an untyped pointer as {term}"),
            Rule::Related(Relation::Pair, term) => write!(f, "a struct of two of the type of {term}"),
            Rule::Not(rule) => write!(f, "not {rule}"),
            Rule::All(rules) => f.write_str(&joined(rules, ", and ")),
            Rule::Either(rules) => f.write_str(&joined(rules, " or ")),
            Rule::Advised(rule) => rule.fmt(f),
        }
    }
}
