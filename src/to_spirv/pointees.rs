//! Chooses what the opaque pointers of the IR point to, by how they are used.
//!
//! A pointer that a variable or an address computation gives has its pointee from there. For the others (parameters,
//! loaded pointers, phis) one backward sweep over each function notes the first use, callees before their callers.
//! The same sweep finds the images and events that older releases pass as plain pointers.
//!
//! The answers are types, so this analysis needs the writer while it runs.

use super::origins::Subject;
use super::writer::Writer;
use super::writer::signatures::{Evidence, declare_function};
use super::writer::ty::TyKind;
use super::writer::wishes::{Wish, wish_for, wished_type};
use crate::error::Result;
use crate::llvm::{self, CastOp, Handle, InstructionId, Type, TypeId, Value, ValueKind};

pub(crate) struct Pointees {
    instructions: Vec<Wish>,
    arguments: Vec<Wish>,
    /// Some call goes through a pointer.
    pub(super) has_indirect_calls: bool,
}

impl Pointees {
    /// Sweeps every function, and then gives it its type.
    pub(super) fn infer(writer: &mut Writer) -> Result<Self> {
        let ir = writer.ir;
        let mut pointees = Pointees {
            instructions: vec![Wish::None; ir.instructions.len()],
            arguments: vec![Wish::None; ir.arguments.len()],
            has_indirect_calls: false,
        };
        let mut is_started = vec![false; ir.globals.len()];
        // A call graph may be deeper than the stack: each entry is a function and what is left of it.
        let mut pending = Vec::new();
        for (root, _, function) in ir.functions().filter(|(_, global, _)| !global.is_declaration()) {
            if !std::mem::replace(&mut is_started[root.index()], true) {
                pending.push((root, function, function.instructions.range()));
            }
            'functions: while let Some((global, caller, left)) = pending.pop() {
                if left.end == caller.instructions.end.index() {
                    ir.prefetch(caller);
                }
                for index in left.clone().rev() {
                    let id = InstructionId::new(index);
                    if let llvm::Op::Call(call) = &ir[id].op
                        && let Some((callee, function)) = ir.as_function(call.callee)
                        && !std::mem::replace(&mut is_started[callee.index()], true)
                    {
                        if !function.blocks.is_empty() {
                            pending.push((global, caller, left.start..index + 1));
                            pending.push((callee, function, function.instructions.range()));
                            continue 'functions;
                        }
                        let evidence = Evidence::Call(&ir[call.arguments]);
                        writer.about(Subject::Global(callee), |writer| declare_function(writer, callee, evidence))?;
                    }
                    let first_id = writer.out.bound();
                    pointees.note_uses(writer, id);
                    if writer.out.bound() != first_id {
                        let subject = Subject::Instruction(id);
                        writer.account_for(subject, first_id, || 0).map_err(|error| error.at(|| subject.place(ir)))?;
                    }
                }
                let evidence = Evidence::Body(&pointees.arguments[caller.arguments.range()]);
                writer.about(Subject::Global(global), |writer| declare_function(writer, global, evidence))?;
            }
        }
        Ok(pointees)
    }

    pub(super) fn of(&self, value: Value) -> Wish {
        match value.kind() {
            ValueKind::Instruction(id) => self.instructions[id.index()],
            ValueKind::Argument(id) => self.arguments[id.index()],
            _ => Wish::None,
        }
    }

    /// Notes a use that comes before those noted so far. A handle is never given up, since no cast makes one.
    fn note(&mut self, value: Value, wish: Wish) {
        let slot = match value.kind() {
            ValueKind::Instruction(id) => &mut self.instructions[id.index()],
            ValueKind::Argument(id) => &mut self.arguments[id.index()],
            _ => return,
        };
        if wish != Wish::None && !matches!(slot, Wish::Handle(_)) {
            *slot = wish;
        }
    }

    /// Notes what an instruction wishes of its operands. A type that cannot be translated is reported when it is used.
    fn note_uses(&mut self, writer: &mut Writer, id: InstructionId) {
        use llvm::Op;
        let ir = writer.ir;
        let own = self.of(id.into());
        match ir[id].op {
            Op::Load { pointer, .. } => self.note_content(writer, pointer, ir[id].ty, own),
            Op::Store { pointer, value, .. } => match (self.of(pointer), ir.type_of(value)) {
                (Wish::Pointee(held), stored) if writer.can_stand_for(held, stored) => {
                    self.note(value, wish_for(writer, held))
                }
                (_, stored) if matches!(ir[stored], Type::Pointer(_)) => {}
                (_, stored) => self.note_content(writer, pointer, stored, Wish::None),
            },
            Op::AtomicRmw { pointer, value, .. } | Op::CmpXchg { pointer, expected: value, .. } => {
                self.note_content(writer, pointer, ir.type_of(value), Wish::None);
            }
            // Optimisers compute addresses in bytes, whatever lies there.
            Op::GetElementPtr { source: TypeId::I8, pointer, .. } if self.of(pointer) != Wish::None => {}
            Op::GetElementPtr { source, pointer, .. } if !writer.analyses.packings.is_irregular(source) => {
                self.note_content(writer, pointer, source, Wish::None);
            }
            Op::Call(call) => {
                let Some((callee, _)) = ir.as_function(call.callee) else {
                    self.has_indirect_calls |= !call.callee.is_constant();
                    return;
                };
                for (&argument, &ty) in ir[call.arguments].iter().zip(writer.parameter_types(callee)) {
                    if let Some(ty) = ty {
                        self.note(argument, wish_for(writer, ty));
                    }
                }
            }
            _ if own == Wish::None => {}
            Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. } | Op::Freeze { value } => {
                self.note(value, own);
            }
            Op::Select { if_true, if_false, .. } => {
                self.note(if_true, own);
                self.note(if_false, own);
            }
            Op::Phi { incoming, .. } => ir[incoming].iter().for_each(|edge| self.note(edge.value, own)),
            _ => {}
        }
    }

    /// Notes that `pointer` points to a `content`, of which `wish` is wished if it is a pointer itself.
    fn note_content(&mut self, writer: &mut Writer, pointer: Value, content: TypeId, wish: Wish) {
        let is_handle = |held| matches!(writer.kind(held), TyKind::Handle(..));
        if pointer.is_constant() || matches!(self.of(pointer), Wish::Pointee(held) if is_handle(held)) {
            return;
        }
        if let Ok(pointee) = wished_type(writer, wish, content) {
            self.note(pointer, Wish::Pointee(pointee));
        }
    }
}
