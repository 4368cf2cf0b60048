//! Turns the stack variables that are only loaded and stored into values, as LLVM's `mem2reg` does.
//!
//! The places for phis are the iterated dominance frontiers of the stores. A phi is made only when a load asks for it.

use foldhash::{HashMap, HashSet};

use super::debug::{Record, RecordKind, dwarf::op};
use super::{Block, BlockId, Edge, Flags, Function, GlobalId, GlobalKind, Handle, Instruction, InstructionId, List};
use super::{Module, Op, Ordering, Run, TypeId, Value, ValueKind};
use crate::error::Result;
use crate::graph::Dominators;
use crate::growth::Budget;

/// The `alloca` of a variable.
type Slot = InstructionId;

/// A block, by its number in its function.
type Number = u32;

impl Module<'_> {
    /// Promotes the variables of each function. Once the `budget` is spent, those that are left stay in memory.
    pub(crate) fn promote_variables(&mut self, mut budget: Budget) {
        let functions: Vec<_> = self.functions().map(|(id, _, &function)| (id, function)).collect();
        for (id, function) in functions {
            let slots = promotable(self, &function);
            if !slots.is_empty() && Promotion::new(self, function, slots, &mut budget).run(id).is_err() {
                return;
            }
        }
    }
}

/// The variables of the entry block whose address serves only to load and store the whole.
fn promotable(ir: &Module, function: &Function) -> HashMap<Slot, TypeId> {
    let entry = ir[function.blocks].first().into_iter().flat_map(|block| block.instructions.iter());
    let content = |id: Slot| match ir[id].op {
        Op::Alloca { allocated, count, .. } if ir.as_unsigned(count) == Some(1) && ir[id].attachments.is_empty() => {
            Some((id, allocated))
        }
        _ => None,
    };
    let mut slots: HashMap<Slot, TypeId> = entry.filter_map(content).collect();
    for instruction in &ir[function.instructions] {
        ir.for_each_operand(&instruction.op, |operand| {
            let ValueKind::Instruction(slot) = operand.kind() else { return };
            let Some(&content) = slots.get(&slot) else { return };
            let (ty, access) = match instruction.op {
                Op::Load { access, .. } => (instruction.ty, Some(access)),
                Op::Store { value, access, .. } if value != operand => (ir.type_of(value), Some(access)),
                ref op if is_lifetime_marker(ir, op) => return,
                _ => (content, None),
            };
            if ty != content || access.is_none_or(|access| access.volatile || access.ordering != Ordering::NotAtomic) {
                slots.remove(&slot);
            }
        });
    }
    slots
}

fn is_lifetime_marker(ir: &Module, op: &Op) -> bool {
    matches!(op, Op::Call(call) if ir.callee_name(call).starts_with("llvm.lifetime."))
}

struct Promotion<'p, 'a> {
    ir: &'p mut Module<'a>,
    function: Function,
    slots: HashMap<Slot, TypeId>,
    budget: &'p mut Budget,
    dominators: Dominators,
    /// What a variable holds at the end of a block that stores it.
    stored: HashMap<(Slot, Number), Value>,
    /// Where different values of a variable may meet.
    joins: HashSet<(Slot, Number)>,
    /// What a variable holds at the start of a block, as far as that has been asked.
    known: HashMap<(Slot, Number), Value>,
    /// In the order in which they were asked for.
    phis: Vec<(Slot, Number, InstructionId)>,
    /// What each load gives, which may be another of them.
    loads: HashMap<Value, Value>,
}

impl<'p, 'a> Promotion<'p, 'a> {
    fn new(ir: &'p mut Module<'a>, function: Function, slots: HashMap<Slot, TypeId>, budget: &'p mut Budget) -> Self {
        Promotion {
            dominators: ir.dominators(function.blocks),
            ir,
            function,
            slots,
            budget,
            stored: HashMap::default(),
            joins: HashSet::default(),
            known: HashMap::default(),
            phis: Vec::new(),
            loads: HashMap::default(),
        }
    }

    /// The function changes only in the last step, which cannot fail.
    fn run(mut self, id: GlobalId) -> Result<()> {
        let exposed = self.scan();
        self.find_joins()?;
        for (load, slot, block) in exposed {
            let value = self.at_start(slot, block)?;
            self.loads.insert(load, value);
        }
        self.fill_in_phis()?;
        self.rebuild(id);
        Ok(())
    }

    fn block(&self, number: Number) -> BlockId {
        BlockId::new(self.function.blocks.start.index() + number as usize)
    }

