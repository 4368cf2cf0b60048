//! What `bfloat` computes on the runtimes, which lack the type, against `rustc_apfloat` and `half`.
//!
//! Each kernel runs twice: emulated from the IR, and translated for a device with the type and emulated afterwards.

use half::bf16;
use rustc_apfloat::ieee::{BFloat, Double};
use rustc_apfloat::{Float, FloatConvert};

use super::{PRELUDE, emulated, translated};
use crate::opencl::{Launch, Runtime, Scratch};

/// Runs `body`, which makes the `bfloat` `%r` of the `i64` `%x`, whose low parts are the `bfloat` `%a`, `%b` and `%c`.
fn results(declarations: &str, body: &str, inputs: &[u64]) -> Vec<Vec<u16>> {
    let ir = format!(
        "{PRELUDE}{declarations}\ndefine spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
           %id = call spir_func i64 @_Z13get_global_idj(i32 0)
           %from = getelementptr i64, ptr addrspace(1) %in, i64 %id
           %x = load i64, ptr addrspace(1) %from
           %parts = bitcast i64 %x to <4 x bfloat>
           %a = extractelement <4 x bfloat> %parts, i32 0
           %b = extractelement <4 x bfloat> %parts, i32 1
           %c = extractelement <4 x bfloat> %parts, i32 2
           {body}
           %to = getelementptr bfloat, ptr addrspace(1) %out, i64 %id
           store bfloat %r, ptr addrspace(1) %to
           ret void
         }}"
    );
    let input: Vec<u8> = inputs.iter().flat_map(|bits| bits.to_ne_bytes()).collect();
    let scratch = Scratch::new();
    let mut all = Vec::new();
    for source in [ir.as_bytes(), &translated(ir.as_bytes(), "")] {
        let module = scratch.write("module.spv", emulated(source));
        for runtime in Runtime::ALL {
            let launch = Launch { kernel: "k", items: inputs.len(), input: &input, output_bytes: 2 * inputs.len() };
            let output = runtime.run(&module, &[launch]).remove(0);
            all.push(output.as_chunks().0.iter().map(|&bytes| u16::from_ne_bytes(bytes)).collect());
        }
    }
    all
}

/// Asserts that each result is as `expected`. Any NaN will do for a NaN.
fn assert_rounds(declarations: &str, body: &str, inputs: &[u64], expected: impl Fn(u64) -> BFloat) {
    for results in results(declarations, body, inputs) {
        for (&input, result) in inputs.iter().zip(results) {
            let expected = expected(input);
            let is_same = u128::from(result) == expected.to_bits();
            assert!(
                is_same || expected.is_nan() && bf16::from_bits(result).is_nan(),
                "{body} of {input:#x}: {result:#x}"
            );
        }
    }
}

fn parts(input: u64) -> [BFloat; 3] {
    [0, 16, 32].map(|shift| BFloat::from_bits((input >> shift & 0xffff).into()))
}

/// Every pair of significands, whose products include all ties, with addends of any size, and then any bits.
fn triples() -> Vec<u64> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut all = Vec::new();
    for index in 0..1u64 << 17 {
        let left = 0x3f80 | index & 0x7f | rng.u64(..) & 0x8000;
        let right = rng.u64(1..255) << 7 | index >> 7 & 0x7f;
        all.push(left | right << 16 | rng.u64(..0x10000) << 32);
    }
    all.extend(std::iter::repeat_with(|| rng.u64(..1 << 48)).take(1 << 17));
    all
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn a_fused_product_and_sum_rounds_once() {
    let fused = |input| {
        let [a, b, c] = parts(input);
        a.mul_add(b, c).value
    };
    for lanes in [1, 4, 5] {
        let ty = format!("<{lanes} x bfloat>");
        let name = format!("{ty} @llvm.fma.v{lanes}bf16");
        let operands =
            ["a", "b", "c"].map(|x| format!("%v{x} = insertelement {ty} zeroinitializer, bfloat %{x}, i32 0\n"));
        let call = format!("%v = call {name}({ty} %va, {ty} %vb, {ty} %vc)\n%r = extractelement {ty} %v, i32 0");
        assert_rounds(&format!("declare {name}({ty}, {ty}, {ty})"), &(operands.concat() + &call), &triples(), fused);
    }
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn a_product_and_sum_that_may_be_fused_rounds_each_step() {
    let name = "bfloat @llvm.fmuladd.bf16(bfloat %a, bfloat %b, bfloat %c)";
    assert_rounds(&format!("declare {name}"), &format!("%r = call {name}"), &triples(), |input| {
        let [a, b, c] = parts(input);
        ((a * b).value + c).value
    });
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn wide_numbers_round_once() {
    // Each tie of nine digits at each place, with its neighbours.
    let near = |tie: u64| [tie.wrapping_sub(1), tie, tie + 1].into_iter().flat_map(|bits| [bits, bits.wrapping_neg()]);
    let integers: Vec<u64> =
        (0..56).flat_map(|place| (256..512).flat_map(move |digits| near(digits << place))).collect();
    for width in [32, 40, 64] {
        let cut = |input: u64| input << (64 - width);
        let operand = if width == 64 { "%n = add i64 %x, 0".into() } else { format!("%n = trunc i64 %x to i{width}") };
        let signed = |input| BFloat::from_i128((cut(input) as i64 >> (64 - width)).into()).value;
        assert_rounds("", &format!("{operand}\n%r = sitofp i{width} %n to bfloat"), &integers, signed);
        let unsigned = |input| BFloat::from_u128((cut(input) >> (64 - width)).into()).value;
        assert_rounds("", &format!("{operand}\n%r = uitofp i{width} %n to bfloat"), &integers, unsigned);
    }
    let exponents = (880..905).chain([0, 1023, 1150, 1151, 2047]);
    let doubles: Vec<u64> =
        exponents.flat_map(|exponent| (0..256).flat_map(move |digits| near(exponent << 52 | digits << 44))).collect();
    let narrowed = |input: u64| Double::from_bits(input.into()).convert(&mut false).value;
    assert_rounds("", "%d = bitcast i64 %x to double\n%r = fptrunc double %d to bfloat", &doubles, narrowed);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn a_change_of_sign_keeps_every_other_bit() {
    let inputs: Vec<u64> = (0..1 << 17).map(|index| index & 0xffff | index >> 16 << 31).collect();
    type Operation = fn(bf16, bf16) -> bf16;
    let cases: [(&str, Operation); 3] = [
        ("bfloat @llvm.fabs.bf16(bfloat %a)", |a, _| a.copysign(bf16::ONE)),
        ("bfloat @llvm.copysign.bf16(bfloat %a, bfloat %b)", bf16::copysign),
        ("bfloat @_Z15__spirv_FNegateDF16b(bfloat %a)", |a, _| -a),
    ];
    for (name, operation) in cases {
        let apply = |&input: &u64| operation(bf16::from_bits(input as u16), bf16::from_bits((input >> 16) as u16));
        let expected: Vec<u16> = inputs.iter().map(apply).map(bf16::to_bits).collect();
        for results in results(&format!("declare {name}"), &format!("%r = call {name}"), &inputs) {
            assert!(results == expected, "{name}");
        }
    }
}
