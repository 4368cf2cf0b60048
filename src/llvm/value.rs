//! Values, and the constants among them.

use std::fmt;

use super::arena::handle;
use super::{
    ArgumentId, CastOp, GlobalId, GlobalKind, InstructionId, List, MetadataId, Module, Name, Op, Run, Type, TypeId,
};

/// An operand, packed into 32 bits. [`Value::kind`] unpacks it, and `.into()` packs any of the handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Value(u32);

/// What a [`Value`] is. All handles are numbered across the whole module.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Instruction(InstructionId),
    Argument(ArgumentId),
    Constant(ConstantId),
    /// The address of a variable, function or alias.
    Global(GlobalId),
    /// Metadata as the argument of a call.
    Metadata(MetadataId),
}

const TAG_BITS: u32 = 3;
pub(super) const KINDS: usize = 1 << TAG_BITS;

impl Value {
    #[inline]
    pub(crate) fn kind(self) -> ValueKind {
        let index = self.0 >> TAG_BITS;
        match self.0 & ((1 << TAG_BITS) - 1) {
            0 => ValueKind::Instruction(InstructionId(index)),
            1 => ValueKind::Argument(ArgumentId(index)),
            2 => ValueKind::Constant(ConstantId(index)),
            3 => ValueKind::Global(GlobalId(index)),
            _ => ValueKind::Metadata(MetadataId(index)),
        }
    }

    /// Whether this is a constant or the address of a global.
    pub(crate) fn is_constant(self) -> bool {
        matches!(self.kind(), ValueKind::Constant(_) | ValueKind::Global(_))
    }

    /// Its kind as a number below [`KINDS`], and its handle as another.
    #[inline]
    pub(super) fn split(self) -> (usize, usize) {
        (self.0 as usize % KINDS, self.0 as usize >> TAG_BITS)
    }

    /// Whether this is the result of one of these instructions. It takes no branch.
    #[inline]
    pub(super) fn is_among(self, instructions: Run<InstructionId>) -> bool {
        self.0.rotate_right(TAG_BITS).wrapping_sub(instructions.start.0) < instructions.len() as u32
    }

    /// A stand-in for a value that is defined later; see [`Module::forward_reference`].
    pub(super) fn pending(key: u32) -> Value {
        Value(key << TAG_BITS | 7)
    }

    /// The key that was given to [`Value::pending`].
    #[inline]
    pub(crate) fn as_pending(self) -> Option<u32> {
        (self.0 & 7 == 7).then_some(self.0 >> TAG_BITS)
    }
}

macro_rules! pack {
    ($($handle:ty = $tag:literal),*) => {$(
        impl From<$handle> for Value {
            #[inline]
            fn from(handle: $handle) -> Value {
                Value(handle.0 << TAG_BITS | $tag)
            }
        }
    )*};
}
pack!(InstructionId = 0, ArgumentId = 1, ConstantId = 2, GlobalId = 3, MetadataId = 4);

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

handle! {
    /// An interned constant. Its operands always have lower handles than it has.
    ConstantId
}

handle! {
    /// The interned operation of a constant expression. Held apart, it does not double the size of every constant.
    ExpressionId
}

/// A constant and its type. None nests deeper than [`crate::limits::NESTING`] in a checked module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Constant {
    pub(crate) ty: TypeId,
    pub(crate) kind: ConstantKind,
}

/// The content of a constant. Apart from [`Self::Numbers`], each value has one form, however the input spelt it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ConstantKind {
    Undef,
    Poison,
    /// `null`, or `zeroinitializer` of a type that is neither an integer nor a float.
    Zero,
    /// An integer of up to 64 bits, zero-extended.
    Int(u64),
    /// The bits of a float of up to 64 bits.
    Float(u64),
    /// A wider integer or float: all of its words, lowest first.
    Wide(List<u64>),
    /// Every member of a struct, array or vector, strings and splats included. They are not all zero, all `undef` or
    /// all `poison`.
    Aggregate(List<Value>),
    /// An array of integers or floats of up to 64 bits, as bitcode lists them. They are not all zero. Tables can be
    /// most of a module, and this spares each of their members a constant of its own.
    Numbers(List<u64>),
    /// A constant expression: a cast, `getelementptr`, or whatever else older releases allow.
    Expression(ExpressionId),
    /// Inline assembly, which is only ever the callee of a call.
    InlineAsm {
        function_type: TypeId,
        text: Name,
        constraints: Name,
        side_effects: bool,
    },
}