    fn slot_of(&self, pointer: Value) -> Option<Slot> {
        match pointer.kind() {
            ValueKind::Instruction(id) if self.slots.contains_key(&id) => Some(id),
            _ => None,
        }
    }

    /// Notes the stores, and the loads that follow one in their block. It gives the other loads.
    fn scan(&mut self) -> Vec<(Value, Slot, Number)> {
        let mut exposed = Vec::new();
        for block in 0..self.function.blocks.len() as Number {
            for id in self.ir[self.block(block)].instructions.iter() {
                match self.ir[id].op {
                    // Where no path leads, a store may name a later load of its own value.
                    Op::Store { pointer, value, .. } if self.dominators.is_reachable(block) => {
                        self.stored.extend(self.slot_of(pointer).map(|slot| ((slot, block), value)));
                    }
                    Op::Load { pointer, .. } => {
                        let Some(slot) = self.slot_of(pointer) else { continue };
                        match self.stored.get(&(slot, block)) {
                            Some(&value) => _ = self.loads.insert(id.into(), value),
                            None => exposed.push((id.into(), slot, block)),
                        }
                    }
                    _ => {}
                }
            }
        }
        exposed
    }

    fn find_joins(&mut self) -> Result<()> {
        let mut frontiers = vec![Vec::new(); self.function.blocks.len()];
        for block in 0..frontiers.len() as Number {
            let dominator = self.dominators.immediate(block);
            for &predecessor in self.dominators.predecessors(block) {
                let mut runner = predecessor;
                while Some(runner) != dominator
                    && frontiers[runner as usize].last() != Some(&block)
                    && let Some(next) = self.dominators.immediate(runner)
                {
                    self.budget.spend(1)?;
                    frontiers[runner as usize].push(block);
                    runner = next;
                }
            }
        }
        let mut pending: Vec<(Slot, Number)> = self.stored.keys().copied().collect();
        while let Some((slot, block)) = pending.pop() {
            let frontier = &frontiers[block as usize];
            self.budget.spend(frontier.len())?;
            pending.extend(frontier.iter().map(|&join| (slot, join)).filter(|&join| self.joins.insert(join)));
        }
        Ok(())
    }

    fn at_start(&mut self, slot: Slot, mut block: Number) -> Result<Value> {
        let ty = self.slots[&slot];
        let mut path = Vec::new();
        let value = loop {
            if let Some(&known) = self.known.get(&(slot, block)) {
                break known;
            }
            self.budget.spend(1)?;
            path.push(block);
            if self.joins.contains(&(slot, block)) {
                let phi = Instruction::new(Op::Phi { flags: Flags::NONE, incoming: List::EMPTY }, ty);
                let phi = self.ir.push(Instruction { offset: self.ir[slot].offset, ..phi });
                self.phis.push((slot, block, phi));
                break phi.into();
            }
            match self.dominators.immediate(block).filter(|&dominator| dominator != block) {
                Some(dominator) => block = dominator,
                None => break self.ir.undef(ty),
            }
            if let Some(&stored) = self.stored.get(&(slot, block)) {
                break stored;
            }
        };
        self.known.extend(path.into_iter().map(|block| ((slot, block), value)));
        Ok(value)
    }

    /// Gives each phi its inputs, which may ask for more phis.
    fn fill_in_phis(&mut self) -> Result<()> {
        let mut next = 0;
        while let Some(&(slot, block, phi)) = self.phis.get(next) {
            let mut edges = Vec::new();
            for predecessor in self.dominators.predecessors(block).to_vec() {
                self.budget.spend(1)?;
                let stored = self.stored.get(&(slot, predecessor)).copied();
                let value = stored.map_or_else(|| self.at_start(slot, predecessor), Ok)?;
                edges.push(Edge { value, block: self.block(predecessor) });
            }
            self.ir[phi].op = Op::Phi { flags: Flags::NONE, incoming: self.ir.edge_lists.add(&edges) };
            next += 1;
        }
        Ok(())
    }

    fn is_removed(&self, id: InstructionId) -> bool {
        let is_slot = |pointer| self.slot_of(pointer).is_some();
        match self.ir[id].op {
            Op::Load { pointer, .. } | Op::Store { pointer, .. } => is_slot(pointer),
            // No other call takes such a variable.
            Op::Call(call) => self.ir[call.arguments].iter().copied().any(is_slot),
            _ => is_slot(id.into()),
        }
    }

