//! Decides in one pass whether a name may be given to `cpp_demangle`.
//!
//! Where a nested part of a name fails, that crate tries the part again in another way, at every level around it. A
//! hundred bytes can then take minutes. So it only gets names that are well formed, and in a part of the Itanium grammar
//! where its first try is right. That part lacks expressions and the arguments of template template parameters.

use super::source_name;
use super::write::write_substitution;
use crate::limits;

#[rustfmt::skip]
const BUILTIN_TYPES: &[&str] = &[
    "v", "w", "b", "c", "a", "h", "s", "t", "i", "j", "l", "m", "x", "y", "n", "o", "f", "d", "e", "z",
    "Dh", "DF16_", "DF16b", "Dn", "Du", "Ds", "Di", "Da",
];

#[rustfmt::skip]
const OPERATORS: &[&str] = &[
    "nw", "na", "dl", "da", "ps", "ng", "ad", "de", "co", "pl", "mi", "ml", "dv", "rm", "an", "or", "eo", "aS", "pL",
    "mI", "mL", "dV", "rM", "aN", "oR", "eO", "ls", "rs", "lS", "rS", "eq", "ne", "lt", "gt", "le", "ge", "ss", "nt",
    "aa", "oo", "pp", "mm", "cm", "pt", "cl", "ix",
];

const CONSTRUCTORS_AND_DESTRUCTORS: &[&str] = &["C1", "C2", "D0", "D1", "D2"];

/// What a compiler makes for a type. SYCL names a kernel as the first.
const SPECIAL_NAMES: &[&str] = &["TS", "TI", "TV"];

/// The substitutions that every name starts with, as far as device code has them.
const STANDARD_NAMES: &[&str] = &["Sa", "Sb"];

/// Two qualifiers that no real type has together, as they are mangled and as they are spelt.
const MANGLED_FILLER: &str = "U8__fillerr";
pub(super) const FILLER: &str = " restrict __filler";

