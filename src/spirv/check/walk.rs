//! Goes through a module in order: where each instruction stands, and whether the ids that it uses are there.

use super::context::{Context, Definition, Home};
use super::entry_points::{self, Reach};
use super::fault::{Checked, Fault, advised, ensure, fail, require, within};
use super::flow::Flow;
use super::memo::{self, Key, Memo};
use super::report::{Report, Site};
use super::{declarations, decorations, instruction, limits};
use crate::error::Result;
use crate::spirv::decode::section_of;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Function, Id, IdMap, Inst, Module, Op, Part, Section, StorageClass, Type, TypeId, view};
use foldhash::HashSet;

/// Checks all but the needs of `module`, and gives what was learnt of its ids.
pub(super) fn run<'a>(module: &'a Module, report: &mut Report) -> Result<Context<'a>> {
    let mut walk = Walk {
        context: Context { module, definitions: Some(IdMap::new(module.bound())) },
        report,
        site: Site::Module,
        memo: Memo::for_words(module.section(Section::Definitions).len()),
        flow: Flow::default(),
        reach: Reach::default(),
        postponed: Vec::new(),
    };
    walk.note(within(module.bound(), limits::ID_BOUND, "the number of ids"))?;
    // What stands before the globals refers to later ids, and so is checked last.
    let head = || {
        Section::ALL
            .into_iter()
            .take_while(|&section| section < Section::Globals)
            .flat_map(|section| module.section(section).iter())
    };
    for inst in head().filter(|inst| inst.op().form().result) {
        walk.enter(inst);
        walk.define(inst, Home::MODULE)?;
    }
    walk.globals()?;
    for part in module.section(Section::Declarations).parts().chain(module.section(Section::Definitions).parts()) {
        match part {
            Part::Function(function) => walk.function(function)?,
            Part::Between(inst) => walk.outside_functions(inst)?,
        }
    }
    for (inst, site) in std::mem::take(&mut walk.postponed) {
        walk.site = site;
        walk.last(inst)?;
    }
    for inst in head() {
        walk.before_globals(inst)?;
    }
    let Walk { context, reach, .. } = walk;
    decorations::check(&context, report)?;
    entry_points::check(&context, &reach, report)?;
    Ok(context)
}

struct Walk<'a, 'r> {
    context: Context<'a>,
    report: &'r mut Report,
    /// The present instruction.
    site: Site,
    memo: Memo,
    flow: Flow<'a>,
    reach: Reach,
    /// The instructions that use a function, or another id that may come later.
    postponed: Vec<(Inst<'a>, Site)>,
}

impl<'a> Walk<'a, '_> {
    #[inline]
    fn note(&mut self, checked: Checked) -> Result<()> {
        self.report.note(checked, self.site)
    }

    #[inline]
    fn enter(&mut self, inst: Inst<'_>) {
        self.site = match (inst.result(), self.site) {
            (Some(result), _) => Site::At(result),
            (None, Site::At(before)) => Site::Near(before),
            (None, site) => site,
        };
    }

    #[inline]
    fn define(&mut self, inst: Inst<'_>, home: Home) -> Result<()> {
        let Some(result) = inst.result() else { return Ok(()) };
        let op = inst.op();
        let definition = match inst.result_type() {
            Some(_) if op == Op::Function => {
                Definition { home, op, is_value: false, ty: view::Function::of(inst).function_type }
            }
            Some(ty) => Definition { home, op, is_value: true, ty },
            None => Definition { home, op, ..Definition::default() },
        };
        self.define_as(result, definition)
    }

    #[inline]
    fn define_as(&mut self, id: Id, definition: Definition) -> Result<()> {
        let earlier = self.context.definitions.as_mut().map(|definitions| definitions.set(id, definition));
        self.note(ensure(earlier.is_none_or(|earlier| earlier.home == Home::NOWHERE), || Fault::DefinedTwice(id)))
    }

