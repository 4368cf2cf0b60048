//! SPIR-V to LLVM IR.

use crate::executed::random;
use crate::opencl::{Scratch, output_of};
use crate::to_spirv::modules;
use crate::tools::{assemble, bytes, fixture, instructions, lowered, repeatable, run_on, validate, words};
use spirv_translate::{CallNames, ErrorKind, Options, to_llvm_bitcode, to_llvm_text, to_spirv};
use std::{fs, path::PathBuf, process::Command};

const ALL_NAMES: [CallNames; 3] = [CallNames::Spirv, CallNames::OpenCl12, CallNames::OpenCl20];

fn options(set: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    set(&mut options);
    options
}

#[track_caller]
fn text(module: &[u8], options: &Options) -> String {
    repeatable(|| to_llvm_text(module, options))
}

#[track_caller]
fn assert_has(ir: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(ir.contains(part), "no `{part}` in\n{ir}"));
}

fn kernel(body: &str, declarations: &str) -> String {
    format!(
        "target triple = \"spir64\"\ndefine spir_kernel void @k(ptr addrspace(1) %p) {{\n{body}\nret void\n}}\n{declarations}"
    )
}

fn assembled(source: &str) -> Vec<u8> {
    run_on("spirv-as", &["--target-env", "spv1.4", "-o", "-"], source)
}

/// A module with these parts, some common types, and the function `%f`.
fn module_with(annotations: &str, globals: &str, body: &str) -> Vec<u8> {
    assembled(&format!(
        "OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage\nOpCapability FunctionPointersINTEL
         OpExtension \"SPV_INTEL_function_pointers\"\nOpMemoryModel Physical64 OpenCL\n{annotations}
         %void = OpTypeVoid\n%int = OpTypeInt 32 0\n%one = OpConstant %int 1\n%pair = OpTypeStruct %int %int
         %to_pair = OpTypePointer Function %pair\n%action = OpTypeFunction %void\n{globals}
         %f = OpFunction %void None %action\n%entry = OpLabel\n{body}\nOpReturn\nOpFunctionEnd"
    ))
}

#[test]
#[ignore = "needs spirv-as, spirv-val and opt-22"]
fn the_instructions_of_other_producers() {
    let source = fs::read_to_string(fixture("tests/to_llvm/instructions.spvasm")).unwrap();
    let ir = text(&assembled(&source), &Options::default());
    assert_has(&ir, &source.lines().filter_map(|line| line.strip_prefix("; has: ")).collect::<Vec<_>>());
    assert_eq!(ir.matches("\ndefine ").count(), 1);
    run_on("opt-22", &["-passes=verify", "-disable-output"], &ir);
    validate(&lowered(&ir));
}

#[test]
#[ignore = "needs opt-19, opt-22 and clang-23"]
fn every_llvm_loads_the_text_and_the_bitcode() {
    for (module, names) in modules().into_iter().zip(ALL_NAMES.into_iter().cycle()) {
        let options = options(|options| options.call_names = names);
        for ir in [text(&module, &options).into_bytes(), to_llvm_bitcode(&module, &options).unwrap()] {
            run_on("opt-19", &["-passes=verify", "-disable-output"], &ir);
            run_on("opt-22", &["-passes=verify", "-disable-output"], &ir);
            run_on("clang-23", &["-target", "spir64", "-c", "-emit-llvm", "-o", "-", "-x", "ir"], &ir);
        }
    }
}

#[test]
#[ignore = "needs clang-22 and spirv-val"]
fn every_kind_of_builtin_goes_forward_again_under_each_kind_of_name() {
    /// `OpEnqueueKernel`, `OpReadPipe`, `OpImageWrite` and `OpGroupAsyncCopy`.
    const EFFECTS: [u16; 4] = [292, 274, 99, 259];
    let effects = |module: &[u8]| -> Vec<_> {
        instructions(module)
            .into_iter()
            .filter(|(op, _)| EFFECTS.contains(op))
            .map(|(op, operands)| (op, operands.len()))
            .collect()
    };
    let source = fs::read(fixture("tests/opencl/builtins.cl")).unwrap();
    let module = lowered(run_on(
        "clang-22",
        &["-target", "spir64", "-cl-std=CL2.0", "-O1", "-c", "-emit-llvm", "-o", "-", "-x", "cl"],
        source,
    ));
    for names in ALL_NAMES {
        let again = lowered(text(&module, &options(|options| options.call_names = names)));
        validate(&again);
        assert_eq!(effects(&again), effects(&module), "{names:?}");
    }
}

