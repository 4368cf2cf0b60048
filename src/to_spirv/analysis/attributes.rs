//! Reading the attributes, metadata and names of the input.

use crate::calls::spirv_names::BUILT_IN_PREFIX;
use crate::calls::{Pair, attributes, metadata, only_to_spirv};
use crate::llvm::{self, Attachment, Attribute, AttributeKind, AttributeSet, ConstantKind, FloatKind, GlobalId, List};
use crate::llvm::{CallingConvention, MetadataId, Type};
use crate::mangle;
use crate::spirv::grammar::Enumerant;
use crate::spirv::{BuiltIn, Decoration, FPDenormMode, FPOperationMode, FPRoundingMode};

/// The modes in the bits of the attribute `VCFloatControl`, for one width of float.
pub(crate) struct FloatControl {
    pub(crate) width: u32,
    pub(crate) rounding: FPRoundingMode,
    pub(crate) denormals: FPDenormMode,
    pub(crate) operation: FPOperationMode,
}

pub(crate) fn float_controls(ir: &llvm::Module, set: AttributeSet) -> impl Iterator<Item = FloatControl> + use<> {
    const ROUNDINGS: [FPRoundingMode; 4] =
        [FPRoundingMode::RTE, FPRoundingMode::RTP, FPRoundingMode::RTN, FPRoundingMode::RTZ];
    /// For each width, the bit that keeps its denormals.
    const KEEPS_DENORMALS: [Pair<u32, u32>; 3] =
        [only_to_spirv(1 << 6, 64), only_to_spirv(1 << 7, 32), only_to_spirv(1 << 10, 16)];
    let bits = ir.number_attribute::<u32>(set, attributes::FLOAT_CONTROL);
    bits.into_iter().flat_map(|bits| {
        KEEPS_DENORMALS.map(|Pair { llvm: keeps, spirv: width, .. }| FloatControl {
            width,
            rounding: ROUNDINGS[(bits >> 4) as usize % ROUNDINGS.len()],
            denormals: if bits & keeps != 0 { FPDenormMode::Preserve } else { FPDenormMode::FlushToZero },
            operation: if bits & 1 != 0 { FPOperationMode::ALT } else { FPOperationMode::IEEE },
        })
    })
}

/// Whether `!spirv.Decorations` has this decoration, which then stands in place of one that would be derived.
pub(crate) fn is_declared(ir: &llvm::Module, attachments: List<Attachment>, decoration: Decoration) -> bool {
    !attachments.is_empty()
        && ir.attached(attachments, metadata::DECORATIONS).any(|list| lists_decoration(ir, list, decoration))
}

/// The first of the operands of a node, if it is an integer.
pub(crate) fn first_number(ir: &llvm::Module, operands: &[MetadataId]) -> Option<u64> {
    ir.metadata_unsigned(*operands.first()?)
}

pub(crate) fn lists_decoration(ir: &llvm::Module, list: MetadataId, decoration: Decoration) -> bool {
    decoration_nodes(ir, &list).iter().any(|&node| first_number(ir, ir.node(node)) == Some(decoration.0.into()))
}

/// The decorations in a list. Some producers write a single one in place of the list.
pub(crate) fn decoration_nodes<'n>(ir: &'n llvm::Module, list: &'n MetadataId) -> &'n [MetadataId] {
    match ir.node(*list) {
        [first, ..] if ir.metadata_value(*first).is_some() => std::slice::from_ref(list),
        nodes => nodes,
    }
}

pub(crate) fn float_literal(ir: &llvm::Module, operand: MetadataId) -> Option<u32> {
    let value = ir.metadata_value(operand)?;
    match (ir[ir.type_of(value)], ir.constant(value)?) {
        (Type::Float(FloatKind::Float), &ConstantKind::Float(bits)) => Some(bits as u32),
        (Type::Float(FloatKind::Double), &ConstantKind::Float(bits)) => Some((f64::from_bits(bits) as f32).to_bits()),
        _ => None,
    }
}

/// The integers of a node, as many as `enumerant` takes. Missing ones are `default`.
pub(crate) fn integers_for(
    ir: &llvm::Module,
    enumerant: Option<&Enumerant>,
    node: MetadataId,
    default: u32,
) -> Vec<u32> {
    let given = ir.node(node).iter().map(|&operand| ir.metadata_unsigned(operand).map_or(default, |n| n as u32));
    given.chain(std::iter::repeat(default)).take(enumerant.map_or(0, |info| info.parameters().len())).collect()
}

/// The type that `byval`, `byref` or `sret` passes through a pointer.
pub(crate) fn indirect_type(ir: &llvm::Module, attributes: AttributeSet) -> Option<llvm::TypeId> {
    ir[attributes].iter().find_map(|attribute| match *attribute {
        Attribute::Type(AttributeKind::ByVal | AttributeKind::ByRef | AttributeKind::StructRet, ty) => Some(ty),
        _ => None,
    })
}

/// The string that the metadata `kind` of a kernel has for a parameter.
pub(crate) fn argument_metadata<'m>(ir: &'m llvm::Module, id: GlobalId, kind: &str, index: usize) -> Option<&'m str> {
    ir.metadata_string(*ir.node(ir.attached(ir[id].attachments, kind).next()?).get(index)?)
}

/// The built-in variable that a function or variable of this name stands for.
pub(super) fn built_in_named(name: &str) -> Option<BuiltIn> {
    BuiltIn::named(name.strip_prefix(BUILT_IN_PREFIX)?)
}

pub(crate) fn declared_built_in(ir: &llvm::Module, id: GlobalId) -> Option<BuiltIn> {
    let global = &ir[id];
    let is_defined = global.as_variable()?.initializer.is_some_and(|value| {
        !matches!(ir.constant(value), Some(ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Zero))
    });
    built_in_named(mangle::own_name(&ir[global.name])?).filter(|_| !is_defined)
}

pub(crate) fn is_kernel(global: &llvm::Global) -> bool {
    global.as_function().is_some_and(|function| function.convention == CallingConvention::SPIR_KERNEL)
}
