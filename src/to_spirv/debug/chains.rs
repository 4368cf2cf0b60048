//! Where the chains of nodes end, such as that from a typedef to the type that it names.

use crate::calls::Mapping;
use crate::calls::debug::numbers;
use crate::llvm::debug::dwarf::{subprogram, tag};
use crate::llvm::debug::{Field, Node, NodeKind};
use crate::llvm::{self, Handle, MetadataId};

/// The node at the end of the chain from each node. It is `None` where that is the node itself.
pub(super) struct Ends(Vec<Option<MetadataId>>);

impl Ends {
    /// A chain goes on through the field that `next` gives. One that is a cycle ends in null.
    fn new<'m>(ir: &'m llvm::Module, nodes: &[Node<'m>], next: impl Fn(Node<'m>) -> Option<Field>) -> Self {
        let mut ends = vec![None; ir.metadata.len()];
        let mut path = Vec::new();
        for mut id in nodes.iter().filter(|&&node| next(node).is_some()).map(|node| node.id) {
            let end = loop {
                if let Some(end) = ends[id.index()] {
                    break end;
                }
                let Some(further) = ir.debug_node(id).and_then(|node| Some(node.reference(next(node)?))) else {
                    break id;
                };
                ends[id.index()] = Some(MetadataId::NULL);
                path.push(id);
                id = further;
            };
            path.drain(..).for_each(|id| ends[id.index()] = Some(end));
        }
        Self(ends)
    }

    pub(super) fn of<'m>(&self, ir: &'m llvm::Module, id: MetadataId) -> Option<Node<'m>> {
        ir.debug_node(self.0[id.index()].unwrap_or(id))
    }
}

pub(super) struct Chains {
    /// Through typedefs.
    pub(super) named_types: Ends,
    /// Through the types that are not written.
    pub(super) types: Ends,
    /// Through the scopes that are not written.
    pub(super) scopes: Ends,
    /// Through lexical blocks.
    pub(super) subprograms: Ends,
    /// From a location to that of the outermost call that it was inlined at.
    pub(super) calls: Ends,
    /// Through imports.
    pub(super) imports: Ends,
}

impl Chains {
    pub(super) fn new(ir: &llvm::Module, has_extras: bool) -> Self {
        let nodes: Vec<_> = (0..ir.metadata.len()).filter_map(|index| ir.debug_node(MetadataId::new(index))).collect();
        let named_types = Ends::new(ir, &nodes, |node| is_typedef(node).then_some(Field::Type));
        let is_passed_type = |node: Node<'_>| match node.kind {
            // spirv-val takes a typedef of a basic type alone.
            _ if is_typedef(node) => {
                !has_extras && named_types.of(ir, node.id).is_none_or(|named| named.kind != NodeKind::BasicType)
            }
            NodeKind::DerivedType => {
                let tags = [numbers::POINTERS, numbers::QUALIFIERS];
                node.tag() != tag::MEMBER_POINTER && tags.iter().all(|table| table.to_spirv(node.tag()).is_none())
            }
            kind => kind == NodeKind::SubrangeType,
        };
        let is_written_scope = |node: Node<'_>| match node.kind {
            NodeKind::CompileUnit | NodeKind::LexicalBlock | NodeKind::Namespace | NodeKind::Module => true,
            NodeKind::Subprogram => has_extras || is_definition(node),
            NodeKind::LexicalBlockFile => has_extras || ir.file_of(node.id) != ir.file_of(node.reference(Field::Scope)),
            _ => is_structure(node),
        };
        let is_block = |node: Node<'_>| matches!(node.kind, NodeKind::LexicalBlock | NodeKind::LexicalBlockFile);
        Chains {
            types: Ends::new(ir, &nodes, |node| is_passed_type(node).then_some(Field::Type)),
            scopes: Ends::new(ir, &nodes, |node| (!is_written_scope(node)).then_some(Field::Scope)),
            subprograms: Ends::new(ir, &nodes, |node| is_block(node).then_some(Field::Scope)),
            calls: Ends::new(ir, &nodes, |node| node.node(Field::InlinedAt).map(|_| Field::InlinedAt)),
            imports: Ends::new(ir, &nodes, |node| (node.kind == NodeKind::ImportedEntity).then_some(Field::Entity)),
            named_types,
        }
    }

    /// The function that `scope` is, or is a block of.
    pub(super) fn function_of(&self, ir: &llvm::Module, scope: MetadataId) -> Option<MetadataId> {
        self.subprograms.of(ir, scope).filter(|&node| is_definition(node)).map(|node| node.id)
    }
}

pub(super) fn is_typedef(node: Node<'_>) -> bool {
    node.kind == NodeKind::DerivedType && matches!(node.tag(), tag::TYPEDEF | tag::TEMPLATE_ALIAS)
}

/// Whether it is a class, a struct or a union.
pub(super) fn is_structure(node: Node<'_>) -> bool {
    node.kind == NodeKind::CompositeType && numbers::COMPOSITES.to_spirv(node.tag()).is_some()
}

pub(super) fn is_definition(node: Node<'_>) -> bool {
    node.kind == NodeKind::Subprogram && node.number(Field::SubprogramFlags) & subprogram::DEFINITION != 0
}
