//! The containers of the IR: handles, runs of handles, pooled lists and interned items.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// A dense index into one of the arenas of a module. Side tables are vectors indexed by [`Handle::index`].
pub(crate) trait Handle: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub(super) u32);

        impl $crate::llvm::Handle for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }
            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(super) use handle;

/// Consecutive handles, such as the instructions of a block.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Run<H> {
    pub(crate) start: H,
    pub(crate) end: H,
}

impl<H: Handle> Run<H> {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Run { start: H::new(start), end: H::new(end) }
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start.index()..self.end.index()
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = H> + ExactSizeIterator + Clone {
        self.range().map(H::new)
    }

    pub(crate) fn len(self) -> usize {
        self.range().len()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.range().is_empty()
    }

    pub(crate) fn contains(self, handle: H) -> bool {
        self.range().contains(&handle.index())
    }
}

/// A list of `T` in a pool of the module. `module[list]` is its slice.
pub(crate) struct List<T> {
    start: u32,
    length: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    pub(crate) const EMPTY: Self = List { start: 0, length: 0, item: PhantomData };

    pub(crate) fn len(self) -> usize {
        self.length as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.length == 0
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

// Derived implementations would ask the same of `T`.
impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for List<T> {}
impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}
impl<T> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.length) == (other.start, other.length)
    }
}
impl<T> Eq for List<T> {}
impl<T> Hash for List<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.start) << 32 | u64::from(self.length));
    }
}
impl<T> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.range().fmt(f)
    }
}

/// The items of many lists, end to end.
#[derive(Debug, Clone)]
pub(crate) struct Pool<T> {
    items: Vec<T>,
    /// Each with its hash, so that growing the table reads no list again.
    interned: HashTable<(u32, List<T>)>,
    hasher: RandomState,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool { items: Vec::new(), interned: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<T: Copy + Eq + Hash> Pool<T> {
    /// Adds a list of its own, which may be changed later.
    #[inline]
    pub(crate) fn add(&mut self, items: &[T]) -> List<T> {
        self.add_each(items.iter().copied())
    }

    /// Adds a list that is shared: two interned lists are equal when their items are.
    pub(crate) fn intern(&mut self, items: &[T]) -> List<T> {
        self.intern_each(items.iter().copied())
    }

    /// As [`Pool::add`], for items that are not in a slice yet.
    #[inline]
    pub(super) fn add_each(&mut self, items: impl Iterator<Item = T>) -> List<T> {
        let start = self.items.len();
        self.items.extend(items);
        match self.items.len() - start {
            0 => List::EMPTY,
            length => List { start: start as u32, length: length as u32, item: PhantomData },
        }
    }

    /// As [`Pool::intern`], for items that are not in a slice yet.
    pub(super) fn intern_each(&mut self, items: impl Iterator<Item = T>) -> List<T> {
        let before = self.items.len();
        let list = self.add_each(items);
        let items = self.get(list);
        let hash = self.hasher.hash_one(items) as u32;
        let is_same = |&(other, known): &(u32, List<T>)| other == hash && self.get(known) == items;
        if let Some(&(_, known)) = self.interned.find(widen(hash), is_same) {
            self.items.truncate(before);
            return known;
        }
        self.interned.insert_unique(widen(hash), (hash, list), |&(hash, _)| widen(hash));
        list
    }

    /// The number of items in all lists.
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub(crate) fn get(&self, list: List<T>) -> &[T] {
        &self.items[list.range()]
    }

    /// The items of a list that came from [`Pool::add`].
    pub(crate) fn get_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.items[list.range()]
    }
}

/// An arena that holds each item once, so that equal handles mean equal items.
#[derive(Debug, Clone)]
pub(crate) struct Interner<T> {
    items: Vec<T>,
    /// Each index with its hash, so that growing the table reads no item again.
    indices: HashTable<(u32, u32)>,
    hasher: RandomState,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Interner { items: Vec::new(), indices: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<T: Eq + Hash> Interner<T> {
    pub(super) fn intern(&mut self, item: T) -> u32 {
        self.search(&item).unwrap_or_else(|hash| {
            let index = self.items.len() as u32;
            self.items.push(item);
            self.indices.insert_unique(widen(hash), (hash, index), |&(hash, _)| widen(hash));
            index
        })
    }

    /// Makes room for so many more items.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.items.reserve(count);
        self.indices.reserve(count, |&(hash, _)| widen(hash));
    }

    pub(super) fn find(&self, item: &T) -> Option<u32> {
        self.search(item).ok()
    }

    /// The index of `item`, or the hash to insert it under.
    #[inline]
    fn search(&self, item: &T) -> Result<u32, u32> {
        let hash = self.hasher.hash_one(item) as u32;
        let found =
            self.indices.find(widen(hash), |&(other, index)| other == hash && self.items[index as usize] == *item);
        found.map(|&(_, index)| index).ok_or(hash)
    }

    /// Adds an item with an identity of its own, which [`Interner::intern`] never returns.
    pub(super) fn add_distinct(&mut self, item: T) -> u32 {
        self.items.push(item);
        self.items.len() as u32 - 1
    }

    pub(super) fn replace_distinct(&mut self, index: u32, item: T) {
        self.items[index as usize] = item;
    }
}

impl<T> std::ops::Deref for Interner<T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// The table looks at both ends of a hash.
pub(super) fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
