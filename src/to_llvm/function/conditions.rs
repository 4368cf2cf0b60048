//! Keeps `undef` out of the conditions of branches.
//!
//! A branch on an undefined value goes one way or the other. LLVM takes a branch on `undef` for unreachable, and may
//! delete both ways. So an undefined constant that a condition is made from becomes zero, and a variable that it may be
//! read from before any store starts as zero. Values that feed no branch stay as they are.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::FunctionContext;
use crate::llvm::{self, Access, BlockId, ConstantKind, Handle, Instruction, InstructionId, Op, Run, TypeId};
use crate::llvm::{Value, ValueKind};

/// The accesses of a variable of one number, vector or pointer, in the order of the function.
#[derive(Default)]
struct Accesses {
    loads: SmallVec<[(BlockId, InstructionId); 4]>,
    stores: SmallVec<[(BlockId, InstructionId); 2]>,
}

/// The variables of a function that are only loaded and stored.
struct PlainVariables {
    first: InstructionId,
    /// For each instruction from the `first` to the last variable.
    accesses: Vec<Option<Accesses>>,
}

impl PlainVariables {
    #[inline]
    fn slot(&mut self, pointer: Value) -> Option<&mut Option<Accesses>> {
        let ValueKind::Instruction(id) = pointer.kind() else { return None };
        self.accesses.get_mut(id.index().wrapping_sub(self.first.index()))
    }

    #[inline]
    fn get_mut(&mut self, pointer: Value) -> Option<&mut Accesses> {
        self.slot(pointer)?.as_mut()
    }

    #[inline]
    fn remove(&mut self, pointer: Value) -> Option<Accesses> {
        self.slot(pointer)?.take()
    }
}

impl FunctionContext<'_, '_> {
    /// Replaces `undef` in all that a condition is made from. It gives the stores of zero that variables must start
    /// with, each with its place.
    #[inline(never)]
    pub(super) fn define_conditions(&mut self, function: &llvm::Function) -> Vec<(usize, Instruction)> {
        let mut variables = plain_variables(&self.writer.ir, function);
        let terminators =
            function.blocks.iter().filter_map(|block| self.writer.ir[block].instructions.iter().next_back());
        let is_choice =
            |&id: &InstructionId| matches!(self.writer.ir[id].op, Op::CondBranch { .. } | Op::Switch { .. });
        let mut pending: Vec<_> = terminators.filter(is_choice).collect();
        let mut is_seen = vec![false; function.instructions.len()];
        let mut read = Vec::new();
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut is_seen[id.index() - function.instructions.start.index()], true) {
                continue;
            }
            if let Op::Load { pointer, .. } = self.writer.ir[id].op {
                if let Some(accesses) = variables.remove(pointer) {
                    pending.extend(accesses.stores.iter().map(|&(_, store)| store));
                    read.push((pointer, accesses));
                }
                continue;
            }
            self.define_operands(id, &mut pending);
        }
        self.first_stores(function.blocks, &read)
    }

    /// Makes the constant operands of an instruction defined, and adds the instructions that give the others.
    fn define_operands(&mut self, id: InstructionId, pending: &mut Vec<InstructionId>) {
        let ir = &self.writer.ir;
        let mut doubtful = Vec::new();
        ir.for_each_operand(&ir[id].op, |operand| match (operand.kind(), ir.constant(operand)) {
            (ValueKind::Instruction(source), _) => pending.push(source),
            (_, Some(ConstantKind::Undef | ConstantKind::Aggregate(_))) => doubtful.push(operand),
            _ => {}
        });
        if doubtful.is_empty() {
            return;
        }
        let mut defined = HashMap::default();
        for operand in doubtful {
            defined.insert(operand, self.defined(operand));
        }
        self.writer.ir.change_operands(id, |operand| *operand = defined.get(operand).copied().unwrap_or(*operand));
    }

    /// A constant with zero in the place of `undef`.
    fn defined(&mut self, constant: Value) -> Value {
        if let Some(&known) = self.writer.constants.defined.get(&constant) {
            return known;
        }
        let ty = self.writer.ir.type_of(constant);
        let defined = match self.writer.ir.constant(constant) {
            Some(ConstantKind::Undef) => self.writer.null(ty),
            Some(&ConstantKind::Aggregate(members)) => {
                let members = self.writer.ir[members].to_vec();
                let members = members.into_iter().map(|member| self.defined(member)).collect::<Vec<_>>();
                self.writer.ir.aggregate(ty, &members)
            }
            _ => return constant,
        };
        self.writer.constants.defined.insert(constant, defined);
        defined
    }

    /// A store of zero after each variable whose first store does not come before all of its loads.
    fn first_stores(&mut self, blocks: Run<BlockId>, variables: &[(Value, Accesses)]) -> Vec<(usize, Instruction)> {
        let mut stores = Vec::new();
        if variables.is_empty() {
            return stores;
        }
        let node = |block: BlockId| (block.index() - blocks.start.index()) as u32;
        let dominators = self.writer.ir.dominators(blocks);
        for &(pointer, ref accesses) in variables {
            let is_written = |&(block, load): &(BlockId, InstructionId)| {
                accesses.stores.first().is_some_and(|&(home, store)| {
                    if home == block { store < load } else { dominators.dominates(node(home), node(block)) }
                })
            };
            if let ValueKind::Instruction(id) = pointer.kind()
                && let Op::Alloca { allocated, align, .. } = self.writer.ir[id].op
                && !accesses.loads.iter().all(is_written)
            {
                let value = self.writer.ir.zero(allocated);
                let store = Op::Store { pointer, value, access: Access { align, ..Access::PLAIN } };
                stores.push((id.index() + 1, Instruction::new(store, TypeId::VOID)));
            }
        }
        stores.sort_by_key(|&(place, _)| place);
        stores
    }
}

/// LLVM keeps such variables in registers, so one more store costs nothing.
fn plain_variables(ir: &llvm::Module<'_>, function: &llvm::Function) -> PlainVariables {
    let is_plain = |&id: &InstructionId| match ir[id].op {
        Op::Alloca { allocated, count, .. } => {
            ir.as_unsigned(count) == Some(1) && (ir.width(allocated) > 0 || ir.is_pointer(allocated))
        }
        _ => false,
    };
    let entry = ir[function.blocks.start].instructions;
    let candidates = entry.iter().take(entry.iter().rposition(|id| is_plain(&id)).map_or(0, |last| last + 1));
    let accesses = candidates.map(|id| is_plain(&id).then(Accesses::default)).collect();
    let mut variables = PlainVariables { first: entry.start, accesses };
    if variables.accesses.is_empty() {
        return variables;
    }
    for block in function.blocks.iter() {
        for id in ir[block].instructions.iter() {
            match ir[id].op {
                Op::Load { pointer, .. } => {
                    variables.get_mut(pointer).into_iter().for_each(|accesses| accesses.loads.push((block, id)));
                }
                Op::Store { pointer, value, .. } => {
                    variables.get_mut(pointer).into_iter().for_each(|accesses| accesses.stores.push((block, id)));
                    variables.remove(value);
                }
                ref op => ir.for_each_operand(op, |operand| drop(variables.remove(operand))),
            }
        }
    }
    variables
}
