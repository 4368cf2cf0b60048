//! The program at each limit and one past it, with a small stack and little memory. The readers' own tests have more.
#![cfg(target_os = "linux")]

use crate::opencl::Scratch;
use crate::tools::{assemble, fixture, instructions, lowered, op, words};
use std::path::Path;
use std::process::Command;

/// The message with which the program refuses `input`, if it does.
#[track_caller]
fn refusal(command: &str, input: &Path) -> Option<String> {
    let capped = format!("ulimit -s 2048 && ulimit -v 600000 && exec \"$0\" {command} \"$1\" -o /dev/null");
    let output =
        Command::new("sh").args(["-c", &capped, env!("CARGO_BIN_EXE_spirv-translate")]).arg(input).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {message}", output.status);
    (!output.status.success()).then_some(message)
}

#[track_caller]
fn assert_limit(command: &str, limit: usize, input: impl Fn(usize) -> Vec<u8>) {
    let scratch = Scratch::new();
    assert_eq!(refusal(command, &scratch.write("at", input(limit))), None);
    let message = refusal(command, &scratch.write("past", input(limit + 1))).expect("one more is refused");
    assert!(message.contains(&format!("past the limit of {limit}")), "{message}");
}

fn ir(text: String) -> Vec<u8> {
    format!("target triple = \"spir64\"\n{text}").into_bytes()
}

fn nested_arrays(depth: usize) -> Vec<u8> {
    let nest = |open: &str, inner: &str, depth: usize| format!("{}{inner}{}", open.repeat(depth), "]".repeat(depth));
    ir(format!("@v = addrspace(1) global {} zeroinitializer", nest("[1 x ", "i8", depth - 2)))
}

#[test]
fn limits_on_ir() {
    let deepest =
        (250..260).take_while(|&depth| spirv_translate::to_spirv(&nested_arrays(depth), &Default::default()).is_ok());
    let deepest = deepest.last().unwrap();
    assert!((256..=258).contains(&deepest));
    let scratch = Scratch::new();
    assert_eq!(refusal("to-builtins", &scratch.write("deep", lowered(nested_arrays(deepest)))), None);
    assert!(refusal("to-spv", &scratch.write("deeper", nested_arrays(100_000))).unwrap().contains("limit of 256"));

    assert_limit("to-spv", 2048, |bits| {
        ir(format!("define i{bits} @f(i{bits} %x) {{\n%y = add i{bits} %x, %x\nret i{bits} %y\n}}"))
    });
    assert_limit("to-spv", 1024, |count| {
        ir(format!(
            "define void @f() {} {{\nret void\n}}",
            (0..count).map(|n| format!("\"a{n}\" ")).collect::<String>()
        ))
    });
    assert_limit("to-spv", 1024, |lanes| {
        let callee = format!("<{lanes} x half> @__builtin_spirv_ConvertE4M3ToFP16EXT(<{lanes} x i8>");
        ir(format!("declare {callee})\ndefine void @f() {{\ncall {callee} undef)\nret void\n}}"))
    });
    assert_limit("to-spv", 256, |count| {
        ir(format!(
            "@note = private constant [2 x i8] c\"a\\00\", section \"llvm.metadata\"\n\
             @arguments = private constant [{count} x i32] zeroinitializer, section \"llvm.metadata\"\n\
             define void @f() {{\n%v = alloca i32\n\
             call void @llvm.var.annotation.p0.p0(ptr %v, ptr @note, ptr null, i32 1, ptr @arguments)\nret void\n}}"
        ))
    });
    assert_limit("to-spv", 1 << 14, |bytes| {
        ir(format!(
            "@note = private constant [{bytes} x i8] c\"{}\\00\", section \"llvm.metadata\"\n\
             declare void @llvm.var.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)\n\
             define void @f() {{\n%v = alloca i32\n\
             call void @llvm.var.annotation.p0.p0(ptr %v, ptr @note, ptr null, i32 1, ptr null)\nret void\n}}",
            "a".repeat(bytes - 1)
        ))
    });
}

#[test]
fn limits_on_spirv() {
    let module = lowered(std::fs::read(fixture("examples/quantize.ll")).unwrap());
    let (all, bound) = (instructions(&module), words(&module)[3]);
    assert_limit("to-spv", 1 << 22, |unused| assemble((unused + module.len() / 4) as u32, &all));
    assert_limit("to-builtins --emit spv", 256, |size| {
        let (mut all, group) = (all.clone(), bound);
        let at = all.iter().position(|(opcode, _)| *opcode == 71).unwrap();
        let text = |n: usize| u32::from_le_bytes([b'a' + (n % 26) as u8, b'a' + (n / 26) as u8, 0, 0]);
        let applied = [(73, vec![group]), (74, vec![group, all[at].1[0]])];
        all.splice(at..at, (0..size).map(|n| (71, vec![group, 5635, text(n)])).chain(applied));
        assemble(bound + 1, &all)
    });
}

