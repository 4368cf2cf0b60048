//! The strings of a module.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Handle;
use super::arena::{handle, widen};

handle! {
    /// A string: `module[name]` is its text. Equal names that are interned have equal handles.
    Name
}

impl Name {
    /// The empty string, which is the name of whatever has none.
    pub(crate) const EMPTY: Name = Name(0);

    pub(crate) fn is_empty(self) -> bool {
        self == Name::EMPTY
    }
}

/// Every string of a module, end to end.
#[derive(Debug, Clone)]
pub(crate) struct Names {
    text: String,
    /// Where each name starts in `text`, and where the last one ends.
    starts: Vec<u32>,
    /// Each interned name with its hash, so that growing the table reads no string again.
    table: HashTable<(u32, Name)>,
    hasher: RandomState,
}

impl Default for Names {
    fn default() -> Self {
        Names { text: String::new(), starts: vec![0, 0], table: HashTable::new(), hasher: RandomState::default() }
    }
}

impl Names {
    #[inline]
    pub(crate) fn get(&self, name: Name) -> &str {
        &self.text[self.starts[name.index()] as usize..self.starts[name.index() + 1] as usize]
    }

    /// Whether `name` is `text`. Most names differ in their length.
    #[inline]
    pub(super) fn is(&self, name: Name, text: &str) -> bool {
        let [start, end] = [0, 1].map(|next| self.starts[name.index() + next] as usize);
        end - start == text.len() && self.text.as_bytes()[start..end] == *text.as_bytes()
    }

    /// Makes room for so many more interned names.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.starts.reserve(count);
        self.table.reserve(count, |&(hash, _)| widen(hash));
    }

    /// The number of names, for sizing a side table.
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The handle of `text`, if it is interned.
    pub(crate) fn find(&self, text: &str) -> Option<Name> {
        self.search(text).ok()
    }

    pub(crate) fn intern(&mut self, text: &str) -> Name {
        self.search(text).unwrap_or_else(|hash| {
            let name = self.add(text);
            self.insert(hash, name)
        })
    }

    /// The interned name with the text of `name`, which may have come from [`Names::add`].
    pub(crate) fn shared(&mut self, name: Name) -> Name {
        self.search(self.get(name)).unwrap_or_else(|hash| self.insert(hash, name))
    }

    fn insert(&mut self, hash: u32, name: Name) -> Name {
        self.table.insert_unique(widen(hash), (hash, name), |&(hash, _)| widen(hash));
        name
    }

    /// Interns a name of any bytes. SPIR-V has only UTF-8, so each other byte is spelt as in text IR: `\E9`.
    pub(super) fn intern_bytes(&mut self, bytes: &[u8]) -> Name {
        match str::from_utf8(bytes) {
            Ok(text) => self.intern(text),
            Err(_) => self.intern(&escape_stray_bytes(bytes)),
        }
    }

    /// Adds a name that is only ever shown, and so need not be interned.
    #[inline]
    pub(crate) fn add(&mut self, text: &str) -> Name {
        if text.is_empty() {
            return Name::EMPTY;
        }
        self.text.push_str(text);
        self.starts.push(self.text.len() as u32);
        Name::new(self.len() - 1)
    }

    /// The name, or the hash to insert it under.
    fn search(&self, text: &str) -> Result<Name, u32> {
        if text.is_empty() {
            return Ok(Name::EMPTY);
        }
        let hash = self.hasher.hash_one(text) as u32;
        let found = self.table.find(widen(hash), |&(other, name)| other == hash && self.is(name, text));
        found.map(|&(_, name)| name).ok_or(hash)
    }
}

/// `bytes`, with an escape of text IR for each that is no part of a character.
#[cold]
pub(super) fn escape_stray_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        // A lone backslash stands for itself, and must not pair with that of the escape.
        let backslashes = chunk.valid().bytes().rev().take_while(|&byte| byte == b'\\').count();
        if backslashes % 2 == 1 && !chunk.invalid().is_empty() {
            text.push('\\');
        }
        chunk.invalid().iter().for_each(|byte| text.push_str(&format!("\\{byte:02X}")));
    }
    text
}
