//! LLVM IR to SPIR-V, on the cases in `tests/to_spirv`.
//!
//! A file holds several cases, each starting at a line `;;; title`. Comments in a case say what must come of it:
//!
//! - `; EXT: list` and `; VERSION: 1.4` are the options.
//! - `; HAS: text`, `; ONCE: text` and `; LACKS: text` are looked for in the disassembly, where a type or constant
//!   stands in parentheses in place of its id, and an id that has a name is that name.
//! - `; REFUSED: text` is looked for in the error.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use rspirv::binary::Disassemble;
use spirv_translate::{Contraction, ErrorKind, Options, Spirv, to_spirv};

use crate::opencl::{Scratch, output_of};

struct Case {
    title: String,
    ir: String,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/to_spirv")).unwrap() {
        let path = entry.unwrap().path();
        for case in fs::read_to_string(&path).unwrap().split(";;; ").skip(1) {
            let (title, body) = case.split_once('\n').unwrap();
            let triple = if body.contains("target triple") { "" } else { "target triple = \"spir64\"\n" };
            cases.push(Case { title: format!("{}: {title}", path.display()), ir: format!("{triple}{body}") });
        }
    }
    assert!(cases.len() > 40);
    cases
}

/// The SPIR-V of each case that is translated.
pub fn modules() -> Vec<Vec<u8>> {
    let translated = |case: &Case| Some(to_spirv(case.ir.as_bytes(), &case.options()).ok()?.bytes().into_owned());
    cases().iter().filter_map(translated).collect()
}

impl Case {
    fn directives(&self, name: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("; {name}: ");
        self.ir.lines().filter_map(move |line| line.trim().strip_prefix(&prefix))
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.extensions = self.directives("EXT").next().unwrap_or("").parse().unwrap();
        options.max_version = self.directives("VERSION").next().map(|version| version.parse().unwrap());
        options
    }

    fn faults(&self) -> Vec<String> {
        let (shown, refused) = match to_spirv(self.ir.as_bytes(), &self.options()) {
            Ok(module) => (disassemble(&module), false),
            Err(error) => (error.for_command_line().to_string(), true),
        };
        let rules = [("HAS", 1..usize::MAX), ("ONCE", 1..2), ("LACKS", 0..1), ("REFUSED", 1..usize::MAX)];
        assert!(rules.iter().any(|rule| self.directives(rule.0).next().is_some()), "{} checks nothing", self.title);
        let mut faults = Vec::new();
        for (name, allowed) in rules {
            let holds = |text: &&str| refused == (name == "REFUSED") && allowed.contains(&shown.matches(text).count());
            faults.extend(self.directives(name).filter(|text| !holds(text)).map(|text| format!("{name}: {text}")));
        }
        if faults.is_empty() { faults } else { vec![format!("{}\n{}\n{shown}\n", self.title, faults.join("\n"))] }
    }
}

/// A line for each instruction, with ids replaced as the module's documentation says.
fn disassemble(module: &Spirv) -> String {
    let text = module.to_rspirv().unwrap().disassemble();
    let mut meanings: HashMap<&str, String> = HashMap::new();
    let expand = |meanings: &HashMap<&str, String>, words: &str| {
        words
            .split_whitespace()
            .map(|word| meanings.get(word).map_or(word, String::as_str))
            .collect::<Vec<_>>()
            .join(" ")
    };
    for line in text.lines() {
        if let Some((id, name)) = line.strip_prefix("OpName ").and_then(|rest| rest.split_once(' ')) {
            meanings.insert(id, format!("%{}", name.trim_matches('"')));
        } else if let Some((id, definition)) = line.split_once(" = Op")
            && let Some(definition) = definition.strip_prefix("Type").or(definition.strip_prefix("Constant"))
        {
            let expanded = format!("({})", expand(&meanings, definition).trim());
            meanings.entry(id).or_insert(expanded);
        }
    }
    text.lines().filter(|line| !line.starts_with("OpName")).map(|line| expand(&meanings, line) + "\n").collect()
}

fn translate(ir: &str, options: &Options) -> String {
    disassemble(&to_spirv(ir.as_bytes(), options).unwrap())
}

