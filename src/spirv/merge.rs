//! What the passes that replace a type share, above all merging the types that this makes equal.
//!
//! Most declare the type anew under its old id, and end with [`Module::merge_duplicate_types`]. Raising saves that walk
//! over the functions: it renames types as it writes them, and ends with [`Module::merge_globals`].

use super::{ExecutionMode, Fate, Id, IdSet, Inst, Module, Op, Section, Sieve, Stream, Type, TypeId, view};
use crate::error::{Error, Result};
use foldhash::HashMap;

impl Module {
    /// Refuses a type whose lanes the passes cannot count, if it is made of a scalar that `is_replaced`. The
    /// instructions on it would not be recognised, and would be left with the wrong type.
    pub(crate) fn refuse_unknown_holders(&self, is_replaced: impl Fn(TypeId) -> bool) -> Result<()> {
        let is_unknown =
            |&(ty, inst): &(TypeId, Inst<'_>)| self.ty(ty) == Type::Other && inst.op() != Op::TypeRuntimeArray;
        for (_, inst) in self.types().filter(is_unknown) {
            let mut held = None;
            self.each_use(inst, |id| {
                held = held.or(Some(self.component_type(id.as_type())).filter(|&ty| is_replaced(ty)))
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
        // These are what the later stages ask for. Debug information, the last of them, has the type void.
        if [Op::TypeVoid, Op::TypeBool, Op::TypeInt, Op::TypeFloat, Op::TypeVector, Op::Constant].contains(&inst.op()) {
            self.add_interned(inst.op(), inst.operands());
        } else {
            self.add_global(inst.op(), inst.operands());
        }
    }

    /// Removes the float controls of the types that `becomes_integer`, since an integer has none.
    pub(crate) fn drop_float_controls(&mut self, becomes_integer: impl Fn(TypeId) -> bool) {
        self.section_mut(Section::ExecutionModes).retain(|inst| {
            let mode = view::ExecutionMode::of(inst).mode;
            let controlled = mode.parameters.first().filter(|_| mode.value == ExecutionMode::FPFastMathDefault);
            controlled.is_none_or(|&ty| !becomes_integer(TypeId::from_word(ty)))
        });
    }

    /// Keeps the first of each set of equal types that may be declared only once, and has it stand for the others.
    pub(crate) fn merge_duplicate_types(&mut self) -> Result<()> {
        let stand_ins = self.firsts_of_equal_types();
        let new_id = |id: Id| stand_in(&stand_ins, id);
        let mut is_merged = IdSet::new(self.bound());
        self.types().filter(|(ty, _)| new_id(ty.id()) != ty.id()).for_each(|(ty, _)| _ = is_merged.insert(ty));
        self.retarget(|id, _| if is_merged.contains(id) { Fate::Drop } else { Fate::Keep });
        for section in [Section::ExecutionModes, Section::Declarations, Section::Definitions] {
            let mut changes = Vec::new();
            let mut sieve = Sieve::new(self.section(section));
            for (offset, inst) in self.section(section).with_offsets() {
                // A cast must change the type.
                let is_idle = inst.op() == Op::Bitcast && {
                    let cast = view::Unary::of(inst);
                    new_id(cast.result_type.id()) == new_id(self.type_of(cast.operand).id())
                };
                if is_idle {
                    changes.push((offset, inst.words()[0] & !0xffff | u32::from(Op::CopyObject.0)));
                }
                if sieve.may_name(offset, inst, &is_merged) {
                    let unknown =
                        self.each_id(inst, |index| changes.push((offset + 1 + index, new_id(inst.id(index)).word())));
                    if inst.operands_from(unknown).iter().any(|&word| is_merged.contains(Id::from_word(word))) {
                        return Err(unknown_operands(inst));
                    }
                }
            }
            let words = &mut self.section_mut(section).words;
            changes.into_iter().for_each(|(offset, word)| words[offset] = word);
        }
        self.merge_globals(new_id)
    }

    /// For each id, the first type that equals it and may be declared only once, or the id itself.
    fn firsts_of_equal_types(&self) -> Vec<Id> {
        let mut stand_ins: Vec<Id> = (0..self.bound() as u32).map(Id::from_word).collect();
        let mut firsts: HashMap<(Op, Vec<u32>), Id> = HashMap::default();
        for (ty, inst) in self.types() {
            let op = inst.op();
            if !op.may_repeat_type() {
                let mut operands = inst.operands().to_vec();
                self.rename(inst, &mut operands, |id| stand_in(&stand_ins, id));
                let first = *firsts.entry((op, operands[1..].to_vec())).or_insert(ty.id());
                if let Some(slot) = stand_ins.get_mut(ty.id().index()) {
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
        let mut new = Stream::with_capacity(old.len());
        let mut written = IdSet::new(self.bound());
        for inst in old.iter() {
            let inst = inst.result().and_then(|id| self.global(new_id(id))).unwrap_or(inst);
            if inst.result().is_some_and(|id| !written.insert(id)) {
                continue;
            }
            // An extended instruction among the globals is debug information, whose numbers may equal any id.
            let unknown = self.rename(inst, new.copy(inst), &new_id);
            if unknown.iter().any(|&id| new_id(id) != id) && inst.op() != Op::ExtInst {
                return Err(unknown_operands(inst));
            }
        }
        self.map_types(|ty| new_id(ty.id()).as_type());
        self.put(Section::Globals, new);
        Ok(())
    }
}

fn stand_in(stand_ins: &[Id], id: Id) -> Id {
    stand_ins.get(id.index()).copied().unwrap_or(id)
}

fn unknown_operands(inst: Inst<'_>) -> Error {
    Error::unsupported(format!("{:?} has unknown operands, and may use a type that is rewritten", inst.op()))
        .with_help("keep the module as SPIR-V with its types, or add the instruction to spec-json/")
        .about(inst.result())
}
