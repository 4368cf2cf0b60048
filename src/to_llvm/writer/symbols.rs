//! Functions and variables as symbols: their names, their linkage and their order.

use std::collections::hash_map::Entry as Slot;

use foldhash::HashSet;

use super::decorations::Subject;
use super::{Entry, Writer};
use crate::calls::types::space;
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, GlobalKind, Linkage, MemoryEffects, Name, Type, TypeId, Variable};
use crate::llvm::{Attribute, AttributeSet, CallingConvention, Global, GlobalId};
use crate::spirv::{BuiltIn, Decoration, Id, Inst, LinkageType, Section, StorageClass, view};
use crate::to_llvm::input::functions::symbol_name;
use crate::to_llvm::refusals::wrong_operands;

impl Writer<'_> {
    /// Gives each function a global before its type is known, since constants may name it.
    pub(crate) fn find_functions(&mut self) -> Result<()> {
        let functions = &self.input.functions;
        let kernels: Vec<Option<Name>> =
            functions.iter().map(|function| Some(self.ir.names.intern(function.kernel.as_ref()?))).collect();
        let kernel_names: HashSet<Name> = kernels.iter().flatten().copied().collect();
        self.symbols.functions = vec![None; functions.len()];
        let wrappers: HashSet<usize> = functions.iter().filter_map(|function| function.wrapper).collect();
        let in_code_section = self.functions_in_code_section();
        // An import comes last, so that it finds a definition of its name.
        let imports = functions.partition_point(|function| !function.has_body());
        for position in (imports..functions.len()).chain(0..imports).filter(|position| !wrappers.contains(position)) {
            let function = &functions[position];
            let id = function.id();
            let (convention, linkage) = match (kernels[position], self.linkage(id)?) {
                (Some(name), _) => (CallingConvention::SPIR_KERNEL, Some((name, LinkageType::Export))),
                // An entry point's namesake that is not merged with it must give way.
                (None, Some((name, _))) if function.has_body() && kernel_names.contains(&name) => {
                    (CallingConvention::SPIR_FUNC, None)
                }
                (None, linkage) => (CallingConvention::SPIR_FUNC, linkage),
            };
            let pointer_type = match in_code_section.contains(&id) {
                true => self.pointer_in(space::CODE_SECTION),
                false => self.code_pointer(),
            };
            let kind = GlobalKind::Function(llvm::Function { convention, ..Default::default() });
            let (global, is_new) =
                self.add_symbol(id, linkage, Global::new(Name::EMPTY, TypeId::VOID, pointer_type, kind))?;
            if function.has_body() {
                if self.ir.is_reserved(self.ir[global].name) {
                    let error = Error::unsupported("LLVM IR cannot define a function whose name starts with `llvm.`");
                    return Err(error.with_help("rename the function").about(id));
                }
                self.symbols.defined.insert(global);
            }
            self.symbols.functions[position] = is_new.then_some(global);
            if let Some(wrapper) = function.wrapper {
                self.set(functions[wrapper].id(), Entry::Value(global.into()));
            }
        }
        Ok(())
    }

    /// The functions whose address is taken, if the options give those an address space of their own.
    fn functions_in_code_section(&self) -> HashSet<Id> {
        if !self.input.options.code_section {
            return HashSet::default();
        }
        let globals = self.input.spirv.section(Section::Globals).iter();
        globals.filter_map(view::ConstantFunctionPointer::matching).map(|pointer| pointer.function).collect()
    }

    fn linkage(&mut self, id: Id) -> Result<Option<(Name, LinkageType)>> {
        let Some((name, kind)) = self.input.decorations.linkage(id) else { return Ok(None) };
        let name = symbol_name(name, &mut self.budget).map_err(|error| error.about(id))?;
        Ok(Some((self.ir.names.intern(&name), kind)))
    }

    /// Makes `global` the meaning of `id`, unless it is an import whose name is taken. It tells whether it did.
    fn add_symbol(&mut self, id: Id, linkage: Option<(Name, LinkageType)>, global: Global) -> Result<(GlobalId, bool)> {
        let global = Global { offset: id.word(), ..global };
        let added = match linkage {
            Some((Name::EMPTY, LinkageType::Import)) => {
                (self.ir.add_global(Global { linkage: Linkage::External, ..global }), true)
            }
            None | Some((Name::EMPTY, _)) => {
                let added = self.ir.add_global(Global { linkage: Linkage::Internal, ..global });
                let name = self.name(id);
                self.symbols.local.push((added, name));
                (added, true)
            }
            Some((name, kind)) => match self.symbols.named.entry(name) {
                Slot::Occupied(taken)
                    if kind == LinkageType::Import && self.ir[*taken.get()].pointer_type == global.pointer_type =>
                {
                    (*taken.get(), false)
                }
                Slot::Occupied(_) => {
                    return Err(Error::malformed(format!("two symbols have the name `{}`", &self.ir[name])).about(id));
                }
                Slot::Vacant(slot) => {
                    let linkage = match kind {
                        LinkageType::Import | LinkageType::Export => Linkage::External,
                        LinkageType::LinkOnceODR => Linkage::LinkOnceOdr,
                        _ => Linkage::Weak,
                    };
                    (*slot.insert(self.ir.add_global(Global { name, linkage, ..global })), true)
                }
            },
        };
        self.set(id, Entry::Value(added.0.into()));
        Ok(added)
    }

    /// `wanted`, with a suffix if a global has that name.
    pub(super) fn free_name(&mut self, wanted: Name) -> Name {
        let mut name = wanted;
        let mut suffix = 0;
        while self.symbols.named.contains_key(&name) {
            // Counting on from the number of names keeps many namesakes from trying the same suffixes.
            suffix = if suffix == 0 { 1 } else { suffix.max(self.symbols.named.len()) + 1 };
            name = self.ir.names.intern(&format!("{}.{suffix}", &self.ir[wanted]));
        }
        name
    }

    /// Adds a global that the input does not have, with a suffix if its name is taken.
    pub(super) fn add_own_global(&mut self, global: Global) -> GlobalId {
        let name = self.free_name(global.name);
        let added = self.ir.add_global(Global { name, ..global });
        self.symbols.named.insert(name, added);
        added
    }

    /// Adds an attribute to a function or variable that is declared already.
    pub(super) fn add_attribute(&mut self, target: GlobalId, attribute: Attribute) -> Result<()> {
        let mut kind = self.ir[target].kind;
        match &mut kind {
            GlobalKind::Function(function) => {
                let old = self.ir[function.attributes];
                let set = self.set_with(old.function, attribute)?;
                let parameters = self.ir[old.parameters].to_vec();
                self.budget.spend(parameters.len())?;
                function.attributes = self.ir.intern_attributes(set, old.result, &parameters);
            }
            GlobalKind::Variable(variable) => variable.attributes = self.set_with(variable.attributes, attribute)?,
            GlobalKind::Alias(_) => {}
        }
        self.ir[target].kind = kind;
        Ok(())
    }

    fn set_with(&mut self, set: AttributeSet, attribute: Attribute) -> Result<AttributeSet> {
        if set.len() >= limits::ATTRIBUTES {
            return Err(Error::limit("the number of attributes in one place", limits::ATTRIBUTES));
        }
        self.budget.spend(set.len())?;
        let mut attributes = self.ir[set].to_vec();
        if MemoryEffects::of(attribute).is_some() {
            attributes.retain(|&earlier| MemoryEffects::of(earlier).is_none());
        }
        attributes.push(attribute);
        Ok(self.ir.attribute_set(&mut attributes))
    }

    /// Names the local symbols, and puts variables before functions and definitions before declarations.
    pub(crate) fn finish_symbols(&mut self) {
        for (id, wanted) in std::mem::take(&mut self.symbols.local) {
            if !wanted.is_empty() && !self.ir.is_reserved(wanted) {
                self.ir[id].name = self.free_name(wanted);
                self.symbols.named.insert(self.ir[id].name, id);
            }
        }
        let mut order = std::mem::take(&mut self.ir.order);
        order.sort_by_key(|&id| self.ir[id].as_function().map(|function| function.blocks.is_empty()));
        self.ir.order = order;
    }

    pub(crate) fn global_variable(&mut self, inst: Inst<'_>) -> Result<()> {
        // The two kinds of variable start alike.
        let view::Variable { result: id, storage_class: class, .. } = view::Variable::of(inst);
        let (content, initializer) = self.input.variable_parts(inst)?;
        let ty = self.ty(content)?;
        let pointer_type = self.result_type(inst)?;
        if !self.ir.is_pointer(pointer_type) {
            return Err(wrong_operands(inst.op()));
        }
        if let Some(built_in) = self.input.decorations.find(id, Decoration::BuiltIn) {
            return self.declare_built_in(id, BuiltIn(built_in.operand(0)), ty, pointer_type);
        }
        let linkage = self.linkage(id)?;
        let initializer = match initializer {
            Some(initializer) => Some(self.fixed(initializer)?),
            None if linkage.is_some_and(|(_, kind)| kind == LinkageType::Import) => None,
            None if class == StorageClass::CrossWorkgroup => Some(self.null(ty)),
            None => Some(self.ir.undef(ty)),
        };
        let mut found = self.sort_decorations([id], Subject::Variable)?;
        let constant = found.is_constant || class == StorageClass::UniformConstant;
        let attributes = self.ir.attribute_set(&mut found.attributes);
        let kind = GlobalKind::Variable(Variable { initializer, constant, attributes, ..Variable::default() });
        let attachments = self.decoration_attachment(&found.nodes);
        let attachments = self.ir.attachment_lists.add(attachments.as_slice());
        let global = Global { align: found.align, attachments, ..Global::new(Name::EMPTY, ty, pointer_type, kind) };
        let (global, _) = self.add_symbol(id, linkage, global)?;
        self.symbols.annotations.extend((!found.text.is_empty()).then_some((global, found.text)));
        // LLVM's own lists, such as `llvm.used`, must have this linkage.
        if self.ir.is_reserved(self.ir[global].name)
            && initializer.is_some()
            && matches!(self.ir[ty], Type::Array { .. })
        {
            self.ir[global].linkage = Linkage::Appending;
        }
        Ok(())
    }
}
