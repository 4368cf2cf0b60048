//! Operands: looking up translated values, translating constants, and casting a value to the type that a use needs.

use foldhash::HashMap;

use super::{Shape, Translator, Ty, Val};
use crate::error::{Error, Result};
use crate::llvm::{self, ConstantId, ConstantKind, Handle, Type, TypeId, Value, ValueKind};
use crate::spirv::{Id, Op, StorageClass};

#[derive(Default)]
pub(super) struct Constants {
    /// The translation of each plain constant.
    translated: Vec<Option<Val>>,
    /// Whether each constant holds an address or an expression, and so is translated anew for each body.
    is_computed: Vec<bool>,
    /// The specialisation constants, by their `SpecId`, type and default.
    pub(super) specializations: HashMap<(u32, Value), Val>,
    /// The declarations of inline assembly.
    pub(super) assemblies: HashMap<Value, Id>,
}

impl Constants {
    pub(super) fn new(ir: &llvm::Module<'_>) -> Self {
        let translated = vec![None; ir.constants.len()];
        let mut constants = Constants { translated, ..Constants::default() };
        for constant in ir.constants.iter() {
            let is_computed = match constant.kind {
                ConstantKind::Expression(_) => true,
                ConstantKind::Aggregate(members) => ir[members].iter().any(|&member| constants.is_computed(member)),
                _ => false,
            };
            constants.is_computed.push(is_computed);
        }
        constants
    }

    pub(super) fn is_computed(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::Constant(id) => self.is_computed.get(id.index()).copied().unwrap_or(true),
            _ => true,
        }
    }
}

