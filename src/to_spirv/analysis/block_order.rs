//! An order of the blocks of a function in which definitions come before their uses.

use crate::graph;
use crate::llvm::{self, BlockId, Handle, Run};

/// The reachable blocks, each after the blocks that dominate it.
pub(crate) fn block_order(ir: &llvm::Module, blocks: Run<BlockId>) -> Vec<BlockId> {
    let first = blocks.start.index();
    let block = |node: u32| BlockId::new(first + node as usize);
    let successors = |node| ir.successors(block(node)).map(|successor| (successor.index() - first) as u32);
    graph::block_order(blocks.len(), successors).into_iter().map(block).collect()
}
