//! Graphs of blocks: their predecessors, their dominators by Lengauer and Tarjan's algorithm, and an order for them.
//!
//! Blocks are numbered from 0, which is the entry.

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

impl Vertex {
    fn new(block: u32, number: u32, parent: u32) -> Self {
        Self {
            block,
            parent,
            semidominator: number,
            dominator: 0,
            ancestor: NONE,
            best: number,
            bucket: NONE,
            next: NONE,
            enter: 0,
            size: 1,
        }
    }
}

/// Blocks that can all reach one another, or a block in no cycle.
#[derive(Clone, Copy)]
pub(crate) struct Component {
    /// No edge leads to a component with a lower number.
    pub(crate) number: u32,
    pub(crate) is_cycle: bool,
}

/// The analysis of one function. Its vectors are reused from one function to the next.
#[derive(Default)]
pub(crate) struct Dominators {
    successor_starts: Vec<u32>,
    successors: Vec<u32>,
    predecessor_starts: Vec<u32>,
    predecessors: Vec<u32>,
    /// The depth-first number of each block.
    numbers: Vec<u32>,
    vertices: Vec<Vertex>,
    stack: Vec<(u32, u32)>,
}

impl Dominators {
    /// Analyses a function of `blocks` blocks, at least one. `successors` appends those of a block, each below `blocks`.
    pub(crate) fn analyse(&mut self, blocks: usize, successors: impl FnMut(u32, &mut Vec<u32>)) {
        self.connect(blocks, successors);
        if self.follow_order(blocks).is_none() {
            self.number(blocks);
            self.find_dominators();
            self.place_in_tree();
        }
    }

    /// The first step of [`Self::analyse`], which is enough for predecessors and components.
    pub(crate) fn connect(&mut self, blocks: usize, mut successors: impl FnMut(u32, &mut Vec<u32>)) {
        self.successors.clear();
        self.successor_starts.clear();
        for block in 0..blocks as u32 {
            self.successor_starts.push(self.successors.len() as u32);
            successors(block, &mut self.successors);
        }
        self.successor_starts.push(self.successors.len() as u32);
        self.find_predecessors(blocks);
    }

    /// Finds the dominators in one sweep, which takes a third of the instructions of the general algorithm.
    ///
    /// It works where each block follows one of its predecessors, and no edge that leads back enters a loop from the
    /// side. Compilers write nearly all functions so.
    fn follow_order(&mut self, blocks: usize) -> Option<()> {
        /// How far up the tree the sweep may climb for each edge, in the mean, so that it stays linear.
        const STEPS: usize = 8;
        let mut steps = STEPS * self.successors.len();
        self.numbers.clear();
        self.numbers.extend(0..blocks as u32);
        self.vertices.clear();
        self.vertices.push(Vertex::new(0, 0, 0));
        for block in 1..blocks as u32 {
            let mut earlier = self.predecessors(block).iter().copied().take_while(|&other| other < block);
            let mut dominator = earlier.next()?;
            for mut other in earlier {
                while other != dominator {
                    steps = steps.checked_sub(1)?;
                    let later = if other > dominator { &mut other } else { &mut dominator };
                    *later = self.vertices[*later as usize].dominator;
                }
            }
            self.vertices.push(Vertex { dominator, ..Vertex::new(block, block, 0) });
        }
        self.place_in_tree();
        let holds_for_later_edges = |vertex: &Vertex| {
            let mut later = self.predecessors(vertex.block).iter().rev().take_while(|&&other| other > vertex.block);
            later.all(|&other| self.dominates(vertex.dominator, other))
        };
        self.vertices.iter().all(holds_for_later_edges).then_some(())
    }

    /// One entry for each edge into `block`, in ascending order.
    pub(crate) fn predecessors(&self, block: u32) -> &[u32] {
        &self.predecessors[run(&self.predecessor_starts, block)]
    }

    /// Whether every path from the entry to `block` leads through `dominator`, which holds if there is none.
    pub(crate) fn dominates(&self, dominator: u32, block: u32) -> bool {
        match (self.vertex(dominator), self.vertex(block)) {
            (Some(dominator), Some(block)) => block.enter.wrapping_sub(dominator.enter) < dominator.size,
            (_, block) => block.is_none(),
        }
    }

    /// The nearest block that dominates a reachable `block`. The entry is its own.
    pub(crate) fn immediate(&self, block: u32) -> Option<u32> {
        self.vertex(block).map(|vertex| self.vertices[vertex.dominator as usize].block)
    }

    pub(crate) fn is_reachable(&self, block: u32) -> bool {
        self.vertex(block).is_some()
    }

    /// The component of each reachable block, by Kosaraju's algorithm.
    pub(crate) fn components(&self) -> Vec<Option<Component>> {
        let blocks = self.successor_starts.len() - 1;
        let mut finished = Vec::with_capacity(blocks);
        let mut is_seen = vec![false; blocks];
        is_seen[0] = true;
        let mut path = vec![(0, run(&self.successor_starts, 0))];
        while let Some((block, edges)) = path.last_mut() {
            match edges.next().map(|edge| self.successors[edge]) {
                Some(next) if std::mem::replace(&mut is_seen[next as usize], true) => {}
                Some(next) => path.push((next, run(&self.successor_starts, next))),
                None => {
                    finished.push(*block);
                    path.pop();
                }
            }
        }
        let mut components = vec![None; blocks];
        let mut pending = Vec::new();
        for (number, &root) in (0..).zip(finished.iter().rev()) {
            let is_open =
                |components: &[Option<_>], block: u32| is_seen[block as usize] && components[block as usize].is_none();
            // The components before this one are closed, so a predecessor that is not lies in it.
            let is_cycle = self.predecessors(root).iter().any(|&from| is_open(&components, from));
            pending.push(root);
            while let Some(block) = pending.pop() {
                if is_open(&components, block) {
                    components[block as usize] = Some(Component { number, is_cycle });
                    pending.extend(self.predecessors(block));
                }
            }
        }
        components
    }

