//! Compiles the rules of `spec-json/instructions.json` into the tables of `src/spirv/check/rule.rs`.

use crate::json::{list, text};
use crate::signatures::Signature;
use serde_json::Value;

/// The rules that are one word, with their Rust.
const WORDS: [(&str, &str); 20] = [
    ("id", "Id"),
    ("type", "Type"),
    ("label", "Label"),
    ("function", "Function"),
    ("constant", "Constant"),
    ("usable", "Usable"),
    ("any", "Any"),
    ("void", "Declared(Op::TypeVoid)"),
    ("bool", "Declared(Op::TypeBool)"),
    ("int", "Int(None)"),
    ("i8", "Int(Some(8))"),
    ("i16", "Int(Some(16))"),
    ("i32", "Int(Some(32))"),
    ("i64", "Int(Some(64))"),
    ("size", "Size"),
    ("float", "Float(None)"),
    ("f16", "Float(Some(16))"),
    ("f32", "Float(Some(32))"),
    ("f64", "Float(Some(64))"),
    ("pointer", "Pointer"),
];

/// The rules that take another rule.
const OF_RULES: [&str; 6] = ["each", "vector", "matrix", "to", "not", "advised"];
/// The rules that compare with the type of the result or of an operand.
const RELATIONS: [&str; 7] = ["like", "lanes", "width", "class", "same_pointee", "untyped", "pair"];
/// The ways from such a type to a part of it.
const PARTS: [&str; 3] = ["component", "pointee", "inner"];

pub fn tables(table: &Value, core: &[Signature<'_>], library: &[Signature<'_>]) -> Result<String, String> {
    let shorthands = &table["shorthands"];
    let mut code = lookup("Op", "of_instruction", core, shorthands)?;
    code += &lookup("OpenCl", "of_library_call", library, shorthands)?;
    code += "pub(super) fn target_of(decoration: Decoration) -> Option<&'static Rule> {\nSome(match decoration {\n";
    for row in list(&table["decorations"]) {
        let names: Vec<String> = list(&row["decorations"]).map(|name| format!("Decoration::{}", text(name))).collect();
        let rule = advise(row, compile(text(&row["target"]), &[], shorthands)?, "Rule::Id");
        code += &format!("{} => &{rule},\n", names.join(" | "));
    }
    Ok(code + "_ => return None,\n})\n}\n")
}

