//! The builtins of OpenCL C: finding them in the tables, and translating those that no other file does.

use super::synchronization::Atomic;
use super::{Argument, Callee, Site, avc, extended, wrong_signature};
use crate::calls::opencl::{self as table, ImageSize};
use crate::calls::spirv_names::Suffixes;
use crate::calls::{Class, atomics, right_of};
use crate::error::Result;
use crate::llvm::{BinaryOp, Predicate, Type, TypeId};
use crate::mangle::{self, Signature};
use crate::spirv::{GroupOperation, MemorySemantics, Op, PackedVectorFormat, Scope};
use crate::to_spirv::{Shape, Translator, Val};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::to_spirv) enum Builtin {
    Scoped(Op, Scope, Option<GroupOperation>),
    /// `any` and `all`.
    HighestBits(Op),
    /// The same type and signedness: there is nothing to convert.
    Identity,
    FloatDot,
    /// `is_swapped` if its first two operands change places.
    IntegerDot {
        op: Op,
        is_swapped: bool,
    },
    /// A media block function, whose image is its last argument.
    ImageLast(Op),
    /// `intel_sub_group_block_prefetch_*`, with its bytes for each work item.
    BlockPrefetch(u32),
    Atomic(Atomic),
    AtomicInit,
    Barrier(Op, Scope, MemorySemantics),
    GetFence,
    ReadImage {
        is_unsigned: bool,
        has_sampler: bool,
    },
    WriteImage {
        is_unsigned: bool,
    },
    ImageSize(ImageSize),
    ImageChannel(Op, u32),
    Sampler,
    NdRange(u32),
    Block(Op),
    Avc(avc::Function),
}

/// What decides between the overloads of a function.
struct Overload<'s> {
    result: TypeId,
    parameters: &'s [TypeId],
    mangled: &'s [mangle::Type],
}

impl<'a> Translator<'a> {
    pub(super) fn classify_opencl(
        &self,
        name: &str,
        is_mangled: bool,
        ty: TypeId,
        signature: &Signature,
    ) -> Option<Callee> {
        let is_reserved = name.starts_with("__") || name == "printf";
        if !(is_reserved || is_mangled && self.target.has_opencl_builtins) {
            return None;
        }
        let (result, parameters) = self.ir.signature(ty);
        let overload = Overload { result, parameters, mangled: &signature.parameters };
        if let Some(built_in) = right_of(table::WORK_ITEMS, name) {
            return Some(Callee::BuiltIn(built_in));
        }
        let plain = table::INSTRUCTIONS
            .iter()
            .find(|row| row.name == name)
            .map(|row| row.op)
            .or(right_of(table::RELATIONAL, name));
        let takes_pointer = parameters.first().is_some_and(|&first| self.ir.address_space(first).is_some());
        // These builtins take numbers only, so this is the user's own overload.
        if takes_pointer && (name == "dot" || right_of(table::RELATIONAL, name).is_some()) {
            return None;
        }
        plain
            .map(|op| Callee::Instruction(op, Suffixes::default()))
            .or_else(|| self.conversion_named(name, &overload))
            .or_else(|| self.family_named(name, &overload))
            .or_else(|| self.builtin_named(name, &overload).map(Callee::OpenCl))
            .or_else(|| {
                let is_numeric =
                    |&ty: &TypeId| matches!(self.ir[self.ir.scalar_type(ty)], Type::Int(_) | Type::Float(_));
                let takes_pointer_first = matches!(name, "printf" | "prefetch");
                parameters.first().filter(|first| takes_pointer_first || is_numeric(first))?;
                extended::opencl_name(name, self.class_of(&overload, 0), parameters.len())
            })
    }

    /// The class of a parameter. That of a pointer is the class of what it points to.
    fn class_of(&self, overload: &Overload<'_>, index: usize) -> Class {
        let is_float = |ty| matches!(self.ir[self.ir.scalar_type(ty)], Type::Float(_));
        match overload.parameters.get(index) {
            Some(&ty) if is_float(ty) || self.ir.address_space(ty).is_some() && is_float(overload.result) => {
                Class::Float
            }
            _ if overload.mangled.get(index).is_some_and(mangle::Type::is_unsigned) => Class::Unsigned,
            _ => Class::Signed,
        }
    }

