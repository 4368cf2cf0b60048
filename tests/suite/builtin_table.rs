//! Takes every row of the builtin table through every shape that it has, both ways.
//!
//! What is expected comes from the builtin's name and from the numbers in the extensions' specifications.

use crate::tools::{called_builtins, fixture, instructions, khronos_ir, lowered, op, raised, validate};
use spirv_translate::{Builtin, ErrorKind, Options, builtins, inspect, to_builtins, to_llvm_text, to_spirv};
use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

const LANES: [u32; 6] = [1, 2, 3, 4, 8, 16];

// Decorations.
const SATURATED_CONVERSION: u32 = 28;
const FP_ROUNDING_MODE: u32 = 39;
const SATURATED_TO_LARGEST_FLOAT8: u32 = 4216;

/// The width of a format that is carried in integers.
fn narrow_bits(format: &str) -> Option<u32> {
    match format {
        "E2M1" | "Int4" => Some(4),
        "E2M3" | "E3M2" => Some(6),
        "E4M3" | "E5M2" | "E8M0" | "MXInt8" => Some(8),
        _ => None,
    }
}

fn vector(scalar: &str, lanes: u32) -> String {
    if lanes == 1 { scalar.into() } else { format!("<{lanes} x {scalar}>") }
}

/// The IR types that hold `lanes` values of `format`.
fn carriers(format: &str, lanes: u32) -> Vec<String> {
    let scalars: &[&str] = match (format, narrow_bits(format)) {
        ("FP16", _) => &["half", "float", "double"],
        ("BF16", _) => &["bfloat"],
        ("Int" | "UInt", _) => &["i32", "i8", "i16", "i64"],
        (_, Some(4)) => &["i4", "i8"],
        _ => &["i8"],
    };
    let mut types: Vec<String> = scalars.iter().map(|scalar| vector(scalar, lanes)).collect();
    let total = narrow_bits(format).filter(|&bits| bits != 6).map_or(0, |bits| bits * lanes);
    for width in
        [8, 32, 64].into_iter().filter(|width| total.is_multiple_of(*width) && LANES.contains(&(total / width)))
    {
        types.push(vector(&format!("i{width}"), total / width));
    }
    let mut seen = BTreeSet::new();
    types.retain(|ty| seen.insert(ty.clone()));
    types
}

/// Each signature of `builtin`, as its result and parameters.
fn signatures(builtin: &Builtin) -> Vec<(String, Vec<String>)> {
    let (from, to) = (builtin.source(), builtin.result());
    let mut pairs = Vec::new();
    for lanes in LANES {
        // Each form of one side is tried with the first form of the other, and the last ones with each other.
        let (sources, results) = (carriers(from, lanes), carriers(to, lanes));
        pairs.extend(sources.iter().map(|source| (results[0].clone(), source.clone())));
        pairs.extend(results.iter().map(|result| (result.clone(), sources[0].clone())));
        pairs.push((results[results.len() - 1].clone(), sources[sources.len() - 1].clone()));
    }
    if [from, to].iter().all(|format| !["E2M3", "E3M2", "E8M0", "MXInt8"].contains(format)) {
        let matrix =
            |format| format!("target(\"spirv.CooperativeMatrixKHR\", {}, 3, 8, 16, 2)", carriers(format, 1)[0]);
        pairs.push((matrix(to), matrix(from)));
    }
    let seeds: &[&[&str]] =
        if builtin.is_stochastic() { &[&["i32"], &["i32", "ptr"], &["i32", "ptr addrspace(4)"]] } else { &[&[]] };
    let with_seed = |(result, source): &(String, String), seed: &[&str]| {
        (result.clone(), [source.as_str()].iter().chain(seed).map(|ty| ty.to_string()).collect())
    };
    let unique: BTreeSet<_> = pairs.iter().flat_map(|pair| seeds.iter().map(|seed| with_seed(pair, seed))).collect();
    unique.into_iter().collect()
}

