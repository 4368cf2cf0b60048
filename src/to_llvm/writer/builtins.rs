//! Declares the builtins that stand for instructions, each at its first call.

use super::Writer;
use super::names::{Spelling, mangled_type};
use super::signature::{Argument, Style};
use crate::calls::spirv_names::PREFIX;
use crate::error::Result;
use crate::llvm::{self, Global, GlobalId, GlobalKind, TypeId};
use crate::llvm::{Attribute, AttributeKind, AttributesId, CallingConvention};
use crate::{limits, mangle};

impl Writer<'_> {
    /// An image or the like may be spelt as a pointer, whose address space is then the target's.
    fn mangled_parameter(&self, parameter: &Argument<TypeId>, spelling: Spelling) -> mangle::Type {
        let mut ty = mangled_type(&self.ir, parameter, spelling);
        if self.ir.is_opaque(parameter.value)
            && let mangle::Type::Pointer(pointee) = &mut ty
            && let mangle::Type::Qualified(qualifiers, _) = &mut **pointee
        {
            let space = self.input.machine.space(qualifiers.address_space.unwrap_or(0));
            qualifiers.address_space = (space != 0).then_some(space);
        }
        ty
    }

    pub(crate) fn builtin_for(
        &mut self,
        name: &str,
        style: Style,
        arguments: &[Argument],
        result: TypeId,
    ) -> Result<GlobalId> {
        let mut signature = std::mem::take(&mut self.declared.scratch);
        signature.head = Some((self.ir.names.intern(name), style, result));
        signature.parameters.clear();
        let fixed = if style == Style::Variadic { 1 } else { arguments.len() };
        for &Argument { value, is_unsigned, pointee, qualifier, type_name } in arguments.iter().take(fixed) {
            let value = self.ir.type_of(value);
            signature.parameters.push(Argument { value, is_unsigned, pointee, qualifier, type_name });
        }
        let callee = match self.declared.functions.get(&signature) {
            Some(&callee) => callee,
            None => {
                let callee = self.declare_builtin(name, style, &signature.parameters, result)?;
                *self.declared.functions.entry(signature.clone()).or_insert(callee)
            }
        };
        self.declared.scratch = signature;
        Ok(callee)
    }

    fn declare_builtin(
        &mut self,
        name: &str,
        style: Style,
        parameters: &[Argument<TypeId>],
        result: TypeId,
    ) -> Result<GlobalId> {
        let spelling = if name.starts_with(PREFIX) { Spelling::Spirv } else { Spelling::OpenCl };
        let symbol = match style {
            Style::Plain | Style::PlainIndirect | Style::Variadic | Style::Intrinsic => name.to_owned(),
            _ => {
                let visible = parameters.iter().skip((style == Style::Indirect).into());
                let types: Vec<_> = visible
                    .take(limits::MANGLED_TYPES)
                    .map(|parameter| self.mangled_parameter(parameter, spelling))
                    .collect();
                mangle::mangle(name, &types)
            }
        };
        self.budget.spend(symbol.len())?;
        let types: Vec<_> = parameters.iter().map(|parameter| parameter.value).collect();
        let name = self.ir.names.intern(&symbol);
        let ty = self.ir.function_type(result, &types, style == Style::Variadic);
        // The module may import the same function. One that it defines might be written with this very instruction.
        if let Some(&known) = self.symbols.named.get(&name)
            && self.ir[known].value_type == ty
            && (style == Style::Intrinsic || !self.symbols.defined.contains(&known))
        {
            return Ok(known);
        }
        let attributes = self.builtin_attributes(style, parameters);
        let convention = if style == Style::Intrinsic { CallingConvention::C } else { CallingConvention::SPIR_FUNC };
        let function =
            llvm::Function { convention, attributes, arguments: self.ir.add_arguments(ty), ..Default::default() };
        let pointer_type = self.code_pointer();
        Ok(self.add_own_global(Global::new(name, ty, pointer_type, GlobalKind::Function(function))))
    }

    fn builtin_attributes(&mut self, style: Style, parameters: &[Argument<TypeId>]) -> AttributesId {
        let kinds: &[AttributeKind] = match style {
            // LLVM knows the attributes of its own functions.
            Style::Intrinsic => &[],
            Style::Pure => &[AttributeKind::NoUnwind, AttributeKind::WillReturn, AttributeKind::ReadNone],
            Style::NoReturn => &[AttributeKind::NoUnwind, AttributeKind::NoReturn],
            _ => &[AttributeKind::NoUnwind, AttributeKind::Convergent],
        };
        let function = self.ir.attribute_set(&mut kinds.iter().copied().map(Attribute::Flag).collect());
        let returned = parameters
            .first()
            .and_then(|first| first.pointee)
            .filter(|_| matches!(style, Style::Indirect | Style::PlainIndirect));
        let first = self
            .ir
            .attribute_set(&mut Vec::from_iter(returned.map(|ty| Attribute::Type(AttributeKind::StructRet, ty))));
        self.ir.intern_attributes(function, Default::default(), &[first])
    }
}