#[test]
#[ignore = "needs icpx and opt-22"]
fn the_device_libraries_of_sycl_come_back() {
    let resources = String::from_utf8(output_of(Command::new("icpx").arg("-print-resource-dir"))).unwrap();
    let is_library = |path: &PathBuf| {
        path.file_name().unwrap().to_str().is_some_and(|name| name.starts_with("libsycl-") && name.ends_with(".spv"))
    };
    let folder = PathBuf::from(resources.trim()).join("../..");
    let libraries: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(is_library).collect();
    assert!(libraries.len() > 20);
    for library in libraries {
        let (scratch, bitcode) =
            (Scratch::new(), to_llvm_bitcode(&fs::read(&library).unwrap(), &Options::default()).unwrap());
        output_of(
            Command::new("opt-22")
                .args(["-passes=verify", "-disable-output"])
                .arg(scratch.write("library.bc", bitcode)),
        );
    }
}

#[test]
fn a_second_round_trip_adds_no_decoration_function_or_cast() {
    /// `OpDecorate` and its kin, `OpFunction`, and the conversions up to `OpBitcast`.
    const KINDS: [&[u16]; 3] =
        [&[71, 72, 332, 5632], &[54], &[109, 110, 111, 112, 113, 114, 115, 117, 120, 121, 122, 124]];
    let count =
        |module: &[u8]| KINDS.map(|kind| instructions(module).iter().filter(|(op, _)| kind.contains(op)).count());
    let trip =
        |module: &[u8]| lowered(to_llvm_bitcode(module, &Options::default()).unwrap_or_else(|error| panic!("{error}")));
    let generated = (0..4).map(|seed| lowered(format!("target triple = \"spir64\"\n{}", random::functions(seed, 2))));
    for (position, module) in modules().into_iter().chain(generated).enumerate() {
        let first = trip(&module);
        let (once, twice) = (count(&first), count(&trip(&first)));
        assert!(
            once.iter().zip(twice).all(|(&once, twice)| twice <= once),
            "module {position}: {once:?}, then {twice:?}"
        );
    }
}

#[test]
fn specialisation_constants_stay_or_take_their_values() {
    let body = "%a = call i32 @__spirv_SpecConstant(i32 1, i32 10)\n%b = call i32 @__spirv_SpecConstant(i32 2, i32 20)\n\
                %c = sub i32 %a, %b\nstore i32 %c, ptr addrspace(1) %p";
    let module = lowered(kernel(body, "declare i32 @__spirv_SpecConstant(i32, i32)"));
    assert_has(&text(&module, &Options::default()), &["@_Z20__spirv_SpecConstantii(i32 1, i32 10)"]);
    assert_has(&text(&module, &options(|options| options.specialize = Some([(2, 7)].into()))), &["sub i32 10, 7"]);
}

#[test]
fn an_ordered_atomic_keeps_its_order_under_each_kind_of_name() {
    let module =
        lowered(kernel("%old = atomicrmw umax ptr addrspace(1) %p, i32 1 syncscope(\"workgroup\") release", ""));
    let [spirv, old, new] = ALL_NAMES.map(|names| text(&module, &options(|options| options.call_names = names)));
    assert_has(&spirv, &["@_Z18__spirv_AtomicUMaxPU3AS1jiij(ptr addrspace(1) %p, i32 2, i32 "]);
    assert_has(&old, &["@_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) %p, i32 1)", "fence acq_rel"]);
    // The mangling is clang's. Release is order 3, and the work group is scope 1.
    assert_has(
        &new,
        &["@_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(", ", i32 1, i32 3, i32 1)"],
    );
}

#[test]
fn auxiliary_data_comes_back_on_request() {
    let source =
        "target triple = \"spir64\"\ndefine void @f() cold \"key\"=\"value\" !note !{!\"text\", i32 3} {\nret void\n}";
    let options = options(|options| options.preserve_auxdata = true);
    let module = to_spirv(source.as_bytes(), &options).unwrap().bytes().into_owned();
    assert_has(&text(&module, &options), &["cold \"key\"=\"value\"", " !note !", "= !{!\"text\", i32 3}"]);
    assert!(!text(&module, &Options::default()).contains("note"));
}

