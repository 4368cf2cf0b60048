//! What the IR must say so that it means what the SPIR-V does. The scenarios run such code after LLVM's optimiser.

use crate::spirv::assemble::assemble;
use crate::{ErrorKind, Options, Target, Version, to_llvm_text, to_spirv, translate};

/// A module with these parts, some common types, and the function `%f` of `%x`, `%v`, `%r` and `%p`.
fn module(annotations: &str, globals: &str, body: &str) -> Vec<u8> {
    let source = format!(
        "OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage
         %cl = OpExtInstImport \"OpenCL.std\"\nOpMemoryModel Physical64 OpenCL
         OpName %x \"x\"\nOpName %v \"v\"\nOpName %r \"r\"\nOpName %p \"p\"
         OpDecorate %f LinkageAttributes \"f\" Export\n{annotations}
         %void = OpTypeVoid\n%bool = OpTypeBool\n%int = OpTypeInt 32 0\n%float = OpTypeFloat 32
         %ints = OpTypeVector %int 4\n%pair = OpTypeStruct %int %int\n%one = OpConstant %int 1
         %to_int = OpTypePointer Function %int\n%to_pair = OpTypePointer Function %pair
         %type = OpTypeFunction %void %int %ints %float %to_int\n{globals}
         %f = OpFunction %void None %type\n%x = OpFunctionParameter %int\n%v = OpFunctionParameter %ints
         %r = OpFunctionParameter %float\n%p = OpFunctionParameter %to_int
         %entry = OpLabel\n{body}\nOpReturn\nOpFunctionEnd"
    );
    assemble(&source, Version::V1_4)
}

