//! The sub-group multiplies, in each operand type and each way of spreading the operands.

use super::super::reference::Format::{self, *};
use super::super::reference::Reference;
use super::{Case, Ir, Sum, Values, as_tf32, get, put, run};
use crate::opencl::GROUP_SIZE;

/// The bytes of each work item: A, B, C and the scales start at multiples of [`PART`].
const PART: usize = 32;
const OWN: usize = 5 * PART;

/// A row of the specifications' tables. A and B of `Single` are TF32.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) a: Format,
    pub(super) b: Format,
    pub(super) sum: Format,
    pub(super) m: usize,
    pub(super) size: usize,
    pub(super) is_fixed: bool,
    pub(super) is_scaled: bool,
    /// Whether it is spelt as in OpenCL C.
    pub(super) is_named: bool,
}

pub(super) const ROW: Row =
    Row { a: Half, b: Half, sum: Single, m: 8, size: 16, is_fixed: true, is_scaled: false, is_named: false };

/// The flag of a format for A, which is half of that for B, and its name in OpenCL C.
fn spelling(format: Format) -> (u32, &'static str) {
    match format {
        Int(8) => (0x11, "i8"),
        UInt(8) => (0x10, "u8"),
        Int(_) => (0x41, "i4"),
        UInt(_) => (0x40, "u4"),
        Single => (0x100, "tf32"),
        Half => (0x400, "f16"),
        BFloat => (0x1000, "bf16"),
        E4M3 => (0x4000, "e4m3"),
        E5M2 => (0x10000, "e5m2"),
        _ => (0x40000, "e2m1"),
    }
}

fn vector(count: usize, component: &str) -> String {
    if count == 1 { component.into() } else { format!("<{count} x {component}>") }
}

impl Row {
    fn k(self) -> usize {
        256 / self.a.bits() as usize
    }

    fn n(self) -> usize {
        self.size.min(16)
    }

    fn blocks(self) -> usize {
        self.k().div_ceil(32)
    }

    /// The work item that has an element of C, and its number there. In a sub-group of 32, the odd rows are in the
    /// upper half.
    fn c_place(self, row: usize, column: usize) -> (usize, usize) {
        if self.size == 32 { (row % 2 * 16 + column, row / 2) } else { (column, row) }
    }

    fn a_place(self, row: usize, column: usize) -> (usize, usize) {
        if self.n() > self.k() {
            let rows_at_once = self.size / self.k();
            return (row % rows_at_once * self.k() + column, row / rows_at_once);
        }
        let packed = self.k() / self.n();
        let (item, component) = self.c_place(row, column / packed);
        (item, component * packed + column % packed)
    }

    fn b_place(self, row: usize, column: usize) -> (usize, usize) {
        let packed = 32 / self.b.bits() as usize;
        let (item, component) = self.c_place(row / packed, column);
        (item, component * packed + row % packed)
    }

