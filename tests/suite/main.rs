//! The integration tests, in one binary.

mod emulation;
mod executed;
#[path = "../opencl/mod.rs"]
mod opencl;
mod widths;

mod to_spirv;