#[track_caller]
fn ir(annotations: &str, globals: &str, body: &str) -> String {
    to_llvm_text(&module(annotations, globals, body), &Options::default()).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_has(ir: &str, part: &str) {
    assert!(ir.contains(part), "no `{part}` in\n{ir}");
}

#[test]
fn an_operand_out_of_range_gives_no_poison() {
    let undefined = "%u = OpUndef %ints";
    for (body, part) in [
        ("%a = OpShiftLeftLogical %int %one %x", "%1 = and i32 %x, 31\n  %2 = shl i32 1, %1"),
        ("%a = OpConvertFToS %int %r", "fptosi float %r to i32\n  %2 = freeze i32 %1"),
        ("%a = OpVectorExtractDynamic %int %v %x", "freeze i32"),
        ("%a = OpVectorInsertDynamic %ints %v %one %x", "freeze <4 x i32>"),
        ("%a = OpVectorShuffle %ints %v %v 5 4294967295 0 0", "<i32 5, i32 1, i32 0, i32 0>"),
        ("%a = OpVectorShuffle %ints %v %u 0 1 2 4294967295", "undef, <4 x i32> <i32 0, i32 1, i32 2, i32 7>"),
    ] {
        assert_has(&ir("", undefined, body), part);
    }
}

#[test]
fn an_operand_in_range_costs_nothing() {
    let body = "%n = OpBitwiseAnd %int %x %one\n%a = OpShiftLeftLogical %int %x %n
                %b = OpShiftRightLogical %int %x %one\n%c = OpVectorExtractDynamic %int %v %n";
    let ir = ir("", "", body);
    assert_eq!([" and ", "freeze"].map(|word| ir.matches(word).count()), [1, 0], "{ir}");
}

#[test]
fn no_branch_depends_on_undef() {
    let branch = "%c = OpIEqual %bool %n %x\nOpBranchConditional %c %a %b\n%a = OpLabel\nOpReturn\n%b = OpLabel";
    let with = |code: &str| ir("", "%u = OpUndef %int", &format!("{code}\n{branch}"));
    let constant = with("%n = OpIAdd %int %u %x\n%other = OpISub %int %u %x");
    assert_has(&constant, "add i32 0, %x");
    assert_has(&constant, "sub i32 undef, %x");
    let variable = "%w = OpVariable %to_int Function";
    assert_has(&with(&format!("{variable}\n%n = OpLoad %int %w\nOpStore %w %x")), "align 4\n  store i32 0, ptr %1");
    assert!(!with(&format!("{variable}\nOpStore %w %x\n%n = OpLoad %int %w")).contains("store i32 0"));
}

#[test]
fn volatile_memory_has_volatile_accesses() {
    let body = "%s = OpVariable %to_pair Function\n%member = OpAccessChain %to_int %s %one\nOpStore %member %x
                %next = OpPtrAccessChain %to_int %p %one\n%a = OpLoad %int %next";
    let has = |annotation| ["store volatile", "load volatile"].map(|word| ir(annotation, "", body).contains(word));
    assert_eq!(has("OpDecorate %p Volatile"), [false, true]);
    assert_eq!(has("OpMemberDecorate %pair 1 Volatile"), [true, false]);
    assert_eq!(has("OpMemberDecorate %pair 0 Volatile"), [false, false]);
}

#[test]
fn the_length_of_a_copy_is_unsigned() {
    let ir = ir("", "%byte = OpTypeInt 8 0\n%length = OpConstant %byte 200", "OpCopyMemorySized %p %p %length");
    assert_has(&ir, "zext i8 -56 to i64");
}

#[test]
fn a_bound_on_offsets_does_not_make_a_pointer_dereferenceable() {
    let ir = ir("OpDecorate %p MaxByteOffset 64", "", "");
    assert_has(&ir, "!{i32 45, i32 64}");
    assert!(!ir.contains("dereferenceable"), "{ir}");
}

#[test]
fn an_import_may_read_memory_or_wait_whatever_its_controls_say() {
    for (control, attributes) in
        [("Const", "nounwind readonly"), ("Pure", "nounwind readonly"), ("None", "nounwind convergent")]
    {
        let import = format!("%none = OpTypeFunction %int\n%g = OpFunction %int {control} %none\nOpFunctionEnd");
        assert_has(&ir("OpDecorate %g LinkageAttributes \"g\" Import", &import, ""), attributes);
    }
}

#[test]
fn what_is_dropped_is_noted() {
    let annotations = "OpDecorate %w NonWritable\nOpDecorate %pair UserSemantic \"text\"";
    let body = "%w = OpVariable %to_int Function %one\nOpBranch %loop\n%loop = OpLabel
                OpLoopMerge %end %loop PeelCount 2\nOpBranch %loop\n%end = OpLabel";
    let options = Options { verbose: true, ..Options::default() };
    let notes = translate(&module(annotations, "", body), Target::LlvmText, &options).unwrap().notes;
    let dropped: Vec<_> = notes.iter().map(|note| &note.construct[..]).collect();
    assert_eq!(dropped, ["the decoration NonWritable", "the decoration UserSemantic", "the loop control PeelCount"]);
}

#[test]
fn code_that_does_not_fit_a_specialised_length_is_the_inputs_fault() {
    let globals = "%length = OpSpecConstant %int 2\n%row = OpTypeArray %int %length\n%u = OpUndef %row";
    let with_length = |length| Options { specialize: Some([(7, length)].into()), ..Options::default() };
    for code in ["%a = OpCompositeExtract %int %made 2", "%a = OpCompositeInsert %row %x %made 2"] {
        let body = format!("%made = OpCompositeInsert %row %x %u 0\n{code}");
        let module = module("OpDecorate %length SpecId 7", globals, &body);
        assert_has(&to_llvm_text(&module, &with_length(3)).unwrap(), "[3 x i32]");
        let error = to_llvm_text(&module, &with_length(2)).unwrap_err();
        assert!(error.kind() == ErrorKind::Malformed && error.to_string().contains("a value that fits"), "{error}");
    }
}

#[test]
fn memory_without_a_usable_size_is_refused() {
    let untyped =
        "%pointer = OpTypeUntypedPointerKHR CrossWorkgroup\n%g = OpUntypedVariableKHR %pointer CrossWorkgroup";
    let vast = "%long = OpTypeInt 64 0\n%many = OpConstant %long 1 1073741824\n%row = OpTypeArray %int %many
                %to_row = OpTypePointer Function %row";
    let copy = "%a = OpBitcast %to_row %p\nOpCopyMemory %a %a";
    for (globals, body, message) in [(untyped, "", "has no data type"), (vast, copy, "is larger than any memory")] {
        let error = to_llvm_text(&module("", globals, body), &Options::default()).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}

#[test]
fn ir_that_fails_its_check_is_refused_at_its_place_in_the_input() {
    let refusal = |module: &[u8]| to_llvm_text(module, &Options::default()).unwrap_err();
    let error = refusal(&module("", "", "%sum = OpFAdd %int %x %x"));
    assert!(error.kind() == ErrorKind::Malformed && error.to_string().contains("OpFAdd"), "{error}");

    let import = "%none = OpTypeFunction %int\n%g = OpFunction %int None %none\nOpFunctionEnd";
    let valid = module("OpDecorate %g LinkageAttributes \"llvm.fabs.f32\" Import", import, "");
    let error = refusal(&valid);
    assert!(error.kind() == ErrorKind::Unsupported && error.message().contains("wrong signature"), "{error}");
    for name in ["llvm.is.fpclass.f32", "llvm.dbg.value", "llvm.dbg.unknown"] {
        let error = refusal(&module(&format!("OpDecorate %g LinkageAttributes \"{name}\" Import"), import, ""));
        assert!(error.message().contains("wrong signature"), "{error}");
    }
    let unchecked = to_llvm_text(&valid, &Options { skip_check: true, ..Options::default() }).unwrap();
    assert_has(&unchecked, "i32 @llvm.fabs.f32()");
}

#[test]
fn the_effects_on_memory_go_through_auxiliary_data() {
    let options = Options { preserve_auxdata: true, ..Options::default() };
    for (effects, returned) in [
        ("memory(none)", "readnone"),
        ("memory(argmem: read)", "memory(argmem: read)"),
        (
            "memory(read, argmem: readwrite, inaccessiblemem: none)",
            "memory(read, argmem: readwrite, inaccessiblemem: none)",
        ),
    ] {
        let source = format!("target triple = \"spir64\"\ndefine void @f() {effects} {{\nret void\n}}");
        let module = to_spirv(source.as_bytes(), &options).unwrap().bytes().into_owned();
        assert_has(&String::from_utf8_lossy(&module), effects);
        assert_has(&to_llvm_text(&module, &options).unwrap(), returned);
    }
}

#[test]
fn a_table_of_numbers_keeps_its_members_and_can_be_folded() {
    let globals = "%three = OpConstant %int 3\n%zero = OpConstant %int 0\n%row = OpTypeArray %int %three
                   %to_row = OpTypePointer Function %row\n%table = OpConstantComposite %row %three %zero %one
                   %zeros = OpConstantComposite %row %zero %zero %zero
                   %last = OpSpecConstantOp %int CompositeExtract %table 2
                   %changed = OpSpecConstantOp %row CompositeInsert %three %table 1";
    let body = "%slot = OpVariable %to_row Function\nOpStore %slot %table\nOpStore %slot %zeros\nOpStore %slot %changed
                OpStore %p %last";
    let ir = ir("", globals, body);
    for part in ["[i32 3, i32 0, i32 1]", "[3 x i32] zeroinitializer", "[i32 3, i32 3, i32 1]", "store i32 1, ptr %p"] {
        assert_has(&ir, part);
    }
}

#[test]
fn a_math_function_that_is_called_again_gets_its_own_operands() {
    let body = "%a = OpExtInst %float %cl pow %r %r\n%b = OpExtInst %float %cl pow %a %r
                %c = OpExtInst %float %cl pow %r %b\n%d = OpExtInst %float %cl atan2 %c %r";
    let ir = ir("", "", body);
    for call in [
        "powff(float %r, float %r)",
        "powff(float %1, float %r)",
        "powff(float %r, float %2)",
        "atan2ff(float %3, float %r)",
    ] {
        assert_has(&ir, call);
    }
}

#[test]
fn an_import_without_a_name_stays_an_import() {
    let annotations = "OpDecorate %a LinkageAttributes \"\" Import\nOpDecorate %g LinkageAttributes \"\" Import";
    let globals = "%shared = OpTypePointer CrossWorkgroup %int\n%a = OpVariable %shared CrossWorkgroup
                   %none = OpTypeFunction %int\n%g = OpFunction %int None %none\nOpFunctionEnd";
    let ir = ir(annotations, globals, "%n = OpFunctionCall %int %g\nOpStore %a %n");
    assert_has(&ir, "@0 = external addrspace(1) global i32");
    assert_has(&ir, "declare spir_func i32 @1()");
}

#[test]
fn a_negation_does_not_change_the_type() {
    let module = module("", "%double = OpTypeFloat 64", "%n = OpFNegate %double %r");
    let error = to_llvm_text(&module, &Options::default()).unwrap_err();
    assert!(error.kind() == ErrorKind::Malformed && error.message().contains("`float` is used as `double`"), "{error}");
}
