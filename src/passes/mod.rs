//! Passes that rewrite SPIR-V into SPIR-V that asks less of a device.

mod code;
pub(crate) mod emulate;
pub(crate) mod link;
pub(crate) mod widths;
