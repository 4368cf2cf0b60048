//! Quantises one matrix to FP8 and another to Int4, and multiplies them on a CPU that has neither type.
//!
//!     cargo run --example quantised_matmul
//!
//! It needs clang-22 and the OpenCL runtimes that the tests use.

#[path = "../../tests/opencl/mod.rs"]
mod opencl;

use opencl::{Launch, Runtime, Scratch};
use spirv_translate::{Emulation, Options};

const ROWS: usize = 64;
const LENGTH: usize = 256;
/// The size of `Quantised` in the kernels: the values and the scale of each row, with its padding.
const QUANTISED_BYTES: usize = ROWS * (LENGTH + 8) + ROWS * (LENGTH / 2 + 4);

/// Steps of 1/7 leave an error of 7% in uniform weights, and FP8 adds less than 3%.
const TOLERANCE: f32 = 0.09;

fn main() -> Result<(), spirv_translate::Error> {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/quantised_matmul/kernels.cl");
    let mut options = Options::default();
    options.emulate = Emulation::ALL;
    let module = spirv_translate::to_spirv(&opencl::compile(source.as_ref(), "-O2"), &options)?;
    let scratch = Scratch::new();
    let module = scratch.write("kernels.spv", module.bytes());

    let mut rng = fastrand::Rng::with_seed(0);
    let matrices: Vec<f32> = (0..2 * ROWS * LENGTH).map(|_| rng.f32() * 2.0 - 1.0).collect();
    let (activations, weights) = matrices.split_at(ROWS * LENGTH);
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let exact: Vec<f32> = activations.chunks(LENGTH).flat_map(|a| weights.chunks(LENGTH).map(|w| dot(a, w))).collect();

    let input: Vec<u8> = matrices.iter().flat_map(|value| value.to_ne_bytes()).collect();
    println!("{} bytes of floats become {QUANTISED_BYTES} bytes", input.len());
    for runtime in Runtime::ALL {
        let run = |launch: Launch| runtime.run(&module, &[launch]).remove(0);
        let quantised = run(Launch { kernel: "quantise", items: ROWS, input: &input, output_bytes: QUANTISED_BYTES });
        let product =
            run(Launch { kernel: "multiply", items: exact.len(), input: &quantised, output_bytes: 4 * exact.len() });
        let product = product.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes));
        let errors: Vec<f32> = product.zip(&exact).map(|(got, exact)| got - exact).collect();
        let error = (dot(&errors, &errors) / dot(&exact, &exact)).sqrt();
        println!("{runtime:?}: the product differs from that of the floats by {:.1}%", 100.0 * error);
        assert!(error < TOLERANCE);
    }
    Ok(())
}
