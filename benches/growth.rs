//! Checks that ten times the input takes about ten times the time and memory, in each dimension of a module.
//!
//! `cargo bench --bench growth [-- DIMENSION]`. It runs the program on text, on the SPIR-V made of that, and on the
//! bitcode made of that.

mod support;

use std::process::Command;
use support::{best, peak_memory, succeeds};

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn kernel(body: String) -> String {
    format!("define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {{\nentry:\n{body}\nret void\n}}\n")
}

/// Branches from the entry block to `count` blocks that all lead to `join`.
fn fan(count: usize) -> String {
    let cases = repeat(count, |n| format!("i32 {n}, label %b{n}\n"));
    format!("switch i32 %x, label %join [{cases}]\n{}join:\n", repeat(count, |n| format!("b{n}:\nbr label %join\n")))
}

/// Each dimension, with its smaller size and what makes a module of a size. One instruction holds 32,000 cases or
/// inputs at most, so those are repeated.
type Dimension = (&'static str, usize, fn(usize) -> String);

const DIMENSIONS: &[Dimension] = &[
    ("functions", 10_000, |size| repeat(size, |n| format!("define i32 @f{n}(i32 %x) {{\nret i32 %x\n}}\n"))),
    ("kernels", 5_000, |size| {
        let body = "%i = call i64 @_Z13get_global_idj(i32 0)\nstore i64 %i, ptr addrspace(1) %p\nret void";
        repeat(size, |n| format!("define spir_kernel void @k{n}(ptr addrspace(1) %p) {{\n{body}\n}}\n"))
            + "declare i64 @_Z13get_global_idj(i32)\n"
    }),
    ("blocks", 20_000, |size| {
        let block = |n| {
            format!("b{n}:\n%c{n} = icmp eq i32 %x, {}\nbr i1 %c{n}, label %b{}, label %b{}\n", n % 9, n + 1, n / 2)
        };
        kernel(format!("br label %b0\n{}b{size}:", repeat(size, block)))
    }),
    ("types", 10_000, |size| {
        let types = repeat(size, |n| format!("%t{n} = type {{ i32, [{} x i8] }}\n", n + 1));
        types + &kernel(repeat(size, |n| format!("%v{n} = alloca %t{n}\n")))
    }),
    ("constants", 20_000, |size| {
        kernel(repeat(size, |n| format!("store volatile i64 {}, ptr addrspace(1) %p\n", (n as u64) << 32)))
    }),
    ("globals", 5_000, |size| {
        let globals = repeat(size, |n| format!("@g{n} = addrspace(1) global i32 {n}\n"));
        let user =
            |n| format!("define spir_kernel void @k{n}() {{\nstore i32 0, ptr addrspace(1) @g{n}\nret void\n}}\n");
        globals + &repeat(size, user)
    }),
    ("decorations on one id", 10_000, |size| {
        let list = (0..size).map(|n| format!("!{}", n + 1)).collect::<Vec<_>>().join(", ");
        let nodes = repeat(size, |n| format!("!{} = !{{i32 5635, !\"note {n}\"}}\n", n + 1));
        format!("@g = addrspace(1) global i32 0, !spirv.Decorations !0\n!0 = !{{{list}}}\n{nodes}")
    }),
    ("metadata", 20_000, |size| {
        let nodes = repeat(size, |n| format!("!{n} = !{{!\"node {n}\", !{}}}\n", n / 2));
        kernel(repeat(size, |n| format!("store i32 %x, ptr addrspace(1) %p, !note !{n}\n"))) + &nodes
    }),
    ("switch cases", 3_000, |size| repeat(10, |n| kernel(fan(size)).replace("@k", &format!("@k{n}")))),
    ("phi inputs", 3_000, |size| {
        let inputs = repeat(size, |n| format!(", [{}, %b{n}]", n % 7));
        kernel(fan(size) + &repeat(10, |n| format!("%v{n} = phi i32 [%x, %entry]{inputs}\n")))
    }),
    ("depth of calls", 10_000, |size| {
        let link = |n| {
            format!(
                "define void @f{n}(ptr addrspace(1) %p) {{\ncall void @f{}(ptr addrspace(1) %p)\nret void\n}}\n",
                n + 1
            )
        };
        let leaf = format!(
            "define void @f{size}(ptr addrspace(1) %p) {{\nstore float 1.0, ptr addrspace(1) %p\nret void\n}}\n"
        );
        kernel("call void @f0(ptr addrspace(1) %p)".into()) + &repeat(size, link) + &leaf
    }),
    ("kernels on one deep call graph", 3_000, |size| {
        let link = |n| format!("define void @f{n}() {{\ncall void @f{}()\nret void\n}}\n", n + 1);
        let entry = |n| format!("define spir_kernel void @k{n}() {{\ncall void @f{n}()\nret void\n}}\n");
        let leaf = format!("define void @f{size}() {{\ncall i64 @_Z13get_global_idj(i32 0)\nret void\n}}\n");
        repeat(size, link) + &leaf + &repeat(size, entry) + "declare i64 @_Z13get_global_idj(i32)\n"
    }),
    ("declarations of builtins", 5_000, |size| {
        let name = |n| format!("half @__builtin_spirv_ConvertE4M3ToFP16EXT.{n}(i8");
        repeat(size, |n| format!("declare {})\n", name(n)))
            + &kernel(repeat(size, |n| format!("call {} 1)\n", name(n))))
    }),
];

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir().unwrap();
    let steps = [
        ("to-spv", "a.ll", "a.spv"),
        ("to-builtins", "a.spv", "a.bc"),
        ("to-spv", "a.bc", "b.spv"),
        ("to-builtins", "a.spv", "b.ll"),
    ];
    println!("Ten times the input takes so many times the time / the memory\n");
    println!("{:32}{:>15}{:>15}{:>15}{:>15}", "", "from text", "to bitcode", "from bitcode", "to text");
    for (name, size, generate) in DIMENSIONS.iter().filter(|row| row.0.contains(&filter)) {
        let [small, large] = [*size, 10 * size].map(|size| {
            std::fs::write(folder.path().join("a.ll"), format!("target triple = \"spir64\"\n{}", generate(size)))
                .unwrap();
            steps.map(|(subcommand, input, output)| {
                let mut command = Command::new(env!("CARGO_BIN_EXE_spirv-translate"));
                command.arg(subcommand).arg(folder.path().join(input)).arg("-o").arg(folder.path().join(output));
                let time = best(3, || assert!(succeeds(&mut command), "{name}: {:?}", command.output()));
                [time.as_secs_f64(), peak_memory(&command).unwrap_or(f64::NAN)]
            })
        });
        let cell = |(small, large): (&[f64; 2], &[f64; 2])| {
            format!("{:8.1} /{:5.1}", large[0] / small[0], large[1] / small[1])
        };
        println!("{name:32}{}", small.iter().zip(&large).map(cell).collect::<String>());
    }
}
