//! The sub-group size of each function that has emulated matrices, which its kernels are then held to.

use crate::error::{Error, Result};
use crate::limits;
use crate::notes::Keep;
use crate::passes::call_graph::call_graph;
use crate::spirv::needs::Need;
use crate::spirv::{Capability, ExecutionMode, Id, Module, Op, Section, Stream, Version, view};
use foldhash::{HashMap, HashSet};

/// The size that Intel's matrix units have, and for which most kernels are written.
pub(super) const USUAL_SIZE: u32 = 16;

/// A function whose code depends on the size.
pub(super) struct User {
    pub(super) function: Id,
    /// The results of its multiplies, and the size that their types suggest.
    pub(super) products: Vec<Id>,
    pub(super) suggested: Option<u32>,
    /// Whether it accesses 2D blocks. What a work item gets of one depends on the size, and it has room for no more.
    pub(super) has_blocks: bool,
}

/// What the execution modes say about the kernels.
#[derive(Default)]
struct Kernels {
    all: HashSet<Id>,
    fixed: HashMap<Id, u32>,
    /// The size of the work-group, where that is fixed. Some devices form sub-groups along its first dimension only.
    work_groups: HashMap<Id, [u32; 3]>,
}

impl Kernels {
    fn new(module: &Module) -> Self {
        let mut kernels = Self { all: module.entry_points().map(|entry| entry.function).collect(), ..Self::default() };
        for view::ExecutionMode { function, mode } in
            module.section(Section::ExecutionModes).iter().filter_map(view::ExecutionMode::matching)
        {
            match (mode.value, mode.parameters) {
                (ExecutionMode::SubgroupSize, &[size]) => _ = kernels.fixed.insert(function, size),
                (ExecutionMode::LocalSize, &[x, y, z]) => _ = kernels.work_groups.insert(function, [x, y, z]),
                _ => {}
            }
        }
        kernels
    }

    /// The size for a `group` of functions that must agree.
    fn size_for(&self, group: &[Id], suggested: Option<u32>) -> Result<u32> {
        let mut fixed = group.iter().filter_map(|function| Some((*function, *self.fixed.get(function)?)));
        let Some((kernel, size)) = fixed.next() else {
            let rows = group.iter().filter_map(|function| self.work_groups.get(function)).map(|&[x, ..]| x);
            return Ok(suggested.unwrap_or(1 << rows.fold(USUAL_SIZE, |all, row| all | row).trailing_zeros()));
        };
        if let Some((second, other)) = fixed.find(|&(_, other)| other != size) {
            let message = format!("kernels with sub-groups of {size} and of {other} share emulated matrix code");
            return Err(Error::unsupported(message).with_help("inline the functions that they share").about(second));
        }
        if !size.is_power_of_two() || size as usize > limits::SUBGROUP_SIZE {
            return Err(Error::unsupported(format!("matrices cannot be emulated in a sub-group of {size}"))
                .with_help(format!("use a power of two up to {}", limits::SUBGROUP_SIZE))
                .about(kernel));
        }
        Ok(size)
    }

    /// Refuses a work-group that cannot fill sub-groups of `size`. A kernel that fixes that size knows its device.
    fn check_work_group(&self, kernel: Id, size: u32) -> Result<()> {
        let Some(&[x, y, z]) = self.work_groups.get(&kernel) else { return Ok(()) };
        let is_filled = match self.fixed.contains_key(&kernel) {
            true => x.saturating_mul(y).saturating_mul(z) >= size,
            false => x.is_multiple_of(size),
        };
        if is_filled {
            return Ok(());
        }
        let message = format!("the matrices need full sub-groups of {size}, but the work-group is {x} by {y} by {z}");
        let help = format!("make the first dimension of the work-group a multiple of {size}");
        Err(Error::unsupported(message).with_help(help).about(kernel))
    }
}

/// The size of the `users` and of every function that leads to one. A kernel among them that has no size is given it.
pub(super) fn settle(module: &mut Module, users: &[User]) -> Result<HashMap<Id, u32>> {
    let kernels = Kernels::new(module);
    let by_function: HashMap<Id, &User> = users.iter().map(|user| (user.function, user)).collect();
    let mut neighbours = neighbours(module, users);
    let mut sizes = HashMap::default();
    for user in users {
        let mut group = Vec::new();
        let mut pending = vec![Some(user.function)];
        while let Some(function) = pending.pop() {
            if let Some(next) = neighbours.remove(&function) {
                group.extend(function);
                pending.extend(next);
            }
        }
        group.sort_unstable();
        let members = || group.iter().filter_map(|function| by_function.get(function));
        let of_blocks = members().any(|user| user.has_blocks).then_some(USUAL_SIZE);
        let size = kernels.size_for(&group, members().find_map(|user| user.suggested).or(of_blocks))?;
        group.iter().try_for_each(|&kernel| kernels.check_work_group(kernel, size))?;
        sizes.extend(group.iter().map(|&function| (function, size)));
        for &kernel in group.iter().filter(|id| kernels.all.contains(id) && !kernels.fixed.contains_key(id)) {
            module
                .section_mut(Section::ExecutionModes)
                .push(Op::ExecutionMode, (kernel, ExecutionMode::SubgroupSize, size));
            module.request(Capability::SubgroupDispatch, "an emulated matrix", kernel);
            module.request(Need::version(Version::V1_1), "an emulated matrix", kernel);
            let construct = format_args!("a kernel whose matrices need sub-groups of {size}");
            module.notes.rewrote(construct, "one that fixes that size", Keep::Nothing);
        }
        if !group.is_empty() && !group.iter().any(|function| kernels.all.contains(function)) {
            let construct = format_args!("a function whose matrices need sub-groups of {size}");
            module.notes.rewrote(construct, "one that only a kernel of that size may call", Keep::Nothing);
        }
    }
    Ok(sizes)
}

/// The callers and callees of each function that leads to one of `users`, as far as they lead to one too.
fn neighbours(module: &Module, users: &[User]) -> HashMap<Option<Id>, Vec<Option<Id>>> {
    let mut callers = HashMap::<_, Vec<_>>::default();
    for (caller, callees) in call_graph(module) {
        callees.into_iter().for_each(|callee| callers.entry(callee).or_default().push(caller));
    }
    let mut pending: Vec<Option<Id>> = users.iter().map(|user| Some(user.function)).collect();
    let mut neighbours: HashMap<_, Vec<_>> = pending.iter().map(|&user| (user, Vec::new())).collect();
    while let Some(callee) = pending.pop() {
        for caller in callers.remove(&callee).into_iter().flatten() {
            neighbours.entry(callee).or_default().push(caller);
            neighbours.entry(caller).or_default().push(callee);
            pending.push(caller);
        }
    }
    neighbours
}

/// Adds `variable` to the interface of each kernel that has one of the `sizes`.
pub(super) fn expose(module: &mut Module, sizes: &HashMap<Id, u32>, variable: Id) {
    let mut entries = Stream::default();
    for inst in module.section(Section::EntryPoints).iter() {
        let lacks =
            |entry: view::EntryPoint<'_>| sizes.contains_key(&entry.function) && !entry.interface.contains(&variable);
        entries.push(
            inst.op(),
            (inst.operands(), view::EntryPoint::matching(inst).is_some_and(lacks).then_some(variable)),
        );
    }
    module.put(Section::EntryPoints, entries);
}
