//! Writes the mangled name of a function at global scope, as clang does.

use foldhash::HashMap;

use super::{Qualifiers, SCALAR_CODES, Scalar, Type};

/// The symbol of `name(parameters)`.
pub(crate) fn mangle(name: &str, parameters: &[Type]) -> String {
    let mut writer = Writer { text: String::from("_Z"), substitutions: HashMap::default() };
    writer.identifier(name);
    writer.parameters(parameters);
    writer.text
}

/// One type, as it stands among the parameters in a symbol.
pub(crate) fn mangle_type(ty: &Type) -> String {
    let mut writer = Writer { text: String::new(), substitutions: HashMap::default() };
    writer.ty(ty);
    writer.text
}

/// Something that has been written, and is abbreviated when it comes again.
#[derive(PartialEq, Eq, Hash)]
enum Candidate<'a> {
    Type(&'a Type),
    Name(&'a str),
}

struct Writer<'a> {
    text: String,
    /// The number of each, in the order in which they were completed.
    substitutions: HashMap<Candidate<'a>, usize>,
}

impl<'a> Writer<'a> {
    fn identifier(&mut self, name: &str) {
        self.text += &name.len().to_string();
        self.text += name;
    }

    fn parameters(&mut self, parameters: &'a [Type]) {
        if parameters.is_empty() {
            self.text.push('v');
        }
        parameters.iter().for_each(|parameter| self.ty(parameter));
    }

    /// Writes the substitution for `candidate` if it has one, else has `spell` write it out.
    fn once(&mut self, candidate: Candidate<'a>, spell: impl FnOnce(&mut Self)) {
        let Some(index) = self.substitutions.get(&candidate).copied() else {
            spell(self);
            self.substitutions.insert(candidate, self.substitutions.len());
            return;
        };
        write_substitution(&mut self.text, index);
    }

    fn ty(&mut self, ty: &'a Type) {
        let (prefix, inner) = match ty {
            Type::Scalar(scalar) => return self.scalar(*scalar),
            Type::Other => return self.scalar(Scalar::Void),
            Type::Named(name) => return self.named(name),
            Type::Qualified(qualifiers, inner) if *qualifiers == Qualifiers::default() => return self.ty(inner),
            Type::Qualified(qualifiers, inner) => (spelling(*qualifiers), Some(inner)),
            Type::Block => ("U13block_pointerFvvE".into(), None),
            Type::BitInt { bits, signed } => (format!("D{}{bits}_", if *signed { 'B' } else { 'U' }), None),
            Type::Vector(lanes, element) => (format!("Dv{lanes}_"), Some(element)),
            Type::Array(length, element) => (format!("A{length}_"), Some(element)),
            Type::Pointer(pointee) => ("P".into(), Some(pointee)),
            Type::Atomic(inner) => ("U7_Atomic".into(), Some(inner)),
        };
        self.once(Candidate::Type(ty), |writer| {
            writer.text += &prefix;
            inner.into_iter().for_each(|inner| writer.ty(inner));
        });
    }

    fn scalar(&mut self, scalar: Scalar) {
        self.text.extend(SCALAR_CODES.iter().filter(|row| row.0 == scalar).map(|row| row.1));
    }

    fn named(&mut self, name: &'a str) {
        let is_nested = name.contains("::") && !self.substitutions.contains_key(&Candidate::Name(name));
        self.text.extend(is_nested.then_some('N'));
        self.scoped(name);
        self.text.extend(is_nested.then_some('E'));
    }

    fn scoped(&mut self, name: &'a str) {
        self.once(Candidate::Name(name), |writer| match name.rsplit_once("::") {
            Some((scope, last)) => {
                writer.scoped(scope);
                writer.identifier(last);
            }
            None => writer.identifier(name),
        });
    }
}

fn spelling(qualifiers: Qualifiers) -> String {
    let mut text = String::new();
    if let Some(address_space @ 1..) = qualifiers.address_space {
        let name = format!("AS{address_space}");
        text = format!("U{}{name}", name.len());
    }
    let letters = [(qualifiers.is_restrict, 'r'), (qualifiers.is_volatile, 'V'), (qualifiers.is_const, 'K')];
    text.extend(letters.iter().filter(|(is_set, _)| *is_set).map(|(_, letter)| letter));
    text
}

/// Writes `S_` for the first candidate, and `S0_`, `S1_` and so on for the rest.
pub(super) fn write_substitution(text: &mut String, index: usize) {
    text.push('S');
    if let Some(number) = index.checked_sub(1) {
        write_base_36(text, number);
    }
    text.push('_');
}

fn write_base_36(text: &mut String, number: usize) {
    if number >= 36 {
        write_base_36(text, number / 36);
    }
    text.extend(char::from_digit((number % 36) as u32, 36).map(|digit| digit.to_ascii_uppercase()));
}
