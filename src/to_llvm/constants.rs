//! Constants, specialisation constants among them.

use foldhash::{HashMap, HashSet};

use super::call::Argument;
use super::{Entry, Translator, wrong_operands};
use crate::calls::formats::Sampler;
use crate::calls::opencl::SAMPLER_INITIALIZER;
use crate::error::{Error, Result};
use crate::llvm::{ConstantKind, Type, TypeId, Value};
use crate::spirv::{Decoration, Id, Inst, Op, SamplerAddressingMode, SamplerFilterMode, Stream};

#[derive(Default)]
pub(super) struct Constants {
    /// The members of each composite that is [`Entry::Computed`].
    members: HashMap<Id, Vec<Id>>,
    /// The constants with a `SpecId`, and those of them that some function has made.
    specializable: Vec<Id>,
    made: HashSet<Id>,
}

#[cold]
fn not_fixed() -> Error {
    Error::unsupported("a type, an initialiser or a decoration depends on a value that LLVM IR cannot have there")
        .with_help("if it is a specialisation constant, give it a value: `spirv-translate llvm-spirv -r --spec-const`")
}

impl Translator<'_> {
    /// A value that is known now, and is the same in every function.
    pub(super) fn fixed(&mut self, id: Id) -> Result<Value> {
        match self.entry(id) {
            Entry::Value(value) if value.is_constant() => Ok(value),
            Entry::BuiltIn(index) => self.built_in_variable(index),
            Entry::Computed => Err(not_fixed()),
            _ => Err(Error::malformed(format!("%{id} is used as a constant, but no such constant is declared before"))),
        }
    }

    /// The value of an integer constant, if it is known now.
    pub(super) fn number(&self, id: Id) -> Option<u64> {
        match self.entry(id) {
            Entry::Value(value) => self.ir.as_unsigned(value),
            _ => None,
        }
    }

    pub(super) fn fixed_number(&self, id: Id) -> Result<u64> {
        self.number(id).ok_or_else(not_fixed)
    }

    pub(super) fn int32(&mut self, value: u32) -> Value {
        self.ir.scalar(TypeId::I32, value.into())
    }

    pub(super) fn poison(&mut self, ty: TypeId) -> Value {
        self.ir.intern_constant(ty, ConstantKind::Poison)
    }

    pub(super) fn undef(&mut self, ty: TypeId) -> Value {
        self.ir.intern_constant(ty, ConstantKind::Undef)
    }

    /// The integer `bits` in each lane of `ty`. Bits above the lowest 64 repeat the highest of those.
    pub(super) fn splat_number(&mut self, ty: TypeId, bits: i64) -> Result<Value> {
        let scalar = self.ir.scalar_type(ty);
        let width = self.width(ty);
        self.budget.spend(self.ir.lanes(ty).unwrap_or(0) as usize + width as usize / 64)?;
        let mut words = vec![(bits >> 63) as u64; width.div_ceil(64).max(1) as usize];
        words[0] = bits as u64;
        let lane = self.ir.scalar_from_words(scalar, &words);
        Ok(self.ir.splat(ty, lane))
    }

    /// The number of type `ty` that a literal spells, lowest word first.
    pub(super) fn literal(&mut self, ty: TypeId, words: &[u32]) -> Value {
        match *words {
            [word] => self.ir.scalar(ty, word.into()),
            [low, high] => self.ir.scalar(ty, u64::from(high) << 32 | u64::from(low)),
            _ => {
                let join = |pair: &[u32]| pair.iter().rev().fold(0, |long, &word| long << 32 | u64::from(word));
                self.ir.scalar_from_words(ty, &words.chunks(2).map(join).collect::<Vec<_>>())
            }
        }
    }

    pub(super) fn declare_constant(&mut self, inst: Inst<'_>, arguments: &[Id]) -> Result<()> {
        let op = inst.op();
        let id = inst.result();
        if !op.layout().typed {
            return Err(Error::unsupported(format!("LLVM IR has no form for {op:?}")));
        }
        let ty = self.ty(inst.result_type())?;
        self.budget.spend(self.width(ty) as usize / 64)?;
        let value = match op {
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse => Some(self.scalar_constant(inst, ty)?),
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                self.specialization_constant(inst, ty)?
            }
            Op::ConstantNull => Some(self.null(ty)),
            Op::Undef => Some(self.undef(ty)),
            Op::ConstantComposite | Op::SpecConstantComposite => self.constant_composite(id, ty, arguments.to_vec())?,
            Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
                let members = self.replicated(ty, inst.argument(0))?;
                self.constant_composite(id, ty, members)?
            }
            Op::SpecConstantOp => self.at_module_scope(|this| this.constant_operation(inst))?,
            Op::ConstantFunctionPointerINTEL => {
                let function = self.fixed(inst.argument(0))?;
                self.at_module_scope(|this| this.reinterpret(function, ty))?
            }
            Op::AsmINTEL => return self.inline_assembly(inst),
            Op::ConstantSampler | Op::ConstantPipeStorage => None,
            _ => return Err(Error::unsupported(format!("LLVM IR has no form for {op:?} outside a function"))),
        };
        value.map_or(Ok(()), |value| self.ir.expect_type(value, ty))?;
        self.set(id, value.map_or(Entry::Computed, Entry::Value));
        Ok(())
    }

    /// LLVM has no null image, and nothing can be done with one.
    pub(super) fn null(&mut self, ty: TypeId) -> Value {
        match self.ir[ty] {
            Type::Target { name, .. } if &self.ir[name] == "spirv.Image" => self.undef(ty),
            _ => self.ir.zero(ty),
        }
    }

    /// A plain scalar, or the default of a specialisation constant.
    fn scalar_constant(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        match (inst.op(), self.ir[ty]) {
            (Op::ConstantTrue | Op::SpecConstantTrue, Type::Int(1)) => Ok(self.ir.scalar(ty, 1)),
            (_, Type::Int(_) | Type::Float(_)) => Ok(self.literal(ty, inst.arguments())),
            (op, _) => Err(wrong_operands(op)),
        }
    }

    fn specialization_id(&self, id: Id) -> Option<u32> {
        Some(self.decorations.find(id, Decoration::SpecId)?.operand(0))
    }

    fn specialization_constant(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
        let default = self.scalar_constant(inst, ty)?;
        let Some(number) = self.specialization_id(inst.result()) else { return Ok(Some(default)) };
        let Some(values) = &self.options.specialize else {
            self.constants.specializable.push(inst.result());
            return Ok(None);
        };
        Ok(Some(match values.get(&number) {
            Some(&bits) => self.ir.scalar(ty, if ty == TypeId::I1 { (bits != 0).into() } else { bits }),
            None => default,
        }))
    }

    /// The members of a composite of type `ty` that are all `member`.
    pub(super) fn replicated(&mut self, ty: TypeId, member: Id) -> Result<Vec<Id>> {
        let count = usize::try_from(self.ir.member_count(ty).unwrap_or(1)).unwrap_or(usize::MAX);
        self.budget.spend(count)?;
        Ok(vec![member; count])
    }

    fn constant_composite(&mut self, id: Id, ty: TypeId, members: Vec<Id>) -> Result<Option<Value>> {
        if self.is_opaque(ty) || members.iter().any(|&member| self.entry(member) == Entry::Computed) {
            // Each member is declared before, so no constant is made of itself.
            for &member in &members {
                self.value(member)?;
            }
            self.constants.members.insert(id, members);
            return Ok(None);
        }
        let members = members.into_iter().map(|member| self.fixed(member)).collect::<Result<Vec<_>>>()?;
        self.ir.checked_aggregate(ty, &members).map(Some)
    }

    /// The instruction inside an `OpSpecConstantOp`.
    fn constant_operation(&mut self, inst: Inst<'_>) -> Result<Value> {
        let op = Op(inst.argument(0) as u16);
        let mut stream = Stream::default();
        stream.push_parts(op, &[inst.result_type(), inst.result()], inst.operands_from(3));
        // What the specification allows here is in these ranges, and nothing in them needs a block.
        let is_allowed = (Op::VectorExtractDynamic..=Op::CompositeInsert).contains(&op)
            || (Op::ConvertFToU..=Op::Not).contains(&op)
            || super::memory::chain_form(op).is_some()
            || op == Op::CooperativeMatrixLengthKHR;
        let inner = stream.at(0).filter(|_| is_allowed && op.layout().typed);
        let ty = self.ty(inst.result_type())?;
        self.operation(inner.ok_or_else(|| wrong_operands(inst.op()))?, ty)
    }

    fn inline_assembly(&mut self, inst: Inst<'_>) -> Result<()> {
        /// It follows the result type, the result, the function type and the target.
        const TEXT: usize = 4;
        let constraints = inst.after_string(TEXT).ok_or_else(|| wrong_operands(inst.op()))?;
        let [text, constraints] = [TEXT, constraints].map(|index| self.ir.names.intern(&inst.string(index)));
        let side_effects = self.decorations.find(inst.result(), Decoration::SideEffectsINTEL).is_some();
        let kind =
            ConstantKind::InlineAsm { function_type: self.ty(inst.argument(0))?, text, constraints, side_effects };
        let pointer = self.private_pointer();
        let value = self.ir.intern_constant(pointer, kind);
        self.set(inst.result(), Entry::Value(value));
        Ok(())
    }

    /// Makes a constant that is [`Entry::Computed`], with instructions. Those that it needs are made first, so that a
    /// long chain of them takes no stack.
    pub(super) fn compute(&mut self, wanted: Id) -> Result<Value> {
        let spirv = self.spirv;
        let mut pending = vec![(wanted, false)];
        while let Some((id, is_ready)) = pending.pop() {
            let Some(inst) = spirv.global(id).filter(|_| self.entry(id) == Entry::Computed) else { continue };
            // Each function that uses the constant reads all of this again.
            self.budget.spend(inst.words().len() + self.decorations.of(id).count())?;
            if is_ready {
                let value = self.computed(inst).map_err(|error| error.about(id))?;
                self.ir.expect_type(value, self.ty(inst.result_type())?)?;
                self.set_local(id, Entry::Value(value));
                continue;
            }
            pending.push((id, true));
            match self.constants.members.get(&id) {
                Some(members) => pending.extend(members.iter().rev().map(|&member| (member, false))),
                None => _ = spirv.each_id(inst, |index| pending.push((inst.operand(index), false))),
            }
        }
        match self.entry(wanted) {
            Entry::Value(value) => Ok(value),
            _ => Err(not_fixed()),
        }
    }

    fn computed(&mut self, inst: Inst<'_>) -> Result<Value> {
        let id = inst.result();
        let ty = self.ty(inst.result_type())?;
        if let Some(members) = self.constants.members.get(&id).cloned() {
            let members = self.arguments(&members)?;
            let op = if self.is_opaque(ty) { Op::CompositeConstruct } else { Op::SpecConstantComposite };
            return self.call_instruction(op, &members, ty);
        }
        match inst.op() {
            Op::SpecConstantOp => self.constant_operation(inst),
            Op::ConstantSampler => {
                let sampler = Sampler {
                    addressing: SamplerAddressingMode(inst.argument(0)),
                    normalized: inst.argument(1),
                    filter: SamplerFilterMode(inst.argument(2)),
                };
                let bits = self.int32(sampler.bits());
                self.call_plain(SAMPLER_INITIALIZER, &[bits], ty)
            }
            Op::ConstantPipeStorage => self.spirv_call(inst, ty),
            _ => {
                self.constants.made.insert(id);
                let number = self.int32(self.specialization_id(id).unwrap_or(0));
                let arguments = [number, self.scalar_constant(inst, ty)?].map(Argument::of);
                self.call_instruction(Op::SpecConstant, &arguments, ty)
            }
        }
    }

    /// Makes the specialisation constants that no function uses, so that a host can still set them.
    pub(super) fn keep_unused_constants(&mut self) -> Result<()> {
        for id in std::mem::take(&mut self.constants.specializable) {
            if !self.constants.made.contains(&id) {
                self.value(id)?;
            }
        }
        Ok(())
    }
}
