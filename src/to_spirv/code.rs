//! Writing instructions: the few primitives that the rest of the translation is made of.

use super::{Shape, Translator, Ty};
use crate::error::Result;
use crate::llvm::{FloatKind, Name, RmwOp};
use crate::spirv::{Id, Op, OpenCl, Section, StorageClass};

/// A translated value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Val {
    pub(super) id: Id,
    pub(super) ty: Ty,
}

impl Val {
    /// The result of what gives none.
    pub(super) const NONE: Val = Val { id: 0, ty: Ty::NOTHING };
}

/// What a function of our own making does. Loops live in these, so that no block of the input is ever split.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Routine {
    Fill {
        class: StorageClass,
        length: Ty,
        volatile: bool,
    },
    Move {
        classes: [StorageClass; 2],
        length: Ty,
        volatile: bool,
    },
    /// An atomic update by compare and exchange, with its scope and semantics.
    Update(RmwOp, Ty, [u32; 2]),
    /// The import of a conversion builtin.
    Import(String),
}

/// The instructions that `OpSpecConstantOp` may hold in a kernel, as far as constant expressions come to them.
fn is_specializable(op: Op) -> bool {
    op.is_within(Op::ConvertFToU, Op::FConvert)
        || op.is_within(Op::SNegate, Op::FMod)
        || op.is_within(Op::LogicalEqual, Op::SLessThanEqual)
        || op.is_within(Op::ShiftRightLogical, Op::Not)
        || matches!(
            op,
            Op::ConvertPtrToU
                | Op::ConvertUToPtr
                | Op::PtrCastToGeneric
                | Op::GenericCastToPtr
                | Op::Bitcast
                | Op::PtrAccessChain
                | Op::InBoundsPtrAccessChain
                | Op::CompositeExtract
                | Op::CompositeInsert
                | Op::VectorShuffle
        )
}

/// No operator has more operands than this.
const MOST_OPERANDS: usize = 4;