/// The name `symbol` as `cpp_demangle` must get it, if it may.
///
/// Three things that SYCL and OpenCL names often have would be spelt wrongly, so they are written in another way:
///
/// - Clang counts all the qualifiers of a type as one candidate for substitution, where that crate counts each vendor's
///   qualifier apart. So the substitutions are numbered again.
/// - It takes the first parameter of a constructor template for a result. So a result is added.
/// - It writes the parameters of a lambda's `operator()` after the first class in the lambda's own signature, unless
///   that class has a qualifier. So each class there gets two, and [`FILLER`] must be taken out of the text.
pub(super) fn admit(symbol: &str) -> Option<String> {
    let rest = symbol.strip_prefix("_Z").filter(|_| symbol.len() <= limits::MANGLED_NAME_BYTES)?;
    let mut reader = Reader { rest, uncopied: symbol, ..Reader::default() };
    reader.encoding()?;
    // LLVM tells apart equal names by a suffix.
    (reader.rest.is_empty() || reader.rest.starts_with('.')).then(|| reader.copy + reader.uncopied)
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    /// The end of the name that is not in `copy` yet.
    uncopied: &'a str,
    copy: String,
    /// The index that `cpp_demangle` has for each of the name's candidates for substitution.
    candidates: Vec<usize>,
    /// How many candidates only `cpp_demangle` counts.
    extra_candidates: usize,
    /// Whether the name that was read last is that of a constructor template.
    is_constructor_template: bool,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn eat_any(&mut self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.eat(prefix))
    }

    fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    /// Fails if one of `letters` is next.
    fn forbid(&self, letters: &[char]) -> Option<()> {
        (!self.rest.starts_with(letters)).then_some(())
    }

    fn eat_while(&mut self, is_taken: fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|c| !is_taken(c)).unwrap_or(self.rest.len()));
        taken
    }

    /// A decimal number without leading zeros.
    fn number(&mut self) -> Option<()> {
        let digits = self.eat_while(|c| c.is_ascii_digit());
        digits.parse::<i32>().ok().filter(|_| digits == "0" || !digits.starts_with('0')).map(drop)
    }

    /// A number, which is left out for the first of its kind, and `_`.
    fn ordinal(&mut self) -> Option<()> {
        if self.eat("_") { Some(()) } else { self.size() }
    }

    fn size(&mut self) -> Option<()> {
        self.number()?;
        self.expect("_")
    }

    fn identifier(&mut self) -> Option<()> {
        let (name, rest) = source_name(self.rest)?;
        self.rest = rest;
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte)).then_some(())
    }

    /// Copies what has been read, and then `text`.
    fn insert(&mut self, text: &str) {
        self.copy += &self.uncopied[..self.uncopied.len() - self.rest.len()];
        self.copy += text;
        self.uncopied = self.rest;
    }

    fn add_candidate(&mut self) {
        self.candidates.push(self.candidates.len() + self.extra_candidates);
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<()>) -> Option<()> {
        self.depth += 1;
        let result = if self.depth <= limits::MANGLED_NESTING { read(self) } else { None };
        self.depth -= 1;
        result
    }

    fn encoding(&mut self) -> Option<()> {
        if self.eat_any(SPECIAL_NAMES) {
            return self.ty();
        }
        self.name()?;
        if self.is_at_end() {
            return Some(());
        }
        if self.is_constructor_template {
            self.insert("v");
        }
        self.types()
    }

    fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(['E', '.'])
    }

    /// One type or more.
    fn types(&mut self) -> Option<()> {
        loop {
            self.ty()?;
            if self.is_at_end() {
                return Some(());
            }
        }
    }

    fn name(&mut self) -> Option<()> {
        if self.eat("Z") {
            return self.nested(Self::local_name);
        }
        if self.eat("N") {
            return self.nested_name();
        }
        if self.eat("St") || !self.rest.starts_with('S') {
            self.unqualified_name()?;
            if self.rest.starts_with('I') {
                self.add_candidate();
                self.template_arguments()?;
            }
        } else {
            self.substitution()?;
            self.template_arguments()?;
        }
        self.is_constructor_template = false;
        Some(())
    }

    /// What follows `N`. Each part makes a candidate, except the last and a substitution.
    fn nested_name(&mut self) -> Option<()> {
        self.cv_qualifiers();
        self.eat_any(&["R", "O"]);
        // Where the last two parts start.
        let mut parts = ["", ""];
        if self.eat("T") {
            self.ordinal()?;
            self.add_candidate();
            self.unqualified_name()?;
        } else if self.eat("St") || !self.rest.starts_with('S') {
            self.unqualified_name()?;
            // A nested name has two parts at least.
            self.forbid(&['E'])?;
        } else {
            self.substitution()?;
            parts[1] = self.rest;
            self.next_part()?;
        }
        while !self.eat("E") {
            self.add_candidate();
            parts = [parts[1], self.rest];
            self.next_part()?;
        }
        self.is_constructor_template = parts[0].starts_with('C') && parts[1].starts_with('I');
        Some(())
    }

    fn next_part(&mut self) -> Option<()> {
        if self.rest.starts_with('I') {
            self.template_arguments()
        } else if self.eat_any(CONSTRUCTORS_AND_DESTRUCTORS) {
            self.abi_tags()
        } else if self.eat("cv") {
            self.ty()?;
            // The demangler reads the template arguments of a conversion twice, to learn whose they are.
            self.forbid(&['I'])
        } else {
            self.unqualified_name()
        }
    }

    /// What follows `Z`: a function, and a name within it.
    fn local_name(&mut self) -> Option<()> {
        self.encoding()?;
        self.expect("E")?;
        // These would start a string literal and a default argument.
        self.forbid(&['s', 'd'])?;
        self.name()?;
        self.discriminator()
    }

    /// A number that tells apart equal names in one function: one digit after `_`, or more between `__` and `_`.
    fn discriminator(&mut self) -> Option<()> {
        match self.rest.as_bytes() {
            [b'_', b'0'..=b'9', ..] => self.rest = &self.rest[2..],
            [b'_', b'_', _, b'0'..=b'9', ..] => {
                self.rest = &self.rest[2..];
                self.size()?;
            }
            _ => {}
        }
        Some(())
    }

    fn unqualified_name(&mut self) -> Option<()> {
        if self.eat("Ut") {
            return self.ordinal();
        }
        if self.eat("Ul") {
            if !self.eat("vE") {
                self.nested(Self::lambda_parameters)?;
            }
            return self.ordinal();
        }
        if !self.eat_any(OPERATORS) {
            self.eat("L");
            self.identifier()?;
        }
        self.abi_tags()
    }

    /// One type or more, of which the first is not `void`, and `E`.
    fn lambda_parameters(&mut self) -> Option<()> {
        self.forbid(&['v'])?;
        loop {
            if self.rest.starts_with(['N', 'S', 'Z']) {
                self.insert(MANGLED_FILLER);
                self.ty()?;
                self.extra_candidates += 2;
            } else {
                self.ty()?;
            }
            if self.eat("E") {
                return Some(());
            }
        }
    }

    fn abi_tags(&mut self) -> Option<()> {
        while self.eat("B") {
            self.identifier()?;
        }
        Some(())
    }

    fn substitution(&mut self) -> Option<()> {
        if self.eat_any(STANDARD_NAMES) {
            return Some(());
        }
        self.insert("");
        self.expect("S")?;
        let index = match self.eat_while(|c| c.is_ascii_digit() || c.is_ascii_uppercase()) {
            "" => 0,
            digits => usize::from_str_radix(digits, 36).ok()?.checked_add(1)?,
        };
        self.expect("_")?;
        write_substitution(&mut self.copy, *self.candidates.get(index)?);
        self.uncopied = self.rest;
        Some(())
    }

    fn template_arguments(&mut self) -> Option<()> {
        self.expect("I")?;
        self.nested(Self::template_argument)?;
        self.pack()?;
        // They would be taken for a pack, which once began with this letter too.
        self.forbid(&['I'])
    }

    /// Any number of template arguments, and `E`.
    fn pack(&mut self) -> Option<()> {
        while !self.eat("E") {
            self.nested(Self::template_argument)?;
        }
        Some(())
    }

    fn template_argument(&mut self) -> Option<()> {
        if self.eat("J") {
            return self.pack();
        }
        if self.eat("L_Z") {
            self.encoding()?;
        } else if self.eat("L") {
            self.ty()?;
            self.eat("n");
            self.eat_while(|c| c.is_ascii_digit());
        } else {
            return self.ty();
        }
        self.expect("E")
    }

    /// Whether there are any.
    fn cv_qualifiers(&mut self) -> bool {
        ["r", "V", "K"].map(|qualifier| self.eat(qualifier)).contains(&true)
    }

    fn ty(&mut self) -> Option<()> {
        if self.eat_any(BUILTIN_TYPES) {
            return Some(());
        }
        if self.rest.starts_with('S') && !self.rest.starts_with("St") {
            self.substitution()?;
            if !self.rest.starts_with('I') {
                return Some(());
            }
            self.template_arguments()?;
        } else {
            self.nested(Self::compound_type)?;
        }
        self.add_candidate();
        Some(())
    }

    fn compound_type(&mut self) -> Option<()> {
        if self.eat_any(&["P", "R", "O"]) {
            self.ty()
        } else if self.eat("Dp") {
            // The demangler spells a pack rightly only where it is expanded as it is.
            self.rest.starts_with('T').then(|| self.ty())?
        } else if let [b'r' | b'V' | b'K', ..] | [b'U', b'0'..=b'9', ..] = self.rest.as_bytes() {
            self.qualified_type()
        } else if self.eat_any(&["Dv", "A"]) {
            self.size()?;
            self.ty()
        } else if self.eat_any(&["DB", "DU"]) {
            self.size()
        } else if self.eat("F") {
            self.types()?;
            self.expect("E")
        } else if self.eat("T") {
            self.ordinal()
        } else if self.eat("u") {
            self.identifier()
        } else if let [b'N' | b'Z' | b'S' | b'0'..=b'9', ..] = self.rest.as_bytes() {
            self.name()
        } else {
            None
        }
    }

    fn qualified_type(&mut self) -> Option<()> {
        let mut layers = 0;
        while self.eat("U") {
            self.identifier()?;
            layers += 1;
        }
        layers += usize::from(self.cv_qualifiers());
        // Those would be the qualifiers of a member function, which make no type of their own.
        self.forbid(&['F'])?;
        self.ty()?;
        self.extra_candidates += layers - 1;
        Some(())
    }
}
