//! Types, with their members and template parameters.

use foldhash::HashMap;

use super::{DebugInst, Description, Reader, Sort};
use crate::calls::debug::{Instruction, Slot, numbers, slot};
use crate::calls::{Mapping, types};
use crate::llvm::debug::dwarf::{encoding, flag, tag};
use crate::llvm::debug::{Field, Fields, NodeKind};
use crate::llvm::{Metadata, MetadataId};
use crate::spirv::{Id, StorageClass};

impl<'m> Reader<'_, 'm> {
    /// Any instruction that [`Reader::declare`] has no other code for.
    pub(super) fn ty(&mut self, inst: DebugInst<'m>) -> Option<Description> {
        use Instruction as I;
        let (mut fields, place) = self.fields(inst);
        let base = self.type_at(inst);
        let mut size = fields.get(Field::Size);
        let (kind, sort) = match inst.instruction {
            I::Basic => (self.basic(inst, &mut fields), Sort::Type),
            I::Pointer => {
                size = self.pointer(inst, &mut fields);
                (NodeKind::DerivedType, Sort::Type)
            }
            I::Qualifier | I::Typedef => {
                let qualifier = || numbers::QUALIFIERS.to_llvm(inst.number_at(slot::TAG));
                fields.number(Field::Tag, if inst.instruction == I::Typedef { tag::TYPEDEF } else { qualifier()? });
                size = base.size;
                (NodeKind::DerivedType, Sort::Type)
            }
            I::MemberPointer => {
                let class = self.type_of(inst.id_at(slot::CLASS)?).node;
                fields.number(Field::Tag, tag::MEMBER_POINTER).handle(Field::Value, class);
                // LLVM takes this to be as large as the member.
                size = base.size;
                (NodeKind::DerivedType, Sort::Type)
            }
            I::Array | I::DynamicArray | I::Vector => {
                size = self.array(inst, &mut fields);
                (NodeKind::CompositeType, Sort::Type)
            }
            I::Subrange => (self.subrange(inst, &mut fields), Sort::Subrange),
            I::StringType => (self.string_type(&mut fields), Sort::Type),
            I::FunctionType => {
                let types: Vec<_> = inst.rest().iter().map(|&id| self.type_of(id).node).collect();
                fields.handle(Field::Elements, self.writer.ir.intern_node(&types));
                (NodeKind::SubroutineType, Sort::FunctionType)
            }
            I::Enumeration => (self.enumeration(inst, &mut fields), Sort::Type),
            I::Member | I::Inheritance => (self.member(inst, &mut fields, place)?, Sort::Member),
            I::TemplateParameter | I::TemplateTemplate | I::ParameterPack => {
                (self.template_parameter(inst, &mut fields)?, Sort::TemplateParameter)
            }
            _ => return None,
        };
        let description = Description { size, ..self.add(kind, &fields, sort, place) };
        if inst.instruction == I::Enumeration && place.function == MetadataId::NULL {
            self.lists.entry((place.unit, Field::Enumerations)).or_default().push(description.node);
        }
        Some(description)
    }

    fn basic(&mut self, inst: DebugInst<'m>, fields: &mut Fields) -> NodeKind {
        let encoding = numbers::ENCODINGS.to_llvm(inst.number_at(slot::ENCODING));
        fields.number(Field::Tag, if encoding.is_some() { tag::BASE_TYPE } else { tag::UNSPECIFIED });
        fields.number(Field::Encoding, encoding.unwrap_or(0));
        NodeKind::BasicType
    }

    /// The type in a place where LLVM takes no `void`.
    pub(super) fn stated_type(&mut self, inst: DebugInst<'m>) -> MetadataId {
        let stated = self.type_at(inst);
        if matches!(stated.sort, Sort::Type | Sort::Composite) {
            return stated.node;
        }
        let mut fields = Fields::default();
        fields.number(Field::Tag, tag::UNSPECIFIED).handle(Field::Name, self.writer.ir.names.intern("unknown"));
        self.writer.ir.intern_debug(NodeKind::BasicType, &fields)
    }

    /// Fills in the fields of a pointer or a reference, and gives its size in bits.
    fn pointer(&mut self, inst: DebugInst<'m>, fields: &mut Fields) -> u64 {
        let kind = inst.number_at(Slot::Flags) & (numbers::LVALUE_REFERENCE | numbers::RVALUE_REFERENCE);
        let space = types::ADDRESS_SPACES.to_llvm(StorageClass(inst.number_at(slot::STORAGE_CLASS)));
        let size = self.writer.ir.width(self.writer.input.size_type).into();
        fields.number(Field::Tag, numbers::POINTERS.to_llvm(kind).unwrap_or(tag::POINTER)).number(Field::Size, size);
        fields.number(Field::Flags, fields.get(Field::Flags) & (flag::ARTIFICIAL | flag::OBJECT_POINTER));
        fields.number(Field::AddressSpace, space.map_or(0, |space| space + 1));
        size
    }

    /// Fills in the fields of an array or a vector, and gives its size in bits.
    fn array(&mut self, inst: DebugInst<'m>, fields: &mut Fields) -> u64 {
        let mut ranges = Vec::new();
        let operands = inst.rest();
        if inst.instruction == Instruction::Vector {
            let count = self.constant_bound(inst.number_at(slot::COUNT).into());
            ranges.push(self.range([(Field::Count, count)]));
            fields.number(Field::Flags, flag::VECTOR);
        } else if operands.iter().any(|&id| self.writer.debug.of(id, Sort::Subrange).is_some()) {
            ranges.extend(operands.iter().filter_map(|&id| Some(self.writer.debug.of(id, Sort::Subrange)?.node)));
        } else if let Some((extents, starts)) = self.extents_and_starts(operands) {
            for (&extent, &start) in extents.iter().zip(starts) {
                let is_count = self.writer.debug.get(extent).is_none() || self.is_c;
                let field = if is_count { Field::Count } else { Field::UpperBound };
                let bounds = [(field, self.bound(extent)), (Field::LowerBound, self.bound(start))];
                ranges.push(self.range(bounds));
            }
        } else {
            for &count in operands {
                let count = self.bound(count);
                ranges.push(self.range([(Field::Count, count)]));
            }
        }
        if ranges.is_empty() {
            ranges.push(self.range([]));
        }
        let ir = &self.writer.ir;
        let count = |&range: &MetadataId| {
            let range = ir.debug_node(range)?;
            let constant = |field| ir.as_signed(ir.metadata_value(range.reference(field))?);
            let from_bounds = || constant(Field::UpperBound)?.checked_sub(constant(Field::LowerBound)?)?.checked_add(1);
            // Fortran compilers give an array whose extent is computed the size of one element.
            let count = u64::try_from(constant(Field::Count).or_else(from_bounds).unwrap_or(1)).ok()?;
            // A vector of three lanes has the size of one of four.
            if inst.instruction == Instruction::Vector { count.checked_next_power_of_two() } else { Some(count) }
        };
        let size =
            ranges.iter().try_fold(self.type_at(inst).size, |size, range| size.checked_mul(count(range)?)).unwrap_or(0);
        fields.number(Field::Tag, tag::ARRAY).number(Field::Size, size);
        fields.handle(Field::Type, self.stated_type(inst)).handle(Field::Elements, self.tuple(&ranges));
        for field in [Field::DataLocation, Field::Associated, Field::Allocated] {
            self.drop_constant(fields, field);
        }
        size
    }

    /// LLVM takes only a variable or an expression in this field.
    fn drop_constant(&self, fields: &mut Fields, field: Field) {
        if self.writer.ir.metadata_value(fields.reference(field)).is_some() {
            fields.handle(field, MetadataId::NULL);
        }
    }

    /// The Khronos translator writes the lower bound of each dimension after the counts, and so do we if there are any.
    fn extents_and_starts(&self, operands: &'m [Id]) -> Option<(&'m [Id], &'m [Id])> {
        const TRANSLATORS: [u32; 2] = [0, 6];
        let spirv = self.writer.input.spirv;
        let (extents, starts) = operands.split_at(operands.len() / 2);
        // Its early releases wrote counts alone.
        let are_counts =
            self.is_c && starts.iter().all(|&id| spirv.constant_value(id).is_some_and(|bits| bits as i64 > 0));
        (extents.len() == starts.len() && TRANSLATORS.contains(&(spirv.generator >> 16)) && !are_counts)
            .then_some((extents, starts))
    }

    fn range<const N: usize>(&mut self, bounds: [(Field, MetadataId); N]) -> MetadataId {
        let mut fields = Fields::default();
        bounds.into_iter().for_each(|(field, bound)| _ = fields.handle(field, bound));
        self.settle_extent(&mut fields);
        self.writer.ir.intern_debug(NodeKind::Subrange, &fields)
    }

    fn subrange(&mut self, inst: DebugInst<'m>, fields: &mut Fields) -> NodeKind {
        inst.rest().iter().take(1).for_each(|&stride| _ = fields.handle(Field::Stride, self.bound(stride)));
        self.settle_extent(fields);
        NodeKind::Subrange
    }

    /// LLVM wants either a count or an upper bound, and -1 for a count that is not known.
    fn settle_extent(&mut self, fields: &mut Fields) {
        let ir = &self.writer.ir;
        let count = fields.reference(Field::Count);
        let is_negative = ir.metadata_value(count).and_then(|count| ir.as_signed(count)).is_some_and(|count| count < 0);
        match (count == MetadataId::NULL || is_negative, fields.get(Field::UpperBound)) {
            (true, 0) => fields.handle(Field::Count, self.constant_bound(-1)),
            (true, _) => fields.handle(Field::Count, MetadataId::NULL),
            (false, _) => fields.handle(Field::UpperBound, MetadataId::NULL),
        };
    }

    fn string_type(&mut self, fields: &mut Fields) -> NodeKind {
        self.drop_constant(fields, Field::Length);
        let ir = &self.writer.ir;
        if ir.expression(fields.reference(Field::Length)).is_some() {
            fields.number(Field::LengthExpression, fields.get(Field::Length)).handle(Field::Length, MetadataId::NULL);
        }
        if ir.expression(fields.reference(Field::DataLocation)).is_none() {
            fields.handle(Field::DataLocation, MetadataId::NULL);
        }
        let character = ir.debug_node_of(NodeKind::BasicType, fields.reference(Field::Type));
        fields
            .number(Field::Tag, tag::STRING_TYPE)
            .number(Field::Encoding, character.map_or(0, |ty| ty.number(Field::Encoding)));
        NodeKind::StringType
    }

    fn enumeration(&mut self, inst: DebugInst<'m>, fields: &mut Fields) -> NodeKind {
        /// How many typedefs are looked through.
        const DEPTH: usize = 8;
        let spirv = self.writer.input.spirv;
        let ir = &self.writer.ir;
        let bases = std::iter::successors(ir.debug_node(fields.reference(Field::Type)), |ty| ty.node(Field::Type));
        let base = bases.take(DEPTH).find(|ty| ty.kind == NodeKind::BasicType).map(|ty| ty.number(Field::Encoding));
        let is_unsigned = matches!(base, Some(encoding::UNSIGNED | encoding::UNSIGNED_CHAR | encoding::BOOLEAN));
        let is_narrow_and_signed = base.is_some() && !is_unsigned && fields.get(Field::Size) <= 32;
        let mut enumerators = Vec::new();
        for &[value, name] in inst.rest().as_chunks().0 {
            let bits = spirv.constant_value(value).unwrap_or(0);
            let mut enumerator = Fields::default();
            enumerator
                .number(Field::Size, u64::BITS)
                .handle(Field::Name, self.string(name))
                .number(Field::IsUnsigned, is_unsigned);
            enumerator.number(Field::Value, if is_narrow_and_signed { i64::from(bits as i32) as u64 } else { bits });
            enumerators.push(self.writer.ir.intern_debug(NodeKind::Enumerator, &enumerator));
        }
        fields.number(Field::Tag, tag::ENUMERATION).handle(Field::Elements, self.tuple(&enumerators));
        fields.number(Field::Flags, fields.get(Field::Flags) & (flag::FORWARD | flag::ENUM_CLASS | flag::PUBLIC));
        NodeKind::CompositeType
    }

    fn member(&mut self, inst: DebugInst<'m>, fields: &mut Fields, owner: Description) -> Option<NodeKind> {
        /// From this version on, a static member is a variable.
        const DWARF_5: u32 = 5;
        fields
            .handle(Field::Scope, Some(owner).filter(|owner| matches!(owner.sort, Sort::Composite | Sort::File))?.node);
        fields.handle(Field::Type, self.stated_type(inst));
        let size = fields.get(Field::Size);
        let whole = self.type_at(inst).size;
        if inst.instruction == Instruction::Inheritance {
            fields.number(Field::Tag, tag::INHERITANCE);
        } else if fields.get(Field::Flags) & flag::STATIC_MEMBER != 0 {
            fields.number(Field::Tag, if self.dwarf_version >= DWARF_5 { tag::VARIABLE } else { tag::MEMBER });
            inst.rest().iter().take(1).for_each(|&value| _ = fields.handle(Field::Value, self.value_node(value)));
        } else if fields.get(Field::Flags) & flag::BIT_FIELD != 0
            || (1..whole).contains(&size) && self.type_at(inst).sort == Sort::Type
        {
            // The extra data is where the unit of storage starts.
            let offset = fields.get(Field::Offset);
            let start = self.constant_bound((offset - offset.checked_rem(whole).unwrap_or(0)) as i64);
            fields.number(Field::Tag, tag::MEMBER).handle(Field::Value, start);
            fields.number(Field::Flags, fields.get(Field::Flags) | flag::BIT_FIELD);
        } else {
            fields.number(Field::Tag, tag::MEMBER);
        }
        Some(NodeKind::DerivedType)
    }

    fn template_parameter(&mut self, inst: DebugInst<'m>, fields: &mut Fields) -> Option<NodeKind> {
        let (tag, value) = match inst.instruction {
            Instruction::ParameterPack => {
                let members = inst.rest().iter().filter_map(|&id| self.writer.debug.of(id, Sort::TemplateParameter));
                let members: Vec<_> = members.map(|member| member.node).collect();
                (tag::PARAMETER_PACK, self.writer.ir.intern_node(&members))
            }
            Instruction::TemplateTemplate => {
                let name = self.string(inst.id_at(slot::VALUE)?);
                (tag::TEMPLATE_TEMPLATE, self.writer.ir.intern_metadata(Metadata::String(name)))
            }
            _ => (tag::TEMPLATE_VALUE, self.value_node(inst.id_at(slot::VALUE)?)),
        };
        fields.number(Field::Tag, tag).handle(Field::Value, value);
        Some(if value == MetadataId::NULL { NodeKind::TemplateType } else { NodeKind::TemplateValue })
    }

    pub(super) fn template_parameters(&mut self, target: Id) -> MetadataId {
        let parameters = self.templates.get(&target).map_or(&[][..], |template| template.rest());
        self.list(parameters, &[Sort::TemplateParameter])
    }

    pub(super) fn declare_composite(&mut self, inst: DebugInst<'m>) -> Description {
        let (fields, place) = self.fields(inst);
        self.parents.insert(inst.id, place.node);
        Description {
            node: self.writer.ir.declare_node(),
            sort: Sort::Composite,
            size: fields.get(Field::Size),
            ..place
        }
    }

    pub(super) fn define_composite(&mut self, inst: DebugInst<'m>, description: Description) {
        let (mut fields, _) = self.fields(inst);
        fields.number(Field::Tag, numbers::COMPOSITES.to_llvm(inst.number_at(slot::TAG)).unwrap_or(tag::STRUCTURE));
        fields.handle(
            Field::Elements,
            self.list(inst.rest(), &[Sort::Member, Sort::Declaration, Sort::Type, Sort::Composite]),
        );
        fields.handle(Field::TemplateParameters, self.template_parameters(inst.id));
        fields.handle(Field::Scope, self.parents[&inst.id]);
        self.writer.ir.define_debug(description.node, NodeKind::CompositeType, &fields, true);
    }

    /// Pairs each forward declaration of a composite with its definition, if the module has exactly one. A producer
    /// writes both where no instruction may name a later one.
    pub(super) fn find_definitions(&mut self) {
        let is_forward = |inst: &DebugInst<'_>| inst.number_at(Slot::Flags) & numbers::FORWARD != 0;
        let key = |inst: &DebugInst<'_>| {
            let ids = [slot::NAME, slot::LINKAGE_NAME, Slot::Source].map(|slot| inst.id_at(slot));
            (ids, inst.number_at(slot::LINE), inst.bits_at(slot::SIZE))
        };
        let composites = self.instructions.iter().filter(|inst| inst.instruction == Instruction::Composite);
        let mut whole = HashMap::default();
        for inst in composites.clone().filter(|inst| !is_forward(inst)) {
            whole.entry(key(inst)).and_modify(|only| *only = None).or_insert(Some(inst.id));
        }
        let definition = |inst: &DebugInst<'_>| Some((inst.id, (*whole.get(&key(inst))?)?));
        self.definitions = composites.filter(|inst| is_forward(inst)).filter_map(definition).collect();
    }
}
