//! What the passes that replace a type share, above all merging the types that this makes equal.
//!
//! Most declare the type anew under its old id, and end with [`Module::merge_duplicate_types`]. Raising saves that walk
//! over the functions: it renames types as it writes them, and ends with [`Module::merge_globals`].

use super::{ExecutionMode, Fate, Id, Inst, Module, Op, Section, Stream, Type};
use crate::error::{Error, Result};
use foldhash::HashMap;

impl Module {
    /// Refuses a type whose lanes the passes cannot count, if it is made of a scalar that `is_replaced`. The
    /// instructions on it would not be recognised, and would be left with the wrong type.
    pub(crate) fn refuse_unknown_holders(&self, is_replaced: impl Fn(Id) -> bool) -> Result<()> {
        let types = self.section(Section::Globals).iter().filter(|inst| inst.op().is_type());
        for inst in types.filter(|inst| self.ty(inst.result()) == Type::Other && inst.op() != Op::TypeRuntimeArray) {
            let mut held = None;
            self.each_id(inst, |index| {
                held = held.or(Some(self.component_type(inst.operand(index))).filter(|&ty| is_replaced(ty)))
            });
            let Some(held) = held.map(|ty| self.show_type(ty)) else { continue };
            let (holder, help) = match inst.op() {
                Op::TypeVectorIdEXT => (
                    "a vector whose length is not yet known".into(),
                    "fix its length first, with `spirv-opt --freeze-spec-const`",
                ),
                op => (format!("{op:?}"), "use a wider component type, or keep the module as SPIR-V with its types"),
            };
            let message = format!("{held} cannot be replaced by an integer as the component of {holder}");
            return Err(Error::unsupported(message).with_help(help).about(inst.result()));
        }
        Ok(())
    }

    /// Appends a global that was taken out, for a pass that writes the section again.
    pub(crate) fn put_back(&mut self, inst: Inst<'_>) {
        if [Op::TypeBool, Op::TypeInt, Op::TypeFloat, Op::TypeVector, Op::Constant].contains(&inst.op()) {
            self.intern_as(inst.result(), inst.op(), inst.result_type(), inst.arguments());
        } else {
            self.add_global(inst.op(), inst.operands());
        }
    }

    /// Removes the float controls of the types that `becomes_integer`, since an integer has none.
    pub(crate) fn drop_float_controls(&mut self, becomes_integer: impl Fn(Id) -> bool) {
        self.section_mut(Section::ExecutionModes).retain(|inst| {
            ExecutionMode(inst.operand(1)) != ExecutionMode::FPFastMathDefault || !becomes_integer(inst.operand(2))
        });
    }

    /// Keeps the first of each set of equal types that may be declared only once, and has it stand for the others.
    pub(crate) fn merge_duplicate_types(&mut self) -> Result<()> {
        let stand_ins = self.firsts_of_equal_types();
        let new_id = |id: Id| stand_in(&stand_ins, id);
        self.retarget(|id, _| if new_id(id) == id { Fate::Keep } else { Fate::Drop });
        for section in [Section::ExecutionModes, Section::Declarations, Section::Definitions] {
            let mut new = Stream::with_capacity(self.section(section).len());
            for inst in self.section(section).iter() {
                // A cast must change the type.
                let is_idle =
                    inst.op() == Op::Bitcast && new_id(inst.result_type()) == new_id(self.type_of(inst.argument(0)));
                let start = new.len();
                new.push(if is_idle { Op::CopyObject } else { inst.op() }, inst.operands());
                if !self.rename(inst, new.operands_mut(start), new_id) {
                    return Err(unknown_operands(inst));
                }
            }
            self.put(section, new);
        }
        self.merge_globals(new_id)
    }

    /// For each id, the first type that equals it and may be declared only once, or the id itself.
    fn firsts_of_equal_types(&self) -> Vec<Id> {
        let mut stand_ins: Vec<Id> = (0..self.bound() as Id).collect();
        let mut firsts: HashMap<(Op, Vec<u32>), Id> = HashMap::default();
        for inst in self.section(Section::Globals).iter() {
            let op = inst.op();
            if op.is_type() && !op.is_aggregate() && !matches!(op, Op::TypePointer | Op::TypeUntypedPointerKHR) {
                let mut operands = inst.operands().to_vec();
                self.rename(inst, &mut operands, |id| stand_in(&stand_ins, id));
                let first = *firsts.entry((op, operands[1..].to_vec())).or_insert(inst.result());
                if let Some(slot) = stand_ins.get_mut(inst.result() as usize) {
                    *slot = first;
                }
            }
        }
        stand_ins
    }

    /// Writes the global section without the types that have another `new_id`. Each stand-in is declared where it, or
    /// a type that it stands for, first was. This comes last, since reading the functions needs the old types.
    pub(crate) fn merge_globals(&mut self, new_id: impl Fn(Id) -> Id) -> Result<()> {
        let old = self.section(Section::Globals);
        let (mut new, mut written) = (Stream::with_capacity(old.len()), vec![false; self.bound()]);
        for inst in old.iter() {
            let inst = self.global(new_id(inst.result())).unwrap_or(inst);
            if inst.result() != 0 && std::mem::replace(&mut written[inst.result() as usize], true) {
                continue;
            }
            // An extended instruction among the globals is debug information, whose numbers may equal any id.
            if !self.rename(inst, new.copy(inst), &new_id) && inst.op() != Op::ExtInst {
                return Err(unknown_operands(inst));
            }
        }
        self.map_types(new_id);
        self.put(Section::Globals, new);
        Ok(())
    }

    /// Gives the ids in `operands`, a copy of those of `inst`, their `new_id`. The result is false if a word that the
    /// grammar cannot explain would need one too, were it an id.
    pub(crate) fn rename(&self, inst: Inst<'_>, operands: &mut [u32], new_id: impl Fn(Id) -> Id) -> bool {
        let unknown = self.each_id(inst, |index| operands[index] = new_id(operands[index]));
        inst.operands_from(unknown).iter().all(|&word| new_id(word) == word)
    }
}

fn stand_in(stand_ins: &[Id], id: Id) -> Id {
    stand_ins.get(id as usize).copied().unwrap_or(id)
}

fn unknown_operands(inst: Inst<'_>) -> Error {
    Error::unsupported(format!("{:?} has unknown operands, and may use a type that is rewritten", inst.op()))
        .with_help("keep the module as SPIR-V with its types, or add the instruction to spec-json/")
        .about(inst.result())
}
