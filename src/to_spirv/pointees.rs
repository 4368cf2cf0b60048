//! Chooses what the opaque pointers of the IR point to, by how they are used.
//!
//! A pointer that a variable or an address computation gives has its pointee from there. For the others (parameters,
//! loaded pointers, phis) one backward sweep over each function notes the first use, callees before their callers.
//! The same sweep finds the images and events that older releases pass as plain pointers.

use super::call::Callee;
use super::{Shape, Subject, Translator, Ty};
use crate::error::Result;
use crate::llvm::{self, CastOp, FloatKind, GlobalId, Handle, InstructionId, Op, Type, TypeId, Value, ValueKind};
use crate::mangle::{self, Scalar};

/// Each level of pointers to pointers is a type, so a chain of loads would nest them without end.
const MOST_POINTER_LEVELS: usize = 4;

/// What the uses of a pointer take it for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    None,
    Pointee(Ty),
    /// It is no pointer at all, but an image or the like.
    Handle(Ty),
}

pub(super) struct Wishes {
    instructions: Vec<Wish>,
    arguments: Vec<Wish>,
    /// The sweep has met a call through a pointer.
    pub(super) has_indirect_calls: bool,
}

impl Wishes {
    pub(super) fn new(ir: &llvm::Module<'_>) -> Self {
        Wishes {
            instructions: vec![Wish::None; ir.instructions.len()],
            arguments: vec![Wish::None; ir.arguments.len()],
            has_indirect_calls: false,
        }
    }

    #[inline]
    pub(super) fn of(&self, value: Value) -> Wish {
        match value.kind() {
            ValueKind::Instruction(id) => self.instructions[id.index()],
            ValueKind::Argument(id) => self.arguments[id.index()],
            _ => Wish::None,
        }
    }

    /// Notes a use that comes before those noted so far. A handle is never given up, since no cast makes one.
    #[inline]
    fn note(&mut self, value: Value, wish: Wish) {
        let slot = match value.kind() {
            ValueKind::Instruction(id) => &mut self.instructions[id.index()],
            ValueKind::Argument(id) => &mut self.arguments[id.index()],
            _ => return,
        };
        if wish != Wish::None && !matches!(slot, Wish::Handle(_)) {
            *slot = wish;
        }
    }
}

