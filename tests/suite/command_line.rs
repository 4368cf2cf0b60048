//! The program as users run it: files, exit codes, messages, and the flags of llvm-spirv.

use crate::opencl::{Scratch, output_of};
use crate::tools::{fixture, lowered, program, words};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

fn example() -> PathBuf {
    fixture("examples/quantize.ll")
}

fn example_spirv() -> Vec<u8> {
    lowered(fs::read(example()).unwrap())
}

fn text_of(command: &mut Command) -> String {
    String::from_utf8(output_of(command)).unwrap()
}

/// The message of a command that must end with `code`.
#[track_caller]
fn failure(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{message}");
    assert!(message.starts_with("error: ") && !message.contains('\x1b'), "{message}");
    message
}

#[test]
fn the_form_comes_from_the_content_the_flag_or_the_suffix() {
    let scratch = Scratch::new();
    let misnamed = scratch.write("модуль.ll", example_spirv());
    for (flags, output, start) in [
        (&[][..], "a.spv", &b"\x03\x02\x23\x07"[..]),
        (&[], "a.bc", b"BC\xc0\xde"),
        (&["--emit", "spv"], "b.bc", b"\x03\x02\x23\x07"),
    ] {
        output_of(program().arg("to-builtins").arg(&misnamed).args(flags).arg("-o").arg(scratch.path(output)));
        assert!(fs::read(scratch.path(output)).unwrap().starts_with(start), "{output}");
    }
    assert!(text_of(program().arg("to-builtins").arg(&misnamed)).contains("define spir_kernel void @quantize("));
    assert_eq!(output_of(program().args(["to-spv", "-"]).stdin(fs::File::open(example()).unwrap())), example_spirv());
}

#[test]
fn a_refusal_has_place_cause_and_remedy_and_leaves_the_output_alone() {
    let (scratch, ir) = (Scratch::new(), fs::read_to_string(example()).unwrap());
    let output = scratch.write("out.spv", "earlier");
    for (input, flags, expected) in [
        (
            ir.replace("E4M3ToFP16", "E4M3ToFp16").into_bytes(),
            "--ext=+all",
            &["unknown builtin", "in:", "^^^", "ToFP16EXT`?"][..],
        ),
        (
            ir.clone().into_bytes(),
            "--ext=-SPV_EXT_float8",
            &["ConvertE4M3ToFP16EXT` needs", "in:", "+SPV_EXT_float8", "--emulate=float8"],
        ),
        (example_spirv(), "--ext=-all,+SPV_EXT_float8", &["SPV_INTEL_int4", "in: %"]),
        (example_spirv()[..400].to_vec(), "--ext=+all", &["in: byte ", "cut short"]),
        (b"\x7fELF\x02\x01\x01\0\x1b[31m".to_vec(), "--ext=+all", &["in"]),
        (Vec::new(), "--ext=+all", &["in"]),
    ] {
        let message =
            failure(program().arg("to-spv").arg(scratch.write("in", input)).arg(flags).arg("-o").arg(&output), 1);
        assert!(expected.iter().chain(&["= help: "]).all(|part| message.contains(part)), "{message}");
        assert_eq!(fs::read(&output).unwrap(), b"earlier");
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
    }
    assert!(failure(program().arg("to-builtins").arg(example()), 1).contains("not a SPIR-V module"));
}

#[test]
fn bad_usage_exits_with_2() {
    for (flag, expected) in [
        ("--ext=SPV_EXT_float8", "`+SPV_EXT_float8`"),
        ("--ext=+SPV_EXT_flaot8", "did you mean `SPV_EXT_float8`"),
        ("--max-version=2.0", "1.0 to 1.6"),
        ("--emulate=float9", "float8, "),
        ("--frobnicate", "--frobnicate"),
    ] {
        assert!(failure(program().arg("to-spv").arg(example()).arg(flag), 2).contains(expected), "{flag}");
    }
}

#[test]
fn the_help_of_each_command_starts_with_its_description() {
    let list = text_of(program().arg("--help"));
    for command in ["to-spv", "to-builtins", "check", "inspect", "builtins", "header", "completions"] {
        let description = list.lines().find_map(|line| line.trim().strip_prefix(&format!("{command} "))).unwrap();
        assert_eq!(text_of(program().args([command, "--help"])).lines().next(), Some(description.trim()));
    }
}

