//! Translated kernels are run on real OpenCL runtimes, and must give what an independent compiler's build gives.
//!
//! For OpenCL C that is PoCL's own build of the source. For LLVM IR it is the host's, by `lli`.

mod instructions;
mod intrinsics;
pub mod random;

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::opencl::{GROUP_SIZE, Launch, Runtime, Scratch, compile, output_of};
use crate::tools::{fixture, run_on};

const ITEMS: usize = 4 * GROUP_SIZE;

/// Kernels in LLVM IR, with their input and the output that they must give.
struct Program {
    ir: Vec<u8>,
    kernels: Vec<String>,
    input: Vec<u8>,
    expected: Vec<Vec<u8>>,
}

fn source(name: &str) -> String {
    fs::read_to_string(fixture("tests/kernels").join(name)).unwrap()
}

fn random_bytes(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    bytes
}

/// The kernels in OpenCL C, at `-O0` and at `-O2`.
static OPENCL_C: LazyLock<[Program; 2]> = LazyLock::new(|| {
    let text = ["common.h", "control.cl", "memory.cl", "numbers.cl"].map(source).concat();
    let names = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once("KERNEL("));
    let kernels: Vec<String> = names.map(|(_, rest)| rest.trim_end_matches(") {").into()).collect();
    assert!(kernels.len() >= 30);
    let (scratch, input) = (Scratch::new(), random_bytes(ITEMS * 64));
    let path = scratch.write("kernels.cl", text);
    let expected = Runtime::Pocl.run(&path, &launches(&kernels, &input));
    ["-O0", "-O2"].map(|level| Program {
        ir: compile(&path, level),
        kernels: kernels.clone(),
        input: input.clone(),
        expected: expected.clone(),
    })
});

static WIDTHS: LazyLock<Program> = LazyLock::new(|| Program::of_functions(&source("widths.ll")));

fn launches<'a>(kernels: &'a [String], input: &'a [u8]) -> Vec<Launch<'a>> {
    kernels.iter().map(|kernel| Launch { kernel, items: ITEMS, input, output_bytes: input.len() }).collect()
}

impl Program {
    /// Wraps each exported function `(%in, %out)` in a kernel for one work item, and has `lli` call it for all.
    fn of_functions(functions: &str) -> Program {
        Program::of_parts(functions, "", "")
    }

    /// As [`Program::of_functions`], with more IR that only the device, or only the host, gets.
    fn of_parts(functions: &str, for_device: &str, for_host: &str) -> Program {
        const PARAMETERS: &str = "(ptr addrspace(1) %in, ptr addrspace(1) %out)";
        let names =
            functions.lines().filter_map(|line| line.strip_prefix("define void @")?.split_once("(ptr addrspace(1)"));
        let (bytes, size) = (random::BYTES, random::BYTES * ITEMS);
        let item = format!(
            "%from = getelementptr [{bytes} x i8], ptr addrspace(1) %in, i64 %id
             %to = getelementptr [{bytes} x i8], ptr addrspace(1) %out, i64 %id"
        );
        let mut ir = format!("target triple = \"spir64-unknown-unknown\"\n{functions}{for_device}");
        ir += "declare spir_func i64 @_Z13get_global_idj(i32)\n";
        let (mut host, mut main, mut kernels) = ([functions, for_host].concat(), String::new(), vec![]);
        for (name, _) in names {
            let call = format!("{item}\n call void @{name}(ptr addrspace(1) %from, ptr addrspace(1) %to)");
            let id = "%id = call spir_func i64 @_Z13get_global_idj(i32 0)";
            writeln!(ir, "define spir_kernel void @run_{name}{PARAMETERS} {{\n {id}\n {call}\n ret void\n}}").unwrap();
            writeln!(
                host,
                "define void @run_{name}(ptr addrspace(1) %in) {{
                 entry:
                   %out = call ptr addrspace(1) @calloc(i64 {size}, i64 1)
                   br label %loop
                 loop:
                   %id = phi i64 [0, %entry], [%next, %loop]
                   {call}
                   %next = add i64 %id, 1
                   %more = icmp ult i64 %next, {ITEMS}
                   br i1 %more, label %loop, label %done
                 done:
                   call i64 @write(i32 1, ptr addrspace(1) %out, i64 {size})
                   ret void
                 }}"
            )
            .unwrap();
            writeln!(main, "call void @run_{name}(ptr addrspace(1) @input)").unwrap();
            kernels.push(format!("run_{name}"));
        }
        write!(
            host,
            "@input = addrspace(1) global [{size} x i8] zeroinitializer, align 64
             declare ptr addrspace(1) @calloc(i64, i64)
             declare i64 @read(i32, ptr addrspace(1), i64)
             declare i64 @write(i32, ptr addrspace(1), i64)
             define i32 @main() {{
               call i64 @read(i32 0, ptr addrspace(1) @input, i64 {size})
               {main} ret i32 0
             }}"
        )
        .unwrap();
        let (scratch, input) = (Scratch::new(), random_bytes(size));
        let stdin = File::open(scratch.write("input", &input)).unwrap();
        let output = output_of(Command::new("lli-22").arg("-O0").arg(scratch.write("host.ll", host)).stdin(stdin));
        assert_eq!(output.len(), kernels.len() * size);
        Program { ir: ir.into(), kernels, input, expected: output.chunks(size).map(Vec::from).collect() }
    }

    /// Takes the IR through each step of `route`, which ends in SPIR-V, and runs the result.
    fn check(&self, route: &[Step], runtimes: &[Runtime]) {
        let scratch = Scratch::new();
        let module = self.translated(route, &scratch);
        // What Khronos writes runs, but it declares the event type twice.
        if route.last() != Some(&KHRONOS_19) {
            output_of(Command::new("spirv-val").arg(&module));
        }
        for runtime in runtimes {
            let outputs = runtime.run(&module, &launches(&self.kernels, &self.input));
            let results = self.kernels.iter().zip(outputs.iter().zip(&self.expected));
            let faults: Vec<_> =
                results.filter_map(|(kernel, (got, wanted))| difference(kernel, got, wanted)).collect();
            assert!(faults.is_empty(), "{} on {runtime:?}:\n{}", module.display(), faults.join("\n"));
        }
    }

    fn translated(&self, route: &[Step], scratch: &Scratch) -> PathBuf {
        route.iter().enumerate().fold(scratch.write("input.ll", &self.ir), |input, (index, (command, suffix))| {
            let output = scratch.path(&format!("step{index}.{suffix}"));
            let words = command.split(' ').map(|word| match word {
                "spirv-translate" => Path::new(env!("CARGO_BIN_EXE_spirv-translate")),
                "IN" => &input,
                "OUT" => &output,
                _ => Path::new(word),
            });
            let words: Vec<_> = words.collect();
            output_of(Command::new(words[0]).args(&words[1..]));
            output
        })
    }
}

