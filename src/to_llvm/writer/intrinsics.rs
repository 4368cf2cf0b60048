//! The names of intrinsics.

use std::fmt::Write;

use super::Writer;
use crate::calls::intrinsics::{Intrinsic, PREFIX};
use crate::error::Result;
use crate::llvm::{FloatKind, Type, TypeId};

impl Writer<'_> {
    /// The name of an intrinsic, which goes on with the types of `overloads`.
    pub(crate) fn intrinsic_name(&self, intrinsic: Intrinsic, overloads: &[TypeId]) -> Result<String> {
        Ok(self.overloaded_name(&[PREFIX, self.input.intrinsics.name(intrinsic)?].concat(), overloads))
    }

    /// `stem`, and then the types of `overloads` as LLVM spells them in the names of intrinsics.
    pub(crate) fn overloaded_name(&self, stem: &str, overloads: &[TypeId]) -> String {
        let mut name = String::with_capacity(stem.len() + 8 * overloads.len());
        name += stem;
        for &ty in overloads {
            name.push('.');
            name.extend(self.ir.lanes(ty).map(|lanes| format!("v{lanes}")));
            let (letters, number) = match self.ir[self.ir.scalar_type(ty)] {
                Type::Pointer(address_space) => ("p", address_space),
                Type::Float(FloatKind::BFloat) => ("bf", 16),
                Type::Float(kind) => ("f", kind.bits()),
                _ => ("i", self.ir.width(ty)),
            };
            _ = write!(name, "{letters}{number}");
        }
        name
    }
}
