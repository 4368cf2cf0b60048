//! Debug information, to SPIR-V in each format and back.

use std::fmt::Write;
use std::fs;

use spirv_translate::{
    DebugInfo, Emulation, Options, Target, check, to_llvm_bitcode, to_llvm_text, to_spirv, translate,
};

use crate::tools::{bytes, fixture, instructions, khronos_ir, repeatable, run_on, validate, words};

const FORMATS: [DebugInfo; 3] = [DebugInfo::OpenCl100, DebugInfo::Shader100, DebugInfo::Shader200];
const INPUTS: [&str; 5] = ["types.bc", "layouts.ll", "fortran.ll", "corners.ll", "passes.ll"];

fn input(name: &str) -> Vec<u8> {
    fs::read(fixture(&format!("tests/debug/{name}"))).unwrap()
}

fn options(format: DebugInfo, has_extras: bool) -> Options {
    let mut options = Options::default();
    options.debug_info = format;
    options.debug_extras = has_extras;
    options
}

#[track_caller]
fn module(input: &[u8], options: &Options) -> Vec<u8> {
    repeatable(|| to_spirv(input, options)).bytes().into_owned()
}

/// The IR that comes back. Each node has the names of those that it names in place of their numbers.
#[track_caller]
fn round_trip(input: &[u8], options: &Options) -> String {
    let text = repeatable(|| to_llvm_text(&module(input, options), &Options::default()));
    let nodes = text.lines().filter_map(|line| line.strip_prefix('!')?.split_once(" = "));
    let name = |node: &str| Some(node.split_once("name: \"")?.1.split_once('"')?.0.to_owned());
    let mut names: Vec<_> =
        nodes.filter_map(|(number, node)| Some((number.parse::<u32>().ok()?, name(node)?))).collect();
    names.reverse();
    let ends = [",", ")", "}"];
    let replace = |text: String, (number, name): (u32, String)| {
        ends.iter().fold(text, |text, end| text.replace(&format!("!{number}{end}"), &format!("<{name}>{end}")))
    };
    names.into_iter().fold(text.clone(), replace)
}

/// Each row is parts that must all be on one line.
#[track_caller]
fn assert_has(text: &str, rows: &[&[&str]]) {
    for parts in rows {
        assert!(text.lines().any(|line| parts.iter().all(|part| line.contains(part))), "no {parts:?} in\n{text}");
    }
}

#[test]
fn what_cpp_has_comes_back_in_every_format() {
    for (format, has_extras) in FORMATS.into_iter().flat_map(|format| [(format, false), (format, true)]) {
        let text = round_trip(&input("types.bc"), &options(format, has_extras));
        assert_has(
            &text,
            &[
                &["DW_TAG_structure_type, name: \"Point\"", "line: 16", "scope: <v1>", "size: 64"],
                &["DW_TAG_member, name: \"y\"", "scope: <Point>", "baseType: <length>", "size: 32, offset: 32"],
                &["DW_TAG_member, name: \"high\"", "size: 5, offset: 3", "DIFlagBitField"],
                &["name: \"kind\"", "DIFlagStaticMember", "extraData: i32 7"],
                &["DW_TAG_pointer_type", "baseType: <Node>", "dwarfAddressSpace: 1"],
                &["DW_TAG_rvalue_reference_type", "baseType: <int>"],
                &["DIEnumerator(name: \"Y\", value: 200, isUnsigned: true)"],
                &["DIEnumerator(name: \"Minus\", value: -1)"],
                &["DIEnumerator(name: \"Back\", value: -1099511627776)"],
                &["DITemplateValueParameter(name: \"N\", type: <int>, value: i32 2)"],
                &["DINamespace(scope: <geometry>, name: \"v1\""],
                &["DISubprogram(scope: <Shape>, name: \"corners\"", "DISPFlagDefinition", "declaration: <corners>"],
                &["DILocalVariable(scope: <sum>, name: \"extra\"", "line: 46", "arg: 2"],
                &["DILexicalBlock(scope: <sum>", "line: 48, column: 3"],
                &["#dbg_declare(ptr %total, <total>"],
                &["DIGlobalVariableExpression(var: <limit>, expr: !DIExpression(DW_OP_constu, 40, DW_OP_stack_value))"],
                &["@_ZN8geometry6originE = ", "!dbg"],
            ],
        );
        assert_eq!(text.matches("name: \"Node\"").count(), 1, "a recursive type is one node again");
    }
}

