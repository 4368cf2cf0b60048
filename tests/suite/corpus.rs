//! The modules that the Khronos translator makes of its own tests. They are read from the folder `$CORPUS`.

use crate::tools::{called_builtins, khronos_ir, lowered, raised};
use spirv_translate::{Options, inspect, to_llvm_text, to_spirv};
use std::path::PathBuf;

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CORPUS").expect("CORPUS names the folder of the corpus")).join(path)
}

#[test]
fn the_modules_of_intels_preview_extensions() {
    let paths = std::fs::read_dir(corpus("preview")).unwrap().map(|entry| entry.unwrap().path());
    let modules: Vec<_> = paths.filter(|path| path.extension().unwrap() == "spv").collect();
    assert!(modules.len() >= 9);
    for path in modules {
        let native = std::fs::read(&path).unwrap();
        let expected = khronos_ir(&native);
        assert!(!called_builtins(&expected).is_empty());
        let restored = raised(&native);
        assert!(inspect(&restored).unwrap().builtins.iter().all(|used| used.instructions == 0), "{path:?}");
        for ir in [
            khronos_ir(&restored),
            khronos_ir(&lowered(&restored)),
            to_llvm_text(&native, &Options::default()).unwrap(),
        ] {
            assert_eq!(called_builtins(&ir), called_builtins(&expected), "{path:?}");
        }
    }
}

#[test]
fn every_module_of_the_corpus_survives_decoding_and_rspirv() {
    let cases = std::fs::read_to_string(corpus("cases.jsonl")).unwrap();
    for case in cases.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let name = case["name"].as_str().unwrap();
        let module = std::fs::read(corpus(&format!("cases/{name}.spv"))).unwrap();
        let output = to_spirv(&module, &Options::default()).unwrap();
        assert!(output.bytes() == module, "{name}");
        match output.to_rspirv() {
            Ok(converted) => assert_eq!(
                spirv_translate::Spirv::from_rspirv(&converted).words().len(),
                output.words().len(),
                "{name}"
            ),
            Err(error) => assert!(error.message().starts_with("rspirv has no form"), "{name}: {error}"),
        }
    }
}
