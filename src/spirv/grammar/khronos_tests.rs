//! The tables against the Khronos grammar, which is read from the file `$KHRONOS_GRAMMAR`.

#![allow(clippy::unwrap_used, reason = "clippy does not take this module for a test")]

use super::*;
use serde_json::Value;

fn list(value: &Value) -> Vec<&Value> {
    value.as_array().into_iter().flatten().collect()
}

fn assert_same(khronos: &Value, name: &str, operands: &[Operand], theirs: &Value, requires: &Requires) {
    let ours =
        operands.iter().map(|operand| (format!("{:?}", operand.kind), ["", "?", "*"][operand.quantifier as usize]));
    let theirs = list(theirs)
        .into_iter()
        .map(|operand| (operand["kind"].as_str().unwrap().to_owned(), operand["quantifier"].as_str().unwrap_or("")));
    assert!(ours.eq(theirs), "operands of {name}");
    let capabilities = list(&khronos["capabilities"]).into_iter().map(|name| name.as_str().unwrap());
    for (ours, theirs) in requires.capabilities().iter().zip(capabilities.clone()) {
        // The grammar names a few capabilities by an alias, which differs in the vendor only.
        let stem = |name: &str| name.trim_end_matches(char::is_uppercase).to_owned();
        assert_eq!(stem(&format!("{ours:?}")), stem(theirs), "capabilities of {name}");
    }
    assert_eq!(requires.capabilities().len(), capabilities.count(), "capabilities of {name}");
    assert_eq!(list(&khronos["extensions"]), requires.extensions(), "extensions of {name}");
    match khronos["version"].as_str().unwrap_or("1.0") {
        "None" => assert!(requires.version.is_none() || requires.extensions().is_empty(), "version of {name}"),
        version => assert_eq!(requires.version, version.parse().ok(), "version of {name}"),
    }
}

#[test]
fn tables_agree_with_the_khronos_grammar() {
    let path = std::env::var_os("KHRONOS_GRAMMAR").expect("KHRONOS_GRAMMAR names spirv.core.grammar.json");
    let khronos: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    for theirs in list(&khronos["instructions"]) {
        let op = Op(theirs["opcode"].as_u64().unwrap() as u16);
        assert_eq!(theirs["opname"], format!("{op:?}"));
        let ours = op.info().unwrap();
        assert_same(theirs, ours.name(), ours.operands(), &theirs["operands"], &ours.requires);
    }
    let operands = INSTRUCTIONS.iter().flat_map(|info| info.operands());
    let parameters = KINDS.iter().flat_map(|kind| kind.enumerants.rows).flat_map(|enumerant| enumerant.parameters());
    let kinds: std::collections::HashSet<Kind> = operands.chain(parameters).map(|operand| operand.kind).collect();
    for kind in kinds.into_iter().filter(|kind| kind.is_enum()) {
        let theirs = list(&khronos["operand_kinds"]).into_iter().find(|k| k["kind"] == format!("{kind:?}")).unwrap();
        for theirs in list(&theirs["enumerants"]) {
            let bit = || u32::from_str_radix(&theirs["value"].as_str().unwrap()[2..], 16).unwrap();
            let value = theirs["value"].as_u64().map_or_else(bit, |value| value as u32);
            if value != 0 || !kind.is_mask() {
                let ours = kind.enumerant(value).unwrap_or_else(|| panic!("{theirs} is missing"));
                assert!(ours.name().ends_with(theirs["enumerant"].as_str().unwrap()), "{theirs}");
                assert_same(theirs, ours.name(), ours.parameters(), &theirs["parameters"], &ours.requires);
            }
        }
    }
}
