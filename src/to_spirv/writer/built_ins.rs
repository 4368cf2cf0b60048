//! Built-in variables, and the other variables that the translation adds.

use super::Writer;
use super::ty::{Ty, Val};
use crate::calls::spirv_names::{self, BUILT_IN_PREFIX, BuiltInType};
use crate::spirv::{BuiltIn, Decoration, LinkageType, StorageClass};

/// The alignment of [`zeros`].
pub(crate) const ZEROS_ALIGN: u64 = 16;

/// The variable for `built_in`. It has the type that the specification gives it, whatever the IR takes it for.
pub(crate) fn built_in_variable(writer: &mut Writer, built_in: BuiltIn) -> Val {
    let (bits, lanes) = match spirv_names::built_in_type(built_in) {
        BuiltInType::Sizes => (writer.target.pointer_bits, 3),
        BuiltInType::Size => (writer.target.pointer_bits, 1),
        BuiltInType::Int => (32, 1),
        BuiltInType::Mask => (32, 4),
    };
    let element = writer.int_type(bits);
    let content = writer.vector_type(element, lanes);
    built_in_of_type(writer, built_in, content)
}

/// The variable for `built_in` that holds a `content`.
pub(crate) fn built_in_of_type(writer: &mut Writer, built_in: BuiltIn, content: Ty) -> Val {
    if let Some(&known) = writer.own_variables.get(&(content, Some(built_in))) {
        return known;
    }
    let variable = writer.add_variable(StorageClass::Input, content, None);
    let name = format!("{BUILT_IN_PREFIX}{built_in:?}");
    writer.out.set_name(variable.id, name.as_bytes());
    writer.out.decorate(variable.id, Decoration::BuiltIn, built_in);
    writer.out.decorate(variable.id, Decoration::Constant, ());
    // Two imports may not share a name, and the IR may read one built-in as two types.
    if writer.own_variables.keys().all(|&(_, other)| other != Some(built_in)) {
        writer.out.set_linkage(variable.id, name.as_bytes(), LinkageType::Import);
    }
    writer.own_variables.insert((content, Some(built_in)), variable);
    variable
}

/// A constant variable of at least so many zeros.
pub(crate) fn zeros(writer: &mut Writer, bytes: u64) -> Val {
    let content = byte_array(writer, bytes.next_power_of_two());
    if let Some(&known) = writer.own_variables.get(&(content, None)) {
        return known;
    }
    let null = writer.null(content);
    let variable = writer.add_variable(StorageClass::UniformConstant, content, Some(null));
    writer.out.decorate(variable.id, Decoration::Constant, ());
    writer.out.decorate(variable.id, Decoration::Alignment, ZEROS_ALIGN as u32);
    writer.own_variables.insert((content, None), variable);
    variable
}

pub(crate) fn byte_array(writer: &mut Writer, bytes: u64) -> Ty {
    let byte = writer.int_type(8);
    writer.array_type(byte, bytes)
}