impl Translator<'_> {
    /// The translation of `value`, with whatever pointee it has.
    #[inline]
    pub(super) fn operand(&mut self, value: Value) -> Result<Val> {
        let translated = self.address(value)?;
        if translated.ty == Ty::BUILT_IN_ADDRESS || translated.ty == Ty::NOTHING {
            return Err(unusable(translated));
        }
        Ok(translated)
    }

    /// As [`Self::operand`], for the uses that also take an address within a built-in variable.
    #[inline(always)]
    pub(super) fn address(&mut self, value: Value) -> Result<Val> {
        match value.kind() {
            ValueKind::Instruction(id) => Ok(self.body.result(id)),
            ValueKind::Argument(id) => Ok(self.body.argument(id)),
            ValueKind::Constant(id) => match self.constants.translated[id.index()] {
                Some(known) => Ok(known),
                None => self.constant(id),
            },
            ValueKind::Global(id) => self.global_address(id),
            ValueKind::Metadata(_) => Err(Error::unsupported("SPIR-V cannot pass metadata to a function")),
        }
    }

    /// The translation of `value` with the type `ty`.
    #[inline]
    pub(super) fn operand_as(&mut self, value: Value, ty: Ty) -> Result<Val> {
        match self.ir.constant(value) {
            Some(ConstantKind::Zero) if self.is_address_like(value, ty) => Ok(self.null(ty)),
            Some(ConstantKind::Undef | ConstantKind::Poison) if self.is_address_like(value, ty) => Ok(self.undef(ty)),
            Some(&ConstantKind::Int(bits)) if self.is_sampler(ty) => self.constant_sampler(bits),
            _ => {
                let translated = self.operand(value)?;
                self.coerce(translated, ty)
            }
        }
    }

    fn is_address_like(&self, value: Value, ty: Ty) -> bool {
        matches!(self.ir[self.ir.type_of(value)], Type::Pointer(_))
            && matches!(self.shape(ty), Shape::Pointer(..) | Shape::Handle(..))
    }

    /// The translation of `value` with the type that its LLVM type has as a member or a result.
    pub(super) fn plain_operand(&mut self, value: Value) -> Result<Val> {
        let ty = self.ty(self.ir.type_of(value))?;
        self.operand_as(value, ty)
    }

    #[inline]
    pub(super) fn coerce(&mut self, value: Val, ty: Ty) -> Result<Val> {
        if value.ty == ty { Ok(value) } else { self.cast_pointer(value, ty) }
    }

    fn cast_pointer(&mut self, value: Val, ty: Ty) -> Result<Val> {
        let same_lanes = self.lanes(value.ty).1 == self.lanes(ty).1;
        match (self.scalar_shape(value.ty), self.scalar_shape(ty)) {
            (Shape::Pointer(from, _), Shape::Pointer(to, _)) if same_lanes && from == to => {
                Ok(match self.lanes(ty).1 {
                    1 => self.emit(Op::Bitcast, ty, &[value.id]),
                    _ => {
                        self.lane_by_lane(ty, &[value], &mut |this, ty, lane| this.emit(Op::Bitcast, ty, &[lane[0].id]))
                    }
                })
            }
            (Shape::Pointer(from, _), Shape::Pointer(to, _)) if same_lanes => {
                Err(Error::unsupported(format!("a pointer to {from:?} storage is used as one to {to:?} storage"))
                    .with_help("SPIR-V cannot cast between these: put the data in the global address space"))
            }
            (Shape::Handle(op, _), _) | (_, Shape::Handle(op, _)) => {
                Err(Error::unsupported(format!("a value is used both as an {op:?} and as something else"))
                    .with_help("give it its `target(\"spirv.…\")` type, as clang 17 and later do"))
            }
            _ => Err(Error::malformed("an operand has the wrong type for this operation")),
        }
    }

    /// The storage class and the pointee of a pointer.
    #[inline]
    pub(super) fn pointer_parts(&self, pointer: Val) -> Result<(StorageClass, Ty)> {
        match self.shape(pointer.ty) {
            Shape::Pointer(class, pointee) => Ok((class, pointee)),
            _ => Err(Error::malformed("this operation needs a pointer to memory")),
        }
    }

    /// `pointer` as a pointer to `pointee`.
    #[inline]
    pub(super) fn point_at(&mut self, pointer: Val, pointee: Ty) -> Result<Val> {
        let (class, present) = self.pointer_parts(pointer)?;
        if present == pointee {
            return Ok(pointer);
        }
        let ty = self.pointer_type(class, pointee);
        Ok(self.emit(Op::Bitcast, ty, &[pointer.id]))
    }

    /// The translation of `value` as a pointer to `pointee`.
    pub(super) fn pointer_to(&mut self, value: Value, pointee: Ty) -> Result<Val> {
        if let (Some(ConstantKind::Zero), Type::Pointer(space)) =
            (self.ir.constant(value), self.ir[self.ir.type_of(value)])
        {
            let ty = self.pointer_type(self.storage_class(space)?, pointee);
            return Ok(self.null(ty));
        }
        let pointer = self.operand(value)?;
        self.point_at(pointer, pointee)
    }

    #[inline(never)]
    fn constant(&mut self, id: ConstantId) -> Result<Val> {
        let llvm::Constant { ty, kind } = self.ir[id];
        if !self.constants.is_computed(id.into()) {
            let translated = self.plain_constant(ty, kind)?;
            self.constants.translated[id.index()] = Some(translated);
            return Ok(translated);
        }
        if let Some(&known) = self.body.computed.get(&Value::from(id)) {
            return Ok(known);
        }
        // It goes to the start of the function, where it dominates every use.
        let is_outermost = !std::mem::replace(&mut self.body.is_in_prologue, true);
        if is_outermost {
            std::mem::swap(&mut self.code, &mut self.body.prologue);
        }
        let translated = match kind {
            ConstantKind::Expression(op) => self.expression(&op, ty),
            _ => self.plain_constant(ty, kind),
        };
        if is_outermost {
            std::mem::swap(&mut self.code, &mut self.body.prologue);
            self.body.is_in_prologue = false;
        }
        self.body.computed.insert(id.into(), translated.clone()?);
        translated
    }

    fn plain_constant(&mut self, ty: TypeId, kind: ConstantKind) -> Result<Val> {
        let ir = self.ir;
        let translated = self.ty(ty)?;
        Ok(match kind {
            ConstantKind::Undef | ConstantKind::Poison => self.undef(translated),
            ConstantKind::Zero => self.null(translated),
            ConstantKind::Int(bits) | ConstantKind::Float(bits) => self.int(translated, bits),
            ConstantKind::Numbers(numbers) => self.table(translated, &ir[numbers]),
            ConstantKind::Wide(words) => self.number(translated, &ir[words]),
            ConstantKind::Aggregate(members) => match ir[members] {
                [only] if ir.lanes(ty).is_some() => self.plain_operand(only)?,
                _ => self.aggregate(translated, &ir[members])?,
            },
            ConstantKind::Expression(_) | ConstantKind::InlineAsm { .. } => {
                return Err(Error::unsupported("inline assembly can only be called"));
            }
        })
    }

    fn aggregate(&mut self, ty: Ty, members: &[Value]) -> Result<Val> {
        let is_computed = members.iter().any(|&member| self.constants.is_computed(member));
        let mut ids = Vec::with_capacity(members.len());
        for &member in members {
            let mut member = if is_computed { self.plain_operand(member)? } else { self.address(member)? };
            // A variable is no constant, but a cast of it is.
            if self.body.is_initializer && is_computed && self.is_variable(member.id) {
                member = self.emit(Op::Bitcast, member.ty, &[member.id]);
            }
            ids.push(member.id);
        }
        let ids = self.constituents(ty, ids);
        Ok(match (is_computed, self.body.is_initializer) {
            (true, false) => self.emit(Op::CompositeConstruct, ty, &ids),
            (true, true) => self.composite(Op::SpecConstantComposite, ty, &ids),
            (false, _) => self.composite(Op::ConstantComposite, ty, &ids),
        })
    }

    /// An array of numbers. These can be most of a module, so they take the shortest way.
    fn table(&mut self, ty: Ty, numbers: &[u64]) -> Val {
        let Shape::Array(element, _) = self.shape(ty) else { return Val::NONE };
        let members = match self.width(element) {
            2..=32 => self.out.intern_numbers::<1>(self.type_id(element), numbers),
            33..=64 => self.out.intern_numbers::<2>(self.type_id(element), numbers),
            _ => numbers.iter().map(|&bit| self.int(element, bit).id).collect(),
        };
        self.composite(Op::ConstantComposite, ty, &members)
    }

    fn is_variable(&self, id: Id) -> bool {
        self.out.global(id).is_some_and(|inst| inst.op() == Op::Variable)
    }

    /// A composite constant or specialisation constant. The input's constants are interned, so this need not be.
    pub(super) fn composite(&mut self, op: Op, ty: Ty, constituents: &[Id]) -> Val {
        let continued = match op {
            Op::ConstantComposite => Op::ConstantCompositeContinuedINTEL,
            _ => Op::SpecConstantCompositeContinuedINTEL,
        };
        let id = self.out.fresh_id();
        let mut operands = self.take_scratch();
        operands.extend([self.type_id(ty), id]);
        operands.extend_from_slice(constituents);
        self.add_long_global(op, continued, &operands);
        self.return_scratch(operands);
        Val { id, ty }
    }
}

#[cold]
fn unusable(value: Val) -> Error {
    if value.ty == Ty::NOTHING {
        return Error::malformed("this uses the result of a builtin that has none");
    }
    Error::unsupported("the address of a built-in variable is used for something other than loading from it")
        .with_help("load the value first, and pass that on")
}
