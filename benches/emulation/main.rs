//! Times emulated FP16 to E4M3 and back on the CPU runtimes, beside the faster of two versions written by hand.
//!
//!     cargo bench --bench emulation
//!
//! It needs clang-22 and the OpenCL runtimes that the tests use.

#[path = "../../tests/opencl/mod.rs"]
mod opencl;

use opencl::{Launch, Runtime, Scratch};
use spirv_translate::{Emulation, Options};
use std::path::Path;
use std::time::Duration;

const VALUES: usize = 1 << 22;
const REPEATS: u32 = 50;
/// The versions take turns, so that other work on the machine disturbs them alike.
const ROUNDS: usize = 3;

/// The end of each kernel's name, and the bytes that it writes for a value.
const KERNELS: [(&str, usize); 3] = [("to_e4m3", 1), ("to_fp16", 2), ("and_back", 2)];

fn main() -> Result<(), spirv_translate::Error> {
    let mut input = vec![0; 2 * VALUES];
    fastrand::Rng::with_seed(0).fill(&mut input);
    let mut options = Options::default();
    options.emulate = Emulation::ALL;
    println!("runtime  lanes  kernel    emulated   by hand  times as fast    (picoseconds a value)");
    for lanes in [1, 16] {
        let types = match lanes {
            1 => "#define LANES(type) type\n#define CONVERT(type, value) (type)(value)\n".into(),
            _ => format!(
                "#define LANES(type) type##{lanes}\n#define CONVERT(type, value) __builtin_convertvector(value, type)\n"
            ),
        };
        let scratch = Scratch::new();
        let source = |name: &str, text: &str| scratch.write(name, [&types, include_str!("common.h"), text].concat());
        let ir = opencl::compile(&source("builtins.cl", include_str!("builtins.cl")), "-O2");
        let emulated = scratch.write("builtins.spv", spirv_translate::to_spirv(&ir, &options)?.bytes());
        let by_hand = source("by_hand.cl", include_str!("by_hand.cl"));
        for runtime in Runtime::ALL {
            compare(runtime, lanes, &input, [(&emulated, "builtin"), (&by_hand, "integer"), (&by_hand, "float")]);
        }
    }
    Ok(())
}

fn compare(runtime: Runtime, lanes: usize, input: &[u8], versions: [(&Path, &str); 3]) {
    let mut best = [[Duration::MAX; 3]; KERNELS.len()];
    let mut expected = [const { None }; KERNELS.len()];
    for (version, (program, way)) in (0..ROUNDS).flat_map(|_| versions.into_iter().enumerate()) {
        let names = KERNELS.map(|(kernel, bytes)| (format!("{way}_{kernel}"), bytes));
        let launches = names.each_ref().map(|(kernel, bytes)| Launch {
            kernel,
            items: VALUES / lanes,
            input,
            output_bytes: bytes * VALUES,
        });
        for (kernel, (output, time)) in runtime.time(program, &launches, REPEATS).into_iter().enumerate() {
            assert!(*expected[kernel].get_or_insert_with(|| output.clone()) == output, "{} differs", names[kernel].0);
            best[kernel][version] = best[kernel][version].min(time);
        }
    }
    for ((kernel, _), [emulated, integer, float]) in KERNELS.into_iter().zip(best) {
        let [emulated, by_hand] = [emulated, integer.min(float)].map(|time| time.as_secs_f64() * 1e12 / VALUES as f64);
        println!(
            "{:8} {lanes:5}  {kernel:9} {emulated:8.0} {by_hand:9.0} {:14.2}",
            format!("{runtime:?}"),
            by_hand / emulated
        );
    }
}
