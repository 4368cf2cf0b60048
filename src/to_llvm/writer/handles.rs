//! Images, samplers and events as pointers, which is how a runtime's library for a real processor declares them.

use super::Writer;
use super::names::opaque_stem;
use crate::calls::types::space;
use crate::llvm::{Handle, TypeId};

impl Writer<'_> {
    /// The names of builtins and the metadata of kernels are made from the opaque types, so this comes last.
    pub(crate) fn handles_to_pointers(&mut self) {
        for ty in (0..self.ir.types.len()).map(TypeId::new) {
            let address_space = match opaque_stem(&self.ir, ty) {
                // The images of OpenCL C do not say what they hold.
                "Image" if self.ir.type_parts(ty).eq([TypeId::VOID]) => self.input.machine.space(space::GLOBAL),
                "Sampler" => self.input.machine.space(space::CONSTANT),
                // LLVM's default one, whose pointers have the size of an opaque type on every target.
                "Event" => space::PRIVATE,
                _ => continue,
            };
            self.ir.write_as_pointer(ty, address_space);
        }
    }
}
