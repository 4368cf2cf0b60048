//! Constants, specialisation constants among them.

use super::{Entry, Writer};
use crate::error::{Error, Result};
use crate::llvm::{ConstantKind, Type, TypeId, Value};
use crate::notes::Keep;
use crate::spirv::{Decoration, Id, Inst, Op, view};
use crate::to_llvm::input::instructions::result_of;
use crate::to_llvm::input::pinned::pinned_constants;
use crate::to_llvm::refusals::{not_a_value, not_fixed, wrong_operands};

/// The number that the first two words spell, lowest first.
fn join_words(words: &[u32]) -> u64 {
    let word = |index| words.get(index).copied().map_or(0, u64::from);
    word(1) << 32 | word(0)
}

impl Writer<'_> {
    /// A value that is known now, and is the same in every function.
    pub(crate) fn fixed(&mut self, id: Id) -> Result<Value> {
        match self.entry(id) {
            Entry::Value(value) => Ok(value),
            Entry::Number(ty) => Ok(self.make_number(id, ty)),
            Entry::BuiltIn(variable) => self.external_variable(variable as usize),
            Entry::Computed => Err(not_fixed()),
            _ => Err(Error::malformed(format!("{id} is used as a constant, but no such constant is declared before"))),
        }
    }

    /// Refuses `id` unless it is a constant that is declared by now, be it one that takes instructions.
    pub(crate) fn expect_constant(&mut self, id: Id) -> Result<()> {
        match self.entry(id) {
            Entry::Value(_) | Entry::Number(_) | Entry::Computed => Ok(()),
            Entry::BuiltIn(variable) => self.external_variable(variable as usize).map(drop),
            _ => Err(not_a_value(id)),
        }
    }

    /// The constant or the global that `id` stands for, if it takes no instruction and no new global.
    pub(crate) fn declared_value(&mut self, id: Id) -> Option<Value> {
        match self.entry(id) {
            Entry::Value(value) => Some(value),
            Entry::Number(ty) => Some(self.make_number(id, ty)),
            _ => None,
        }
    }

    /// The value of an [`Entry::Number`].
    #[inline(never)]
    pub(crate) fn make_number(&mut self, id: Id, ty: TypeId) -> Value {
        let value = self.ir.scalar(ty, self.bits_of_literal(id, ty));
        self.set(id, Entry::Value(value));
        value
    }

    fn bits_of_literal(&self, id: Id, ty: TypeId) -> u64 {
        let words = self.input.spirv.global(id).map_or(&[][..], |inst| view::Constant::of(inst).words);
        join_words(words) & u64::MAX >> (64 - self.ir.width(ty))
    }

    /// The type and the bits of an integer or a float of up to 64 bits, if it is known now.
    #[inline]
    fn bits(&self, id: Id) -> Option<(TypeId, u64)> {
        match self.entry(id) {
            Entry::Number(ty) => Some((ty, self.bits_of_literal(id, ty))),
            Entry::Value(value) => match *self.ir.constant(value)? {
                ConstantKind::Int(bits) | ConstantKind::Float(bits) => Some((self.ir.type_of(value), bits)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The value of an integer constant, if it is known now.
    pub(crate) fn number(&self, id: Id) -> Option<u64> {
        self.bits(id).filter(|&(ty, _)| matches!(self.ir[ty], Type::Int(_))).map(|(_, bits)| bits)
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
            [_] | [_, _] => self.ir.scalar(ty, join_words(words)),
            _ => self.ir.scalar_from_words(ty, &words.chunks(2).map(join_words).collect::<Vec<_>>()),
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

    pub(crate) fn constant_composite(&mut self, id: Id, ty: TypeId, members: &[Id]) -> Result<Option<Value>> {
        if let Some(table) = self.table(ty, members) {
            return Ok(Some(table));
        }
        if self.ir.is_opaque(ty) || members.iter().any(|&member| self.entry(member) == Entry::Computed) {
            // Each member is declared before, so no constant is made of itself.
            members.iter().try_for_each(|&member| self.expect_constant(member))?;
            self.constants.members.insert(id, members.to_vec());
            return Ok(None);
        }
        let members = members.iter().map(|&member| self.fixed(member)).collect::<Result<Vec<_>>>()?;
        self.ir.checked_aggregate(ty, &members).map(Some)
    }

    /// The array of `members`, if they are numbers of a type that bitcode has lists of.
    fn table(&mut self, ty: TypeId, members: &[Id]) -> Option<Value> {
        let Type::Array { element, length } = self.ir[ty] else { return None };
        if length != members.len() as u64 || !matches!(self.ir.width(element), 8 | 16 | 32 | 64) {
            return None;
        }
        let bits = |&member: &Id| self.bits(member).filter(|&(ty, _)| ty == element).map(|(_, bits)| bits);
        let numbers: Vec<u64> = members.iter().map(bits).collect::<Option<_>>()?;
        Some(self.ir.table(ty, &numbers))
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
