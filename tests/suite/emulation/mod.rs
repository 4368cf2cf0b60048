//! `--emulate`: what is left in the module, and what it computes.

mod bfloat;
mod blocks;
mod evaluator;
mod exhaustive;
mod matrices;
mod modes;
mod reference;
mod shaders;
mod stochastic;

use rustc_apfloat::{Float, ieee::BFloat};
use spirv_translate::rspirv::spirv::{Decoration, FPRoundingMode};
use spirv_translate::{Error, Options, Version};

use crate::opencl::{Launch, Runtime, Scratch};
use crate::tools::{bytes, instructions, op, run_on};

const PRELUDE: &str = "target triple = \"spir64-unknown-unknown\"\ndeclare spir_func i64 @_Z13get_global_idj(i32)\n";

/// Translates with `--emulate=list`, or with no emulation if the list is empty.
fn translate(input: &[u8], list: &str) -> Result<Vec<u8>, Error> {
    let mut options = Options::default();
    if !list.is_empty() {
        options.emulate = list.parse()?;
    }
    Ok(spirv_translate::to_spirv(input, &options)?.bytes().to_vec())
}

fn translated(input: &[u8], list: &str) -> Vec<u8> {
    translate(input, list).unwrap_or_else(|error| panic!("{error}"))
}

/// The names of the extensions in a module, sorted and without `SPV_`.
fn extensions(module: &[u8]) -> Vec<String> {
    let declared = spirv_translate::inspect(module).unwrap().extensions;
    let mut names: Vec<_> = declared.iter().map(|found| found.name.replacen("SPV_", "", 1)).collect();
    names.sort();
    names
}

/// Asserts that a module is valid for `environment`, and has no trace of a narrow type or a builtin.
fn assert_plain(module: &[u8], environment: &str) -> String {
    run_on("spirv-val", &["--target-env", environment], module);
    let text = String::from_utf8(run_on("spirv-dis", &["--raw-id"], module)).unwrap();
    for line in text.lines().filter(|line| !line.contains("OpSourceExtension")) {
        let traces = ["OpExtension", "EXT", "INTEL", "BFloat16", "OpTypeInt 4", "__builtin_spirv"];
        assert!(!traces.iter().any(|trace| line.contains(trace)), "{line}");
    }
    text
}

/// Emulates everything in a kernel without branches, which then has none still, and no table.
fn emulated(input: &[u8]) -> Vec<u8> {
    let mut options = Options::default();
    (options.emulate, options.max_version) = (spirv_translate::Emulation::ALL, Some(Version::V1_4));
    let module = spirv_translate::to_spirv(input, &options).unwrap_or_else(|error| panic!("{error}")).bytes().to_vec();
    let text = assert_plain(&module, "spv1.4");
    assert!(!["OpBranch", "OpSwitch", "UniformConstant"].iter().any(|word| text.contains(word)));
    module
}

/// A function that calls each builtin, given as its result type, name and parameter types.
fn caller(calls: &[(&str, &str, &[&str])]) -> String {
    let functions = calls.iter().enumerate().map(|(index, (result, name, parameters))| {
        let named: Vec<_> = parameters.iter().enumerate().map(|(index, ty)| format!("{ty} %p{index}")).collect();
        let callee =
            format!("spir_func {result} @_Z{}__builtin_spirv_{name}f{index}({})", name.len() + 16, named.join(", "));
        format!(
            "declare {callee}\ndefine {result} @f{index}({}) {{\n%r = call {callee}\nret {result} %r\n}}\n",
            named.join(", ")
        )
    });
    functions.fold(PRELUDE.into(), |ir, function| ir + &function)
}

