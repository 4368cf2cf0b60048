//! Scopes, orderings and atomic operations, as LLVM and as OpenCL C name them.

use super::Overloads;
use crate::llvm::{Ordering, RmwOp};
use crate::spirv::{MemorySemantics, Op, Scope, StorageClass};

/// LLVM's `syncscope` names. Any other name is taken for the widest scope, which is always strong enough.
pub(crate) const SYNC_SCOPES: &[(&str, Scope)] = &[
    ("", Scope::CrossDevice),
    ("device", Scope::Device),
    ("workgroup", Scope::Workgroup),
    ("subgroup", Scope::Subgroup),
    ("singlethread", Scope::Invocation),
    ("all_svm_devices", Scope::CrossDevice),
    ("agent", Scope::Device),
    ("work_group", Scope::Workgroup),
    ("sub_group", Scope::Subgroup),
    ("work_item", Scope::Invocation),
];

pub(crate) const ORDERINGS: &[(Ordering, MemorySemantics)] = &[
    (Ordering::Monotonic, MemorySemantics(0)),
    (Ordering::Unordered, MemorySemantics(0)),
    (Ordering::Acquire, MemorySemantics::Acquire),
    (Ordering::Release, MemorySemantics::Release),
    (Ordering::AcqRel, MemorySemantics::AcquireRelease),
    (Ordering::SeqCst, MemorySemantics::SequentiallyConsistent),
];

/// The operations of `atomicrmw` that are one instruction.
pub(crate) const READ_MODIFY_WRITE: &[(RmwOp, Op)] = &[
    (RmwOp::Xchg, Op::AtomicExchange),
    (RmwOp::Add, Op::AtomicIAdd),
    (RmwOp::Sub, Op::AtomicISub),
    (RmwOp::And, Op::AtomicAnd),
    (RmwOp::Or, Op::AtomicOr),
    (RmwOp::Xor, Op::AtomicXor),
    (RmwOp::Max, Op::AtomicSMax),
    (RmwOp::Min, Op::AtomicSMin),
    (RmwOp::UMax, Op::AtomicUMax),
    (RmwOp::UMin, Op::AtomicUMin),
    (RmwOp::FAdd, Op::AtomicFAddEXT),
    (RmwOp::FMax, Op::AtomicFMaxEXT),
    (RmwOp::FMin, Op::AtomicFMinEXT),
];

/// OpenCL C's `memory_scope`.
pub(crate) const OPENCL_SCOPES: &[(u32, Scope)] =
    &[(0, Scope::Invocation), (1, Scope::Workgroup), (2, Scope::Device), (3, Scope::CrossDevice), (4, Scope::Subgroup)];

/// OpenCL C's `memory_order`.
pub(crate) const OPENCL_ORDERS: &[(u32, MemorySemantics)] = &[
    (0, MemorySemantics(0)),
    (2, MemorySemantics::Acquire),
    (3, MemorySemantics::Release),
    (4, MemorySemantics::AcquireRelease),
    (5, MemorySemantics::SequentiallyConsistent),
];

/// The bits of OpenCL C's `cl_mem_fence_flags`.
pub(crate) const OPENCL_FENCES: &[(u32, MemorySemantics)] = &[
    (1, MemorySemantics::WorkgroupMemory),
    (2, MemorySemantics::CrossWorkgroupMemory),
    (4, MemorySemantics::ImageMemory),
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
pub(crate) const OPENCL_1: &[(&str, Overloads<Op>)] = &[
    ("add", Overloads::all(Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd)),
    ("sub", Overloads::integers(Op::AtomicISub, Op::AtomicISub)),
    ("xchg", Overloads::any(Op::AtomicExchange)),
    ("inc", Overloads::integers(Op::AtomicIIncrement, Op::AtomicIIncrement)),
    ("dec", Overloads::integers(Op::AtomicIDecrement, Op::AtomicIDecrement)),
    ("cmpxchg", Overloads::any(Op::AtomicCompareExchange)),
    ("min", Overloads::all(Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin)),
    ("max", Overloads::all(Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax)),
    ("and", Overloads::integers(Op::AtomicAnd, Op::AtomicAnd)),
    ("or", Overloads::integers(Op::AtomicOr, Op::AtomicOr)),
    ("xor", Overloads::integers(Op::AtomicXor, Op::AtomicXor)),
];

/// OpenCL 2.0's atomics, after `atomic_`. With `_explicit` they take an order (two, to compare and exchange) and
/// perhaps a scope. `fetch_sub` of a float adds its negation.
pub(crate) const OPENCL_2: &[(&str, Overloads<Op>)] = &[
    ("load", Overloads::any(Op::AtomicLoad)),
    ("store", Overloads::any(Op::AtomicStore)),
    ("exchange", Overloads::any(Op::AtomicExchange)),
    ("compare_exchange_strong", Overloads::any(Op::AtomicCompareExchange)),
    ("compare_exchange_weak", Overloads::any(Op::AtomicCompareExchange)),
    ("fetch_add", Overloads::all(Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd)),
    ("fetch_sub", Overloads::any(Op::AtomicISub)),
    ("fetch_min", Overloads::all(Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin)),
    ("fetch_max", Overloads::all(Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax)),
    ("fetch_and", Overloads::integers(Op::AtomicAnd, Op::AtomicAnd)),
    ("fetch_or", Overloads::integers(Op::AtomicOr, Op::AtomicOr)),
    ("fetch_xor", Overloads::integers(Op::AtomicXor, Op::AtomicXor)),
    ("flag_test_and_set", Overloads::any(Op::AtomicFlagTestAndSet)),
    ("flag_clear", Overloads::any(Op::AtomicFlagClear)),
];