/// A function that gives the signature of each instruction of the type `kind`.
fn lookup(kind: &str, function: &str, signatures: &[Signature<'_>], shorthands: &Value) -> Result<String, String> {
    let mut code = format!("pub(super) fn {function}(op: {kind}) -> Option<&'static Signature> {{\nSome(match op {{\n");
    for members in signatures.chunk_by(|a, b| std::ptr::eq(a.row, b.row)) {
        let names: Vec<String> = members.iter().map(|member| format!("{kind}::{}", member.name())).collect();
        let rules = signature(&members[0], shorthands).map_err(|fault| format!("{}: {fault}", members[0].name()))?;
        code += &format!("{} => &{rules},\n", names.join(" | "));
    }
    Ok(code + "_ => return None,\n})\n}\n")
}

fn signature(signature: &Signature<'_>, shorthands: &Value) -> Result<String, String> {
    let names: Vec<&str> = signature.operands.iter().map(|operand| operand.name).collect();
    let rule = |written: &str, least: &str| match written {
        "" => Ok::<_, String>("None".to_owned()),
        "function" => Ok(format!("Some({})", advise(signature.row, "Rule::Function".into(), "Rule::UNKNOWN"))),
        "type" | "label" => Ok(format!("Some({})", compile(written, &names, shorthands)?)),
        _ => Ok(format!("Some({})", advise(signature.row, compile(written, &names, shorthands)?, least))),
    };
    let mut operands = String::new();
    // Where the operands after a string lie depends on its length.
    for operand in signature.operands.iter().take_while(|operand| operand.kind != "LiteralString") {
        let repeats = operand.quantifier == "*";
        let is_function = operand.rule == "function";
        let rule = rule(operand.rule, "Rule::Usable")?;
        operands += &format!(
            "Parameter {{ name: {:?}, rule: {rule}, repeats: {repeats}, is_function: {is_function} }}, ",
            operand.name
        );
    }
    Ok(format!(
        "Signature {{ result: {}, operands: &[{operands}] }}",
        rule(text(&signature.row["result"]), "Rule::Id")?
    ))
}

/// In an advisory row, only the rule `least` is enforced.
fn advise(row: &Value, rule: String, least: &str) -> String {
    if row["advisory"] == true { format!("Rule::All(&[{least}, Rule::Advised(&{rule})])") } else { rule }
}

fn compile(written: &str, operands: &[&str], shorthands: &Value) -> Result<String, String> {
    let mut parser = Parser { rest: written, operands, shorthands };
    let rule = parser.alternatives()?;
    if parser.rest.trim().is_empty() { Ok(rule) } else { Err(format!("cannot read `{}` in `{written}`", parser.rest)) }
}

struct Parser<'a> {
    rest: &'a str,
    operands: &'a [&'a str],
    shorthands: &'a Value,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let word;
        (word, self.rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
        word
    }

    fn close(&mut self, inside: String) -> Result<String, String> {
        if self.eat(')') { Ok(inside) } else { Err(format!("a `)` is missing before `{}`", self.rest)) }
    }

    fn joined(
        &mut self,
        mark: char,
        variant: &str,
        part: fn(&mut Self) -> Result<String, String>,
    ) -> Result<String, String> {
        let mut parts = vec![part(self)?];
        while self.eat(mark) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { format!("Rule::{variant}(&[{}])", parts.join(", ")) })
    }

    fn alternatives(&mut self) -> Result<String, String> {
        self.joined('|', "Either", |parser| parser.joined('&', "All", Self::single))
    }

    fn single(&mut self) -> Result<String, String> {
        let start = self.rest;
        let word = self.word();
        if !self.eat('(') {
            return self.plain(word);
        }
        let inside = match word {
            "" => self.alternatives()?,
            "count" => format!("Rule::Count({})", self.word()),
            "in" => format!("Rule::In(StorageClass::{})", self.word()),
            "by" => format!("Rule::By(Op::{})", self.word()),
            _ if OF_RULES.contains(&word) => format!("Rule::{}(&{})", variant(word), self.alternatives()?),
            _ if RELATIONS.contains(&word) => format!("Rule::Related(Relation::{}, {})", variant(word), self.term()?),
            _ => {
                self.rest = start;
                return Ok(format!("Rule::Related(Relation::Same, {})", self.term()?));
            }
        };
        self.close(inside)
    }

    fn plain(&self, word: &str) -> Result<String, String> {
        if let Some((_, rule)) = WORDS.iter().find(|row| row.0 == word) {
            Ok(format!("Rule::{rule}"))
        } else if let Some(written) = self.shorthands[word].as_str() {
            compile(written, &[], self.shorthands)
        } else if word.starts_with(char::is_uppercase) {
            Ok(format!("Rule::Declared(Op::Type{word})"))
        } else {
            Ok(format!("Rule::Related(Relation::Same, {})", self.named(word, "Whole")?))
        }
    }

    fn term(&mut self) -> Result<String, String> {
        let word = self.word();
        if !PARTS.contains(&word) || !self.eat('(') {
            return self.named(word, "Whole");
        }
        let name = self.word();
        let term = self.named(name, &variant(word))?;
        self.close(term)
    }

    fn named(&self, name: &str, part: &str) -> Result<String, String> {
        let operand = self.operands.iter().position(|&operand| operand == name);
        if operand.is_none() && name != "result" {
            return Err(format!("`{name}` is neither a rule nor an operand"));
        }
        Ok(format!("Term {{ name: {name:?}, operand: {operand:?}, part: Part::{part} }}"))
    }
}

/// `same_pointee` as `SamePointee`.
fn variant(word: &str) -> String {
    word.split('_').map(|part| part[..1].to_uppercase() + &part[1..]).collect()
}
