//! Quantises one matrix to MXFP8 and another to MXFP4, and multiplies them on a CPU that has neither type.
//!
//!     cargo run --example quantised_matmul
//!
//! It needs clang-22 and the OpenCL runtimes that the tests use.

#[path = "../../tests/opencl/mod.rs"]
mod opencl;

use opencl::{Launch, Runtime, Scratch};
use spirv_translate::{Emulation, Language, Options, header_of};

const SIZE: usize = 256;
const BLOCK: usize = 32;
const BLOCKS: usize = SIZE * SIZE / BLOCK;
/// The size of `Quantised` in the kernels: a byte for each activation and each scale, and half a byte for each weight.
const QUANTISED_BYTES: usize = BLOCKS * (BLOCK + BLOCK / 2 + 2);

/// FP4 has eight magnitudes, which leave an error of about 15% in uniform weights. FP8 adds little to that.
const TOLERANCE: f32 = 0.2;

fn main() -> Result<(), spirv_translate::Error> {
    let scratch = Scratch::new();
    scratch.write("spirv_builtins.h", header_of(Language::OpenCl, |name| name.starts_with("spirv_mx_")));
    let ir = opencl::compile(&scratch.write("kernels.cl", include_str!("kernels.cl")), "-O2");
    let mut options = Options::default();
    options.emulate = Emulation::ALL;
    let module = scratch.write("kernels.spv", spirv_translate::to_spirv(&ir, &options)?.bytes());

    let mut rng = fastrand::Rng::with_seed(0);
    let mut matrices: Vec<f32> = (0..2 * SIZE * SIZE).map(|_| rng.f32() * 2.0 - 1.0).collect();
    // A block of zeros has no logarithm, and must still get a scale that is a number.
    matrices[..BLOCK].fill(0.0);
    let (activations, weights) = matrices.split_at(SIZE * SIZE);
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let exact: Vec<f32> = activations.chunks(SIZE).flat_map(|a| weights.chunks(SIZE).map(|w| dot(a, w))).collect();

    let input: Vec<u8> = matrices.iter().flat_map(|value| value.to_ne_bytes()).collect();
    println!("{} bytes of floats become {QUANTISED_BYTES} bytes", input.len());
    for runtime in Runtime::ALL {
        let run = |launch: Launch| runtime.time(&module, &[launch], 3).remove(0);
        let (quantised, _) =
            run(Launch { kernel: "quantise", items: BLOCKS, input: &input, output_bytes: QUANTISED_BYTES });
        let (product, time) =
            run(Launch { kernel: "multiply", items: exact.len(), input: &quantised, output_bytes: 4 * exact.len() });
        let product = product.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes));
        let errors: Vec<f32> = product.zip(&exact).map(|(got, exact)| got - exact).collect();
        let error = (dot(&errors, &errors) / dot(&exact, &exact)).sqrt();
        println!(
            "{runtime:?}: the product takes {time:.1?}, and differs from that of the floats by {:.1}%",
            100.0 * error
        );
        assert!(error < TOLERANCE);
    }
    Ok(())
}
