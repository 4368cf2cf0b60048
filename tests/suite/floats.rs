//! The capabilities of operations on 16-bit numbers, which spirv-val does not know, and signed zeros and NaNs on the
//! runtimes.

use half::{bf16, f16};
use spirv_translate::{Emulation, Options, inspect, to_spirv};

use crate::opencl::{Launch, Runtime, Scratch};

/// The capabilities for atomics and arithmetic that `instruction` needs.
fn capabilities(instruction: &str, extensions: &str) -> Vec<String> {
    let declaration = instruction.strip_prefix("call ").map_or(String::new(), |callee| format!("declare {callee}"));
    let ir = format!(
        "{declaration}\ndefine void @f(ptr addrspace(1) %p, i32 %s, i32 %m, bfloat %b, <2 x half> %v) {{
         {instruction}\nret void\n}}"
    );
    let mut options = Options::default();
    options.extensions = extensions.parse().unwrap();
    let report = inspect(&to_spirv(ir.as_bytes(), &options).unwrap().bytes()).unwrap();
    let names = report.capabilities.into_iter().map(|found| found.name);
    names.filter(|name| name.contains("Atomic") || name.contains("Arithmetic")).collect()
}

#[test]
fn an_operation_has_the_capability_of_its_type() {
    const NAMED: &str = "+SPV_INTEL_16bit_atomics";
    let call = |result: &str, name: &str, value: &str| {
        format!("call {result} @__spirv_Atomic{name}(ptr addrspace(1) %p, i32 %s, i32 %m{value})")
    };
    let update = |operation: &str, value: &str| format!("atomicrmw {operation} ptr addrspace(1) %p, {value} monotonic");
    for (instruction, extensions, expected) in [
        (call("bfloat", "FAddEXT", ", bfloat %b"), "", &["AtomicBFloat16AddINTEL"][..]),
        (call("bfloat", "FMinEXT", ", bfloat %b"), "", &["AtomicBFloat16MinMaxINTEL"]),
        (call("bfloat", "Load", ""), "", &["AtomicBFloat16LoadStoreINTEL"]),
        (call("void", "Store", ", bfloat %b"), "", &["AtomicBFloat16LoadStoreINTEL"]),
        (call("<2 x half>", "FAddEXT", ", <2 x half> %v"), "", &["AtomicFloat16VectorNV"]),
        (update("fsub", "bfloat %b"), NAMED, &["AtomicBFloat16AddINTEL"]),
        (update("fmax", "bfloat %b"), NAMED, &["AtomicBFloat16MinMaxINTEL"]),
        (update("fmaximum", "bfloat %b"), NAMED, &["AtomicInt16CompareExchangeINTEL"]),
        (update("xchg", "bfloat %b"), NAMED, &["AtomicBFloat16LoadStoreINTEL"]),
        (update("or", "i16 1"), NAMED, &["Int16AtomicsINTEL"]),
        (update("fadd", "bfloat %b"), "", &[]),
        (update("or", "i16 1"), "", &[]),
        ("call bfloat @__spirv_FNegate(bfloat %b)".into(), "", &["BFloat16ArithmeticINTEL"]),
        ("fadd bfloat %b, %b".into(), "", &[]),
    ] {
        assert_eq!(capabilities(&instruction, extensions), expected, "{instruction} with `{extensions}`");
    }
}

struct Format {
    ty: &'static str,
    suffix: &'static str,
    bits: u32,
    infinity: u64,
    value: fn(u64) -> f64,
}

const FORMATS: [Format; 4] = [
    Format { ty: "half", suffix: "f16", bits: 16, infinity: 0x7c00, value: |bits| f16::from_bits(bits as u16).into() },
    Format {
        ty: "bfloat",
        suffix: "bf16",
        bits: 16,
        infinity: 0x7f80,
        value: |bits| bf16::from_bits(bits as u16).into(),
    },
    Format {
        ty: "float",
        suffix: "f32",
        bits: 32,
        infinity: 0xff << 23,
        value: |bits| f32::from_bits(bits as u32).into(),
    },
    Format { ty: "double", suffix: "f64", bits: 64, infinity: 0x7ff << 52, value: f64::from_bits },
];