#[test]
fn trouble_with_files_loses_nothing() {
    let scratch = Scratch::new();
    let translate = |input: PathBuf, output: PathBuf| {
        let mut command = program();
        command.arg("to-spv").arg(input).arg("-o").arg(output);
        command
    };
    assert!(failure(&mut translate(scratch.path("none"), scratch.path("out")), 1).contains("cannot read"));
    assert!(failure(&mut translate(scratch.path(""), scratch.path("out")), 1).contains("cannot read"));
    assert!(failure(&mut translate(example(), scratch.path("none/out")), 1).contains("its folder exists"));
    assert!(failure(&mut translate(example(), scratch.path("")), 1).contains("cannot write"));
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);

    let both = scratch.write("both", fs::read(example()).unwrap());
    output_of(&mut translate(both.clone(), both.clone()));
    assert_eq!(fs::read(&both).unwrap(), example_spirv());
}

#[test]
#[cfg(target_os = "linux")]
fn devices_links_and_pipes_are_written_through() {
    let scratch = Scratch::new();
    let to = |output: &str| {
        let mut command = program();
        command.arg("to-spv").arg(example()).arg("-o").arg(scratch.path(output));
        command
    };
    assert!(output_of(&mut to("/dev/null")).is_empty());
    assert_eq!(output_of(&mut to("/dev/stdout")), example_spirv());
    assert!(failure(&mut to("/dev/full"), 1).contains("free some space"));
    std::os::unix::fs::symlink(scratch.write("target", "earlier"), scratch.path("link")).unwrap();
    output_of(&mut to("link"));
    assert!(scratch.path("link").is_symlink() && fs::read(scratch.path("target")).unwrap() == example_spirv());

    let shell = |script: &str| {
        let mut command = Command::new("sh");
        command
            .args(["-c", script, env!("CARGO_BIN_EXE_spirv-translate")])
            .arg(example())
            .current_dir(scratch.path(""));
        command
    };
    output_of(&mut shell("(printf head; \"$0\" to-spv \"$1\" -o /dev/stdout; printf tail) > log"));
    assert_eq!(fs::read(scratch.path("log")).unwrap(), [b"head", &example_spirv()[..], b"tail"].concat());
    assert!(failure(&mut shell("ulimit -f 0; exec \"$0\" to-spv \"$1\" -o capped"), 1).contains("ulimit -f"));
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);

    let mut child = program().args(["header", "opencl"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let closed = child.wait_with_output().unwrap();
    assert!(closed.status.success() && closed.stderr.is_empty());
}

#[test]
fn the_table_is_listed_and_completions_are_written() {
    assert_eq!(text_of(program().arg("builtins")).lines().count(), spirv_translate::builtins().len());
    let listed: Value =
        serde_json::from_str(&text_of(program().args(["builtins", "ClampConvertBF16ToE2M1", "--json"]))).unwrap();
    assert_eq!(listed[0]["name"], "__builtin_spirv_ConvertBF16ToE2M1INTEL");
    assert_eq!(listed[0]["extensions"], json!(["SPV_INTEL_float4", "SPV_KHR_bfloat16"]));
    assert!(failure(program().args(["builtins", "("]), 2).contains("unclosed group"));
    let with_classes = text_of(program().args(["builtins", r"(?i)_converte\dm3tofp16\w+\b"]));
    assert_eq!(with_classes, text_of(program().args(["builtins", "_ConvertE[24]M3ToFP16"])));
    assert!(with_classes.contains("ConvertE4M3ToFP16EXT"));
    assert!(text_of(program().args(["completions", "bash"])).contains("--link-against"));
}

#[test]
fn inspect_tells_what_a_module_needs() {
    let scratch = Scratch::new();
    let input = scratch.write(
        "in.ll",
        "target triple = \"spir64\"\n\
         declare half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)\n\
         declare zeroext i8 @_Z4packDh(half)\n\
         define spir_kernel void @\"k\\1B[2J\"() !reqd_work_group_size !{i32 8, i32 1, i32 1} {\n\
           %h = call half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 126)\n  call i8 @_Z4packDh(half %h)\n  ret void\n}",
    );
    let report: Value = serde_json::from_str(&text_of(program().arg("inspect").arg(&input).arg("--json"))).unwrap();
    assert_eq!(report["entry_points"][0]["name"], "k\x1b[2J");
    assert!(report["entry_points"][0]["execution_modes"].as_array().unwrap().contains(&json!("LocalSize 8 1 1")));
    assert_eq!(
        [&report["imports"][0]["demangled"], &report["imports"][0]["result_attributes"]],
        [&json!("pack(half)"), &json!(["Zext"])]
    );
    assert_eq!(
        report["builtins"],
        json!([{"name": "__builtin_spirv_ConvertE4M3ToFP16EXT", "calls": 0, "instructions": 1}])
    );
    assert_eq!(report["narrow_constants"][0]["value"], 448.0);
    assert_eq!(report["extensions"], json!([{"name": "SPV_EXT_float8", "needed_by": "the capability Float8EXT"}]));
    assert_eq!(report["problems"], json!([]));

    let text = text_of(program().arg("inspect").arg(&input));
    assert!(
        text.contains("Float8EXT: for FPEncoding Float8E4M3EXT")
            && text.contains("k\\u{1b}[2J")
            && !text.contains('\x1b'),
        "{text}"
    );
}

fn llvm_spirv(flags: &[&str]) -> Command {
    let mut command = program();
    command.arg("llvm-spirv").args(flags);
    command
}

#[test]
#[cfg(unix)]
fn run_as_llvm_spirv_it_has_that_tools_defaults() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_spirv-translate"), scratch.path("llvm-spirv-22")).unwrap();
    let (linked, input) =
        (|| Command::new(scratch.path("llvm-spirv-22")), scratch.write("a.b.ll", fs::read(example()).unwrap()));
    assert!(failure(linked().arg(&input), 1).contains("is not allowed"));

    let driver = "-spirv-max-version=1.5 -spirv-debug-info-version=nonsemantic-shader-200 --spirv-allow-extra-diexpressions \
        -spirv-allow-unknown-intrinsics=llvm.genx. -spirv-ext=-all,+SPV_INTEL_fast_composite,+SPV_INTEL_int4 --spirv-ext +SPV_EXT_float8";
    output_of(linked().args(driver.split(' ')).arg(&input));
    assert!(words(&fs::read(scratch.path("a.b.spv")).unwrap())[1] <= 0x10500);
    output_of(linked().arg("-r").arg(scratch.path("a.b.spv")));
    let report = spirv_translate::inspect(&fs::read(scratch.path("a.b.bc")).unwrap()).unwrap();
    assert_eq!(report.builtins.len(), 3);
    assert!(
        failure(linked().args(["-r", "--spirv-ext=-all"]).arg(scratch.path("a.b.spv")), 1).contains("is not allowed")
    );

    let emulated = output_of(linked().env("SPIRV_TRANSLATE_FLAGS", "--emulate").stdin(fs::File::open(&input).unwrap()));
    assert!(spirv_translate::inspect(&emulated).unwrap().extensions.is_empty());
}

