//! Takes the rows of the tables in [`crate::calls`] to SPIR-V and back, in modules that are made from the rows.

#![allow(clippy::panic, clippy::unwrap_used, reason = "a test fails by panicking")]

use std::fmt::Debug;

use crate::calls::dots::DOTS;
use crate::calls::formats::{self, Sampler};
use crate::calls::intrinsics::{INTRINSICS, Instruction, Intrinsic, Operands};
use crate::calls::opencl::{self, Condition, Editions, ImageSize};
use crate::calls::{Class, Direction, Mapping, Overloads, Pair};
use crate::calls::{atomics, attributes, metadata, operators, spirv_names, types};
use crate::llvm::{AttributeKind, CastOp, TypeId};
use crate::options::{CallNames, Options};
use crate::pipeline;
use crate::spirv::{AccessQualifier, Decoration, GroupOperation, Module, Op, Scope, Section, Version};

const CLASSES: [Class; 3] = [Class::Float, Class::Signed, Class::Unsigned];

/// A type in IR, and in a mangled name.
#[derive(Clone, Copy)]
struct CType<'a>(&'a str, &'a str);

const VOID: CType = CType("void", "v");
const BOOL: CType = CType("i1", "b");
const INT: CType = CType("i32", "i");
const UINT: CType = CType("i32", "j");
const SIZE: CType = CType("i64", "m");
const FLOAT: CType = CType("float", "f");
const INT2: CType = CType("<2 x i32>", "Dv2_i");
const MASK: CType = CType("<4 x i32>", "Dv4_j");
const GLOBAL: CType = CType("ptr addrspace(1)", "PU3AS1j");
const LOCAL: CType = CType("ptr addrspace(3)", "PU3AS3j");
const GENERIC: CType = CType("ptr addrspace(4)", "PU3AS4j");
const QUEUE: CType = CType("target(\"spirv.Queue\")", "9ocl_queue");
const EVENT: CType = CType("target(\"spirv.Event\")", "9ocl_event");
const DEVICE_EVENT: CType = CType("target(\"spirv.DeviceEvent\")", "12ocl_clkevent");
const RESERVATION: CType = CType("target(\"spirv.ReserveId\")", "13ocl_reserveid");
const IMAGE: CType = CType("target(\"spirv.Image\", void, 1, 0, 0, 0, 0, 0, 2)", "14ocl_image2d_rw");
const MULTISAMPLED: CType = CType("target(\"spirv.Image\", void, 1, 0, 0, 1, 0, 0, 0)", "19ocl_image2d_msaa_ro");

fn number(class: Class) -> CType<'static> {
    match class {
        Class::Float => FLOAT,
        Class::Signed => INT,
        Class::Unsigned => UINT,
    }
}

/// A module of IR that has gone to SPIR-V.
struct Trip {
    source: String,
    spirv: Vec<u8>,
}

impl Trip {
    fn of(code: &str) -> Self {
        let source =
            format!("target triple = \"spir64\"\n{code}\n!opencl.ocl.version = !{{!99}}\n!99 = !{{i32 2, i32 0}}\n");
        let options =
            Options { extensions: "+all".parse().unwrap(), max_version: Some(Version::LATEST), ..Options::default() };
        let spirv = pipeline::to_spirv(source.as_bytes(), &options).unwrap_or_else(|error| panic!("{error}\n{source}"));
        Self { source, spirv: spirv.bytes().to_vec() }
    }

    /// A function that returns `operation`, whose operands are `%a0`, `%a1` and so on.
    fn of_operation(result: &str, parameters: &[&str], operation: &str, declarations: &str) -> Self {
        let body = match result {
            "void" => format!("{operation}\nret void"),
            _ => format!("%r = {operation}\nret {result} %r"),
        };
        Self::of(&format!("define spir_func {result} @f({}) {{\n{body}\n}}\n{declarations}", arguments(parameters)))
    }

    fn of_call(symbol: &str, result: &str, parameters: &[&str]) -> Self {
        let call = format!("call {result} @{symbol}({})", arguments(parameters));
        Self::of_operation(result, parameters, &call, &format!("declare {result} @{symbol}({})", parameters.join(", ")))
    }

    /// Clang does not mangle the names that it reserves.
    fn of_builtin(name: &str, result: CType, parameters: &[CType]) -> Self {
        let mangled: String = parameters.iter().map(|parameter| parameter.1).collect();
        let symbol = match name.starts_with("__") {
            true => name.to_owned(),
            false => format!("_Z{}{name}{}", name.len(), if mangled.is_empty() { VOID.1 } else { &mangled }),
        };
        Self::of_call(&symbol, result.0, &parameters.iter().map(|parameter| parameter.0).collect::<Vec<_>>())
    }

