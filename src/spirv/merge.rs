//! Merges types that a pass has made equal. A pass changes a type by declaring it anew under its old id.

use super::{Fate, Id, Inst, Module, Op, Section, Stream, Type};
use crate::error::{Error, Result};
use rustc_hash::FxHashMap;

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

    /// Keeps the first of each set of equal types that may be declared only once, and has it stand for the others.
    pub(crate) fn merge_duplicate_types(&mut self) -> Result<()> {
        let mut stand_ins: Vec<Id> = (0..self.bound() as Id).collect();
        let mut firsts: FxHashMap<(Op, Vec<u32>), Id> = FxHashMap::default();
        let may_repeat =
            [Op::TypeStruct, Op::TypeArray, Op::TypeRuntimeArray, Op::TypePointer, Op::TypeUntypedPointerKHR];
        for inst in self.section(Section::Globals).iter() {
            if inst.op().is_type() && inst.result() != 0 && !may_repeat.contains(&inst.op()) {
                let mut operands = inst.operands().to_vec();
                self.each_id(inst, |index| operands[index] = stand_in(&stand_ins, operands[index]));
                let first = *firsts.entry((inst.op(), operands.split_off(1))).or_insert(inst.result());
                if let Some(slot) = stand_ins.get_mut(inst.result() as usize) {
                    *slot = first;
                }
            }
        }
        let is_merged = |id: Id| stand_in(&stand_ins, id) != id;
        self.retarget(|id, _| if is_merged(id) { Fate::Drop } else { Fate::Keep });
        // The globals come last, since reading the other instructions needs the old types.
        for section in [Section::ExecutionModes, Section::Declarations, Section::Definitions, Section::Globals] {
            let mut new = Stream::with_capacity(self.section(section).len());
            new.overlong = self.section(section).overlong;
            for inst in self.section(section).iter().filter(|inst| !is_merged(inst.result())) {
                // A cast must change the type.
                let types = [inst.result_type(), self.type_of(inst.argument(0))];
                let is_idle =
                    inst.op() == Op::Bitcast && stand_in(&stand_ins, types[0]) == stand_in(&stand_ins, types[1]);
                let start = new.len();
                new.push(if is_idle { Op::CopyObject } else { inst.op() }, inst.operands());
                let operands = new.operands_mut(start);
                let unknown = self.each_id(inst, |index| operands[index] = stand_in(&stand_ins, operands[index]));
                if inst.operands_from(unknown).iter().copied().any(is_merged) {
                    let message = format!("{:?} has unknown operands, and may use a type that is rewritten", inst.op());
                    return Err(Error::unsupported(message).about(inst.result()));
                }
            }
            self.put(section, new);
        }
        self.map_types(|ty| stand_in(&stand_ins, ty));
        Ok(())
    }
}

fn stand_in(stand_ins: &[Id], id: Id) -> Id {
    stand_ins.get(id as usize).copied().unwrap_or(id)
}