#[test]
fn a_list_leaves_the_rest_native() {
    type Call<'a> = (&'a str, &'a str, &'a [&'a str]);
    let to_float8: Call = ("i8", "ConvertFP16ToE4M3EXT", &["half"]);
    let stochastic: Call = ("i8", "StochasticRoundFP16ToE5M2INTEL", &["half", "i32"]);
    let int4: Call = ("<2 x half>", "ConvertInt4ToFP16INTEL", &["i8"]);
    let float4_to_float8: Call = ("<2 x i8>", "ConvertE2M1ToE4M3EXT", &["i8"]);
    let cases: [(&[Call], &str, &[&str]); 11] = [
        (&[to_float8, stochastic], "fp-conversions", &["EXT_float8"]),
        (&[to_float8, stochastic], "float8", &[]),
        (&[to_float8, int4], "float8", &["INTEL_int4"]),
        (&[to_float8, int4], "int4", &["EXT_float8"]),
        (&[to_float8, int4], "int4,float8", &[]),
        (&[to_float8, float4_to_float8], "float4", &["EXT_float8"]),
        (&[float4_to_float8, ("half", "ConvertE2M1ToFP16INTEL", &["i8"])], "float8", &["INTEL_float4"]),
        (&[("i8", "ConvertBF16ToE4M3EXT", &["bfloat"])], "bfloat16", &["EXT_float8"]),
        (&[("i8", "ConvertBF16ToE4M3EXT", &["bfloat"])], "float8", &["KHR_bfloat16"]),
        (
            &[("float", "ConvertE8M0ToFP16EXT", &["i8"]), ("float", "ConvertMXInt8ToFP16EXT", &["i8"])],
            "e8m0,mxint8",
            &[],
        ),
        (&[("half", "ConvertE2M3ToFP16EXT", &["i8"])], "e8m0", &["EXT_ocp_microscaling_types"]),
    ];
    for (calls, list, expected) in cases {
        let ir = caller(calls);
        for input in [ir.as_bytes(), &translated(ir.as_bytes(), "")] {
            assert_eq!(extensions(&translated(input, list)), expected, "--emulate={list} of {calls:?}");
        }
    }
}

#[test]
fn the_bits_of_float6_are_computed_without_the_option() {
    let module = translated(caller(&[("<4 x i8>", "ConvertFP16ToE3M2EXT", &["<4 x half>"])]).as_bytes(), "");
    assert_eq!(extensions(&module), [""; 0]);
}

#[test]
fn one_function_serves_every_use_of_a_conversion_and_shape() {
    let size = |count: usize| {
        translated(caller(&vec![("i8", "ConvertFP16ToE4M3EXT", &["half"][..]); count]).as_bytes(), "all").len()
    };
    assert!(size(2) - size(1) < size(1) / 5);
}

#[test]
fn a_module_with_nothing_to_emulate_is_unchanged() {
    let module = translated(caller(&[("i8", "ConvertFP16ToE4M3EXT", &["half"])]).as_bytes(), "all");
    assert_eq!(translated(&module, "all"), module);
}

/// Only these two passes look into odd and narrow types, so they get damaged modules of their own.
#[test]
fn damaged_modules_are_translated_or_refused() {
    let builtins = caller(&[
        ("i32", "ConvertBF16ToE2M1EXT", &["<8 x bfloat>"]),
        ("<2 x i4>", "ClampStochasticRoundFP16ToInt4INTEL", &["<2 x half>", "i32", "ptr"]),
        ("i64", "ConvertE4M3ToIntEXT_rtp", &["i8"]),
    ]);
    let arithmetic = "define double @g(bfloat %a, i16 %b) {
        %c = sitofp i16 %b to bfloat\n %d = fmul bfloat %a, %c\n %e = fpext bfloat %d to double\n ret double %e\n}";
    let widths = format!("{PRELUDE}{}", include_str!("../../kernels/widths.ll"));
    let (mut keep, mut remove) = (Options::default(), Options::default());
    keep.extensions = "+SPV_INTEL_arbitrary_precision_integers".parse().unwrap();
    (remove.extensions, remove.emulate) = ("-all".parse().unwrap(), spirv_translate::Emulation::ALL);
    let mut rng = fastrand::Rng::with_seed(0);
    for ir in [builtins + arithmetic, widths] {
        let module = spirv_translate::to_spirv(ir.as_bytes(), &keep).unwrap();
        let translate = |words: &[u32]| spirv_translate::to_spirv(&bytes(words), &remove);
        translate(module.words()).unwrap();
        let mut refused = 0;
        for _ in 0..300 {
            let mut words = module.words().to_vec();
            for _ in 0..rng.u8(1..3) {
                // Most small words are ids and widths. Another such word keeps the module readable.
                let index = std::iter::repeat_with(|| rng.usize(5..words.len())).find(|&index| words[index] >> 16 == 0);
                let bound = if rng.bool() { words[3] } else { 40 };
                words[index.unwrap()] = rng.u32(..bound);
            }
            refused += usize::from(translate(&words).is_err());
        }
        assert!(refused > 0);
    }
}

