//! Which integer widths stay in a module. What the rewritten code computes is checked in `executed`.

use std::collections::BTreeSet;

use spirv_translate::{Error, ErrorKind, Options, Spirv};

use crate::tools::{instructions, op, validate};

const INT4: &str = "+SPV_INTEL_int4";
const ARBITRARY_PRECISION: &str = "+SPV_INTEL_arbitrary_precision_integers";

fn translate(input: &[u8], extensions: &str) -> Result<Spirv, Error> {
    let mut options = Options::default();
    options.extensions = extensions.parse()?;
    spirv_translate::to_spirv(input, &options)
}

fn module(functions: &str) -> Vec<u8> {
    format!("target triple = \"spir64-unknown-unknown\"\n{functions}").into()
}

fn doubling(ty: &str) -> Vec<u8> {
    module(&format!("define {ty} @f({ty} %a) {{\n %b = add {ty} %a, %a\n ret {ty} %b\n}}"))
}

/// The first two operands of each instruction with this opcode.
fn operands(module: &Spirv, opcode: u16) -> Vec<[u32; 2]> {
    let chosen = instructions(&module.bytes()).into_iter().filter(|(found, _)| *found == opcode);
    chosen.map(|(_, operands)| [operands[0], operands[1]]).collect()
}

fn odd_widths(module: &Spirv) -> BTreeSet<u32> {
    operands(module, op::TYPE_INT)
        .into_iter()
        .map(|[_, width]| width)
        .filter(|width| ![8, 16, 32, 64].contains(width))
        .collect()
}

#[test]
fn odd_widths_stay_only_by_name() {
    for width in [2, 4, 24, 128] {
        let input = doubling(&format!("i{width}"));
        for extensions in ["", "-all"].into_iter().chain((width != 4).then_some("+all")) {
            let output = translate(&input, extensions).unwrap();
            assert_eq!(odd_widths(&output), [].into(), "i{width} with `{extensions}`");
            assert!(!output.bytes().windows(4).any(|bytes| bytes == b"SPV_"));
        }
        assert_eq!(odd_widths(&translate(&input, &format!("-all,{ARBITRARY_PRECISION}")).unwrap()), [width].into());
    }
}

#[test]
fn spirv_keeps_the_widths_that_it_declares_unless_they_are_forbidden() {
    let input = translate(&doubling("i24"), ARBITRARY_PRECISION).unwrap();
    assert_eq!(translate(&input.bytes(), "").unwrap().words(), input.words());
    let output = translate(&input.bytes(), "-all").unwrap();
    assert_eq!(odd_widths(&output), [].into());
    assert!(!output.bytes().windows(4).any(|bytes| bytes == b"SPV_"));
}

#[test]
#[ignore = "needs spirv-val"]
fn a_stand_in_in_spirv_input_gets_its_capability() {
    for ty in ["i4", "i12", "i24", "i40", "i128", "<4 x i100>"] {
        let identity = module(&format!("define {ty} @f({ty} %a) {{\n ret {ty} %a\n}}"));
        let output = translate(&translate(&identity, ARBITRARY_PRECISION).unwrap().bytes(), "-all").unwrap();
        validate(&output.bytes());
    }
}

#[test]
fn native_int4_is_widened_for_arithmetic() {
    for ty in ["i4", "<4 x i4>"] {
        let output = translate(&doubling(ty), INT4).unwrap();
        assert_eq!(odd_widths(&output), [4].into());
        let words = operands(&output, op::TYPE_INT).into_iter().find(|&[_, width]| width == 32).unwrap()[0];
        let sums = operands(&output, op::I_ADD);
        assert!(!sums.is_empty() && sums.iter().all(|&[ty, _]| ty == words), "{ty}");
    }
}

#[test]
fn a_lone_int4_in_global_memory_is_not_native() {
    assert_eq!(odd_widths(&translate(&module("@g = addrspace(1) global i4 3"), INT4).unwrap()), [].into());
    assert_eq!(
        odd_widths(&translate(&module("@g = addrspace(1) global <2 x i4> <i4 3, i4 1>"), INT4).unwrap()),
        [4].into()
    );
}

#[test]
fn the_widest_integer_is_rewritten_and_a_wider_one_refused() {
    for (widest, wider) in [("i2048", "i2049"), ("<16 x i128>", "<16 x i129>")] {
        assert_eq!(odd_widths(&translate(&doubling(widest), "").unwrap()), [].into());
        assert_eq!(translate(&doubling(wider), "").unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_long_operation_is_written_once() {
    let size = |count: usize| {
        let products: String = (0..count).map(|index| format!("%v{} = mul i512 %v{index}, %v0\n", index + 1)).collect();
        let input = module(&format!("define i512 @f(i512 %v0) {{\n{products} ret i512 %v{count}\n}}"));
        translate(&input, "").unwrap().words().len()
    };
    assert!(size(100) < 2 * size(1));
}

#[test]
fn what_cannot_be_rewritten_is_refused_by_name() {
    let callee = "i24 @_Z27__spirv_GroupNonUniformIAddiii";
    let input = module(&format!(
        "declare {callee}(i32, i32, i24)
         define i24 @f(i24 %a) {{\n %v = call {callee}(i32 3, i32 0, i24 %a)\n ret i24 %v\n}}"
    ));
    let error = translate(&input, "").unwrap_err();
    assert!(
        error.kind() == ErrorKind::Unsupported
            && error.message().contains("24-bit integer cannot be rewritten to other widths in OpGroupNonUniformIAdd"),
        "{error}"
    );
}
