//! Tests of the readers, the check and the writers.

mod peers;
mod random;
mod refusals;
mod verifier;

use super::*;
use crate::Error;

const EVERYTHING: &str = include_str!("../../../tests/llvm/everything.ll");

fn allowance(input: &[u8]) -> Allowance {
    Allowance::new(input, None).unwrap_or_default()
}

fn read(input: &[u8]) -> Result<Module<'_>> {
    super::read(input, allowance(input), debug::Detail::Full)
}

#[track_caller]
fn module(input: &[u8]) -> Module<'_> {
    read(input).unwrap_or_else(|error| panic!("{error}"))
}

/// The text of a module is the same exactly when the module is.
#[track_caller]
fn text_of(input: impl AsRef<[u8]>) -> String {
    module(input.as_ref()).into_text(allowance(input.as_ref())).unwrap()
}

#[track_caller]
fn assert_same(left: &str, right: &str) {
    left.lines().zip(right.lines()).for_each(|(left, right)| assert_eq!(left, right));
    assert_eq!(left.lines().count(), right.lines().count());
}

#[track_caller]
fn assert_survives_writing(source: &str) {
    let text = text_of(source);
    assert_same(&text_of(&text), &text);
    assert_same(&text_of(module(source.as_bytes()).into_bitcode()), &text);
}

#[test]
fn every_construct_survives_writing() {
    assert_survives_writing(EVERYTHING);
}

#[test]
fn line_ends_tabs_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", EVERYTHING.trim_end().replace('\n', "\r\n").replace("  ", "\t"));
    assert_same(&text_of(saved), &text_of(EVERYTHING));
}

#[test]
fn types_that_start_alike_are_told_apart() {
    let commented = "declare void @f(<2 x ;>\n i8>, <2 x ;>\n i16>, ptr addrspace(;)\n1), ptr addrspace(;)\n3), \
        <{ <2 x i8> }>, <{ <2 x i8>, i8 }>, <2 x i8>, <2 x i8>*, ptr addrspace(1), ptr addrspace(1))";
    let expected = "(<2 x i8>, <2 x i16>, ptr addrspace(1), ptr addrspace(3), <{ <2 x i8> }>, <{ <2 x i8>, i8 }>, \
        <2 x i8>, ptr, ptr addrspace(1), ptr addrspace(1))";
    let text = text_of(commented);
    assert!(text.contains(expected), "{text}");
}

#[test]
fn a_type_that_was_seen_before_counts_towards_the_nesting() {
    let depth = crate::limits::NESTING + 1;
    let deep = format!("{}<2 x i8>{}", "[1 x ".repeat(depth), "]".repeat(depth));
    let error = read(format!("declare void @f(<2 x i8>)\n@v = external global {deep}").as_bytes()).unwrap_err();
    assert_eq!(error.line(), Some(2), "{error}");
}

#[test]
fn a_message_quotes_a_name_of_any_script_whole_and_alone() {
    let error = read("define i32 @f() {\n %r = add i32 %\"日本語\", 12345678\n ret i32 %r\n}".as_bytes()).unwrap_err();
    assert_eq!(error.message(), "`%\"日本語\"` is not defined");
}

#[test]
fn the_numbers_of_values_may_leave_any_gaps() {
    let function = |[first, second, third]: [u32; 3]| {
        text_of(format!(
            "define void @f() {{\n br label %loop\nloop:\n %{first} = phi i8 [0, %0], [%{third}, %loop]\n\
             %{second} = add i8 %{first}, 1\n %{third} = mul i8 %{second}, %{first}\n br label %loop\n}}"
        ))
    };
    for numbers in [[1, 3, 9], [2, 5000, 5001], [70, 71, u32::MAX - 1]] {
        assert_same(&function(numbers), &function([1, 2, 3]));
    }
}

#[test]
fn bitcode_may_be_in_a_wrapper() {
    let bitcode = module(EVERYTHING.as_bytes()).into_bitcode();
    let header = [0x0b17_c0de, 0, 20, bitcode.len() as u32, 0].map(u32::to_le_bytes).concat();
    assert_same(&text_of([&header[..], &bitcode, &[0; 12]].concat()), &text_of(EVERYTHING));
}

#[test]
fn the_spellings_of_all_releases_give_one_module() {
    for (old, new) in [
        ("declare void @f(i8* nocapture) readonly nocf_check", "declare void @f(ptr captures(none)) memory(read)"),
        (
            "declare void @f(%opencl.event_t*)\n%opencl.event_t = type opaque",
            "declare void @f(target(\"spirv.Event\"))",
        ),
        (
            "%opencl.image2d_array_wo_t = type opaque\ndeclare void @f(%opencl.image2d_array_wo_t addrspace(1)*)",
            "declare void @f(target(\"spirv.Image\", void, 1, 0, 1, 0, 0, 0, 1))",
        ),
        (
            "@v = global <2 x float> <float 0x7FF0000000000000, float 0x7FF0000000000000>",
            "@v = global <2 x float> splat (float +inf)",
        ),
        ("@v = global [2 x i8] [i8 0, i8 256]", "@v = global [2 x b8] zeroinitializer"),
        (
            "define void @f(i8 %a) {\n call void @llvm.dbg.value(metadata i8 %a, metadata !{}, metadata !DIExpression()), !dbg !{}\n ret void\n}",
            "define void @f(i8 %a) {\n #dbg_value(i8 %a, !{}, !DIExpression(), !{})\n ret void\n}",
        ),
        (
            "define void @f(ptr %p) {\n store i64 0, ptr %p\n ret void\n}",
            "define void @f(ptr %p) {\n store i64 0, ptr %p, align 4\n ret void\n}",
        ),
    ] {
        let without_types =
            |text: String| text.lines().filter(|line| !line.ends_with("opaque")).collect::<Vec<_>>().join("\n");
        assert_same(&without_types(text_of(old)), &without_types(text_of(new)));
    }
}

#[test]
fn a_place_in_bitcode_has_its_source_line() {
    let bitcode = module(EVERYTHING.as_bytes()).into_bitcode();
    let error = Error::malformed("").at(|| module(&bitcode).place_of_instruction(InstructionId(0)));
    assert!(
        error.to_string().contains("function `integers`, instruction 1, `%sum = add`, from main.cl:11:5"),
        "{error}"
    );
}
