//! Emulated matrices, against products that are worked out here, in `f64`, from the words of the specifications.

mod blocks;
mod cooperative;
mod modules;
mod multiplies;
mod sycl;

use rustc_apfloat::Round;

use super::reference::{Format, Reference};
use super::{PRELUDE, assert_plain, translated};
use crate::opencl::{GROUP_SIZE, Launch, Runtime, Scratch};

/// What a kernel must write, as a test of its output.
type Judge = Box<dyn Fn(&[u8]) -> Result<(), String>>;

/// A kernel of a module, with its input.
struct Case {
    kernel: String,
    items: usize,
    input: Vec<u8>,
    output_bytes: usize,
    judge: Judge,
}

impl Case {
    /// A kernel whose whole output is known.
    fn exact(kernel: String, items: usize, input: Vec<u8>, expected: Vec<u8>) -> Self {
        let output_bytes = expected.len();
        let judge = move |output: &[u8]| match output.iter().zip(&expected).position(|(found, wanted)| found != wanted)
        {
            Some(at) => Err(format!("byte {at} is {:#x} in place of {:#x}", output[at], expected[at])),
            None => Ok(()),
        };
        Self { kernel, items, input, output_bytes, judge: Box::new(judge) }
    }
}

/// Runs the `cases` of `source` on both runtimes, emulated at once and in two steps.
fn run(source: &[u8], cases: &[Case]) {
    let at_once = translated(source, "all,matrix");
    let in_steps = translated(&translated(source, "all"), "matrix");
    let launches = cases.iter().map(|case| Launch {
        kernel: &case.kernel,
        items: case.items,
        input: &case.input,
        output_bytes: case.output_bytes,
    });
    let launches: Vec<_> = launches.collect();
    let scratch = Scratch::new();
    let mut faults = Vec::new();
    for (way, module) in [("at once", &at_once), ("in steps", &in_steps)] {
        assert!(!assert_plain(module, "spv1.4").contains("CooperativeMatrixKHR %"));
        if way == "in steps" && in_steps == at_once {
            continue;
        }
        for runtime in Runtime::ALL {
            for (case, output) in cases.iter().zip(runtime.run(&scratch.write(way, module), &launches)) {
                faults.extend(
                    (case.judge)(&output).err().map(|it| format!("{} {way} on {runtime:?}: {it}", case.kernel)),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Writes the element number `index` of an array of `format`, the first in the lowest bits.
fn put(memory: &mut [u8], format: Format, index: usize, bits: u64) {
    let width = format.bits() as usize;
    for (bit, at) in (index * width..(index + 1) * width).enumerate() {
        memory[at / 8] = memory[at / 8] & !(1 << (at % 8)) | ((bits >> bit & 1) as u8) << (at % 8);
    }
}

fn get(memory: &[u8], format: Format, index: usize) -> u64 {
    let width = format.bits() as usize;
    (index * width..(index + 1) * width).rev().fold(0, |bits, at| bits << 1 | u64::from(memory[at / 8] >> (at % 8) & 1))
}

#[derive(Clone, Copy, PartialEq)]
enum Values {
    /// Small numbers, whose sums are exact in `float` in any order.
    Exact,
    /// Any integer, any finite narrow float, and wider floats of a moderate size.
    Random,
}

impl Values {
    /// The first work-group of a launch gets exact values, and the second random ones.
    fn of_item(item: usize) -> Self {
        if item < GROUP_SIZE { Self::Exact } else { Self::Random }
    }

    /// The bits of a matrix, row by row.
    fn matrix(self, random: &mut fastrand::Rng, format: Format, rows: usize, columns: usize) -> Vec<Vec<u64>> {
        let reference = Reference::new(format);
        let mut element = || loop {
            let bits = match self {
                _ if format.is_integer() => random.u64(..) >> (64 - format.bits()),
                Self::Exact => reference.round(f64::from(random.i32(-8..=8)) / 2.0, Round::NearestTiesToEven, false),
                Self::Random if format.bits() <= 8 => random.u64(..1 << format.bits()),
                Self::Random => reference.round(random.f64() * 8.0 - 4.0, Round::NearestTiesToEven, false),
            };
            if format.value(bits).is_finite() {
                break bits;
            }
        };
        (0..rows).map(|_| (0..columns).map(|_| element()).collect()).collect()
    }
}

/// One element of a result: the products and C that it is the sum of.
struct Sum {
    terms: Vec<f64>,
    values: Values,
}

impl Sum {
    /// Integers wrap or saturate. Floats are rounded once from an exact sum, or else within the manual's bound.
    fn judge(&self, reference: &Reference, format: Format, saturates: bool, found: u64) -> Result<(), String> {
        let exact: f64 = self.terms.iter().sum();
        let rounded = |value| reference.round(value, Round::NearestTiesToEven, false);
        let is_right = if format.is_integer() && !saturates {
            found == exact as i64 as u64 & u64::MAX >> (64 - format.bits())
        } else if format.is_integer() || self.values == Values::Exact || exact.is_nan() {
            reference.is_same(found, rounded(exact)) || exact == 0.0 && format.value(found) == 0.0
        } else {
            let magnitude: f64 = self.terms.iter().map(|term| term.abs()).sum();
            let slack = (self.terms.len() + 1) as f64 * magnitude / f64::from(1 << 24);
            let [least, most] = [exact - slack, exact + slack].map(|value| format.value(rounded(value)));
            (least..=most).contains(&format.value(found))
        };
        if is_right { Ok(()) } else { Err(format!("{} in place of {exact}", format.value(found))) }
    }
}

/// The value that a multiply reads in a `float` that is marked as TF32.
fn as_tf32(bits: u64) -> f64 {
    f32::from_bits(bits as u32 >> 13 << 13).into()
}

/// Writes kernels in IR, and declares what they call.
#[derive(Default)]
struct Ir {
    declarations: std::collections::BTreeSet<String>,
    kernels: String,
    values: usize,
}

impl Ir {
    /// Starts a kernel, which has `%in`, `%out` and its number `%item`.
    fn kernel(&mut self, name: &str, size: Option<usize>) {
        let size = size.map_or(String::new(), |size| format!("!intel_reqd_sub_group_size !{{i32 {size}}}"));
        self.kernels +=
            &format!("define spir_kernel void @{name}(ptr addrspace(1) %in, ptr addrspace(1) %out) {size} {{\n");
        self.line("%item = call spir_func i64 @_Z13get_global_idj(i32 0)");
    }

    fn line(&mut self, line: &str) {
        self.kernels += line;
        self.kernels += "\n";
    }

    fn end(&mut self) {
        self.line("ret void\n}");
    }

    /// The result of an instruction, with its type `ty` before it.
    fn value(&mut self, ty: &str, instruction: &str) -> String {
        self.values += 1;
        self.line(&format!("%v{} = {instruction}", self.values));
        format!("{ty} %v{}", self.values)
    }

    /// The address `offset` bytes into a part of `buffer`. Each part has `step` bytes, and serves `sharers` work items.
    fn address(&mut self, buffer: &str, sharers: usize, step: usize, offset: usize) -> String {
        let part = self.value("i64", &format!("udiv i64 %item, {sharers}"));
        self.value(
            "ptr addrspace(1)",
            &format!("getelementptr [{step} x i8], ptr addrspace(1) {buffer}, {part}, i64 {offset}"),
        )
    }

    /// Calls a function. Its mangled name tells the overloads apart, and says nothing of what its pointers point to.
    fn call(&mut self, ty: &str, name: &str, arguments: &[&str]) -> String {
        let types: Vec<&str> = arguments.iter().map(|argument| argument.rsplit_once(' ').unwrap().0).collect();
        let callee = format!("spir_func {ty} @_Z{}{name}f{}", name.len(), self.declarations.len());
        self.declarations.insert(format!("declare {callee}({})\n", types.join(", ")));
        let call = format!("call {callee}({})", arguments.join(", "));
        if ty != "void" {
            return self.value(ty, &call);
        }
        self.line(&call);
        String::new()
    }

    fn text(&self) -> Vec<u8> {
        format!("{PRELUDE}{}{}", String::from_iter(self.declarations.iter().cloned()), self.kernels).into_bytes()
    }
}

fn matrix_type(component: &str, rows: usize, columns: usize, usage: usize) -> String {
    format!("target(\"spirv.CooperativeMatrixKHR\", {component}, 3, {rows}, {columns}, {usage})")
}
