//! What the library returns.

use crate::error::{Error, Result};
use crate::notes::Note;
use crate::spirv::{ByteOrder, Module};
use std::borrow::Cow;

/// What [`translate`](crate::translate) is to make of its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// As [`to_spirv`](crate::to_spirv()).
    Spirv,
    /// As [`to_builtins`](crate::to_builtins).
    Builtins,
    /// As [`to_llvm_text`](crate::to_llvm_text).
    LlvmText,
    /// As [`to_llvm_bitcode`](crate::to_llvm_bitcode).
    LlvmBitcode,
}

/// The result of [`translate`](crate::translate).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// The module.
    pub output: Output,
    /// What was dropped or rewritten. It is empty unless [`Options::verbose`](crate::Options::verbose) is set.
    pub notes: Vec<Note>,
}

/// A module in the form of its [`Target`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// For [`Target::Spirv`] and [`Target::Builtins`].
    Spirv(Spirv),
    /// For [`Target::LlvmText`].
    LlvmText(String),
    /// For [`Target::LlvmBitcode`].
    LlvmBitcode(Vec<u8>),
}

impl Output {
    /// The content of its file.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Spirv(spirv) => spirv.bytes(),
            Self::LlvmText(text) => text.as_bytes().into(),
            Self::LlvmBitcode(bitcode) => bitcode.into(),
        }
    }
}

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

    /// Takes words as a runtime has them. Its [`bytes`](Self::bytes) are then the input of a translation, which checks
    /// them.
    pub fn from_words(words: impl Into<Vec<u32>>) -> Self {
        Self { words: words.into(), byte_order: ByteOrder::Little }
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
        Self::from_words(rspirv::binary::Assemble::assemble(module))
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

/// What [`check`](crate::check()) says of a module that passes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it is a kernel. Of a shader, only the rules that it shares with a kernel were checked.
    pub is_kernel: bool,
    /// Where the specification and spirv-val differ on it: the first rules that it breaks and that spirv-val does not
    /// enforce, and the constructs that only spirv-val rejects.
    pub warnings: Vec<Error>,
}

impl Verdict {
    /// A sentence on what was left unchecked, if anything was.
    pub fn caveat(&self) -> Option<&'static str> {
        (!self.is_kernel).then_some("this is a shader, so only the rules that it shares with kernels were checked")
    }
}
