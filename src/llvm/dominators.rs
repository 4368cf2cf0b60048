//! The control-flow graph of a function and its dominator tree, by Lengauer and Tarjan's algorithm.

use super::{BlockId, Handle, Module, Run};

const NONE: u32 = u32::MAX;

/// What the algorithm keeps for each reachable block. Blocks are known by their depth-first numbers.
#[derive(Clone, Copy)]
struct Vertex {
    block: u32,
    parent: u32,
    semidominator: u32,
    dominator: u32,
    /// The forest of vertices that are done, and the best vertex on the way up it.
    ancestor: u32,
    best: u32,
    /// The first of the vertices whose semidominator this is, and the next in the list that this is in.
    bucket: u32,
    next: u32,
    /// The vertices that this dominates take the places `enter..enter + size` in a walk of the tree.
    enter: u32,
    size: u32,
}

/// Predecessors and dominance in one function. Its vectors are reused from one function to the next.
#[derive(Default)]
pub(super) struct Dominators {
    first_block: usize,
    predecessor_starts: Vec<u32>,
    predecessors: Vec<BlockId>,
    /// The depth-first number of each block.
    numbers: Vec<u32>,
    vertices: Vec<Vertex>,
    stack: Vec<(u32, u32)>,
}

impl Dominators {
    /// Analyses a function whose branches all stay within `blocks`.
    pub(super) fn analyse(&mut self, module: &Module, blocks: Run<BlockId>) {
        self.first_block = blocks.start.index();
        self.find_predecessors(module, blocks);
        self.number(module, blocks);
        self.find_dominators();
        self.place_in_tree();
    }

    /// One entry for each edge into `block`, in ascending order.
    pub(super) fn predecessors(&self, block: BlockId) -> &[BlockId] {
        let index = block.index() - self.first_block;
        &self.predecessors[self.predecessor_starts[index] as usize..self.predecessor_starts[index + 1] as usize]
    }

    /// Whether every path from the entry to `block` leads through `dominator`, which holds if there is none.
    pub(super) fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        match (self.vertex(dominator), self.vertex(block)) {
            (Some(dominator), Some(block)) => block.enter.wrapping_sub(dominator.enter) < dominator.size,
            (_, block) => block.is_none(),
        }
    }

    pub(super) fn is_reachable(&self, block: BlockId) -> bool {
        self.vertex(block).is_some()
    }

    fn vertex(&self, block: BlockId) -> Option<&Vertex> {
        self.vertices.get(self.numbers[block.index() - self.first_block] as usize)
    }

    fn find_predecessors(&mut self, module: &Module, blocks: Run<BlockId>) {
        let starts = &mut self.predecessor_starts;
        starts.clear();
        starts.resize(blocks.len() + 2, 0);
        for block in blocks.iter() {
            module.successors(block).for_each(|successor| starts[successor.index() - self.first_block + 2] += 1);
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        self.predecessors.clear();
        self.predecessors.resize(starts[blocks.len() + 1] as usize, blocks.start);
        for block in blocks.iter() {
            module.successors(block).for_each(|successor| {
                let next = &mut starts[successor.index() - self.first_block + 1];
                self.predecessors[*next as usize] = block;
                *next += 1;
            });
        }
    }

    fn number(&mut self, module: &Module, blocks: Run<BlockId>) {
        self.numbers.clear();
        self.numbers.resize(blocks.len(), NONE);
        self.vertices.clear();
        self.stack.push((blocks.start.0, 0));
        while let Some((block, parent)) = self.stack.pop() {
            let slot = &mut self.numbers[block as usize - self.first_block];
            if *slot == NONE {
                let number = self.vertices.len() as u32;
                *slot = number;
                let semidominator = number;
                let best = number;
                let dominator = 0;
                let ancestor = NONE;
                let bucket = NONE;
                let next = NONE;
                let enter = 0;
                let size = 1;
                self.vertices.push(Vertex {
                    block,
                    parent,
                    semidominator,
                    dominator,
                    ancestor,
                    best,
                    bucket,
                    next,
                    enter,
                    size,
                });
                module.successors(BlockId(block)).for_each(|successor| self.stack.push((successor.0, number)));
            }
        }
    }

    fn find_dominators(&mut self) {
        for current in (1..self.vertices.len()).rev() {
            let Vertex { block, parent, mut semidominator, .. } = self.vertices[current];
            for position in 0..self.predecessors(BlockId(block)).len() {
                let predecessor = self.numbers[self.predecessors(BlockId(block))[position].index() - self.first_block];
                if predecessor != NONE {
                    let best = self.evaluate(predecessor);
                    semidominator = semidominator.min(self.vertices[best as usize].semidominator);
                }
            }
            let next = std::mem::replace(&mut self.vertices[semidominator as usize].bucket, current as u32);
            self.vertices[current] = Vertex { semidominator, next, ancestor: parent, ..self.vertices[current] };
            let mut waiting = std::mem::replace(&mut self.vertices[parent as usize].bucket, NONE);
            while waiting != NONE {
                let best = self.evaluate(waiting);
                let is_better = self.vertices[best as usize].semidominator < parent;
                self.vertices[waiting as usize].dominator = if is_better { best } else { parent };
                waiting = self.vertices[waiting as usize].next;
            }
        }
        for current in 1..self.vertices.len() {
            let Vertex { dominator, semidominator, .. } = self.vertices[current];
            if dominator != semidominator {
                self.vertices[current].dominator = self.vertices[dominator as usize].dominator;
            }
        }
    }

    /// The vertex with the least semidominator on the way up the forest from `start`. It shortens that way.
    fn evaluate(&mut self, start: u32) -> u32 {
        let mut vertex = start;
        while let ancestor = self.vertices[vertex as usize].ancestor
            && self.vertices.get(ancestor as usize).is_some_and(|above| above.ancestor != NONE)
        {
            self.stack.push((vertex, ancestor));
            vertex = ancestor;
        }
        while let Some((vertex, ancestor)) = self.stack.pop() {
            let above = self.vertices[ancestor as usize];
            let own = self.vertices[vertex as usize].best;
            if self.vertices[above.best as usize].semidominator < self.vertices[own as usize].semidominator {
                self.vertices[vertex as usize].best = above.best;
            }
            self.vertices[vertex as usize].ancestor = above.ancestor;
        }
        self.vertices[start as usize].best
    }

    /// A dominator has a lower number than what it dominates, so two passes stand in for a walk of the tree.
    fn place_in_tree(&mut self) {
        for current in (1..self.vertices.len()).rev() {
            let Vertex { dominator, size, .. } = self.vertices[current];
            let dominator = &mut self.vertices[dominator as usize];
            let offset = dominator.size;
            dominator.size += size;
            self.vertices[current].enter = offset;
        }
        for current in 1..self.vertices.len() {
            self.vertices[current].enter += self.vertices[self.vertices[current].dominator as usize].enter;
        }
    }
}
