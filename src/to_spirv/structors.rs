//! The constructors and destructors of a program.
//!
//! SPIR-V gives no order among the entry points that initialise a module. So a list of several functions becomes one
//! entry point that calls them in turn.

use std::cmp::Reverse;

use super::origins::Subject;
use super::writer::Writer;
use super::writer::signatures::{Evidence, declare_function};
use super::writer::ty::TyKind;
use crate::error::{Error, Result};
use crate::llvm::{self, GlobalId, TypeId, Variable};
use crate::spirv::{Builder, Code, ExecutionMode, FunctionControl, Id, Op};

/// A kind of list of functions.
pub(super) struct Kind {
    variable: &'static str,
    pub(super) mode: ExecutionMode,
    /// The name of the entry point that calls several.
    pub(super) entry_point: &'static str,
}

pub(super) const KINDS: &[Kind] = &[
    Kind { variable: "llvm.global_ctors", mode: ExecutionMode::Initializer, entry_point: "__global_constructors" },
    Kind { variable: "llvm.global_dtors", mode: ExecutionMode::Finalizer, entry_point: "__global_destructors" },
];

pub(super) fn kind_named(variable: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.variable == variable)
}

pub(super) struct List {
    pub(super) kind: &'static Kind,
    pub(super) variable: GlobalId,
    /// In the order in which they run.
    pub(super) functions: Vec<GlobalId>,
}

impl List {
    /// The function that can be the entry point itself.
    pub(super) fn only_definition(&self, ir: &llvm::Module) -> Option<GlobalId> {
        match self.functions[..] {
            [only] if !ir[only].is_declaration() => Some(only),
            _ => None,
        }
    }
}

/// The lists that are not empty. Their functions are declared.
pub(super) fn declare_lists(writer: &mut Writer) -> Result<Vec<List>> {
    let ir = writer.ir;
    let mut lists = Vec::new();
    for (id, global, variable) in ir.variables() {
        let Some(kind) = kind_named(&ir[global.name]) else { continue };
        let functions = writer.about(Subject::Global(id), |writer| declare_functions(writer, kind, variable))?;
        let list = List { kind, variable: id, functions };
        if list.only_definition(ir).is_none() {
            list.functions.iter().for_each(|&function| writer.symbol_mut(function).is_called = true);
        }
        lists.extend((!list.functions.is_empty()).then_some(list));
    }
    Ok(lists)
}

fn declare_functions(writer: &mut Writer, kind: &Kind, variable: &Variable) -> Result<Vec<GlobalId>> {
    let ir = writer.ir;
    let mut functions = Vec::new();
    for &entry in ir.members(variable.initializer) {
        let &[priority, function, ..] = ir.members(Some(entry)) else { continue };
        if ir.is_zero(function) {
            continue;
        }
        let is_plain = |&id: &GlobalId| ir.signature(ir[id].value_type) == (TypeId::VOID, &[][..]);
        let Some(function) = ir.as_function(ir.strip_casts(function)).map(|(id, _)| id).filter(is_plain) else {
            return Err(Error::unsupported(format!("an entry of `{}` is no function `void ()`", kind.variable))
                .with_help("list a function without parameters or result that makes the call"));
        };
        declare_function(writer, function, Evidence::None)?;
        functions.push((ir.as_unsigned(priority).unwrap_or(0), function));
    }
    if kind.mode == ExecutionMode::Initializer {
        functions.sort_by_key(|&(priority, _)| priority);
    } else {
        functions.reverse();
        functions.sort_by_key(|&(priority, _)| Reverse(priority));
    }
    Ok(functions.into_iter().map(|(_, function)| function).collect())
}

/// Writes a function that calls those of `list`.
pub(super) fn write_calls(writer: &mut Writer, list: &List) -> Result<Id> {
    let callees = list.functions.iter().map(|&function| writer.symbol(function).declared.map(|declared| declared.id));
    let callees: Vec<Id> = callees.collect::<Option<_>>().ok_or_else(|| {
        Error::unsupported("a builtin is listed as a constructor or destructor")
            .with_help("wrap the builtin in a function of your own")
    })?;
    let void = writer.make(TyKind::Void);
    let ty = writer.function_type(void, []);
    let [void, ty] = [void, ty].map(|ty| writer.type_id(ty));
    let mut code = Code::default();
    let mut builder = Builder::new(&mut writer.out, &mut code);
    let function = builder.emit(Op::Function, void, (FunctionControl(0), ty));
    let entry = builder.module.fresh_label();
    builder.start_block(entry);
    callees.into_iter().for_each(|callee| _ = builder.emit(Op::FunctionCall, void, callee));
    builder.push(Op::Return, ());
    builder.end_function();
    writer.appendix.append(&code.finish());
    Ok(function)
}
