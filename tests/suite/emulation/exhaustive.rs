//! Runs every builtin of the table, emulated, on every input of [`Format::inputs`]: on real devices, and for scalars
//! also in the [`Evaluator`], which needs no outside tool.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;

use rustc_apfloat::Round;
use spirv_translate::{Builtin, Emulation, Options, to_spirv};

use super::evaluator::{Column, Evaluator};
use super::reference::Format::{self, *};
use super::reference::{MODES, Reference};
use super::{PRELUDE, emulated, translated};
use crate::opencl::{GROUP_SIZE, Launch, Runtime, Scratch};

/// How a signature holds the values of a narrow format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shape {
    Lanes(u32),
    Bytes(u32),
    /// So many values, packed in integers of at most this width.
    Packed(u32, u32),
}

/// One side of a signature.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    format: Format,
    ty: String,
    lanes: usize,
    /// The distance in bits from a lane to the next.
    pitch: usize,
}

impl Side {
    fn new(format: Format, is_narrow: bool, shape: Shape) -> Side {
        let (Shape::Lanes(lanes) | Shape::Bytes(lanes) | Shape::Packed(lanes, _)) = shape;
        let in_bytes = is_narrow && (format.bits() == 6 || matches!(shape, Shape::Bytes(_)));
        let pitch = if in_bytes { 8 } else { format.bits() };
        let width = match shape {
            Shape::Packed(_, width) if is_narrow && !in_bytes => width.min(lanes * pitch),
            _ => pitch,
        };
        let names = [(Half, "half"), (BFloat, "bfloat"), (Single, "float"), (Double, "double")];
        let element = names.iter().find(|row| row.0 == format).map_or(format!("i{width}"), |row| row.1.into());
        let count = lanes * pitch / width;
        let ty = if count == 1 { element } else { format!("<{count} x {element}>") };
        Side { format, ty, lanes: lanes as usize, pitch: pitch as usize }
    }

    /// The size in memory.
    fn bytes(&self) -> usize {
        (self.lanes * self.pitch).div_ceil(8).next_power_of_two()
    }

    fn position(&self, index: usize) -> usize {
        index / self.lanes * self.bytes() * 8 + index % self.lanes * self.pitch
    }

    /// Lays values out in memory. The bits of a byte that a value does not fill are ones, which must be ignored.
    fn pack(&self, values: &[u64]) -> Vec<u8> {
        let mut memory = vec![0xff; values.len() / self.lanes * self.bytes()];
        for (index, value) in values.iter().enumerate() {
            let (position, zeros) = (self.position(index), !value & u64::MAX >> (64 - self.format.bits()));
            let bytes = (zeros << (position % 8)).to_le_bytes();
            memory[position / 8..].iter_mut().zip(bytes).for_each(|(byte, zeros)| *byte &= !zeros);
        }
        memory
    }

    fn get(&self, memory: &[u8], index: usize) -> u64 {
        let position = self.position(index);
        let bytes = &memory[position / 8..][..self.pitch.div_ceil(8)];
        bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)) >> (position % 8)
            & u64::MAX >> (64 - self.pitch)
    }
}

struct Case {
    /// The name of a builtin, or a cast of LLVM.
    operation: String,
    result: Side,
    /// `None` is stochastic rounding.
    mode: Option<Round>,
    clamp: bool,
}

/// The cases for each type of source, which share a kernel.
#[derive(Default)]
struct Suite(BTreeMap<Side, Vec<Case>>);

/// The formats that a name of the table stands for, and whether integers carry them.
fn overloads(name: &str) -> (Vec<Format>, bool) {
    let narrow = [E4M3, E5M2, E2M1, E2M3, E3M2, E8M0, MXInt8].into_iter().find(|format| format!("{format:?}") == name);
    match name {
        "FP16" => (vec![Half, Single, Double], false),
        "BF16" => (vec![BFloat], false),
        "Int8" => (vec![Int(8)], false),
        "Int" => ([32, 8, 16, 64, 4].map(Int).into(), false),
        "UInt" => ([32, 8, 16, 64, 4].map(UInt).into(), false),
        "Int4" => (vec![Int(4)], true),
        _ => (vec![narrow.unwrap_or_else(|| panic!("the reference lacks the format {name}"))], true),
    }
}

