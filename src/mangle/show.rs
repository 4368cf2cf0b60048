//! Spells a mangled name as people read it, in the style of `llvm-cxxfilt`.
//!
//! It never goes back in the name. A demangler that does can be made to take minutes over a hundred bytes.

use std::borrow::Cow;

use super::source_name;
use crate::limits;

#[rustfmt::skip]
const BUILTIN_TYPES: &[(&str, &str)] = &[
    ("v", "void"), ("w", "wchar_t"), ("b", "bool"), ("c", "char"), ("a", "signed char"), ("h", "unsigned char"),
    ("s", "short"), ("t", "unsigned short"), ("i", "int"), ("j", "unsigned int"), ("l", "long"), ("m", "unsigned long"),
    ("x", "long long"), ("y", "unsigned long long"), ("n", "__int128"), ("o", "unsigned __int128"), ("f", "float"),
    ("d", "double"), ("e", "long double"), ("z", "..."), ("Dh", "half"), ("DF16_", "_Float16"),
    ("DF16b", "std::bfloat16_t"), ("Dn", "std::nullptr_t"), ("Du", "char8_t"), ("Ds", "char16_t"), ("Di", "char32_t"),
    ("Da", "auto"),
];

#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("nw", " new"), ("na", " new[]"), ("dl", " delete"), ("da", " delete[]"), ("ps", "+"), ("ng", "-"), ("ad", "&"),
    ("de", "*"), ("co", "~"), ("pl", "+"), ("mi", "-"), ("ml", "*"), ("dv", "/"), ("rm", "%"), ("an", "&"), ("or", "|"),
    ("eo", "^"), ("aS", "="), ("pL", "+="), ("mI", "-="), ("mL", "*="), ("dV", "/="), ("rM", "%="), ("aN", "&="),
    ("oR", "|="), ("eO", "^="), ("ls", "<<"), ("rs", ">>"), ("lS", "<<="), ("rS", ">>="), ("eq", "=="), ("ne", "!="),
    ("lt", "<"), ("gt", ">"), ("le", "<="), ("ge", ">="), ("ss", "<=>"), ("nt", "!"), ("aa", "&&"), ("oo", "||"),
    ("pp", "++"), ("mm", "--"), ("cm", ","), ("pt", "->"), ("cl", "()"), ("ix", "[]"),
];

/// The names of what a compiler makes for a type. SYCL names a kernel as the first.
const SPECIAL_NAMES: &[(&str, &str)] = &[("TS", "typeinfo name for "), ("TI", "typeinfo for "), ("TV", "vtable for ")];

/// The substitutions that every name starts with, as far as device code has them.
const STANDARD_NAMES: &[(&str, &str)] = &[("Sa", "std::allocator"), ("Sb", "std::basic_string")];

/// The suffixes of integer literals, by the code of their type.
const LITERAL_SUFFIXES: &[(&str, &str)] = &[("i", ""), ("j", "u"), ("l", "l"), ("m", "ul"), ("x", "ll"), ("y", "ull")];

/// `symbol` demangled. One that is not mangled, is invalid or holds an expression stays as it is.
pub(crate) fn display(symbol: &str) -> Cow<'_, str> {
    let demangled = || {
        let rest = symbol.strip_prefix("_Z").filter(|_| symbol.len() <= limits::MANGLED_NAME_BYTES)?;
        let bytes_left = symbol.len() * limits::TEXT_EXPANSION;
        let mut speller = Speller { rest, substitutions: Vec::new(), arguments: Vec::new(), depth: 0, bytes_left };
        let text = speller.encoding()?;
        match speller.rest {
            "" => Some(text),
            suffix => suffix.starts_with('.').then(|| format!("{text} ({suffix})")),
        }
    };
    demangled().map_or(Cow::Borrowed(symbol), Cow::Owned)
}

/// A type, with what stands after the name that it declares: the length of an array, or the parameters of a function.
#[derive(Clone, Default)]
struct Spelt {
    left: String,
    right: String,
}

impl From<String> for Spelt {
    fn from(left: String) -> Self {
        Spelt { left, right: String::new() }
    }
}

