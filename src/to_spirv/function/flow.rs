//! Control flow: blocks, phis, terminators, and where the hints of a loop stand.

use std::ops::Range;

use super::FunctionContext;
use super::call::aborts::write_abort;
use super::cures::pinned_if_needed;
use super::instruction::{begin_instruction, finish_instruction, write_instruction};
use super::loop_control::loop_control;
use crate::calls::metadata;
use crate::error::{Error, Result};
use crate::llvm::{self, BlockId, ConstantKind, Edge, Handle, InstructionId, MetadataId, Run, Value};
use crate::spirv::{Each, Id, Incoming, Label, Op};
use crate::to_spirv::analysis::block_order::block_order;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, Val};
use crate::to_spirv::writer::wishes::{Wish, wished_type};

/// The blocks and phis of the function that is being written.
struct Flow {
    first_block: BlockId,
    /// The reachable blocks, in the order of writing.
    blocks: Vec<Block>,
    /// For each block of the function, its place in that order. That of an unreachable one is past the end.
    ranks: Vec<usize>,
    /// In the order in which they are written.
    phis: Vec<Phi>,
    written_phis: usize,
    /// Those of all phis, in the same order.
    inputs: Vec<PhiInput>,
    /// Blocks that exist only to be named by an `OpLoopMerge`.
    unused_merges: Vec<Label>,
    result_type: Ty,
}

#[derive(Clone, Copy)]
struct Block {
    label: Label,
    is_merge: bool,
    /// The last phi input that comes from this block.
    last_input: Option<u32>,
    /// If this block heads a loop with hints.
    back_edge: Option<BackEdge>,
}

#[derive(Clone, Copy)]
struct BackEdge {
    /// The block that branches back.
    latch: BlockId,
    /// Its `!llvm.loop`.
    hints: MetadataId,
}

struct Phi {
    instruction: InstructionId,
    /// The first input to be translated settles it.
    ty: Option<Ty>,
    inputs: Range<usize>,
    /// Where it starts in the code.
    offset: usize,
}

/// A value that a phi takes from one block. It is translated at the end of that block, where a cast of it can stand.
#[derive(Clone, Copy)]
struct PhiInput {
    phi: u32,
    value: Value,
    parent: Label,
    /// The input before this one that comes from the same block.
    previous: Option<u32>,
    translated: Option<Id>,
}

impl Flow {
    /// Gives each block of `order` its label, and finds the phis and the loops.
    fn new(writer: &mut Writer, blocks: Run<BlockId>, order: &[BlockId], result_type: Ty) -> Self {
        let ir = writer.ir;
        let mut flow = Flow {
            first_block: blocks.start,
            blocks: Vec::with_capacity(order.len()),
            ranks: vec![order.len(); blocks.len()],
            phis: Vec::new(),
            written_phis: 0,
            inputs: Vec::new(),
            unused_merges: Vec::new(),
            result_type,
        };
        for (rank, &block) in order.iter().enumerate() {
            let label = writer.out.fresh_label();
            writer.name(label, ir[block].name);
            flow.ranks[block.index() - blocks.start.index()] = rank;
            flow.blocks.push(Block { label, is_merge: false, last_input: None, back_edge: None });
        }
        for &block in order {
            flow.list_phis(ir, block);
            flow.find_back_edge(ir, block);
        }
        flow
    }

    fn rank(&self, block: BlockId) -> usize {
        self.ranks[block.index() - self.first_block.index()]
    }

    /// A block that is being written, or a successor of one.
    fn of(&mut self, block: BlockId) -> &mut Block {
        let rank = self.rank(block);
        &mut self.blocks[rank]
    }

    /// Lists the phis of `block`, with one input for each reachable predecessor, however many edges it has.
    fn list_phis(&mut self, ir: &llvm::Module, block: BlockId) {
        for instruction in ir[block].instructions.iter() {
            let llvm::Op::Phi { incoming, .. } = ir[instruction].op else { break };
            let phi = self.phis.len() as u32;
            let first = self.inputs.len();
            for edge in &ir[incoming] {
                let next = self.inputs.len() as u32;
                let rank = self.rank(edge.block);
                let Some(from) = self.blocks.get_mut(rank) else { continue };
                if from.last_input.is_none_or(|last| (last as usize) < first) {
                    let previous = from.last_input.replace(next);
                    let parent = from.label;
                    self.inputs.push(PhiInput { phi, value: edge.value, parent, previous, translated: None });
                }
            }
            self.phis.push(Phi { instruction, ty: None, inputs: first..self.inputs.len(), offset: 0 });
        }
    }

