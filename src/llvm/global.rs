//! Global variables, functions and aliases, and the arguments and blocks of a function.

use super::arena::handle;
use super::keywords::keywords;
use super::{Align, Attachment, AttributeSet, AttributesId, InstructionId, List, LocationId, Module, Name, Run};
use super::{Handle, Type, TypeId, Value, ValueKind};

/// LLVM keeps the names that start with this for itself.
pub(super) const RESERVED_PREFIX: &str = "llvm.";

handle! {
    /// A variable, function or alias. Handles are in no useful order: [`Module::globals_in_order`] has the order.
    GlobalId
}
handle! {
    /// An argument of a function, numbered across the module.
    ArgumentId
}
handle! {
    /// A basic block, numbered across the module.
    BlockId
}

/// What variables, functions and aliases have in common.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Global {
    /// Empty for `@0` and its like.
    pub(crate) name: Name,
    /// The type of its content, or the function type.
    pub(crate) value_type: TypeId,
    /// The type of `@name` as a value: a pointer into its address space.
    pub(crate) pointer_type: TypeId,
    pub(crate) linkage: Linkage,
    pub(crate) visibility: Visibility,
    pub(crate) unnamed_address: UnnamedAddress,
    pub(crate) align: Align,
    pub(crate) section: Name,
    /// The name of its comdat, if it is in one.
    pub(crate) comdat: Name,
    /// Its metadata, other than `!dbg`.
    pub(crate) attachments: List<Attachment>,
    /// Where its name stands in text input, or its id in a SPIR-V input.
    pub(crate) offset: u32,
    pub(crate) kind: GlobalKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum GlobalKind {
    Variable(Variable),
    Function(Function),
    /// An alias of this constant. No chain of aliases is a cycle.
    Alias(Value),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Variable {
    /// `None` for a declaration.
    pub(crate) initializer: Option<Value>,
    pub(crate) constant: bool,
    pub(crate) externally_initialized: bool,
    pub(crate) thread_local: bool,
    pub(crate) attributes: AttributeSet,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Function {
    pub(crate) convention: CallingConvention,
    pub(crate) attributes: AttributesId,
    /// One for each parameter, in a declaration too.
    pub(crate) arguments: Run<ArgumentId>,
    /// Empty for a declaration. The first is the entry; the rest are in the order of the input, and may be unreachable.
    pub(crate) blocks: Run<BlockId>,
    /// The instructions of all its blocks.
    pub(crate) instructions: Run<InstructionId>,
    /// The line of its definition.
    pub(crate) location: LocationId,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Argument {
    pub(crate) ty: TypeId,
    pub(crate) name: Name,
}

/// A basic block: phis, then other instructions, then one terminator.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Block {
    pub(crate) name: Name,
    pub(crate) instructions: Run<InstructionId>,
}

/// A calling convention, by its number in LLVM.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct CallingConvention(pub(crate) u8);

impl CallingConvention {
    pub(crate) const C: Self = Self(0);
    pub(crate) const SPIR_FUNC: Self = Self(75);
    pub(crate) const SPIR_KERNEL: Self = Self(76);
}

keywords! {
    Linkage {
        External = 0, "external";
        Appending = 2, "appending";
        Internal = 3, "internal";
        ExternWeak = 7, "extern_weak";
        Common = 8, "common";
        Private = 9, "private";
        AvailableExternally = 12, "available_externally";
        Weak = 16, "weak";
        WeakOdr = 17, "weak_odr";
        LinkOnce = 18, "linkonce";
        LinkOnceOdr = 19, "linkonce_odr";
    }
}

impl Linkage {
    /// Whether other modules cannot see the name.
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Linkage::Internal | Linkage::Private)
    }
}

keywords! {
    Visibility {
        Default = 0, "default";
        Hidden = 1, "hidden";
        Protected = 2, "protected";
    }
}

keywords! {
    /// Whether the address of a global is of no account, so that equal ones may be merged.
    UnnamedAddress {
        No = 0, "";
        Global = 1, "unnamed_addr";
        Local = 2, "local_unnamed_addr";
    }
}

impl Global {
    /// A global with external linkage and nothing else set.
    pub(crate) fn new(name: Name, value_type: TypeId, pointer_type: TypeId, kind: GlobalKind) -> Self {
        Global {
            name,
            value_type,
            pointer_type,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            unnamed_address: UnnamedAddress::No,
            align: Align::NONE,
            section: Name::EMPTY,
            comdat: Name::EMPTY,
            attachments: List::EMPTY,
            offset: 0,
            kind,
        }
    }

    pub(crate) fn as_function(&self) -> Option<&Function> {
        match &self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub(crate) fn as_variable(&self) -> Option<&Variable> {
        match &self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub(crate) fn is_declaration(&self) -> bool {
        match self.kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(function) => function.blocks.is_empty(),
            GlobalKind::Alias(_) => false,
        }
    }
}

impl Module<'_> {
    /// Every global of the module, variables first, and each kind in the order of its definition.
    pub(crate) fn globals_in_order(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        self.order.iter().map(|&id| (id, &self[id]))
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = (GlobalId, &Global, &Function)> {
        self.globals_in_order().filter_map(|(id, global)| Some((id, global, global.as_function()?)))
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = (GlobalId, &Global, &Variable)> {
        self.globals_in_order().filter_map(|(id, global)| Some((id, global, global.as_variable()?)))
    }

    /// Whether `name` is one of LLVM's own, such as that of an intrinsic or of `llvm.used`.
    pub(crate) fn is_reserved(&self, name: Name) -> bool {
        self[name].starts_with(RESERVED_PREFIX)
    }

    /// The function that `value` names directly.
    pub(crate) fn as_function(&self, value: Value) -> Option<(GlobalId, &Function)> {
        match value.kind() {
            ValueKind::Global(id) => Some((id, self[id].as_function()?)),
            _ => None,
        }
    }

    /// The address space of a pointer, or of a vector of pointers.
    pub(crate) fn address_space(&self, ty: TypeId) -> Option<u32> {
        match self[self.scalar_type(ty)] {
            Type::Pointer(address_space) => Some(address_space),
            _ => None,
        }
    }

    pub(crate) fn add_global(&mut self, global: Global) -> GlobalId {
        let id = GlobalId::new(self.globals.len());
        self.globals.push(global);
        self.order.push(id);
        id
    }

    /// Adds an unnamed argument for each parameter of a function type.
    pub(crate) fn add_arguments(&mut self, function_type: TypeId) -> Run<ArgumentId> {
        let start = self.arguments.len();
        if let Type::Function { parameters, .. } = self[function_type] {
            self.arguments.extend(self.type_lists.get(parameters).iter().map(|&ty| Argument { ty, name: Name::EMPTY }));
        }
        Run::new(start, self.arguments.len())
    }
}
