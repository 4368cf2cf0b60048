//! The constants that hold no address and no expression, and so serve the whole module.

use super::Writer;
use super::ty::{Ty, TyKind, Val};
use crate::error::{Error, Result};
use crate::llvm::{self, ConstantId, ConstantKind, Handle, Value, ValueKind};
use crate::spirv::{Each, Id, Op};

impl Writer<'_> {
    /// The number or Boolean with these bits, lowest word first and cut to fit, in every lane of `ty`.
    fn number(&mut self, ty: Ty, bits: &[u64]) -> Val {
        let (element, count) = self.lanes(ty);
        let element_id = self.type_id(element);
        let width = self.width(element);
        let word = |index: u32| {
            let word = bits.get(index as usize / 2).map_or(0, |bits| (bits >> (index % 2 * 32)) as u32);
            word & u32::MAX >> ((index + 1) * 32).saturating_sub(width).min(31)
        };
        let scalar = match width {
            1 => self.out.intern(if word(0) == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, element_id, ()),
            _ => self.out.intern(Op::Constant, element_id, Each((0..width.div_ceil(32)).map(word))),
        };
        if count == 1 {
            return Val { id: scalar, ty };
        }
        self.vector(ty, vec![scalar; count as usize])
    }

    fn vector(&mut self, ty: Ty, lanes: Vec<Id>) -> Val {
        let ids = self.constituents(Op::ConstantComposite, ty, lanes);
        Val { id: self.out.intern(Op::ConstantComposite, self.type_id(ty), &ids), ty }
    }

    /// The integers from 0 on, one for each lane of `ty`.
    pub(crate) fn steps(&mut self, ty: Ty) -> Val {
        let (element, count @ 2..) = self.lanes(ty) else { return self.int(ty, 0) };
        let lanes = (0..count).map(|lane| self.int(element, lane.into()).id).collect();
        self.vector(ty, lanes)
    }

    /// The constant with the bits of `value` in every lane of `ty`, which may also be a type of floats.
    pub(crate) fn int(&mut self, ty: Ty, value: u64) -> Val {
        self.number(ty, &[value])
    }

    /// The integer or float whose bits are set where `is_set` says so.
    pub(crate) fn bit_pattern(&mut self, ty: Ty, is_set: impl Fn(u32) -> bool) -> Val {
        let word = |word: u32| (0..64).fold(0, |bits, bit| bits | u64::from(is_set(word * 64 + bit)) << bit);
        let words: Vec<u64> = (0..self.width(ty).div_ceil(64)).map(word).collect();
        self.number(ty, &words)
    }

    pub(crate) fn all_ones(&mut self, ty: Ty) -> Val {
        self.bit_pattern(ty, |_| true)
    }

    pub(crate) fn word(&mut self, value: u32) -> Val {
        let ty = self.int_type(32);
        self.int(ty, value.into())
    }

    pub(crate) fn null(&mut self, ty: Ty) -> Val {
        match self.kind(ty) {
            TyKind::Bool | TyKind::Int(_) | TyKind::Float(_) => self.int(ty, 0),
            // These have no null, and no use of one would be defined.
            TyKind::Handle(Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage, _) => self.undef(ty),
            _ => Val { id: self.out.null(self.type_id(ty)), ty },
        }
    }

    pub(crate) fn undef(&mut self, ty: Ty) -> Val {
        Val { id: self.out.undef(self.type_id(ty)), ty }
    }

    /// The ids that a constant of type `ty` is made of, given its members. `op` makes the pieces of a long vector.
    pub(crate) fn constituents(&mut self, op: Op, ty: Ty, members: Vec<Id>) -> Vec<Id> {
        let Some((piece, lanes)) = self.lanes_of_pieces(ty, &members) else { return self.padded(ty, members) };
        let piece_type = self.type_id(piece);
        let pieces = lanes.iter().map(|lanes| self.out.intern(op, piece_type, lanes)).collect();
        self.padded(ty, pieces)
    }

    /// If `ty` is an array of vectors, their type and which of `lanes` each has. Zeros fill the last.
    pub(crate) fn lanes_of_pieces(&mut self, ty: Ty, lanes: &[Id]) -> Option<(Ty, Vec<Vec<Id>>)> {
        let (TyKind::Lanes(element, _), length @ 2..) = (self.kind(ty), self.piece_lanes(ty) as usize) else {
            return None;
        };
        let mut pieces: Vec<Vec<Id>> = lanes.chunks(length).map(<[Id]>::to_vec).collect();
        if let Some(last) = pieces.last_mut().filter(|last| last.len() < length) {
            last.resize(length, self.null(element).id);
        }
        Some((self.piece_type(ty), pieces))
    }

    /// `pieces`, and the zeros that follow them if `ty` is a vector that is an array.
    pub(crate) fn padded(&mut self, ty: Ty, mut pieces: Vec<Id>) -> Vec<Id> {
        if let TyKind::Lanes(_, count) = self.kind(ty)
            && let length = (count.next_power_of_two() / self.piece_lanes(ty)) as usize
            && pieces.len() < length
        {
            let piece = self.piece_type(ty);
            pieces.resize(length, self.null(piece).id);
        }
        pieces
    }

    /// A composite constant or specialisation constant. The input's constants are interned, so this need not be.
    pub(crate) fn composite(&mut self, op: Op, ty: Ty, constituents: &[Id]) -> Val {
        let id = self.out.fresh_id();
        self.add_long_global(op, Some(self.type_id(ty)), id, constituents);
        Val { id, ty }
    }

    /// The translation of a constant that is not computed.
    pub(crate) fn plain_constant(&mut self, id: ConstantId) -> Result<Val> {
        if let Some(known) = self.known_constant(id) {
            return Ok(known);
        }
        let translated = self.translate_constant(self.ir[id])?;
        self.constants[id.index()] = Some(translated);
        Ok(translated)
    }

    pub(crate) fn known_constant(&self, id: ConstantId) -> Option<Val> {
        self.constants[id.index()]
    }

    /// As [`Self::plain_constant`], for a value that is known to be one.
    pub(crate) fn plain_value(&mut self, value: Value) -> Result<Val> {
        match value.kind() {
            ValueKind::Constant(id) => self.plain_constant(id),
            _ => Err(Error::malformed("only a constant can stand here")),
        }
    }

    fn translate_constant(&mut self, constant: llvm::Constant) -> Result<Val> {
        let ir = self.ir;
        let ty = self.ty(constant.ty)?;
        Ok(match constant.kind {
            ConstantKind::Poison if self.target.has_poison => {
                self.has_poison = true;
                let id = self.out.fresh_id();
                self.out.add_global(Op::PoisonKHR, (self.type_id(ty), id));
                Val { id, ty }
            }
            ConstantKind::Undef | ConstantKind::Poison => self.undef(ty),
            ConstantKind::Zero => self.null(ty),
            ConstantKind::Int(bits) | ConstantKind::Float(bits) => self.int(ty, bits),
            ConstantKind::Numbers(numbers) => self.table(ty, &ir[numbers])?,
            ConstantKind::Wide(words) => self.number(ty, &ir[words]),
            ConstantKind::Aggregate(members) => match ir[members] {
                [only] if ir.lanes(constant.ty).is_some() => self.plain_value(only)?,
                _ => self.aggregate(ty, &ir[members])?,
            },
            ConstantKind::Expression(_) | ConstantKind::InlineAsm { .. } => {
                return Err(Error::unsupported("inline assembly can only be called"));
            }
        })
    }

    fn aggregate(&mut self, ty: Ty, members: &[Value]) -> Result<Val> {
        let mut ids = Vec::with_capacity(members.len());
        for &member in members {
            ids.push(self.plain_value(member)?.id);
        }
        let ids = self.constituents(Op::ConstantComposite, ty, ids);
        Ok(self.composite(Op::ConstantComposite, ty, &ids))
    }

    /// An array of numbers. These can be most of a module, so they take the shortest way.
    fn table(&mut self, ty: Ty, numbers: &[u64]) -> Result<Val> {
        let TyKind::Array(element, _) = self.kind(ty) else {
            return Err(Error::malformed("only an array can be a table of numbers"));
        };
        let members = match self.width(element) {
            2..=32 => self.out.intern_numbers::<1>(self.type_id(element), numbers),
            33..=64 => self.out.intern_numbers::<2>(self.type_id(element), numbers),
            _ => numbers.iter().map(|&bit| self.int(element, bit).id).collect(),
        };
        Ok(self.composite(Op::ConstantComposite, ty, &members))
    }

    pub(crate) fn is_variable(&self, id: Id) -> bool {
        self.out.global(id).is_some_and(|inst| inst.op() == Op::Variable)
    }
}
