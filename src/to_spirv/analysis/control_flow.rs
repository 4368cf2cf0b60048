//! Which instructions of a function can run again, or before one another.

use crate::graph::{Component, Dominators};
use crate::llvm::{self, BlockId, Function, Handle, InstructionId, Run};

/// The cycles and dominators of a function that has blocks.
pub(super) struct ControlFlow<'a> {
    ir: &'a llvm::Module<'a>,
    blocks: Run<BlockId>,
    dominators: Dominators,
    /// By block.
    components: Vec<Option<Component>>,
}

/// When a reachable instruction runs. It can run before another only if its moment is no later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment {
    component: u32,
    /// `None` in a cycle, whose instructions all have the same moment.
    instruction: Option<usize>,
}

impl<'a> ControlFlow<'a> {
    pub(super) fn new(ir: &'a llvm::Module<'a>, function: &Function) -> Self {
        let dominators = ir.dominators(function.blocks);
        let components = dominators.components();
        ControlFlow { ir, blocks: function.blocks, dominators, components }
    }

    fn block_of(&self, id: InstructionId) -> u32 {
        self.ir[self.blocks].partition_point(|block| block.instructions.end.index() <= id.index()) as u32
    }

    /// `None` if the instruction cannot be reached.
    pub(super) fn moment(&self, id: InstructionId) -> Option<Moment> {
        let block = self.block_of(id);
        let Component { number, is_cycle } = self.components[block as usize]?;
        Some(Moment { component: number, instruction: (!is_cycle).then_some(id.index()) })
    }

    /// Whether one call of the function can run the instruction twice.
    pub(super) fn repeats(&self, id: InstructionId) -> bool {
        self.moment(id).is_some_and(|moment| moment.instruction.is_none())
    }

    /// Whether each way into the block of `later` leads through another block, that of `earlier`.
    pub(super) fn strictly_dominates(&self, earlier: InstructionId, later: InstructionId) -> bool {
        let [earlier, later] = [earlier, later].map(|id| self.block_of(id));
        earlier != later && self.dominators.dominates(earlier, later)
    }
}
