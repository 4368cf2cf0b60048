//! The pieces of a long vector: the widest vectors that every target has, of which its array is made.
//!
//! Each value is put together again, so that it can go wherever a value can. Its pieces are remembered, and the next
//! operation takes those. A runtime's optimiser then removes the arrays that nothing else uses.

use foldhash::HashMap;

use super::{Body, Context};
use crate::spirv::{Each, Op};
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

/// A lane of a vector, or `None` where any value will do.
pub(crate) type Pick = Option<(Val, u32)>;

impl<B: Body> Context<'_, '_, B> {
    /// A piece of a vector. One that is no array is its own only piece.
    pub(crate) fn piece(&mut self, vector: Val, index: u32) -> Val {
        if !matches!(self.writer.kind(vector.ty), TyKind::Lanes(..)) {
            return vector;
        }
        let ty = self.writer.piece_type(vector.ty);
        self.known_piece(vector, index).unwrap_or_else(|| self.emit(Op::CompositeExtract, ty, (vector, index)))
    }

    /// A piece of an array that takes no instruction to get.
    fn known_piece(&mut self, vector: Val, index: u32) -> Option<Val> {
        let ty = self.writer.piece_type(vector.ty);
        if let Some(pieces) = self.pieces.get(&vector.id) {
            return pieces.get(index as usize).map(|&id| Val { id, ty });
        }
        let constant = self.writer.out.global(vector.id)?;
        match constant.op() {
            Op::ConstantComposite => constant.argument_ids().get(index as usize).map(|&id| Val { id, ty }),
            Op::ConstantNull => Some(self.writer.null(ty)),
            Op::Undef => Some(self.writer.undef(ty)),
            _ => None,
        }
    }

    /// The vector of type `ty` with these pieces.
    pub(crate) fn join(&mut self, ty: Ty, pieces: &[Val]) -> Val {
        if let (&[only], false) = (pieces, matches!(self.writer.kind(ty), TyKind::Lanes(..))) {
            return only;
        }
        let ids = self.writer.padded(ty, pieces.iter().map(|piece| piece.id).collect());
        let vector = self.emit(Op::CompositeConstruct, ty, &ids);
        self.pieces.insert(vector.id, ids.into_iter().collect());
        vector
    }

    /// The vector of type `ty` whose lanes are those of `parts`, end to end. They all have one type.
    pub(crate) fn concatenate(&mut self, ty: Ty, parts: &[Val]) -> Val {
        let length = parts.first().map_or(1, |part| self.writer.lane_count(part.ty));
        let lanes = parts.iter().flat_map(|&part| (0..length).map(move |lane| Some((part, lane))));
        let picks: Vec<Pick> = lanes.take(self.writer.lane_count(ty) as usize).collect();
        self.rearrange(ty, &picks)
    }

    /// `length` lanes of `vector` from `start` on. Those beyond its end have any value.
    pub(crate) fn slice(&mut self, vector: Val, start: u32, length: u32) -> Val {
        let (element, count) = self.writer.lanes(vector.ty);
        let ty = self.writer.vector_type(element, length);
        let picks: Vec<Pick> = (start..start + length).map(|lane| (lane < count).then_some((vector, lane))).collect();
        self.rearrange(ty, &picks)
    }

