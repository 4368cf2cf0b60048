//! Times emulated FP16 to E4M3 and back on the CPU runtimes, beside two versions written by hand.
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

const VALUES: usize = 1 << 20;
const REPEATS: u32 = 200;
/// The versions take turns, so that other work on the machine disturbs them alike.
const ROUNDS: usize = 3;

/// The end of each kernel's name, and the bytes that it writes for a value.
const KERNELS: [(&str, usize); 3] = [("to_e4m3", 1), ("to_fp16", 2), ("and_back", 2)];

const COUNTED: [&str; 10] = [
    "i8 ConvertFP16ToE4M3EXT(half %a)",
    "half ConvertE4M3ToFP16EXT(i8 %a)",
    "i8 ConvertFP16ToE4M3EXT(float %a)",
    "i8 ConvertFP16ToE5M2EXT(half %a)",
    "half ConvertE5M2ToFP16EXT(i8 %a)",
    "i8 ConvertFP16ToE2M1EXT(half %a)",
    "half ConvertE2M1ToFP16EXT(i8 %a)",
    "i8 ClampConvertFP16ToInt4INTEL(half %a)",
    "half ConvertInt4ToFP16INTEL(i8 %a)",
    "i8 StochasticRoundFP16ToE4M3INTEL(half %a, i32 %seed)",
];

fn main() -> Result<(), spirv_translate::Error> {
    let mut input = vec![0; 2 * VALUES];
    fastrand::Rng::with_seed(0).fill(&mut input);
    let mut options = Options::default();
    options.emulate = Emulation::ALL;
    println!("instructions for each lane:");
    for signature in COUNTED {
        println!("{:4}  {signature}", instructions(signature, &options)?);
    }
    println!("\npicoseconds for each value, and how many times as fast that is as each version by hand:");
    println!("runtime  lanes  kernel    picoseconds  integer  float");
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
    for ((kernel, _), times) in KERNELS.into_iter().zip(best) {
        let [emulated, integer, float] = times.map(|time| time.as_secs_f64() * 1e12 / VALUES as f64);
        let ratios = [integer, float].map(|by_hand| by_hand / emulated);
        println!(
            "{:8} {lanes:5}  {kernel:9} {emulated:11.0} {:8.2} {:6.2}",
            format!("{runtime:?}"),
            ratios[0],
            ratios[1]
        );
    }
}

/// The number of instructions in the function that emulates a builtin on scalars.
fn instructions(signature: &str, options: &Options) -> Result<usize, spirv_translate::Error> {
    const OP_LABEL: u32 = 248;
    const AFTER_THE_BODY: usize = 2;
    let callee = signature.replacen(' ', " @__builtin_spirv_", 1);
    let (result, parameters) = (&signature[..signature.find(' ').unwrap()], &signature[signature.find('(').unwrap()..]);
    let ir = format!("declare {callee}\ndefine {result} @f{parameters} {{\n%r = call {callee}\nret {result} %r\n}}");
    let module = spirv_translate::to_spirv(format!("target triple = \"spir64\"\n{ir}").as_bytes(), options)?;
    let rests = std::iter::successors(Some(&module.words()[5..]), |rest| rest.get(*rest.first()? as usize >> 16..));
    let opcodes = rests.filter_map(|rest| Some(rest.first()? & 0xffff));
    Ok(opcodes.fold(0, |count, opcode| if opcode == OP_LABEL { 0 } else { count + 1 }) - AFTER_THE_BODY)
}