fn difference(kernel: &str, got: &[u8], wanted: &[u8]) -> Option<String> {
    assert!(wanted.iter().any(|&byte| byte != 0), "{kernel} writes nothing");
    let close = |a, b| (f32::from_bits(a) - f32::from_bits(b)).abs() <= f32::from_bits(b).abs() * 2e-6;
    let word = |bytes: &[u8]| u32::from_le_bytes(bytes.try_into().unwrap());
    let mut pairs = got.chunks(4).map(word).zip(wanted.chunks(4).map(word)).enumerate();
    let (index, (a, b)) = pairs.find(|&(_, (a, b))| a != b && !(kernel.starts_with("inexact_") && close(a, b)))?;
    let (item, offset) = (4 * index / (got.len() / ITEMS), 4 * index % (got.len() / ITEMS));
    Some(format!("{kernel}, work item {item}, byte {offset}: {a:#010x} instead of {b:#010x}"))
}

/// A command line, and the suffix of what it writes.
type Step = (&'static str, &'static str);

/// PoCL takes SPIR-V up to 1.4, and none of the extensions that these kernels could use.
const TO_SPV: Step = ("spirv-translate to-spv IN -o OUT --max-version 1.4", "spv");
const TO_TEXT: Step = ("spirv-translate to-builtins IN -o OUT", "ll");
const TO_BITCODE: Step = ("spirv-translate to-builtins IN -o OUT", "bc");
const TO_CL12: Step = ("spirv-translate llvm-spirv -r IN -o OUT", "bc");
const TO_CL20: Step = ("spirv-translate llvm-spirv -r --spirv-target-env=CL2.0 IN -o OUT", "bc");
const KHRONOS_19: Step = ("llvm-spirv-19 --spirv-max-version=1.4 IN -o OUT", "spv");
/// It writes untyped pointers, which neither runtime takes.
const KHRONOS_22: Step = ("khronos to-spv IN OUT", "spv");
const KHRONOS_TO_TEXT: Step = ("khronos to-llvm IN OUT", "ll");
const DISASSEMBLE: Step = ("llvm-dis-22 IN -o OUT", "ll");

fn check_all(route: &[Step], runtimes: &[Runtime]) {
    OPENCL_C.iter().chain([&*WIDTHS]).for_each(|program| program.check(route, runtimes));
}

#[test]
#[ignore = "needs clang-22, spirv-val and the OpenCL runtimes"]
fn opencl_c_kernels() {
    OPENCL_C.iter().for_each(|program| program.check(&[TO_SPV], &Runtime::ALL));
}

#[test]
#[ignore = "needs lli-22, spirv-val and the OpenCL runtimes"]
fn odd_widths() {
    WIDTHS.check(&[TO_SPV], &Runtime::ALL);
}

#[test]
#[ignore = "needs lli-22, spirv-val and the OpenCL runtimes"]
fn spirv_instructions_on_odd_widths() {
    let [functions, declarations, definitions] = instructions::functions();
    Program::of_parts(&functions, &declarations, &definitions).check(&[TO_SPV], &Runtime::ALL);
}

