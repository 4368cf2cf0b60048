//! Control flow: the order of blocks, phis, terminators and loop hints.

use super::pointees::Wish;
use super::{Shape, Subject, Translator, Ty, Val};
use crate::calls::{metadata, right_of};
use crate::error::Result;
use crate::llvm::{self, BlockId, Edge, Handle, InstructionId, MetadataId, Run, Value};
use crate::options::Permission;
use crate::spirv::{Id, LoopControl, Op};

#[derive(Default)]
pub(super) struct Flow {
    /// The reachable blocks, each after the blocks that dominate it.
    order: Vec<BlockId>,
    blocks: Run<BlockId>,
    facts: Vec<BlockFacts>,
    /// The inputs of all phis, in the order in which those are written, and how many have been.
    inputs: Vec<PhiInput>,
    written: usize,
    /// Blocks that exist only to be named by an `OpLoopMerge`.
    unused_merges: Vec<Id>,
}

#[derive(Clone, Copy, Default)]
struct BlockFacts {
    /// 0 for a block that is unreachable.
    label: Id,
    /// The place in the order, from 1.
    rank: u32,
    is_reached: bool,
    is_merge: bool,
    /// 1 more than the index of the last phi input that comes from this block.
    last_input: u32,
    /// If this block heads a loop with hints: the block that branches back, and its `!llvm.loop`.
    back_edge: Option<(BlockId, MetadataId)>,
}

/// A value that a phi takes from one block. It is translated at the end of that block, where a cast of it can stand.
#[derive(Clone, Copy)]
struct PhiInput {
    phi: InstructionId,
    edge: Edge,
    /// As [`BlockFacts::last_input`], for the one before this.
    previous: u32,
    id: Id,
    /// Where the phi starts in the code, and which of its inputs this is.
    offset: u32,
    position: u32,
}

impl Flow {
    #[inline]
    fn of(&mut self, block: BlockId) -> &mut BlockFacts {
        &mut self.facts[block.index() - self.blocks.start.index()]
    }

    /// Keeps the order of the input, but holds a block back until one of its predecessors has been placed. Some path
    /// from the entry then runs through earlier blocks only, and every dominator lies on it.
    fn arrange(&mut self, ir: &llvm::Module<'_>, blocks: Run<BlockId>) {
        (self.blocks, self.written) = (blocks, 0);
        self.order.clear();
        self.inputs.clear();
        self.facts.clear();
        self.facts.resize(blocks.len(), BlockFacts::default());
        self.of(blocks.start).is_reached = true;
        let mut held_back = Vec::new();
        for current in blocks.iter() {
            let mut next = self.of(current).is_reached.then_some(current);
            while let Some(block) = next {
                self.order.push(block);
                self.of(block).rank = self.order.len() as u32;
                for successor in ir.successors(block) {
                    if !std::mem::replace(&mut self.of(successor).is_reached, true) && successor < current {
                        held_back.push(successor);
                    }
                }
                next = held_back.pop();
            }
        }
    }

    /// Lists the inputs of the phis of `block`: one for each reachable predecessor, however many edges it has.
    fn list_inputs(&mut self, ir: &llvm::Module<'_>, block: BlockId) {
        for phi in ir[block].instructions.iter() {
            let llvm::Op::Phi { incoming, .. } = ir[phi].op else { break };
            let first = self.inputs.len() as u32;
            for &edge in &ir[incoming] {
                let BlockFacts { is_reached, last_input: previous, .. } = *self.of(edge.block);
                if is_reached && previous <= first {
                    self.inputs.push(PhiInput { phi, edge, previous, id: 0, offset: 0, position: 0 });
                    self.of(edge.block).last_input = self.inputs.len() as u32;
                }
            }
        }
    }

    fn find_back_edge(&mut self, ir: &llvm::Module<'_>, latch: BlockId) {
        let Some(last) = ir[ir[latch].instructions].last().filter(|last| !last.attachments.is_empty()) else { return };
        let (Some(hints), rank) = (ir.attached(last.attachments, "llvm.loop").next(), self.of(latch).rank) else {
            return;
        };
        let ranked = ir.successors(latch).map(|successor| (self.of(successor).rank, successor));
        if let Some((_, header)) = ranked.filter(|&(other, _)| other <= rank).max() {
            self.of(header).back_edge = Some((latch, hints));
        }
    }
}

