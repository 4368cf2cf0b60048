//! Built-in variables, and the other variables that the translation adds.

use super::Writer;
use super::ty::{Ty, TyKind, Val};
use crate::calls::spirv_names::{self, BUILT_IN_PREFIX, BuiltInType};
use crate::spirv::{BuiltIn, Decoration, LinkageType, StorageClass};

/// The alignment of [`zeros`].
pub(crate) const ZEROS_ALIGN: u64 = 16;

/// What the specification says that `built_in` holds.
pub(crate) fn specified_type(writer: &mut Writer, built_in: BuiltIn) -> Ty {
    let (bits, lanes) = match spirv_names::built_in_type(built_in) {
        BuiltInType::Sizes => (writer.target.pointer_bits, 3),
        BuiltInType::Size => (writer.target.pointer_bits, 1),
        BuiltInType::Int => (32, 1),
        BuiltInType::Mask => (32, 4),
    };
    let element = writer.int_type(bits);
    writer.vector_type(element, lanes)
}

/// The one variable for `built_in`, which this use takes to hold a `content`.
///
/// It has the type of the specification if the IR differs from that only in width, or if a kernel can have no other.
pub(crate) fn built_in_variable(writer: &mut Writer, built_in: BuiltIn, mut content: Ty) -> Val {
    if let Some(&known) = writer.built_ins.get(&built_in) {
        return known;
    }
    if matches!(writer.scalar_kind(content), TyKind::Int(_))
        && (writer.lane_count(content) == 1 || spirv_names::built_in_type(built_in) != BuiltInType::Int)
    {
        content = specified_type(writer, built_in);
    }
    let variable = writer.add_variable(StorageClass::Input, content, None);
    let name = format!("{BUILT_IN_PREFIX}{built_in:?}");
    writer.out.set_name(variable.id, name.as_bytes());
    writer.out.decorate(variable.id, Decoration::BuiltIn, built_in);
    writer.out.decorate(variable.id, Decoration::Constant, ());
    writer.out.set_linkage(variable.id, name.as_bytes(), LinkageType::Import);
    writer.built_ins.insert(built_in, variable);
    variable
}

/// A constant variable of at least so many zeros.
pub(crate) fn zeros(writer: &mut Writer, bytes: u64) -> Val {
    let content = writer.byte_array(bytes.next_power_of_two());
    if let Some(&known) = writer.zeros.get(&content) {
        return known;
    }
    let null = writer.null(content);
    let variable = writer.add_variable(StorageClass::UniformConstant, content, Some(null));
    writer.out.decorate(variable.id, Decoration::Constant, ());
    writer.out.decorate(variable.id, Decoration::Alignment, ZEROS_ALIGN as u32);
    writer.zeros.insert(content, variable);
    variable
}