    /// As [`Self::lane_by_lane`], for a `step` that also takes vectors of the standard lengths. The last piece may have
    /// lanes that belong to no operand.
    #[cold]
    pub(crate) fn piece_by_piece(
        &mut self,
        ty: Ty,
        operands: &[Val],
        step: &mut dyn FnMut(&mut Self, Ty, &[Val]) -> Val,
    ) -> Val {
        let (element, count) = self.writer.lanes(ty);
        let length = self.writer.standard_lanes(ty);
        let is_alike =
            |operand: &Val| self.writer.lane_count(operand.ty) == 1 || self.writer.standard_lanes(operand.ty) == length;
        if length == 1 || !operands.iter().all(is_alike) {
            return self.lane_by_lane(ty, operands, step);
        }
        let piece_type = self.writer.vector_type(element, length);
        let operands: Vec<Val> = operands.iter().map(|&operand| self.splat(operand, piece_type)).collect();
        let mut results = Vec::new();
        for index in 0..count.div_ceil(length) {
            let piece_of = |&operand: &Val| match self.writer.kind(operand.ty) {
                TyKind::Vector(_, lanes) if lanes > length => self.slice(operand, index * length, length),
                _ => self.piece(operand, index),
            };
            let pieces: Vec<Val> = operands.iter().map(piece_of).collect();
            results.push(step(self, piece_type, &pieces));
        }
        let vector = match self.writer.kind(ty) {
            TyKind::Lanes(..) => self.join(ty, &results),
            _ if count.is_multiple_of(length) => self.emit(Op::CompositeConstruct, ty, Each(&results)),
            _ => self.concatenate(ty, &results),
        };
        self.last_spread = Some((vector, results));
        vector
    }

    /// The vector of type `ty` with one of `picks` for each lane.
    pub(crate) fn rearrange(&mut self, ty: Ty, picks: &[Pick]) -> Val {
        let length = self.writer.piece_lanes(ty);
        if length == 1 || picks.iter().flatten().any(|(source, _)| self.writer.piece_lanes(source.ty) == 1) {
            let element = self.writer.element(ty);
            let lane_of = |&pick: &Pick| match pick {
                Some((source, lane)) => self.lane(source, lane),
                None => self.writer.undef(element),
            };
            let lanes: Vec<Val> = picks.iter().map(lane_of).collect();
            return self.vector(ty, &lanes);
        }
        let piece_type = self.writer.piece_type(ty);
        let mut taken = HashMap::default();
        let mut pieces = Vec::new();
        let mut previous: Option<(&[Pick], Val)> = None;
        for chunk in picks.chunks(length as usize) {
            // All pieces of a splat are one value.
            let piece = previous.filter(|(last, _)| last.starts_with(chunk)).map(|(_, piece)| piece);
            let piece = piece.unwrap_or_else(|| {
                let mut locate = |(source, lane): (Val, u32)| {
                    let size = self.writer.piece_lanes(source.ty);
                    (
                        *taken.entry((source.id, lane / size)).or_insert_with(|| self.piece(source, lane / size)),
                        lane % size,
                    )
                };
                let located: Vec<Pick> = chunk.iter().map(|pick| pick.map(&mut locate)).collect();
                self.shuffle_pieces(piece_type, &located)
            });
            pieces.push(piece);
            previous = Some((chunk, piece));
        }
        self.join(ty, &pieces)
    }

    /// As [`Self::rearrange`], where no type is an array. Each shuffle brings in the lanes of one more source.
    fn shuffle_pieces(&mut self, ty: Ty, picks: &[Pick]) -> Val {
        let mut sources = Vec::new();
        for &(source, _) in picks.iter().flatten() {
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
        let Some((&first, others)) = sources.split_first() else { return self.writer.undef(ty) };
        let is_in_place = (0..).zip(picks).all(|(position, pick)| pick.is_none_or(|pick| pick == (first, position)));
        if is_in_place && first.ty == ty {
            return first;
        }
        // Where each lane of the result is in `gathered`, once it is there.
        let mut places = vec![0; self.writer.lane_count(ty) as usize];
        let mut gathered = first;
        for &next in if others.is_empty() { &sources } else { others } {
            for (place, pick) in places.iter_mut().zip(picks) {
                match *pick {
                    Some((source, lane)) if source == gathered => *place = lane,
                    Some((source, lane)) if source == next => *place = self.writer.lane_count(gathered.ty) + lane,
                    _ => {}
                }
            }
            gathered = self.emit(Op::VectorShuffle, ty, (gathered, next, &places));
            places = (0..places.len() as u32).collect();
        }
        gathered
    }
}
