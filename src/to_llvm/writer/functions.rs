//! Gives the functions of the input their types, parameters, attributes and decorations.

use std::iter::once;

use foldhash::HashSet;

use super::Writer;
use super::decorations::Subject;
use crate::calls::{attributes, metadata};
use crate::error::{Error, Result};
use crate::llvm::{Attribute, AttributeKind, AttributesId, CallingConvention, GlobalId, GlobalKind, Linkage, Type};
use crate::notes::Keep;
use crate::spirv::FunctionControl;
use crate::to_llvm::input::functions::Function;

impl<'m> Writer<'m> {
    /// Completes the globals that [`Self::find_functions`] has added, now that the types are known.
    pub(crate) fn declare_functions(&mut self) -> Result<()> {
        for (position, function) in self.input.functions.iter().enumerate() {
            if let Some(global) = self.symbols.functions[position] {
                self.declare_function(function, global).map_err(|error| error.about(function.id()))?;
            }
        }
        Ok(())
    }

    fn declare_function(&mut self, function: &Function<'m>, global: GlobalId) -> Result<()> {
        let header = function.header;
        let ty = self.ty(header.function_type)?;
        let parameters = function.parameters();
        let (result, types) = self.ir.signature(ty);
        let stated = parameters.iter().map(|parameter| self.ty(parameter.result_type).ok());
        if !matches!(self.ir[ty], Type::Function { .. }) || !stated.eq(types.iter().copied().map(Some)) {
            return Err(Error::malformed("the parameters of a function differ from its type"));
        }
        // The kernel takes the decorations of its wrapper too.
        let wrapper = function.wrapper.map(|position| &self.input.functions[position]);
        let twins = wrapper.map(|wrapper| wrapper.parameters()).unwrap_or_default();
        let arguments = self.ir.add_arguments(ty);
        let mut sets = Vec::new();
        let mut lists = Vec::new();
        for (position, (parameter, argument)) in parameters.iter().zip(arguments.iter()).enumerate() {
            self.ir[argument].name = self.local_name(parameter.result);
            let ids = once(parameter).chain(twins.get(position)).map(|parameter| parameter.result);
            let subject = match function.kernel {
                Some(_) => Subject::Parameter { ty: parameter.result_type, may_return: false },
                None => Subject::parameter(parameter.result_type, position, result),
            };
            let mut found = self.sort_decorations(ids, subject)?;
            sets.push(self.ir.attribute_set(&mut found.attributes));
            lists.push(found.nodes);
        }
        let ids = once(function).chain(wrapper).map(Function::id);
        let mut found = self.sort_decorations(ids, Subject::Function { result })?;
        found.attributes.extend(function_attributes(header.control).map(Attribute::Flag));
        found.attributes.extend(self.effects_of(function, global).map(Attribute::Flag));
        let own = self.ir.attribute_set(&mut found.attributes);
        let of_result = self.ir.attribute_set(&mut found.result);
        let attributes = self.ir.intern_attributes(own, of_result, &sets);
        let of_calls = self.ir.intern_attributes(Default::default(), of_result, &sets);
        if of_calls != AttributesId::NONE {
            self.symbols.call_attributes.insert(global, of_calls);
        }
        let mut attachments = Vec::from_iter(self.decoration_attachment(&found.nodes));
        if lists.iter().any(|list| !list.is_empty()) {
            let lists: Vec<_> = lists.iter().map(|list| self.ir.intern_node(list)).collect();
            attachments.push(self.ir.attachment(metadata::PARAMETER_DECORATIONS, &lists));
        }
        self.ir[global].value_type = ty;
        self.ir[global].attachments = self.ir.attachment_lists.add(&attachments);
        if let GlobalKind::Function(declared) = &mut self.ir[global].kind {
            declared.attributes = attributes;
            declared.arguments = arguments;
        }
        if !function.has_body() {
            self.ir[global].linkage = Linkage::External;
        }
        Ok(())
    }

    /// What an import may do. LLVM finds that out for a function with a body.
    fn effects_of(&mut self, function: &Function<'m>, global: GlobalId) -> Option<AttributeKind> {
        // Producers swap these two, and agree only that the function writes nothing.
        let writes_nothing = function.header.control.0 & (FunctionControl::Pure.0 | FunctionControl::Const.0) != 0;
        if function.has_body() {
            if writes_nothing {
                self.notes.dropped("`Pure` or `Const` on a function with a body", Keep::Nothing);
            }
            return None;
        }
        if writes_nothing {
            return Some(AttributeKind::ReadOnly);
        }
        // Any function but an intrinsic or a conversion may hold a barrier.
        let name = self.ir[global].name;
        let may_wait = !self.ir.is_reserved(name) && !self.ir[name].contains(crate::builtins::PREFIX);
        self.symbols.has_collective |= may_wait;
        may_wait.then_some(AttributeKind::Convergent)
    }

    /// LLVM may copy the call of a function into the arms of a branch unless it is `convergent`, which would split a
    /// barrier inside it. Marking too many does no harm, since LLVM takes the attribute off where nothing needs it.
    pub(crate) fn mark_convergent(&mut self) -> Result<()> {
        if !self.symbols.has_collective {
            return Ok(());
        }
        let callable = self.ir.functions().filter(|(_, _, function)| {
            function.convention == CallingConvention::SPIR_FUNC && !function.blocks.is_empty()
        });
        let callable: Vec<GlobalId> = callable.map(|(id, ..)| id).collect();
        callable.into_iter().try_for_each(|id| self.add_attribute(id, Attribute::Flag(AttributeKind::Convergent)))
    }
}

/// The attributes for a function control mask, without the combinations that LLVM refuses.
fn function_attributes(control: FunctionControl) -> impl Iterator<Item = AttributeKind> {
    let rows = attributes::FUNCTION.iter().filter(|row| control.0 & row.spirv.0 != 0);
    let mut kinds: HashSet<_> = rows.map(|row| row.llvm).chain([AttributeKind::NoUnwind]).collect();
    if kinds.contains(&AttributeKind::OptNone) {
        kinds.insert(AttributeKind::NoInline);
    }
    if kinds.contains(&AttributeKind::NoInline) {
        kinds.remove(&AttributeKind::AlwaysInline);
    }
    kinds.into_iter()
}
