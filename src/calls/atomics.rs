//! Scopes, orderings and atomic operations, as LLVM and as OpenCL C name them.

use super::{Overloads, Pair, both, only_to_spirv};
use crate::llvm::{Ordering, RmwOp};
use crate::spirv::{MemorySemantics, Op, Scope, StorageClass};

/// LLVM's `syncscope` names. Any other name is taken for the widest scope, which is always strong enough.
pub(crate) const SYNC_SCOPES: &[Pair<&str, Scope>] = &[
    only_to_spirv("", Scope::CrossDevice),
    only_to_spirv("device", Scope::Device),
    only_to_spirv("workgroup", Scope::Workgroup),
    only_to_spirv("subgroup", Scope::Subgroup),
    only_to_spirv("singlethread", Scope::Invocation),
    only_to_spirv("all_svm_devices", Scope::CrossDevice),
    only_to_spirv("agent", Scope::Device),
    only_to_spirv("work_group", Scope::Workgroup),
    only_to_spirv("sub_group", Scope::Subgroup),
    only_to_spirv("work_item", Scope::Invocation),
];

pub(crate) const ORDERINGS: &[Pair<Ordering, MemorySemantics>] = &[
    only_to_spirv(Ordering::Monotonic, MemorySemantics(0)),
    only_to_spirv(Ordering::Unordered, MemorySemantics(0)),
    only_to_spirv(Ordering::Acquire, MemorySemantics::Acquire),
    only_to_spirv(Ordering::Release, MemorySemantics::Release),
    only_to_spirv(Ordering::AcqRel, MemorySemantics::AcquireRelease),
    only_to_spirv(Ordering::SeqCst, MemorySemantics::SequentiallyConsistent),
];

/// The operations of `atomicrmw` that are one instruction.
pub(crate) const READ_MODIFY_WRITE: &[Pair<RmwOp, Op>] = &[
    only_to_spirv(RmwOp::Xchg, Op::AtomicExchange),
    only_to_spirv(RmwOp::Add, Op::AtomicIAdd),
    only_to_spirv(RmwOp::Sub, Op::AtomicISub),
    only_to_spirv(RmwOp::And, Op::AtomicAnd),
    only_to_spirv(RmwOp::Or, Op::AtomicOr),
    only_to_spirv(RmwOp::Xor, Op::AtomicXor),
    only_to_spirv(RmwOp::Max, Op::AtomicSMax),
    only_to_spirv(RmwOp::Min, Op::AtomicSMin),
    only_to_spirv(RmwOp::UMax, Op::AtomicUMax),
    only_to_spirv(RmwOp::UMin, Op::AtomicUMin),
    only_to_spirv(RmwOp::FAdd, Op::AtomicFAddEXT),
    only_to_spirv(RmwOp::FMax, Op::AtomicFMaxEXT),
    only_to_spirv(RmwOp::FMin, Op::AtomicFMinEXT),
];

/// OpenCL C's `memory_scope`.
pub(crate) const OPENCL_SCOPES: &[Pair<u32, Scope>] = &[
    both(0, Scope::Invocation),
    both(1, Scope::Workgroup),
    both(2, Scope::Device),
    both(3, Scope::CrossDevice),
    both(4, Scope::Subgroup),
];

/// OpenCL C's `memory_order`.
pub(crate) const OPENCL_ORDERS: &[Pair<u32, MemorySemantics>] = &[
    both(0, MemorySemantics(0)),
    both(2, MemorySemantics::Acquire),
    both(3, MemorySemantics::Release),
    both(4, MemorySemantics::AcquireRelease),
    both(5, MemorySemantics::SequentiallyConsistent),
];

/// The bits of OpenCL C's `cl_mem_fence_flags`.
pub(crate) const OPENCL_FENCES: &[Pair<u32, MemorySemantics>] = &[
    both(1, MemorySemantics::WorkgroupMemory),
    both(2, MemorySemantics::CrossWorkgroupMemory),
    both(4, MemorySemantics::ImageMemory),
];

/// The memory that an atomic access through a pointer of this class may lie in.
pub(crate) fn memory_of(storage_class: StorageClass) -> MemorySemantics {
    match storage_class {
        StorageClass::Workgroup => MemorySemantics::WorkgroupMemory,
        StorageClass::Generic => {
            MemorySemantics(MemorySemantics::WorkgroupMemory.0 | MemorySemantics::CrossWorkgroupMemory.0)
        }
        StorageClass::Function => MemorySemantics(0),
        _ => MemorySemantics::CrossWorkgroupMemory,
    }
}

/// OpenCL 1.2's atomics, after `atomic_` or `atom_`. They are relaxed.
pub(crate) const OPENCL_1: &[Pair<&str, Overloads<Op>>] = &[
    both("add", Overloads::all(Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd)),
    both("sub", Overloads::integers(Op::AtomicISub, Op::AtomicISub)),
    both("xchg", Overloads::any(Op::AtomicExchange)),
    both("inc", Overloads::integers(Op::AtomicIIncrement, Op::AtomicIIncrement)),
    both("dec", Overloads::integers(Op::AtomicIDecrement, Op::AtomicIDecrement)),
    both("cmpxchg", Overloads::any(Op::AtomicCompareExchange)),
    both("min", Overloads::all(Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin)),
    both("max", Overloads::all(Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax)),
    both("and", Overloads::integers(Op::AtomicAnd, Op::AtomicAnd)),
    both("or", Overloads::integers(Op::AtomicOr, Op::AtomicOr)),
    both("xor", Overloads::integers(Op::AtomicXor, Op::AtomicXor)),
];

/// OpenCL 2.0's atomics, after `atomic_`. With `_explicit` they take an order (two, to compare and exchange) and
/// perhaps a scope. `fetch_sub` of a float adds its negation.
pub(crate) const OPENCL_2: &[Pair<&str, Overloads<Op>>] = &[
    both("load", Overloads::any(Op::AtomicLoad)),
    both("store", Overloads::any(Op::AtomicStore)),
    both("exchange", Overloads::any(Op::AtomicExchange)),
    both("compare_exchange_strong", Overloads::any(Op::AtomicCompareExchange)),
    only_to_spirv("compare_exchange_weak", Overloads::any(Op::AtomicCompareExchange)),
    both("fetch_add", Overloads::all(Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd)),
    both("fetch_sub", Overloads::any(Op::AtomicISub)),
    both("fetch_min", Overloads::all(Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin)),
    both("fetch_max", Overloads::all(Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax)),
    both("fetch_and", Overloads::integers(Op::AtomicAnd, Op::AtomicAnd)),
    both("fetch_or", Overloads::integers(Op::AtomicOr, Op::AtomicOr)),
    both("fetch_xor", Overloads::integers(Op::AtomicXor, Op::AtomicXor)),
    both("flag_test_and_set", Overloads::any(Op::AtomicFlagTestAndSet)),
    both("flag_clear", Overloads::any(Op::AtomicFlagClear)),
];
