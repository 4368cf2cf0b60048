//! What the passes on SPIR-V and `inspect` write stays in step with the input.

use crate::tools::{assemble, lowered, op, raised};
use spirv_translate::{Emulation, Error, ErrorKind, Options, inspect, to_builtins, to_llvm_text, to_spirv};

fn module(text: String) -> String {
    format!("target triple = \"spir64\"\n{text}")
}

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// A few of something are translated, and `many` are past the limit.
#[track_caller]
fn assert_bounded<T>(many: usize, run: impl Fn(usize) -> Result<T, Error>) {
    run(2).unwrap_or_else(|error| panic!("{error}"));
    let error = run(many).err().expect("so many are refused");
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("each byte"), "{error}");
}

#[test]
fn builtins_that_are_lowered_lane_by_lane() {
    let callee = "<1024 x half> @__builtin_spirv_ConvertE2M1ToFP16INTEL(<1024 x i8>";
    assert_bounded(500, |count| {
        let calls = format!("call {callee} %x)\n").repeat(count);
        let ir = module(format!("declare {callee})\ndefine void @f(<1024 x i8> %x) {{\n{calls}ret void\n}}"));
        to_spirv(ir.as_bytes(), &Options::default())
    });
}

#[test]
fn casts_that_are_raised_lane_by_lane() {
    const E2M1: u32 = 4225;
    assert_bounded(500, |count| {
        let [nibble, nibbles, int, ints, signature, function, value, label, first] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        let mut all = vec![
            (op::MEMORY_MODEL, vec![2, 2]),
            (op::TYPE_FLOAT, vec![nibble, 4, E2M1]),
            (op::TYPE_VECTOR, vec![nibbles, nibble, 1024]),
            (op::TYPE_INT, vec![int, 32, 0]),
            (op::TYPE_VECTOR, vec![ints, int, 128]),
            (op::TYPE_FUNCTION, vec![signature, ints, nibbles]),
            (op::FUNCTION, vec![ints, function, 0, signature]),
            (op::FUNCTION_PARAMETER, vec![nibbles, value]),
            (op::LABEL, vec![label]),
        ];
        let bound = first + count as u32;
        all.extend((first..bound).map(|id| (op::BITCAST, vec![ints, id, value])));
        all.extend([(op::RETURN_VALUE, vec![first]), (op::FUNCTION_END, vec![])]);
        to_builtins(&assemble(bound, &all), &Options::default())
    });
}

#[test]
fn emulation_of_many_shapes() {
    let mut options = Options::default();
    options.emulate = Emulation::ALL;
    assert_bounded(100, |count| {
        let function = |n: usize| {
            let ty = format!("<{} x i32>", 256 - n);
            let callee = format!("{ty} @__builtin_spirv_ConvertE4M3ToE5M2EXT.{n}({ty}");
            format!("declare {callee})\ndefine void @f{n}({ty} %x) {{\ncall {callee} %x)\nret void\n}}\n")
        };
        to_spirv(module(repeat(count, function)).as_bytes(), &options)
    });
}

#[test]
fn arithmetic_of_many_widths() {
    assert_bounded(500, |count| {
        let function = |n: usize| {
            let ty = format!("i{}", 1024 - n);
            format!("define {ty} @f{n}({ty} %x) {{\n%y = mul {ty} %x, %x\n%z = sdiv {ty} %y, %x\nret {ty} %z\n}}\n")
        };
        to_spirv(module(repeat(count, function)).as_bytes(), &Options::default())
    });
}

#[test]
fn symbols_that_share_a_vast_type() {
    let twelve = |ty: &str| [ty; 12].join(", ");
    let types = format!("%a = type {{{}}}\n%b = type {{{}}}\n", twelve("double"), twelve("%a"));
    let types = format!("{types}%c = type {{{}}}\n", twelve("%b"));
    assert_bounded(100, |count| {
        let functions = repeat(count, |n| format!("define void @f{n}({}) {{\nret void\n}}\n", twelve("%c")));
        inspect(module(format!("{types}{functions}")).as_bytes())
    });
}

#[test]
fn only_the_first_wrong_builtins_are_described() {
    let function = |n: usize| {
        let callee = format!("<{} x half> @__builtin_spirv_ConvertE4M3ToFP16EXT.{n}(<{0} x i8>", n + 2);
        format!("declare {callee})\ndefine void @f{n}() {{\ncall {callee} undef)\nret void\n}}\n")
    };
    let mut calls = raised(&lowered(module(repeat(50, function))));
    let starts: Vec<usize> = (0..calls.len()).filter(|&at| calls[at..].starts_with(b"FP16EXT")).collect();
    starts.into_iter().for_each(|at| calls[at] = b'X');
    let problems = inspect(&calls).unwrap().problems;
    assert!(problems[20].starts_with("unknown builtin"), "{problems:?}");
    assert_eq!(problems[21..], ["30 more builtins or conversions are wrong"]);
}

#[test]
fn ordinary_code_on_long_vectors_is_within_the_limit() {
    const TYPE: &str = "<64 x float>";
    let step = |n: usize| format!("%v{} = {} {TYPE} %v{n}, %v0\n", n + 1, ["fadd", "fmul"][n % 2]);
    let kernel = |n: usize| {
        let head = format!("define spir_kernel void @k{n}(ptr addrspace(1) %p) {{");
        let body = format!("%v0 = load {TYPE}, ptr addrspace(1) %p\n{}", repeat(500, step));
        format!("{head}\n{body}store {TYPE} %v500, ptr addrspace(1) %p\nret void\n}}\n")
    };
    let module = to_spirv(module(repeat(20, kernel)).as_bytes(), &Options::default()).unwrap();
    // Four operations on 16 lanes, the array of their results, and its name.
    assert!(module.words().len() < 20 * 500 * 35, "{} words", module.words().len());
}

#[test]
fn a_long_constant_is_not_spelt_out_for_each_lane() {
    let stores = repeat(100, |_| "store volatile <999 x i32> splat (i32 7), ptr addrspace(1) %p\n".into());
    let spirv = lowered(module(format!("define void @f(ptr addrspace(1) %p) {{\n{stores}ret void\n}}")));
    let text = to_llvm_text(&spirv, &Options::default()).unwrap();
    assert!(text.len() < 100 * 999 * 40, "{} bytes", text.len());
}