    /// The size of a cluster must be a constant.
    fn of_clustered(name: &str, result: CType, parameters: &[CType]) -> Self {
        let codes: String = parameters.iter().map(|parameter| parameter.1).collect();
        let callee = format!("{} @_Z{}{name}{codes}{}", result.0, name.len(), UINT.1);
        let types: Vec<_> = parameters.iter().map(|parameter| parameter.0).collect();
        let arguments: Vec<_> = types.iter().enumerate().map(|(index, ty)| format!("{ty} %a{index}")).collect();
        let call = format!("call {callee}({}, i32 4)", arguments.join(", "));
        Self::of_operation(result.0, &types, &call, &format!("declare {callee}({}, i32)", types.join(", ")))
    }

    /// Some instruction is `op`, and has `operands` among its own.
    #[track_caller]
    fn has_with(&self, op: Op, operands: &[u32]) -> &Self {
        let module = Module::decode(&self.spirv).unwrap();
        let sections = [Section::ExecutionModes, Section::Annotations, Section::Globals, Section::Definitions];
        let mut candidates = sections.iter().flat_map(|&section| module.section(section).iter());
        let is_found =
            candidates.any(|inst| inst.op() == op && operands.iter().all(|word| inst.words().contains(word)));
        assert!(is_found, "no {op:?} with {operands:?} for\n{}", self.source);
        self
    }

    #[track_caller]
    fn has(&self, op: Op) -> &Self {
        self.has_with(op, &[])
    }

    fn back(&self, call_names: CallNames) -> String {
        let ir = pipeline::to_llvm_text(&self.spirv, &Options { call_names, ..Options::default() });
        ir.unwrap_or_else(|error| panic!("{error}\n{}", self.source))
    }

    /// The module comes back, and holds `text` if the row goes that way.
    #[track_caller]
    fn returns(&self, direction: Direction, text: &str) {
        let ir = self.back(CallNames::Spirv);
        assert!(!direction.reaches_llvm() || ir.contains(text), "no `{text}` in\n{ir}");
    }

    /// The same for a call of a function of OpenCL C, which is there only if the row goes that way.
    #[track_caller]
    fn calls(&self, direction: Direction, call_names: CallNames, name: &str) {
        let ir = self.back(call_names);
        let is_called = ir.contains(&format!("@_Z{}{name}", name.len())) || ir.contains(&format!("@{name}("));
        assert_eq!(is_called, direction.reaches_llvm(), "`{name}` in\n{ir}");
    }

    #[track_caller]
    fn calls_modern(&self, direction: Direction, name: &str) {
        self.calls(direction, CallNames::OpenCl20, name);
    }
}

fn arguments(types: &[&str]) -> String {
    types.iter().enumerate().map(|(position, ty)| format!("{ty} %a{position}")).collect::<Vec<_>>().join(", ")
}

fn spirv_name(op: Op) -> String {
    format!("{}{}", spirv_names::PREFIX, op.info().unwrap().name())
}

#[test]
fn no_pair_hides_another() {
    fn check<L: Copy + PartialEq + Debug, S: Copy + PartialEq + Debug>(table: &[Pair<L, S>]) {
        for row in table {
            assert!(!row.direction.reaches_spirv() || table.to_spirv(row.llvm) == Some(row.spirv), "{row:?}");
            assert!(!row.direction.reaches_llvm() || table.to_llvm(row.spirv) == Some(row.llvm), "{row:?}");
        }
    }
    macro_rules! check {
        ($($table:expr),*) => { $(check($table);)* };
    }
    check!(INTRINSICS, formats::BLOCK_ELEMENTS, spirv_names::ROUNDING, spirv_names::CAST_TARGETS);
    check!(atomics::SYNC_SCOPES, atomics::ORDERINGS, atomics::READ_MODIFY_WRITE, atomics::OPENCL_SCOPES);
    check!(atomics::OPENCL_ORDERS, atomics::OPENCL_FENCES, atomics::OPENCL_1, atomics::OPENCL_2);
    check!(attributes::PARAMETER, attributes::PARAMETER_BYTES, attributes::FUNCTION, attributes::FAST_MATH);
    check!(attributes::EXTENDED_FAST_MATH, attributes::WRAP, attributes::STRINGS);
    check!(metadata::KERNEL_MODES, metadata::KERNEL_ATTRIBUTE_MODES, metadata::GLOBAL_DECORATIONS);
    check!(metadata::ARGUMENT_QUALIFIERS, metadata::LOOP_HINTS);
    check!(opencl::WORK_ITEMS, opencl::EXTENDED, opencl::RELATIONAL, opencl::ANY_ALL, opencl::GROUP_OPERATIONS);
    check!(opencl::UNIFORM, opencl::NON_UNIFORM, opencl::IMAGE_SIZES);
    check!(operators::BINARY, operators::LOGICAL, operators::CASTS, operators::COMPARISONS);
    check!(types::ADDRESS_SPACES, types::IMAGES, types::ACCESS_SUFFIXES, types::ACCESS_QUALIFIERS);
}

