//! Passes that rewrite SPIR-V into SPIR-V that asks less of a device.

pub(crate) mod link;
mod code;
pub(crate) mod widths;
