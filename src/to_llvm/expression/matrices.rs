//! The products and the transposition of matrices, which are arrays of their columns.

use super::{Context, Emit};
use crate::error::Result;
use crate::llvm::{BinaryOp, TypeId, Value};
use crate::spirv::{Inst, Op};
use crate::to_llvm::refusals::wrong_operands;

impl<S> Context<'_, '_, S>
where
    Self: Emit,
{
    /// The value of `inst`, if it is an instruction on matrices.
    #[cold]
    pub(super) fn matrix_operation(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
        let op = inst.op();
        let operands = || <[_; 2]>::try_from(inst.argument_ids()).map_err(|_| wrong_operands(op));
        let members = match op {
            Op::Transpose => {
                let matrix = self.sole_operand(inst)?;
                self.rows(matrix)?
            }
            Op::MatrixTimesScalar => {
                let [matrix, scalar] = self.values(operands()?)?;
                self.each_member(matrix, |this, column| this.scaled(column, scalar))?
            }
            Op::OuterProduct => {
                let [column, factors] = self.values(operands()?)?;
                self.each_member(factors, |this, factor| this.scaled(column, factor))?
            }
            Op::MatrixTimesMatrix => {
                let [left, right] = self.values(operands()?)?;
                let columns = self.members(left)?;
                self.each_member(right, |this, weights| this.weighted_sum(op, &columns, weights))?
            }
            Op::MatrixTimesVector => {
                let [matrix, weights] = self.values(operands()?)?;
                let columns = self.members(matrix)?;
                return self.weighted_sum(op, &columns, weights).map(Some);
            }
            Op::VectorTimesMatrix => {
                let [weights, matrix] = self.values(operands()?)?;
                let rows = self.rows(matrix)?;
                return self.weighted_sum(op, &rows, weights).map(Some);
            }
            _ => return Ok(None),
        };
        self.assemble(ty, &members).map(Some)
    }

    /// What `map` makes of each column of a matrix, or of each lane of a vector.
    fn each_member(
        &mut self,
        composite: Value,
        mut map: impl FnMut(&mut Self, Value) -> Result<Value>,
    ) -> Result<Vec<Value>> {
        let count = self.writer.ir.member_count(self.writer.ir.type_of(composite)).unwrap_or(0);
        let count = u32::try_from(count).unwrap_or(u32::MAX);
        self.writer.budget.spend(count as usize)?;
        (0..count).map(|index| self.extract(composite, &[index]).and_then(|member| map(self, member))).collect()
    }

    fn members(&mut self, composite: Value) -> Result<Vec<Value>> {
        self.each_member(composite, |_, member| Ok(member))
    }

    fn rows(&mut self, matrix: Value) -> Result<Vec<Value>> {
        let columns = self.members(matrix)?;
        let column = self.writer.ir.type_of(*columns.first().ok_or_else(|| wrong_operands(Op::Transpose))?);
        let row_type = self.writer.ir.vector_type(self.writer.ir.scalar_type(column), columns.len() as u64)?;
        let lanes = self.writer.ir.lanes(column).unwrap_or(0);
        let row = |lane| {
            self.writer.budget.spend(columns.len())?;
            let members = columns.iter().map(|&column| self.extract(column, &[lane])).collect::<Result<Vec<_>>>()?;
            self.assemble(row_type, &members)
        };
        (0..lanes).map(row).collect()
    }

    fn scaled(&mut self, vector: Value, scalar: Value) -> Result<Value> {
        let factor = self.broadcast(scalar, self.writer.ir.type_of(vector))?;
        Ok(self.binary(BinaryOp::FMul, vector, factor))
    }

    /// The sum of `vectors`, each times its lane of `weights`.
    fn weighted_sum(&mut self, op: Op, vectors: &[Value], weights: Value) -> Result<Value> {
        let weights = self.members(weights)?;
        let mut sum = None;
        for (&vector, &weight) in vectors.iter().zip(&weights) {
            let term = self.scaled(vector, weight)?;
            sum = Some(sum.map_or(term, |sum| self.binary(BinaryOp::FAdd, sum, term)));
        }
        sum.filter(|_| weights.len() == vectors.len()).ok_or_else(|| wrong_operands(op))
    }
}
