//! SPIR-V input in every form: other byte orders and versions, unknown instructions, and damage.

use crate::tools::{assemble, bytes, fixture, instructions, lowered, op, raised, words};
use spirv_translate::{Emulation, Error, ErrorKind, Library, Options, inspect, to_builtins, to_llvm_bitcode, to_spirv};

fn native() -> Vec<u8> {
    lowered(std::fs::read(fixture("examples/quantize.ll")).unwrap())
}

fn refusal(module: &[u8]) -> Error {
    to_spirv(module, &Options::default()).unwrap_err()
}

#[test]
fn a_big_endian_module_stays_big_endian() {
    let swap = |module: &[u8]| bytes(&words(module).into_iter().map(u32::swap_bytes).collect::<Vec<_>>());
    let calls = raised(&native());
    assert_eq!(lowered(swap(&calls)), swap(&lowered(&calls)));
    assert_eq!(raised(&swap(&native())), swap(&calls));
}

#[test]
fn a_module_keeps_its_version_and_obeys_the_highest_allowed() {
    let mut module = words(&raised(&native()));
    let mut options = Options::default();
    options.max_version = Some("1.4".parse().unwrap());
    for minor in 0..=7 {
        module[1] = 0x10000 | minor << 8;
        match to_spirv(&bytes(&module), &options) {
            Ok(output) => assert!(output.words()[1] == module[1] && minor <= 4),
            Err(error) => {
                assert_eq!(error.kind(), if minor == 7 { ErrorKind::Unsupported } else { ErrorKind::NotAllowed })
            }
        }
    }
}

#[test]
fn unknown_instructions_and_enumerants_are_kept() {
    let calls = raised(&native());
    let (mut all, fresh) = (instructions(&calls), words(&calls)[3]);
    let integer = all.iter().find(|(opcode, operands)| *opcode == op::TYPE_INT && operands[1] == 32).unwrap().1[0];
    let added = [
        (op::CAPABILITY, vec![60_000]),
        (op::DECORATE, vec![fresh, 60_001, 7, 8]),
        (60_002, vec![integer, fresh, 0xdead_beef]),
    ];
    all.insert(all.len() - 2, added[2].clone());
    all.insert(all.iter().position(|(opcode, _)| *opcode == op::DECORATE).unwrap(), added[1].clone());
    all.insert(0, added[0].clone());
    let native = lowered(assemble(fresh + 1, &all));
    for module in [raised(&native), native] {
        assert!(added.iter().all(|instruction| instructions(&module).contains(instruction)));
    }
}

#[test]
fn every_truncation_is_refused() {
    let module = raised(&native());
    let first_body = instructions(&module)
        .iter()
        .take_while(|(opcode, _)| *opcode != op::ENTRY_POINT)
        .map(|(_, operands)| 4 + 4 * operands.len())
        .sum::<usize>();
    // A module that ends just before its entry points is a valid, empty library.
    for length in (4..module.len()).filter(|&length| length != 20 + first_body) {
        let error = refusal(&module[..length]);
        assert_eq!(error.kind(), ErrorKind::Malformed, "{length}: {error}");
        assert!(error.to_string().contains("byte "), "{length}: {error}");
    }
}

#[test]
fn the_size_of_the_input_has_a_limit() {
    // Zeroed memory that is never read takes no room.
    let input = vec![0; spirv_translate::INPUT_LIMIT + 1];
    assert_eq!(refusal(&input).kind(), ErrorKind::Limit);
    assert_eq!(to_builtins(&input[1..], &Options::default()).unwrap_err().kind(), ErrorKind::Malformed);
}

#[test]
fn an_import_of_another_type_is_reported() {
    let library = lowered(
        "target triple = \"spir64\"\ndefine signext i8 @f(ptr noalias %p, i16 zeroext %x) {\n store i16 %x, ptr %p\n ret i8 0\n}",
    );
    let mut options = Options::default();
    options.link_against.push(Library::new("lib.spv", &library).unwrap());
    let link = |parameter: &str| {
        let call = format!("i8 @f(ptr %p, {parameter} 0)");
        let body = format!("define void @g() {{\n %p = alloca i16\n call {call}\n ret void\n}}");
        let name = if parameter == "i16" { "i16 signext" } else { parameter };
        to_spirv(format!("target triple = \"spir64\"\ndeclare i8 @f(ptr, {name})\n{body}").as_bytes(), &options)
    };
    let import = inspect(&link("i16").unwrap().bytes()).unwrap().imports.remove(0);
    assert_eq!(
        (import.result_attributes.concat(), import.parameter_attributes.concat().join(" ")),
        ("Sext".into(), "NoAlias Zext".into())
    );
    let error = link("i32").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Link);
    assert!(error.message().contains("i32)`, but lib.spv exports it as `i8 (i16 Function*, i16)`"), "{error}");
}

#[test]
fn an_import_adopts_the_pointees_of_the_export() {
    let library = lowered(
        "%node = type <{ i8, [3 x float] }>\n\
         define ptr @next(ptr noalias %p, i32 %i) {\n %q = getelementptr %node, ptr %p, i32 %i\n ret ptr %q\n}",
    );
    let mut options = Options::default();
    options.link_against.push(Library::new("lib.spv", &library).unwrap());
    let user =
        "declare ptr @next(ptr, i32)\ndefine ptr @f(ptr %p) {\n %q = call ptr @next(ptr %p, i32 1)\n ret ptr %q\n}";
    for input in [user.as_bytes(), &lowered(user)] {
        let import = inspect(&to_spirv(input, &options).unwrap().bytes()).unwrap().imports.remove(0);
        let export = inspect(&library).unwrap().exports.remove(0);
        assert!(import.signature.contains("3 x float"), "{}", import.signature);
        assert_eq!((import.signature, import.parameter_attributes), (export.signature, export.parameter_attributes));
    }
}

#[test]
fn mutated_modules_never_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut emulating = Options::default();
    emulating.emulate = Emulation::ALL;
    let (seeds, mut accepted) = ([words(&native()), words(&raised(&native()))], 0);
    for round in 0..3000 {
        let mut module = seeds[round % 2].clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(5..module.len());
            module[at] = match random.u8(..4) {
                0 => module[at] ^ 1 << random.u32(..32),
                1 => module[random.usize(..module.len())],
                _ => random.u32(..module[3]),
            };
        }
        let module = bytes(&module);
        let results = [
            to_spirv(&module, &Options::default()).map(drop),
            to_spirv(&module, &emulating).map(drop),
            to_llvm_bitcode(&module, &Options::default()).map(drop),
            inspect(&module).map(drop),
        ];
        accepted += results.iter().filter(|result| result.is_ok()).count();
    }
    assert!((1000..11_000).contains(&accepted), "{accepted}");
}
