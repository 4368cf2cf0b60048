//! Reads the types in a mangled name, as far as they make sense.

use super::{Qualifiers, SCALAR_CODES, Scalar, Type, source_name};
use crate::limits;

/// What a mangled name says about a function's types.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Signature {
    /// The result, which only the names of templates give.
    pub(crate) result: Option<Type>,
    /// The parameters that could be read, in order.
    pub(crate) parameters: Vec<Type>,
    /// Whether the name was read to its end. Real front ends write invalid names, so this is no error.
    pub(crate) is_complete: bool,
}

/// The types in `symbol`. A plain C name has none.
pub(crate) fn signature(symbol: &str) -> Signature {
    let Some(encoding) = symbol.strip_prefix("_Z").filter(|_| symbol.len() <= limits::MANGLED_NAME_BYTES) else {
        return Signature::default();
    };
    let standard = Reader::new(encoding, Dialect::Cxx).function();
    if standard.is_complete {
        return standard;
    }
    Some(Reader::new(encoding, Dialect::OpenCl).function()).filter(|read| read.is_complete).unwrap_or(standard)
}

/// In OpenCL C, the pointee of `Pi` is `__private int`, which takes a place among the substitutions. Nothing in a name
/// tells its language, except that a substitution dangles when it is read as the wrong one.
#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Cxx,
    OpenCl,
}

