//! The attribute `memory(…)`, which says what memory a function may read and write.

use std::fmt;

use super::{Attribute, AttributeKind};

/// The spellings of no access, reading, writing and both, by their two bits.
const ACCESSES: [&str; 4] = ["none", "read", "write", "readwrite"];
/// The locations that every release has, before that of all other memory.
const LOCATIONS: [&str; 2] = ["argmem", "inaccessiblemem"];
const OTHER: usize = LOCATIONS.len();

/// The access to each of [`LOCATIONS`], and then to all other memory, which includes the locations of later releases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MemoryEffects([u8; OTHER + 1]);

impl MemoryEffects {
    /// From the words between the parentheses. `None` if one of them is no location and no access.
    pub(super) fn from_words<'w>(words: impl IntoIterator<Item = &'w str>) -> Option<Self> {
        let mut stated = [None; OTHER];
        let mut default = 0;
        let mut newer = 0;
        let mut location = None;
        for word in words {
            let Some(access) = ACCESSES.iter().position(|&access| access == word) else {
                if location.replace(word).is_some() {
                    return None;
                }
                continue;
            };
            match location.take().map(|name| LOCATIONS.iter().position(|&known| known == name)) {
                None => default = access as u8,
                Some(Some(index)) => stated[index] = Some(access as u8),
                Some(None) => newer |= access as u8,
            }
        }
        let [arguments, inaccessible] = stated.map(|access| access.unwrap_or(default));
        location.is_none().then_some(Self([arguments, inaccessible, default | newer]))
    }

    /// From the whole of an attribute's text, such as `memory(argmem: read)`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let inside = text.strip_prefix("memory(")?.strip_suffix(')')?;
        Self::from_words(inside.split([',', ':', ' ']).filter(|word| !word.is_empty()))
    }

    /// From bitcode, which has two bits for each location, and a version in the top byte.
    pub(super) fn from_bits(bits: u64) -> Self {
        const FIELDS: usize = 28;
        let field = |index: usize| (bits >> (2 * index)) as u8 & 3;
        Self([field(0), field(1), (OTHER..FIELDS).map(field).fold(0, |all, access| all | access)])
    }

    /// What an attribute of a function says of memory, if it is about that.
    pub(crate) fn of(attribute: Attribute) -> Option<Self> {
        match attribute {
            Attribute::Flag(AttributeKind::ReadNone) => Some(Self([0; 3])),
            Attribute::Flag(AttributeKind::ReadOnly) => Some(Self([1; 3])),
            Attribute::Flag(AttributeKind::WriteOnly) => Some(Self([2; 3])),
            Attribute::Int(AttributeKind::Memory, bits) => Some(Self::from_bits(bits)),
            _ => None,
        }
    }

    /// The one form that the IR has for it. A function that may do anything has none.
    pub(crate) fn attribute(self) -> Option<Attribute> {
        match self.0 {
            [0, 0, 0] => Some(Attribute::Flag(AttributeKind::ReadNone)),
            [1, 1, 1] => Some(Attribute::Flag(AttributeKind::ReadOnly)),
            [2, 2, 2] => Some(Attribute::Flag(AttributeKind::WriteOnly)),
            [3, 3, 3] => None,
            [arguments, inaccessible, other] => {
                Some(Attribute::Int(AttributeKind::Memory, (arguments | inaccessible << 2 | other << 4).into()))
            }
        }
    }
}

impl fmt::Display for MemoryEffects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let default = self.0[OTHER];
        let spell = |access: u8| ACCESSES[usize::from(access)];
        let differing = LOCATIONS.iter().zip(self.0).filter(|&(_, access)| access != default);
        let mut parts: Vec<_> = differing.map(|(name, access)| format!("{name}: {}", spell(access))).collect();
        if default != 0 || parts.is_empty() {
            parts.insert(0, spell(default).into());
        }
        write!(f, "memory({})", parts.join(", "))
    }
}
