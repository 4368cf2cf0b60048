//! Reads the signatures of `spec-json/instructions.json`, and matches each with the grammar.

use crate::json::{list, opname, text};
use serde_json::Value;

/// A row of the table, for one of its instructions.
pub struct Signature<'a> {
    pub row: &'a Value,
    /// The instruction's entry in the grammar.
    pub instruction: &'a Value,
    pub operands: Vec<Operand<'a>>,
}

/// An operand other than the result type and the result.
pub struct Operand<'a> {
    pub name: &'a str,
    /// Empty for a literal.
    pub rule: &'a str,
    pub kind: &'a str,
    pub quantifier: &'a str,
}

impl Signature<'_> {
    pub fn name(&self) -> &str {
        opname(&self.instruction["opname"])
    }

    pub fn has(&self, kind: &str) -> bool {
        list(&self.instruction["operands"]).any(|operand| operand["kind"] == kind)
    }
}

/// One signature for each instruction that the `rows` name among the `instructions` of a grammar.
pub fn read<'a>(rows: &'a Value, instructions: &'a Value) -> Result<Vec<Signature<'a>>, String> {
    let mut signatures: Vec<Signature<'_>> = Vec::new();
    for row in list(rows) {
        for name in list(&row["instructions"]).map(text) {
            let instruction = list(instructions).find(|instruction| opname(&instruction["opname"]) == name);
            let instruction = instruction.ok_or(format!("the grammar has no instruction {name}"))?;
            if signatures.iter().any(|earlier| earlier.name() == name) {
                return Err(format!("{name} has two signatures"));
            }
            let operands = operands(row, instruction).map_err(|fault| format!("the signature of {name} {fault}"))?;
            signatures.push(Signature { row, instruction, operands });
        }
    }
    Ok(signatures)
}

fn operands<'a>(row: &'a Value, instruction: &'a Value) -> Result<Vec<Operand<'a>>, String> {
    let written: Vec<&str> = text(&row["operands"]).split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
    let is_result = |operand: &&Value| text(&operand["kind"]).starts_with("IdResult");
    let expected: Vec<&Value> = list(&instruction["operands"]).filter(|operand| !is_result(operand)).collect();
    if written.len() != expected.len() {
        return Err(format!("has {} operands, and the grammar {}", written.len(), expected.len()));
    }
    let operand = |(written, expected): (&'a str, &'a Value)| {
        let (name, rule) = written.split_once(": ").unwrap_or((written, ""));
        let kind = text(&expected["kind"]);
        if kind.starts_with("Id") == rule.is_empty() {
            return Err(format!("must have a rule for `{name}` exactly if that is an id"));
        }
        Ok(Operand { name, rule, kind, quantifier: text(&expected["quantifier"]) })
    };
    written.into_iter().zip(expected).map(operand).collect()
}
