//! `bitcast` between numbers and vectors, including those that `OpBitcast` does not take.

use super::{Shape, Translator, Ty, Val};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::BinaryOp;
use crate::spirv::Op;

impl Translator<'_> {
    pub(super) fn bitcast(&mut self, value: Val, ty: Ty) -> Result<Val> {
        let (from, to) = (self.lanes(value.ty).1, self.lanes(ty).1);
        let is_native = |ty| !self.is_bool(ty) && !matches!(self.shape(ty), Shape::Lanes(..));
        if value.ty == ty {
            Ok(value)
        } else if from == to || is_native(value.ty) && is_native(ty) && from.max(to).is_multiple_of(from.min(to)) {
            Ok(self.op(Op::Bitcast, ty, [value]))
        } else if from.max(to) as usize > limits::UNROLLED_LANES {
            Err(Error::limit("the number of lanes in such a `bitcast`", limits::UNROLLED_LANES))
        } else {
            Ok(self.regroup_bits(value, ty))
        }
    }

    /// Gathers each lane of the result from the lanes of `value` that overlap it. The first lane has the lowest bits.
    fn regroup_bits(&mut self, value: Val, ty: Ty) -> Val {
        let (element, count) = self.lanes(ty);
        let (from, to) = (u64::from(self.width(value.ty)), u64::from(self.width(ty)));
        // The work is done in a common width, so that odd ones appear only at either end.
        let work = match from.max(to) {
            ..=32 => self.int_type(32),
            33..=64 => self.int_type(64),
            wide => self.int_type(wide as u32),
        };
        let mut sources = Vec::new();
        for index in 0..self.lanes(value.ty).1 {
            let lane = self.lane(value, index);
            let bits = self.bits_of(lane);
            sources.push(self.resize(bits, work));
        }
        let mut lanes = Vec::new();
        for start in (0..count.into()).map(|lane: u64| lane * to) {
            let mut gathered = None;
            for (index, &source) in (0..=(start + to - 1) / from).zip(&sources).skip((start / from) as usize) {
                let part = match (index * from).checked_sub(start) {
                    Some(0) => source,
                    Some(above) => self.binary_by(BinaryOp::Shl, source, above),
                    None => self.binary_by(BinaryOp::LShr, source, start - index * from),
                };
                gathered = Some(gathered.map_or(part, |lower| self.binary(BinaryOp::Or, lower, part)));
            }
            let (integer, gathered) = (self.int_type(to as u32), gathered.unwrap_or_else(|| self.null(work)));
            let bits = self.resize(gathered, integer);
            lanes.push(self.with_bits(element, bits));
        }
        self.vector(ty, &lanes)
    }
}
