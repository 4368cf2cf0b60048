//! Annotations. A string of `{number:operands}` parts holds decorations, and any other is a `UserSemantic`.

use super::Writer;
use crate::calls::{Mapping, Pair, metadata, only_to_spirv};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, ConstantKind, Type, TypeId, Value, ValueKind};
use crate::spirv::grammar::{Kind, Quantifier};
use crate::spirv::{Annotation, Decoration, Id, Literal, Operands, Section};
use crate::to_spirv::origins::Subject;

type Decorations = Vec<(Decoration, Vec<u32>)>;

/// The names that FPGA front ends used for decorations of memory, before they wrote the numbers.
const MEMORY_ATTRIBUTES: &[Pair<&str, Decoration>] = &[
    only_to_spirv("register", Decoration::RegisterALTERA),
    only_to_spirv("memory", Decoration::MemoryALTERA),
    only_to_spirv("numbanks", Decoration::NumbanksALTERA),
    only_to_spirv("bankwidth", Decoration::BankwidthALTERA),
    only_to_spirv("private_copies", Decoration::MaxPrivateCopiesALTERA),
    only_to_spirv("max_replicates", Decoration::MaxReplicatesALTERA),
    only_to_spirv("simple_dual_port", Decoration::SimpleDualPortALTERA),
    only_to_spirv("true_dual_port", Decoration::TrueDualPortALTERA),
    only_to_spirv("merge", Decoration::MergeALTERA),
    only_to_spirv("bank_bits", Decoration::BankBitsALTERA),
    only_to_spirv("force_pow2_depth", Decoration::ForcePow2DepthALTERA),
    only_to_spirv("stride_size", Decoration::StridesizeALTERA),
    only_to_spirv("word_size", Decoration::WordsizeALTERA),
];

/// The bits of `{params:N}`, which describes an FPGA's memory accesses.
const ACCESS_BITS: &[Pair<u32, Decoration>] = &[
    only_to_spirv(1, Decoration::BurstCoalesceALTERA),
    only_to_spirv(2, Decoration::CacheSizeALTERA),
    only_to_spirv(4, Decoration::DontStaticallyCoalesceALTERA),
    only_to_spirv(8, Decoration::PrefetchALTERA),
];

/// A `{name:value}` part of an annotation.
#[derive(Clone, Copy)]
struct Part<'t> {
    /// All that is between the braces.
    whole: &'t str,
    name: &'t str,
    value: &'t str,
}

impl<'t> Part<'t> {
    fn new(whole: &'t str) -> Self {
        let (name, value) = whole.split_once(':').unwrap_or((whole, ""));
        Part { whole, name, value }
    }
}

/// The parts of an annotation. A brace within quotes ends nothing.
fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut start = None;
    let mut is_quoted = false;
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            '{' if !is_quoted => start = Some(at + 1),
            '}' if !is_quoted => parts.extend(start.take().map(|start| Part::new(&text[start..at]))),
            _ => {}
        }
    }
    parts
}

/// The words for the operands of `decoration`, if `text` holds them.
fn operand_words(decoration: Decoration, text: &str) -> Option<Vec<u32>> {
    let parameters = decoration.info()?.parameters();
    let mut words = Vec::new();
    if let [only] = parameters
        && only.kind == Kind::LiteralString
    {
        return Some(string_operand(text.trim_matches('"')));
    }
    let mut given =
        text.split([',', ':']).map(|operand| operand.trim_matches(['"', ' '])).filter(|operand| !operand.is_empty());
    for parameter in parameters {
        let before = words.len();
        let count = if parameter.quantifier == Quantifier::Any { usize::MAX } else { 1 };
        for operand in given.by_ref().take(count) {
            let number = || operand.parse::<i64>().ok().map(|number| number as u32);
            match parameter.kind {
                Kind::LiteralString => Literal(operand.as_bytes()).write(&mut words),
                Kind::LiteralInteger => words.push(number()?),
                kind => words.push(kind.enumerant(number()?)?.value),
            }
        }
        (words.len() > before).then_some(())?;
    }
    Some(words)
}

fn user_semantic(text: &str) -> (Decoration, Vec<u32>) {
    (Decoration::UserSemantic, string_operand(text))
}

fn string_operand(text: &str) -> Vec<u32> {
    let mut words = Vec::new();
    Literal(text.as_bytes()).write(&mut words);
    words
}

/// The content of the constant variable that `pointer` points to.
fn pointed_constant(ir: &llvm::Module, pointer: Value) -> Option<Value> {
    let ValueKind::Global(id) = ir.strip_casts(pointer).kind() else { return None };
    ir[id].as_variable()?.initializer
}

/// The text of an annotation, followed by the integers that it was given.
pub(crate) fn annotation_text(writer: &mut Writer, text: Value, arguments: Option<&Value>) -> Result<Option<String>> {
    let ir = writer.ir;
    let Some(text) = pointed_constant(ir, text) else { return Ok(None) };
    if ir.member_count(ir.type_of(text)).is_some_and(|bytes| bytes > limits::ANNOTATION_BYTES as u64) {
        return Err(Error::limit("the length of an annotation", limits::ANNOTATION_BYTES));
    }
    let Some(mut text) = ir.as_c_string(text).map(|text| String::from_utf8_lossy(&text).into_owned()) else {
        return Ok(None);
    };
    if let Some(arguments) = arguments.and_then(|&arguments| pointed_constant(ir, arguments)) {
        let numbers = annotation_numbers(ir, arguments)?;
        if !numbers.is_empty() {
            text = format!("{text}: {}", numbers.join(", "));
        }
    }
    writer.sharing.pay_for_text(&text)?;
    Ok(Some(text))
}

