//! Stochastic rounding is unbiased, repeatable and independent between lanes, for any way of choosing seeds.
//!
//! A count may lie five standard deviations from its mean, which a fair one exceeds once in 1.7 million.

use std::fmt::Write as _;

use super::reference::Format::{self, *};
use super::reference::Reference;
use super::{PRELUDE, emulated};
use crate::opencl::{Launch, Runtime, Scratch};
use rustc_apfloat::Round;

const ITEMS: usize = 1 << 16;
const LANES: usize = 4;
const DEVIATIONS: f64 = 5.0;

/// A builtin, its result, and the value that is rounded: normal, subnormal, far below the least subnormal, negative.
const CASES: [(&str, Format, f32); 9] = [
    ("StochasticRoundFP16ToE4M3INTEL", E4M3, 1.0625),
    ("StochasticRoundFP16ToE4M3INTEL", E4M3, -300.1),
    ("StochasticRoundFP16ToE4M3INTEL", E4M3, 0.0061),
    ("StochasticRoundFP16ToE4M3INTEL", E4M3, 3e-6),
    ("StochasticRoundFP16ToE4M3INTEL", E4M3, 1e-20),
    ("ClampStochasticRoundFP16ToE5M2INTEL", E5M2, 1.9999),
    ("StochasticRoundFP16ToE2M1INTEL", E2M1, 4.7),
    ("ClampStochasticRoundFP16ToInt4INTEL", Int(4), -2.3),
    ("ClampStochasticRoundFP16ToInt4INTEL", Int(4), 0.01),
];

/// For each case, a work item rounds four lanes with its seed, again with that seed, and then with the next seed.
fn ir(source: &str) -> String {
    let vector = format!("<{LANES} x {source}>");
    let mut ir = format!(
        "{PRELUDE}define spir_kernel void @round(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
           %next = alloca i32
           %generic = addrspacecast ptr %next to ptr addrspace(4)
           %id = call spir_func i64 @_Z13get_global_idj(i32 0)
           %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
           %seed = load i32, ptr addrspace(1) %from\n"
    );
    let mut declarations = String::new();
    for (case, (name, _, value)) in CASES.into_iter().enumerate() {
        let callee = format!("spir_func <{LANES} x i8> @_Z{}__builtin_spirv_{name}c{case}", name.len() + 16);
        writeln!(declarations, "declare {callee}({vector}, i32, ptr addrspace(4))").unwrap();
        let lanes = vec![format!("{source} {:#018x}", f64::from(value).to_bits()); LANES].join(", ");
        for round in 0..3 {
            let (name, seed) =
                (format!("{case}.{round}"), if round < 2 { "%seed".into() } else { format!("%seed{case}.1") });
            writeln!(
                ir,
                "%result{name} = call {callee}({vector} <{lanes}>, i32 {seed}, ptr addrspace(4) %generic)
                 %seed{name} = load i32, ptr %next
                 %to{name} = getelementptr [{ITEMS} x [3 x i32]], ptr addrspace(1) %out, i64 {case}, i64 %id, i64 {round}
                 store <{LANES} x i8> %result{name}, ptr addrspace(1) %to{name}"
            )
            .unwrap();
        }
    }
    ir + "ret void\n}\n" + &declarations
}

fn assert_fair(events: impl Iterator<Item = bool>, probability: f64, what: &str) {
    let (count, trials) =
        events.fold((0.0, 0.0), |(count, trials), event| (count + f64::from(u8::from(event)), trials + 1.0));
    let (mean, deviation): (f64, f64) = (trials * probability, (trials * probability * (1.0 - probability)).sqrt());
    assert!((count - mean).abs() <= DEVIATIONS * deviation + 0.5, "{what}: {count} times, where {mean} are expected");
}

fn check(output: &[u8], format: Format, value: f64, what: &str) {
    let reference = Reference::new(format);
    let [low, high] = [Round::TowardNegative, Round::TowardPositive].map(|mode| reference.round(value, mode, true));
    let probability = (value - format.value(low)) / (format.value(high) - format.value(low));
    assert!(output.iter().all(|&bits| [low, high].contains(&bits.into())), "{what}: not a neighbour");
    let is_up = |item: usize, round: usize, lane: usize| u64::from(output[(item * 3 + round) * LANES + lane]) == high;
    for lane in 0..LANES {
        assert!((0..ITEMS).all(|item| is_up(item, 0, lane) == is_up(item, 1, lane)), "{what}: not repeatable");
        for round in [0, 2] {
            assert_fair((0..ITEMS).map(|item| is_up(item, round, lane)), probability, &format!("{what}, lane {lane}"));
        }
        // Two independent roundings both go up with the square of the probability.
        let pair = |other: &dyn Fn(usize) -> bool, with: &str| {
            let both = (0..ITEMS).step_by(2).map(|item| is_up(item, 0, lane) && other(item));
            assert_fair(both, probability * probability, &format!("{what}, lane {lane} with {with}"));
        };
        (0..lane).for_each(|other| pair(&|item| is_up(item, 0, other), "another lane"));
        for other in 0..LANES {
            pair(&|item| is_up(item + 1, 0, other), "the next work item");
            pair(&|item| is_up(item, 2, other), "the next seed");
        }
    }
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn stochastic_rounding_is_unbiased() {
    let mut rng = fastrand::Rng::with_seed(0);
    let seeds = |seed: &mut dyn FnMut(u32) -> u32| {
        (0..ITEMS as u32).flat_map(|item| seed(item).to_ne_bytes()).collect::<Vec<u8>>()
    };
    let inputs = [
        ("consecutive", seeds(&mut |item| item)),
        ("strided", seeds(&mut |item| item << 16)),
        ("random", seeds(&mut |_| rng.u32(..))),
    ];
    let output_bytes = CASES.len() * ITEMS * 3 * LANES;
    let launches = inputs.each_ref().map(|(_, input)| Launch { kernel: "round", items: ITEMS, input, output_bytes });
    for source in ["float", "double"] {
        let scratch = Scratch::new();
        let module = scratch.write("module.spv", emulated(ir(source).as_bytes()));
        let [outputs, on_intel] = Runtime::ALL.map(|runtime| runtime.run(&module, &launches));
        assert!(outputs == on_intel, "the runtimes differ");
        for ((seeds, _), output) in inputs.iter().zip(outputs) {
            for ((name, format, value), output) in CASES.into_iter().zip(output.chunks(ITEMS * 3 * LANES)) {
                check(output, format, value.into(), &format!("{name} of {source} {value} with {seeds} seeds"));
            }
        }
    }
}
