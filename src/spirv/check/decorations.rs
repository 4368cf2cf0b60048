//! The rules for what each decoration may decorate, and for linkage.

use super::context::Context;
use super::fault::{Checked, Fault, advised, ensure, fail, require};
use super::report::{Report, Site};
use super::{rule, signature};
use crate::error::Result;
use crate::presized;
use crate::spirv::grammar::Enumerant;
use crate::spirv::{
    Annotation, Capability, Decoration, Decorations, FPFastMathMode, Id, IdMap, Inst, LinkageType, Op, Section,
    StorageClass, Type, TypeId, Version, view,
};
use foldhash::{HashMap, HashSet};

/// `boolean_interfaces` are the inputs and outputs that hold a Boolean, which only built-ins may.
pub(super) fn check(
    context: &Context<'_>,
    boolean_interfaces: &[Id],
    has_groups: bool,
    report: &mut Report,
) -> Result<()> {
    let module = context.module;
    let mut seen = Seen {
        linkages: HashMap::default(),
        exports: HashSet::default(),
        once: Once::new(module.bound()),
        suited: presized::set(),
    };
    for found in module.annotations() {
        let target = found.target();
        let checked = match has_groups && is_group(context, target) {
            true => require(found.inst.op() == Op::Decorate, found.inst.op(), "decorates a decoration group"),
            false => seen.check(context, found, target),
        };
        report.note(checked, Site::Near(target))?;
    }
    if has_groups {
        check_groups(context, &mut seen, report)?;
    }
    for &variable in boolean_interfaces.iter().filter(|_| module.is_kernel()) {
        let problem = "is missing from an input or output that holds a Boolean";
        let is_built_in = seen.once.has(variable, Decoration::BuiltIn);
        report.note(ensure(is_built_in, || Fault::Decoration(Decoration::BuiltIn, problem)), Site::At(variable))?;
    }
    check_imports(context, &seen.linkages, report)
}

fn is_group(context: &Context<'_>, id: Id) -> bool {
    context.definition(id).op == Op::DecorationGroup
}

/// A group stands for its targets. spirv-val lets pass whatever a group brings to them, so these come last.
fn check_groups(context: &Context<'_>, seen: &mut Seen, report: &mut Report) -> Result<()> {
    let by_target = Decorations::new(context.module)?;
    let annotations = context.module.section(Section::Annotations).iter();
    for inst in annotations.filter(|inst| matches!(inst.op(), Op::GroupDecorate | Op::GroupMemberDecorate)) {
        let view::GroupDecorate { group, targets } = view::GroupDecorate::of(inst);
        report.note(check_application(context, inst), Site::Near(group))?;
        for &target in targets.iter().filter(|_| inst.op() == Op::GroupDecorate && is_group(context, group)) {
            for found in by_target.of(group) {
                report.note(advised(seen.check(context, found, target)), Site::Near(target))?;
            }
        }
    }
    Ok(())
}

/// `OpGroupDecorate` or `OpGroupMemberDecorate`.
fn check_application(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let view::GroupDecorate { group, targets } = view::GroupDecorate::of(inst);
    require(is_group(context, group), op, "applies what is no decoration group")?;
    if let Some(applied) = view::GroupMemberDecorate::matching(inst) {
        let (pairs, _) = applied.targets.as_chunks();
        return pairs.iter().try_for_each(|&[ty, member]| check_member(context, op, Id::from_word(ty), member));
    }
    require(!targets.iter().any(|&target| is_group(context, target)), op, "decorates a decoration group")?;
    require(targets.iter().collect::<HashSet<_>>().len() == targets.len(), op, "names a target twice")
}

fn check_member(context: &Context<'_>, op: Op, ty: Id, member: u32) -> Checked {
    let exists = matches!(context.ty(ty.as_type()), Type::Struct { members } if (member as usize) < members.len());
    require(exists, op, "names no member of a struct")
}

/// The decorations so far.
struct Seen {
    linkages: HashMap<Id, LinkageType>,
    exports: HashSet<Vec<u8>>,
    once: Once,
    /// The decorations that may stand on a value, by its opcode and type.
    suited: HashSet<(Decoration, Op, TypeId)>,
}

/// Finds a decoration that an id has twice. Most ids have one, and need no entry in the set.
struct Once {
    first: IdMap<Option<Decoration>>,
    later: HashSet<(Id, Decoration)>,
}

impl Once {
    fn new(bound: usize) -> Self {
        Self { first: IdMap::new(bound), later: HashSet::default() }
    }

    fn has(&self, target: Id, decoration: Decoration) -> bool {
        self.first.get(target) == Some(decoration) || self.later.contains(&(target, decoration))
    }

    fn is_new(&mut self, target: Id, decoration: Decoration) -> bool {
        match self.first.get(target) {
            None => self.first.set(target, Some(decoration)).is_none(),
            Some(first) => first != decoration && self.later.insert((target, decoration)),
        }
    }
}