impl Translator<'_> {
    /// Sweeps every function, and then gives it its type.
    pub(super) fn infer_pointees(&mut self) -> Result<()> {
        let ir = self.ir;
        let mut is_started = vec![false; ir.globals.len()];
        // A call graph may be deeper than the stack: each entry is a function and what is left of it.
        let mut pending = Vec::new();
        for (root, _, function) in ir.functions().filter(|(_, global, _)| !global.is_declaration()) {
            if !std::mem::replace(&mut is_started[root.index()], true) {
                ir.fetch(function.instructions);
                pending.push((root, function.instructions.range()));
            }
            'functions: while let Some((global, mut left)) = pending.pop() {
                for index in left.clone().rev() {
                    let id = InstructionId::new(index);
                    if let Op::Call(call) = &ir[id].op
                        && let Some((callee, function)) = ir.as_function(call.callee)
                        && !std::mem::replace(&mut is_started[callee.index()], true)
                    {
                        if !function.blocks.is_empty() {
                            ir.fetch(function.instructions);
                            left.end = index + 1;
                            pending.extend([(global, left), (callee, function.instructions.range())]);
                            continue 'functions;
                        }
                        self.about(Subject::Global(callee), |this| this.declare_function(callee, &ir[call.arguments]))?;
                    }
                    self.about(Subject::Instruction(id), |this| {
                        this.note_uses(id);
                        Ok(())
                    })?;
                }
                self.about(Subject::Global(global), |this| this.declare_function(global, &[]))?;
            }
        }
        Ok(())
    }

    /// Notes what an instruction wishes of its operands. A type that cannot be translated is reported when it is used.
    #[inline]
    fn note_uses(&mut self, id: InstructionId) {
        let ir = self.ir;
        let (instruction, own) = (&ir[id], self.wishes.of(id.into()));
        match instruction.op {
            Op::Load { pointer, .. } => self.note_content(pointer, instruction.ty, own),
            Op::Store { pointer, value, .. } => match (self.wishes.of(pointer), ir.type_of(value)) {
                (Wish::Pointee(held), stored) if self.can_stand_for(held, stored) => {
                    self.wishes.note(value, self.wish_for(held));
                }
                (_, stored) if matches!(ir[stored], Type::Pointer(_)) => {}
                (_, stored) => self.note_content(pointer, stored, Wish::None),
            },
            Op::AtomicRmw { pointer, value, .. } | Op::CmpXchg { pointer, expected: value, .. } => {
                self.note_content(pointer, ir.type_of(value), Wish::None);
            }
            // Optimisers compute addresses in bytes, whatever lies there.
            Op::GetElementPtr { source: TypeId::I8, pointer, .. } if self.wishes.of(pointer) != Wish::None => {}
            Op::GetElementPtr { source, pointer, .. } if !self.is_irregular(source) => {
                self.note_content(pointer, source, Wish::None);
            }
            Op::Call(call) => {
                let Some((callee, _)) = ir.as_function(call.callee) else {
                    self.wishes.has_indirect_calls |= !call.callee.is_constant();
                    return;
                };
                for (&argument, index) in ir[call.arguments].iter().zip(self.symbols[callee.index()].parameters()) {
                    if let Some(ty) = self.parameter_types[index] {
                        self.wishes.note(argument, self.wish_for(ty));
                    }
                }
            }
            _ if own == Wish::None => {}
            Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. } | Op::Freeze { value } => {
                self.wishes.note(value, own);
            }
            Op::Select { if_true, if_false, .. } => {
                [if_true, if_false].into_iter().for_each(|v| self.wishes.note(v, own))
            }
            Op::Phi { incoming, .. } => ir[incoming].iter().for_each(|edge| self.wishes.note(edge.value, own)),
            _ => {}
        }
    }

    /// Notes that `pointer` points to a `content`, of which `wish` is wished if it is a pointer itself.
    #[inline]
    fn note_content(&mut self, pointer: Value, content: TypeId, wish: Wish) {
        let is_handle = |held| matches!(self.shape(held), Shape::Handle(..));
        if pointer.is_constant() || matches!(self.wishes.of(pointer), Wish::Pointee(held) if is_handle(held)) {
            return;
        }
        if let Ok(pointee) = self.wished_type(wish, content) {
            self.wishes.note(pointer, Wish::Pointee(pointee));
        }
    }

    fn wish_for(&self, ty: Ty) -> Wish {
        match self.shape(ty) {
            Shape::Pointer(_, pointee) => Wish::Pointee(pointee),
            Shape::Handle(..) => Wish::Handle(ty),
            _ => Wish::None,
        }
    }

    /// The type for a value of LLVM type `ty`, of which `wish` is wished.
    #[inline]
    pub(super) fn wished_type(&mut self, wish: Wish, ty: TypeId) -> Result<Ty> {
        match (wish, self.ir[ty]) {
            (Wish::Handle(handle), Type::Pointer(_)) => Ok(handle),
            (Wish::Pointee(pointee), Type::Pointer(space)) if self.pointer_depth(pointee) < MOST_POINTER_LEVELS => {
                Ok(self.pointer_type(self.storage_class(space)?, pointee))
            }
            _ => self.ty(ty),
        }
    }

    fn pointer_depth(&self, ty: Ty) -> usize {
        let pointee = |&ty: &Ty| if let Shape::Pointer(_, pointee) = self.shape(ty) { Some(pointee) } else { None };
        std::iter::successors(pointee(&ty), pointee).count()
    }

    /// What the name of a function says of a parameter that the IR has as a pointer.
    pub(super) fn mangled_wish(&mut self, parameter: &mangle::Type) -> Wish {
        match (parameter.unqualified(), parameter.pointee()) {
            (mangle::Type::Named(name), _) => self.handle_named(name, None).map_or(Wish::None, Wish::Handle),
            (_, Some(pointee)) => self.mangled_type(pointee).map_or(Wish::None, Wish::Pointee),
            _ => Wish::None,
        }
    }

    fn mangled_type(&mut self, ty: &mangle::Type) -> Option<Ty> {
        Some(match ty.unqualified() {
            mangle::Type::Scalar(Scalar::Half | Scalar::Float16) => self.make(Shape::Float(FloatKind::Half)),
            mangle::Type::Scalar(Scalar::BFloat16) => self.make(Shape::Float(FloatKind::BFloat)),
            mangle::Type::Scalar(Scalar::Float) => self.make(Shape::Float(FloatKind::Float)),
            mangle::Type::Scalar(Scalar::Double) => self.make(Shape::Float(FloatKind::Double)),
            // `void` and `bool` are bytes in memory.
            mangle::Type::Scalar(scalar) => self.int_type(scalar.as_integer().map_or(8, |(bits, _)| bits.clamp(8, 64))),
            mangle::Type::Vector(lanes @ (2..=4 | 8 | 16), element) => {
                let element = self.mangled_type(element).filter(|&element| self.lanes(element).1 == 1)?;
                (self.is_float(element) || self.is_integer(element)).then(|| self.vector_type(element, *lanes))?
            }
            mangle::Type::Pointer(pointee) => {
                let space = if let mangle::Type::Qualified(qualifiers, _) = **pointee {
                    qualifiers.address_space
                } else {
                    None
                };
                let (class, pointee) = (self.storage_class(space.unwrap_or(0)).ok()?, self.mangled_type(pointee)?);
                self.pointer_type(class, pointee)
            }
            mangle::Type::Named(name) => self.handle_named(name, None).or_else(|| self.struct_named(name))?,
            _ => return None,
        })
    }

    /// The struct that clang makes of a class with this name.
    fn struct_named(&mut self, name: &str) -> Option<Ty> {
        let ir = self.ir;
        let names = ["struct.", "class.", "union."].map(|kind| ir.names.find(&format!("{kind}{name}")));
        let ty = names.into_iter().flatten().find_map(|name| self.types.struct_named(ir, name))?;
        self.ty(ty).ok()
    }

    /// What an argument is known to point to from where it is made. That is all there is to go by for a C function.
    pub(super) fn origin_wish(&mut self, argument: Value, callee: GlobalId) -> Wish {
        let ir = self.ir;
        let origin = self.ir.strip_casts(argument);
        let content = match (ir.op_of(origin), origin.kind()) {
            _ if !matches!(self.symbols[callee.index()].callee, Some(Callee::Function)) => None,
            (Some(&Op::Alloca { allocated, .. }), _) => Some(allocated),
            (Some(&Op::GetElementPtr { source, indices, .. }), _) if indices.len() == 1 => Some(source),
            _ => None,
        };
        let number = content.filter(|&ty| matches!(ir[ir.scalar_type(ty)], Type::Int(_) | Type::Float(_)));
        number.and_then(|ty| self.ty(ty).ok()).map_or(Wish::None, Wish::Pointee)
    }
}
