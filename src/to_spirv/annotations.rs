//! Annotations. A string of `{number:operands}` parts holds decorations, and any other is a `UserSemantic`.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Shape, Subject, Translator, Val};
use crate::calls::right_of;
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{ConstantKind, Type, TypeId, Value, ValueKind};
use crate::options::Permission;
use crate::spirv::grammar::{Kind, Quantifier};
use crate::spirv::{Decoration, Id, Op, Section, string_words};

/// What annotations have said so far.
#[derive(Default)]
pub(super) struct Annotated {
    /// The decorations on each id, of those that may stand only once.
    once: HashSet<(Id, Decoration)>,
    /// These are written last, since a variable or parameter may have one of its own.
    alignments: BTreeMap<Id, u32>,
}

type Decorations = Vec<(Decoration, Vec<u32>)>;

/// The names that FPGA front ends used for decorations of memory, before they wrote the numbers.
const MEMORY_ATTRIBUTES: &[(&str, Decoration)] = &[
    ("register", Decoration::RegisterALTERA),
    ("memory", Decoration::MemoryALTERA),
    ("numbanks", Decoration::NumbanksALTERA),
    ("bankwidth", Decoration::BankwidthALTERA),
    ("private_copies", Decoration::MaxPrivateCopiesALTERA),
    ("max_replicates", Decoration::MaxReplicatesALTERA),
    ("simple_dual_port", Decoration::SimpleDualPortALTERA),
    ("true_dual_port", Decoration::TrueDualPortALTERA),
    ("merge", Decoration::MergeALTERA),
    ("bank_bits", Decoration::BankBitsALTERA),
    ("force_pow2_depth", Decoration::ForcePow2DepthALTERA),
    ("stride_size", Decoration::StridesizeALTERA),
    ("word_size", Decoration::WordsizeALTERA),
];

/// The bits of `{params:N}`, which describes an FPGA's memory accesses.
const ACCESS_BITS: &[(u32, Decoration)] = &[
    (1, Decoration::BurstCoalesceALTERA),
    (2, Decoration::CacheSizeALTERA),
    (4, Decoration::DontStaticallyCoalesceALTERA),
    (8, Decoration::PrefetchALTERA),
];

/// The `{…}` parts of an annotation, without their braces. A brace within quotes ends nothing.
fn parts(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut is_quoted) = (Vec::new(), None, false);
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            '{' if !is_quoted => start = Some(at + 1),
            '}' if !is_quoted => parts.extend(start.take().map(|start| &text[start..at])),
            _ => {}
        }
    }
    parts
}

/// The words for the operands of `decoration`, if `text` holds them.
fn operands(decoration: Decoration, text: &str) -> Option<Vec<u32>> {
    let (parameters, mut words) = (decoration.info()?.parameters, Vec::new());
    if let [only] = parameters
        && only.kind == Kind::LiteralString
    {
        return Some(string_words(text.trim_matches('"').as_bytes()).collect());
    }
    let mut given =
        text.split([',', ':']).map(|operand| operand.trim_matches(['"', ' '])).filter(|operand| !operand.is_empty());
    for parameter in parameters {
        let (before, count) = (words.len(), if parameter.quantifier == Quantifier::Any { usize::MAX } else { 1 });
        for operand in given.by_ref().take(count) {
            let number = || operand.parse::<i64>().ok().map(|number| number as u32);
            match parameter.kind {
                Kind::LiteralString => words.extend(string_words(operand.as_bytes())),
                Kind::LiteralInteger => words.push(number()?),
                kind => words.push(kind.enumerant(number()?)?.value),
            }
        }
        (words.len() > before).then_some(())?;
    }
    Some(words)
}

fn user_semantic(text: &str) -> (Decoration, Vec<u32>) {
    (Decoration::UserSemantic, string_words(text.as_bytes()).collect())
}

