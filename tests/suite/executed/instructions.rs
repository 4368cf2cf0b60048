//! The integer instructions of SPIR-V that LLVM lacks, on odd widths. The host computes them by their definitions.

use std::fmt::Write as _;

/// Each instruction, and how `%r` follows from the operands. All are extended to the type `W`, which holds any result:
/// `%a` and `%b` with zeros, `%x` and `%y` with the sign. `%n` is the width.
const DEFINITIONS: &[(&str, &str)] = &[
    ("SMod", "%t = srem W %x, %y; %u = add W %t, %y; %r = srem W %u, %y"),
    ("ocl_s_abs_diff", "%t = sub W %x, %y; %r = call W @llvm.abs(W %t, i1 0)"),
    ("ocl_u_abs_diff", "%t = sub W %a, %b; %r = call W @llvm.abs(W %t, i1 0)"),
    ("ocl_s_hadd", "%t = add W %x, %y; %r = ashr W %t, 1"),
    ("ocl_u_hadd", "%t = add W %a, %b; %r = lshr W %t, 1"),
    ("ocl_s_rhadd", "%t = add W %x, %y; %u = add W %t, 1; %r = ashr W %u, 1"),
    ("ocl_u_rhadd", "%t = add W %a, %b; %u = add W %t, 1; %r = lshr W %u, 1"),
    ("ocl_s_mul_hi", "%t = mul W %x, %y; %r = ashr W %t, %n"),
    ("ocl_u_mul_hi", "%t = mul W %a, %b; %r = lshr W %t, %n"),
    ("ocl_rotate", "%t = urem W %b, %n; %u = shl W %a, %t; %v = lshr W %u, %n; %r = or W %u, %v"),
];

/// Functions that call each instruction, with the declarations for the device and the definitions for the host.
pub fn functions() -> [String; 3] {
    let [mut functions, mut declarations, mut definitions] = [const { String::new() }; 3];
    for width in [5, 24, 40, 100] {
        let (ty, wide) = (format!("i{width}"), "i256");
        writeln!(
            functions,
            "define void @instructions{width}(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
               %whole = load {wide}, ptr addrspace(1) %in, align 8
               %high = lshr {wide} %whole, 128
               %a = trunc {wide} %whole to {ty}
               %any = trunc {wide} %high to {ty}
               %even = and {ty} %any, -2
               %b = or {ty} %even, 2"
        )
        .unwrap();
        for (index, (name, definition)) in DEFINITIONS.iter().enumerate() {
            let callee = format!("{ty} @_Z{}__spirv_{name}DB{width}_DB{width}_({ty} %p, {ty} %q)", name.len() + 8);
            writeln!(declarations, "declare {callee}").unwrap();
            let operands = format!(
                "%a = zext {ty} %p to W; %b = zext {ty} %q to W; %x = sext {ty} %p to W; %y = sext {ty} %q to W"
            );
            let body = format!("{operands}; %n = add W 0, {width}; {definition}; %s = trunc W %r to {ty}; ret {ty} %s");
            writeln!(definitions, "define {callee} {{\n{}\n}}", body.replace('W', wide).replace(';', "\n")).unwrap();
            writeln!(
                functions,
                "%result{index} = call {}
                 %long{index} = zext {ty} %result{index} to i128
                 %to{index} = getelementptr i128, ptr addrspace(1) %out, i64 {index}
                 store i128 %long{index}, ptr addrspace(1) %to{index}, align 8",
                callee.replace("%p", "%a").replace("%q", "%b")
            )
            .unwrap();
        }
        functions += "ret void\n}\n";
    }
    [functions, declarations, definitions]
}
