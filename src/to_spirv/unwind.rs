//! Ends a work item at a trap without `OpAbortKHR`, by returning from each function up to the kernel.
//!
//! A kernel has no variable for each work item that all functions can name. So the body of a function that may trap
//! moves to an inner function, which also takes a pointer to a flag. A trap sets the flag, and each caller tests it. The
//! function keeps its id and its type, for those who link to it or take its address, and only calls the inner one.

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::spirv::{
    Builder, Code, Decoration, Decorations, Each, Function, FunctionControl, Id, Incoming, Inst, Label,
};
use crate::spirv::{Module, Op, Part, Section, StorageClass, Stream, Type, TypeId, view};

/// Replaces each `OpAbortKHR` of a module that was just translated.
pub(super) fn replace_aborts(module: &mut Module) -> Result<()> {
    let old = module.take(Section::Definitions);
    let decorations = Decorations::new(module)?;
    let plan = Plan::new(module, &old);
    let mut code = Code::with_capacity(old.len());
    let builder = &mut Builder::new(module, &mut code);
    for part in old.parts() {
        match part {
            Part::Function(function) if plan.trapping.contains(&function.header.result) => {
                rewrite(builder, &plan, function);
                if let Some(&inner) = plan.inner.get(&function.header.result) {
                    write_outer(builder, &decorations, function, inner);
                }
            }
            _ => part.instructions().for_each(|inst| _ = builder.copy(inst)),
        }
    }
    plan.dispatchers.iter().for_each(|dispatcher| write_dispatcher(builder, &plan, dispatcher));
    code.check_lengths()?;
    module.put(Section::Definitions, code.finish());
    Ok(())
}

/// A function whose address is taken.
#[derive(Clone, Copy)]
struct Target {
    pointer: Id,
    function: Id,
    ty: TypeId,
}

/// Stands for the calls through one type of pointer. It calls the inner function where the pointer is to a known one.
struct Dispatcher {
    function: Id,
    pointer_type: TypeId,
    targets: Vec<Target>,
}

#[derive(Default)]
struct Plan {
    /// The functions that may trap, or call one that may.
    trapping: HashSet<Id>,
    /// The inner function of each of those that is called.
    inner: HashMap<Id, Id>,
    dispatchers: Vec<Dispatcher>,
    /// The function of each, by its type of pointer.
    dispatcher_of: HashMap<TypeId, Id>,
}

/// A part of a function type as the IR has it, where pointers have no pointee.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Opaque {
    Pointer(StorageClass),
    Other(TypeId),
}

/// The result and the parameters of a function type.
fn signature(module: &Module, ty: TypeId) -> Vec<TypeId> {
    match module.ty(ty) {
        Type::Function { result, parameters } => [&[result], parameters].concat(),
        _ => Vec::new(),
    }
}

fn shape(module: &Module, pointer_type: TypeId) -> Vec<Opaque> {
    let opaque = |ty| match module.ty(ty) {
        Type::Pointer { storage_class, .. } => Opaque::Pointer(storage_class),
        _ => Opaque::Other(ty),
    };
    signature(module, module.pointee(pointer_type).unwrap_or(pointer_type)).into_iter().map(opaque).collect()
}

impl Plan {
    fn new(module: &mut Module, definitions: &Stream) -> Self {
        let mut callers = HashMap::<Id, Vec<Id>>::default();
        let mut indirect_callers = HashMap::<TypeId, Vec<Id>>::default();
        let mut pointer_types = HashMap::<Vec<Opaque>, Vec<TypeId>>::default();
        let mut pending = Vec::new();
        for function in definitions.functions() {
            let caller = function.header.result;
            for inst in function.instructions() {
                match inst.op() {
                    Op::AbortKHR => pending.push(caller),
                    Op::FunctionCall => callers.entry(view::FunctionCall::of(inst).function).or_default().push(caller),
                    Op::FunctionPointerCallINTEL => {
                        let ty = called_pointer_type(module, inst);
                        let callers = indirect_callers.entry(ty).or_default();
                        if callers.is_empty() {
                            pointer_types.entry(shape(module, ty)).or_default().push(ty);
                        }
                        callers.push(caller);
                    }
                    _ => {}
                }
            }
        }
        let pointers = module.section(Section::Globals).iter().filter_map(view::ConstantFunctionPointer::matching);
        let pointers: HashMap<Id, Id> = pointers.map(|pointer| (pointer.function, pointer.result)).collect();

        let mut plan = Plan::default();
        let mut positions = HashMap::default();
        while let Some(function) = pending.pop() {
            if !plan.trapping.insert(function) {
                continue;
            }
            let mut is_called = callers.contains_key(&function);
            pending.extend(callers.remove(&function).unwrap_or_default());
            if let Some(&pointer) = pointers.get(&function) {
                let own_type = module.type_of(pointer);
                let target = Target { pointer, function, ty: module.pointee(own_type).unwrap_or(own_type) };
                for &pointer_type in pointer_types.get(&shape(module, own_type)).into_iter().flatten() {
                    is_called = true;
                    pending.extend(indirect_callers.remove(&pointer_type).unwrap_or_default());
                    let position = *positions.entry(pointer_type).or_insert(plan.dispatchers.len());
                    if position == plan.dispatchers.len() {
                        let function = module.fresh_id();
                        plan.dispatchers.push(Dispatcher { function, pointer_type, targets: Vec::new() });
                        plan.dispatcher_of.insert(pointer_type, function);
                    }
                    plan.dispatchers[position].targets.push(target);
                }
            }
            if is_called {
                plan.inner.insert(function, module.fresh_id());
            }
        }
        plan
    }

