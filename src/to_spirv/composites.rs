//! Taking vectors, structs and arrays apart, and putting them together.

use super::{Shape, Translator, Val};
use crate::error::Result;
use crate::llvm::{Predicate, TypeId, Value};
use crate::spirv::{Op, UNDEFINED_LANE};

impl Translator<'_> {
    pub(super) fn extract_element(&mut self, vector: Value, index: Value) -> Result<Val> {
        let vector = self.operand(vector)?;
        let (element, count) = self.lanes(vector.ty);
        match self.ir.as_unsigned(index) {
            Some(lane) if lane < count.into() => Ok(self.lane(vector, lane as u32)),
            Some(_) => Ok(self.undef(element)),
            None => self.lane_index(index).map(|index| self.dynamic_lane(vector, index)),
        }
    }

    /// LLVM takes the index of a lane for unsigned, and SPIR-V leaves that open for narrow ones.
    fn lane_index(&mut self, index: Value) -> Result<Val> {
        let index = self.operand(index)?;
        let ty = if self.shape(index.ty) == Shape::Int(64) { index.ty } else { self.int_type(32) };
        Ok(self.resize(index, ty))
    }

    pub(super) fn dynamic_lane(&mut self, vector: Val, index: Val) -> Val {
        let (element, count) = self.lanes(vector.ty);
        if matches!(self.shape(vector.ty), Shape::Vector(..)) {
            return self.emit(Op::VectorExtractDynamic, element, &[vector.id, index.id]);
        }
        let first = self.lane(vector, 0);
        (1..count).fold(first, |chosen, lane| {
            let (is_it, lane) = (self.compare_with(Predicate::Eq, index, lane.into()), self.lane(vector, lane));
            self.select(is_it, lane, chosen)
        })
    }

    pub(super) fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Result<Val> {
        let vector = self.plain_operand(vector)?;
        let (element_type, count) = self.lanes(vector.ty);
        let element = self.operand_as(element, element_type)?;
        Ok(match self.ir.as_unsigned(index) {
            _ if count == 1 => element,
            Some(lane) if lane < count.into() => {
                self.emit(Op::CompositeInsert, vector.ty, &[element.id, vector.id, lane as u32])
            }
            Some(_) => self.undef(vector.ty),
            None if matches!(self.shape(vector.ty), Shape::Vector(..)) => {
                let index = self.lane_index(index)?;
                self.emit(Op::VectorInsertDynamic, vector.ty, &[vector.id, element.id, index.id])
            }
            None => {
                let (index, mut lanes) = (self.lane_index(index)?, 0..);
                self.lane_by_lane(vector.ty, &[vector], &mut |this, _, old| {
                    let is_it = this.compare_with(Predicate::Eq, index, lanes.next().unwrap_or(0));
                    this.select(is_it, element, old[0])
                })
            }
        })
    }

    pub(super) fn shuffle(&mut self, first: Value, second: Value, mask: Value, ty: TypeId) -> Result<Val> {
        let (first, second, ty) = (self.plain_operand(first)?, self.plain_operand(second)?, self.ty(ty)?);
        let ir = self.ir;
        if matches!((self.shape(first.ty), self.shape(ty)), (Shape::Vector(..), Shape::Vector(..))) {
            let mut operands = self.take_scratch();
            operands.extend([first.id, second.id]);
            operands.extend(ir.shuffle_mask(mask).map(|lane| lane.unwrap_or(UNDEFINED_LANE)));
            return Ok(self.emit_scratch(Op::VectorShuffle, ty, operands));
        }
        let (element, count) = self.lanes(first.ty);
        let pick = |lane: Option<u32>| match lane {
            Some(lane) if lane < count => self.lane(first, lane),
            Some(lane) => self.lane(second, lane - count),
            None => self.undef(element),
        };
        let lanes: Vec<Val> = ir.shuffle_mask(mask).map(pick).collect();
        Ok(self.vector(ty, &lanes))
    }

    pub(super) fn extract_value(&mut self, aggregate: Value, indices: &[u32], ty: TypeId) -> Result<Val> {
        let (aggregate, ty) = (self.operand(aggregate)?, self.ty(ty)?);
        let mut operands = self.take_scratch();
        operands.push(aggregate.id);
        operands.extend(indices);
        Ok(self.emit_scratch(Op::CompositeExtract, ty, operands))
    }

    pub(super) fn insert_value(&mut self, aggregate: Value, element: Value, indices: &[u32]) -> Result<Val> {
        let (aggregate, element) = (self.operand(aggregate)?, self.plain_operand(element)?);
        let mut operands = self.take_scratch();
        operands.extend([element.id, aggregate.id]);
        operands.extend(indices);
        Ok(self.emit_scratch(Op::CompositeInsert, aggregate.ty, operands))
    }

    /// The struct of type `ty` with these two members, as intrinsics with two results give them.
    pub(super) fn pair(&mut self, ty: TypeId, members: [Val; 2]) -> Result<Val> {
        for (index, member) in (0..).zip(members) {
            let expected = self.ir.member_type(ty, index).filter(|_| self.ir.member_count(ty) == Some(2));
            let expected = self.ty(expected.unwrap_or(TypeId::VOID))?;
            self.coerce(member, expected)?;
        }
        let ty = self.ty(ty)?;
        Ok(self.emit(Op::CompositeConstruct, ty, &members.map(|member| member.id)))
    }
}