impl Translator<'_> {
    /// Translates the blocks of the present function. The label of the first is left to the caller, and returned.
    pub(super) fn blocks(&mut self) -> Result<Id> {
        let (ir, blocks) = (self.ir, self.body.function.blocks);
        ir.fetch(self.body.function.instructions);
        self.body.flow.arrange(ir, blocks);
        let order = std::mem::take(&mut self.body.flow.order);
        for &block in &order {
            let label = self.out.fresh_id();
            self.name(label, ir[block].name);
            self.body.flow.of(block).label = label;
            self.body.flow.list_inputs(ir, block);
            self.body.flow.find_back_edge(ir, block);
        }
        for &block in &order {
            if block != blocks.start {
                let label = self.body.flow.of(block).label;
                self.label(label);
            }
            self.body.line = None;
            for id in ir[block].instructions.iter() {
                match &ir[id].op {
                    llvm::Op::Phi { .. } => self.about(Subject::Instruction(id), |this| this.phi(id))?,
                    op if op.is_terminator() => {
                        self.phi_inputs(block)?;
                        self.about(Subject::Instruction(id), |this| this.terminator(block, id))?;
                    }
                    _ => self.instruction(id)?,
                }
            }
        }
        while let Some(label) = self.body.flow.unused_merges.pop() {
            self.label(label);
            self.code.push(Op::Unreachable, &[]);
        }
        for input in &self.body.flow.inputs {
            if let Some(word) = self.code.operands_mut(input.offset as usize).get_mut(2 + 2 * input.position as usize) {
                *word = input.id;
            }
        }
        self.body.flow.order = order;
        Ok(self.body.flow.of(blocks.start).label)
    }

    /// Translates what the phis of the successors take from `block`. The first input of a phi settles its type.
    fn phi_inputs(&mut self, block: BlockId) -> Result<()> {
        let mut next = self.body.flow.of(block).last_input;
        while let Some(index) = (next as usize).checked_sub(1) {
            let PhiInput { phi, edge, previous, .. } = self.body.flow.inputs[index];
            self.body.flow.inputs[index].id = self.about(Subject::Instruction(phi), |this| {
                let mut ty = this.body.result(phi).ty;
                if ty == Ty::NOTHING {
                    ty = match this.wishes.of(phi.into()) {
                        Wish::None => this.common_type(edge.value, this.ir[phi].ty)?,
                        wish => this.wished_type(wish, this.ir[phi].ty)?,
                    };
                    this.body.set_result(phi, Val { id: 0, ty });
                }
                Ok(this.operand_as(edge.value, ty)?.id)
            })?;
            next = previous;
        }
        Ok(())
    }

    /// Writes a phi with room for its inputs, which are filled in at the end of the function.
    fn phi(&mut self, id: InstructionId) -> Result<()> {
        self.begin(&self.ir[id])?;
        let (mut operands, offset) = (self.take_scratch(), self.code.len() as u32);
        let flow = &mut self.body.flow;
        while let Some(input) = flow.inputs.get_mut(flow.written).filter(|input| input.phi == id) {
            (input.offset, input.position) = (offset, operands.len() as u32 / 2);
            let block = input.edge.block;
            operands.extend([0, flow.of(block).label]);
            flow.written += 1;
        }
        let result = self.emit_scratch(Op::Phi, self.body.result(id).ty, operands);
        self.finish(id, result, result.id)
    }

    fn terminator(&mut self, block: BlockId, id: InstructionId) -> Result<()> {
        let ir = self.ir;
        self.begin(&ir[id])?;
        let result_type = self.body.result_type.unwrap_or(Ty::NOTHING);
        match ir[id].op {
            llvm::Op::Branch { target } => self.branch(block, None, [target, target]),
            llvm::Op::CondBranch { condition, if_true, if_false } => {
                let condition = self.operand(condition)?;
                self.branch(block, Some(condition), [if_true, if_false]);
            }
            llvm::Op::Switch { value, default, cases } => self.switch(value, default, &ir[cases])?,
            llvm::Op::Return { value: Some(value) } => {
                let value = self.operand_as(value, result_type)?;
                self.code.push(Op::ReturnValue, &[value.id]);
            }
            // SPIR-V cannot trap. Were the block unreachable, an optimiser would remove the check that leads to it.
            llvm::Op::Unreachable if !self.follows_trap(block, id) => self.code.push(Op::Unreachable, &[]),
            _ if self.shape(result_type) == Shape::Void => self.code.push(Op::Return, &[]),
            _ => {
                let value = self.undef(result_type);
                self.code.push(Op::ReturnValue, &[value.id]);
            }
        }
        Ok(())
    }

    fn follows_trap(&self, block: BlockId, id: InstructionId) -> bool {
        id != self.ir[block].instructions.start && self.is_trap(&self.ir[InstructionId::new(id.index() - 1)].op)
    }

    #[inline]
    fn branch(&mut self, block: BlockId, condition: Option<Val>, targets: [BlockId; 2]) {
        if let Some((latch, hints)) = self.body.flow.of(block).back_edge {
            self.loop_hints(block, latch, hints);
        }
        let [if_true, if_false] = targets.map(|target| self.body.flow.of(target).label);
        match condition.filter(|_| if_true != if_false) {
            Some(condition) => {
                let weights = self.branch_weights();
                self.code.push_parts(
                    Op::BranchConditional,
                    &[condition.id, if_true, if_false],
                    weights.as_slice().as_flattened(),
                );
            }
            None => self.code.push(Op::Branch, &[if_true]),
        }
    }

    #[inline]
    fn branch_weights(&self) -> Option<[u32; 2]> {
        let ir = self.ir;
        let &[kind, .., taken, other] = ir.node(ir.attached(self.body.attachments, "prof").next()?) else {
            return None;
        };
        let [taken, other] =
            [taken, other].map(|weight| ir.metadata_unsigned(weight).and_then(|w| u32::try_from(w).ok()));
        (ir.metadata_string(kind)? == "branch_weights" && taken?.checked_add(other?)? > 0).then_some([taken?, other?])
    }

    fn switch(&mut self, value: Value, default: BlockId, cases: &[Edge]) -> Result<()> {
        let ir = self.ir;
        let mut selector = self.operand(value)?;
        if self.is_bool(selector.ty) {
            let ty = self.int_type(32);
            selector = self.resize(selector, ty);
        }
        let mut operands = self.take_scratch();
        operands.extend([selector.id, self.body.flow.of(default).label]);
        for case in cases {
            let narrow = [ir.as_unsigned(case.value).unwrap_or(0)];
            let words =
                if let Some(&llvm::ConstantKind::Wide(words)) = ir.constant(case.value) { &ir[words] } else { &narrow };
            let halves = words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
            operands.extend(halves.take(self.width(selector.ty).div_ceil(32) as usize));
            operands.push(self.body.flow.of(case.block).label);
        }
        self.emit_scratch(Op::Switch, Ty::NOTHING, operands);
        Ok(())
    }

    /// Writes the hints of a loop before the branch of its header.
    #[cold]
    fn loop_hints(&mut self, header: BlockId, latch: BlockId, hints: MetadataId) {
        let control = self.loop_control(hints);
        if control[0] == 0 {
            return;
        }
        if self.permission_of_op(Op::LoopControlINTEL) == Permission::Always {
            return self.code.push(Op::LoopControlINTEL, &control);
        }
        // A kernel's control flow need not be structured, so any exit that no other loop has taken will do.
        let (ir, flow) = (self.ir, &mut self.body.flow);
        let BlockFacts { rank, label: continue_target, .. } = *flow.of(latch);
        let mut exits = ir.successors(latch).chain(ir.successors(header));
        let merge = match exits.find(|&exit| flow.of(exit).rank > rank && !flow.of(exit).is_merge) {
            Some(exit) => {
                flow.of(exit).is_merge = true;
                flow.of(exit).label
            }
            None => {
                let label = self.out.fresh_id();
                flow.unused_merges.push(label);
                label
            }
        };
        self.code.push_parts(Op::LoopMerge, &[merge, continue_target], &control);
    }

    /// The mask and the parameters for the entries of `!llvm.loop` that the options welcome.
    fn loop_control(&self, hints: MetadataId) -> Vec<u32> {
        let ir = self.ir;
        let mut controls = std::collections::BTreeMap::new();
        for &hint in ir.node(hints) {
            let Some((&name, values)) = ir.node(hint).split_first() else { continue };
            let Some(control) = ir.metadata_string(name).and_then(|name| right_of(metadata::LOOP_HINTS, name)) else {
                continue;
            };
            let value = values.first().and_then(|&value| ir.metadata_unsigned(value)).map(|value| value as u32);
            let takes_value = control.info().is_some_and(|info| !info.parameters.is_empty());
            if control == LoopControl::PartialCount {
                controls.insert(if value == Some(1) { LoopControl::DontUnroll } else { LoopControl::Unroll }, None);
            }
            if self.permission_of(control.info()) == Permission::Always && (value.is_some() || !takes_value) {
                controls.insert(control, value.filter(|_| takes_value));
            }
        }
        if controls.contains_key(&LoopControl::DontUnroll) {
            controls.retain(|control, _| !matches!(*control, LoopControl::Unroll | LoopControl::PartialCount));
        }
        [controls.keys().map(|control| control.0).sum()].into_iter().chain(controls.into_values().flatten()).collect()
    }
}