/// A module with one function for each signature, which calls `name`.
fn module(name: &str, signatures: &[(String, Vec<String>)]) -> String {
    let mut ir = "target triple = \"spir64-unknown-unknown\"\n".to_owned();
    for (index, (result, parameters)) in signatures.iter().enumerate() {
        let symbol = format!("_Z{}{name}.{index}", name.len());
        let values = parameters.iter().enumerate().map(|(n, ty)| format!("{ty} %p{n}")).collect::<Vec<_>>().join(", ");
        writeln!(ir, "declare spir_func {result} @{symbol}({})", parameters.join(", ")).unwrap();
        writeln!(ir, "define spir_func {result} @f{index}({values}) {{").unwrap();
        writeln!(ir, "  %r = call spir_func {result} @{symbol}({values})\n  ret {result} %r\n}}").unwrap();
    }
    ir
}

/// No instruction gives the bits of an FP6 value, so such a builtin becomes plain code and does not come back.
fn native_rows() -> impl Iterator<Item = &'static Builtin> {
    builtins().iter().filter(|builtin| narrow_bits(builtin.result()) != Some(6))
}

fn expected_opcode(builtin: &Builtin) -> u16 {
    let (name, from, to) = (builtin.name(), builtin.source(), builtin.result());
    match (from, to) {
        (_, "Int4") if name.contains("Stochastic") => op::CLAMP_STOCHASTIC_ROUND_F_TO_S,
        _ if name.contains("Stochastic") => op::STOCHASTIC_ROUND_F_TO_F,
        (_, "Int4") if name.contains("Clamp") => op::CLAMP_CONVERT_F_TO_S,
        ("Int4", "Int8") => op::S_CONVERT,
        (_, "UInt") => op::CONVERT_F_TO_U,
        (_, "Int" | "Int4") => op::CONVERT_F_TO_S,
        ("Int" | "Int4", _) => op::CONVERT_S_TO_F,
        ("UInt", _) => op::CONVERT_U_TO_F,
        _ => op::F_CONVERT,
    }
}

/// The operands of the scalar type that `format` must have in `builtin`, where that is one type.
fn expected_type(builtin: &Builtin, format: &str) -> Option<Vec<u32>> {
    let is_intel = builtin.name().starts_with("__builtin_spirv_Convert") && builtin.name().ends_with("INTEL");
    Some(match format {
        "E4M3" => vec![8, 4214],
        "E5M2" => vec![8, 4215],
        "E2M1" => vec![4, if is_intel { 6214 } else { 4225 }],
        "E2M3" => vec![6, 4223],
        "E3M2" => vec![6, 4224],
        "E8M0" => vec![8, 4226],
        "MXInt8" => vec![8, 4227],
        "Int4" => vec![4, 0],
        "BF16" => vec![16, 0],
        _ => return None,
    })
}

/// Checks that `module` has `count` conversions, each the right one, and gives its capabilities.
fn check_lowered(builtin: &Builtin, module: &[u8], count: usize) -> BTreeSet<u32> {
    let (all, name) = (instructions(module), builtin.name());
    let (mut scalars, mut value_types) = (HashMap::new(), HashMap::new());
    let mut found = 0;
    for (opcode, operands) in &all {
        match *opcode {
            op::TYPE_INT | op::TYPE_FLOAT => drop(scalars.insert(operands[0], operands[1..].to_vec())),
            op::TYPE_VECTOR | op::TYPE_COOPERATIVE_MATRIX => {
                drop(scalars.insert(operands[0], scalars[&operands[1]].clone()))
            }
            op::FUNCTION_CALL => panic!("{name} is still called"),
            _ if operands.len() > 1 && scalars.contains_key(&operands[0]) => {
                _ = value_types.insert(operands[1], operands[0])
            }
            _ => {}
        }
        if *opcode == expected_opcode(builtin) {
            found += 1;
            for (format, ty) in [(builtin.result(), operands[0]), (builtin.source(), value_types[&operands[2]])] {
                assert!(
                    expected_type(builtin, format).is_none_or(|expected| expected == scalars[&ty]),
                    "{name}: {format}"
                );
            }
            let has = |decoration: u32| all.contains(&(op::DECORATE, vec![operands[1], decoration]));
            let clamps = name.contains("Clamp") && builtin.result() != "Int4";
            let to_float = builtin.result().starts_with('E');
            assert_eq!(
                [has(SATURATED_TO_LARGEST_FLOAT8), has(SATURATED_CONVERSION)],
                [clamps && to_float, clamps && !to_float],
                "{name}"
            );
        }
    }
    assert_eq!(found, count, "{name}");
    all.iter().filter(|(opcode, _)| *opcode == op::CAPABILITY).map(|(_, operands)| operands[0]).collect()
}

