//! Modules of IR that grow in one dimension each, for the benchmark of growth and the tests of memory.

pub fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

pub fn kernel(body: String) -> String {
    format!("define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {{\nentry:\n{body}\nret void\n}}\n")
}

/// Branches from the entry block to `count` blocks that all lead to `join`.
fn fan(count: usize) -> String {
    let cases = repeat(count, |n| format!("i32 {n}, label %b{n}\n"));
    format!("switch i32 %x, label %join [{cases}]\n{}join:\n", repeat(count, |n| format!("b{n}:\nbr label %join\n")))
}

/// A kernel with debug information, in which `!3` is the subprogram and `!4` is `int`.
fn described(body: String, nodes: String) -> String {
    kernel(body).replacen(" {", " !dbg !3 {", 1)
        + r#"!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
"# + &nodes
}

/// The record that `%x` is the value of a new variable.
fn variable(n: usize, ty: usize, scope: usize) -> String {
    let variable = format!("!DILocalVariable(name: \"v{n}\", scope: !{scope}, file: !1, line: {n}, type: !{ty})");
    format!("#dbg_value(i32 %x, {variable}, !DIExpression(), !DILocation(line: {n}, scope: !{scope}))\n")
}

/// Each dimension, with its smaller size and what makes a module of a size. One instruction holds 32,000 cases or
/// inputs at most, so those are repeated.
pub type Dimension = (&'static str, usize, fn(usize) -> String);

pub const DIMENSIONS: &[Dimension] = &[
    ("functions", 10_000, |size| repeat(size, |n| format!("define i32 @f{n}(i32 %x) {{\nret i32 %x\n}}\n"))),
    ("kernels", 5_000, |size| {
        let body = "%i = call i64 @_Z13get_global_idj(i32 0)\nstore i64 %i, ptr addrspace(1) %p\nret void";
        repeat(size, |n| format!("define spir_kernel void @k{n}(ptr addrspace(1) %p) {{\n{body}\n}}\n"))
            + "declare i64 @_Z13get_global_idj(i32)\n"
    }),
    ("blocks", 20_000, |size| {
        let block = |n| {
            format!("b{n}:\n%c{n} = icmp eq i32 %x, {}\nbr i1 %c{n}, label %b{}, label %b{}\n", n % 9, n + 1, n / 2)
        };
        kernel(format!("br label %b0\n{}b{size}:", repeat(size, block)))
    }),
    ("types", 10_000, |size| {
        let types = repeat(size, |n| format!("%t{n} = type {{ i32, [{} x i8] }}\n", n + 1));
        types + &kernel(repeat(size, |n| format!("%v{n} = alloca %t{n}\n")))
    }),
    ("constants", 20_000, |size| {
        kernel(repeat(size, |n| format!("store volatile i64 {}, ptr addrspace(1) %p\n", (n as u64) << 32)))
    }),
    ("globals", 5_000, |size| {
        let globals = repeat(size, |n| format!("@g{n} = addrspace(1) global i32 {n}\n"));
        let user =
            |n| format!("define spir_kernel void @k{n}() {{\nstore i32 0, ptr addrspace(1) @g{n}\nret void\n}}\n");
        globals + &repeat(size, user)
    }),
    ("decorations on one id", 10_000, |size| {
        let list = (0..size).map(|n| format!("!{}", n + 1)).collect::<Vec<_>>().join(", ");
        let nodes = repeat(size, |n| format!("!{} = !{{i32 5635, !\"note {n}\"}}\n", n + 1));
        format!("@g = addrspace(1) global i32 0, !spirv.Decorations !0\n!0 = !{{{list}}}\n{nodes}")
    }),
    ("metadata", 20_000, |size| {
        let nodes = repeat(size, |n| format!("!{n} = !{{!\"node {n}\", !{}}}\n", n / 2));
        kernel(repeat(size, |n| format!("store i32 %x, ptr addrspace(1) %p, !note !{n}\n"))) + &nodes
    }),
    ("switch cases", 1_600, |size| repeat(10, |n| kernel(fan(size)).replace("@k", &format!("@k{n}")))),
    ("phi inputs", 1_600, |size| {
        let inputs = repeat(size, |n| format!(", [{}, %b{n}]", n % 7));
        kernel(fan(size) + &repeat(10, |n| format!("%v{n} = phi i32 [%x, %entry]{inputs}\n")))
    }),
    ("depth of calls", 10_000, |size| {
        let link = |n| {
            format!(
                "define void @f{n}(ptr addrspace(1) %p) {{\ncall void @f{}(ptr addrspace(1) %p)\nret void\n}}\n",
                n + 1
            )
        };
        let leaf = format!(
            "define void @f{size}(ptr addrspace(1) %p) {{\nstore float 1.0, ptr addrspace(1) %p\nret void\n}}\n"
        );
        kernel("call void @f0(ptr addrspace(1) %p)".into()) + &repeat(size, link) + &leaf
    }),
    ("kernels on one deep call graph", 3_000, |size| {
        let link = |n| format!("define void @f{n}() {{\ncall void @f{}()\nret void\n}}\n", n + 1);
        let entry = |n| format!("define spir_kernel void @k{n}() {{\ncall void @f{n}()\nret void\n}}\n");
        let leaf = format!("define void @f{size}() {{\ncall i64 @_Z13get_global_idj(i32 0)\nret void\n}}\n");
        repeat(size, link) + &leaf + &repeat(size, entry) + "declare i64 @_Z13get_global_idj(i32)\n"
    }),
    ("matrix kernels", 1_000, |size| {
        let matrix = |usage| format!("target(\"spirv.CooperativeMatrixKHR\", float, 3, 16, 16, {usage})");
        let [a, b, c] = [0, 1, 2].map(matrix);
        let mad = format!("{c} @__spirv_CooperativeMatrixMulAddKHR({a} poison, {b} poison, {c} poison)");
        let body = format!("call {mad}\ncall void @shared()\nret void");
        repeat(size, |n| format!("define spir_kernel void @k{n}() {{\n{body}\n}}\n"))
            + &format!("define void @shared() {{\ncall {mad}\nret void\n}}\ndeclare {}\n", mad.replace(" poison", ""))
    }),
    ("matrix shapes", 400, |size| {
        let matrix = |n| format!("target(\"spirv.CooperativeMatrixKHR\", i32, 3, 1, {}, 2)", n + 1);
        let fill = |n| format!("{} @_Z26__spirv_CompositeConstructf{n}(i32", matrix(n));
        repeat(size, |n| format!("declare {})\n", fill(n)))
            + &kernel(repeat(size, |n| format!("call {} %x)\n", fill(n))))
    }),
    ("long vectors", 2_000, |size| {
        let step = |n| format!("%v{} = fmul <64 x float> %v{n}, %v{}\n", n + 1, n / 2);
        let steps = repeat(size, step);
        kernel(format!(
            "%v0 = load <64 x float>, ptr addrspace(1) %p\n{steps}store <64 x float> %v{size}, ptr addrspace(1) %p"
        ))
    }),
    ("debug variables and scopes", 5_000, |size| {
        let block = |n| {
            let parent = if n == 0 { 3 } else { 5 + (n - 1) / 2 };
            format!("!{} = distinct !DILexicalBlock(scope: !{parent}, file: !1, line: {n})\n", n + 5)
        };
        let store =
            |n| format!("store volatile i32 %x, ptr addrspace(1) %p, !dbg !DILocation(line: {n}, scope: !{})\n", n + 5);
        described(repeat(size, |n| variable(n, 4, n + 5) + &store(n)), repeat(size, block))
    }),
    ("debug types", 3_000, |size| {
        // Each structure points to an earlier one, or to itself.
        let structure = |n| {
            let pointer = format!("!DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{}, size: 64)", 5 + n / 2);
            let member = format!(
                "!DIDerivedType(tag: DW_TAG_member, name: \"next\", scope: !{}, baseType: {pointer}, size: 64)",
                n + 5
            );
            format!(
                "!{} = distinct !DICompositeType(tag: DW_TAG_structure_type, name: \"s{n}\", size: 64, elements: !{{{member}}})\n",
                n + 5
            )
        };
        described(repeat(size, |n| variable(n, n + 5, 3)), repeat(size, structure))
    }),
    ("declarations of builtins", 5_000, |size| {
        let name = |n| format!("half @__builtin_spirv_ConvertE4M3ToFP16EXT.{n}(i8");
        repeat(size, |n| format!("declare {})\n", name(n)))
            + &kernel(repeat(size, |n| format!("call {} 1)\n", name(n))))
    }),
];
