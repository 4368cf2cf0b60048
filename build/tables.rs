//! Writes the grammar as the Rust that `src/spirv/grammar` includes.

use crate::json::{list, opname, text};
use crate::pool::Pool;
use serde_json::Value;
use std::collections::BTreeSet;

/// The kinds of operand that are no enum. `Unknown` stands for words that the grammar cannot explain.
const PLAIN_KINDS: &str = "IdResultType, IdResult, IdMemorySemantics, IdScope, IdRef, LiteralInteger, LiteralString, \
    LiteralFloat, LiteralContextDependentNumber, LiteralExtInstInteger, LiteralSpecConstantOpInteger, \
    PairLiteralIntegerIdRef, PairIdRefLiteralInteger, PairIdRefIdRef, Unknown";

fn join(items: impl Iterator<Item = String>) -> String {
    items.map(|item| item + ",\n").collect()
}

/// One constant for each opcode and enumerant.
pub fn enums(grammar: &Value) -> String {
    let constants = |entries: &Value, name: &str, value: &str| {
        join(list(entries).map(|entry| {
            let name = if name == "opname" { opname(&entry[name]) } else { text(&entry[name]) };
            // The dimensions of an image, such as `1D`, are the only names that Rust cannot take.
            let prefix = if name.starts_with(|c: char| c.is_ascii_digit()) { "Dim" } else { "" };
            format!("{prefix}{name} = {}", entry[value])
        }))
    };
    let mut code = format!("constants!(Op {{ {} }});\n", constants(&grammar["instructions"], "opname", "opcode"));
    code += &format!("constants!(OpenCl {{ {} }});\n", constants(&grammar["OpenCL.std"], "opname", "opcode"));
    for kind in list(&grammar["operand_kinds"]) {
        let name = text(&kind["kind"]);
        let values = constants(&kind["enumerants"], "enumerant", "value");
        code += &format!("enumeration!({name});\nconstants!({name} {{ {values} }});\n");
    }
    code
}

/// The tables that describe them.
pub fn grammar(grammar: &Value) -> String {
    let kinds = list(&grammar["operand_kinds"]);
    let instructions = list(&grammar["instructions"]);
    let mut code = format!(
        "/// The kind of an operand.\n#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]\npub(crate) enum Kind {{ {} {PLAIN_KINDS} }}\n",
        join(kinds.clone().map(|kind| text(&kind["kind"]).to_owned())),
    );
    let mut table = |name: &str, row: &str, rows: String| code += &format!("static {name}: &[{row}] = &[\n{rows}];\n");
    let mut pools = Pools::default();
    table("KINDS", "KindInfo", join(kinds.clone().map(|kind| pools.kind(kind))));
    table("INSTRUCTIONS", "InstructionInfo", pools.instructions(&grammar["instructions"]));

    let last = instructions.clone().filter_map(|i| i["opcode"].as_u64()).max().unwrap_or_default();
    let mut forms = vec!["Form::UNKNOWN".to_owned(); last as usize + 1];
    for (row, instruction) in instructions.clone().enumerate() {
        forms[instruction["opcode"].as_u64().unwrap_or_default() as usize] = form(row, instruction);
    }
    table("FORMS", "Form", join(forms.into_iter()));

    let mut names = BTreeSet::new();
    for instruction in instructions.clone() {
        let spellings = list(&instruction["aliases"]).chain([&instruction["opname"]]);
        names.extend(spellings.map(|name| (opname(name), instruction["opcode"].to_string())));
    }
    table(
        "OPCODES_BY_NAME",
        "(Span, Op)",
        join(names.iter().map(|(name, opcode)| format!("({}, Op({opcode}))", pools.name(name)))),
    );

    let entries = instructions.chain(kinds.flat_map(|kind| list(&kind["enumerants"]))).chain([grammar]);
    let extensions: BTreeSet<_> = entries.flat_map(|entry| list(&entry["extensions"])).map(text).collect();
    table("EXTENSIONS", "&str", join(extensions.iter().map(|name| format!("{name:?}"))));

    let sets = [("OPENCL_STD", "OpenCL.std"), ("OPENCL_DEBUG_INFO", "OpenCL.DebugInfo.100")].map(|(name, set)| {
        let rows = numbered(&grammar[set], "opcode", pools.instructions(&grammar[set]));
        format!("static {name}: Numbered<InstructionInfo> = {rows};\n")
    });

    table("OPERANDS", "Operand", join(pools.operands.items.into_iter()));
    table("CAPABILITIES", "Capability", join(pools.capabilities.items.into_iter()));
    table("STRINGS", "&str", join(pools.strings.items.into_iter()));
    code + &sets.concat() + &format!("static NAMES: &str = {:?};\n", pools.characters.items.concat())
}

