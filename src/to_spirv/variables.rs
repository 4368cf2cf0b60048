//! Global variables, their initialisers, and the addresses of globals.

use super::analysis::Analyses;
use super::analysis::attributes::{declared_built_in, is_declared};
use super::analysis::target::FUNCTION_POINTERS;
use super::expression::displaced::padded_constant;
use super::expression::operators::computed_constant;
use super::expression::{Body, BuiltInAddress, Context, Lowered};
use super::origins::Subject;
use super::pointees::Pointees;
use super::structors;
use super::writer::Writer;
use super::writer::built_ins::built_in_variable;
use super::writer::decorations::{decorate_alignment, decorate_global};
use super::writer::linkage::link;
use super::writer::signatures::function_pointer;
use super::writer::ty::{Ty, Val};
use crate::calls::types::space;
use crate::calls::{attributes, metadata};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::Variable;
use crate::llvm::{self, ConstantId, ConstantKind, Flags, GlobalId, GlobalKind, Handle, Linkage, Value, ValueKind};
use crate::spirv::{self, Decoration, Id, Op, Operands, StorageClass};

/// The body of an initialiser. Each value in it is a constant, and it has no place for an instruction.
struct Initializer {
    /// How many initialisers are being translated, one within another.
    depth: usize,
    /// An instruction that it needs and cannot have.
    not_constant: Option<Op>,
}

impl Body for Initializer {
    fn emit(&mut self, out: &mut spirv::Module, op: Op, result_type: spirv::TypeId, operands: impl Operands) -> Id {
        if op == Op::CompositeConstruct {
            return out.intern(Op::SpecConstantComposite, result_type, operands);
        }
        if !op.is_specializable() {
            self.not_constant = Some(op);
        }
        out.intern(Op::SpecConstantOp, result_type, (op, operands))
    }

    fn local(&self, _: Value) -> Lowered {
        Lowered::Nothing
    }

    fn global(cx: &mut Context<Self>, id: GlobalId) -> Result<Lowered> {
        global_address(cx, id, cx.body.depth)
    }

    fn compute(cx: &mut Context<Self>, id: ConstantId) -> Result<Lowered> {
        computed_constant(cx, id)
    }

    /// A variable is no constant, but a cast of it is.
    fn member(cx: &mut Context<Self>, value: Val) -> Val {
        if cx.writer.is_variable(value.id) { cx.emit(Op::Bitcast, value.ty, value) } else { value }
    }

    fn aggregate(cx: &mut Context<Self>, ty: Ty, constituents: &[Id]) -> Val {
        cx.writer.composite(Op::SpecConstantComposite, ty, constituents)
    }

    /// Equal constants share an id, which cannot bear the flags of one of them.
    fn apply_flags(_: &mut Context<Self>, _: Val, _: Flags) {}

    fn select_handle(cx: &mut Context<Self>, _: Val, if_true: Val, _: Val) -> Val {
        cx.body.not_constant = Some(Op::Load);
        if_true
    }
}

/// Translates the variables, each after those that its initialiser names.
pub(super) fn write_variables(writer: &mut Writer, pointees: &Pointees) -> Result<()> {
    let ir = writer.ir;
    let mut is_seen = vec![false; ir.constants.len()];
    for (root, global, variable) in ir.variables() {
        if is_kept(writer.analyses, global, variable) {
            variable_and_its_parts(writer, pointees, root, &mut is_seen)?;
        }
    }
    Ok(())
}

/// Whether a variable is translated even if nothing uses it.
fn is_kept(analyses: &Analyses, global: &llvm::Global, variable: &Variable) -> bool {
    let ir = analyses.ir;
    let has_function_pointers = analyses.target.wants(FUNCTION_POINTERS);
    let is_plain = |&entry: &Value| match ir.strip_casts(entry).kind() {
        // A reader of the list needs a name for each member, and may not use LLVM's own.
        ValueKind::Global(id) if ir[id].name.is_empty() || ir.is_reserved(ir[id].name) => false,
        ValueKind::Global(id) if ir[id].as_function().is_some() => has_function_pointers,
        ValueKind::Global(id) => {
            ir.address_space(ir[id].pointer_type) == Some(space::GLOBAL) && declared_built_in(ir, id).is_none()
        }
        _ => false,
    };
    // LLVM's lists mean something to a runtime that is built on LLVM, so they stay where SPIR-V can hold them.
    let is_global = ir.address_space(global.pointer_type) == Some(space::GLOBAL);
    match &ir[global.name] {
        "llvm.used" | "llvm.compiler.used" => is_global && ir.members(variable.initializer).iter().all(is_plain),
        name if structors::kind_named(name).is_some() => is_global && has_function_pointers,
        name if name.starts_with("llvm.") => false,
        _ => &ir[global.section] != metadata::SECTION || is_global && !global.linkage.is_local(),
    }
}

