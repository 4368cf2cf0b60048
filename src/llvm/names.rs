//! The interned strings of a module.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Handle;
use super::arena::{handle, widen};

handle! {
    /// An interned string: `module[name]` is its text, and equal names have equal handles.
    Name
}

impl Name {
    /// The empty string, which is the name of whatever has none.
    pub(crate) const EMPTY: Name = Name(0);

    pub(crate) fn is_empty(self) -> bool {
        self == Name::EMPTY
    }
}

#[derive(Debug, Clone, Copy)]
enum Spelling<'a> {
    Borrowed(&'a str),
    Copied { start: u32, end: u32 },
}

/// Every string of a module. Those that the input spells out are borrowed from it.
#[derive(Debug, Clone)]
pub(crate) struct Names<'a> {
    spellings: Vec<Spelling<'a>>,
    copied: String,
    /// Each name with its hash, so that growing the table reads no string again.
    table: HashTable<(u32, Name)>,
}

impl Default for Names<'_> {
    fn default() -> Self {
        Names { spellings: vec![Spelling::Borrowed("")], copied: String::new(), table: HashTable::new() }
    }
}

impl<'a> Names<'a> {
    #[inline]
    pub(crate) fn get(&self, name: Name) -> &str {
        match self.spellings[name.index()] {
            Spelling::Borrowed(text) => text,
            Spelling::Copied { start, end } => &self.copied[start as usize..end as usize],
        }
    }

    /// The number of names, for sizing a side table.
    pub(crate) fn len(&self) -> usize {
        self.spellings.len()
    }

    /// The handle of `text`, if anything in the module is spelt so.
    pub(crate) fn find(&self, text: &str) -> Option<Name> {
        self.search(text).ok()
    }

    /// Interns `text` without copying it.
    pub(crate) fn borrow(&mut self, text: &'a str) -> Name {
        self.search(text).unwrap_or_else(|hash| self.insert(hash, Spelling::Borrowed(text)))
    }

    /// Interns a copy of `text`.
    pub(crate) fn copy(&mut self, text: &str) -> Name {
        self.search(text).unwrap_or_else(|hash| {
            let start = self.copied.len() as u32;
            self.copied.push_str(text);
            self.insert(hash, Spelling::Copied { start, end: self.copied.len() as u32 })
        })
    }

    /// The name, or the hash to insert it under.
    fn search(&self, text: &str) -> Result<Name, u32> {
        if text.is_empty() {
            return Ok(Name::EMPTY);
        }
        let hash = FxBuildHasher.hash_one(text) as u32;
        let found = self.table.find(widen(hash), |&(other, name)| other == hash && self.get(name) == text);
        found.map(|&(_, name)| name).ok_or(hash)
    }

    fn insert(&mut self, hash: u32, spelling: Spelling<'a>) -> Name {
        let name = Name::new(self.spellings.len());
        self.spellings.push(spelling);
        self.table.insert_unique(widen(hash), (hash, name), |&(hash, _)| widen(hash));
        name
    }
}
