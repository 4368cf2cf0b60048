//! Decorations from attributes and from metadata.

use super::Writer;
use super::ty::{TyKind, Val};
use crate::calls::{Mapping, attributes, metadata};
use crate::error::{Error, Result};
use crate::llvm::{self, Attachment, Attribute, AttributeSet, ConstantKind, Flags, FloatKind};
use crate::llvm::{GlobalId, List, MetadataId};
use crate::notes::Keep;
use crate::spirv::grammar::{Enumerant, Kind, Quantifier};
use crate::spirv::{Decoration, FPFastMathMode, FunctionParameterAttribute, Id, Literal, Op, Operands};
use crate::to_spirv::analysis::attributes::{FloatControl, decoration_nodes, float_controls, float_literal};
use crate::to_spirv::analysis::attributes::{first_number, integers_for, is_declared, is_kernel, lists_decoration};
use crate::to_spirv::analysis::target::Target;

/// An alignment as a literal. The largest of LLVM's does not fit, and implies the next one down.
pub(crate) fn alignment_word(bytes: u64) -> u32 {
    bytes.min(1 << 31) as u32
}

pub(crate) fn decorate_alignment(writer: &mut Writer, target: Id, bytes: u64) {
    writer.out.decorate(target, Decoration::Alignment, alignment_word(bytes));
}

/// Adds a decoration that is only a hint, if the options ask for what it needs. It comes from the metadata `kind`.
pub(crate) fn hint(writer: &mut Writer, kind: &str, target: Id, decoration: Decoration, operands: impl Operands) {
    if writer.keeps_hint(format_args!("`!{kind}`"), decoration.info()) {
        writer.out.decorate(target, decoration, operands);
    }
}

pub(crate) fn decorate_from_list(writer: &mut Writer, target: Id, list: MetadataId) -> Result<()> {
    for node in decoration_nodes(writer.ir, &list).to_vec() {
        decorate_from_node(writer, target, writer.ir.node(node))?;
    }
    Ok(())
}

pub(crate) fn decorate_from_node(writer: &mut Writer, target: Id, node: &[MetadataId]) -> Result<()> {
    // SYCL follows a decoration that has no operands with whether it applies.
    let is_flag = |number| Decoration(number as u32).info().is_some_and(|info| info.parameters().is_empty());
    let node = match *node {
        [number, applies] if writer.ir.metadata_unsigned(number).is_some_and(is_flag) => {
            match writer.ir.metadata_unsigned(applies) {
                Some(0) => return Ok(()),
                _ => &node[..1],
            }
        }
        _ => node,
    };
    let (info, operands) = enumerant_from_node(writer, Kind::Decoration, node)?;
    // The operands of a global's decoration must be declared before it, so a number is better given as it is.
    let literal_form = match Decoration(info.value) {
        Decoration::AlignmentId => Some(Decoration::Alignment),
        Decoration::MaxByteOffsetId => Some(Decoration::MaxByteOffset),
        _ => None,
    };
    if let Some(decoration) = literal_form.filter(|_| writer.out.global(target).is_some())
        && let Some(Ok(number)) = writer.out.constant_value(Id::from_word(operands[0])).map(u32::try_from)
    {
        writer.out.decorate(target, decoration, number);
        return Ok(());
    }
    if !Decoration(info.value).is_hint()
        || writer.keeps_named_hint(format_args!("the decoration {}", info.name()), Some(info))
    {
        writer.out.decorate(target, Decoration(info.value), &operands);
    }
    Ok(())
}

