//! SPIR-V to LLVM IR.

use crate::executed::random;
use crate::opencl::{Scratch, output_of};
use crate::to_spirv::modules;
use crate::tools::{bytes, fixture, instructions, lowered, run_on, validate, words};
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
    to_llvm_text(module, options).unwrap_or_else(|error| panic!("{error}"))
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
    assert_has(&old, &["@_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) %p, i32 1)", "@_Z9mem_fencej(i32 3)"]);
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
    let head = "OpCapability Addresses\nOpCapability Kernel\nOpMemoryModel Physical64 OpenCL\n";
    let array = "%int = OpTypeInt 32 0\n%n = OpSpecConstant %int 2\n%array = OpTypeArray %int %n";
    for (source, remedy) in [
        ("OpCapability Shader\nOpMemoryModel Logical GLSL450".to_owned(), "--emit spv"),
        (format!("{head}OpDecorate %n SpecId 0\n{array}"), "--spec-const"),
        (format!("{head}OpDecorate %array ArrayStride 16\n{array}"), "pad the type"),
    ] {
        let error = to_llvm_text(&assembled(&source), &Options::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.help().contains(remedy), "{error}");
    }
}

/// `MUTATIONS=n` runs for longer.
#[test]
fn a_damaged_module_is_refused_or_gives_ir_that_reads_back() {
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
            if let Ok(bitcode) = to_llvm_bitcode(&bytes(&module), &options)
                && let Err(error) = to_spirv(&bitcode, &Options::default())
            {
                assert!(!error.message().contains("bitcode"), "{error}");
            }
        }
    }
}
