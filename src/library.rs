//! A SPIR-V library, as far as linking against it needs to know it.

use crate::error::Result;
use crate::spirv::symbols::{self, Symbol};
use crate::spirv::{LinkageType, Module, Section};
use foldhash::HashMap;
use std::{fmt, sync::Arc};

/// A SPIR-V library that the output will be linked with, for [`Options::link_against`](crate::Options::link_against).
///
/// It is read once, and is cheap to clone.
#[derive(Clone)]
pub struct Library(pub(crate) Arc<Interface>);

pub(crate) struct Interface {
    pub(crate) name: String,
    /// Without its functions: only the types are looked at.
    pub(crate) module: Module,
    pub(crate) exports: HashMap<Vec<u8>, Symbol>,
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Library").field(&self.0.name).finish()
    }
}

impl Library {
    /// Reads the exports of a SPIR-V module. Messages call it `name`.
    pub fn new(name: impl Into<String>, spirv: &[u8]) -> Result<Self> {
        let name = name.into();
        let mut module = Module::decode(spirv).map_err(|error| error.in_input(&name))?;
        let exports = symbols::with_linkage(&module, |linkage| linkage != LinkageType::Import);
        let exports = exports.map_err(|error| error.in_input(&name))?;
        let exports = exports.into_iter().map(|symbol| (symbol.name.clone(), symbol)).collect();
        module.take(Section::Definitions);
        Ok(Self(Arc::new(Interface { name, module, exports })))
    }
}