struct Reader<'a> {
    rest: &'a str,
    dialect: Dialect,
    substitutions: Vec<Type>,
    template_arguments: Vec<Type>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn new(rest: &'a str, dialect: Dialect) -> Self {
        Reader { rest, dialect, substitutions: Vec::new(), template_arguments: Vec::new(), depth: 0 }
    }

    fn function(mut self) -> Signature {
        let mut signature = Signature::default();
        signature.is_complete = self.function_into(&mut signature).is_some();
        if signature.parameters == [Type::Scalar(Scalar::Void)] {
            signature.parameters.clear();
        }
        signature
    }

    fn function_into(&mut self, signature: &mut Signature) -> Option<()> {
        let (_, arguments) = self.name()?;
        if let Some(arguments) = arguments {
            self.template_arguments = arguments;
            signature.result = Some(self.ty()?);
        }
        // LLVM appends `.1` and the like to keep names apart.
        while !self.rest.is_empty() && !self.rest.starts_with('.') {
            signature.parameters.push(self.ty()?);
        }
        Some(())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    /// Takes everything up to `end`, and `end`.
    fn until(&mut self, end: char) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(taken)
    }

    fn identifier(&mut self) -> Option<&'a str> {
        let (name, rest) = source_name(self.rest)?;
        self.rest = rest;
        Some(name)
    }

    /// Makes `ty` a candidate for substitution. Every nested type is one, so the limit also bounds how deep a type is.
    fn remember(&mut self, ty: Type) -> Option<Type> {
        (self.substitutions.len() < limits::MANGLED_TYPES).then(|| self.substitutions.push(ty.clone()))?;
        Some(ty)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth <= limits::MANGLED_NESTING { read(self) } else { None };
        self.depth -= 1;
        result
    }

    /// The index in `S_`, `S0_`, … or `T_`, `T0_`, …, after the letter.
    fn index(&mut self, radix: u32) -> Option<usize> {
        match self.until('_')? {
            "" => Some(0),
            digits => usize::from_str_radix(digits, radix).ok()?.checked_add(1),
        }
    }

    /// A name, and the template arguments that end it. Each of its prefixes is remembered, but not the whole.
    fn name(&mut self) -> Option<(Type, Option<Vec<Type>>)> {
        let is_nested = self.eat("N");
        while is_nested && ["r", "V", "K", "R", "O"].iter().any(|qualifier| self.eat(qualifier)) {}
        self.eat("L");
        // A prefix that is itself a substitution is not remembered again.
        let mut is_new = true;
        let mut name = if self.eat("St") {
            Type::Named(format!("std::{}", self.identifier()?))
        } else if self.eat("S") {
            is_new = false;
            let index = self.index(36)?;
            self.substitutions.get(index)?.clone()
        } else {
            Type::Named(self.identifier()?.to_owned())
        };
        let mut arguments = None;
        loop {
            let has_arguments = arguments.is_none() && self.rest.starts_with('I');
            if !has_arguments && (!is_nested || self.eat("E")) {
                return Some((name, arguments));
            }
            if std::mem::replace(&mut is_new, true) {
                name = self.remember(name)?;
            }
            arguments = None;
            if has_arguments {
                arguments = Some(self.arguments()?);
            } else if let Type::Named(scope) = &mut name {
                scope.push_str("::");
                scope.push_str(self.identifier()?);
            } else {
                return None;
            }
        }
    }

    fn arguments(&mut self) -> Option<Vec<Type>> {
        self.expect("I")?;
        self.list(Self::argument)
    }

    /// Items up to an `E`.
    fn list(&mut self, item: fn(&mut Self) -> Option<Type>) -> Option<Vec<Type>> {
        let mut items = Vec::new();
        while !self.eat("E") {
            (items.len() < limits::MANGLED_TYPES).then_some(())?;
            items.push(self.nested(item)?);
        }
        Some(items)
    }

    fn argument(&mut self) -> Option<Type> {
        if self.eat("L") {
            self.ty()?;
            self.until('E')?;
        } else if self.eat("X") {
            self.list(Self::expression_part)?;
        } else if self.eat("J") {
            self.list(Self::argument)?;
        } else {
            return self.ty();
        }
        Some(Type::Other)
    }

    /// A literal, a template parameter or an operator: all that the widths of SYCL's types are computed from.
    fn expression_part(&mut self) -> Option<Type> {
        if self.rest.starts_with('L') {
            return self.argument();
        } else if self.eat("T") {
            self.index(10)?;
        } else {
            let (operator, rest) = self.rest.split_at_checked(2)?;
            self.rest = operator.bytes().all(|byte| byte.is_ascii_lowercase()).then_some(rest)?;
        }
        Some(Type::Other)
    }

    fn ty(&mut self) -> Option<Type> {
        if let Some(&(scalar, _)) = SCALAR_CODES.iter().find(|(_, code)| self.eat(code)) {
            return Some(Type::Scalar(scalar));
        }
        if self.rest.starts_with('S') && !self.rest.starts_with("St") {
            let (ty, arguments) = self.nested(Self::name)?;
            return if arguments.is_some() { self.remember(ty) } else { Some(ty) };
        }
        let ty = self.nested(Self::compound)?;
        self.remember(ty)
    }

    fn compound(&mut self) -> Option<Type> {
        Some(if self.eat("P") || self.eat("R") || self.eat("O") {
            let pointee = self.ty()?;
            if self.dialect == Dialect::OpenCl && !matches!(pointee, Type::Qualified(..)) {
                let private = Qualifiers { address_space: Some(0), ..Qualifiers::default() };
                Type::Pointer(Box::new(self.remember(Type::Qualified(private, Box::new(pointee)))?))
            } else {
                Type::Pointer(Box::new(pointee))
            }
        } else if self.eat("Dv") {
            Type::Vector(self.until('_')?.parse().ok()?, Box::new(self.ty()?))
        } else if self.eat("A") {
            Type::Array(self.until('_')?.parse().unwrap_or(0), Box::new(self.ty()?))
        } else if self.eat("DB") {
            Type::BitInt { bits: self.until('_')?.parse().ok()?, signed: true }
        } else if self.eat("DU") {
            Type::BitInt { bits: self.until('_')?.parse().ok()?, signed: false }
        } else if self.eat("T") {
            let index = self.index(10)?;
            self.template_arguments.get(index).cloned().unwrap_or(Type::Other)
        } else if self.eat("F") {
            self.list(Self::ty).map(|_| Type::Other)?
        } else if self.eat("Dp") {
            self.ty().map(|_| Type::Other)?
        } else if self.eat("u") {
            match self.identifier()? {
                "__bf16" => Type::Scalar(Scalar::BFloat16),
                name => Type::Named(name.to_owned()),
            }
        } else if self.eat("U7_Atomic") {
            Type::Atomic(Box::new(self.ty()?))
        } else if self.eat("U13block_pointerF") {
            // The function type takes a place among the substitutions, before the block.
            self.list(Self::ty)?;
            self.remember(Type::Other)?
        } else if self.rest.starts_with(['U', 'r', 'V', 'K']) {
            Type::Qualified(self.qualifiers()?, Box::new(self.ty()?))
        } else {
            self.name()?.0
        })
    }

    /// Qualifiers in any order, since producers differ in it.
    fn qualifiers(&mut self) -> Option<Qualifiers> {
        let mut qualifiers = Qualifiers::default();
        loop {
            if self.eat("r") {
                qualifiers.is_restrict = true;
            } else if self.eat("V") {
                qualifiers.is_volatile = true;
            } else if self.eat("K") {
                qualifiers.is_const = true;
            } else if !self.rest.starts_with("U7_Atomic") && !self.rest.starts_with("U13block") && self.eat("U") {
                let address_space = self.identifier()?.strip_prefix("AS").and_then(|number| number.parse().ok());
                qualifiers.address_space = address_space.or(qualifiers.address_space);
                if self.rest.starts_with('I') {
                    self.arguments()?;
                }
            } else {
                return Some(qualifiers);
            }
        }
    }
}