#[test]
fn refusals_name_the_cause() {
    let error = translate(b"", "float8,fp4").unwrap_err();
    assert!(error.message().contains("`fp4`") && error.help().contains("float4"), "{error}");

    let mut options = Options::default();
    options.extensions = "-all".parse().unwrap();
    let error = spirv_translate::to_spirv(caller(&[("i8", "ConvertFP16ToE4M3EXT", &["half"])]).as_bytes(), &options)
        .unwrap_err();
    assert!(error.help().contains("`emulate=float8`"), "{error}");
}

/// To the nearest, `float` is narrowed by adding just under half of a place. Toward zero it is only cut.
#[test]
fn bfloat_arithmetic_keeps_its_rounding_mode() {
    let adds_a_half = |mode: FPRoundingMode| {
        let ir = format!(
            "{PRELUDE}define bfloat @f(bfloat %a) {{\n%b = fmul bfloat %a, %a, !spirv.Decorations !0\nret bfloat %b\n}}
             !0 = !{{!1}}\n!1 = !{{i32 {}, i32 {}}}",
            Decoration::FPRoundingMode as u32,
            mode as u32
        );
        let all = instructions(&translated(ir.as_bytes(), "bfloat16"));
        all.iter().any(|(opcode, _)| *opcode == op::I_ADD)
    };
    assert_eq!([FPRoundingMode::RTE, FPRoundingMode::RTZ].map(adds_a_half), [true, false]);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn bfloat_arithmetic_rounds_each_result() {
    let ir = format!(
        "{PRELUDE}define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
           %id = call spir_func i64 @_Z13get_global_idj(i32 0)
           %from = getelementptr <2 x bfloat>, ptr addrspace(1) %in, i64 %id
           %pair = load <2 x bfloat>, ptr addrspace(1) %from
           %a = extractelement <2 x bfloat> %pair, i32 0
           %b = extractelement <2 x bfloat> %pair, i32 1
           %sum = fadd bfloat %a, %b
           %product = fmul bfloat %sum, 0xR3FC1
           %less = fcmp olt bfloat %a, %b
           %negated = fneg bfloat %b
           %chosen = select i1 %less, bfloat %product, bfloat %negated
           %mixed = insertelement <2 x bfloat> %pair, bfloat %chosen, i32 0
           %result = fsub <2 x bfloat> %mixed, <bfloat 0xR0000, bfloat 0xR4049>
           %to = getelementptr <2 x bfloat>, ptr addrspace(1) %out, i64 %id
           store <2 x bfloat> %result, ptr addrspace(1) %to
           ret void
         }}"
    );
    // The exponents are near enough for sums to round, and far from those that a device may flush.
    let mut rng = fastrand::Rng::with_seed(0);
    let values: Vec<u16> = (0..1 << 14).map(|_| rng.u16(0x3c00..0x4300) | rng.u16(..) & 0x8000).collect();
    let input: Vec<u8> = values.iter().flat_map(|bits| bits.to_ne_bytes()).collect();
    let expected = values.as_chunks().0.iter().flat_map(|&[a, b]| {
        let [a, b, factor, pi] = [a, b, 0x3fc1, 0x4049].map(|bits| BFloat::from_bits(bits.into()));
        [if a < b { ((a + b).value * factor).value } else { -b }, (b - pi).value].map(|value| value.to_bits() as u16)
    });
    let (scratch, expected) = (Scratch::new(), expected.flat_map(u16::to_ne_bytes).collect::<Vec<u8>>());
    let module = scratch.write("module.spv", emulated(ir.as_bytes()));
    for runtime in Runtime::ALL {
        let launch = Launch { kernel: "k", items: values.len() / 2, input: &input, output_bytes: input.len() };
        assert!(runtime.run(&module, &[launch])[0] == expected, "{runtime:?}");
    }
}