    pub(super) fn write(self, ir: &mut Ir, name: &str) {
        let rows = self.m * self.n() / self.size;
        let words = 8 * self.n() / self.size;
        let [a, b] = match self.a {
            Single => [vector((self.m * 8).div_ceil(self.size), "float"), vector(words, "float")],
            _ => [vector(rows, if self.size == 8 { "i32" } else { "i16" }), vector(words, "i32")],
        };
        let sum = match self.sum {
            Single => vector(rows, "float"),
            Half => vector(rows, "half"),
            format => vector(rows, &format!("i{}", format.bits())),
        };
        let scale = vector(self.blocks(), "i8");
        ir.kernel(name, self.is_fixed.then_some(self.size));
        let types = [&a, &b, &sum, &scale, &scale].into_iter().take(if self.is_scaled { 5 } else { 3 });
        let loaded = types.enumerate().map(|(part, ty)| {
            let address = ir.address("%in", 1, OWN, part * PART);
            ir.value(ty, &format!("load {ty}, {address}"))
        });
        let loaded: Vec<String> = loaded.collect();
        let operands: Vec<&str> = loaded.iter().map(String::as_str).collect();
        let [(a_flag, a_name), (b_flag, b_name)] = [self.a, self.b].map(spelling);
        let flags = a_flag
            | b_flag << 1
            | if self.sum == BFloat { 0xc } else { 0 }
            | if self.is_scaled { 0x30_0000 } else { 0 };
        let result = if self.is_named {
            ir.call(&sum, &format!("intel_sub_group_{a_name}_{b_name}_matrix_mad_k{}", self.k()), &operands)
        } else {
            let name =
                format!("__spirv_Subgroup{}MatrixMultiplyAccumulateINTEL", if self.is_scaled { "Scaled" } else { "" });
            ir.call(
                &sum,
                &name,
                &[&[&*format!("i32 {}", self.k())], &operands[..], &[&format!("i32 {flags}")]].concat(),
            )
        };
        // As in the loop over K.
        ir.line("br label %before\nbefore:\nbr label %after\nafter:");
        let result = ir.value(&sum, &format!("phi {sum} [{}, %before]", &result[sum.len()..]));
        let address = ir.address("%out", 1, PART, 0);
        ir.line(&format!("store {result}, {address}"));
        ir.end();
    }

    fn case(self, kernel: String) -> Case {
        let items = 2 * GROUP_SIZE;
        let mut random = fastrand::Rng::with_seed(1);
        let mut input = vec![0xee; items * OWN];
        let mut expected = Vec::new();
        for first in (0..items).step_by(self.size) {
            let values = Values::of_item(first);
            let mut spread = |part, format, rows, columns, place: fn(Self, usize, usize) -> (usize, usize)| {
                let mut matrix = values.matrix(&mut random, format, rows, columns);
                for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                    if format == E8M0 {
                        // Either scale alone would take the elements out of the range of `float`. In row 6 of A, both do.
                        let least = if part == 3 && row != 6 { 252 } else { 1 };
                        matrix[row][column] = if row == 5 && column == 0 { 0xff } else { least + random.u64(..3) };
                    }
                    let (item, index) = place(self, row, column);
                    put(&mut input[(first + item) * OWN + part * PART..], format, index, matrix[row][column]);
                }
                let value = |bits| if format == Single && part < 2 { as_tf32(bits) } else { format.value(bits) };
                matrix.into_iter().map(|row| row.into_iter().map(value).collect()).collect::<Vec<Vec<f64>>>()
            };
            let a = spread(0, self.a, self.m, self.k(), Self::a_place);
            let b = spread(1, self.b, self.k(), self.n(), Self::b_place);
            let c = spread(2, self.sum, self.m, self.n(), Self::c_place);
            let of_a = spread(3, E8M0, self.m, self.blocks(), |_, item, block| (item, block));
            let of_b = spread(4, E8M0, self.n(), self.blocks(), |_, item, block| (item, block));
            for (row, column) in (0..self.m).flat_map(|row| (0..self.n()).map(move |column| (row, column))) {
                let scale = |k: usize| if self.is_scaled { of_a[row][k / 32] * of_b[column][k / 32] } else { 1.0 };
                let underflow = |term: f64| if term as f32 == 0.0 { 0.0 } else { term };
                let products = (0..self.k()).map(|k| underflow(a[row][k] * b[k][column] * scale(k)));
                let terms = products.chain([c[row][column]]).collect();
                let (item, index) = self.c_place(row, column);
                expected.push((first + item, index, Sum { terms, values }));
            }
        }
        let judge = move |output: &[u8]| {
            let reference = Reference::new(self.sum);
            expected.iter().try_for_each(|(item, index, sum): &(usize, usize, Sum)| {
                let found = get(&output[item * PART..], self.sum, *index);
                sum.judge(&reference, self.sum, false, found).map_err(|fault| format!("item {item}, {index}: {fault}"))
            })
        };
        Case { kernel, items, input, output_bytes: items * PART, judge: Box::new(judge) }
    }
}

