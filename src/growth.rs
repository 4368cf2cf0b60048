//! Keeps what a pass writes in step with the module that it is given.

use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::Module;

/// How much may be written for one module. It is checked wherever one instruction turns into as many as it has lanes.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    most: usize,
    for_each_byte: usize,
    what: &'static str,
}

impl Growth {
    /// For code, in words. It is made before the pass takes any section out.
    pub(crate) fn of_code(module: &Module) -> Self {
        Self::new(module, limits::EXPANSION, "the number of words that each byte of the module is rewritten to")
    }

    /// For text about the module, in bytes.
    pub(crate) fn of_text(module: &Module) -> Self {
        Self::new(module, limits::TEXT_EXPANSION, "the length of the text for each byte of input")
    }

    fn new(module: &Module, for_each_byte: usize, what: &'static str) -> Self {
        let bytes = module.words() * size_of::<u32>();
        let most = bytes.saturating_mul(for_each_byte).saturating_add(limits::EXPANSION_ALLOWANCE);
        Self { most, for_each_byte, what }
    }

    pub(crate) fn check(self, written: usize) -> Result<()> {
        if written > self.most { Err(Error::limit(self.what, self.for_each_byte)) } else { Ok(()) }
    }
}