#[test]
fn the_extras_keep_what_spirv_val_rejects() {
    for format in FORMATS.into_iter().chain([DebugInfo::Legacy]) {
        let module = module(&input("types.bc"), &options(format, true));
        assert!(!check(&module, &Options::default()).unwrap().warnings.is_empty());
        assert_has(
            &round_trip(&input("types.bc"), &options(format, true)),
            &[
                &["DW_TAG_typedef, name: \"float8\""],
                &["DW_TAG_typedef, name: \"length\"", "baseType: <real>"],
                &["DW_TAG_inheritance", "scope: <Shape>", "baseType: <Base>"],
                &["DW_TAG_GNU_template_parameter_pack, name: \"Parts\""],
                &["DW_TAG_GNU_template_template_param, name: \"Holder\", value: !\"Row\""],
                &["DW_TAG_imported_declaration", "entity: <geometry>", "name: \"shapes\""],
                &["<sides>, <closed>, <Shape>, <corners>}"],
            ],
        );
    }
}

#[test]
fn fortran_comes_back_from_version_200() {
    assert_has(
        &round_trip(&input("fortran.ll"), &options(DebugInfo::Shader200, true)),
        &[
            &["DW_LANG_Fortran95", "producer: \"a Fortran compiler\""],
            &[
                "filename: \"solve.f90\", directory: \"/src\"",
                "CSK_MD5, checksum: \"00112233445566778899aabbccddeeff\"",
            ],
            &["DIModule(", "name: \"tables\", configMacros: \"-DN=6\", includePath: \"/include\", line: 1"],
            &["DISubrange(lowerBound: -1, upperBound: 1)"],
            &["DISubrange(lowerBound: 1, upperBound: <n>)"],
            &["DW_TAG_array_type", "dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref)", "allocated:"],
            &["DIStringType(name: \"CHARACTER_0\", stringLength: <n>)"],
            &["DIStringType(name: \"CHARACTER_2\", stringLengthExpression:", "stringLocationExpression:"],
            &["COMPLEX*8", "DW_ATE_complex_float"],
            &["targetFuncName: \"solve_\""],
            &["#dbg_value(!DIArgList(i64 %n), <double>, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_constu, 2, DW_OP_mul"],
        ],
    );
}

#[test]
fn text_and_bitcode_of_one_module_give_the_same() {
    let options = options(DebugInfo::Shader200, true);
    assert_eq!(round_trip(&input("types.ll"), &options), round_trip(&input("types.bc"), &options));
}

#[test]
fn a_rewritten_value_is_right_or_optimised_out() {
    let mut options = options(DebugInfo::OpenCl100, false);
    options.emulate = "all".parse::<Emulation>().unwrap();
    assert_has(
        &round_trip(&input("passes.ll"), &options),
        &[
            &["#dbg_value(i8 %code, <code>"],
            &["%code = call", "line: 3,"],
            &["#dbg_value(i32 undef, <odd>"],
            &["#dbg_value(i32 undef, <lanes>, !DIExpression(DW_OP_LLVM_fragment, 0, 160)"],
            &["#dbg_value(i32 undef, <elsewhere>"],
            &["#dbg_value(i32 undef, <sum>"],
            &["#dbg_declare(ptr %slot, <tracked>"],
            &["store i8 %code", "line: 12, column: 0, scope: <inner>, inlinedAt:"],
        ],
    );
}

#[test]
fn a_rewritten_type_has_the_layout_of_the_source() {
    let plain = round_trip(&input("layouts.ll"), &options(DebugInfo::OpenCl100, false));
    assert_has(&plain, &[&["DISubrange(count: 8)"], &["<five>", "DW_OP_LLVM_fragment, 160, 96"]]);
    let exact = round_trip(&input("layouts.ll"), &options(DebugInfo::OpenCl100, true));
    // The language is no longer Fortran, so the index that runs fastest comes last.
    let place = |range: &str| exact.find(range).unwrap_or_else(|| panic!("no {range} in\n{exact}"));
    assert!(place("DISubrange(count: 3") < place("DISubrange(count: 4, lowerBound: -2"), "{exact}");
    assert!(!plain.contains("count: 77") && !exact.contains("count: 77"), "the descriptor would be shown as elements");
}

