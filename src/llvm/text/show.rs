//! Spells types, names and strings as text IR has them.

use std::fmt::{self, Write};

use super::lexer::is_name_byte;
use crate::llvm::*;

/// Text that refuses to grow past a length.
pub(super) struct Bounded {
    pub(super) text: String,
    pub(super) most: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        if self.text.len() + part.len() > self.most {
            return Err(fmt::Error);
        }
        self.text.push_str(part);
        Ok(())
    }
}

/// Bytes between quotes.
pub(super) struct Quoted<'s>(pub(super) &'s [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for &byte in self.0 {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => f.write_char(byte.into())?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}

/// The name of a value, block or type, in quotes if it needs them.
pub(super) struct Identifier<'s>(pub(super) &'s str);

impl fmt::Display for Identifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0.bytes().all(is_name_byte)
            && !self.0.starts_with(|first: char| first.is_ascii_digit() || first == '$');
        if is_plain { f.write_str(self.0) } else { Quoted(self.0.as_bytes()).fmt(f) }
    }
}

impl Module<'_> {
    /// A type as text IR spells it, cut short if it is long. For messages.
    #[cold]
    pub(crate) fn show_type(&self, ty: TypeId) -> String {
        let mut out = Bounded { text: String::new(), most: 160 };
        if self.write_type(&mut out, ty).is_err() {
            out.text.push('…');
        }
        out.text
    }

    pub(super) fn write_type(&self, out: &mut Bounded, ty: TypeId) -> fmt::Result {
        match self[ty] {
            Type::Void => out.write_str("void"),
            Type::Label => out.write_str("label"),
            Type::Metadata => out.write_str("metadata"),
            Type::Token => out.write_str("token"),
            Type::Int(width) => write!(out, "i{width}"),
            Type::Float(kind) => out.write_str(kind.keyword()),
            Type::Pointer(0) => out.write_str("ptr"),
            Type::Pointer(address_space) => write!(out, "ptr addrspace({address_space})"),
            Type::Vector { element, length } => {
                write!(out, "<{length} x ")?;
                self.write_type(out, element)?;
                out.write_char('>')
            }
            Type::Array { element, length } => {
                write!(out, "[{length} x ")?;
                self.write_type(out, element)?;
                out.write_char(']')
            }
            Type::Struct { name: Name::EMPTY, identified: true, .. } | Type::Opaque { name: Name::EMPTY } => {
                write!(out, "%{}", ty.index())
            }
            Type::Struct { name, identified: true, .. } | Type::Opaque { name } => {
                write!(out, "%{}", Identifier(&self[name]))
            }
            Type::Struct { fields, packed, .. } => self.write_fields(out, fields, packed),
            Type::Function { result, parameters, variadic } => {
                // A result that is a function is refused later, and may be nested without bound until then.
                match self[result] {
                    Type::Function { .. } => out.write_char('…')?,
                    _ => self.write_type(out, result)?,
                }
                out.write_str(" (")?;
                self.write_types(out, parameters, "")?;
                out.write_str(match (variadic, parameters.is_empty()) {
                    (false, _) => ")",
                    (true, true) => "...)",
                    (true, false) => ", ...)",
                })
            }
            Type::Target { name, types, integers } => {
                write!(out, "target({}", Quoted(self[name].as_bytes()))?;
                self.write_types(out, types, ", ")?;
                self[integers].iter().try_for_each(|integer| write!(out, ", {integer}"))?;
                out.write_char(')')
            }
        }
    }

    pub(super) fn write_fields(&self, out: &mut Bounded, fields: List<TypeId>, packed: bool) -> fmt::Result {
        out.write_str(if packed { "<{" } else { "{" })?;
        self.write_types(out, fields, " ")?;
        out.write_str(if packed { " }>" } else { " }" })
    }

    fn write_types(&self, out: &mut Bounded, types: List<TypeId>, before_first: &str) -> fmt::Result {
        self[types].iter().enumerate().try_for_each(|(position, &ty)| {
            out.write_str(if position == 0 { before_first } else { ", " })?;
            self.write_type(out, ty)
        })
    }
}
