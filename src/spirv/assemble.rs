//! A small assembler for tests, so that they can be written as `spirv-as` reads them and run without it.
//!
//! It takes one instruction a line, integer literals, and strings without spaces or escapes.

use super::byte_order::MAGIC;
use super::grammar::{Kind, Operand};
use super::{Literal, Op, OpenCl, Operands, Stream, Version};
use std::collections::HashMap;

pub(crate) fn assemble(text: &str, version: Version) -> Vec<u8> {
    let mut ids: HashMap<&str, u32> = HashMap::new();
    let mut long_types = Vec::new();
    let mut stream = Stream::default();
    for line in text.lines().map(|line| line.split(';').next().unwrap()).filter(|line| !line.trim().is_empty()) {
        let (result, rest) = line.split_once(" = ").map_or((None, line), |(result, rest)| (Some(result.trim()), rest));
        let mut tokens: Vec<&str> = rest.split_whitespace().collect();
        let op = Op::named(&tokens.remove(0)["Op".len()..]).unwrap_or_else(|| panic!("no instruction in `{line}`"));
        tokens.splice(usize::from(op.form().typed)..usize::from(op.form().typed), result);
        let mut kinds = op.info().unwrap().operands().to_vec();
        let mut words = Vec::new();
        for &token in &tokens {
            if token.starts_with('%') {
                let next = ids.len() as u32 + 1;
                words.push(*ids.entry(token).or_insert(next));
            } else if token.starts_with('"') {
                Literal(token.trim_matches('"').as_bytes()).write(&mut words);
            } else {
                words.push(token.split('|').fold(0, |mask, name| mask | number(name, &mut kinds)));
            }
        }
        match op {
            Op::TypeInt if words[1] == 64 => long_types.push(words[0]),
            Op::Constant if long_types.contains(&words[0]) => words.push(0),
            _ => {}
        }
        stream.push(op, &words);
    }
    let header = [MAGIC, version.word(), 0, ids.len() as u32 + 1, 0];
    header.iter().chain(&stream.words).flat_map(|word| word.to_le_bytes()).collect()
}

/// A literal or an enumerant of one of the `kinds`, which gain those of its parameters.
fn number(token: &str, kinds: &mut Vec<Operand>) -> u32 {
    let has = |kind: Kind| kinds.iter().any(|operand| operand.kind == kind);
    let library_call = OpenCl::named(token).filter(|_| has(Kind::LiteralExtInstInteger)).map(|call| call.0);
    let operation = Op::named(token).filter(|_| has(Kind::LiteralSpecConstantOpInteger)).map(|op| op.0.into());
    if let Some(number) = token.parse().ok().or(library_call).or(operation).or((token == "None").then_some(0)) {
        return number;
    }
    let named = |operand: &Operand| operand.kind.named(token).or_else(|| operand.kind.named(&format!("Dim{token}")));
    let enumerant = kinds.iter().find_map(named).unwrap_or_else(|| panic!("`{token}` is no enumerant here"));
    kinds.extend(enumerant.parameters());
    enumerant.value
}