impl Suite {
    /// Adds `builtin` for the first `count` of its overloads.
    fn add(&mut self, builtin: &Builtin, count: usize, shape: Shape, suffix: &str) {
        let ((sources, is_source_narrow), (results, is_result_narrow)) =
            (overloads(builtin.source()), overloads(builtin.result()));
        for (&from, &to) in sources.iter().flat_map(|from| results.iter().map(move |to| (from, to))).take(count) {
            // The wider side gives the number of lanes, so a side of under 8 bits is packed only if the other is wider.
            let is_ambiguous = is_source_narrow && is_result_narrow && from.bits().max(to.bits()) < 8;
            let shape =
                if let (Shape::Packed(lanes, _), true) = (shape, is_ambiguous) { Shape::Lanes(lanes) } else { shape };
            let default = if to.is_integer() { Round::TowardZero } else { Round::NearestTiesToEven };
            let mode = MODES.iter().find(|row| row.0 == suffix).map_or(default, |row| row.1);
            self.0.entry(Side::new(from, is_source_narrow, shape)).or_default().push(Case {
                operation: format!("{}{suffix}", builtin.name()),
                result: Side::new(to, is_result_narrow, shape),
                mode: (!builtin.is_stochastic()).then_some(mode),
                clamp: builtin.clamps(),
            });
        }
    }

    /// The inputs for a source, repeated to fill whole work groups.
    fn inputs(source: &Side) -> Vec<u64> {
        let inputs = source.format.inputs();
        inputs.iter().copied().cycle().take(inputs.len().next_multiple_of(GROUP_SIZE * source.lanes)).collect()
    }

    /// A kernel for each source, which writes the results of one case after those of another.
    fn ir(&self) -> String {
        let (mut ir, mut declarations) = (PRELUDE.to_owned(), BTreeSet::new());
        for (number, (source, cases)) in self.0.iter().enumerate() {
            let (ty, items, mut start) = (&source.ty, Self::inputs(source).len() / source.lanes, 0);
            writeln!(
                ir,
                "define spir_kernel void @k{number}(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
                   %id = call spir_func i64 @_Z13get_global_idj(i32 0)
                   %seed = trunc i64 %id to i32
                   %from = getelementptr {ty}, ptr addrspace(1) %in, i64 %id
                   %value = load {ty}, ptr addrspace(1) %from"
            )
            .unwrap();
            for (index, case) in cases.iter().enumerate() {
                let to = &case.result.ty;
                let instruction = case.instruction(ty, &format!("k{number}c{index}"), &mut declarations);
                writeln!(
                    ir,
                    "%result{index} = {instruction}
                     %start{index} = getelementptr i8, ptr addrspace(1) %out, i64 {start}
                     %to{index} = getelementptr {to}, ptr addrspace(1) %start{index}, i64 %id
                     store {to} %result{index}, ptr addrspace(1) %to{index}"
                )
                .unwrap();
                start += items * case.result.bytes();
            }
            ir += "ret void\n}\n";
        }
        ir + &String::from_iter(declarations)
    }

    fn check(&self, module: &[u8], runtimes: &[Runtime]) {
        let scratch = Scratch::new();
        let module = scratch.write("module.spv", module);
        let inputs: Vec<Vec<u64>> = self.0.keys().map(Self::inputs).collect();
        let memories: Vec<_> = (0..)
            .zip(self.0.keys().zip(&inputs))
            .map(|(n, (side, inputs))| (format!("k{n}"), side.pack(inputs)))
            .collect();
        let launches = self.0.iter().zip(&memories).map(|((source, cases), (kernel, input))| {
            let items = input.len() / source.bytes();
            Launch { kernel, items, input, output_bytes: cases.iter().map(|case| items * case.result.bytes()).sum() }
        });
        let launches: Vec<Launch> = launches.collect();
        let outputs: Vec<_> = runtimes.iter().map(|runtime| runtime.run(&module, &launches)).collect();
        let (mut faults, mut references) = (Vec::new(), BTreeMap::new());
        for (number, ((source, cases), inputs)) in self.0.iter().zip(&inputs).enumerate() {
            let (values, mut start): (Vec<f64>, _) =
                (inputs.iter().map(|&bits| source.format.value(bits)).collect(), 0);
            for case in cases {
                let reference =
                    references.entry(case.result.format).or_insert_with(|| Reference::new(case.result.format));
                let fault = values.iter().enumerate().find_map(|(index, &value)| {
                    let allowed = case.allowed(reference, value);
                    runtimes.iter().zip(&outputs).find_map(|(runtime, outputs)| {
                        let got = case.result.get(&outputs[number][start..], index);
                        (!allowed.iter().any(|&wanted| reference.is_same(got, wanted))).then(|| {
                            let (name, from, to, input) = (&case.operation, &source.ty, &case.result.ty, inputs[index]);
                            format!("{runtime:?}: {to} {name}({from}) of {input:#x} gives {got:#x}, not {allowed:x?}")
                        })
                    })
                });
                faults.extend(fault);
                start += launches[number].items * case.result.bytes();
            }
        }
        assert!(faults.is_empty(), "{} cases fail in {}:\n{}", faults.len(), module.display(), faults.join("\n"));
    }

