//! SPV_KHR_poison_freeze and SPV_KHR_abort, there and back. rspirv cannot list their instructions.

use spirv_translate::{Options, to_llvm_text, to_spirv};

// The numbers that the two specifications give.
const ABORT: u32 = 5121;
const POISON: u32 = 5158;
const FREEZE: u32 = 5159;
const EXECUTION_MODE: u32 = 16;
const ARITHMETIC_POISON: u32 = 5157;

/// The opcode and the operands of each instruction, and the IR that comes back.
fn there_and_back(extensions: &str, ir: &str) -> (Vec<(u32, Vec<u32>)>, String) {
    let mut options = Options::default();
    options.extensions = extensions.parse().unwrap();
    let module = to_spirv(format!("target triple = \"spir64\"\n{ir}").as_bytes(), &options).unwrap();
    let mut instructions = Vec::new();
    let mut rest = &module.words()[5..];
    while let Some(&first) = rest.first() {
        let (instruction, later) = rest.split_at(first as usize >> 16);
        instructions.push((first & 0xffff, instruction[1..].to_vec()));
        rest = later;
    }
    (instructions, to_llvm_text(&module.bytes(), &Options::default()).unwrap())
}

fn count(instructions: &[(u32, Vec<u32>)], opcode: u32) -> usize {
    instructions.iter().filter(|instruction| instruction.0 == opcode).count()
}

#[test]
fn poison_and_freeze_are_instructions_and_every_kernel_has_the_mode() {
    let ir = "define spir_kernel void @a(i24 %odd) {
                %x = freeze <2 x i32> <i32 1, i32 poison>
                %y = freeze i24 %odd
                ret void
              }
              define spir_kernel void @b() { ret void }";
    let (instructions, back) = there_and_back("+SPV_KHR_poison_freeze", ir);
    assert_eq!([POISON, FREEZE].map(|opcode| count(&instructions, opcode)), [1, 2]);
    let modes = instructions.iter().filter(|(opcode, _)| *opcode == EXECUTION_MODE);
    assert_eq!(modes.filter(|(_, operands)| operands[1] == ARITHMETIC_POISON).count(), 2);
    assert!(back.contains("freeze <2 x i32> <i32 1, i32 poison>") && back.contains("freeze i32 %odd"), "{back}");
    assert!(!back.contains("spirv.ExecutionMode"), "{back}");
}

#[test]
fn a_division_that_gives_poison_does_not_come_back_as_undefined_behaviour() {
    let ir = "define i32 @f(i32 %a, i32 %b) {
                %quotient = sdiv i32 %a, %b
                %third = udiv i32 %quotient, 3
                %frozen = freeze i32 %third
                ret i32 %frozen
              }";
    let (_, back) = there_and_back("+SPV_KHR_poison_freeze", ir);
    assert!(back.contains("freeze i32 %b") && back.contains("udiv i32 %quotient, 3"), "{back}");
    assert_eq!(back.matches("select").count(), 1, "{back}");
}

#[test]
fn each_trap_is_an_abort_with_its_message() {
    let ir = "define void @f() {
                call void @llvm.ubsantrap(i8 200)
                call void @llvm.trap()
                unreachable
              }";
    let (instructions, back) = there_and_back("+SPV_KHR_abort", ir);
    assert_eq!(count(&instructions, ABORT), 2);
    assert!(back.contains("(i32 200)") && back.contains("@_Z16__spirv_AbortKHRi(i32 -1)"), "{back}");
}

#[test]
fn an_abort_by_name_takes_a_struct() {
    let ir = "define void @f(ptr %message) {
                call void @__spirv_AbortKHR(ptr byval({ i32, i64 }) %message)
                ret void
              }
              declare void @__spirv_AbortKHR(ptr)";
    let (instructions, back) = there_and_back("", ir);
    assert_eq!(count(&instructions, ABORT), 1);
    assert!(back.contains("__spirv_AbortKHR") && back.contains("unreachable"), "{back}");
}
