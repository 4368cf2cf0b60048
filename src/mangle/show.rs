//! Spells a mangled name as people read it.

use std::borrow::Cow;
use std::fmt;

use cpp_demangle::{DemangleOptions, ParseOptions, Symbol};

use super::admit::{FILLER, admit};
use crate::limits;

/// How deeply the demangler may recurse. Its default ends at a dozen nested templates, which SYCL's names can pass.
const RECURSION: u32 = limits::NESTING as u32;

/// `symbol` demangled. One that is not mangled, is invalid or holds an expression stays as it is.
pub(crate) fn display(symbol: &str) -> Cow<'_, str> {
    demangle(symbol).map_or(Cow::Borrowed(symbol), Cow::Owned)
}

fn demangle(symbol: &str) -> Option<String> {
    let parsed = Symbol::new_with_options(admit(symbol)?, &ParseOptions::default().recursion_limit(RECURSION)).ok()?;
    let mut shown = Bounded { text: String::new(), limit: symbol.len() * limits::TEXT_EXPANSION };
    parsed.structured_demangle(&mut shown, &DemangleOptions::new().recursion_limit(RECURSION)).ok()?;
    Some(shown.text.replace(FILLER, ""))
}

/// Substitutions let a short name stand for a vast one, so the demangler is stopped at a limit.
struct Bounded {
    text: String,
    limit: usize,
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        self.text.push_str(part);
        if self.text.len() <= self.limit { Ok(()) } else { Err(fmt::Error) }
    }
}
