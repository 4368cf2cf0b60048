//! Times each stage in the library, and the whole process, on modules that it generates.
//!
//! `cargo bench --bench translate`. Each figure is the best of several runs. Where `spirv-opt` and GNU `time` are on
//! the path, the process is also compared with a run of `spirv-opt` that only reads and writes the same file.

mod support;

use spirv_translate::{Emulation, Options, to_builtins, to_llvm_bitcode, to_llvm_text, to_spirv};
use std::fmt::Write;
use std::process::Command;
use std::time::Duration;
use support::{best, peak_memory, succeeds};

const RUNS: usize = 9;
const MEGABYTE: f64 = 1e6;

/// Kernels that load, widen, scale, narrow and store. A third of their instructions are calls of builtins.
fn generate(kernels: usize, steps: usize) -> String {
    const WIDEN: &str = "<4 x half> @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTDv4_c(<4 x i8>";
    const UNPACK: &str = "<4 x half> @_Z38__builtin_spirv_ConvertInt4ToFP16INTELs(i16";
    const NARROW: &str = "<4 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE5M2INTELDv4_Dh(<4 x half>";
    let mut ir = format!("target triple = \"spir64\"\ndeclare {WIDEN})\ndeclare {UNPACK})\ndeclare {NARROW})\n");
    for kernel in 0..kernels {
        writeln!(
            ir,
            "define spir_kernel void @k{kernel}(ptr addrspace(1) %data, ptr addrspace(1) %factors) {{\nentry:"
        )
        .unwrap();
        for step in 0..steps {
            let [place, bits, other, packed, wide, factor, product, narrow] = std::array::from_fn(|n| 8 * step + n);
            writeln!(
                ir,
                "%{place} = getelementptr inbounds <4 x i8>, ptr addrspace(1) %data, i64 {step}
                 %{bits} = load <4 x i8>, ptr addrspace(1) %{place}, align 4
                 %{other} = getelementptr inbounds i16, ptr addrspace(1) %factors, i64 {step}
                 %{packed} = load i16, ptr addrspace(1) %{other}, align 2
                 %{wide} = call {WIDEN} %{bits})
                 %{factor} = call {UNPACK} %{packed})
                 %{product} = fmul <4 x half> %{wide}, %{factor}
                 %{narrow} = call {NARROW} %{product})
                 store <4 x i8> %{narrow}, ptr addrspace(1) %{place}, align 4"
            )
            .unwrap();
        }
        ir += "ret void\n}\n";
    }
    ir
}

fn row(name: &str, input: &[u8], time: Duration) -> String {
    let (size, seconds) = (input.len() as f64 / MEGABYTE, time.as_secs_f64());
    format!("{name:28}{size:6.1} MB{:8.1} ms{:7.0} MB/s", 1000.0 * seconds, size / seconds)
}

fn main() {
    let (plain, mut emulating) = (Options::default(), Options::default());
    emulating.emulate = Emulation::ALL;
    let text = generate(1000, 50).into_bytes();
    let native = to_spirv(&text, &plain).unwrap().bytes().into_owned();
    let calls = to_builtins(&native, &plain).unwrap().bytes().into_owned();
    let bitcode = to_llvm_bitcode(&native, &plain).unwrap();

    println!("In the library");
    let stage =
        |name: &str, input: &[u8], work: &dyn Fn(&[u8])| println!("{}", row(name, input, best(RUNS, || work(input))));
    stage("decode and encode", &calls, &|input| drop(to_builtins(input, &plain).unwrap()));
    stage("lower", &calls, &|input| drop(to_spirv(input, &plain).unwrap()));
    stage("raise", &native, &|input| drop(to_builtins(input, &plain).unwrap()));
    stage("emulate", &calls, &|input| drop(to_spirv(input, &emulating).unwrap()));
    stage("text to SPIR-V", &text, &|input| drop(to_spirv(input, &plain).unwrap()));
    stage("bitcode to SPIR-V", &bitcode, &|input| drop(to_spirv(input, &plain).unwrap()));
    stage("SPIR-V to text", &native, &|input| drop(to_llvm_text(input, &plain).unwrap()));
    stage("SPIR-V to bitcode", &native, &|input| drop(to_llvm_bitcode(input, &plain).unwrap()));

    println!("\nAs a process");
    let folder = tempfile::tempdir().unwrap();
    for (name, input, subcommand, output) in [
        ("lower", &calls, "to-spv", "out.spv"),
        ("raise", &native, "to-builtins", "out.spv"),
        ("bitcode to SPIR-V", &bitcode, "to-spv", "out.spv"),
        ("SPIR-V to bitcode", &native, "to-builtins", "out.bc"),
    ] {
        let (path, output) = (folder.path().join("in"), folder.path().join(output));
        std::fs::write(&path, input).unwrap();
        let [mut ours, mut peer] =
            [(env!("CARGO_BIN_EXE_spirv-translate"), subcommand), ("spirv-opt", "--skip-validation")].map(
                |(program, first)| {
                    let mut command = Command::new(program);
                    command.arg(first).arg(&path).arg("-o").arg(&output);
                    command
                },
            );
        // The two take turns, so that a change in the machine's load bears on both.
        let has_peer = matches!(name, "lower" | "raise") && succeeds(&mut peer);
        let (mut time, mut peer_time) = (Duration::MAX, Duration::MAX);
        for _ in 0..RUNS {
            time = time.min(best(1, || assert!(succeeds(&mut ours))));
            peer_time = peer_time.min(best(1, || has_peer && succeeds(&mut peer)));
        }
        let mut line = row(name, input, time);
        line.extend(
            peak_memory(&ours).map(|bytes| format!(", memory {:.1} times the input", bytes / input.len() as f64)),
        );
        if has_peer {
            write!(line, ", {:.1} times as fast as spirv-opt", peer_time.div_duration_f64(time)).unwrap();
        }
        println!("{line}");
    }
}
