//! The header's functions for block-scaled formats compute what section 6.3 of the OCP Microscaling specification says.

use rustc_apfloat::Round;
use spirv_translate::{Language, header_of};

use super::reference::Format::{self, *};
use super::reference::Reference;
use super::translated;
use crate::opencl::{Launch, Runtime, Scratch, compile};
use crate::tools::{bytes, words};

const LANES: usize = 8;

/// Each format with the exponent of its largest normal value, from the specification's tables.
const ELEMENTS: [(Format, i32); 6] = [(E4M3, 8), (E5M2, 15), (E2M1, 2), (E2M3, 2), (E3M2, 4), (MXInt8, 0)];

/// A kernel that gives for each block its scale, its codes and its restored values, each in a word.
fn kernel(format: Format) -> String {
    let name = format!("{format:?}").to_lowercase();
    let packed = if format == E2M1 { "_packed" } else { "" };
    format!(
        "kernel void {format:?}(global const float8 *in, global uint *out) {{
          float8 values = in[get_global_id(0)];
          out += 17 * get_global_id(0);
          uchar scale = out[0] = spirv_mx_scale_{name}(spirv_mx_largest(0, values));
          vstore8(convert_uint8(spirv_mx_quantize_{name}(values, scale)), 0, out + 1);
          float8 restored = spirv_mx_restore_{name}{packed}(spirv_mx_quantize_{name}{packed}(values, scale), scale);
          vstore8(as_uint8(restored), 0, out + 9);
        }}\n"
    )
}

/// Blocks around each exponent, a block of zeros, and blocks with an infinity and a NaN.
fn blocks() -> Vec<[f32; LANES]> {
    let mut rng = fastrand::Rng::with_seed(32);
    let mut value = |top: u32| f32::from_bits(rng.u32(..) & 0x807f_ffff | top.saturating_sub(rng.u32(0..6)) << 23);
    let mut blocks: Vec<[f32; LANES]> = (0..1021).map(|n| std::array::from_fn(|_| value(n % 255))).collect();
    let with = |special| std::array::from_fn(|lane| if lane == 5 { special } else { 1.0 });
    blocks.extend([[0.0; LANES], with(f32::NEG_INFINITY), with(f32::NAN)]);
    blocks
}

fn check(format: Format, top: i32, block: &[f32; LANES], results: &[u32]) {
    let (scale, (codes, restored)) = (results[0], results[1..].split_at(LANES));
    if block.iter().any(|value| !value.is_finite()) {
        assert!(scale == 0xff && restored.iter().all(|&bits| f32::from_bits(bits).is_nan()), "{format:?} {block:?}");
        return;
    }
    let largest = block.iter().fold(0.0, |largest, &value| f64::from(value).abs().max(largest));
    let exponent = (largest.log2().floor() - f64::from(top)).max(-127.0);
    assert_eq!(f64::from(scale), exponent + 127.0, "{format:?} {block:?}");
    let reference = Reference::new(format);
    for ((&value, &code), &restored) in block.iter().zip(codes).zip(restored) {
        let expected = reference.round(f64::from(value) / exponent.exp2(), Round::NearestTiesToEven, true);
        assert_eq!(u64::from(code), expected, "{format:?} {value:e} in {block:?}");
        let product = (format.value(expected) * exponent.exp2()) as f32;
        assert_eq!(restored, product.to_bits(), "{format:?} {value:e} in {block:?}");
    }
}

#[test]
#[ignore = "needs clang-22 and the OpenCL runtimes"]
fn blocks_are_scaled_quantised_and_restored() {
    let scratch = Scratch::new();
    let header = header_of(Language::OpenCl, |name| name.starts_with("spirv_mx_"));
    scratch.write("builtins.h", header);
    let kernels = ELEMENTS.map(|(format, _)| kernel(format)).concat();
    let ir = compile(&scratch.write("kernels.cl", format!("#include \"builtins.h\"\n{kernels}")), "-O2");
    let module = scratch.write("kernels.spv", translated(&ir, "all"));
    let blocks = blocks();
    let input = bytes(&blocks.as_flattened().iter().map(|value| value.to_bits()).collect::<Vec<_>>());
    let names = ELEMENTS.map(|(format, _)| format!("{format:?}"));
    let (items, stride) = (blocks.len(), 1 + 2 * LANES);
    let launches =
        names.each_ref().map(|kernel| Launch { kernel, items, input: &input, output_bytes: 4 * stride * items });
    for runtime in Runtime::ALL {
        for ((format, top), output) in ELEMENTS.into_iter().zip(runtime.run(&module, &launches)) {
            blocks
                .iter()
                .zip(words(&output).chunks(stride))
                .for_each(|(block, results)| check(format, top, block, results));
        }
    }
}