impl Translator<'_> {
    /// The content of the constant variable that `pointer` points to.
    fn pointed_constant(&self, pointer: Value) -> Option<Value> {
        let ValueKind::Global(id) = self.ir.strip_casts(pointer).kind() else { return None };
        self.ir[id].as_variable()?.initializer
    }

    /// The text of an annotation, followed by the integers that it was given.
    fn annotation_text(&mut self, text: Value, arguments: Option<&Value>) -> Result<Option<String>> {
        let ir = self.ir;
        let Some(text) = self.pointed_constant(text) else { return Ok(None) };
        if ir.member_count(ir.type_of(text)).is_some_and(|bytes| bytes > limits::ANNOTATION_BYTES as u64) {
            return Err(Error::limit("the length of an annotation", limits::ANNOTATION_BYTES));
        }
        let Some(mut text) = ir.as_c_string(text).map(|text| String::from_utf8_lossy(&text).into_owned()) else {
            return Ok(None);
        };
        if let Some(arguments) = arguments.and_then(|&arguments| self.pointed_constant(arguments)) {
            let numbers = self.annotation_numbers(arguments)?;
            if !numbers.is_empty() {
                text = format!("{text}: {}", numbers.join(", "));
            }
        }
        self.sharing.pay_for_text(&text)?;
        Ok(Some(text))
    }

    /// The integers among the members of a constant.
    fn annotation_numbers(&self, arguments: Value) -> Result<Vec<String>> {
        let (ir, ty) = (self.ir, self.ir.type_of(arguments));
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
    fn annotation_decorations(&self, text: &str) -> Decorations {
        let is_welcome = |decoration: Decoration| match decoration {
            Decoration::UserSemantic => true,
            _ => self.permission_of(decoration.info()) == Permission::Always,
        };
        let parts: Vec<(&str, &str, &str)> = parts(text)
            .into_iter()
            .map(|part| part.split_once(':').map_or((part, part, ""), |(name, value)| (part, name, value)))
            .collect();
        let number_of = |key| parts.iter().find(|part| part.1 == key).and_then(|part| part.2.parse::<u32>().ok());
        let (mut found, cache_size, access_bits) = (Decorations::new(), number_of("cache-size"), number_of("params"));
        for &(bit, decoration) in ACCESS_BITS.iter().filter(|row| is_welcome(row.1)) {
            if access_bits.is_some_and(|bits| bits & bit != 0) {
                let operand = if decoration == Decoration::CacheSizeALTERA { cache_size.unwrap_or(0) } else { 0 };
                found.extend(operands(decoration, &operand.to_string()).map(|operands| (decoration, operands)));
            }
        }
        for &(part, name, value) in &parts {
            let decoration = match (name, value) {
                ("params" | "cache-size", _) => continue,
                ("pump", "1") => Some(Decoration::SinglepumpALTERA),
                ("pump", "2") => Some(Decoration::DoublepumpALTERA),
                _ => name.parse().ok().map(Decoration).or(right_of(MEMORY_ATTRIBUTES, name)),
            };
            match decoration.and_then(|decoration| Some((decoration, operands(decoration, value)?))) {
                Some(decoration) if is_welcome(decoration.0) => found.push(decoration),
                None if is_welcome(Decoration::MemoryALTERA) => found.push(user_semantic(&format!("{{{part}}}"))),
                _ => {}
            }
        }
        if found.is_empty() && !parts.iter().any(|part| part.1.parse().is_ok_and(|n| Decoration(n).info().is_some())) {
            found.push(user_semantic(text));
        }
        found.retain(|(decoration, _)| self.permission_of(decoration.info()) != Permission::Never);
        found
    }

    fn apply(&mut self, target: Id, decorations: &Decorations) {
        // Of two in one string, the later overrides the earlier.
        for (decoration, operands) in decorations.iter().rev() {
            if decoration.info().is_some_and(|info| info.repeatable)
                || self.annotated.once.insert((target, *decoration))
            {
                match (*decoration, &operands[..]) {
                    (Decoration::Alignment, &[bytes]) => _ = self.annotated.alignments.insert(target, bytes),
                    _ => self.out.decorate(target, *decoration, operands),
                }
            }
        }
    }

    /// Writes the alignments of annotations. Of two on one id, the larger implies the other.
    pub(super) fn annotated_alignments(&mut self) {
        let mut alignments = std::mem::take(&mut self.annotated.alignments);
        if alignments.is_empty() {
            return;
        }
        self.out.section_mut(Section::Annotations).retain(|inst| {
            let is_alignment = inst.op() == Op::Decorate && Decoration(inst.operand(1)) == Decoration::Alignment;
            let annotated = alignments.get_mut(&inst.operand(0)).filter(|_| is_alignment);
            annotated.map(|bytes| *bytes = inst.operand(2).max(*bytes)).is_none()
        });
        alignments.into_iter().for_each(|(target, bytes)| self.out.decorate(target, Decoration::Alignment, &[bytes]));
    }

    /// `llvm.var.annotation`, `llvm.ptr.annotation` and `llvm.annotation`, which give their first argument back.
    pub(super) fn annotate(&mut self, arguments: &[Value]) -> Result<Val> {
        let &[value, text, ref rest @ ..] = arguments else { return Err(super::call::wrong_signature()) };
        let mut value = self.address(value)?;
        let Some(text) = self.annotation_text(text, rest.get(2))?.filter(|_| self.type_id(value.ty) != 0) else {
            return Ok(value);
        };
        if text == "__builtin_intel_fpga_reg" {
            let is_welcome = self.permission_of_op(Op::FPGARegALTERA) == Permission::Always;
            return Ok(if is_welcome { self.emit(Op::FPGARegALTERA, value.ty, &[value.id]) } else { value });
        }
        if !matches!(self.shape(value.ty), Shape::Pointer(..)) {
            return Ok(value);
        }
        let decorations = self.annotation_decorations(&text);
        let is_cache_control =
            |decoration| matches!(decoration, Decoration::CacheControlLoadINTEL | Decoration::CacheControlStoreINTEL);
        // A cache control is for the accesses through this result, and not for all through the argument.
        if decorations.iter().any(|&(decoration, _)| is_cache_control(decoration)) {
            value = self.copy_pointer(value);
        }
        self.apply(value.id, &decorations);
        Ok(value)
    }

    /// `llvm.global.annotations`, whose entries are laid out like the arguments of the intrinsics.
    pub(super) fn global_annotations(&mut self) -> Result<()> {
        let ir = self.ir;
        let Some((.., list)) = ir.variables().find(|(_, global, _)| &ir[global.name] == "llvm.global.annotations")
        else {
            return Ok(());
        };
        for &entry in self.ir.members(list.initializer) {
            let &[target, text, ref rest @ ..] = self.ir.members(Some(entry)) else { continue };
            let ValueKind::Global(id) = ir.strip_casts(target).kind() else { continue };
            self.about(Subject::Global(id), |this| {
                if let (Some(text), target @ 1..) = (this.annotation_text(text, rest.get(2))?, this.symbol(id).id) {
                    this.apply(target, &this.annotation_decorations(&text));
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