#[test]
fn records_are_put_in_the_form_that_readers_take() {
    let text = round_trip(&input("layouts.ll"), &options(DebugInfo::OpenCl100, false));
    assert_has(&text, &[&["#dbg_value(i32 %n, <sum>", "DW_OP_plus_uconst, 100, DW_OP_constu, 0, DW_OP_swap"]]);
    assert_eq!(text.matches("arg: 1").count(), 1, "{text}");
}

#[test]
fn the_producer_is_named_before_the_alias_scopes() {
    const MODULE_PROCESSED: u16 = 330;
    const ALIAS_DOMAIN: u16 = 5911;
    let mut options = options(DebugInfo::OpenCl100, true);
    options.keep_hints = true;
    options.extensions = "+SPV_INTEL_memory_access_aliasing".parse().unwrap();
    let found = instructions(&module(&input("layouts.ll"), &options));
    let place = |wanted| found.iter().position(|&(op, _)| op == wanted).unwrap();
    assert!(place(MODULE_PROCESSED) < place(ALIAS_DOMAIN));
}

#[test]
fn a_promoted_variable_keeps_its_values() {
    let mut options = options(DebugInfo::OpenCl100, false);
    options.promote_variables = true;
    let text = round_trip(&input("types.bc"), &options);
    assert_has(&text, &[&["#dbg_value(i32 %x, <x>, !DIExpression()"], &["#dbg_value(i32 %add, <total>"]]);
}

#[test]
fn macros_and_the_text_of_files_are_kept() {
    let long_text = "// a line\\0A".repeat(40_000);
    let source = String::from_utf8(input("passes.ll")).unwrap().replace("// the text", &long_text);
    let mut options = options(DebugInfo::Shader100, false);
    assert!(!round_trip(source.as_bytes(), &options).contains("DIMacro"));
    options.debug_macros = true;
    assert_has(
        &round_trip(source.as_bytes(), &options),
        &[
            &["DIMacro(type: DW_MACINFO_define, line: 1, name: \"TWICE(x)\", value: \"2 * x\")"],
            &["DIMacro(type: DW_MACINFO_undef, line: 2, name: \"TWICE\")"],
            &["DIMacroFile(file: <passes.cl>"],
            &["DIFile(filename: \"passes.cl\"", &format!("source: \"{long_text}\"")],
        ],
    );
}

/// The opcodes of the functions, and the capabilities.
fn code(module: &[u8]) -> Vec<(u16, usize)> {
    const LINES: [u16; 2] = [8, 317];
    const EXT_INST: u16 = 12;
    use crate::tools::op::{CAPABILITY, FUNCTION};
    let all = instructions(module);
    let void = all.iter().find(|(opcode, _)| *opcode == 19).map(|(_, operands)| operands[0]);
    let functions = all.iter().skip_while(|(opcode, _)| *opcode != FUNCTION);
    let is_debug =
        |opcode, operands: &[u32]| LINES.contains(&opcode) || opcode == EXT_INST && Some(operands[0]) == void;
    let code = functions.filter(|(opcode, operands)| !is_debug(*opcode, operands));
    let capabilities =
        all.iter().filter(|(opcode, _)| *opcode == CAPABILITY).map(|(opcode, words)| (*opcode, words[0] as usize));
    capabilities.chain(code.map(|(opcode, operands)| (*opcode, operands.len()))).collect()
}

#[test]
fn the_code_and_the_capabilities_are_those_without_debug_information() {
    for name in INPUTS {
        let plain = module(&input(name), &options(DebugInfo::None, false));
        assert!(
            instructions(&plain).iter().all(|(opcode, _)| ![7, 8, 317].contains(opcode)),
            "{name} has a string or a line"
        );
        for format in FORMATS {
            assert_eq!(code(&module(&input(name), &options(format, false))), code(&plain), "{name} as {format:?}");
        }
    }
}

