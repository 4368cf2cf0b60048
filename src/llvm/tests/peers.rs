//! The readers and writers against LLVM's own.

use std::process::Command;

use super::*;

/// What `command` prints when it is given a file with `input` and this suffix.
#[track_caller]
fn run(command: &str, suffix: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut words = command.split(' ');
    let name = format!("input.{suffix}");
    std::fs::write(folder.path().join(&name), input).unwrap();
    let output =
        Command::new(words.next().unwrap()).args(words).args([&name, "-o", "-"]).current_dir(&folder).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !messages.contains("invalid debug info"), "{command}: {messages}");
    output.stdout
}

/// The module as LLVM 22 prints it, without its comments.
fn printed(suffix: &str, input: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8(run("opt-22 -S -passes=verify", suffix, input)).unwrap();
    text.lines()
        .filter(|line| !line.starts_with("source_filename = \"input"))
        .map(|line| line.split(';').next().unwrap().to_owned() + "\n")
        .collect()
}

#[test]
#[ignore = "needs opt-19, opt-22 and clang-23"]
fn llvm_loads_what_is_written_as_the_module_that_was_read() {
    for source in (0..5).map(random::module_text).chain([EVERYTHING.to_owned()]) {
        let expected = printed("ll", &source);
        for (suffix, written) in
            [("ll", text_of(&source).into_bytes()), ("bc", module(source.as_bytes()).into_bitcode())]
        {
            assert_same(&printed(suffix, &written), &expected);
            run("opt-19 -passes=verify", suffix, &written);
            run("clang-23 -target spir64 -c -emit-llvm", suffix, &written);
        }
    }
}

#[track_caller]
fn assert_both_forms_agree(text: &[u8], bitcode: &[u8]) {
    // Bitcode lists types in another order.
    let is_compared = |line: &&str| !line.contains(" = type ");
    let without_types = |input| text_of(input).lines().filter(is_compared).collect::<Vec<_>>().join("\n");
    assert_same(&without_types(bitcode), &without_types(text));
}

#[track_caller]
fn assert_both_forms_of_source_agree(source: impl AsRef<[u8]>) {
    // LLVM upgrades what is old as it reads, so the source goes through it first.
    let text = run("llvm-dis-22", "bc", run("llvm-as-22", "ll", source));
    assert_both_forms_agree(&text, &run("llvm-as-22", "ll", &text));
}

#[test]
#[ignore = "needs llvm-as-22 and llvm-dis-22"]
fn text_and_bitcode_of_every_construct_give_one_module() {
    assert_both_forms_of_source_agree(EVERYTHING);
}

#[test]
#[cfg(feature = "corpus-tests")]
fn text_and_bitcode_of_the_corpus_give_one_module() {
    let corpus = std::env::var_os("CORPUS").expect("CORPUS names the folder of the corpus");
    let mut paths = vec![std::path::Path::new(&corpus).join("cases")];
    let mut sources = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|suffix| suffix == "ll") {
            assert_both_forms_of_source_agree(std::fs::read(path).unwrap());
            sources += 1;
        }
    }
    assert!(sources > 0);
}

#[test]
#[ignore = "needs clang-15, clang-19, clang-22 and clang-23"]
fn text_and_bitcode_of_each_clang_give_one_module() {
    let source = include_str!("../../../tests/opencl/builtins.cl");
    for release in [15, 19, 22, 23] {
        for flags in ["-O0 -g", "-O2", "-O2 -g"] {
            let command =
                format!("clang-{release} -target spir64 -cl-std=CL2.0 -emit-llvm -fdebug-compilation-dir=. {flags}");
            assert_both_forms_agree(
                &run(&format!("{command} -S"), "cl", source),
                &run(&format!("{command} -c"), "cl", source),
            );
        }
    }
}