    fn find_back_edge(&mut self, ir: &llvm::Module, latch: BlockId) {
        let Some(last) = ir[ir[latch].instructions].last().filter(|last| !last.attachments.is_empty()) else { return };
        let Some(hints) = ir.attached(last.attachments, metadata::LOOP).next() else { return };
        let rank = self.rank(latch);
        let ranked = ir.successors(latch).map(|successor| (self.rank(successor), successor));
        if let Some((_, header)) = ranked.filter(|&(other, _)| other <= rank).max() {
            self.of(header).back_edge = Some(BackEdge { latch, hints });
        }
    }
}

/// Translates the blocks of the function.
pub(super) fn write_blocks(cx: &mut FunctionContext, result_type: Ty) -> Result<()> {
    let ir = cx.ir;
    let blocks = cx.body.function.blocks;
    let order = block_order(ir, blocks);
    let flow = &mut Flow::new(cx.writer, blocks, &order, result_type);
    for &block in &order {
        cx.start_block(flow.of(block).label);
        cx.body.line = None;
        if block == blocks.start {
            pin_arguments(cx)?;
        }
        for id in ir[block].instructions.iter() {
            match &ir[id].op {
                llvm::Op::Phi { .. } => cx.about(id, |cx| write_phi(cx, flow, id))?,
                op if op.is_terminator() => {
                    translate_phi_inputs(cx, flow, block)?;
                    cx.about(id, |cx| terminator(cx, flow, block, id))?;
                }
                _ => cx.about(id, |cx| write_instruction(cx, id))?,
            }
        }
    }
    while let Some(label) = flow.unused_merges.pop() {
        cx.start_block(label);
        cx.write(Op::Unreachable, ());
    }
    fill_in_phis(cx, flow);
    Ok(())
}

fn pin_arguments(cx: &mut FunctionContext) -> Result<()> {
    for (index, id) in cx.body.function.arguments.iter().enumerate().take(cx.body.arguments.len()) {
        let argument = cx.body.arguments[index];
        cx.body.arguments[index] = pinned_if_needed(cx, id.into(), argument.into()).value()?;
    }
    Ok(())
}

/// Translates what the phis of the successors take from `block`.
fn translate_phi_inputs(cx: &mut FunctionContext, flow: &mut Flow, block: BlockId) -> Result<()> {
    let mut next = flow.of(block).last_input;
    while let Some(index) = next {
        let input = &mut flow.inputs[index as usize];
        let phi = &mut flow.phis[input.phi as usize];
        let translated = cx.about(phi.instruction, |cx| {
            let source = cx.ir[phi.instruction].ty;
            let ty = match (phi.ty, cx.pointees.of(phi.instruction.into())) {
                (Some(settled), _) => settled,
                (None, Wish::None) => cx.common_type(input.value, source)?,
                (None, wish) => wished_type(cx.writer, wish, source)?,
            };
            phi.ty = Some(ty);
            cx.operand_as(input.value, ty)
        })?;
        input.translated = Some(translated.id);
        next = input.previous;
    }
    Ok(())
}

/// Writes a phi. The label of each parent stands in for its value until [`fill_in_phis`].
fn write_phi(cx: &mut FunctionContext, flow: &mut Flow, id: InstructionId) -> Result<()> {
    begin_instruction(cx, id)?;
    let phi = flow.phis.get_mut(flow.written_phis).filter(|phi| phi.instruction == id);
    let Some(Phi { ty: Some(ty), inputs, offset, .. }) = phi else {
        return Err(Error::malformed("this phi has no value from the blocks before it"));
    };
    flow.written_phis += 1;
    *offset = cx.body.code.offset();
    let incoming =
        flow.inputs[inputs.clone()].iter().map(|input| Incoming { value: input.parent.into(), parent: input.parent });
    let first_id = cx.writer.out.bound();
    let result = cx.emit(Op::Phi, *ty, Each(incoming));
    finish_instruction(cx, id, result.into(), first_id)
}

fn fill_in_phis(cx: &mut FunctionContext, flow: &Flow) {
    for phi in &flow.phis {
        for (index, input) in flow.inputs[phi.inputs.clone()].iter().enumerate() {
            if let Some(value) = input.translated {
                cx.body.code.set_incoming(phi.offset, index, value);
            }
        }
    }
}

