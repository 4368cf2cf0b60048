//! The device code of a SYCL program that uses `joint_matrix`.

use std::process::Command;

use rustc_apfloat::Round;

use super::super::reference::Format::{self, *};
use super::super::reference::Reference;
use super::{Case, Values, put, run};
use crate::opencl::{GROUP_SIZE, Scratch, output_of};
use crate::tools::fixture;

const M: usize = 16;
const N: usize = 32;
const K: usize = 64;

/// `finish` makes an element of the result from its row, its column, the product and C.
fn case(name: &str, element: Format, sum: Format, finish: fn(usize, usize, f64, f64) -> f64) -> Case {
    let mut random = fastrand::Rng::with_seed(4);
    let a = Values::Exact.matrix(&mut random, element, M, K);
    let b = Values::Exact.matrix(&mut random, element, K, N);
    let c = Values::Exact.matrix(&mut random, if sum == Single { Single } else { UInt(16) }, M, N);
    let packed = 32 / element.bits() as usize;
    let c_start = (M * K + K * N) * 4 / packed;
    let mut input = vec![0; c_start + 4 * M * N];
    let mut expected = vec![0; 4 * M * N];
    let reference = Reference::new(sum);
    for (row, column) in (0..M).flat_map(|row| (0..N).map(move |column| (row, column))) {
        for (k, b) in b.iter().enumerate() {
            put(&mut input, element, row * K + k, a[row][k]);
            put(&mut input, element, M * K + (k / packed * N + column) * packed + k % packed, b[column]);
        }
        put(&mut input[c_start..], sum, row * N + column, c[row][column]);
        let product = (0..K).map(|k| element.value(a[row][k]) * element.value(b[k][column])).sum();
        let value = finish(row, column, product, sum.value(c[row][column]));
        put(&mut expected, sum, row * N + column, reference.round(value, Round::NearestTiesToEven, false));
    }
    Case::exact(format!("__sycl_kernel_{name}"), GROUP_SIZE, input, expected)
}

#[test]
#[ignore = "needs icpx, spirv-val and the OpenCL runtimes"]
fn joint_matrix() {
    let scratch = Scratch::new();
    let mut icpx = Command::new("on-intel");
    icpx.args(["icpx", "-fsycl", "-fsycl-device-only", "-O2", "-DNDEBUG", "-o"]).arg(scratch.path("device.bc"));
    output_of(icpx.arg(fixture("tests/matrices/joint_matrix.cpp")));
    let whole = |row, column, product, c| 2.0 * (product + c) + (row as f64 - column as f64);
    let cases = [
        case("of_bfloat", BFloat, Single, whole),
        case("of_half", Half, Single, whole),
        case("of_tf32", Single, Single, whole),
        case("of_bytes", Int(8), Int(32), whole),
        case("cut", Half, Single, |row, column, product, _| if row < 13 && column < 27 { product + 1.0 } else { 0.0 }),
        case("tiled", Half, Single, |_, _, product, _| product.max(0.0)),
    ];
    run(&std::fs::read(scratch.path("device.bc")).unwrap(), &cases);
}