    fn is_handle_parameter(&self, overload: &Overload<'_>, index: usize, word: &str) -> bool {
        let by_name = matches!(overload.mangled.get(index), Some(mangle::Type::Named(name)) if name.contains(word));
        let by_type = |&ty: &TypeId| matches!(self.ir[ty], Type::Target { name, .. } if self.ir[name].to_lowercase().contains(word));
        by_name || overload.parameters.get(index).is_some_and(by_type)
    }

    /// `convert_TYPE[_sat][_rte…]`.
    fn conversion_named(&self, name: &str, overload: &Overload<'_>) -> Option<Callee> {
        const TYPES: [&str; 7] = ["char", "short", "int", "long", "half", "float", "double"];
        let rest = name.strip_prefix("convert_")?;
        let (target, suffixes) = rest.split_at(rest.find('_').unwrap_or(rest.len()));
        let (suffixes, scalar) = (Suffixes::parse(suffixes)?, target.trim_end_matches(|c: char| c.is_ascii_digit()));
        let to = match TYPES.iter().position(|&ty| ty == scalar.strip_prefix('u').unwrap_or(scalar))? {
            4.. => Class::Float,
            _ if scalar.starts_with('u') => Class::Unsigned,
            _ => Class::Signed,
        };
        let op = match (self.class_of(overload, 0), to) {
            (Class::Float, Class::Float) => Op::FConvert,
            (Class::Float, Class::Signed) => Op::ConvertFToS,
            (Class::Float, Class::Unsigned) => Op::ConvertFToU,
            (Class::Signed, Class::Float) => Op::ConvertSToF,
            (Class::Unsigned, Class::Float) => Op::ConvertUToF,
            (Class::Signed, Class::Unsigned) if suffixes.saturated => Op::SatConvertSToU,
            (Class::Unsigned, Class::Signed) if suffixes.saturated => Op::SatConvertUToS,
            _ if overload.parameters == [overload.result] => return Some(Callee::OpenCl(Builtin::Identity)),
            (Class::Signed, _) => Op::SConvert,
            (Class::Unsigned, _) => Op::UConvert,
        };
        Some(Callee::Instruction(op, suffixes))
    }

    fn family_named(&self, name: &str, overload: &Overload<'_>) -> Option<Callee> {
        let &table::Family { op, for_image, .. } =
            table::INSTRUCTION_FAMILIES.iter().find(|row| name.starts_with(row.stem))?;
        Some(match for_image.filter(|_| self.is_handle_parameter(overload, 0, "image")).unwrap_or(op) {
            op @ (Op::SubgroupImageMediaBlockReadINTEL | Op::SubgroupImageMediaBlockWriteINTEL) => {
                Callee::OpenCl(Builtin::ImageLast(op))
            }
            op => Callee::Instruction(op, Suffixes::default()),
        })
    }

    fn builtin_named(&self, name: &str, overload: &Overload<'_>) -> Option<Builtin> {
        let class = self.class_of(overload, 0);
        let is_texel = |prefix| name.strip_prefix(prefix).is_some_and(|end| matches!(end, "f" | "h" | "i" | "ui"));
        let is_unsigned = name.ends_with("ui");
        let named = match name {
            "atomic_init" => Some(Builtin::AtomicInit),
            "get_fence" => Some(Builtin::GetFence),
            "dot" if class == Class::Float => Some(Builtin::FloatDot),
            "ndrange_1D" => Some(Builtin::NdRange(1)),
            "ndrange_2D" => Some(Builtin::NdRange(2)),
            "ndrange_3D" => Some(Builtin::NdRange(3)),
            table::SAMPLER_INITIALIZER => Some(Builtin::Sampler),
            _ if is_texel("read_image") => {
                Some(Builtin::ReadImage { is_unsigned, has_sampler: self.is_handle_parameter(overload, 1, "sampler") })
            }
            _ if is_texel("write_image") => Some(Builtin::WriteImage { is_unsigned }),
            _ => None,
        };
        named
            .or_else(|| {
                table::SCOPED
                    .iter()
                    .find(|row| row.name == name)
                    .map(|row| Builtin::Scoped(row.op, row.scope, row.operation))
            })
            .or_else(|| {
                table::BARRIERS
                    .iter()
                    .find(|row| row.name == name)
                    .map(|row| Builtin::Barrier(row.op, row.scope, row.ordering))
            })
            .or_else(|| {
                table::IMAGE_CHANNELS
                    .iter()
                    .find(|row| row.name == name)
                    .map(|row| Builtin::ImageChannel(row.op, row.offset))
            })
            .or_else(|| right_of(table::ANY_ALL, name).map(Builtin::HighestBits))
            .or_else(|| right_of(table::IMAGE_SIZES, name).map(Builtin::ImageSize))
            .or_else(|| table::BLOCK_FUNCTIONS.iter().find(|row| row.name == name).map(|row| Builtin::Block(row.op)))
            .or_else(|| atomic_named(name, class).map(Builtin::Atomic))
            .or_else(|| collective_named(name, class))
            .or_else(|| prefetched_bytes(name).map(Builtin::BlockPrefetch))
            .or_else(|| {
                let is_integer = |&ty: &TypeId| matches!(self.ir[self.ir.scalar_type(ty)], Type::Int(_));
                integer_dot_named(name, [class, self.class_of(overload, 1)])
                    .filter(|_| overload.parameters.iter().all(is_integer))
            })
            .or_else(|| avc::function_named(name, overload.parameters.len()).map(Builtin::Avc))
    }