fn variable_and_its_parts(
    writer: &mut Writer,
    pointees: &Pointees,
    root: GlobalId,
    is_seen: &mut [bool],
) -> Result<()> {
    enum Step {
        Visit(Value),
        /// The parts of this variable are done.
        Write(GlobalId),
    }
    let ir = writer.ir;
    // A chain of variables may be deeper than the stack.
    let mut pending = vec![Step::Visit(root.into())];
    while let Some(step) = pending.pop() {
        let value = match step {
            Step::Visit(value) => value,
            Step::Write(id) => {
                writer.about(Subject::Global(id), |writer| write_variable(writer, pointees, id, 0))?;
                continue;
            }
        };
        match value.kind() {
            ValueKind::Global(id) => match ir[id].kind {
                GlobalKind::Alias(aliasee) => pending.push(Step::Visit(aliasee)),
                GlobalKind::Variable(variable) if !std::mem::replace(&mut writer.symbol_mut(id).is_started, true) => {
                    pending.push(Step::Write(id));
                    pending.extend(variable.initializer.map(Step::Visit));
                }
                _ => {}
            },
            ValueKind::Constant(id)
                if writer.analyses.computed.contains(value) && !std::mem::replace(&mut is_seen[id.index()], true) =>
            {
                match ir[id].kind {
                    ConstantKind::Aggregate(members) => {
                        pending.extend(ir[members].iter().rev().copied().map(Step::Visit))
                    }
                    ConstantKind::Expression(op) => {
                        ir.for_each_operand(&ir[op], |part| pending.push(Step::Visit(part)))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Writes a variable, for which `depth` initialisers are waiting.
fn write_variable(writer: &mut Writer, pointees: &Pointees, id: GlobalId, depth: usize) -> Result<()> {
    let ir = writer.ir;
    let global = &ir[id];
    let Some(variable) = global.as_variable() else { return Ok(()) };
    if let Some(built_in) = declared_built_in(ir, id) {
        let content = writer.ty(global.value_type)?;
        built_in_variable(writer, built_in, content);
        return Ok(());
    }
    writer.sharing.pay_for_global(global.attachments)?;
    let class = class_of_variable(writer.analyses, global, variable)?;
    let content = writer.stored_type(global.value_type)?;
    let is_import = global.is_declaration() || global.linkage == Linkage::AvailableExternally;
    let initial = match variable.initializer.filter(|_| !is_import) {
        // Readers take a variable without an initialiser for an import, unless it is in local memory.
        Some(value) if ir.is_undefined(value) => (class != StorageClass::Workgroup).then(|| writer.null(content)),
        Some(value) => Some(initializer(writer, pointees, id, value, content, depth + 1)?),
        None => None,
    };
    let result = writer.add_variable(class, initial.map_or(content, |initial| initial.ty), initial);
    writer.symbol_mut(id).declared = Some(result);
    writer.uses[id.index()].note_variable(result.id);

    writer.name(result.id, global.name);
    link(writer, result.id, global, is_import)?;
    if variable.constant && !variable.externally_initialized {
        writer.out.decorate(result.id, Decoration::Constant, ());
    }
    let Analyses { layout, packings, .. } = writer.analyses;
    let implied = if packings.is_displaced(global.value_type) { 1 } else { packings.native_align(global.value_type) };
    let wider = layout.align(global.value_type).filter(|&bytes| bytes > implied);
    if let Some(bytes) =
        global.align.bytes().or(wider).filter(|_| !is_declared(ir, global.attachments, Decoration::Alignment))
    {
        decorate_alignment(writer, result.id, bytes);
    }
    decorate_global(writer, result.id, global, variable.attributes)
}

fn class_of_variable(analyses: &Analyses, global: &llvm::Global, variable: &Variable) -> Result<StorageClass> {
    if variable.thread_local {
        return Err(Error::unsupported("SPIR-V kernels have no thread-local variables"));
    }
    let address_space = analyses.ir.address_space(global.pointer_type).unwrap_or(0);
    let is_per_thread = analyses.ir.string_attribute(variable.attributes, attributes::PER_THREAD).is_some();
    match analyses.target.storage_class(address_space)? {
        _ if is_per_thread && address_space == space::PRIVATE => Ok(StorageClass::Private),
        // LLVM has one of each variable for all threads.
        StorageClass::Function | StorageClass::Generic => Ok(StorageClass::CrossWorkgroup),
        class @ StorageClass::CodeSectionINTEL => {
            Err(Error::unsupported(format!("a global variable cannot be in {class:?} storage"))
                .with_help("give it `addrspace(1)`, or `addrspace(3)` for local memory"))
        }
        StorageClass::Input if variable.initializer.is_some() => {
            Err(Error::unsupported("a variable in Input storage cannot have an initialiser")
                .with_help("make it `external`, or give it `addrspace(2)` for constant memory"))
        }
        class => Ok(class),
    }
}

/// Translates the initialiser of `owner`, which may happen in the middle of a function.
fn initializer(
    writer: &mut Writer,
    pointees: &Pointees,
    owner: GlobalId,
    value: Value,
    ty: Ty,
    depth: usize,
) -> Result<Val> {
    if depth > limits::GLOBAL_CHAIN {
        return Err(Error::limit("the length of a chain of variables in `llvm.metadata`", limits::GLOBAL_CHAIN));
    }
    let mut cx = Context::new(writer, pointees, Initializer { depth, not_constant: None });
    let is_displaced = cx.analyses.packings.is_displaced(cx.ir.type_of(value));
    let translated = if is_displaced { padded_constant(&mut cx, value) } else { cx.operand_as(value, ty) };
    if let Some(op) = cx.body.not_constant {
        return Err(Error::unsupported(format!("the initialiser needs {op:?}, which a SPIR-V constant cannot hold"))
            .with_help("compute the value in a kernel"));
    }
    cx.writer.uses[owner.index()].globals = cx.uses.deduplicated().globals;
    translated
}

/// The address of a global. A variable that has been passed over is written now, within `depth` initialisers.
pub(super) fn global_address(cx: &mut Context<impl Body>, mut id: GlobalId, depth: usize) -> Result<Lowered> {
    let ir = cx.ir;
    while let GlobalKind::Alias(aliasee) = ir[id].kind {
        let ValueKind::Global(next) = aliasee.kind() else { return aliased_expression(cx, aliasee) };
        id = next;
    }
    if ir[id].as_function().is_some() {
        return function_address(cx, id).map(Lowered::Value);
    }
    cx.uses.note_global(id);
    if cx.writer.symbol(id).declared.is_none() {
        if let Some(built_in) = declared_built_in(ir, id) {
            let content = cx.writer.ty(ir[id].value_type)?;
            let variable = built_in_variable(cx.writer, built_in, content);
            cx.uses.note_variable(variable.id);
            return Ok(cx.note_address(BuiltInAddress { variable, content, offset: 0, variable_offset: None }));
        }
        if !std::mem::replace(&mut cx.writer.symbol_mut(id).is_started, true) {
            cx.writer.about(Subject::Global(id), |writer| write_variable(writer, cx.pointees, id, depth))?;
        }
    }
    cx.writer.symbol(id).declared.map(Lowered::Value).ok_or_else(|| {
        Error::unsupported(format!("the initialiser of `{}` leads back to itself", &ir[ir[id].name]))
            .with_help("SPIR-V cannot name a variable before it is declared: store the address in a kernel")
    })
}

fn function_address(cx: &mut Context<impl Body>, id: GlobalId) -> Result<Val> {
    let global = &cx.ir[id];
    let name = &cx.ir[global.name];
    // Clang stores the address of a block's function in its literal, and then calls the function directly.
    if !cx.pointees.has_indirect_calls && !cx.target.wants(FUNCTION_POINTERS) {
        cx.writer.sharing.pay_for_text(name)?;
        if name.contains("_block_invoke") {
            return cx.writer.ty(global.pointer_type).map(|ty| cx.writer.null(ty));
        }
    }
    cx.uses.note_global(id);
    function_pointer(cx.writer, id)
}

/// Aliases of expressions of aliases may chain without end.
fn aliased_expression(cx: &mut Context<impl Body>, aliasee: Value) -> Result<Lowered> {
    cx.aliases += 1;
    let address = match cx.aliases {
        ..=limits::GLOBAL_CHAIN => cx.lowered(aliasee),
        _ => Err(Error::limit("the length of a chain of aliases of expressions", limits::GLOBAL_CHAIN)),
    };
    cx.aliases -= 1;
    address
}
