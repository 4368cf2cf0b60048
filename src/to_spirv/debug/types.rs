//! Types other than arrays, and templates.

use super::chains::{is_structure, is_typedef};
use super::graph::{EntryId, Link, Operand};
use super::{Describer, Description, EXTRAS};
use crate::calls::debug::{Format, Instruction, Slot, numbers, slot};
use crate::calls::{Mapping, types};
use crate::error::Result;
use crate::llvm::debug::dwarf::{flag, tag};
use crate::llvm::debug::{Field, Node, NodeKind};
use crate::llvm::{Handle, MetadataId, Name, ValueKind};
use crate::spirv::StorageClass;
use crate::spirv::needs::implied_by;

impl<'a> Describer<'a> {
    /// The node that is written for a type. There is none for `void`.
    pub(super) fn written_type(&self, id: MetadataId) -> Option<Node<'a>> {
        use NodeKind::{BasicType, CompositeType, DerivedType, FixedPointType, StringType, SubroutineType};
        self.chains.types.of(self.ir, id).filter(|&node| match node.kind {
            CompositeType => is_structure(node) || matches!(node.tag(), tag::ARRAY | tag::ENUMERATION),
            kind => matches!(kind, BasicType | FixedPointType | DerivedType | StringType | SubroutineType),
        })
    }

    pub(super) fn ty(&mut self, id: MetadataId) -> Operand {
        let written = self.written_type(id);
        if self.ir.debug_node(id).is_some_and(is_typedef) && written.is_none_or(|node| node.id != id) {
            self.out.notes.rewrote("a typedef in debug information", "the type that it names", EXTRAS);
        }
        written.map_or(Operand::None, |node| self.link(node))
    }

    /// The basic type that `id` is a name for.
    pub(super) fn basic_type(&self, id: MetadataId) -> Option<Node<'a>> {
        self.chains.named_types.of(self.ir, id).filter(|node| node.kind == NodeKind::BasicType)
    }

    pub(super) fn define_type(&mut self, entry: EntryId, node: Node<'a>) -> Result<Description> {
        let tag = node.tag();
        Ok(match node.kind {
            NodeKind::SubroutineType => self.function_type(node)?,
            NodeKind::StringType => self.string_type(node),
            NodeKind::CompositeType if tag == tag::ARRAY => self.array(entry, node)?,
            NodeKind::CompositeType if tag == tag::ENUMERATION => self.enumeration(node)?,
            NodeKind::CompositeType => self.composite(entry, node)?,
            NodeKind::DerivedType => self.derived_type(node),
            _ => self.basic(node),
        })
    }

    fn basic(&mut self, node: Node<'a>) -> Description {
        let stated = node.number(Field::Encoding);
        let is_known = |&encoding: &u32| encoding != numbers::COMPLEX || self.format == Format::Shader200;
        let encoding = numbers::ENCODINGS.to_spirv(stated).filter(is_known).unwrap_or(numbers::UNSPECIFIED);
        if encoding == numbers::UNSPECIFIED && stated != 0 {
            self.note_dropped(format_args!("the encoding of `{}`", node.text(Field::Name)));
        }
        self.describe(Instruction::Basic, node, &[(slot::ENCODING, Operand::Number(encoding))])
    }

    fn string_type(&mut self, node: Node<'a>) -> Description {
        if !self.keeps_in_version_200("the length of a string") {
            return self.describe(Instruction::Basic, node, &[]);
        }
        let length = node.node(Field::Length).map_or(node.reference(Field::LengthExpression), |variable| variable.id);
        let given = [(Slot::Bound(Field::Length), self.bound(length))];
        self.describe(Instruction::StringType, node, &given)
    }

    fn derived_type(&mut self, node: Node<'a>) -> Description {
        if let Some(kind) = numbers::POINTERS.to_spirv(node.tag()) {
            let flags = Operand::Number(self.flags(node) | kind);
            let given = [(slot::STORAGE_CLASS, Operand::Number(self.storage_class(node).0)), (Slot::Flags, flags)];
            return self.describe(Instruction::Pointer, node, &given);
        }
        if let Some(qualifier) = numbers::QUALIFIERS.to_spirv(node.tag()) {
            return self.describe(Instruction::Qualifier, node, &[(slot::TAG, Operand::Number(qualifier))]);
        }
        match node.tag() {
            tag::MEMBER_POINTER => {
                let given = [(slot::CLASS, self.ty(node.reference(Field::Value)))];
                self.describe(Instruction::MemberPointer, node, &given)
            }
            _ if is_typedef(node) => {
                let basic = self.basic_type(node.id).filter(|_| !self.has_extras);
                let given = Vec::from_iter(basic.map(|basic| (Slot::Type, self.link(basic))));
                self.describe(Instruction::Typedef, node, &given)
            }
            _ => self.member(node),
        }
    }

    /// No value of the module has a storage class whose capability it lacks, so such a class is not asked for.
    fn storage_class(&self, pointer: Node<'a>) -> StorageClass {
        let space = pointer.number(Field::AddressSpace).saturating_sub(1);
        let class = u32::try_from(space).ok().and_then(|space| types::ADDRESS_SPACES.to_spirv(space));
        let is_free = |class: &StorageClass| {
            let needed = class.info().map_or(&[][..], |info| info.requires.capabilities());
            let mut declared = self.out.capabilities().flat_map(implied_by);
            self.format.is_non_semantic() || needed.is_empty() || declared.any(|declared| needed.contains(&declared))
        };
        class.filter(is_free).unwrap_or(StorageClass::Function)
    }

    fn function_type(&mut self, node: Node<'a>) -> Result<Description> {
        let (instruction, mut operands) = self.describe(Instruction::FunctionType, node, &[]);
        let types = node.list(Field::Elements);
        self.budget.spend(types.len())?;
        operands.push(match types.first().map(|&result| self.ty(result)) {
            None | Some(Operand::None) => Operand::Id(self.void.id()),
            Some(result) => result,
        });
        operands.extend(types.iter().skip(1).map(|&parameter| self.ty(parameter)));
        Ok((instruction, operands))
    }

    /// The type of a function whose own is not known.
    pub(super) fn plain_function_type(&mut self) -> Operand {
        self.plain_link((Instruction::FunctionType, vec![Operand::Number(0), Operand::Id(self.void.id())]))
    }

    fn enumeration(&mut self, node: Node<'a>) -> Result<Description> {
        let base_size = self.basic_type(node.reference(Field::Type)).map_or(0, |base| base.number(Field::Size));
        // spirv-val wants a size even of a forward declaration.
        let sizes = [node.number(Field::Size), base_size];
        let size = sizes.into_iter().find(|&size| size != 0 || self.has_extras).unwrap_or(u32::BITS.into());
        let given = [(slot::SIZE, self.bits(size))];
        let (instruction, mut operands) = self.describe(Instruction::Enumeration, node, &given);
        for enumerator in self.nodes(node, Field::Elements)? {
            let value = enumerator.number(Field::Value);
            let fitted = self.unsigned(value).or_else(|| (size <= 32).then(|| self.out.constant_u32(value as u32)));
            match fitted.filter(|_| enumerator.kind == NodeKind::Enumerator) {
                Some(value) => operands.extend([Operand::Id(value), self.string(enumerator.name(Field::Name))]),
                None => self.note_dropped("an enumerator that no constant of the module can hold"),
            }
        }
        Ok((instruction, operands))
    }

    fn composite(&mut self, entry: EntryId, node: Node<'a>) -> Result<Description> {
        let tag = numbers::COMPOSITES.to_spirv(node.tag()).unwrap_or(numbers::STRUCTURE);
        let (instruction, mut operands) =
            self.describe(Instruction::Composite, node, &[(slot::TAG, Operand::Number(tag))]);
        for element in self.nodes(node, Field::Elements)? {
            let is_written = match (element.kind, element.tag()) {
                (NodeKind::DerivedType, tag::MEMBER | tag::VARIABLE) => true,
                (NodeKind::DerivedType, tag::INHERITANCE) if element.has_flag(flag::VIRTUAL) => {
                    self.keeps_extra("a virtual base class")
                }
                (NodeKind::DerivedType, tag::INHERITANCE) => true,
                (NodeKind::Subprogram, _) => self.keeps_extra("the list of a class's methods"),
                (NodeKind::CompositeType, tag::VARIANT_PART) => {
                    self.note_dropped("the discriminant of a variant");
                    let content = Operand::Entry(self.entry(element), Link::Content);
                    let name = self.string(Name::EMPTY);
                    operands.push(self.own_member(entry, element, name, content));
                    false
                }
                // A nested type names the class as its scope too.
                _ if self.written_type(element.id).is_some_and(|ty| ty.id == element.id) => {
                    self.entry(element);
                    self.has_extras
                }
                _ => {
                    self.note_dropped("a friend or a property of a class");
                    false
                }
            };
            if is_written {
                self.owners.entry(element.id).or_insert(entry);
                operands.push(Operand::Entry(self.entry(element), Link::Member));
            }
        }
        self.template(entry, node)?;
        Ok((instruction, operands))
    }

    /// A member of `owner` that the input lacks, and that has the size of `node`.
    pub(super) fn own_member(&mut self, owner: EntryId, node: Node<'a>, name: Operand, ty: Operand) -> Operand {
        let given = [
            (slot::NAME, name),
            (Slot::Type, ty),
            (Slot::Parent, Operand::Entry(owner, Link::Other)),
            (Slot::Flags, Operand::Number(0)),
        ];
        let (instruction, operands) = self.describe(Instruction::Member, node, &given);
        Operand::Entry(self.plain_entry(instruction, operands), Link::Member)
    }

    /// A member or a base class.
    fn member(&mut self, node: Node<'a>) -> Description {
        let owner = self.owners.get(&node.id).copied().or_else(|| Some(self.entry(node.node(Field::Scope)?)));
        let parent = self.file_as_parent(node).or(owner.map(|owner| Operand::Entry(owner, Link::Other)));
        let is_static = node.has_flag(flag::STATIC_MEMBER);
        let ty = match self.ty(node.reference(Field::Type)) {
            Operand::Entry(ty, _) if !is_static => Operand::Entry(ty, Link::Content),
            ty => ty,
        };
        let mut given = vec![(Slot::Parent, parent.unwrap_or(Operand::None)), (Slot::Type, ty)];
        if node.tag() == tag::INHERITANCE {
            let base = self.written_type(node.reference(Field::Type));
            let is_class =
                base.is_some_and(|base| is_structure(base) && matches!(base.tag(), tag::CLASS | tag::STRUCTURE));
            // In a non-semantic set, spirv-val looks for the operands of the OpenCL set.
            if self.has_extras || is_class && !self.format.is_non_semantic() {
                return self.describe(Instruction::Inheritance, node, &given);
            }
            self.out.notes.rewrote("a base class in debug information", "a member without a name", EXTRAS);
            given.push((slot::SIZE, self.bits(base.map_or(0, |base| base.number(Field::Size)))));
        }
        let (instruction, mut operands) = self.describe(Instruction::Member, node, &given);
        let value = self.ir.metadata_value(node.reference(Field::Value)).filter(|_| is_static);
        operands.extend(value.and_then(|value| self.scalar(value)).map(Operand::Id));
        (instruction, operands)
    }

    /// Adds the template parameters of a composite or a function, if it has any.
    pub(super) fn template(&mut self, target: EntryId, node: Node<'a>) -> Result<()> {
        let mut operands = vec![Operand::Entry(target, Link::Other)];
        for parameter in self.nodes(node, Field::TemplateParameters)? {
            if parameter.tag() == tag::PARAMETER_PACK && !self.has_extras {
                self.out.notes.rewrote("a parameter pack in debug information", "its parameters", EXTRAS);
                let members: Vec<_> = self.nodes(parameter, Field::Value)?.collect();
                operands.extend(members.into_iter().filter_map(|member| self.parameter_link(member)));
            } else {
                operands.extend(self.parameter_link(parameter));
            }
        }
        if operands.len() > 1 {
            self.plain_entry(Instruction::Template, operands);
        }
        Ok(())
    }

    fn parameter_link(&mut self, parameter: Node<'a>) -> Option<Operand> {
        let is_written = match (parameter.kind, parameter.tag()) {
            (NodeKind::TemplateType, _) => true,
            (NodeKind::TemplateValue, tag::TEMPLATE_VALUE) => {
                self.parameter_value(parameter).is_some() || self.keeps_extra("a template parameter that is no number")
            }
            (NodeKind::TemplateValue, _) => self.keeps_extra("a template template parameter"),
            _ => false,
        };
        is_written.then(|| self.link(parameter))
    }

    fn parameter_value(&mut self, parameter: Node<'a>) -> Option<Operand> {
        let value = self.ir.metadata_value(parameter.reference(Field::Value))?;
        let id = match self.ir.strip_casts(value).kind() {
            ValueKind::Global(global) if self.ir[global].as_function().is_some() => {
                self.marks.globals[global.index()].filter(|&id| self.nameable_functions.contains(&id))
            }
            ValueKind::Global(_) => self.global_id(value).filter(|_| self.has_extras),
            _ if self.has_extras && self.ir.is_pointer(self.ir.type_of(value)) && self.ir.is_zero(value) => {
                let byte = self.out.int_type(8);
                let pointer = self.out.pointer_type(StorageClass::Function, byte);
                Some(self.out.null(pointer))
            }
            _ => self.scalar(value),
        };
        id.map(Operand::Id)
    }

    pub(super) fn template_parameter(&mut self, node: Node<'a>) -> Result<Description> {
        Ok(match node.tag() {
            tag::PARAMETER_PACK => {
                let (instruction, mut operands) = self.describe(Instruction::ParameterPack, node, &[]);
                operands.extend(self.nodes(node, Field::Value)?.filter_map(|member| self.parameter_link(member)));
                (instruction, operands)
            }
            tag::TEMPLATE_TEMPLATE => {
                let name =
                    self.ir.metadata_string(node.reference(Field::Value)).and_then(|name| self.ir.names.find(name));
                let given = [(slot::VALUE, self.string(name.unwrap_or_default()))];
                self.describe(Instruction::TemplateTemplate, node, &given)
            }
            _ => {
                let given = [(slot::VALUE, self.parameter_value(node).unwrap_or(Operand::None))];
                self.describe(Instruction::TemplateParameter, node, &given)
            }
        })
    }
}
