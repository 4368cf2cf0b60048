//! Real compilers take the headers, and every declaration in them translates.

use crate::opencl::{Scratch, output_of};
use crate::tools::lowered;
use spirv_translate::{Language, builtins, header, header_of, inspect};
use std::collections::BTreeSet;
use std::process::Command;

/// For each declaration of `header`, a function that calls it, with `prefix` before it.
fn callers(header: &str, prefix: &str, lacks: Option<&str>) -> String {
    let declarations = header.lines().filter_map(|line| line.strip_prefix("SPIRV_BUILTIN "));
    let caller = |(index, declaration): (usize, &str)| {
        let (result, rest) = declaration.split_once(' ').unwrap();
        let (name, rest) = rest.split_once('(').unwrap();
        let types: Vec<&str> = rest.split_once(')').unwrap().0.split(", ").collect();
        let arguments = ["*in", "7", "&seed"][..types.len()].join(", ");
        format!("{prefix} void f{index}({result} *out, {} *in) {{ int seed; *out = {name}({arguments}); }}\n", types[0])
    };
    declarations.filter(|line| lacks.is_none_or(|format| !line.contains(format))).enumerate().map(caller).collect()
}

/// The builtins whose instructions the translation of `bitcode` has, without their prefix.
fn used_builtins(bitcode: &[u8]) -> Vec<String> {
    let used = inspect(&lowered(bitcode)).unwrap().builtins;
    let names: BTreeSet<_> = used.iter().map(|used| used.name.replace("__builtin_spirv_", "")).collect();
    names.into_iter().collect()
}

/// `lacks` is a format that the compiler has no type for.
fn check(bitcode: &[u8], lacks: Option<&str>) {
    let report = inspect(&lowered(bitcode)).unwrap();
    assert!(
        report.problems.is_empty() && report.imports.iter().all(|import| !import.name.contains("__builtin_spirv_"))
    );
    let used: BTreeSet<&str> = report.builtins.iter().map(|used| used.name.as_str()).collect();
    // A builtin that gives FP6 becomes plain code.
    let mut native = builtins().iter().filter(|builtin| !["E2M3", "E3M2"].contains(&builtin.result()));
    assert_eq!(
        native.find(
            |builtin| !used.contains(builtin.name()) && lacks.is_none_or(|format| !builtin.name().contains(format))
        ),
        None
    );
    assert!(used.contains("__builtin_spirv_ConvertFP16ToE4M3EXT_rtz"));
}

#[test]
#[ignore = "needs clang-22"]
fn clang_compiles_the_opencl_header() {
    let (scratch, header) = (Scratch::new(), header(Language::OpenCl));
    scratch.write("builtins.h", &header);
    let source = scratch.write("all.cl", format!("#include \"builtins.h\"\n{}", callers(&header, "", None)));
    let flags = [
        "--target=spir64",
        "-cl-std=CL3.0",
        "-DSPIRV_BUILTINS_ROUNDING_MODES",
        "-Werror",
        "-O0",
        "-c",
        "-emit-llvm",
        "-o",
        "-",
    ];
    check(&output_of(Command::new("clang-22").args(flags).arg(source)), None);
}

#[test]
fn a_part_of_the_header_can_be_asked_for_by_a_name_with_a_suffix() {
    for wanted in ["ConvertFP16ToE4M3EXT_rtz", "ConvertE4M3ToFP16EXT_float", "spirv_mx_quantize_e2m1_packed"] {
        let header = header_of(Language::OpenCl, |name| name.ends_with(wanted));
        assert!(header.contains(&format!("{wanted}(")) && !header.contains("E5M2"), "{wanted}");
    }
}

#[test]
#[ignore = "needs clang-15"]
fn a_part_of_the_header_has_the_names_for_float() {
    let scratch = Scratch::new();
    let wanted = ["ConvertFP32ToE2M1EXT", "ConvertE2M1ToFP32EXT", "spirv_mx_scale_e5m2"];
    scratch.write("few.h", header_of(Language::OpenCl, |name| wanted.iter().any(|end| name.ends_with(end))));
    scratch.write("more.h", header_of(Language::OpenCl, |name| name == "spirv_mx_restore_e4m3"));
    scratch.write("least.h", header_of(Language::OpenCl, |name| name == "spirv_mx_largest"));
    let source = "#include \"least.h\"
        float g(float4 x) { return spirv_mx_largest(0, x); }
        #include \"few.h\"
        #include \"more.h\"
        float8 f(float8 x) {
          return __builtin_spirv_ConvertE2M1ToFP32EXT_packed(__builtin_spirv_ConvertFP32ToE2M1EXT_packed(x));
        }";
    let flags = ["--target=spir64", "-cl-std=CL2.0", "-Wall", "-Werror", "-c", "-emit-llvm", "-o", "-"];
    let bitcode = output_of(Command::new("clang-15").args(flags).arg(scratch.write("few.cl", source)));
    assert_eq!(used_builtins(&bitcode), ["ConvertE2M1ToFP16EXT", "ConvertFP16ToE2M1EXT"]);
}

#[test]
#[ignore = "needs icpx"]
fn sycl_converts_matrices_and_blocks() {
    let scratch = Scratch::new();
    scratch
        .write("few.hpp", header_of(Language::Sycl, |name| name.ends_with("E4M3ToFP16EXT") || name.ends_with("_e2m1")));
    let source = "#include <sycl/sycl.hpp>
        #define SPIRV_BUILTINS_MATRICES
        #include \"few.hpp\"
        using namespace sycl::ext::oneapi::experimental::matrix;
        template <class T> using Tile = joint_matrix<sycl::sub_group, T, use::a, 8, 16, layout::row_major>;
        SYCL_EXTERNAL void widen(Tile<unsigned char> &codes, Tile<sycl::half> &halves, Tile<float> &floats) {
          halves.spvm = __builtin_spirv_ConvertE4M3ToFP16EXT(codes.spvm);
          floats.spvm = __builtin_spirv_ConvertE4M3ToFP16EXT<float>(codes.spvm);
        }
        SYCL_EXTERNAL unsigned quantise(spirv_float8 x) {
          return spirv_mx_quantize_e2m1_packed(x, spirv_mx_scale_e2m1(spirv_mx_largest(0, x)));
        }";
    let flags = ["-fsycl", "-fsycl-device-only", "-o"];
    output_of(Command::new("icpx").args(flags).arg(scratch.path("few.bc")).arg(scratch.write("few.cpp", source)));
    let used = used_builtins(&std::fs::read(scratch.path("few.bc")).unwrap());
    assert_eq!(used, ["ConvertE4M3ToFP16EXT", "ConvertFP16ToE2M1EXT"]);
}

#[test]
#[ignore = "needs icpx"]
fn icpx_compiles_the_sycl_header() {
    let (scratch, header) = (Scratch::new(), header(Language::Sycl));
    scratch.write("builtins.hpp", &header);
    let source = scratch.write(
        "all.cpp",
        format!("#include \"builtins.hpp\"\n{}", callers(&header, "__attribute__((sycl_device))", Some("BF16"))),
    );
    let flags = ["-fsycl", "-fsycl-device-only", "-DSPIRV_BUILTINS_ROUNDING_MODES", "-O0", "-o"];
    output_of(Command::new("icpx").args(flags).arg(scratch.path("all.bc")).arg(source));
    check(&std::fs::read(scratch.path("all.bc")).unwrap(), Some("BF16"));
}
