//! Operations without effects, which instructions and constant expressions share.
//!
//! All of it works in any [`Context`], and so can only compute values. It cannot store, branch or call. The methods of
//! the context are the vocabulary: operands, lanes and arithmetic. The translations are free functions.

pub(super) mod addresses;
mod arithmetic;
pub(super) mod bitcast;
pub(super) mod composites;
pub(super) mod displaced;
mod floats;
mod lanes;
mod operands;
pub(super) mod operators;
pub(super) mod pieces;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::analysis::Analyses;
use super::analysis::reach::Uses;
use super::analysis::target::Target;
use super::pointees::Pointees;
use super::writer::Writer;
use super::writer::ty::{Ty, Val};
use crate::error::{Error, Result};
use crate::llvm::{self, ConstantId, Flags, GlobalId, Value};
use crate::spirv::{self, Id, Op, Operands};

/// The translation of one function or one initialiser.
pub(super) struct Context<'w, 'a, B> {
    pub(super) ir: &'a llvm::Module<'a>,
    pub(super) target: &'a Target<'a>,
    pub(super) analyses: &'a Analyses<'a>,
    pub(super) pointees: &'w Pointees,
    pub(super) writer: &'w mut Writer<'a>,
    pub(super) body: B,
    pub(super) uses: Uses,
    /// How many aliases of expressions are being translated, one within another.
    pub(super) aliases: usize,
    /// The computed constants that have been translated.
    computed: HashMap<ConstantId, Lowered>,
    built_in_addresses: Vec<BuiltInAddress>,
    /// The pieces of each long vector that has been put together.
    pieces: HashMap<Id, Ids>,
    /// The last vector that was computed in parts, and those.
    pub(super) last_spread: Option<(Val, Vec<Val>)>,
}

/// What a function and an initialiser do differently.
pub(super) trait Body: Sized {
    /// Makes the value that `op` computes.
    fn emit(&mut self, out: &mut spirv::Module, op: Op, result_type: spirv::TypeId, operands: impl Operands) -> Id;

    /// The translation of an argument or of the result of an instruction.
    fn local(&self, value: Value) -> Lowered;

    /// The address of a global.
    fn global(cx: &mut Context<Self>, id: GlobalId) -> Result<Lowered>;

    /// Translates a constant that holds an address or an expression.
    fn compute(cx: &mut Context<Self>, id: ConstantId) -> Result<Lowered>;

    /// `value` as a member of such a constant.
    fn member(cx: &mut Context<Self>, value: Val) -> Val;

    /// Such a constant, from its constituents.
    fn aggregate(cx: &mut Context<Self>, ty: Ty, constituents: &[Id]) -> Val;

    /// Passes on what the flags of an arithmetic operation promise.
    fn apply_flags(cx: &mut Context<Self>, result: Val, flags: Flags);

    /// Chooses between two images or samplers, which `OpSelect` does not take.
    fn select_handle(cx: &mut Context<Self>, condition: Val, if_true: Val, if_false: Val) -> Val;
}

/// What a value of the IR has become.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Lowered {
    /// The result of what gives none.
    Nothing,
    Value(Val),
    /// An address within a built-in variable.
    BuiltIn(BuiltInHandle),
}

impl Lowered {
    /// The value, for a use that takes nothing else.
    pub(super) fn value(self) -> Result<Val> {
        match self {
            Lowered::Value(value) => Ok(value),
            Lowered::Nothing => Err(Error::malformed("this uses the result of a builtin that has none")),
            Lowered::BuiltIn(_) => Err(misused_built_in()),
        }
    }
}

#[cold]
fn misused_built_in() -> Error {
    Error::unsupported("the address of a built-in variable is used for something other than loading from it")
        .with_help("load the value first, and pass that on")
}

impl From<Val> for Lowered {
    fn from(value: Val) -> Self {
        Lowered::Value(value)
    }
}

impl From<Option<Val>> for Lowered {
    fn from(value: Option<Val>) -> Self {
        value.map_or(Lowered::Nothing, Lowered::Value)
    }
}

/// The IR reaches a built-in variable through casts and byte offsets in the global address space, which the `Input`
/// class does not allow. So such an address is only noted, and a load from it picks from the whole variable.
#[derive(Clone, Copy)]
pub(crate) struct BuiltInAddress {
    pub(super) variable: Val,
    /// What the IR takes the variable to hold.
    pub(super) content: Ty,
    /// Bytes from the start, to which `variable_offset` is added.
    pub(super) offset: u64,
    pub(super) variable_offset: Option<Val>,
}

/// A [`BuiltInAddress`] that a context has noted.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BuiltInHandle(u32);

/// The operands of an instruction that may have any number, and mostly has few.
pub(super) type Ids = SmallVec<[Id; 8]>;

impl<'w, 'a, B: Body> Context<'w, 'a, B> {
    pub(super) fn new(writer: &'w mut Writer<'a>, pointees: &'w Pointees, body: B) -> Self {
        Context {
            ir: writer.ir,
            target: writer.target,
            analyses: writer.analyses,
            pointees,
            writer,
            body,
            uses: Uses::default(),
            aliases: 0,
            computed: HashMap::default(),
            built_in_addresses: Vec::new(),
            pieces: HashMap::default(),
            last_spread: None,
        }
    }

    /// The value of type `ty` that `op` computes: an instruction in a function, and a constant in an initialiser.
    pub(super) fn emit(&mut self, op: Op, ty: Ty, operands: impl Operands) -> Val {
        let result_type = self.writer.type_id(ty);
        Val { id: self.body.emit(&mut self.writer.out, op, result_type, operands), ty }
    }

    pub(super) fn note_address(&mut self, address: BuiltInAddress) -> Lowered {
        let handle = BuiltInHandle(self.built_in_addresses.len() as u32);
        self.built_in_addresses.push(address);
        Lowered::BuiltIn(handle)
    }

    pub(super) fn built_in_address(&self, handle: BuiltInHandle) -> BuiltInAddress {
        self.built_in_addresses[handle.0 as usize]
    }
}