impl Seen {
    fn check(&mut self, context: &Context<'_>, found: Annotation<'_>, target: Id) -> Checked {
        let decoration = found.decoration;
        let op = found.inst.op();
        let info = decoration.info();
        if let Some(member) = found.member {
            return check_member(context, op, target, member);
        }
        require(
            info.is_some_and(Enumerant::takes_ids) == (op == Op::DecorateId),
            op,
            "is the wrong instruction for its decoration",
        )?;
        ensure(!decoration.is_for_members(), || Fault::Decoration(decoration, "decorates what is no member"))?;
        if op == Op::DecorateId {
            let follows = |&id: &u32| context.module.is_declared_after(Id::from_word(id), target);
            let is_in_order = !found.operands().iter().any(follows);
            ensure(is_in_order, || Fault::Decoration(decoration, "has an operand that is declared after its target"))?;
        }
        let is_new = info.is_some_and(|info| info.repeatable) || self.once.is_new(target, decoration);
        let is_single = ensure(is_new, || Fault::Decoration(decoration, "decorates one id twice"));
        if let Some((name, linkage)) = found.linkage() {
            self.linkages.insert(target, linkage);
            if linkage == LinkageType::Export && !self.exports.insert(name.clone()) {
                return advised(fail(Fault::ExportedTwice(String::from_utf8_lossy(&name).into_owned())));
            }
        }
        is_single?;
        let definition = context.definition(target);
        let sort = definition.is_value.then_some((decoration, definition.op, definition.ty));
        if let Some(rule) = rule::target_of(decoration).filter(|_| sort.is_none_or(|sort| !self.suited.contains(&sort)))
        {
            signature::check_id(context, rule, target, |expected| Fault::Target {
                decoration,
                expected,
                found: context.describe(target),
            })?;
            self.suited.extend(sort);
        }
        if matches!(decoration, Decoration::FPFastMathMode | Decoration::NoContraction) {
            self.check_fast_math(found, target)?;
        }
        if decoration == Decoration::NonWritable && context.module.is_kernel() {
            let is_private = matches!(
                context.storage_class(context.type_of(target)),
                Some(StorageClass::Function | StorageClass::Private)
            );
            let problem = "decorates a kernel's memory that is not private, or before version 1.4";
            ensure(is_private && context.is_at_least(Version::V1_4), || Fault::Decoration(decoration, problem))?;
        }
        if decoration == Decoration::FPRoundingMode && context.module.is_kernel() {
            let problem =
                "is in a kernel that also has something of shaders, such as an image format or an interpolation";
            advised(ensure(!context.has(Capability::Shader), || Fault::Decoration(decoration, problem)))?;
        }
        let is_misplaced = decoration.is_for_graphics() && context.module.is_kernel();
        advised(ensure(!is_misplaced, || Fault::Decoration(decoration, "has no meaning in a kernel")))
    }

    fn check_fast_math(&self, found: Annotation<'_>, target: Id) -> Checked {
        const IMPLIED: u32 = FPFastMathMode::AllowContract.0 | FPFastMathMode::AllowReassoc.0;
        let fault = |problem| Fault::Decoration(Decoration::FPFastMathMode, problem);
        let has_both = [Decoration::NoContraction, Decoration::FPFastMathMode].map(|one| self.once.has(target, one));
        ensure(has_both != [true; 2], || fault("decorates an id that has NoContraction"))?;
        let mask = found.operand(0);
        let is_whole = mask & FPFastMathMode::AllowTransform.0 == 0 || mask & IMPLIED == IMPLIED;
        ensure(is_whole, || fault("has AllowTransform without AllowContract and AllowReassoc"))
    }
}

/// What is imported has no definition, and a function without one is imported.
fn check_imports(context: &Context<'_>, linkages: &HashMap<Id, LinkageType>, report: &mut Report) -> Result<()> {
    let module = context.module;
    let mut imports: HashSet<Id> =
        linkages.iter().filter(|&(_, &linkage)| linkage == LinkageType::Import).map(|(&id, _)| id).collect();
    for function in module.section(Section::Declarations).functions().map(|function| function.header.result) {
        report.note(
            require(imports.remove(&function), Op::Function, "has no body, and is not imported"),
            Site::At(function),
        )?;
    }
    let is_defined = |&id: &Id| {
        let variable = module.global(id).and_then(view::Variable::matching);
        context.definition(id).op == Op::Function || variable.is_some_and(|variable| variable.initializer.is_some())
    };
    if let Some(id) = imports.into_iter().filter(is_defined).min() {
        report.note(
            fail(Fault::Decoration(Decoration::LinkageAttributes, "imports what the module defines")),
            Site::At(id),
        )?;
    }
    for entry in module.entry_points() {
        let fault = || Fault::Decoration(Decoration::LinkageAttributes, "decorates an entry point");
        report.note(ensure(!linkages.contains_key(&entry.function), fault), Site::At(entry.function))?;
    }
    Ok(())
}