    fn globals(&mut self) -> Result<()> {
        let module = self.context.module;
        let mut forward = HashSet::default();
        let mut unique = HashSet::default();
        let mut depths = IdMap::<u16>::new(module.bound());
        let mut variables = 0;
        for inst in module.section(Section::Globals).iter() {
            let op = inst.op();
            if op == Op::Constant {
                self.number(inst)?;
                continue;
            }
            self.enter(inst);
            if let Some(pointer) = view::TypeForwardPointer::matching(inst) {
                forward.insert(pointer.pointer.id());
                self.note(check_forward_pointer(module, pointer))?;
                continue;
            }
            self.global(inst, &forward)?;
            if let Some(ty) = inst.declared_type() {
                let may_repeat = op.is_aggregate() || matches!(op, Op::TypePointer | Op::TypeUntypedPointerKHR);
                self.note(require(may_repeat || unique.insert((op, inst.arguments())), op, "declares a type again"))?;
                if let Type::Struct { members } = module.ty(ty) {
                    let depth = members.iter().map(|&member| depths.get(member)).max().unwrap_or(0).saturating_add(1);
                    depths.set(ty, depth);
                    self.note(within(depth.into(), limits::STRUCT_DEPTH, "the depth of nested structs"))?;
                }
            } else if op.is_variable() {
                variables += 1;
                self.note(within(variables, limits::GLOBAL_VARIABLES, "the number of global variables"))?;
                let is_local = view::Variable::of(inst).storage_class == StorageClass::Function;
                self.note(require(!is_local, op, "is in the Function storage class outside any function"))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, inst: Inst<'_>) -> Result<()> {
        let view::Constant { result_type: ty, result, .. } = view::Constant::of(inst);
        self.site = Site::At(result);
        let is_declared = self.context.definition(ty.id()).home == Home::MODULE;
        self.note(ensure(is_declared, || too_early(inst.op(), ty.id())))?;
        self.note(declarations::check_number(&self.context, inst))?;
        self.define_as(result, Definition { home: Home::MODULE, op: inst.op(), is_value: true, ty })
    }

    /// `forward` has the pointer types that may be used before they are declared.
    fn global(&mut self, inst: Inst<'a>, forward: &HashSet<Id>) -> Result<()> {
        let op = inst.op();
        let module = self.context.module;
        if op == Op::SpecConstant {
            return self.number(inst);
        }
        self.note(check_global_place(module, inst))?;
        let mut missing = None;
        module.each_use(inst, |id| {
            if self.context.definition(id).home == Home::NOWHERE && !(op.is_type() && forward.contains(&id)) {
                missing = Some(id);
            }
        });
        match missing {
            Some(_) if may_look_ahead(module, inst) => self.postponed.push((inst, self.site)),
            Some(id) => self.note(fail(too_early(op, id)))?,
            None => self.note(instruction::check(&self.context, inst))?,
        }
        self.define(inst, Home::MODULE)
    }

    fn outside_functions(&mut self, inst: Inst<'a>) -> Result<()> {
        self.enter(inst);
        self.global(inst, &HashSet::default())
    }

    /// Checks an instruction that may use any id of the module, once all are known.
    fn last(&mut self, inst: Inst<'_>) -> Result<()> {
        let mut missing = None;
        self.context.module.each_use(inst, |id| {
            if self.context.definition(id).home == Home::NOWHERE {
                missing = Some(id);
            }
        });
        match missing {
            Some(id) => self.note(fail(Fault::Use { op: inst.op(), id, problem: "is never defined" })),
            None => self.note(instruction::check(&self.context, inst)),
        }
    }

    fn before_globals(&mut self, inst: Inst<'_>) -> Result<()> {
        let op = inst.op();
        let target = view::Name::of(inst).target;
        if op == Op::Name {
            let is_defined = self.context.definition(target).home != Home::NOWHERE;
            return self
                .report
                .note(ensure(is_defined, || Fault::Use { op, id: target, problem: "is never defined" }), Site::Module);
        }
        self.site = match section_of(op) {
            Some(Section::Annotations | Section::ExecutionModes) => Site::Near(target),
            Some(Section::EntryPoints) => Site::Near(view::EntryPoint::of(inst).function),
            _ => Site::Module,
        };
        if op == Op::Decorate {
            return self.decoration(inst);
        }
        if let Some(import) = view::ExtInstImport::matching(inst) {
            let is_known = InstructionSet::exists(&import.name.to_string());
            self.note(require(is_known, op, "names an instruction set that is not known"))?;
        }
        self.last(inst)
    }

    /// Many ids have the same decoration, whose target is for [`decorations`] to check.
    fn decoration(&mut self, inst: Inst<'_>) -> Result<()> {
        let target = view::Decorate::of(inst).target;
        let Some(mut key) = Key::of(inst).filter(|_| self.context.definition(target).home != Home::NOWHERE) else {
            return self.last(inst);
        };
        key.abstract_operand(0, target, Definition::default(), false);
        if std::mem::replace(self.memo.slot(&key), key) == key { Ok(()) } else { self.last(inst) }
    }

    fn function(&mut self, function: Function<'a>) -> Result<()> {
        self.flow.start_function(function.header);
        self.reach.start_function(function.header.result);
        let mut parameters = Vec::new();
        for inst in function.head() {
            self.enter(inst);
            let op = inst.op();
            parameters.extend(inst.result_type().filter(|_| op == Op::FunctionParameter));
            let fits = matches!(op, Op::Function | Op::FunctionParameter | Op::Line | Op::NoLine);
            let fits = ensure(fits, || Fault::Misplaced { op, place: "before the first block of a function" });
            self.note(if self.context.module.is_note(inst) { advised(fits) } else { fits })?;
            self.in_function(inst, if op == Op::Function { Home::MODULE } else { self.flow.entry() })?;
        }
        self.site = Site::At(function.header.result);
        if let Type::Function { parameters: expected, .. } = self.context.ty(function.header.function_type) {
            let has_type = require(expected == parameters, Op::Function, "has other parameters than its type");
            self.note(if expected.starts_with(&parameters) { advised(has_type) } else { has_type })?;
        }
        for block in function.blocks() {
            self.site = Site::At(block.label.into());
            let home = self.flow.start_block(block.label);
            self.define_as(block.label.into(), Definition { home, op: Op::Label, ..Definition::default() })?;
            for inst in block.instructions() {
                self.enter(inst);
                let placed = self.flow.place(&self.context, inst);
                self.note(placed)?;
                if inst.op() == Op::Phi {
                    self.define(inst, home)?;
                } else {
                    self.in_function(inst, home)?;
                }
            }
            self.note(self.flow.end_block())?;
        }
        self.flow.end_function(&self.context, self.report)
    }

    /// Checks an instruction of a function, other than a phi.
    #[inline]
    fn in_function(&mut self, inst: Inst<'a>, home: Home) -> Result<()> {
        let op = inst.op();
        let Self { context, flow, reach, site, .. } = self;
        let reads_constants = memo::reads_constants(inst);
        let mut key = Key::of(inst);
        let mut missing = None;
        context.module.each_id(inst, |index| {
            let id = inst.id(index);
            let definition = context.definition(id);
            match definition.home {
                Home::MODULE => reach.note_use(id, definition.op),
                Home::NOWHERE => missing = Some(id),
                defined if defined != home => flow.note_use(op, id, definition, *site),
                _ => {}
            }
            if let Some(key) = &mut key {
                key.abstract_operand(index, id, definition, reads_constants);
            }
        });
        match missing {
            Some(id) if !op.is_branching() => self.use_ahead(inst, id)?,
            _ => match key {
                Some(key) if *self.memo.slot(&key) == key => {}
                _ => self.apply_rules(inst, key)?,
            },
        }
        self.define(inst, home)
    }

    #[inline(never)]
    fn apply_rules(&mut self, inst: Inst<'_>, key: Option<Key>) -> Result<()> {
        let checked = check_local_place(inst).and_then(|()| instruction::check(&self.context, inst));
        if let (Ok(()), Some(key)) = (&checked, key) {
            *self.memo.slot(&key) = key;
        }
        self.note(checked)
    }

    /// Handles an instruction that uses `id`, and maybe others, before their definitions.
    #[cold]
    fn use_ahead(&mut self, inst: Inst<'a>, id: Id) -> Result<()> {
        let op = inst.op();
        let module = self.context.module;
        let function = super::signature::function_operand(inst);
        let is_early = |id: Id| Some(id) != function && self.context.definition(id).home == Home::NOWHERE;
        if module.uses_any(inst, is_early) && !may_look_ahead(module, inst) {
            return self.note(fail(too_early(op, id)));
        }
        function.into_iter().for_each(|function| self.reach.note_use(function, Op::Function));
        self.postponed.push((inst, self.site));
        Ok(())
    }
}

fn too_early(op: Op, id: Id) -> Fault {
    Fault::Use { op, id, problem: "is not defined before it" }
}

/// Whether `inst` may use ids that are defined after it.
fn may_look_ahead(module: &Module, inst: Inst<'_>) -> bool {
    matches!(inst.op(), Op::ConstantFunctionPointerINTEL | Op::ExtInstWithForwardRefsKHR)
        || module.set_of(inst) == Some(InstructionSet::OpenClDebugInfo)
}

fn check_forward_pointer(module: &Module, forward: view::TypeForwardPointer) -> Checked {
    let op = Op::TypeForwardPointer;
    let Type::Pointer { storage_class, pointee } = module.ty(forward.pointer) else {
        return fail(Fault::Rule(op, "names no pointer type"));
    };
    require(storage_class == forward.storage_class, op, "has another storage class than its pointer")?;
    let is_struct = |ty: TypeId| matches!(module.ty(ty), Type::Struct { .. });
    require(pointee.is_none_or(is_struct), op, "is of a pointer to what is no struct")
}

fn check_global_place(module: &Module, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let belongs = match op {
        Op::ExtInst => module.is_note(inst) || module.set_of(inst) == Some(InstructionSet::Unknown),
        _ => op.is_type() || op.is_known_value() || op.is_variable() || op.is_global_extra() || op.info().is_none(),
    };
    let checked = ensure(belongs, || Fault::Misplaced { op, place: "outside any function" });
    // Shaders have further kinds of things at module scope, such as graphs.
    if op.is_from_extension() && !module.is_kernel() { advised(checked) } else { checked }
}

fn check_local_place(inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let is_global = op.is_type() || op.is_known_value() && !matches!(op, Op::Undef | Op::PoisonKHR);
    let is_earlier = section_of(op).is_some_and(|section| section < Section::Globals);
    ensure(!is_global && !is_earlier, || Fault::Misplaced { op, place: "in a function" })?;
    let is_shared = op.is_variable() && view::Variable::of(inst).storage_class != StorageClass::Function;
    require(!is_shared, op, "in a function is not in the Function storage class")
}