impl Module<'_> {
    #[inline(always)]
    pub(crate) fn type_of(&self, value: Value) -> TypeId {
        match value.kind() {
            ValueKind::Instruction(id) => self[id].ty,
            ValueKind::Constant(id) => self[id].ty,
            _ => self.type_of_rarer(value),
        }
    }

    /// Apart from [`Module::type_of`], so that its many copies are two tests and no table of jumps.
    #[inline(never)]
    fn type_of_rarer(&self, value: Value) -> TypeId {
        match (value.kind(), value.as_pending()) {
            (ValueKind::Argument(id), _) => self[id].ty,
            (ValueKind::Global(id), _) => self[id].pointer_type,
            (_, Some(key)) => self.forward_references.get(key as usize).map_or(TypeId::VOID, |reference| reference.ty),
            _ => TypeId::METADATA,
        }
    }

    /// The content of `value`, if it is a constant other than the address of a global.
    #[inline]
    pub(crate) fn constant(&self, value: Value) -> Option<&ConstantKind> {
        match value.kind() {
            ValueKind::Constant(id) => Some(&self[id].kind),
            _ => None,
        }
    }

    /// The operation of an instruction or of a constant expression.
    pub(crate) fn op_of(&self, value: Value) -> Option<&Op> {
        match (value.kind(), self.constant(value)) {
            (ValueKind::Instruction(id), _) => Some(&self[id].op),
            (_, Some(&ConstantKind::Expression(id))) => Some(&self[id]),
            _ => None,
        }
    }

    /// An integer constant of up to 64 bits, zero-extended.
    #[inline]
    pub(crate) fn as_unsigned(&self, value: Value) -> Option<u64> {
        match self.constant(value)? {
            &ConstantKind::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// An integer constant of up to 64 bits, sign-extended.
    pub(crate) fn as_signed(&self, value: Value) -> Option<i64> {
        Some(self.sign_extended(self.type_of(value), self.as_unsigned(value)?))
    }

    /// The bits of an integer of the type `ty`, which has up to 64, as a signed number.
    pub(crate) fn sign_extended(&self, ty: TypeId, bits: u64) -> i64 {
        let unused = if let Type::Int(width @ 1..=64) = self[ty] { 64 - width } else { 0 };
        (bits as i64) << unused >> unused
    }

    /// The members of a [`ConstantKind::Aggregate`]. Any other value has none.
    pub(crate) fn members(&self, value: Option<Value>) -> &[Value] {
        match value.and_then(|value| self.constant(value)) {
            Some(&ConstantKind::Aggregate(members)) => &self[members],
            _ => &[],
        }
    }

    /// What `pointer` is made from by casts and by indices that are all zero.
    pub(crate) fn strip_casts(&self, mut pointer: Value) -> Value {
        // Unreachable code may hold cycles, and long chains are not worth following from each of their uses.
        for _ in 0..crate::limits::NESTING {
            pointer = match (self.op_of(pointer), pointer.kind()) {
                (Some(&Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. }), _) => value,
                (Some(&Op::GetElementPtr { pointer, indices, .. }), _)
                    if self[indices].iter().all(|&index| self.is_zero(index)) =>
                {
                    pointer
                }
                (_, ValueKind::Global(id)) => match self[id].kind {
                    GlobalKind::Alias(aliasee) => aliasee,
                    _ => break,
                },
                _ => break,
            };
        }
        pointer
    }

    /// The bytes of a constant array of `i8` up to its first zero.
    pub(crate) fn as_c_string(&self, value: Value) -> Option<Vec<u8>> {
        let Type::Array { element: TypeId::I8, .. } = self[self.type_of(value)] else { return None };
        match *self.constant(value)? {
            ConstantKind::Zero => Some(Vec::new()),
            ConstantKind::Numbers(bytes) => {
                Some(self[bytes].iter().map(|&byte| byte as u8).take_while(|&byte| byte != 0).collect())
            }
            ConstantKind::Aggregate(members) => {
                let bytes = self[members].iter().map(|&member| self.as_unsigned(member).map(|byte| byte as u8));
                bytes.take_while(|&byte| byte != Some(0)).collect()
            }
            _ => None,
        }
    }

    /// Whether `value` is `undef` or `poison`.
    pub(crate) fn is_undefined(&self, value: Value) -> bool {
        matches!(self.constant(value), Some(ConstantKind::Undef | ConstantKind::Poison))
    }

    /// Whether all bits of `value` are known to be zero.
    pub(crate) fn is_zero(&self, value: Value) -> bool {
        match self.constant(value) {
            Some(ConstantKind::Zero | ConstantKind::Int(0) | ConstantKind::Float(0)) => true,
            Some(&ConstantKind::Wide(words)) => self[words].iter().all(|&word| word == 0),
            _ => false,
        }
    }

    /// Interns a constant that is in its one form already. Its lists must be interned ones.
    pub(crate) fn intern_constant(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        ConstantId(self.constants.intern(Constant { ty, kind })).into()
    }

    /// The constant expression `op`, whose lists must be interned ones.
    pub(crate) fn constant_expression(&mut self, ty: TypeId, op: Op) -> Value {
        let id = ExpressionId(self.expressions.intern(op));
        self.intern_constant(ty, ConstantKind::Expression(id))
    }

    /// The integer or float of type `ty` with these bits, lowest word first, cut or zero-extended to fit.
    pub(crate) fn scalar_from_words(&mut self, ty: TypeId, words: &[u64]) -> Value {
        let (width, is_float) = match self[ty] {
            Type::Float(kind) => (kind.bits(), true),
            Type::Int(width) => (width, false),
            _ => return self.intern_constant(ty, ConstantKind::Zero),
        };
        let top_mask = u64::MAX >> (width.wrapping_neg() % 64);
        if width <= 64 {
            let bits = words.first().map_or(0, |word| word & top_mask);
            return self
                .intern_constant(ty, if is_float { ConstantKind::Float(bits) } else { ConstantKind::Int(bits) });
        }
        let mut words = words.to_vec();
        words.resize(width.div_ceil(64) as usize, 0);
        if let Some(top) = words.last_mut() {
            *top &= top_mask;
        }
        let words = self.word_lists.intern(&words);
        self.intern_constant(ty, ConstantKind::Wide(words))
    }

    /// The integer or float of type `ty` with these bits.
    pub(crate) fn scalar(&mut self, ty: TypeId, bits: u64) -> Value {
        self.scalar_from_words(ty, &[bits])
    }

    #[inline]
    pub(crate) fn int32(&mut self, value: u32) -> Value {
        self.small_int32s.get(value as usize).copied().flatten().unwrap_or_else(|| self.intern_int32(value))
    }

    #[inline(never)]
    fn intern_int32(&mut self, value: u32) -> Value {
        let constant = self.scalar(TypeId::I32, value.into());
        if let Some(known) = self.small_int32s.get_mut(value as usize) {
            *known = Some(constant);
        }
        constant
    }

    pub(crate) fn poison(&mut self, ty: TypeId) -> Value {
        self.intern_constant(ty, ConstantKind::Poison)
    }

    pub(crate) fn undef(&mut self, ty: TypeId) -> Value {
        self.intern_constant(ty, ConstantKind::Undef)
    }

    /// The zero of any type.
    pub(crate) fn zero(&mut self, ty: TypeId) -> Value {
        self.scalar_from_words(ty, &[])
    }

    /// A constant struct, array or vector.
    pub(crate) fn aggregate(&mut self, ty: TypeId, members: &[Value]) -> Value {
        let all = |kind| members.iter().all(|&member| self.constant(member) == Some(&kind));
        let kind = if members.iter().all(|&member| self.is_zero(member)) {
            ConstantKind::Zero
        } else if all(ConstantKind::Undef) {
            ConstantKind::Undef
        } else if all(ConstantKind::Poison) {
            ConstantKind::Poison
        } else {
            ConstantKind::Aggregate(self.value_lists.intern(members))
        };
        self.intern_constant(ty, kind)
    }

    /// A constant array of integers or floats of up to 64 bits, none of whose `numbers` has further bits.
    pub(crate) fn table(&mut self, ty: TypeId, numbers: &[u64]) -> Value {
        let is_zero = numbers.iter().all(|&bits| bits == 0);
        let kind = if is_zero { ConstantKind::Zero } else { ConstantKind::Numbers(self.word_lists.intern(numbers)) };
        self.intern_constant(ty, kind)
    }

    /// The constant `scalar` in every lane of `ty`, or `scalar` itself if `ty` is no vector.
    pub(crate) fn splat(&mut self, ty: TypeId, scalar: Value) -> Value {
        match self.lanes(ty) {
            Some(lanes) => self.aggregate(ty, &vec![scalar; lanes as usize]),
            None => scalar,
        }
    }

    /// A constant array of `i8`.
    pub(crate) fn byte_array(&mut self, bytes: &[u8]) -> Value {
        let ty = self.intern_type(Type::Array { element: TypeId::I8, length: bytes.len() as u64 });
        let mut known = [None; 256];
        let mut member =
            |byte: u8| *known[usize::from(byte)].get_or_insert_with(|| self.scalar(TypeId::I8, byte.into()));
        let members: Vec<Value> = bytes.iter().map(|&byte| member(byte)).collect();
        self.aggregate(ty, &members)
    }
}
