//! Passes from SPIR-V to SPIR-V: those that make a module ask less of a device, and one that fits it to a library.

mod call_graph;
pub(crate) mod emulate;
pub(crate) mod link;
pub(crate) mod matrix;
pub(crate) mod widths;
