//! Functions and variables as symbols: their names, linkage and signatures.

use std::collections::hash_map::Entry as Slot;

use rustc_hash::{FxHashMap, FxHashSet};

use super::decorations::Subject;
use super::{Entry, Translator, wrong_operands};
use crate::calls::{attributes, metadata};
use crate::error::{Error, Result};
use crate::llvm::{self, Attribute, AttributeKind, AttributesId, CallingConvention, ConstantKind, Global, GlobalId};
use crate::llvm::{GlobalKind, Linkage, Name, Type, TypeId, Variable};
use crate::spirv::{Decoration, Id, Inst, LinkageType, Op, Section, StorageClass};

/// A function of the input.
#[derive(Clone, Copy)]
pub(super) struct Function<'m> {
    pub(super) header: Inst<'m>,
    /// Where its header is.
    pub(super) section: Section,
    pub(super) offset: usize,
    /// The `OpLine` that is in force at its header.
    pub(super) line: Option<Inst<'m>>,
    /// The entry point that does nothing but call it, and is left out.
    pub(super) wrapper: Option<(Id, usize)>,
    /// `None` if another function stands for it.
    pub(super) global: Option<GlobalId>,
}

#[derive(Default)]
pub(super) struct Symbols<'m> {
    pub(super) functions: Vec<Function<'m>>,
    /// The globals that have their names.
    pub(super) named: FxHashMap<Name, GlobalId>,
    /// The functions that have a body, or will get one.
    pub(super) defined: FxHashSet<GlobalId>,
    /// The globals that no other module sees, with the names that they get if nothing else takes them.
    local: Vec<(GlobalId, Name)>,
    /// The types (`true`) or the qualifiers of the arguments of a kernel, where the module has them as a string.
    pub(super) argument_lists: FxHashMap<(bool, Name), Name>,
    /// The variables that have the text of an annotation.
    pub(super) annotations: Vec<(GlobalId, String)>,
    /// The attributes for a call of each function that has any.
    pub(super) call_attributes: FxHashMap<GlobalId, AttributesId>,
}

impl<'m> Translator<'m> {
    /// Gives each function a global before its type is known, since constants may name it.
    pub(super) fn find_functions(&mut self) -> Result<()> {
        let (mut functions, mut calls) = (Vec::new(), vec![0u8; self.spirv.bound()]);
        for section in [Section::Declarations, Section::Definitions] {
            let mut line = None;
            for (offset, inst) in self.spirv.section(section).with_offsets() {
                match inst.op() {
                    Op::Function => {
                        functions.push(Function { header: inst, section, offset, line, wrapper: None, global: None })
                    }
                    Op::FunctionCall => calls
                        .get_mut(inst.argument(0) as usize)
                        .into_iter()
                        .for_each(|count| *count = count.saturating_add(1)),
                    Op::Line => line = Some(inst),
                    Op::NoLine | Op::FunctionEnd => line = None,
                    Op::ExtInst if !self.sets.is_empty() => _ = self.note_auxiliary(inst),
                    _ => {}
                }
            }
        }
        let (kernels, wrappers) = self.find_kernels(&mut functions, &calls)?;
        let kernel_names: FxHashSet<Name> = kernels.values().copied().collect();
        let pointer_type = self.ir.pointer_type(0);
        // An import comes last, so that it finds a definition of its name.
        let (imports, definitions): (Vec<_>, Vec<_>) =
            functions.iter_mut().partition(|function| function.section == Section::Declarations);
        for function in
            definitions.into_iter().chain(imports).filter(|function| !wrappers.contains(&function.header.result()))
        {
            let id = function.header.result();
            let convention =
                if kernels.contains_key(&id) { CallingConvention::SPIR_KERNEL } else { CallingConvention::SPIR_FUNC };
            let kind = GlobalKind::Function(llvm::Function { convention, ..Default::default() });
            let mut linkage = kernels.get(&id).map(|&name| (name, LinkageType::Export)).or(self.linkage(id)?);
            // A function that is called as well as entered is the entry point's namesake, and must give way.
            if !kernels.contains_key(&id) && function.section == Section::Definitions {
                linkage = linkage.filter(|(name, _)| !kernel_names.contains(name));
            }
            let (global, is_new) =
                self.add_symbol(id, linkage, Global::new(Name::EMPTY, TypeId::VOID, pointer_type, kind))?;
            if function.section == Section::Definitions {
                self.symbols.defined.insert(global);
            }
            function.global = is_new.then_some(global);
            if let Some((wrapper, _)) = function.wrapper {
                self.set(wrapper, Entry::Value(global.into()));
            }
        }
        self.symbols.functions = functions;
        Ok(())
    }