#[test]
fn the_limit_on_moved_constants() {
    // A chain of 512 conversions between the FP8 formats. Each whole chain is computed by one function.
    assert_limit("to-builtins --emit spv", 1 << 18, |moved| {
        let (chain, first) = (512, 10);
        let mut all =
            vec![(17, vec![5]), (17, vec![6]), (17, vec![4212]), (14, vec![2, 2]), (19, vec![1]), (33, vec![2, 1])];
        all.extend([(22, vec![3, 8, 4214]), (22, vec![4, 8, 4215]), (50, vec![3, first, 0x38])]);
        all.extend((1..=chain).map(|n| (52, vec![3 + n % 2, first + n, 115, first + n - 1])));
        let mut id = first + chain + 1;
        for start in (0..moved as u32).step_by(chain as usize) {
            let length = chain.min(moved as u32 - start);
            all.extend([
                (54, vec![1, id, 0, 2]),
                (248, vec![id + 1]),
                (83, vec![3 + length % 2, id + 2, first + length]),
            ]);
            all.extend([(253, vec![]), (56, vec![])]);
            id += 3;
        }
        assemble(id, &all)
    });
}

#[test]
fn the_limit_on_size() {
    let scratch = Scratch::new();
    let sparse = std::fs::File::create(scratch.path("vast")).unwrap();
    sparse.set_len(spirv_translate::INPUT_LIMIT as u64 + 1).unwrap();
    assert!(refusal("to-spv", &scratch.path("vast")).unwrap().contains("up to 1073741824 bytes"));
}

#[test]
fn a_small_file_gives_a_small_output_or_none() {
    let doubling: String = (0..60).map(|n| format!("%t{} = type {{ %t{n}, %t{n} }}\n", n + 1)).collect();
    let scratch = Scratch::new();
    for text in [
        "@v = addrspace(1) global [4000000000 x i8] zeroinitializer".to_owned(),
        format!("%t0 = type {{ i8 }}\n{doubling}@v = addrspace(1) global %t60 zeroinitializer"),
        format!(
            "%t0 = type {{ i24 }}\n{doubling}define void @f(ptr %p) {{\nstore %t60 zeroinitializer, ptr %p\nret void\n}}"
        ),
        "define void @f(ptr %p) {\ncall void @llvm.memset.p0.i64(ptr %p, i8 7, i64 4000000000, i1 0)\nret void\n}\n\
         declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)"
            .to_owned(),
    ] {
        if refusal("to-spv", &scratch.write("in", ir(text.clone()))).is_none() {
            let module = lowered(ir(text));
            assert!(module.len() < 10_000);
            assert_eq!(refusal("to-builtins", &scratch.write("out", module)), None);
        }
    }
}

#[test]
fn kernels_cannot_walk_one_cycle_of_calls_without_end() {
    // What a function in a cycle can reach is not remembered, so each kernel walks the whole of it.
    let module = |count: usize| {
        let caller = |n| format!("define internal void @f{n}() {{\ncall void @f{}()\nret void\n}}\n", (n + 1) % count);
        let kernel = |n| format!("define spir_kernel void @k{n}() {{\ncall void @f0()\nret void\n}}\n");
        ir((0..count).map(caller).chain((0..count).map(kernel)).collect())
    };
    let scratch = Scratch::new();
    assert_eq!(refusal("to-spv", &scratch.write("few", module(300))), None);
    assert!(refusal("to-spv", &scratch.write("many", module(5000))).unwrap().contains("limit of 4"));
}

#[test]
fn an_instruction_that_is_too_long_is_refused_whatever_pass_follows() {
    let scratch = Scratch::new();
    let call = "call half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 0)";
    for (ty, cases, rest) in [("i32", 32_767, ""), ("i32", 32_767, call), ("i24", 32_767, ""), ("i1024", 2000, "")] {
        let cases: String = (0..cases).map(|n| format!("{ty} {n}, label %end\n")).collect();
        let text = format!(
            "declare half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)\n\
             define void @f({ty} %x) {{\nswitch {ty} %x, label %end [{cases}]\nend:\n{rest}\nret void\n}}"
        );
        let message = refusal("to-spv", &scratch.write("in", ir(text))).unwrap();
        assert!(message.contains("OpSwitch would need more than") && message.contains("in:4:1"), "{message}");
    }
}

