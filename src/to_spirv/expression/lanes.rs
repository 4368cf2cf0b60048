//! Instructions that work lane by lane, also on the vectors that the target lacks.

use super::{Body, Context};
use crate::spirv::{Each, Id, Op, OpenCl};
use crate::to_spirv::analysis::target::is_standard_length;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

impl<B: Body> Context<'_, '_, B> {
    /// Applies an instruction that works lane by lane.
    pub(crate) fn op<const N: usize>(&mut self, op: Op, ty: Ty, operands: [Val; N]) -> Val {
        if matches!(self.writer.kind(ty), TyKind::Lanes(..)) {
            return self.op_on(op, ty, &operands);
        }
        self.emit(op, ty, operands.map(|operand| operand.id))
    }

    /// As [`Self::op`], for any number of operands.
    pub(crate) fn op_on(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Val {
        let emit = &mut |cx: &mut Self, ty, parts: &[Val]| cx.emit(op, ty, Each(parts));
        let divides = matches!(op, Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod);
        match self.writer.kind(ty) {
            // The spare lanes of the last piece would be divided by zero.
            TyKind::Lanes(_, count) if divides && !count.is_multiple_of(self.writer.piece_lanes(ty)) => {
                self.lane_by_lane(ty, operands, emit)
            }
            TyKind::Lanes(..) => self.piece_by_piece(ty, operands, emit),
            _ => self.emit(op, ty, Each(operands)),
        }
    }

    /// Converts lane by lane. A vector of pointers may be an array where the vector of their addresses is none.
    pub(crate) fn conversion(&mut self, op: Op, ty: Ty, value: Val) -> Val {
        match self.writer.kind(value.ty) {
            TyKind::Lanes(..) => self.piece_by_piece(ty, &[value], &mut |cx, ty, part| cx.emit(op, ty, part[0])),
            _ => self.op(op, ty, [value]),
        }
    }

    /// Applies an instruction of OpenCL.std that works lane by lane. That set has little for `bfloat`.
    pub(crate) fn extended(&mut self, instruction: OpenCl, ty: Ty, operands: &[Val]) -> Val {
        let is_bfloat = self.writer.is_bfloat(ty);
        if is_bfloat && self.has_for_bfloat(instruction) {
            self.request_bfloat_arithmetic();
        } else if is_bfloat {
            let operands: Vec<Val> = operands.iter().map(|&operand| self.widen_bfloat(operand)).collect();
            let wide = self.writer.with_float(ty);
            let result = self.extended(instruction, wide, &operands);
            return self.op(Op::FConvert, ty, [result]);
        }
        if let (OpenCl::fma, &[left, right, addend], true) = (instruction, operands, self.target.fma_instruction) {
            return self.op(Op::FmaKHR, ty, [left, right, addend]);
        }
        let set = self.writer.out.opencl_std();
        // The set takes no long vectors, even with their extension.
        if !is_standard_length(self.writer.lane_count(ty)) {
            // `mad` may round twice.
            if let (OpenCl::mad, &[left, right, addend], TyKind::Vector(..)) =
                (instruction, operands, self.writer.kind(ty))
            {
                let product = self.op(Op::FMul, ty, [left, right]);
                return self.op(Op::FAdd, ty, [product, addend]);
            }
            return self.piece_by_piece(ty, operands, &mut |cx, ty, parts| {
                cx.emit(Op::ExtInst, ty, (set, instruction, Each(parts)))
            });
        }
        self.emit(Op::ExtInst, ty, (set, instruction, Each(operands)))
    }

    pub(crate) fn has_for_bfloat(&self, instruction: OpenCl) -> bool {
        self.target.bfloat_arithmetic && instruction.is_for_bfloat()
    }

    /// `value` as a `float` if it is a `bfloat`, on which SPIR-V does no arithmetic.
    pub(crate) fn widen_bfloat(&mut self, value: Val) -> Val {
        if !self.writer.is_bfloat(value.ty) {
            return value;
        }
        let wide = self.writer.with_float(value.ty);
        self.op(Op::FConvert, wide, [value])
    }

    /// A vector of type `ty` whose lanes `lane` makes from those of `operands`. A scalar operand serves every lane.
    #[cold]
    pub(crate) fn lane_by_lane(
        &mut self,
        ty: Ty,
        operands: &[Val],
        lane: &mut dyn FnMut(&mut Self, Ty, &[Val]) -> Val,
    ) -> Val {
        let (element, count) = self.writer.lanes(ty);
        let mut results = Vec::new();
        for index in 0..count {
            let lanes: Vec<Val> = operands.iter().map(|&operand| self.lane(operand, index)).collect();
            results.push(lane(self, element, &lanes));
        }
        let vector = self.vector(ty, &results);
        self.last_spread = Some((vector, results));
        vector
    }

    /// A lane of a vector. A scalar is given back as it is, whatever the index.
    pub(crate) fn lane(&mut self, vector: Val, index: u32) -> Val {
        match self.writer.kind(vector.ty) {
            TyKind::Vector(element, _) => self.emit(Op::CompositeExtract, element, (vector, index)),
            // Khronos's reader crashes on one path through an array and a vector.
            TyKind::Lanes(..) => {
                let length = self.writer.piece_lanes(vector.ty);
                let piece = self.piece(vector, index / length);
                self.lane(piece, index % length)
            }
            _ => vector,
        }
    }

    pub(crate) fn vector(&mut self, ty: Ty, lanes: &[Val]) -> Val {
        if let &[only] = lanes {
            return only;
        }
        let ids = self.constituents(ty, lanes.iter().map(|lane| lane.id).collect());
        let vector = self.emit(Op::CompositeConstruct, ty, &ids);
        if matches!(self.writer.kind(ty), TyKind::Lanes(..)) {
            self.pieces.insert(vector.id, ids.into_iter().collect());
        }
        vector
    }

    /// The ids that a value of type `ty` is constructed from, given its members.
    pub(crate) fn constituents(&mut self, ty: Ty, members: Vec<Id>) -> Vec<Id> {
        let pieces = match self.writer.lanes_of_pieces(ty, &members) {
            Some((piece, lanes)) => {
                lanes.iter().map(|lanes| self.emit(Op::CompositeConstruct, piece, lanes).id).collect()
            }
            None => members,
        };
        self.writer.padded(ty, pieces)
    }

    /// `value` in as many lanes as `like` has, if it is a scalar.
    pub(crate) fn splat(&mut self, value: Val, like: Ty) -> Val {
        let count = self.writer.lane_count(like);
        if count == 1 || self.writer.lane_count(value.ty) != 1 {
            return value;
        }
        let ty = self.writer.vector_type(value.ty, count);
        let length = self.writer.piece_lanes(ty);
        let piece_type = self.writer.piece_type(ty);
        let piece = self.vector(piece_type, &vec![value; length as usize]);
        self.join(ty, &vec![piece; count.div_ceil(length) as usize])
    }
}