    pub(super) fn opencl_call(&mut self, builtin: Builtin, site: Site<'a>) -> Result<Val> {
        match builtin {
            Builtin::Scoped(op, scope, operation) => self.scoped_call(op, scope, operation, site),
            Builtin::HighestBits(op) => {
                let [value] = self.alike(site.arguments, Self::is_integer)?;
                let (mut is_set, ty) = (self.compare_with(Predicate::Slt, value, 0), self.ty(site.result)?);
                if self.lanes(value.ty).1 > 1 {
                    is_set = self.emit(op, self.lanes(is_set.ty).0, &[is_set.id]);
                }
                if matches!(self.shape(ty), Shape::Int(_) | Shape::Bool) {
                    Ok(self.resize(is_set, ty))
                } else {
                    Err(wrong_signature())
                }
            }
            Builtin::Identity => self.operands(site.arguments).map(|[value]| value),
            Builtin::FloatDot => match self.alike(site.arguments, Self::is_float)? {
                [left, right] if self.lanes(left.ty).1 == 1 => Ok(self.binary(BinaryOp::FMul, left, right)),
                [left, right] => Ok(self.emit(Op::Dot, self.lanes(left.ty).0, &[left.id, right.id])),
            },
            Builtin::IntegerDot { op, is_swapped } => {
                let mut arguments: Vec<Argument> = (0..site.arguments.len().max(2)).map(Argument::Given).collect();
                let first = self.argument(site, Argument::Given(0))?;
                if is_swapped {
                    arguments.swap(0, 1);
                }
                if self.lanes(first.ty).1 == 1 {
                    arguments.truncate(if matches!(op, Op::SDot | Op::UDot | Op::SUDot) { 2 } else { 3 });
                    arguments.push(Argument::Word(PackedVectorFormat::PackedVectorFormat4x8Bit.0));
                }
                self.instruction_with(op, site, &arguments)
            }
            Builtin::ImageLast(op) => {
                let count = site.arguments.len().max(1);
                let arguments: Vec<Argument> =
                    (0..count).map(|index| Argument::Given((index + count - 1) % count)).collect();
                self.instruction_with(op, site, &arguments)
            }
            Builtin::BlockPrefetch(bytes) => self.instruction_with(
                Op::SubgroupBlockPrefetchINTEL,
                site,
                &[Argument::Given(0), Argument::Word(bytes)],
            ),
            Builtin::Atomic(atomic) => self.atomic_call(atomic, site),
            Builtin::AtomicInit => {
                let [pointer, value] = self.operands(site.arguments)?;
                self.store_to(pointer, value, crate::llvm::Access::PLAIN).map(|()| Val::NONE)
            }
            Builtin::Barrier(op, scope, order) => self.barrier_call(op, scope, order, site),
            Builtin::GetFence => {
                /// `CLK_LOCAL_MEM_FENCE` and `CLK_GLOBAL_MEM_FENCE` are this far below their bits of the semantics.
                const SHIFT: u64 = MemorySemantics::WorkgroupMemory.0.trailing_zeros() as u64;
                let semantics = self.instruction_after(Op::GenericPtrMemSemantics, site, &[])?;
                Ok(self.binary_by(BinaryOp::LShr, semantics, SHIFT))
            }
            Builtin::ReadImage { is_unsigned, has_sampler } => self.read_image(is_unsigned, has_sampler, site),
            Builtin::WriteImage { is_unsigned } => self.write_image(is_unsigned, site),
            Builtin::ImageSize(size) => self.image_size(size, site),
            Builtin::ImageChannel(op, offset) => {
                let answer = self.instruction_after(op, site, &[])?;
                Ok(self.binary_by(BinaryOp::Add, answer, offset.into()))
            }
            Builtin::Sampler => self.sampler(site, 0),
            Builtin::NdRange(dimensions) => self.nd_range(dimensions, site),
            Builtin::Block(op) => self.block_call(op, site),
            Builtin::Avc(function) => self.avc_call(function, site),
        }
    }

