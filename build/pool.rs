//! The shared tables that the rows of the grammar refer to by range.

use std::collections::HashMap;

/// A table of Rust expressions, which holds each distinct list once.
#[derive(Default)]
pub struct Pool {
    pub items: Vec<String>,
    starts: HashMap<Vec<String>, usize>,
}

impl Pool {
    /// The Rust for the range that holds `list`.
    pub fn span(&mut self, list: impl Iterator<Item = String>) -> String {
        let list: Vec<String> = list.collect();
        let length = list.len();
        let start = *self.starts.entry(list).or_insert_with_key(|list| {
            self.items.extend_from_slice(list);
            self.items.len() - length
        });
        format!("Span::new({start}, {})", start + length)
    }
}
