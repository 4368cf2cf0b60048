//! Global variables, the addresses of globals, linkage, and the record of what uses which global.

use std::ops::Range;

use super::built_ins::built_in_named;
use super::call::Callee;
use super::{Subject, Translator, Ty, Val};
use crate::calls::types::space;
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, ConstantKind, GlobalId, GlobalKind, Handle, Linkage, Value, ValueKind, Variable};
use crate::mangle;
use crate::spirv::{Decoration, Id, LinkageType, Op, StorageClass};

/// What is known of a global.
#[derive(Clone, Default)]
pub(super) struct Symbol {
    /// Of the function or variable, once it has one.
    pub(super) id: Id,
    /// The type of a function, or that of the pointer to a variable.
    pub(super) ty: Option<Ty>,
    /// What calling a function does.
    pub(super) callee: Option<Callee>,
    /// Where the types of its parameters are. Those of a builtin are known only where its name gives them.
    pub(super) parameters: Range<u32>,
    pub(super) is_called: bool,

    pub(super) uses: Uses,
    /// It does, or may do, arithmetic that must not be fused.
    pub(super) forbids_contraction: bool,
    /// Its initialiser waits for those of other variables.
    is_waiting: bool,
}

impl Symbol {
    pub(super) fn parameters(&self) -> Range<usize> {
        self.parameters.start as usize..self.parameters.end as usize
    }
}

/// The globals and the variables of our own that a function or initialiser names.
#[derive(Clone, Default)]
pub(super) struct Uses {
    pub(super) globals: Vec<GlobalId>,
    pub(super) variables: Vec<Id>,
}

impl Uses {
    #[inline]
    pub(super) fn note_global(&mut self, id: GlobalId) {
        if self.globals.last() != Some(&id) {
            self.globals.push(id);
        }
    }

    /// There are only a few dozen of these in any module.
    pub(super) fn note_variable(&mut self, id: Id) {
        if !self.variables.contains(&id) {
            self.variables.push(id);
        }
    }

    pub(super) fn take(&mut self) -> Uses {
        self.globals.sort_unstable();
        self.globals.dedup();
        let taken = self.clone();
        self.globals.clear();
        self.variables.clear();
        taken
    }
}

