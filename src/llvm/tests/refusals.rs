//! What the readers refuse, and their limits.

use super::*;
use crate::ErrorKind;
use crate::limits;
use crate::llvm::check_error::CheckError;

fn in_function(body: &str) -> String {
    format!("define i32 @f(i32 %a, ptr %p) {{\n{body}\n}}")
}

#[test]
fn the_check_gives_its_cause_as_a_type() {
    let error = read(in_function("ret i64 0").as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Malformed);
    assert_eq!(error.typed_cause(), Some(&CheckError::Returned { declared: "i32".into(), found: "i64".into() }));
}

#[test]
fn what_is_not_well_formed_is_refused_at_its_place() {
    for (body, message, place) in [
        ("%x = add i64 %a, 1\nret i32 0", "a value of type `i32` is used as `i64`", "2:14"),
        ("%x = add i32 %a, 1", "does not end with a terminator", "3:1"),
        ("ret i32 %missing", "`%missing` is not defined", "2:9"),
        ("br label %nowhere", "`%nowhere` is not defined", "2:10"),
        ("%a = add i32 1, 1\nret i32 0", "`%a` is defined twice", "2:1"),
        ("ret i64 0", "a function with the result `i32` returns `i64`", "2:1"),
        ("%x = fadd i32 %a, %a\nret i32 0", "`fadd` in this form cannot take the operands (i32, i32)", "2:1"),
        ("%x = zext i32 %a to i8\nret i32 0", "`zext` cannot turn `i32` into `i8`", "2:1"),
        ("%x = add i32 %x, 1\nret i32 0", "not defined on every path", "2:1"),
        ("br label %b\nb:\n%x = phi i32 [0, %b]\nret i32 0", "one entry for each branch", "4:1"),
        ("entry:\nbr label %entry", "leads to the entry block", "3:1"),
        ("switch i32 %a, label %b [i32 1, label %b i32 1, label %b]\nb:\nret i32 0", "the same case twice", "2:1"),
        ("%x = getelementptr {i8}, ptr %p, i32 0, i31 0\nret i32 0", "an index of type `i31`", "2:1"),
        ("%x = getelementptr {i8}, ptr %p, i32 0, i32 1\nret i32 0", "names no member of `{ i8 }`", "2:1"),
        ("%x = call i32 (i32) @f()\nret i32 0", "0 arguments for 1 parameters", "2:1"),
        ("store i32 0, ptr %p, align 3\nret i32 0", "a power of two", "2:28"),
        ("%x = va_arg ptr %p, i32\nret i32 0", "nothing like `va_arg`", "2:6"),
        ("ret i32 0, !note !7", "`!7` is not defined", "2:18"),
        ("ret i32 \"", "expected a value of type `i32`", "2:9"),
    ] {
        let error = read(in_function(body).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains(&format!("input:{place}\n")), "{body}\n{error}");
    }
}

/// The readers drop such a function, so nothing may be left that needs it.
#[test]
fn the_name_of_a_debug_intrinsic_serves_nothing_else() {
    const DECLARED: &str = "declare void @llvm.dbg.x()";
    for (global, user, message) in [
        ("define void @llvm.dbg.x() { ret void }", "", "cannot be defined"),
        ("declare i32 @llvm.dbg.x()", "define i32 @f() { %x = call i32 @llvm.dbg.x()\nret i32 %x }", "only be called"),
        (DECLARED, "define ptr @f() { ret ptr @llvm.dbg.x }", "only be called"),
        (DECLARED, "@v = global ptr @llvm.dbg.x", "only be called"),
        (DECLARED, "@v = global [1 x ptr] [ptr @llvm.dbg.x]", "only be called"),
        (DECLARED, "@v = alias void (), ptr @llvm.dbg.x", "only be called"),
    ] {
        let error = read(format!("{global}\n{user}").as_bytes()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Malformed);
        assert!(error.to_string().contains(message), "{global}\n{user}\n{error}");
    }
    assert_eq!(read(b"@llvm.dbg.x = global i32 0").unwrap().order.len(), 1);
}

/// `source` of the limit is read, with the stack of a thread, and `source` of one more is not.
#[track_caller]
fn assert_limit(limit: usize, source: impl Fn(usize) -> String) {
    assert_survives_writing(&source(limit));
    assert_eq!(read(source(limit + 1).as_bytes()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn each_limit_holds_at_its_value() {
    assert_limit(limits::INTEGER_TYPE_BITS, |bits| format!("@v = global i{bits} -1"));
    assert_limit(limits::VECTOR_LANES, |lanes| format!("@v = global <{lanes} x i8> zeroinitializer"));
    assert_limit(limits::DATA_LAYOUT_ENTRIES, |count| {
        format!("target datalayout = \"e{}\"", "-i8:8".repeat(count - 1))
    });
    assert_limit(limits::ATTACHMENTS, |count| format!("@v = global i8 0{}\n!0 = !{{}}", ", !type !0".repeat(count)));
    assert_limit(limits::ATTRIBUTES, |count| {
        (0..count).fold("declare void @f()".into(), |text, n| format!("{text} \"{n}\""))
    });
    assert_limit(limits::NESTING, |depth| {
        format!("@v = external global {}i8{}", "[1 x ".repeat(depth), "]".repeat(depth))
    });
    assert_limit(limits::NESTING, |depth| {
        format!("@v = global i8 {}1{}", "add (i8 1, i8 ".repeat(depth), ")".repeat(depth))
    });
    assert_limit(limits::NESTING, |depth| {
        (0..depth).fold("%t0 = type i8\n".into(), |text, n| format!("{text}%t{} = type {{ %t{n} }}\n", n + 1))
    });
}

#[test]
fn a_small_input_cannot_take_much() {
    let splats: String = (0..300).map(|n| format!("@v{n} = global <16384 x i32> splat (i32 {n})\n")).collect();
    for source in
        [splats, "%t = type { %t }".into(), "@a = alias i8, ptr @a".into(), format!("!0 = {}", "!{".repeat(100_000))]
    {
        assert_eq!(read(source.as_bytes()).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_long_chain_of_metadata_takes_no_stack() {
    const LENGTH: usize = 20_000;
    let chain: String = (0..LENGTH).map(|n| format!("!{n} = !{{!{}}}\n", (n + 1) % LENGTH)).collect();
    assert_survives_writing(&format!("!all = !{{!0}}\n{chain}"));
}