/// The types of each call in `ir`, without attributes and values.
fn called_types(ir: &str) -> Vec<String> {
    let calls = ir.lines().filter(|line| line.contains("__builtin_spirv_")).filter_map(|line| line.split_once("call "));
    let is_type =
        |word: &&str| !word.starts_with(['%', '#']) && !["spir_func", "zeroext", "signext", ""].contains(word);
    let types = |(_, call): (&str, &str)| {
        let words = call.split([' ', ',', '(', ')']).filter(is_type).filter(|word| !word.starts_with('@'));
        words.collect::<Vec<_>>().join(" ")
    };
    calls.map(types).collect()
}

#[test]
fn every_row_in_every_shape_goes_there_and_back() {
    for builtin in native_rows() {
        let (name, signatures) = (builtin.name(), signatures(builtin));
        let ir = module(name, &signatures);
        let native = lowered(&ir);
        let capabilities = check_lowered(builtin, &native, signatures.len());

        let restored = raised(&native);
        let report = inspect(&restored).unwrap();
        let uses: Vec<_> =
            report.builtins.iter().map(|used| (used.name.as_str(), used.calls, used.instructions)).collect();
        assert_eq!(uses, [(name, signatures.len(), 0)]);
        assert_eq!(check_lowered(builtin, &lowered(&restored), signatures.len()), capabilities, "{name}");

        let back = to_llvm_text(&native, &Options::default()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(called_builtins(&back).iter().all(|called| name.ends_with(&format!("_{called}"))), "{name}");
        assert_eq!(called_types(&back), called_types(&ir), "{name}");
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn every_row_in_every_shape_is_valid() {
    for builtin in builtins() {
        let unknown_to_validator = ["SPV_INTEL_float4", "SPV_INTEL_fp_conversions"];
        let mut signatures = signatures(builtin);
        // A matrix of FP4 has a capability of SPV_INTEL_float4.
        signatures.retain(|(result, _)| {
            ![builtin.source(), builtin.result()].contains(&"E2M1") || !result.starts_with("target")
        });
        let native = lowered(module(builtin.name(), &signatures));
        if !builtin.extensions().iter().any(|name| unknown_to_validator.contains(name)) {
            validate(&native);
        }
        validate(&raised(&native));
    }
}

#[test]
#[ignore = "needs khronos"]
fn the_khronos_translator_reads_its_names_back() {
    let rows: Vec<_> = builtins().iter().filter(|builtin| builtin.is_khronos()).collect();
    assert_eq!(rows.len(), 45);
    // It reads the one conversion between integers back as `sext`.
    for builtin in rows.into_iter().filter(|builtin| builtin.result() != "Int8") {
        let mut signatures = signatures(builtin);
        // It writes the overloads on float and double, and matrices of Int4, but has no name for them on the way back.
        signatures.retain(|(result, parameters)| {
            ![result, &parameters[0]]
                .iter()
                .any(|ty| ty.contains("double") || ty.contains("float") && !ty.contains("bfloat"))
        });
        signatures.retain(|(result, _)| !(result.starts_with("target") && builtin.name().contains("Int4")));
        let ir = khronos_ir(&lowered(module(builtin.name(), &signatures)));
        assert_eq!(called_builtins(&ir), vec![&builtin.name()["__builtin_spirv_".len()..]; signatures.len()]);
    }
}

fn builtins_after_round_trip(name: &str, builtin: &Builtin) -> Vec<String> {
    let restored = raised(&lowered(module(name, &signatures(builtin)[..1])));
    inspect(&restored).unwrap().builtins.into_iter().map(|used| used.name).collect()
}

#[test]
fn other_spellings_come_back_as_the_main_one() {
    let spellings: Vec<_> =
        builtins().iter().flat_map(|row| row.spellings().iter().map(move |name| (name, row))).collect();
    assert_eq!(spellings.len(), 18);
    for (spelling, builtin) in spellings {
        assert_eq!(builtins_after_round_trip(spelling, builtin), [builtin.name()]);
    }
}

#[test]
fn a_rounding_mode_is_a_decoration_and_a_suffix() {
    let is_core = |builtin: &&Builtin| expected_opcode(builtin) <= op::F_CONVERT;
    for builtin in native_rows().filter(is_core).filter(|builtin| builtin.result() != "Int8") {
        for (mode, suffix) in (0..).zip(["_rte", "_rtz", "_rtp", "_rtn"]) {
            let name = format!("{}{suffix}", builtin.name());
            let all = instructions(&lowered(module(&name, &signatures(builtin)[..1])));
            let (_, conversion) = all.iter().find(|(opcode, _)| *opcode == expected_opcode(builtin)).unwrap();
            assert!(all.contains(&(op::DECORATE, vec![conversion[1], FP_ROUNDING_MODE, mode])), "{name}");
            assert_eq!(builtins_after_round_trip(&name, builtin), [name]);
        }
    }
}

/// A module that calls one builtin once.
fn one(name: &str, result: &str, parameters: &[&str]) -> String {
    module(&format!("__builtin_spirv_{name}"), &[(result.into(), parameters.iter().map(|ty| ty.to_string()).collect())])
}

#[test]
fn exactly_the_needed_extensions_are_declared() {
    for (name, result, source, expected) in [
        ("ConvertE4M3ToFP16EXT", "<4 x half>", "i32", &["SPV_EXT_float8"][..]),
        ("ConvertE2M1ToFP16EXT", "half", "i8", &["SPV_EXT_ocp_microscaling_types"]),
        ("ConvertFP16ToE2M1INTEL", "<3 x i8>", "<3 x half>", &["SPV_INTEL_float4"]),
        ("ConvertE2M1ToFP16INTEL", "half", "i4", &["SPV_INTEL_float4", "SPV_INTEL_int4"]),
        (
            "ClampConvertBF16ToInt4INTEL",
            "i8",
            "<2 x bfloat>",
            &["SPV_INTEL_fp_conversions", "SPV_INTEL_int4", "SPV_KHR_bfloat16"],
        ),
    ] {
        let extensions = |module: &[u8]| {
            inspect(module).unwrap().extensions.into_iter().map(|found| found.name).collect::<BTreeSet<_>>()
        };
        let native = lowered(one(name, result, &[source]));
        assert!(extensions(&native).iter().eq(expected), "{name}");
        let kept = expected.iter().filter(|name| name.contains("bfloat") || name.contains("int4") && source == "i4");
        assert!(extensions(&raised(&native)).iter().eq(kept), "{name}");
    }
}

#[test]
fn unpacked_gives_a_lane_for_each_value() {
    let mut options = Options::default();
    options.unpacked = true;
    for (name, result, source, expected) in [
        ("ConvertInt4ToFP16INTEL", "<8 x half>", "i32", "<8 x half> (<8 x i4>)"),
        ("ConvertFP16ToE2M1EXT", "i8", "<2 x half>", "<2 x i4> (<2 x half>)"),
        ("ConvertE2M1ToE4M3EXT", "i32", "<4 x i8>", "<4 x i8> (<4 x i4>)"),
    ] {
        let restored = to_builtins(&lowered(one(name, result, &[source])), &options).unwrap();
        assert_eq!(inspect(&restored.bytes()).unwrap().imports[0].signature, expected);
    }
}

#[test]
fn restored_declarations_are_mangled_and_extended_as_clang_does() {
    for (name, result, parameters, mangled, attributes) in [
        ("ConvertE4M3ToFP16EXT", "half", &["i8"][..], "c", ["", "Zext"]),
        ("ConvertInt4ToInt8INTEL", "i8", &["i4"], "i", ["Sext", ""]),
        ("ConvertBF16ToE5M2EXT", "i16", &["<2 x bfloat>"], "Dv2_DF16b", ["Zext", ""]),
        ("ConvertIntToE4M3EXT", "i8", &["i16"], "s", ["Zext", "Sext"]),
        ("StochasticRoundFP16ToE5M2INTEL", "i8", &["half", "i32", "ptr"], "DhiPi", ["Zext", ""]),
    ] {
        let import = inspect(&raised(&lowered(one(name, result, parameters)))).unwrap().imports.remove(0);
        assert_eq!(import.name, format!("_Z{}__builtin_spirv_{name}{mangled}", name.len() + 16));
        assert_eq!([import.result_attributes.concat(), import.parameter_attributes[0].concat()], attributes);
    }
}

#[test]
fn wrong_signatures_are_refused() {
    let matrix =
        |component: &str, rows: u32| format!("target(\"spirv.CooperativeMatrixKHR\", {component}, 3, {rows}, 16, 2)");
    for (name, result, parameters) in [
        ("ConvertE4M3ToFP16EXT", "<4 x half>", &["<2 x i8>"][..]),
        ("ConvertE4M3ToFP16EXT", "half", &["i32"]),
        ("ConvertE4M3ToFP16EXT", "bfloat", &["i8"]),
        ("ConvertE4M3ToBF16EXT", "half", &["i8"]),
        ("ConvertE4M3ToFP16EXT", "half", &["half"]),
        ("ConvertE4M3ToFP16EXT", "half", &["i8", "i32"]),
        ("ConvertE4M3ToFP16EXT", "half", &[]),
        ("ConvertInt4ToInt8INTEL", "i16", &["i4"]),
        ("ConvertE2M3ToFP16EXT", "<4 x half>", &["<3 x i8>"]),
        ("StochasticRoundFP16ToE5M2INTEL", "i8", &["half"]),
        ("StochasticRoundFP16ToE5M2INTEL", "i8", &["half", "i64"]),
        ("StochasticRoundFP16ToE5M2INTEL", "i8", &["half", "i32", "ptr addrspace(1)"]),
        ("ConvertE4M3ToFP16EXT", &matrix("half", 8), &[&matrix("i8", 4)]),
        ("ConvertE4M3ToFP16EXT", &matrix("half", 8), &["i8"]),
        ("ConvertE8M0ToFP16EXT", &matrix("half", 8), &[&matrix("i8", 8)]),
    ] {
        let error = to_spirv(one(name, result, parameters).as_bytes(), &Options::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Builtin, "{error}");
        assert!(error.message().contains("signature") && error.help().contains("it takes"), "{error}");
    }
}

#[test]
fn the_reference_page_shows_the_table() {
    let mut page = "# Builtin reference\n\n\
        Each name follows `__builtin_spirv_`. [The builtins](builtins.md) explains formats, shapes and suffixes. A test\n\
        writes this page from [the table](../builtins/README.md).\n"
        .to_owned();
    for (title, is_khronos) in
        [("Names that llvm-spirv knows too", true), ("Names that other tools do not know", false)]
    {
        write!(
            page,
            "\n## {title}\n\n| name | from | to | instruction | extensions | other spellings |\n{}|\n",
            "| --- ".repeat(6)
        )
        .unwrap();
        for builtin in builtins().iter().filter(|builtin| builtin.is_khronos() == is_khronos) {
            let short = |name: &&str| format!("`{}`", name.trim_start_matches("__builtin_spirv_"));
            let cells = [
                short(&builtin.name()),
                builtin.source().into(),
                builtin.result().into(),
                builtin.instruction() + if builtin.clamps() { ", clamping" } else { "" },
                builtin.extensions().join(", "),
                builtin.spellings().iter().map(short).collect::<Vec<_>>().join(", "),
            ];
            writeln!(page, "| {} |", cells.join(" | ")).unwrap();
        }
    }
    let path = fixture("docs/builtin-reference.md");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(page.lines()),
        "run `UPDATE=1 cargo test` to write the page again"
    );
}
