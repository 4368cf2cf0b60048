//! Writes a struct for each view of `spec-json/instructions.json`, with a field for each operand.

use crate::json::{list, text};
use crate::signatures::{Operand, Signature};
use serde_json::Value;
use std::collections::BTreeMap;

pub fn views(signatures: &[Signature<'_>], grammar: &Value) -> Result<String, String> {
    let mut by_view: BTreeMap<&str, Vec<&Signature<'_>>> = BTreeMap::new();
    for signature in signatures.iter().filter(|signature| signature.row["view"].is_string()) {
        by_view.entry(text(&signature.row["view"])).or_default().push(signature);
    }
    let mut code = String::new();
    for (view, members) in by_view {
        let own = fields(members[0], grammar);
        if let Some(other) = members.iter().find(|member| fields(member, grammar) != own) {
            return Err(format!("{} and {} differ in the fields of the view {view}", members[0].name(), other.name()));
        }
        let lifetime = if own.contains("'a") { "<'a>" } else { "" };
        let names: Vec<&str> = members.iter().map(|member| member.name()).collect();
        code += &format!("view!({view}{lifetime} for {} {{ {own} }});\n", names.join(" | "));
    }
    Ok(code)
}

fn fields(signature: &Signature<'_>, grammar: &Value) -> String {
    let mut fields = String::new();
    if signature.has("IdResultType") {
        fields += "result_type: TypeId, ";
    }
    if signature.has("IdResult") {
        fields += match signature.name() {
            "Label" => "result: super::Label, ",
            name if name.starts_with("Type") => "result: TypeId, ",
            _ => "result: Id, ",
        };
    }
    for operand in &signature.operands {
        let ty = field_type(operand, grammar);
        fields += &format!("{}: {ty}, ", operand.name);
        // Where later operands lie depends on the parameters of this one, so its field holds them too.
        if ty.starts_with("Parameterized") || ty.starts_with("Option<Parameterized") {
            break;
        }
    }
    fields
}

fn field_type(operand: &Operand<'_>, grammar: &Value) -> String {
    let enumeration = list(&grammar["operand_kinds"]).find(|kind| kind["kind"] == operand.kind);
    let has_parameters = |kind: &Value| list(&kind["enumerants"]).any(|entry| list(&entry["parameters"]).count() > 0);
    let one = match (operand.kind, operand.rule) {
        (kind, _) if enumeration.is_some_and(has_parameters) => format!("Parameterized<'a, enums::{kind}>"),
        (kind, _) if enumeration.is_some() => format!("enums::{kind}"),
        ("LiteralString", _) => "Text<'a>".into(),
        ("LiteralContextDependentNumber", _) => "&'a [u32]".into(),
        ("LiteralSpecConstantOpInteger", _) => "Parameterized<'a, Op>".into(),
        ("PairIdRefIdRef", _) => "Incoming".into(),
        (_, "") => "u32".into(),
        (_, "type") => "TypeId".into(),
        (_, "label") => "super::Label".into(),
        _ => "Id".into(),
    };
    match operand.quantifier {
        "?" => format!("Option<{one}>"),
        "*" => format!("&'a [{one}]"),
        _ => one,
    }
}
