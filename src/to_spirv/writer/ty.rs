//! The SPIR-V types that have been made, and values of them.

use foldhash::HashMap;

use crate::llvm::{self, FloatKind, Handle, Type, TypeId};
use crate::presized;
use crate::spirv::{self, Id, Op, Operands, StorageClass};

/// A SPIR-V type. Two are the same exactly when their handles are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ty(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TyKind {
    Void,
    Bool,
    Int(u32),
    Float(FloatKind),
    /// A vector of two lanes or more. One of a single lane is its element.
    Vector(Ty, u32),
    /// A vector that the target lacks. It is an array of shorter vectors or of single lanes, padded to its size.
    Lanes(Ty, u32),
    /// An array, with the id of its length.
    Array(Ty, Id),
    /// A struct, or an array of no elements, which is a struct without members.
    Struct(spirv::TypeId),
    Pointer(StorageClass, Ty),
    Function(spirv::TypeId),
    /// An image, sampler, event or other opaque type.
    Handle(Op, spirv::TypeId),
}

/// A translated value.
///
/// It carries its own type. Whoever needs another type for it casts it there, so a poor choice of pointee costs a cast
/// and never a fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Val {
    pub(crate) id: Id,
    pub(crate) ty: Ty,
}

impl Operands for Val {
    fn write(self, words: &mut Vec<u32>) {
        self.id.write(words);
    }
}

impl Operands for &Val {
    fn write(self, words: &mut Vec<u32>) {
        self.id.write(words);
    }
}

struct Entry {
    id: spirv::TypeId,
    kind: TyKind,
}

pub(crate) struct Types {
    /// By [`Ty`].
    entries: Vec<Entry>,
    by_kind: HashMap<TyKind, Ty>,
    /// By LLVM type.
    translated: Vec<Option<Ty>>,
    sources: HashMap<Ty, TypeId>,
    /// The named structs, once one has been looked for.
    structs: Option<HashMap<llvm::Name, TypeId>>,
}

impl Types {
    pub(crate) fn new(ir: &llvm::Module) -> Self {
        Types {
            entries: Vec::with_capacity(presized::FEW),
            by_kind: presized::map(),
            translated: vec![None; ir.types.len()],
            sources: HashMap::default(),
            structs: None,
        }
    }

    pub(crate) fn id(&self, ty: Ty) -> spirv::TypeId {
        self.entries[ty.0 as usize].id
    }

    pub(crate) fn kind(&self, ty: Ty) -> TyKind {
        self.entries[ty.0 as usize].kind
    }

    pub(crate) fn find(&self, kind: TyKind) -> Option<Ty> {
        self.by_kind.get(&kind).copied()
    }

    pub(crate) fn add(&mut self, id: spirv::TypeId, kind: TyKind) -> Ty {
        let ty = Ty(self.entries.len() as u32);
        self.entries.push(Entry { id, kind });
        self.by_kind.insert(kind, ty);
        ty
    }

    pub(super) fn translation_of(&self, source: TypeId) -> Option<Ty> {
        self.translated[source.index()]
    }

    pub(super) fn set_translation(&mut self, source: TypeId, ty: Ty) {
        self.translated[source.index()] = Some(ty);
        if matches!(self.kind(ty), TyKind::Struct(_) | TyKind::Handle(..)) {
            self.sources.insert(ty, source);
        }
    }

    /// The LLVM type of a struct or of a target extension type.
    pub(crate) fn source_of(&self, ty: Ty) -> Option<TypeId> {
        self.sources.get(&ty).copied()
    }

    pub(super) fn has_spread_vectors(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.kind, TyKind::Lanes(..)))
    }

    pub(super) fn struct_named(&mut self, ir: &llvm::Module, name: llvm::Name) -> Option<TypeId> {
        self.structs.get_or_insert_with(|| structs_by_name(ir)).get(&name).copied()
    }
}

/// The instances of a class template are `name`, `name.0` and so on, and a mangled name does not tell which it means.
/// The wrong one mostly costs a cast. But no matrix can be emulated behind a cast, so such a module has no `name`.
fn structs_by_name(ir: &llvm::Module) -> HashMap<llvm::Name, TypeId> {
    let named = ir.types.iter().enumerate().filter_map(|(index, ty)| match *ty {
        Type::Struct { name, .. } | Type::Opaque { name } => Some((name, TypeId::new(index))),
        _ => None,
    });
    let mut structs: HashMap<_, _> = named.clone().collect();
    if ir.types.iter().any(|ty| matches!(*ty, Type::Target { name, .. } if &ir[name] == "spirv.CooperativeMatrixKHR")) {
        let numbered = named.filter_map(|(name, _)| ir[name].rsplit_once('.'));
        for (stem, _) in numbered.filter(|(_, number)| number.parse::<u32>().is_ok()) {
            ir.names.find(stem).and_then(|stem| structs.remove(&stem));
        }
    }
    structs
}
