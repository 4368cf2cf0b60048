//! An order of the blocks of a function in which definitions come before their uses.

use crate::llvm::{self, BlockId, Handle, Run};

/// The reachable blocks, each after the blocks that dominate it.
///
/// It keeps the order of the input, but holds a block back until one of its predecessors has been placed. Some path
/// from the entry then runs through earlier blocks only, and every dominator lies on it.
pub(crate) fn block_order(ir: &llvm::Module<'_>, blocks: Run<BlockId>) -> Vec<BlockId> {
    let index = |block: BlockId| block.index() - blocks.start.index();
    let mut order = Vec::with_capacity(blocks.len());
    let mut is_reached = vec![false; blocks.len()];
    let mut held_back = Vec::new();
    for current in blocks.iter() {
        let mut next = (current == blocks.start || is_reached[index(current)]).then_some(current);
        while let Some(block) = next {
            order.push(block);
            is_reached[index(block)] = true;
            for successor in ir.successors(block) {
                if !std::mem::replace(&mut is_reached[index(successor)], true) && successor < current {
                    held_back.push(successor);
                }
            }
            next = held_back.pop();
        }
    }
    order
}
