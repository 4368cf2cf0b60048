//! Emulated shaders are valid for Vulkan, and give on lavapipe what the reference does.

use std::process::Command;

use rustc_apfloat::Round;

use super::reference::Format::{self, *};
use super::reference::Reference;
use super::{assert_plain, translated};
use crate::opencl::{GROUP_SIZE, Scratch, output_of};
use crate::tools::{bytes, fixture, run_on, words};

/// Each format with its type in GLSL, its value with the bits `@`, and the bits of its value `@`. The last
/// is empty where GLSL has no conversion to the format at run time.
const TYPES: [(Format, &str, &str, &str); 10] = [
    (Single, "float", "uintBitsToFloat(@)", "floatBitsToUint(@)"),
    (Half, "float16_t", "uint16BitsToFloat16(uint16_t(@))", "float16BitsToUint16(@)"),
    (BFloat, "bfloat16_t", "uintBitsToBFloat16EXT(uint16_t(@))", "bfloat16BitsToUintEXT(@)"),
    (E4M3, "floate4m3_t", "uintBitsToFloate4m3EXT(uint8_t(@))", "floate4m3BitsToUintEXT(@)"),
    (E5M2, "floate5m2_t", "uintBitsToFloate5m2EXT(uint8_t(@))", "floate5m2BitsToUintEXT(@)"),
    (E8M0, "floatue8m0_t", "uintBitsToFloatue8m0EXT(uint8_t(@))", ""),
    (MXInt8, "floatmxint8_t", "uintBitsToFloatmxint8EXT(uint8_t(@))", ""),
    (E2M1, "floate2m1_t", "bitcastExtractfe2m1EXT(uint8_t(@), 0)", ""),
    (E2M3, "floate2m3_t", "bitcastExtractfe2m3EXT(uint8_t(@), 0)", ""),
    (E3M2, "floate3m2_t", "bitcastExtractfe3m2EXT(uint8_t(@), 0)", ""),
];

const EXTENSIONS: [&str; 9] = [
    "shader_explicit_arithmetic_types",
    "bfloat16",
    "float_e4m3",
    "float_e5m2",
    "float_ue8m0",
    "float_mxint8",
    "float_e2m1",
    "float_e2m3",
    "float_e3m2",
];

fn compile(source: &std::path::Path, flags: &[&str]) -> Vec<u8> {
    let scratch = Scratch::new();
    let native = scratch.path("native.spv");
    output_of(Command::new("glslang").args(["--target-env", "vulkan1.3", "-o"]).arg(&native).arg(source).args(flags));
    std::fs::read(native).unwrap()
}

#[test]
#[ignore = "needs glslang, spirv-val and spirv-dis"]
fn shaders_are_valid_for_vulkan() {
    for name in ["float8", "microscaling", "storage_only"] {
        for debug in [&[][..], &["-gVS"]] {
            let native = compile(&fixture(&format!("tests/shaders/{name}.comp")), debug);
            if debug.is_empty() {
                assert_plain(&translated(&native, "all"), "vulkan1.3");
            }
            for list in ["all", "float8", "float4", "float6,bfloat16", "e8m0,mxint8"] {
                run_on("spirv-val", &["--target-env", "vulkan1.3"], translated(&native, list));
            }
        }
    }
}

/// A shader that converts each word of its buffer in place.
fn converter(from: Format, to: Format, clamp: bool) -> String {
    let [(_, _, value, _), (_, ty, _, bits)] =
        [from, to].map(|format| *TYPES.iter().find(|row| row.0 == format).unwrap());
    let (value, bits) = (value.replace('@', "words[id]"), bits.replace('@', "result"));
    let conversion =
        if clamp { format!("saturatedConvertEXT(result, {value})") } else { format!("result = {ty}({value})") };
    let extensions = EXTENSIONS.map(|name| format!("#extension GL_EXT_{name} : require\n")).concat();
    format!(
        "#version 450\n{extensions}layout(local_size_x = {GROUP_SIZE}) in;
        layout(binding = 0) buffer Data {{ uint words[]; }};
        void main() {{
          uint id = gl_GlobalInvocationID.x;
          {ty} result;
          {conversion};
          words[id] = uint({bits});
        }}"
    )
}

#[test]
#[ignore = "needs glslang, lavapipe and the headers of Vulkan"]
fn every_bit_pattern_converts_rightly_on_lavapipe() {
    let scratch = Scratch::new();
    let host = scratch.path("host");
    output_of(Command::new("cc").arg(fixture("tests/shaders/host.c")).arg("-o").arg(&host).arg("-lvulkan"));
    let emulated = TYPES.iter().map(|row| row.0).filter(|format| ![Single, Half].contains(format));
    let pairs =
        emulated.flat_map(|narrow| [Single, Half, BFloat].map(|wide| [(wide, narrow), (narrow, wide)])).flatten();
    let is_result = |to| TYPES.iter().any(|row| row.0 == to && !row.3.is_empty());
    let plain = pairs.filter(|&(from, to)| from != to && is_result(to)).map(|(from, to)| (from, to, false));
    let clamped = [Single, Half].into_iter().flat_map(|from| [(from, E4M3, true), (from, E5M2, true)]);
    for (from, to, clamp) in plain.chain(clamped) {
        let native = compile(&scratch.write("shader.comp", converter(from, to, clamp)), &[]);
        let shader = scratch.write("shader.spv", translated(&native, "all"));
        let mut inputs: Vec<u32> = from.inputs().into_iter().map(|bits| bits as u32).collect();
        inputs.resize(inputs.len().next_multiple_of(GROUP_SIZE), 0);
        let results = words(&output_of(Command::new(&host).arg(shader).arg(scratch.write("input", bytes(&inputs)))));
        assert_eq!(results.len(), inputs.len());
        let reference = Reference::new(to);
        for (input, result) in inputs.into_iter().zip(results) {
            let expected = reference.round(from.value(input.into()), Round::NearestTiesToEven, clamp);
            assert!(
                reference.is_same(result.into(), expected),
                "{from:?} {input:#x} to {to:?}: {result:#x}, not {expected:#x}"
            );
        }
    }
}
