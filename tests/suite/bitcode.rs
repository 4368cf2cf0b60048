//! Bitcode that each supported release of LLVM wrote. `tests/bitcode/make` compiles it again.

use std::fs;

use spirv_translate::{Options, to_spirv};

use crate::listing::listing;
use crate::tools::fixture;

/// The text has a reader of its own, so it is a second witness of what the bitcode holds.
#[test]
fn bitcode_gives_what_the_text_of_the_same_release_gives() {
    let options = Options::default();
    for release in [15, 19, 22, 23] {
        let [from_bitcode, from_text] = ["bc", "ll"].map(|suffix| {
            let input = fs::read(fixture(&format!("tests/bitcode/clang-{release}.{suffix}"))).unwrap();
            listing(&to_spirv(&input, &options).unwrap_or_else(|error| panic!("clang-{release}.{suffix}: {error}")))
        });
        assert!(from_bitcode == from_text, "clang-{release}.bc gives\n{from_bitcode}\nand its text\n{from_text}");
        // What the source says, in case both readers lose it.
        for part in ["LocalSize 8 1 1", "DontUnroll", "OpAtomicIAdd", " sqrt ", "OpLine", "i16(1),i16(2),i16(3)"] {
            assert!(from_bitcode.contains(part), "clang-{release}.bc gives no `{part}` in\n{from_bitcode}");
        }
    }
}
