//! Seeded tests on generated and on damaged modules.

use std::fmt::Write;

use fastrand::Rng;

use super::*;

const TYPES: [&str; 7] = ["i1", "i7", "i64", "i65", "i200", "<3 x i16>", "double"];

fn constant(random: &mut Rng, ty: &str) -> String {
    match ty {
        "i1" => random.bool().to_string(),
        "double" => format!("0x{:016X}", random.u64(..) << random.u32(..64)),
        "<3 x i16>" => format!("<i16 {}, i16 poison, i16 {}>", random.i16(..), random.i16(-1..2)),
        _ => (random.i128(..) >> random.u32(..128)).to_string(),
    }
}

/// The successors of each block. None leads back to the entry.
fn graph(random: &mut Rng) -> Vec<Vec<usize>> {
    let count = random.usize(2..12);
    (0..count).map(|_| (0..random.usize(..4)).map(|_| random.usize(1..count)).collect()).collect()
}

fn terminator(successors: &[usize]) -> String {
    let Some((default, cases)) = successors.split_first() else { return "  ret void\n".into() };
    let cases: String =
        cases.iter().enumerate().map(|(value, target)| format!(" i8 {value}, label %b{target}")).collect();
    format!("  switch i8 %selector, label %b{default} [{cases} ]\n")
}

/// A function whose phis take the last value of each predecessor, which may be defined further down.
fn function(random: &mut Rng, name: usize) -> String {
    let graph = graph(random);
    let ty = TYPES[random.usize(..TYPES.len())];
    let operators: &[&str] =
        if ty == "double" { &["fadd nnan", "fdiv", "frem fast"] } else { &["add nsw", "lshr exact", "xor", "urem"] };
    let mut text = format!("define void @\"f {name}\"(i8 %selector, {ty} %v0) {{\n");
    for (block, successors) in graph.iter().enumerate() {
        let edges =
            (0..graph.len()).flat_map(|from| graph[from].iter().filter(move |&&to| to == block).map(move |_| from));
        let edges: Vec<_> = edges.map(|from| format!("[ %last{from}, %b{from} ]")).collect();
        let mut value = if edges.is_empty() { "%v0".to_owned() } else { format!("%phi{block}") };
        writeln!(text, "b{block}:").unwrap();
        if !edges.is_empty() {
            writeln!(text, "  {value} = phi {ty} {}", edges.join(", ")).unwrap();
        }
        for step in (0..random.usize(1..5)).rev() {
            let result = if step == 0 {
                format!("%last{block}")
            } else {
                format!("%\"{}\\22{block}.{step}\"", random.alphanumeric())
            };
            let operator = operators[random.usize(..operators.len())];
            let operand = constant(random, ty);
            let note = if random.bool() { format!(", !note !{{{ty} {operand}, !\"{step}\"}}") } else { String::new() };
            writeln!(text, "  {result} = {operator} {ty} {value}, {operand}{note}").unwrap();
            value = result;
        }
        text += &terminator(successors);
    }
    text + "}\n"
}

pub(super) fn module_text(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    (0..4).map(|name| function(&mut random, name)).collect()
}

#[test]
fn writing_and_reading_change_nothing() {
    (0..60).for_each(|seed| assert_survives_writing(&module_text(seed)));
}

/// A definition dominates a use exactly when the use cannot be reached without it.
#[test]
fn the_check_of_dominance_agrees_with_its_definition() {
    let mut random = Rng::with_seed(7);
    for _ in 0..1500 {
        let graph = graph(&mut random);
        let definition = random.usize(..graph.len());
        let user = random.usize(..graph.len());
        let mut reached = vec![false; graph.len()];
        let mut pending = vec![0];
        while let Some(block) = pending.pop() {
            if block != definition && !std::mem::replace(&mut reached[block], true) {
                pending.extend(&graph[block]);
            }
        }
        let mut text = String::from("define void @f(i8 %selector) {\n");
        for (block, successors) in graph.iter().enumerate() {
            writeln!(text, "b{block}:").unwrap();
            text += if block == definition { "  %x = freeze i8 0\n" } else { "" };
            text += if block == user { "  %y = freeze i8 %x\n" } else { "" };
            text += &terminator(successors);
        }
        assert_eq!(read((text.clone() + "}").as_bytes()).is_ok(), !reached[user], "{text}");
    }
}

/// Whatever is accepted must be fit to write. `MUTATIONS=n` runs for longer.
#[test]
fn damaged_input_is_refused_or_well_formed() {
    let count = std::env::var("MUTATIONS").map_or(2000, |count| count.parse().unwrap());
    let mut random = Rng::with_seed(3);
    let mut accepted = 0;
    for original in [EVERYTHING.as_bytes(), &module(EVERYTHING.as_bytes()).into_bitcode()] {
        for _ in 0..count {
            let mut input = original.to_vec();
            let at = random.usize(..original.len());
            let from = random.usize(..original.len());
            match random.u8(..8) {
                0 => input.truncate(at),
                1 => _ = input.drain(at..original.len().min(at + 8)),
                2 => _ = input.splice(at..at, original[from..].iter().take(12).copied()),
                3 | 4 => input[at] = original[from],
                _ => input[at] ^= 1 << random.u8(..8),
            }
            if let Ok(module) = read(&input) {
                accepted += 1;
                assert!(!module.clone().into_bitcode().is_empty() && module.into_text(allowance(&input)).is_ok());
            }
        }
    }
    assert!((count / 20..count).contains(&accepted), "{accepted}");
}