impl Translator<'_> {
    /// Writes an instruction with a result. In an initialiser, it becomes a constant.
    #[inline]
    pub(super) fn emit(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Val {
        let result_type = self.type_id(ty);
        if self.body.is_initializer {
            return Val { id: self.emit_constant(op, result_type, operands), ty };
        }
        Val { id: self.out.emit(&mut self.code, op, result_type, operands), ty }
    }

    #[cold]
    fn emit_constant(&mut self, op: Op, result_type: Id, operands: &[u32]) -> Id {
        if op == Op::CompositeConstruct {
            return self.out.intern(Op::SpecConstantComposite, result_type, operands);
        }
        if !is_specializable(op) {
            self.body.not_constant = Some(op);
        }
        self.out.intern(Op::SpecConstantOp, result_type, &[&[op.0.into()], operands].concat())
    }

    /// An empty list for operands, which [`Self::return_scratch`] takes back so that its memory is used again.
    #[inline]
    pub(super) fn take_scratch(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.body.scratch)
    }

    #[inline]
    pub(super) fn emit_scratch(&mut self, op: Op, ty: Ty, operands: Vec<u32>) -> Val {
        let result = if op.layout().result {
            self.emit(op, ty, &operands)
        } else {
            self.code.push(op, &operands);
            Val::NONE
        };
        self.return_scratch(operands);
        result
    }

    #[inline]
    pub(super) fn return_scratch(&mut self, mut operands: Vec<u32>) {
        operands.clear();
        self.body.scratch = operands;
    }

    /// Applies an instruction that works lane by lane.
    #[inline]
    pub(super) fn op<const N: usize>(&mut self, op: Op, ty: Ty, operands: [Val; N]) -> Val {
        if matches!(self.shape(ty), Shape::Lanes(..)) {
            return self.lane_by_lane(ty, &operands, &mut |this, ty, lanes| this.emit_ids(op, ty, &[], lanes));
        }
        self.emit(op, ty, &operands.map(|operand| operand.id))
    }

    /// Applies an instruction of OpenCL.std that works lane by lane. That set has nothing for `bfloat`.
    pub(super) fn extended(&mut self, instruction: OpenCl, ty: Ty, operands: &[Val]) -> Val {
        if self.scalar_shape(ty) == Shape::Float(FloatKind::BFloat) {
            let operands: Vec<Val> = operands.iter().map(|&operand| self.widen_bfloat(operand)).collect();
            let wide = self.with_scalar(ty, Shape::Float(FloatKind::Float));
            let result = self.extended(instruction, wide, &operands);
            return self.op(Op::FConvert, ty, [result]);
        }
        let head = [self.opencl_std, instruction.0];
        // The set takes no long vectors, even with their extension.
        if !super::target::is_standard_length(self.lanes(ty).1) {
            // `mad` may round twice.
            if let (OpenCl::mad, &[left, right, addend], Shape::Vector(..)) = (instruction, operands, self.shape(ty)) {
                let product = self.op(Op::FMul, ty, [left, right]);
                return self.op(Op::FAdd, ty, [product, addend]);
            }
            return self
                .lane_by_lane(ty, operands, &mut |this, ty, lanes| this.emit_ids(Op::ExtInst, ty, &head, lanes));
        }
        self.emit_ids(Op::ExtInst, ty, &head, operands)
    }

    /// `value` as a `float` if it is a `bfloat`, on which SPIR-V does no arithmetic.
    pub(super) fn widen_bfloat(&mut self, value: Val) -> Val {
        if self.scalar_shape(value.ty) != Shape::Float(FloatKind::BFloat) {
            return value;
        }
        let wide = self.with_scalar(value.ty, Shape::Float(FloatKind::Float));
        self.op(Op::FConvert, wide, [value])
    }

    fn emit_ids(&mut self, op: Op, ty: Ty, head: &[u32], operands: &[Val]) -> Val {
        let mut words = [0; 2 + MOST_OPERANDS];
        let all = head.iter().copied().chain(operands.iter().map(|operand| operand.id));
        let count = words.iter_mut().zip(all).map(|(word, operand)| *word = operand).count();
        self.emit(op, ty, &words[..count])
    }

    /// A vector of type `ty` whose lanes `lane` makes from those of `operands`. A scalar operand serves every lane.
    #[cold]
    pub(super) fn lane_by_lane(
        &mut self,
        ty: Ty,
        operands: &[Val],
        lane: &mut dyn FnMut(&mut Self, Ty, &[Val]) -> Val,
    ) -> Val {
        let (element, count) = self.lanes(ty);
        let mut results = Vec::new();
        for index in 0..count {
            let lanes: Vec<Val> = operands.iter().map(|&operand| self.lane(operand, index)).collect();
            results.push(lane(self, element, &lanes));
        }
        self.vector(ty, &results)
    }

    /// A lane of a vector. A scalar is its own every lane.
    pub(super) fn lane(&mut self, vector: Val, index: u32) -> Val {
        match self.lanes(vector.ty) {
            (_, 1) => vector,
            (element, _) => self.emit(Op::CompositeExtract, element, &[vector.id, index]),
        }
    }

    /// The ids that a vector of type `ty` is constructed from, given its lanes.
    pub(super) fn constituents(&mut self, ty: Ty, lanes: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut ids: Vec<Id> = lanes.into_iter().collect();
        if let Shape::Lanes(element, count) = self.shape(ty) {
            ids.resize(count.next_power_of_two() as usize, self.null(element).id);
        }
        ids
    }

    pub(super) fn vector(&mut self, ty: Ty, lanes: &[Val]) -> Val {
        if let &[only] = lanes {
            return only;
        }
        let ids = self.constituents(ty, lanes.iter().map(|lane| lane.id));
        self.emit(Op::CompositeConstruct, ty, &ids)
    }

    /// `value` in as many lanes as `like` has, if it is a scalar.
    pub(super) fn splat(&mut self, value: Val, like: Ty) -> Val {
        let count = self.lanes(like).1;
        if count == 1 || self.lanes(value.ty).1 != 1 {
            return value;
        }
        let ty = self.vector_type(value.ty, count);
        self.vector(ty, &vec![value; count as usize])
    }

    /// The number or Boolean with these bits, lowest word first and cut to fit, in every lane of `ty`.
    pub(super) fn number(&mut self, ty: Ty, bits: &[u64]) -> Val {
        let (element, count) = self.lanes(ty);
        let (element_id, width) = (self.type_id(element), self.width(element));
        let word = |index: u32| {
            let word = bits.get(index as usize / 2).map_or(0, |bits| (bits >> (index % 2 * 32)) as u32);
            word & u32::MAX >> ((index + 1) * 32).saturating_sub(width).min(31)
        };
        let scalar = match width {
            1 => self.out.intern(if word(0) == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, element_id, &[]),
            ..=32 => self.out.intern(Op::Constant, element_id, &[word(0)]),
            33..=64 => self.out.intern(Op::Constant, element_id, &[word(0), word(1)]),
            _ => self.out.intern(Op::Constant, element_id, &(0..width.div_ceil(32)).map(word).collect::<Vec<_>>()),
        };
        if count == 1 {
            return Val { id: scalar, ty };
        }
        let ids = self.constituents(ty, std::iter::repeat_n(scalar, count as usize));
        Val { id: self.out.intern(Op::ConstantComposite, self.type_id(ty), &ids), ty }
    }

    pub(super) fn int(&mut self, ty: Ty, value: u64) -> Val {
        self.number(ty, &[value])
    }

    /// The integer or float whose bits are set where `is_set` says so.
    pub(super) fn bit_pattern(&mut self, ty: Ty, is_set: impl Fn(u32) -> bool) -> Val {
        let word = |word: u32| (0..64).fold(0, |bits, bit| bits | u64::from(is_set(word * 64 + bit)) << bit);
        let words: Vec<u64> = (0..self.width(ty).div_ceil(64)).map(word).collect();
        self.number(ty, &words)
    }

    pub(super) fn all_ones(&mut self, ty: Ty) -> Val {
        self.bit_pattern(ty, |_| true)
    }

    pub(super) fn word(&mut self, value: u32) -> Val {
        let ty = self.int_type(32);
        self.int(ty, value.into())
    }

    pub(super) fn null(&mut self, ty: Ty) -> Val {
        match self.shape(ty) {
            Shape::Bool | Shape::Int(_) | Shape::Float(_) => self.int(ty, 0),
            // These have no null, and no use of one would be defined.
            Shape::Handle(Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage, _) => self.undef(ty),
            _ => Val { id: self.out.null(self.type_id(ty)), ty },
        }
    }

    pub(super) fn undef(&mut self, ty: Ty) -> Val {
        Val { id: self.out.undef(self.type_id(ty)), ty }
    }

    pub(super) fn label(&mut self, id: Id) {
        self.code.push(Op::Label, &[id]);
    }

    #[inline]
    pub(super) fn name(&mut self, id: Id, name: Name) {
        if name.is_empty() {
            return;
        }
        let text = &self.ir[name];
        // A name is only for people, so one that no instruction can hold is left out.
        if text.len() < usize::from(u16::MAX) && text.bytes().all(|byte| byte != 0) {
            self.out.set_name(id, text.as_bytes());
        }
    }

    /// The id of an `OpString`. A string ends at its first zero, and where the instruction is full.
    pub(super) fn string(&mut self, text: &str) -> Result<Id> {
        const MOST_BYTES: usize = (u16::MAX as usize - 3) * 4;
        self.sharing.pay_for_text(text)?;
        if let Some(&id) = self.strings.get(text) {
            return Ok(id);
        }
        let id = self.out.fresh_id();
        let kept = text.char_indices().take_while(|&(at, c)| c != '\0' && at + c.len_utf8() <= MOST_BYTES);
        let kept: String = kept.map(|(_, c)| c).collect();
        self.out.section_mut(Section::Sources).push_string(Op::String, &[id], kept.as_bytes(), &[]);
        self.strings.insert(text.to_owned(), id);
        Ok(id)
    }

    /// Calls a function of our own. `write` gives it its blocks, the first time.
    pub(super) fn call_routine<const N: usize>(
        &mut self,
        routine: Routine,
        result: Ty,
        arguments: [Val; N],
        write: impl FnOnce(&mut Self, [Val; N]) -> Result<()>,
    ) -> Result<Val> {
        let function = match self.routines.get(&routine) {
            Some(&function) => function,
            None => {
                let caller = std::mem::take(&mut self.code);
                let ty = self.function_type(result, arguments.map(|argument| argument.ty));
                let function = self.emit(Op::Function, result, &[0, self.type_id(ty)]).id;
                let parameters = arguments.map(|argument| self.emit(Op::FunctionParameter, argument.ty, &[]));
                write(self, parameters)?;
                self.code.push(Op::FunctionEnd, &[]);
                let code = std::mem::replace(&mut self.code, caller);
                match routine {
                    Routine::Import(_) => self.out.section_mut(Section::Declarations).append(&code),
                    _ => self.routine_code.append(&code),
                }
                if let Routine::Import(name) = &routine {
                    self.out.set_linkage(function, name.as_bytes(), crate::spirv::LinkageType::Import);
                }
                self.routines.insert(routine, function);
                function
            }
        };
        Ok(self.emit_ids(Op::FunctionCall, result, &[function], &arguments))
    }
}
