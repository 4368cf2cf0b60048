//! Calls of functions, of LLVM's intrinsics and of builtins. [`dispatch`] chooses among the other files.

pub(super) mod aborts;
mod arbitrary_fp;
mod avc;
mod bfloat;
mod bits;
mod bulk_memory;
mod conversion;
pub(super) mod dispatch;
mod enqueue;
mod extended;
mod floats;
mod functions;
mod images;
mod instruction;
mod integers;
mod intrinsics;
mod masked;
mod opencl;
mod permutes;
mod predicated;
mod rounding;
mod site;
mod specialization;
mod spirv;
mod synchronization;
mod vectors;
mod work_items;
