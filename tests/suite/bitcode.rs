//! Bitcode that each supported release of LLVM wrote. `tests/bitcode/make` compiles it again.

use std::fs;

use spirv_translate::{DebugInfo, Options, to_spirv};

use crate::listing::listing;
use crate::tools::fixture;

const FORMATS: [DebugInfo; 2] = [DebugInfo::Lines, DebugInfo::OpenCl100];

/// The text has a reader of its own, so it is a second witness of what the bitcode holds.
#[test]
fn bitcode_gives_what_the_text_of_the_same_release_gives() {
    for (release, format) in [15, 19, 22, 23].into_iter().flat_map(|release| FORMATS.map(|format| (release, format))) {
        let mut options = Options::default();
        options.debug_info = format;
        options.debug_extras = true;
        let [from_bitcode, from_text] = ["bc", "ll"].map(|suffix| {
            let input = fs::read(fixture(&format!("tests/bitcode/clang-{release}.{suffix}"))).unwrap();
            listing(&to_spirv(&input, &options).unwrap_or_else(|error| panic!("clang-{release}.{suffix}: {error}")))
        });
        assert!(from_bitcode == from_text, "clang-{release}.bc gives\n{from_bitcode}\nand its text\n{from_text}");
        // What the source says, in case both readers lose it.
        let debug = if format == DebugInfo::Lines { "OpLine" } else { "unsigned int" };
        for part in ["LocalSize 8 1 1", "DontUnroll", "OpAtomicIAdd", " sqrt ", debug, "i16(1),i16(2),i16(3)"] {
            assert!(from_bitcode.contains(part), "clang-{release}.bc gives no `{part}` in\n{from_bitcode}");
        }
    }
}
