//! The module writer: all of the IR that lies outside the bodies of functions, and what each global id stands for.

mod annotations;
mod aux_data;
mod built_ins;
mod builtins;
mod constants;
pub(crate) mod debug;
pub(crate) mod decorations;
mod fold;
mod functions;
mod handles;
mod intrinsics;
mod kernel_arguments;
mod kernels;
pub(crate) mod names;
mod preamble;
pub(crate) mod signature;
mod symbols;
mod types;

use foldhash::{HashMap, HashSet};

use self::debug::Descriptions;
use self::signature::{MathFunction, Signature};
use super::input::Input;
use crate::growth::Budget;
use crate::llvm::{self, AttributesId, DataLayout, GlobalId, Name, TypeId, Value};
use crate::notes::Notes;
use crate::spirv::{self, Annotation, BuiltIn, Id, IdMap};

/// What an id stands for in the whole module.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Entry {
    /// Nothing so far.
    #[default]
    None,
    Type(TypeId),
    /// A constant or a global.
    Value(Value),
    /// An `OpConstant` of this type, which has up to 64 bits. Most are only members of tables, and never become values.
    Number(TypeId),
    /// An `OpString`.
    String(Name),
    /// A constant that takes instructions to make, such as a specialisation constant. Each function makes its own.
    Computed,
    /// The address of a built-in variable, by its place in [`Writer::built_ins`].
    BuiltIn(u32),
}

/// What every function shares. Each file of this folder writes one kind of thing through it.
pub(crate) struct Writer<'m> {
    pub(crate) input: &'m Input<'m>,
    pub(crate) ir: llvm::Module<'static>,
    pub(crate) budget: Budget,
    pub(crate) notes: Notes,
    entries: IdMap<Entry>,
    /// What `OpName` calls each id.
    names: IdMap<Name>,
    /// The layout of the types of the module, once something has needed it.
    layout: Option<DataLayout>,
    types: Types<'m>,
    pub(crate) symbols: Symbols,
    pub(crate) constants: Constants,
    pub(crate) built_ins: Vec<BuiltInVariable>,
    pub(crate) debug: Descriptions,
    /// A call that each has become.
    pub(crate) math_calls: HashMap<MathFunction, llvm::Call>,
    declared: Declared,
    argument_lists: StatedLists,
    argument_kinds: kernel_arguments::Known,
}

#[derive(Default)]
struct Types<'m> {
    /// How deeply each compound type nests.
    depths: HashMap<TypeId, usize>,
    struct_names: HashSet<Name>,
    /// The decorations of each struct that has been indexed, sorted by member.
    member_decorations: HashMap<spirv::TypeId, Vec<Annotation<'m>>>,
}

#[derive(Default)]
pub(crate) struct Symbols {
    /// The global of each function of the input, unless another function stands for it.
    pub(crate) functions: Vec<Option<GlobalId>>,
    /// The globals that have their names.
    named: HashMap<Name, GlobalId>,
    /// The functions that have a body, or will get one.
    defined: HashSet<GlobalId>,
    /// The globals that no other module sees, with the names that they get if nothing else takes them.
    local: Vec<(GlobalId, Name)>,
    /// The variables that have the text of an annotation.
    annotations: Vec<(GlobalId, String)>,
    /// The attributes for a call of each function that has any.
    pub(crate) call_attributes: HashMap<GlobalId, AttributesId>,
    /// Whether some function has an instruction or an import that work items may have to reach together.
    pub(crate) has_collective: bool,
}

#[derive(Default)]
pub(crate) struct Constants {
    /// The members of each composite that is [`Entry::Computed`].
    pub(crate) members: HashMap<Id, Vec<Id>>,
    /// The constants with a `SpecId`, and those of them that some function has made.
    pub(crate) specializable: Vec<Id>,
    pub(crate) made: HashSet<Id>,
    /// The constants in initialisers, once a specialisation constant has asked for them.
    pinned: Option<HashSet<Id>>,
    /// Whether an `OpUndef` has been met.
    pub(crate) has_undefined: bool,
    /// The constants that conditions are made from, each with zero in the place of `undef`.
    pub(crate) defined: HashMap<Value, Value>,
}

#[derive(Clone, Copy)]
pub(crate) struct BuiltInVariable {
    pub(crate) built_in: BuiltIn,
    pub(crate) content: TypeId,
    pointer_type: TypeId,
    /// The external variable, once its address is needed.
    global: Option<GlobalId>,
    pub(crate) is_read: bool,
}

/// The builtins that are declared so far.
#[derive(Default)]
struct Declared {
    functions: HashMap<Signature, GlobalId>,
    /// A buffer, so that finding a function allocates nothing.
    scratch: Signature,
}

/// The stated lists of the types and qualifiers of arguments, by their kind and the name of their kernel.
type StatedLists = HashMap<(&'static str, Name), Name>;

impl<'m> Writer<'m> {
    pub(crate) fn new(input: &'m Input<'m>, budget: Budget, notes: Notes) -> Self {
        Self {
            input,
            ir: llvm::Module::new(),
            budget,
            notes,
            entries: IdMap::new(input.spirv.bound()),
            names: IdMap::new(input.spirv.bound()),
            layout: None,
            types: Types::default(),
            symbols: Symbols::default(),
            constants: Constants::default(),
            built_ins: Vec::new(),
            debug: Descriptions::default(),
            math_calls: HashMap::default(),
            declared: Declared::default(),
            argument_lists: StatedLists::default(),
            argument_kinds: kernel_arguments::Known::default(),
        }
    }

    #[inline]
    pub(super) fn entry(&self, id: impl Into<Id>) -> Entry {
        self.entries.get(id)
    }

    #[inline]
    pub(super) fn set(&mut self, id: impl Into<Id>, entry: Entry) {
        self.entries.set(id, entry);
    }

    #[inline]
    pub(super) fn local_name(&self, id: impl Into<Id>) -> Name {
        self.names.get(id)
    }

    /// The same, interned, for a name that is compared with others.
    pub(super) fn name(&mut self, id: impl Into<Id>) -> Name {
        self.ir.names.shared(self.names.get(id))
    }
}