fn terminator(cx: &mut FunctionContext, flow: &mut Flow, block: BlockId, id: InstructionId) -> Result<()> {
    let ir = cx.ir;
    begin_instruction(cx, id)?;
    if let Some(message) = cx.body.abort_message.take() {
        write_abort(cx, message);
        return Ok(());
    }
    match ir[id].op {
        llvm::Op::Branch { target } => branch(cx, flow, block, None, [target, target]),
        llvm::Op::CondBranch { condition, if_true, if_false } => {
            let condition = cx.operand(condition)?;
            branch(cx, flow, block, Some(condition), [if_true, if_false]);
        }
        llvm::Op::Switch { value, default, cases } => switch(cx, flow, value, default, &ir[cases])?,
        llvm::Op::Return { value: Some(value) } => {
            let value = cx.operand_as(value, flow.result_type)?;
            cx.write(Op::ReturnValue, value);
        }
        llvm::Op::Return { value: None } => cx.write(Op::Return, ()),
        _ => cx.write(Op::Unreachable, ()),
    }
    Ok(())
}

fn branch(cx: &mut FunctionContext, flow: &mut Flow, block: BlockId, condition: Option<Val>, targets: [BlockId; 2]) {
    if let Some(back_edge) = flow.of(block).back_edge {
        loop_hints(cx, flow, block, back_edge);
    }
    let [if_true, if_false] = targets.map(|target| flow.of(target).label);
    match condition.filter(|_| if_true != if_false) {
        Some(condition) => {
            let weights = branch_weights(cx);
            cx.write(Op::BranchConditional, (condition, if_true, if_false, weights));
        }
        None => cx.write(Op::Branch, if_true),
    }
}

fn branch_weights(cx: &FunctionContext) -> Option<[u32; 2]> {
    let ir = cx.ir;
    let &[kind, .., taken, other] = ir.node(ir.attached(cx.body.attachments, metadata::PROFILE).next()?) else {
        return None;
    };
    let [taken, other] = [taken, other].map(|weight| ir.metadata_unsigned(weight).and_then(|w| u32::try_from(w).ok()));
    (ir.metadata_string(kind)? == metadata::BRANCH_WEIGHTS && taken?.checked_add(other?)? > 0)
        .then_some([taken?, other?])
}

fn switch(cx: &mut FunctionContext, flow: &mut Flow, value: Value, default: BlockId, cases: &[Edge]) -> Result<()> {
    let ir = cx.ir;
    let mut selector = cx.operand(value)?;
    if cx.writer.is_bool(selector.ty) {
        let ty = cx.writer.int_type(32);
        selector = cx.resize(selector, ty);
    }
    let default = flow.of(default).label;
    let words = cx.writer.width(selector.ty).div_ceil(32) as usize;
    let targets = cases.iter().map(|case| (Each(literal_words(ir, case.value).take(words)), flow.of(case.block).label));
    cx.write(Op::Switch, (selector, default, Each(targets)));
    Ok(())
}

/// The words of an integer constant, lowest first.
fn literal_words<'m>(ir: &'m llvm::Module, value: Value) -> impl Iterator<Item = u32> + 'm {
    let (narrow, wide) = match ir.constant(value) {
        Some(&ConstantKind::Wide(words)) => (None, &ir[words]),
        _ => (Some(ir.as_unsigned(value).unwrap_or(0)), &[][..]),
    };
    narrow.into_iter().chain(wide.iter().copied()).flat_map(|bits| [bits as u32, (bits >> 32) as u32])
}

/// Writes the hints of a loop before the branch of its header.
#[cold]
fn loop_hints(cx: &mut FunctionContext, flow: &mut Flow, header: BlockId, BackEdge { latch, hints }: BackEdge) {
    let control = loop_control(cx.writer, hints);
    if control[0] == 0 {
        return;
    }
    if cx.target.welcomes_op(Op::LoopControlINTEL) {
        return cx.write(Op::LoopControlINTEL, &control);
    }
    // A kernel's control flow need not be structured, so any exit that no other loop has taken will do.
    let rank = flow.rank(latch);
    let continue_target = flow.of(latch).label;
    let mut exits = cx.ir.successors(latch).chain(cx.ir.successors(header));
    let merge = match exits.find(|&exit| flow.rank(exit) > rank && !flow.of(exit).is_merge) {
        Some(exit) => {
            flow.of(exit).is_merge = true;
            flow.of(exit).label
        }
        None => {
            let label = cx.writer.out.fresh_label();
            flow.unused_merges.push(label);
            label
        }
    };
    cx.write(Op::LoopMerge, (merge, continue_target, &control));
}
