//! The builtin passes on what real producers write: clang's back end, glslang, MLIR and the Khronos translator.

use crate::opencl::{Scratch, output_of};
use crate::tools::{
    called_builtins, disassemble, fixture, instructions, khronos_ir, lowered, op, raised, run_on, validate,
};
use spirv_translate::{Library, Options, inspect, to_spirv};
use std::process::Command;

fn produced(tool: &str, flags: &[&str], source: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    let source = fixture(&format!("tests/producers/{source}"));
    output_of(Command::new(tool).args(flags).arg(source).arg("-o").arg(scratch.path("out.spv")));
    std::fs::read(scratch.path("out.spv")).unwrap()
}

/// How often each builtin is used, whether as a call or as an instruction.
fn builtin_uses(module: &[u8]) -> Vec<(String, usize)> {
    inspect(module).unwrap().builtins.into_iter().map(|used| (used.name, used.calls + used.instructions)).collect()
}

/// The opcodes of the functions in order, and the rest of the module as a set.
fn outline(module: &[u8]) -> (Vec<u16>, Vec<u16>) {
    let mut opcodes: Vec<u16> = instructions(module).into_iter().map(|(opcode, _)| opcode).collect();
    let functions = opcodes.split_off(opcodes.iter().position(|&opcode| opcode == op::FUNCTION).unwrap());
    opcodes.sort_unstable();
    (functions, opcodes)
}

#[test]
#[ignore = "needs clang-22, spirv-val and khronos"]
fn a_kernel_from_clangs_back_end() {
    for level in ["-O0", "-O2"] {
        let calls = produced("clang-22", &["--target=spirv64", "-cl-std=CL3.0", "-c", level], "builtins.cl");
        let native = lowered(&calls);
        validate(&native);
        let imports: Vec<_> = inspect(&native).unwrap().imports.into_iter().map(|import| import.name).collect();
        assert!(
            imports.contains(&"_Z19boo__builtin_spirv_fs".into())
                && imports.contains(&"_Z20boo__builtin_spirv_fs".into())
        );
        assert!(!disassemble(&native).contains("__builtin_spirv_C"), "{level}");

        let ir = khronos_ir(&native);
        let expected =
            ["ConvertInt4ToFP16INTEL", "ConvertE4M3ToFP16EXT", "ClampConvertFP16ToE5M2INTEL", "ConvertFP16ToInt4INTEL"];
        assert_eq!(called_builtins(&ir)[..4], expected, "{level}");

        let restored = raised(&native);
        validate(&restored);
        assert_eq!(builtin_uses(&restored), builtin_uses(&calls));
        assert_eq!(outline(&lowered(&restored)), outline(&native), "{level}");
    }
}

#[test]
#[ignore = "needs glslang and spirv-val"]
fn compute_shaders_from_glslang() {
    for (source, flags) in [("fp8.comp", "-g0"), ("fp4.comp", "-g0"), ("fp8.comp", "-gVS"), ("fp4.comp", "-g")] {
        let native = produced("glslang", &["--target-env", "vulkan1.3", flags], source);
        let restored = raised(&native);
        validate(&restored);
        let text = disassemble(&restored);
        assert!(
            !["OpTypeFloat 8", "OpTypeFloat 4", "OpExtension \"SPV_EXT", "int4"]
                .iter()
                .any(|narrow| text.contains(narrow)),
            "{text}"
        );

        let again = lowered(&restored);
        run_on("spirv-val", &["--target-env", "vulkan1.3"], &again);
        assert!(builtin_uses(&native).len() >= 2);
        assert!(builtin_uses(&native).iter().all(|(name, _)| text.contains(name.as_str())), "{source}");
        assert_eq!(builtin_uses(&again), builtin_uses(&restored));
    }
}

