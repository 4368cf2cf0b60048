//! LLVM IR in memory, with its readers and writers.
//!
//! A [`Module`] is a set of flat arenas. Everything in it is `Copy` and refers to the rest by `u32` handles, which are
//! numbered across the whole module, so a side table is a vector of `module.instructions.len()` (or `types`,
//! `constants`, `globals`, `arguments`, `blocks`) entries. Indexing the module with a handle, a [`Run`] of handles, a
//! [`List`] or a [`Name`] gives what it stands for:
//!
//! ```text
//! for (id, global, function) in module.functions() {
//!     let name: &str = &module[global.name];
//!     for block in function.blocks.iter() {
//!         for instruction in &module[module[block].instructions] {
//!             if let Op::Call(call) = instruction.op {
//!                 let arguments: &[Value] = &module[call.arguments];
//! ```
//!
//! A module from [`read`] is well formed: operands have the types that their operations need, each block ends with its
//! only terminator, phis match predecessors, and in reachable blocks each definition dominates its uses. The
//! signatures of intrinsics, attributes and the shapes of metadata are checked only in a module that is to be written.

mod arena;
mod attribute;
mod bitcode;
mod bounds;
mod build;
mod check;
mod check_error;
mod data_layout;
pub(crate) mod debug;
mod global;
mod instruction;
mod keywords;
mod layout_rules;
mod memory_effects;
mod metadata;
mod names;
mod operator;
mod outline;
mod places;
mod promote;
#[cfg(test)]
mod tests;
mod text;
mod typed_pointer;
mod types;
mod unread;
mod value;
mod value_table;

use std::ops::{Index, IndexMut};

pub(crate) use arena::{Handle, Interner, List, Pool, Run};
pub(crate) use attribute::*;
pub(crate) use check::Rules;
pub(crate) use check_error::CheckError;
pub(crate) use data_layout::DataLayout;
pub(crate) use global::*;
pub(crate) use instruction::*;
pub(crate) use layout_rules::LayoutRules;
pub(crate) use memory_effects::MemoryEffects;
pub(crate) use metadata::*;
pub(crate) use names::{Name, Names};
pub(crate) use operator::*;
pub(crate) use types::*;
pub(crate) use unread::is_unread_attribute;
pub(crate) use value::*;

use crate::error::Result;
use crate::growth::Allowance;
use crate::presized::FEW;

/// Reads text or bitcode of up to [`crate::limits::INPUT_BYTES`], and checks that it is well formed.
pub(crate) fn read(input: &[u8], allowance: Allowance, detail: debug::Detail) -> Result<Module<'_>> {
    let read = if bitcode::is_bitcode(input) { bitcode::read } else { text::read };
    let mut module = read(input, allowance.items(), detail)?;
    module.check(Rules::WellFormed)?;
    Ok(module)
}

/// Text that [`read`] takes in place of `input`, if that has bytes in its comments or strings that are not UTF-8.
#[cold]
pub(crate) fn as_utf8(input: &[u8]) -> Option<String> {
    let valid = &input[..str::from_utf8(input).err()?.valid_up_to()];
    let is_text = !bitcode::is_bitcode(input) && valid.iter().any(|byte| b";\"*".contains(byte));
    is_text.then(|| names::escape_stray_bytes(input))
}