#[test]
fn operators() {
    for (table, integer) in [(operators::BINARY, "i32"), (operators::LOGICAL, "i1")] {
        for row in table {
            let ty = if row.llvm.is_float() { "float" } else { integer };
            // A shift by an unknown amount comes back with a mask.
            let right = if row.llvm.keyword().contains("sh") { "3" } else { "%a1" };
            let operation = format!("{} {ty} %a0, {right}", row.llvm.keyword());
            Trip::of_operation(ty, &[ty; 2], &operation, "").has(row.spirv).returns(row.direction, &operation);
        }
    }
    // SPIR-V 1.6 has no `OpLessOrGreater`, so nothing in IR gives one.
    for row in operators::COMPARISONS.iter().filter(|row| row.spirv != Op::LessOrGreater) {
        let ty = match row.spirv {
            Op::LogicalEqual => "i1",
            Op::PtrEqual | Op::PtrNotEqual => "ptr",
            _ if row.llvm.is_float() => "float",
            _ => "i32",
        };
        let operation = format!("{} {ty} %a0, %a1", row.llvm.keyword());
        let trip = match row.spirv {
            Op::PtrEqual | Op::PtrNotEqual => Trip::of_call(&spirv_name(row.spirv), "i1", &[ty; 2]),
            _ => Trip::of_operation("i1", &[ty; 2], &operation, ""),
        };
        trip.has(row.spirv).returns(row.direction, &operation);
    }
    for row in operators::CASTS {
        let [from, to] = match row.llvm {
            CastOp::Trunc => ["i64", "i32"],
            CastOp::BitCast | CastOp::UIToFP | CastOp::SIToFP => ["i32", "float"],
            CastOp::FPToUI | CastOp::FPToSI => ["float", "i32"],
            CastOp::FPExt => ["float", "double"],
            CastOp::FPTrunc => ["double", "float"],
            CastOp::PtrToInt => ["ptr", "i64"],
            CastOp::IntToPtr => ["i64", "ptr"],
            _ => ["i32", "i64"],
        };
        let operation = format!("{} {from} %a0 to {to}", row.llvm.keyword());
        Trip::of_operation(to, &[from], &operation, "").has(row.spirv).returns(Direction::Both, &operation);
    }
}

#[test]
fn conversions() {
    for row in operators::CONVERSIONS {
        let (target, result) = match row.to {
            Class::Float => ("half4", CType("<4 x half>", "")),
            Class::Signed => ("long4", CType("<4 x i64>", "")),
            Class::Unsigned => ("ulong4", CType("<4 x i64>", "")),
        };
        let source = match row.from {
            Class::Float => CType("<4 x float>", "Dv4_f"),
            Class::Signed => CType("<4 x i32>", "Dv4_i"),
            Class::Unsigned => MASK,
        };
        let saturates = row.saturates || row.from == row.to && row.to != Class::Float;
        let name = format!("convert_{target}{}", if saturates { "_sat" } else { "" });
        let trip = Trip::of_builtin(&name, result, &[source]);
        trip.has(row.op);
        if row.direction.reaches_llvm() {
            trip.calls_modern(row.direction, &name);
        }
    }
    for row in spirv_names::ROUNDING {
        let name = format!("convert_int_{}", row.llvm);
        let trip = Trip::of_builtin(&name, INT, &[FLOAT]);
        trip.has_with(Op::Decorate, &[row.spirv.0]).calls_modern(row.direction, &name);
    }
}

#[test]
fn intrinsics() {
    for row in INTRINSICS {
        assert!(!row.direction.reaches_spirv() || Intrinsic::named(row.llvm).is_some(), "{row:?}");
        let (Intrinsic::Plain(_, operands) | Intrinsic::Hint(_, operands)) = row.spirv else { continue };
        let (result, ty, overload) = match operands {
            Operands::Integers => ("i32", "i32", ".i32"),
            Operands::Floats => ("float", "float", ".f32"),
            Operands::Truth => ("void", "i1", ""),
        };
        let instruction = row.spirv.instruction().unwrap();
        let (own_name, count) = match instruction {
            Instruction::Core(op) => {
                let results = if result == "void" { 0 } else { 2 };
                (spirv_name(op), op.info().unwrap().operands().len() - results)
            }
            Instruction::Extended(extended) => {
                let info = extended.info().unwrap();
                (format!("{}{}", spirv_names::OPENCL_PREFIX, info.name()), info.operands().len())
            }
        };
        let name = format!("llvm.{}{overload}", row.llvm);
        let trip =
            Trip::of_call(if row.direction.reaches_spirv() { &name } else { &own_name }, result, &vec![ty; count]);
        match instruction {
            Instruction::Core(op) => trip.has(op),
            Instruction::Extended(extended) => trip.has_with(Op::ExtInst, &[extended.0]),
        };
        trip.returns(row.direction, &format!("@{name}("));
    }
}