    /// For a call that may trap, the function that stands for it and the arguments before the flag.
    fn redirect<'i>(&self, module: &Module, inst: Inst<'i>) -> Option<(Id, &'i [Id])> {
        match inst.op() {
            Op::FunctionCall => {
                let call = view::FunctionCall::of(inst);
                Some((*self.inner.get(&call.function)?, call.arguments))
            }
            Op::FunctionPointerCallINTEL => {
                Some((*self.dispatcher_of.get(&called_pointer_type(module, inst))?, inst.argument_ids()))
            }
            _ => None,
        }
    }
}

fn called_pointer_type(module: &Module, call: Inst<'_>) -> TypeId {
    module.type_of(call.id(call.op().form().first_argument()))
}

fn flag_type(module: &mut Module) -> TypeId {
    let word = module.int_type(32);
    module.pointer_type(StorageClass::Function, word)
}

/// A flag of the present function, which is not set.
fn new_flag(builder: &mut Builder) -> Id {
    let ty = flag_type(builder.module);
    let zero = builder.module.constant_u32(0);
    let flag = builder.emit_at_entry(Op::Variable, ty, (StorageClass::Function, zero));
    builder.decorate(flag, Decoration::Alignment, 4u32);
    flag
}

fn return_value(builder: &mut Builder, value: Id) {
    match builder.module.ty(builder.module.type_of(value)) {
        Type::Void => builder.push(Op::Return, ()),
        _ => builder.push(Op::ReturnValue, value),
    }
}

fn return_early(builder: &mut Builder, result_type: TypeId) {
    if builder.module.ty(result_type) == Type::Void {
        return builder.push(Op::Return, ());
    }
    let unused = builder.module.undef(result_type);
    builder.push(Op::ReturnValue, unused);
}

/// Writes the head of `function`, as that of its inner function if it has one. It then gives the pointer to the flag.
fn open(builder: &mut Builder, plan: &Plan, function: Function) -> Option<Id> {
    let view::Function { result_type, result, control, function_type } = function.header;
    let Some(&inner) = plan.inner.get(&result) else {
        function.head().for_each(|inst| _ = builder.copy(inst));
        return None;
    };
    let flag_type = flag_type(builder.module);
    let parameters = [&signature(builder.module, function_type)[1..], &[flag_type]].concat();
    let ty = builder.module.function_type(result_type, &parameters);
    let control = FunctionControl(control.0 & !(FunctionControl::Pure.0 | FunctionControl::Const.0));
    builder.define(inner, Op::Function, result_type, (control, ty));
    function.head().skip(1).for_each(|inst| _ = builder.copy(inst));
    Some(builder.emit(Op::FunctionParameter, flag_type, ()))
}