impl Translator<'_> {
    /// Translates the variables, each after those that its initialiser names.
    pub(super) fn variables(&mut self) -> Result<()> {
        let ir = self.ir;
        let mut is_seen = vec![false; ir.constants.len()];
        for (root, global, variable) in ir.variables() {
            if self.is_kept(global, variable) {
                self.variable_and_its_parts(root, &mut is_seen)?;
            }
        }
        Ok(())
    }

    /// Whether a variable is translated even if nothing uses it.
    fn is_kept(&self, global: &llvm::Global, variable: &Variable) -> bool {
        let (ir, has_function_pointers) = (self.ir, self.wants("SPV_INTEL_function_pointers"));
        let is_plain = |&entry: &Value| match self.ir.strip_casts(entry).kind() {
            ValueKind::Global(id) if ir[id].as_function().is_some() => has_function_pointers,
            ValueKind::Global(id) => {
                ir.address_space(ir[id].pointer_type) == Some(space::GLOBAL) && self.declared_built_in(id).is_none()
            }
            _ => false,
        };
        // LLVM's lists mean something to a runtime that is built on LLVM, so they stay where SPIR-V can hold them.
        let is_global = ir.address_space(global.pointer_type) == Some(space::GLOBAL);
        match &ir[global.name] {
            "llvm.used" | "llvm.compiler.used" => {
                is_global && self.ir.members(variable.initializer).iter().all(is_plain)
            }
            "llvm.global_ctors" | "llvm.global_dtors" => is_global && has_function_pointers,
            name if name.starts_with("llvm.") => false,
            _ => &ir[global.section] != "llvm.metadata" || is_global && !global.linkage.is_local(),
        }
    }

    fn variable_and_its_parts(&mut self, root: GlobalId, is_seen: &mut [bool]) -> Result<()> {
        let ir = self.ir;
        // A chain of variables may be deeper than the stack. `true` marks one whose parts are done.
        let mut pending = vec![(Value::from(root), false)];
        while let Some((value, is_ready)) = pending.pop() {
            let mut wait_for = |part: Value| pending.push((part, false));
            match value.kind() {
                ValueKind::Global(id) if is_ready => self.about(Subject::Global(id), |this| this.variable(id))?,
                ValueKind::Global(id) => match ir[id].kind {
                    GlobalKind::Alias(aliasee) => wait_for(aliasee),
                    GlobalKind::Variable(variable) if !std::mem::replace(&mut self.symbol(id).is_waiting, true) => {
                        pending.push((value, true));
                        pending.extend(variable.initializer.map(|initializer| (initializer, false)));
                    }
                    _ => {}
                },
                ValueKind::Constant(id)
                    if self.constants.is_computed(value) && !std::mem::replace(&mut is_seen[id.index()], true) =>
                {
                    match ir[id].kind {
                        ConstantKind::Aggregate(members) => {
                            ir[members].iter().rev().for_each(|&member| wait_for(member))
                        }
                        ConstantKind::Expression(op) => ir.for_each_operand(&op, wait_for),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn variable(&mut self, id: GlobalId) -> Result<()> {
        let ir = self.ir;
        let (global, Some(variable)) = (&ir[id], ir[id].as_variable()) else { return Ok(()) };
        if let Some(built_in) = self.declared_built_in(id) {
            return self.built_in_address(built_in, global.value_type).map(drop);
        }
        self.pay_for_global(global.attachments)?;
        let (class, content) = (self.class_of_variable(global, variable)?, self.ty(global.value_type)?);
        self.check_layout(global.value_type)?;
        let is_undefined =
            |&value: &Value| matches!(ir.constant(value), Some(ConstantKind::Undef | ConstantKind::Poison));
        let is_import = global.is_declaration() || global.linkage == Linkage::AvailableExternally;
        let initializer = match variable.initializer.filter(|_| !is_import) {
            // Readers take a variable without an initialiser for an import, unless it is in local memory.
            Some(value) if is_undefined(&value) => (class != StorageClass::Workgroup).then(|| self.null(content).id),
            value => value.map(|value| self.initializer(id, value, content)).transpose()?,
        };
        let (ty, result) = (self.pointer_type(class, content), self.out.fresh_id());
        let operands: Vec<u32> = [self.type_id(ty), result, class.0].into_iter().chain(initializer).collect();
        self.out.add_global(Op::Variable, &operands);
        (self.symbol(id).id, self.symbol(id).ty) = (result, Some(ty));

        self.name(result, global.name);
        self.link(result, global, is_import)?;
        if variable.constant && !variable.externally_initialized {
            self.out.decorate(result, Decoration::Constant, &[]);
        }
        if let Some(bytes) =
            global.align.bytes().filter(|_| !self.is_declared(global.attachments, Decoration::Alignment))
        {
            self.out.decorate(result, Decoration::Alignment, &[super::memory::alignment_word(bytes)]);
        }
        self.decorate_global(result, global, variable.attributes)
    }

    fn declared_built_in(&self, id: GlobalId) -> Option<crate::spirv::BuiltIn> {
        let global = &self.ir[id];
        let is_defined = global.as_variable()?.initializer.is_some_and(|value| {
            !matches!(self.ir.constant(value), Some(ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Zero))
        });
        built_in_named(mangle::own_name(&self.ir[global.name])?).filter(|_| !is_defined)
    }

    fn class_of_variable(&self, global: &llvm::Global, variable: &Variable) -> Result<StorageClass> {
        if variable.thread_local {
            return Err(Error::unsupported("SPIR-V kernels have no thread-local variables"));
        }
        match self.storage_class(self.ir.address_space(global.pointer_type).unwrap_or(0))? {
            StorageClass::Function if self.ir.string_attribute(variable.attributes, "VCGlobalVariable").is_some() => {
                Ok(StorageClass::Private)
            }
            // Nobody can tell whose copy of a constant they read.
            StorageClass::Function | StorageClass::Generic if variable.constant => Ok(StorageClass::CrossWorkgroup),
            class @ (StorageClass::Function | StorageClass::Generic | StorageClass::CodeSectionINTEL) => {
                Err(Error::unsupported(format!("a global variable cannot be in {class:?} storage"))
                    .with_help("give it `addrspace(1)`, or `addrspace(3)` for local memory"))
            }
            class => Ok(class),
        }
    }

    /// Translates a constant at module scope on behalf of `owner`, which may happen in the middle of a function.
    pub(super) fn initializer(&mut self, owner: GlobalId, value: Value, ty: Ty) -> Result<Id> {
        let depth = self.body.depth + 1;
        if depth > limits::GLOBAL_CHAIN {
            return Err(Error::limit("the length of a chain of variables in `llvm.metadata`", limits::GLOBAL_CHAIN));
        }
        let outer = std::mem::take(&mut self.body);
        (self.body.is_initializer, self.body.depth) = (true, depth);
        let translated = self.operand_as(value, ty);
        let mut body = std::mem::replace(&mut self.body, outer);
        if let Some(op) = body.not_constant {
            return Err(Error::unsupported(format!(
                "the initialiser needs {op:?}, which a SPIR-V constant cannot hold"
            ))
            .with_help("compute the value in a kernel"));
        }
        self.symbol(owner).uses.globals.append(&mut body.uses.take().globals);
        Ok(translated?.id)
    }

    pub(super) fn global_address(&mut self, id: GlobalId) -> Result<Val> {
        let ir = self.ir;
        let mut id = id;
        while let GlobalKind::Alias(aliasee) = ir[id].kind {
            let ValueKind::Global(next) = aliasee.kind() else { return self.aliased_expression(aliasee) };
            id = next;
        }
        if ir[id].as_function().is_some() {
            return self.function_address(id);
        }
        self.body.uses.note_global(id);
        if self.symbol(id).id == 0 {
            if let Some(built_in) = self.declared_built_in(id) {
                return self.built_in_address(built_in, ir[id].value_type);
            }
            if !std::mem::replace(&mut self.symbol(id).is_waiting, true) {
                self.about(Subject::Global(id), |this| this.variable(id))?;
            }
        }
        match *self.symbol(id) {
            Symbol { id, ty: Some(ty), .. } => Ok(Val { id, ty }),
            _ => Err(Error::unsupported(format!("the initialiser of `{}` leads back to itself", &ir[ir[id].name]))
                .with_help("SPIR-V cannot name a variable before it is declared: store the address in a kernel")),
        }
    }

    fn function_address(&mut self, id: GlobalId) -> Result<Val> {
        let (global, name) = (&self.ir[id], &self.ir[self.ir[id].name]);
        // Clang stores the address of a block's function in its literal, and then calls the function directly.
        if !self.wishes.has_indirect_calls && !self.wants("SPV_INTEL_function_pointers") {
            self.sharing.pay_for_text(name)?;
            if name.contains("_block_invoke") {
                return self.ty(global.pointer_type).map(|ty| self.null(ty));
            }
        }
        self.body.uses.note_global(id);
        self.function_pointer(id)
    }

    /// Aliases of expressions of aliases may chain without end.
    fn aliased_expression(&mut self, aliasee: Value) -> Result<Val> {
        self.body.aliases += 1;
        let address = match self.body.aliases {
            ..=limits::GLOBAL_CHAIN => self.address(aliasee),
            _ => Err(Error::limit("the length of a chain of aliases of expressions", limits::GLOBAL_CHAIN)),
        };
        self.body.aliases -= 1;
        address
    }

    pub(super) fn function_pointer(&mut self, id: GlobalId) -> Result<Val> {
        self.about(Subject::Global(id), |this| this.declare_function(id, &[]))?;
        let Symbol { id: function, ty: Some(ty), .. } = *self.symbol(id) else {
            return Err(Error::unsupported("the address of a builtin function is taken")
                .with_help("wrap the builtin in a function of your own"));
        };
        let class = self.storage_class(self.ir.address_space(self.ir[id].pointer_type).unwrap_or(0))?;
        let ty = self.pointer_type(class, ty);
        Ok(Val { id: self.out.intern(Op::ConstantFunctionPointerINTEL, self.type_id(ty), &[function]), ty })
    }

    /// Makes a function or variable visible to the linker, unless it is local.
    pub(super) fn link(&mut self, target: Id, global: &llvm::Global, is_import: bool) -> Result<()> {
        let name = &self.ir[global.name];
        let linkage = match global.linkage {
            _ if self.is_declared(global.attachments, Decoration::LinkageAttributes) => return Ok(()),
            _ if is_import => LinkageType::Import,
            // A function that is also defined elsewhere may as well be used from here.
            Linkage::Internal | Linkage::Private | Linkage::AvailableExternally => return Ok(()),
            _ if name.is_empty() => return Ok(()),
            Linkage::LinkOnceOdr if self.wants("SPV_KHR_linkonce_odr") => LinkageType::LinkOnceODR,
            _ => LinkageType::Export,
        };
        self.out.set_linkage(target, symbol_bytes(name)?, linkage);
        Ok(())
    }
}

/// A name by which something is linked or launched. A leading `\01` only tells LLVM not to decorate it.
pub(super) fn symbol_bytes(name: &str) -> Result<&[u8]> {
    if name.contains('\0') {
        return Err(Error::unsupported("a SPIR-V name cannot hold a zero byte").with_help("rename the symbol"));
    }
    Ok(name.strip_prefix('\u{1}').unwrap_or(name).as_bytes())
}