#[test]
fn intrinsics_on_memory() {
    const DATA: &str = "<2 x i32>";
    const POINTERS: &str = "<2 x ptr>";
    const TRUTHS: &str = "<2 x i1>";
    for row in INTRINSICS {
        let name = format!("llvm.{}", row.llvm);
        let (trip, op) = match row.spirv {
            Intrinsic::Stack(op @ Op::SaveMemoryINTEL) => (Trip::of_call(&name, "ptr", &[]), op),
            Intrinsic::Stack(op) => (Trip::of_call(&name, "void", &["ptr"]), op),
            Intrinsic::Masked(op @ Op::MaskedGatherINTEL) => {
                (Trip::of_call(&name, DATA, &[POINTERS, TRUTHS, DATA]), op)
            }
            Intrinsic::Masked(op) => (Trip::of_call(&name, "void", &[DATA, POINTERS, TRUTHS]), op),
            Intrinsic::Lifetime(op) => {
                let code = format!("%v = alloca i32\ncall void @{name}(ptr %v)");
                (Trip::of_operation("void", &[], &code, &format!("declare void @{name}(ptr)")), op)
            }
            Intrinsic::Bulk(_) if row.direction.reaches_llvm() => {
                let call = format!("call void @{name}(ptr %a0, ptr %a1, i64 8, i1 false)");
                let declaration = format!("declare void @{name}(ptr, ptr, i64, i1)");
                (Trip::of_operation("void", &["ptr"; 2], &call, &declaration), Op::CopyMemorySized)
            }
            _ => continue,
        };
        trip.has(op).returns(row.direction, &format!("@{name}."));
    }
}

#[test]
fn dot_products() {
    let bytes = |class| CType("<4 x i8>", if class == Class::Signed { "Dv4_c" } else { "Dv4_h" });
    for row in DOTS {
        let count = 2 + usize::from(row.accumulates);
        let trip = Trip::of_builtin(row.name(), INT, &[bytes(row.first), bytes(row.second), INT][..count]);
        trip.has(row.op).calls_modern(Direction::Both, row.name());
        let direction = if row.is_swapped() { Direction::ToSpirv } else { Direction::Both };
        let trip = Trip::of_builtin(&row.packed_name(), INT, &[UINT; 3][..count]);
        trip.has(row.op).calls_modern(direction, &row.packed_name());
    }
}

#[test]
fn functions_on_numbers() {
    for row in opencl::WORK_ITEMS {
        let trip = match spirv_names::built_in_type(row.spirv) {
            spirv_names::BuiltInType::Sizes => Trip::of_builtin(row.llvm, SIZE, &[UINT]),
            spirv_names::BuiltInType::Size => Trip::of_builtin(row.llvm, SIZE, &[]),
            spirv_names::BuiltInType::Int => Trip::of_builtin(row.llvm, UINT, &[]),
            spirv_names::BuiltInType::Mask => Trip::of_builtin(row.llvm, MASK, &[]),
        };
        trip.has_with(Op::Decorate, &[row.spirv.0]).calls_modern(row.direction, row.llvm);
    }
    for row in opencl::EXTENDED {
        for class in [Class::Signed, Class::Unsigned] {
            let instruction = row.spirv.get(class).unwrap();
            let parameters = vec![number(class); instruction.info().unwrap().operands().len()];
            let trip = Trip::of_builtin(row.llvm, if row.llvm == "upsample" { SIZE } else { INT }, &parameters);
            trip.has_with(Op::ExtInst, &[instruction.0]).calls_modern(row.direction, row.llvm);
        }
    }
    for row in opencl::RELATIONAL {
        let parameters = vec![FLOAT; row.spirv.info().unwrap().operands().len() - 2];
        Trip::of_builtin(row.llvm, INT, &parameters).has(row.spirv).calls_modern(row.direction, row.llvm);
    }
    for row in opencl::ANY_ALL {
        Trip::of_builtin(row.llvm, INT, &[INT2]).has(row.spirv).calls_modern(row.direction, row.llvm);
    }
}