    /// Checks the scalar cases in the evaluator. With debug assertions, it takes every input only of a source of up to
    /// `exhaustive_bits`, and a sample of the others.
    fn evaluate(&self, exhaustive_bits: u32) {
        let mut faults = Vec::new();
        for (source, cases) in &self.0 {
            // No step has a factor in common with the six neighbours that `inputs` gives for each point.
            let step = match source.format.bits() {
                bits if bits <= exhaustive_bits || !cfg!(debug_assertions) => 1,
                ..=16 => 7,
                _ => 37,
            };
            let inputs = Column::new(source.format.inputs().into_iter().step_by(step).collect());
            let values: Vec<f64> = inputs.iter().map(|&bits| source.format.value(bits)).collect();
            let seeds = Column::new((0..inputs.len() as u64).collect());
            let evaluator = evaluator_for(source, cases);
            let mut references = BTreeMap::new();
            for (index, case) in cases.iter().enumerate() {
                let format = case.result.format;
                let reference = references.entry(format).or_insert_with(|| Reference::new(format));
                let results = evaluator.call(&format!("c{index}"), &[inputs.clone(), seeds.clone()]);
                assert_eq!(results.len(), inputs.len());
                let fault = values.iter().zip(results.iter()).find_map(|(&value, &got)| {
                    let allowed = case.allowed(reference, value);
                    let is_right = reference.is_same(got, allowed[0]) || reference.is_same(got, allowed[1]);
                    let (name, from, to) = (&case.operation, &source.ty, &case.result.ty);
                    (!is_right).then(|| format!("{to} {name}({from}) of {value:e} gives {got:#x}, not {allowed:x?}"))
                });
                faults.extend(fault);
            }
        }
        assert!(faults.is_empty(), "{} cases fail:\n{}", faults.len(), faults.join("\n"));
    }
}

/// The emulated module with a function for each case: `c0`, `c1` and so on.
fn evaluator_for(source: &Side, cases: &[Case]) -> Evaluator {
    let mut ir = PRELUDE.to_owned();
    let mut declarations = BTreeSet::new();
    for (index, case) in cases.iter().enumerate() {
        let (from, to) = (&source.ty, &case.result.ty);
        let instruction = case.instruction(from, &format!("c{index}"), &mut declarations);
        writeln!(
            ir,
            "define {to} @c{index}({from} %value, i32 %seed) {{\n%result = {instruction}\nret {to} %result\n}}"
        )
        .unwrap();
    }
    ir.extend(declarations);
    let mut options = Options::default();
    options.emulate = Emulation::ALL;
    let module = to_spirv(ir.as_bytes(), &options).unwrap_or_else(|error| panic!("{error}"));
    Evaluator::new(module.to_rspirv().unwrap())
}

impl Case {
    /// The instruction that converts `%value` of type `from`. `tag` tells its callee from other overloads.
    fn instruction(&self, from: &str, tag: &str, declarations: &mut BTreeSet<String>) -> String {
        let Case { operation, result: Side { ty: to, .. }, .. } = self;
        if !operation.starts_with("__") {
            return format!("{operation} {from} %value to {to}");
        }
        let seed = if self.mode.is_none() { ", i32 %seed" } else { "" };
        let callee = format!("spir_func {to} @_Z{}{operation}{tag}", operation.len());
        declarations.insert(format!("declare {callee}({from}{seed})\n"));
        format!("call {callee}({from} %value{seed})")
    }

    /// The right result twice or, for stochastic rounding, the two neighbours of the value.
    fn allowed(&self, reference: &Reference, value: f64) -> [u64; 2] {
        if let Some(mode) = self.mode {
            return [reference.round(value, mode, self.clamp); 2];
        }
        // Without an infinity to overflow to, stochastic rounding saturates.
        let clamp = self.clamp || self.result.format == E4M3;
        [Round::TowardNegative, Round::TowardPositive].map(|mode| reference.round(value, mode, clamp))
    }
}

