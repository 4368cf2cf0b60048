//! Instructions, and the operations that they share with constant expressions.

use super::arena::handle;
use super::{Attachment, AttributesId, BlockId, CallingConvention, List, LocationId, Module, Name, TypeId, Value};
use super::{BinaryOp, CastOp, Flags, Function, Handle, Ordering, Predicate, RmwOp, Run};
use crate::graph::Dominators;

handle! {
    /// An instruction, numbered across the module.
    InstructionId
}

/// An instruction.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Instruction {
    pub(crate) op: Op,
    /// The type of the result, which may be `void`.
    pub(crate) ty: TypeId,
    pub(crate) name: Name,
    /// The source line: `module.location(instruction.location)`.
    pub(crate) location: LocationId,
    /// Its metadata, other than `!dbg`.
    pub(crate) attachments: List<Attachment>,
    /// Where it starts in text input, or the id in a SPIR-V input that it was made for.
    pub(crate) offset: u32,
}

impl Instruction {
    pub(crate) fn new(op: Op, ty: TypeId) -> Self {
        Instruction { op, ty, name: Name::EMPTY, location: LocationId::NONE, attachments: List::EMPTY, offset: 0 }
    }
}

/// An operation with its operands.
///
/// The readers refuse what no SPIR-V target has: exceptions, `indirectbr`, `callbr` and `va_arg`. They drop `tail`
/// markers, and the operand bundles that are only hints.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Binary {
        op: BinaryOp,
        flags: Flags,
        left: Value,
        right: Value,
    },
    FNeg {
        flags: Flags,
        value: Value,
    },
    Cast {
        op: CastOp,
        flags: Flags,
        value: Value,
    },
    /// `icmp` or `fcmp`.
    Compare {
        predicate: Predicate,
        flags: Flags,
        left: Value,
        right: Value,
    },
    Select {
        flags: Flags,
        condition: Value,
        if_true: Value,
        if_false: Value,
    },
    Freeze {
        value: Value,
    },
    /// It has one entry for each edge into the block, so a predecessor may be listed twice, with the same value.
    Phi {
        flags: Flags,
        incoming: List<Edge>,
    },

    ExtractElement {
        vector: Value,
        index: Value,
    },
    InsertElement {
        vector: Value,
        element: Value,
        index: Value,
    },
    /// `mask` is a constant; [`Module::shuffle_mask`] reads it.
    ShuffleVector {
        first: Value,
        second: Value,
        mask: Value,
    },
    ExtractValue {
        aggregate: Value,
        indices: List<u32>,
    },
    InsertValue {
        aggregate: Value,
        element: Value,
        indices: List<u32>,
    },

    /// `count` is a constant 1 where the text has none.
    Alloca {
        allocated: TypeId,
        count: Value,
        align: Align,
    },
    Load {
        pointer: Value,
        access: Access,
    },
    Store {
        pointer: Value,
        value: Value,
        access: Access,
    },
    GetElementPtr {
        flags: Flags,
        source: TypeId,
        pointer: Value,
        indices: List<Value>,
    },
    Fence {
        ordering: Ordering,
        scope: Name,
    },
    /// `access.ordering` is the ordering on success.
    CmpXchg {
        pointer: Value,
        expected: Value,
        replacement: Value,
        access: Access,
        failure: Ordering,
        weak: bool,
    },
    AtomicRmw {
        op: RmwOp,
        pointer: Value,
        value: Value,
        access: Access,
    },

    Call(Call),

    Return {
        value: Option<Value>,
    },
    Branch {
        target: BlockId,
    },
    CondBranch {
        condition: Value,
        if_true: BlockId,
        if_false: BlockId,
    },
    Switch {
        value: Value,
        default: BlockId,
        cases: List<Edge>,
    },
    Unreachable,
}

/// A call. Where pointers are opaque, `function_type` may differ from the type that the callee is declared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Call {
    pub(crate) callee: Value,
    pub(crate) function_type: TypeId,
    pub(crate) arguments: List<Value>,
    pub(crate) attributes: AttributesId,
    pub(crate) convention: CallingConvention,
    pub(crate) flags: Flags,
}

/// An entry of a phi, or a case of a switch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub(crate) value: Value,
    pub(crate) block: BlockId,
}

/// How memory is read or written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Access {
    pub(crate) align: Align,
    pub(crate) volatile: bool,
    pub(crate) ordering: Ordering,
    /// The `syncscope`, such as `workgroup` or `singlethread`. It is empty for the default, the whole system.
    pub(crate) scope: Name,
}

impl Access {
    pub(crate) const PLAIN: Access =
        Access { align: Align::NONE, volatile: false, ordering: Ordering::NotAtomic, scope: Name::EMPTY };
}

