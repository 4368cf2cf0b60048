//! Reading the data files, in which a field that is absent is empty.

use serde_json::Value;

pub fn list(value: &Value) -> impl Iterator<Item = &Value> + Clone {
    value.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The name of an instruction without its `Op` prefix.
pub fn opname(name: &Value) -> &str {
    text(name).strip_prefix("Op").unwrap_or(text(name))
}
