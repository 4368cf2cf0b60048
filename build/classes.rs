//! Writes a test for each class of `spec-json/instructions.json`, such as `Op::is_terminator`.

use crate::json::{list, text};
use serde_json::Value;

pub fn predicates(table: &Value) -> String {
    list(&table["classes"]).map(predicate).collect()
}

fn predicate(class: &Value) -> String {
    let members: Vec<String> = list(&class["members"]).map(|member| format!("Self::{}", text(member))).collect();
    format!(
        "impl {} {{\n/// Whether it {}.\n#[inline]\npub(crate) fn is_{}(self) -> bool {{ matches!(self, {}) }}\n}}\n",
        text(&class["of"]),
        text(&class["meaning"]),
        text(&class["class"]),
        members.join(" | "),
    )
}