/// An alignment, or none. The readers give every `alloca` and memory access one, as LLVM does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Align(
    /// One more than the logarithm, as in bitcode.
    pub(super) u8,
);

impl Align {
    pub(crate) const NONE: Align = Align(0);
    const LARGEST_LOGARITHM: u32 = 32;

    /// `None` unless `bytes` is a power of two that LLVM allows.
    pub(crate) fn from_bytes(bytes: u64) -> Option<Align> {
        (bytes.is_power_of_two() && bytes.ilog2() <= Self::LARGEST_LOGARITHM).then(|| Align(bytes.ilog2() as u8 + 1))
    }

    pub(super) fn from_code(code: u64) -> Option<Align> {
        (code <= u64::from(Self::LARGEST_LOGARITHM) + 1).then_some(Align(code as u8))
    }

    pub(crate) fn bytes(self) -> Option<u64> {
        self.0.checked_sub(1).map(|logarithm| 1 << logarithm)
    }
}

/// Gives `$visit` the operands that `$op` holds itself, by whichever kind of reference `$op` is. It evaluates to the
/// lists of those that follow in the pools.
macro_rules! visit_operands {
    ($op:expr, $visit:expr) => {{
        let mut values = List::EMPTY;
        let mut edges = List::EMPTY;
        match $op {
            Op::FNeg { value: a, .. }
            | Op::Cast { value: a, .. }
            | Op::Freeze { value: a }
            | Op::ExtractValue { aggregate: a, .. }
            | Op::Alloca { count: a, .. }
            | Op::Load { pointer: a, .. }
            | Op::Return { value: Some(a) }
            | Op::CondBranch { condition: a, .. } => $visit(a),
            Op::Binary { left: a, right: b, .. }
            | Op::Compare { left: a, right: b, .. }
            | Op::ExtractElement { vector: a, index: b }
            | Op::InsertValue { aggregate: a, element: b, .. }
            | Op::Store { pointer: a, value: b, .. }
            | Op::AtomicRmw { pointer: a, value: b, .. } => {
                $visit(a);
                $visit(b);
            }
            Op::Select { condition: a, if_true: b, if_false: c, .. }
            | Op::InsertElement { vector: a, element: b, index: c }
            | Op::ShuffleVector { first: a, second: b, mask: c }
            | Op::CmpXchg { pointer: a, expected: b, replacement: c, .. } => {
                [a, b, c].into_iter().for_each(&mut $visit)
            }
            Op::GetElementPtr { pointer: a, indices: list, .. } | Op::Call(Call { callee: a, arguments: list, .. }) => {
                $visit(a);
                values = *list;
            }
            Op::Switch { value, cases, .. } => {
                $visit(value);
                edges = *cases;
            }
            Op::Phi { incoming, .. } => edges = *incoming,
            Op::Fence { .. } | Op::Return { value: None } | Op::Branch { .. } | Op::Unreachable => {}
        }
        (values, edges)
    }};
}

/// The blocks that a terminator may go to. A chain of iterators would do the same at twice the cost.
pub(crate) struct Successors<'m> {
    direct: [Option<BlockId>; 2],
    cases: std::slice::Iter<'m, Edge>,
}

impl Iterator for Successors<'_> {
    type Item = BlockId;

    #[inline]
    fn next(&mut self) -> Option<BlockId> {
        let [next, later] = self.direct;
        self.direct = [later, None];
        next.or_else(|| self.cases.next().map(|case| case.block))
    }
}

impl Op {
    pub(crate) fn is_terminator(&self) -> bool {
        matches!(
            self,
            Op::Return { .. } | Op::Branch { .. } | Op::CondBranch { .. } | Op::Switch { .. } | Op::Unreachable
        )
    }