fn check(rows: &[Row]) {
    let mut ir = Ir::default();
    let cases = rows.iter().enumerate().map(|(index, row)| {
        let kernel = format!("row{index}_{}_{}", spelling(row.a).1, spelling(row.b).1);
        row.write(&mut ir, &kernel);
        row.case(kernel)
    });
    let cases: Vec<Case> = cases.collect();
    run(&ir.text(), &cases);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn integers() {
    let row = Row { sum: Int(32), ..ROW };
    check(&[
        Row { a: Int(8), b: Int(8), ..row },
        Row { a: UInt(8), b: Int(8), m: 2, size: 8, is_fixed: false, is_named: true, ..row },
        Row { a: Int(8), b: UInt(8), size: 32, ..row },
        Row { a: UInt(8), b: UInt(8), m: 1, ..row },
        Row { a: Int(4), b: UInt(4), m: 4, is_named: true, ..row },
        Row { a: UInt(4), b: Int(4), m: 4, size: 8, ..row },
    ]);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn wide_floats() {
    check(&[
        Row { is_fixed: false, ..ROW },
        Row { sum: Half, m: 2, is_named: true, ..ROW },
        Row { a: BFloat, b: BFloat, m: 4, size: 8, ..ROW },
        Row { a: BFloat, b: BFloat, sum: BFloat, m: 1, is_named: true, ..ROW },
        Row { a: BFloat, b: BFloat, sum: BFloat, is_scaled: true, ..ROW },
        Row { a: Single, b: Single, is_named: true, ..ROW },
        Row { a: Single, b: Single, m: 1, ..ROW },
        Row { a: Single, b: Single, size: 32, ..ROW },
    ]);
}

#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn narrow_floats() {
    check(&[
        Row { a: E4M3, b: E4M3, ..ROW },
        Row { a: E4M3, b: E5M2, sum: BFloat, m: 2, is_named: true, ..ROW },
        Row { a: E5M2, b: E4M3, m: 4, size: 32, is_fixed: false, ..ROW },
        Row { a: E5M2, b: E5M2, m: 1, size: 8, ..ROW },
        Row { a: E2M1, b: E2M1, m: 2, ..ROW },
        Row { a: E4M3, b: E5M2, is_scaled: true, ..ROW },
        Row { a: E2M1, b: E2M1, is_scaled: true, ..ROW },
        Row { a: E2M1, b: E2M1, sum: BFloat, size: 32, is_scaled: true, ..ROW },
    ]);
}

/// Row 0 of A is one and then zeros, so the result is row 0 of B: one bit pattern for each work item.
#[test]
#[ignore = "needs spirv-val and the OpenCL runtimes"]
fn every_bit_pattern() {
    let mut ir = Ir::default();
    let cases = [Half, E4M3, E5M2, E2M1].map(|format| {
        let kernel = spelling(format).1.to_owned();
        Row { a: format, b: format, m: 1, ..ROW }.write(&mut ir, &kernel);
        let items = GROUP_SIZE.max(1 << format.bits());
        let one = (0..).find(|&bits| format.value(bits) == 1.0).unwrap();
        let pattern = move |item: usize| item as u64 % (1 << format.bits());
        let mut input = vec![0; items * OWN];
        for (item, own) in input.chunks_mut(OWN).enumerate() {
            put(own, format, 0, if item % ROW.size == 0 { one } else { 0 });
            put(&mut own[PART..], format, 0, pattern(item));
        }
        let judge = move |output: &[u8]| {
            output.chunks(PART).enumerate().try_for_each(|(item, own)| {
                let [found, wanted] = [Single.value(get(own, Single, 0)), format.value(pattern(item))];
                if found == wanted || found.is_nan() && wanted.is_nan() {
                    Ok(())
                } else {
                    Err(format!("{found} for {item:#x}"))
                }
            })
        };
        Case { kernel, items, input, output_bytes: items * PART, judge: Box::new(judge) }
    });
    run(&ir.text(), &cases);
}
