//! All the rules that one instruction must keep by itself, wherever it stands.

use super::context::Context;
use super::fault::{Checked, Fault, advised, ensure, fail, require, within};
use super::{composites, declarations, images, limits, matrices, memory, signature, synchronization};
use crate::spirv::grammar::{InstructionSet, Kind, Quantifier};
use crate::spirv::{Capability, Id, Inst, MemoryModel, Op, OpenCl, Stream, Type, TypeId, view};

pub(super) fn check(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    check_grammar(context, inst)?;
    // Such an instruction has no signature, and a module may have more of them than of all others.
    if context.module.is_note(inst) {
        return check_particulars(context, inst);
    }
    // A signature may leave the result open, but no value is a function. Only a piece of assembly is called like one.
    let gives_function = inst.result_type().is_some_and(|ty| context.kind(ty) == Op::TypeFunction);
    require(!gives_function || inst.op() == Op::AsmINTEL, inst.op(), "has a function type as its result type")?;
    match signature::check(context, inst) {
        // A doubt must not hide a certain fault.
        Err(doubt) if doubt.is_doubt() => check_particulars(context, inst).and(Err(doubt)),
        checked => checked.and_then(|()| check_particulars(context, inst)),
    }
}

/// Whether the instruction has just the operands of the grammar, with values that it knows.
pub(super) fn check_grammar(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    ensure(op.info().is_some(), || Fault::UnknownInstruction(op))?;
    if inst.leading_ids() == Some(inst.operands().len()) {
        return ensure(op.form().admits(inst.operands().len()), || Fault::OperandCount(op));
    }
    // Runtimes read more operands and values in these than the grammar has.
    if let Some(operands) = context.module.debug_operands(inst) {
        let fewest = operands.iter().take_while(|operand| operand.quantifier == Quantifier::One).count();
        return ensure(view::ExtInst::of(inst).operands.len() >= fewest, || Fault::OperandCount(op));
    }
    let is_open = context.module.set_of(inst) == Some(InstructionSet::Unknown);
    let mut fault = None;
    let is_whole = context.module.walk(inst, |kind, range| {
        if fault.is_some() {
            return;
        }
        if kind.is_enum() {
            let unknown = kind.values_in(inst.operand(range.start)).find(|&value| kind.enumerant(value).is_none());
            fault = unknown.map(|value| Fault::UnknownValue { op, kind, value });
        } else if kind == Kind::Unknown && !is_open {
            fault = Some(Fault::OperandCount(op));
        }
    });
    fault.or((!is_whole && !is_open).then_some(Fault::OperandCount(op))).map_or(Ok(()), fail)
}

fn check_particulars(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let is_kernel = || context.module.is_kernel();
    match op {
        Op::Load | Op::Store | Op::CopyMemory | Op::CopyMemorySized => memory::check_access(context, inst),
        Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL => memory::check_predicated(inst),
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => memory::check_matrix_access(context, inst),
        Op::Bitcast => memory::check_bitcast(context, inst),
        Op::CompositeExtract => composites::check_extraction(context, inst),
        Op::CompositeInsert => composites::check_insertion(context, inst),
        Op::CompositeConstruct => composites::check_constituents(context, inst),
        Op::VectorShuffle => composites::check_shuffle(context, inst),
        Op::Transpose | Op::OuterProduct | Op::MatrixTimesScalar => matrices::check(context, inst),
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => matrices::check(context, inst),
        Op::FunctionCall => {
            let call = view::FunctionCall::of(inst);
            check_call(context, op, context.definition(call.function).ty, call.result_type, call.arguments)
        }
        Op::FunctionPointerCallINTEL => {
            let call = view::FunctionPointerCall::of(inst);
            let Some((&callee, arguments)) = call.operands.split_first() else { return fail(Fault::OperandCount(op)) };
            let callee = context.module.pointee(context.type_of(callee));
            callee.map_or(Ok(()), |ty| advised(check_call(context, op, ty, call.result_type, arguments)))
        }
        Op::AsmCallINTEL => {
            let call = view::AsmCall::of(inst);
            let asm = context.module.global(call.asm).and_then(view::Asm::matching);
            advised(asm.map_or_else(
                || fail(Fault::Rule(op, "calls what is no assembly")),
                |asm| check_call(context, op, asm.function_type, call.result_type, call.arguments),
            ))
        }
        Op::Function => {
            let header = view::Function::of(inst);
            let returns = matches!(context.ty(header.function_type), Type::Function { result, .. } if result == header.result_type);
            require(returns, op, "has no function type that returns its result type")
        }
        Op::GenericCastToPtrExplicit => {
            let cast = view::GenericCastToPtrExplicit::of(inst);
            require(
                context.storage_class(cast.result_type) == Some(cast.storage_class),
                op,
                "names another storage class than it gives",
            )
        }
        Op::MemoryModel => {
            let is_vulkan = view::MemoryModel::of(inst).memory == MemoryModel::Vulkan;
            let fits = is_vulkan || !context.has(Capability::VulkanMemoryModel);
            require(fits, op, "is not that of Vulkan, whose memory operands, scopes or capability the module has")
        }
        Op::SpecConstantOp => check_constant_operation(context, view::SpecConstantOp::of(inst)),
        Op::ExtInst => check_extended(context, view::ExtInst::of(inst)),
        Op::BranchConditional => require(
            [0, 2].contains(&view::BranchConditional::of(inst).weights.len()),
            op,
            "has not one weight for each branch",
        ),
        Op::ImageRead | Op::ImageWrite | Op::ImageSampleExplicitLod if is_kernel() => {
            images::check_access(context, inst)
        }
        Op::ImageQuerySize | Op::ImageQuerySizeLod | Op::ImageQueryLevels | Op::ImageQuerySamples => {
            images::check_query(context, inst)
        }
        Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
            synchronization::check_operands(context, inst)?;
            synchronization::check_exchange(context, inst)
        }
        _ if op.is_access_chain() => memory::check_chain(context, inst),
        _ if op.is_variable() => memory::check_variable(context, inst),
        _ if op.is_type() => declarations::check_type(context, inst),
        _ if op.is_known_value() => declarations::check_constant(context, inst),
        _ if op.is_integer_dot() => check_dot(context, inst),
        _ if op.form().is_synchronizing => {
            synchronization::check_operands(context, inst)?;
            let reduction = view::GroupReduction::matching(inst);
            reduction.map_or(Ok(()), |reduction| synchronization::check_reduction(context, op, reduction))
        }
        _ => Ok(()),
    }
}