#[test]
fn debug_information_shares_the_type_void_with_code_whose_types_were_rewritten() {
    let ir = br#"target triple = "spir64"
        declare spir_func <8 x half> @__builtin_spirv_ConvertInt4ToFP16INTEL(i32)
        define spir_kernel void @k(ptr addrspace(1) %to, i32 %packed) !dbg !3 {
          %values = call spir_func <8 x half> @__builtin_spirv_ConvertInt4ToFP16INTEL(i32 %packed), !dbg !5
          store <8 x half> %values, ptr addrspace(1) %to
          ret void
        }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
        !1 = !DIFile(filename: "k.cl", directory: "/")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
        !4 = !DISubroutineType(types: !{null})
        !5 = !DILocation(line: 2, column: 3, scope: !3)"#;
    for format in FORMATS {
        check(&module(ir, &options(format, false)), &Options::default()).unwrap();
    }
}

#[test]
fn what_is_left_out_is_listed() {
    let mut options = options(DebugInfo::Shader200, false);
    options.verbose = true;
    options.extensions = "-all".parse().unwrap();
    options.max_version = Some("1.4".parse().unwrap());
    let notes = translate(&input("types.bc"), Target::Spirv, &options).unwrap().notes;
    let notes: String = notes.iter().map(|note| format!("{note}\n")).collect();
    assert_has(
        &notes,
        &[
            &["rewrote NonSemantic.Shader.DebugInfo.200 as OpenCL.DebugInfo.100", "+SPV_KHR_non_semantic_info"],
            &["rewrote a typedef in debug information", "`--debug-extras` keeps it"],
            &["dropped an import in debug information"],
        ],
    );
}