#[test]
#[ignore = "needs spirv-as"]
fn what_the_ir_cannot_say_is_refused() {
    let array = "%n = OpSpecConstant %int 2\n%array = OpTypeArray %int %n";
    let group = |decoration| format!("OpDecorate %group {decoration}\n%group = OpDecorationGroup\n");
    let truths = "%bool = OpTypeBool\n%bools = OpTypeVector %bool 4
                  %to_bool = OpTypePointer Function %bool\n%to_bools = OpTypePointer Function %bools";
    let lane = "%v = OpVariable %to_bools Function\n%lane = OpAccessChain %to_bool %v %one";
    let entries = "OpEntryPoint Kernel %wrapper \"k\"\nOpEntryPoint Kernel %wrapper \"other\"\nOpName %f \"k\"";
    let wrapper = "OpReturn\nOpFunctionEnd\n%wrapper = OpFunction %void None %action\n%only = OpLabel
                   %call = OpFunctionCall %void %f";
    for (module, remedy) in [
        (assembled("OpCapability Shader\nOpMemoryModel Logical GLSL450"), "`to_builtins`"),
        (module_with("OpDecorate %n SpecId 0", array, ""), "`specialize`"),
        (module_with("OpDecorate %array ArrayStride 16", array, ""), "pad the type"),
        (module_with(&(group("ArrayStride 16") + "OpGroupDecorate %group %array"), array, ""), "pad the type"),
        (module_with(&(group("Offset 8") + "OpGroupMemberDecorate %group %pair 1"), "", ""), "pad the type"),
        (module_with("", truths, lane), "load the whole vector"),
        (module_with(entries, "", wrapper), "a function of its own"),
        (module_with("OpDecorate %f LinkageAttributes \"llvm.f\" Export", "", ""), "rename"),
    ] {
        let error = to_llvm_text(&module, &Options::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.help().contains(remedy), "{error}");
    }
}

#[test]
#[ignore = "needs opt-22"]
fn an_optimiser_does_not_split_a_barrier_in_a_called_function() {
    let body = "%n = load i32, ptr addrspace(1) %p\n%c = icmp eq i32 %n, 0\nbr i1 %c, label %before, label %meet
                before: store volatile i32 1, ptr addrspace(1) %p\nbr label %meet
                meet: call void @wait()\nbr i1 %c, label %after, label %end
                after: store volatile i32 2, ptr addrspace(1) %p\nbr label %end\nend:";
    let wait = "define void @wait() noinline {\ncall void @__spirv_ControlBarrier(i32 2, i32 2, i32 272)\nret void\n}
                declare void @__spirv_ControlBarrier(i32, i32, i32)";
    let module = lowered(kernel(body, wait));
    for names in ALL_NAMES {
        let ir = text(&module, &options(|options| options.call_names = names));
        let optimised = String::from_utf8(run_on("opt-22", &["-passes=jump-threading", "-S"], ir)).unwrap();
        assert_eq!(optimised.matches("call spir_func void @wait").count(), 1, "{optimised}");
    }
}

#[test]
#[ignore = "needs spirv-as and opt-22"]
fn a_call_through_a_pointer_keeps_the_attributes_of_its_arguments() {
    let globals = "%takes = OpTypeFunction %void %int %to_pair\n%to_code = OpTypePointer CodeSectionINTEL %takes
                   %callee = OpUndef %to_code";
    let body = "%v = OpVariable %to_pair Function\n%call = OpFunctionPointerCallINTEL %void %callee %one %v";
    // `ArgumentAttributeINTEL`: `Sext` on the first argument, and `ByVal` on the second.
    let module = module_with("OpDecorate %call !6409 !0 !1\nOpDecorate %call !6409 !1 !2", globals, body);
    let ir = text(&module, &Options::default());
    assert_has(&ir, &["(i32 signext 1, ptr byval(%struct) %"]);
    run_on("opt-22", &["-passes=verify", "-disable-output"], &ir);
}

#[test]
#[ignore = "needs spirv-as"]
fn the_lifetime_of_a_part_does_not_end_the_whole_variable() {
    for (pointee, size, is_whole) in [("%pair", 0, true), ("%int", 0, false), ("%void", 8, true), ("%void", 4, false)] {
        let body = format!("%v = OpVariable %to_pair Function\n%p = OpBitcast %to_part %v\nOpLifetimeStop %p {size}");
        let module = module_with("", &format!("%to_part = OpTypePointer Function {pointee}"), &body);
        assert_eq!(text(&module, &Options::default()).contains("lifetime.end"), is_whole, "{pointee} {size}");
    }
}

#[test]
#[ignore = "needs spirv-as"]
fn a_computed_constant_leaves_the_decorations_of_its_user_alone() {
    let annotations = "OpDecorate %n SpecId 0\nOpDecorate %x FPRoundingMode RTZ\nOpDecorate %ratio FPRoundingMode RTP
                       OpMemberDecorate %pair 1 UserSemantic \"second\"";
    let globals = "%float = OpTypeFloat 32\n%n = OpSpecConstant %int 0\n%x = OpSpecConstantOp %float ConvertUToF %n
                   %global_pair = OpTypePointer CrossWorkgroup %pair\n%global_int = OpTypePointer CrossWorkgroup %int
                   %v = OpVariable %global_pair CrossWorkgroup
                   %member = OpSpecConstantOp %global_int PtrAccessChain %v %n %one";
    let module = module_with(annotations, globals, "%ratio = OpFDiv %float %x %x\n%loaded = OpLoad %int %member");
    let ir = text(&module, &Options::default());
    let is_decorated = |word| ir.lines().any(|line| line.contains(word) && line.contains("!spirv.Decorations"));
    assert_eq!([" fdiv ", " load "].map(is_decorated), [true, false], "{ir}");
}