/// The integers among the members of a constant.
fn annotation_numbers(ir: &llvm::Module, arguments: Value) -> Result<Vec<String>> {
    let ty = ir.type_of(arguments);
    let count = ir.member_count(ty).unwrap_or(0);
    if count > limits::ANNOTATION_ARGUMENTS as u64 {
        return Err(Error::limit("the number of arguments of an annotation", limits::ANNOTATION_ARGUMENTS));
    }
    let bits = |index: usize| match ir.constant(arguments) {
        Some(&ConstantKind::Aggregate(members)) => ir.as_unsigned(ir[members][index]),
        Some(&ConstantKind::Numbers(numbers)) => Some(ir[numbers][index]),
        _ => Some(0),
    };
    let show = |index: u64| match (ir.member_type(ty, index)?, bits(index as usize)?) {
        (TypeId::I1, bit) => Some(bit.to_string()),
        (member, bits) => matches!(ir[member], Type::Int(_)).then(|| ir.sign_extended(member, bits).to_string()),
    };
    Ok((0..count).filter_map(show).collect())
}

/// The decorations in an annotation that the options welcome.
pub(crate) fn annotation_decorations(writer: &mut Writer, text: &str) -> Decorations {
    let keeps_unknown_parts = writer.target.welcomes(Decoration::MemoryALTERA.info());
    let mut is_welcome = |decoration: Decoration| match decoration {
        Decoration::UserSemantic => true,
        _ => writer.keeps_hint(format_args!("the decoration {decoration:?}"), decoration.info()),
    };
    let parts = parts(text);
    let number_of = |key| parts.iter().find(|part| part.name == key).and_then(|part| part.value.parse::<u32>().ok());
    let mut found = Decorations::new();
    let cache_size = number_of("cache-size");
    let access_bits = number_of("params");
    for &Pair { llvm: bit, spirv: decoration, .. } in ACCESS_BITS {
        if access_bits.is_some_and(|bits| bits & bit != 0) && is_welcome(decoration) {
            let operand = if decoration == Decoration::CacheSizeALTERA { cache_size.unwrap_or(0) } else { 0 };
            found.extend(operand_words(decoration, &operand.to_string()).map(|operands| (decoration, operands)));
        }
    }
    for &Part { whole, name, value } in &parts {
        let decoration = match (name, value) {
            ("params" | "cache-size", _) => continue,
            ("pump", "1") => Some(Decoration::SinglepumpALTERA),
            ("pump", "2") => Some(Decoration::DoublepumpALTERA),
            _ => name.parse().ok().map(Decoration).or(MEMORY_ATTRIBUTES.to_spirv(name)),
        };
        match decoration.and_then(|decoration| Some((decoration, operand_words(decoration, value)?))) {
            Some(decoration) if is_welcome(decoration.0) => found.push(decoration),
            None if keeps_unknown_parts => found.push(user_semantic(&format!("{{{whole}}}"))),
            _ => {}
        }
    }
    if found.is_empty() && !parts.iter().any(|part| part.name.parse().is_ok_and(|n| Decoration(n).info().is_some())) {
        found.push(user_semantic(text));
    }
    found.retain(|(decoration, _)| writer.keeps_named_hint("an annotation", decoration.info()));
    found
}

pub(crate) fn apply_annotation(writer: &mut Writer, target: Id, decorations: &Decorations) {
    // Of two in one string, the later overrides the earlier.
    for (decoration, operands) in decorations.iter().rev() {
        if decoration.info().is_some_and(|info| info.repeatable) || writer.annotated.once.insert((target, *decoration))
        {
            match (*decoration, &operands[..]) {
                (Decoration::Alignment, &[bytes]) => _ = writer.annotated.alignments.insert(target, bytes),
                _ => writer.out.decorate(target, *decoration, operands),
            }
        }
    }
}

/// Writes the alignments of annotations. Of two on one id, the larger implies the other.
pub(crate) fn write_annotated_alignments(writer: &mut Writer) {
    let mut alignments = std::mem::take(&mut writer.annotated.alignments);
    if alignments.is_empty() {
        return;
    }
    writer.out.section_mut(Section::Annotations).retain(|inst| {
        let found = Annotation::of(inst).filter(|found| found.decoration == Decoration::Alignment);
        let Some((found, bytes)) = found.and_then(|found| Some((found, alignments.get_mut(&found.target())?))) else {
            return true;
        };
        *bytes = found.operand(0).max(*bytes);
        false
    });
    alignments.into_iter().for_each(|(target, bytes)| writer.out.decorate(target, Decoration::Alignment, bytes));
}

/// `llvm.global.annotations`, whose entries are laid out like the arguments of the intrinsics.
pub(crate) fn write_global_annotations(writer: &mut Writer) -> Result<()> {
    let ir = writer.ir;
    let Some((.., list)) = ir.variables().find(|(_, global, _)| &ir[global.name] == metadata::GLOBAL_ANNOTATIONS)
    else {
        return Ok(());
    };
    for &entry in ir.members(list.initializer) {
        let &[target, text, ref rest @ ..] = ir.members(Some(entry)) else { continue };
        let ValueKind::Global(id) = ir.strip_casts(target).kind() else { continue };
        writer.about(Subject::Global(id), |writer| {
            let text = annotation_text(writer, text, rest.get(2))?;
            if let (Some(text), Some(target)) = (text, writer.symbol(id).declared) {
                let decorations = annotation_decorations(writer, &text);
                apply_annotation(writer, target.id, &decorations);
            }
            Ok(())
        })?;
    }
    Ok(())
}