fn check_call(context: &Context<'_>, op: Op, callee: TypeId, result_type: TypeId, arguments: &[Id]) -> Checked {
    let Type::Function { result, parameters } = context.ty(callee) else {
        return fail(Fault::Rule(op, "calls what is no function"));
    };
    within(arguments.len(), limits::PARAMETERS, "the number of arguments of a call")?;
    require(result == result_type, op, "gives another type than its function returns")?;
    let given = arguments.iter().map(|&argument| context.type_of(argument));
    let fits =
        require(given.eq(parameters.iter().copied()), op, "has arguments that differ from its function's parameters");
    // spirv-val takes a function for a value of its result type.
    if arguments.iter().any(|&argument| context.definition(argument).op == Op::Function) { advised(fits) } else { fits }
}

fn check_dot(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let dot = view::IntegerDot::of(inst);
    let format = view::IntegerDotAccumulate::matching(inst).map_or(dot.format, |accumulating| accumulating.format);
    let input = context.type_of(dot.left);
    let is_packed = context.kind(input) == Op::TypeInt;
    require(!is_packed || format.is_some(), inst.op(), "has packed operands and no format")?;
    let width = if is_packed { 8 } else { context.module.component_width(input) };
    require(context.module.component_width(dot.result_type) >= width, inst.op(), "gives fewer bits than a lane has")
}

fn check_extended(context: &Context<'_>, call: view::ExtInst<'_>) -> Checked {
    let op = Op::ExtInst;
    require(context.definition(call.set).op == Op::ExtInstImport || !context.is_whole, op, "names no imported set")?;
    match context.module.instruction_set(call.set) {
        InstructionSet::OpenCl => {
            let instruction = OpenCl(call.instruction);
            require(instruction.info().is_some(), op, "names no instruction of OpenCL.std")?;
            let has_count = matches!(instruction, OpenCl::vloadn | OpenCl::vload_halfn | OpenCl::vloada_halfn);
            let count = call.operands.last().filter(|_| has_count).map(|count| count.word());
            require(
                count.is_none_or(|count| count == context.module.lanes(call.result_type)),
                op,
                "loads another number of lanes than it gives",
            )
        }
        set @ InstructionSet::OpenClDebugInfo => {
            require(set.operands(call.instruction).is_some(), op, "names no instruction of its set")?;
            require(context.kind(call.result_type) == Op::TypeVoid, op, "of debug information is not void")
        }
        _ => Ok(()),
    }
}

/// The instruction inside keeps the rules that it has in a function. spirv-val enforces those about numbers.
fn check_constant_operation(context: &Context<'_>, constant: view::SpecConstantOp<'_>) -> Checked {
    let op = constant.opcode.value;
    require(op.is_specializable(), Op::SpecConstantOp, "holds an instruction that no constant can compute")?;
    let mut inner = Stream::default();
    inner.push(op, (constant.result_type, constant.result, constant.opcode.parameters));
    let checked = inner.iter().try_for_each(|inst| check(context, inst));
    let is_pointer = |ty: TypeId| context.storage_class(ty).is_some();
    let first = constant.opcode.parameters.first().map(|&id| context.type_of(Id::from_word(id)));
    if is_pointer(constant.result_type) || first.is_some_and(is_pointer) { advised(checked) } else { checked }
}
