//! Finds the builtins of OpenCL C in the tables.

use super::avc::avc_function;
use super::extended::extended_by_opencl_name;
use super::{Atomic, Builtin, Callee};
use crate::calls::dots::Dot;
use crate::calls::formats::{BLOCK_ELEMENTS, NUMBERS, READ_IMAGE, TEXELS, WRITE_IMAGE};
use crate::calls::operators::Conversion;
use crate::calls::spirv_names::Suffixes;
use crate::calls::{Class, Mapping, atomics, opencl as table};
use crate::llvm::{self, Type, TypeId};
use crate::mangle::{self, Signature};
use crate::spirv::{GroupOperation, Op};
use crate::to_spirv::analysis::Analyses;

/// What decides between the overloads of a function.
struct Overload<'s> {
    result: TypeId,
    parameters: &'s [TypeId],
    mangled: &'s [mangle::Type],
}

pub(super) fn classify_opencl(
    analyses: &Analyses,
    name: &str,
    is_mangled: bool,
    ty: TypeId,
    signature: &Signature,
) -> Option<Callee> {
    let is_reserved = name.starts_with("__") || name == "printf";
    if !(is_reserved || is_mangled && analyses.target.has_opencl_builtins) {
        return None;
    }
    let (result, parameters) = analyses.ir.signature(ty);
    let overload = Overload { result, parameters, mangled: &signature.parameters };
    if let Some(built_in) = table::WORK_ITEMS.to_spirv(name) {
        return Some(Callee::BuiltIn(built_in));
    }
    let plain =
        table::INSTRUCTIONS.iter().find(|row| row.name == name).map(|row| row.op).or(table::RELATIONAL.to_spirv(name));
    let takes_pointer = parameters.first().is_some_and(|&first| analyses.ir.address_space(first).is_some());
    // These builtins take numbers only, so this is the user's own overload.
    if takes_pointer && (name == "dot" || table::RELATIONAL.to_spirv(name).is_some()) {
        return None;
    }
    plain
        .map(|op| Callee::Instruction(op, Suffixes::default()))
        .or_else(|| conversion_named(analyses.ir, name, &overload))
        .or_else(|| family_named(analyses.ir, name, &overload))
        .or_else(|| builtin_named(analyses.ir, name, &overload).map(Callee::OpenCl))
        .or_else(|| {
            let is_numeric = |&ty: &TypeId| analyses.ir.is_integer(ty) || analyses.ir.is_float(ty);
            let takes_pointer_first = matches!(name, "printf" | "prefetch");
            parameters.first().filter(|first| takes_pointer_first || is_numeric(first))?;
            extended_by_opencl_name(name, class_of(analyses.ir, &overload, 0), parameters.len())
        })
}

/// The class of a parameter. That of a pointer is the class of what it points to.
fn class_of(ir: &llvm::Module, overload: &Overload<'_>, index: usize) -> Class {
    match overload.parameters.get(index) {
        Some(&ty) if ir.is_float(ty) || ir.address_space(ty).is_some() && ir.is_float(overload.result) => Class::Float,
        _ if overload.mangled.get(index).is_some_and(mangle::Type::is_unsigned) => Class::Unsigned,
        _ => Class::Signed,
    }
}

fn is_handle_parameter(ir: &llvm::Module, overload: &Overload<'_>, index: usize, word: &str) -> bool {
    let by_name = matches!(overload.mangled.get(index), Some(mangle::Type::Named(name)) if name.contains(word));
    let by_type = |&ty: &TypeId| matches!(ir[ty], Type::Target { name, .. } if ir[name].to_lowercase().contains(word));
    by_name || overload.parameters.get(index).is_some_and(by_type)
}

/// `convert_TYPE[_sat][_rte…]`.
fn conversion_named(ir: &llvm::Module, name: &str, overload: &Overload<'_>) -> Option<Callee> {
    let rest = name.strip_prefix("convert_")?;
    let (target, suffixes) = rest.split_at(rest.find('_').unwrap_or(rest.len()));
    let suffixes = Suffixes::parse(suffixes)?;
    let scalar = target.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = NUMBERS.iter().find(|row| row.name == scalar.strip_prefix('u').unwrap_or(scalar))?;
    let to = match scalar.starts_with('u') {
        _ if number.is_float => Class::Float,
        true => Class::Unsigned,
        false => Class::Signed,
    };
    let conversion = Conversion::between(class_of(ir, overload, 0), to, suffixes.saturated)?;
    let only_resizes = matches!(conversion.op, Op::SConvert | Op::UConvert);
    Some(match only_resizes && overload.parameters == [overload.result] {
        true => Callee::OpenCl(Builtin::Identity),
        false => Callee::Instruction(conversion.op, suffixes),
    })
}

