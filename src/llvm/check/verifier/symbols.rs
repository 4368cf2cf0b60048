//! The rules for functions and variables as a whole: linkage, kernels, LLVM's own lists, and metadata.

use super::{Verifier, intrinsics};
use crate::error::Result;
use crate::llvm::check_error::CheckError;
use crate::llvm::*;

impl Verifier<'_, '_> {
    pub(super) fn symbol(&mut self, id: GlobalId) -> Result<()> {
        let module = self.module;
        let global = &module[id];
        let is_list = global.as_variable().is_some() && matches!(module[global.value_type], Type::Array { .. });
        let fits = match global.linkage {
            Linkage::Appending => is_list,
            Linkage::Common => global.as_variable().is_some_and(|variable| {
                !variable.constant && variable.initializer.is_some_and(|value| module.is_zero(value))
            }),
            Linkage::ExternWeak => global.is_declaration(),
            linkage => !linkage.is_local() || global.visibility == Visibility::Default,
        };
        require!(fits, CheckError::Linkage(global.linkage.keyword()));
        match &global.kind {
            GlobalKind::Function(function) => self.function(id, function)?,
            GlobalKind::Variable(variable) => self.variable(id, variable)?,
            GlobalKind::Alias(_) => {}
        }
        match module[global.attachments].iter().find(|&&attachment| !self.can_have_metadata(global, attachment)) {
            Some(attachment) => Err(CheckError::Metadata(module[attachment.kind].into()).into()),
            None => Ok(()),
        }
    }

    fn function(&mut self, id: GlobalId, function: &Function) -> Result<()> {
        let module = self.module;
        let ty = module[id].value_type;
        let (result, parameters) = module.signature(ty);
        if let Some(&unsized_type) = parameters.iter().find(|&&ty| matches!(module[ty], Type::Opaque { .. })) {
            return Err(CheckError::Unsized(module.show_type(unsized_type)).into());
        }
        if function.convention == CallingConvention::SPIR_KERNEL {
            require!(result == TypeId::VOID, CheckError::Kernel("cannot have a result"));
            let sets = &module[module[function.attributes].parameters];
            let has_result = sets.iter().any(|&set| module.has_attribute(set, AttributeKind::StructRet));
            require!(!has_result, CheckError::Kernel("cannot have an `sret` parameter"));
            require!(
                matches!(module[ty], Type::Function { variadic: false, .. }),
                CheckError::Kernel("cannot be variadic")
            );
        }
        if self.is_reserved[id.index()] {
            intrinsics::check_declaration(module, id)?;
        }
        self.attributes(function.attributes, ty)
    }

    fn variable(&self, id: GlobalId, variable: &Variable) -> Result<()> {
        let module = self.module;
        let global = &module[id];
        let Some(initializer) = variable.initializer else { return Ok(()) };
        require!(self.has_address(initializer), CheckError::AddressOfIntrinsic);
        let layout = self.layout.get_or_init(|| DataLayout::new(module));
        let is_narrow = layout.size(global.pointer_type) == Some(4);
        require!(!is_narrow || self.size(global.value_type) <= u32::MAX.into(), CheckError::SizeOfVariable);
        let element = match module[global.value_type] {
            Type::Array { element, .. } if global.linkage == Linkage::Appending => Some(element),
            _ => None,
        };
        let fits = match &module[global.name] {
            "llvm.used" | "llvm.compiler.used" => {
                let members = module.members(Some(initializer));
                let is_named = |&member: &Value| matches!(module.strip_casts(member).kind(), ValueKind::Global(id) if !module[id].name.is_empty());
                element.is_some() && !members.is_empty() && members.iter().all(is_named)
            }
            "llvm.global_ctors" | "llvm.global_dtors" => match element.map(|element| module[element]) {
                Some(Type::Struct { fields, .. }) => matches!(
                    module[fields],
                    [TypeId::I32, function, data] if module[function] == Type::Pointer(0) && module.is_pointer(data)
                ),
                _ => false,
            },
            _ => true,
        };
        require!(
            fits,
            CheckError::Reserved { name: module[global.name].into(), problem: "is not the list that LLVM expects" }
        );
        Ok(())
    }

    fn can_have_metadata(&self, global: &Global, Attachment { kind, node }: Attachment) -> bool {
        let module = self.module;
        let type_of = |operand| module.metadata_value(operand).map(|value| module.type_of(value));
        let is_number = |operand| module.metadata_unsigned(operand).is_some();
        match (&module[kind], global.as_function(), module.node(node)) {
            ("prof", Some(_), &[name, count, ..]) => {
                let is_count = module.metadata_string(name).is_some_and(|name| name.ends_with("function_entry_count"));
                is_count && is_number(count) && !global.is_declaration()
            }
            ("kcfi_type", Some(_), &[hash]) => is_number(hash) && type_of(hash) == Some(TypeId::I32),
            ("prof" | "kcfi_type", Some(_), _) => false,
            ("associated", _, &[other]) => type_of(other).is_some_and(|ty| module.is_pointer(ty)),
            ("absolute_symbol", _, &[low, high]) => is_number(low) && is_number(high) && type_of(low) == type_of(high),
            ("associated" | "absolute_symbol", ..) => false,
            _ => true,
        }
    }
}