/// The calls to try, where `T` is the type and `S` its suffix.
const EXTREMA: [&str; 9] = [
    "call T @llvm.minimum.S(T %a, T %b)",
    "call T @llvm.maximum.S(T %a, T %b)",
    "call T @llvm.minimumnum.S(T %a, T %b)",
    "call T @llvm.maximumnum.S(T %a, T %b)",
    "call T @llvm.minnum.S(T %a, T %b)",
    "call T @llvm.maxnum.S(T %a, T %b)",
    "call T @llvm.vector.reduce.fmin.v2S(<2 x T> %both)",
    "call T @llvm.vector.reduce.fmaximum.v2S(<2 x T> %both)",
    "call T @llvm.canonicalize.S(T %a)",
];

/// Whether LangRef lets `call` give `result`.
fn is_allowed(format: &Format, call: &str, operands: [u64; 2], result: u64) -> bool {
    let quiet_bit = 1 << (format.infinity.trailing_zeros() - 1);
    let [a, b] = operands.map(format.value);
    let got = (format.value)(result);
    if call.contains("canonicalize") {
        return if a.is_nan() { got.is_nan() && result & quiet_bit != 0 } else { result == operands[0] };
    }
    let nan_wins = call.contains("imum.");
    let is_signalling = |&bits: &u64| (format.value)(bits).is_nan() && bits & quiet_bit == 0;
    let may_be_nan = !call.contains("imumnum") && operands.iter().any(is_signalling);
    let is_first = match (a.is_nan(), b.is_nan()) {
        (true, true) => return got.is_nan(),
        (false, false) => a.total_cmp(&b).is_lt() == call.contains("min"),
        _ if nan_wins || may_be_nan && got.is_nan() => return got.is_nan(),
        (_, is_second_nan) => is_second_nan,
    };
    result == operands[usize::from(!is_first)]
}

#[test]
#[ignore = "needs the OpenCL runtimes"]
fn extrema_order_zeros_and_treat_nans_as_langref_says() {
    for format in &FORMATS {
        let Format { ty, suffix, bits, infinity, .. } = *format;
        let mut ir = String::from("declare i64 @_Z13get_global_idj(i32)\n");
        let mut body = String::new();
        for (index, call) in EXTREMA.iter().enumerate() {
            ir += &format!("declare {}\n", &call["call ".len()..]);
            body += &format!(
                "%r{index} = {call}\n%to{index} = getelementptr [{} x i64], ptr addrspace(1) %out, i64 %id, i64 {index}
                 store i64 0, ptr addrspace(1) %to{index}\nstore T %r{index}, ptr addrspace(1) %to{index}\n",
                EXTREMA.len()
            );
        }
        ir += &format!(
            "define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
               %id = call i64 @_Z13get_global_idj(i32 0)
               %first = getelementptr [2 x i64], ptr addrspace(1) %in, i64 %id, i64 0
               %second = getelementptr [2 x i64], ptr addrspace(1) %in, i64 %id, i64 1
               %a = load T, ptr addrspace(1) %first
               %b = load T, ptr addrspace(1) %second
               %one = insertelement <2 x T> poison, T %a, i32 0
               %both = insertelement <2 x T> %one, T %b, i32 1
               {body}ret void
             }}"
        );
        let mut options = Options::default();
        options.emulate = Emulation::ALL;
        let module = to_spirv(ir.replace('T', ty).replace('S', suffix).as_bytes(), &options).unwrap();
        let numbers = [0, infinity >> 2, infinity >> 1, infinity - 1, infinity];
        let nans = [infinity + 1, infinity | infinity >> 1, infinity | (infinity - 1)];
        let values: Vec<u64> =
            numbers.into_iter().chain(nans).flat_map(|value| [value, value | 1 << (bits - 1)]).collect();
        let pairs: Vec<[u64; 2]> = values.iter().flat_map(|&a| values.iter().map(move |&b| [a, b])).collect();
        let input: Vec<u8> = pairs.iter().flatten().flat_map(|bits| bits.to_ne_bytes()).collect();
        let scratch = Scratch::new();
        let module = scratch.write("module.spv", module.bytes());
        for runtime in Runtime::ALL {
            let output_bytes = 8 * EXTREMA.len() * pairs.len();
            let launch = Launch { kernel: "k", items: pairs.len(), input: &input, output_bytes };
            let output = runtime.run(&module, &[launch]).remove(0);
            let cases = pairs.iter().flat_map(|&pair| EXTREMA.map(|call| (call, pair)));
            for ((call, pair), &bytes) in cases.zip(output.as_chunks().0) {
                let result = u64::from_ne_bytes(bytes);
                assert!(is_allowed(format, call, pair, result), "{runtime:?}, {ty}: {call} of {pair:x?} is {result:x}");
            }
        }
    }
}