fn family_named(ir: &llvm::Module, name: &str, overload: &Overload<'_>) -> Option<Callee> {
    let family = table::INSTRUCTION_FAMILIES.iter().find(|row| name.starts_with(row.stem))?;
    let op = family.for_image.filter(|_| is_handle_parameter(ir, overload, 0, "image")).unwrap_or(family.op);
    Some(match family.is_media {
        true => Callee::OpenCl(Builtin::ImageLast(op)),
        false => Callee::Instruction(op, Suffixes::default()),
    })
}

fn builtin_named(ir: &llvm::Module, name: &str, overload: &Overload<'_>) -> Option<Builtin> {
    let class = class_of(ir, overload, 0);
    let texel = |prefix| TEXELS.iter().find(|row| name.strip_prefix(prefix) == Some(row.suffix));
    let named = match name {
        "atomic_init" => Some(Builtin::AtomicInit),
        "get_fence" => Some(Builtin::GetFence),
        "dot" if class == Class::Float => Some(Builtin::FloatDot),
        "ndrange_1D" => Some(Builtin::NdRange(1)),
        "ndrange_2D" => Some(Builtin::NdRange(2)),
        "ndrange_3D" => Some(Builtin::NdRange(3)),
        table::SAMPLER_INITIALIZER => Some(Builtin::Sampler),
        _ => None,
    };
    named
        .or_else(|| {
            let is_unsigned = texel(READ_IMAGE)?.is_unsigned;
            Some(Builtin::ReadImage { is_unsigned, has_sampler: is_handle_parameter(ir, overload, 1, "sampler") })
        })
        .or_else(|| Some(Builtin::WriteImage { is_unsigned: texel(WRITE_IMAGE)?.is_unsigned }))
        .or_else(|| {
            let row = table::SCOPED.iter().find(|row| row.name == name)?;
            Some(Builtin::Scoped(row.op, row.scope, row.operation))
        })
        .or_else(|| {
            let row = table::BARRIERS.iter().find(|row| row.name == name)?;
            Some(Builtin::Barrier(row.op, row.scope, row.ordering))
        })
        .or_else(|| {
            let row = table::IMAGE_CHANNELS.iter().find(|row| row.name == name)?;
            Some(Builtin::ImageChannel(row.op, row.offset))
        })
        .or_else(|| table::ANY_ALL.to_spirv(name).map(Builtin::HighestBits))
        .or_else(|| table::IMAGE_SIZES.to_spirv(name).map(Builtin::ImageSize))
        .or_else(|| table::BLOCK_FUNCTIONS.iter().find(|row| row.name == name).map(|row| Builtin::Block(row.op)))
        .or_else(|| atomic_named(name, class).map(Builtin::Atomic))
        .or_else(|| collective_named(name, class))
        .or_else(|| prefetched_bytes(name).map(Builtin::BlockPrefetch))
        .or_else(|| {
            let dot = Dot::named(name, [class, class_of(ir, overload, 1)])?;
            overload.parameters.iter().all(|&ty| ir.is_integer(ty)).then_some(Builtin::IntegerDot(*dot))
        })
        .or_else(|| avc_function(name, overload.parameters.len()).map(Builtin::Avc))
}

fn atomic_named(name: &str, class: Class) -> Option<Atomic> {
    let stem = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"))?;
    if let Some(overloads) = atomics::OPENCL_1.to_spirv(stem) {
        return Some(Atomic { op: overloads.get(class)?, is_legacy: true });
    }
    let overloads = atomics::OPENCL_2.to_spirv(stem.strip_suffix("_explicit").unwrap_or(stem))?;
    Some(Atomic { op: overloads.get(class)?, is_legacy: false })
}

fn prefetched_bytes(name: &str) -> Option<u32> {
    let (element, lanes) = name.strip_prefix("intel_sub_group_block_prefetch_")?.split_at_checked(2)?;
    let lanes = if lanes.is_empty() { 1 } else { lanes.parse::<u8>().ok()?.into() };
    Some(BLOCK_ELEMENTS.to_spirv(element)? / 8 * lanes)
}

/// A reduction or scan over a group.
fn collective_named(name: &str, class: Class) -> Option<Builtin> {
    let (rest, group) = table::GROUPS.iter().find_map(|row| Some((name.strip_prefix(row.prefix)?, row)))?;
    let (operator, operation) =
        table::GROUP_OPERATIONS.iter().find_map(|row| Some((rest.strip_prefix(row.llvm)?, row.spirv)))?;
    let operators = if group.is_non_uniform || operation == GroupOperation::ClusteredReduce {
        table::NON_UNIFORM
    } else {
        table::UNIFORM
    };
    Some(Builtin::Scoped(operators.to_spirv(operator)?.get(class)?, group.scope, Some(operation)))
}