/// The result and the parameters of the function of OpenCL C for `op`.
fn signature(op: Op, is_writing: bool) -> (CType<'static>, Vec<CType<'static>>) {
    let pipe = CType(if is_writing { "target(\"spirv.Pipe\", 1)" } else { "target(\"spirv.Pipe\", 0)" }, "8ocl_pipe");
    match op {
        Op::BitFieldInsert => (INT, vec![INT, INT, UINT, UINT]),
        Op::BitFieldSExtract | Op::BitFieldUExtract => (INT, vec![INT, UINT, UINT]),
        Op::SubgroupShuffleDownINTEL | Op::SubgroupShuffleUpINTEL => (INT, vec![INT, INT, UINT]),
        Op::ImageQuerySamples => (INT, vec![MULTISAMPLED]),
        Op::ImageQueryLevels => (INT, vec![IMAGE]),
        Op::GetDefaultQueue => (QUEUE, vec![]),
        Op::EnqueueMarker => (INT, vec![QUEUE, UINT, GENERIC, GENERIC]),
        Op::RetainEvent | Op::ReleaseEvent => (VOID, vec![DEVICE_EVENT]),
        Op::CreateUserEvent => (DEVICE_EVENT, vec![]),
        Op::IsValidEvent => (BOOL, vec![DEVICE_EVENT]),
        Op::SetUserEventStatus => (VOID, vec![DEVICE_EVENT, INT]),
        Op::CaptureEventProfilingInfo => (VOID, vec![DEVICE_EVENT, INT, GLOBAL]),
        Op::IsValidReserveId => (BOOL, vec![RESERVATION]),
        Op::ReadPipe | Op::WritePipe => (INT, vec![pipe, GENERIC, INT, INT]),
        Op::ReadPipeBlockingALTERA | Op::WritePipeBlockingALTERA => (VOID, vec![pipe, GENERIC, INT, INT]),
        Op::ReservedReadPipe | Op::ReservedWritePipe => (INT, vec![pipe, RESERVATION, INT, GENERIC, INT, INT]),
        Op::ReserveReadPipePackets
        | Op::ReserveWritePipePackets
        | Op::GroupReserveReadPipePackets
        | Op::GroupReserveWritePipePackets => (RESERVATION, vec![pipe, INT, INT, INT]),
        Op::CommitReadPipe | Op::CommitWritePipe | Op::GroupCommitReadPipe | Op::GroupCommitWritePipe => {
            (VOID, vec![pipe, RESERVATION, INT, INT])
        }
        Op::GetNumPipePackets | Op::GetMaxPipePackets => (INT, vec![pipe, INT, INT]),
        Op::GroupNonUniformElect => (INT, vec![]),
        Op::GroupNonUniformBallot => (MASK, vec![INT]),
        Op::GroupNonUniformBallotBitExtract => (INT, vec![MASK, UINT]),
        Op::GroupNonUniformInverseBallot
        | Op::GroupNonUniformBallotBitCount
        | Op::GroupNonUniformBallotFindLSB
        | Op::GroupNonUniformBallotFindMSB => (INT, vec![MASK]),
        Op::GroupAsyncCopy => (EVENT, vec![LOCAL, GLOBAL, SIZE, SIZE, EVENT]),
        Op::GroupWaitEvents => (VOID, vec![INT, GENERIC]),
        Op::ReadClockKHR => (SIZE, vec![]),
        Op::BitReverse
        | Op::GroupAll
        | Op::GroupAny
        | Op::GroupNonUniformAll
        | Op::GroupNonUniformAny
        | Op::GroupNonUniformAllEqual
        | Op::GroupNonUniformBroadcastFirst => (INT, vec![INT]),
        _ => (INT, vec![INT, UINT]),
    }
}

#[test]
fn functions_that_are_instructions() {
    for row in opencl::INSTRUCTIONS {
        let (mut result, mut parameters) = signature(row.op, row.name.contains("write") || row.name.ends_with("_wo"));
        let space = if let Condition::ResultIn(space) = row.condition { space } else { types::space::GLOBAL };
        let pointer = format!("ptr addrspace({space})");
        if row.op == Op::GenericCastToPtrExplicit {
            result = CType(&pointer, "");
            parameters = vec![GENERIC];
        }
        let trip = Trip::of_builtin(row.name, result, &parameters);
        match row.op {
            // The intrinsic comes first.
            Op::BitReverse => trip.has(row.op).returns(row.direction, "@llvm.bitreverse"),
            _ => trip.has(row.op).calls_modern(row.direction, row.name),
        }
    }
    for row in opencl::SCOPED {
        let (mut result, mut parameters) = signature(row.op, row.name.contains("write"));
        match row.op {
            Op::ReadClockKHR if row.is_long_form => result = INT2,
            Op::GroupAsyncCopy if !row.name.contains("strided") => _ = parameters.remove(2),
            Op::GroupNonUniformRotateKHR => {}
            _ if row.is_long_form => parameters.push(UINT),
            _ => {}
        }
        let is_clustered = row.op == Op::GroupNonUniformRotateKHR && row.is_long_form;
        let trip = if is_clustered { Trip::of_clustered } else { Trip::of_builtin };
        trip(row.name, result, &parameters).has(row.op).calls_modern(row.direction, row.name);
    }
}