#[test]
fn what_many_uses_share_is_counted_at_each() {
    const USES: usize = 5000;
    let each = |item: &dyn Fn(usize) -> String| (0..USES).map(item).collect::<String>();
    let loops = each(&|n| format!("b{n}:\nbr i1 %c, label %b{n}, label %b{}, !llvm.loop !0\n", n + 1));
    let hints = format!("!0 = !{{!0{}}}\n!1 = !{{!\"llvm.loop.unroll.disable\"}}", ", !1".repeat(USES));
    let kernels =
        each(&|n| format!("define spir_kernel void @k{n}(ptr %p) !kernel_arg_type_qual !0 {{\nret void\n}}\n"));
    let entries = each(&|_| "{ptr addrspace(1), ptr} {ptr addrspace(1) @v, ptr @note},".into());
    let scratch = Scratch::new();
    for text in [
        format!("define void @f(i1 %c) {{\nbr label %b0\n{loops}b{USES}:\nret void\n}}\n{hints}"),
        format!("{kernels}!0 = !{{!\"{}\"}}", "const ".repeat(4 * USES)),
        format!(
            "@v = addrspace(1) global i8 0\n@note = private constant [16000 x i8] c\"{}\", section \"llvm.metadata\"\n\
             @llvm.global.annotations = appending global [{USES} x {{ptr addrspace(1), ptr}}] [{}]",
            "a".repeat(16_000),
            entries.trim_end_matches(',')
        ),
    ] {
        assert!(refusal("to-spv", &scratch.write("in", ir(text))).unwrap().contains("limit of 4"));
    }
}

#[test]
fn a_member_is_not_counted_with_the_decorations_of_the_others() {
    const MEMBERS: u32 = 3000;
    let (void, int, structure, to_structure, to_int, signature, first) = (1, 2, 3, 4, 5, 6, 10);
    let mut all = vec![(op::CAPABILITY, vec![5]), (op::CAPABILITY, vec![6]), (op::MEMORY_MODEL, vec![2, 2])];
    // OpMemberDecorate with UserSemantic "a".
    all.extend((0..MEMBERS).map(|member| (72, vec![structure, member, 5635, b'a'.into()])));
    all.extend([(19, vec![void]), (op::TYPE_INT, vec![int, 32, 0])]);
    all.push((30, [structure].into_iter().chain((0..MEMBERS).map(|_| int)).collect()));
    all.extend([(32, vec![to_structure, 7, structure]), (32, vec![to_int, 7, int])]);
    all.push((op::TYPE_FUNCTION, vec![signature, void, to_structure]));
    all.extend((0..MEMBERS).map(|member| (43, vec![int, first + member, member])));
    all.extend([(op::FUNCTION, vec![void, 7, 0, signature]), (op::FUNCTION_PARAMETER, vec![to_structure, 8])]);
    all.push((op::LABEL, vec![9]));
    // OpInBoundsAccessChain, and then OpReturn.
    all.extend((0..MEMBERS).map(|member| (66, vec![to_int, first + MEMBERS + member, 8, first + member])));
    all.extend([(253, vec![]), (op::FUNCTION_END, vec![])]);
    let text = spirv_translate::to_llvm_text(&assemble(first + 2 * MEMBERS, &all), &Default::default()).unwrap();
    assert_eq!(text.lines().filter(|line| line.contains("!spirv.Decorations")).count(), MEMBERS as usize);
}

#[test]
fn the_capabilities_are_not_read_again_for_each_rounding_mode() {
    const COUNT: u32 = 40_000;
    let (void, float, signature, function, parameter, label, first) = (1, 2, 3, 4, 5, 6, 10);
    // Addresses, Kernel, Linkage, many times Int64, and RoundedDivideSqrtINTEL with its extension.
    let capabilities = [4, 6, 5].into_iter().chain((0..COUNT).map(|_| 11)).chain([6265]);
    let mut all: Vec<_> = capabilities.map(|capability| (op::CAPABILITY, vec![capability])).collect();
    all.extend([(10, words(b"SPV_INTEL_rounded_divide_sqrt\0\0\0")), (op::MEMORY_MODEL, vec![2, 2])]);
    // FPRoundingMode RTE.
    all.extend((0..COUNT).map(|index| (op::DECORATE, vec![first + index, 39, 0])));
    all.extend([
        (19, vec![void]),
        (op::TYPE_FLOAT, vec![float, 32]),
        (op::TYPE_FUNCTION, vec![signature, void, float]),
    ]);
    all.extend([(op::FUNCTION, vec![void, function, 0, signature]), (op::FUNCTION_PARAMETER, vec![float, parameter])]);
    all.push((op::LABEL, vec![label]));
    // OpFDiv, and then OpReturn.
    all.extend((0..COUNT).map(|index| (136, vec![float, first + index, parameter, parameter])));
    all.extend([(253, vec![]), (op::FUNCTION_END, vec![])]);
    let module = assemble(first + COUNT, &all);

    // In quadratic time, this would take many minutes.
    assert!(spirv_translate::check(&module, &Default::default()).unwrap().warnings.is_empty());
}

#[test]
fn the_manual_has_every_limit() {
    let read = |path: &str| std::fs::read_to_string(fixture(path)).unwrap();
    let (source, manual) = (read("src/limits.rs"), read("docs/limits.md"));
    let names: Vec<_> =
        source.lines().filter_map(|line| line.strip_prefix("pub(crate) const ")?.split(':').next()).collect();
    assert_eq!(names.iter().find(|name| !manual.contains(&format!("| `{name}` |"))), None);
    assert_eq!(names.len(), manual.matches("\n| `").count());
}
