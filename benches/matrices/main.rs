//! Times emulated FP8 products of 512 by 512 on the CPU runtimes, beside two kernels written by hand.
//!
//!     cargo bench --bench matrices
//!
//! It needs clang-22 and the OpenCL runtimes that the tests use.

#[path = "../../tests/opencl/mod.rs"]
mod opencl;

use float8::F8E4M3;
use opencl::{Launch, Runtime, Scratch};
use spirv_translate::Options;
use std::time::Duration;

const SIDE: usize = 512;
/// A work item makes so many elements of the product.
const ROWS: usize = 8;
/// The kernels take turns, so that other work on the machine disturbs them alike.
const ROUNDS: usize = 20;

/// The last two are by hand.
const KERNELS: [&str; 4] = ["with_blocks", "cooperative", "by_hand_looped", "by_hand_unrolled"];

fn main() -> Result<(), spirv_translate::Error> {
    let mut random = fastrand::Rng::with_seed(0);
    // Every sum of these is exact.
    let values: Vec<f32> = (0..2 * SIDE * SIDE).map(|_| f32::from(random.i8(-8..=8)) / 2.0).collect();
    let input: Vec<u8> = values.iter().map(|&value| F8E4M3::from_f32(value).to_bits()).collect();
    let (a, b) = values.split_at(SIDE * SIDE);
    let element = |at: usize| (0..SIDE).fold(0.0, |sum, k| sum + a[at / SIDE * SIDE + k] * b[k * SIDE + at % SIDE]);
    let expected: Vec<f32> = (0..SIDE * SIDE).map(element).collect();

    let mut options = Options::default();
    options.emulate = "all,matrix".parse()?;
    let scratch = Scratch::new();
    let ir = opencl::compile(&scratch.write("kernels.cl", include_str!("kernels.cl")), "-O2");
    let ir = [&ir[..], include_bytes!("cooperative.ll")].concat();
    let program = scratch.write("program.spv", spirv_translate::to_spirv(&ir, &options)?.bytes());
    let launch = |kernel| Launch { kernel, items: SIDE * SIDE / ROWS, input: &input, output_bytes: 4 * SIDE * SIDE };
    let launches: Vec<Launch> = (0..ROUNDS).flat_map(|_| KERNELS.map(launch)).collect();
    println!("runtime  kernel            milliseconds  times as fast as: looped  unrolled");
    for runtime in Runtime::ALL {
        let mut best = [Duration::MAX; KERNELS.len()];
        for (index, (output, time)) in (0..KERNELS.len()).cycle().zip(runtime.time(&program, &launches, 2)) {
            let found = output.as_chunks().0.iter().copied().map(f32::from_le_bytes);
            assert!(found.eq(expected.iter().copied()), "{} is wrong on {runtime:?}", KERNELS[index]);
            best[index] = best[index].min(time);
        }
        let [.., looped, unrolled] = best;
        for (kernel, time) in KERNELS.into_iter().zip(best) {
            let [looped, unrolled] = [looped, unrolled].map(|by_hand| by_hand.div_duration_f64(time));
            let milliseconds = time.as_secs_f64() * 1e3;
            println!("{:8} {kernel:17} {milliseconds:12.1} {looped:25.2} {unrolled:9.2}", format!("{runtime:?}"));
        }
    }
    Ok(())
}