    /// Writes the function again at the end of the arena, with its phis and without its variables.
    fn rebuild(mut self, id: GlobalId) {
        let mut phis = std::mem::take(&mut self.phis);
        phis.sort_by_key(|&(_, block, _)| block);
        let mut phis = phis.into_iter().peekable();
        let mut moved: HashMap<Value, Value> = HashMap::default();
        let first = self.ir.instructions.len();
        let declarations = self.declarations();
        let mut records = Vec::new();
        for number in 0..self.function.blocks.len() as Number {
            let block = self.block(number);
            let start = self.ir.instructions.len();
            let mut assigned = Vec::new();
            while let Some((slot, _, phi)) = phis.next_if(|phi| phi.1 == number) {
                moved.insert(phi.into(), self.ir.push(self.ir[phi]).into());
                assigned.extend(declarations.get(&slot).map(|&record| self.value_record(record, phi.into())));
            }
            for old in self.ir[block].instructions.iter() {
                assigned.extend(&self.ir.debug.records[self.ir.records_before(old)]);
                if let Op::Store { pointer, value, .. } = self.ir[old].op {
                    let declaration = self.slot_of(pointer).and_then(|slot| declarations.get(&slot));
                    assigned.extend(declaration.map(|&record| self.value_record(record, value)));
                }
                if !self.is_removed(old) {
                    let new = self.ir.push(self.ir[old]);
                    moved.insert(old.into(), new.into());
                    // No record may stand before a phi.
                    if !matches!(self.ir[new].op, Op::Phi { .. }) {
                        records.extend(assigned.drain(..).map(|record| Record { before: new, ..record }));
                    }
                }
            }
            self.ir[block] = Block { instructions: Run::new(start, self.ir.instructions.len()), ..self.ir[block] };
        }
        let instructions = Run::new(first, self.ir.instructions.len());
        for id in instructions.iter() {
            self.ir.change_operands(id, |operand| {
                let source = source_of(&mut self.loads, *operand);
                *operand = moved.get(&source).copied().unwrap_or(source);
            });
        }
        for record in records {
            self.move_record(record, &moved);
        }
        self.ir[id].kind = GlobalKind::Function(Function { instructions, ..self.function });
    }

    /// The record that says which variable of the source each slot holds, with the expression that its values need.
    fn declarations(&mut self) -> HashMap<Slot, Record> {
        let mut declarations = HashMap::default();
        for index in self.function.instructions.iter().flat_map(|id| self.ir.records_before(id)).collect::<Vec<_>>() {
            let record = self.ir.debug.records[index];
            // clang names the address space of each variable so.
            let is_whole =
                matches!(self.ir.expression(record.expression), Some([] | [op::CONSTU, _, op::SWAP, op::XDEREF]));
            if let (RecordKind::Declare, &[address], true) = (record.kind, &self.ir[record.operands], is_whole)
                && let Some(slot) = self.slot_of(address)
            {
                declarations.insert(slot, Record { expression: self.ir.intern_expression(&[]), ..record });
            }
        }
        declarations
    }

    fn value_record(&mut self, declaration: Record, value: Value) -> Record {
        Record { kind: RecordKind::Value, operands: self.ir.value_lists.add(&[value]), ..declaration }
    }

    /// Adds `record` with the new places of its values. One that names a variable that is gone has no values.
    fn move_record(&mut self, mut record: Record, moved: &HashMap<Value, Value>) {
        let operands = self.ir[record.operands].to_vec();
        let mut new_value = |value: Value| {
            let source = source_of(&mut self.loads, value);
            if matches!(source.kind(), ValueKind::Instruction(_)) { moved.get(&source).copied() } else { Some(source) }
        };
        let operands: Option<Vec<Value>> = operands.into_iter().map(&mut new_value).collect();
        match &mut record.kind {
            RecordKind::Declare if operands.is_none() => return,
            RecordKind::Assign(address) => *address = address.and_then(new_value),
            _ => {}
        }
        record.operands = self.ir.value_lists.add(&operands.unwrap_or_default());
        self.ir.debug.records.push(record);
    }
}

/// What `value` stands for at the end of a chain of `loads`, which is shortened for the next time.
fn source_of(loads: &mut HashMap<Value, Value>, mut value: Value) -> Value {
    let source = std::iter::successors(Some(value), |value| loads.get(value).copied()).last().unwrap_or(value);
    while let Some(next) = loads.get_mut(&value) {
        value = std::mem::replace(next, source);
    }
    source
}