#[test]
fn families() {
    for row in opencl::INSTRUCTION_FAMILIES {
        let check = |op, suffix: &str, result: CType, parameters: &[CType]| {
            let name = [row.stem, suffix].concat();
            Trip::of_builtin(&name, result, parameters).has(op).calls_modern(Direction::Both, &name);
        };
        match row.op {
            Op::ConvertFToBF16INTEL => check(row.op, "_as_ushort", CType("i16", "t"), &[FLOAT]),
            Op::ConvertBF16ToFINTEL => check(row.op, "_float", FLOAT, &[CType("i16", "t")]),
            _ => {
                for element in formats::BLOCK_ELEMENTS {
                    let ty = format!("i{}", element.spirv);
                    let data = CType(&ty, "j");
                    let is_named = row.is_media || element.spirv != 32;
                    let suffix = if is_named { format!("_{}", element.llvm) } else { String::new() };
                    let (result, written) =
                        if row.stem.ends_with("read") { (data, &[][..]) } else { (VOID, &[data][..]) };
                    match row.for_image {
                        Some(op) => {
                            check(row.op, &suffix, result, &[&[GLOBAL], written].concat());
                            check(op, &suffix, result, &[&[IMAGE, INT2], written].concat());
                        }
                        None => check(row.op, &suffix, result, &[&[INT2, INT, INT], written, &[IMAGE]].concat()),
                    }
                }
            }
        }
    }
}

#[test]
fn reductions_and_scans() {
    for group in opencl::GROUPS {
        for operation in opencl::GROUP_OPERATIONS {
            let is_clustered = operation.spirv == GroupOperation::ClusteredReduce;
            if is_clustered && (group.is_non_uniform || group.scope != Scope::Subgroup) {
                continue;
            }
            for row in if group.is_non_uniform || is_clustered { opencl::NON_UNIFORM } else { opencl::UNIFORM } {
                let name = [group.prefix, operation.llvm, row.llvm].concat();
                let is_for_floats = row.spirv.get(Class::Float) != row.spirv.get(Class::Signed);
                for class in CLASSES.into_iter().filter(|&class| class != Class::Float || is_for_floats) {
                    let trip = if is_clustered {
                        Trip::of_clustered(&name, number(class), &[number(class)])
                    } else {
                        Trip::of_builtin(&name, number(class), &[number(class)])
                    };
                    trip.has(row.spirv.get(class).unwrap()).calls_modern(group.direction, &name);
                }
            }
        }
    }
}

#[test]
fn barriers() {
    for row in opencl::BARRIERS {
        let count = if row.name == "atomic_work_item_fence" { 3 } else { 1 };
        let trip = Trip::of_builtin(row.name, VOID, &[UINT; 3][..count]);
        for (edition, call_names) in [(Editions::Legacy, CallNames::OpenCl12), (Editions::Modern, CallNames::OpenCl20)]
        {
            let is_written = [edition, Editions::Both].contains(&row.written_for);
            let direction = if is_written { Direction::Both } else { Direction::ToSpirv };
            trip.has(row.op).calls(direction, call_names, row.name);
        }
    }
}

#[test]
fn atomic_functions() {
    let check = |row: &Pair<&str, Overloads<Op>>, name: &str, call_names| {
        for (class, pointee) in [(Class::Signed, "PU3AS1Vi"), (Class::Unsigned, "PU3AS1Vj")] {
            let op = row.spirv.get(class).unwrap();
            let value = number(class);
            let (result, mut parameters) = match op {
                Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement => (value, vec![]),
                Op::AtomicStore => (VOID, vec![value]),
                Op::AtomicFlagTestAndSet => (BOOL, vec![]),
                Op::AtomicFlagClear => (VOID, vec![]),
                Op::AtomicCompareExchange if call_names == CallNames::OpenCl20 => (BOOL, vec![GENERIC, value, INT]),
                Op::AtomicCompareExchange => (value, vec![value; 2]),
                _ => (value, vec![value]),
            };
            parameters.insert(0, CType(GLOBAL.0, pointee));
            parameters.extend((call_names == CallNames::OpenCl20).then_some(INT));
            Trip::of_builtin(name, result, &parameters).has(op).calls(row.direction, call_names, name);
        }
    };
    for row in atomics::OPENCL_1 {
        check(row, &format!("atomic_{}", row.llvm), CallNames::OpenCl12);
    }
    for row in atomics::OPENCL_2 {
        check(row, &format!("atomic_{}_explicit", row.llvm), CallNames::OpenCl20);
    }
    for row in atomics::READ_MODIFY_WRITE {
        let ty = if row.llvm.keyword().starts_with('f') { "float" } else { "i32" };
        let operation = format!("atomicrmw {} {} %a0, {ty} %a1 monotonic", row.llvm.keyword(), GLOBAL.0);
        let trip = Trip::of_operation(ty, &[GLOBAL.0, ty], &operation, "");
        trip.has(row.spirv).returns(Direction::Both, &spirv_name(row.spirv));
    }
}