    /// Its flags, if it is of a kind that has any.
    #[inline(always)]
    pub(crate) fn flags_mut(&mut self) -> Option<&mut Flags> {
        match self {
            Op::Binary { flags, .. }
            | Op::FNeg { flags, .. }
            | Op::Cast { flags, .. }
            | Op::Compare { flags, .. }
            | Op::Select { flags, .. }
            | Op::Phi { flags, .. }
            | Op::GetElementPtr { flags, .. }
            | Op::Call(Call { flags, .. }) => Some(flags),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn flags(mut self) -> Flags {
        self.flags_mut().map_or(Flags::NONE, |flags| *flags)
    }

    /// The name of the instruction in text IR.
    pub(crate) fn keyword(&self) -> &'static str {
        match self {
            Op::Binary { op, .. } => op.keyword(),
            Op::FNeg { .. } => "fneg",
            Op::Cast { op, .. } => op.keyword(),
            Op::Compare { predicate, .. } if predicate.is_float() => "fcmp",
            Op::Compare { .. } => "icmp",
            Op::Select { .. } => "select",
            Op::Freeze { .. } => "freeze",
            Op::Phi { .. } => "phi",
            Op::ExtractElement { .. } => "extractelement",
            Op::InsertElement { .. } => "insertelement",
            Op::ShuffleVector { .. } => "shufflevector",
            Op::ExtractValue { .. } => "extractvalue",
            Op::InsertValue { .. } => "insertvalue",
            Op::Alloca { .. } => "alloca",
            Op::Load { .. } => "load",
            Op::Store { .. } => "store",
            Op::GetElementPtr { .. } => "getelementptr",
            Op::Fence { .. } => "fence",
            Op::CmpXchg { .. } => "cmpxchg",
            Op::AtomicRmw { .. } => "atomicrmw",
            Op::Call(_) => "call",
            Op::Return { .. } => "ret",
            Op::Branch { .. } | Op::CondBranch { .. } => "br",
            Op::Switch { .. } => "switch",
            Op::Unreachable => "unreachable",
        }
    }
}

impl Module<'_> {
    /// Visits each value that `op` uses, the callee of a call and the cases of a switch included.
    #[inline(always)]
    pub(crate) fn for_each_operand(&self, op: &Op, mut visit: impl FnMut(Value)) {
        let mut visit = |&value: &Value| visit(value);
        let (values, edges) = visit_operands!(op, visit);
        if !values.is_empty() {
            self[values].iter().for_each(visit);
        } else if !edges.is_empty() {
            self[edges].iter().for_each(|edge| visit(&edge.value));
        }
    }

    /// Lets `change` replace each value that an instruction uses.
    pub(crate) fn change_operands(&mut self, id: InstructionId, mut change: impl FnMut(&mut Value)) {
        let (values, edges) = visit_operands!(&mut self.instructions[id.0 as usize].op, change);
        self.value_lists.get_mut(values).iter_mut().for_each(&mut change);
        self.edge_lists.get_mut(edges).iter_mut().for_each(|edge| change(&mut edge.value));
    }

    /// Lets `change` replace each block that an instruction names.
    pub(crate) fn change_blocks(&mut self, id: InstructionId, mut change: impl FnMut(&mut BlockId)) {
        let edges = match &mut self.instructions[id.0 as usize].op {
            Op::Branch { target } => return change(target),
            Op::CondBranch { if_true, if_false, .. } => return [if_true, if_false].into_iter().for_each(change),
            Op::Switch { default, cases, .. } => {
                change(default);
                *cases
            }
            Op::Phi { incoming, .. } => *incoming,
            _ => return,
        };
        self.edge_lists.get_mut(edges).iter_mut().for_each(|edge| change(&mut edge.block));
    }

    /// Brings the instructions of a function into the cache, for a walk that jumps among them or goes backwards. No
    /// load waits for another here.
    pub(crate) fn prefetch(&self, function: &Function) {
        std::hint::black_box(self[function.instructions].iter().fold(0, |all, instruction| all | instruction.offset));
    }

    /// The blocks that the terminator of `block` may go to, once for each edge.
    #[inline]
    pub(crate) fn successors(&self, block: BlockId) -> Successors<'_> {
        let (direct, cases) = match self[self[block].instructions].last().map(|last| &last.op) {
            Some(&Op::Branch { target }) => ([Some(target), None], &[][..]),
            Some(&Op::CondBranch { if_true, if_false, .. }) => ([Some(if_true), Some(if_false)], &[][..]),
            Some(&Op::Switch { default, cases, .. }) => ([Some(default), None], &self[cases]),
            _ => ([None, None], &[][..]),
        };
        Successors { direct, cases: cases.iter() }
    }

    /// The dominators of the `blocks` of a function, of which there is at least one. They are numbered from 0.
    pub(crate) fn dominators(&self, blocks: Run<BlockId>) -> Dominators {
        let first = blocks.start.index();
        let mut dominators = Dominators::default();
        dominators.analyse(blocks.len(), |block, successors| {
            let blocks = self.successors(BlockId::new(first + block as usize));
            successors.extend(blocks.map(|successor| (successor.index() - first) as u32));
        });
        dominators
    }

    /// The lanes that the mask of a `shufflevector` picks; `None` stands for a poison lane.
    pub(crate) fn shuffle_mask(&self, mask: Value) -> impl Iterator<Item = Option<u32>> {
        let kind = self.constant(mask);
        (0..self.lanes(self.type_of(mask)).unwrap_or(0) as usize).map(move |lane| match kind? {
            super::ConstantKind::Zero => Some(0),
            &super::ConstantKind::Aggregate(lanes) => Some(self.as_unsigned(*self[lanes].get(lane)?)? as u32),
            _ => None,
        })
    }
}