/// The table of `rows`, which are those of the `entries`. These are sorted by their `key`.
fn numbered(entries: &Value, key: &str, rows: String) -> String {
    let low_bytes: Vec<u8> = list(entries).map(|entry| entry[key].as_u64().unwrap_or_default() as u8).collect();
    let first_with = |byte| low_bytes.iter().position(|&other| other == byte).and_then(|row| u8::try_from(row).ok());
    let last = low_bytes.iter().copied().max().unwrap_or_default();
    let guesses: Vec<u8> = (0..=last).map(|byte| first_with(byte).unwrap_or_default()).collect();
    format!("Numbered {{ guesses: &{guesses:?}, rows: &[\n{rows}] }}")
}

/// What a scan needs to know of an opcode, whose other facts are in this `row` of `INSTRUCTIONS`.
fn form(row: usize, instruction: &Value) -> String {
    let operands = list(&instruction["operands"]);
    let has = |kind: &str| operands.clone().any(|operand| operand["kind"] == kind);
    let required = operands.clone().filter(|operand| operand["quantifier"].is_null()).count();
    let is_id = |operand: &&Value| text(&operand["kind"]).starts_with("Id") || operand["kind"] == "PairIdRefIdRef";
    let is_number =
        |operand: &Value| operand["kind"] == "LiteralInteger" || operand["kind"] == "LiteralContextDependentNumber";
    let count = operands.clone().count();
    let leading_ids = operands.clone().take_while(is_id).count();
    let ids = if leading_ids == count {
        "Ids::All".to_owned()
    } else if operands.clone().skip(leading_ids).all(is_number) {
        format!("Ids::First({leading_ids})")
    } else {
        "Ids::ByGrammar".to_owned()
    };
    // Only an id is sure to be one word.
    let is_bounded = leading_ids == count && operands.clone().all(|operand| operand["quantifier"] != "*");
    let most = if is_bounded { count } else { u16::MAX.into() };
    let typed = has("IdResultType");
    let result = has("IdResult");
    let is_synchronizing = has("IdScope") || has("IdMemorySemantics");
    format!(
        "Form {{ row: {row}, typed: {typed}, result: {result}, is_synchronizing: {is_synchronizing}, ids: {ids}, fewest: {required}, most: {most} }}"
    )
}

/// What the rows of the tables share.
#[derive(Default)]
struct Pools {
    characters: Pool,
    operands: Pool,
    capabilities: Pool,
    /// The lists of extensions and of aliases.
    strings: Pool,
}

impl Pools {
    fn kind(&mut self, kind: &Value) -> String {
        let enumerants = join(list(&kind["enumerants"]).map(|entry| {
            format!(
                "Enumerant {{ name: {}, aliases: {}, value: {}, parameters: {}, repeatable: {}, requires: {} }}",
                self.name(text(&entry["enumerant"])),
                self.strings.span(list(&entry["aliases"]).map(Value::to_string)),
                entry["value"],
                self.operands(&entry["parameters"]),
                entry["repeatable"] == true,
                self.requires(entry),
            )
        }));
        let enumerants = numbered(&kind["enumerants"], "value", enumerants);
        format!("KindInfo {{ mask: {}, enumerants: {enumerants} }}", kind["category"] == "BitEnum")
    }

    fn instructions(&mut self, entries: &Value) -> String {
        join(list(entries).map(|entry| {
            format!(
                "InstructionInfo {{ name: {}, opcode: {}, operands: {}, requires: {} }}",
                self.name(opname(&entry["opname"])),
                entry["opcode"],
                self.operands(&entry["operands"]),
                self.requires(entry),
            )
        }))
    }

    fn name(&mut self, name: &str) -> String {
        assert!(name.is_ascii(), "a range of characters must be one of bytes");
        self.characters.span(name.chars().map(String::from))
    }

    fn operands(&mut self, operands: &Value) -> String {
        self.operands.span(list(operands).map(|operand| {
            let quantifier = match text(&operand["quantifier"]) {
                "?" => "Optional",
                "*" => "Any",
                _ => "One",
            };
            format!("Operand {{ kind: Kind::{}, quantifier: Quantifier::{quantifier} }}", text(&operand["kind"]))
        }))
    }

    fn requires(&mut self, entry: &Value) -> String {
        // Without a version of its own, what an extension brings is in no version, and the rest is in all.
        let version = match text(&entry["version"]).strip_prefix("1.") {
            Some(minor) => format!("Some(Version::V1_{minor})"),
            None if list(&entry["extensions"]).count() > 0 => "None".to_owned(),
            None => "Some(Version::V1_0)".to_owned(),
        };
        format!(
            "Requires {{ capabilities: {}, extensions: {}, version: {version} }}",
            self.capabilities.span(list(&entry["capabilities"]).map(|name| format!("Capability::{}", text(name)))),
            self.strings.span(list(&entry["extensions"]).map(Value::to_string)),
        )
    }
}