#[test]
fn flags_orders_and_scopes() {
    const FENCE: &str = "_Z22atomic_work_item_fencej12memory_order12memory_scope";
    for flags in atomics::OPENCL_FENCES {
        for (order, scope) in atomics::OPENCL_ORDERS.iter().zip(atomics::OPENCL_SCOPES) {
            let callee = format!("@{FENCE}(i32 {}, i32 {}, i32 {})", flags.llvm, order.llvm, scope.llvm);
            let declaration = format!("declare void @{FENCE}(i32, i32, i32)");
            let trip = Trip::of_operation("void", &[], &format!("call void {callee}"), &declaration);
            trip.has_with(Op::Constant, &[flags.spirv.0 | order.spirv.0]);
            assert!(trip.back(CallNames::OpenCl20).contains(&callee), "{callee}");
        }
    }
}

#[test]
fn images() {
    for kind in types::IMAGES {
        for access in types::ACCESS_SUFFIXES {
            let name = format!("ocl_{}{}", kind.llvm, access.llvm);
            let trip = Trip::of_builtin("get_image_width", INT, &[CType(GLOBAL.0, &format!("{}{name}", name.len()))]);
            let ir = trip.has_with(Op::TypeImage, &[kind.spirv.dim.0, access.spirv.0]).back(CallNames::OpenCl20);
            assert!(ir.contains(&name), "no `{name}` in\n{ir}");
        }
    }
    for row in opencl::IMAGE_CHANNELS {
        Trip::of_builtin(row.name, INT, &[IMAGE]).has(row.op).calls_modern(Direction::Both, row.name);
    }
    for row in opencl::IMAGE_SIZES {
        let (result, image) = match row.spirv {
            ImageSize::Component(0) => (INT, "14ocl_image1d_ro"),
            ImageSize::Component(_) => (INT, "14ocl_image3d_ro"),
            ImageSize::Dimensions => (INT2, "14ocl_image2d_ro"),
            ImageSize::Layers => (SIZE, "20ocl_image2d_array_ro"),
        };
        let trip = Trip::of_builtin(row.llvm, result, &[CType(GLOBAL.0, image)]);
        trip.has(Op::ImageQuerySizeLod).calls_modern(row.direction, row.llvm);
    }
    for row in formats::TEXELS {
        let texel = match row.component {
            TypeId::FLOAT => CType("<4 x float>", "Dv4_f"),
            TypeId::HALF => CType("<4 x half>", "Dv4_Dh"),
            _ => MASK,
        };
        let name = [formats::READ_IMAGE, row.suffix].concat();
        Trip::of_builtin(&name, texel, &[IMAGE, INT2]).has(Op::ImageRead).calls_modern(Direction::Both, &name);
        let name = [formats::WRITE_IMAGE, row.suffix].concat();
        Trip::of_builtin(&name, VOID, &[IMAGE, INT2, texel]).has(Op::ImageWrite).calls_modern(Direction::Both, &name);
    }
}

#[test]
fn samplers() {
    const SAMPLER: &str = "target(\"spirv.Sampler\")";
    // Each `CLK_ADDRESS_*` with and without normalised coordinates, under each `CLK_FILTER_*`.
    for bits in (0x10..0x1a).chain(0x20..0x2a) {
        assert_eq!(Sampler::from_bits(bits).unwrap().bits(), bits);
        let callee = format!("@{}(i32 {bits})", opencl::SAMPLER_INITIALIZER);
        let declaration = format!("declare {SAMPLER} @{}(i32)", opencl::SAMPLER_INITIALIZER);
        let trip = Trip::of_operation(SAMPLER, &[], &format!("call {SAMPLER} {callee}"), &declaration);
        trip.has(Op::ConstantSampler).returns(Direction::Both, &callee);
    }
}

fn kernel(parameter: &str, attachments: &str) -> Trip {
    Trip::of(&format!("define spir_kernel void @k({parameter}) {attachments} {{\nret void\n}}"))
}

