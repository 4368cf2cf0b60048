//! The rules for the products and the transposition of `OpTypeMatrix`, whose sizes no signature can relate.

use super::context::Context;
use super::fault::{Checked, require};
use crate::spirv::{Inst, Op, Type, TypeId, view};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Scalar,
    Vector(u32),
    Matrix { columns: u32, rows: u32 },
}

/// The shape and the component of a type that is made of floats.
fn shape_of(context: &Context<'_>, ty: TypeId) -> Option<(Shape, TypeId)> {
    let matrix = context.module.global(ty).filter(|inst| inst.op() == Op::TypeMatrix).map(view::TypeVector::of);
    let (shape, component) = match (matrix, context.ty(ty)) {
        (Some(matrix), _) => match context.ty(matrix.component) {
            Type::Vector { component, count } => (Shape::Matrix { columns: matrix.count, rows: count }, component),
            _ => return None,
        },
        (None, Type::Vector { component, count }) => (Shape::Vector(count), component),
        _ => (Shape::Scalar, ty),
    };
    matches!(context.ty(component), Type::Float { .. }).then_some((shape, component))
}

fn result_shape(op: Op, operands: &[Shape]) -> Option<Shape> {
    use Shape::{Matrix, Scalar, Vector};
    match (op, operands) {
        (Op::Transpose, &[Matrix { columns, rows }]) => Some(Matrix { columns: rows, rows: columns }),
        (Op::MatrixTimesScalar, &[matrix @ Matrix { .. }, Scalar]) => Some(matrix),
        (Op::OuterProduct, &[Vector(rows), Vector(columns)]) => Some(Matrix { columns, rows }),
        (Op::VectorTimesMatrix, &[Vector(lanes), Matrix { columns, rows }]) if lanes == rows => Some(Vector(columns)),
        (Op::MatrixTimesVector, &[Matrix { columns, rows }, Vector(lanes)]) if lanes == columns => Some(Vector(rows)),
        (Op::MatrixTimesMatrix, &[Matrix { columns: inner, rows }, Matrix { columns, rows: depth }]) => {
            (inner == depth).then_some(Matrix { columns, rows })
        }
        _ => None,
    }
}

pub(super) fn check(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let result_type = view::Nullary::of(inst).result_type;
    if inst.op() == Op::MatrixTimesScalar && context.kind(result_type) != Op::TypeMatrix {
        // Its signature has the rules for a cooperative matrix.
        return Ok(());
    }
    let fits = || {
        let (result, component) = shape_of(context, result_type)?;
        let shape =
            |&id| shape_of(context, context.type_of(id)).filter(|found| found.1 == component).map(|found| found.0);
        let operands: Vec<Shape> = inst.argument_ids().iter().map(shape).collect::<Option<_>>()?;
        Some(result_shape(inst.op(), &operands)? == result)
    };
    require(fits() == Some(true), inst.op(), "has operands whose sizes or floats do not give its result type")
}