/// With its extension `i4` stays a type, and only some of its uses are rewritten. Emulation then makes it runnable.
#[test]
#[ignore = "needs lli-22, spirv-val and the OpenCL runtimes"]
fn native_int4() {
    let native = ("spirv-translate to-spv IN -o OUT --max-version 1.4 --ext=+SPV_INTEL_int4", "spv");
    let emulated = ("spirv-translate to-spv IN -o OUT --emulate=int4", "spv");
    Program::of_functions(&random::functions_of_widths(1, 8, [&[4, 4, 8, 12]; 2]))
        .check(&[native, emulated], &[Runtime::Pocl]);
}

#[test]
#[ignore = "needs lli-22, opt-22, spirv-val and the OpenCL runtimes"]
fn intrinsics_and_other_rewrites() {
    Program::of_functions(&source("rewrites.ll")).check(&[TO_SPV], &Runtime::ALL);
    Program::of_functions(&intrinsics::functions()).check(&[("opt-22 IN -o OUT", "bc"), TO_SPV], &Runtime::ALL);
}

/// `SEED=n` tries other kernels.
#[test]
#[ignore = "needs lli-22, opt-22, spirv-val and the OpenCL runtimes"]
fn random_integer_kernels() {
    let seed = std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap());
    let functions = random::functions(seed, 16);
    Program::of_functions(&functions).check(&[TO_SPV], &Runtime::ALL);
    // The host runs the optimised code too, since LLVM does not keep the meaning of every vector of an odd width.
    let optimised = String::from_utf8(run_on("opt-22", &["-O2", "-S"], functions)).unwrap();
    let program = Program::of_functions(&optimised);
    program.check(&[TO_SPV, TO_TEXT, TO_SPV], &[Runtime::Pocl]);
}

#[test]
#[ignore = "needs clang-22, lli-22, spirv-val and the OpenCL runtimes"]
fn round_trip() {
    check_all(&[TO_SPV, TO_TEXT, TO_SPV], &[Runtime::Pocl]);
}

#[test]
#[ignore = "needs clang-22, lli-22, khronos, llvm-spirv-19, spirv-val and the OpenCL runtimes"]
fn round_trip_through_khronos() {
    check_all(&[TO_SPV, TO_BITCODE, KHRONOS_19], &[Runtime::Intel]);
    check_all(&[TO_SPV, TO_TEXT, KHRONOS_22, TO_BITCODE, TO_SPV], &[Runtime::Intel]);
}

#[test]
#[ignore = "needs clang-22, lli-22, spirv-val and the OpenCL runtimes"]
fn round_trip_through_opencl_builtins() {
    for reverse in [TO_CL12, TO_CL20] {
        check_all(&[TO_SPV, reverse, TO_SPV], &[Runtime::Intel]);
    }
}

#[test]
#[ignore = "needs clang-22, lli-22, opt-22, spirv-val and the OpenCL runtimes"]
fn pocl_reads_with_this_program() {
    let pocl = [Runtime::PoclReadingWith(env!("CARGO_BIN_EXE_spirv-translate"))];
    check_all(&[TO_SPV], &pocl);
    Program::of_functions(&source("rewrites.ll")).check(&[TO_SPV], &pocl);
    Program::of_functions(&intrinsics::functions()).check(&[("opt-22 IN -o OUT", "bc"), TO_SPV], &pocl);
}

/// Or else the test above would pass with PoCL's own translator.
#[test]
#[ignore = "needs lli-22, spirv-val and the OpenCL runtimes"]
#[should_panic(expected = "on-pocl")]
fn pocl_fails_with_a_translator_that_fails() {
    WIDTHS.check(&[TO_SPV], &[Runtime::PoclReadingWith("/bin/false")]);
}

#[test]
#[ignore = "needs clang-22, llvm-dis-22, khronos and the OpenCL runtimes"]
fn the_opencl_builtins_are_those_of_khronos() {
    for program in OPENCL_C.iter() {
        let called = |route: &[Step]| -> BTreeSet<String> {
            let text = fs::read_to_string(program.translated(route, &Scratch::new())).unwrap();
            let calls = text.lines().filter(|line| line.contains(" call "));
            calls.filter_map(|line| Some(line.split_once("@_Z")?.1.split_once('(')?.0.to_owned())).collect()
        };
        let (ours, theirs) = (called(&[TO_SPV, TO_CL12, DISASSEMBLE]), called(&[TO_SPV, KHRONOS_TO_TEXT]));
        assert!(theirs.len() > 80);
        let (extra, missing): (Vec<_>, Vec<_>) =
            (ours.difference(&theirs).collect(), theirs.difference(&ours).collect());
        assert!(extra.is_empty() && missing.is_empty(), "only ours: {extra:?}\nonly Khronos's: {missing:?}");
    }
}