    pub(super) fn symbol_name(&mut self, bytes: &[u8]) -> Result<Name> {
        let text = str::from_utf8(bytes).map_err(|_| Error::malformed("the name of a symbol is not UTF-8"))?;
        Ok(self.ir.names.copy(text))
    }

    pub(super) fn linkage(&mut self, id: Id) -> Result<Option<(Name, LinkageType)>> {
        let Some((name, kind)) = self.decorations.linkage(id) else { return Ok(None) };
        Ok(Some((self.symbol_name(&name).map_err(|error| error.about(id))?, kind)))
    }

    /// Makes `global` the meaning of `id`, unless it is an import whose name is taken. It tells whether it did.
    fn add_symbol(&mut self, id: Id, linkage: Option<(Name, LinkageType)>, global: Global) -> Result<(GlobalId, bool)> {
        let added = match linkage.filter(|(name, _)| !name.is_empty()) {
            None => {
                let added = self.ir.add_global(Global { linkage: Linkage::Internal, ..global });
                self.symbols.local.push((added, self.name(id)));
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
        let (mut name, mut suffix) = (wanted, 0);
        while self.symbols.named.contains_key(&name) {
            // Counting on from the number of names keeps many namesakes from trying the same suffixes.
            suffix = if suffix == 0 { 1 } else { suffix.max(self.symbols.named.len()) + 1 };
            name = self.ir.names.copy(&format!("{}.{suffix}", &self.ir[wanted]));
        }
        name
    }

    /// Names the local symbols, and puts variables before functions and definitions before declarations.
    pub(super) fn finish_symbols(&mut self) {
        for (id, wanted) in std::mem::take(&mut self.symbols.local) {
            if !wanted.is_empty() && !self.ir[wanted].starts_with("llvm.") {
                self.ir[id].name = self.free_name(wanted);
                self.symbols.named.insert(self.ir[id].name, id);
            }
        }
        let mut order = std::mem::take(&mut self.ir.order);
        order.sort_by_key(|&id| self.ir[id].as_function().map(|function| function.blocks.is_empty()));
        self.ir.order = order;
    }

    /// The type of what a variable holds, and its initialiser.
    pub(super) fn variable_parts(&self, inst: Inst<'_>) -> Result<(Id, Option<Id>)> {
        match (inst.op(), inst.arguments()) {
            (Op::Variable, [_, rest @ ..]) => {
                self.pointee(inst.result_type()).map(|content| (content, rest.first().copied()))
            }
            (_, [_, content, rest @ ..]) => Some((*content, rest.first().copied())),
            _ => None,
        }
        .ok_or_else(|| wrong_operands(inst.op()))
    }

    pub(super) fn global_variable(&mut self, inst: Inst<'m>) -> Result<()> {
        let (id, class) = (inst.result(), StorageClass(inst.argument(0)));
        let (content, initializer) = self.variable_parts(inst)?;
        let (ty, pointer_type) = (self.ty(content)?, self.ty(inst.result_type())?);
        if !matches!(self.ir[pointer_type], Type::Pointer(_)) {
            return Err(wrong_operands(inst.op()));
        }
        if let Some(built_in) = self.decorations.find(id, Decoration::BuiltIn) {
            return self.declare_built_in(id, built_in.operand(0), ty, pointer_type);
        }
        let linkage = self.linkage(id)?;
        let initializer = match initializer {
            Some(initializer) => Some(self.fixed(initializer)?),
            None if linkage.is_some_and(|(_, kind)| kind == LinkageType::Import) => None,
            None if class == StorageClass::CrossWorkgroup => Some(self.null(ty)),
            None => Some(self.ir.intern_constant(ty, ConstantKind::Undef)),
        };
        let mut found = self.sort_decorations(&[id], Subject::Variable)?;
        let constant = found.is_constant || class == StorageClass::UniformConstant;
        let attributes = self.ir.attribute_set(&mut found.attributes);
        let kind = GlobalKind::Variable(Variable { initializer, constant, attributes, ..Variable::default() });
        let attachments = self.decoration_attachment(&found.nodes);
        let attachments = self.ir.attachment_lists.add(attachments.as_slice());
        let global = Global { align: found.align, attachments, ..Global::new(Name::EMPTY, ty, pointer_type, kind) };
        let (global, _) = self.add_symbol(id, linkage, global)?;
        self.symbols.annotations.extend((!found.text.is_empty()).then_some((global, found.text)));
        // LLVM's own lists, such as `llvm.used`, must have this linkage.
        if self.ir[self.ir[global].name].starts_with("llvm.") && initializer.is_some() {
            self.ir[global].linkage = Linkage::Appending;
        }
        Ok(())
    }

    /// The instructions after the header of a function, to the end of its section.
    pub(super) fn code_at(
        &self,
        section: Section,
        mut offset: usize,
    ) -> impl Iterator<Item = Inst<'m>> + Clone + use<'m> {
        let stream = self.spirv.section(section);
        std::iter::from_fn(move || {
            let inst = stream.at(offset)?;
            offset += inst.words().len();
            Some(inst)
        })
        .skip(1)
    }

    pub(super) fn parameters(&self, section: Section, offset: usize) -> Vec<Inst<'m>> {
        let head = self.code_at(section, offset).take_while(|inst| !matches!(inst.op(), Op::Label | Op::FunctionEnd));
        head.filter(|inst| inst.op() == Op::FunctionParameter).collect()
    }

    pub(super) fn declare_functions(&mut self) -> Result<()> {
        for position in 0..self.symbols.functions.len() {
            let function = self.symbols.functions[position];
            if let Some(global) = function.global {
                self.declare_function(&function, global).map_err(|error| error.about(function.header.result()))?;
            }
        }
        Ok(())
    }

    fn declare_function(&mut self, function: &Function<'m>, global: GlobalId) -> Result<()> {
        let (header, ty) = (function.header, self.ty(function.header.argument(1))?);
        let parameters = self.parameters(function.section, function.offset);
        let (result, types) = self.ir.signature(ty);
        let stated = parameters.iter().map(|parameter| self.ty(parameter.result_type()).ok());
        if !matches!(self.ir[ty], Type::Function { .. }) || !stated.eq(types.iter().copied().map(Some)) {
            return Err(Error::malformed("the parameters of a function differ from its type"));
        }
        let twins =
            function.wrapper.map(|(_, offset)| self.parameters(Section::Definitions, offset)).unwrap_or_default();
        let arguments = self.ir.add_arguments(ty);
        let (mut sets, mut lists) = (Vec::new(), Vec::new());
        for (position, (parameter, argument)) in parameters.iter().zip(arguments.iter()).enumerate() {
            self.ir[argument].name = self.name(parameter.result());
            let ids = [parameter.result(), twins.get(position).map_or(0, |twin| twin.result())];
            let may_return = position < 2 && result == TypeId::VOID;
            let mut found =
                self.sort_decorations(&ids, Subject::Parameter { ty: parameter.result_type(), may_return })?;
            sets.push(self.ir.attribute_set(&mut found.attributes));
            lists.push(found.nodes);
        }
        let ids = [header.result(), function.wrapper.map_or(0, |(wrapper, _)| wrapper)];
        let mut found = self.sort_decorations(&ids, Subject::Function { result })?;
        found.attributes.extend(function_attributes(header.argument(0)).map(Attribute::Flag));
        let (own, of_result) = (self.ir.attribute_set(&mut found.attributes), self.ir.attribute_set(&mut found.result));
        let attributes = self.ir.intern_attributes(own, of_result, &sets);
        let of_calls = self.ir.intern_attributes(Default::default(), of_result, &sets);
        if of_calls != AttributesId::NONE {
            self.symbols.call_attributes.insert(global, of_calls);
        }
        let mut attachments = Vec::from_iter(self.decoration_attachment(&found.nodes));
        if lists.iter().any(|list| !list.is_empty()) {
            let lists: Vec<_> = lists.iter().map(|list| self.ir.intern_node(list)).collect();
            attachments.push(self.attachment(metadata::PARAMETER_DECORATIONS, &lists));
        }
        self.ir[global].value_type = ty;
        self.ir[global].attachments = self.ir.attachment_lists.add(&attachments);
        if let GlobalKind::Function(declared) = &mut self.ir[global].kind {
            (declared.attributes, declared.arguments) = (attributes, arguments);
        }
        if function.section == Section::Declarations {
            self.ir[global].linkage = Linkage::External;
        }
        Ok(())
    }
}

/// The attributes for a function control mask, without the combinations that LLVM refuses.
fn function_attributes(control: u32) -> impl Iterator<Item = AttributeKind> {
    let rows = attributes::FUNCTION.iter().filter(|row| control & row.1.0 != 0);
    let mut kinds: FxHashSet<_> = rows.map(|row| row.0).chain([AttributeKind::NoUnwind]).collect();
    if kinds.contains(&AttributeKind::OptNone) {
        kinds.insert(AttributeKind::NoInline);
    }
    for (stronger, weaker) in
        [(AttributeKind::NoInline, AttributeKind::AlwaysInline), (AttributeKind::ReadNone, AttributeKind::ReadOnly)]
    {
        if kinds.contains(&stronger) {
            kinds.remove(&weaker);
        }
    }
    kinds.into_iter()
}