#[test]
fn kernels() {
    for row in types::ADDRESS_SPACES.iter().filter(|row| row.direction == Direction::Both) {
        let pointer = format!("ptr addrspace({})", row.llvm).replace(" addrspace(0)", "");
        kernel(&pointer, "").has_with(Op::TypePointer, &[row.spirv.0]).returns(row.direction, &format!("({pointer} "));
    }
    for row in types::OPAQUE_TYPES {
        let ty = format!("target(\"spirv.{}\")", row.op.info().unwrap().name().trim_start_matches("Type"));
        kernel(&ty, "").has(row.op).returns(Direction::Both, row.source);
        assert_eq!([row.mangled, row.source].map(types::opaque_named), [Some(row.op); 2]);
    }
    for row in types::ACCESS_QUALIFIERS {
        let AccessQualifier(access) = row.spirv;
        kernel(&format!("target(\"spirv.Pipe\", {access})"), "").returns(row.direction, row.llvm);
    }
    for row in metadata::KERNEL_MODES {
        let operands = vec!["i32 2"; row.spirv.info().unwrap().parameters().len()].join(", ");
        let trip = kernel("", &format!("!{} !{{{operands}}}", row.llvm));
        trip.has_with(Op::ExecutionMode, &[row.spirv.0]).returns(row.direction, &format!("!{} !", row.llvm));
    }
    for row in metadata::KERNEL_ATTRIBUTE_MODES {
        let trip = kernel("", &format!("\"{}\"=\"2\"", row.llvm));
        trip.has_with(Op::ExecutionMode, &[row.spirv.0, 2]).returns(row.direction, row.llvm);
    }
    for row in formats::NUMBERS {
        let example = format!("<4 x {}> undef", crate::llvm::Module::new().show_type(row.ty));
        let trip = kernel("", &format!("!{} !{{{example}, i32 0}}", metadata::VECTOR_HINT));
        trip.has_with(Op::ExecutionMode, &[4 << 16 | row.hint]).returns(Direction::Both, &example);
    }
}

#[test]
fn attributes() {
    let function = |parameter: &str, attributes: &str| {
        Trip::of(&format!("define spir_func void @f({parameter}) {attributes} {{\nret void\n}}"))
    };
    for row in attributes::PARAMETER {
        let parameter = match row.llvm {
            AttributeKind::ZeroExt | AttributeKind::SignExt => format!("i8 {}", row.llvm.keyword()),
            AttributeKind::ByVal | AttributeKind::StructRet => format!("ptr {}(i32)", row.llvm.keyword()),
            _ => format!("ptr {}", row.llvm.keyword()),
        };
        function(&parameter, "").has_with(Op::Decorate, &[row.spirv.0]).returns(row.direction, &parameter);
    }
    for row in attributes::PARAMETER_BYTES {
        let trip = function(&format!("ptr {}(16)", row.llvm.keyword()), "");
        trip.has_with(Op::Decorate, &[row.spirv.0, 16]).returns(row.direction, &format!("ptr {}", row.llvm.keyword()));
    }
    for row in attributes::FUNCTION {
        let trip = function("", row.llvm.keyword());
        trip.has_with(Op::Function, &[row.spirv.0]).returns(row.direction, row.llvm.keyword());
    }
    for row in attributes::STRINGS {
        let value = if row.spirv.info().unwrap().parameters().is_empty() { "" } else { "=\"2\"" };
        let attribute = format!("\"{}\"{value}", row.llvm);
        let trip = match row.spirv {
            Decoration::Volatile => {
                Trip::of(&format!("@v = addrspace(1) global i32 0 #0\nattributes #0 = {{ {attribute} }}"))
            }
            _ => function("", &attribute),
        };
        trip.has_with(Op::Decorate, &[row.spirv.0]).returns(row.direction, &attribute);
    }
}

#[test]
fn loop_hints() {
    for row in metadata::LOOP_HINTS {
        let operand = if row.spirv.info().unwrap().parameters().is_empty() { "" } else { ", i32 4" };
        let hint = format!("!{{!\"{}\"{operand}}}", row.llvm);
        let code = "br label %loop\nloop:\nbr i1 %a0, label %loop, label %end, !llvm.loop !0\nend:";
        let trip = Trip::of_operation("void", &["i1"], code, &format!("!0 = distinct !{{!0, !1}}\n!1 = {hint}"));
        trip.returns(row.direction, &hint);
    }
}

/// A new instruction of the grammar that the class lacked would leave its callers free to be split across branches.
#[test]
fn instructions_on_groups_are_collective() {
    for op in (0..=u16::MAX).map(Op) {
        let name = op.info().map_or("", |info| info.name());
        let is_on_group = ["Barrier", "Group", "Subgroup", "CooperativeMatrix"].iter().any(|word| name.contains(word));
        let is_declaration = op.is_type() || name.contains("Decorat");
        assert_eq!(op.is_collective(), is_on_group && !is_declaration, "{op:?}");
    }
}
