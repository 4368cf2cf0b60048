//! The integration tests, in one binary.

mod executed;
#[path = "../opencl/mod.rs"]
mod opencl;