    fn vertex(&self, block: u32) -> Option<&Vertex> {
        self.vertices.get(self.numbers[block as usize] as usize)
    }

    fn find_predecessors(&mut self, blocks: usize) {
        let starts = &mut self.predecessor_starts;
        starts.clear();
        starts.resize(blocks + 2, 0);
        self.successors.iter().for_each(|&successor| starts[successor as usize + 2] += 1);
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        self.predecessors.clear();
        self.predecessors.resize(self.successors.len(), 0);
        for block in 0..blocks as u32 {
            for &successor in &self.successors[run(&self.successor_starts, block)] {
                let next = &mut starts[successor as usize + 1];
                self.predecessors[*next as usize] = block;
                *next += 1;
            }
        }
    }

    fn number(&mut self, blocks: usize) {
        self.numbers.clear();
        self.numbers.resize(blocks, NONE);
        self.vertices.clear();
        self.stack.push((0, 0));
        while let Some((block, parent)) = self.stack.pop() {
            let slot = &mut self.numbers[block as usize];
            if *slot == NONE {
                let number = self.vertices.len() as u32;
                *slot = number;
                self.vertices.push(Vertex::new(block, number, parent));
                let successors = &self.successors[run(&self.successor_starts, block)];
                self.stack.extend(successors.iter().map(|&successor| (successor, number)));
            }
        }
    }

    fn find_dominators(&mut self) {
        for current in (1..self.vertices.len()).rev() {
            let Vertex { block, parent, mut semidominator, .. } = self.vertices[current];
            for position in 0..self.predecessors(block).len() {
                let predecessor = self.numbers[self.predecessors(block)[position] as usize];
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

/// Where the entries of `block` lie, given where those of each block start.
fn run(starts: &[u32], block: u32) -> std::ops::Range<usize> {
    starts[block as usize] as usize..starts[block as usize + 1] as usize
}

/// The reachable ones of so many `blocks`, each after the blocks that dominate it.
///
/// It keeps their order, but holds a block back until one of its predecessors has been placed. Some path from the
/// entry then runs through earlier blocks only, and every dominator lies on it.
pub(crate) fn block_order<S: IntoIterator<Item = u32>>(blocks: usize, successors: impl Fn(u32) -> S) -> Vec<u32> {
    let mut order = Vec::with_capacity(blocks);
    let mut is_reached = vec![false; blocks];
    let mut held_back = Vec::new();
    for current in 0..blocks as u32 {
        let mut next = (current == 0 || is_reached[current as usize]).then_some(current);
        while let Some(block) = next {
            order.push(block);
            is_reached[block as usize] = true;
            for successor in successors(block) {
                if !std::mem::replace(&mut is_reached[successor as usize], true) && successor < current {
                    held_back.push(successor);
                }
            }
            next = held_back.pop();
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether some path from the entry to `target` does not lead through `avoided`.
    fn reaches(graph: &[Vec<u32>], target: u32, avoided: Option<u32>) -> bool {
        reaches_from(graph, 0, target, avoided)
    }

    fn reaches_from(graph: &[Vec<u32>], start: u32, target: u32, avoided: Option<u32>) -> bool {
        let mut seen = vec![false; graph.len()];
        let mut pending = vec![start];
        while let Some(block) = pending.pop() {
            if Some(block) != avoided && !std::mem::replace(&mut seen[block as usize], true) {
                pending.extend(&graph[block as usize]);
            }
        }
        seen[target as usize]
    }

    #[test]
    fn dominance_and_order_follow_their_definitions() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut dominators = Dominators::default();
        for _ in 0..2000 {
            let count = random.u32(1..12);
            let graph: Vec<Vec<u32>> =
                (0..count).map(|_| (0..random.usize(..4)).map(|_| random.u32(..count)).collect()).collect();
            dominators.analyse(graph.len(), |block, successors| successors.extend(&graph[block as usize]));
            let order = block_order(graph.len(), |block| graph[block as usize].iter().copied());
            let components = dominators.components();
            let place = |block| order.iter().position(|&placed| placed == block);
            for block in 0..count {
                let is_reachable = reaches(&graph, block, None);
                assert_eq!(dominators.is_reachable(block), is_reachable);
                assert_eq!(order.iter().filter(|&&placed| placed == block).count(), usize::from(is_reachable));
                let leads =
                    |from: u32, to| graph[from as usize].iter().any(|&next| reaches_from(&graph, next, to, None));
                let own = components[block as usize];
                assert_eq!(own.map(|own| own.is_cycle), is_reachable.then(|| leads(block, block)), "{graph:?}");
                for other in 0..count {
                    if let (Some(own), Some(others)) = (own, components[other as usize]) {
                        let is_joined = block == other || leads(block, other) && leads(other, block);
                        assert_eq!(own.number == others.number, is_joined, "{graph:?}");
                        assert!(!leads(block, other) || own.number <= others.number, "{graph:?}");
                    }
                    let dominates = !reaches(&graph, block, Some(other));
                    assert_eq!(dominators.dominates(other, block), dominates, "{other} over {block} in {graph:?}");
                    assert!(!is_reachable || !dominates || place(other) <= place(block), "{order:?} of {graph:?}");
                }
            }
        }
    }
}