fn scalars() -> Suite {
    let mut suite = Suite::default();
    spirv_translate::builtins().iter().for_each(|builtin| suite.add(builtin, usize::MAX, Shape::Bytes(1), ""));
    suite
}

#[test]
fn every_builtin_in_the_evaluator() {
    scalars().evaluate(16);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn every_builtin_on_scalars() {
    let suite = scalars();
    suite.check(&emulated(suite.ir().as_bytes()), &Runtime::ALL);
}

fn rounding_modes() -> Suite {
    let mut suite = Suite::default();
    for builtin in spirv_translate::builtins().iter().filter(|builtin| !builtin.instruction().ends_with("INTEL")) {
        // The suffix that only repeats the default is left out, and so is an exact conversion between integers.
        let default = if overloads(builtin.result()).0[0].is_integer() { "_rtz" } else { "_rte" };
        for (suffix, _) in MODES.into_iter().filter(|row| row.0 != default && builtin.instruction() != "OpSConvert") {
            suite.add(builtin, usize::MAX, Shape::Bytes(1), suffix);
        }
    }
    suite
}

#[test]
fn every_rounding_mode_in_the_evaluator() {
    rounding_modes().evaluate(8);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn every_rounding_mode() {
    let suite = rounding_modes();
    suite.check(&emulated(suite.ir().as_bytes()), &Runtime::ALL);
}

/// Each builtin of the Khronos translator in every shape, and each other one in a vector and packed.
fn shapes() -> Suite {
    use Shape::{Bytes, Lanes, Packed};
    let shapes = [Lanes(4), Packed(2, 16), Lanes(1), Bytes(3), Lanes(8), Packed(8, 32), Packed(4, 8), Packed(16, 64)];
    let mut suite = Suite::default();
    for builtin in spirv_translate::builtins() {
        let count = if builtin.is_khronos() { shapes.len() } else { 2 };
        shapes[..count].iter().for_each(|&shape| suite.add(builtin, 1, shape, ""));
    }
    suite
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn vector_and_packed_shapes() {
    let suite = shapes();
    suite.check(&emulated(suite.ir().as_bytes()), &Runtime::ALL);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn native_conversions_in_spirv_input() {
    let suite = shapes();
    suite.check(&emulated(&translated(suite.ir().as_bytes(), "")), &[Runtime::Intel]);
}

fn without_builtins(shapes: &[Shape]) -> Suite {
    let (nearest, truncating) = (Some(Round::NearestTiesToEven), Some(Round::TowardZero));
    let operations: [(&str, &[Format], &[Format], _); 9] = [
        ("fptrunc", &[Single, Double], &[BFloat], nearest),
        ("fpext", &[BFloat], &[Single, Double], nearest),
        ("sitofp", &[Int(4), Int(8), Int(32), Int(64)], &[BFloat], nearest),
        ("uitofp", &[UInt(16), UInt(64)], &[BFloat], nearest),
        ("__spirv_StochasticRoundFToFINTEL", &[Single, Double], &[Half, BFloat], None),
        ("__spirv_ClampConvertFToFINTEL", &[Single], &[Half, BFloat], nearest),
        ("__spirv_ClampConvertFToFINTEL", &[Half], &[Single], nearest),
        ("__spirv_ClampConvertFToSINTEL", &[Half, BFloat, Single, Double], &[Int(8), Int(32), Int(64)], truncating),
        ("__spirv_ClampStochasticRoundFToSINTEL", &[Half, Single, Double], &[Int(8), Int(32)], None),
    ];
    let mut suite = Suite::default();
    for (operation, sources, results, mode) in operations {
        for (&from, &to) in sources.iter().flat_map(|from| results.iter().map(move |to| (from, to))) {
            for &shape in shapes {
                let case = Case {
                    operation: operation.into(),
                    result: Side::new(to, false, shape),
                    mode,
                    clamp: operation.contains("Clamp"),
                };
                suite.0.entry(Side::new(from, false, shape)).or_default().push(case);
            }
        }
    }
    suite
}

#[test]
fn conversions_that_have_no_builtin_in_the_evaluator() {
    without_builtins(&[Shape::Lanes(1)]).evaluate(16);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn conversions_that_have_no_builtin() {
    let suite = without_builtins(&[Shape::Lanes(1), Shape::Lanes(4)]);
    suite.check(&emulated(suite.ir().as_bytes()), &Runtime::ALL);
}
