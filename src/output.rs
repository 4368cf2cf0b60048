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

    /// Assembles an rspirv module. Its [`bytes`](Self::bytes) are then the input of a translation.
    ///
    /// ```
    /// use spirv_translate::{Options, Spirv, rspirv};
    /// use rspirv::spirv::{AddressingModel, Capability, MemoryModel};
    ///
    /// let mut builder = rspirv::dr::Builder::new();
    /// builder.capability(Capability::Linkage);
    /// builder.memory_model(AddressingModel::Physical64, MemoryModel::OpenCL);
    /// let input = Spirv::from_rspirv(&builder.module());
    /// let output = spirv_translate::to_spirv(&input.bytes(), &Options::default())?.to_rspirv()?;
    /// assert_eq!(output.capabilities.len(), 1);
    /// # Ok::<(), spirv_translate::Error>(())
    /// ```
    pub fn from_rspirv(module: &rspirv::dr::Module) -> Self {
        Self { words: rspirv::binary::Assemble::assemble(module), byte_order: ByteOrder::Little }
    }

    /// The module in rspirv's form, with the narrow constants and encodings that rspirv's loader refuses.
    ///
    /// An enumerant that rspirv does not know becomes a literal. An opcode that it does not know is an error.
    pub fn to_rspirv(&self) -> Result<rspirv::dr::Module> {
        let module = Module::decode(&self.bytes())?;
        module.to_rspirv().map_err(|error| module.locate(error))
    }

    /// The content of a `.spv` file: little-endian, unless the input was a big-endian module.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        if self.byte_order == ByteOrder::NATIVE {
            return Cow::Borrowed(bytemuck::cast_slice(&self.words));
        }
        self.words.iter().flat_map(|word| word.swap_bytes().to_ne_bytes()).collect()
    }
}
