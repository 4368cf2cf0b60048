//! The rules for scopes, memory semantics and group operations.

use super::context::Context;
use super::fault::{Checked, Fault, advised, fail, require};
use crate::spirv::grammar::Kind;
use crate::spirv::{Capability, GroupOperation, Id, Inst, MemorySemantics, Op, Scope, view};

const ACQUIRE: u32 = MemorySemantics::Acquire.0;
const RELEASE: u32 = MemorySemantics::Release.0;
const BOTH: u32 = MemorySemantics::AcquireRelease.0;
const ORDERINGS: u32 = ACQUIRE | RELEASE | BOTH | MemorySemantics::SequentiallyConsistent.0;
const OF_VULKAN: u32 = MemorySemantics::OutputMemory.0
    | MemorySemantics::MakeAvailable.0
    | MemorySemantics::MakeVisible.0
    | MemorySemantics::Volatile.0;

/// Checks each scope and semantics of `inst` that is a constant.
pub(super) fn check_operands(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let mut checked = Ok(());
    context.module.walk(inst, |kind, range| {
        if checked.is_ok() && matches!(kind, Kind::IdScope | Kind::IdMemorySemantics) {
            let check = if kind == Kind::IdScope { check_scope } else { check_semantics };
            let value = context.number(inst.id(range.start));
            checked = value.map_or(Ok(()), |value| check(context, inst.op(), value as u32));
        }
    });
    checked
}

fn check_scope(context: &Context<'_>, op: Op, value: u32) -> Checked {
    let scope = Scope(value);
    let is_known = require(scope.info().is_some(), op, "has a scope that does not exist");
    if op.is_non_uniform() {
        return require(matches!(scope, Scope::Subgroup | Scope::Workgroup), op, "has a scope that is no group");
    }
    if scope == Scope::QueueFamily && !context.has(Capability::VulkanMemoryModel) {
        // spirv-val minds it only as the scope of memory, which a control barrier has beside another.
        let checked = fail(Fault::Rule(op, "has a scope that only Vulkan's memory model has"));
        return if op.is_atomic() || op == Op::MemoryBarrier { checked } else { advised(checked) };
    }
    let is_enforced = op.is_atomic() || op.is_barrier() || op == Op::ReadClockKHR;
    if is_enforced { is_known } else { advised(is_known) }
}

fn check_semantics(context: &Context<'_>, op: Op, bits: u32) -> Checked {
    require((bits & ORDERINGS).count_ones() <= 1, op, "has several memory orderings")?;
    let is_shaders = bits & MemorySemantics::UniformMemory.0 != 0 && !context.has(Capability::Shader);
    require(!is_shaders, op, "orders uniform memory, which only a shader has")?;
    let is_vulkans = bits & OF_VULKAN != 0 && !context.has(Capability::VulkanMemoryModel);
    require(!is_vulkans, op, "has memory semantics that only Vulkan's memory model has")?;
    let forbidden = match op {
        Op::AtomicLoad => RELEASE | BOTH,
        Op::AtomicStore | Op::AtomicFlagClear => ACQUIRE | BOTH,
        _ => 0,
    };
    require(bits & forbidden == 0, op, "has a memory ordering that it cannot have")
}

pub(super) fn check_exchange(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let semantics = context.number(view::AtomicCompareExchange::of(inst).if_unequal).unwrap_or(0) as u32;
    require(semantics & (RELEASE | BOTH) == 0, inst.op(), "releases where it fails")
}

pub(super) fn check_reduction(context: &Context<'_>, op: Op, reduction: view::GroupReduction) -> Checked {
    let is_clustered = reduction.operation == GroupOperation::ClusteredReduce;
    require(!is_clustered || reduction.cluster_size.is_some(), op, "lacks the size of its clusters")?;
    let is_power = |size: Id| context.number(size).is_none_or(u64::is_power_of_two);
    advised(require(reduction.cluster_size.is_none_or(is_power), op, "has a cluster size that is no power of two"))
}
