//! Built-in variables. One is declared only if its address is needed, or if nothing reads it.

use super::{BuiltInVariable, Entry, Writer};
use crate::calls::spirv_names::{self, BuiltInType};
use crate::error::{Error, Result};
use crate::llvm::{Global, GlobalKind, TypeId, Value, Variable};
use crate::options::CallNames;
use crate::spirv::{BuiltIn, Id};

impl Writer<'_> {
    pub(super) fn declare_built_in(
        &mut self,
        id: Id,
        built_in: BuiltIn,
        content: TypeId,
        pointer_type: TypeId,
    ) -> Result<()> {
        built_in
            .info()
            .ok_or_else(|| Error::unsupported(format!("the built-in variable {built_in:?} is not known")))?;
        self.built_ins.push(BuiltInVariable { built_in, content, pointer_type, global: None, is_read: false });
        self.set(id, Entry::BuiltIn(self.built_ins.len() as u32 - 1));
        Ok(())
    }

    /// Whether the function for a variable takes the index of a component.
    pub(crate) fn is_by_component(&self, variable: usize) -> bool {
        let BuiltInVariable { built_in, content, .. } = self.built_ins[variable];
        spirv_names::built_in_type(built_in) == BuiltInType::Sizes && self.ir.lanes(content) == Some(3)
    }

    /// Declares the variables that no call stands for, which SPV-IR can do.
    pub(crate) fn keep_unread_built_ins(&mut self) -> Result<()> {
        for variable in 0..self.built_ins.len() {
            if !self.built_ins[variable].is_read && self.input.options.call_names == CallNames::Spirv {
                self.external_variable(variable)?;
            }
        }
        Ok(())
    }

    pub(crate) fn external_variable(&mut self, variable: usize) -> Result<Value> {
        let BuiltInVariable { built_in, content, pointer_type, global, .. } = self.built_ins[variable];
        if self.input.options.call_names != CallNames::Spirv {
            return Err(Error::unsupported(format!("OpenCL C has no address of the built-in variable {built_in:?}"))
                .with_help("load from the variable directly, or ask for SPV-IR"));
        }
        let global = global.unwrap_or_else(|| {
            let name = self.ir.names.intern(&spirv_names::built_in_name(built_in));
            let kind = GlobalKind::Variable(Variable { constant: true, ..Variable::default() });
            self.add_own_global(Global::new(name, content, pointer_type, kind))
        });
        self.built_ins[variable].global = Some(global);
        Ok(global.into())
    }
}
