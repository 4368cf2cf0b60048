//! Tables that start with room for a small kernel. One that grows from nothing is moved five times on the way there.
//!
//! These are for the tables that a job has once. One for each function would cost more than it saves.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

/// About what the least kernel has of each thing, and just what a hash table of 64 slots holds.
pub(crate) const FEW: usize = 56;

pub(crate) fn map<K, V>() -> HashMap<K, V> {
    HashMap::with_capacity(FEW)
}

pub(crate) fn set<T>() -> HashSet<T> {
    HashSet::with_capacity(FEW)
}