/// A function whose variable has the type `!10` and the scope `!11`, inlined at `!12`. Each of the three starts a chain
/// of `length` nodes.
fn chains(length: usize, is_cycle: bool) -> String {
    let mut text = "target triple = \"spir64\"
        define void @f(i32 %a) !dbg !2 {
          #dbg_value(i32 %a, !4, !DIExpression(), !5)
          ret void, !dbg !5
        }
        !llvm.dbg.cu = !{!0}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
        !1 = !DIFile(filename: \"a.c\", directory: \"\")
        !2 = distinct !DISubprogram(name: \"f\", file: !1, unit: !0)
        !3 = !DIBasicType(name: \"int\", size: 32, encoding: DW_ATE_signed)
        !4 = !DILocalVariable(name: \"v\", scope: !11, type: !10)
        !5 = !DILocation(line: 1, scope: !11, inlinedAt: !12)\n"
        .to_owned();
    let tags = ["typedef", "pointer_type", "const_type"];
    for link in 0..length {
        let first = 10 + 3 * link;
        let [ty, scope, call] = match (link + 1 == length, is_cycle) {
            (false, _) => [3, 4, 5].map(|step| format!("!{}", first + step)),
            (true, false) => ["!3", "!2", "null"].map(String::from),
            (true, true) => ["!10", "!11", "!12"].map(String::from),
        };
        _ = writeln!(text, "!{first} = !DIDerivedType(tag: DW_TAG_{}, baseType: {ty})", tags[link % 3]);
        _ = writeln!(text, "!{} = distinct !DILexicalBlock(scope: {scope}, file: !1, line: 1)", first + 1);
        _ = writeln!(text, "!{} = distinct !DILocation(line: 2, scope: !2, inlinedAt: {call})", first + 2);
    }
    text
}

#[test]
fn nodes_may_nest_to_any_depth() {
    const DEPTH: usize = 10_000;
    let module = module(chains(DEPTH, false).as_bytes(), &options(DebugInfo::OpenCl100, true));
    let text = to_llvm_text(&module, &Options::default()).unwrap();
    for part in ["DIDerivedType", "DILexicalBlock", "DILocation(line: 2"] {
        assert_eq!(text.matches(part).count(), DEPTH);
    }
}

#[test]
fn cycles_and_faults_in_nodes_are_no_reason_to_refuse() {
    let sound = chains(3, false);
    let faults = [
        chains(3, true),
        chains(1, true),
        chains(3, true).replace("scope: !11, type", "scope: !2, type"),
        sound.replace("size: 32", "size: [what], novel: !DINovelty(of: (llvm, 99))"),
        sound.replace("!DIExpression()", "!DIExpression(DW_OP_novelty, DW_OP_LLVM_fragment)"),
        sound.replace("type: !10", "type: !1").replace("file: !1)", "file: !3)"),
    ];
    for (source, format, has_extras) in faults
        .iter()
        .flat_map(|source| FORMATS.map(|format| [(source, format, false), (source, format, true)]))
        .flatten()
    {
        assert_has(&round_trip(source.as_bytes(), &options(format, has_extras)), &[&["define", "@f(i32 %a)"]]);
    }
}

/// Modules in which some operands of debug instructions name other things.
fn damaged_modules(count: usize) -> impl Iterator<Item = Vec<u8>> {
    const EXT_INST: u32 = 12;
    let mut random = fastrand::Rng::with_seed(14);
    let pairs = ["fortran.ll", "corners.ll"].into_iter().flat_map(|name| FORMATS.map(|format| (name, format)));
    let modules: Vec<_> = pairs.map(|(name, format)| words(&module(&input(name), &options(format, true)))).collect();
    (0..count).map(move |round| {
        let mut words = modules[round % modules.len()].clone();
        let starts = std::iter::successors(Some(5), |&at| Some(at + (*words.get(at)? >> 16) as usize));
        let debug = starts.filter(|&at| words.get(at).is_some_and(|first| first & 0xffff == EXT_INST));
        let operands: Vec<usize> = debug.flat_map(|at| at + 4..at + (words[at] >> 16) as usize).collect();
        for _ in 0..random.usize(1..6) {
            words[*random.choice(&operands).unwrap()] = words[*random.choice(&operands).unwrap()];
        }
        bytes(&words)
    })
}

#[test]
fn damaged_debug_instructions_leave_the_code_whole() {
    for module in damaged_modules(300) {
        let text = to_llvm_text(&module, &Options::default()).unwrap();
        assert!(text.contains("store i64 %n, ptr %size") || text.contains("ret i32 %result"));
    }
}

/// Asks LLVM, which must not drop the debug information as invalid.
#[track_caller]
fn assert_llvm_accepts(module: &[u8], tools: &[&str]) {
    let text = to_llvm_text(module, &Options::default()).unwrap();
    let bitcode = to_llvm_bitcode(module, &Options::default()).unwrap();
    for (&tool, ir) in tools.iter().flat_map(|tool| [(tool, text.as_bytes()), (tool, &bitcode[..])]) {
        let flags: &[&str] = match tool {
            "clang-23" => &["--target=spir64", "-S", "-emit-llvm", "-g", "-o", "-", "-x", "ir"],
            _ => &["-passes=verify", "-S"],
        };
        let printed = String::from_utf8(run_on(tool, flags, ir)).unwrap();
        assert_eq!(printed.contains("DICompileUnit"), text.contains("DICompileUnit"), "{tool} drops it from\n{text}");
    }
}

#[test]
#[ignore = "needs spirv-val, khronos, opt-19, opt-22 and clang-23"]
fn validators_and_readers_take_each_format() {
    for (name, format, has_extras) in INPUTS
        .into_iter()
        .flat_map(|name| FORMATS.map(|format| [(name, format, false), (name, format, true)]))
        .flatten()
    {
        let mut options = options(format, has_extras);
        options.emulate = "all".parse::<Emulation>().unwrap();
        let module = module(&input(name), &options);
        if !has_extras {
            validate(&module);
        }
        assert!(khronos_ir(&module).contains("DILocalVariable"), "{name} as {format:?}");
        assert_llvm_accepts(&module, &["opt-19", "opt-22", "clang-23"]);
    }
}

#[test]
#[ignore = "needs opt-22"]
fn llvm_accepts_what_comes_of_damaged_debug_instructions() {
    damaged_modules(300).for_each(|module| assert_llvm_accepts(&module, &["opt-22"]));
}

#[test]
#[ignore = "needs clang-23 and opt-22"]
fn the_debug_information_of_clangs_own_back_end_is_read() {
    let flags = [
        "--target=spirv64",
        "-cl-std=CL2.0",
        "-g",
        "-O0",
        "-c",
        "-o",
        "-",
        "-mllvm",
        "-spirv-ext=+SPV_KHR_non_semantic_info",
        "-x",
        "cl",
    ];
    let module = run_on("clang-23", &flags, "kernel void fill(global int *out) { int value = 4; *out = value; }");
    assert!(to_llvm_text(&module, &Options::default()).unwrap().contains("DIBasicType(name: \"int\""));
    assert_llvm_accepts(&module, &["opt-22"]);
}