#[test]
#[ignore = "needs glslang and spirv-dis"]
fn a_decorated_shader_comes_back_word_for_word() {
    let shader = produced("glslang", &["-V"], "decorated.frag");
    let text = disassemble(&shader);
    for decoration in ["%a RelaxedPrecision", "Restrict", "Flat", "NoPerspective", "Location 2", "OpMemberDecorate"] {
        assert!(text.contains(decoration), "{decoration}");
    }
    assert!(lowered(&shader) == shader && raised(&shader) == shader);
}

#[test]
#[ignore = "needs mlir-translate-22 and spirv-link"]
fn a_module_from_mlir_links_once_it_has_the_librarys_attributes() {
    let kernel = produced("mlir-translate-22", &["--no-implicit-module", "--serialize-spirv"], "import.mlir");
    let library = lowered(
        "target triple = \"spir64\"\n\
         define spir_func zeroext i16 @__devicelib_imf_float2bfloat16(float %x) {\n\
           %bits = bitcast float %x to i32\n  %high = lshr i32 %bits, 16\n  %r = trunc i32 %high to i16\n  ret i16 %r\n}",
    );
    links_only_once_adapted(&kernel, &library);
}

#[test]
#[ignore = "needs spirv-link"]
fn a_plain_c_import_links_once_it_has_the_librarys_pointees() {
    let library = lowered(
        "%pair = type { i32, [3 x float] }\n\
         define ptr @at(ptr %p, i32 %i) {\n %q = getelementptr %pair, ptr %p, i32 %i\n ret ptr %q\n}",
    );
    let user = "declare ptr @at(ptr, i32)\ndefine ptr @f(ptr %p) {\n %q = call ptr @at(ptr %p, i32 1)\n ret ptr %q\n}";
    links_only_once_adapted(user.as_bytes(), &library);
}

fn links_only_once_adapted(kernel: &[u8], library: &[u8]) {
    let links = |kernel: &[u8]| {
        let scratch = Scratch::new();
        let inputs = [scratch.write("kernel.spv", kernel), scratch.write("library.spv", library)];
        let linking = Command::new("spirv-link").args(inputs).arg("-o").arg(scratch.path("out.spv")).output();
        linking.unwrap().status.success()
    };
    let mut options = Options::default();
    options.link_against.push(Library::new("library.spv", library).unwrap());
    assert!(!links(&lowered(kernel)));
    assert!(links(&to_spirv(kernel, &options).unwrap().bytes()));
}

#[test]
#[ignore = "needs llvm-as-22, spirv-dis and spirv-val"]
fn tables_and_names_in_bitcode_give_what_their_text_gives() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::from("target triple = \"spir64\"\n");
    for (ty, prefix, digits) in [("i8", "u0x", 2), ("i16", "u0x", 4), ("i32", "u0x", 8), ("i64", "u0x", 16)]
        .into_iter()
        .chain([("half", "0xH", 4), ("double", "0x", 16)])
    {
        // Each number comes several times, and of every length.
        let numbers: Vec<u64> = (0..1000).map(|_| random.u64(..) >> random.u32(64 - 4 * digits..64)).collect();
        let member = |_| format!("{ty} {prefix}{:01$X}", numbers[random.usize(..1000)], digits as usize);
        let members: Vec<String> = (0..3000).map(member).collect();
        text += &format!("@{ty} = addrspace(1) constant [3000 x {ty}] [{}]\n", members.join(", "));
    }
    text += "@pair = addrspace(1) constant [2 x i64] [i64 -2, i64 -9223372036854775808]\n\
             define i8 @f(i8 %\"größe\") {\n\"a block\":\n%sum = add i8 %\"größe\", 1\nret i8 %sum\n}";
    let module = lowered(run_on("llvm-as-22", &["-o", "-"], &text));
    validate(&module);
    assert!(module == lowered(text));
    let listing = disassemble(&module);
    for part in ["%ulong_18446744073709551614 %ulong_9223372036854775808", "\"größe\"", "\"a block\"", "%sum = OpIAdd"]
    {
        assert!(listing.contains(part), "no `{part}`");
    }
}
