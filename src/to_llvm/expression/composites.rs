//! Making vectors, arrays and structs, and taking them apart.

use super::{Context, Emit};
use crate::error::Result;
use crate::llvm::{self, Type, TypeId, Value};
use crate::spirv::{Id, Inst, Op, UNDEFINED_LANE, view};
use crate::to_llvm::refusals::wrong_operands;

impl<S> Context<'_, '_, S>
where
    Self: Emit,
{
    /// The value of an instruction on composites, unless it takes a call.
    #[inline(always)]
    pub(super) fn composite_operation(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
        let is_matrix = |id| self.writer.ty(self.input.spirv.type_of(id)).is_ok_and(|ty| self.writer.ir.is_opaque(ty));
        let value = match inst.op() {
            Op::CompositeExtract => {
                let view::CompositeExtract { composite, indices, .. } = view::CompositeExtract::of(inst);
                if is_matrix(composite) {
                    return Ok(None);
                }
                let composite = self.value(composite)?;
                self.extract(composite, indices)
            }
            Op::CompositeInsert => {
                let view::CompositeInsert { object, composite, indices, .. } = view::CompositeInsert::of(inst);
                let [object, composite] = self.values([object, composite])?;
                self.insert(composite, indices, object)
            }
            Op::VectorExtractDynamic => {
                let view::VectorExtractDynamic { vector, index, .. } = view::VectorExtractDynamic::of(inst);
                if is_matrix(vector) {
                    return Ok(None);
                }
                let [vector, index] = self.values([vector, index])?;
                self.on_any_lane(llvm::Op::ExtractElement { vector, index }, vector, index)
            }
            Op::VectorInsertDynamic => {
                let view::VectorInsertDynamic { vector, component, index, .. } = view::VectorInsertDynamic::of(inst);
                let [vector, element, index] = self.values([vector, component, index])?;
                self.on_any_lane(llvm::Op::InsertElement { vector, element, index }, vector, index)
            }
            Op::VectorShuffle => {
                let view::VectorShuffle { first, second, lanes, .. } = view::VectorShuffle::of(inst);
                let [first, second] = self.values([first, second])?;
                self.vector_shuffle(first, second, lanes)
            }
            Op::CompositeConstructReplicateEXT => {
                let members = self.writer.replicated(ty, view::Unary::of(inst).operand)?;
                self.construct(ty, &members)
            }
            Op::CopyLogical => self.sole_operand(inst).and_then(|value| self.copy_logical(value, ty)),
            _ => return Ok(None),
        };
        value.map(Some)
    }

    pub(crate) fn extract(&mut self, composite: Value, path: &[u32]) -> Result<Value> {
        // Text spells a constant out at each use, so taking one apart by instructions would square its length.
        if let Some((&first, rest)) = path.split_first()
            && let Some(member) = self.writer.member(composite, first.into())
        {
            return self.extract(member, rest);
        }
        let mut value = composite;
        let (outer, lane) = split_lane(&self.writer.ir, composite, path);
        if !outer.is_empty() {
            let indices = self.writer.ir.integer_lists.intern(outer);
            value = self.emit(llvm::Op::ExtractValue { aggregate: value, indices })?;
        }
        let Some(lane) = lane else { return Ok(value) };
        let index = self.writer.ir.int32(lane);
        self.emit(llvm::Op::ExtractElement { vector: value, index })
    }

    pub(crate) fn insert(&mut self, composite: Value, path: &[u32], mut element: Value) -> Result<Value> {
        let (outer, lane) = split_lane(&self.writer.ir, composite, path);
        if let Some(lane) = lane {
            let vector = self.extract(composite, outer)?;
            let index = self.writer.ir.int32(lane);
            element = self.emit(llvm::Op::InsertElement { vector, element, index })?;
        }
        if outer.is_empty() {
            return Ok(element);
        }
        let indices = self.writer.ir.integer_lists.intern(outer);
        self.writer.ir.indexed_type(self.writer.ir.type_of(composite), indices)?;
        self.emit(llvm::Op::InsertValue { aggregate: composite, element, indices })
    }

    /// The lanes of two vectors of one type.
    fn shuffle(&mut self, first: Value, second: Value, lanes: impl Iterator<Item = u32>) -> Result<Value> {
        let lanes: Vec<_> =
            lanes
                .map(|lane| {
                    if lane == UNDEFINED_LANE { self.writer.ir.poison(TypeId::I32) } else { self.writer.ir.int32(lane) }
                })
                .collect();
        self.writer.budget.spend(lanes.len())?;
        let ty = self.writer.ir.vector_type(TypeId::I32, lanes.len() as u64)?;
        self.writer.ir.lanes(self.writer.ir.type_of(first)).ok_or_else(|| wrong_operands(Op::VectorShuffle))?;
        let mask = self.writer.ir.aggregate(ty, &lanes);
        self.emit(llvm::Op::ShuffleVector { first, second, mask })
    }

    /// A vector cut or padded to `length`.
    fn with_length(&mut self, vector: Value, length: u32) -> Result<Value> {
        let ty = self.writer.ir.type_of(vector);
        let own = self.writer.ir.lanes(ty).unwrap_or(0);
        let padding = self.writer.ir.poison(ty);
        if own == length {
            Ok(vector)
        } else {
            self.shuffle(vector, padding, (0..length).map(|lane| if lane < own { lane } else { UNDEFINED_LANE }))
        }
    }

    /// In SPIR-V the two vectors may differ in length.
    fn vector_shuffle(&mut self, first: Value, second: Value, components: &[u32]) -> Result<Value> {
        let [split, other] =
            [first, second].map(|vector| self.writer.ir.lanes(self.writer.ir.type_of(vector)).unwrap_or(0));
        let length = split.max(other);
        let named = |(position, &lane)| match lane {
            UNDEFINED_LANE if !self.input.has_poison => self.spare_lane(second, position, [split, other]),
            lane => lane,
        };
        let components: Vec<_> = (0..).zip(components).map(named).collect();
        let first = self.with_length(first, length)?;
        let second = self.with_length(second, length)?;
        self.shuffle(
            first,
            second,
            components.iter().map(|&lane| if lane < split { lane } else { lane.saturating_add(length - split) }),
        )
    }

    /// `scalar` in each lane of `ty`.
    pub(crate) fn broadcast(&mut self, scalar: Value, ty: TypeId) -> Result<Value> {
        let empty = self.writer.ir.poison(ty);
        let first = self.insert(empty, &[0], scalar)?;
        self.shuffle(first, empty, std::iter::repeat_n(0, self.writer.ir.lanes(ty).unwrap_or(0) as usize))
    }

    pub(crate) fn construct(&mut self, ty: TypeId, constituents: &[Id]) -> Result<Value> {
        if self.writer.ir.is_opaque(ty) {
            let arguments = self.arguments(constituents)?;
            return self.call_instruction(Op::CompositeConstruct, &arguments, ty);
        }
        let mut members = Vec::with_capacity(constituents.len());
        for &id in constituents {
            let value = self.value(id)?;
            // A vector may be made of shorter ones.
            match self.writer.ir.lanes(self.writer.ir.type_of(value)).filter(|_| self.writer.ir.lanes(ty).is_some()) {
                Some(lanes) => {
                    self.writer.budget.spend(lanes as usize)?;
                    for lane in 0..lanes {
                        members.push(self.extract(value, &[lane])?);
                    }
                }
                None => members.push(value),
            }
        }
        self.assemble(ty, &members)
    }

    /// The composite with exactly these members.
    pub(crate) fn assemble(&mut self, ty: TypeId, members: &[Value]) -> Result<Value> {
        if members.iter().all(|member| member.is_constant()) {
            return self.writer.ir.checked_aggregate(ty, members);
        }
        if self.writer.ir.member_count(ty) != Some(members.len() as u64) {
            return Err(wrong_operands(Op::CompositeConstruct));
        }
        let empty = self.writer.ir.poison(ty);
        (0..).zip(members).try_fold(empty, |composite, (index, &member)| self.insert(composite, &[index], member))
    }

    /// The same members in another type of the same shape.
    fn copy_logical(&mut self, value: Value, ty: TypeId) -> Result<Value> {
        if self.writer.ir.type_of(value) == ty
            || !matches!(self.writer.ir[ty], Type::Struct { .. } | Type::Array { .. })
        {
            return Ok(value);
        }
        let mut members = Vec::new();
        while let Some(member_type) = self.writer.ir.member_type(ty, members.len() as u64) {
            // One instruction takes the member out, and one puts it in.
            self.writer.budget.spend(2)?;
            let member = self.extract(value, &[members.len() as u32])?;
            members.push(self.copy_logical(member, member_type)?);
        }
        self.assemble(ty, &members)
    }
}

/// Splits the last index off a path if it names a lane of a vector.
fn split_lane<'p>(ir: &llvm::Module<'_>, composite: Value, path: &'p [u32]) -> (&'p [u32], Option<u32>) {
    let Some((&last, outer)) = path.split_last() else { return (path, None) };
    let container = outer.iter().try_fold(ir.type_of(composite), |ty, &index| ir.member_type(ty, index.into()));
    if container.is_some_and(|ty| ir.lanes(ty).is_some()) { (outer, Some(last)) } else { (path, None) }
}