/// A module of LLVM IR.
#[derive(Debug, Clone, Default)]
pub(crate) struct Module<'a> {
    /// The input, if it was text, for the places of errors.
    text: Option<&'a [u8]>,
    pub(crate) source_filename: Name,
    /// As the input has it, which may be empty. The readers accept any target.
    pub(crate) triple: Name,
    /// As the input has it, and what it says. [`Module::set_data_layout`] sets both.
    pub(crate) data_layout: Name,
    pub(crate) layout_rules: LayoutRules,
    /// `module asm`.
    pub(crate) assembly: Name,
    /// The input had a compile unit, whether or not it was kept.
    pub(crate) has_debug_information: bool,
    pub(crate) debug: debug::DebugInfo,
    pub(crate) unread_attributes: unread::UnreadAttributes,

    pub(crate) names: Names,
    pub(crate) types: Interner<Type>,
    pub(crate) constants: Interner<Constant>,
    /// The least constants of `i32`, by value. Each access to a lane or a field needs one.
    small_int32s: [Option<Value>; 16],
    pub(crate) expressions: Interner<Op>,
    pub(crate) attributes: Interner<Attributes>,
    pub(crate) metadata: Interner<Metadata>,
    pub(crate) named_metadata: Vec<NamedMetadata>,
    pub(crate) locations: Vec<Location>,

    pub(crate) globals: Vec<Global>,
    /// The globals that belong to the module, in order.
    pub(crate) order: Vec<GlobalId>,
    pub(crate) arguments: Vec<Argument>,
    pub(crate) blocks: Vec<Block>,
    pub(crate) instructions: Vec<Instruction>,

    /// Those of the function that is being built.
    forward_references: Vec<build::ForwardReference>,

    pub(crate) type_lists: Pool<TypeId>,
    pub(crate) value_lists: Pool<Value>,
    pub(crate) edge_lists: Pool<Edge>,
    pub(crate) integer_lists: Pool<u32>,
    pub(crate) word_lists: Pool<u64>,
    pub(crate) attribute_lists: Pool<Attribute>,
    pub(crate) attribute_set_lists: Pool<AttributeSet>,
    pub(crate) metadata_lists: Pool<MetadataId>,
    pub(crate) attachment_lists: Pool<Attachment>,
    field_lists: Pool<u64>,
    expression_lists: Pool<u64>,
}

impl Module<'_> {
    /// An empty module, with the entries that the constants of the handles stand for.
    pub(crate) fn new() -> Self {
        let mut module = Module::default();
        module.names.reserve(FEW);
        module.types.reserve(FEW);
        module.constants.reserve(FEW);
        module.metadata.reserve(FEW);
        for ty in types::PREDEFINED {
            module.intern_type(ty);
        }
        module.attributes.intern(Attributes::default());
        module.intern_metadata(Metadata::Null);
        module
    }
}

macro_rules! index_arenas {
    ($($handle:ty => $arena:ident: $item:ty),*) => {$(
        impl Index<$handle> for Module<'_> {
            type Output = $item;
            #[inline]
            fn index(&self, handle: $handle) -> &$item {
                &self.$arena[handle.index()]
            }
        }
    )*};
}
index_arenas!(
    TypeId => types: Type,
    ConstantId => constants: Constant,
    ExpressionId => expressions: Op,
    AttributesId => attributes: Attributes,
    MetadataId => metadata: Metadata
);

macro_rules! index_vectors {
    ($($handle:ty => $arena:ident: $item:ty),*) => {$(
        index_arenas!($handle => $arena: $item);

        impl IndexMut<$handle> for Module<'_> {
            #[inline]
            fn index_mut(&mut self, handle: $handle) -> &mut $item {
                &mut self.$arena[handle.index()]
            }
        }

        impl Index<Run<$handle>> for Module<'_> {
            type Output = [$item];
            #[inline]
            fn index(&self, run: Run<$handle>) -> &[$item] {
                &self.$arena[run.range()]
            }
        }
    )*};
}
index_vectors!(
    GlobalId => globals: Global,
    ArgumentId => arguments: Argument,
    BlockId => blocks: Block,
    InstructionId => instructions: Instruction
);

macro_rules! index_pools {
    ($($pool:ident: $item:ty),*) => {$(
        impl Index<List<$item>> for Module<'_> {
            type Output = [$item];
            #[inline]
            fn index(&self, list: List<$item>) -> &[$item] {
                self.$pool.get(list)
            }
        }
    )*};
}
index_pools!(
    type_lists: TypeId,
    value_lists: Value,
    edge_lists: Edge,
    integer_lists: u32,
    word_lists: u64,
    attribute_lists: Attribute,
    attribute_set_lists: AttributeSet,
    metadata_lists: MetadataId,
    attachment_lists: Attachment
);

impl Index<Name> for Module<'_> {
    type Output = str;
    #[inline]
    fn index(&self, name: Name) -> &str {
        self.names.get(name)
    }
}
