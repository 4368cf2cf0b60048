//! A job stays within its memory budget, whatever the shape of its input, and the program outlives a lack of memory.
#![allow(unsafe_code, reason = "an allocator that counts")]

use crate::dimensions::{DIMENSIONS, Dimension, kernel, repeat};
use crate::tools::{assemble, op};
use spirv_translate::{DebugInfo, Emulation, ErrorKind, Options, Target, to_llvm_bitcode, to_spirv, translate};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every block comes from `System` and returns to it. A block that grows is copied, which is the worst case.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(block, layout) }
    }
}

fn with_peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    HELD.set(0);
    PEAK.set(0);
    (work(), PEAK.get() as usize)
}

/// A kernel that loads `%v`, and then has `count` such lines.
fn on_loaded(ty: &str, line: &str, count: usize) -> String {
    kernel(format!("%v = load {ty}, ptr addrspace(1) %p\n{}", format!("{line}\n").repeat(count)))
}

/// Shapes in which few bytes stand for much.
const DENSE: &[Dimension] = &[
    ("short blocks", 200_000, |size| kernel("unreachable ".repeat(size))),
    ("short instructions", 200_000, |size| kernel("or i8 0,0 ".repeat(size))),
    ("parameters", 2_000, |size| repeat(size, |n| format!("define void @f{n}({}i8){{unreachable}}", "i8,".repeat(99)))),
    ("empty nodes", 200_000, |size| format!("!a=!{{!0}}!0=!{{{}!{{}}}}", "!{},".repeat(size))),
    ("variables", 50_000, |size| repeat(size, |n| format!("@{n}=addrspace(1)global i8 0 "))),
    ("a string", 500_000, |size| format!("@s = addrspace(2) constant [{size} x i8] c\"{}\"", "a".repeat(size))),
    ("splats", 2_000, |size| repeat(size, |n| format!("@{n} = addrspace(1) global <999 x i32> splat (i32 {n})\n"))),
    ("long vectors", 100, |size| on_loaded("<999 x float>", "fneg <999 x float> %v", size)),
    ("odd integers", 2_000, |size| on_loaded("<16 x i63>", "store <16 x i63> %v, ptr addrspace(1) %p", size)),
    ("conversions of many lanes", 300, |size| {
        let callee = "<256 x half> @__builtin_spirv_ConvertE2M1ToFP16INTEL(<256 x i8>";
        format!("declare {callee})\n") + &on_loaded("<256 x i8>", &format!("call {callee} %v)"), size)
    }),
];

/// Raises the budget step by step until the job is done.
fn assert_within_budgets(name: &str, input: &[u8], target: Target, mut options: Options) {
    for budget in std::iter::successors(Some(1 << 19), |budget| Some(budget + budget / 2)) {
        options.memory_budget = Some(budget);
        let (result, peak) = with_peak(|| translate(input, target, &options).map(drop));
        assert!(peak <= budget, "{name}, {target:?}: {peak} bytes are past the budget of {budget}");
        let Err(error) = result else { return };
        assert!(error.kind() == ErrorKind::Limit && error.message().contains("its budget"), "{name}: {error}");
    }
}

fn assert_every_stage_within_budgets(shapes: &[Dimension]) {
    let mut emulating = Options::default();
    emulating.emulate = Emulation::ALL | Emulation::MATRIX;
    let mut describing = Options::default();
    describing.debug_info = DebugInfo::OpenCl100;
    for (name, size, generate) in shapes {
        let text = format!("target triple = \"spir64\"\n{}", generate(size / 10));
        let options = if text.contains("!DICompileUnit") { describing.clone() } else { Options::default() };
        assert_within_budgets(name, text.as_bytes(), Target::Spirv, options.clone());
        let spirv = to_spirv(text.as_bytes(), &options).unwrap();
        let spirv = spirv.bytes();
        assert_within_budgets(name, &spirv, Target::Spirv, emulating.clone());
        assert_within_budgets(name, &spirv, Target::LlvmText, Options::default());
        assert_within_budgets(name, &spirv, Target::LlvmBitcode, Options::default());
        let bitcode = to_llvm_bitcode(&spirv, &Options::default()).unwrap();
        assert_within_budgets(name, &bitcode, Target::Spirv, options);
    }
}

#[test]
fn no_large_module_passes_its_budget() {
    assert_every_stage_within_budgets(DIMENSIONS);
}

#[test]
fn no_dense_module_passes_its_budget() {
    assert_every_stage_within_budgets(DENSE);
}

#[test]
fn unused_ids_are_paid_for() {
    let module = assemble(1 << 22, &[(op::CAPABILITY, vec![6]), (op::MEMORY_MODEL, vec![2, 2])]);
    assert_within_budgets("unused ids", &module, Target::LlvmBitcode, Options::default());
}

#[test]
#[cfg(target_os = "linux")]
fn the_program_exits_with_1_when_memory_runs_out() {
    let scratch = crate::opencl::Scratch::new();
    let input = scratch.write("in.ll", format!("target triple = \"spir64\"\n{}", kernel("or i8 0,0 ".repeat(1 << 21))));
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -v 100000 && exec \"$0\" to-spv \"$1\" -o \"$2\"",
        env!("CARGO_BIN_EXE_spirv-translate"),
    ]);
    let output = shell.arg(input).arg(scratch.path("out.spv")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: out of memory\n"));
    assert!(!scratch.path("out.spv").exists());
}