#[test]
fn what_is_repeated_counts_towards_the_limit_on_expansion() {
    // Ids: 1 is `void`, 2 `int`, 3 the type of a function, 4 a specialisation constant and 5 a decoration group.
    let module = |annotations: Vec<(u16, Vec<u32>)>, globals: Vec<(u16, Vec<u32>)>, used: [u32; 2]| {
        let head = vec![(17, vec![4]), (17, vec![6]), (14, vec![2, 2])];
        let types = vec![(19, vec![1]), (21, vec![2, 32, 0]), (33, vec![3, 1]), (50, vec![2, 4, 0])];
        // Each function has an `OpCopyObject` of `used`, which is a type and a value.
        let functions = (10..610).step_by(3).flat_map(|id| {
            let copy = (83, vec![used[0], id + 2, used[1]]);
            [(54, vec![1, id, 0, 3]), (248, vec![id + 1]), copy, (253, vec![]), (56, vec![])]
        });
        assemble(610, &[head, annotations, types, globals, functions.collect()].concat())
    };
    let spec_id = (71, vec![4, 1, 0]);
    let grouped = |decoration: Vec<u32>, targets: Vec<u32>| {
        vec![(71, [vec![5], decoration].concat()), (73, vec![5]), (74, [vec![5], targets].concat()), spec_id.clone()]
    };
    let array = vec![(43, vec![2, 6, 100_000]), (28, vec![7, 2, 6]), (4462, vec![7, 8, 4])];
    let variable = vec![(32, vec![6, 5, 2]), (59, vec![6, 7, 5])];
    let bank_bits = [vec![5835], vec![1; 4000]].concat();
    for (case, module) in [
        ("a replicated constant", module(vec![spec_id.clone()], array, [7, 8])),
        ("the decorations of a constant", module(grouped(vec![0], vec![4; 60_000]), vec![], [2, 4])),
        ("a long decoration", module(grouped(bank_bits, vec![7; 4000]), variable, [2, 4])),
    ] {
        let error = to_llvm_bitcode(&module, &Options::default()).err().unwrap_or_else(|| panic!("{case}"));
        assert_eq!(error.kind(), ErrorKind::Limit, "{case}: {error}");
    }
}

#[test]
#[ignore = "needs spirv-as"]
fn attributes_that_a_group_repeats_come_back_once() {
    let annotations = format!(
        "OpDecorate %group GlobalVariableOffsetINTEL 1\nOpDecorate %group FuncParamAttr Zext
         %group = OpDecorationGroup\nOpGroupDecorate %group {}",
        "%x ".repeat(60_000)
    );
    let second =
        "OpReturn\nOpFunctionEnd\n%g = OpFunction %void None %takes\n%x = OpFunctionParameter %int\n%b = OpLabel";
    let module = module_with(&annotations, "%takes = OpTypeFunction %void %int", second);
    assert_has(&text(&module, &Options::default()), &["(i32 zeroext \"VCByteOffset\"=\"1\" %0)"]);
}

/// Gives `judge` the IR of each module with one word changed, unless it is refused. `MUTATIONS=n` makes more.
fn for_each_mutant(judge: impl Fn(Vec<u8>)) {
    let (count, mut random) =
        (std::env::var("MUTATIONS").map_or(12, |count| count.parse().unwrap()), fastrand::Rng::with_seed(4));
    for original in modules().iter().map(|module| words(module)) {
        for round in 0..count {
            let (mut module, at) = (original.clone(), random.usize(5..original.len()));
            module[at] = match random.u8(..3) {
                0 => random.u32(..original[3]),
                1 => module[at] & 0xffff_0000 | random.u32(..400),
                _ => module[at].wrapping_add_signed(random.i32(-3..4)),
            };
            let options = options(|options| options.call_names = ALL_NAMES[round % 3]);
            match to_llvm_bitcode(&bytes(&module), &options) {
                Ok(bitcode) => judge(bitcode),
                Err(error) => assert_ne!(error.kind(), ErrorKind::Internal, "{error}"),
            }
        }
    }
}

#[test]
fn a_damaged_module_is_refused_or_gives_ir_that_reads_back() {
    for_each_mutant(|bitcode| {
        if let Err(error) = to_spirv(&bitcode, &Options::default()) {
            assert!(!error.message().contains("bitcode"), "{error}");
        }
    });
}

#[test]
#[ignore = "needs opt-22"]
fn a_damaged_module_is_refused_or_gives_ir_that_llvm_accepts() {
    for_each_mutant(|bitcode| drop(run_on("opt-22", &["-passes=verify", "-disable-output"], bitcode)));
}