    fn scoped_call(&mut self, op: Op, scope: Scope, operation: Option<GroupOperation>, site: Site<'a>) -> Result<Val> {
        let scope = Argument::Word(scope.0);
        match (op, site.arguments.len(), operation) {
            (Op::GroupBroadcast, count @ 3..=4, _) => {
                let ids = match count {
                    3 => self.alike::<2>(&site.arguments[1..], Self::is_integer)?.to_vec(),
                    _ => self.alike::<3>(&site.arguments[1..], Self::is_integer)?.to_vec(),
                };
                let ty = self.vector_type(self.lanes(ids[0].ty).0, ids.len() as u32);
                let ids = self.vector(ty, &ids);
                self.instruction_with(op, site, &[scope, Argument::Given(0), Argument::Val(ids)])
            }
            (Op::GroupAsyncCopy, 4, _) => {
                let size = self.size_type();
                let [target, source, count, event] = [0, 1, 2, 3].map(Argument::Given);
                let stride = Argument::Val(self.int(size, 1));
                self.instruction_with(op, site, &[scope, target, source, count, stride, event])
            }
            (.., Some(operation)) => self.instruction_after(op, site, &[scope, Argument::Word(operation.0)]),
            _ => self.instruction_after(op, site, &[scope]),
        }
    }
}

fn atomic_named(name: &str, class: Class) -> Option<Atomic> {
    let stem = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"))?;
    if let Some(overloads) = right_of(atomics::OPENCL_1, stem) {
        return Some(Atomic { op: overloads.get(class)?, is_legacy: true });
    }
    let overloads = right_of(atomics::OPENCL_2, stem.strip_suffix("_explicit").unwrap_or(stem))?;
    Some(Atomic { op: overloads.get(class)?, is_legacy: false })
}

fn prefetched_bytes(name: &str) -> Option<u32> {
    let (element, lanes) = name.strip_prefix("intel_sub_group_block_prefetch_")?.split_at_checked(2)?;
    let lanes = if lanes.is_empty() { 1 } else { lanes.parse::<u8>().ok()?.into() };
    Some(right_of(&[("uc", 1), ("us", 2), ("ui", 4), ("ul", 8)], element)? * lanes)
}

/// A reduction or scan over a group.
fn collective_named(name: &str, class: Class) -> Option<Builtin> {
    let (rest, scope, is_non_uniform) =
        table::GROUPS.iter().find_map(|row| Some((name.strip_prefix(row.prefix)?, row.scope, row.is_non_uniform)))?;
    let (operator, operation) =
        table::GROUP_OPERATIONS.iter().find_map(|row| Some((rest.strip_prefix(row.llvm)?, row.spirv)))?;
    let operators = if is_non_uniform || operation == GroupOperation::ClusteredReduce {
        table::NON_UNIFORM
    } else {
        table::UNIFORM
    };
    Some(Builtin::Scoped(right_of(operators, operator)?.get(class)?, scope, Some(operation)))
}

/// `dot[_acc_sat][_4x8packed_su_int…]`. The packed forms have the signs in their names.
fn integer_dot_named(name: &str, classes: [Class; 2]) -> Option<Builtin> {
    let dot = crate::calls::dots::Dot::named(name, classes)?;
    Some(Builtin::IntegerDot { op: dot.op, is_swapped: dot.is_swapped() })
}
