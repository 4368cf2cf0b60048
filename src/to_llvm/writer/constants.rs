//! Constants, specialisation constants among them.

use super::{Entry, Writer};
use crate::error::{Error, Result};
use crate::llvm::{ConstantKind, Type, TypeId, Value};
use crate::notes::Keep;
use crate::spirv::{Decoration, Id, Inst, Op, view};
use crate::to_llvm::input::instructions::result_of;
use crate::to_llvm::input::pinned::pinned_constants;
use crate::to_llvm::refusals::{not_a_value, not_fixed, wrong_operands};

impl Writer<'_> {
    /// A value that is known now, and is the same in every function.
    pub(crate) fn fixed(&mut self, id: Id) -> Result<Value> {
        match self.entry(id) {
            Entry::Value(value) => Ok(value),
            Entry::BuiltIn(variable) => self.external_variable(variable as usize),
            Entry::Computed => Err(not_fixed()),
            _ => Err(Error::malformed(format!("{id} is used as a constant, but no such constant is declared before"))),
        }
    }

    /// Refuses `id` unless it is a constant that is declared by now, be it one that takes instructions.
    pub(crate) fn expect_constant(&mut self, id: Id) -> Result<()> {
        match self.entry(id) {
            Entry::Value(_) | Entry::Computed => Ok(()),
            Entry::BuiltIn(variable) => self.external_variable(variable as usize).map(drop),
            _ => Err(not_a_value(id)),
        }
    }

    /// The constant or the global that `id` stands for, if the IR has it already.
    pub(super) fn declared_value(&self, id: Id) -> Option<Value> {
        match self.entry(id) {
            Entry::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The value of an integer constant, if it is known now.
    pub(crate) fn number(&self, id: Id) -> Option<u64> {
        self.ir.as_unsigned(self.declared_value(id)?)
    }

    pub(crate) fn fixed_number(&self, id: Id) -> Result<u64> {
        self.number(id).ok_or_else(not_fixed)
    }

    /// The integer `bits` in each lane of `ty`. Bits above the lowest 64 repeat the highest of those.
    pub(crate) fn splat_number(&mut self, ty: TypeId, bits: i64) -> Result<Value> {
        let scalar = self.ir.scalar_type(ty);
        let width = self.ir.width(ty);
        self.budget.spend(self.ir.lanes(ty).unwrap_or(0) as usize + width as usize / 64)?;
        let mut words = vec![(bits >> 63) as u64; width.div_ceil(64).max(1) as usize];
        words[0] = bits as u64;
        let lane = self.ir.scalar_from_words(scalar, &words);
        Ok(self.ir.splat(ty, lane))
    }

    /// The number of type `ty` that a literal spells, lowest word first.
    pub(crate) fn literal(&mut self, ty: TypeId, words: &[u32]) -> Value {
        match *words {
            [word] => self.ir.scalar(ty, word.into()),
            [low, high] => self.ir.scalar(ty, u64::from(high) << 32 | u64::from(low)),
            _ => {
                let join = |pair: &[u32]| pair.iter().rev().fold(0, |long, &word| long << 32 | u64::from(word));
                self.ir.scalar_from_words(ty, &words.chunks(2).map(join).collect::<Vec<_>>())
            }
        }
    }

    pub(crate) fn undefined(&mut self, ty: TypeId) -> Value {
        self.constants.has_undefined = true;
        self.ir.undef(ty)
    }

    /// LLVM has no null image, and nothing can be done with one.
    pub(crate) fn null(&mut self, ty: TypeId) -> Value {
        match self.ir[ty] {
            Type::Target { name, .. } if &self.ir[name] == "spirv.Image" => self.ir.undef(ty),
            _ => self.ir.zero(ty),
        }
    }

    /// A plain scalar, or the default of a specialisation constant.
    pub(crate) fn scalar_constant(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        match (inst.op(), self.ir[ty]) {
            (Op::ConstantTrue | Op::SpecConstantTrue, Type::Int(1)) => Ok(self.ir.scalar(ty, 1)),
            (_, Type::Int(_) | Type::Float(_)) => Ok(self.literal(ty, view::Constant::of(inst).words)),
            (op, _) => Err(wrong_operands(op)),
        }
    }

    pub(crate) fn specialization_constant(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
        let default = self.scalar_constant(inst, ty)?;
        let Some(number) = self.input.specialization_id(result_of(inst)) else { return Ok(Some(default)) };
        let Some(values) = &self.input.options.specialize else {
            if self.constants.pinned.get_or_insert_with(|| pinned_constants(self.input)).contains(&result_of(inst)) {
                let constant = format_args!("specialisation constant {number}, which is in an initialiser,");
                self.notes.rewrote(constant, "its default", Keep::Nothing);
                return Ok(Some(default));
            }
            self.constants.specializable.push(result_of(inst));
            return Ok(None);
        };
        Ok(Some(match values.get(&number) {
            Some(&bits) => self.ir.scalar(ty, if ty == TypeId::I1 { (bits != 0).into() } else { bits }),
            None => default,
        }))
    }

    /// The members of a composite of type `ty` that are all `member`.
    pub(crate) fn replicated(&mut self, ty: TypeId, member: Id) -> Result<Vec<Id>> {
        let count = usize::try_from(self.ir.member_count(ty).unwrap_or(1)).unwrap_or(usize::MAX);
        self.budget.spend(count)?;
        Ok(vec![member; count])
    }

    pub(crate) fn constant_composite(&mut self, id: Id, ty: TypeId, members: Vec<Id>) -> Result<Option<Value>> {
        if self.ir.is_opaque(ty) || members.iter().any(|&member| self.entry(member) == Entry::Computed) {
            // Each member is declared before, so no constant is made of itself.
            members.iter().try_for_each(|&member| self.expect_constant(member))?;
            self.constants.members.insert(id, members);
            return Ok(None);
        }
        let members = members.into_iter().map(|member| self.fixed(member)).collect::<Result<Vec<_>>>()?;
        self.ir.checked_aggregate(ty, &members).map(Some)
    }

    pub(crate) fn inline_assembly(&mut self, assembly: view::Asm<'_>) -> Result<()> {
        let text = self.ir.names.intern(&assembly.instructions.to_string());
        let constraints = self.ir.names.intern(&assembly.constraints.to_string());
        let side_effects = self.input.decorations.find(assembly.result, Decoration::SideEffectsINTEL).is_some();
        let kind = ConstantKind::InlineAsm {
            function_type: self.ty(assembly.function_type)?,
            text,
            constraints,
            side_effects,
        };
        let pointer = self.ir.pointer_type(0);
        let value = self.ir.intern_constant(pointer, kind);
        self.set(assembly.result, Entry::Value(value));
        Ok(())
    }
}
