//! The check of what is written, through the public API. The rules themselves are tested beside the checker.

use crate::opencl::Scratch;
use spirv_translate::{ErrorKind, Options, Spirv, check, to_builtins, to_spirv};
use std::process::Command;

/// Each case of `exceptions.ll`, with its title.
fn exceptions() -> impl Iterator<Item = (&'static str, Spirv)> {
    let cases = include_str!("../check/exceptions.ll").split(";;; ").skip(1).filter_map(|case| case.split_once('\n'));
    cases.map(|(title, ir)| {
        let mut options = Options::default();
        let extensions =
            "+SPV_INTEL_cache_controls,+SPV_ALTERA_global_variable_fpga_decorations,+SPV_INTEL_usm_storage_classes";
        options.extensions = extensions.parse().unwrap();
        (title, to_spirv(ir.replace("SEVENTY THOUSAND LETTERS", &"x".repeat(70_000)).as_bytes(), &options).unwrap())
    })
}

#[test]
fn each_exception_passes_with_a_warning() {
    for (title, module) in exceptions() {
        let warnings = check(&module.bytes(), &Options::default()).unwrap().warnings;
        assert!(matches!(&warnings[..], [warning] if warning.message().contains(title)), "{title}: {warnings:?}");
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_rejects_each_exception() {
    let scratch = Scratch::new();
    for (title, module) in exceptions() {
        let output = Command::new("spirv-val").arg(scratch.write("out.spv", module.bytes())).output().unwrap();
        assert!(!output.status.success(), "{title} is no exception");
    }
}

#[test]
fn what_the_cases_translate_to_passes_the_whole_check() {
    for module in crate::to_spirv::modules() {
        let verdict = check(&module, &Options::default()).unwrap();
        assert!(verdict.is_kernel && verdict.caveat().is_none());
        assert!(
            verdict.warnings.iter().all(|warning| warning.message().starts_with("spirv-val rejects")),
            "{verdict:?}"
        );
    }
}

const MISPLACED_DECORATION: &str = "define spir_kernel void @k(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p, !spirv.Decorations !0
  ret void
}
!0 = !{!1}
!1 = !{i32 11, i32 28}
";

fn unchecked() -> Options {
    let mut options = Options::default();
    options.skip_check = true;
    options
}

#[test]
fn a_fault_that_the_input_asks_for_has_its_place_and_can_be_let_through() {
    let error = to_spirv(MISPLACED_DECORATION.as_bytes(), &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Malformed);
    assert!(error.to_string().contains("--> input:2:3"), "{error}");
    let written = to_spirv(MISPLACED_DECORATION.as_bytes(), &unchecked()).unwrap();
    assert_eq!(check(&written.bytes(), &Options::default()).unwrap_err().message(), error.message());
}

#[test]
fn a_builtin_with_the_wrong_types_is_the_callers_fault() {
    let ir = "declare spir_func i32 @__spirv_SubgroupShuffleINTEL(float, i32)
        define spir_func i32 @f(float %x) {
          %r = call spir_func i32 @__spirv_SubgroupShuffleINTEL(float %x, i32 0)
          ret i32 %r
        }";
    let error = to_spirv(ir.as_bytes(), &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Malformed);
    assert!(error.help().contains("the value of OpSubgroupShuffleINTEL must be of the type of its result"), "{error}");
}

#[test]
fn so_is_a_library_call_that_takes_several_instructions() {
    let calls = [
        ("i64", "_Z17__spirv_ocl_ilogbDF16b", "bfloat"),
        ("float", "_Z18__spirv_ocl_selectDF16bDF16bs", "bfloat, bfloat, i16"),
        ("bfloat", "_Z17__spirv_ocl_ldexpDF16bf", "bfloat, float"),
        ("void", "_Z10ndrange_1Dm", "i64"),
        ("void", "__spirv_BuiltInGlobalInvocationId", "i32"),
        (
            "<4 x float>",
            "_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f",
            r#"WRITE_ONLY, target("spirv.Sampler"), <2 x float>"#,
        ),
    ];
    for (result, name, parameters) in calls {
        let arguments = parameters.replace(',', " undef,");
        let ir = format!(
            "declare {result} @{name}({parameters})
            define void @f() {{
              call {result} @{name}({arguments} undef)
              ret void
            }}"
        );
        let ir = ir.replace("WRITE_ONLY", r#"target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1)"#);
        assert_eq!(to_spirv(ir.as_bytes(), &Options::default()).unwrap_err().kind(), ErrorKind::Malformed, "{name}");
    }
}

#[test]
fn a_work_group_of_more_items_than_a_word_counts_is_refused() {
    let ir = "define spir_kernel void @k() !reqd_work_group_size !{i32 8, i32 65536, i32 65536} { ret void }";
    let error = to_spirv(ir.as_bytes(), &Options::default()).unwrap_err();
    assert!(error.message().contains("more work items than 32 bits can count"), "{error}");
}

#[test]
fn a_work_group_has_one_to_three_dimensions() {
    for (sizes, message) in [("", "holds 0 sizes"), ("i32 1, i32 2, i32 3, i32 4", "holds 4 sizes")] {
        let ir = format!("define spir_kernel void @k() !reqd_work_group_size !{{{sizes}}} {{ ret void }}");
        let error = to_spirv(ir.as_bytes(), &Options::default()).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}

#[test]
fn metadata_that_no_valid_module_can_hold_is_refused() {
    let cases = [
        (
            "define spir_kernel void @k(float %x) { ret void }
          !spirv.ExecutionMode = !{!0}
          !0 = !{ptr @k, i32 6028, float poison, i128 0}",
            "no constant of 32 bits",
        ),
        (
            "define half @f(ptr %p, float %x) !spirv.ParameterDecorations !{!{!{i32 16}}, !{}} {
            %h = fptrunc float %x to half, !spirv.Decorations !{!{i32 39, i32 1}}
            ret half %h
          }",
            "also has something of shaders",
        ),
    ];
    for (ir, cause) in cases {
        let error = to_spirv(ir.as_bytes(), &Options::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Malformed && error.message().contains(cause), "{error}");
    }
}

#[test]
fn another_producers_fault_passes_through_the_passes() {
    let narrow = "declare spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
        define spir_func half @widen(i8 %x) {
          %r = call spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %x)
          ret half %r
        }";
    let invalid = to_spirv(format!("{MISPLACED_DECORATION}{narrow}").as_bytes(), &unchecked()).unwrap();
    let raised = to_builtins(&invalid.bytes(), &Options::default()).unwrap();
    assert_ne!(raised, invalid);
    let lowered = to_spirv(&raised.bytes(), &Options::default()).unwrap();
    assert!(check(&lowered.bytes(), &Options::default()).unwrap_err().message().starts_with("BuiltIn must decorate"));
}
