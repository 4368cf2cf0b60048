//! Blocks, branches, phis and loop hints. Until a function ends, its instructions name blocks by their SPIR-V ids.

use foldhash::{HashMap, HashSet};

use super::{FunctionContext, Local};
use crate::calls::{Mapping, metadata};
use crate::error::{Error, Result};
use crate::llvm::{self, InstructionId, Run, TypeId, Value};
use crate::llvm::{Attachment, Block, BlockId, Edge, Flags, Handle};
use crate::notes::Keep;
use crate::spirv::grammar::Kind;
use crate::spirv::{Id, Incoming, Inst, Label, LoopControl, Op, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::refusals::wrong_operands;

/// Stands for the block of a label until [`FunctionContext::finish_flow`].
fn label(label: Label) -> BlockId {
    BlockId::new(Id::from(label).index())
}

fn unterminated() -> Error {
    Error::malformed("a block does not end with a branch or a return")
}

impl FunctionContext<'_, '_> {
    pub(super) fn open_block(&mut self, id: Label) -> Result<()> {
        let block = BlockId::new(self.writer.ir.blocks.len());
        let start = self.writer.ir.instructions.len();
        self.writer.ir.blocks.push(Block { name: self.writer.local_name(id), instructions: Run::new(start, start) });
        self.set_local(id.into(), Local::Block(block));
        self.scope.flow.open.replace(block).map_or(Ok(()), |_| Err(unterminated()))
    }

    pub(super) fn terminator(&mut self, inst: Inst<'_>) -> Result<()> {
        let op = match inst.op() {
            Op::Branch => llvm::Op::Branch { target: label(view::Branch::of(inst).target) },
            Op::BranchConditional => {
                let branch = view::BranchConditional::of(inst);
                let if_true = label(branch.if_true);
                let if_false = label(branch.if_false);
                self.scope.flow.has_parallel_edges |= if_true == if_false;
                llvm::Op::CondBranch { condition: self.value(branch.condition)?, if_true, if_false }
            }
            Op::Switch => self.switch(inst)?,
            Op::Return => llvm::Op::Return { value: None },
            Op::ReturnValue => llvm::Op::Return { value: Some(self.value(view::ReturnValue::of(inst).value)?) },
            _ => llvm::Op::Unreachable,
        };
        let id = InstructionId::new(self.writer.ir.instructions.len());
        self.emit_as(op, TypeId::VOID);
        self.scope.flow.naming_blocks.push(id);
        if let Some(&[if_true, if_false]) = view::BranchConditional::matching(inst).map(|branch| branch.weights) {
            let weights = [if_true, if_false].map(|weight| self.writer.ir.integer_metadata(weight.into()));
            let kind = self.writer.ir.string_metadata(metadata::BRANCH_WEIGHTS);
            let weights = self.writer.ir.attachment(metadata::PROFILE, &[kind, weights[0], weights[1]]);
            self.writer.ir.attach(id, weights);
        }

        if let Some(block) = self.scope.flow.open.take() {
            self.writer.ir[block].instructions.end = InstructionId::new(id.index() + 1);
        }
        self.forget_location();
        Ok(())
    }

    fn switch(&mut self, inst: Inst<'_>) -> Result<llvm::Op> {
        let switch = view::Switch::of(inst);
        let value = self.value(switch.selector)?;
        let ty = self.writer.ir.type_of(value);
        let words = self.writer.ir.width(ty).div_ceil(32) as usize;
        let mut cases = Vec::new();
        for case in switch.cases.chunks(words + 1) {
            let (literal, &[target]) = case.split_at(words.min(case.len())) else {
                return Err(wrong_operands(Op::Switch));
            };
            cases.push(Edge { value: self.writer.literal(ty, literal), block: label(Label::from_word(target)) });
        }
        self.scope.flow.has_parallel_edges = true;
        Ok(llvm::Op::Switch { value, default: label(switch.default), cases: self.writer.ir.edge_lists.add(&cases) })
    }

    pub(super) fn phi(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        self.scope.flow.edges.clear();
        for &Incoming { value, parent } in view::Phi::of(inst).incoming {
            let edge = Edge { value: self.value(value)?, block: label(parent) };
            self.scope.flow.edges.push(edge);
        }
        let incoming = self.writer.ir.edge_lists.add(&self.scope.flow.edges);
        self.scope.flow.naming_blocks.push(InstructionId::new(self.writer.ir.instructions.len()));
        Ok(self.emit_as(llvm::Op::Phi { flags: Flags::NONE, incoming }, ty))
    }

    pub(super) fn loop_control(&mut self, inst: Inst<'_>) -> Result<()> {
        let (mask, parameters) = match view::LoopMerge::matching(inst) {
            Some(merge) => (merge.control.value.0, merge.control.parameters),
            // The grammar gives `OpLoopControlINTEL` only a list of words.
            None => inst.operands().split_first().map_or((0, &[][..]), |(&mask, parameters)| (mask, parameters)),
        };
        let mut parameters = parameters.iter();
        // The node of a loop starts with itself.
        let node = self.writer.ir.declare_node();
        let mut operands = vec![node];
        for control in Kind::LoopControl.values_in(mask).map(LoopControl) {
            // The parameters of this one vary in number, so those of later controls cannot be found.
            let Some(info) = control.info().filter(|_| control != LoopControl::DependencyArrayALTERA) else {
                self.writer.notes.dropped(format_args!("the loop controls from {control:?} on"), Keep::Nothing);
                break;
            };
            let values: Vec<u32> = parameters.by_ref().take(info.parameters().len()).copied().collect();
            let is_implied = control == LoopControl::Unroll && mask & LoopControl::PartialCount.0 != 0;
            let (name, values) = match (control, &values[..]) {
                (LoopControl::PartialCount, [1]) if mask & LoopControl::Unroll.0 != 0 => {
                    (Some(metadata::UNROLL_FULLY), &[][..])
                }
                (LoopControl::LoopCoalesceALTERA, [0]) => (Some(metadata::COALESCE_ALL), &[][..]),
                (_, values) => (metadata::LOOP_HINTS.to_llvm(control), values),
            };
            if let Some(name) = name.filter(|_| !is_implied) {
                let mut hint = vec![self.writer.ir.string_metadata(name)];
                hint.extend(values.iter().map(|&value| self.writer.ir.integer_metadata(value.into())));
                operands.push(self.writer.ir.intern_node(&hint));
            } else if !is_implied {
                self.writer.notes.dropped(format_args!("the loop control {control:?}"), Keep::Nothing);
            }
        }
        if operands.len() > 1 {
            self.writer.ir.define_node(node, &operands, true);
            let hints = Attachment { kind: self.writer.ir.names.intern(metadata::LOOP), node };
            let block = self.scope.flow.open.unwrap_or_default();
            match inst.op() {
                Op::LoopMerge => _ = self.scope.flow.loops.insert(block, hints),
                _ => self.scope.flow.latches.push((block, hints)),
            }
        }
        Ok(())
    }

    /// Turns labels into blocks, and gives phis and back edges what only the whole function tells.
    pub(super) fn finish_flow(&mut self, blocks: Run<BlockId>) -> Result<()> {
        if self.scope.flow.is_open() || blocks.is_empty() {
            return Err(unterminated());
        }
        let mut stray = None;
        for id in self.scope.flow.naming_blocks.drain(..) {
            self.writer.ir.change_blocks(id, |block| {
                let label = Id::from_word(block.index() as u32);
                match self.scope.locals.get(label) {
                    Local::Block(target) => *block = target,
                    _ => stray = Some(label),
                }
            });
        }
        if let Some(id) = stray {
            return Err(Error::malformed(format!("{id} is used as a label, but is none in this function")));
        }
        if std::mem::take(&mut self.scope.flow.has_parallel_edges) {
            self.repeat_parallel_edges(blocks)?;
        }
        self.attach_loop_hints(blocks)
    }

    /// LLVM has the hints of a loop on the branches back to its header.
    fn attach_loop_hints(&mut self, blocks: Run<BlockId>) -> Result<()> {
        let mut loops = std::mem::take(&mut self.scope.flow.loops);
        for (block, hints) in std::mem::take(&mut self.scope.flow.latches) {
            // Some producers put the hints of an endless loop in its header.
            self.writer.budget.spend(self.writer.ir.successors(block).count())?;
            loops.insert(self.writer.ir.successors(block).find(|&header| header <= block).unwrap_or(block), hints);
        }
        for block in blocks.iter().filter(|_| !loops.is_empty()) {
            let hints = self
                .writer
                .ir
                .successors(block)
                .filter(|&header| header <= block)
                .find_map(|header| loops.get(&header));
            if let (Some(&hints), Some(terminator)) = (hints, self.writer.ir[block].instructions.iter().next_back()) {
                self.writer.ir.attach(terminator, hints);
            }
        }
        Ok(())
    }

    /// A phi of SPIR-V lists each predecessor once, and one of LLVM lists each edge.
    fn repeat_parallel_edges(&mut self, blocks: Run<BlockId>) -> Result<()> {
        let mut counts = HashMap::<(BlockId, BlockId), usize>::default();
        for block in blocks.iter() {
            self.writer.ir.successors(block).for_each(|successor| *counts.entry((block, successor)).or_default() += 1);
        }
        for block in blocks.iter() {
            for id in self.writer.ir[block].instructions.iter() {
                let llvm::Op::Phi { flags, incoming } = self.writer.ir[id].op else { break };
                let mut seen = HashSet::default();
                let mut edges = Vec::new();
                for &edge in self.writer.ir[incoming].iter().filter(|edge| seen.insert(edge.block)) {
                    let count = counts.get(&(edge.block, block)).copied().unwrap_or(1);
                    self.writer.budget.spend(count)?;
                    edges.extend(std::iter::repeat_n(edge, count));
                }
                self.writer.ir[id].op = llvm::Op::Phi { flags, incoming: self.writer.ir.edge_lists.add(&edges) };
            }
        }
        Ok(())
    }
}