/// Writes a function that may trap. Each call that may ends a block.
fn rewrite(builder: &mut Builder, plan: &Plan, function: Function) {
    let result_type = function.header.result_type;
    let given_flag = open(builder, plan, function);
    let mut flag = given_flag;
    // The last part of each block that is split.
    let mut ends = HashMap::<Label, Label>::default();
    for block in function.blocks() {
        if block.instructions().any(|inst| plan.redirect(builder.module, inst).is_some()) {
            ends.insert(block.label, builder.module.fresh_label());
        }
    }
    let exit = builder.module.fresh_label();
    for block in function.blocks() {
        builder.start_block(block.label);
        let mut calls = block.instructions().filter(|&inst| plan.redirect(builder.module, inst).is_some()).count();
        let mut line = None;
        for inst in block.instructions() {
            if let (Some((callee, arguments)), Some(ty), Some(result)) =
                (plan.redirect(builder.module, inst), inst.result_type(), inst.result())
            {
                let flag = *flag.get_or_insert_with(|| new_flag(builder));
                builder.define(result, Op::FunctionCall, ty, (callee, arguments, flag));
                calls -= 1;
                let next = if calls == 0 { ends[&block.label] } else { builder.module.fresh_label() };
                leave_if_set(builder, flag, exit, next);
                line.into_iter().for_each(|line| _ = builder.copy(line));
                continue;
            }
            match inst.op() {
                Op::AbortKHR => {
                    let one = builder.module.constant_u32(1);
                    given_flag.into_iter().for_each(|flag| builder.push(Op::Store, (flag, one)));
                    return_early(builder, result_type);
                }
                Op::Phi => {
                    let phi = view::Phi::of(inst);
                    let moved =
                        |edge: &Incoming| Incoming { parent: *ends.get(&edge.parent).unwrap_or(&edge.parent), ..*edge };
                    builder.define(phi.result, Op::Phi, phi.result_type, Each(phi.incoming.iter().map(moved)));
                }
                // The hints of a loop must stand in its header, which this part of the block is not.
                Op::LoopMerge | Op::LoopControlINTEL if ends.contains_key(&block.label) => {}
                op => {
                    line = if matches!(op, Op::Line | Op::NoLine) { Some(inst) } else { line };
                    builder.copy(inst);
                }
            }
        }
    }
    if !ends.is_empty() {
        builder.start_block(exit);
        return_early(builder, result_type);
    }
    builder.end_function();
}

fn leave_if_set(builder: &mut Builder, flag: Id, exit: Label, next: Label) {
    let word = builder.module.int_type(32);
    let state = builder.emit(Op::Load, word, flag);
    let is_set = builder.compare_with(Op::INotEqual, state, 0u32);
    builder.push(Op::BranchConditional, (is_set, exit, next));
    builder.start_block(next);
}

/// Writes `function` as a call of `inner`, and gives each the decorations that the other has taken.
fn write_outer(builder: &mut Builder, decorations: &Decorations, function: Function, inner: Id) {
    let view::Function { result_type, result, control, function_type } = function.header;
    for found in decorations.of(result).filter(|found| found.decoration != Decoration::LinkageAttributes) {
        builder.module.copy_decoration(found, inner);
    }
    builder.define(result, Op::Function, result_type, (control, function_type));
    let mut arguments = Vec::new();
    for parameter in function.parameters() {
        let argument = builder.emit(Op::FunctionParameter, parameter.result_type, ());
        decorations.of(parameter.result).for_each(|found| builder.module.copy_decoration(found, argument));
        arguments.push(argument);
    }
    let entry = builder.module.fresh_label();
    builder.start_block(entry);
    let flag = new_flag(builder);
    let value = builder.emit(Op::FunctionCall, result_type, (inner, &arguments, flag));
    return_value(builder, value);
    builder.end_function();
}

fn write_dispatcher(builder: &mut Builder, plan: &Plan, dispatcher: &Dispatcher) {
    let pointer_type = dispatcher.pointer_type;
    let types = signature(builder.module, builder.module.pointee(pointer_type).unwrap_or(pointer_type));
    let Some((&result_type, argument_types)) = types.split_first() else { return };
    let flag_type = flag_type(builder.module);
    let ty = builder.module.function_type(result_type, &[&[pointer_type], argument_types, &[flag_type]].concat());
    builder.define(dispatcher.function, Op::Function, result_type, (FunctionControl(0), ty));
    let pointer = builder.emit(Op::FunctionParameter, pointer_type, ());
    let arguments: Vec<Id> = argument_types.iter().map(|&ty| builder.emit(Op::FunctionParameter, ty, ())).collect();
    let flag = builder.emit(Op::FunctionParameter, flag_type, ());
    let entry = builder.module.fresh_label();
    builder.start_block(entry);
    let size = builder.module.int_type(builder.module.pointer_width().unwrap_or(64));
    let address = builder.emit(Op::ConvertPtrToU, size, pointer);
    for target in &dispatcher.targets {
        let [found, other] = [(); 2].map(|()| builder.module.fresh_label());
        let known = builder.emit(Op::ConvertPtrToU, size, target.pointer);
        let is_it = builder.compare(Op::IEqual, address, known);
        builder.push(Op::BranchConditional, (is_it, found, other));
        builder.start_block(found);
        let wanted = signature(builder.module, target.ty).into_iter().skip(1);
        let arguments: Vec<Id> = arguments.iter().zip(wanted).map(|(&value, ty)| builder.bitcast(value, ty)).collect();
        let value = builder.emit(Op::FunctionCall, result_type, (plan.inner[&target.function], &arguments, flag));
        return_value(builder, value);
        builder.start_block(other);
    }
    let value = builder.emit(Op::FunctionPointerCallINTEL, result_type, (pointer, &arguments));
    return_value(builder, value);
    builder.end_function();
}