#[test]
fn each_case_gives_what_it_says() {
    let faults: Vec<String> = cases().iter().flat_map(Case::faults).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs llvm-as-22, spirv-val and khronos"]
fn each_case_is_valid_from_text_and_from_bitcode() {
    let scratch = Scratch::new();
    for case in cases().iter().filter(|case| case.directives("REFUSED").next().is_none()) {
        println!("{}", case.title);
        let bitcode = output_of(Command::new("llvm-as-22").arg(scratch.write("in.ll", &case.ir)).args(["-o", "-"]));
        for input in [case.ir.as_bytes(), &bitcode] {
            let module = scratch.write("out.spv", to_spirv(input, &case.options()).unwrap().bytes());
            output_of(Command::new("spirv-val").arg(&module));
            if case.directives("KHRONOS").next().is_none() {
                output_of(Command::new("khronos").arg("to-llvm").arg(&module).arg(scratch.path("back.bc")));
            }
        }
    }
}

#[test]
#[ignore = "needs clang-15, clang-19, clang-22, clang-23 and spirv-val"]
fn opencl_c_of_every_clang_is_valid_and_has_no_imports() {
    let (scratch, root) = (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"));
    let files =
        ["kernels/common.h", "kernels/control.cl", "kernels/memory.cl", "kernels/numbers.cl", "opencl/builtins.cl"];
    let source = scratch.write("all.cl", files.map(|name| fs::read_to_string(root.join(name)).unwrap()).concat());
    for clang in ["clang-15", "clang-19", "clang-22", "clang-23"] {
        for flags in ["-O0 -S", "-O0 -c", "-O2 -S", "-O2 -c -g", "-O2 -S -g --target=spir"] {
            println!("{clang} {flags}");
            let common = ["--target=spir64", "-cl-std=CL2.0", "-emit-llvm", "-w", "-o", "-"];
            let ir = output_of(Command::new(clang).args(common).args(flags.split(' ')).arg(&source));
            let module = to_spirv(&ir, &Options::default()).unwrap();
            output_of(Command::new("spirv-val").arg(scratch.write("out.spv", module.bytes())));
            let text = module.to_rspirv().unwrap().disassemble();
            assert_eq!(text.lines().find(|line| line.ends_with(" Import") && !line.contains("BuiltIn")), None);
            assert_eq!(text.contains("OpLine"), flags.contains("-g"));
        }
    }
}

#[test]
fn variables_are_promoted_on_request() {
    let ir = "define i32 @f(i32 %n, i1 %c) {
        %sum = alloca i32\n %shared = alloca i32\n store i32 %n, ptr %sum\n call void @g(ptr %shared)\n br label %loop
        loop:\n %old = load i32, ptr %sum\n %new = add i32 %old, 1\n store i32 %new, ptr %sum
        br i1 %c, label %loop, label %exit
        exit:\n %last = load i32, ptr %sum\n ret i32 %last\n}
        declare void @g(ptr)";
    let mut options = Options::default();
    options.promote_variables = true;
    let shown = translate(ir, &options);
    assert!(shown.contains("%shared = OpVariable") && shown.matches("OpVariable").count() == 1, "{shown}");
    assert!(shown.contains("%new %loop") && shown.contains("OpReturnValue %new"), "{shown}");
}

#[test]
fn contraction_follows_the_option() {
    let kernel =
        |flags| format!("define spir_kernel void @k(float %x) {{\n %y = fadd {flags} float %x, %x\n ret void\n}}");
    for (contraction, expected) in
        [(Contraction::On, [true, false]), (Contraction::Off, [true; 2]), (Contraction::Fast, [false; 2])]
    {
        let mut options = Options::default();
        options.contraction = contraction;
        assert_eq!(
            ["", "contract"].map(|flags| translate(&kernel(flags), &options).contains("ContractionOff")),
            expected
        );
    }
}

#[test]
fn an_unknown_intrinsic_is_imported_only_if_its_prefix_is_allowed() {
    let ir = "declare i32 @llvm.genx.lane()\ndefine i32 @f() {\n %x = call i32 @llvm.genx.lane()\n ret i32 %x\n}";
    let mut options = Options::default();
    options.unknown_intrinsics = vec!["llvm.other.".into()];
    assert!(to_spirv(ir.as_bytes(), &options).unwrap_err().message().contains("`llvm.genx.lane` has no translation"));
    options.unknown_intrinsics.push("llvm.genx.".into());
    assert!(translate(ir, &options).contains("LinkageAttributes \"llvm.genx.lane\" Import"));
}

#[test]
fn auxiliary_data_is_kept_on_request() {
    let ir = "define void @f() \"key\"=\"value\" !note !0 {\n ret void\n}\n!0 = !{!\"text\", i32 7}";
    let mut options = Options::default();
    let kept = |options: &Options| {
        let text = String::from_utf8_lossy(&to_spirv(ir.as_bytes(), options).unwrap().bytes()).into_owned();
        ["NonSemantic.AuxData", "key", "value", "note", "text"].map(|string| text.contains(string))
    };
    assert_eq!(kept(&options), [false; 5]);
    options.preserve_auxdata = true;
    assert_eq!(kept(&options), [true; 5]);
}

/// Each chain is far longer than a recursive walk of it could be on this stack.
#[test]
fn long_chains_fit_a_small_stack() {
    const LENGTH: usize = 20_000;
    let chain = |link: &dyn Fn(usize, usize) -> String| (0..LENGTH).map(|at| link(at, at + 1)).collect::<String>();
    let calls = chain(&|a, b| format!("define void @f{a}(ptr %p) {{\n call void @f{b}(ptr %p)\n ret void\n}}\n"));
    let variables = chain(&|a, b| format!("@v{a} = addrspace(1) global ptr addrspace(1) @v{b}\n"));
    let loads = chain(&|a, b| format!(" %p{b} = load ptr, ptr %p{a}\n"));
    let blocks = chain(&|a, b| format!("b{b}:\n br label %b{a}\n"));
    let nest = (0..250).fold("ptr addrspace(1) @v".to_owned(), |inner, _| {
        format!("ptr addrspace(1) getelementptr (i8, {inner}, i64 1)")
    });
    let inputs = [
        format!("{calls}declare void @f{LENGTH}(ptr)"),
        format!("{variables}@v{LENGTH} = addrspace(1) global i32 0"),
        format!("define void @f(ptr %p0) {{\n{loads} ret void\n}}"),
        format!("define void @f() {{\n br label %b{LENGTH}\nb0:\n ret void\n{blocks}}}"),
        format!(
            "@v = addrspace(1) global i8 0\n@w = addrspace(1) global {nest}\ndefine ptr addrspace(1) @f() {{\n ret {nest}\n}}"
        ),
    ];
    let work = move || {
        inputs.iter().for_each(|ir| assert!(to_spirv(ir.as_bytes(), &Options::default()).unwrap().words().len() > 1000))
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_limits_on_lanes_hold() {
    let reduce = |lanes| {
        let (ty, name) = (format!("<{lanes} x i32>"), format!("@llvm.vector.reduce.add.v{lanes}i32"));
        let ir = format!(
            "declare i32 {name}({ty})\ndefine i32 @f({ty} %v) {{\n %r = call i32 {name}({ty} %v)\n ret i32 %r\n}}"
        );
        to_spirv(ir.as_bytes(), &Options::default()).map(|module| disassemble(&module).contains("SPV_EXT_long_vector"))
    };
    assert!(!reduce(1024).unwrap());
    assert_eq!(reduce(1025).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_limit_on_chains_of_aliases_holds() {
    let chain = |length| {
        let link = |at| format!("@a{} = alias i8, getelementptr (i8, ptr addrspace(1) @a{at}, i64 1)\n", at + 1);
        let aliases: String = (0..length).map(link).collect();
        let user = format!("define ptr addrspace(1) @f() {{\n ret ptr addrspace(1) @a{length}\n}}");
        to_spirv(format!("@a0 = addrspace(1) global i64 0\n{aliases}{user}").as_bytes(), &Options::default())
    };
    assert_eq!(disassemble(&chain(4).unwrap()).matches("OpPtrAccessChain").count(), 4);
    assert_eq!(chain(5).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_small_input_cannot_grow_without_bound() {
    let sums = |count| {
        let body: String = (0..count).map(|at| format!("%v{} = udiv <1000 x i8> %v{at}, %v0\n", at + 1)).collect();
        to_spirv(format!("define void @f(<1000 x i8> %v0) {{\n{body}ret void\n}}").as_bytes(), &Options::default())
    };
    assert!(sums(10).unwrap().words().len() > 100_000);
    assert_eq!(sums(1000).unwrap_err().kind(), ErrorKind::Limit);
}

/// The offset is that of clang 23. It is no case in `tests/to_spirv`, since LLVM 22 must be able to assemble those.
#[test]
fn vectors_may_be_aligned_as_their_elements_are() {
    let ir = r#"target datalayout = "e-ve"
        define ptr @f(ptr %p) {
          %at = getelementptr { i8, <4 x float> }, ptr %p, i32 0, i32 1
          ret ptr %at
        }"#;
    let text = disassemble(&to_spirv(ir.as_bytes(), &Options::default()).unwrap());
    let offsets: Vec<_> = text.lines().filter(|line| line.contains("OpConstant ")).collect();
    assert!(matches!(offsets[..], [offset] if offset.ends_with(" 4")), "{text}");
}