/// The IR that comes back of `ir` from a run of llvm-spirv with the flags `forth`, and then one with `back`.
fn llvm_spirv_trip(ir: &str, forth: &[&str], back: &[&str]) -> String {
    let scratch = Scratch::new();
    output_of(llvm_spirv(forth).arg(scratch.write("a.ll", ir)));
    output_of(llvm_spirv(back).arg("-r").arg(scratch.path("a.spv")));
    text_of(Command::new("llvm-dis-22").arg(scratch.path("a.bc")).args(["-o", "-"]))
}

#[test]
#[ignore = "needs llvm-dis-22"]
fn llvm_spirv_carries_the_types_and_names_of_arguments() {
    let ir = "define spir_kernel void @k(ptr addrspace(1) %points, i32 %count) !kernel_arg_type !0 {\n ret void\n}\n\
        !0 = !{!\"pair<int, float>*\", !\"uint\"}";
    let forth = ["--preserve-ocl-kernel-arg-type-metadata-through-string"];
    let back = llvm_spirv_trip(ir, &forth, &["--spirv-gen-kernel-arg-name-md"]);
    assert!(back.contains(r#"!{!"pair<int, float>*", !"uint"}"#), "{back}");
    assert!(back.contains("!kernel_arg_name") && back.contains(r#"!{!"points", !"count"}"#), "{back}");
}

#[test]
fn llvm_spirv_reports_on_a_module() {
    let scratch = Scratch::new();
    let module = scratch.write("a.spv", lowered("define spir_kernel void @k() {\n ret void\n}"));
    let report = text_of(llvm_spirv(&["--spirv-print-report", "--spirv-error-handling=ignore"]).arg(module));
    let expected = "SPIR-V module report:\n Version: 1.0\n Memory model: OpenCL\n Addressing model: Physical64\n \
        Number of capabilities: 2\n  Capability: Kernel\n  Capability: Addresses\n Number of extensions: 0\n \
        Number of extended instruction sets: 1\n  Extended Instruction Set: OpenCL.std\n";
    assert_eq!(report, expected);
}

#[test]
fn llvm_spirv_refuses_a_target_that_it_cannot_give() {
    let scratch = Scratch::new();
    let module = scratch.write("a.spv", example_spirv());
    for (flag, code, cause) in [
        ("--spirv-addrspace-map=99:0", 2, "no address space 99"),
        ("--spirv-addrspace-map=bad", 2, "no pair"),
        ("--spirv-function-program-addrspace=16777216", 2, "no address space 16777216"),
        ("--spirv-target-triple=nvptx64-nvidia-cuda", 2, "is not known"),
        ("--spirv-target-triple=spir", 1, "not as wide"),
    ] {
        assert!(failure(llvm_spirv(&["-r", flag]).arg(&module), code).contains(cause), "{flag}");
    }
}

#[test]
fn llvm_spirv_flags_that_we_lack_are_refused_by_name() {
    for flag in
        ["--spirv-text", "--to-text", "--spirv-ext-inst=none", "--fnvar-spec-enable", "--spirv-fp-contract=maybe"]
    {
        let message = failure(llvm_spirv(&[flag, "-o", "-"]).arg(example()), 2);
        assert!(message.contains(flag) || message.contains("`maybe`"), "{message}");
    }
    assert!(
        failure(llvm_spirv(&["-o", "-"]).env("SPIRV_TRANSLATE_FLAGS", "--emulat").arg(example()), 2)
            .contains("SPIRV_TRANSLATE_FLAGS")
    );
    assert!(text_of(&mut llvm_spirv(&["-version"])).contains(env!("CARGO_PKG_VERSION")));
}

#[test]
#[cfg(unix)]
fn llvm_spirv_changes_no_path_that_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    let mut response_file = std::ffi::OsString::from("@");
    response_file.push(scratch.write("flags", b"-o \xff.spv"));
    for argument in [std::ffi::OsStr::from_bytes(b"-o=\xff.spv"), &response_file] {
        let message = failure(llvm_spirv(&[]).current_dir(scratch.path("")).arg(argument).arg(example()), 2);
        assert!(message.contains("is not UTF-8"), "{message}");
    }
}

#[test]
fn llvm_spirv_lists_and_sets_specialisation_constants() {
    let scratch = Scratch::new();
    let module = scratch.write(
        "in.spv",
        lowered(
            "target triple = \"spir64\"\n\
             declare i32 @_Z20__spirv_SpecConstantii(i32, i32)\ndeclare half @_Z20__spirv_SpecConstantiDh(i32, half)\n\
             define void @f(ptr %p, ptr %q) {\n\
               %a = call i32 @_Z20__spirv_SpecConstantii(i32 3, i32 7)\n  store i32 %a, ptr %p\n\
               %b = call half @_Z20__spirv_SpecConstantiDh(i32 5, half 1.0)\n  store half %b, ptr %q\n  ret void\n}",
        ),
    );
    assert_eq!(
        text_of(llvm_spirv(&["--spec-const-info"]).arg(&module)),
        "Number of scalar specialization constants in the module = 2\n\
         Spec const id = 3, size in bytes = 4, type = i32\nSpec const id = 5, size in bytes = 2, type = f16\n"
    );
    let bitcode = output_of(llvm_spirv(&["-r", "-o", "-", "--spec-const", "5:f16:9 5:f16:1.5"]).arg(&module));
    let ir = spirv_translate::to_llvm_text(&lowered(bitcode), &Default::default()).unwrap();
    assert!(ir.contains("store i32 7,") && ir.contains("store half 0xH3E00,"), "{ir}");
    for (list, expected) in
        [("4:i32:1", "no specialisation constant 4"), ("3:i8:1", "another size"), ("3:i32:x", "not a value")]
    {
        assert!(failure(llvm_spirv(&["-r", "-o", "-", "--spec-const", list]).arg(&module), 2).contains(expected));
    }
}