impl Spelt {
    fn whole(self) -> String {
        self.left + &self.right
    }

    /// A pointer or a reference to this. Two references collapse into one.
    fn behind(self, mark: &str) -> Spelt {
        let Spelt { left, right } = self;
        match left.strip_suffix("&&") {
            Some(referent) if mark != "*" => Spelt { left: format!("{referent}{mark}"), right },
            None if mark != "*" && left.ends_with('&') => Spelt { left, right },
            _ if right.is_empty() || right.starts_with(')') => Spelt { left: left + mark, right },
            _ => Spelt { left: format!("{} ({mark}", left.trim_end()), right: format!("){right}") },
        }
    }
}

#[derive(Default)]
struct Name {
    text: String,
    /// The qualifiers of a member function.
    qualifiers: String,
    /// The template arguments that end it.
    arguments: Option<Vec<Spelt>>,
    /// It is a constructor, a destructor or a conversion.
    lacks_result: bool,
}

struct Speller<'a> {
    rest: &'a str,
    substitutions: Vec<Spelt>,
    /// The template arguments of the function.
    arguments: Vec<Spelt>,
    depth: usize,
    /// Substitutions let a short name stand for a vast one, so all text that is made is counted.
    bytes_left: usize,
}

impl<'a> Speller<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn eat_row(&mut self, table: &[(&str, &'static str)]) -> Option<&'static str> {
        table.iter().find(|row| self.eat(row.0)).map(|row| row.1)
    }

    /// The digits and capitals before `end`, which is taken too.
    fn digits_until(&mut self, end: char) -> Option<&'a str> {
        let (digits, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        digits.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase()).then_some(digits)
    }

    /// The index in `S_`, `S0_`, … or `T_`, `T0_`, …, after the letter.
    fn index(&mut self, radix: u32) -> Option<usize> {
        match self.digits_until('_')? {
            "" => Some(0),
            digits => usize::from_str_radix(digits, radix).ok()?.checked_add(1),
        }
    }

    fn identifier(&mut self) -> Option<&'a str> {
        let (name, rest) = source_name(self.rest)?;
        self.rest = rest;
        Some(name)
    }

    fn counted(&mut self, spelt: Spelt) -> Option<Spelt> {
        self.bytes_left = self.bytes_left.checked_sub(spelt.left.len() + spelt.right.len())?;
        Some(spelt)
    }

    fn remember(&mut self, spelt: Spelt) -> Option<Spelt> {
        self.substitutions.push(spelt.clone());
        self.counted(spelt)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth <= limits::MANGLED_NESTING { read(self) } else { None };
        self.depth -= 1;
        result
    }

    fn encoding(&mut self) -> Option<String> {
        if let Some(what) = self.eat_row(SPECIAL_NAMES) {
            return Some(format!("{what}{}", self.ty()?.whole()));
        }
        let Name { text, qualifiers, arguments, lacks_result } = self.name()?;
        if self.is_at_end() {
            return Some(text);
        }
        let mut result = Spelt::default();
        if let Some(arguments) = arguments {
            self.arguments = arguments;
            if !lacks_result {
                result = self.ty()?;
                result.left.extend(result.right.is_empty().then_some(' '));
            }
        }
        Some(format!("{}{text}({}){}{qualifiers}", result.left, self.parameters()?, result.right))
    }

    fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(['E', '.'])
    }

    fn parameters(&mut self) -> Option<String> {
        let (is_void, mut parameters) = (self.eat("v"), Vec::new());
        while !is_void && !self.is_at_end() {
            parameters.push(self.ty()?);
        }
        Some(list(&parameters))
    }

    fn name(&mut self) -> Option<Name> {
        if self.eat("Z") {
            return self.nested(Self::local_name);
        }
        let is_nested = self.eat("N");
        let mut name = Name::default();
        if is_nested {
            name.qualifiers = self.qualifiers();
            name.qualifiers.extend(self.eat_row(&[("R", " &"), ("O", " &&")]));
        }
        // Each part makes a prefix that later parts may stand for, but the last does not, and nor does a substitution.
        let mut is_new = false;
        if self.eat("St") {
            name.text = format!("std::{}", self.unqualified_name("")?);
            is_new = true;
        } else if self.rest.starts_with(['S', 'T']) {
            is_new = self.rest.starts_with('T');
            name.text = self.back_reference()?.whole();
        }
        loop {
            let has_arguments = !name.text.is_empty() && name.arguments.is_none() && self.rest.starts_with('I');
            if !has_arguments && !name.text.is_empty() && (!is_nested || self.eat("E")) {
                return Some(name);
            }
            if std::mem::replace(&mut is_new, true) {
                self.remember(name.text.clone().into())?;
            }
            if has_arguments {
                let arguments = self.template_arguments()?;
                name.text += &format!("<{}>", list(&arguments));
                name.arguments = Some(arguments);
            } else {
                (name.lacks_result, name.arguments) =
                    (self.rest.starts_with(['C', 'D']) || self.rest.starts_with("cv"), None);
                let part = self.unqualified_name(&name.text)?;
                name.text += if name.text.is_empty() { "" } else { "::" };
                name.text += &part;
            }
        }
    }

    /// What follows `Z`: a function, and a name within it.
    fn local_name(&mut self) -> Option<Name> {
        let function = self.encoding()?;
        self.eat("E").then_some(())?;
        let name = self.name()?;
        // A number tells apart equal names in one function.
        if self.eat("__") {
            self.digits_until('_')?;
        } else if let [b'_', b'0'..=b'9', ..] = self.rest.as_bytes() {
            self.rest = &self.rest[2..];
        }
        Some(Name { text: self.counted(format!("{function}::{}", name.text).into())?.left, ..name })
    }

    fn unqualified_name(&mut self, scope: &str) -> Option<String> {
        self.eat("L");
        let mut name = if let Some(name) = self.identifier() {
            if name.starts_with("_GLOBAL__N") { "(anonymous namespace)" } else { name }.to_owned()
        } else if let Some(mark) = self.eat_row(&[("C1", ""), ("C2", ""), ("D0", "~"), ("D1", "~"), ("D2", "~")]) {
            format!("{mark}{}", class_name(scope))
        } else if self.eat("Ut") {
            format!("'unnamed{}'", self.digits_until('_')?)
        } else if self.eat("Ul") {
            // A template parameter here is one of the lambda's own.
            let outer = std::mem::replace(&mut self.arguments, vec![String::from("auto").into()]);
            let parameters = self.nested(Self::parameters).filter(|_| self.eat("E"))?;
            self.arguments = outer;
            format!("'lambda{}'({parameters})", self.digits_until('_')?)
        } else if self.eat("cv") {
            format!("operator {}", self.ty()?.whole())
        } else {
            format!("operator{}", self.eat_row(OPERATORS)?)
        };
        while self.eat("B") {
            name += &format!("[abi:{}]", self.identifier()?);
        }
        Some(name)
    }

    /// A substitution or a template parameter.
    fn back_reference(&mut self) -> Option<Spelt> {
        if let Some(name) = self.eat_row(STANDARD_NAMES) {
            return Some(name.to_owned().into());
        }
        let spelt = if self.eat("T") {
            self.index(10).and_then(|index| self.arguments.get(index))?
        } else {
            self.eat("S").then(|| self.index(36))?.and_then(|index| self.substitutions.get(index))?
        };
        self.counted(spelt.clone())
    }

    /// What follows `I`, or `J` for a pack, with that letter.
    fn template_arguments(&mut self) -> Option<Vec<Spelt>> {
        self.rest = self.rest.strip_prefix(['I', 'J'])?;
        let mut arguments = Vec::new();
        while !self.eat("E") {
            let argument = match self.rest.as_bytes().first()? {
                b'J' => list(&self.nested(Self::template_arguments)?).into(),
                b'L' => self.nested(Self::literal)?.into(),
                _ => self.ty()?,
            };
            arguments.push(self.counted(argument)?);
        }
        Some(arguments)
    }

    fn literal(&mut self) -> Option<String> {
        if let Some(truth) = self.eat_row(&[("Lb0E", "false"), ("Lb1E", "true")]) {
            return Some(truth.into());
        }
        if self.eat("L_Z") {
            return self.encoding().filter(|_| self.eat("E"));
        }
        self.eat("L");
        let (cast, suffix) = match self.eat_row(LITERAL_SUFFIXES) {
            Some(suffix) => (String::new(), suffix),
            None => (format!("({})", self.ty()?.whole()), ""),
        };
        let sign = if self.eat("n") { "-" } else { "" };
        Some(format!("{cast}{sign}{}{suffix}", self.digits_until('E')?))
    }

    fn qualifiers(&mut self) -> String {
        let given = [("r", " restrict"), ("V", " volatile"), ("K", " const")].map(|row| self.eat_row(&[row]));
        given.into_iter().rev().flatten().collect()
    }

    fn ty(&mut self) -> Option<Spelt> {
        if let Some(name) = self.eat_row(BUILTIN_TYPES) {
            return Some(name.to_owned().into());
        }
        let is_substitution = self.rest.starts_with('S') && !self.rest.starts_with("St");
        if !is_substitution && !self.rest.starts_with('T') {
            return self.nested(Self::compound).and_then(|spelt| self.remember(spelt));
        }
        let mut spelt = self.back_reference()?;
        if !is_substitution {
            spelt = self.remember(spelt)?;
        }
        if !self.rest.starts_with('I') {
            return Some(spelt);
        }
        let arguments = self.nested(Self::template_arguments)?;
        self.remember(format!("{}<{}>", spelt.whole(), list(&arguments)).into())
    }

    fn compound(&mut self) -> Option<Spelt> {
        Some(if let Some(mark) = self.eat_row(&[("P", "*"), ("R", "&"), ("O", "&&")]) {
            self.ty()?.behind(mark)
        } else if self.rest.starts_with(['r', 'V', 'K']) || matches!(self.rest.as_bytes(), [b'U', b'0'..=b'9', ..]) {
            let mut qualifiers = Vec::new();
            while self.eat("U") {
                qualifiers.push(format!(" {}", self.identifier()?));
            }
            qualifiers.push(self.qualifiers());
            let mut spelt = self.ty()?;
            let end = if spelt.right.starts_with('(') { &mut spelt.right } else { &mut spelt.left };
            end.extend(qualifiers.into_iter().rev());
            spelt
        } else if self.eat("Dv") {
            let lanes = self.digits_until('_')?;
            format!("{} vector[{lanes}]", self.ty()?.whole()).into()
        } else if let Some(sign) = self.eat_row(&[("DB", ""), ("DU", "unsigned ")]) {
            format!("{sign}_BitInt({})", self.digits_until('_')?).into()
        } else if self.eat("A") {
            let (length, element) = (self.digits_until('_')?, self.ty()?);
            Spelt { left: element.left, right: format!(" [{length}]{}", element.right.trim_start()) }
        } else if self.eat("F") {
            let (result, parameters) = (self.ty()?, self.parameters().filter(|_| self.eat("E"))?);
            Spelt { left: result.left + " ", right: format!("({parameters}){}", result.right) }
        } else if self.eat("Dp") {
            // Only a pack that is expanded as it is can be spelt without taking it apart.
            self.rest.starts_with('T').then(|| self.ty())??
        } else if self.eat("u") {
            self.identifier()?.to_owned().into()
        } else {
            self.name()?.text.into()
        })
    }
}

/// The items between commas. An empty pack is none.
fn list(items: &[Spelt]) -> String {
    let spelt = items.iter().filter(|item| !item.left.is_empty()).map(|item| item.clone().whole());
    spelt.collect::<Vec<_>>().join(", ")
}

/// The name of the class `scope` without its own scopes, its template arguments and its tags.
fn class_name(scope: &str) -> &str {
    let mut open = 0;
    let is_outside = |character: char| {
        open += i32::from(character == '>') - i32::from(character == '<');
        open == 0 && character != '<'
    };
    let end = scope.rfind(is_outside).map_or(0, |at| at + scope[at..].chars().next().map_or(0, char::len_utf8));
    scope[..end].rsplit("::").next().and_then(|name| name.split('[').next()).unwrap_or_default()
}
