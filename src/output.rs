//! A finished SPIR-V module, as the library returns it.

use crate::error::Result;
use crate::spirv::{ByteOrder, Module};
use std::borrow::Cow;

/// A SPIR-V module.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spirv {
    words: Vec<u32>,
    byte_order: ByteOrder,
}

impl Spirv {
    pub(crate) fn encode(module: Module) -> Result<Self> {
        Ok(Self { byte_order: module.byte_order, words: module.encode()? })
    }

    /// The words, as a runtime takes them.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The words, without a copy.
    pub fn into_words(self) -> Vec<u32> {
        self.words
    }

    /// The content of a `.spv` file: little-endian, unless the input was a big-endian module.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        if self.byte_order == ByteOrder::NATIVE {
            return Cow::Borrowed(bytemuck::cast_slice(&self.words));
        }
        self.words.iter().flat_map(|word| word.swap_bytes().to_ne_bytes()).collect()
    }
}