/// Reads the number of a decoration or an execution mode, and the operands that follow it, by the grammar.
pub(crate) fn enumerant_from_node(
    writer: &mut Writer,
    kind: Kind,
    node: &[MetadataId],
) -> Result<(&'static Enumerant, Vec<u32>)> {
    let ir = writer.ir;
    let Some(number) = first_number(ir, node) else {
        return Err(Error::malformed(format!("the metadata of a {kind:?} does not start with its number"))
            .with_help("write each as `!{i32 number, operands…}`, in a list `!{!0, !1, …}`"));
    };
    let Some(info) = u32::try_from(number).ok().and_then(|number| kind.enumerant(number)) else {
        return Err(Error::unsupported(format!("the metadata names {kind:?} {number}, which is not known")));
    };
    let wrong = || {
        let kinds: Vec<String> = info.parameters().iter().map(|parameter| format!("{:?}", parameter.kind)).collect();
        Error::malformed(format!("the metadata of {kind:?} {} has the wrong operands", info.name()))
            .with_help(format!("it takes these: [{}]", kinds.join(", ")))
    };
    let mut given = node[1..].iter().peekable();
    let mut words = Vec::new();
    for parameter in info.parameters() {
        if parameter.quantifier == Quantifier::One && given.peek().is_none() {
            return Err(wrong());
        }
        let count = if parameter.quantifier == Quantifier::Any { usize::MAX } else { 1 };
        for &operand in given.by_ref().take(count) {
            metadata_operand(writer, parameter.kind, operand, &mut words)?.ok_or_else(wrong)?;
        }
    }
    if given.next().is_some() { Err(wrong()) } else { Ok((info, words)) }
}

/// Adds the words of an operand of this kind, or gives `None` if the metadata is no such thing.
fn metadata_operand(writer: &mut Writer, kind: Kind, operand: MetadataId, words: &mut Vec<u32>) -> Result<Option<()>> {
    let ir = writer.ir;
    // An id may be wrapped in a node of its own.
    let operand = if let &[only] = ir.node(operand) { only } else { operand };
    let value = ir.metadata_value(operand).filter(|&value| !writer.analyses.computed.contains(value));
    let word = match (kind, ir.metadata_string(operand), value) {
        (Kind::LiteralString, text, _) => {
            return Ok(text.filter(|text| !text.contains('\0')).map(|text| Literal(text.as_bytes()).write(words)));
        }
        (Kind::LiteralFloat, ..) => {
            float_literal(ir, operand).or(ir.metadata_unsigned(operand).map(|bits| bits as u32))
        }
        // An undefined value stands for its type.
        (_, _, Some(value)) if kind.is_id() => Some(match ir.constant(value) {
            Some(ConstantKind::Undef | ConstantKind::Poison) => {
                writer.ty(ir.type_of(value)).map(|ty| writer.type_id(ty).word())?
            }
            _ => writer.plain_value(value)?.id.word(),
        }),
        (_, Some(name), _) => kind.named(name).map(|enumerant| enumerant.value),
        _ => ir.metadata_unsigned(operand).map(|number| number as u32),
    };
    let is_known = |&word: &u32| !kind.is_enum() || kind.values_in(word).all(|value| kind.enumerant(value).is_some());
    Ok(word.filter(is_known).map(|word| words.push(word)))
}

