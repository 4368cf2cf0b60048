//! The rules for IR that is written. LLVM's own verifier confirms each verdict.

use std::io::Write;
use std::process::{Command, Stdio};

use super::module;
use crate::llvm::Rules;

/// A module, and a part of the error that it must give.
const BROKEN: &[(&str, &str)] = &[
    ("declare void @f(float zeroext)", "`zeroext` is in a place or on a type"),
    ("declare void @f(i32 noalias)", "`noalias` is in a place or on a type"),
    ("declare void @f(<2 x ptr> readonly)", "`readonly` is in a place or on a type"),
    ("declare nocapture ptr @f()", "`nocapture` is in a place or on a type"),
    ("declare void @f(i32 zeroext signext)", "contradicts"),
    ("declare void @f(ptr byval(i32) sret(i32))", "contradicts"),
    ("declare void @f(ptr readnone readonly)", "contradicts"),
    ("declare void @f() noinline alwaysinline", "contradicts"),
    ("declare void @f() optnone", "needs `noinline`"),
    ("declare void @f(ptr sret(i32), ptr sret(i32))", "one of the first two"),
    ("declare i32 @f(ptr sret(i32))", "one of the first two"),
    ("%t = type opaque\ndeclare void @f(ptr byval(%t))", "without a size"),
    ("declare void @f(ptr byval([4294967296 x i8]))", "over 4 GB"),
    ("declare void @f() \"frame-pointer\"=\"some\"", "no such value"),
    ("declare void @f() \"no-jump-tables\"=\"1\"", "no such value"),
    ("define void @f(ptr %p) {\ncall void %p(float signext 1.0)\nret void\n}", "`signext` is in a place"),
    ("declare spir_kernel void @k(ptr sret(i32))", "cannot have an `sret`"),
    ("declare spir_kernel i32 @k()", "cannot have a result"),
    ("define void @f(ptr %p) {\ncall spir_kernel void %p()\nret void\n}", "cannot be called"),
    ("@v = appending global i32 0", "`appending` linkage"),
    ("@v = common global i32 1", "`common` linkage"),
    ("@llvm.used = appending global [1 x i32] [i32 1]", "not the list"),
    ("@llvm.global_ctors = appending global [1 x i32] [i32 1]", "not the list"),
    ("define void @llvm.mine() {\nret void\n}", "is defined"),
    (
        "declare i32 @llvm.fabs.i32(i32)\ndefine void @f() {\ncall i32 @llvm.fabs.i32(i32 1)\nret void\n}",
        "wrong signature",
    ),
    ("declare void @llvm.trap()\ndefine ptr @f() {\nret ptr @llvm.trap\n}", "used as a value"),
    (
        "declare i8 @llvm.abs.i8(i8, i1)\ndefine void @f(i1 %c) {\ncall i8 @llvm.abs.i8(i8 1, i1 %c)\nret void\n}",
        "takes a constant",
    ),
    ("define void @f() {\ncall i32 asm \"\", \"=r,=r\"()\nret void\n}", "constraints"),
    ("define void @f() {\ncall i32 asm \"\", \"r,=r\"(i32 1)\nret void\n}", "constraints"),
    ("define void @f(ptr %p) {\ncall void asm \"\", \"=*m\"(ptr %p)\nret void\n}", "constraints"),
    ("define void @f(ptr %p) {\nload atomic i24, ptr %p acquire, align 4\nret void\n}", "atomic access"),
    ("define void @f(target(\"a\") %a) {\nptrtoint target(\"a\") %a to i64\nret void\n}", "`target` type"),
    ("define void @f() !prof !{i32 1} {\nret void\n}", "`!prof`"),
    ("define void @f() {\nbr label %b, !prof !{!\"branch_weights\", i32 1, i32 2}\nb:\nret void\n}", "`!prof`"),
];

const SOUND: &[&str] = &[
    "declare zeroext i8 @f(ptr noalias byval(i32) align 4, i1 signext) memory(argmem: read) noinline optnone",
    "declare void @f(ptr, ptr sret(i32)) \"frame-pointer\"=\"all\" \"denormal-fp-math\"=\"ieee,preserve-sign\"",
    "@v = global i8 0\n@llvm.used = appending global [1 x ptr] [ptr @v]",
    "declare <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat>, <2 x bfloat>, <2 x bfloat>)\ndeclare i8 @llvm.genx.own(float)",
    "define void @f() {\ncall {i32, i8} asm \"\", \"=r,=&{ax},0,~{memory}\"(i32 1)\nret void\n}",
];

#[test]
fn each_rule_refuses_what_breaks_it_and_nothing_else() {
    let verdict = |source: &str| module(source.as_bytes()).check(Rules::Verifier).map_err(|e| e.to_string());
    for (source, message) in BROKEN {
        assert!(verdict(source).is_err_and(|error| error.contains(message)), "{source}\n{:?}", verdict(source));
    }
    SOUND.iter().for_each(|source| assert_eq!(verdict(source), Ok(())));
}

#[test]
#[ignore = "needs opt-22"]
fn llvm_agrees() {
    let is_sound = |source: &str| {
        let mut command = Command::new("opt-22");
        command.args(["-passes=verify", "-disable-output"]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut verifier = command.spawn().unwrap();
        verifier.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        verifier.wait().unwrap().success()
    };
    BROKEN.iter().for_each(|(source, _)| assert!(!is_sound(source), "{source}"));
    SOUND.iter().for_each(|source| assert!(is_sound(source), "{source}"));
}