/// Decorates a function or variable by its metadata and its string attributes.
pub(crate) fn decorate_global(writer: &mut Writer, target: Id, global: &llvm::Global, set: AttributeSet) -> Result<()> {
    let ir = writer.ir;
    string_attributes(writer, target, set);
    for FloatControl { width, rounding, denormals, operation } in float_controls(ir, set).filter(|_| !is_kernel(global))
    {
        writer.out.decorate(target, Decoration::FunctionDenormModeINTEL, (width, denormals));
        writer.out.decorate(target, Decoration::FunctionRoundingModeINTEL, (width, rounding));
        writer.out.decorate(target, Decoration::FunctionFloatingPointModeINTEL, (width, operation));
    }
    for &Attachment { kind, node } in &ir[global.attachments] {
        let first = |node| first_number(ir, ir.node(node)).unwrap_or(0) as u32;
        match (&ir[kind], metadata::GLOBAL_DECORATIONS.to_spirv(&ir[kind])) {
            (metadata::DECORATIONS, _) => decorate_from_list(writer, target, node)?,
            (_, Some(decoration)) if !is_declared(ir, global.attachments, decoration) => {
                let operands = integers_for(ir, decoration.info(), node, 0);
                if !operands.is_empty() || first(node) != 0 {
                    hint(writer, &ir[kind], target, decoration, &operands);
                }
            }
            (metadata::PREFER_DSP, _) => {
                let propagates = ir.attached(global.attachments, metadata::PROPAGATE_DSP).next().map_or(0, first);
                hint(writer, &ir[kind], target, Decoration::MathOpDSPModeALTERA, (first(node), propagates));
            }
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn string_attributes(writer: &mut Writer, target: Id, set: AttributeSet) {
    let ir = writer.ir;
    for attribute in &ir[set] {
        let &Attribute::String { key, .. } = attribute else { continue };
        let Some(decoration) = attributes::STRINGS.to_spirv(&ir[key]) else { continue };
        if writer.keeps_named_hint(format_args!("the attribute `\"{}\"`", &ir[key]), decoration.info()) {
            let count = decoration.info().map_or(0, |info| info.parameters().len().min(1));
            writer.out.decorate(target, decoration, &[ir.number_attribute(set, &ir[key]).unwrap_or(0)][..count]);
        }
    }
}

/// Decorates the result of an arithmetic instruction by its flags, unless its metadata says otherwise.
pub(crate) fn decorate_arithmetic(writer: &mut Writer, result: Val, flags: Flags, attachments: List<Attachment>) {
    if writer.out.notes.are_wanted() {
        note_dropped_flags(writer, result, flags);
    }
    match writer.scalar_kind(result.ty) {
        _ if matches!(writer.kind(result.ty), TyKind::Lanes(..)) => {}
        TyKind::Float(FloatKind::BFloat) if !writer.target.bfloat_arithmetic => {}
        TyKind::Float(_) if writer.target.fast_math => {
            let mask = fast_math_mask(writer.target, flags);
            let is_told = |decoration| is_declared(writer.ir, attachments, decoration);
            if mask != 0 && !is_told(Decoration::FPFastMathMode) && !is_told(Decoration::NoContraction) {
                writer.out.decorate(result.id, Decoration::FPFastMathMode, mask);
            }
        }
        TyKind::Int(_) if writer.target.wrap_flags => {
            for row in attributes::WRAP.iter().filter(|row| flags.contains(row.llvm)) {
                writer.out.decorate(result.id, row.spirv, ());
            }
        }
        _ => {}
    }
}

#[cold]
fn note_dropped_flags(writer: &mut Writer, result: Val, flags: Flags) {
    let target = writer.target;
    let is_one_instruction = !matches!(writer.kind(result.ty), TyKind::Lanes(..));
    for (keyword, flag) in flags.keywords() {
        let wrap = attributes::WRAP.to_spirv(flag);
        let has_bit = fast_math_mask(target, flag) != 0;
        let keep = match writer.scalar_kind(result.ty) {
            _ if !is_one_instruction => Keep::Nothing,
            TyKind::Int(8 | 16 | 32 | 64) if wrap.is_some() && target.wrap_flags => continue,
            TyKind::Int(8 | 16 | 32 | 64) => {
                target.flag_for(wrap.and_then(Decoration::info).map(|info| &info.requires))
            }
            TyKind::Float(FloatKind::BFloat) if !target.bfloat_arithmetic => Keep::Nothing,
            TyKind::Float(_) if target.fast_math && has_bit => continue,
            TyKind::Float(_) if target.fast_math => {
                let bit = attributes::EXTENDED_FAST_MATH.to_spirv(flag);
                target.flag_for(bit.and_then(FPFastMathMode::info).map(|info| &info.requires))
            }
            TyKind::Float(_) if has_bit => target.flag_for(Op::ArithmeticFenceEXT.info().map(|info| &info.requires)),
            _ => Keep::Nothing,
        };
        writer.out.notes.dropped(format_args!("`{keyword}`"), keep);
    }
}

fn fast_math_mask(target: &Target, flags: Flags) -> u32 {
    let extended = if target.extended_fast_math { attributes::EXTENDED_FAST_MATH } else { &[] };
    let rows = attributes::FAST_MATH.iter().chain(extended).filter(|row| flags.contains(row.llvm));
    if flags.contains(Flags::FAST) { FPFastMathMode::Fast.0 } else { rows.map(|row| row.spirv.0).sum() }
}

/// Decorates a parameter or a function's result by its attributes.
pub(crate) fn parameter_attributes(writer: &mut Writer, target: Val, set: AttributeSet) {
    let is_pointer = writer.is_pointer(target.ty);
    let is_integer = writer.is_integer(target.ty);
    for &attribute in &writer.ir[set] {
        let Some(kind) = attribute.kind() else { break };
        if let Some(parameter) = attributes::PARAMETER.to_spirv(kind) {
            let extends = matches!(parameter, FunctionParameterAttribute::Zext | FunctionParameterAttribute::Sext);
            if if extends { is_integer } else { is_pointer } {
                writer.out.decorate(target.id, Decoration::FuncParamAttr, parameter);
            }
        }
    }
}

pub(crate) fn decorate_parameter(writer: &mut Writer, function: GlobalId, index: usize, parameter: Val) -> Result<()> {
    let ir = writer.ir;
    let attachments = ir[function].attachments;
    let entries = |kind| ir.attached(attachments, kind).filter_map(move |node| ir.node(node).get(index).copied());
    let declared: Vec<MetadataId> = entries(metadata::PARAMETER_DECORATIONS).collect();
    let attributes = ir[function].as_function().map(|function| function.attributes).unwrap_or_default();
    let set = ir.parameter_attributes(attributes, index);
    parameter_attributes(writer, parameter, set);
    string_attributes(writer, parameter.id, set);
    declared.iter().try_for_each(|&list| decorate_from_list(writer, parameter.id, list))?;
    if !writer.is_pointer(parameter.ty) {
        return Ok(());
    }
    for &attribute in &ir[set] {
        let Attribute::Int(kind, bytes @ 1..) = attribute else { continue };
        match attributes::PARAMETER_BYTES.to_spirv(kind) {
            Some(decoration) if declared.iter().any(|&list| lists_decoration(ir, list, decoration)) => {}
            Some(Decoration::Alignment) => decorate_alignment(writer, parameter.id, bytes),
            Some(_) if writer.target.byte_offsets && !writer.analyses.is_bounded(function, index) => {
                writer.note_dropped(format_args!("the attribute `{}`", kind.keyword()), None);
            }
            Some(decoration) if writer.target.byte_offsets && bytes <= u32::MAX.into() => {
                writer.out.decorate(parameter.id, decoration, bytes as u32);
            }
            Some(decoration) => {
                let hint = decoration.info().filter(|_| bytes <= u32::MAX.into());
                writer.note_dropped(format_args!("the attribute `{}`", kind.keyword()), hint);
            }
            None => {}
        }
    }
    for words in entries(metadata::argument::QUALIFIERS).filter_map(|entry| ir.metadata_string(entry)) {
        for word in words.split(' ') {
            match metadata::ARGUMENT_QUALIFIERS.to_spirv(word) {
                Some(decoration) => writer.out.decorate(parameter.id, decoration, ()),
                None if word == "restrict" => {
                    writer.out.decorate(parameter.id, Decoration::FuncParamAttr, FunctionParameterAttribute::NoAlias);
                }
                None => {}
            }
        }
    }
    // -1 stands for no location.
    let location =
        entries(metadata::argument::BUFFER_LOCATION).find_map(|entry| ir.as_signed(ir.metadata_value(entry)?));
    if let Some(location @ 0..) = location
        && !declared.iter().any(|&list| lists_decoration(ir, list, Decoration::BufferLocationALTERA))
    {
        hint(
            writer,
            metadata::argument::BUFFER_LOCATION,
            parameter.id,
            Decoration::BufferLocationALTERA,
            location as u32,
        );
    }
    let aligned = FunctionParameterAttribute::RuntimeAlignedALTERA;
    if entries(metadata::argument::RUNTIME_ALIGNED).any(|entry| ir.metadata_unsigned(entry) == Some(1))
        && writer.keeps_hint(format_args!("`!{}`", metadata::argument::RUNTIME_ALIGNED), aligned.info())
    {
        writer.out.decorate(parameter.id, Decoration::FuncParamAttr, aligned);
    }
    Ok(())
}
